//! A player that searches.

use std::sync::{Arc, LazyLock};

use posgame_game::{Case, Element, Game, Move, Player, Position, Side, Stop, View};

use crate::cache::Shared;
use crate::engine::{Engine, Setup};
use crate::listing::TooLarge;
use crate::race::Race;
use crate::solve::Solution;
use crate::table::Budget;

const OPENING_NODES: u64 = 2_000_000;
const MOVE_NODES: u64 = 500_000;
const TABLE_BYTES: usize = 256 << 20;

const fn case(name: &'static str, why: &'static str) -> Case {
    Case { stage: "search", name, why }
}

static FASTEST: Case = case("fastest", "wins in the fewest turns");
static WIN: Case = case("win", "wins, though the search ended before it ruled out a faster win");
static HOLD: Case = case("hold", "keeps the opponent from ever winning");
static RESIST: Case = case("resist", "puts off the opponent's win for as long as possible");
static LOST: Case = case("lost", "plays by the potential, as no move wins");
static GUESS: Case = case("guess", "plays by the potential, as the search ended undecided");

/// The search of a game's start, and the table that it left.
struct Opening {
    engine: Box<dyn Engine>,
    value: Solution,
}

/// Each may hold millions of sets, so few are kept.
static OPENINGS: LazyLock<Shared<Setup, Result<Arc<Opening>, TooLarge>>> = LazyLock::new(|| Shared::new(8));

/// Plays either side of a small game by exact search, within a fixed number of nodes for each move.
///
/// Its moves depend on the game and the play so far, and on nothing else.
pub struct Perfect {
    side: Side,
    opening: Arc<Opening>,
    engine: Box<dyn Engine>,
    promise: Option<Promise>,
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

    /// Lists the winning sets and searches the start of `game`, unless this process has lately done so.
    pub fn new(game: &Game, side: Side) -> Result<Self, TooLarge> {
        let opening = OPENINGS.get_or(Setup::new(game)?, |setup| {
            let mut engine = setup.clone().engine(TABLE_BYTES)?;
            *engine.budget() = Budget::of(OPENING_NODES);
            let value = Solution::search(engine.as_mut(), &game.start(), false);
            Ok(Arc::new(Opening { engine: engine.fork(), value }))
        })?;
        let mut player = Self { side, engine: opening.engine.fork(), opening, promise: None };
        player.promise = player.bound().map(|turns| Promise { turns, line: Vec::new() });
        Ok(player)
    }

    /// What its search proved about the start of the game.
    pub fn value(&self) -> &Solution {
        &self.opening.value
    }

    /// As Maker or Red, the turns within which it wins against every opponent, if it proved any.
    pub fn bound(&self) -> Option<usize> {
        self.value().at_most.filter(|_| self.side == Side::Maker)
    }

    fn choose(&mut self, position: &Position) -> (Option<Element>, &'static Case) {
        let (engine, side) = (self.engine.as_mut(), self.side);
        let rules = engine.setup().rules;
        *engine.budget() = Budget::of(MOVE_NODES);
        let promised = self.promise.take().filter(|promise| promise.holds(position, side));
        let mut decided = true;
        if rules.builds(side) {
            let mut race = Race::new(engine, position, side);
            decided = race.run(engine, position, false).is_ok();
            if let Some(Promise { turns, .. }) = promised {
                // The win is known to be there, and a promise outranks the budget.
                *engine.budget() = Budget::of(u64::MAX);
                decided &= race.confirm(engine, position, turns).is_ok();
            }
            if let Some((turns, element)) = race.at_most.zip(race.attack) {
                self.promise = Some(Promise { turns, line: [position.claims(), &[element]].concat() });
                return (Some(element), if decided { &FASTEST } else { &WIN });
            }
        }
        if !rules.builds(!side) {
            return (None, if decided { &LOST } else { &GUESS });
        }
        *engine.budget() = Budget::of(MOVE_NODES);
        let mut race = Race::new(engine, position, !side);
        match race.run(engine, position, false) {
            Ok(()) => (race.defence, if race.is_lost() { &HOLD } else { &RESIST }),
            Err(_) => (None, &GUESS),
        }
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
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let View { game, position, .. } = *view;
        let (mut element, mut case) = (None, &LOST);
        // A referee that has not seen a win may let play go on.
        if self.engine.finished(position).is_none() {
            (element, case) = self.choose(position);
            element = element.or_else(|| self.engine.guess(position));
        }
        let any = || game.board.edges().find(|&edge| game.is_free(position, edge));
        let element = element.or_else(any).ok_or(Stop::Quit)?;
        Ok(Move { element, case: Some(case) })
    }
}
