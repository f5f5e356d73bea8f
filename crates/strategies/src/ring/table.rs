//! A position on a board that need not be complete.

use posgame_game::{Position, Side};
use posgame_graphs::{Adjacency, Graph, Vertex};

use crate::strategy::Seat;

/// The board and the claims, as one side sees them. That side is "she", and her opponent "he".
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub board: &'a Graph,
    pub position: &'a Position,
    pub side: Side,
}

impl<'a> Table<'a> {
    /// The `seat` on `board`.
    #[inline]
    pub fn new(board: &'a Graph, Seat { position, side }: Seat<'a>) -> Self {
        Self { board, position, side }
    }

    /// Whether `uv` is an unclaimed edge of the board.
    #[inline]
    pub fn free(self, u: Vertex, v: Vertex) -> bool {
        self.board.has_edge(u, v) && self.position.is_free(u, v)
    }

    /// Her own neighbours of `v`, oldest first.
    #[inline]
    pub fn own(self, v: Vertex) -> &'a [Vertex] {
        self.position.neighbours(self.side, v)
    }

    /// The number of his edges at `v`.
    #[inline]
    pub fn blocks(self, v: Vertex) -> usize {
        self.position.degree(!self.side, v)
    }

    /// The number of edges at `v` that he has not taken; on an implicit G(n, p), its expectation.
    #[inline]
    pub fn room(self, v: Vertex) -> usize {
        let degree = match self.board {
            Graph::Stored(board) => board.neighbours(v).len(),
            Graph::Gnp(board) => (board.p() * board.vertices() as f64) as usize,
            &Graph::Bipartite(a, b) => a.min(b),
            Graph::Complete(n) => n - 1,
        };
        degree.saturating_sub(self.blocks(v))
    }

    /// The vertices with a free edge to `v`, lazily: on an implicit board each costs 1/p tests.
    pub fn free_at(self, v: Vertex) -> impl Iterator<Item = Vertex> + 'a {
        self.board.neighbours(v).filter(move |&w| self.position.is_free(v, w))
    }

    /// The same position from the other side.
    #[inline]
    pub fn turned(self) -> Self {
        Self { side: !self.side, ..self }
    }
}
