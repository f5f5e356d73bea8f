//! The limits of a search, and its table of decided positions.

use std::time::Instant;

use crate::cache::Cache;
use crate::symmetry::Layers;
use crate::word::Word;

/// A limit ended the work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exhausted;

/// The work done, and the work allowed.
#[derive(Clone)]
pub(crate) struct Budget {
    pub spent: u64,
    pub nodes: u64,
    pub deadline: Option<Instant>,
}

impl Budget {
    pub fn of(nodes: u64) -> Self {
        Self { spent: 0, nodes, deadline: None }
    }

    /// Counts one node.
    #[inline]
    pub fn spend(&mut self) -> Result<(), Exhausted> {
        let late = || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if self.spent >= self.nodes || self.spent.is_multiple_of(64) && late() {
            return Err(Exhausted);
        }
        self.spent += 1;
        Ok(())
    }
}

/// A relabelled position, and a number that stands for the plies to come.
type Key<W> = (Layers<W>, u32);

/// The zone of each win, which is never empty, and the empty set for each loss.
/// Keys are stored whole, so no collision can change an answer.
#[derive(Clone)]
pub(crate) struct Table<W>(Cache<Key<W>, W>);

impl<W: Word> Table<W> {
    /// A table that grows to at most `bytes`.
    pub fn new(bytes: usize) -> Self {
        // Two maps of 2^k slots, 7/8 full, and while the second grows its previous half.
        let slots = (bytes / (size_of::<(Key<W>, W)>() + 1) / 5 * 2).max(8);
        Self(Cache::new(2 * ((1 << slots.ilog2()) / 8 * 7)))
    }

    #[inline]
    pub fn get(&self, key: &Key<W>) -> Option<Option<W>> {
        self.0.get(key).map(|&zone| (!zone.is_empty()).then_some(zone))
    }

    #[inline]
    pub fn put(&mut self, key: Key<W>, zone: Option<W>) {
        self.0.insert(key, zone.unwrap_or(W::EMPTY));
    }
}
