//! Potentials on listed sets, for the sides that shun sets, offer and pick.

use posgame_game::{Element, Family, Game, Goal, Move, Offer, Player, Position, Rules, Side, Stop, View};
use posgame_graphs::{Edge, Vertex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{EVEN, LIGHTEST, SPOIL, STARVE, keep};
use crate::cells::{Scales, shuffled, weights};
use crate::textbook::growth;

/// How much more a set weighs if one claim completes it: for its filler, and for the other side.
const FATAL: [f64; 2] = [1e18, 1e9];
/// Waiter chooses among this many times the cells that she offers.
const CHOICE: usize = 4;

/// A player of listed sets, or of the neighbourhoods in a domination game.
pub struct Weigher {
    side: Side,
    scales: Scales,
    /// Every set that has been within one turn of the opponent. Some have been blocked since.
    threats: Vec<u32>,
    /// The cells that are still to claim in a turn that leaves only the rest of such a set.
    rest: Option<Vec<Element>>,
}

impl Weigher {
    pub fn new(game: &Game, side: Side, seed: u64) -> Self {
        let weights = |filler, family: &Family| {
            let mut weights = weights(family, growth(game, filler));
            let boost = FATAL[usize::from(filler != side)];
            weights.iter_mut().take(2).for_each(|weight| *weight *= boost);
            weights
        };
        let free = shuffled(game, seed).into_iter().map(|cell| cell.ends()[0]);
        let scales = Scales::new(game, weights, !game.rules.has_offers(), free);
        let (sets, reach) = (scales.families[!side].sets(), game.schedule.bias()[!side] as usize);
        let threats = (0..).zip(sets).filter(|(_, cells)| cells.len() <= reach).map(|(set, _)| set).collect();
        Self { side, scales, threats, rest: None }
    }

    /// Heavy cells of nearly equal weight that share no set, so that the potential hardly falls.
    fn even(&mut self, size: usize) -> Vec<Vertex> {
        let (leaders, scales, mut met) =
            (self.scales.leaders(CHOICE * size), &self.scales, FxHashSet::default());
        let (mut apart, others): (Vec<Vertex>, Vec<_>) = leaders.into_iter().partition(|&v| {
            let is_apart = scales.live_at(v).all(|(_, set, _)| !met.contains(&set));
            met.extend(scales.live_at(v).filter(|_| is_apart).map(|(_, set, _)| set));
            is_apart
        });
        let weight = |v| scales.weight(v).unwrap_or(0.0);
        let merit = |window: &[Vertex]| {
            weight(window[size - 1]) * (weight(window[size - 1]) / weight(window[0])).powi(2)
        };
        let windows = apart.windows(size).filter(|window| weight(window[size - 1]) > 0.0);
        if let Some(best) = windows.max_by(|a, b| merit(a).total_cmp(&merit(b))) {
            return best.to_vec();
        }
        apart.extend(others);
        apart.sort_by(|&u, &v| weight(v).total_cmp(&weight(u)));
        apart.truncate(size);
        apart
    }

    /// The heaviest cells of the heaviest set at the heaviest cell, and others if the offer must be `full`.
    fn together(&mut self, size: usize, full: bool) -> Vec<Vertex> {
        let (leaders, scales) = (self.scales.leaders(if full { 2 * size } else { 1 }), &self.scales);
        let set = scales.live_at(leaders[0]).max_by(|a, b| a.2.total_cmp(&b.2));
        let mut cells =
            Vec::from_iter(set.into_iter().flat_map(|(filler, set, _)| scales.free_in(filler, set)));
        cells.sort_by_key(|&v| std::cmp::Reverse(scales.weight(v).map(f64::to_bits)));
        let mut seen = FxHashSet::default();
        cells.into_iter().chain(leaders).filter(|&v| seen.insert(v)).take(size).collect()
    }
}

impl Player for Weigher {
    fn claim(&mut self, _view: &View) -> Result<Move, Stop> {
        Ok(Move { element: Edge::cell(self.scales.best().ok_or(Stop::Quit)?), case: Some(&LIGHTEST) })
    }

    /// Enforcer wins by leaving no more than Avoider must take, all of one set. In a domination game it is Avoider
    /// who wins so, with a neighbourhood.
    fn extend(&mut self, view: &View) -> Result<Option<Move>, Stop> {
        let (filler, scales) = (!self.side, &self.scales);
        if self.rest.is_none()
            && let Some(set) = std::iter::from_fn(|| self.threats.pop())
                .find(|&set| scales.families[filler].lacking(set).is_some())
        {
            let left = FxHashSet::from_iter(scales.free_in(filler, set).map(Edge::cell));
            let is_taken = |cell: &Element| view.position.owner(*cell).is_none() && !left.contains(cell);
            self.rest = Some(view.game.elements().filter(is_taken).collect());
        }
        Ok(self.rest.as_mut().and_then(Vec::pop).map(|element| Move { element, case: Some(&STARVE) }))
    }

    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        let (size, forces) = (view.left as usize, view.game.rules == Rules::WaiterClient);
        // Cells of one set spoil it for Client, and cells of one neighbourhood make him dominate.
        let (cells, case) = match forces == matches!(view.game.goal, Goal::Sets(_)) {
            true => (self.even(size), &EVEN),
            false => (self.together(size, forces), &SPOIL),
        };
        Ok(Offer { elements: cells.into_iter().map(Edge::cell).collect(), case: Some(case) })
    }

    /// A set with two cells of the offer is lost to him whatever he keeps, so it does not count.
    fn pick(&mut self, view: &View, offer: &[Element]) -> Result<Move, Stop> {
        let (sets, mut hits) =
            (|cell: &Element| self.scales.live_at(cell.ends()[0]), FxHashMap::<u32, u32>::default());
        offer.iter().flat_map(sets).for_each(|(_, set, _)| *hits.entry(set).or_default() += 1);
        let counts = |set: &u32| hits[set] == 1 || !matches!(view.game.goal, Goal::Sets(_));
        keep(view, offer, |cell| {
            sets(&cell).filter(|(_, set, _)| counts(set)).map(|(_, _, weight)| weight).sum()
        })
    }

    fn observe(&mut self, game: &Game, _position: &Position, side: Side, element: Element) {
        let v = element.ends()[0];
        self.scales.observe(side, v);
        let (family, reach) = (&self.scales.families[side], game.schedule.bias()[side]);
        let is_near = |set: &u32| family.lacking(*set).is_some_and(|lacking| lacking <= reach);
        self.threats
            .extend(family.through(v).iter().copied().filter(|set| side != self.side && is_near(set)));
    }
}
