//! BICLIQUE: a perfect matching of K_{r,r} in r + 1 moves, for r ≥ 6, and of K_{r,r+1} in r.
//!
//! As in CLIQUE she keeps all exposed vertices but one clean. The hook must come earlier, at 4 + 4.

use posgame_game::{Role, Roles, Witness};
use posgame_graphs::{Edge, Vertex};

use super::exposed::Exposed;
use super::{Hook, Matched};
use crate::state::State;
use crate::strategy::{Choice, Claim, Flow, Offer, Seat, Strategy, cases, claim};

cases! { "BICLIQUE":
    PAIR_OFF = "pair off", "matches two vertices and leaves at most one that the opponent has touched";
    HOOK = "hook", "spends a move so that either of two vertices can be matched last";
    CLEAR = "clear", "matches two vertices and leaves no live opposing edge";
    CLOSE = "close", "matches the last vertex to the free end of the hook";
}

/// The hook is made when each side has this many exposed vertices.
const HOOK_AT: usize = 4;

/// The BICLIQUE strategy.
#[derive(Clone)]
pub struct Biclique {
    sides: [Exposed; 2],
    matched: Matched,
    hook: Option<Hook>,
}

impl Biclique {
    /// Matches the first side into the second, which is as large or larger. Nobody has an edge between them yet.
    pub fn new(sides: [Vec<Vertex>; 2]) -> Self {
        Self {
            matched: Matched(Vec::with_capacity(sides[0].len())),
            sides: sides.map(Exposed::new),
            hook: None,
        }
    }

    fn exposed(&self) -> impl Iterator<Item = Vertex> + Clone + '_ {
        self.sides[0].iter().chain(self.sides[1].iter())
    }

    fn dirty(&self) -> usize {
        self.sides[0].dirty().len() + self.sides[1].dirty().len()
    }

    fn pair_off(&self, seat: Seat, offer: &mut Offer) -> Flow {
        let [left, right] = &self.sides;
        // How many of the two ends must be dirty. Dirty vertices come first on each side.
        let due = self.dirty().saturating_sub(1);
        for (i, u) in left.iter().enumerate() {
            match due.saturating_sub(usize::from(i < left.dirty().len())) {
                0 => offer.free_edges(seat, &PAIR_OFF, u, right.iter())?,
                1 => offer.free_edges(seat, &PAIR_OFF, u, right.dirty().iter().copied())?,
                _ => break,
            }
        }
        offer.require(&PAIR_OFF)
    }

    fn hook(&self, seat: Seat, offer: &mut Offer) -> Flow {
        let untouched = |v| self.exposed().all(|w| !seat.blocked(w, v));
        for side in &self.sides {
            for h in side.iter().filter(|&h| untouched(h)) {
                let mut edges =
                    self.matched.directed().filter(|&[x, y]| side.has(x) && seat.free(h, y) && untouched(x));
                edges.try_for_each(|[x, y]| offer.edge_with(&HOOK, h, y, x))?;
            }
        }
        offer.require(&HOOK)
    }

    fn clear(&self, seat: Seat, hook: Hook, offer: &mut Offer) -> Flow {
        let needed = self.exposed().chain([hook.h, hook.x]);
        let blocked_at =
            |u| needed.clone().filter(move |&v| u < v && seat.blocked(u, v)).map(move |v| Edge::new(u, v));
        let live: Vec<Edge> = needed.clone().flat_map(blocked_at).collect();
        for u in self.sides[0].iter() {
            let clears = |&v: &Vertex| live.iter().all(|edge| edge.touches(u) || edge.touches(v));
            offer.free_edges(seat, &CLEAR, u, self.sides[1].iter().filter(clears))?;
        }
        offer.require(&CLEAR)
    }
}

impl Strategy for Biclique {
    fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow {
        match (self.hook, self.sides[0].len() + self.sides[1].len()) {
            (None, left) if left > 2 * HOOK_AT || self.sides[0].len() < self.sides[1].len() => {
                self.pair_off(seat, offer)
            }
            (None, _) => self.hook(seat, offer),
            (Some(hook), 2..) => self.clear(seat, hook, offer),
            (Some(hook), _) => {
                self.exposed().try_for_each(|z| offer.free_edges(seat, &CLOSE, z, [hook.h, hook.x]))?;
                offer.require(&CLOSE)
            }
        }
    }

    fn follow(&mut self, _: Seat, choice: Choice) {
        let [a, b] = choice.ends;
        match (self.hook, choice.with) {
            (_, Some(x)) => self.hook = Some(Hook { h: a, y: b, x }),
            (Some(hook), _) if choice.is(&CLOSE) => hook.close(&mut self.matched, a, b),
            _ => self.matched.0.push(choice.edge()),
        }
        self.sides.iter_mut().for_each(|side| choice.ends.into_iter().for_each(|v| side.cover(v)));
    }

    #[inline]
    fn observe(&mut self, _: Seat, edge: Edge) {
        // The board may have a further vertex, or edges inside a side.
        let [u, v] = edge.ends();
        let (u, v) = if self.sides[0].has(u) { (u, v) } else { (v, u) };
        if self.sides[0].has(u) && self.sides[1].has(v) {
            self.sides[0].soil(u);
            self.sides[1].soil(v);
        }
    }

    fn witness(&self, _: Seat) -> Option<Witness> {
        (self.matched.0.len() == self.sides[0].members().len())
            .then(|| Witness::Elements(self.matched.0.clone()))
    }

    fn invariants(&self, _: Seat) -> Claim {
        claim("at most three exposed vertices are dirty", self.hook.is_some() || self.dirty() <= 3)
    }

    fn state(&self, _: Seat) -> Option<State> {
        let mut state = State::new([self.hook.is_some().into()]);
        let side = |v| u64::from(self.sides[1].has(v));
        if let Some(Hook { h, x, .. }) = self.hook {
            self.exposed().chain([h, x]).for_each(|v| state.list([v], side(v), Some(side(v) as u8)));
            state.single_out([h, x]);
        } else {
            self.sides.iter().zip([0, 2]).for_each(|(side, colour)| side.describe(&mut state, colour));
            self.matched.describe(&mut state, true, side);
        }
        Some(state)
    }

    fn roles(&self) -> Option<&dyn Roles> {
        Some(self)
    }
}

/// One side holds, and the other is unused.
impl Roles for Biclique {
    fn role(&self, v: Vertex) -> Option<Role> {
        self.sides[0].role(v).map(|_| Role::Holder).or_else(|| self.sides[1].role(v))
    }

    fn count(&self, role: Role) -> usize {
        if role == Role::Holder { self.sides[0].len() } else { self.sides[1].count(role) }
    }

    fn ranked(&self, role: Role, rank: usize) -> Vertex {
        self.sides[usize::from(role != Role::Holder)].ranked(role, rank)
    }
}
