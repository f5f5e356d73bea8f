//! PATH: a Hamilton path with one or two fixed ends, on a clique in which Breaker has few edges.
//!
//! Maker pairs the vertices, then merges paths so as to kill Breaker's live edges. With two fixed ends
//! she closes a cycle through an imaginary edge between them, and spends one move on a fork.

mod paths;
pub(crate) mod strong;
mod trace;

use posgame_game::{Roles, Witness};
use posgame_graphs::{Edge, Vertex};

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

/// On a fresh board with one fixed end, an exhaustive test covers the sizes from here to where the proof starts.
pub const ONE_END_VERIFIED: usize = 10;

/// The vertices that PATH needs with one fixed end, if Breaker has `k` live edges at Maker's first move.
pub const fn one_end_needs(k: usize) -> usize {
    2 * k + 12
}

/// The vertices that PATH needs with two fixed ends.
pub const fn two_ends_need(k: usize) -> usize {
    2 * k + 40
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fork {
    /// One fixed end needs none.
    Needless,
    Due,
    /// Maker has linked the paths a..b and c..d by bc.
    Open([Vertex; 4]),
    Closed {
        hub: Vertex,
        sinks: [Vertex; 2],
    },
    Spent,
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
    /// Whether she has merged at an excess of at most 0 since the fork.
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
        Self::on(Paths::new(vertices, 0..length as Vertex), Fork::Due)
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

    fn open_fork(&self, seat: Seat, offer: &mut Offer) -> Flow {
        let paths = &self.paths;
        self.cleanest_paths(&|_| true, &mut |b| {
            let apart = |c| [b, paths.far(b)].iter().all(|&v| seat.free(v, c) && seat.free(v, paths.far(c)));
            self.cleanest_paths(&apart, &mut |c| offer.edge(&OPEN_FORK, b, c))
        })
    }

    /// Visits the dirtier end of each allowed path of least total deg.
    fn cleanest_paths(&self, allow: &dyn Fn(Vertex) -> bool, visit: &mut dyn FnMut(Vertex) -> Flow) -> Flow {
        let paths = &self.paths;
        let total = |v| paths.deg(v) + paths.deg(paths.far(v));
        let ends = || paths.ends().upwards().filter(|&v| paths.deg(v) >= paths.deg(paths.far(v)) && allow(v));
        let mut lowest = usize::MAX;
        for v in ends() {
            lowest = lowest.min(total(v));
            if paths.deg(v) >= lowest {
                break;
            }
        }
        ends().take_while(|&v| paths.deg(v) <= lowest).filter(|&v| total(v) == lowest).try_for_each(visit)
    }

    fn close_fork(&self, seat: Seat, corners: [Vertex; 4], offer: &mut Offer) -> Flow {
        let [a, b, c, d] = corners;
        let last = self.paths.pairs() == 2;
        let to_ends = |v| {
            seat.blocks(v).iter().filter(|w| self.paths.mate(**w).is_some() && !corners.contains(w)).count()
        };
        let options =
            [(b, a, [c, d]), (c, d, [b, a])].into_iter().filter(|&(hub, _, [_, sink])| seat.free(hub, sink));
        let left = |&(_, tail, sinks): &(Vertex, Vertex, [Vertex; 2])| {
            let marks: usize =
                sinks.iter().map(|&s| to_ends(s) + usize::from(last && seat.blocked(s, tail))).sum();
            (to_ends(tail) + marks, marks)
        };
        for (hub, _, [_, sink]) in least(options, left) {
            offer.edge(&CLOSE_FORK, hub, sink)?;
        }
        offer.require(&CLOSE_FORK)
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
        let tail = paths.tail.filter(|_| matches!(self.fork, Fork::Closed { .. }));
        let live_at = |t| seat.blocks(t).iter().rev().copied().find(|&w| paths.mate(w).is_some());
        let extras = [tail, tail.filter(|&t| paths.deg(t) == 1).and_then(live_at)];
        for u in ends.best() {
            for v in ends.best_where(|v| paths.legal(seat, u, v)) {
                if tail.is_none() {
                    offer.edge(&MERGE, u, v)?;
                    continue;
                }
                let candidates = [Some(v), extras[0], extras[1]]
                    .map(|w| w.filter(|&w| paths.legal(seat, u, w)).map(|w| (self.left_by(seat, u, w), w)));
                let lowest = candidates.iter().flatten().map(|&(left, _)| left).min();
                let best = candidates.iter().flatten().filter(|&&(left, _)| Some(left) == lowest);
                offer.edges(&MERGE, u, best.map(|&(_, w)| w))?;
            }
        }
        offer.require(&MERGE)
    }

    /// (L, K, deg of the tail) after joining `u` and `v`. The last two count only once there are sinks.
    #[inline]
    fn left_by(&self, seat: Seat, u: Vertex, v: Vertex) -> (usize, usize, usize) {
        let paths = &self.paths;
        let (u, v) = if paths.tail == Some(v) { (v, u) } else { (u, v) };
        let live = paths.live - paths.deg(u) - paths.deg(v);
        let marks = paths.marks - paths.marks_at(u) - paths.marks_at(v);
        let blocked = |x, y| usize::from(paths.deg(x) > 0 && seat.blocked(x, y));
        let (live, marks, at_tail) = if paths.tail == Some(u) {
            let tail = paths.far(v);
            let shed = if paths.pairs() > 1 { paths.marks_at(tail) } else { 0 };
            (live - shed, marks - shed, paths.deg(tail) - shed - blocked(u, tail))
        } else {
            let at_tail = paths.tail.map_or(0, |t| paths.deg(t) - blocked(u, t) - blocked(v, t));
            (live - blocked(paths.far(u), paths.far(v)), marks, at_tail)
        };
        (live, marks, if matches!(self.fork, Fork::Closed { .. }) { at_tail } else { 0 })
    }
}

impl Strategy for Path {
    fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow {
        let q = self.paths.pairs();
        match (self.fork, self.paths.tail) {
            _ if self.paths.singles().len() > 0 => return self.pair(seat, offer),
            // Below the guarantee the excess may never fall, and two paths are the last chance.
            (Fork::Due, _) if self.paths.live <= q || q <= 2 => {
                self.open_fork(seat, offer)?;
                if q <= 2 { offer.require(&OPEN_FORK)? } else { offer.settle()? }
            }
            (Fork::Open(corners), _) => return self.close_fork(seat, corners, offer),
            (Fork::Closed { sinks, .. }, Some(tail)) if q == 0 => {
                offer.free_edges(seat, &FINISH, tail, sinks)?;
                return offer.require(&FINISH);
            }
            _ => {}
        }
        if q > 0 { self.merge(seat, offer) } else { MORE }
    }

    fn follow(&mut self, seat: Seat, choice: Choice) {
        let [u, v] = choice.ends;
        match self.fork {
            Fork::Due if choice.is(&OPEN_FORK) => {
                self.fork = Fork::Open([self.paths.far(u), u, v, self.paths.far(v)]);
                self.ahead = false;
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
        if self.fork == Fork::Needless && self.m < one_end_needs(self.k) {
            return Ok(());
        }
        claim("two fixed ends have room", self.fork == Fork::Needless || self.m >= two_ends_need(self.k))?;
        if self.paths.singles().len() > 0 {
            let most = self.k.saturating_sub(self.edges.len()).max(1);
            return claim("P1: the edges among singles fall to one", self.paths.among_singles() <= most);
        }
        claim("P1: no end runs out of partners", q < 2 || live <= 2 * q - 2)?;
        claim("P2: an excess of at most 0 lasts", !self.ahead || live <= q)?;
        match self.fork {
            Fork::Needless => claim("P3: the excess is gone by q = 3", q > 3 || live <= q),
            Fork::Due | Fork::Open(_) => claim("P4: the fork opens by q = 18", q >= 18),
            _ => claim("P5: the excess is gone within 11 merges of the fork", q > 5 || live <= q),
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
