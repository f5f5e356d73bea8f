//! The ledger of a matching game: the *waste* of a set of edges is its size less its matching number.

use posgame_graphs::search::Matching;
use posgame_graphs::{Edge, Stored, Vertex};

use crate::{BySide, Element, Position, Side};

/// The waste of a few `edges`, in time that does not depend on the board.
pub fn waste(edges: impl IntoIterator<Item = Edge>) -> usize {
    let edges: Vec<Edge> = edges.into_iter().collect();
    let mut ends: Vec<Vertex> = edges.iter().flat_map(|edge| edge.ends()).collect();
    ends.sort_unstable();
    ends.dedup();
    let local = |edge: &Edge| Edge::from(edge.ends().map(|v| ends.partition_point(|&w| w < v) as Vertex));
    edges.len() - Matching::new(&Stored::new(ends.len(), edges.iter().map(local).collect())).size()
}

impl Position {
    /// The waste of all the edges of `side`.
    pub fn waste(&self, side: Side) -> usize {
        // A racer's edges are mostly disjoint, and those waste nothing.
        let meets = |edge: &Edge| edge.ends().iter().any(|&v| self.degree(side, v) > 1);
        let tangled: Vec<Edge> = self.claims_of(side).filter(meets).collect();
        if 16 * tangled.len() < self.vertices() {
            waste(tangled)
        } else {
            self.count(side) - Matching::new(&self.graph(side)).size()
        }
    }
}

/// Both sides' waste, claim by claim.
#[derive(Clone, Debug)]
pub struct Ledger(BySide<Matching>);

impl Ledger {
    /// The ledger of `position`.
    pub fn new(position: &Position) -> Self {
        Self(BySide::from_fn(|side| Matching::new(&position.graph(side))))
    }

    /// Enters a claim that `position` already holds, and returns the waste of its side.
    pub fn enter(&mut self, position: &Position, side: Side, element: Element) -> usize {
        self.0[side].insert(&position.graph(side), element);
        position.count(side) - self.0[side].size()
    }
}
