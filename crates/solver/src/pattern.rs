//! The copies of a graph in a board, each found once.

use std::cmp::Reverse;
use std::ops::ControlFlow::Break;

use crate::backtrack::{Backtrack, Demand};
use crate::board::Board;
use crate::budget::Budget;
use crate::listing::TooLarge;
use crate::word::Word;

/// The most nodes spent on a pattern's automorphisms.
const NODES: u64 = 5_000_000;

/// A graph prepared for embedding. Automorphisms are broken as by Grochow and Kellis: each vertex gets
/// the earliest image in its orbit under the stabiliser of the vertices before it.
pub(crate) struct Pattern<W> {
    spots: Vec<Spot<W>>,
    edges: usize,
}

/// A vertex of the pattern. Others are named by their places in the pattern's order.
struct Spot<W> {
    vertex: usize,
    neighbours: W,
    /// The spot whose image must come before this one's.
    above: Option<usize>,
    /// The number of spots whose images must come after this one's.
    below: usize,
}

impl<W: Word> Pattern<W> {
    /// The first `pinned` vertices of `graph` are placed by the caller.
    pub fn new(graph: &Board, pinned: usize) -> Result<Self, TooLarge> {
        let n = graph.vertices();
        let mut order: Vec<usize> = (0..pinned).collect();
        let among = |order: &[usize], v| {
            W::of((0..order.len()).filter(|&spot| graph.element(order[spot], v).is_some()))
        };
        let rank = |order: &[usize], v| (Reverse((among(order, v).len(), graph.neighbours(v).len())), v);
        while let Some(next) = (pinned..n).filter(|v| !order.contains(v)).min_by_key(|&v| rank(&order, v)) {
            order.push(next);
        }
        let spots = order.iter().map(|&vertex| Spot {
            vertex,
            neighbours: among(&order, vertex),
            above: None,
            below: 0,
        });
        let mut pattern = Self { spots: spots.collect(), edges: graph.ends().len() };
        let (all, budget) =
            (Demand { owned: W::EMPTY, free: graph.all(), claims: pattern.edges }, &mut Budget::of(NODES));
        // Backwards, so that each search for an automorphism is pruned by the orbits already known.
        for spot in (pinned..n).rev() {
            let mut orbit = Vec::new();
            for later in spot + 1..n {
                if among(&order[..spot], order[later]) != among(&order[..spot], order[spot]) {
                    continue;
                }
                let pins = [&order[..spot], &[order[later]]].concat();
                let found = pattern.copies(graph, &pins, all).walk(u64::MAX, budget, |_| Break(()));
                if found.map_err(|_| TooLarge::Automorphisms)?.is_break() {
                    orbit.push(later);
                }
            }
            pattern.spots[spot].below = orbit.len();
            for later in orbit {
                pattern.spots[later].above.get_or_insert(spot);
            }
        }
        Ok(pattern)
    }

    /// The number of automorphisms that fix the pinned vertices.
    pub fn automorphisms(&self) -> f64 {
        self.spots.iter().map(|spot| (spot.below + 1) as f64).product()
    }

    /// The copies in `host` that meet `demand` and whose first spots are on `pins`.
    pub fn copies<'a>(&'a self, host: &'a Board, pins: &[usize], demand: Demand<W>) -> Copies<'a, W> {
        let (owned, mut first) = (host.rows(demand.owned), pins.to_vec());
        let mut rest = W::of(0..host.vertices()) & !W::of(pins.iter().copied());
        for next in 0.. {
            if next == first.len() {
                let owners = rest.elements().filter(|&v| !owned[v].is_empty());
                let Some(start) = owners.max_by_key(|&v| owned[v].len()) else { break };
                first.push(start);
                rest &= !W::single(start);
            }
            let new = owned[first[next]] & rest;
            first.extend(new.elements());
            rest &= !new;
        }
        let (allowed, image) = (host.rows(demand.owned | demand.free), vec![0; self.spots.len() + 1]);
        Copies {
            pattern: self,
            host,
            demand,
            owned,
            allowed,
            pinned: pins.len(),
            first,
            rest,
            image,
            distinct: true,
        }
    }
}

/// The search for copies. A copy can leave out only so many owned edges, so their ends get their spots first.
pub(crate) struct Copies<'a, W> {
    pattern: &'a Pattern<W>,
    host: &'a Board,
    demand: Demand<W>,
    /// Each vertex's neighbours along owned edges, and along owned or free ones.
    owned: Vec<W>,
    allowed: Vec<W>,
    pinned: usize,
    /// The pins and the ends of owned edges, breadth first. They come before the `rest` of the vertices.
    first: Vec<usize>,
    rest: W,
    /// The vertex of each spot, and one more that stands for no spot.
    image: Vec<usize>,
    /// Whether each copy is found once, rather than once for each automorphism.
    pub distinct: bool,
}

/// Part of a copy.
#[derive(Clone, Copy)]
pub(crate) struct Partial<W> {
    set: W,
    unplaced: W,
    /// The vertices not yet given a spot or passed over.
    undecided: W,
    decided: u16,
    /// The free edges that may yet be used, and the owned ones that may yet be left out.
    claims: u16,
    slack: u16,
    /// The spot and the vertex of the last step.
    last: [u16; 2],
}

impl<W: Word> Copies<'_, W> {
    /// The host vertex of each vertex of the pattern, in the copy last found.
    pub fn embedding(&self) -> Vec<usize> {
        let mut embedding = vec![0; self.pattern.spots.len()];
        self.pattern.spots.iter().zip(&self.image).for_each(|(spot, &v)| embedding[spot.vertex] = v);
        embedding
    }

    #[inline]
    fn above(&self, spot: usize) -> Option<usize> {
        self.pattern.spots[spot].above.filter(|_| self.distinct)
    }

    /// `partial` with `spot` on `v`, if the demand allows. Of `owned` edges to earlier vertices, the rest are lost.
    #[inline]
    fn place(&self, partial: Partial<W>, spot: usize, v: usize, owned: usize) -> Option<Partial<W>> {
        let Partial { mut set, mut claims, slack, unplaced, undecided, decided, .. } = partial;
        let mut lost = owned as u16;
        for u in (self.pattern.spots[spot].neighbours & !unplaced).elements().map(|placed| self.image[placed])
        {
            if self.owned[v].has(u) {
                lost -= 1;
            } else {
                claims = claims.checked_sub(1).filter(|_| self.allowed[v].has(u))?;
            }
            set |= W::single(self.host.element(u, v)?);
        }
        let (unplaced, undecided) = (unplaced & !W::single(spot), undecided & !W::single(v));
        let (slack, last) = (slack.checked_sub(lost)?, [spot as u16, v as u16]);
        Some(Partial { set, unplaced, undecided, decided: decided + 1, claims, slack, last })
    }

    /// Gives `v` each spot in turn, or none.
    fn assign(&self, partial: Partial<W>, v: usize, children: &mut Vec<Partial<W>>) {
        let Partial { unplaced, undecided, decided, slack, .. } = partial;
        let [ahead, behind] = [undecided, !undecided].map(|among| (self.owned[v] & among).len());
        let is_pin = usize::from(decided) < self.pinned;
        for spot in if is_pin { W::single(decided.into()) } else { unplaced }.elements() {
            if self.above(spot).is_none_or(|above| !unplaced.has(above))
                && let Some(child) = self.place(partial, spot, v, behind)
                && (ahead == 0
                    || ahead
                        <= usize::from(child.slack) + (self.pattern.spots[spot].neighbours & unplaced).len())
            {
                children.push(child);
            }
        }
        if let Some(slack) =
            slack.checked_sub(behind as u16).filter(|&slack| !is_pin && usize::from(slack) >= ahead)
            && undecided.len() > unplaced.len()
        {
            let last = [self.pattern.spots.len() as u16, 0];
            children.push(Partial {
                undecided: undecided & !W::single(v),
                decided: decided + 1,
                slack,
                last,
                ..partial
            });
        }
    }

    /// Puts one more spot, next to a placed one if it can, on each vertex in turn.
    fn extend(&self, partial: Partial<W>, children: &mut Vec<Partial<W>>) {
        let (Partial { unplaced, undecided, .. }, spots) = (partial, &self.pattern.spots);
        let ready = |&spot: &usize| {
            !(spots[spot].neighbours & !unplaced).is_empty()
                && self.above(spot).is_none_or(|above| !unplaced.has(above))
        };
        let spot = unplaced.elements().find(ready).unwrap_or(unplaced.first());
        let lowest =
            self.above(spot).map(|above| self.image[above]).filter(|&v| self.rest.has(v)).unwrap_or(0);
        let room = undecided.len().saturating_sub(if self.distinct { spots[spot].below } else { 0 });
        let degree = spots[spot].neighbours.len();
        for v in undecided
            .elements()
            .take(room)
            .filter(|&v| v >= lowest && self.host.neighbours(v).len() >= degree)
        {
            children.extend(self.place(partial, spot, v, 0));
        }
    }
}

impl<W: Word> Backtrack<W> for Copies<'_, W> {
    type State = Partial<W>;

    const STEPS_A_NODE: u64 = 16;

    fn root(&mut self) -> Option<Partial<W>> {
        let (Demand { owned, claims, .. }, spots) = (self.demand, self.pattern.spots.len());
        Some(Partial {
            set: W::EMPTY,
            unplaced: W::of(0..spots),
            undecided: W::of(0..self.host.vertices()),
            decided: 0,
            claims: claims as u16,
            slack: (owned.len() + claims).checked_sub(self.pattern.edges)? as u16,
            last: [spots as u16, 0],
        })
    }

    #[inline]
    fn expand(&mut self, partial: Partial<W>, children: &mut Vec<Partial<W>>) -> Option<W> {
        self.image[usize::from(partial.last[0])] = partial.last[1].into();
        match self.first.get(usize::from(partial.decided)) {
            _ if partial.unplaced.is_empty() => return Some(partial.set),
            Some(&v) => self.assign(partial, v, children),
            None => self.extend(partial, children),
        }
        None
    }
}
