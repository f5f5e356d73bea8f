//! The value of a position.

use posgame_game::{Element, Position, Rules, Side, Winner};
use posgame_proof::Claim;

use crate::engine::{Engine, Setup};
use crate::race::{Race, Wanted};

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
    /// She can force a win in this many turns. It differs from `moves` only under `winner_only` or at a limit.
    pub at_most: Option<usize>,
    /// In a Maker-Breaker domination game that Breaker (Staller) wins, the fewest turns in which he forces a whole
    /// neighbourhood, if they were found.
    pub breaker_moves: Option<usize>,
    /// A move that keeps this result for the side to move, unless play is over or the winner is unknown.
    /// Where `moves` is known, it is her fastest win or his longest defence.
    pub best_move: Option<Element>,
    /// Whether a limit ended the search.
    pub interrupted: bool,
    /// The positions searched.
    pub nodes: u64,
    /// The facts that make up the result, in the order of a proof's parts. None if the winner is unknown.
    pub(crate) claims: Vec<Claim>,
}

impl Solution {
    /// Nothing is known, except that a win takes `at_least` so many turns.
    pub fn unknown(at_least: usize) -> Self {
        Self {
            winner: Winner::Unknown,
            moves: None,
            at_least,
            at_most: None,
            breaker_moves: None,
            best_move: None,
            interrupted: false,
            nodes: 0,
            claims: Vec::new(),
        }
    }

    pub(crate) fn search(engine: &mut dyn Engine, position: &Position, wanted: Wanted) -> Self {
        let (spent, finished) = (engine.budget().spent, engine.finished(position));
        let mut red = Race::new(engine, position, Side::Maker);
        if let Ok(Some((side, plies))) = finished {
            return Self::finished(engine.setup(), &red, &Race::new(engine, position, side), side, plies);
        }
        let Setup { rules, ref plies, .. } = *engine.setup();
        let (mover, stops_early) =
            (plies.get(position.claims().len()).copied(), engine.setup().stops_early());
        let fair = position.claims().is_empty() && is_fair(plies);
        let mut blue = Race::new(engine, position, Side::Breaker);
        let mut interrupted = finished.is_err() || red.run(engine, position, wanted).is_err();
        let mut best_move = if mover == Some(Side::Maker) { red.attack } else { red.defence };
        let [red_fails, blue_fails] = [&red, &blue].map(|race| race.claim(usize::MAX, false));
        let (winner, claims) = if let Some(turns) = red.at_most {
            let not_sooner = red.value().map(|turns| red.claim(turns - 1, false));
            (rules.winner(Side::Maker), [red.claim(turns, true)].into_iter().chain(not_sooner).collect())
        } else if interrupted {
            (Winner::Unknown, vec![])
        } else if stops_early {
            (Winner::NotWithin, vec![red_fails])
        } else if rules == Rules::MakerBreaker {
            if wanted == Wanted::Fewest && engine.setup().times_breaker() {
                interrupted = blue.run(engine, position, wanted).is_err();
            }
            match blue.value() {
                Some(turns) => {
                    best_move = if mover == Some(Side::Maker) { blue.defence } else { blue.attack };
                    (Winner::Breaker, vec![blue.claim(turns, true), blue.claim(turns - 1, false)])
                }
                None => (Winner::Breaker, vec![red_fails]),
            }
        } else if fair && engine.setup().is_even() {
            (Winner::Draw, vec![red_fails, blue_fails])
        } else {
            interrupted = blue.run(engine, position, Wanted::Winner).is_err();
            best_move = if mover == Some(Side::Maker) { blue.defence } else { blue.attack.or(best_move) };
            match blue.at_most {
                Some(turns) => (Winner::Blue, vec![blue.claim(turns, true)]),
                None if interrupted => (Winner::Unknown, vec![]),
                None => (Winner::Draw, vec![red_fails, blue_fails]),
            }
        };
        let best_move =
            claims.first().and_then(|claim| best_move.or_else(|| engine.guess(position, claim.horizon)));
        let (at_least, nodes) =
            (if finished.is_ok() { red.at_least } else { 0 }, engine.budget().spent - spent);
        Self {
            winner,
            moves: red.value(),
            at_least,
            at_most: red.at_most,
            breaker_moves: blue.value().filter(|_| winner == Winner::Breaker),
            best_move,
            interrupted,
            nodes,
            claims,
        }
    }

    /// The result once `side`, whose race is `own`, has completed a set, after so many `plies`.
    fn finished(setup: &Setup, red: &Race, own: &Race, side: Side, plies: usize) -> Self {
        let ends = setup.turn_ends(Side::Maker);
        let in_time = plies <= setup.plies.len();
        let turns = setup.turn_ends(side).partition_point(|&end| end < plies) + plies.min(1);
        let moves = (side == Side::Maker && in_time).then_some(turns);
        let breaker_moves = (!setup.rules.builds(side) && !setup.stops_early()).then_some(turns);
        let (winner, claims) = if moves.is_none() && setup.stops_early() {
            (Winner::NotWithin, vec![red.claim(usize::MAX, false)])
        } else {
            let not_sooner =
                moves.or(breaker_moves).and_then(|turns| Some(own.claim(turns.checked_sub(1)?, false)));
            let win = Claim { attacker: side, horizon: plies, wins: true };
            (setup.rules.winner(side), [win].into_iter().chain(not_sooner).collect())
        };
        let at_least = moves.unwrap_or(ends.len() + 1);
        Self {
            winner,
            moves,
            at_least,
            at_most: moves,
            breaker_moves,
            best_move: None,
            interrupted: false,
            nodes: 0,
            claims,
        }
    }
}

/// Whether Red starts and the turns are equally long. If Blue won such a game on the same sets,
/// Red could steal his strategy.
fn is_fair(plies: &[Side]) -> bool {
    let turn = plies.iter().take_while(|&&side| side == Side::Maker).count();
    turn > 0 && plies.iter().enumerate().all(|(ply, &side)| side == Side::BOTH[ply / turn % 2])
}
