//! A small graph with numbered edges.

use posgame_graphs::{Edge, Vertex};

use crate::Set;

/// A graph without its isolated vertices. The rest, and the edges, are numbered in increasing order.
pub(crate) struct Board {
    /// The name of each vertex in the whole graph.
    pub names: Vec<Vertex>,
    pub ends: Vec<[usize; 2]>,
    pub neighbours: Vec<Set>,
    /// The edges at each vertex.
    pub stars: Vec<Set>,
    elements: Vec<Option<u8>>,
}

impl Board {
    /// `None` if the edges or their ends are more than a [`Set`] holds.
    pub fn new(edges: &[Edge]) -> Option<Self> {
        let mut names: Vec<Vertex> = edges.iter().flat_map(|edge| edge.ends()).collect();
        names.sort_unstable();
        names.dedup();
        let n = Some(names.len()).filter(|&n| n.max(edges.len()) <= Set::CAPACITY)?;
        let ends: Vec<_> =
            edges.iter().map(|edge| edge.ends().map(|v| names.partition_point(|&u| u < v))).collect();
        let (mut neighbours, mut stars, mut elements) =
            (vec![Set::EMPTY; n], vec![Set::EMPTY; n], vec![None; n * n]);
        for (element, &[u, v]) in ends.iter().enumerate() {
            for (from, to) in [(u, v), (v, u)] {
                neighbours[from] |= Set::single(to);
                stars[from] |= Set::single(element);
                elements[from * n + to] = Some(element as u8);
            }
        }
        Some(Self { names, ends, neighbours, stars, elements })
    }

    pub fn vertices(&self) -> Set {
        (0..self.names.len()).collect()
    }

    pub fn edges(&self) -> Set {
        (0..self.ends.len()).collect()
    }

    pub fn element(&self, u: usize, v: usize) -> Option<usize> {
        self.elements[u * self.names.len() + v].map(usize::from)
    }

    /// The neighbours of `v` along `edges`.
    pub fn along(&self, edges: Set, v: usize) -> Set {
        (edges & self.stars[v]).members().map(|e| self.ends[e][0] + self.ends[e][1] - v).collect()
    }

    /// The edges with an end among `vertices`.
    pub fn touching(&self, vertices: Set) -> Set {
        vertices.members().fold(Set::EMPTY, |edges, v| edges | self.stars[v])
    }

    /// The vertices that `edges` connect to `start`, nearest first.
    pub fn component(&self, edges: Set, start: usize) -> Vec<usize> {
        let (mut order, mut seen, mut next) = (vec![start], Set::single(start), 0);
        while let Some(&v) = order.get(next) {
            let new = self.along(edges, v) & !seen;
            order.extend(new.members());
            (seen, next) = (seen | new, next + 1);
        }
        order
    }

    /// The components of `edges` that meet `vertices`, largest first.
    pub fn components(&self, edges: Set, mut vertices: Set) -> Vec<Vec<usize>> {
        let mut components = Vec::new();
        while let Some(start) = vertices.members().next() {
            let component = self.component(edges, start);
            vertices &= !Set::from_iter(component.iter().copied());
            components.push(component);
        }
        components.sort_by_key(|component| std::cmp::Reverse(component.len()));
        components
    }

    /// Where each edge goes, if `image` is an automorphism that maps `fixed` onto itself.
    pub fn automorphism(&self, image: &[u8], fixed: &[usize]) -> Option<[u8; Set::CAPACITY]> {
        let to = |v: usize| usize::from(image[v]);
        let bijective =
            image.len() == self.names.len() && Set::from_iter((0..image.len()).map(to)) == self.vertices();
        if !bijective || !fixed.iter().all(|&v| fixed.contains(&to(v))) {
            return None;
        }
        let mut map = [0; Set::CAPACITY];
        for (element, &[u, v]) in self.ends.iter().enumerate() {
            map[element] = self.element(to(u), to(v))? as u8;
        }
        Some(map)
    }
}
