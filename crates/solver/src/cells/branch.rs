//! The moves of a position that the table does not know.

use super::reduce::Survey;
use super::search::{Search, is_endless, solo};
use super::{Verdict, Win};
use crate::budget::Exhausted;
use crate::family::heaviest;
use crate::node::Node;
use crate::word::Word;

/// In a narrow search, a move counts as one more quiet move for every so many that are heavier.
const WIDTH: usize = 4;
/// The defender's moves after which a pairing is sought, and the shortfall that counts as far from one.
const CANDIDATES: usize = 12;
const SHORTFALL: usize = 6;

impl<W: Word> Search<'_, W> {
    /// Tries the shortcuts, and then the moves that are left.
    pub(super) fn expand(
        &mut self,
        survey: &Survey<W>,
        threat: Option<W>,
        quiet: Option<u8>,
    ) -> Result<Verdict<W>, Exhausted> {
        let (node, mut moves) = (&survey.node, survey.moves & threat.unwrap_or(survey.moves));
        let (attacks, hers) = (node.plies[0] == node.attacker, node.families[node.attacker]);
        if node.unbiased && attacks {
            if node.is_solo() {
                let parts = self.components(node);
                for part in &parts {
                    let verdict = self.visit(part, W::EMPTY, quiet)?;
                    if verdict.win.is_some() {
                        return Ok(verdict);
                    }
                }
                if !parts.is_empty() {
                    return Ok(Verdict::LOST);
                }
            }
            if let Some([cell, _]) = survey.gift.filter(|_| is_endless(node)) {
                return self.forced(node, cell, W::EMPTY, quiet);
            }
            let potential = self.stack.potential(hers);
            if potential < 1.0 {
                moves &= W::of(
                    self.dangers(hers).filter(|(_, danger)| potential + danger >= 1.0).map(|(cell, _)| cell),
                );
            }
            if moves.is_empty() || quiet.is_none() && self.pairs_off(hers) {
                return Ok(Verdict::LOST);
            }
        }
        let easier = match quiet {
            // Most replies are poor, and lose to few quiet moves.
            Some(quiet @ 2..) if attacks => {
                Some(self.visit(node, W::EMPTY, Some(quiet - 1))?).filter(|verdict| verdict.win.is_some())
            }
            _ if node.unbiased => self.force(node, quiet)?,
            _ => None,
        };
        if let Some(verdict) = easier {
            return Ok(verdict);
        }
        if !attacks && !node.is_solo() && quiet.is_none() {
            let verdict = self.visit(&solo(node), W::EMPTY, None)?;
            if verdict.win.is_none() {
                return Ok(verdict);
            }
        }
        let mut first = None;
        if !attacks && node.unbiased && node.is_solo() && quiet.is_none() {
            match self.nearest_pairing(survey) {
                Some((cell, 0)) => return Ok(Verdict::held(cell)),
                nearest => first = nearest.map(|(cell, _)| cell),
            }
        }
        self.branch(survey, moves, first, threat.unwrap_or(W::EMPTY), quiet)
    }

    /// The one among the defender's heaviest moves that leaves him fewest cells short of a pairing, and how many.
    fn nearest_pairing(&mut self, survey: &Survey<W>) -> Option<(usize, usize)> {
        let (hers, mut moves, mut best) = (survey.node.families[survey.node.attacker], survey.moves, None);
        for _ in 0..CANDIDATES {
            let Some(cell) = heaviest(&survey.weights, moves) else { break };
            let (mark, most) = (self.stack.mark(), best.map_or(SHORTFALL, |(_, least)| least));
            let rest = self.stack.block(hers, cell);
            let shortfall = self.pairing.shortfall(self.stack.sets(rest), rest.free, most);
            self.stack.release(mark);
            if shortfall < most {
                best = Some((cell, shortfall));
            }
            if shortfall == 0 {
                break;
            }
            moves &= !W::single(cell);
        }
        best
    }

    /// The verdict if the mover may as well claim `cell`.
    #[inline]
    pub(super) fn forced(
        &mut self,
        node: &Node<W>,
        cell: usize,
        fresh: W,
        quiet: Option<u8>,
    ) -> Result<Verdict<W>, Exhausted> {
        let (win, attacks) = (self.play(node, cell, fresh, quiet)?, node.plies[0] == node.attacker);
        Ok(Verdict { win, decisive: (win.is_some() == attacks).then_some(cell as u8) })
    }

    /// The attacker's win, if she has one when the mover claims `cell`.
    #[inline]
    fn play(
        &mut self,
        node: &Node<W>,
        cell: usize,
        fresh: W,
        quiet: Option<u8>,
    ) -> Result<Option<Win<W>>, Exhausted> {
        let (mark, bit, attacks) = (self.stack.mark(), W::single(cell), node.plies[0] == node.attacker);
        let child = node.after(Some(cell), &mut self.stack);
        let win = self.visit(&child, fresh | bit, quiet)?.win;
        self.stack.release(mark);
        let used = bit & node.families[node.attacker].free;
        Ok(win.map(|Win { zone, claims }| Win { zone: zone | used, claims: claims + u16::from(attacks) }))
    }

    /// Tries `moves`, the heaviest first, until one gives the mover its way. A reply outside the zone of a win is
    /// beaten by the same strategy, so the defender tries only those that build or lie in all zones.
    fn branch(
        &mut self,
        survey: &Survey<W>,
        mut moves: W,
        mut first: Option<usize>,
        threat: W,
        quiet: Option<u8>,
    ) -> Result<Verdict<W>, Exhausted> {
        let Survey { node, weights, .. } = survey;
        let (attacks, building) = (node.plies[0] == node.attacker, node.families[!node.attacker].free);
        let (mut whole, mut deferred, mut tried) = (Win { zone: threat, claims: 0 }, W::EMPTY, 0);
        let mut urgent = moves;
        if !threat.is_empty() && !attacks {
            whole.claims = threat.len() as u16;
        }
        while let Some(cell) = first.take().or_else(|| {
            [urgent & !deferred, !deferred, moves]
                .into_iter()
                .find_map(|among| heaviest(weights, moves & among))
        }) {
            let bit = W::single(cell);
            let quiet = match quiet {
                Some(quiet) if attacks => match quiet.checked_sub(1 + (tried / WIDTH) as u8) {
                    None => break,
                    left => left,
                },
                _ => quiet,
            };
            let post = self
                .crew
                .and_then(|crew| crew.post(&(node.layers(), cell, quiet), node.claims[node.attacker]));
            if tried > 0 && !deferred.has(cell) && post.as_ref().is_some_and(|post| post.was_taken()) {
                deferred |= bit;
                continue;
            }
            (moves, tried) = (moves & !bit, tried + 1);
            match self.play(node, cell, W::EMPTY, quiet)? {
                win if win.is_some() == attacks => return Ok(Verdict { win, decisive: Some(cell as u8) }),
                Some(Win { zone, claims }) => {
                    whole = Win { zone: whole.zone | zone, claims: whole.claims.max(claims) };
                    (moves, urgent) = (moves & (zone | building), urgent & zone);
                }
                None => {}
            }
        }
        Ok(Verdict { win: (!attacks).then_some(whole), decisive: None })
    }
}
