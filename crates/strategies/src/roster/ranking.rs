//! Vertices in buckets of equal keys.

use posgame_graphs::Vertex;
use prefetch_index::prefetch_index;

use super::AHEAD;

/// The newest members of a bucket, which are still in the processor's cache.
const FRESH: usize = 256;

/// Vertices by key. Keys count edges of a sparse graph, so few different ones occur at a time.
#[derive(Clone, Default)]
pub struct Ranking {
    /// None is empty, and the keys increase.
    buckets: Vec<Bucket>,
    /// Emptied lists, kept for their memory.
    spare: Vec<Vec<Vertex>>,
    len: usize,
}

#[derive(Clone)]
struct Bucket {
    key: u64,
    members: Vec<Vertex>,
    /// The members from here on are new, or have been fetched ahead.
    cached_from: usize,
}

impl Ranking {
    /// Some `members`, which all have one `key`, in the order of their places.
    pub(super) fn of(key: u64, members: Vec<Vertex>) -> Self {
        let (len, cached_from) = (members.len(), members.len().saturating_sub(FRESH));
        Self { len, buckets: vec![Bucket { key, cached_from, members }], spare: Vec::new() }
    }

    pub(super) fn into_members(self) -> impl Iterator<Item = Vertex> {
        self.buckets.into_iter().flat_map(|bucket| bucket.members)
    }

    /// The vertex of this `rank`, the best first.
    #[inline]
    pub(super) fn nth(&self, mut rank: usize) -> Vertex {
        for Bucket { members, .. } in self.buckets.iter().rev() {
            match rank.checked_sub(members.len()) {
                Some(rest) => rank = rest,
                None => return members[members.len() - 1 - rank],
            }
        }
        panic!("a rank beyond the ranking")
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u64, place: u32) {
        prefetch_index(&self.buckets[self.find(key)].members, place as usize);
    }

    /// The number of vertices.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The largest key.
    #[inline]
    pub fn top(&self) -> Option<u64> {
        self.buckets.last().map(|bucket| bucket.key)
    }

    /// Every vertex, the best first.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Vertex> + Clone + '_ {
        self.buckets.iter().rev().flat_map(|bucket| bucket.members.iter().rev().copied())
    }

    /// Every vertex, from the least key up, and the newest first among equals.
    #[inline]
    pub fn upwards(&self) -> impl Iterator<Item = Vertex> + '_ {
        self.buckets.iter().flat_map(|bucket| bucket.members.iter().rev().copied())
    }

    /// The vertices that tie for best.
    #[inline]
    pub fn best(&self) -> impl Iterator<Item = Vertex> + '_ {
        self.buckets.last().map_or(&[][..], |bucket| &bucket.members).iter().rev().copied()
    }

    /// The vertices that tie for best among those that `allow` passes.
    #[inline]
    pub fn best_where<F: Fn(Vertex) -> bool>(&self, allow: F) -> Ties<'_, F> {
        Ties::new(self.buckets.iter().rev(), allow)
    }

    /// The vertices that tie for worst among those that `allow` passes.
    #[inline]
    pub fn worst_where<F: Fn(Vertex) -> bool>(&self, allow: F) -> Ties<'_, F> {
        Ties::new(self.buckets.iter(), allow)
    }

    #[inline]
    fn find(&self, key: u64) -> usize {
        self.buckets.partition_point(|bucket| bucket.key < key)
    }

    /// Returns the place of `v`.
    #[inline]
    pub(super) fn insert(&mut self, key: u64, v: Vertex) -> u32 {
        let at = self.find(key);
        if self.buckets.get(at).is_none_or(|bucket| bucket.key != key) {
            self.buckets
                .insert(at, Bucket { key, cached_from: 0, members: self.spare.pop().unwrap_or_default() });
        }
        self.len += 1;
        let Bucket { members, cached_from, .. } = &mut self.buckets[at];
        members.push(v);
        *cached_from = members.len().saturating_sub(FRESH).max(*cached_from);
        members.len() as u32 - 1
    }

    /// Returns the vertex that fills the gap, or the removed one if there is no gap.
    #[inline]
    pub(super) fn remove(&mut self, key: u64, place: u32, upcoming: &mut Vec<[Vertex; 2]>) -> Vertex {
        let at = self.find(key);
        self.len -= 1;
        let Bucket { members, cached_from, .. } = &mut self.buckets[at];
        let last = members[members.len() - 1];
        members[place as usize] = last;
        members.pop();
        if *cached_from > 0 && members.len() <= *cached_from + 2 * AHEAD {
            *cached_from -= 1;
            prefetch_index(&*members, cached_from.saturating_sub(4 * AHEAD));
            upcoming.push([members[*cached_from + AHEAD], members[*cached_from]]);
        }
        if members.is_empty() {
            self.spare.push(self.buckets.remove(at).members);
        }
        last
    }
}

/// The allowed vertices of one key.
pub struct Ties<'a, F> {
    /// Their key, if there are any.
    pub key: Option<u64>,
    first: Option<Vertex>,
    rest: &'a [Vertex],
    allow: F,
}

impl<'a, F: Fn(Vertex) -> bool> Ties<'a, F> {
    #[inline]
    fn new(buckets: impl Iterator<Item = &'a Bucket>, allow: F) -> Self {
        for Bucket { key, members, .. } in buckets {
            if let Some(at) = members.iter().rposition(|&v| allow(v)) {
                return Self { key: Some(*key), first: Some(members[at]), rest: &members[..at], allow };
            }
        }
        Self { key: None, first: None, rest: &[], allow }
    }
}

impl<F: Fn(Vertex) -> bool> Iterator for Ties<'_, F> {
    type Item = Vertex;

    #[inline]
    fn next(&mut self) -> Option<Vertex> {
        self.first.take().or_else(|| {
            let at = self.rest.iter().rposition(|&v| (self.allow)(v))?;
            let v = self.rest[at];
            self.rest = &self.rest[..at];
            Some(v)
        })
    }
}
