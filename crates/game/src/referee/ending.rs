//! When play stops, and who has won then.

use posgame_graphs::Graph;

use super::Referee;
use crate::{BySide, Outcome, Reason, Side, Winner, WinningSet};

impl Referee {
    #[inline]
    pub(super) fn stop_if_played_out(&mut self) {
        let (plies, least) = (self.position.claims().len(), self.least_free());
        if self.elements.is_none()
            && let Graph::Gnp(gnp) = &self.game.board
            && (plies + least + 100) as f64 >= gnp.p() * (gnp.vertices() as f64).powi(2) / 4.0
        {
            self.elements = Some(self.game.board.edges().count() as u64);
        }
        if self.elements.is_some_and(|elements| elements < (plies + least) as u64) {
            self.stop(Reason::BoardFull);
        } else if self.turn.is_none() {
            self.stop(Reason::ScheduleEnded);
        }
    }

    #[cold]
    pub(super) fn stop(&mut self, reason: Reason) {
        if self.outcome.is_none() {
            self.end(reason, None);
        }
    }

    /// Ends the play, after a last try at the undecided plies of every side that has shown no winning set.
    pub(super) fn end(&mut self, reason: Reason, completed: Option<(Side, WinningSet)>) {
        let mut sets = BySide::new(None, None);
        if let Some((side, set)) = completed {
            sets[side] = Some(set);
        }
        for side in Side::BOTH {
            if let (None, Some(builder)) = (&sets[side], &mut self.builders[side]) {
                sets[side] = builder.settle(&self.game, &self.position);
            }
        }
        let may_own = BySide::from_fn(|side| sets[side].is_some() || self.undecided(side).is_some());
        let last_ply = |side| {
            let last = self.position.claims_of(side).next_back();
            self.position.claims().iter().rposition(|&claim| Some(claim) == last)
        };
        let is_first =
            |side: Side| !may_own[!side] || last_ply(side) < self.undecided(!side).or(last_ply(!side));
        let rules = self.game.rules;
        if let Some(side) = Side::BOTH.into_iter().find(|&side| sets[side].is_some() && is_first(side)) {
            return self.conclude(rules.winner(rules.victor(side)), sets[side].take(), Reason::Completed);
        }
        let completed = Side::BOTH.into_iter().any(|side| sets[side].is_some());
        let winner = match reason {
            _ if completed => return self.conclude(Winner::Unknown, None, Reason::Completed),
            Reason::MoveLimit | Reason::Interrupted | Reason::Quit(_) | Reason::Fault(_) => {
                Winner::Unfinished
            }
            Reason::Forfeit(side) if !may_own[rules.victor(side)] => rules.winner(!side),
            _ if may_own[Side::Maker] || may_own[Side::Breaker] => Winner::Unknown,
            Reason::ScheduleEnded => Winner::NotWithin,
            _ => rules.stalemate(),
        };
        self.conclude(winner, None, reason);
    }

    fn undecided(&self, side: Side) -> Option<usize> {
        self.builders[side].as_ref()?.undecided()
    }

    pub(super) fn conclude(&mut self, winner: Winner, witness: Option<WinningSet>, reason: Reason) {
        let undecided = Side::BOTH.into_iter().filter_map(|side| self.undecided(side)).min();
        self.outcome = Some(Outcome { winner, moves: self.moves, witness, reason, undecided });
        (self.turn, self.extra) = (None, None);
        self.unjudged = None;
    }
}
