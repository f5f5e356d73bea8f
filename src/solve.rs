//! The value of a game.

use std::fmt::{self, Display};
use std::time::Duration;

use posgame_game::{Element, Seat, Side, Winner};
use posgame_solver::{Options, Solution};
use serde::{Deserialize, Serialize};

use crate::words::{count, moves};
use crate::{Error, GameSummary, Start};

/// A request for the result under best play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SolveJob {
    /// The game, and the position in it.
    pub start: Start,
    /// Stops the game after this many moves of Maker or Red, counted from the empty board.
    pub within: Option<usize>,
    /// Asks who wins, but not how fast.
    pub winner_only: bool,
    /// Ends the search after this long.
    pub time_limit: Option<Duration>,
    /// The most bytes for the search's table.
    pub memory: Option<u64>,
}

/// The result under best play. Moves are Maker's or Red's, counted from the empty board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SolveResult {
    /// Who wins.
    pub winner: Winner,
    /// The fewest moves that force her win, if she has one and they were found.
    pub moves: Option<usize>,
    /// She cannot force a win in fewer moves. `None` if she is known to have no win in the moves allowed.
    pub at_least: Option<usize>,
    /// She can force a win in this many moves.
    pub at_most: Option<usize>,
    /// The side that has the next ply.
    pub to_move: Option<Seat>,
    /// A claim that keeps this result for that side.
    pub best_move: Option<Element>,
    /// The same claim in the board's labels.
    pub best_move_labels: Option<[String; 2]>,
    /// Whether a limit ended the search. The winner may be known all the same.
    pub interrupted: bool,
    /// The positions searched.
    pub nodes: u64,
    /// The moves allowed.
    pub within: Option<usize>,
    /// The game.
    #[serde(flatten)]
    pub game: GameSummary,
}

impl SolveJob {
    /// Asks for the winner and the fewest moves, with no time limit.
    pub fn new(start: impl Into<Start>) -> Self {
        Self { start: start.into(), ..Self::default() }
    }

    /// Searches the game.
    pub fn run(&self) -> Result<SolveResult, Error> {
        let Self { within, winner_only, time_limit, memory, .. } = *self;
        let mut options = Options { within, winner_only, time_limit, ..Options::default() };
        options.memory = memory.map_or(options.memory, |bytes| bytes.try_into().unwrap_or(usize::MAX));

        let (named, opening) = self.start.load()?;
        let (game, summary) = (named.game(), GameSummary::new(&named, opening.as_ref()));
        let position = opening.map_or_else(|| game.start(), |opening| opening.position);
        let Solution { winner, moves, at_least, at_most, best_move, interrupted, nodes } =
            posgame_solver::solve(game, &position, &options)?;
        let mover = best_move.and_then(|_| game.schedule.plies().nth(summary.from_ply));
        Ok(SolveResult {
            winner,
            moves,
            at_least: (at_most.is_some() || winner == Winner::Unknown).then_some(at_least),
            at_most,
            to_move: mover.map(|side| Seat::new(game.rules, side)),
            best_move,
            best_move_labels: best_move.map(|edge| crate::words::ends(&named.board().labels, edge)),
            interrupted,
            nodes,
            within,
            game: summary,
        })
    }
}

impl Display for SolveResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.game.conventions.rules;
        let [maker, breaker] = Side::BOTH.map(|side| rules.name(side));
        let at_least = self.at_least.unwrap_or(0);
        write!(f, "{}", self.game)?;
        match (self.winner, self.moves, self.at_most) {
            (_, Some(fewest), _) => writeln!(f, "With best play, {maker} wins in exactly {}.", moves(fewest)),
            (_, _, Some(most)) => {
                writeln!(
                    f,
                    "With best play, {maker} wins, in at least {at_least} and at most {}.",
                    moves(most)
                )
            }
            (Winner::NotWithin, ..) => {
                writeln!(f, "{maker} cannot force a win within {}.", moves(self.within.unwrap_or(0)))
            }
            (Winner::Draw, ..) => writeln!(f, "With best play, the game is a draw."),
            (Winner::Unknown, ..) => {
                writeln!(
                    f,
                    "The winner is unknown; {maker} cannot force a win in fewer than {}.",
                    moves(at_least)
                )
            }
            _ => writeln!(f, "With best play, {breaker} wins."),
        }?;
        if let Some((seat, [u, v])) = self.to_move.zip(self.best_move_labels.as_ref()) {
            let quality = if self.moves.is_some() { "A best move" } else { "A move that keeps this result" };
            writeln!(f, "{quality} for {}: {u}-{v}.", rules.name(seat.side()))?;
        }
        let positions = count(self.nodes as usize, "position", "positions");
        if self.interrupted {
            writeln!(f, "A limit ended the search after {positions}.")
        } else {
            writeln!(f, "The search is exact, and took {positions}.")
        }
    }
}
