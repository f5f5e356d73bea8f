//! G(n, p) in time O(n + m), by skipping a geometric number of pairs between edges.

use super::random::{Random, Stream, ln_complement};
use crate::graph::pairs;
use crate::{Edge, Stored, Vertex};

/// G(`n`, `p`), for `p` below 1.
pub fn sample(n: usize, p: f64, seed: u64) -> Stored {
    let mut random = Random::new(seed, Stream::Gnp);
    let ln_miss = ln_complement(p);
    let mut edges = Vec::new();
    // The next pair is number `next` in the order 01, 02, 12, 03, ..., and `v` is its larger end.
    let (mut next, mut v) = (0u64, 1);
    // At p = 0 there is no first edge to skip to.
    while p > 0.0 && next < pairs(n) {
        next = next.saturating_add((random.ln_uniform() / ln_miss) as u64);
        if next < pairs(n) {
            while pairs(v + 1) <= next {
                v += 1;
            }
            edges.push(Edge::new((next - pairs(v)) as Vertex, v as Vertex));
            next += 1;
        }
    }
    Stored::new(n, edges)
}
