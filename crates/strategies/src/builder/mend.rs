//! Mends a hole that he has blocked.
//!
//! Her spare edges let a hole move for nothing: along an alternating path, by a Pósa rotation, or to a twin
//! of one of its ends. If it can reach a free edge, she claims that. Otherwise she buys the rearrangement
//! from which it reaches the most free edges, until those are more than he can take in a turn.

use std::cmp::Reverse;

use posgame_graphs::{Edge, Vertex};
use rand::{Rng, RngExt};
use rand_pcg::Pcg32;
use rustc_hash::FxHashSet;

use super::plan::{Change, Node, Plan};
use crate::table::Table;

/// The longest path that she reverses, so that no mend costs time in proportion to the board.
const WINDOW: usize = 64;
/// The largest degree of a node that she moves, and the most spare edges that she tries at a vertex.
const FAN: usize = 32;
/// The most places that she follows a hole to.
const PLACES: usize = 512;
/// The rearrangements that she compares.
const TRIALS: usize = 16;
/// The swaps from which she picks each of those.
const SAMPLES: usize = 64;

/// A change, and what it does to the holes.
struct Effect {
    change: Change,
    /// The holes that it leaves among the edges that it moves, each with its image. Any blocked one is first.
    holes: Vec<(Edge, Edge)>,
    /// How many of those edges were holes before.
    filled: usize,
    blocked: usize,
}

/// A place that the hole reaches for nothing.
struct Place {
    route: Vec<Change>,
    /// The hole, unless the route disposes of it; then any that it leaves in place of others.
    holes: Vec<Edge>,
    /// Whether she then misses fewer edges.
    gain: bool,
    free: bool,
}

pub struct Mender<'a> {
    pub table: Table<'a>,
    pub plan: &'a mut Plan,
    pub rng: &'a mut Pcg32,
    /// Steps of search that she can afford.
    pub fuel: &'a mut i64,
}

impl Mender<'_> {
    /// Rearranges the plan around a blocked hole. Returns the holes that replace it, the first to fill last.
    pub fn mend(&mut self, hole: Edge) -> Option<Vec<Edge>> {
        let mut places = self.explore(hole, None);
        if let Some(place) = places.pop_if(|place| place.gain || place.free) {
            self.follow(&place.route);
            return Some(place.holes);
        }
        let offers = (0..TRIALS).flat_map(|trial| {
            let place = &places[self.rng.random_range(0..places.len())];
            let back = self.follow(&place.route);
            let ends = place.holes[0].ends();
            let effect = self.cheapest(ends[trial % 2], ends[1 - trial % 2]);
            let offer = effect.and_then(|effect| Some((self.appraise(&effect)?, place, effect.change)));
            self.follow(&back);
            offer
        });
        let ((_, holes), place, change) = offers.max_by_key(|((worth, _), ..)| *worth)?;
        self.follow(&place.route);
        self.plan.apply(change);
        Some(holes)
    }

    /// What a change is worth, and the best order for its holes. The one that she leaves for last decides the
    /// threats; of the others, the most endangered comes first.
    fn appraise(&mut self, effect: &Effect) -> Option<(impl Ord + Copy + use<>, Vec<Edge>)> {
        let table = self.table;
        let room = |image: Edge| image.ends().map(|v| table.room(v)).into_iter().min();
        let enough = table.bias().saturating_add(1);
        let cost = effect.holes.len().saturating_sub(effect.filled);
        let undo = self.plan.apply(effect.change);
        let lasts = effect.holes.iter().take(if effect.blocked > 0 { 1 } else { 3 }).map(|&(hole, image)| {
            let reached = if cost > 0 { self.explore(hole, Some(enough)) } else { Vec::new() };
            let threats = reached.iter().filter(|place| place.free).count();
            let rate = 60 * threats / cost.max(1);
            ((cost == 0, threats == enough, rate, Reverse(effect.blocked), reached.len(), room(image)), hole)
        });
        let best = lasts.max();
        self.plan.apply(undo);
        let (worth, last) = best?;
        let mut holes = effect.holes.clone();
        holes.sort_by_key(|&(hole, image)| (hole != last, Reverse(room(image))));
        Some((worth, holes.into_iter().map(|(hole, _)| hole).collect()))
    }

    /// Makes the changes, and returns the way back.
    fn follow(&mut self, route: &[Change]) -> Vec<Change> {
        let mut back: Vec<_> = route.iter().map(|&change| self.plan.apply(change)).collect();
        back.reverse();
        *self.fuel -= 8 * route.len() as i64;
        back
    }

    /// The places that a hole reaches, nearest first, up to the first gain or free edge. When she only weighs
    /// a purchase, the search ignores gains, which would undo it, and stops at `threats` free edges.
    fn explore(&mut self, hole: Edge, threats: Option<usize>) -> Vec<Place> {
        let table = self.table;
        let is_free = |image: Edge| table.game.is_free(table.position, image);
        let start = self.plan.carry(hole);
        let mut seen = FxHashSet::from_iter([start]);
        let mut places =
            vec![Place { route: Vec::new(), holes: vec![hole], gain: false, free: is_free(start) }];
        let mut wanted = threats.unwrap_or(1) - usize::from(places[0].free);
        let mut next = 0;
        while wanted > 0 && next < places.len() && places.len() < PLACES {
            let (route, [s, t]) = (places[next].route.clone(), places[next].holes[0].ends());
            let back = self.follow(&route);
            for Effect { change, holes, filled, .. } in
                [(s, t), (t, s)].into_iter().flat_map(|(s, t)| self.slides(s, t))
            {
                let gain = holes.len() < filled;
                let counts = if gain { threats.is_none() } else { filled == 1 && seen.insert(holes[0].1) };
                if counts && wanted > 0 {
                    let free = !gain && is_free(holes[0].1);
                    wanted -= usize::from(gain || free);
                    let holes = holes.into_iter().map(|(hole, _)| hole).collect();
                    places.push(Place { route: [&route[..], &[change]].concat(), holes, gain, free });
                }
            }
            self.follow(&back);
            next += 1;
        }
        places
    }

    /// The changes at the end `t` of the hole `st` that add no hole.
    fn slides(&mut self, s: Node, t: Node) -> Vec<Effect> {
        let (table, plan) = (self.table, &*self.plan);
        if plan.degree(t) > FAN {
            return Vec::new();
        }
        let hers = |node| table.own(plan.at(node)).iter().rev().take(FAN).copied();
        // The new vertex must be her neighbour at all but one of the anchors, so two anchors find it.
        let twins = plan.anchors(t).take(2).flat_map(hers);
        // Or the old vertex takes over a node next to one of her neighbours.
        let hosts = hers(t).filter_map(|v| plan.node(v)).filter(|&host| plan.degree(host) <= FAN);
        let sites: Vec<_> =
            twins.chain(hosts.flat_map(|host| plan.anchors(host)).map(|u| plan.at(u))).collect();
        self.effects(s, t, &sites, 0)
    }

    /// A change at the end `t` of the hole `st` that adds the fewest holes and gives her an edge to claim.
    fn cheapest(&mut self, s: Node, t: Node) -> Option<Effect> {
        let (table, anchor) = (self.table, self.plan.at(s));
        let sparsity = (table.reach(anchor) / table.degree(anchor).max(1)).clamp(1, 64);
        let near = (0..SAMPLES * sparsity).filter_map(|_| table.nearby(anchor, self.rng.next_u32() as usize));
        let near = near.filter(|&v| table.game.board.has_edge(anchor, v));
        let sites: Vec<_> = self.plan.unused.iter().rev().take(8).copied().chain(near).collect();
        let effects = self.effects(s, t, &sites, FAN).into_iter().filter(|e| e.blocked < e.holes.len());
        effects.min_by_key(|e| (e.holes.len() as i64 - e.filled as i64, e.blocked, self.rng.next_u32()))
    }

    /// The swaps of `t` to `sites` and the reversals from `t` that add at most `budget` holes.
    fn effects(&mut self, s: Node, t: Node, sites: &[Vertex], budget: usize) -> Vec<Effect> {
        let (table, plan) = (self.table, &*self.plan);
        let mut effects = Vec::new();
        *self.fuel -= SAMPLES as i64;
        if plan.degree(t) > FAN {
            return effects;
        }
        // Letting go of an urgent vertex would undo its rescue.
        let may_leave = !(table.is_urgent(plan.at(t)) && plan.needs(table, plan.at(t)));
        for &v in
            sites.iter().filter(|&&v| plan.node(v).map_or(may_leave, |u| u != t && plan.degree(u) <= FAN))
        {
            let edges_at = |u: Node| plan.anchors(u).filter(move |&w| w != t).map(move |w| Edge::new(u, w));
            let edges = edges_at(t).chain(plan.node(v).into_iter().flat_map(edges_at));
            effects.extend(effect(table, plan, Change::Swap(t, v), (t, v), edges, budget));
            *self.fuel -= 2;
        }
        let (mut before, mut last) = (s, t);
        for _ in 0..WINDOW {
            if last == s || plan.degree(last) > 2 {
                break;
            }
            let next = plan.after(before, last);
            if last != t {
                let edges =
                    [Some(Edge::new(s, t)), next.map(|next| Edge::new(last, next))].into_iter().flatten();
                let change = Change::Reverse { before: s, first: t, last };
                effects.extend(effect(table, plan, change, (t, plan.at(last)), edges, budget));
                *self.fuel -= 1;
            }
            // Holes are listed by their place in the target, so none may lie inside a reversed path.
            let Some(next) = next.filter(|&next| table.owns(plan.at(last), plan.at(next))) else { break };
            (before, last) = (last, next);
        }
        effects
    }
}

/// The effect of a change that treats `edges` as a swap of `node` to `v` does, unless it adds more than
/// `budget` holes or leaves two blocked.
fn effect(
    table: Table,
    plan: &Plan,
    change: Change,
    (node, v): (Node, Vertex),
    edges: impl Iterator<Item = Edge> + Clone,
    budget: usize,
) -> Option<Effect> {
    let moved = |u| match plan.at(u) {
        _ if u == node => v,
        w if w == v => plan.at(node),
        w => w,
    };
    let images = edges.clone().map(|edge| (edge, edge.ends().map(moved)));
    let missing = images.filter(|&(_, [a, b])| !table.owns(a, b));
    let filled = edges.map(|edge| plan.carry(edge).ends()).filter(|&[a, b]| !table.owns(a, b)).count();
    if missing.clone().count() > filled + budget {
        return None;
    }
    let (mut holes, free): (Vec<_>, Vec<_>) = missing
        .map(|(edge, ends)| (edge, Edge::from(ends)))
        .partition(|&(_, image)| !table.game.is_free(table.position, image));
    let blocked = holes.len();
    holes.extend(free);
    (blocked < 2).then_some(Effect { change, holes, filled, blocked })
}
