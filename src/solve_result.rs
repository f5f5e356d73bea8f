//! What a search found, in figures and in words.

use std::fmt::{self, Display};

use posgame_game::{Element, Rules, Seat, Side, Winner};
use posgame_solver::Solution;
use serde::Serialize;

use crate::GameSummary;
use crate::words::{count, moves};

/// The result of a position under best play. Moves are Maker's or Red's, counted from the empty board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Value {
    /// Who wins.
    pub winner: Winner,
    /// The fewest moves that force her win, if she has one and they were found.
    pub moves: Option<usize>,
    /// She cannot force a win in fewer moves. `None` if she is known to have no win in the moves allowed.
    pub at_least: Option<usize>,
    /// She can force a win in this many moves.
    pub at_most: Option<usize>,
}

/// One ply.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Claimed {
    /// Who claims.
    pub side: Seat,
    /// The edge or cell.
    pub claim: Element,
    /// Its ends, or the one cell, in the board's labels.
    pub labels: Vec<String>,
}

/// A claim, and the result after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MoveValue {
    /// The claim.
    #[serde(flatten)]
    pub claimed: Claimed,
    /// The result.
    #[serde(flatten)]
    pub value: Value,
}

/// What [`SolveJob::run`](crate::SolveJob::run) found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SolveResult {
    /// The result under best play.
    #[serde(flatten)]
    pub value: Value,
    /// The side that has the next ply.
    pub to_move: Option<Seat>,
    /// A claim that keeps this result for that side.
    pub best_move: Option<Element>,
    /// The same claim in the board's labels.
    pub best_move_labels: Option<Vec<String>>,
    /// Best play to the end, unless only the winner was asked for or a limit came first.
    pub line: Option<Vec<Claimed>>,
    /// Every claim that the side to move has, if they were asked for.
    pub move_values: Option<Vec<MoveValue>>,
    /// The proof that was written.
    pub proof: Option<String>,
    /// Whether a limit ended the search, the move values or the proof. The winner may be known all the same.
    pub interrupted: bool,
    /// The positions searched for the result.
    pub nodes: u64,
    /// The moves allowed.
    pub within: Option<usize>,
    /// The game.
    #[serde(flatten)]
    pub game: GameSummary,
}

/// What [`SolveJob::threshold`](crate::SolveJob::threshold) found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ThresholdResult {
    /// The least bias of Breaker against which Maker has no win, if there is one and it was found.
    pub threshold: Option<u32>,
    /// She wins against every smaller bias. `None` if she wins against all.
    pub at_least: Option<u32>,
    /// Whether a limit ended the search.
    pub interrupted: bool,
    /// The moves allowed.
    pub within: Option<usize>,
    /// The game, with the bias `at_least`.
    #[serde(flatten)]
    pub game: GameSummary,
}

impl Value {
    pub(crate) fn new(&Solution { winner, moves, at_least, at_most, .. }: &Solution) -> Self {
        Self {
            winner,
            moves,
            at_least: (at_most.is_some() || winner == Winner::Unknown).then_some(at_least),
            at_most,
        }
    }

    fn sentence(&self, rules: Rules, within: Option<usize>) -> String {
        let ([maker, breaker], least) = (Side::BOTH.map(|side| rules.name(side)), self.at_least.unwrap_or(0));
        match (self.winner, self.moves, self.at_most) {
            (_, Some(fewest), _) => format!("With best play, {maker} wins in exactly {}.", moves(fewest)),
            (_, _, Some(most)) => {
                format!("With best play, {maker} wins, in at least {least} and at most {}.", moves(most))
            }
            (Winner::NotWithin, ..) => {
                format!("{maker} cannot force a win within {}.", moves(within.unwrap_or(0)))
            }
            (Winner::Draw, ..) => "With best play, the game is a draw.".into(),
            (Winner::Unknown, ..) if least <= 1 => "The winner is unknown.".into(),
            (Winner::Unknown, ..) => {
                format!("The winner is unknown; {maker} cannot force a win in fewer than {}.", moves(least))
            }
            _ => format!("With best play, {breaker} wins."),
        }
    }
}

impl Display for SolveResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.game.conventions.rules;
        writeln!(f, "{}{}", self.game, self.value.sentence(rules, self.within))?;
        if let Some((seat, labels)) = self.to_move.zip(self.best_move_labels.as_ref()) {
            let quality =
                if self.value.moves.is_some() { "A best move" } else { "A move that keeps this result" };
            writeln!(f, "{quality} for {}: {}.", rules.name(seat.side()), labels.join("-"))?;
        }
        if let Some(line) = self.line.as_ref().filter(|line| !line.is_empty()) {
            let turn = |claims: &[Claimed]| {
                let edges = Vec::from_iter(claims.iter().map(|claimed| claimed.labels.join("-")));
                format!("{} {}", rules.name(claims[0].side.side()), edges.join(" "))
            };
            let turns = Vec::from_iter(line.chunk_by(|a, b| a.side == b.side).map(turn));
            writeln!(f, "A line of best play: {}.", turns.join(", "))?;
        }
        for MoveValue { claimed, value } in self.move_values.iter().flatten() {
            writeln!(f, "  {}: {}", claimed.labels.join("-"), value.sentence(rules, self.within))?;
        }
        if let Some(path) = &self.proof {
            writeln!(f, "Wrote a proof to {path}.")?;
        }
        let positions = count(self.nodes as usize, "position", "positions");
        match (self.interrupted, self.value.winner) {
            (false, _) => writeln!(f, "The search is exact, and took {positions}."),
            (true, Winner::Unknown) => writeln!(f, "A limit ended the search after {positions}."),
            (true, _) if self.value.moves != self.value.at_most => {
                writeln!(f, "A limit ended the work after {positions}, before the fewest moves were found.")
            }
            (true, _) => {
                writeln!(f, "A limit ended the work before the proof or the move values were complete.")
            }
        }
    }
}

impl Display for ThresholdResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let wins = self.within.map_or("wins".into(), |most| format!("wins within {}", moves(most)));
        write!(f, "{}", self.game)?;
        match (self.threshold, self.at_least) {
            (Some(bias), _) => {
                writeln!(f, "The threshold bias is {bias}: Maker {wins} exactly if Breaker's bias is less.")
            }
            (_, Some(bias)) => {
                writeln!(f, "A limit ended the search. The threshold bias is at least {bias}.")
            }
            _ => writeln!(f, "Maker {wins} against every bias."),
        }
    }
}
