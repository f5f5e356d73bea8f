//! G(n, p) without storage.

use crate::{Edge, Vertex};

/// A random graph whose adjacency is a hash of the seed and the pair.
#[derive(Clone, Copy, Debug)]
pub struct Gnp {
    vertices: usize,
    key: u64,
    threshold: u64,
}

impl Gnp {
    /// G(`vertices`, `p`), for `p` below 1.
    pub fn new(vertices: usize, p: f64, seed: u64) -> Self {
        Self { vertices, key: mix(seed), threshold: (p * 2f64.powi(64)) as u64 }
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.vertices
    }

    /// The probability of each edge.
    pub fn p(&self) -> f64 {
        self.threshold as f64 / 2f64.powi(64)
    }

    /// Whether two different vertices are adjacent.
    #[inline]
    pub fn joins(&self, u: Vertex, v: Vertex) -> bool {
        let [u, v] = Edge::new(u, v).ends().map(u64::from);
        mix(self.key.wrapping_add((u << 32 | v).wrapping_mul(0x9E37_79B9_7F4A_7C15))) < self.threshold
    }
}

/// The output function of SplitMix64.
#[inline]
pub(crate) fn mix(x: u64) -> u64 {
    let x = (x ^ x >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let x = (x ^ x >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ x >> 31
}
