//! MATCH: a perfect matching between r holders and r unused vertices, in r + 2 moves.
//!
//! It ends the tree strategy when leaves are reserved, and stands in for Lemma 3.5 of the paper.

use posgame_game::{Roles, Witness};
use posgame_graphs::{Edge, Vertex};

use super::tally::{HardWeight, Kind, Spot, Tally};
use crate::finish::Finish;
use crate::state::State;
use crate::strategy::{Choice, Claim, Flow, Offer, Seat, Strategy, cases, claim};

cases! { "MATCH":
    AT_HOLDER = "dirtiest holder", "gives the most blocked holder the most blocked leaf that is free to it";
    AT_LEAF = "dirtiest leaf", "gives the most blocked leaf to the most blocked holder that is free to it";
    SOLVE = "endgame", "follows an exact search on the last few holders";
}

/// From this many holders on, the exact search plays.
pub const ENDGAME: usize = 6;

/// The lemma's hypotheses, at Maker's turn: `live` opposing edges between the sides, `degree` at one vertex.
pub fn is_sparse(r: usize, live: usize, degree: usize) -> bool {
    r >= ENDGAME && few_enough(r, live) && 3 * degree <= r
}

/// L < r + r(r - 1)/30.
fn few_enough(r: usize, live: usize) -> bool {
    30 * live < 30 * r + r * (r - 1)
}

/// The MATCH strategy.
#[derive(Clone)]
pub struct Match {
    tally: Tally,
    /// A holder and its leaf, for each that is settled.
    pairs: Vec<[Vertex; 2]>,
    finish: Option<Finish>,
}

impl Match {
    /// Matches `holders` to as many `leaves`, on a fresh board.
    pub fn new(vertices: usize, holders: &[Vertex], leaves: &[Vertex]) -> Self {
        let mut tally = Tally::new(vertices, leaves.iter().copied(), HardWeight::NONE);
        holders.iter().for_each(|&p| tally.edit(p, |spot| *spot = Spot::plain(Kind::Holder)));
        Self::after_grow(tally)
    }

    pub(super) fn after_grow(mut tally: Tally) -> Self {
        tally.reweigh(HardWeight::NONE);
        let mut stage = Self { pairs: Vec::with_capacity(tally.holders().len()), tally, finish: None };
        stage.consider_endgame();
        stage
    }

    fn consider_endgame(&mut self) {
        let r = self.tally.holders().len();
        if (1..=ENDGAME).contains(&r) {
            let vertices: Vec<Vertex> =
                self.tally.holders().iter().chain(self.tally.unused().iter()).collect();
            let pattern: Vec<Edge> = (0..r as Vertex).map(|i| Edge::new(i, i + r as Vertex)).collect();
            self.finish = Some(Finish::new(&pattern, r, &vertices, r + 2));
        }
    }

    /// Each settled holder's place in the plan, and its leaf.
    pub(super) fn leaves(&self) -> impl Iterator<Item = (u32, Vertex)> + '_ {
        self.pairs.iter().map(|&[holder, leaf]| (self.tally[holder].next, leaf))
    }

    pub(super) fn is_done(&self) -> bool {
        self.finish.as_ref().map_or(self.tally.holders().len() == 0, |finish| finish.built.is_some())
    }
}

impl Strategy for Match {
    fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow {
        if let Some(finish) = &self.finish {
            return finish.choices(seat, &SOLVE, offer);
        }
        let (holders, leaves) = (self.tally.holders(), self.tally.unused());
        let (case, ours, theirs) = if holders.top() >= leaves.top() {
            (&AT_HOLDER, holders, leaves)
        } else {
            (&AT_LEAF, leaves, holders)
        };
        ours.best().try_for_each(|u| offer.edges(case, u, theirs.best_where(|v| !seat.blocked(u, v))))?;
        offer.require(case)
    }

    fn follow(&mut self, seat: Seat, choice: Choice) {
        if let Some(finish) = &mut self.finish {
            finish.follow(seat);
            let (holders, leaves) =
                finish.built.as_deref().map_or((&[][..], &[][..]), |all| all.split_at(all.len() / 2));
            return self.pairs.extend(holders.iter().zip(leaves).map(|(&holder, &leaf)| [holder, leaf]));
        }
        let [u, v] = choice.ends;
        self.pairs.push(if choice.is(&AT_HOLDER) { [u, v] } else { [v, u] });
        self.tally.retire(seat, u);
        self.tally.retire(seat, v);
        self.tally.look_ahead(seat, |_| ());
        self.consider_endgame();
    }

    fn observe(&mut self, _: Seat, edge: Edge) {
        self.tally.observe(edge);
    }

    fn witness(&self, _: Seat) -> Option<Witness> {
        self.is_done().then(|| Witness::Elements(self.pairs.iter().map(|&pair| pair.into()).collect()))
    }

    fn invariants(&self, _: Seat) -> Claim {
        let (holders, leaves) = (self.tally.holders(), self.tally.unused());
        if self.finish.as_ref().is_some_and(Finish::has_begun) {
            return Ok(());
        }
        claim("L < r + r(r - 1)/30", few_enough(holders.len(), self.tally.across))?;
        claim("no live degree reaches r", holders.top().max(leaves.top()) < Some(holders.len() as u64))
    }

    fn recount(&self, seat: Seat) -> Claim {
        self.tally.recount(seat)
    }

    fn state(&self, seat: Seat) -> Option<State> {
        self.tally.state(seat, [], false)
    }

    fn roles(&self) -> Option<&dyn Roles> {
        Some(self.tally.roles())
    }
}
