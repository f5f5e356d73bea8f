//! A heuristic that builds any goal on any board. It promises nothing.

mod census;
mod cover;
mod danger;
mod embedder;
mod grow;
mod halving;
mod linkage;
mod mend;
mod plan;
mod posa;
mod rotations;

use posgame_game::{Case, Element, Game, Goal, Move, Player, Position, Side, Stop, View, Witness};
use posgame_graphs::search::{self, Effort};
use posgame_graphs::{Adjacency, Edge, Graph, Vertex};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use census::Census;
use cover::{Connector, Degrees};
pub(crate) use danger::Danger;
use embedder::Embedder;
use halving::Halving;
use posa::Posa;

use crate::strategy::cases;
use crate::table::Table;

cases! { "builder":
    GROW = "grow", "claims an edge of the planned copy";
    MEND = "mend", "rearranges the plan around a blocked edge";
    LINK = "link", "links the end with fewest options to another";
    ROTATE = "rotate", "claims an edge of the cheapest rotations that lead from one end to another";
    WEIGH = "weigh", "claims the edge whose unblocked copies weigh most";
    HALVE = "halve", "builds a star among the leaves of the last one";
    JOIN = "join", "joins the most endangered component to another";
    THICKEN = "thicken", "adds an edge at the most endangered vertex of low degree";
}

/// She turns to halving or to a partial census after this many moves for each edge of a small target.
const PATIENCE: usize = 3;
/// The passes over her graph that she spends on a search for a witness.
const PASSES: u64 = 1024;

/// A player that builds the goal as well as it can, from any position and for either side. It never
/// forfeits, and it has no bound.
///
/// ```
/// use posgame_game::{BySide, Game, Goal, Rules, Side, Winner, play};
/// use posgame_graphs::Graph;
/// use posgame_strategies::{Builder, entrant};
///
/// let game = Game::new(Graph::Bipartite(20, 20), Goal::HamiltonCycle, Rules::MakerBreaker);
/// let mut maker = Builder::new(&game, &game.start(), Side::Maker, None, 0);
/// let mut breaker = entrant("isolate", &game, Side::Breaker, 0)?.player;
/// let played = play(&game, BySide::new(&mut maker, breaker.as_mut()), 100, |_, _, _| {});
/// assert_eq!(played.outcome.winner, Winner::Maker);
/// # Ok::<(), posgame_strategies::Error>(())
/// ```
#[derive(Clone)]
pub struct Builder {
    side: Side,
    posa: Option<Posa>,
    embedder: Option<Embedder>,
    census: Option<Census>,
    halving: Option<Halving>,
    /// The number of her claims at which her patience ends.
    patience: usize,
    connector: Option<Connector>,
    /// The last resort of every goal, set up when first needed; and from the start the guard of a large target.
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
        let table = Table { game, position, side };
        let mut rng = Pcg32::seed_from_u64(seed);
        let posa = Posa::new(table);
        let embedder = Embedder::new(table, draft.unwrap_or_default(), Pcg32::from_rng(&mut rng));
        let census = embedder.as_ref().and_then(|embedder| Census::whole(table, &embedder.plan.target, seed));
        let connects = matches!(game.goal, Goal::Connected | Goal::KConnected(1));
        let connector = connects.then(|| Connector::new(table, Pcg32::from_rng(&mut rng)));
        let patience = game.least_claims().saturating_mul(PATIENCE).saturating_add(position.count(side));
        let is_exposed = matches!(game.board, Graph::Stored(_))
            && embedder.as_ref().is_some_and(|embedder| embedder.plan.needs(table, 0));
        let degrees = is_exposed.then(|| Degrees::new(table, 2, rng.clone()));
        Self { side, posa, embedder, census, halving: None, patience, connector, degrees, asked: 0, rng }
    }

    fn choose(&mut self, table: Table, left: u32) -> Option<(Edge, &'static Case)> {
        if let Some(embedder) =
            self.embedder.as_ref().filter(|_| table.position.count(table.side) == self.patience)
        {
            let target = &embedder.plan.target;
            self.halving = Halving::new(table, target.vertices());
            if self.halving.is_none() && self.census.is_none() {
                self.census = Census::partial(table, target, self.rng.next_u64());
            }
        }
        if let Some(edge) = self.census.as_mut().and_then(|census| census.choose(left)) {
            return Some((edge, &WEIGH));
        }
        if let Some(edge) = self.halving.as_mut().and_then(|halving| halving.choose(table)) {
            return Some((edge, &HALVE));
        }
        self.halving = None;
        if let (Some(embedder), Some(degrees)) = (&self.embedder, &mut self.degrees)
            && degrees.pressed(table).is_some_and(|v| embedder.plan.needs(table, v))
            && let Some(edge) = degrees.choose(table)
        {
            return Some((edge, &THICKEN));
        }
        let join = || Some((self.connector.as_mut()?.choose(table)?, &JOIN));
        let link = || self.posa.as_mut()?.choose(table);
        self.embedder
            .as_mut()
            .and_then(|embedder| embedder.choose(table))
            .or_else(link)
            .or_else(join)
            .or_else(|| {
                let demand =
                    if let Goal::MinDegree(k) | Goal::KConnected(k) = table.game.goal { k } else { 1 };
                let degrees =
                    self.degrees.get_or_insert_with(|| Degrees::new(table, demand, self.rng.clone()));
                Some((degrees.choose(table)?, &THICKEN))
            })
    }
}

impl Player for Builder {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let table = Table { game: view.game, position: view.position, side: self.side };
        let (element, case) =
            self.choose(table, view.left).ok_or_else(|| Stop::Fault("no edge is free".into()))?;
        Ok(Move { element, case: Some(case) })
    }

    fn observe(&mut self, game: &Game, position: &Position, side: Side, element: Element) {
        let table = Table { game, position, side: self.side };
        if let Some(connector) = &mut self.connector {
            connector.observe(element, side == self.side);
        }
        if let Some(posa) = &mut self.posa {
            posa.observe(table, element);
        }
        if let Some(census) = &mut self.census {
            census.observe(side, element);
        }
        for v in element.ends() {
            if let Some(embedder) = self.embedder.as_mut().filter(|_| side != table.side) {
                embedder.attacked(table, v);
            }
            if let Some(degrees) = &mut self.degrees {
                degrees.review(table, v);
            }
        }
    }

    fn witness(&mut self, game: &Game, position: &Position) -> Option<Witness> {
        let table = Table { game, position, side: self.side };
        if let Some(Connector { forest, .. }) = &self.connector {
            return (forest.len() == game.least_claims()).then(|| Witness::Elements(forest.clone()));
        }
        if let Some(posa) = &self.posa {
            return posa.finished().map(Witness::Elements);
        }
        let Some(embedder) = &mut self.embedder else {
            // The exact test may take several passes over her graph, so each failure doubles the wait.
            self.asked += 1;
            let graph = Some(position.graph(self.side)).filter(|_| self.asked.is_power_of_two())?;
            let mut effort = Effort(PASSES * search::size(&graph) as u64);
            return game.goal.find(&graph, &mut effort).ok()?.map(Witness::from);
        };
        let images = self.halving.as_ref().and_then(Halving::clique).or_else(|| embedder.finished(table))?;
        if matches!(game.goal, Goal::Copy(_)) {
            return Some(Witness::Embedding(images));
        }
        let carry = |edge: &Edge| Edge::from(edge.ends().map(|node| images[node as usize]));
        Some(Witness::Elements(embedder.plan.target.edges().iter().map(carry).collect()))
    }
}
