//! The Hamilton cycle in n + 1 moves: any edge, and then a path between its ends.

use posgame_game::{Roles, Witness};
use posgame_graphs::{Edge, Vertex};

use super::Path;
use crate::strategy::{Choice, Claim, Flow, Offer, Seat, Strategy, cases};

cases! { "CYCLE":
    FIRST = "first edge", "claims the edge that will close the cycle";
}

/// The strategy for a cycle in K_n.
#[derive(Clone)]
pub struct Cycle {
    length: Vertex,
    /// Her first edge, and the path between its ends.
    parts: Option<(Edge, Path)>,
}

impl Cycle {
    /// A cycle through the first `length` vertices of a fresh board.
    pub fn new(length: usize) -> Self {
        Self { length: length as Vertex, parts: None }
    }
}

impl Strategy for Cycle {
    fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow {
        if let Some((_, path)) = &self.parts {
            return path.choices(seat, offer);
        }
        offer.free_pairs(seat, &FIRST, 0..self.length)?;
        offer.require(&FIRST)
    }

    fn follow(&mut self, seat: Seat, choice: Choice) {
        if let Some((_, path)) = &mut self.parts {
            return path.follow(seat, choice);
        }
        let (n, [x, y]) = (seat.position.vertices(), choice.ends);
        let (_, path) = self.parts.insert((choice.edge(), Path::new(n, 0..self.length, x, Some(y))));
        path.inherit(seat);
    }

    fn observe(&mut self, seat: Seat, edge: Edge) {
        self.parts.iter_mut().for_each(|(_, path)| path.observe(seat, edge));
    }

    fn witness(&self, _: Seat) -> Option<Witness> {
        let (first, path) = self.parts.as_ref()?;
        Some(Witness::Elements([&[*first], path.built()?].concat()))
    }

    fn invariants(&self, seat: Seat) -> Claim {
        self.parts.iter().try_for_each(|(_, path)| path.invariants(seat))
    }

    fn recount(&self, seat: Seat) -> Claim {
        self.parts.iter().try_for_each(|(_, path)| path.recount(seat))
    }

    fn roles(&self) -> Option<&dyn Roles> {
        self.parts.as_ref()?.1.roles()
    }
}
