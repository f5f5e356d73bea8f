//! Graphs whose edges are listed.

use std::sync::OnceLock;

use crate::{Edge, Vertex};

/// A graph with a list of neighbours at each vertex: a stored one, or the edges that a player owns.
pub trait Adjacency {
    /// The number of vertices.
    fn vertices(&self) -> usize;
    /// The number of edges.
    fn edge_count(&self) -> usize;
    /// The neighbours of `v`, in any order.
    fn neighbours(&self, v: Vertex) -> &[Vertex];
    /// Whether `u` and `v` are adjacent.
    fn has_edge(&self, u: Vertex, v: Vertex) -> bool;
}

/// A simple graph as a list of edges. Neighbour lists are built on first use, since the play of a
/// large tree never needs them.
#[derive(Clone, Debug)]
pub struct Stored {
    vertices: usize,
    edges: Vec<Edge>,
    lists: OnceLock<Lists>,
}

/// The neighbours of `v` are `neighbours[starts[v]..starts[v + 1]]`, in increasing order.
#[derive(Clone, Debug)]
struct Lists {
    starts: Vec<u32>,
    neighbours: Vec<Vertex>,
    /// The adjacency matrix, bit by bit and each row in whole words, if it is no larger than `neighbours`.
    matrix: Vec<u64>,
}

impl Stored {
    /// The graph on `0..vertices` with these edges, which must be distinct and no loops.
    pub fn new(vertices: usize, edges: Vec<Edge>) -> Self {
        debug_assert!(edges.iter().map(|e| e.ends()).all(|[u, v]| u < v && (v as usize) < vertices));
        Self { vertices, edges, lists: OnceLock::new() }
    }

    /// The edges, in the order given.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The degree of every vertex.
    pub fn degrees(&self) -> Vec<u32> {
        let mut degrees = vec![0; self.vertices];
        self.edges.iter().flat_map(|e| e.ends()).for_each(|v| degrees[v as usize] += 1);
        degrees
    }

    /// The neighbours of `v` as bits, if the graph is dense.
    #[inline]
    pub(crate) fn row(&self, v: Vertex) -> Option<&[u64]> {
        let words = self.vertices.div_ceil(64);
        self.lists.get_or_init(|| self.list_neighbours()).matrix.get(v as usize * words..)?.get(..words)
    }

    fn list_neighbours(&self) -> Lists {
        let mut starts = self.degrees();
        starts.push(0);
        (1..starts.len()).for_each(|v| starts[v] += starts[v - 1]);
        let mut neighbours = vec![0; 2 * self.edges.len()];
        for [u, v] in self.edges.iter().map(|e| e.ends()) {
            for (from, to) in [(u, v), (v, u)] {
                starts[from as usize] -= 1;
                neighbours[starts[from as usize] as usize] = to;
            }
        }
        starts.windows(2).for_each(|at| neighbours[at[0] as usize..at[1] as usize].sort_unstable());
        let n = self.vertices;
        let mut matrix = Vec::new();
        if n.saturating_mul(n) <= 32 * neighbours.len() {
            let stride = n.next_multiple_of(64);
            matrix.resize(n * stride / 64, 0);
            for [u, v] in self.edges.iter().map(|e| e.ends().map(|v| v as usize)) {
                [u * stride + v, v * stride + u]
                    .into_iter()
                    .for_each(|bit| matrix[bit / 64] |= 1 << (bit % 64));
            }
        }
        Lists { starts, neighbours, matrix }
    }
}

impl Adjacency for Stored {
    fn vertices(&self) -> usize {
        self.vertices
    }

    fn edge_count(&self) -> usize {
        self.edges.len()
    }

    #[inline]
    fn neighbours(&self, v: Vertex) -> &[Vertex] {
        let Lists { starts, neighbours, .. } = self.lists.get_or_init(|| self.list_neighbours());
        &neighbours[starts[v as usize] as usize..starts[v as usize + 1] as usize]
    }

    #[inline]
    fn has_edge(&self, u: Vertex, v: Vertex) -> bool {
        let bit = u as usize * self.vertices.next_multiple_of(64) + v as usize;
        match self.lists.get_or_init(|| self.list_neighbours()).matrix.get(bit / 64) {
            Some(word) => (v as usize) < self.vertices && word >> (bit % 64) & 1 == 1,
            None => self.neighbours(u).binary_search(&v).is_ok(),
        }
    }
}
