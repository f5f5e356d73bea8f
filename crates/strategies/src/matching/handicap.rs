//! Play on a board with missing edges, as if the opponent had claimed them before the game.

use posgame_game::{Position, Roles, Side, Witness};
use posgame_graphs::Edge;

use crate::state::State;
use crate::strategy::{Choice, Claim, Flow, Offer, Seat, Strategy};

/// A strategy, and the position that it is shown in place of the real one.
#[derive(Clone)]
pub struct Handicap<S> {
    strategy: S,
    position: Position,
}

const SIDE: Side = Side::Maker;

impl<S: Strategy> Handicap<S> {
    /// Gives the opponent of a fresh `strategy` the `missing` edges.
    pub fn new(strategy: S, vertices: usize, missing: impl IntoIterator<Item = Edge>) -> Self {
        let mut handicap = Self { strategy, position: Position::new(vertices) };
        missing.into_iter().for_each(|edge| handicap.concede(edge));
        handicap
    }

    fn concede(&mut self, edge: Edge) {
        self.position.claim(!SIDE, edge);
        self.strategy.observe(Seat { position: &self.position, side: SIDE }, edge);
    }

    fn seat(&self) -> Seat<'_> {
        Seat { position: &self.position, side: SIDE }
    }
}

impl<S: Strategy> Strategy for Handicap<S> {
    fn choices(&self, _: Seat, offer: &mut Offer) -> Flow {
        self.strategy.choices(self.seat(), offer)
    }

    fn follow(&mut self, _: Seat, choice: Choice) {
        self.position.claim(SIDE, choice.edge());
        self.strategy.follow(Seat { position: &self.position, side: SIDE }, choice);
    }

    fn observe(&mut self, _: Seat, edge: Edge) {
        self.concede(edge);
    }

    fn witness(&self, _: Seat) -> Option<Witness> {
        self.strategy.witness(self.seat())
    }

    fn invariants(&self, _: Seat) -> Claim {
        self.strategy.invariants(self.seat())
    }

    fn recount(&self, _: Seat) -> Claim {
        self.strategy.recount(self.seat())
    }

    fn state(&self, _: Seat) -> Option<State> {
        self.strategy.state(self.seat())
    }

    fn roles(&self) -> Option<&dyn Roles> {
        self.strategy.roles()
    }
}
