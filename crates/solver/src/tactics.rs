//! What needs no search.

use std::ops::ControlFlow::{self, Break, Continue};

use posgame_game::Side;

use crate::budget::Exhausted;
use crate::family::Family;
use crate::node::Node;
use crate::search::{Search, Verdict};
use crate::word::Word;

/// Why the attacker does not win.
pub(crate) enum Refutation {
    /// What her sets lack are disjoint pairs, if she has any.
    Pairing,
    /// The Erdős-Selfridge criterion.
    Potential,
}

impl<W: Word> Search<'_, W> {
    /// What a set of `side` lacks, if that is at most `claims` elements.
    #[inline]
    pub fn completion(&mut self, node: &Node<W>, side: Side, claims: usize) -> Result<Option<W>, Exhausted> {
        let family = node.families[side];
        let set = if family.implicit {
            self.game.find(family.demand(claims), self.budget)?
        } else {
            self.stack.nearest(family).filter(|&(missing, _)| missing <= claims).map(|(_, sets)| sets[0])
        };
        Ok(set.map(|set| set & family.free))
    }

    /// The verdict if it needs no search. Otherwise the *threat*, if there is one: what a set lacks that the side
    /// not to move could complete in its next turn. The mover must hit it in this one, and may as well do so now.
    #[inline]
    pub fn glance(&mut self, node: &Node<W>) -> Result<ControlFlow<Verdict<W>, Option<W>>, Exhausted> {
        let hers = node.families[node.attacker];
        if hers.free.is_empty() || node.plies.is_empty() {
            return Ok(Break(Verdict::LOST));
        }
        let (mover, [turn, next_turn]) = (node.plies[0], node.turns());
        let attacks = mover == node.attacker;
        if let Some(set) = self.completion(node, mover, turn)? {
            return Ok(Break(Verdict { zone: attacks.then_some(set), decisive: Some(set.first()) }));
        }
        let threat = if next_turn > 0 { self.completion(node, !mover, next_turn)? } else { None };
        if node.unbiased
            && attacks == threat.is_none()
            && let Some(verdict) = self.double_threat(hers, attacks)
        {
            return Ok(Break(verdict));
        }
        Ok(Continue(threat))
    }

    /// The attacker's win by two threats, which she has or, if she `attacks`, makes with this move.
    #[inline]
    fn double_threat(&self, family: Family<W>, attacks: bool) -> Option<Verdict<W>> {
        let (_, sets) =
            self.stack.nearest(family).filter(|&(missing, _)| missing == 1 + usize::from(attacks))?;
        let (lacks, mut seen) = (sets.iter().map(|&set| set & family.free), W::EMPTY);
        for one in lacks.clone() {
            // Two sets may lack the same elements, which is only one threat.
            let partner = |&other: &W| other != one && (other & one).is_empty() != attacks;
            if (one & seen).is_empty() != attacks
                && let Some(other) = lacks.clone().find(partner)
            {
                return Some(Verdict { zone: Some(one | other), decisive: (one & other).elements().next() });
            }
            seen |= one;
        }
        None
    }

    /// A reason why the attacker loses.
    #[inline]
    pub fn refutation(&self, node: &Node<W>) -> Option<Refutation> {
        let (family, attacks) = (node.families[node.attacker], node.plies.first() == Some(&node.attacker));
        if family.free.is_empty() || node.plies.is_empty() {
            return Some(Refutation::Pairing);
        }
        if family.implicit || !node.unbiased {
            return None;
        }
        if node.claims[node.attacker] == 2
            && self.stack.nearest(family).is_some_and(|(missing, _)| missing == 2)
            && self.double_threat(family, true).is_none()
        {
            return Some(Refutation::Pairing);
        }
        (self.stack.potential(family) < if attacks { 0.5 } else { 1.0 }).then_some(Refutation::Potential)
    }
}
