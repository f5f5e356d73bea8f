//! GROW: embeds all of a forest but its reserve, with no wasted move.
//!
//! The potential ψ and its repayment are those of Theorem 2.1. Holders, the free round and the rescue are ours.

use std::sync::Arc;

use posgame_graphs::Vertex;

use super::partial::Partial;
use super::plan::{Node, Plan};
use super::rescue::Rescue;
use super::tally::{HardWeight, Kind, PATIENCE, Spot};
use super::{Ending, leaves};
use crate::roster::Ties;
use crate::state::State;
use crate::strategy::{Choice, Claim, Flow, MORE, Offer, Seat, cases, claim, least};

cases! { "GROW":
    ANCHOR = "anchor", "serves an anchor, so that it is closed early";
    REPAY_WORKING = "repay at a working vertex", "serves a vertex at which the opponent has too many edges";
    REPAY_HOLDER = "repay at a holder", "uses up a vertex that is blocked to an overloaded holder";
    REPAY_HARD = "repay a hard edge", "uses up one end of an opposing edge among the unused vertices";
    FREE = "free round", "embeds the next vertex on the most heavily blocked one that it can reach";
    RESCUE_SERVE = "rescue R1", "embeds a vertex on one that the opponent is cutting off";
    RESCUE_RELEASE = "rescue R2", "gives a reserved leaf or twig to a vertex that the opponent is cutting off";
    RESCUE_PAIR = "rescue R3 (i)", "joins a vertex that the opponent is cutting off to a light one";
    RESCUE_REACH = "rescue R3 (ii)", "embeds a vertex that is free to both ends of the rescued edge";
    RESCUE_ATTACH = "rescue R3 (iii)", "attaches the rescued edge by the end that is still free";
}

/// C: what ψ may be after a move of Maker's, rescues apart.
pub fn allowance(delta: usize, anchors: usize) -> usize {
    (delta - 1) * (delta - 2) / 2 + (delta - 1) * anchors
}

/// The moves of R3 that are still to come.
#[derive(Clone, Copy)]
enum Detour {
    Reach { from: Vertex, pair: [Vertex; 2] },
    Attach { from: Vertex, pair: [Vertex; 2] },
}

/// The GROW stage.
#[derive(Clone)]
pub struct Grow {
    /// What is embedded so far.
    pub partial: Partial,
    allowance: usize,
    /// None unless a leaf or twig is reserved.
    rescue: Option<Rescue>,
    /// The leaves or twigs that are still reserved, and how many of them R2 must leave.
    reserved: usize,
    keep: usize,
    rescues: usize,
    detour: Option<Detour>,
}

impl Grow {
    /// Starts on a fresh board. Only a target with no ending uses the spare vertices.
    pub fn new(plan: Plan, vertices: usize, ending: Ending) -> Self {
        let room = if ending == Ending::Spare { vertices } else { plan.order };
        let rescue = (plan.holders > 0).then(|| Rescue::best(room, plan.delta, ending));
        let anchors = plan.nodes[..plan.roots].iter().filter(|node| node.is_anchor()).count();
        Self {
            allowance: allowance(plan.delta, anchors),
            // A reserve too small for the guarantee calls for earlier rescues.
            rescue: rescue.map(|rescue| Rescue { at: rescue.at.min((plan.holders / 3).max(3)), ..rescue }),
            reserved: plan.holders,
            keep: if ending == Ending::Leaves { leaves::ENDGAME } else { 1 },
            rescues: 0,
            detour: None,
            partial: Partial::new(plan, vertices, room, HardWeight::DOUBLE, Node::is_anchor),
        }
    }

    /// Whether only the reserve is left.
    #[inline]
    pub fn is_done(&self) -> bool {
        self.partial.tally.working().len() == 0
    }

    /// The move rule.
    pub fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow {
        let tally = &self.partial.tally;
        if let Some(detour) = self.detour {
            return self.continue_rescue(seat, detour, offer);
        }
        if tally.working().best().next().is_some_and(|w| tally[w].kind == Kind::Anchor) {
            tally.working().best().try_for_each(|w| offer.edges(&ANCHOR, w, self.best_for(seat, w)))?;
            return offer.require(&ANCHOR);
        }
        if let Some(h) =
            self.rescue.map(|rescue| rescue.at).filter(|&h| tally.unused().top() >= Some(h as u64))
        {
            let heavy = tally.unused().iter().take_while(|&z| tally[z].load() + tally[z].hard as usize >= h);
            for z in least(heavy.filter(|&z| tally[z].load() >= h), |&z| std::cmp::Reverse(tally[z].load())) {
                self.rescue(seat, z, offer)?;
            }
            offer.settle()?;
        }
        if tally.psi() > self.allowance {
            tally.working().best().try_for_each(|w| self.repay(seat, w, offer))?;
            offer.settle()?;
        }
        self.free_round(seat, [None; 3], None, offer)?;
        offer.require(&FREE)
    }

    /// The heaviest unused vertices that are free to `v`; the lightest, if finding those would take long.
    #[inline]
    fn best_for<'a>(&'a self, seat: Seat<'a>, v: Vertex) -> Ties<'a, impl Fn(Vertex) -> bool> {
        let (unused, d) = (self.partial.tally.unused(), self.partial.tally[v].hard as usize);
        let free = move |z| d == 0 || !seat.blocked(z, v);
        if d < PATIENCE { unused.best_where(free) } else { unused.worst_where(free) }
    }

    fn repay(&self, seat: Seat, w: Vertex, offer: &mut Offer) -> Flow {
        let tally = &self.partial.tally;
        if tally[w].over() > 0 {
            return offer.edges(&REPAY_WORKING, w, self.best_for(seat, w));
        }
        let mut overloaded = tally.holders().iter().take_while(|&p| tally[p].over() > 0).peekable();
        if overloaded.peek().is_some() {
            let free = |z| !seat.blocked(z, w);
            return overloaded
                .try_for_each(|p| offer.edges(&REPAY_HOLDER, w, tally.heaviest_blocked(seat, p, free)));
        }
        offer.edges(&REPAY_HARD, w, tally.unused().best_where(|z| tally[z].hard > 0 && !seat.blocked(z, w)))
    }

    /// Looks at the working vertex ranked after those `ahead`, of which `leader` reaches the heaviest vertex.
    fn free_round(
        &self,
        seat: Seat,
        ahead: [Option<Vertex>; 3],
        leader: Option<(u64, Vertex)>,
        offer: &mut Offer,
    ) -> Flow {
        let tally = &self.partial.tally;
        let Some(rank) = ahead.iter().position(Option::is_none).filter(|&rank| rank < tally.working().len())
        else {
            return leader.map_or(MORE, |(_, v)| offer.edges(&FREE, v, self.best_for(seat, v)));
        };
        for v in tally.working().best_where(|v| !ahead.contains(&Some(v))) {
            let targets = self.best_for(seat, v);
            if targets.key == tally.unused().top() {
                offer.edges(&FREE, v, targets)?;
                continue;
            }
            let mut ahead = ahead;
            ahead[rank] = Some(v);
            let better = targets.key.filter(|&key| leader.is_none_or(|(best, _)| key > best));
            self.free_round(seat, ahead, better.map(|key| (key, v)).or(leader), offer)?;
        }
        MORE
    }

    fn rescue(&self, seat: Seat, z: Vertex, offer: &mut Offer) -> Flow {
        let tally = &self.partial.tally;
        let free = |v| seat.free(v, z);
        let mut servers = tally.working().iter().filter(|&v| free(v)).peekable();
        if servers.peek().is_some() {
            return servers.try_for_each(|v| offer.edge(&RESCUE_SERVE, v, z));
        }
        let mut holders = tally.holders().best_where(free);
        if self.reserved > self.keep && holders.key.is_some() {
            return holders.try_for_each(|p| offer.edge(&RESCUE_RELEASE, p, z));
        }
        for v in tally.working().iter().filter(|&v| self.chain_below(v).is_some()) {
            tally.unused().worst_where(free).try_for_each(|u| offer.edge_with(&RESCUE_PAIR, z, u, v))?;
        }
        MORE
    }

    /// A slot c of `v` below which R3 can embed c1 and c2.
    fn chain_below(&self, v: Vertex) -> Option<u32> {
        let (plan, spot) = (&self.partial.plan, self.partial.tally[v]);
        let has_child = |c1: Node| c1.slots() > 0 || (c1.is_holder() && self.reserved > 1);
        // Siblings go by falling degree, so the first child has children if any does.
        (spot.next..spot.next + spot.slots)
            .find(|&c| plan.node(c).slots() > 0 && has_child(plan.node(plan.node(c).first)))
    }

    fn continue_rescue(&self, seat: Seat, detour: Detour, offer: &mut Offer) -> Flow {
        match detour {
            Detour::Reach { from, pair: [z, u] } => {
                let free = |a| [from, z, u].iter().all(|&w| !seat.blocked(a, w));
                offer.edges(&RESCUE_REACH, from, self.partial.tally.unused().best_where(free))?;
                offer.require(&RESCUE_REACH)
            }
            Detour::Attach { from, pair } => {
                offer.free_edges(seat, &RESCUE_ATTACH, from, pair)?;
                offer.require(&RESCUE_ATTACH)
            }
        }
    }

    /// Makes one of the choices.
    #[inline]
    pub fn follow(&mut self, seat: Seat, choice: Choice) {
        let [v, z] = choice.ends;
        self.rescues +=
            usize::from([&RESCUE_SERVE, &RESCUE_RELEASE, &RESCUE_PAIR].iter().any(|case| choice.is(case)));
        self.detour = match (self.detour, choice.with) {
            (None, None) if choice.is(&RESCUE_RELEASE) => {
                self.release(seat, v, z);
                None
            }
            (None, None) => {
                self.partial.serve(seat, v, z);
                None
            }
            (None, Some(from)) => {
                let (next, slot) =
                    (self.partial.tally[from].next, self.chain_below(from).expect("R3 was offered"));
                Arc::make_mut(&mut self.partial.plan).nodes[next as usize..=slot as usize].rotate_right(1);
                choice.ends.iter().for_each(|&w| self.partial.tally.recast(seat, w, Spot::plain(Kind::Done)));
                Some(Detour::Reach { from, pair: choice.ends })
            }
            (Some(Detour::Reach { pair, .. }), _) => {
                self.partial.serve(seat, v, z);
                Some(Detour::Attach { from: z, pair })
            }
            (Some(Detour::Attach { pair, .. }), _) => {
                let last = pair[0] ^ pair[1] ^ z;
                self.partial.serve(seat, v, z);
                if self.partial.tally[z].slots > 0 {
                    self.partial.serve(seat, z, last)
                } else {
                    self.release(seat, z, last)
                }
                None
            }
        };
    }

    fn release(&mut self, seat: Seat, holder: Vertex, z: Vertex) {
        self.reserved -= 1;
        self.partial.release(seat, holder, z);
    }

    /// See [`Strategy::state`](crate::Strategy::state).
    pub fn state(&self, seat: Seat) -> Option<State> {
        // R3 reorders the plan.
        let nodes =
            self.partial.plan.nodes.iter().filter(|_| self.rescues > 0).map(|node| node.label as usize);
        let (step, held) = match self.detour {
            None => (0, None),
            Some(Detour::Reach { from, pair: [z, u] }) => (1, Some([from, z, u])),
            Some(Detour::Attach { from, pair: [z, u] }) => (2, Some([from, z, u])),
        };
        let facts = [step, self.reserved, self.rescues].into_iter().chain(nodes);
        let mut state = self.partial.tally.state(seat, facts, true)?;
        state.single_out(held.into_iter().flatten());
        Some(state)
    }

    /// The claims of the proof, at Maker's turn.
    pub fn invariants(&self) -> Claim {
        let tally = &self.partial.tally;
        let bound = self.allowance + 3 * self.rescues + 1;
        claim("ψ is at most C + 3·rescues after her move", self.detour.is_some() || tally.psi() <= bound)?;
        let Some(Rescue { count, load, .. }) = self.rescue else { return Ok(()) };
        let mut heavy =
            tally.unused().iter().take_while(|&z| tally[z].load() + tally[z].hard as usize > load);
        claim("no unused vertex has more than M edges", heavy.all(|z| tally[z].load() <= load))?;
        claim("there are at most R rescues", self.rescues <= count)
    }
}

#[cfg(test)]
mod tests {
    use posgame_game::{Game, Goal, Rules};
    use posgame_graphs::{Edge, Graph, Stored};

    use super::*;
    use crate::tree::shape::Shape;
    use crate::tree::{Ending, Tree};
    use crate::verify::Breach;
    use crate::verify::tests::hunt;

    #[test]
    fn without_its_rescue_the_tree_strategy_loses_a_caterpillar() {
        let n = 60;
        let edges = (1..n as Vertex).map(|v| Edge::new(v, (v - 1) & !1)).collect();
        let target = Arc::new(Stored::new(n, edges));
        let shape = Shape::new(&target);
        let mut tree = Tree::new(Plan::new(shape.reserve_leaves(), shape).unwrap(), Ending::Leaves, n);
        let game = Game::new(Graph::Complete(n), Goal::Copy(target.clone()), Rules::MakerBreaker);
        assert_eq!(hunt(&game, tree.clone(), n + 1, false, 50), None);
        tree.grow.rescue = None;
        assert!(matches!(hunt(&game, tree, n + 1, false, 1000), Some(Breach::Forfeit(_) | Breach::Lost)));
    }
}
