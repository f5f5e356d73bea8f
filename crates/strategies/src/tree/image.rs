//! Where the target's vertices lie, by their own numbers.

use posgame_game::Witness;
use posgame_graphs::{Edge, Vertex};

use super::plan::Plan;
use crate::path::trace;

/// The place of a vertex that is not embedded.
pub const NOWHERE: Vertex = Vertex::MAX;

/// An embedding, whole or in part.
pub struct Image<'a> {
    /// The target.
    pub plan: &'a Plan,
    places: Vec<Vertex>,
}

impl<'a> Image<'a> {
    /// The embedding that puts each node of the plan on its entry of `placed`.
    pub fn new(plan: &'a Plan, placed: &[Vertex]) -> Self {
        let mut places = vec![NOWHERE; plan.vertices];
        plan.nodes.iter().zip(placed).for_each(|(node, &z)| places[node.label as usize] = z);
        Self { plan, places }
    }

    /// Puts a vertex of the target on `z`.
    #[inline]
    pub fn put(&mut self, label: Vertex, z: Vertex) {
        self.places[label as usize] = z;
    }

    /// Lays the reserved path along `edges`, a path that starts at its first anchor.
    pub fn lay_path(&mut self, edges: &[Edge]) {
        let start = self.places[self.plan.path[0] as usize];
        for (&label, z) in self.plan.path.iter().zip(trace(edges, start)) {
            self.places[label as usize] = z;
        }
    }

    /// The embedding so far.
    pub fn draft(&self) -> Vec<Option<Vertex>> {
        self.places.iter().map(|&z| (z != NOWHERE).then_some(z)).collect()
    }

    /// The finished embedding, with the target's isolated vertices on board vertices that are left.
    pub fn witness(self, vertices: usize) -> Witness {
        let mut places = self.places;
        if self.plan.order < places.len() {
            let mut used = vec![false; vertices];
            places.iter().filter(|&&z| z != NOWHERE).for_each(|&z| used[z as usize] = true);
            let left = (0..).zip(used).filter(|&(_, used)| !used);
            places.iter_mut().filter(|z| **z == NOWHERE).zip(left).for_each(|(place, (z, _))| *place = z);
        }
        Witness::Embedding(places)
    }
}
