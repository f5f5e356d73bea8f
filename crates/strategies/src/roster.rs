//! Per-vertex counters, ranked as they change.

mod ranking;

use std::ops::Index;

use posgame_game::{Position, Role, Roles, Side};
use posgame_graphs::Vertex;

use prefetch_index::prefetch_index;

pub use self::ranking::{Ranking, Ties};
use crate::strategy::Seat;

/// How far ahead of its use a vertex's neighbourhood is fetched. The vertex itself comes twice as early.
pub const AHEAD: usize = 6;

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
            roster.rankings[role as usize] = Ranking::of(key, members);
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
        for v in std::mem::take(&mut self.rankings[role as usize]).into_members() {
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
        self.ranking(role).len()
    }

    fn ranked(&self, role: Role, rank: usize) -> Vertex {
        self.ranking(role).nth(rank)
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
        self.ranking(role).prefetch(key, *place);
        if let Some(mate) = entry.mate() {
            fetch(mate);
            position.prefetch(mate);
        }
        position.neighbours(opponent, soon).iter().take(AHEAD).for_each(|&w| fetch(w));
    }
}
