//! The walk round a ring of pairs, which gives her two options at every move.

use std::sync::Arc;

use posgame_graphs::{Edge, Ring, Vertex};

use super::mates::Mates;
use crate::strategy::{Flow, MORE, Offer, cases};
use crate::table::Table;

cases! { "ring":
    OPEN = "opening", "claims an edge between the first two pairs";
    FORWARD = "walk forwards", "matches the carry into the next pair, whose other vertex is carried on";
    BACKWARD = "walk backwards", "does the same from the other side of the opening";
    AFTER_BREAK = "walk after a break", "walks on from a new carry, as both edges of the last one are gone";
}

/// Two carries start from the opening, one after the other, and walk towards the trap's pair.
#[derive(Clone)]
pub struct Walk {
    ring: Arc<Ring>,
    /// The pairs between these two are still to be visited.
    front: usize,
    back: usize,
    /// The trap's pair, which both carries stop at.
    goal: usize,
    /// Forward, then backward.
    carries: Option<[Option<Vertex>; 2]>,
    aimed: bool,
    broke: bool,
}

impl Walk {
    /// Before the opening.
    pub fn new(ring: Ring) -> Self {
        let pairs = ring.pairs().len();
        Self {
            ring: Arc::new(ring),
            front: 1,
            back: pairs,
            goal: pairs,
            carries: None,
            aimed: false,
            broke: false,
        }
    }

    /// Which carry walks, and the pair that it visits.
    #[inline]
    fn next(&self) -> Option<(usize, [Vertex; 2])> {
        let (way, index) = if self.front + 1 < self.goal { (0, self.front + 1) } else { (1, self.back - 1) };
        (way == 0 || index > self.goal.max(self.front)).then(|| (way, self.ring.pairs()[index]))
    }

    /// Offers her options.
    #[inline]
    pub fn choices(&self, table: Table, mates: &Mates, offer: &mut Offer) -> Flow {
        let mut options = |case, u: Vertex, pair: [Vertex; 2]| {
            offer.edges(case, u, pair.into_iter().filter(|&v| mates.is_exposed(v) && table.free(u, v)))
        };
        let pairs = self.ring.pairs();
        match (self.carries, self.next()) {
            (None, _) => pairs[0].into_iter().try_for_each(|u| options(&OPEN, u, pairs[1])),
            (Some(carries), Some((way, pair))) => {
                let case = if self.broke { &AFTER_BREAK } else { [&FORWARD, &BACKWARD][way] };
                carries[way].map_or(MORE, |carry| options(case, carry, pair))
            }
            _ => MORE,
        }
    }

    /// Picks the trap after his first `edge` since the opening, and heads for it. For odd n it is a neighbour of
    /// the vertex outside the ring, so that it has two edges at the end.
    pub fn aim(&mut self, table: Table, mates: &Mates, edge: Edge) -> Option<Vertex> {
        self.carries.filter(|_| !self.aimed)?;
        let outsider = self.ring.outsider();
        let ends = edge.ends().into_iter().filter(|&v| Some(v) != outsider && mates.is_exposed(v));
        let trap = outsider.and_then(|z| mates.partners(table, z).next()).into_iter().chain(ends).next()?;
        self.goal = match self.ring.pairs().iter().position(|pair| pair.contains(&trap))? {
            0 => self.back,
            index => index,
        };
        self.aimed = true;
        Some(trap)
    }

    /// Moves on to the next pair that the carry has a free edge into, and tells whether there is one.
    #[inline]
    pub fn advance(&mut self, table: Table, mates: &Mates) -> bool {
        let exposed = |pair: [Vertex; 2]| pair.into_iter().filter(|&v| mates.is_exposed(v));
        let pairs = self.ring.pairs();
        let can_open = || pairs[0].iter().any(|&u| pairs[1].iter().any(|&v| table.free(u, v)));
        if table.position.count(table.side) == 0 && can_open() {
            return true;
        }
        let mut carries = self.carries.unwrap_or_else(|| [1, 0].map(|index| exposed(pairs[index]).next()));
        while let Some((way, pair)) = self.next() {
            let carry = carries[way].filter(|&carry| mates.is_exposed(carry));
            if carry.is_some_and(|carry| exposed(pair).any(|v| table.free(carry, v))) {
                self.carries = Some(carries);
                return true;
            }
            let heir = exposed(pair).next();
            self.broke = carry.is_some() && heir.is_some();
            carries[way] = heir.or(carry);
            if way == 0 { self.front += 1 } else { self.back -= 1 }
        }
        false
    }

    /// The vertex that comes `rank` places before the end of the walk.
    pub fn agenda(&self, rank: usize) -> Option<Vertex> {
        let (steps, backwards) = (rank / 2, self.back.saturating_sub(self.goal));
        let index = if steps < backwards {
            self.goal + steps
        } else {
            self.goal.checked_sub(1 + steps - backwards)?
        };
        Some(self.ring.pairs().get(index)?[rank % 2])
    }
}
