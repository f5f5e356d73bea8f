//! The definition of a chain. It shares nothing with the finders.

use std::mem::replace;

use super::{Chain, Links};
use crate::graph::pairs;
use crate::{Graph, MAX_PAIRS, Vertex};

/// The adjacency tests allowed for each vertex, on top of [`MAX_PAIRS`]. Small boards need at most 21.
const TESTS_PER_VERTEX: u64 = 32;

/// Why a list of boards is no chain. Boards and vertices count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum BadChain {
    #[error("the chain has no board")]
    Empty,
    #[error("board {board} of the chain has {size} vertices, but needs at least {}", Chain::MIN_BOARD)]
    Small { board: usize, size: usize },
    #[error("board {board} of the chain has {size} vertices, but only the last board may be odd")]
    Odd { board: usize, size: usize },
    #[error("board {board} of the chain lists {vertex}, which is not a vertex")]
    Unknown { board: usize, vertex: Vertex },
    #[error("board {board} of the chain lists vertex {vertex}, which the chain already holds")]
    Repeated { board: usize, vertex: Vertex },
    #[error("vertex {vertex} is in no board of the chain")]
    Missing { vertex: Vertex },
    #[error(
        "the boards of the chain are too large to check: {tests} pairs to test, and the limit is {limit}"
    )]
    TooLarge { tests: u64, limit: u64 },
    #[error("board {board} of the chain is no clique: {u} and {v} are not adjacent")]
    NoClique { board: usize, u: Vertex, v: Vertex },
    #[error(
        "board {board} of the chain is not linked: its vertex {u} is not adjacent to {v} in the board before"
    )]
    NoLink { board: usize, u: Vertex, v: Vertex },
}

impl Chain {
    /// Confirms that this is a chain of `graph`, or names the first fault: in the partition, else in
    /// the edges. It trusts nothing in the chain.
    pub fn check(&self, graph: &Graph, links: Links) -> Result<(), BadChain> {
        self.check_partition(graph.vertices())?;
        if let Graph::Complete(_) = graph {
            // One board may hold 10^8 vertices, whose pairs are too many to test.
            return Ok(());
        }
        self.check_size(links)?;
        let mut before: &[Vertex] = &[];
        for (board, vertices) in self.boards().enumerate() {
            let stranger = |u, others: &[Vertex]| others.iter().copied().find(|&v| !graph.has_edge(u, v));
            for (i, &u) in vertices.iter().enumerate() {
                if let Some(v) = stranger(u, &vertices[i + 1..]) {
                    return Err(BadChain::NoClique { board, u, v });
                }
            }
            for &u in &vertices[..links.width(vertices.len())] {
                if let Some(v) = stranger(u, before) {
                    return Err(BadChain::NoLink { board, u, v });
                }
            }
            before = vertices;
        }
        Ok(())
    }

    /// Huge boards in a nearly complete implicit graph would take days to reach their first fault.
    fn check_size(&self, links: Links) -> Result<(), BadChain> {
        let sizes = self.boards().map(<[Vertex]>::len);
        let linked = sizes.clone().zip(sizes.clone().skip(1)).map(|(a, b)| a as u64 * links.width(b) as u64);
        let tests = sizes.map(pairs).chain(linked).sum();
        let limit = MAX_PAIRS + TESTS_PER_VERTEX * self.vertices.len() as u64;
        if tests <= limit { Ok(()) } else { Err(BadChain::TooLarge { tests, limit }) }
    }

    fn check_partition(&self, n: usize) -> Result<(), BadChain> {
        if self.is_empty() {
            return Err(BadChain::Empty);
        }
        let mut seen = vec![false; n];
        for (board, vertices) in self.boards().enumerate() {
            let size = vertices.len();
            if size < Self::MIN_BOARD {
                return Err(BadChain::Small { board, size });
            }
            if size % 2 == 1 && board + 1 < self.len() {
                return Err(BadChain::Odd { board, size });
            }
            for &vertex in vertices {
                let seen = seen.get_mut(vertex as usize).ok_or(BadChain::Unknown { board, vertex })?;
                if replace(seen, true) {
                    return Err(BadChain::Repeated { board, vertex });
                }
            }
        }
        match seen.iter().position(|&seen| !seen) {
            Some(vertex) => Err(BadChain::Missing { vertex: vertex as Vertex }),
            None => Ok(()),
        }
    }
}
