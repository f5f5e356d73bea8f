//! Theorem 2.1 of Clemens, Ferber, Glebov, Hefetz and Liebenau, as printed: a forest of r trees with no
//! wasted move, if (Δ + r)² vertices of the board are spare.

use posgame_game::{Roles, Witness};
use posgame_graphs::{Edge, Vertex};

use super::partial::Partial;
use super::plan::Plan;
use super::tally::{HardWeight, Kind, Spot};
use crate::state::State;
use crate::strategy::{Choice, Claim, Flow, Offer, Seat, Strategy, cases, claim};

cases! { "Theorem 2.1":
    CLOSE = "close the roots", "embeds a neighbour of a root";
    CASE_1 = "Case 1", "extends any open vertex, as ψ is within its bound";
    CASE_2 = "Case 2", "extends an open vertex at which the opponent has more edges into U than she has edges";
    CASE_3 = "Case 3", "uses up a vertex that has an opposing edge inside U";
}

/// The spare vertices that the theorem asks for.
pub fn spare_needed(delta: usize, trees: usize) -> usize {
    (delta + trees).pow(2)
}

/// The paper's strategy. Its φ(v) is the tally's over(v), and its e_B(U) the tally's `inside`.
#[derive(Clone)]
pub struct Theorem21 {
    partial: Partial,
    /// The binomial coefficient (Δ + r - 1 choose 2).
    bound: usize,
}

impl Theorem21 {
    /// Starts on a fresh board. The plan reserves nothing.
    pub(crate) fn new(plan: Plan, vertices: usize) -> Self {
        let bound = (plan.delta + plan.roots - 1) * (plan.delta + plan.roots - 2) / 2;
        Self { partial: Partial::new(plan, vertices, vertices, HardWeight::FIRST, |_| true), bound }
    }

    fn closing_roots(&self) -> bool {
        let tally = &self.partial.tally;
        tally.working().best().next().is_some_and(|v| tally[v].kind == Kind::Anchor)
    }
}

impl Strategy for Theorem21 {
    fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow {
        let tally = &self.partial.tally;
        let (case, open): (_, fn(Spot) -> bool) = match tally.psi() {
            _ if self.closing_roots() => (&CLOSE, |v| v.kind == Kind::Anchor),
            psi if psi <= self.bound => (&CASE_1, |_| true),
            psi if psi > tally.inside => (&CASE_2, |v| v.over() > 0),
            _ => (&CASE_3, |_| true),
        };
        for v in tally.working().iter().take_while(|&v| open(tally[v])) {
            let free = |&z: &Vertex| !seat.blocked(z, v);
            if std::ptr::eq(case, &CASE_3) {
                offer.edges(
                    case,
                    v,
                    tally.unused().iter().take_while(|&z| tally[z].hard > 0).filter(free),
                )?;
            } else {
                offer.edges(case, v, tally.unused().upwards().filter(free))?;
            }
        }
        offer.require(case)
    }

    fn follow(&mut self, seat: Seat, choice: Choice) {
        let [v, z] = choice.ends;
        self.partial.serve(seat, v, z);
        if choice.is(&CLOSE) && self.partial.tally[v].slots == 0 {
            self.partial.tally.recast(seat, v, Spot::plain(Kind::Root));
        }
    }

    fn observe(&mut self, _: Seat, edge: Edge) {
        self.partial.tally.observe(edge);
    }

    fn witness(&self, seat: Seat) -> Option<Witness> {
        (self.partial.tally.working().len() == 0)
            .then(|| self.partial.image().witness(seat.position.vertices()))
    }

    fn invariants(&self, _: Seat) -> Claim {
        let holds = self.closing_roots() || self.partial.tally.psi() <= self.bound + 1;
        claim("Claim 2.4: ψ is within its bound after her move", holds)
    }

    fn recount(&self, seat: Seat) -> Claim {
        self.partial.tally.recount(seat)
    }

    fn state(&self, seat: Seat) -> Option<State> {
        self.partial.tally.state(seat, [], true)
    }

    fn roles(&self) -> Option<&dyn Roles> {
        Some(&self.partial)
    }

    fn draft(&self) -> Option<Vec<Option<Vertex>>> {
        Some(self.partial.image().draft())
    }
}
