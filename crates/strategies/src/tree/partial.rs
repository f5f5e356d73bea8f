//! The partial embedding f that GROW and Theorem 2.1 extend.

use std::sync::Arc;

use posgame_game::{Position, Role, Roles, Side};
use posgame_graphs::Vertex;

use prefetch_index::prefetch_index;

use super::image::{Image, NOWHERE};
use super::plan::{Node, Plan};
use super::tally::{HardWeight, Kind, Spot, Tally};
use crate::strategy::Seat;

/// An embedding of a part of the plan, and the counters that say where to extend it.
#[derive(Clone)]
pub struct Partial {
    /// The target.
    pub plan: Arc<Plan>,
    /// The board vertex of each node of the plan.
    placed: Vec<Vertex>,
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
        let mut partial = Self { placed: vec![NOWHERE; plan.nodes.len()], plan: Arc::new(plan), tally };
        for root in 0..partial.plan.roots as u32 {
            let node = partial.plan.node(root);
            let spot = if is_anchor(node) {
                Spot::new(Kind::Anchor, 0, node.slots(), node.first)
            } else {
                partial.spot(node, 0)
            };
            partial.placed[root as usize] = root;
            partial.tally.edit(root, |old| *old = spot);
        }
        partial
    }

    /// The embedding so far.
    pub fn image(&self) -> Image<'_> {
        Image::new(&self.plan, &self.placed)
    }

    /// Embeds the next slot of `v` at `z`.
    #[inline]
    pub fn serve(&mut self, seat: Seat, v: Vertex, z: Vertex) {
        self.tally.look_ahead(seat, |spot| fetch_slot(&self.plan, &self.placed, spot));
        let slot = self.fill_slot(seat, v);
        self.embed(seat, slot, z);
    }

    /// Embeds the reserved child of the holder `p`, which has no slot, at `z`.
    pub fn release(&mut self, seat: Seat, p: Vertex, z: Vertex) {
        self.tally.retire(seat, p);
        self.embed(seat, self.tally[p].next, z);
    }

    /// Takes the next slot from `v`, which has gained a Maker edge.
    #[inline]
    fn fill_slot(&mut self, seat: Seat, v: Vertex) -> u32 {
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
        spot.next
    }

    #[inline]
    fn embed(&mut self, seat: Seat, index: u32, z: Vertex) {
        self.placed[index as usize] = z;
        self.tally.recast(seat, z, self.spot(self.plan.node(index), 1));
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
        self.plan.delta as u32 - 1
    }
}

/// Starts to fetch what serving `spot` will read and write.
#[inline]
fn fetch_slot(plan: &Plan, placed: &[Vertex], spot: &Spot) {
    prefetch_index(&plan.nodes, spot.next as usize);
    prefetch_index(placed, spot.next as usize);
}

impl Roles for Partial {
    fn role(&self, v: Vertex) -> Option<Role> {
        self.tally.roles().role(v)
    }

    fn count(&self, role: Role) -> usize {
        self.tally.roles().count(role)
    }

    fn ranked(&self, role: Role, rank: usize) -> Vertex {
        self.tally.roles().ranked(role, rank)
    }

    fn anticipate(&self, position: &Position, opponent: Side, soon: Vertex, later: Vertex) {
        self.tally.roles().anticipate(position, opponent, soon, later);
        fetch_slot(&self.plan, &self.placed, &self.tally[soon]);
    }
}
