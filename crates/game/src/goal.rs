//! The winning sets.

use std::sync::Arc;

use posgame_graphs::search::{self, Components, Effort, Matching, Search};
use posgame_graphs::{Adjacency, Edge, Stored, Vertex};

use crate::{Connection, Hypergraph, Side, WinningSet};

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

/// What a player's claims must contain.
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
    /// One of the listed sets of cells.
    Sets(Arc<Hypergraph>),
    /// A chain of cells between two borders.
    Connection(Arc<Connection>),
    /// Vertices of the board that meet every closed neighbourhood.
    Domination,
    /// Vertices of the board that meet every open neighbourhood.
    TotalDomination,
}

impl Goal {
    /// Whether cells or vertices are claimed, and not edges.
    #[inline]
    pub fn is_on_cells(&self) -> bool {
        matches!(self, Self::Sets(_) | Self::Connection(_) | Self::Domination | Self::TotalDomination)
    }

    /// The [initial stones](crate::Stones) of a goal with cells of its own. Other goals have no entries.
    pub fn stones(&self) -> &[Option<Side>] {
        match self {
            Self::Sets(hypergraph) => hypergraph.stones(),
            Self::Connection(connection) => connection.stones(),
            _ => &[],
        }
    }

    /// The side that has an initial stone on the cell `v`.
    #[inline]
    pub fn stone(&self, v: Vertex) -> Option<Side> {
        *self.stones().get(v as usize)?
    }

    /// The fewest edges of a winning set in K_n. On cells, Maker or Red needs at least this many claims.
    #[inline]
    pub fn least_edges(&self, n: usize) -> usize {
        match *self {
            Self::PerfectMatching => n / 2,
            Self::HamiltonCycle => n,
            Self::HamiltonPath(_) | Self::Connected | Self::KConnected(1) => n.saturating_sub(1),
            Self::Copy(ref target) => target.edge_count(),
            Self::Clique(k) => k.saturating_mul(k.saturating_sub(1)) / 2,
            Self::KConnected(k) | Self::MinDegree(k) => k.saturating_mul(n).div_ceil(2),
            Self::Sets(ref hypergraph) => hypergraph.least_claims(Side::Maker).unwrap_or(1),
            Self::Connection(ref connection) => connection.least_claims(Side::Maker).unwrap_or(1),
            Self::Domination | Self::TotalDomination => 1,
        }
    }

    /// Whether K_n holds a winning set of edges.
    pub fn fits(&self, n: usize) -> bool {
        match *self {
            Self::PerfectMatching | Self::Connected | Self::HamiltonPath(Ends::Free) => true,
            Self::HamiltonCycle => n >= 3,
            Self::HamiltonPath(Ends::One(u)) => (u as usize) < n,
            Self::HamiltonPath(Ends::Two(u, v)) => u != v && (u.max(v) as usize) < n,
            Self::Copy(ref target) => target.vertices() <= n,
            Self::Clique(k) => k <= n,
            Self::KConnected(k) => k < n,
            Self::MinDegree(k) => k < n || n == 0,
            Self::Sets(_) | Self::Connection(_) | Self::Domination | Self::TotalDomination => false,
        }
    }

    /// Searches `graph` for a winning set of edges.
    pub fn find(&self, graph: &impl Adjacency, effort: &mut Effort) -> Search<WinningSet> {
        let n = graph.vertices();
        if !self.fits(n) || graph.edge_count() < self.least_edges(n) {
            return Ok(None);
        }
        effort.spend(search::size(graph))?;
        let all = || search::edges(graph).collect();
        let elements = match *self {
            _ if self.least_edges(n) == 0 => {
                return Ok(Some(match self {
                    Self::Copy(target) => {
                        WinningSet::copy(target, (0..target.vertices() as Vertex).collect())
                    }
                    _ => WinningSet { elements: Vec::new(), embedding: None },
                }));
            }
            Self::Connected | Self::KConnected(1) => {
                let mut components = Components::new(n);
                let forest = search::edges(graph).filter(|&edge| components.join(edge)).collect();
                (components.count() <= 1).then_some(forest)
            }
            Self::KConnected(k) => search::is_k_connected(graph, k, effort)?.then(all),
            Self::MinDegree(k) => (0..n as Vertex).all(|v| graph.neighbours(v).len() >= k).then(all),
            Self::PerfectMatching => {
                effort.spend(4 * search::size(graph))?;
                let matching = Matching::new(graph);
                (matching.size() == n / 2).then(|| matching.edges().collect())
            }
            Self::HamiltonCycle => search::hamilton_cycle(graph, effort)?,
            Self::HamiltonPath(Ends::Free) => search::hamilton_path(graph, &[], effort)?,
            Self::HamiltonPath(Ends::One(u)) => search::hamilton_path(graph, &[u], effort)?,
            Self::HamiltonPath(Ends::Two(u, v)) => search::hamilton_path(graph, &[u, v], effort)?,
            Self::Copy(ref target) => {
                return Ok(search::find_copy(graph, target, effort)?.map(|at| self.place(at)));
            }
            Self::Sets(_) | Self::Connection(_) | Self::Domination | Self::TotalDomination => None,
            Self::Clique(k) => {
                return Ok(search::find_copy(graph, &clique(k), effort)?.map(|at| self.place(at)));
            }
        };
        Ok(elements.map(|elements| WinningSet { elements, embedding: None }))
    }

    /// The winning set of a `copy:` or `clique:` goal with its vertices at `embedding`.
    pub(crate) fn place(&self, embedding: Vec<Vertex>) -> WinningSet {
        match self {
            Self::Copy(target) => WinningSet::copy(target, embedding),
            _ => WinningSet { embedding: None, ..WinningSet::copy(&clique(embedding.len()), embedding) },
        }
    }

    /// Entry d - 1 is the number of vertices at which every winning set has d or more edges. The goal must
    /// fit on `n` vertices.
    pub(crate) fn degree_counts(&self, n: usize) -> Vec<u32> {
        let all = n as u32;
        match *self {
            _ if self.least_edges(n) == 0 => Vec::new(),
            Self::PerfectMatching => vec![all - all % 2],
            Self::HamiltonCycle => vec![all; 2],
            Self::HamiltonPath(_) => vec![all, all - 2],
            Self::Connected => vec![all],
            Self::Clique(k) => vec![k as u32; k - 1],
            Self::KConnected(k) | Self::MinDegree(k) => vec![all; k],
            Self::Copy(ref target) => search::degree_counts(target.degrees()),
            Self::Sets(_) | Self::Connection(_) | Self::Domination | Self::TotalDomination => Vec::new(),
        }
    }
}

/// K_k, with its edges listed.
pub(crate) fn clique(k: usize) -> Stored {
    Stored::new(k, (0..k as Vertex).flat_map(|v| (0..v).map(move |u| Edge::new(u, v))).collect())
}
