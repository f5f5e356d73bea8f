//! Win now, block now, or else follow the weights of Erdős and Selfridge, in Beck's form under a bias.

use std::collections::BTreeSet;

use posgame_game::{BySide, Case, Element, Family, Game, Goal, Move, Player, Position, Side, Stop, View};
use posgame_graphs::{Edge, Vertex};

use super::{BLOCK, WEIGHT, WIN, shuffled};

/// The sets that one side would fill.
#[derive(Clone)]
struct Front {
    family: Family,
    /// The weight of a live set, by the number of cells that it lacks.
    weights: Vec<f64>,
    /// The claims in a turn of the filler.
    reach: u32,
    /// Every set that has been within its reach. Some have been blocked since.
    threats: Vec<u32>,
    /// The sets whose weight has changed since the cells were ranked.
    changed: Vec<u32>,
    /// All sets before this one are blocked.
    first_live: u32,
}

impl Front {
    fn new(game: &Game, side: Side) -> Self {
        let (family, bias) = (Family::of(game, side), game.schedule.bias());
        let sizes = || family.sets().iter().map(Vec::len);
        let (least, most) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
        let halvings = f64::from(1 + bias[!side]).log2() / f64::from(bias[side]);
        // Large sets are weighed against the smallest, which keeps their weights within range.
        let origin = if halvings * least as f64 > 500.0 { least as f64 } else { 0.0 };
        let weight = |lacking| ((origin - lacking as f64) * halvings).clamp(-900.0, 900.0).exp2();
        let threats =
            (0..).zip(sizes()).filter(|&(_, size)| size <= bias[side] as usize).map(|(set, _)| set).collect();
        let weights = (0..=most).map(weight).collect();
        Self { family, weights, reach: bias[side], threats, changed: Vec::new(), first_live: 0 }
    }

    fn note(&mut self, v: Vertex, filled: bool) {
        for &set in self.family.through(v) {
            let Some(lacking) = self.family.lacking(set) else { continue };
            self.changed.push(set);
            self.threats.extend((filled && lacking == self.reach + 1).then_some(set));
        }
        if filled { _ = self.family.fill(v) } else { self.family.block(v) }
    }

    /// What each live set at `v` lacks.
    fn live_at(&self, v: Vertex) -> impl Iterator<Item = u32> {
        self.family.through(v).iter().filter_map(|&set| self.family.lacking(set))
    }

    fn cells(&self, set: u32) -> impl Iterator<Item = Vertex> {
        self.family.sets()[set as usize].iter().copied()
    }

    /// The newest live set that the filler can finish with `claims`. A full one has ended the filler's task.
    fn threat(&mut self, claims: u32) -> Option<u32> {
        while self.threats.pop_if(|set| self.family.lacking(*set).is_none()).is_some() {}
        let is_near =
            |&set: &u32| self.family.lacking(set).is_some_and(|lacking| (1..=claims).contains(&lacking));
        self.threats.iter().copied().rfind(is_near)
    }

    /// The cells that lie in every live set.
    fn transversals(&mut self) -> impl Iterator<Item = Vertex> {
        let (sets, live) = (self.family.sets().len() as u32, self.family.live());
        self.first_live =
            (self.first_live..sets).find(|&set| self.family.lacking(set).is_some()).unwrap_or(sets);
        let this = &*self;
        let cells = (live > 0).then(|| this.cells(this.first_live)).into_iter().flatten();
        cells.filter(move |&v| this.family.through(v).len() >= live && this.live_at(v).count() == live)
    }
}

/// A player of listed sets, or of the neighbourhoods in a domination game. A move weighs again only the cells
/// that share a live set with a new claim.
#[derive(Clone)]
pub struct Potential {
    side: Side,
    fronts: BySide<Front>,
    /// For each free cell, its weight as bits, which order as the weights do, and a random rank for ties.
    keys: Vec<Option<(u64, u32)>>,
    ranking: BTreeSet<((u64, u32), Vertex)>,
    /// The cells that are still to claim of a set that it finishes in this turn.
    finish: Vec<Vertex>,
}

impl Potential {
    pub fn new(game: &Game, side: Side, seed: u64) -> Self {
        let (fronts, keys) =
            (BySide::from_fn(|side| Front::new(game, side)), vec![None; game.board.vertices()]);
        let mut player = Self { side, fronts, keys, ranking: BTreeSet::new(), finish: Vec::new() };
        (0..).zip(shuffled(game, seed)).for_each(|(rank, cell)| player.rank(cell.ends()[0], rank));
        player
    }

    /// Sums the weights afresh, since subtracting those of very different sizes would leave only rounding errors.
    fn rank(&mut self, v: Vertex, rank: u32) {
        let weigh =
            |front: &Front| front.live_at(v).fold(0.0, |sum, lacking| sum + front.weights[lacking as usize]);
        let key = ((weigh(&self.fronts[Side::Maker]) + weigh(&self.fronts[Side::Breaker])).to_bits(), rank);
        self.keys[v as usize] = Some(key);
        self.ranking.insert((key, v));
    }

    /// Takes `v` out of the ranking. Returns its rank for ties, if it was there.
    fn unrank(&mut self, v: Vertex) -> Option<u32> {
        let key = self.keys[v as usize].take()?;
        self.ranking.remove(&(key, v));
        Some(key.1)
    }

    fn refresh(&mut self) {
        let mut ranks = Vec::new();
        for side in Side::BOTH {
            let sets = std::mem::take(&mut self.fronts[side].changed);
            let cells = Vec::from_iter(sets.into_iter().flat_map(|set| self.fronts[side].cells(set)));
            ranks.extend(cells.into_iter().filter_map(|v| Some((v, self.unrank(v)?))));
        }
        ranks.into_iter().for_each(|(v, rank)| self.rank(v, rank));
    }

    /// A claim that ends the game in its favour within this turn.
    fn win(&mut self, view: &View) -> Option<Vertex> {
        let (side, is_free) = (self.side, |&v: &Vertex| self.keys[v as usize].is_some());
        let dominates = !matches!(view.game.goal, Goal::Sets(_));
        let builds = view.game.rules.builds(side);
        if dominates == builds {
            // Its task is to block every set.
            return self.fronts[!side].transversals().find(is_free);
        }
        if self.finish.is_empty() {
            let set = self.fronts[side].threat(view.left)?;
            self.finish = self.fronts[side].cells(set).filter(is_free).collect();
        }
        self.finish.pop()
    }

    fn choose(&mut self, view: &View) -> Option<(Vertex, &'static Case)> {
        if let Some(v) = self.win(view) {
            return Some((v, &WIN));
        }
        self.refresh();
        let theirs = &mut self.fronts[!self.side];
        let threat = theirs.threat(theirs.reach);
        let block = threat.and_then(|set| theirs.cells(set).max_by_key(|&v| self.keys[v as usize]));
        block.map(|v| (v, &BLOCK)).or(self.ranking.last().map(|&(_, v)| (v, &WEIGHT)))
    }
}

impl Player for Potential {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let (v, case) = self.choose(view).ok_or(Stop::Quit)?;
        Ok(Move { element: Edge::cell(v), case: Some(case) })
    }

    fn observe(&mut self, _game: &Game, _position: &Position, side: Side, element: Element) {
        let v = element.ends()[0];
        self.unrank(v);
        Side::BOTH.into_iter().for_each(|filler| self.fronts[filler].note(v, filler == side));
    }
}
