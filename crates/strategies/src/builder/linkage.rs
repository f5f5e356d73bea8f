//! Disjoint paths on their way to a perfect matching, a Hamilton path or a Hamilton cycle.

use posgame_game::{Ends, Game, Goal};
use posgame_graphs::{Edge, Graph, Vertex};

use crate::link_cut::Forest;

const NONE: Vertex = Vertex::MAX;

/// The paths' edges are *links*, and an *end* is a vertex that wants another.
#[derive(Clone)]
pub struct Linkage {
    links: Vec<[Vertex; 2]>,
    wants: Vec<u8>,
    missing: usize,
    /// The links but `closing`, and an edge between two fixed ends.
    forest: Forest,
    /// Whether the last link closes a cycle in the forest.
    closes: bool,
    closing: Option<Edge>,
}

impl Linkage {
    /// No links yet, if the goal is one of those above. A Hamilton cycle is 2-connected.
    pub fn new(game: &Game) -> Option<Self> {
        let n = game.board.vertices();
        let lopsided = matches!(game.board, Graph::Bipartite(a, b) if a != b);
        let (degree, fixed, missing) = match game.goal {
            _ if !game.goal.fits(n) || n < 2 => return None,
            Goal::PerfectMatching => (1, vec![], n / 2),
            Goal::HamiltonCycle | Goal::KConnected(2) if !lopsided => (2, vec![], n),
            Goal::HamiltonPath(Ends::Free) => (2, vec![], n - 1),
            Goal::HamiltonPath(Ends::One(u)) => (2, vec![u], n - 1),
            Goal::HamiltonPath(Ends::Two(u, v)) => (2, vec![u, v], n - 1),
            _ => return None,
        };
        let (mut wants, mut forest) = (vec![degree; n], Forest::new(std::iter::repeat_n(None, n)));
        fixed.iter().for_each(|&v| wants[v as usize] = 1);
        let closes = missing == n || matches!(fixed[..], [u, v] if forest.link(Edge::new(u, v)));
        Some(Self { links: vec![[NONE; 2]; n], wants, missing, forest, closes, closing: None })
    }

    pub fn is_whole(&self) -> bool {
        self.missing == 0
    }

    pub fn lacks_one(&self) -> bool {
        self.missing == 1
    }

    /// The number of links that `v` can still take.
    pub fn wants(&self, v: Vertex) -> u8 {
        self.wants[v as usize]
    }

    pub fn neighbours(&self, v: Vertex) -> impl Iterator<Item = Vertex> + use<> {
        self.links[v as usize].into_iter().filter(|&w| w != NONE)
    }

    pub fn has(&self, u: Vertex, v: Vertex) -> bool {
        self.links[u as usize].contains(&v)
    }

    pub fn edges(&self) -> Vec<Edge> {
        let above = |u| self.neighbours(u).filter(move |&v| u < v).map(move |v| Edge::new(u, v));
        (0..self.links.len() as Vertex).flat_map(above).collect()
    }

    /// Links two ends, unless that closes a short cycle.
    pub fn join(&mut self, u: Vertex, v: Vertex) -> bool {
        if self.is_whole() || self.wants(u) == 0 || self.wants(v) == 0 {
            return false;
        } else if self.closes && self.lacks_one() {
            self.closing = Some(Edge::new(u, v));
        } else if !self.forest.link(Edge::new(u, v)) {
            return false;
        }
        for (from, to) in [(u, v), (v, u)] {
            self.replace(from, NONE, to);
            self.wants[from as usize] -= 1;
        }
        self.missing -= 1;
        true
    }

    /// Removes the link `uv`.
    pub fn cut(&mut self, u: Vertex, v: Vertex) {
        let (edge, closing) = (Edge::new(u, v), self.closing.take());
        if closing != Some(edge) {
            self.forest.cut(edge);
            closing.inspect(|&closing| _ = self.forest.link(closing));
        }
        for (from, to) in [(u, v), (v, u)] {
            self.replace(from, to, NONE);
            self.wants[from as usize] += 1;
        }
        self.missing += 1;
    }

    /// Pósa's rotation: links the end `v` to `pivot`, which lets go of `next`. Fails if that closes a cycle.
    pub fn rotate(&mut self, v: Vertex, pivot: Vertex, next: Vertex) -> bool {
        self.cut(pivot, next);
        let rotated = self.join(v, pivot);
        if !rotated {
            self.join(pivot, next);
        }
        rotated
    }

    fn replace(&mut self, v: Vertex, old: Vertex, new: Vertex) {
        let links = &mut self.links[v as usize];
        links[usize::from(links[0] != old)] = new;
    }
}
