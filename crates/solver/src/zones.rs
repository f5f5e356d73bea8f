//! The tuned search, for unbiased Maker-Breaker games.

use crate::family::Family;
use crate::search::{Search, Verdict};
use crate::symmetry::Orbits;
use crate::table::Exhausted;
use crate::word::Word;

impl<W: Word> Search<'_, W> {
    /// Whether Maker completes a set of `family` in `turns` moves. No set may be complete already.
    pub fn maker_breaker(
        &mut self,
        family: Family<W>,
        her_move: bool,
        turns: usize,
    ) -> Result<Verdict<W>, Exhausted> {
        if her_move && let Some(verdict) = self.quick_win(family) {
            return Ok(verdict);
        }
        self.expand(family, her_move, turns, &self.orbits([family.owned, family.free]))
    }

    /// The zone of Maker's win, if she has one.
    fn zone(&mut self, family: Family<W>, her_move: bool, turns: usize) -> Result<Option<W>, Exhausted> {
        self.memory.budget.spend()?;
        if her_move {
            if let Some(verdict) = self.quick_win(family) {
                return Ok(verdict.zone);
            }
        } else if let Some((1, sets)) = self.memory.stack.nearest(family) {
            let threat = sets[0] & family.free;
            if let Some(&other) = sets.iter().find(|&&set| set & family.free != threat) {
                return Ok(Some(threat | other & family.free));
            }
            let rest = self.memory.stack.block(family, threat.first());
            return Ok(self.zone(rest, true, turns)?.map(|zone| zone | threat));
        }
        let (least_turns, least_potential) = if her_move { (3, 0.5) } else { (2, 1.0) };
        if turns < least_turns || self.memory.stack.potential(family) < least_potential {
            return Ok(None);
        }
        let plies = 2 * turns as u32 - u32::from(her_move);
        self.recall([family.owned, family.free], plies, |search, orbits| {
            search.expand(family, her_move, turns, orbits)
        })
    }

    /// A move that completes a set or makes two threats.
    #[inline]
    fn quick_win(&self, family: Family<W>) -> Option<Verdict<W>> {
        let win = |element: W, zone| Some(Verdict { zone: Some(zone), decisive: Some(element.first()) });
        match self.memory.stack.nearest(family)? {
            (1, sets) => win(sets[0] & family.free, sets[0] & family.free),
            (2, sets) => {
                let (pairs, mut seen) = (sets.iter().map(|&set| set & family.free), W::EMPTY);
                for pair in pairs.clone() {
                    // Two sets may lack the same pair, which is only one threat.
                    if !(pair & seen).is_empty()
                        && let Some(other) =
                            pairs.clone().find(|&other| other != pair && !(other & pair).is_empty())
                    {
                        return win(pair & other, pair | other);
                    }
                    seen |= pair;
                }
                None
            }
            _ => None,
        }
    }

    fn expand(
        &mut self,
        family: Family<W>,
        her_move: bool,
        turns: usize,
        orbits: &Orbits<W>,
    ) -> Result<Verdict<W>, Exhausted> {
        let mut weights = [0.0; _];
        self.memory.stack.weigh(family, &mut weights);
        let turns = turns - usize::from(her_move);
        self.branch(her_move, family.free, &weights, orbits, |search, element| {
            let stack = &mut search.memory.stack;
            let rest =
                if her_move { stack.claim(family, element, turns) } else { stack.block(family, element) };
            search.zone(rest, !her_move, turns)
        })
    }
}
