//! A player that searches.

use std::sync::{Arc, LazyLock};

use posgame_game::{Case, Element, Game, Move, Player, Position, Side, Stop, View};

use crate::budget::Budget;
use crate::cache::Cache;
use crate::engine::{Engine, Setup};
use crate::listing::TooLarge;
use crate::race::{Race, Wanted};
use crate::solution::Solution;
use crate::solver::Options;

const OPENING_NODES: u64 = 2_000_000;
const MOVE_NODES: u64 = 250_000;
const TABLE_BYTES: usize = 256 << 20;

const fn case(name: &'static str, why: &'static str) -> Case {
    Case { stage: "search", name, why }
}

static FASTEST: Case = case("fastest", "wins in the fewest turns");
static WIN: Case = case("win", "wins, though the search ended before it ruled out a faster win");
static HOLD: Case = case("hold", "keeps the opponent from ever winning");
static RESIST: Case = case("resist", "puts off the opponent's win for as long as possible");
static LOST: Case = case("lost", "plays by the potential, as no move wins");
static GUESS: Case = case("guess", "plays its best guess, as the search ended undecided");

/// The search of a game's start, and the table that it left.
struct Opening {
    engine: Box<dyn Engine>,
    value: Solution,
}

/// Each may hold millions of sets, so few are kept.
static OPENINGS: LazyLock<Cache<Setup, Result<Arc<Opening>, TooLarge>>> = LazyLock::new(|| Cache::of(8));

/// Plays either side of a small game by exact search, within a fixed number of nodes for each move.
///
/// Its moves depend on the game and the play so far, and on nothing else.
pub struct Perfect {
    side: Side,
    opening: Arc<Opening>,
    engine: Box<dyn Engine>,
    promise: Option<Promise>,
    move_nodes: u64,
}

/// A proved win.
struct Promise {
    turns: usize,
    /// The claims after which it was proved. It holds until the player's next move.
    line: Vec<Element>,
}

impl Perfect {
    /// Every case that its moves carry.
    pub const CASES: [&Case; 6] = [&FASTEST, &WIN, &HOLD, &RESIST, &LOST, &GUESS];

    /// Searches the start of `game`, unless this process has lately done so.
    pub fn new(game: &Game, side: Side) -> Result<Self, TooLarge> {
        let opening = OPENINGS.get_or(Setup::new(game)?, |setup| {
            let mut engine = setup.clone().engine(&Options { memory: TABLE_BYTES, ..Options::default() })?;
            if !engine.is_listable() {
                return Err(TooLarge::Sets);
            }
            *engine.budget() = Budget::of(OPENING_NODES);
            let value = Solution::search(engine.as_mut(), &game.start(), Wanted::Fewest);
            Ok(Arc::new(Opening { engine: engine.fork(), value }))
        })?;
        let mut player =
            Self { side, engine: opening.engine.fork(), opening, promise: None, move_nodes: MOVE_NODES };
        player.promise = player.bound().map(|turns| Promise { turns, line: Vec::new() });
        Ok(player)
    }

    /// The same player with another budget for each move than 250,000 nodes. It still keeps its bound.
    pub fn with_nodes(self, move_nodes: u64) -> Self {
        Self { move_nodes, ..self }
    }

    /// What its search proved about the start of the game.
    pub fn value(&self) -> &Solution {
        &self.opening.value
    }

    /// As Maker or Red, the turns within which it wins against every opponent, if it proved any.
    pub fn bound(&self) -> Option<usize> {
        self.value().at_most.filter(|_| self.side == Side::Maker)
    }

    /// Maker's chances come first: where she wins, Blue's need no search.
    fn choose(&mut self, position: &Position) -> (Option<Element>, &'static Case) {
        let (engine, side) = (self.engine.as_mut(), self.side);
        let rules = engine.setup().rules;
        let promise = self.promise.take().filter(|promise| promise.holds(position, side));
        let (mut defence, mut decided) = (None, true);
        for attacker in Side::BOTH.into_iter().filter(|&attacker| rules.builds(attacker)) {
            *engine.budget() = Budget::of(self.move_nodes);
            let mut race = Race::new(engine, position, attacker);
            let ended = race.run(engine, position, Wanted::Fewest).is_ok();
            decided &= ended;
            if attacker != side {
                if race.at_most.is_some() {
                    return (race.defence, &RESIST);
                }
                defence = race.defence;
                continue;
            }
            if let Some(promise) = promise.as_ref().filter(|_| !ended) {
                // The win is known to be there, and a promise outranks the budget.
                *engine.budget() = Budget::of(u64::MAX);
                race.ask(engine, position, promise.turns).expect("the budget has no limit");
            }
            if let Some((turns, element)) = race.at_most.zip(race.attack) {
                self.promise = Some(Promise { turns, line: [position.claims(), &[element]].concat() });
                return (Some(element), if race.value().is_some() { &FASTEST } else { &WIN });
            }
        }
        let without_a_win = if rules.builds(!side) { &HOLD } else { &LOST };
        (defence, if decided { without_a_win } else { &GUESS })
    }
}

impl Promise {
    /// It does not after an undo, or after moves that somebody else made for `side`.
    fn holds(&self, position: &Position, side: Side) -> bool {
        let since = position.claims().strip_prefix(&self.line[..]);
        since.is_some_and(|since| since.iter().all(|&claim| position.owner(claim) != Some(side)))
    }
}

impl Player for Perfect {
    fn reset(&mut self, _game: &Game, position: &Position) {
        self.promise = self.bound().map(|turns| Promise { turns, line: position.claims().to_vec() });
    }

    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let View { game, position, .. } = *view;
        let (mut element, mut case) = (None, &LOST);
        // A referee that has not seen a win may let play go on.
        *self.engine.budget() = Budget::of(u64::MAX);
        if self.engine.finished(position) == Ok(None) {
            (element, case) = self.choose(position);
            element = element.or_else(|| self.engine.guess(position, usize::MAX));
        }
        let any = || game.elements().find(|&edge| game.is_free(position, edge));
        let element = element.or_else(any).ok_or(Stop::Quit)?;
        Ok(Move { element, case: Some(case) })
    }
}
