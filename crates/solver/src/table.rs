//! Decided positions.

use crate::cache::Cache;
use crate::symmetry::Layers;
use crate::word::Word;
use crate::zones::Zones;

/// A relabelled position. It is stored whole, so no collision can change an answer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key<W> {
    pub layers: Layers<W>,
    /// Stands for the attacker and the plies to come.
    pub clock: u32,
    /// Whether only the attacker has a live set. The layers are then her elements and the free ones.
    pub solo: bool,
}

/// For each position a zone, which is empty if the attacker does not win, and a note.
#[derive(Clone)]
pub(crate) struct Table<W, T = ()> {
    positions: Cache<Key<W>, (W, T)>,
    /// Solo wins, by her elements and the clock.
    zones: Cache<(W, u32), Zones<W, T>>,
}

impl<W: Word, T: Copy> Table<W, T> {
    /// A table that grows to at most `bytes`.
    pub fn new(bytes: usize, shards: usize) -> Self {
        Self { positions: Cache::new(bytes / 4 * 3, shards), zones: Cache::new(bytes / 4, shards) }
    }

    #[inline]
    pub fn get(&self, key: &Key<W>) -> Option<(W, T)> {
        let Key { layers: [owned, free], clock, solo } = *key;
        let win = || solo.then(|| self.zones.find(&(owned, clock), |zones| zones.find(free)))?;
        self.positions.find(key, |&entry| Some(entry)).or_else(win)
    }

    #[inline]
    pub fn put(&self, key: Key<W>, zone: W, note: T) {
        if key.solo && !zone.is_empty() {
            self.zones.update((key.layers[0], key.clock), Zones::bytes, |zones| zones.add(zone, note));
        } else {
            self.positions.insert(key, (zone, note), 0);
        }
    }
}
