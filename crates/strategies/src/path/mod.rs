//! PATH: a Hamilton path with one or two fixed ends, on a clique in which Breaker has few edges.
//!
//! Maker pairs the vertices, then merges paths so as to kill Breaker's live edges. With two fixed ends
//! she closes a cycle through an imaginary edge between them, and spends one move on a fork.

mod fork;
mod paths;
pub(crate) mod strong;
mod trace;

use posgame_game::{Roles, Witness};
use posgame_graphs::{Edge, Vertex};

use fork::Fork;
use paths::{Kind, Paths};
pub use trace::trace;

use crate::state::State;
use crate::strategy::{Choice, Claim, Flow, MORE, Offer, Seat, Strategy, cases, claim, least};

cases! { "PATH":
    PAIR = "pair", "joins the two singles that carry most of the opponent's edges";
    ATTACH = "attach", "joins a single that has no partner to the end of a path";
    OPEN_FORK = "open the fork", "links two clean paths, threatening two chords";
    CLOSE_FORK = "close the fork", "takes the remaining chord, so that the tail can finish at either sink";
    MERGE = "merge", "joins two paths so as to kill the most live edges";
    FINISH = "finish", "joins the tail to a sink";
}

/// Up to this many mated pairs, a merge considers every legal pair.
const FEW: usize = 6;

/// On a fresh board, `verify` covers the sizes from these to where the proof starts.
pub const ONE_END_VERIFIED: usize = 10;
pub const TWO_ENDS_VERIFIED: usize = 15;
pub const CYCLE_VERIFIED: usize = 19;

/// The vertices that the proof needs with one fixed end, if Breaker has `k` live edges at Maker's first move.
pub const fn one_end_needs(k: usize) -> usize {
    2 * k + 12
}

/// The same with two fixed ends.
pub const fn two_ends_need(k: usize) -> usize {
    2 * k + 15
}

/// The PATH strategy: m - 1 moves on m vertices with one fixed end, m with two, and m + 1 for a cycle.
#[derive(Clone)]
pub struct Path {
    paths: Paths,
    fork: Fork,
    edges: Vec<Edge>,
    /// The number of vertices.
    m: usize,
    /// The most live edges that Breaker can have at her first move.
    k: usize,
    /// Whether she has merged at an excess of at most 0.
    ahead: bool,
}

impl Path {
    /// A path through `members` from `from`, and to `to` if that is given, on a fresh board. Both are members.
    pub fn new(
        vertices: usize,
        members: impl DoubleEndedIterator<Item = Vertex>,
        from: Vertex,
        to: Option<Vertex>,
    ) -> Self {
        let mut paths = Paths::new(vertices, members);
        paths.fix(from, to);
        Self::on(paths, if to.is_some() { Fork::Due } else { Fork::Needless })
    }

    /// A cycle through the first `length` vertices of a fresh board. Her first edge stands for the imaginary one.
    pub fn cycle(vertices: usize, length: usize) -> Self {
        Self { k: 2, ..Self::on(Paths::new(vertices, 0..length as Vertex), Fork::Due) }
    }

    /// A Hamilton path of a fresh board, whose end must be fixed before the last merge.
    fn loose(vertices: usize) -> Self {
        Self::on(Paths::new(vertices, 0..vertices as Vertex), Fork::Needless)
    }

    /// Keeps the end `v` of one of her paths as an end of the whole. As a sink, it steers the other end away from
    /// its Breaker neighbours.
    fn fix_end(&mut self, seat: Seat, v: Vertex) {
        let tail = self.paths.far(v);
        self.paths.recast(seat, v, Kind::Sink);
        self.paths.recast(seat, tail, Kind::Tail);
    }

    fn on(paths: Paths, fork: Fork) -> Self {
        let m = paths.singles().len() + paths.ends().len();
        Self { paths, fork, edges: Vec::with_capacity(m), m, k: 1, ahead: false }
    }

    /// Counts the edges that Breaker has already, where the path begins in mid-game with him to move.
    pub fn inherit(&mut self, seat: Seat) {
        let members = self.paths.singles().iter().chain(self.paths.ends().iter());
        let blocked_at = |u| seat.blocks(u).iter().filter(move |&&v| u < v).map(move |&v| Edge::new(u, v));
        for edge in members.flat_map(blocked_at).collect::<Vec<_>>() {
            self.paths.tally(edge, 1);
        }
        self.k += self.paths.live;
    }

    /// The edges of the path, once it is built.
    pub fn built(&self) -> Option<&[Edge]> {
        let done = self.paths.singles().len() + self.paths.pairs() == 0;
        (done && matches!(self.fork, Fork::Needless | Fork::Spent)).then_some(&self.edges)
    }

    fn pair(&self, seat: Seat, offer: &mut Offer) -> Flow {
        for u in self.paths.singles().best() {
            let partners = self.paths.singles().best_where(|v| seat.free(u, v));
            if partners.key.is_some() {
                offer.edges(&PAIR, u, partners)?;
            } else {
                offer.edges(&ATTACH, u, self.paths.ends().best_where(|v| seat.free(u, v)))?;
            }
        }
        offer.require(&PAIR)
    }

    fn merge(&self, seat: Seat, offer: &mut Offer) -> Flow {
        let (paths, ends) = (&self.paths, self.paths.ends());
        if paths.pairs() <= FEW {
            let all = ends.iter().flat_map(|u| ends.iter().filter(move |&v| u < v).map(move |v| (u, v)));
            for (u, v) in
                least(all.filter(|&(u, v)| paths.legal(seat, u, v)), |&(u, v)| self.left_by(seat, u, v))
            {
                offer.edge(&MERGE, u, v)?;
            }
            return offer.require(&MERGE);
        }
        for u in ends.best() {
            offer.edges(&MERGE, u, ends.best_where(|v| paths.legal(seat, u, v)))?;
        }
        offer.require(&MERGE)
    }

    /// L and K after joining `u` and `v`.
    #[inline]
    fn left_by(&self, seat: Seat, u: Vertex, v: Vertex) -> (usize, usize) {
        let paths = &self.paths;
        let (u, v) = if paths.tail == Some(v) { (v, u) } else { (u, v) };
        let live = paths.live - paths.deg(u) - paths.deg(v);
        let marks = paths.marks - paths.marks_at(u) - paths.marks_at(v);
        let (a, b) = (paths.far(u), paths.far(v));
        if paths.tail == Some(u) {
            let shed = if paths.pairs() > 1 { paths.marks_at(b) } else { 0 };
            (live - shed, marks - shed)
        } else {
            (live - usize::from(paths.deg(a) > 0 && seat.blocked(a, b)), marks)
        }
    }
}

impl Strategy for Path {
    fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow {
        let q = self.paths.pairs();
        match self.fork {
            _ if self.paths.singles().len() > 0 => self.pair(seat, offer),
            Fork::Needless | Fork::Spent if q == 0 => MORE,
            fork if fork != Fork::Needless && q <= fork::PATHS => {
                fork::choices(&self.paths, fork, seat, offer)
            }
            _ => self.merge(seat, offer),
        }
    }

    fn follow(&mut self, seat: Seat, choice: Choice) {
        let [u, v] = choice.ends;
        match self.fork {
            Fork::Due if choice.is(&OPEN_FORK) => {
                self.fork = Fork::Open([self.paths.far(u), u, v, self.paths.far(v)]);
            }
            Fork::Open(_) => {
                let (tail, sinks) = (self.paths.far(u), [v, self.paths.far(v)]);
                for (w, kind) in
                    [(u, Kind::Dead), (sinks[0], Kind::Sink), (sinks[1], Kind::Sink), (tail, Kind::Tail)]
                {
                    self.paths.recast(seat, w, kind);
                }
                self.fork = Fork::Closed { hub: u, sinks };
            }
            Fork::Closed { hub, .. } if choice.is(&FINISH) => {
                self.edges.retain(|&edge| edge != Edge::new(hub, v));
                self.fork = Fork::Spent;
            }
            _ => {
                self.ahead |= choice.is(&MERGE) && self.paths.live <= self.paths.pairs();
                self.paths.join(seat, u, v);
            }
        }
        self.edges.push(choice.edge());
    }

    #[inline]
    fn observe(&mut self, _: Seat, edge: Edge) {
        self.paths.tally(edge, 1);
    }

    fn witness(&self, _: Seat) -> Option<Witness> {
        self.built().map(|edges| Witness::Elements(edges.to_vec()))
    }

    fn invariants(&self, _: Seat) -> Claim {
        let (q, live) = (self.paths.pairs(), self.paths.live);
        // A few smaller sizes are promised on the strength of an exhaustive check, not of these claims.
        if self.m < if self.fork == Fork::Needless { one_end_needs(self.k) } else { two_ends_need(self.k) } {
            return Ok(());
        }
        if self.paths.singles().len() > 0 {
            let most = self.k.saturating_sub(self.edges.len()).max(1);
            return claim("P1: the edges among singles fall to one", self.paths.among_singles() <= most);
        }
        match self.fork {
            Fork::Needless => {
                claim("P1: no end runs out of partners", q < 2 || live <= 2 * q - 2)?;
                claim("P2: an excess of at most 0 lasts", !self.ahead || live <= q)?;
                claim("P3: the excess is gone by q = 3", q > 3 || live <= q)
            }
            _ => {
                let heavy = self.paths.ends().best().next().is_some_and(|v| self.paths.deg(v) >= 4);
                claim("P4: L is at most 2q - 7", q < fork::PATHS || live + 7 <= 2 * q + usize::from(heavy))
            }
        }
    }

    fn recount(&self, seat: Seat) -> Claim {
        self.paths.recount(seat)
    }

    fn state(&self, _: Seat) -> Option<State> {
        let (fork, linked, sinks) = match self.fork {
            Fork::Needless => (0, None, None),
            Fork::Due => (1, None, None),
            Fork::Open([_, b, c, _]) => (2, Some(Edge::new(b, c)), None),
            Fork::Closed { sinks, .. } => (3, None, Some(sinks)),
            Fork::Spent => (4, None, None),
        };
        let (paths, mut state) = (&self.paths, State::new([fork, self.ahead.into(), self.k, self.m]));
        state.list(paths.singles().iter(), 0, None);
        for v in paths.ends().iter() {
            let is_linked = linked.is_some_and(|link| link.touches(v));
            state.list([v], if paths.tail == Some(v) { 1 } else { 2 + u64::from(is_linked) }, None);
            state.bonds.extend(paths.mate(v).filter(|&mate| v < mate).map(|mate| Edge::new(v, mate)));
        }
        state.list(sinks.into_iter().flatten(), 4, Some(0));
        Some(state)
    }

    fn roles(&self) -> Option<&dyn Roles> {
        Some(&self.paths)
    }
}
