//! A heuristic that builds any goal on any board. It promises nothing.

mod blueprint;
mod cover;
mod danger;
mod embedder;
mod grow;
mod halving;
mod mend;
mod plan;
mod seat;

use posgame_game::{Case, Element, Game, Goal, Move, Player, Position, Side, Stop, View, Witness};
use posgame_graphs::search::{self, Effort};
use posgame_graphs::{Adjacency, Edge, Vertex};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use blueprint::Blueprint;
use cover::{Connector, Degrees};
use embedder::Embedder;
use halving::Halving;
use seat::Seat;

const fn case(name: &'static str, why: &'static str) -> Case {
    Case { stage: "builder", name, why }
}

static GROW: Case = case("grow", "claims an edge of the planned copy");
static MEND: Case = case("mend", "rearranges the plan around a blocked edge");
static HALVE: Case = case("halve", "builds a star among the leaves of the last one");
static JOIN: Case = case("join", "joins the most endangered component to another");
static THICKEN: Case = case("thicken", "adds an edge at the most endangered vertex of low degree");
pub(crate) static CASES: [&Case; 5] = [&GROW, &MEND, &HALVE, &JOIN, &THICKEN];

/// She turns to halving after this many moves for each edge of a small target.
const PATIENCE: usize = 3;
/// The passes over her graph that she spends on a search for a witness.
const PASSES: u64 = 1024;

/// A player that builds the goal as well as it can, from any position and for either side. It never
/// forfeits, and it has no bound.
#[derive(Clone)]
pub struct Builder {
    side: Side,
    embedder: Option<Embedder>,
    halving: Option<Halving>,
    /// The number of her claims at which she turns to halving.
    patience: usize,
    connector: Option<Connector>,
    /// The last resort of every goal, set up when first needed.
    degrees: Option<Degrees>,
    /// How often it was asked for a witness that only a search can find.
    asked: u64,
    rng: Pcg32,
}

impl Builder {
    /// A builder for `side` that takes over at `position`.
    ///
    /// For a `copy:` goal, `draft` gives the distinct board vertices of the target vertices embedded so far.
    /// For paths, cycles and matchings it starts from the edges that `side` owns.
    pub fn new(
        game: &Game,
        position: &Position,
        side: Side,
        draft: Option<Vec<Option<Vertex>>>,
        seed: u64,
    ) -> Self {
        let seat = Seat { game, position, side };
        let mut rng = Pcg32::seed_from_u64(seed);
        let embedder = Blueprint::new(seat, draft)
            .map(|blueprint| Embedder::new(seat, blueprint, Pcg32::from_rng(&mut rng)));
        let connects = matches!(game.goal, Goal::Connected | Goal::KConnected(1));
        let connector = connects.then(|| Connector::new(seat, Pcg32::from_rng(&mut rng)));
        let patience = game.least_claims().saturating_mul(PATIENCE).saturating_add(position.count(side));
        Self { side, embedder, halving: None, patience, connector, degrees: None, asked: 0, rng }
    }

    fn choose(&mut self, seat: Seat) -> Option<(Edge, &'static Case)> {
        if let Some(embedder) =
            self.embedder.as_ref().filter(|_| seat.position.count(seat.side) == self.patience)
        {
            self.halving = Halving::new(seat, embedder.plan.target.vertices());
        }
        if let Some(edge) = self.halving.as_mut().and_then(|halving| halving.choose(seat)) {
            return Some((edge, &HALVE));
        }
        self.halving = None;
        let join = || Some((self.connector.as_mut()?.choose(seat)?, &JOIN));
        self.embedder.as_mut().and_then(|embedder| embedder.choose(seat)).or_else(join).or_else(|| {
            let demand = if let Goal::MinDegree(k) | Goal::KConnected(k) = seat.game.goal { k } else { 1 };
            let degrees = self.degrees.get_or_insert_with(|| Degrees::new(seat, demand, self.rng.clone()));
            Some((degrees.choose(seat)?, &THICKEN))
        })
    }
}

impl Player for Builder {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let seat = Seat { game: view.game, position: view.position, side: self.side };
        let (element, case) = self.choose(seat).ok_or_else(|| Stop::Fault("no edge is free".into()))?;
        Ok(Move { element, case: Some(case) })
    }

    fn observe(&mut self, game: &Game, position: &Position, side: Side, element: Element) {
        let seat = Seat { game, position, side: self.side };
        if let Some(connector) = &mut self.connector {
            connector.observe(element, side == self.side);
        }
        for v in element.ends() {
            if let Some(embedder) = self.embedder.as_mut().filter(|_| side != seat.side) {
                embedder.attacked(seat, v);
            }
            if let Some(degrees) = &mut self.degrees {
                degrees.review(seat, v);
            }
        }
    }

    fn witness(&mut self, game: &Game, position: &Position) -> Option<Witness> {
        let seat = Seat { game, position, side: self.side };
        if let Some(Connector { forest, .. }) = &self.connector {
            return (forest.len() == game.least_claims()).then(|| Witness::Elements(forest.clone()));
        }
        let Some(embedder) = &mut self.embedder else {
            // The exact test may take several passes over her graph, so each failure doubles the wait.
            self.asked += 1;
            let graph = Some(position.graph(self.side)).filter(|_| self.asked.is_power_of_two())?;
            let mut effort = Effort(PASSES * search::size(&graph) as u64);
            return game.goal.find(&graph, &mut effort).ok()?.map(Witness::from);
        };
        let images = self.halving.as_ref().and_then(Halving::clique).or_else(|| embedder.finished(seat))?;
        if matches!(game.goal, Goal::Copy(_)) {
            return Some(Witness::Embedding(images));
        }
        let carry = |edge: &Edge| Edge::from(edge.ends().map(|node| images[node as usize]));
        Some(Witness::Elements(embedder.plan.target.edges().iter().map(carry).collect()))
    }
}
