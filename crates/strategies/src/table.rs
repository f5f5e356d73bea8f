//! A position on a board that need not be complete.

use std::ops::Range;

use posgame_game::{Game, Position, Side};
use posgame_graphs::{Adjacency, Graph, Vertex};

use crate::strategy::Seat;

/// A [`Seat`] that also sees the board. Its side is "she" and her opponent "he", whichever side she plays.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub game: &'a Game,
    pub position: &'a Position,
    pub side: Side,
}

impl<'a> Table<'a> {
    /// The `seat` in `game`.
    #[inline]
    pub fn new(game: &'a Game, Seat { position, side }: Seat<'a>) -> Self {
        Self { game, position, side }
    }

    /// The same position from the other side.
    #[inline]
    pub fn turned(self) -> Self {
        Self { side: !self.side, ..self }
    }

    pub fn vertices(self) -> Range<Vertex> {
        0..self.position.vertices() as Vertex
    }

    /// The claims that he makes in one turn.
    pub fn bias(self) -> usize {
        self.game.schedule.bias()[!self.side] as usize
    }

    /// Whether `uv` is an unclaimed edge of the board.
    #[inline]
    pub fn free(self, u: Vertex, v: Vertex) -> bool {
        self.game.board.has_edge(u, v) && self.position.is_free(u, v)
    }

    /// Whether `uv` is hers.
    #[inline]
    pub fn owns(self, u: Vertex, v: Vertex) -> bool {
        self.position.owns(self.side, u, v)
    }

    /// Whether `uv` is hers or free.
    #[inline]
    pub fn open(self, u: Vertex, v: Vertex) -> bool {
        self.game.board.has_edge(u, v) && !self.turned().owns(u, v)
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

    /// The degree of `v` in the board; on an implicit G(n, p), its expectation.
    #[inline]
    pub fn degree(self, v: Vertex) -> usize {
        match &self.game.board {
            Graph::Complete(n) => n - 1,
            Graph::Gnp(board) => (board.p() * board.vertices() as f64) as usize,
            _ => self.reach(v),
        }
    }

    /// The number of edges at `v` that he has not taken.
    #[inline]
    pub fn room(self, v: Vertex) -> usize {
        self.degree(v).saturating_sub(self.blocks(v))
    }

    /// Whether he holds a quarter of the edges at `v`, but not all.
    pub fn is_urgent(self, v: Vertex) -> bool {
        4 * self.blocks(v) >= self.degree(v) && self.room(v) > 0
    }

    /// The vertices with a free edge to `v`, lazily: on an implicit board each costs 1/p tests.
    pub fn free_at(self, v: Vertex) -> impl Iterator<Item = Vertex> + 'a {
        self.game.board.neighbours(v).filter(move |&w| self.position.is_free(v, w))
    }

    /// The neighbours of `v`, if the board lists them and they are quicker to run through than `pool` vertices.
    #[inline]
    pub fn shortlist(self, v: Vertex, pool: usize) -> Option<&'a [Vertex]> {
        let Graph::Stored(board) = &self.game.board else { return None };
        Some(board.neighbours(v)).filter(|list| list.len() < 2 * pool)
    }

    /// The number of vertices that [`Self::nearby`] runs through.
    #[inline]
    pub fn reach(self, v: Vertex) -> usize {
        match self.game.board {
            Graph::Stored(ref board) => board.neighbours(v).len(),
            Graph::Bipartite(a, b) => [a, b][usize::from((v as usize) < a)],
            _ => self.position.vertices(),
        }
    }

    /// Entry `index` of a cyclic list that holds every board neighbour of `v`, and perhaps other vertices.
    #[inline]
    pub fn nearby(self, v: Vertex, index: usize) -> Option<Vertex> {
        let index = index.checked_rem(self.reach(v))?;
        Some(match self.game.board {
            Graph::Stored(ref board) => board.neighbours(v)[index],
            Graph::Bipartite(a, _) if (v as usize) < a => (a + index) as Vertex,
            _ => index as Vertex,
        })
    }
}

/// The vertices in order, but with the sides of K_{a,b} in turn, so that a search for a neighbour of one passes
/// few others.
pub fn interleaved(board: &Graph) -> Vec<Vertex> {
    let mut vertices = Vec::from_iter(0..board.vertices() as Vertex);
    if let Graph::Bipartite(a, _) = *board {
        vertices.sort_by_key(|&v| v.checked_sub(a as Vertex).unwrap_or(v));
    }
    vertices
}
