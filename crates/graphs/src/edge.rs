//! Vertices and edges.

use serde::{Deserialize, Serialize};

/// A vertex of a graph on `0..n`.
pub type Vertex = u32;

/// An unordered pair of vertices, written `[u, v]` with the smaller one first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[Vertex; 2]")]
pub struct Edge([Vertex; 2]);

impl Edge {
    /// The edge between `u` and `v`, in either order.
    #[inline]
    pub fn new(u: Vertex, v: Vertex) -> Self {
        Self([u.min(v), u.max(v)])
    }

    /// Both ends, the smaller one first.
    #[inline]
    pub fn ends(self) -> [Vertex; 2] {
        self.0
    }

    /// Whether `v` is an end.
    #[inline]
    pub fn touches(self, v: Vertex) -> bool {
        self.0.contains(&v)
    }

    /// The end opposite the end `v`.
    #[inline]
    pub fn other(self, v: Vertex) -> Vertex {
        debug_assert!(self.touches(v));
        self.0[0] ^ self.0[1] ^ v
    }
}

impl From<[Vertex; 2]> for Edge {
    #[inline]
    fn from([u, v]: [Vertex; 2]) -> Self {
        Self::new(u, v)
    }
}
