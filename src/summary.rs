//! What every result says about its game.

use std::fmt::{self, Display};

use posgame_game::{Conventions, NamedGame};
use posgame_graphs::Input;
use serde::Serialize;

use crate::start::Opening;
use crate::words::count;

/// A game in a few words, however large it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GameSummary {
    /// The board's generator, or the name of its file.
    pub board: String,
    /// The goal.
    pub goal: String,
    /// The board's vertices.
    pub vertices: usize,
    /// The rules, the bias and the starter.
    #[serde(flatten)]
    pub conventions: Conventions,
    /// The seed of a random board or target, as a string since JavaScript rounds large integers.
    pub graph_seed: Option<String>,
    /// The files that were read.
    pub files: Vec<FileRead>,
    /// The number of claims that were taken over from a record.
    pub from_ply: usize,
}

/// What a graph file was found to hold. One stray vertex changes a spanning game, so results repeat it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FileRead {
    /// `board` or `target`.
    pub role: &'static str,
    /// The file's name.
    pub file: String,
    /// Its format.
    pub format: String,
    /// Its vertices.
    pub vertices: usize,
    /// Its edges.
    pub edges: usize,
    /// The words that were taken for a header, and so not for an edge.
    pub header: Option<[String; 2]>,
}

impl GameSummary {
    pub(crate) fn new(named: &NamedGame, opening: Option<&Opening>) -> Self {
        let inputs =
            || [("board", named.board())].into_iter().chain(named.target().map(|input| ("target", input)));
        Self {
            board: named.board().description.to_string(),
            goal: named.goal_name(),
            vertices: named.game().board.vertices(),
            conventions: Conventions::of(named.game()),
            graph_seed: inputs().find_map(|(_, input)| input.description.seed()).map(|seed| seed.to_string()),
            files: inputs().filter_map(|(role, input)| FileRead::of(role, input)).collect(),
            from_ply: opening.map_or(0, |opening| opening.position.claims().len()),
        }
    }
}

impl FileRead {
    fn of(role: &'static str, input: &Input) -> Option<Self> {
        Some(Self {
            role,
            format: input.format?.to_string(),
            file: input.description.to_string(),
            vertices: input.graph.vertices(),
            edges: input.graph.edge_count()? as usize,
            header: input.header.clone(),
        })
    }
}

impl Display for GameSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for FileRead { role, file, format, vertices, edges, header } in &self.files {
            let (vertices, edges) = (count(*vertices, "vertex", "vertices"), count(*edges, "edge", "edges"));
            write!(f, "Read the {role} from {file} ({format}): {vertices}, {edges}.")?;
            header.iter().try_for_each(|[u, v]| write!(f, " `{u}` and `{v}` were taken for a header."))?;
            writeln!(f)?;
        }
        write!(f, "Game: {} on {}", self.goal, self.board)?;
        if let Some(seed) = &self.graph_seed {
            write!(f, " (graph seed {seed})")?;
        }
        write!(f, "; {}", self.conventions)?;
        if self.from_ply > 0 {
            write!(f, "; after {} from a record", count(self.from_ply, "claim", "claims"))?;
        }
        writeln!(f, ".")
    }
}
