//! How PATH closes its last few paths into a cycle: by a fork, which wastes one move, and a look-ahead to the end.

use std::array::from_fn;
use std::cell::RefCell;
use std::hash::BuildHasher;

use posgame_game::Case;
use posgame_graphs::Vertex;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::paths::Paths;
use super::{CLOSE_FORK, FINISH, MERGE, OPEN_FORK};
use crate::strategy::{Flow, Offer, Seat};

/// The look-ahead plays from this many paths on.
pub const PATHS: usize = 7;

/// With q paths, she wins if she moves against fewer live edges than entry q. A test below proves both lists.
const SAFE_BEFORE_FORK: [i32; 7] = [0, 0, 0, 0, 2, 3, 6];
const SAFE_AFTER_FORK: [i32; 5] = [0, 2, 3, 4, 5];

/// How far the fork has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fork {
    /// One fixed end needs none.
    Needless,
    Due,
    /// Maker has linked the paths a..b and c..d by bc.
    Open([Vertex; 4]),
    /// She has bd or ac, so the tail may finish at either sink.
    Closed {
        hub: Vertex,
        sinks: [Vertex; 2],
    },
    Spent,
}

/// A set of the few vertices that still matter.
type Mask = u16;

fn members(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        first
    })
}

/// All that is left of the game, with its vertices numbered from 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Sketch {
    ends: Mask,
    mate: [u8; 2 * PATHS],
    blocked: [Mask; 2 * PATHS],
    /// b and c, while the fork is open.
    link: Mask,
    tail: Mask,
    sinks: Mask,
}

/// The most answers that a thread keeps.
const KEPT: usize = 1 << 17;

thread_local! {
    /// What [`Sketch::holds`] has found, in this game or an earlier one.
    static ANSWERS: RefCell<FxHashMap<Sketch, bool>> = RefCell::default();
}

/// A move of Maker's, and what it leaves.
type Step = (&'static Case, [usize; 2], Sketch);

/// Offers the moves of least excess among those that win against every reply.
pub fn choices(paths: &Paths, fork: Fork, seat: Seat, offer: &mut Offer) -> Flow {
    let (link, sinks) = match fork {
        Fork::Open([_, b, c, _]) => (Some([b, c]), None),
        Fork::Closed { sinks, .. } => (None, Some(sinks)),
        _ => (None, None),
    };
    let vertices: Vec<Vertex> = paths.ends().iter().chain(sinks.into_iter().flatten()).collect();
    let mask = |test: &dyn Fn(Vertex) -> bool| {
        vertices.iter().enumerate().map(|(i, &v)| Mask::from(test(v)) << i).sum::<Mask>()
    };
    let mut sketch = Sketch {
        ends: mask(&|v| paths.far(v) != v),
        link: mask(&|v| link.is_some_and(|link| link.contains(&v))),
        tail: mask(&|v| paths.tail == Some(v)),
        sinks: mask(&|v| sinks.is_some_and(|sinks| sinks.contains(&v))),
        ..Sketch::default()
    };
    for (i, &u) in vertices.iter().enumerate() {
        sketch.mate[i] = mask(&|v| v == paths.far(u)).trailing_zeros() as u8;
        sketch.blocked[i] = mask(&|v| seat.blocked(u, v));
    }
    for ties in sketch.steps().chunk_by(|a, b| a.0 == b.0) {
        for (_, (case, [u, v], _)) in ties.iter().filter(|(_, (.., next))| next.holds()) {
            offer.edge(case, vertices[*u], vertices[*v])?;
        }
        offer.settle()?;
    }
    offer.require(&OPEN_FORK)
}

impl Sketch {
    /// The vertices to which she may still want an edge from `u`.
    fn wanted(&self, u: usize) -> Mask {
        let at = 1 << u;
        match self.ends {
            0 if self.tail == at => self.sinks,
            0 => self.tail,
            ends if ends & at == 0 => ends,
            ends => (ends | self.tail | self.sinks) & !at & !(1 << self.mate[u]),
        }
    }

    fn vertices(&self) -> Mask {
        self.ends | self.tail | self.sinks
    }

    fn deg(&self, v: usize) -> i32 {
        (self.wanted(v) & self.blocked[v]).count_ones() as i32
    }

    fn live(&self) -> i32 {
        members(self.vertices()).map(|v| self.deg(v)).sum::<i32>() / 2
    }

    /// The wanted edges within `among` that Breaker does not have.
    fn free(&self, among: Mask) -> impl Iterator<Item = [usize; 2]> {
        let below = move |v: usize| members(self.wanted(v) & among & !self.blocked[v] & ((1 << v) - 1));
        members(among).flat_map(move |v| below(v).map(move |u| [u, v]))
    }

    fn block(mut self, [u, v]: [usize; 2]) -> Self {
        self.blocked[u] |= 1 << v;
        self.blocked[v] |= 1 << u;
        self
    }

    fn far(&self, v: usize) -> usize {
        self.mate[v].into()
    }

    /// The vertices that her next move may join.
    fn joinable(&self) -> Mask {
        match (self.link, self.ends) {
            (0, 0) => self.vertices(),
            (0, ends) => ends | self.tail,
            _ => 0,
        }
    }

    /// Her moves, each with the excess that it leaves, the least first.
    fn steps(&self) -> Vec<(i32, Step)> {
        let mut steps = Vec::new();
        let mut add = |case, edge, next: Self| steps.push((next.excess(), (case, edge, next)));
        let is_free = |u: usize, v: usize| self.blocked[u] >> v & 1 == 0;
        for b in members(self.link) {
            let c = (self.link ^ 1 << b).trailing_zeros() as usize;
            let (tail, sinks) = (1 << self.mate[b], 1 << c | 1 << self.mate[c]);
            if is_free(b, self.far(c)) {
                let ends = self.ends & !(self.link | tail | sinks);
                add(&CLOSE_FORK, [b, self.far(c)], Self { ends, link: 0, tail, sinks, ..*self });
            }
        }
        for [u, v] in self.free(self.joinable()) {
            let [u, v] = if self.tail == 1 << v { [v, u] } else { [u, v] };
            let (a, d, mut next) = (self.far(u), self.far(v), *self);
            next.ends &= !(1 << u | 1 << v);
            if self.ends == 0 {
                add(&FINISH, [u, v], Self::default());
            } else if self.tail == 1 << u {
                add(&MERGE, [u, v], Self { ends: next.ends & !(1 << d), tail: 1 << d, ..next });
            } else {
                (next.mate[a], next.mate[d]) = (d as u8, a as u8);
                // The fork comes too late on fewer than four paths.
                if self.tail != 0 || next.ends.count_ones() >= 8 {
                    add(&MERGE, [u, v], next);
                }
                if self.tail == 0 && is_free(u, d) && is_free(v, a) {
                    add(&OPEN_FORK, [u, v], Self { link: 1 << u | 1 << v, ..*self });
                }
            }
        }
        steps.sort_by_key(|&(excess, _)| excess);
        steps
    }

    /// With `q` paths at this stage, she wins with the move against fewer live edges than this.
    fn safe(&self, q: usize) -> i32 {
        let list: &[i32] = if self.tail == 0 { &SAFE_BEFORE_FORK } else { &SAFE_AFTER_FORK };
        list.get(q).copied().unwrap_or(0)
    }

    fn paths(&self) -> usize {
        self.ends.count_ones() as usize / 2
    }

    /// The live edges beyond what is safe, after one more of Breaker's. An open fork is judged by its worse chord.
    fn excess(&self) -> i32 {
        match self.link {
            0 => self.live() + 1 - self.safe(self.paths()),
            _ => self.steps().last().map_or(i32::MAX, |&(excess, _)| excess),
        }
    }

    /// The same position with only its live edges, numbered so that isomorphic positions nearly always agree.
    fn renumbered(&self) -> Self {
        let live = |v: usize| self.wanted(v) & self.blocked[v];
        let mate = |v: usize| (self.ends >> v & 1) << self.mate[v];
        let mut colours = from_fn(|v| [self.link, self.tail, self.sinks].map(|mask| mask >> v & 1))
            .map(|kind| FxBuildHasher.hash_one(kind));
        for _ in 0..4 {
            let sum = |mask| members(mask).fold(0, |sum: u64, w| sum.wrapping_add(colours[w]));
            colours = from_fn::<_, { 2 * PATHS }, _>(|v| {
                FxBuildHasher.hash_one([colours[v], sum(mate(v)), sum(live(v))])
            });
        }
        let (mut places, mut rest, mut near) = ([0; 2 * PATHS], self.vertices(), Vec::new());
        for place in 0..rest.count_ones() {
            let next = near.iter().rev().map(|mask| mask & rest).find(|&mask| mask != 0).unwrap_or(rest);
            let v = members(next).min_by_key(|&v| colours[v]).expect("a vertex is left");
            (places[v], rest) = (place as usize, rest & !(1 << v));
            near.extend([live(v), mate(v)]);
        }
        let moved = |mask| members(mask).map(|v| 1 << places[v]).sum();
        let [ends, link, tail, sinks] = [self.ends, self.link, self.tail, self.sinks].map(moved);
        let mut sketch = Self { ends, link, tail, sinks, ..Self::default() };
        members(self.vertices()).for_each(|v| sketch.blocked[places[v]] = moved(live(v)));
        members(self.ends).for_each(|v| sketch.mate[places[v]] = places[self.far(v)] as u8);
        sketch
    }

    /// Whether she wins with Breaker to move.
    fn holds(&self) -> bool {
        if self.vertices() == 0 || self.link == 0 && self.excess() < 0 {
            return true;
        }
        let key = self.renumbered();
        ANSWERS.with_borrow(|answers| answers.get(&key).copied()).unwrap_or_else(|| {
            let holds = self.wins() && self.free(self.vertices()).all(|edge| self.block(edge).wins());
            ANSWERS.with_borrow_mut(|answers| {
                if answers.len() == KEPT {
                    answers.clear();
                }
                answers.insert(key, holds);
            });
            holds
        })
    }

    /// Whether she wins with the move.
    fn wins(&self) -> bool {
        // Most positions have a merge that is safe outright, and it is seen without listing the steps.
        let due = self.live() + 1 - self.safe(self.paths().saturating_sub(1));
        self.free(self.joinable()).any(|[u, v]| self.deg(u) + self.deg(v) > due)
            || self.steps().iter().any(|(_, (.., next))| next.holds())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Whether the paths, and the two ends of each, come by falling degree. Every position can be numbered so.
    fn is_sorted(sketch: &Sketch) -> bool {
        let degrees = &sketch.blocked.map(Mask::count_ones)[..sketch.ends.count_ones() as usize];
        degrees.chunks(2).all(|ends| ends[0] >= ends[1]) && degrees.chunks(2).rev().is_sorted()
    }

    /// Adds to `lost` the number of live edges of each lost position with up to `more` further ones, from `edges`.
    fn losses(sketch: Sketch, edges: &[[usize; 2]], more: i32, lost: &mut BTreeSet<i32>) {
        if is_sorted(&sketch) && !sketch.wins() {
            lost.insert(sketch.live());
        }
        for (i, &edge) in edges.iter().enumerate().filter(|_| more > 0) {
            losses(sketch.block(edge), &edges[i + 1..], more - 1, lost);
        }
    }

    /// q paths, and after them a tail and two sinks if she has `forked`.
    fn fresh(q: usize, forked: bool) -> Sketch {
        let (mate, tail) = (from_fn(|v| v as u8 ^ 1), Mask::from(forked) << (2 * q));
        Sketch { ends: (1 << (2 * q)) - 1, mate, tail, sinks: 6 * tail, ..Sketch::default() }
    }

    fn lost(sketch: Sketch, most: i32) -> BTreeSet<i32> {
        let mut lost = BTreeSet::new();
        losses(sketch, &Vec::from_iter(sketch.free(sketch.vertices())), most, &mut lost);
        lost
    }

    /// An induction: `wins` relies on the lists only for fewer paths.
    #[test]
    fn the_safe_numbers_of_live_edges_are_right() {
        for sketch in (1..=4).map(|q| fresh(q, true)).chain((4..=6).map(|q| fresh(q, false))) {
            assert_eq!(
                lost(sketch, sketch.safe(sketch.paths()) - 1),
                BTreeSet::new(),
                "{:b}",
                sketch.vertices()
            );
        }
    }

    #[test]
    fn one_more_live_edge_can_be_too_many() {
        for sketch in [fresh(1, true), fresh(4, false), fresh(5, false)] {
            assert_eq!(
                lost(sketch, sketch.safe(sketch.paths())),
                BTreeSet::from([sketch.safe(sketch.paths())])
            );
        }
    }
}
