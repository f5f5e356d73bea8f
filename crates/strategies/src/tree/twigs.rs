//! TWIGS: hangs j reserved twigs and a pendant 5-path with no wasted move.
//!
//! An edge uv among the unused vertices *secures* the twig of a holder t that is free to both: either of
//! tu and tv completes it. So each move takes three vertices out of play, while Breaker adds one edge.

use std::cmp::Reverse;

use posgame_graphs::{Edge, Vertex};

use super::image::Image;
use super::shape::TWIG_PATH;
use super::tally::{HardWeight, Kind, Spot, Tally};
use crate::finish::Finish;
use crate::roster::AHEAD;
use crate::state::State;
use crate::strategy::{Choice, Claim, Flow, Offer, Seat, cases, claim, least};

cases! { "TWIGS":
    ANSWER = "answer", "completes the secured twig that the opponent has just attacked";
    SECURE = "secure", "claims an edge that a holder can reach at either end";
    RELIEVE = "secure and relieve", "secures a twig with a vertex that is blocked to an overloaded holder";
    SEARCH = "best triple", "secures the twig that kills the most opposing edges";
    SOLVE = "endgame", "follows an exact search for the pendant path and the last twig";
    COLLECT = "collect", "completes a secured twig";
}

/// With this few holders and as many live edges, every triple is tried. The guarantee never needs that.
const CROWDED: usize = 8;
/// With more holders than this, trying every triple would take too long.
const SEARCHABLE: usize = 64;

#[derive(Clone, Copy)]
struct Secured {
    holder: Vertex,
    /// Once the twig is complete, its middle and its leaf.
    ends: [Vertex; 2],
    complete: bool,
}

/// The TWIGS stage.
#[derive(Clone)]
pub struct Twigs {
    tally: Tally,
    twigs: Vec<Secured>,
    /// The twigs from this index on are complete.
    open: usize,
    attacked: Option<usize>,
    /// Breaker's edge since her last move, if it is live.
    last: Option<Edge>,
    finish: Option<Finish>,
}

impl Twigs {
    /// Takes over GROW's counters.
    pub fn after_grow(mut tally: Tally) -> Self {
        tally.reweigh(HardWeight::FIRST);
        let twigs = Vec::with_capacity(tally.holders().len());
        let mut stage = Self { tally, twigs, open: 0, attacked: None, last: None, finish: None };
        stage.consider_endgame();
        stage
    }

    /// The pattern is the anchor 0 with the path 2..=6, and the holder 1 with the twig 7, 8.
    fn consider_endgame(&mut self) {
        let tally = &self.tally;
        if tally.holders().len() == 1 {
            let vertices: Vec<Vertex> =
                [tally.anchors(), tally.holders(), tally.unused()].iter().flat_map(|r| r.iter()).collect();
            let pattern = [[0, 2], [2, 3], [3, 4], [4, 5], [5, 6], [1, 7], [7, 8]].map(Edge::from);
            self.finish = Some(Finish::new(&pattern, 2, &vertices, pattern.len()));
        }
    }

    /// The move rule.
    pub fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow {
        let mut complete = |case, twig: &Secured| offer.free_edges(seat, case, twig.holder, twig.ends);
        match (self.attacked, &self.finish) {
            (Some(twig), _) => {
                complete(&ANSWER, &self.twigs[twig])?;
                offer.require(&ANSWER)
            }
            (None, None) => self.secure(seat, offer),
            (None, Some(finish)) if finish.built.is_none() => finish.choices(seat, &SOLVE, offer),
            (None, Some(_)) => {
                self.twigs[..self.open]
                    .iter()
                    .rev()
                    .filter(|twig| !twig.complete)
                    .try_for_each(|t| complete(&COLLECT, t))?;
                offer.require(&COLLECT)
            }
        }
    }

    fn secure(&self, seat: Seat, offer: &mut Offer) -> Flow {
        let (tally, j) = (&self.tally, self.tally.holders().len());
        if j > CROWDED || self.live() < j {
            match self.last {
                Some(edge) => {
                    let keys = edge
                        .ends()
                        .map(|u| (tally[u].kind == Kind::Unused).then(|| (tally[u].hard, tally[u].soft())));
                    let mut better =
                        edge.ends().into_iter().zip(keys).filter(|&(_, key)| key == keys[0].max(keys[1]));
                    better.try_for_each(|(u, _)| self.secure_with(seat, u, offer))?;
                }
                None => tally.unused().best().try_for_each(|u| self.secure_with(seat, u, offer))?,
            }
            offer.settle()?;
        }
        if j <= SEARCHABLE {
            self.search_triples(seat, offer)?;
        }
        offer.require(&SECURE)
    }

    /// Picks v and t as if `u` had left A. That changes no counter of a vertex that is free to `u`.
    fn secure_with(&self, seat: Seat, u: Vertex, offer: &mut Offer) -> Flow {
        let tally = &self.tally;
        let free = |v| v != u && !seat.blocked(u, v);
        let mut pick_holder = |case, v| {
            let mut holders = tally.holders().best_where(|t| free(t) && !seat.blocked(v, t));
            holders.try_for_each(|t| offer.edge_with(case, u, v, t))
        };
        let mut partners = tally.unused().best_where(free).peekable();
        if tally.over > 0 && partners.peek().is_some_and(|&v| tally[v].hard == 0) {
            let over = |p| tally[p].over() - usize::from(seat.blocked(u, p));
            let overloaded =
                tally.holders().iter().take_while(|&p| tally[p].over() > 0).filter(|&p| over(p) > 0);
            let relief: Vec<Vertex> = least(overloaded, |&p| Reverse(over(p)))
                .into_iter()
                .flat_map(|p| tally.heaviest_blocked(seat, p, free))
                .collect();
            if !relief.is_empty() {
                return relief.into_iter().try_for_each(|v| pick_holder(&RELIEVE, v));
            }
        }
        partners.try_for_each(|v| pick_holder(&SECURE, v))
    }

    fn search_triples(&self, seat: Seat, offer: &mut Offer) -> Flow {
        let tally = &self.tally;
        let pairs = tally.unused().iter().flat_map(|u| tally.unused().iter().map(move |v| (u, v)));
        let triples = pairs.filter(|&(u, v)| u < v && seat.free(u, v)).flat_map(|(u, v)| {
            tally.holders().best_where(move |t| seat.free(u, t) && seat.free(v, t)).map(move |t| [u, v, t])
        });
        let killed = |&[u, v, t]: &[Vertex; 3]| {
            (tally[u].load() + tally[v].load() + tally[t].load(), tally[u].hard + tally[v].hard)
        };
        least(triples, |triple| Reverse(killed(triple)))
            .into_iter()
            .try_for_each(|[u, v, t]| offer.edge_with(&SEARCH, u, v, t))
    }

    /// Makes one of the choices.
    #[inline]
    pub fn follow(&mut self, seat: Seat, choice: Choice) {
        (self.attacked, self.last) = (None, None);
        if let Some(holder) = choice.with {
            for end in choice.ends {
                self.tally.recast(seat, end, Spot::new(Kind::Secured, 0, 0, self.twigs.len() as u32));
            }
            self.tally.retire(seat, holder);
            self.tally.look_ahead(seat, |_| ());
            self.twigs.push(Secured { holder, ends: choice.ends, complete: false });
            self.open = self.twigs.len();
            self.consider_endgame();
        } else if let Some(finish) = self.finish.as_mut().filter(|_| choice.is(&SOLVE)) {
            finish.follow(seat);
            finish.built.iter().flatten().for_each(|&v| self.tally.retire(seat, v));
        } else {
            // The twig that she collects is nearly always the last open one, which saves a cache miss.
            let [holder, middle] = choice.ends;
            let later = self.twigs[self.open.saturating_sub(AHEAD)];
            [later.holder, later.ends[0]].into_iter().for_each(|v| seat.position.prefetch(v));
            let index = if self.twigs[self.open - 1].holder == holder {
                self.open - 1
            } else {
                self.tally[middle].next as usize
            };
            let twig = &mut self.twigs[index];
            *twig = Secured { holder, ends: [middle, Edge::from(twig.ends).other(middle)], complete: true };
        }
        self.open =
            self.twigs[..self.open].iter().rposition(|twig| !twig.complete).map_or(0, |last| last + 1);
    }

    /// Learns of Breaker's edge.
    #[inline]
    pub fn observe(&mut self, edge: Edge) {
        let before = self.live();
        self.tally.observe(edge);
        self.last = (self.live() > before).then_some(edge);
        for end in edge.ends().into_iter().filter(|&end| self.tally[end].kind == Kind::Secured) {
            let index = self.tally[end].next as usize;
            if !self.twigs[index].complete && edge.touches(self.twigs[index].holder) {
                self.attacked = Some(index);
            }
        }
    }

    /// L: Breaker's edges inside A, and from A to the anchor or a holder.
    #[inline]
    fn live(&self) -> usize {
        self.tally.inside + self.tally.across
    }

    /// Whether everything is hung.
    pub fn is_done(&self) -> bool {
        self.open == 0 && self.finish.as_ref().is_some_and(|finish| finish.built.is_some())
    }

    /// Adds the complete twigs and the path to the embedding.
    pub fn place(&self, image: &mut Image) {
        let built = self.finish.as_ref().and_then(|finish| finish.built.as_deref());
        let complete = self.twigs.iter().filter(|twig| twig.complete).map(|twig| (twig.holder, twig.ends));
        for (holder, [middle, leaf]) in complete.chain(built.map(|at| (at[1], [at[7], at[8]]))) {
            let node = image.plan.node(self.tally[holder].next);
            image.put(node.label, middle);
            image.put(image.plan.node(node.first).label, leaf);
        }
        for (i, &z) in built.iter().flat_map(|at| &at[2..2 + TWIG_PATH]).enumerate() {
            image.put(image.plan.path[i + 1], z);
        }
    }

    /// The claims of the proof, at Maker's turn.
    pub fn invariants(&self, delta: usize) -> Claim {
        let (j, old) = (self.tally.holders().len(), self.live() - usize::from(self.last.is_some()));
        match &self.finish {
            None if j <= 6 * delta => claim("T3: at most j - 2 old edges are live", old + 2 <= j),
            Some(finish) if !finish.has_begun() => {
                claim("T3: the endgame meets at most one live edge", self.live() <= 1)
            }
            _ => Ok(()),
        }
    }

    /// See [`Strategy::state`](crate::Strategy::state).
    pub fn state(&self, seat: Seat) -> Option<State> {
        let mut state = self.tally.state(seat, [], true)?;
        for listed in
            state.vertices.iter_mut().filter(|v| self.last.is_some_and(|last| last.touches(v.vertex)))
        {
            listed.colour |= 1 << 32;
        }
        let open = self.twigs.iter().enumerate().filter(|(_, twig)| !twig.complete);
        for (rank, (index, twig)) in (1..).zip(open) {
            let colour = rank << 40 | u64::from(self.attacked == Some(index));
            state.list([twig.holder], colour, Some(0));
            state.list(twig.ends, colour, Some(1));
        }
        Some(state)
    }

    /// The counters.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }
}
