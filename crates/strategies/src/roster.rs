//! Per-vertex counters, ranked as they change.

use std::ops::Index;

use posgame_game::{Position, Role, Roles, Side};
use posgame_graphs::Vertex;

use prefetch_index::prefetch_index;

use crate::strategy::Seat;

/// How far ahead of its use a vertex's neighbourhood is fetched. The vertex itself comes twice as early.
pub const AHEAD: usize = 6;
/// The newest members of a bucket, which are still in the processor's cache.
const FRESH: usize = 256;

/// What a strategy keeps for one vertex.
pub trait Entry: Copy {
    /// What the keys depend on besides the entry.
    type Scale: Copy;

    /// The ranking that the vertex belongs to, and its key there. The best vertex has the largest key.
    fn rank(&self, scale: Self::Scale) -> Option<(Role, u64)>;

    /// The other end of its path.
    fn mate(&self) -> Option<Vertex> {
        None
    }
}

/// An entry for each vertex of the board, and a ranking for each role.
#[derive(Clone)]
pub struct Roster<T: Entry> {
    /// Each entry lies beside its place in its bucket, so that an update costs one cache miss.
    entries: Vec<(T, u32)>,
    rankings: [Ranking; 4],
    scale: T::Scale,
    /// The vertices whose turn comes soon, and later, in the buckets that have shrunk.
    upcoming: Vec<[Vertex; 2]>,
}

impl<T: Entry> Roster<T> {
    /// Gives each of `members` the entry `first`, and every other vertex the unranked entry `outside`.
    pub fn new(
        vertices: usize,
        outside: T,
        members: impl DoubleEndedIterator<Item = Vertex>,
        first: T,
        scale: T::Scale,
    ) -> Self {
        let mut roster = Self {
            entries: vec![(outside, 0); vertices],
            rankings: Default::default(),
            scale,
            upcoming: Vec::new(),
        };
        // Ties go to the newest member, so this order makes a quiet game sweep memory forwards.
        let members: Vec<Vertex> = members.rev().collect();
        for (place, &v) in members.iter().enumerate() {
            roster.entries[v as usize] = (first, place as u32);
        }
        if let Some((role, key)) = first.rank(scale).filter(|_| !members.is_empty()) {
            roster.rankings[role as usize] = Ranking {
                len: members.len(),
                buckets: vec![Bucket { key, cached_from: members.len().saturating_sub(FRESH), members }],
                spare: Vec::new(),
            };
        }
        roster
    }

    /// The vertices in `role`.
    #[inline]
    pub fn ranking(&self, role: Role) -> &Ranking {
        &self.rankings[role as usize]
    }

    /// The key of `v`, if it is ranked.
    pub fn key(&self, v: Vertex) -> Option<u64> {
        self[v].rank(self.scale).map(|(_, key)| key)
    }

    /// Changes the entry of `v` and ranks it anew.
    #[inline]
    pub fn edit(&mut self, v: Vertex, change: impl FnOnce(&mut T)) {
        let entry = &mut self.entries[v as usize].0;
        let before = entry.rank(self.scale);
        change(entry);
        let after = entry.rank(self.scale);
        if before != after {
            self.shift(v, before, after);
        }
    }

    /// Fetches what her next moves will need, and shows `also` the entries concerned. Without this, waiting
    /// for one cache miss after another takes most of a large game's time.
    #[inline]
    pub fn look_ahead(&mut self, seat: Seat, also: impl Fn(&T)) {
        while let Some([soon, later]) = self.upcoming.pop() {
            seat.position.prefetch(later);
            self.anticipate(seat.position, !seat.side, soon, later);
            also(&self[soon]);
        }
    }

    /// Ranks the vertices in `role` by a new scale, which must leave the other roles' keys as they are.
    pub fn rescale(&mut self, role: Role, scale: T::Scale) {
        self.scale = scale;
        for v in std::mem::take(&mut self.rankings[role as usize]).buckets.into_iter().flat_map(|b| b.members)
        {
            self.shift(v, None, self[v].rank(scale));
        }
    }

    #[inline]
    fn shift(&mut self, v: Vertex, from: Option<(Role, u64)>, to: Option<(Role, u64)>) {
        if let Some((role, key)) = from {
            let place = self.entries[v as usize].1;
            let moved = self.rankings[role as usize].remove(key, place, &mut self.upcoming);
            self.entries[moved as usize].1 = place;
        }
        if let Some((role, key)) = to {
            self.entries[v as usize].1 = self.rankings[role as usize].insert(key, v);
        }
    }
}

impl<T: Entry> Index<Vertex> for Roster<T> {
    type Output = T;

    #[inline]
    fn index(&self, v: Vertex) -> &T {
        &self.entries[v as usize].0
    }
}

impl<T: Entry> Roles for Roster<T> {
    fn role(&self, v: Vertex) -> Option<Role> {
        self[v].rank(self.scale).map(|(role, _)| role)
    }

    fn count(&self, role: Role) -> usize {
        self.ranking(role).len
    }

    fn ranked(&self, role: Role, mut rank: usize) -> Vertex {
        for Bucket { members, .. } in self.ranking(role).buckets.iter().rev() {
            match rank.checked_sub(members.len()) {
                Some(rest) => rank = rest,
                None => return members[members.len() - 1 - rank],
            }
        }
        panic!("a rank beyond the ranking")
    }

    fn mate(&self, v: Vertex) -> Option<Vertex> {
        self[v].mate()
    }

    #[inline]
    fn anticipate(&self, position: &Position, opponent: Side, soon: Vertex, later: Vertex) {
        let fetch = |v: Vertex| {
            prefetch_index(&self.entries, v as usize);
            // An entry of another size may end in the next cache line.
            if !size_of::<(T, u32)>().is_power_of_two() {
                prefetch_index(&self.entries, v as usize + 1);
            }
        };
        fetch(later);
        let (entry, place) = &self.entries[soon as usize];
        let Some((role, key)) = entry.rank(self.scale) else { return };
        let ranking = self.ranking(role);
        prefetch_index(&ranking.buckets[ranking.find(key)].members, *place as usize);
        if let Some(mate) = entry.mate() {
            fetch(mate);
            position.prefetch(mate);
        }
        position.neighbours(opponent, soon).iter().take(AHEAD).for_each(|&w| fetch(w));
    }
}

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
    fn insert(&mut self, key: u64, v: Vertex) -> u32 {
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
    fn remove(&mut self, key: u64, place: u32, upcoming: &mut Vec<[Vertex; 2]>) -> Vertex {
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
