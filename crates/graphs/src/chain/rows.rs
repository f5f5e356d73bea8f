//! Adjacency tests, 64 at a time.

use multiversion::multiversion;

use crate::{Gnp, Stored, Vertex};

/// The number of vertices tested at once.
pub(super) const BLOCK: usize = 64;
/// Stands for no vertex, and counts as adjacent to all.
pub(super) const HOLE: Vertex = Vertex::MAX;

/// A graph that gives pieces of the rows of its adjacency matrix.
pub(super) trait Rows {
    /// The work of one call of [`strangers`](Self::strangers).
    const COST: u64;

    /// Bit `i` tells that `block[i]` is not adjacent to `u`. The bit of `u` itself means nothing.
    fn strangers(&self, u: Vertex, block: &[Vertex; BLOCK]) -> u64;
}

impl Rows for Gnp {
    const COST: u64 = 16;

    #[inline]
    fn strangers(&self, u: Vertex, block: &[Vertex; BLOCK]) -> u64 {
        hashed_strangers(self, u, block)
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl+avx512bw", "x86_64+avx2"))]
fn hashed_strangers(gnp: &Gnp, u: Vertex, block: &[Vertex; BLOCK]) -> u64 {
    bits(block, |v| !gnp.joins(u, v) & (v != HOLE))
}

impl Rows for Stored {
    const COST: u64 = 50;

    #[inline]
    fn strangers(&self, u: Vertex, block: &[Vertex; BLOCK]) -> u64 {
        let row = self.row(u).expect("a graph that is dense enough to pack has a matrix");
        bits(block, |v| row.get(v as usize / 64).is_some_and(|word| word >> (v % 64) & 1 == 0))
    }
}

/// Inlined, so that it is compiled for the vector instructions of its caller.
#[inline(always)]
fn bits(block: &[Vertex; BLOCK], test: impl Fn(Vertex) -> bool) -> u64 {
    let mut bits = 0;
    for (i, &v) in block.iter().enumerate() {
        bits |= u64::from(test(v)) << i;
    }
    bits
}
