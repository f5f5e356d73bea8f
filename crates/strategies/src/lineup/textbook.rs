//! The textbook strategies, and what each promises.

use posgame_game::{Side, Winner};

use super::rules::WEIGHED_SETS;
use super::{Entrant, Request, Unfit};
use crate::cells::Listed;
use crate::textbook::{Blocker, Connectivity, Criterion, Pairing};

/// `auto` lists at most this many winning sets to test a promise.
const TESTED_SETS: usize = 2000;

impl Request<'_> {
    /// The player `name`, if it is a textbook strategy.
    pub(super) fn textbook(self, name: &'static str) -> Option<Result<Entrant, Unfit>> {
        let listed = || {
            Listed::new(self.game, WEIGHED_SETS).ok_or_else(|| "the winning sets are too many to list".into())
        };
        Some(match name {
            "lehman" => self.connector(name),
            "trees" => Err("it plays Avoider-Enforcer and Waiter-Client games, and `lehman` this one".into()),
            "pairing" => listed().and_then(|listed| self.pairing(&listed)),
            "erdos-selfridge" if self.potential_name() != name => {
                Err("it is for unbiased games, and `beck` for any".into())
            }
            "erdos-selfridge" | "beck" => listed().and_then(|listed| self.blocker(name, &listed, false)),
            _ => return None,
        })
    }

    /// A textbook strategy that is sure to win, if there is one.
    pub(super) fn sure_winner(self) -> Option<Entrant> {
        // In a strong game a blocker is sure of a draw only, and `auto` would rather try for more.
        let blocks =
            !self.game.rules.judges(Side::Breaker) && (self.side == Side::Breaker || self.game.is_on_cells());
        self.connector("lehman").ok().or_else(|| {
            let listed = blocks.then(|| Listed::new(self.game, TESTED_SETS))??;
            self.blocker(self.potential_name(), &listed, true).or_else(|_| self.pairing(&listed)).ok()
        })
    }

    /// A textbook strategy that is sure not to lose a strong game, where the opponent has one too.
    pub(super) fn sure_draw(self) -> Option<Entrant> {
        crate::textbook::decide(self.game).filter(|decision| decision.winner == Winner::Draw)?;
        let listed = Listed::new(self.game, TESTED_SETS)?;
        self.blocker(self.potential_name(), &listed, true).or_else(|_| self.pairing(&listed)).ok()
    }

    fn potential_name(self) -> &'static str {
        if Side::BOTH.map(|side| self.game.schedule.bias()[side]) == [1, 1] {
            "erdos-selfridge"
        } else {
            "beck"
        }
    }

    /// The result that blocking every set is sure of.
    fn blocked(self) -> Winner {
        if self.game.rules.judges(Side::Breaker) { Winner::Draw } else { self.game.rules.winner(self.side) }
    }

    fn blocker(self, name: &'static str, listed: &Listed, must_hold: bool) -> Result<Entrant, Unfit> {
        let criterion = Criterion::new(&listed.game, self.side)?;
        if must_hold && !criterion.holds() {
            return Err(criterion.reason());
        }
        Ok(Entrant {
            promise: criterion.holds().then(|| self.blocked()),
            note: Some(criterion.reason()),
            ..Entrant::new(name, listed.cast(Blocker::new(&listed.game, self.side)))
        })
    }

    fn pairing(self, listed: &Listed) -> Result<Entrant, Unfit> {
        let pairing = Pairing::new(&listed.game, self.side)?;
        Ok(Entrant {
            bound: pairing.bound(&listed.game),
            promise: Some(self.blocked()),
            note: Some(pairing.reason(&listed.game)),
            pairs: pairing.pairs().map(|pair| pair.map(|cell| listed.element(cell))).collect(),
            ..Entrant::new("pairing", listed.cast(pairing))
        })
    }

    /// The strategy `name`, if disjoint spanning trees decide the game for this side.
    pub(super) fn connector(self, name: &'static str) -> Result<Entrant, Unfit> {
        let theorem = Connectivity::new(self.game)?;
        if theorem.side != self.side {
            return Err(format!("the other side has the winning strategy. {}", theorem.reason));
        }
        Ok(Entrant {
            bound: theorem.turns(self.game),
            promise: Some(self.game.rules.winner(self.side)),
            note: Some(theorem.reason.clone()),
            ..Entrant::new(name, theorem.player(self.game, self.seed)?)
        })
    }
}
