//! Perfect matchings on any board.

pub(crate) mod brink;
pub(crate) mod mates;

use posgame_game::{Position, Side};
use posgame_graphs::{Graph, Vertex};

/// A position on a board that need not be complete, as one side sees it.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub board: &'a Graph,
    pub position: &'a Position,
    pub side: Side,
}

impl<'a> Table<'a> {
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

    /// The same position from the other side.
    #[inline]
    pub fn turned(self) -> Self {
        Self { side: !self.side, ..self }
    }
}
