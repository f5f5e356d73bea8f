//! Goals on cells whose winning sets are not given as a list: domination and connection.
//!
//! A question has a position and a horizon, and only the minimal sets that can be completed in between bear on it.
//! Those are listed and handed to the search on cells. Breaker wins exactly if he gets a *cut*, a set that meets all
//! of Maker's, so who wins in the end can be asked of the cuts as well.

mod chains;
mod domination;
mod dominator;
mod engine;

use posgame_game::{BySide, Game, Goal, Reduced, Side};
use posgame_graphs::Vertex;
use posgame_proof::Set;

use self::chains::Network;
use self::domination::Neighbourhoods;
pub(crate) use self::engine::engine;
use crate::backtrack::Demand;
use crate::budget::{Budget, Exhausted};
use crate::engine::Setup;
use crate::listing::{MAX_EDGES, TooLarge};

/// The steps of a listing that count as one node.
const STEPS_A_NODE: u32 = 8;

/// Such a goal on its board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Unlisted {
    Domination(Neighbourhoods),
    Connection(BySide<Option<Reduced>>),
}

impl Unlisted {
    /// The goal of `game`, which must be one of these.
    pub fn new(game: &Game) -> Result<Self, TooLarge> {
        Ok(match &game.goal {
            Goal::Connection(connection) => Self::Connection(BySide::from_fn(|side| {
                game.rules.builds(side).then(|| connection.reduced(side))
            })),
            _ if game.board.vertices() > MAX_EDGES => return Err(TooLarge::Cells),
            goal => {
                let board = game.board.to_stored().map_err(|_| TooLarge::Cells)?;
                Self::Domination(Neighbourhoods::new(&board, matches!(goal, Goal::Domination)))
            }
        })
    }

    /// Whether the two sides start with the same winning sets.
    pub fn is_even(&self) -> bool {
        match self {
            Self::Domination(_) => true,
            Self::Connection(graphs) => graphs[Side::Maker] == graphs[Side::Breaker],
        }
    }

    /// The goal in bits, and the cell of each bit. A cell has none if no chain through it is short enough.
    fn shape(&self, setup: &Setup) -> Result<(Shape, Vec<Vertex>), TooLarge> {
        let graphs = match self {
            Self::Domination(rows) => {
                return Ok((Shape::Domination(rows.clone()), (0..setup.elements.len() as Vertex).collect()));
            }
            Self::Connection(graphs) => graphs,
        };
        let near = |side| {
            let claims =
                if setup.stops_early() { setup.claims(side, 0..setup.plies.len()) } else { usize::MAX };
            graphs[side].as_ref().map_or(Vec::new(), |graph| chains::near(graph, claims))
        };
        let mut names = Side::BOTH.map(near).concat();
        names.sort_unstable();
        names.dedup();
        if names.len() > MAX_EDGES {
            return Err(TooLarge::Cells);
        }
        let network =
            |side| graphs[side].as_ref().map(|graph| Network::new(graph, &names)).unwrap_or_default();
        Ok((Shape::Connection(Box::new(BySide::from_fn(network))), names))
    }
}

#[derive(Clone)]
enum Shape {
    Domination(Neighbourhoods),
    Connection(Box<BySide<Network>>),
}

impl Shape {
    /// Whether `side` has a winning set among its cells.
    fn has_won(&self, side: Side, owned: Set) -> bool {
        match self {
            Self::Domination(rows) => rows.undominated(owned).is_empty(),
            Self::Connection(networks) => networks[side].joins(owned),
        }
    }

    /// Lists what `side` lacks of its winning sets, leaving out each that lacks all that another does.
    fn sets(&self, side: Side, demand: Demand<Set>, list: &mut List) -> Result<(), Exhausted> {
        match self {
            Self::Domination(rows) => rows.dominating_sets(demand, list),
            Self::Connection(networks) => networks[side].after(demand).chains(demand.claims, list),
        }
    }

    /// Lists what Breaker lacks of the cuts. `demand` has Maker's cells, and his claims.
    fn cuts(&self, demand: Demand<Set>, list: &mut List) -> Result<(), Exhausted> {
        match self {
            Self::Domination(rows) => rows
                .lacks(demand)
                .filter(|lack| lack.len() <= demand.claims)
                .try_for_each(|lack| list.push(lack)),
            Self::Connection(networks) => networks[Side::Maker].after(demand).cuts(demand.claims, list),
        }
    }
}

/// The sets found so far, and the limits on finding more.
struct List<'a> {
    sets: Vec<Set>,
    most: usize,
    steps: u32,
    budget: &'a mut Budget,
}

impl<'a> List<'a> {
    fn new(most: usize, budget: &'a mut Budget) -> Self {
        Self { sets: Vec::new(), most, steps: 0, budget }
    }

    #[inline]
    fn step(&mut self) -> Result<(), Exhausted> {
        self.steps = (self.steps + 1) % STEPS_A_NODE;
        if self.steps == 0 { self.budget.spend() } else { Ok(()) }
    }

    fn push(&mut self, set: Set) -> Result<(), Exhausted> {
        self.sets.push(set);
        if self.sets.len() > self.most { Err(Exhausted) } else { Ok(()) }
    }
}

/// The union of the `rows` of `cells`.
#[inline]
fn around(rows: &[Set], cells: Set) -> Set {
    cells.members().fold(Set::EMPTY, |all, cell| all | rows[cell])
}
