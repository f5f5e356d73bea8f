//! Breaker's edges at the unused vertices: the counters that GROW, Theorem 2.1, MATCH and TWIGS share.

use posgame_game::{Role, Roles};
use posgame_graphs::{Edge, Vertex};

use crate::roster::{Entry, Ranking, Roster};
use crate::state::State;
use crate::strategy::{Claim, Seat, claim, least};

/// What a board vertex is to the embedding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Of no further concern.
    Done,
    /// In A.
    Unused,
    /// A closed root in Theorem 2.1: in U, so counted like an unused vertex, but not in A.
    Root,
    /// Embedded, with a slot.
    Working,
    /// Embedded, with a reserved leaf or twig and perhaps slots.
    Holder,
    /// An end of the reserved path, perhaps with slots.
    Anchor,
    /// One of the two vertices of a secured twig.
    Secured,
}

impl Kind {
    #[inline]
    fn is_pooled(self) -> bool {
        matches!(self, Self::Unused | Self::Root)
    }

    #[inline]
    fn is_watched(self) -> bool {
        matches!(self, Self::Working | Self::Holder | Self::Anchor)
    }

    /// What a Breaker edge to a vertex of the kind `other` adds to (hard, soft) here.
    #[inline]
    fn feels(self, other: Self) -> (u32, u32) {
        let hard = (self.is_pooled() & (other.is_pooled() | (other == Self::Anchor)))
            | (self.is_watched() & other.is_pooled());
        (hard.into(), (self.is_pooled() & matches!(other, Self::Working | Self::Holder)).into())
    }
}

/// The counters of one board vertex.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// Its part in the embedding.
    pub kind: Kind,
    /// If unused, Breaker's edges to A and to anchors. If watched, d: his edges to A.
    pub hard: u32,
    /// If unused, his edges to the other watched vertices. If watched, the credit.
    soft_or_credit: u32,
    /// The slots that it has left.
    pub slots: u32,
    /// Where the plan has its next slot or its reserve; or, if secured, the index of its pair.
    pub next: u32,
}

impl Spot {
    /// A vertex with no edge counted and nothing to embed.
    pub const fn plain(kind: Kind) -> Self {
        Self::new(kind, 0, 0, 0)
    }

    /// A vertex with no edge counted. Only a watched one has credit or slots.
    pub const fn new(kind: Kind, credit: u32, slots: u32, next: u32) -> Self {
        Self { kind, hard: 0, soft_or_credit: credit, slots, next }
    }

    /// An unused vertex's Breaker edges to watched vertices other than anchors.
    #[inline]
    pub fn soft(self) -> u32 {
        if self.kind.is_pooled() { self.soft_or_credit } else { 0 }
    }

    /// All of Breaker's edges that count here.
    #[inline]
    pub fn load(self) -> usize {
        (self.hard + self.soft()) as usize
    }

    /// How far a watched vertex's d exceeds its credit.
    #[inline]
    pub fn over(self) -> usize {
        if self.kind.is_watched() { self.hard.saturating_sub(self.soft_or_credit) as usize } else { 0 }
    }

    /// A watched vertex's credit, to change.
    #[inline]
    pub fn credit_mut(&mut self) -> &mut u32 {
        &mut self.soft_or_credit
    }

    #[inline]
    fn count(&mut self, (hard, soft): (u32, u32), (less_hard, less_soft): (u32, u32)) {
        self.hard = self.hard + hard - less_hard;
        self.soft_or_credit = self.soft_or_credit + soft - less_soft;
    }
}

/// What a hard edge weighs against a soft one in the ranking of A.
#[derive(Clone, Copy)]
pub struct HardWeight(u64);

impl HardWeight {
    /// GROW's weight(z).
    pub const DOUBLE: Self = Self(2);
    /// By (hard, soft).
    pub const FIRST: Self = Self(1 << 32);
    /// By soft alone.
    pub const NONE: Self = Self(0);
}

impl Entry for Spot {
    type Scale = HardWeight;

    #[inline]
    fn rank(&self, weight: HardWeight) -> Option<(Role, u64)> {
        let hard = u64::from(self.hard);
        match self.kind {
            Kind::Unused => Some((Role::Unused, weight.0 * hard + u64::from(self.soft_or_credit))),
            _ if self.slots > 0 => {
                let urgency = u64::from(self.kind == Kind::Anchor) << 1 | u64::from(self.over() > 0);
                Some((Role::Open, urgency << 62 | u64::from(self.slots) << 31 | hard))
            }
            Kind::Holder => Some((Role::Holder, hard)),
            Kind::Anchor | Kind::Root => Some((Role::Anchor, hard)),
            _ => None,
        }
    }
}

/// Past this many, a search for the best vertex settles for a good one. The proofs allow any.
pub const PATIENCE: usize = 64;

/// The counters of all vertices, and their sums.
#[derive(Clone)]
pub struct Tally {
    spots: Roster<Spot>,
    /// Breaker's edges inside A (inside U, in Theorem 2.1).
    pub inside: usize,
    /// The sum of over(v).
    pub over: usize,
    /// The sum of d(v).
    pub across: usize,
}

impl Tally {
    /// `unused` as A, with no edge counted.
    pub fn new(vertices: usize, unused: impl DoubleEndedIterator<Item = Vertex>, weight: HardWeight) -> Self {
        let spots = Roster::new(vertices, Spot::plain(Kind::Done), unused, Spot::plain(Kind::Unused), weight);
        Self { spots, inside: 0, over: 0, across: 0 }
    }

    /// A, by weight.
    #[inline]
    pub fn unused(&self) -> &Ranking {
        self.spots.ranking(Role::Unused)
    }

    /// The working vertices, by (is an anchor, over > 0, slots, d).
    #[inline]
    pub fn working(&self) -> &Ranking {
        self.spots.ranking(Role::Open)
    }

    /// The holders that are not working, by d.
    #[inline]
    pub fn holders(&self) -> &Ranking {
        self.spots.ranking(Role::Holder)
    }

    /// The anchors that are not working.
    pub fn anchors(&self) -> &Ranking {
        self.spots.ranking(Role::Anchor)
    }

    /// The potential ψ.
    #[inline]
    pub fn psi(&self) -> usize {
        self.inside + self.over
    }

    /// The rankings, for an opponent to read.
    #[inline]
    pub fn roles(&self) -> &impl Roles {
        &self.spots
    }

    /// See [`Roster::look_ahead`].
    #[inline]
    pub fn look_ahead(&mut self, seat: Seat, also: impl Fn(&Spot)) {
        self.spots.look_ahead(seat, also);
    }

    /// The vertices that count, by what is left to do at them. Edges inside A matter unless they weigh nothing.
    /// On a large board there is no state, since `PATIENCE` may break ties by age.
    pub fn state(
        &self,
        seat: Seat,
        facts: impl IntoIterator<Item = usize>,
        weighs_inside: bool,
    ) -> Option<State> {
        let mut state = (seat.position.vertices() <= PATIENCE).then(|| State::new(facts))?;
        for v in [self.unused(), self.working(), self.holders(), self.anchors()]
            .into_iter()
            .flat_map(Ranking::iter)
        {
            let Spot { kind, soft_or_credit, slots, next, .. } = self[v];
            let credit = if kind.is_watched() { soft_or_credit } else { 0 };
            let fields = [if slots > 0 { next } else { 0 }, slots, credit, kind as u32];
            let colour = fields.into_iter().fold(0, |colour, field| colour << 8 | u64::from(field));
            state.list([v], colour, if kind.is_watched() { Some(0) } else { (!weighs_inside).then_some(1) });
        }
        Some(state)
    }

    /// Ranks A anew.
    pub fn reweigh(&mut self, weight: HardWeight) {
        self.spots.rescale(Role::Unused, weight);
    }

    /// The heaviest of the Breaker neighbours in A of the holder `p` that `allow` passes.
    pub fn heaviest_blocked(&self, seat: Seat, p: Vertex, allow: impl Fn(Vertex) -> bool) -> Vec<Vertex> {
        // A holder that is piled on has a list as long as the game, nearly all of it used up.
        let candidates = |part: &'_ [Vertex]| {
            let allowed = part.iter().copied().filter(|&z| self[z].kind == Kind::Unused && allow(z));
            least(allowed, |&z| std::cmp::Reverse(self.spots.key(z)))
        };
        seat.blocks(p).rchunks(PATIENCE).map(candidates).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// Counts a new Breaker edge.
    #[inline]
    pub fn observe(&mut self, edge: Edge) {
        let [u, v] = edge.ends();
        let (at_u, at_v) = (self[u].kind, self[v].kind);
        if at_u.feels(at_v) != (0, 0) {
            self.edit(u, |spot| spot.count(at_u.feels(at_v), (0, 0)));
            self.edit(v, |spot| spot.count(at_v.feels(at_u), (0, 0)));
            self.inside += usize::from(at_u.is_pooled() & at_v.is_pooled());
        }
    }

    /// Replaces the spot of `v` by one with no edge counted, and counts Breaker's edges there anew.
    #[inline(always)]
    pub fn recast(&mut self, seat: Seat, v: Vertex, mut new: Spot) {
        let old = self[v];
        // An edge that counts afterwards counted before, unless the vertex comes back into play.
        let unchanged = old.load() == 0 && old.kind != Kind::Done && new.kind != Kind::Root;
        for &w in if unchanged { &[] } else { seat.blocks(v) } {
            let other = self[w].kind;
            new.count(new.kind.feels(other), (0, 0));
            if other.feels(old.kind) != other.feels(new.kind) {
                self.edit(w, |spot| spot.count(other.feels(new.kind), other.feels(old.kind)));
            }
            if other.is_pooled() {
                self.inside =
                    self.inside + usize::from(new.kind.is_pooled()) - usize::from(old.kind.is_pooled());
            }
        }
        self.edit(v, |spot| *spot = new);
    }

    /// Stops counting at `v`, which keeps its place in the plan.
    #[inline]
    pub fn retire(&mut self, seat: Seat, v: Vertex) {
        self.recast(seat, v, Spot::new(Kind::Done, 0, 0, self[v].next));
    }

    /// Changes a spot in a way that leaves its neighbours' counters right.
    #[inline]
    pub fn edit(&mut self, v: Vertex, change: impl FnOnce(&mut Spot)) {
        let d = |spot: Spot| if spot.kind.is_watched() { spot.hard as usize } else { 0 };
        let before = self[v];
        self.spots.edit(v, change);
        self.over = self.over + self[v].over() - before.over();
        self.across = self.across + d(self[v]) - d(before);
    }

    /// Compares every counter with the position.
    pub fn recount(&self, seat: Seat) -> Claim {
        let (mut inside, mut over, mut across) = (0, 0, 0);
        for v in 0..seat.position.vertices() as Vertex {
            let spot = self[v];
            let to = |test: fn(Kind) -> bool| seat.blocks(v).iter().filter(|&&w| test(self[w].kind)).count();
            if spot.kind.is_pooled() {
                claim("hard is counted", spot.hard as usize == to(|k| k.is_pooled() || k == Kind::Anchor))?;
                claim(
                    "soft is counted",
                    spot.soft() as usize == to(|k| k.is_watched() && k != Kind::Anchor),
                )?;
                inside += to(Kind::is_pooled);
            } else if spot.kind.is_watched() {
                claim("d is counted", spot.hard as usize == to(Kind::is_pooled))?;
                (over, across) = (over + spot.over(), across + to(Kind::is_pooled));
            }
        }
        claim("the sums are counted", (inside, over, across) == (2 * self.inside, self.over, self.across))
    }
}

impl std::ops::Index<Vertex> for Tally {
    type Output = Spot;

    #[inline]
    fn index(&self, v: Vertex) -> &Spot {
        &self.spots[v]
    }
}
