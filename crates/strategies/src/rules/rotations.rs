//! Waiter forces a Hamilton path or cycle by Pósa's rotations. She offers edges that each lengthen Client's path, and
//! while there are too few of those, chords that each give it another possible end.

use std::cmp::Reverse;

use posgame_game::{Element, Ends, Game, Goal, Position, Side, Witness};
use posgame_graphs::search::Components;
use posgame_graphs::{Adjacency, Edge, Graph, Stored, Vertex};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rustc_hash::FxHashSet;

use super::forcer::Plan;
use crate::table::Table;

/// Where a vertex is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Path(usize),
    Unused(usize),
    /// The fixed second end, until it is the last vertex left.
    Withheld,
}

/// A vertex at which the path ends once it has been reversed behind each of the `pivots` in turn.
struct End {
    vertex: Vertex,
    pivots: Vec<usize>,
}

pub struct Rotations {
    path: Vec<Vertex>,
    unused: Vec<Vertex>,
    places: Vec<Place>,
    /// The vertex that the path must be joined to when it has all others: its second end, or for a cycle its first.
    last: Option<Vertex>,
    ends: Vec<End>,
    seen: FxHashSet<Vertex>,
    /// The ends before these have had their edges to unused vertices noted, and have no chords left to offer.
    explored: usize,
    drained: usize,
    /// Free edges that lengthen the path, and the last offer, each with the index of its end.
    boosters: Vec<(Edge, usize)>,
    offered: Vec<(Edge, usize)>,
    rng: Pcg32,
}

impl Rotations {
    pub fn new(game: &Game, seed: u64) -> Option<Self> {
        let n = game.board.vertices();
        let start = match game.board {
            Graph::Bipartite(a, b) if a < b => a as Vertex,
            _ => 0,
        };
        let (first, last) = match game.goal {
            _ if !game.goal.fits(n) || n < 3 => return None,
            Goal::HamiltonCycle => (0, Some(0)),
            Goal::HamiltonPath(Ends::Two(u, v)) => (u, Some(v)),
            Goal::HamiltonPath(Ends::One(u)) => (u, None),
            Goal::HamiltonPath(Ends::Free) => (start, None),
            Goal::Copy(ref target) if is_path_or_cycle(target, n) => {
                (start, (target.edge_count() == n).then_some(start))
            }
            _ => return None,
        };
        let unused = Vec::from_iter((0..n as Vertex).filter(|&v| v != first && Some(v) != last));
        let mut places = vec![Place::Withheld; n];
        unused.iter().enumerate().for_each(|(index, &v)| places[v as usize] = Place::Unused(index));
        let (path, ends, seen, boosters, offered) = Default::default();
        let rng = Pcg32::seed_from_u64(seed);
        let mut plan =
            Self { path, unused, places, last, ends, seen, explored: 0, drained: 0, boosters, offered, rng };
        plan.append(first);
        Some(plan)
    }

    fn append(&mut self, vertex: Vertex) {
        if let Place::Unused(index) = self.places[vertex as usize] {
            self.places[self.unused[self.unused.len() - 1] as usize] = Place::Unused(index);
            self.unused.swap_remove(index);
        }
        self.places[vertex as usize] = Place::Path(self.path.len());
        self.path.push(vertex);
        (self.ends, self.seen) = (vec![End { vertex, pivots: Vec::new() }], FxHashSet::from_iter([vertex]));
        (self.explored, self.drained) = (0, 0);
        self.boosters.clear();
    }

    /// The vertices that may come next.
    fn targets(&self) -> &[Vertex] {
        if self.unused.is_empty() { self.last.as_slice() } else { &self.unused }
    }

    fn is_target(&self, v: Vertex) -> bool {
        matches!(self.places[v as usize], Place::Unused(_)) || self.targets() == [v]
    }

    /// The pivot of the chord from the end at `index` to `w`, and the end that it gives, if that is new.
    fn rotated(&self, index: usize, w: Vertex) -> Option<(usize, Vertex)> {
        let Place::Path(place) = self.places[w as usize] else { return None };
        let flip = |place: usize, &pivot: &usize| {
            if place > pivot { pivot + self.path.len() - place } else { place }
        };
        let pivots = &self.ends[index].pivots;
        let pivot = Some(pivots.iter().fold(place, flip)).filter(|pivot| pivot + 1 < self.path.len())?;
        let vertex = self.path[pivots.iter().rfold(pivot + 1, flip)];
        (Some(w) != self.last && !self.seen.contains(&vertex)).then_some((pivot, vertex))
    }

    fn rotate(&mut self, index: usize, w: Vertex) {
        if let Some((pivot, vertex)) = self.rotated(index, w) {
            self.seen.insert(vertex);
            self.ends.push(End { vertex, pivots: [&self.ends[index].pivots[..], &[pivot]].concat() });
        }
    }
}

fn is_path_or_cycle(target: &Stored, n: usize) -> bool {
    target.vertices() == n
        && target.degrees().iter().all(|&degree| degree <= 2)
        && Components::of(n, target.edges().iter().copied()).count() == 1
}

/// The free edges at `v` that end in `among`, or on a stored board anywhere, from a `start` on.
fn star<'a>(
    table: Table<'a>,
    v: Vertex,
    among: &'a [Vertex],
    start: usize,
) -> impl Iterator<Item = Vertex> + 'a {
    let among = match &table.game.board {
        Graph::Stored(board) => board.neighbours(v),
        _ => among,
    };
    let (before, after) = among.split_at(start % among.len().max(1));
    after.iter().chain(before).copied().filter(move |&w| table.free(v, w))
}

impl Plan for Rotations {
    fn offer(&mut self, game: &Game, position: &Position, size: usize) -> Option<Vec<Element>> {
        let (table, start) = (Table { game, position, side: Side::Maker }, self.rng.random::<u32>() as usize);
        while self.boosters.len() < size && self.explored < self.ends.len() {
            let (index, v) = (self.explored, self.ends[self.explored].vertex);
            let boosters = star(table, v, self.targets(), start).filter(|&w| self.is_target(w));
            let boosters = Vec::from_iter(boosters.map(|w| (Edge::new(v, w), index)).take(4 * size));
            self.boosters.extend(boosters);
            table.own(v).iter().for_each(|&w| self.rotate(index, w));
            self.explored += 1;
        }
        // Client would refuse a vertex with few edges until it has none.
        self.boosters.sort_by_key(|&(edge, index)| Reverse(table.room(edge.other(self.ends[index].vertex))));
        let mut offer = self.boosters.get(..size).map_or(Vec::new(), <[_]>::to_vec);
        let mut chosen = FxHashSet::default();
        while offer.len() < size {
            let (index, v) = (self.drained, self.ends.get(self.drained)?.vertex);
            let chords = star(table, v, &self.path, start).filter(|&w| self.rotated(index, w).is_some());
            let chords = chords.map(|w| (Edge::new(v, w), index)).filter(|&(edge, _)| chosen.insert(edge));
            offer.extend(chords.take(size - offer.len()));
            self.drained += usize::from(offer.len() < size);
        }
        self.offered = offer;
        Some(self.offered.iter().map(|&(edge, _)| edge).collect())
    }

    fn observe(&mut self, _position: &Position, kept: Edge) -> Option<()> {
        let &(_, index) = self.offered.iter().find(|&&(edge, _)| edge == kept)?;
        let w = kept.other(self.ends[index].vertex);
        if !self.is_target(w) {
            self.rotate(index, w);
            return Some(());
        }
        let pivots = &self.ends[index].pivots;
        pivots.iter().for_each(|&pivot| self.path[pivot + 1..].reverse());
        for place in pivots.iter().min().map_or(0..0, |&least| least..self.path.len()) {
            self.places[self.path[place] as usize] = Place::Path(place);
        }
        self.last.take_if(|last| *last == w);
        self.append(w);
        Some(())
    }

    fn witness(&self, _game: &Game) -> Option<Witness> {
        let edges = || self.path.windows(2).map(|pair| Edge::new(pair[0], pair[1])).collect();
        self.targets().is_empty().then(|| Witness::Elements(edges()))
    }
}
