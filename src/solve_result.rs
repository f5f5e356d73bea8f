//! What a search found, in figures and in words.

use std::fmt::{self, Display};

use posgame_game::{Element, NamedGame, Rules, Seat, Side, Winner};
use posgame_solver::Solution;
use serde::Serialize;

use crate::words::{count, ends, moves};
use crate::{GameSummary, Pair};

/// The result of a position under best play. Moves are those of Maker, Red, Avoider or Client, counted from the
/// empty board, and "she" is the [attacker](Rules::attacker).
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
    /// If Breaker (Staller) wins a domination game, the fewest of his moves that force it, if they were found.
    pub breaker_moves: Option<usize>,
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
    /// In a Waiter game the whole offer, of which the claim is the first element.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<Vec<Claimed>>,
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
    /// In a Waiter game, an offer that keeps this result for Waiter, in place of a claim.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_offer: Option<Vec<Claimed>>,
    /// The theorem that decides the game outright, with its figures.
    pub reason: Option<String>,
    /// The pairs, if that is a pairing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pairing: Option<Vec<Pair>>,
    /// Best play to the end, unless only the winner was asked for or a limit came first.
    pub line: Option<Vec<Claimed>>,
    /// Every claim that the side to move has, if they were asked for.
    pub move_values: Option<Vec<MoveValue>>,
    /// The proof that was written.
    pub proof: Option<String>,
    /// The record of the line that was written.
    pub record: Option<String>,
    /// Whether a limit ended the search, the move values or the proof. The winner may be known all the same.
    pub interrupted: bool,
    /// Whether that limit was neither the time nor a request to stop.
    #[serde(skip)]
    pub is_full: bool,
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

/// What a search says about the moves of a position. A move is one claim, or an offer.
pub(crate) struct BestPlay {
    pub mover: Side,
    pub best: Vec<Element>,
    pub line: Option<Vec<(Side, Element)>>,
    pub values: Option<Vec<(Vec<Element>, Solution)>>,
}

impl SolveResult {
    /// The result before any search.
    pub(crate) fn unknown(game: GameSummary, within: Option<usize>) -> Self {
        Self {
            value: Value::new(&Solution::unknown(0)),
            to_move: None,
            best_move: None,
            best_move_labels: None,
            best_offer: None,
            reason: None,
            pairing: None,
            line: None,
            move_values: None,
            proof: None,
            record: None,
            interrupted: false,
            is_full: false,
            nodes: 0,
            within,
            game,
        }
    }

    /// The same with what a search found.
    pub(crate) fn with(self, named: &NamedGame, solution: &Solution, play: BestPlay) -> Self {
        let (BestPlay { mover, best, line, values }, rules) = (play, named.game().rules);
        let claimed = |(side, claim)| Claimed {
            side: Seat::new(rules, side),
            claim,
            labels: ends(&named.board().labels, claim),
        };
        let offer = |claims: &[Element]| {
            (rules.has_offers() && !claims.is_empty())
                .then(|| claims.iter().map(|&claim| claimed((mover, claim))).collect())
        };
        let value = |(claims, solution): &(Vec<Element>, Solution)| MoveValue {
            claimed: claimed((mover, claims[0])),
            offer: offer(claims),
            value: Value::new(solution),
        };
        Self {
            value: Value::new(solution),
            to_move: best.first().map(|_| Seat::new(rules, mover)),
            best_move: solution.best_move,
            best_move_labels: solution.best_move.map(|claim| claimed((mover, claim)).labels),
            best_offer: offer(&best),
            line: line.map(|line| line.into_iter().map(claimed).collect()),
            move_values: values.as_ref().map(|values| values.iter().map(value).collect()),
            interrupted: solution.interrupted || values.iter().flatten().any(|(_, value)| value.interrupted),
            nodes: solution.nodes,
            ..self
        }
    }
}

fn listed(claims: &[Claimed]) -> String {
    Vec::from_iter(claims.iter().map(|claimed| claimed.labels.join("-"))).join(" ")
}

impl Value {
    pub(crate) fn new(&Solution { winner, moves, at_least, at_most, breaker_moves, .. }: &Solution) -> Self {
        Self {
            winner,
            moves,
            at_least: (at_most.is_some() || winner == Winner::Unknown).then_some(at_least),
            at_most,
            breaker_moves,
        }
    }

    fn sentence(&self, rules: Rules, within: Option<usize>) -> String {
        let (attacker, least) = (rules.attacker(), self.at_least.unwrap_or(0));
        let [maker, breaker] = [attacker, !attacker].map(|side| rules.name(side));
        let moves = |turns| match attacker {
            _ if rules.has_offers() => count(turns, "round", "rounds"),
            Side::Breaker => format!("{} by {}", moves(turns), rules.name(Side::Maker)),
            Side::Maker => moves(turns),
        };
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
            _ => match self.breaker_moves {
                Some(fewest) => {
                    format!("With best play, {breaker} (Staller) wins in exactly {}.", moves(fewest))
                }
                None => format!("With best play, {breaker} wins."),
            },
        }
    }
}

impl Display for SolveResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.game.conventions.rules;
        writeln!(f, "{}{}", self.game, self.value.sentence(rules, self.within))?;
        self.reason.iter().try_for_each(|reason| writeln!(f, "{reason}"))?;
        self.pairing.iter().try_for_each(|pairs| Pair::show(pairs, f))?;
        if let Some(offer) = &self.best_offer {
            writeln!(f, "An offer that keeps this result for Waiter: {}.", listed(offer))?;
        }
        if let Some((seat, labels)) = self.to_move.zip(self.best_move_labels.as_ref()) {
            let quality = if self.value.moves.or(self.value.breaker_moves).is_some() {
                "A best move"
            } else {
                "A move that keeps this result"
            };
            writeln!(f, "{quality} for {}: {}.", rules.name(seat.side()), labels.join("-"))?;
        }
        if let Some(line) = self.line.as_ref().filter(|line| !line.is_empty()) {
            let turn =
                |claims: &[Claimed]| format!("{} {}", rules.name(claims[0].side.side()), listed(claims));
            let is_one_turn = |a: &Claimed, b: &Claimed| a.side == b.side && a.side != Seat::Client;
            let turns = Vec::from_iter(line.chunk_by(is_one_turn).map(turn));
            writeln!(f, "A line of best play: {}.", turns.join(", "))?;
        }
        if self.move_values.as_ref().is_some_and(|values| !values.is_empty()) {
            writeln!(f, "The result after each {}:", if rules.has_offers() { "offer" } else { "claim" })?;
        }
        for MoveValue { claimed, offer, value } in self.move_values.iter().flatten() {
            let claims = offer.as_deref().unwrap_or(std::slice::from_ref(claimed));
            writeln!(f, "  {}: {}", listed(claims), value.sentence(rules, self.within))?;
        }
        if let Some(path) = &self.proof {
            writeln!(f, "Wrote a proof to {path}.")?;
        }
        self.record.iter().try_for_each(|path| writeln!(f, "Wrote the line to {path}."))?;
        let positions = count(self.nodes as usize, "position", "positions");
        if self.is_full {
            writeln!(f, "The winning sets to list are more than 4 million, or than fit in the memory.")?;
        }
        match (self.interrupted, self.value.winner) {
            (false, _) if self.reason.is_some() && self.to_move.is_none() => {
                writeln!(f, "The result rests on this alone.")
            }
            (false, _) => writeln!(f, "The search is exact, and took {positions}."),
            (true, Winner::Unknown) => writeln!(f, "A limit ended the search after {positions}."),
            (true, _) if self.value.moves != self.value.at_most => {
                writeln!(f, "A limit ended the work after {positions}, before the fewest moves were found.")
            }
            (true, _) => {
                writeln!(
                    f,
                    "A limit ended the work before the proof, the line or the move values were complete."
                )
            }
        }
    }
}

impl Display for ThresholdResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let wins = self.within.map_or("wins".into(), |most| format!("wins within {}", moves(most)));
        let [p, q] = self.game.conventions.bias;
        write!(f, "{}", self.game.to_string().replace(&format!("bias {p}:{q},"), &format!("bias {p}:Q,")))?;
        match (self.threshold, self.at_least) {
            (Some(bias), _) => {
                writeln!(f, "The threshold bias is {bias}: Maker {wins} exactly if Q is less.")
            }
            (_, Some(bias)) => {
                writeln!(f, "A limit ended the search. The threshold bias is at least {bias}.")
            }
            _ => writeln!(f, "Maker {wins} against every bias."),
        }
    }
}
