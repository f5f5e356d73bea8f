//! The exposed vertices of a set that is being matched.

use posgame_game::{Role, Roles};
use posgame_graphs::Vertex;

use crate::state::State;

/// A set whose exposed vertices are *clean*, or *dirty* once the opponent has an edge at them inside it.
#[derive(Clone)]
pub struct Exposed {
    first: Vertex,
    /// The members, the clean ones first. Ties go to the last of those.
    members: Vec<Vertex>,
    /// Where each member stands in `members`, counted from `first`. A scattered set has no such table.
    places: Vec<u32>,
    clean: usize,
    dirty: Vec<Vertex>,
}

impl Exposed {
    /// All of `members`, clean.
    pub fn new(mut members: Vec<Vertex>) -> Self {
        members.reverse();
        let first = members.iter().copied().min().unwrap_or(0);
        let span = members.iter().map(|&v| (v - first) as usize + 1).max().unwrap_or(0);
        let mut places = Vec::new();
        if span <= 16 * members.len() {
            places.resize(span, u32::MAX);
            (0..).zip(&members).for_each(|(place, &v)| places[(v - first) as usize] = place);
        }
        Self { first, clean: members.len(), members, places, dirty: Vec::new() }
    }

    /// The number of exposed vertices.
    #[inline]
    pub fn len(&self) -> usize {
        self.clean + self.dirty.len()
    }

    /// The whole set, covered vertices included.
    pub fn members(&self) -> &[Vertex] {
        &self.members
    }

    /// The clean vertices.
    #[inline]
    pub fn clean(&self) -> impl Iterator<Item = Vertex> + Clone + '_ {
        self.members[..self.clean].iter().rev().copied()
    }

    /// The dirty vertices, oldest first.
    #[inline]
    pub fn dirty(&self) -> &[Vertex] {
        &self.dirty
    }

    /// The exposed vertices, dirty ones first.
    pub fn iter(&self) -> impl Iterator<Item = Vertex> + Clone + '_ {
        self.dirty.iter().copied().chain(self.clean())
    }

    /// Whether `v` is a member, exposed or not.
    #[inline]
    pub fn has(&self, v: Vertex) -> bool {
        self.place(v) != u32::MAX as usize
    }

    /// Learns of an opposing edge at `v`.
    #[inline]
    pub fn soil(&mut self, v: Vertex) {
        if self.take_clean(v) {
            self.dirty.push(v);
        }
    }

    /// Takes in a covered vertex and an exposed one, which counts as dirty.
    pub fn adopt(&mut self, covered: Vertex, exposed: Vertex) {
        self.places.clear();
        self.members.extend([covered, exposed]);
        self.dirty.push(exposed);
    }

    /// Learns that `v` is exposed no longer.
    #[inline]
    pub fn cover(&mut self, v: Vertex) {
        if !self.take_clean(v) {
            self.dirty.retain(|&w| w != v);
        }
    }

    /// Lists the clean vertices in `colour`, and the dirty ones in the next.
    pub fn describe(&self, state: &mut State, colour: u64) {
        state.list(self.clean(), colour, None);
        state.list(self.dirty.iter().copied(), colour + 1, None);
    }

    #[inline]
    fn place(&self, v: Vertex) -> usize {
        if self.places.is_empty() {
            return self.members.iter().position(|&w| w == v).unwrap_or(u32::MAX as usize);
        }
        self.places.get(v.wrapping_sub(self.first) as usize).map_or(u32::MAX, |&place| place) as usize
    }

    #[inline]
    fn take_clean(&mut self, v: Vertex) -> bool {
        let place = self.place(v);
        let was_clean = place < self.clean;
        if was_clean {
            self.clean -= 1;
            let last = self.members[self.clean];
            (self.members[place], self.members[self.clean]) = (last, v);
            if !self.places.is_empty() {
                self.places[(last - self.first) as usize] = place as u32;
                self.places[(v - self.first) as usize] = self.clean as u32;
            }
        }
        was_clean
    }
}

/// Every exposed vertex is unused.
impl Roles for Exposed {
    fn role(&self, v: Vertex) -> Option<Role> {
        (self.place(v) < self.clean || self.dirty.contains(&v)).then_some(Role::Unused)
    }

    fn count(&self, role: Role) -> usize {
        if role == Role::Unused { self.len() } else { 0 }
    }

    fn ranked(&self, _: Role, rank: usize) -> Vertex {
        self.dirty.get(rank).copied().unwrap_or_else(|| self.members[self.len() - 1 - rank])
    }
}
