//! The matching that a side is building.

use posgame_graphs::{Edge, Graph, Vertex};
use rustc_hash::FxHashSet;

use crate::table::{Table, interleaved};

/// Marks a slot that holds a place among the exposed vertices, and not a mate.
const EXPOSED: u32 = 1 << 31;
/// The steps that searches for augmenting paths start with, and those that each edge adds.
const FIRST_STEPS: usize = 1 << 20;
const STEPS_PER_EDGE: usize = 64;

/// A matching M among a side's edges, changed only by augmenting. It takes eight bytes a vertex.
///
/// Its searches ignore odd cycles and take O(1) amortised steps, so in a tangled graph M may fall short of a
/// maximum matching. [`Brink`](super::brink::Brink) is exact where that decides the game.
#[derive(Clone)]
pub struct Mates {
    slots: Vec<u32>,
    exposed: Vec<Vertex>,
    /// The first so many of `exposed` are *stranded*: they have no free edge to another exposed vertex.
    stranded: usize,
    /// Exposed vertices with edges, and some that have been covered since.
    rooted: Vec<Vertex>,
    steps: usize,
}

impl Mates {
    /// The empty matching.
    pub fn new(board: &Graph) -> Self {
        let (mut exposed, mut slots) = (interleaved(board), vec![0; board.vertices()]);
        exposed.reverse();
        (0..).zip(&exposed).for_each(|(place, &v)| slots[v as usize] = place | EXPOSED);
        Self { slots, exposed, stranded: 0, rooted: Vec::new(), steps: FIRST_STEPS }
    }

    /// The vertex matched with `v`.
    #[inline]
    pub fn mate(&self, v: Vertex) -> Option<Vertex> {
        Some(self.slots[v as usize]).filter(|slot| slot & EXPOSED == 0)
    }

    /// Whether M misses `v`.
    #[inline]
    pub fn is_exposed(&self, v: Vertex) -> bool {
        self.mate(v).is_none()
    }

    /// The vertices that M misses.
    #[inline]
    pub fn exposed(&self) -> &[Vertex] {
        &self.exposed
    }

    /// The edges of M, if it is perfect.
    pub fn perfect(&self) -> Option<Vec<Edge>> {
        let edge = |u| self.mate(u).filter(|&v| u < v).map(|v| Edge::new(u, v));
        (self.exposed.len() < 2).then(|| (0..self.slots.len() as Vertex).filter_map(edge).collect())
    }

    /// The exposed vertices at which she has edges, oldest first.
    #[inline]
    pub fn rooted(&self) -> impl DoubleEndedIterator<Item = Vertex> + '_ {
        self.rooted.iter().copied().filter(|&v| self.is_exposed(v))
    }

    /// Her edges outside M.
    #[inline]
    pub fn waste(&self, table: Table) -> usize {
        table.position.count(table.side) - (self.slots.len() - self.exposed.len()) / 2
    }

    /// The exposed vertices with a free edge to `v`. It runs through the shorter of the two lists.
    #[inline]
    pub fn partners<'a>(&'a self, table: Table<'a>, v: Vertex) -> impl Iterator<Item = Vertex> + 'a {
        let shortlist = table.shortlist(v, self.exposed.len());
        let (list, backwards) = (shortlist.unwrap_or(&self.exposed), shortlist.is_none());
        let all = (0..list.len()).map(move |at| list[if backwards { list.len() - 1 - at } else { at }]);
        let is_adjacent = move |w| shortlist.is_some() || table.game.board.has_edge(v, w);
        all.filter(move |&w| is_adjacent(w) && self.is_exposed(w) && table.position.is_free(v, w))
    }

    /// Exposed vertices that are known to have no free edge to another.
    #[inline]
    pub fn stranded(&self) -> &[Vertex] {
        &self.exposed[..self.stranded]
    }

    /// A free edge between exposed vertices, if there is one. No vertex is searched in vain twice.
    #[inline]
    pub fn direct(&mut self, table: Table) -> Option<[Vertex; 2]> {
        while let Some(&v) = self.exposed[self.stranded..].last() {
            if let Some(w) = self.partners(table, v).next() {
                return Some([v, w]);
            }
            self.strand(v);
        }
        None
    }

    /// Notes that the exposed `v` has no free edge to another.
    pub fn strand(&mut self, v: Vertex) {
        let place = (self.slots[v as usize] ^ EXPOSED) as usize;
        if place >= self.stranded {
            self.swap(self.stranded, place);
            self.stranded += 1;
        }
    }

    /// The exposed vertex that M can cover in place of `v`, if a short search finds one: `v` is then *loose*.
    /// An edge of hers wastes nothing if it joins loose vertices with different roots.
    pub fn root(&self, table: Table, v: Vertex) -> Option<Vertex> {
        if self.is_exposed(v) {
            return Some(v);
        }
        Some(self.escape(table, v, &[], &mut { STEPS_PER_EDGE })?[0])
    }

    /// Learns of her `edge`, and tells the two vertices that M has gained by it.
    #[inline]
    pub fn insert(&mut self, table: Table, edge: Edge) -> Option<[Vertex; 2]> {
        self.steps += STEPS_PER_EDGE;
        let [u, v] = edge.ends();
        if self.is_exposed(u) && self.is_exposed(v) {
            return Some(self.augment(&[u, v]));
        }
        let mut steps = self.steps;
        let path = [[u, v], [v, u]].into_iter().find_map(|[u, v]| {
            let mut path = self.escape(table, u, &[v, self.mate(v).unwrap_or(v)], &mut steps)?;
            path.extend(self.escape(table, v, &path, &mut steps)?.iter().rev());
            Some(path)
        });
        self.steps = steps;
        let gained = path.map(|path| self.augment(&path));
        while self.rooted.last().is_some_and(|&root| !self.is_exposed(root)) {
            self.rooted.pop();
        }
        let root = [u, v].into_iter().find(|&end| self.is_exposed(end) && table.own(end).len() == 1);
        self.rooted.extend(root);
        gained
    }

    /// An alternating path of her edges from an exposed vertex to `start`, which it reaches along M.
    fn escape(
        &self,
        table: Table,
        start: Vertex,
        avoid: &[Vertex],
        steps: &mut usize,
    ) -> Option<Vec<Vertex>> {
        let Some(first) = self.mate(start) else { return Some(vec![start]) };
        if table.own(first).len() == 1 {
            return None;
        }
        let mut seen: FxHashSet<Vertex> = avoid.iter().copied().chain([start, first]).collect();
        // Each edge of M that was reached, and the one before it.
        let mut tree = vec![([first, start], usize::MAX)];
        for at in 0.. {
            let &([far, _], _) = tree.get(at)?;
            for &next in table.own(far) {
                *steps = steps.checked_sub(1)?;
                match self.mate(next) {
                    _ if !seen.insert(next) => {}
                    Some(mate) if seen.insert(mate) => tree.push(([mate, next], at)),
                    Some(_) => {}
                    None => {
                        let back = std::iter::successors(tree.get(at), |&&(_, before)| tree.get(before));
                        return Some([next].into_iter().chain(back.flat_map(|&(edge, _)| edge)).collect());
                    }
                }
            }
        }
        None
    }

    #[inline]
    fn augment(&mut self, path: &[Vertex]) -> [Vertex; 2] {
        let ends = [path[0], path[path.len() - 1]];
        for v in ends {
            let mut place = (self.slots[v as usize] ^ EXPOSED) as usize;
            if place < self.stranded {
                self.stranded -= 1;
                self.swap(place, self.stranded);
                place = self.stranded;
            }
            self.swap(place, self.exposed.len() - 1);
            self.exposed.pop();
        }
        for pair in path.chunks_exact(2) {
            (self.slots[pair[0] as usize], self.slots[pair[1] as usize]) = (pair[1], pair[0]);
        }
        ends
    }

    #[inline]
    fn swap(&mut self, a: usize, b: usize) {
        self.exposed.swap(a, b);
        for place in [a, b] {
            self.slots[self.exposed[place] as usize] = place as u32 | EXPOSED;
        }
    }
}
