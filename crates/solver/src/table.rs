//! The limits of a search, and its table of decided positions.

use std::time::Instant;

use crate::cache::Cache;
use crate::symmetry::Layers;
use crate::word::Word;

/// The width of a search that tries every move. Only its losses are real.
pub(crate) const FULL: u8 = u8::MAX;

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

/// Whether the attacker wins.
#[derive(Clone, Copy)]
pub(crate) enum Entry<W> {
    /// With this zone, under the key's labels.
    Won(W),
    /// When the attacker tries only this many moves in each position.
    Lost(u8),
}

/// A relabelled position, and a number that stands for the plies to come.
type Key<W> = (Layers<W>, u32);

/// Whether the attacker wins, by position. Keys are stored whole, so no collision can change an answer.
#[derive(Clone)]
pub(crate) struct Table<W>(Cache<Key<W>, Entry<W>>);

impl<W: Word> Table<W> {
    /// A table that grows to at most `bytes`.
    pub fn new(bytes: usize) -> Self {
        // Two maps of 2^k slots, 7/8 full, and while the second grows its previous half.
        let slots = (bytes / (size_of::<(Key<W>, Entry<W>)>() + 1) / 5 * 2).max(8);
        Self(Cache::new(2 * ((1 << slots.ilog2()) / 8 * 7)))
    }

    #[inline]
    pub fn get(&self, key: &Key<W>) -> Option<Entry<W>> {
        self.0.get(key).copied()
    }

    #[inline]
    pub fn put(&mut self, key: Key<W>, entry: Entry<W>) {
        self.0.insert(key, entry);
    }
}
