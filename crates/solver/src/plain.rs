//! The plain search, for any schedule and for strong games.

use std::ops::ControlFlow::{self, Break, Continue};

use posgame_game::{BySide, Side};

use crate::family::{Family, Weights, heaviest};
use crate::search::{Search, Verdict};
use crate::symmetry::{Layers, Orbits};
use crate::table::Exhausted;
use crate::word::Word;

/// A position, and the plies in which `attacker` must be first to complete a set.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a, W> {
    pub attacker: Side,
    /// The owners of the plies to come.
    pub plies: &'a [Side],
    /// The plies played. With the number to come, it stands for `plies` in the table.
    pub played: usize,
    /// The sets that each side can complete in those plies. Breaker has none.
    pub families: BySide<Family<W>>,
}

impl<W: Word> Search<'_, W> {
    /// Whether the attacker wins. No set may be complete already.
    pub fn plain(&mut self, node: &Node<W>) -> Result<Verdict<W>, Exhausted> {
        match self.glance(node) {
            Break(verdict) => Ok(verdict),
            Continue(moves) => self.try_moves(node, moves, &self.orbits(node.layers())),
        }
    }

    /// The move that the search would try first, if any element matters.
    pub fn first_choice(&self, node: &Node<W>) -> Option<usize> {
        match self.moves(node) {
            Break(set) => Some(set.first()),
            Continue(moves) => heaviest(&self.weights(node), moves),
        }
    }

    fn plain_zone(&mut self, node: &Node<W>) -> Result<Option<W>, Exhausted> {
        self.memory.budget.spend()?;
        let plies = u32::from_le_bytes([node.played as u8, node.plies.len() as u8, node.attacker as u8, 0]);
        match self.glance(node) {
            Break(verdict) => Ok(verdict.zone),
            Continue(moves) => {
                self.recall(node.layers(), plies, |search, orbits| search.try_moves(node, moves, orbits))
            }
        }
    }

    /// The verdict if it needs no search, or else the moves worth trying.
    fn glance(&self, node: &Node<W>) -> ControlFlow<Verdict<W>, W> {
        if node.families[node.attacker].free.is_empty() {
            return Break(Verdict::LOST);
        }
        let attacks = node.plies[0] == node.attacker;
        self.moves(node)
            .map_break(|set| Verdict { zone: attacks.then_some(set), decisive: Some(set.first()) })
    }

    fn try_moves(&mut self, node: &Node<W>, moves: W, orbits: &Orbits<W>) -> Result<Verdict<W>, Exhausted> {
        let (mover, plies, weights) = (node.plies[0], &node.plies[1..], self.weights(node));
        let claims = plies.iter().filter(|&&side| side == mover).count();
        // No zone may rule out a reply that builds, or one that a threat calls for.
        let urgent = if moves == node.free() { W::EMPTY } else { moves };
        let at_stake = urgent | node.families[!node.attacker].free;
        self.branch(mover == node.attacker, moves, &weights, orbits, |search, element| {
            let stack = &mut search.memory.stack;
            let families = BySide::from_fn(|side| {
                let family = node.families[side];
                if side == mover {
                    stack.claim(family, element, claims)
                } else {
                    stack.block(family, element)
                }
            });
            let zone = search.plain_zone(&Node { plies, played: node.played + 1, families, ..*node })?;
            Ok(zone.map(|zone| zone | at_stake))
        })
    }

    /// What a set lacks that the mover can complete in this turn, or else the moves worth trying.
    ///
    /// An extra element never hurts, so only those in live sets count. If the other side could complete a set
    /// in its next turn, the mover must hit that set in this one, and may as well do so now.
    fn moves(&self, node: &Node<W>) -> ControlFlow<W, W> {
        let mut threats = node.plies.chunk_by(Side::eq).map(|turn| {
            let family = node.families[turn[0]];
            let (missing, sets) = self.memory.stack.nearest(family)?;
            (missing <= turn.len()).then(|| sets[0] & family.free)
        });
        match threats.next().flatten() {
            Some(set) => Break(set),
            None => Continue(threats.next().flatten().unwrap_or(node.free())),
        }
    }

    fn weights(&self, node: &Node<W>) -> Weights {
        let mut weights = [0.0; _];
        Side::BOTH.into_iter().for_each(|side| self.memory.stack.weigh(node.families[side], &mut weights));
        weights
    }
}

impl<W: Word> Node<'_, W> {
    fn free(&self) -> W {
        self.families[Side::Maker].free | self.families[Side::Breaker].free
    }

    /// Two bits tell an element's four states: Maker's, Breaker's, free or of no use.
    fn layers(&self) -> Layers<W> {
        let [maker, breaker] = Side::BOTH.map(|side| self.families[side].owned);
        [maker | breaker, self.free() | breaker]
    }
}
