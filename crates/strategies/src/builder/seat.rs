//! A position as the builder sees it.

use posgame_game::{Game, Position, Side};
use posgame_graphs::{Adjacency, Graph, Vertex};

/// The game from one side. The builder is "she" and her opponent "he", whichever side she plays.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub game: &'a Game,
    pub position: &'a Position,
    pub side: Side,
}

impl<'a> Seat<'a> {
    pub fn vertices(self) -> std::ops::Range<Vertex> {
        0..self.position.vertices() as Vertex
    }

    pub fn owns(self, u: Vertex, v: Vertex) -> bool {
        self.position.owns(self.side, u, v)
    }

    pub fn is_free(self, u: Vertex, v: Vertex) -> bool {
        self.game.board.has_edge(u, v) && self.position.is_free(u, v)
    }

    /// Whether `uv` is hers or free.
    pub fn is_open(self, u: Vertex, v: Vertex) -> bool {
        self.game.board.has_edge(u, v) && !self.position.owns(!self.side, u, v)
    }

    /// Her neighbours of `v`, oldest first.
    pub fn hers(self, v: Vertex) -> &'a [Vertex] {
        self.position.neighbours(self.side, v)
    }

    /// The number of his edges at `v`.
    pub fn his(self, v: Vertex) -> usize {
        self.position.degree(!self.side, v)
    }

    /// The claims that he makes in one turn.
    pub fn bias(self) -> usize {
        self.game.schedule.bias()[!self.side] as usize
    }

    /// The degree of `v` in the board; for an implicit G(n, p), its expectation.
    pub fn degree(self, v: Vertex) -> usize {
        match &self.game.board {
            Graph::Complete(n) => n - 1,
            Graph::Gnp(graph) => (graph.p() * graph.vertices() as f64) as usize,
            _ => self.reach(v),
        }
    }

    /// The number of edges at `v` that he has not taken.
    pub fn slack(self, v: Vertex) -> i64 {
        self.degree(v) as i64 - self.his(v) as i64
    }

    /// Whether he holds a quarter of the edges at `v`, but not all.
    pub fn is_urgent(self, v: Vertex) -> bool {
        4 * self.his(v) >= self.degree(v) && self.slack(v) > 0
    }

    /// The number of vertices that [`Self::nearby`] runs through.
    pub fn reach(self, v: Vertex) -> usize {
        match self.game.board {
            Graph::Stored(ref graph) => graph.neighbours(v).len(),
            Graph::Bipartite(a, b) => [a, b][usize::from((v as usize) < a)],
            _ => self.position.vertices(),
        }
    }

    /// Entry `index` of a cyclic list that holds every board neighbour of `v`, and perhaps other vertices.
    pub fn nearby(self, v: Vertex, index: usize) -> Option<Vertex> {
        let index = index.checked_rem(self.reach(v))?;
        Some(match self.game.board {
            Graph::Stored(ref graph) => graph.neighbours(v)[index],
            Graph::Bipartite(a, _) if (v as usize) < a => (a + index) as Vertex,
            _ => index as Vertex,
        })
    }
}
