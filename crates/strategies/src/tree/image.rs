//! Where the target's vertices lie, by their own numbers.

use posgame_game::Witness;
use posgame_graphs::{Edge, Vertex};

use super::plan::Plan;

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

/// The vertices of the path that `edges` form, in order from its end `start`.
///
/// A walk along it would wait for one cache miss after another. So the edges join pieces instead, in any
/// order, and undoing the joins tells each vertex its rank.
fn trace(edges: &[Edge], start: Vertex) -> Vec<Vertex> {
    let vertices = edges.iter().map(|edge| edge.ends()[1] + 1).max().unwrap_or(0);
    // At each end of a piece: its other end and its number of vertices.
    let mut pieces: Vec<(Vertex, u32)> = (0..vertices).map(|v| (v, 1)).collect();
    let mut joins = Vec::with_capacity(edges.len());
    for [u, v] in edges.iter().map(|edge| edge.ends()) {
        let ((a, near), (b, far)) = (pieces[u as usize], pieces[v as usize]);
        pieces[a as usize] = (b, near + far);
        pieces[b as usize] = (a, near + far);
        joins.push((a, near, b));
    }
    let mut ranks = vec![0; vertices as usize];
    ranks[pieces[start as usize].0 as usize] = edges.len() as u32;
    let mut path = vec![start; edges.len() + 1];
    path[edges.len()] = pieces[start as usize].0;
    for (edge, &(a, near, b)) in edges.iter().zip(&joins).rev() {
        let (from, to) = (ranks[a as usize], ranks[b as usize]);
        let at = if from < to { [from + near - 1, from + near] } else { [from + 1 - near, from - near] };
        for (v, rank) in edge.ends().into_iter().zip(at) {
            ranks[v as usize] = rank;
            path[rank as usize] = v;
        }
    }
    path
}
