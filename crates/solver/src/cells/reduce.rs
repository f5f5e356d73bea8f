//! A smaller game with the same value, and what its cells are worth.

use posgame_game::Side;

use super::search::{Search, is_endless};
use crate::family::Family;
use crate::node::Node;
use crate::word::Word;

/// The most pairs of sets that are compared in one position.
const COMPARISONS: usize = 40_000;
/// What a set's weight is multiplied by for each cell that it lacks: where speed counts, where the defender heads
/// for a pairing, and where he has sets of his own.
const RACING: f32 = 1.0 / 3.0;
const PAIRING: f32 = 0.75;
const HOLDING: f32 = 0.5;
/// What it is multiplied by if it is the defender's, and if the attacker could make a threat in it.
const DEFENDER: f32 = 0.75;
const THREAT: f32 = 0.2;

/// A position without the sets that make no difference.
pub(super) struct Survey<'a, W: Word> {
    pub node: Node<'a, W>,
    /// What each cell counts for in the order of moves.
    pub weights: W::Weights,
    /// The moves worth trying. Each other cell is *dominated*: one of these lies in all its sets.
    pub moves: W,
    /// A set of two cells, the second of which lies in no other set. The attacker may as well claim the first, if
    /// turns have one claim and she has all the time there is.
    pub gift: Option<[usize; 2]>,
}

impl<W: Word> Search<'_, W> {
    /// What the sets of `family` lack, the nearest to completion first.
    #[inline]
    pub(super) fn lacks(&self, family: Family<W>) -> impl Iterator<Item = W> {
        self.stack.runs(family).flat_map(|(_, sets)| sets).map(move |&set| set & family.free)
    }

    /// Drops the sets that lack all that another does, and the attacker's sets through twin cells, which the
    /// defender pairs. `fresh` has the cells claimed since this was last done, and `paired` is shown the pairs.
    #[inline]
    pub(super) fn survey<'a>(
        &mut self,
        node: &Node<'a, W>,
        fresh: W,
        mut paired: impl FnMut([usize; 2]),
    ) -> Survey<'a, W> {
        let mut survey = Survey { node: *node, weights: W::NO_WEIGHTS, moves: W::EMPTY, gift: None };
        let (node, attacker) = (&mut survey.node, node.attacker);
        for side in Side::BOTH {
            node.families[side] = self.minimal(node.families[side], fresh);
        }
        let base = match (node.plies[0] == attacker || !is_endless(node), node.is_solo()) {
            (true, _) => RACING,
            (false, true) => PAIRING,
            (false, false) => HOLDING,
        };
        loop {
            let (free, his) = (node.free(), node.families[!attacker].free);
            free.elements().for_each(|cell| (self.common[cell], survey.weights[cell]) = (free, 0.0));
            for (side, share) in [(attacker, 1.0), (!attacker, DEFENDER)] {
                let family = node.families[side];
                for (missing, sets) in self.stack.runs(family) {
                    // A threat that is not part of a forcing line is usually wasted.
                    let wasted = missing == 2 && side == attacker && node.plies[0] == attacker;
                    let weight =
                        share * base.powi(missing.min(40) as i32) * if wasted { THREAT } else { 1.0 };
                    for lack in sets.iter().map(|&set| set & family.free) {
                        lack.elements().for_each(|cell| {
                            self.common[cell] &= lack;
                            survey.weights[cell] += weight;
                        });
                    }
                }
            }
            let mut twins = W::EMPTY;
            (survey.moves, survey.gift) = (free, None);
            for cell in free.elements() {
                let (bit, common) = (W::single(cell), self.common[cell]);
                for other in (common & !bit).elements() {
                    let (is_twin, pair) = (self.common[other].has(cell), bit | W::single(other));
                    if !is_twin || other < cell {
                        survey.moves &= !bit;
                    }
                    if !node.unbiased || his.has(cell) {
                        continue;
                    }
                    if is_twin && (twins & pair).is_empty() {
                        twins |= pair;
                        paired([cell, other]);
                    } else if common == pair && self.twos(node.families[attacker]).any(|two| two == pair) {
                        survey.gift = Some([other, cell]);
                    }
                }
            }
            if twins.is_empty() {
                return survey;
            }
            node.families[attacker] =
                self.stack.retain(node.families[attacker], |set| (set & twins).is_empty());
        }
    }

    /// The pairs of cells that a set of `family` lacks, if none lacks fewer.
    #[inline]
    pub(super) fn twos(&self, family: Family<W>) -> impl Iterator<Item = W> {
        let run = self.stack.nearest(family).filter(|&(missing, _)| missing == 2);
        run.map_or(&[][..], |(_, sets)| sets).iter().map(move |&set| set & family.free)
    }

    /// `family` without the sets that lack all that a set through `fresh` does.
    #[inline]
    fn minimal(&mut self, family: Family<W>, fresh: W) -> Family<W> {
        if ((family.owned | family.free) & fresh).is_empty() {
            return family;
        }
        let (sets, shrunk) = (self.stack.sets(family), &mut self.scratch);
        shrunk.clear();
        shrunk.extend(sets.iter().filter(|&&set| !(set & fresh).is_empty()).take(COMPARISONS / sets.len()));
        // Each shrunk set keeps out the later ones that it makes redundant.
        let mut seen = 0;
        self.stack.retain(family, |set| {
            let is_next = shrunk.get(seen) == Some(&set);
            let earlier = if is_next { &shrunk[..seen] } else { &shrunk[..] };
            seen += usize::from(is_next);
            earlier.iter().fold(true, |keep, &other| keep & !(other & family.free & !set).is_empty())
        })
    }

    /// The cells of the sets that are linked to the first set of `family` by shared free cells.
    #[inline]
    pub(super) fn component(&self, family: Family<W>) -> W {
        let sets = self.stack.sets(family);
        let mut cells = sets[0] & family.free;
        loop {
            let grow =
                |cells: W, &set: &W| if (set & cells).is_empty() { cells } else { cells | set & family.free };
            let grown = sets.iter().fold(cells, grow);
            if grown == cells || grown == family.free {
                return grown;
            }
            cells = grown;
        }
    }

    /// The games on the components of a solo position, unless there is only one.
    #[inline]
    pub(super) fn components<'a>(&mut self, node: &Node<'a, W>) -> Vec<Node<'a, W>> {
        let (mut parts, mut rest) = (Vec::new(), node.families[node.attacker]);
        while !rest.free.is_empty() {
            let (cells, mut part) = (self.component(rest), *node);
            if cells == node.free() {
                break;
            }
            part.families[node.attacker] = self.stack.retain(rest, |set| !(set & cells).is_empty());
            rest = self.stack.retain(rest, |set| (set & cells).is_empty());
            parts.push(part);
        }
        parts
    }

    /// What claiming each cell adds to the Erdős-Selfridge potential of `family`, or takes from it.
    #[inline]
    pub(super) fn dangers(&mut self, family: Family<W>) -> impl Iterator<Item = (usize, f64)> {
        family.free.elements().for_each(|cell| self.dangers[cell] = 0.0);
        for (missing, sets) in self.stack.runs(family) {
            let weight = 1.0 / (1u64 << missing.min(32)) as f64;
            sets.iter().for_each(|&set| {
                (set & family.free).elements().for_each(|cell| self.dangers[cell] += weight)
            });
        }
        family.free.elements().map(|cell| (cell, self.dangers[cell]))
    }
}
