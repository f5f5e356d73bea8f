//! The winning sets.

use std::sync::Arc;

use posgame_graphs::{Adjacency, Stored, Vertex};

/// The fixed ends of a Hamilton path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    /// Any ends will do.
    Free,
    /// One end is fixed.
    One(Vertex),
    /// Both ends are fixed, and differ.
    Two(Vertex, Vertex),
}

/// What a player's edges must contain.
#[derive(Clone, Debug)]
pub enum Goal {
    /// A matching of ⌊n/2⌋ edges.
    PerfectMatching,
    /// A cycle through all n ≥ 3 vertices.
    HamiltonCycle,
    /// A path through all vertices.
    HamiltonPath(Ends),
    /// A subgraph isomorphic to the target, not necessarily induced.
    Copy(Arc<Stored>),
    /// A complete graph on this many vertices.
    Clique(usize),
    /// A spanning tree.
    Connected,
    /// A spanning subgraph with more than k ≥ 1 vertices that no k - 1 vertices separate.
    KConnected(usize),
    /// This many edges at every vertex.
    MinDegree(usize),
}

impl Goal {
    /// The fewest edges of a winning set in K_n.
    pub fn least_edges(&self, n: usize) -> usize {
        match *self {
            Self::PerfectMatching => n / 2,
            Self::HamiltonCycle => n,
            Self::HamiltonPath(_) | Self::Connected | Self::KConnected(1) => n.saturating_sub(1),
            Self::Copy(ref target) => target.edge_count(),
            Self::Clique(k) => k.saturating_mul(k.saturating_sub(1)) / 2,
            Self::KConnected(k) | Self::MinDegree(k) => k.saturating_mul(n).div_ceil(2),
        }
    }
}
