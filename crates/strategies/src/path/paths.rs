//! PATH's state: Maker's disjoint paths, and Breaker's live edges between them.

use posgame_game::{Position, Role, Roles, Side};
use posgame_graphs::{Edge, Vertex};

use crate::roster::{Entry, Ranking, Roster};
use crate::strategy::{Claim, Seat, claim};

/// What a vertex is to the paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Inside a path, or not part of this game.
    Dead,
    /// Untouched, with this many Breaker edges to other singles.
    Single { among: u32 },
    /// The end of a path whose other end is `mate`, with this many Breaker edges to sinks.
    End { mate: Vertex, marks: u8 },
    /// The growing end that has no mate.
    Tail,
    /// A vertex at which the tail may finish.
    Sink,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Spot {
    kind: Kind,
    /// The live edges here. A sink keeps no count.
    deg: u32,
}

impl Entry for Spot {
    type Scale = ();

    #[inline]
    fn rank(&self, (): ()) -> Option<(Role, u64)> {
        let deg = u64::from(self.deg);
        match self.kind {
            Kind::Dead => None,
            Kind::Single { among } => Some((Role::Unused, u64::from(among) << 32 | deg)),
            Kind::End { marks, .. } => Some((Role::Open, deg << 1 | u64::from(marks > 0))),
            Kind::Tail => Some((Role::Open, deg << 1)),
            Kind::Sink => Some((Role::Anchor, 0)),
        }
    }

    #[inline]
    fn mate(&self) -> Option<Vertex> {
        if let Kind::End { mate, .. } = self.kind { Some(mate) } else { None }
    }
}

/// How a live edge counts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Live {
    AmongSingles,
    Mark,
    Plain,
}

impl Spot {
    #[inline]
    fn count(&mut self, live: Option<Live>, by: i32) {
        match (live, &mut self.kind) {
            (None, _) | (_, Kind::Sink) => return,
            (Some(Live::AmongSingles), Kind::Single { among }) => *among = among.wrapping_add_signed(by),
            (Some(Live::Mark), Kind::End { marks, .. }) => *marks = marks.wrapping_add_signed(by as i8),
            _ => {}
        }
        self.deg = self.deg.wrapping_add_signed(by);
    }
}

/// How a Breaker edge between these two counts. One from a sink to the tail is left to the last join.
#[inline]
fn liveness((u, at_u): (Vertex, Kind), (v, at_v): (Vertex, Kind)) -> Option<Live> {
    match (at_u, at_v) {
        (Kind::Dead, _) | (_, Kind::Dead) => None,
        (Kind::Single { .. }, Kind::Single { .. }) => Some(Live::AmongSingles),
        (Kind::End { mate, .. }, _) if mate == v => None,
        (_, Kind::End { mate, .. }) if mate == u => None,
        (Kind::Sink, Kind::End { .. }) | (Kind::End { .. }, Kind::Sink) => Some(Live::Mark),
        (Kind::Sink, _) | (_, Kind::Sink) => None,
        _ => Some(Live::Plain),
    }
}

/// The paths, with the counters that rank their ends.
#[derive(Clone)]
pub struct Paths {
    spots: Roster<Spot>,
    /// The growing end.
    pub tail: Option<Vertex>,
    /// L: the live edges, marks included.
    pub live: usize,
    /// K: the marks.
    pub marks: usize,
}

impl Paths {
    /// `members` as singles, with no edge counted.
    pub fn new(vertices: usize, members: impl DoubleEndedIterator<Item = Vertex>) -> Self {
        let [dead, single] = [Kind::Dead, Kind::Single { among: 0 }].map(|kind| Spot { kind, deg: 0 });
        Self { spots: Roster::new(vertices, dead, members, single, ()), tail: None, live: 0, marks: 0 }
    }

    /// Before any edge is counted, makes `from` the tail, or `from` and `to` mates.
    pub fn fix(&mut self, from: Vertex, to: Option<Vertex>) {
        let end = |mate| Kind::End { mate, marks: 0 };
        self.spots.edit(from, |spot| spot.kind = to.map_or(Kind::Tail, end));
        to.into_iter().for_each(|to| self.spots.edit(to, |spot| spot.kind = end(from)));
        self.tail = to.is_none().then_some(from);
    }

    /// The singles, by (edges to other singles, deg).
    #[inline]
    pub fn singles(&self) -> &Ranking {
        self.spots.ranking(Role::Unused)
    }

    /// The ends and the tail, by (deg, has a mark).
    #[inline]
    pub fn ends(&self) -> &Ranking {
        self.spots.ranking(Role::Open)
    }

    /// q: the number of mated pairs.
    #[inline]
    pub fn pairs(&self) -> usize {
        self.ends().len() / 2
    }

    /// The live edges at `v`.
    #[inline]
    pub fn deg(&self, v: Vertex) -> usize {
        self.spots[v].deg as usize
    }

    /// The marks at `v`.
    #[inline]
    pub fn marks_at(&self, v: Vertex) -> usize {
        match self.spots[v].kind {
            Kind::End { marks, .. } => marks.into(),
            _ => 0,
        }
    }

    /// The vertex that ends the path of `v` once `v` is joined: itself for a single, else its mate.
    #[inline]
    pub fn far(&self, v: Vertex) -> Vertex {
        self.mate(v).unwrap_or(v)
    }

    /// Whether Maker may join two of the singles, ends and tail.
    #[inline]
    pub fn legal(&self, seat: Seat, u: Vertex, v: Vertex) -> bool {
        self.mate(u) != Some(v) && seat.free(u, v)
    }

    /// Counts a Breaker edge in or out, if it is live.
    #[inline]
    pub fn tally(&mut self, edge: Edge, by: i32) {
        let [u, v] = edge.ends();
        let live = liveness((u, self.spots[u].kind), (v, self.spots[v].kind));
        if live.is_some() {
            self.spots.edit(u, |spot| spot.count(live, by));
            self.spots.edit(v, |spot| spot.count(live, by));
            self.total(live, by);
        }
    }

    /// Joins `u` and `v`, whose edge Maker has claimed.
    #[inline]
    pub fn join(&mut self, seat: Seat, u: Vertex, v: Vertex) {
        let (u, v) = if self.tail == Some(v) { (v, u) } else { (u, v) };
        let (a, b) = (self.far(u), self.far(v));
        let from_tail = self.tail == Some(u);
        self.spots.look_ahead(seat, |_| ());
        if a != u || from_tail {
            self.recast(seat, u, Kind::Dead);
        }
        if b != v {
            self.recast(seat, v, Kind::Dead);
        }
        if from_tail { self.recast(seat, b, Kind::Tail) } else { self.marry(seat, a, b) }
    }

    /// Makes `a` and `b` the two ends of one path.
    #[inline]
    fn marry(&mut self, seat: Seat, a: Vertex, b: Vertex) {
        // An end changes mates again and again, so its list must not be walked each time.
        for v in [a, b] {
            if matches!(self.spots[v].kind, Kind::Single { .. }) {
                self.recast(seat, v, Kind::End { mate: v, marks: 0 });
            }
        }
        if self.deg(a) > 0 && seat.blocked(a, b) {
            self.tally(Edge::new(a, b), -1);
        }
        for (v, other) in [(a, b), (b, a)] {
            self.spots.edit(v, |spot| {
                if let Kind::End { mate, .. } = &mut spot.kind {
                    *mate = other;
                }
            });
        }
    }

    /// Gives `v` another kind, with no count in it, and counts its Breaker edges anew.
    #[inline]
    pub fn recast(&mut self, seat: Seat, v: Vertex, kind: Kind) {
        let (old, mut new) = (self.spots[v], Spot { kind, deg: 0 });
        let blocks = if old.deg == 0 { &[] } else { seat.blocks(v) };
        for &w in blocks {
            let other = (w, self.spots[w].kind);
            let (before, after) = (liveness((v, old.kind), other), liveness((v, kind), other));
            new.count(after, 1);
            if before != after {
                self.spots.edit(w, |spot| {
                    spot.count(before, -1);
                    spot.count(after, 1);
                });
                self.total(before, -1);
                self.total(after, 1);
            }
        }
        self.spots.edit(v, |spot| *spot = new);
        if kind == Kind::Tail {
            self.tail = Some(v);
        }
    }

    #[inline]
    fn total(&mut self, live: Option<Live>, by: i32) {
        self.live = self.live.wrapping_add_signed(isize::from(live.is_some()) * by as isize);
        self.marks = self.marks.wrapping_add_signed(isize::from(live == Some(Live::Mark)) * by as isize);
    }

    /// The Breaker edges between singles.
    pub fn among_singles(&self) -> usize {
        let among = |v| if let Kind::Single { among } = self.spots[v].kind { among as usize } else { 0 };
        self.singles().iter().map(among).take_while(|&among| among > 0).sum::<usize>() / 2
    }

    /// Compares every counter with the position.
    pub fn recount(&self, seat: Seat) -> Claim {
        let (mut ends, mut marks) = (0, 0);
        for v in self.singles().iter().chain(self.ends().iter()) {
            let Spot { kind, deg } = self.spots[v];
            let lives =
                || seat.blocks(v).iter().filter_map(|&w| liveness((v, kind), (w, self.spots[w].kind)));
            let of = |sort| lives().filter(|&live| live == sort).count();
            claim("deg counts the live edges", deg as usize == lives().count())?;
            claim("marks are counted", self.marks_at(v) == of(Live::Mark))?;
            claim("mates are mutual", self.far(self.far(v)) == v)?;
            if let Kind::Single { among } = kind {
                claim("edges among singles are counted", among as usize == of(Live::AmongSingles))?;
            }
            (ends, marks) = (ends + deg as usize, marks + of(Live::Mark));
        }
        claim("L and K are counted", (2 * self.live, self.marks) == (ends + marks, marks))
    }
}

impl Roles for Paths {
    fn role(&self, v: Vertex) -> Option<Role> {
        self.spots.role(v)
    }

    fn count(&self, role: Role) -> usize {
        self.spots.count(role)
    }

    fn ranked(&self, role: Role, rank: usize) -> Vertex {
        self.spots.ranked(role, rank)
    }

    fn focus(&self) -> Option<Vertex> {
        self.tail.or_else(|| self.spots.focus())
    }

    #[inline]
    fn mate(&self, v: Vertex) -> Option<Vertex> {
        self.spots[v].mate()
    }

    fn anticipate(&self, position: &Position, opponent: Side, soon: Vertex, later: Vertex) {
        self.spots.anticipate(position, opponent, soon, later);
    }
}
