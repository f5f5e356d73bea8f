//! The tuned search, for unbiased Maker-Breaker games.
//!
//! A win comes with its zone. The same strategy beats every reply outside that zone, so Breaker need only
//! try replies that lie in the zones of all his replies so far.

use crate::family::{Family, heaviest};
use crate::search::{Search, Verdict};
use crate::symmetry::Orbits;
use crate::table::Exhausted;
use crate::word::Word;

const DECAY: f32 = 0.25;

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
        let position = self.game.symmetry.relabel(&self.game.board, [family.owned, family.free]);
        let orbits = self.game.symmetry.orbits(&self.game.board, &position);
        if her_move {
            self.maker_moves(family, turns, &orbits)
        } else {
            self.breaker_moves(family, turns, &orbits)
        }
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
        let (board, symmetry) = (&self.game.board, &self.game.symmetry);
        let position = symmetry.relabel(board, [family.owned, family.free]);
        let plies = 2 * turns as u32 - u32::from(her_move);
        if let Some(zone) = self.memory.table.get(board, &position, plies, self.width) {
            return Ok(zone);
        }
        let orbits = symmetry.orbits(board, &position);
        let verdict = if her_move {
            self.maker_moves(family, turns, &orbits)
        } else {
            self.breaker_moves(family, turns, &orbits)
        }?;
        self.memory.table.put(board, &position, plies, self.width, verdict.zone);
        Ok(verdict.zone)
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

    fn maker_moves(
        &mut self,
        family: Family<W>,
        turns: usize,
        orbits: &Orbits<W>,
    ) -> Result<Verdict<W>, Exhausted> {
        let (mut weights, mut untried, mark) = ([0.0; _], family.free, self.memory.stack.mark());
        self.memory.stack.weigh(family, DECAY, &mut weights);
        for _ in 0..self.width {
            let Some(element) = heaviest(&weights, untried) else { break };
            let rest = self.memory.stack.claim(family, element, turns - 1);
            let zone = self.zone(rest, false, turns - 1)?;
            self.memory.stack.release(mark);
            if let Some(zone) = zone {
                return Ok(Verdict { zone: Some(zone | W::single(element)), decisive: Some(element) });
            }
            untried &= !orbits.of(element);
        }
        Ok(Verdict::LOST)
    }

    fn breaker_moves(
        &mut self,
        family: Family<W>,
        turns: usize,
        orbits: &Orbits<W>,
    ) -> Result<Verdict<W>, Exhausted> {
        let (mut weights, mut untried, mark) = ([0.0; _], family.free, self.memory.stack.mark());
        self.memory.stack.weigh(family, DECAY, &mut weights);
        let (mut whole, mut mirrored) = (None, W::EMPTY);
        while let Some(element) = heaviest(&weights, untried & !mirrored) {
            let rest = self.memory.stack.block(family, element);
            let zone = self.zone(rest, true, turns)?;
            self.memory.stack.release(mark);
            let Some(zone) = zone else { return Ok(Verdict { zone: None, decisive: Some(element) }) };
            *whole.get_or_insert(zone) |= zone;
            untried &= zone;
            mirrored |= orbits.of(element);
        }
        // Replies left untried are beaten by mirror images of the strategies found.
        let zone = whole.map(|zone| if untried.is_empty() { zone } else { orbits.closure(zone) });
        Ok(Verdict { zone, decisive: None })
    }
}
