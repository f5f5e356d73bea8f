//! Union-find.

use crate::{Edge, Vertex};

/// The components of a graph that gains edges.
#[derive(Clone, Debug)]
pub struct Components {
    /// A vertex's parent, or minus the size of the component at its root.
    parents: Vec<i32>,
    count: usize,
}

impl Components {
    /// No edges yet.
    pub fn new(vertices: usize) -> Self {
        Self { parents: vec![-1; vertices], count: vertices }
    }

    /// The components that `edges` make.
    pub fn of(vertices: usize, edges: impl IntoIterator<Item = Edge>) -> Self {
        let mut components = Self::new(vertices);
        edges.into_iter().for_each(|edge| _ = components.join(edge));
        components
    }

    /// The number of components.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The vertex that stands for the component of `v`.
    #[inline]
    pub fn root(&mut self, mut v: Vertex) -> Vertex {
        while let Ok(parent) = Vertex::try_from(self.parents[v as usize]) {
            let Ok(grandparent) = Vertex::try_from(self.parents[parent as usize]) else { return parent };
            self.parents[v as usize] = grandparent as i32;
            v = grandparent;
        }
        v
    }

    /// Whether the ends of `edge` lie in different components.
    #[inline]
    pub fn separates(&mut self, edge: Edge) -> bool {
        let [u, v] = edge.ends();
        self.root(u) != self.root(v)
    }

    /// Adds `edge`, and tells whether it joined two components.
    #[inline]
    pub fn join(&mut self, edge: Edge) -> bool {
        let [a, b] = edge.ends().map(|v| self.root(v) as usize);
        if a != b {
            let (large, small) = if self.parents[a] <= self.parents[b] { (a, b) } else { (b, a) };
            self.parents[large] += self.parents[small];
            self.parents[small] = large as i32;
            self.count -= 1;
        }
        a != b
    }
}
