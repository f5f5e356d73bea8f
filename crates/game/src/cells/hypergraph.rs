//! Winning sets that are listed one by one.

use std::sync::Arc;

use posgame_graphs::Vertex;

use crate::{BySide, Side};

/// For each cell, the side whose stone lies on it before the first ply. Such a cell uses no ply, is in no
/// [`Position`](crate::Position), and cannot be claimed.
pub type Stones = Vec<Option<Side>>;

/// The cells `0..n`, each side's winning sets, and the initial stones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hypergraph {
    stones: Stones,
    sets: BySide<Arc<[Vec<Vertex>]>>,
    least: BySide<Option<usize>>,
}

impl Hypergraph {
    /// An empty board on which both sides have the same `sets`.
    pub fn new(cells: usize, sets: Vec<Vec<Vertex>>) -> Self {
        Self::with(vec![None; cells], sets, None)
    }

    /// A board with a cell for each entry of `stones`. Blue has Red's `sets` unless he has `his_own`.
    pub fn with(stones: Stones, sets: Vec<Vec<Vertex>>, his_own: Option<Vec<Vec<Vertex>>>) -> Self {
        let hers = normalised(sets);
        let his = his_own.map_or(hers.clone(), normalised);
        let mut hypergraph = Self { stones, sets: BySide::new(hers, his), least: BySide::default() };
        hypergraph.least =
            BySide::from_fn(|side| hypergraph.live(side).map(|set| hypergraph.lacking(set).count()).min());
        hypergraph
    }

    /// The number of cells, those with an initial stone included.
    pub fn cells(&self) -> usize {
        self.stones.len()
    }

    /// The initial stones.
    pub fn stones(&self) -> &[Option<Side>] {
        &self.stones
    }

    /// The winning sets of `side`: distinct, and they and their cells in increasing order.
    pub fn sets(&self, side: Side) -> &[Vec<Vertex>] {
        &self.sets[side]
    }

    /// What `side` lacks of each winning set that the other's initial stones leave it, in the same order.
    /// These may repeat, and an empty one is a win before the first ply.
    pub fn residual(&self, side: Side) -> Vec<Vec<Vertex>> {
        self.live(side).map(|set| self.lacking(set).collect()).collect()
    }

    /// The same, with no copy made where there are no stones.
    pub(super) fn shared_residual(&self, side: Side) -> Arc<[Vec<Vertex>]> {
        if self.stones.iter().all(Option::is_none) {
            self.sets[side].clone()
        } else {
            self.residual(side).into()
        }
    }

    /// The size of the smallest [residual](Self::residual) set, if there is one.
    pub fn least_claims(&self, side: Side) -> Option<usize> {
        self.least[side]
    }

    fn live(&self, side: Side) -> impl Iterator<Item = &Vec<Vertex>> {
        self.sets[side].iter().filter(move |set| set.iter().all(|&v| self.stones[v as usize] != Some(!side)))
    }

    fn lacking(&self, set: &[Vertex]) -> impl Iterator<Item = Vertex> {
        set.iter().copied().filter(|&v| self.stones[v as usize].is_none())
    }
}

fn normalised(sets: Vec<Vec<Vertex>>) -> Arc<[Vec<Vertex>]> {
    distinct(sets.into_iter().map(distinct).collect()).into()
}

/// `items` in increasing order, each once.
pub(crate) fn distinct<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
