//! The value of a position.

use std::time::{Duration, Instant};

use posgame_game::{Element, Game, Position, Rules, Side, Winner};

use crate::engine::{Engine, Setup};
use crate::listing::TooLarge;
use crate::race::Race;
use crate::table::Budget;

/// What [`solve`] is asked, and what it may spend.
#[derive(Clone, Debug)]
pub struct Options {
    /// Stops the game after this turn of Maker or Red.
    pub within: Option<usize>,
    /// Asks who wins, but not how fast.
    pub winner_only: bool,
    /// Ends the search this long after the call. Listing the winning sets is not interrupted.
    pub time_limit: Option<Duration>,
    /// Ends the search after this many nodes, at the same point on every run.
    pub nodes: Option<u64>,
    /// The most bytes for the table; 1 GiB by default. A full table forgets its older half.
    pub memory: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { within: None, winner_only: false, time_limit: None, nodes: None, memory: 1 << 30 }
    }
}

/// The result under best play. Turns are Maker's or Red's, counted from the start of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// [`Winner::NotWithin`] if play is stopped early and she cannot win in time; [`Winner::Unknown`] if a limit
    /// ended the search before the winner was known.
    pub winner: Winner,
    /// The fewest turns that force her win, if she has one and they were found.
    pub moves: Option<usize>,
    /// She cannot force a win in fewer turns.
    pub at_least: usize,
    /// She can force a win in this many turns. It differs from `moves` only under `winner_only`.
    pub at_most: Option<usize>,
    /// A move that keeps this result for the side to move, unless play is over or the winner is unknown.
    /// Where `moves` is known, it is her fastest win or his longest defence.
    pub best_move: Option<Element>,
    /// Whether a limit ended the search.
    pub interrupted: bool,
    /// The positions searched.
    pub nodes: u64,
}

/// Solves `game` from `position`, whose claims must be on the board and follow the schedule.
pub fn solve(game: &Game, position: &Position, options: &Options) -> Result<Solution, TooLarge> {
    let deadline = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
    let mut setup = Setup::new(game)?;
    let turn_ends = setup.turn_ends(Side::Maker);
    if let Some(within) = options.within.filter(|&within| within < turn_ends.len()) {
        setup.plies.truncate(turn_ends[..within].last().map_or(0, |&end| end));
    }
    let mut engine = setup.engine(options.memory)?;
    *engine.budget() = Budget { deadline, ..Budget::of(options.nodes.unwrap_or(u64::MAX)) };
    Ok(Solution::search(engine.as_mut(), position, options.winner_only))
}

impl Solution {
    pub(crate) fn search(engine: &mut dyn Engine, position: &Position, winner_only: bool) -> Self {
        if let Some((side, plies)) = engine.finished(position) {
            return Self::finished(engine.setup(), side, plies);
        }
        let Setup { rules, ref plies, .. } = *engine.setup();
        let (mover, stops_early) =
            (plies.get(position.claims().len()).copied(), engine.setup().stops_early());
        let stealable = position.claims().is_empty() && is_fair(plies);
        let mut red = Race::new(engine, position, Side::Maker);
        let mut interrupted = red.run(engine, position, winner_only).is_err();
        let mut best_move = if mover == Some(Side::Maker) { red.attack } else { red.defence };
        let winner = if red.at_most.is_some() {
            rules.winner(Side::Maker)
        } else if interrupted {
            Winner::Unknown
        } else if stops_early {
            Winner::NotWithin
        } else if rules == Rules::MakerBreaker {
            Winner::Breaker
        } else if stealable {
            Winner::Draw
        } else {
            let mut blue = Race::new(engine, position, Side::Breaker);
            interrupted = blue.run(engine, position, true).is_err();
            best_move = if mover == Some(Side::Maker) { blue.defence } else { blue.attack.or(best_move) };
            match blue.at_most {
                Some(_) => Winner::Blue,
                None if interrupted => Winner::Unknown,
                None => Winner::Draw,
            }
        };
        let best_move =
            if winner == Winner::Unknown { None } else { best_move.or_else(|| engine.guess(position)) };
        let Race { at_least, at_most, .. } = red;
        Self {
            winner,
            moves: red.value(),
            at_least,
            at_most,
            best_move,
            interrupted,
            nodes: engine.budget().spent,
        }
    }

    /// The result once `side` has completed a set, after so many `plies`.
    fn finished(setup: &Setup, side: Side, plies: usize) -> Self {
        let ends = setup.turn_ends(Side::Maker);
        let in_time = plies <= setup.plies.len();
        let moves =
            (side == Side::Maker && in_time).then(|| ends.partition_point(|&end| end < plies) + plies.min(1));
        let winner =
            if moves.is_none() && setup.stops_early() { Winner::NotWithin } else { setup.rules.winner(side) };
        let at_least = moves.unwrap_or(ends.len() + 1);
        Self { winner, moves, at_least, at_most: moves, best_move: None, interrupted: false, nodes: 0 }
    }
}

/// Whether Red starts and the turns are equally long. If Blue won such a game, Red could steal his strategy.
fn is_fair(plies: &[Side]) -> bool {
    let turn = plies.iter().take_while(|&&side| side == Side::Maker).count();
    turn > 0 && plies.iter().enumerate().all(|(ply, &side)| side == Side::BOTH[ply / turn % 2])
}
