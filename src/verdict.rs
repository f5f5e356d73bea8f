//! How a play ended, in figures and in words.

use posgame_game::{NamedGame, Outcome, Reason, Rules, Side, Winner};
use serde::Serialize;

use crate::words::{count, moves, number};

/// The referee's verdict on a play, without the witness.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Verdict {
    /// Who won.
    pub winner: Winner,
    /// The turns that Maker or Red took.
    pub moves: usize,
    /// If the winner completed a set of edges, the claims that it made beyond the fewest that any winning set has.
    pub wasted: Option<usize>,
    /// Why play stopped.
    pub reason: Reason,
    /// The first ply, counted from 0, at which the referee could not tell whether a player had won.
    pub undecided: Option<usize>,
    /// All of this in a sentence or two.
    pub summary: String,
}

impl Verdict {
    /// `claims` gives the number of claims by a side.
    pub(crate) fn new(named: &NamedGame, outcome: &Outcome, claims: impl FnOnce(Side) -> usize) -> Self {
        let Outcome { winner, reason, undecided, .. } = *outcome;
        let game = named.game();
        let side = Side::BOTH.into_iter().find(|&side| game.rules.winner(side) == winner);
        let rules = game.rules;
        let builder = side.filter(|_| outcome.witness.is_some());
        let wasted = builder
            .filter(|&side| rules.builds(side) && !game.is_on_cells())
            .map(|side| claims(side).saturating_sub(game.least_claims()));

        let (turns, maker) = (moves(outcome.moves), game.rules.name(Side::Maker));
        let mut summary = if let Some(side) = builder {
            let when = if rules.has_offers() {
                format!("in {}", count(outcome.moves, "round", "rounds"))
            } else if side == Side::Maker && rules.builds(side) {
                format!("in {turns}")
            } else {
                format!("after {turns} by {maker}")
            };
            let unit = if game.schedule.bias()[side] == 1 { ["move", "moves"] } else { ["claim", "claims"] };
            let waste = match wasted {
                None if !rules.builds(side) => format!(", as {} owns a whole set", rules.name(!side)),
                None => String::new(),
                Some(0) => format!(", wasting no {}", unit[0]),
                Some(wasted) => format!(", wasting {}", count(wasted, unit[0], unit[1])),
            };
            format!("{} won {when}{waste}; the witness was checked.", game.rules.name(side))
        } else {
            let result = match (side, winner) {
                (Some(side), _) => format!("{} won", game.rules.name(side)),
                (_, Winner::Draw) => "The play is drawn".into(),
                (_, Winner::Unknown) => "The winner is unknown".into(),
                (_, Winner::NotWithin) => "Nobody had won".into(),
                _ => "The play is unfinished".into(),
            };
            format!("{result} after {turns} by {maker}: {}.", cause(named, outcome))
        };
        if let Some(ply) = undecided {
            let doubt =
                if builder.is_some() { "the win had come earlier" } else { "a winning set was owned" };
            summary += &format!(
                " From claim {} on, no witness was shown and the referee could not decide whether {doubt}.",
                number(ply + 1)
            );
        }
        Self { winner, moves: outcome.moves, wasted, reason, undecided, summary }
    }

    /// Whether this is worse for `side` than the win or the draw that it was promised.
    pub(crate) fn falls_short(&self, rules: Rules, side: Side, promise: Winner) -> bool {
        self.winner == rules.winner(!side) || self.winner == Winner::Draw && promise != Winner::Draw
    }

    /// Whether this contradicts a promise that Maker or Red wins within `bound` moves.
    pub(crate) fn breaks(&self, bound: usize) -> bool {
        match self.winner {
            Winner::Maker | Winner::Red | Winner::Client => self.moves > bound,
            Winner::Unfinished | Winner::Unknown => self.moves >= bound,
            _ => true,
        }
    }
}

fn cause(named: &NamedGame, outcome: &Outcome) -> String {
    let rules = named.game().rules;
    match outcome.reason {
        Reason::Completed => "a player has a winning set, but the other may have had one first".into(),
        Reason::BoardFull if rules == Rules::WaiterClient => "too few elements are left for an offer".into(),
        Reason::BoardFull => "the board is full".into(),
        Reason::CutOff(_) | Reason::Blocked if rules.judges(Side::Breaker) => {
            "neither player can complete a winning set".into()
        }
        Reason::CutOff(_) | Reason::Blocked if !rules.is_achievement() => {
            format!("{} can no longer own a whole set", rules.name(Side::Maker))
        }
        Reason::CutOff(v) if named.game().is_on_cells() => {
            format!("she can no longer dominate vertex {}", named.board().labels.show(v))
        }
        Reason::Blocked if named.game().is_on_cells() => "every winning set is blocked".into(),
        Reason::CutOff(v) => {
            format!("she can no longer get enough edges at vertex {}", named.board().labels.show(v))
        }
        Reason::Blocked => "her edges and the free ones hold no winning set".into(),
        Reason::NoWinningSet => "the board holds no winning set".into(),
        Reason::MoveLimit => "the move limit was reached".into(),
        Reason::ScheduleEnded => "the plies ran out".into(),
        Reason::Interrupted => "its time was up".into(),
        Reason::Forfeit(side) => format!("{} forfeited", rules.name(side)),
        Reason::Quit(side) => format!("{} quit", rules.name(side)),
        Reason::Fault(side) => format!("{}'s player failed", rules.name(side)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_promise_is_broken_by_a_loss_or_once_its_moves_are_spent() {
        for (winner, moves, broken) in [
            (Winner::Maker, 10, false),
            (Winner::Maker, 11, true),
            (Winner::Unfinished, 9, false),
            (Winner::Unfinished, 10, true),
            (Winner::Breaker, 3, true),
            (Winner::Draw, 3, true),
        ] {
            let (reason, summary) = (Reason::Completed, String::new());
            let verdict = Verdict { winner, moves, wasted: None, reason, undecided: None, summary };
            assert_eq!(verdict.breaks(10), broken, "{verdict:?}");
        }
    }
}
