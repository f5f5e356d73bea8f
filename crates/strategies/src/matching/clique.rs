//! CLIQUE: a perfect matching of K_n, in the weak game and in the strong one.
//!
//! The pair-off cases and the trap finish are from Ferber and Pfister. The hook is ours.

use posgame_game::{Case, Roles, Sketch, Witness};
use posgame_graphs::{Edge, Vertex};

use super::exposed::Exposed;
use super::{Hook, Matched};
use crate::state::State;
use crate::strategy::{Choice, Claim, Flow, MORE, Offer, Seat, Strategy, cases, claim};

cases! { "CLIQUE":
    NONE_DIRTY = "pair off, none dirty", "matches two untouched vertices";
    ONE_DIRTY = "pair off, one dirty", "keeps the touched vertex as the trap and matches two others";
    TWO_DIRTY = "pair off, two dirty", "keeps one touched vertex as the trap and matches the other";
    THREE_DIRTY = "pair off, three dirty", "keeps one touched vertex as the trap and matches the other two";
    LAST_EDGE = "last edge", "matches two of the last vertices";
    HOOK = "hook", "spends a move so that either of two vertices can be matched last";
    HOOK_PAIR = "hook, pair", "matches two vertices and leaves one that is free to both ends of the hook";
    HOOK_CLOSE = "hook, close", "matches the last vertex to the free end of the hook";
    TRAP = "trap finish", "starts an augmenting path that can only be blocked at the trap";
    TRAP_SHORT = "trap finish, short", "completes the augmenting path at the trap";
    TRAP_DETOUR = "trap finish, detour", "joins the trap to a second edge, threatening two paths";
    TRAP_LONG = "trap finish, long", "completes the augmenting path that is still free";
}

#[derive(Clone, Copy)]
enum Stage {
    PairOff,
    Hook(Hook),
    /// She has vy, and xy and zw are in M. With `detour` she has uz too.
    Trap {
        u: Vertex,
        v: Vertex,
        x: Vertex,
        y: Vertex,
        z: Vertex,
        w: Vertex,
        detour: bool,
    },
}

/// The CLIQUE strategy, for an odd clique of at least 3 vertices or an even one of at least 6.
#[derive(Clone)]
pub struct Clique {
    exposed: Exposed,
    matched: Matched,
    /// The vertex that she keeps for last: the one that was dirty after her last move, or the designated one.
    trap: Option<Vertex>,
    /// Whether a pair-off step has seen a dirty vertex.
    saw_dirty: bool,
    /// Whether a wasted move costs nothing, as in the weak game.
    paid: bool,
    stage: Stage,
}

impl Clique {
    /// Matches `vertices`, among which nobody has an edge yet.
    pub fn new(vertices: Vec<Vertex>, paid: bool) -> Self {
        let matched = Matched(Vec::with_capacity(vertices.len() / 2));
        Self {
            exposed: Exposed::new(vertices),
            matched,
            trap: None,
            saw_dirty: false,
            paid,
            stage: Stage::PairOff,
        }
    }

    /// The same in mid-game, where the opponent has at most one edge among `vertices`, with a designated trap.
    pub(crate) fn amid(seat: Seat, vertices: Vec<Vertex>, trap: Option<Vertex>, paid: bool) -> Self {
        let touched: Vec<Vertex> = vertices.iter().copied().filter(|&v| !seat.blocks(v).is_empty()).collect();
        let mut clique = Self { trap, ..Self::new(vertices, paid) };
        touched
            .iter()
            .filter(|&&u| touched.iter().any(|&v| seat.blocked(u, v)))
            .for_each(|&u| clique.exposed.soil(u));
        clique
    }

    /// The clique's vertices.
    pub(crate) fn members(&self) -> &[Vertex] {
        self.exposed.members()
    }

    /// U: the exposed vertices.
    pub(crate) fn exposed(&self) -> impl Iterator<Item = Vertex> + '_ {
        self.exposed.iter()
    }

    /// M.
    pub(crate) fn matching(&self) -> &[Edge] {
        &self.matched.0
    }

    /// The trap, while it is still to be matched.
    pub(crate) fn trap(&self) -> Option<Vertex> {
        self.trap.filter(|&trap| !self.is_done() && self.exposed().any(|v| v == trap))
    }

    /// Whether `edge` lies inside the clique.
    #[inline]
    pub(crate) fn holds(&self, edge: Edge) -> bool {
        edge.ends().iter().all(|&v| self.exposed.has(v))
    }

    /// Whether M is perfect.
    pub(crate) fn is_done(&self) -> bool {
        self.matched.0.len() == self.members().len() / 2
    }

    /// Whether this is the moment for a hook.
    pub(crate) fn is_at_four(&self) -> bool {
        matches!(self.stage, Stage::PairOff) && self.exposed.len() == 4
    }

    /// Whether the opponent has just taken the edge between the last two vertices.
    pub(crate) fn is_blocked(&self, seat: Seat) -> bool {
        let last_two = matches!(self.stage, Stage::PairOff) && self.exposed.len() == 2;
        last_two && matches!(*self.exposed.dirty(), [u, v] if seat.blocked(u, v))
    }

    /// Whether the trap finish is due and no edge inside the clique pays for it.
    pub(crate) fn would_owe(&self, seat: Seat) -> bool {
        !self.saw_dirty && self.is_blocked(seat)
    }

    /// She has matched `u`, one of the last two vertices, to the outsider `x`. The other is left with `y`.
    pub(crate) fn import(&mut self, u: Vertex, x: Vertex, y: Vertex) {
        self.matched.0.push(Edge::new(u, x));
        self.exposed.cover(u);
        self.trap = self.exposed.iter().next();
        self.exposed.adopt(x, y);
    }

    /// PAIR OFF, under another name if `case` gives one.
    pub(crate) fn pair_off(&self, seat: Seat, case: Option<&'static Case>, offer: &mut Offer) -> Flow {
        let (clean, dirty) = (self.exposed.clean(), self.exposed.dirty());
        let case = case.unwrap_or([&NONE_DIRTY, &ONE_DIRTY, &TWO_DIRTY, &THREE_DIRTY][dirty.len().min(3)]);
        match *dirty {
            [] => offer.free_pairs(seat, case, clean.filter(|&v| Some(v) != self.trap))?,
            [_] => offer.free_pairs(seat, case, clean)?,
            [a, b] => [b, a].into_iter().try_for_each(|u| offer.edges(case, u, clean.clone()))?,
            [a, b, c] => offer.free_pairs(seat, case, [c, b, a].into_iter())?,
            _ => {}
        }
        offer.require(case)
    }

    /// Whether the opponent has two edges of the clique at one vertex, and so has wasted a move in it.
    fn has_star(&self, seat: Seat) -> bool {
        let inside = |v| seat.blocks(v).iter().filter(|&&w| self.exposed.has(w)).nth(1).is_some();
        self.exposed.members().iter().any(|&v| inside(v))
    }

    /// The *open* z of a hook, each with the two other exposed vertices.
    fn options<'a>(
        &'a self,
        seat: Seat<'a>,
        Hook { h, x, .. }: Hook,
    ) -> impl Iterator<Item = [Vertex; 3]> + 'a {
        let mut rest = self.exposed.iter().filter(move |&v| v != h);
        let [a, b, c] = [(); 3].map(|()| rest.next().expect("four vertices are exposed"));
        [[a, b, c], [b, c, a], [c, a, b]]
            .into_iter()
            .filter(move |&[z, p, q]| seat.free(z, h) && seat.free(z, x) && seat.free(p, q))
    }

    /// The first move of the HOOK FINISH.
    pub(crate) fn hook(&self, seat: Seat, case: &'static Case, offer: &mut Offer) -> Flow {
        for h in self.exposed.iter() {
            for [x, y] in self.matched.directed().filter(|&[_, y]| seat.free(h, y)) {
                if self.options(seat, Hook { h, x, y }).count() >= 2 {
                    offer.edge_with(case, h, y, x)?;
                }
            }
        }
        offer.require(case)
    }

    /// The first move of the TRAP FINISH.
    pub(crate) fn trap_finish(&self, seat: Seat, case: &'static Case, offer: &mut Offer) -> Flow {
        for u in self.exposed.iter().filter(|&u| self.trap.is_none_or(|trap| trap == u)) {
            let v = self.exposed.iter().find(|&v| v != u).expect("two vertices are exposed");
            let usable = self.matched.directed().filter(|&[x, y]| seat.free(u, x) && seat.free(v, y));
            for [x, y] in usable.clone() {
                for [z, _] in usable.clone().filter(|&[z, w]| z != x && z != y && seat.free(x, w)) {
                    offer.edge_with(case, v, y, z)?;
                }
            }
        }
        offer.require(case)
    }
}

impl Strategy for Clique {
    fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow {
        match (self.stage, self.exposed.len()) {
            (_, 0) | (Stage::PairOff, 1) => MORE,
            (Stage::Hook(hook), 3) => {
                self.options(seat, hook).try_for_each(|[_, p, q]| offer.edge(&HOOK_PAIR, p, q))?;
                offer.require(&HOOK_PAIR)
            }
            (Stage::Hook(hook), _) => {
                self.exposed
                    .iter()
                    .try_for_each(|z| offer.free_edges(seat, &HOOK_CLOSE, z, [hook.h, hook.x]))?;
                offer.require(&HOOK_CLOSE)
            }
            (Stage::Trap { u, x, z, detour: false, .. }, _) => {
                offer.free_edges(seat, &TRAP_SHORT, u, [x])?;
                offer.settle()?;
                offer.free_edges(seat, &TRAP_DETOUR, u, [z])?;
                offer.require(&TRAP_DETOUR)
            }
            (Stage::Trap { v, x, w, .. }, _) => {
                offer.free_edges(seat, &TRAP_LONG, w, [x, v])?;
                offer.require(&TRAP_LONG)
            }
            (Stage::PairOff, left @ (2 | 3)) => {
                offer.free_pairs(seat, &LAST_EDGE, self.exposed.iter())?;
                if left == 3 {
                    return offer.require(&LAST_EDGE);
                }
                offer.settle()?;
                self.trap_finish(seat, &TRAP, offer)
            }
            (Stage::PairOff, 4) if self.paid || self.has_star(seat) => self.hook(seat, &HOOK, offer),
            (Stage::PairOff, _) => self.pair_off(seat, None, offer),
        }
    }

    fn follow(&mut self, seat: Seat, choice: Choice) {
        let [a, b] = choice.ends;
        match (self.stage, choice.with) {
            (Stage::PairOff, Some(x)) if self.exposed.len() == 4 => {
                self.exposed.cover(a);
                return self.stage = Stage::Hook(Hook { h: a, y: b, x });
            }
            (Stage::PairOff, Some(z)) => {
                let u = self.exposed.iter().find(|&u| u != a).expect("two vertices are exposed");
                let [x, w] = [b, z].map(|covered| seat.own(covered)[0]);
                return self.stage = Stage::Trap { u, v: a, x, y: b, z, w, detour: false };
            }
            (Stage::Trap { u, v, x, y, z, w, .. }, _) => {
                match b {
                    _ if choice.is(&TRAP_DETOUR) => {
                        return self.stage = Stage::Trap { u, v, x, y, z, w, detour: true };
                    }
                    _ if choice.is(&TRAP_SHORT) => self.matched.augment(&[u, x, y, v]),
                    _ if b == x => self.matched.augment(&[u, z, w, x, y, v]),
                    _ => self.matched.augment(&[u, z, w, v]),
                }
                self.exposed.cover(u);
                return self.exposed.cover(v);
            }
            (Stage::Hook(hook), _) if choice.is(&HOOK_CLOSE) => hook.close(&mut self.matched, a, b),
            _ => self.matched.0.push(choice.edge()),
        }
        self.exposed.cover(a);
        self.exposed.cover(b);
        if let Some(&dirty) = self.exposed.dirty().first() {
            (self.trap, self.saw_dirty) = (Some(dirty), true);
        }
    }

    #[inline]
    fn observe(&mut self, _: Seat, edge: Edge) {
        if self.holds(edge) {
            edge.ends().into_iter().for_each(|v| self.exposed.soil(v));
        }
    }

    fn witness(&self, _: Seat) -> Option<Witness> {
        self.is_done().then(|| Witness::Elements(self.matched.0.clone()))
    }

    fn invariants(&self, seat: Seat) -> Claim {
        let dirty = self.exposed.dirty();
        let inside =
            dirty.iter().flat_map(|&u| dirty.iter().filter(move |&&v| u < v && seat.blocked(u, v))).count();
        let holds = !matches!(self.stage, Stage::PairOff) || (dirty.len() <= 3 && inside <= 1);
        claim("at most three exposed vertices are dirty, with one edge among them", holds)
    }

    fn recount(&self, seat: Seat) -> Claim {
        let exposed =
            self.exposed.iter().all(|v| seat.own(v).is_empty() || !matches!(self.stage, Stage::PairOff));
        claim("she has no edge at an exposed vertex", exposed)?;
        let mut blocks = self.exposed.clean().flat_map(|v| seat.blocks(v));
        claim("clean vertices have no opposing edge in the clique", blocks.all(|&w| !self.exposed.has(w)))
    }

    fn state(&self, seat: Seat) -> Option<State> {
        let (mut state, named) = match self.stage {
            Stage::PairOff => {
                // Only the trap finish looks at edges between covered vertices, and a hook takes its place.
                let hooks = self.paid || self.exposed.len() >= 4 && self.has_star(seat);
                let mut state = State::new([0, self.trap.is_some().into(), hooks.into()]);
                self.exposed.describe(&mut state, 0);
                self.matched.describe(&mut state, hooks || self.members().len() % 2 == 1, |_| 0);
                (state, Vec::from_iter(self.trap))
            }
            Stage::Hook(Hook { h, x, .. }) => {
                let mut state = State::new([1]);
                state.list(self.exposed.iter(), 0, None);
                (state, vec![h, x])
            }
            Stage::Trap { u, v, x, z, w, detour, .. } => {
                (State::new([2, detour.into(), self.is_done().into()]), vec![u, v, x, z, w])
            }
        };
        state.single_out(named);
        Some(state)
    }

    fn sketch(&self) -> Sketch {
        Sketch { traps: self.trap().into_iter().collect(), ..Sketch::default() }
    }

    fn roles(&self) -> Option<&dyn Roles> {
        Some(&self.exposed)
    }
}
