//! A board of cells as a record keeps it.

use std::sync::Arc;

use posgame_graphs::{Edge, Labels, Vertex};
use serde::{Deserialize, Serialize};

use super::{Connection, Hypergraph, Stones, check_size};
use crate::{Goal, Side};

/// The cells of a file, with their names, their initial stones, and either `sets` or `edges`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CellListing {
    /// Only a name to show: it is never opened.
    pub file: String,
    /// The number of cells.
    pub cells: usize,
    /// Their names.
    #[serde(skip_serializing_if = "Labels::is_plain")]
    pub labels: Labels,
    /// The winning sets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sets: Option<Vec<Vec<Vertex>>>,
    /// Blue's winning sets, where they are not Red's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blue_sets: Option<Vec<Vec<Vertex>>>,
    /// The [graph](Connection::graph) of a connection game, whose terminals are `cells` and `cells + 1`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edges: Option<Vec<Edge>>,
    /// The initial stones of Maker or Red, then of the opponent.
    pub stones: [Vec<Vertex>; 2],
}

impl CellListing {
    /// The listing of `goal`, if it has cells of its own.
    pub fn of(file: String, labels: Labels, goal: &Goal) -> Option<Self> {
        let (sets, blue_sets, edges) = match goal {
            Goal::Sets(hypergraph) => {
                let [hers, his] = Side::BOTH.map(|side| hypergraph.sets(side));
                (Some(hers.to_vec()), (hers != his).then(|| his.to_vec()), None)
            }
            Goal::Connection(connection) => (None, None, Some(connection.graph().edges().to_vec())),
            _ => return None,
        };
        let cells = goal.stones().len();
        let stones =
            Side::BOTH.map(|side| (0..cells as Vertex).filter(|&v| goal.stone(v) == Some(side)).collect());
        Some(Self { file, cells, labels, sets, blue_sets, edges, stones })
    }

    /// Builds the goal, trusting nothing in the listing.
    pub(crate) fn goal(&self) -> Result<Goal, String> {
        let incidences = |sets: &Option<Vec<Vec<_>>>| sets.iter().flatten().map(Vec::len).sum::<usize>();
        check_size(self.cells, incidences(&self.sets).max(incidences(&self.blue_sets)))?;
        self.labels.check(self.cells)?;
        let sets = self.sets.iter().chain(&self.blue_sets).flatten().chain(&self.stones);
        let stray_end =
            self.edges.iter().flatten().map(|e| e.ends()[1]).find(|&v| v as usize > self.cells + 1);
        if let Some(v) = sets.flatten().copied().find(|&v| v as usize >= self.cells).or(stray_end) {
            return Err(format!("{v} is not one of its cells"));
        }
        let mut stones: Stones = vec![None; self.cells];
        for (side, cells) in Side::BOTH.into_iter().zip(&self.stones) {
            if let Some(v) = cells.iter().find(|&&v| stones[v as usize].replace(side) == Some(!side)) {
                return Err(format!("both sides have a stone on {}", self.labels.show(*v)));
            }
        }
        match (self.sets.clone(), self.blue_sets.clone(), self.edges.clone()) {
            (Some(sets), blue, None) => Ok(Goal::Sets(Arc::new(Hypergraph::with(stones, sets, blue)))),
            (None, None, Some(edges)) => {
                Ok(Goal::Connection(Arc::new(Connection::new(stones, edges, Default::default()))))
            }
            _ => Err("it needs either `sets` or `edges`".into()),
        }
    }
}
