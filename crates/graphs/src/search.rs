//! Exact searches for subgraphs.
//!
//! A search that may take long spends [`Effort`] and has three answers: what it found, that there is
//! nothing to find, or [`Undecided`]. It never guesses.

mod components;
mod connectivity;
mod domains;
mod forest;
mod hamilton;
mod matching;
mod regrow;
mod spanning_tree;
mod subgraph;

pub use components::Components;
pub use connectivity::is_k_connected;
pub use forest::tree_completions;
pub use hamilton::{hamilton_cycle, hamilton_path};
pub use matching::Matching;
pub use subgraph::{Anchored, copies, find_copy};

use crate::{Adjacency, Edge, Vertex};

/// Stands for no vertex.
const NONE: Vertex = Vertex::MAX;

/// The answer of a search: `Ok(None)` means that there is certainly nothing to find.
pub type Search<T> = Result<Option<T>, Undecided>;

/// A search ran out of effort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search ran out of effort")]
pub struct Undecided;

/// The steps that searches may still take. A step is about one look at a vertex or an edge, so the
/// same search gives the same answer on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort(pub u64);

impl Effort {
    /// More than any search can spend.
    pub const UNLIMITED: Self = Self(u64::MAX);

    /// Takes `steps`, if that many are left.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Undecided> {
        self.0 = self.0.checked_sub(steps as u64).ok_or(Undecided)?;
        Ok(())
    }
}

/// The edges of `graph`, by their smaller end.
pub fn edges(graph: &impl Adjacency) -> impl Iterator<Item = Edge> + Clone {
    (0..graph.vertices() as Vertex)
        .flat_map(move |u| graph.neighbours(u).iter().filter(move |&&v| u < v).map(move |&v| Edge::new(u, v)))
}

/// The steps of one pass over `graph`.
pub fn size(graph: &impl Adjacency) -> usize {
    graph.vertices() + graph.edge_count()
}

/// Entry d - 1 is the number of `degrees` that are at least d. A graph has each count of its subgraphs, or more.
pub fn degree_counts(degrees: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let mut counts = vec![0];
    for degree in degrees {
        if degree as usize >= counts.len() {
            counts.resize(degree as usize + 1, 0);
        }
        counts[degree as usize] += 1;
    }
    (1..counts.len()).rev().for_each(|d| counts[d - 1] += counts[d]);
    counts.split_off(1)
}
