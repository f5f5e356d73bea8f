//! Offers, and turns whose length the player chooses.

use std::ops::RangeInclusive;

use super::{Illegal, Referee};
use crate::cells::distinct;
use crate::{Element, Rules, Side, Turn};

pub(super) fn sizes(least: usize, most: usize) -> String {
    if least == most { most.to_string() } else { format!("{least} to {most}") }
}

impl Referee {
    /// The claims that a side may still add before the next [turn](Self::turn) begins: any number after its
    /// turn in a monotone game, and under Client-Waiter rules the rest of the offer.
    #[inline]
    pub fn extra(&self) -> Option<Turn> {
        self.fitted(self.extra?)
    }

    /// Gives `element` to `side`, which must have the [turn](Self::turn) or an [extra](Self::extra) claim.
    pub fn claim_as(&mut self, side: Side, element: Element) -> Result<(), Illegal> {
        self.judge();
        if self.turn.is_none_or(|turn| turn.side == side) {
            return self.claim(element);
        }
        let Turn { claims, .. } = self.extra.ok_or(Illegal::OutOfTurn(element))?;
        self.check_free(element)?;
        self.extra = (claims > 1).then_some(Turn { side, claims: claims - 1 });
        self.enter(side, element);
        Ok(())
    }

    /// How many elements Waiter may offer, if a round of a Waiter game is to begin.
    pub fn offer_sizes(&self) -> Option<RangeInclusive<usize>> {
        self.turn.filter(|turn| self.game.rules.has_offers() && turn.side == Side::Maker)?;
        let whole = Turn { side: Side::Breaker, claims: self.game.schedule.bias()[Side::Breaker] + 1 };
        Some(self.least_free()..=self.fitted(whole)?.claims as usize)
    }

    /// Whether Waiter may make `offer`. Client's pick and then the rest are [claimed](Self::claim_as) one by one.
    pub fn check_offer(&self, offer: &[Element]) -> Result<(), Illegal> {
        offer.iter().try_for_each(|&element| self.check_free(element))?;
        let sizes = self.offer_sizes().unwrap_or(0..=0);
        if sizes.contains(&offer.len()) && distinct(offer.to_vec()).len() == offer.len() {
            return Ok(());
        }
        Err(Illegal::Offer(offer.len(), *sizes.start(), *sizes.end()))
    }

    /// `turn`, with no more claims than there are free elements.
    #[inline]
    pub(super) fn fitted(&self, Turn { side, claims }: Turn) -> Option<Turn> {
        let free = self.elements.map_or(u64::MAX, |elements| elements - self.position.claims().len() as u64);
        (free > 0).then(|| Turn { side, claims: free.min(claims.into()) as u32 })
    }

    /// Play goes on only with so many free elements.
    #[inline]
    pub(super) fn least_free(&self) -> usize {
        if self.game.rules == Rules::WaiterClient && self.turn.is_some_and(|turn| turn.side == Side::Maker) {
            return self.game.schedule.bias()[Side::Breaker] as usize + 1;
        }
        1
    }

    /// Opens the extra claims that follow a claim which `side` had to make.
    pub(super) fn free_turn(&mut self, side: Side) {
        if self.game.rules.has_offers() {
            self.turn_index += 1;
            self.extra = std::mem::replace(&mut self.turn, self.game.schedule.turn(self.turn_index));
        } else {
            self.extra = (!self.mid_turn).then_some(Turn { side, claims: u32::MAX });
        }
    }
}
