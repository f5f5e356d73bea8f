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

/// What a list of solo results is for: her elements, the clock, and whether she wins.
type Shelf<W> = (W, u32, bool);

/// For each position a zone, which is empty if the attacker does not win, and a note.
#[derive(Clone)]
pub(crate) struct Table<W, T = ()> {
    positions: Cache<Key<W>, (W, T)>,
    /// Solo results. A win needs only its zone to be free, and a loss only what it lacked not to be.
    zones: Cache<Shelf<W>, Zones<W, T>>,
}

impl<W: Word, T: Copy> Table<W, T> {
    /// A table that grows to at most `bytes`.
    pub fn new(bytes: usize, shards: usize) -> Self {
        Self { positions: Cache::new(bytes / 2, shards), zones: Cache::new(bytes / 2, shards) }
    }

    #[inline]
    pub fn get(&self, key: &Key<W>) -> Option<(W, T)> {
        let Key { layers: [owned, free], clock, solo } = *key;
        if !solo {
            return self.positions.find(key, |&entry| Some(entry));
        }
        let loss = || self.zones.find(&(owned, clock, false), |zones| zones.find(!free));
        self.win(key).or_else(|| loss().map(|(_, note)| (W::EMPTY, note)))
    }

    /// A win that serves the solo position `key`.
    #[inline]
    pub fn win(&self, key: &Key<W>) -> Option<(W, T)> {
        let Key { layers: [owned, free], clock, .. } = *key;
        self.zones.find(&(owned, clock, true), |zones| zones.find(free))
    }

    #[inline]
    pub fn put(&self, key: Key<W>, zone: W, note: T) {
        let (Key { layers: [owned, free], clock, solo }, wins) = (key, !zone.is_empty());
        if solo {
            let needed = if wins { zone } else { !free };
            self.zones.update((owned, clock, wins), Zones::bytes, |zones| zones.add(needed, note));
        } else {
            self.positions.insert(key, (zone, note), 0);
        }
    }
}
