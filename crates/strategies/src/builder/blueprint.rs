//! A goal as a target graph, with as much of it as she has already built.

use std::sync::Arc;

use posgame_game::{Ends, Goal};
use posgame_graphs::{Edge, Graph, Stored, Vertex};

use super::seat::Seat;

/// No larger clique is worth listing the edges of.
const LARGEST_CLIQUE: usize = 256;

pub struct Blueprint {
    pub target: Arc<Stored>,
    /// The board vertices of the first target vertices.
    pub draft: Vec<Option<Vertex>>,
    /// The target vertices that must stay where the draft has them.
    pub pins: Vec<Vertex>,
}

impl Blueprint {
    /// The blueprint of a goal that one graph meets, if that graph has room on the board.
    pub fn new(seat: Seat, draft: Option<Vec<Option<Vertex>>>) -> Option<Self> {
        let n = seat.vertices().end;
        let path = || (1..n).map(|v| Edge::new(v - 1, v));
        let lopsided = matches!(seat.game.board, Graph::Bipartite(a, b) if a != b);
        let mut pins = Vec::new();
        let (target, draft) = match seat.game.goal {
            _ if !seat.game.goal.fits(n as usize) => return None,
            Goal::Copy(ref target) => (target.clone(), draft.unwrap_or_default()),
            Goal::Clique(k @ ..=LARGEST_CLIQUE) => (graph(k, Graph::Complete(k).edges()), Vec::new()),
            Goal::PerfectMatching => {
                let pairs = (0..n / 2).map(|i| Edge::new(2 * i, 2 * i + 1));
                (graph(n as usize, pairs), Paths::read(seat, |_| 1, None).lay_out(None))
            }
            Goal::HamiltonCycle | Goal::KConnected(2) if !lopsided => {
                let cycle = path().chain([Edge::new(0, n - 1)]);
                (graph(n as usize, cycle), Paths::read(seat, |_| 2, None).lay_out(None))
            }
            Goal::HamiltonPath(ends) => {
                let (first, last) = match ends {
                    Ends::Free => (None, None),
                    Ends::One(u) => (Some(u), None),
                    Ends::Two(u, v) => (Some(u), Some(v)),
                };
                let capacity = |v| if [first, last].contains(&Some(v)) { 1 } else { 2 };
                let mut paths = Paths::read(seat, capacity, first.zip(last));
                let tail = last.map(|v| paths.take(v)).unwrap_or_default();
                let mut draft = paths.lay_out(first);
                draft.resize(n as usize - tail.len(), None);
                draft.extend(tail.into_iter().rev());
                pins.extend(first.map(|_| 0).into_iter().chain(last.map(|_| n - 1)));
                (graph(n as usize, path()), draft)
            }
            _ => return None,
        };
        Some(Self { target, draft, pins })
    }
}

fn graph(vertices: usize, edges: impl Iterator<Item = Edge>) -> Arc<Stored> {
    Arc::new(Stored::new(vertices, edges.collect()))
}

/// Disjoint paths in her graph.
struct Paths {
    degrees: Vec<u8>,
    /// The exclusive or of each vertex's neighbours.
    links: Vec<Vertex>,
}

impl Paths {
    /// Keeps each of her edges that closes no cycle, exceeds no `capacity` and leaves `apart` unconnected.
    fn read(seat: Seat, capacity: impl Fn(Vertex) -> u8, apart: Option<(Vertex, Vertex)>) -> Self {
        let mut mates: Vec<_> = seat.vertices().collect();
        let mut paths = Self { degrees: vec![0; mates.len()], links: vec![0; mates.len()] };
        apart.into_iter().for_each(|(u, v)| mates.swap(u as usize, v as usize));
        for [u, v] in seat.position.claims_of(seat.side).map(Edge::ends) {
            let (a, b) = (mates[u as usize], mates[v as usize]);
            if a != v && [u, v].iter().all(|&w| paths.degrees[w as usize] < capacity(w)) {
                (mates[a as usize], mates[b as usize]) = (b, a);
                for (from, to) in [(u, v), (v, u)] {
                    paths.degrees[from as usize] += 1;
                    paths.links[from as usize] ^= to;
                }
            }
        }
        paths
    }

    /// Removes the path that starts at the end `v`.
    fn take(&mut self, mut v: Vertex) -> Vec<Option<Vertex>> {
        let mut path = vec![Some(v)];
        while std::mem::take(&mut self.degrees[v as usize]) == 1 {
            let next = self.links[v as usize];
            self.degrees[next as usize] -= 1;
            self.links[next as usize] ^= v;
            path.push(Some(next));
            v = next;
        }
        path
    }

    /// The paths in a row, from the vertex `first`.
    fn lay_out(mut self, first: Option<Vertex>) -> Vec<Option<Vertex>> {
        let mut row = first.map(|v| self.take(v)).unwrap_or_default();
        for v in 0..self.degrees.len() {
            if self.degrees[v] == 1 {
                row.extend(self.take(v as Vertex));
            }
        }
        row
    }
}
