//! A game in bits.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::OnceLock;

use crate::backtrack::{Backtrack, Demand};
use crate::board::Board;
use crate::budget::{Budget, Exhausted};
use crate::pattern::Pattern;
use crate::spanning::{Spanning, Subgraphs};
use crate::symmetry::Symmetry;
use crate::word::Word;

/// The most sets of a family that are listed, unless an option says otherwise.
pub(crate) const LISTED: usize = 2048;
/// A game has its sets listed from the start if they are that few. Where a list for each graph of a player would
/// serve too few positions, they may be this many times more.
const LEEWAY: usize = 2048;
/// That is so from this many claims to spare.
const WASTE: usize = 3;
/// The families along a line of search take up to this many times the memory of the first.
const DERIVED: usize = 8;
/// The nodes allowed for listing every set.
const LISTING_NODES: u64 = 2_000_000;
/// The steps allowed for each set that a list may hold.
const STEPS_A_SET: u64 = 64;

/// What the winning sets are.
pub(crate) enum Sets<W> {
    Impossible,
    /// Copies of a pattern whose first vertices stay on these board vertices.
    Copies(Pattern<W>, Vec<usize>),
    Spanning(Spanning),
}

/// What every search works on: numbered elements, the winning sets, and the symmetries that preserve both.
pub(crate) struct SmallGame<W> {
    pub board: Board,
    pub sets: Sets<W>,
    pub symmetry: Symmetry<W>,
    /// The most sets of a family that are listed.
    pub listed: usize,
    /// The bytes that one thread has for a list of all sets and for the families that it derives from it.
    pub room: usize,
    /// No winning set is smaller.
    pub least: usize,
    /// Roughly the number of winning sets.
    estimate: f64,
    all: OnceLock<Option<Vec<W>>>,
}

impl<W: Word> SmallGame<W> {
    /// `swappable` says whether exchanging two vertices preserves the board and the winning sets.
    pub fn new(
        board: Board,
        sets: Sets<W>,
        least: usize,
        estimate: f64,
        swappable: impl Fn(&Board, usize, usize) -> bool,
    ) -> Self {
        Self {
            symmetry: Symmetry::new(&board, swappable),
            board,
            sets,
            listed: LISTED,
            room: usize::MAX,
            least,
            estimate,
            all: OnceLock::new(),
        }
    }

    /// Every winning set, if that is the best way to serve `demand`.
    pub fn all(&self, demand: Demand<W>, budget: &Budget) -> Option<&[W]> {
        let wasteful = demand.owned.len() + demand.claims >= self.least + WASTE;
        let most = if wasteful || self.symmetry.is_trivial() { self.longest() } else { self.listed };
        let room = (self.room / (DERIVED * size_of::<W>())).max(self.listed);
        (self.estimate <= most.min(room) as f64).then(|| self.list_all(budget))?
    }

    /// Every winning set, unless they are too many or too hard to find.
    pub fn list_all(&self, budget: &Budget) -> Option<&[W]> {
        let list = || {
            let all = Demand { owned: W::EMPTY, free: self.board.all(), claims: self.board.ends().len() };
            self.list(all, self.longest(), &mut Budget { spent: 0, nodes: LISTING_NODES, ..budget.clone() })
                .ok()?
        };
        (self.estimate <= self.longest() as f64).then(|| self.all.get_or_init(list).as_deref())?
    }

    fn longest(&self) -> usize {
        self.listed.saturating_mul(LEEWAY)
    }

    /// The sets that meet `demand`, unless there are more than `most` or they are hard to find.
    pub fn list(
        &self,
        demand: Demand<W>,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<W>>, Exhausted> {
        let mut sets = Vec::new();
        let flow = self.walk(demand, STEPS_A_SET.saturating_mul(most.max(LISTED) as u64), budget, |set| {
            sets.push(set);
            if sets.len() > most { Break(()) } else { Continue(()) }
        })?;
        Ok(flow.is_continue().then_some(sets))
    }

    /// A set that meets `demand`, if there is one.
    pub fn find(&self, demand: Demand<W>, budget: &mut Budget) -> Result<Option<W>, Exhausted> {
        let (Demand { owned, free, claims }, mut found) = (demand, None);
        if owned.len() + claims < self.least {
            return Ok(None);
        }
        if let Some(all) = self.all(demand, budget) {
            return Ok(all
                .iter()
                .copied()
                .find(|&set| (set & !(owned | free)).is_empty() && (set & free).len() <= claims));
        }
        let _ = self.walk(demand, u64::MAX, budget, |set| {
            found = Some(set);
            Break(())
        })?;
        Ok(found)
    }

    /// Up to `wanted` random sets that meet `demand`, each with the number of sets that it stands for.
    pub fn sample(
        &self,
        demand: Demand<W>,
        wanted: usize,
        budget: &mut Budget,
    ) -> Result<Vec<(W, f32)>, Exhausted> {
        match &self.sets {
            Sets::Impossible => Ok(Vec::new()),
            Sets::Spanning(property) => Subgraphs::new(*property, &self.board, demand).sample(wanted, budget),
            Sets::Copies(pattern, pins) => {
                // Without the order among automorphic copies, the probes are much closer to uniform.
                let mut copies = pattern.copies(&self.board, pins, demand);
                copies.distinct = false;
                let (sample, automorphisms) =
                    (copies.sample(wanted, budget)?, pattern.automorphisms().min(1e30) as f32);
                Ok(sample.into_iter().map(|(set, leaves)| (set, leaves / automorphisms)).collect())
            }
        }
    }

    fn walk(
        &self,
        demand: Demand<W>,
        steps: u64,
        budget: &mut Budget,
        visit: impl FnMut(W) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Exhausted> {
        match &self.sets {
            Sets::Impossible => Ok(Continue(())),
            Sets::Spanning(property) => {
                Subgraphs::new(*property, &self.board, demand).walk(steps, budget, visit)
            }
            Sets::Copies(pattern, pins) => {
                pattern.copies(&self.board, pins, demand).walk(steps, budget, visit)
            }
        }
    }
}
