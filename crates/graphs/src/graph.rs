//! Any graph, implicit or stored.

use std::sync::Arc;

use crate::limits::{check_edges, check_pairs, check_stored};
use crate::{Adjacency, Edge, Error, Gnp, Stored, Vertex};

/// A simple graph on `0..n`. Cloning is cheap.
#[derive(Clone, Debug)]
pub enum Graph {
    /// K_n.
    Complete(usize),
    /// K_{a,b}, with sides `0..a` and `a..a + b`.
    Bipartite(usize, usize),
    /// A G(n, p) too large to store.
    Gnp(Gnp),
    /// Any other graph.
    Stored(Arc<Stored>),
}

impl Graph {
    /// The number of vertices.
    #[inline]
    pub fn vertices(&self) -> usize {
        match self {
            Self::Complete(n) => *n,
            Self::Bipartite(a, b) => a + b,
            Self::Gnp(graph) => graph.vertices(),
            Self::Stored(graph) => graph.vertices(),
        }
    }

    /// The number of edges, which an implicit G(n, p) does not know.
    pub fn edge_count(&self) -> Option<u64> {
        match *self {
            Self::Complete(n) => Some(pairs(n)),
            Self::Bipartite(a, b) => Some(a as u64 * b as u64),
            Self::Gnp(_) => None,
            Self::Stored(ref graph) => Some(graph.edge_count() as u64),
        }
    }

    /// Whether `u` and `v` are vertices and adjacent.
    #[inline]
    pub fn has_edge(&self, u: Vertex, v: Vertex) -> bool {
        u != v
            && (u.max(v) as usize) < self.vertices()
            && match self {
                Self::Complete(_) => true,
                Self::Bipartite(a, _) => ((u as usize) < *a) != ((v as usize) < *a),
                Self::Gnp(graph) => graph.joins(u, v),
                Self::Stored(graph) => graph.has_edge(u, v),
            }
    }

    /// The neighbours of `v`, in increasing order. An implicit graph tests every vertex in turn.
    pub fn neighbours(&self, v: Vertex) -> impl Iterator<Item = Vertex> + '_ {
        let (listed, tested) = match *self {
            Self::Stored(ref graph) => (graph.neighbours(v), 0..0),
            Self::Bipartite(a, b) if (v as usize) < a => (&[][..], a..a + b),
            Self::Bipartite(a, _) => (&[][..], 0..a),
            _ => (&[][..], 0..self.vertices()),
        };
        listed.iter().copied().chain(tested.map(|w| w as Vertex).filter(move |&w| self.has_edge(v, w)))
    }

    /// The edges, in increasing order.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        (0..self.vertices() as Vertex)
            .flat_map(|u| self.neighbours(u).filter(move |&v| u < v).map(move |v| Edge::new(u, v)))
    }

    /// The same graph with its edges listed. A stored graph is shared, and one past
    /// [`MAX_EDGES`](crate::MAX_EDGES) is refused.
    pub fn to_stored(&self) -> Result<Arc<Stored>, Error> {
        if let Self::Stored(graph) = self {
            return Ok(graph.clone());
        }
        self.check_listable()?;
        let known = self.edge_count().unwrap_or(0);
        check_stored(self.vertices(), known)?;
        let mut edges = Vec::with_capacity(known as usize);
        edges.extend(self.edges());
        check_edges(edges.len() as u64)?;
        Ok(Arc::new(Stored::new(self.vertices(), edges)))
    }

    /// Refuses a graph whose edges are too many, or too slow to find.
    pub(crate) fn check_listable(&self) -> Result<(), Error> {
        if let Self::Gnp(graph) = self {
            check_edges((graph.p() * pairs(graph.vertices()) as f64) as u64)?;
            check_pairs(graph.vertices(), "vertex pairs to test for edges")?;
        }
        check_edges(self.edge_count().unwrap_or(0))
    }
}

/// A graph with every edge counts as K_n, however it was given.
impl From<Stored> for Graph {
    fn from(graph: Stored) -> Self {
        if graph.edge_count() as u64 == pairs(graph.vertices()) {
            Self::Complete(graph.vertices())
        } else {
            Self::Stored(Arc::new(graph))
        }
    }
}

pub(crate) fn pairs(n: usize) -> u64 {
    n as u64 * n.saturating_sub(1) as u64 / 2
}
