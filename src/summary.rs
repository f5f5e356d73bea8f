//! What every result says about its game.

use std::fmt::{self, Display};

use posgame_game::{Conventions, Goal, NamedGame, Side};
use posgame_graphs::{Input, Labels};
use serde::Serialize;

use crate::start::Opening;
use crate::words::count;

/// A game in a few words, however large it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GameSummary {
    /// The board's generator, the classic, or the name of the file.
    pub board: String,
    /// The goal.
    pub goal: String,
    /// The board's vertices or cells.
    pub vertices: usize,
    /// What a classic or a file of a game holds.
    #[serde(flatten)]
    pub cells: Option<CellSummary>,
    /// The rules, the bias and the starter.
    #[serde(flatten)]
    pub conventions: Conventions,
    /// The seed of a random board or target, as a string since JavaScript rounds large integers.
    pub graph_seed: Option<String>,
    /// The files that were read.
    pub files: Vec<FileRead>,
    /// The number of claims that were taken over from a record.
    pub from_ply: usize,
    /// The names of the board's vertices.
    #[serde(skip)]
    pub labels: Labels,
    /// The names of the target's.
    #[serde(skip)]
    pub target_labels: Labels,
    /// The game itself, if it is small enough to draw.
    #[serde(skip)]
    pub small: Option<NamedGame>,
}

/// The size of a game with cells of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CellSummary {
    /// The distinct winning sets of Maker or Red, if they are listed.
    pub sets: Option<usize>,
    /// The initial stones of both sides.
    pub stones: usize,
    /// The plies after which play stops, if a file lists them.
    pub plies: Option<usize>,
}

/// What a graph file was found to hold. One stray vertex changes a spanning game, so results repeat it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FileRead {
    /// `board`, `target`, or `graph` outside a game.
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
            cells: CellSummary::of(named),
            conventions: Conventions::of(named.game()),
            graph_seed: inputs().find_map(|(_, input)| input.description.seed()).map(|seed| seed.to_string()),
            files: inputs().filter_map(|(role, input)| FileRead::of(role, input)).collect(),
            from_ply: opening.map_or(0, |opening| opening.position.claims().len()),
            labels: named.board().labels.clone(),
            target_labels: named.target().map(|target| target.labels.clone()).unwrap_or_default(),
            small: crate::snapshot::is_small(named).then(|| named.clone()),
        }
    }
}

impl CellSummary {
    fn of(named: &NamedGame) -> Option<Self> {
        let (goal, plies) = (&named.game().goal, named.game().schedule.ply_count());
        let sets = match goal {
            Goal::Sets(hypergraph) => Some(hypergraph.sets(Side::Maker).len()),
            Goal::Connection(_) => None,
            _ => return None,
        };
        Some(Self { sets, stones: goal.stones().iter().flatten().count(), plies })
    }
}

impl FileRead {
    pub(crate) fn of(role: &'static str, input: &Input) -> Option<Self> {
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

impl Display for FileRead {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { role, file, format, vertices, edges, header } = self;
        let (vertices, edges) = (count(*vertices, "vertex", "vertices"), count(*edges, "edge", "edges"));
        write!(f, "Read the {role} from {file} ({format}): {vertices}, {edges}.")?;
        header.iter().try_for_each(|[u, v]| write!(f, " `{u}` and `{v}` were taken for a header."))
    }
}

impl Display for GameSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.files.iter().try_for_each(|read| writeln!(f, "{read}"))?;
        match self.cells {
            Some(CellSummary { sets, stones, plies }) => {
                let parts = [
                    Some(count(self.vertices, "cell", "cells")),
                    Some(sets.map_or("two borders to join".into(), |sets| {
                        count(sets, "winning set", "winning sets")
                    })),
                    (stones > 0).then(|| count(stones, "initial stone", "initial stones")),
                    plies.map(|plies| count(plies, "ply", "plies")),
                ];
                write!(
                    f,
                    "Game: {} ({})",
                    self.board,
                    Vec::from_iter(parts.into_iter().flatten()).join(", ")
                )?;
            }
            None => write!(f, "Game: {} on {}", self.goal, self.board)?,
        }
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
