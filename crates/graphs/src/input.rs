//! A graph as a person names it.

use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::file::{self, Fault};
use crate::source::read_bytes;
use crate::{Description, Error, Format, Graph, Labels, Source, Stored, generator};

/// A graph, with what it takes to show it and to record it. Cloning is cheap.
/// In JSON it is its description.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Description", into = "Description")]
pub struct Input {
    /// The graph.
    pub graph: Graph,
    /// The names of its vertices.
    pub labels: Labels,
    /// How to build it again.
    pub description: Description,
    /// The format of the file or stream that it was read from, if any.
    pub format: Option<Format>,
    /// The words that were taken for the headings of an edge list's two ends, and so not for an edge.
    pub header: Option<[String; 2]>,
}

impl Input {
    /// The graph that `text` names: a generator, a file, or `-` for standard input.
    /// Only random generators use `seed`.
    ///
    /// ```
    /// let tree = posgame_graphs::Input::load("random-tree:50,3", 7)?;
    /// assert_eq!((tree.graph.vertices(), tree.graph.edge_count()), (50, Some(49)));
    /// # Ok::<(), posgame_graphs::Error>(())
    /// ```
    pub fn load(text: &str, seed: u64) -> Result<Self, Error> {
        let path = Path::new(text);
        if generator::is_known(text) || (generator::is_attempt(text) && !path.exists()) {
            return Self::generate(text, seed);
        }
        let (name, shown) = match text {
            "-" => ("standard input".into(), "standard input"),
            _ => (path.file_name().map_or(text.into(), |name| name.to_string_lossy()), text),
        };
        let bytes = Source::open(path).and_then(Source::into_bytes).map_err(Fault::from);
        bytes.and_then(|bytes| Self::parse(&name, &bytes)).map_err(|fault| fault.in_file(shown))
    }

    /// The graph from a generator's text. This never opens a file.
    pub fn generate(text: &str, seed: u64) -> Result<Self, Error> {
        let graph = generator::generate(text, seed)?;
        let description = Description::generated(text, seed);
        Ok(Self { graph, labels: Labels::default(), description, format: None, header: None })
    }

    /// The one graph in `reader`, in any format. Messages call it `name`.
    pub fn read(name: &str, reader: impl Read) -> Result<Self, Error> {
        read_bytes(reader, 0)
            .map_err(Fault::from)
            .and_then(|bytes| Self::parse(name, &bytes))
            .map_err(|fault| fault.in_file(name))
    }

    fn parse(name: &str, bytes: &[u8]) -> Result<Self, Fault> {
        let (format, file::Listing { vertices, edges, labels, header }) = file::read(bytes)?;
        let description = Description::listed(name, vertices, &edges, labels.clone());
        let graph = Stored::new(vertices, edges).into();
        Ok(Self { graph, labels, description, format: Some(format), header })
    }
}

impl TryFrom<Description> for Input {
    type Error = Error;

    fn try_from(description: Description) -> Result<Self, Error> {
        description.build()
    }
}

impl From<Input> for Description {
    fn from(input: Input) -> Self {
        input.description
    }
}

impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        self.description == other.description
    }
}

impl Eq for Input {}
