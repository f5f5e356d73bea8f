//! The weight of each free cell: the sum over the live sets that hold it.

use posgame_game::{BySide, Family, Game, Side};
use posgame_graphs::Vertex;

/// A running sum is made afresh once it has fallen by this factor, so rounding errors stay far below it.
const FALL: f64 = 1024.0;

/// The weight of a live set, by the number of cells that its filler lacks.
pub fn weights(family: &Family, growth: f64) -> Vec<f64> {
    let sizes = || family.sets().iter().map(Vec::len);
    let (least, most, halvings) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0), growth.log2());
    // Large sets are weighed against the smallest, which keeps their weights within range.
    let origin = if halvings * least as f64 > 500.0 { least as f64 } else { 0.0 };
    (0..=most).map(|lacking| ((origin - lacking as f64) * halvings).clamp(-900.0, 900.0).exp2()).collect()
}

#[derive(Clone, Copy, Default)]
struct Cell {
    weight: f64,
    /// The most that it has weighed since it was last summed.
    peak: f64,
    /// Breaks ties. `None` once the cell is claimed.
    rank: Option<u32>,
    is_stale: bool,
}

/// A claim costs one addition for each cell of each live set that holds it.
#[derive(Clone)]
pub struct Scales {
    /// The sets that each side would fill.
    pub families: BySide<Family>,
    weights: BySide<Vec<f64>>,
    cells: Vec<Cell>,
    stale: Vec<Vertex>,
    /// A tournament of the keys of the free cells, with the leaves in its second half.
    tree: Vec<u128>,
    prefers_light: bool,
}

impl Scales {
    /// `free` has the free cells, and a later one wins a tie.
    pub fn new(
        game: &Game,
        weights: impl Fn(Side, &Family) -> Vec<f64>,
        prefers_light: bool,
        free: impl Iterator<Item = Vertex>,
    ) -> Self {
        let (families, n) = (Family::both(game), game.board.vertices());
        let mut scales = Self {
            weights: BySide::from_fn(|side| weights(side, &families[side])),
            families,
            cells: vec![Cell::default(); n],
            stale: Vec::new(),
            tree: vec![0; 2 * n.max(1)],
            prefers_light,
        };
        for (rank, v) in (1..).zip(free) {
            scales.cells[v as usize] = Cell { weight: 0.0, peak: 1.0, rank: Some(rank), is_stale: true };
            scales.stale.push(v);
        }
        scales.stale.sort_unstable();
        scales
    }

    /// Gives the free cell `v` to `side`.
    pub fn observe(&mut self, side: Side, v: Vertex) {
        self.cells[v as usize].rank = None;
        self.enter(v, 0);
        for filler in Side::BOTH {
            let (family, weights) = (&mut self.families[filler], &self.weights[filler]);
            for &set in family.through(v) {
                let Some(lacking) = family.lacking(set).map(|lacking| lacking as usize) else { continue };
                let change = if filler == side { weights[lacking - 1] } else { 0.0 } - weights[lacking];
                // A long set whose weight is at the end of the range costs nothing.
                for &w in family.sets()[set as usize].iter().take_while(|_| change != 0.0) {
                    let cell = &mut self.cells[w as usize];
                    cell.weight += change;
                    cell.peak = cell.peak.max(cell.weight);
                    if !std::mem::replace(&mut cell.is_stale, true) {
                        self.stale.push(w);
                    }
                }
            }
            if filler == side { _ = family.fill(v) } else { family.block(v) }
        }
    }

    /// The heaviest free cell, or the lightest if it prefers that.
    pub fn best(&mut self) -> Option<Vertex> {
        while let Some(v) = self.stale.pop() {
            let Cell { weight, peak, rank, .. } = self.cells[v as usize];
            let Some(rank) = rank else { continue };
            let sum = || self.live_at(v).fold(0.0, |sum, (_, _, weight)| sum + weight);
            let (weight, peak) = if weight * FALL < peak { [sum(); 2].into() } else { (weight, peak) };
            self.cells[v as usize] = Cell { weight, peak, rank: Some(rank), is_stale: false };
            // The bits of weights order as they do.
            let bits = if self.prefers_light { !weight.to_bits() } else { weight.to_bits() };
            self.enter(v, u128::from(bits) << 64 | u128::from(rank) << 32 | u128::from(v));
        }
        (self.tree[1] > 0).then_some(self.tree[1] as Vertex)
    }

    /// Up to `count` free cells, the [best](Self::best) first.
    pub fn leaders(&mut self, count: usize) -> Vec<Vertex> {
        let next = || {
            let v = self.best()?;
            self.enter(v, 0);
            Some(v)
        };
        let leaders = Vec::from_iter(std::iter::from_fn(next).take(count));
        leaders.iter().for_each(|&v| self.cells[v as usize].is_stale = true);
        self.stale.extend(&leaders);
        leaders
    }

    /// The weight of `v` as of the last [`best`](Self::best), if it is free.
    pub fn weight(&self, v: Vertex) -> Option<f64> {
        self.cells[v as usize].rank.map(|_| self.cells[v as usize].weight)
    }

    /// The filler, the index and the weight of each live set that holds `v`.
    pub fn live_at(&self, v: Vertex) -> impl Iterator<Item = (Side, u32, f64)> {
        Side::BOTH.into_iter().flat_map(move |side| {
            let (family, weights) = (&self.families[side], &self.weights[side]);
            family
                .through(v)
                .iter()
                .filter_map(move |&set| Some((side, set, weights[family.lacking(set)? as usize])))
        })
    }

    /// The free cells of a set of `filler`.
    pub fn free_in(&self, filler: Side, set: u32) -> impl Iterator<Item = Vertex> {
        self.families[filler].sets()[set as usize].iter().copied().filter(|&v| self.weight(v).is_some())
    }

    /// The free cell of that set with most weight.
    pub fn heaviest_in(&self, filler: Side, set: u32) -> Option<Vertex> {
        self.free_in(filler, set)
            .max_by_key(|&v| (self.cells[v as usize].weight.to_bits(), self.cells[v as usize].rank))
    }

    fn enter(&mut self, v: Vertex, mut key: u128) {
        let mut node = self.cells.len() + v as usize;
        while node > 0 && std::mem::replace(&mut self.tree[node], key) != key {
            key = key.max(self.tree[node ^ 1]);
            node /= 2;
        }
    }
}
