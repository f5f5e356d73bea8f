//! The roles of a builder who does not show them, guessed from her degrees.

use posgame_game::{Element, Ends, Game, Goal, Position, Role, Roles, Side};
use posgame_graphs::{Graph, Vertex};

use crate::roster::{Entry, Roster};

#[derive(Clone, Copy)]
struct Spot {
    /// The edges that she needs here, and those that she has.
    needed: u32,
    hers: u32,
    /// The pairs here that she cannot have: his edges, and the non-edges of a stored board.
    closed: u32,
}

impl Entry for Spot {
    type Scale = ();

    #[inline]
    fn rank(&self, (): ()) -> Option<(Role, u64)> {
        (self.hers < self.needed)
            .then_some((if self.hers == 0 { Role::Unused } else { Role::Open }, self.closed.into()))
    }
}

/// A vertex is unused while she has no edge at it, and open until she has enough.
#[derive(Clone)]
pub struct Guess(Roster<Spot>);

impl Guess {
    /// Reads the position of the builder `side`.
    pub fn new(game: &Game, position: &Position, side: Side) -> Self {
        let (needed, ends) = match game.goal {
            Goal::PerfectMatching | Goal::Connected => (1, [None; 2]),
            Goal::KConnected(k) | Goal::MinDegree(k) => (k.try_into().unwrap_or(u32::MAX), [None; 2]),
            Goal::HamiltonPath(Ends::One(from)) => (2, [Some(from), None]),
            Goal::HamiltonPath(Ends::Two(from, to)) => (2, [Some(from), Some(to)]),
            _ => (2, [None; 2]),
        };
        let (n, fresh) = (position.vertices(), Spot { needed, hers: 0, closed: 0 });
        let mut spots = Roster::new(n, fresh, 0..n as Vertex, fresh, ());
        ends.into_iter().flatten().for_each(|end| spots.edit(end, |spot| spot.needed = 1));
        if let Graph::Stored(board) = &game.board {
            (0..)
                .zip(board.degrees())
                .for_each(|(v, degree)| spots.edit(v, |spot| spot.closed = n as u32 - degree));
        }
        let mut guess = Self(spots);
        for by in Side::BOTH {
            position.claims_of(by).for_each(|edge| guess.observe(edge, by == side));
        }
        guess
    }

    /// Learns of a claim.
    #[inline]
    pub fn observe(&mut self, element: Element, hers: bool) {
        for v in element.ends() {
            self.0.edit(v, |spot| *(if hers { &mut spot.hers } else { &mut spot.closed }) += 1);
        }
    }

    /// The guessed roles.
    pub fn roles(&self) -> &dyn Roles {
        &self.0
    }
}
