//! Sets that one side fills and the other blocks, followed claim by claim.

use std::sync::Arc;

use posgame_graphs::Vertex;

use crate::{BySide, Game, Goal, Side};

/// What a filler lacks of each set, and which sets are blocked. A claim costs one step for each set at its cell.
#[derive(Clone, Debug)]
pub struct Family {
    sets: Arc<[Vec<Vertex>]>,
    through: Arc<Through>,
    /// `None` once the set is blocked.
    lacking: Vec<Option<u32>>,
    live: usize,
}

/// The sets at each cell, end to end.
#[derive(Debug)]
struct Through {
    starts: Vec<usize>,
    sets: Vec<u32>,
}

impl Through {
    fn new(cells: usize, sets: &[Vec<Vertex>]) -> Self {
        let mut starts = vec![0; cells + 1];
        sets.iter().flatten().for_each(|&v| starts[v as usize] += 1);
        (0..cells).for_each(|v| starts[v + 1] += starts[v]);
        let mut listed = vec![0; starts[cells]];
        for (index, set) in sets.iter().enumerate().rev() {
            for &v in set {
                starts[v as usize] -= 1;
                listed[starts[v as usize]] = index as u32;
            }
        }
        Self { starts, sets: listed }
    }

    #[inline]
    fn at(&self, v: Vertex) -> &[u32] {
        &self.sets[self.starts[v as usize]..self.starts[v as usize + 1]]
    }
}

impl Family {
    /// The sets that `side` would fill: its [residual](crate::Hypergraph::residual) winning sets, or in a
    /// domination game the neighbourhood of each vertex, which the other side must meet. Other goals have none.
    pub fn of(game: &Game, side: Side) -> Self {
        let sets = Self::sets_of(game, side);
        let lacking = sets.iter().map(|set| Some(set.len() as u32)).collect();
        Self { live: sets.len(), through: Through::new(game.board.vertices(), &sets).into(), sets, lacking }
    }

    /// The family [of](Self::of) each side. Where they are the same, they share their index.
    pub fn both(game: &Game) -> BySide<Self> {
        let hers = Self::of(game, Side::Maker);
        let is_shared = Arc::ptr_eq(&hers.sets, &Self::sets_of(game, Side::Breaker));
        BySide::new(hers.clone(), if is_shared { hers } else { Self::of(game, Side::Breaker) })
    }

    /// The sets alone.
    pub fn sets_of(game: &Game, side: Side) -> Arc<[Vec<Vertex>]> {
        let n = game.board.vertices();
        let neighbourhoods = |closed: bool| {
            (0..n as Vertex).map(|v| game.board.neighbours(v).chain(closed.then_some(v)).collect()).collect()
        };
        match &game.goal {
            Goal::Sets(hypergraph) if game.rules.judges(side) => hypergraph.shared_residual(side),
            Goal::Domination if game.rules.judges(!side) => neighbourhoods(true),
            Goal::TotalDomination if game.rules.judges(!side) => neighbourhoods(false),
            _ => Arc::default(),
        }
    }

    /// The sets, as they were before the first ply.
    #[inline]
    pub fn sets(&self) -> &[Vec<Vertex>] {
        &self.sets
    }

    /// The indices of the sets that hold the cell `v`.
    #[inline]
    pub fn through(&self, v: Vertex) -> &[u32] {
        self.through.at(v)
    }

    /// The number of cells that the filler lacks of a set, unless it is blocked.
    #[inline]
    pub fn lacking(&self, set: u32) -> Option<u32> {
        self.lacking[set as usize]
    }

    /// The number of sets that are not blocked.
    pub fn live(&self) -> usize {
        self.live
    }

    /// The first set that is full.
    pub fn full(&self) -> Option<u32> {
        self.lacking.iter().position(|&lacking| lacking == Some(0)).map(|set| set as u32)
    }

    /// Gives the free cell `v` to the filler, and returns a set that this fills.
    pub fn fill(&mut self, v: Vertex) -> Option<u32> {
        let mut full = None;
        for &set in self.through.at(v) {
            if let Some(lacking) = &mut self.lacking[set as usize] {
                *lacking -= 1;
                full = full.or((*lacking == 0).then_some(set));
            }
        }
        full
    }

    /// Gives the free cell `v` to the other side.
    pub fn block(&mut self, v: Vertex) {
        for &set in self.through.at(v) {
            self.live -= usize::from(self.lacking[set as usize].take().is_some());
        }
    }
}
