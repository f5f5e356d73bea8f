//! Maps of bounded size that threads share.

use std::hash::{BuildHasher, Hash};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// A map in shards, each of which forgets its older half when it is full. Keys are stored whole.
pub(crate) struct Cache<K, V>(Box<[Lock<K, V>]>);

/// Alone on its cache lines.
#[repr(align(128))]
struct Lock<K, V>(RwLock<Shard<K, V>>);

#[derive(Clone)]
struct Shard<K, V> {
    young: FxHashMap<K, V>,
    old: FxHashMap<K, V>,
    /// The bytes that `young` has, and those that it may have.
    used: usize,
    room: usize,
}

impl<K: Eq + Hash, V> Cache<K, V> {
    /// A hash map has up to 2.3 slots for each entry, and more while it grows.
    const ENTRY_BYTES: usize = 3 * (size_of::<(K, V)>() + 1);

    /// A cache of at most `bytes`. `shards` is a power of two.
    pub fn new(bytes: usize, shards: usize) -> Self {
        let shard =
            || Shard { young: <_>::default(), old: <_>::default(), used: 0, room: bytes / shards / 2 };
        Self((0..shards).map(|_| Lock(RwLock::new(shard()))).collect())
    }

    /// A cache of so many values that own no memory.
    pub fn of(entries: usize) -> Self {
        Self::new(entries * Self::ENTRY_BYTES, 1)
    }

    /// What `look` finds in the value of `key`.
    #[inline]
    pub fn find<T>(&self, key: &K, look: impl FnOnce(&V) -> Option<T>) -> Option<T> {
        let shard = self.lock(key).read();
        shard.young.get(key).or_else(|| shard.old.get(key)).and_then(look)
    }

    /// `heap` is the memory that `value` owns.
    #[inline]
    pub fn insert(&self, key: K, value: V, heap: usize) {
        let mut shard = self.lock(&key).write();
        shard.charge(Self::ENTRY_BYTES + heap);
        shard.young.insert(key, value);
    }

    /// Changes the value of `key`, which starts as the default. `heap` gives the memory that a value owns.
    pub fn update(&self, key: K, heap: impl Fn(&V) -> usize, change: impl FnOnce(&mut V))
    where
        V: Default,
    {
        let shard = &mut *self.lock(&key).write();
        shard.charge(0);
        let value = shard.young.entry(key).or_insert_with_key(|key| {
            let value = shard.old.remove(key).unwrap_or_default();
            shard.used += Self::ENTRY_BYTES + heap(&value);
            value
        });
        shard.used = shard.used.saturating_sub(heap(value));
        change(value);
        shard.used += heap(value);
    }

    /// The value of a pure function. No lock is held while `compute` runs, so two threads may both run it.
    pub fn get_or(&self, key: K, compute: impl FnOnce(&K) -> V) -> V
    where
        V: Clone,
    {
        self.find(&key, |value| Some(value.clone())).unwrap_or_else(|| {
            let value = compute(&key);
            self.insert(key, value.clone(), 0);
            value
        })
    }

    #[inline]
    fn lock(&self, key: &K) -> &Lock<K, V> {
        &self.0[(FxBuildHasher.hash_one(key) >> 40) as usize & (self.0.len() - 1)]
    }
}

impl<K: Clone, V: Clone> Clone for Cache<K, V> {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|lock| Lock(RwLock::new(lock.read().clone()))).collect())
    }
}

impl<K, V> Lock<K, V> {
    #[inline]
    fn read(&self) -> RwLockReadGuard<'_, Shard<K, V>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn write(&self) -> RwLockWriteGuard<'_, Shard<K, V>> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K, V> Shard<K, V> {
    #[inline]
    fn charge(&mut self, bytes: usize) {
        if self.used + bytes > self.room {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
            self.used = 0;
        }
        self.used += bytes;
    }
}
