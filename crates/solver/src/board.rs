//! A small graph whose edges are numbered.

use crate::word::Word;

const NO_EDGE: u16 = u16::MAX;

/// A graph on `0..vertices`. Its edges are the elements `0..len`.
#[derive(Clone)]
pub(crate) struct Board {
    ends: Vec<[usize; 2]>,
    neighbours: Vec<Vec<usize>>,
    /// The element of each ordered pair, row by row.
    elements: Vec<u16>,
}

impl Board {
    pub fn new(vertices: usize, edges: impl IntoIterator<Item = [usize; 2]>) -> Self {
        let ends: Vec<_> = edges.into_iter().collect();
        let mut neighbours = vec![Vec::new(); vertices];
        let mut elements = vec![NO_EDGE; vertices * vertices];
        for (element, &[u, v]) in ends.iter().enumerate() {
            for (from, to) in [(u, v), (v, u)] {
                neighbours[from].push(to);
                elements[from * vertices + to] = element as u16;
            }
        }
        Self { ends, neighbours, elements }
    }

    #[inline]
    pub fn vertices(&self) -> usize {
        self.neighbours.len()
    }

    /// The ends of each element.
    #[inline]
    pub fn ends(&self) -> &[[usize; 2]] {
        &self.ends
    }

    #[inline]
    pub fn neighbours(&self, v: usize) -> &[usize] {
        &self.neighbours[v]
    }

    #[inline]
    pub fn element(&self, u: usize, v: usize) -> Option<usize> {
        let element = self.elements[u * self.vertices() + v];
        (element != NO_EDGE).then_some(element.into())
    }

    /// Whether exchanging `u` and `v` preserves the graph.
    pub fn are_twins(&self, u: usize, v: usize) -> bool {
        (0..self.vertices())
            .all(|w| w == u || w == v || self.element(u, w).is_some() == self.element(v, w).is_some())
    }

    /// Every element.
    pub fn all<W: Word>(&self) -> W {
        W::of(0..self.ends.len())
    }

    /// The elements at each vertex.
    pub fn stars<W: Word>(&self) -> Vec<W> {
        let star = |u| W::of(self.neighbours(u).iter().filter_map(|&v| self.element(u, v)));
        (0..self.vertices()).map(star).collect()
    }

    /// The neighbours of each vertex along `edges`.
    pub fn rows<W: Word>(&self, edges: W) -> Vec<W> {
        let mut rows = vec![W::EMPTY; self.vertices()];
        for [u, v] in edges.elements().map(|element| self.ends[element]) {
            rows[u] |= W::single(v);
            rows[v] |= W::single(u);
        }
        rows
    }

    /// Where the elements of `set` go when each vertex goes to `image`. Pairs off the board are left out.
    #[inline]
    pub fn map<W: Word>(&self, set: W, image: impl Fn(usize) -> usize) -> W {
        W::of(set.elements().map(|e| self.ends[e]).filter_map(|[u, v]| self.element(image(u), image(v))))
    }
}
