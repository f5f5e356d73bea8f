//! SOLVE as a stage of a strategy: the last few moves, found by exact search.

use posgame_game::Case;
use posgame_graphs::{Edge, Vertex};
use posgame_solver::Endgame;

use crate::strategy::{Flow, Offer, Seat};

/// An endgame and the moves that it may take.
#[derive(Clone)]
pub struct Finish {
    endgame: Endgame,
    turns: usize,
    played: usize,
    /// The board vertex of each pattern vertex, once the pattern is built.
    pub built: Option<Vec<Vertex>>,
}

impl Finish {
    /// Builds `pattern` on `vertices` within `turns`, with the first `pinned` of them in place.
    pub fn new(pattern: &[Edge], pinned: usize, vertices: &[Vertex], turns: usize) -> Self {
        Self { endgame: Endgame::new(pattern, pinned, vertices), turns, played: 0, built: None }
    }

    /// Offers the search's move as `case`.
    pub fn choices(&self, seat: Seat, case: &'static Case, offer: &mut Offer) -> Flow {
        if let Some([u, v]) =
            self.endgame.winning_move(seat.position, seat.side, self.turns - self.played).map(Edge::ends)
        {
            offer.edge(case, u, v)?;
        }
        offer.require(case)
    }

    /// Whether she has moved in it.
    pub fn has_begun(&self) -> bool {
        self.played > 0
    }

    /// Learns that the move was made.
    pub fn follow(&mut self, seat: Seat) {
        self.played += 1;
        self.built = self.endgame.embedding(seat.position, seat.side);
    }
}
