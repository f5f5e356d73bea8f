//! A value that a theorem gives without a search.

use posgame_game::{Game, NamedGame, Rules, Side, Winner};
use posgame_strategies::textbook::{Decision, decide};

use crate::words::moves;
use crate::{Pair, SolveResult, Value};

pub(crate) struct Outright {
    value: Value,
    decision: Decision,
}

impl Outright {
    /// The value of `game` from its start, if play stops after `within` moves.
    pub fn find(game: &Game, within: Option<usize>) -> Option<Self> {
        let (mut decision, rules) = (decide(game)?, game.rules);
        let [own, other] = Side::BOTH.map(|side| u64::from(game.schedule.bias()[side]));
        let before = if game.schedule.first() == Side::Maker { 0 } else { other };
        // Her turns until the board is full.
        let turns = game.element_count().map(|free| match rules {
            Rules::WaiterClient => free / (own + other),
            _ => free.saturating_sub(before).div_ceil(own + other),
        } as usize);
        let within = within.filter(|&within| turns.is_none_or(|turns| within < turns));
        let least = game.least_claims().div_ceil(own as usize);
        let attacker_wins = decision.winner == rules.winner(rules.attacker());
        let is_early = attacker_wins && within.is_some_and(|within| within < least);
        if is_early {
            decision.reason = format!("A count: a winning set takes at least {}.", moves(least));
            decision.pairs.clear();
        }
        let value = if !attacker_wins || is_early {
            let winner = within.map_or(decision.winner, |_| Winner::NotWithin);
            Value { winner, moves: None, at_least: None, at_most: None, breaker_moves: None }
        } else {
            let most =
                decision.at_most.or(turns).filter(|&most| within.is_none_or(|within| most <= within))?;
            let (at_least, at_most) = (Some(least.min(most)), Some(most));
            Value {
                winner: decision.winner,
                moves: at_most.filter(|_| at_least == at_most),
                at_least,
                at_most,
                breaker_moves: None,
            }
        };
        Some(Self { value, decision })
    }

    /// `result` with the reason, and with this value unless a search found the winner too.
    pub fn add_to(self, named: &NamedGame, mut result: SolveResult) -> SolveResult {
        let Self { value, decision } = self;
        if result.value.winner == Winner::Unknown {
            result.value =
                Value { at_least: value.at_least.and(value.at_least.max(result.value.at_least)), ..value };
        }
        let pairing = (!decision.pairs.is_empty()).then(|| Pair::all(named, &decision.pairs));
        SolveResult { reason: Some(decision.reason), pairing, ..result }
    }

    /// Whether it leaves no number of moves to find.
    pub fn is_whole(&self) -> bool {
        self.value.moves == self.value.at_most
    }
}
