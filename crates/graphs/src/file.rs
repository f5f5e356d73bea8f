//! Graph files, told apart by their content.

mod detect;
mod dimacs;
mod edge_list;
pub mod graph6;
mod graphml;
mod names;

use std::fmt::{self, Display};
use std::io::{BufWriter, Write};
use std::str::FromStr;

pub use detect::{decode, read};

use crate::limits::{check_edges, check_pairs, check_vertices};
use crate::{Edge, Error, Graph, Labels};

/// A format of graph files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// An edge or a lone vertex on each line.
    EdgeList,
    /// nauty's code for dense graphs. It has no labels.
    Graph6,
    /// nauty's code for sparse graphs. It has no labels.
    Sparse6,
    /// `p edge N M`, then `e U V` for each edge. Vertices are numbered from 1.
    Dimacs,
    /// XML, with labels as node ids.
    GraphMl,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 5] = [Self::EdgeList, Self::Graph6, Self::Sparse6, Self::Dimacs, Self::GraphMl];

    /// The word that selects the format, as [`FromStr`] reads it.
    pub fn name(self) -> &'static str {
        match self {
            Self::EdgeList => "edges",
            Self::Graph6 => "graph6",
            Self::Sparse6 => "sparse6",
            Self::Dimacs => "dimacs",
            Self::GraphMl => "graphml",
        }
    }

    /// Writes `graph` through a buffer. A graph past the limits is refused before any output.
    pub fn write(self, graph: &Graph, labels: &Labels, out: impl Write) -> Result<(), Error> {
        if self == Self::Graph6 {
            check_pairs(graph.vertices(), "vertex pairs for graph6 (sparse6 suits sparse graphs)")?;
        }
        graph.check_listable()?;
        let out = &mut BufWriter::new(out);
        let written = match self {
            Self::EdgeList => edge_list::write(graph, labels, out),
            Self::Graph6 => graph6::write_dense(graph, out),
            Self::Sparse6 => graph6::write_sparse(graph, out),
            Self::Dimacs => dimacs::write(graph, out),
            Self::GraphMl => graphml::write(graph, labels, out),
        };
        written.and_then(|()| out.flush()).map_err(Error::Write)
    }
}

/// The format's name in a sentence.
impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::EdgeList => "edge list",
            Self::Dimacs => "DIMACS",
            Self::GraphMl => "GraphML",
            Self::Graph6 | Self::Sparse6 => self.name(),
        })
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let format = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
        format.ok_or_else(|| Error::Format(name.into()))
    }
}

/// What a file holds.
pub struct Listing {
    pub vertices: usize,
    /// Distinct and sorted, so that the order of a file's lines changes no game.
    pub edges: Vec<Edge>,
    pub labels: Labels,
    pub header: Option<[String; 2]>,
}

impl Listing {
    fn new(vertices: usize, mut edges: Vec<Edge>, labels: Labels) -> Result<Self, Fault> {
        check_vertices(vertices as u64)?;
        edges.sort_unstable_by_key(|edge| u64::from(edge.ends()[0]) << 32 | u64::from(edge.ends()[1]));
        edges.dedup();
        check_edges(edges.len() as u64)?;
        Ok(Self { vertices, edges, labels, header: None })
    }
}

/// An error in a file whose name is not at hand.
pub struct Fault {
    line: Option<usize>,
    pub cause: String,
}

impl Fault {
    /// Places the fault on `line`, unless it has a place.
    pub fn at(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    fn looped(vertex: impl Display) -> Self {
        format!("vertex {vertex} is joined to itself, and a graph may have no loops").into()
    }

    fn second_graph() -> Self {
        "a second graph starts here, but one graph is expected; `posgame sweep` takes a list of graph6 or sparse6 codes".into()
    }

    pub fn in_file(self, file: &str) -> Error {
        Error::File { file: file.into(), line: self.line, cause: self.cause }
    }
}

impl<Cause: Display> From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause: cause.to_string() }
    }
}

/// The lines that are neither blank nor comments, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines()).filter(|(_, line)| {
        let line = line.trim_start();
        !line.is_empty() && !is_comment(line)
    })
}

#[inline]
pub fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '%']) && !is_cell_error(text) || text.starts_with("//")
}

/// A spreadsheet's error value, which stands for a lost vertex and only looks like a comment.
pub fn is_cell_error(text: &str) -> bool {
    let errors = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
    errors.iter().any(|error| text.starts_with(error))
}
