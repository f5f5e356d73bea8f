//! How soon Dominator wins against Staller.
//!
//! Only the undominated vertices and the free ones matter, so far more lines of play meet than in a search of the
//! listed dominating sets.

use posgame_game::{BySide, Side};

use crate::budget::{Budget, Exhausted};
use crate::cache::Cache;
use crate::family::heaviest;
use crate::word::Word;

/// The most wins, and the most losses, that are kept for one set of undominated vertices.
const KEPT: usize = 64;
/// A pairing is sought only if the undominated vertices are at most so many more than two for each claim.
const UNPAIRED: usize = 4;
/// In the order of her moves and of his: what a neighbourhood's weight is multiplied by for each free vertex, and the
/// share of its cost that is added.
const URGENCY: BySide<(f32, f32)> = BySide::new((0.7, 0.1), (0.3, 0.01));
/// More than the rounding error in a sum of costs.
const ROUNDING: f32 = 1e-2;

/// The free vertices that Dominator's strategy may claim, if she wins.
type Zone<W> = Option<W>;

/// What is known about one set of undominated vertices at one ply.
#[derive(Clone)]
struct Known<W> {
    /// She wins if all of one of these are free.
    zones: Vec<W>,
    /// She loses if the free vertices lie in one of these.
    losses: Vec<W>,
}

impl<W> Default for Known<W> {
    fn default() -> Self {
        Self { zones: Vec::new(), losses: Vec::new() }
    }
}

#[derive(Clone)]
pub(super) struct Dominator<W> {
    neighbourhoods: Vec<W>,
    /// Under the undominated vertices, the plies left, and the horizon unless those plies alternate.
    table: Cache<(W, u16, u16), Known<W>>,
}

/// A position, and the plies to come. The last is Dominator's.
#[derive(Clone, Copy)]
struct Node<'a, W> {
    undominated: W,
    free: W,
    plies: &'a [Side],
    claims: usize,
    /// The horizon, or 0 if the plies alternate.
    clock: u16,
}

impl<W: Word> Dominator<W> {
    pub fn new(neighbourhoods: Vec<W>, bytes: usize) -> Self {
        Self { neighbourhoods, table: Cache::new(bytes, 1) }
    }

    /// Whether she wins in `plies`, the last before `horizon`, and a move with which the mover gets its way.
    pub fn ask(
        &self,
        [undominated, free]: [W; 2],
        plies: &[Side],
        horizon: usize,
        budget: &mut Budget,
    ) -> Result<(bool, Option<usize>), Exhausted> {
        let claims = plies.iter().filter(|&&side| side == Side::Maker).count();
        let clock = if plies.windows(2).all(|pair| pair[0] != pair[1]) { 0 } else { horizon as u16 };
        let (zone, decisive) = self.visit(Node { undominated, free, plies, claims, clock }, true, budget)?;
        Ok((zone.is_some(), decisive))
    }

    /// The table keeps no moves, so it does not answer for the `root`.
    fn visit(
        &self,
        mut node: Node<W>,
        root: bool,
        budget: &mut Budget,
    ) -> Result<(Zone<W>, Option<usize>), Exhausted> {
        let Node { undominated, plies, claims, clock, .. } = node;
        if undominated.is_empty() || claims == 0 {
            return Ok((undominated.is_empty().then_some(W::EMPTY), None));
        }
        budget.spend()?;
        let (rows, attacks, mut useful) = (&self.neighbourhoods, plies[0] == Side::Maker, W::EMPTY);
        for lack in undominated.elements().map(|v| rows[v] & node.free) {
            if lack.is_empty() {
                return Ok((None, None));
            }
            if lack.without_first().is_empty() {
                let zone = if attacks { self.play(node, lack.first(), budget)? } else { None };
                return Ok((zone, (zone.is_some() == attacks).then(|| lack.first())));
            }
            useful |= lack;
        }
        node.free = useful;
        let key = (undominated, plies.len() as u16, clock);
        let recall = |known: &Known<W>| match known.zones.iter().find(|&&zone| (zone & !useful).is_empty()) {
            Some(&zone) => Some(Some(zone)),
            None => known.losses.iter().any(|&loss| (useful & !loss).is_empty()).then_some(None),
        };
        if !root && let Some(zone) = self.table.find(&key, recall) {
            return Ok((zone, None));
        }
        let Some((moves, weights)) = self.survey(node) else { return Ok((None, None)) };
        let may_pair = !attacks && clock == 0 && undominated.len() <= 2 * claims + UNPAIRED;
        let (zone, decisive) =
            match may_pair.then(|| self.pair_off([undominated, useful], claims, false)).flatten() {
                Some((zone, _)) => (Some(zone), None),
                None => self.branch(node, moves, &weights, budget)?,
            };
        let heap = |known: &Known<W>| (known.zones.capacity() + known.losses.capacity()) * size_of::<W>();
        self.table.update(key, heap, |known| {
            let (list, set) = zone.map_or((&mut known.losses, useful), |zone| (&mut known.zones, zone));
            let news = |old: W| if zone.is_some() { set & !old } else { old & !set };
            list.retain(|&old| !news(old).is_empty());
            list.truncate(KEPT - 1);
            list.insert(0, set);
        });
        Ok((zone, decisive))
    }

    /// The moves worth trying and their weights, unless her claims are too few even if he passes.
    ///
    /// A vertex costs its share of the claim that dominates most along with it. No claim pays off more than a whole one.
    #[inline]
    fn survey(&self, Node { undominated, free, plies, claims, .. }: Node<W>) -> Option<(W, W::Weights)> {
        let (rows, (base, share)) = (&self.neighbourhoods, URGENCY[plies[0]]);
        let (mut gains, mut paid, mut weights, mut total) =
            (W::NO_WEIGHTS, W::NO_WEIGHTS, W::NO_WEIGHTS, 0.0);
        free.elements().for_each(|v| gains[v] = (rows[v] & undominated).len() as f32);
        for lack in undominated.elements().map(|v| rows[v] & free) {
            let cost = 1.0 / lack.elements().map(|v| gains[v]).fold(0.0, f32::max);
            let urgency = base.powi(lack.len() as i32) + share * cost;
            total += cost;
            lack.elements().for_each(|v| (paid[v], weights[v]) = (paid[v] + cost, weights[v] + urgency));
        }
        let slack = claims as f32 - total + ROUNDING;
        let moves = W::of(free.elements().filter(|&v| plies[0] == Side::Breaker || 1.0 - paid[v] <= slack));
        (slack >= 0.0).then_some((moves, weights))
    }

    /// Tries `moves`, the heaviest first, until one gives the mover its way.
    #[inline]
    fn branch(
        &self,
        node: Node<W>,
        mut moves: W,
        weights: &W::Weights,
        budget: &mut Budget,
    ) -> Result<(Zone<W>, Option<usize>), Exhausted> {
        let (rows, attacks, mut whole) = (&self.neighbourhoods, node.plies[0] == Side::Maker, W::EMPTY);
        while let Some(v) = heaviest(weights, moves) {
            let zone = self.play(node, v, budget)?;
            if zone.is_some() == attacks {
                return Ok((zone, Some(v)));
            }
            // A vertex that dominates nothing more serves neither side better. Her zone then needs this one instead.
            let (rest, bit) = (node.undominated & !rows[v], W::single(v));
            moves &= zone.unwrap_or(moves) & !bit;
            let lesser = W::of(moves.elements().filter(|&w| (rows[w] & rest).is_empty()));
            whole |= zone.unwrap_or(W::EMPTY) | if lesser.is_empty() { W::EMPTY } else { bit };
            moves &= !lesser;
        }
        Ok(((!attacks).then_some(whole), None))
    }

    /// Greedily seeks at most so many disjoint `pairs` such that each neighbourhood that she has not met holds one,
    /// but for those that her `spare` claim meets. Returns the vertices used, and that claim if it is needed.
    #[inline]
    pub fn pair_off(
        &self,
        [mut open, all]: [W; 2],
        mut pairs: usize,
        spare: bool,
    ) -> Option<(W, Option<usize>)> {
        let (rows, mut free, mut claim) = (&self.neighbourhoods, all, None);
        while let Some(lack) = open.elements().map(|v| rows[v] & free).min_by_key(|lack| lack.len()) {
            pairs = pairs.checked_sub(1)?;
            // A pair should dominate many, and take from few others.
            let worth = |one: W, other: W| 2 * (one & other).len() as i32 - (one ^ other).len() as i32;
            let choices =
                lack.elements().flat_map(|a| lack.elements().filter(move |&b| b > a).map(move |b| [a, b]));
            let pair @ [a, b] = match choices.max_by_key(|&[a, b]| worth(rows[a] & open, rows[b] & open)) {
                Some(pair) => pair,
                None if spare && !lack.is_empty() && claim.replace(lack.first()).is_none() => {
                    [lack.first(); 2]
                }
                None => return None,
            };
            (open, free) = (open & !(rows[a] & rows[b]), free & !W::of(pair));
        }
        Some((all & !free, claim))
    }

    /// Her win, if she has one when the mover claims `v`.
    #[inline]
    fn play(&self, node: Node<W>, v: usize, budget: &mut Budget) -> Result<Zone<W>, Exhausted> {
        let (mut next, bit) =
            (Node { free: node.free & !W::single(v), plies: &node.plies[1..], ..node }, W::single(v));
        if node.plies[0] == Side::Breaker {
            return Ok(self.visit(next, false, budget)?.0);
        }
        (next.undominated, next.claims) = (node.undominated & !self.neighbourhoods[v], node.claims - 1);
        Ok(self.visit(next, false, budget)?.0.map(|zone| zone | bit))
    }
}
