//! Builds a perfect matching, a Hamilton path or a Hamilton cycle: links the end with fewest options first,
//! as Karp and Sipser do, and rotates an end that has none, as Pósa does.
//!
//! A *hole* is a link that she does not own yet.

use posgame_game::{Case, Role};
use posgame_graphs::search::Effort;
use posgame_graphs::{Adjacency, Edge, Graph, Vertex};

use super::linkage::Linkage;
use super::rotations::Rotations;
use super::{LINK, ROTATE};
use crate::roster::{Entry, Roster};
use crate::table::{Table, interleaved};

/// Steps of search granted at the start and with each move. They keep a hopeless game linear in its length.
const FIRST_STEPS: u64 = 1 << 24;
const STEPS_PER_MOVE: u64 = 512;

#[derive(Clone, Copy, Default)]
struct Spot {
    wants: u8,
    has_hole: bool,
    /// The search from it has failed.
    is_parked: bool,
    /// Its open edges to ends, on a stored board.
    options: u32,
    /// The number of his edges at it, on any other board or for the last link.
    blocks: u32,
    /// Its room, with a credit for her edges, once it is urgent.
    safety: Option<u32>,
}

impl Entry for Spot {
    type Scale = ();

    /// The least key comes first.
    #[inline]
    fn rank(&self, (): ()) -> Option<(Role, u64)> {
        let (class, key) = match self.safety {
            _ if self.wants == 0 && !self.has_hole => return None,
            _ if self.is_parked && !self.has_hole => (3, 0),
            Some(safety) => (0, safety),
            None if self.has_hole => (1, 0),
            None => (2, (1 << 31) + self.options - u32::from(self.wants) - self.blocks),
        };
        Some((Role::Open, class << 32 | u64::from(key)))
    }
}

#[derive(Clone)]
pub struct Posa {
    linkage: Linkage,
    spots: Roster<Spot>,
    steps: u64,
}

impl Posa {
    /// Starts from the edges that she owns, if the goal is a [`Linkage`].
    pub fn new(table: Table) -> Option<Self> {
        let mut linkage = Linkage::new(table.game)?;
        table.position.claims_of(table.side).map(Edge::ends).for_each(|[u, v]| _ = linkage.join(u, v));
        let spots = Roster::new(table.vertices().len(), Spot::default(), 0..0, Spot::default(), ());
        let mut posa = Self { linkage, spots, steps: FIRST_STEPS };
        interleaved(&table.game.board).into_iter().for_each(|v| posa.review(table, v));
        Some(posa)
    }

    /// Learns of a claim by either side.
    pub fn observe(&mut self, table: Table, edge: Edge) {
        let [u, v] = edge.ends();
        if !table.owns(u, v) {
            for (from, to) in [(u, v), (v, u)] {
                let lost = self.spots[to].wants > 0 && matches!(table.game.board, Graph::Stored(_));
                self.spots.edit(from, |spot| spot.options -= u32::from(lost));
            }
            if self.linkage.has(u, v) {
                self.linkage.cut(u, v);
            }
        }
        self.review(table, u);
        self.review(table, v);
    }

    /// An edge for the plan, unless it is stuck for now.
    pub fn choose(&mut self, table: Table) -> Option<(Edge, &'static Case)> {
        self.steps += STEPS_PER_MOVE;
        let mut case = &ROTATE;
        loop {
            let is_due = |&v: &Vertex| self.spots[v].has_hole || !self.linkage.is_whole();
            let v = self.queue().find(is_due)?;
            if let Some(w) = self.hole(table, v) {
                return Some((Edge::new(v, w), case));
            } else if self.spots[v].is_parked {
                self.retry();
                return None;
            }
            match self.finish(table).or_else(|| self.augment(table, v, usize::MAX)) {
                Some(changed) => {
                    case = if changed.len() == 2 { &LINK } else { &ROTATE };
                    // The newest comes first, so she buys at the end that he presses, and both ends gain threats.
                    changed.into_iter().rev().for_each(|w| self.review(table, w));
                }
                None => self.spots.edit(v, |spot| spot.is_parked = true),
            }
        }
    }

    /// The links, if she owns all that the goal needs.
    pub fn finished(&self) -> Option<Vec<Edge>> {
        let done = self.linkage.is_whole() && !self.queue().any(|v| self.spots[v].has_hole);
        done.then(|| self.linkage.edges())
    }

    fn queue(&self) -> impl Iterator<Item = Vertex> + '_ {
        self.spots.ranking(Role::Open).upwards()
    }

    fn hole(&self, table: Table, v: Vertex) -> Option<Vertex> {
        self.linkage.neighbours(v).find(|&w| !table.owns(v, w))
    }

    /// The last link, for one move. Some routes can be rotated from only one of their ends, so she tries each.
    fn finish(&mut self, table: Table) -> Option<Vec<Vertex>> {
        let ends = self.queue().take_while(|_| self.linkage.lacks_one()).filter(|&v| self.spots[v].wants > 0);
        Vec::from_iter(ends).into_iter().find_map(|v| self.augment(table, v, 1))
    }

    /// One search may take half of the steps that are left.
    fn augment(&mut self, table: Table, v: Vertex, price: usize) -> Option<Vec<Vertex>> {
        let (spots, queue) = (&self.spots, self.spots.ranking(Role::Open));
        let partners = |v| {
            // Of any two, one is not the other end of its own path.
            let is_end = |&w: &Vertex| spots[w].wants > 0;
            let Some(list) = table.shortlist(v, queue.len()) else {
                return queue.upwards().filter(|&w| table.free(v, w)).filter(is_end).take(2).collect();
            };
            let ends = list.iter().copied().filter(is_end);
            let mut partners = Vec::from_iter(ends.filter(|&w| table.position.is_free(v, w)));
            if partners.len() > 2 {
                partners.select_nth_unstable_by_key(1, |&w| spots.key(w));
                partners.truncate(2);
            }
            partners.sort_by_key(|&w| spots.key(w));
            partners
        };
        let mut effort = Effort(self.steps / 2);
        let changed =
            Rotations::new(table, &mut self.linkage, v, price, &mut effort).augment(partners, queue.len());
        self.steps -= self.steps / 2 - effort.0;
        changed
    }

    /// Gives the parked ends another try, once she has saved up for it.
    fn retry(&mut self) {
        if self.steps >= FIRST_STEPS / 2 {
            for v in Vec::from_iter(self.queue()) {
                self.steps = self.steps.saturating_sub(STEPS_PER_MOVE);
                self.spots.edit(v, |spot| spot.is_parked = false);
            }
        }
    }

    /// Brings the spot of `v` up to date, and its neighbours' options.
    fn review(&mut self, table: Table, v: Vertex) {
        let wants = self.linkage.wants(v);
        let gained = i32::from(wants > 0) - i32::from(self.spots[v].wants > 0);
        let mut blocks = table.blocks(v) as u32;
        if let Graph::Stored(board) = &table.game.board {
            blocks *= u32::from(self.linkage.lacks_one());
            for &w in board.neighbours(v).iter().take_while(|_| gained != 0) {
                if !table.turned().owns(v, w) {
                    self.spots.edit(w, |spot| spot.options = spot.options.wrapping_add_signed(gained));
                }
            }
        }
        let safety = table.room(v) + (2 * table.bias() - 1).saturating_mul(table.own(v).len());
        let safety = table.is_urgent(v).then(|| safety.try_into().unwrap_or(u32::MAX));
        let has_hole = self.hole(table, v).is_some();
        self.spots.edit(v, |spot| *spot = Spot { wants, has_hole, blocks, safety, ..*spot });
    }
}
