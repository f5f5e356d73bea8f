//! Maps of bounded size.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

/// A map that forgets its older half when it is full. Keys are stored whole.
#[derive(Clone)]
pub(crate) struct Cache<K, V> {
    young: FxHashMap<K, V>,
    old: FxHashMap<K, V>,
    half: usize,
}

impl<K: Eq + Hash, V> Cache<K, V> {
    pub fn new(entries: usize) -> Self {
        Self { young: FxHashMap::default(), old: FxHashMap::default(), half: entries.div_ceil(2) }
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.young.get(key).or_else(|| self.old.get(key))
    }

    #[inline]
    pub fn insert(&mut self, key: K, value: V) {
        if self.young.len() >= self.half {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
        }
        self.young.insert(key, value);
    }
}

/// The values of a pure function, shared between threads.
pub(crate) struct Shared<K, V>(Mutex<Cache<K, V>>);

impl<K: Eq + Hash, V: Clone> Shared<K, V> {
    pub fn new(entries: usize) -> Self {
        Self(Mutex::new(Cache::new(entries)))
    }

    /// No lock is held while `compute` runs, so two threads may both compute a value.
    pub fn get_or(&self, key: K, compute: impl FnOnce(&K) -> V) -> V {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = lock().get(&key) {
            return value.clone();
        }
        let value = compute(&key);
        lock().insert(key, value.clone());
        value
    }
}
