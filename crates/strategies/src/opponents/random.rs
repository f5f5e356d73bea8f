//! A uniformly random free edge.

use posgame_game::{Game, Position};
use posgame_graphs::{Edge, Graph, Vertex};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

/// Draws by rejection while half the board is free, and then from a list.
#[derive(Clone, Default)]
pub struct Lottery {
    /// Every free edge, and some that have been claimed since.
    listed: Option<Vec<Edge>>,
}

impl Lottery {
    /// A free edge. There must be one.
    #[inline]
    pub fn draw(&mut self, game: &Game, position: &Position, rng: &mut Pcg64Mcg) -> Edge {
        let n = game.board.vertices() as u64;
        let edges = match &game.board {
            Graph::Gnp(board) => (board.p() * (n * (n - 1) / 2) as f64) as u64,
            board => board.edge_count().unwrap_or(0),
        };
        if self.listed.is_none() && 2 * position.claims().len() as u64 > edges {
            self.listed = Some(game.board.edges().collect());
        }
        loop {
            let mut below = |end: usize| rng.random_range(0..end as u32);
            let edge = match (&mut self.listed, &game.board) {
                (Some(listed), _) => listed.swap_remove(below(listed.len()) as usize),
                (_, Graph::Stored(board)) => board.edges()[below(board.edges().len()) as usize],
                (_, &Graph::Bipartite(a, b)) => Edge::new(below(a), a as Vertex + below(b)),
                _ => Edge::new(below(n as usize), below(n as usize)),
            };
            if game.is_free(position, edge) {
                return edge;
            }
        }
    }
}
