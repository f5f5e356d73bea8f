//! The partial embedding f that GROW and Theorem 2.1 extend.

use std::sync::Arc;

use posgame_game::Witness;
use posgame_graphs::{Edge, Vertex};

use super::plan::{Node, Plan};
use super::tally::{HardWeight, Kind, Spot, Tally};
use crate::strategy::Seat;

const NOWHERE: Vertex = Vertex::MAX;

/// Where the target's vertices lie.
#[derive(Clone)]
pub struct Image {
    /// The target.
    pub plan: Arc<Plan>,
    places: Vec<Vertex>,
}

impl Image {
    /// The node at an index of the plan.
    #[inline]
    pub fn node(&self, index: u32) -> Node {
        self.plan.nodes[index as usize]
    }

    /// The board vertex of an embedded vertex of the target.
    pub fn of(&self, label: Vertex) -> Vertex {
        self.places[label as usize]
    }

    /// Puts a vertex of the target on `z`.
    #[inline]
    pub fn put(&mut self, label: Vertex, z: Vertex) {
        self.places[label as usize] = z;
    }

    /// Lays the reserved path along `edges`, a path that starts at its first anchor.
    pub fn lay_path(&mut self, edges: &[Edge]) {
        let ends = || edges.iter().map(|edge| edge.ends());
        let mut links = vec![0; ends().map(|[_, v]| v as usize + 1).max().unwrap_or(0)];
        for [u, v] in ends() {
            links[u as usize] ^= v;
            links[v as usize] ^= u;
        }
        let (mut last, mut at) = (0, self.of(self.plan.path[0]));
        for &label in &self.plan.path[1..] {
            (last, at) = (at, links[at as usize] ^ last);
            self.places[label as usize] = at;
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

/// An image, and the counters that say where to extend it.
#[derive(Clone)]
pub struct Partial {
    /// The embedding so far.
    pub image: Image,
    /// Breaker's edges around it.
    pub tally: Tally,
}

impl Partial {
    /// Puts the roots on the first vertices of a fresh board, and lets the rest of `0..room` be A.
    pub fn new(
        plan: Plan,
        vertices: usize,
        room: usize,
        weight: HardWeight,
        is_anchor: fn(Node) -> bool,
    ) -> Self {
        let tally = Tally::new(vertices, plan.roots as Vertex..room as Vertex, weight);
        let image = Image { places: vec![NOWHERE; plan.vertices], plan: Arc::new(plan) };
        let mut partial = Self { image, tally };
        for root in 0..partial.image.plan.roots as u32 {
            let node = partial.image.node(root);
            let spot = if is_anchor(node) {
                Spot::new(Kind::Anchor, 0, node.slots(), node.first)
            } else {
                partial.spot(node, 0)
            };
            partial.image.put(node.label, root);
            partial.tally.edit(root, |old| *old = spot);
        }
        partial
    }

    /// Embeds the next slot of `v` at `z`.
    #[inline]
    pub fn serve(&mut self, seat: Seat, v: Vertex, z: Vertex) {
        let slot = self.fill_slot(seat, v);
        self.embed(seat, slot, z);
    }

    /// Embeds the reserved child of the holder `p`, which has no slot, at `z`.
    pub fn release(&mut self, seat: Seat, p: Vertex, z: Vertex) {
        self.tally.retire(seat, p);
        self.embed(seat, self.image.node(self.tally[p].next), z);
    }

    /// Takes the next slot from `v`, which has gained a Maker edge.
    #[inline]
    fn fill_slot(&mut self, seat: Seat, v: Vertex) -> Node {
        let (spot, idle_credit) = (self.tally[v], self.idle_credit());
        if spot.slots == 1 && spot.kind == Kind::Working {
            self.tally.retire(seat, v);
        } else {
            self.tally.edit(v, |spot| {
                (spot.slots, spot.next) = (spot.slots - 1, spot.next + 1);
                if spot.kind != Kind::Anchor {
                    *spot.credit_mut() = if spot.slots > 0 { *spot.credit_mut() + 1 } else { idle_credit };
                }
            });
        }
        self.image.node(spot.next)
    }

    #[inline]
    fn embed(&mut self, seat: Seat, node: Node, z: Vertex) {
        self.image.put(node.label, z);
        self.tally.recast(seat, z, self.spot(node, 1));
    }

    /// The spot of a newly embedded vertex that is no anchor, and at which Maker has `degree` edges.
    #[inline]
    fn spot(&self, node: Node, degree: u32) -> Spot {
        let kind = match (node.is_holder(), node.slots()) {
            (true, _) => Kind::Holder,
            (false, 0) => return Spot::plain(Kind::Done),
            (false, _) => Kind::Working,
        };
        Spot::new(kind, if node.slots() > 0 { degree } else { self.idle_credit() }, node.slots(), node.first)
    }

    /// The credit of a holder that is not working.
    #[inline]
    fn idle_credit(&self) -> u32 {
        self.image.plan.delta as u32 - 1
    }
}
