//! The slots of a chain with as many boards as fit, and which slots must be joined.

use std::ops::Range;

use super::{Chain, Links, starts};
use crate::Vertex;

/// Slots with the same duties: the ports of a board, or the rest of it.
pub(super) struct Class {
    pub slots: Range<usize>,
    /// The slots that they must be joined to, themselves included. There are at most 64.
    pub reach: Range<usize>,
}

pub(super) struct Layout {
    pub links: Links,
    /// Where each board starts, and where the last ends.
    starts: Vec<usize>,
    /// Where the ports of each board end, and where the last board does. Board 0 has none.
    port_ends: Vec<usize>,
}

impl Layout {
    /// For at least one board's worth of vertices.
    pub fn new(n: usize, links: Links) -> Self {
        let (t, pairs) = (n / Chain::MIN_BOARD, n % Chain::MIN_BOARD / 2);
        // Spare pairs go to the last board, which has no ports to meet, then to the first ones, which
        // are filled while there is most choice.
        let spare = |i| 2 * (pairs / t + usize::from((i + 1) % t < pairs % t));
        let starts = starts((0..t).map(|i| Chain::MIN_BOARD + spare(i) + if i + 1 == t { n % 2 } else { 0 }));
        let port_end = |i: usize| starts[i] + links.width(starts[i + 1] - starts[i]);
        let port_ends = [0].into_iter().chain((1..t).map(port_end)).chain([n]).collect();
        Self { links, starts, port_ends }
    }

    pub fn boards(&self) -> usize {
        self.starts.len() - 1
    }

    /// Board `i` and the ports of the next, which form a clique.
    #[inline]
    pub fn clique(&self, i: usize) -> Range<usize> {
        self.starts[i]..self.port_ends[i + 1]
    }

    pub fn ports(&self, i: usize) -> Class {
        let reach = self.starts[i.saturating_sub(1)]..self.clique(i).end;
        Class { slots: self.starts[i]..self.port_ends[i], reach }
    }

    pub fn rest(&self, i: usize) -> Class {
        Class { slots: self.port_ends[i]..self.starts[i + 1], reach: self.clique(i) }
    }

    /// The board that holds `slot`, which is board `near` or next to it.
    pub fn board_of(&self, slot: usize, near: usize) -> usize {
        near + usize::from(slot >= self.starts[near + 1]) - usize::from(slot < self.starts[near])
    }

    pub fn into_chain(self, vertices: Vec<Vertex>) -> Chain {
        Chain { vertices, starts: self.starts }
    }
}
