//! Cliques from nested stars: each star lies among the leaves of the one before.

use posgame_graphs::{Edge, Vertex};

use crate::table::Table;

/// Choosing a centre among the leaves is quadratic, so no star is larger.
const LARGEST_STAR: usize = 4096;

#[derive(Clone)]
pub struct Halving {
    /// The number of leaves for each star still to build, the current one last.
    sizes: Vec<usize>,
    /// The centres so far, which form a clique.
    centres: Vec<Vertex>,
    /// The untried leaves of the previous star.
    pool: Vec<Vertex>,
    leaves: Vec<Vertex>,
}

impl Halving {
    /// Aims at a clique on `order` vertices, if the board has room for the first star.
    pub fn new(table: Table, order: usize) -> Option<Self> {
        let centre = table.vertices().max_by_key(|&v| table.room(v))?;
        let degree = table.degree(centre);
        let sparsity = (table.vertices().len() - 1) as f64 / degree as f64;
        let bias = table.bias() as f64;
        let mut sizes = vec![1];
        for _ in 2..order {
            // She gets one edge in bias + 1, and he starts with 2·bias at an average leaf.
            let size = ((bias + 1.0) * *sizes.last()? as f64 + 2.0 * bias) * sparsity;
            sizes.push(Some(size as usize).filter(|&size| size <= degree.min(LARGEST_STAR))?);
        }
        Some(Self { sizes, centres: vec![centre], pool: table.vertices().collect(), leaves: Vec::new() })
    }

    /// The next edge of the current star; none once the clique stands or a star has no leaf.
    pub fn choose(&mut self, table: Table) -> Option<Edge> {
        loop {
            let centre = *self.centres.last()?;
            let inner_edge = |&u: &Vertex| self.leaves.iter().any(|&v| table.open(u, v));
            let full = self.leaves.len() >= *self.sizes.last()?
                || self.sizes.len() == 2 && self.leaves.last().is_some_and(inner_edge);
            if let Some(v) = self.pool.pop_if(|_| !full) {
                self.leaves.extend(table.open(centre, v).then_some(v));
                if table.free(centre, v) {
                    return Some(Edge::new(centre, v));
                }
                continue;
            }
            self.pool = std::mem::take(&mut self.leaves);
            let room = |&u: &Vertex| self.pool.iter().filter(|&&v| table.open(u, v)).count();
            self.centres.push(self.pool.iter().copied().max_by_key(room)?);
            self.sizes.pop();
        }
    }

    /// The clique, once the edge last chosen completes it.
    pub fn clique(&self) -> Option<Vec<Vertex>> {
        let last = self.leaves.first().filter(|_| self.sizes.len() == 1)?;
        Some(self.centres.iter().chain([last]).copied().collect())
    }
}
