//! The vertices that still need edges, the most endangered first.

use std::collections::BTreeSet;

use posgame_graphs::Vertex;
use rand::Rng;
use rand_pcg::Pcg32;

/// A queue by room. Ties fall at random, so that repeated pairing does not build small dense clusters.
#[derive(Clone)]
pub struct Danger {
    queue: BTreeSet<(i64, Vertex)>,
    keys: Vec<i64>,
    rng: Pcg32,
}

impl Danger {
    const TIE_BITS: u32 = 12;

    pub fn new(vertices: usize, rng: Pcg32) -> Self {
        Self { queue: BTreeSet::new(), keys: vec![0; vertices], rng }
    }

    /// Queues `v`, or moves it.
    pub fn set(&mut self, v: Vertex, room: i64) {
        self.remove(v);
        let key = room << Self::TIE_BITS | i64::from(self.rng.next_u32() >> (32 - Self::TIE_BITS));
        self.keys[v as usize] = key;
        self.queue.insert((key, v));
    }

    pub fn remove(&mut self, v: Vertex) {
        self.queue.remove(&(self.keys[v as usize], v));
    }

    pub fn first(&self) -> Option<Vertex> {
        self.iter().next()
    }

    pub fn iter(&self) -> impl Iterator<Item = Vertex> + '_ {
        self.queue.iter().map(|&(_, v)| v)
    }
}
