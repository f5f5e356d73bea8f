//! What packing a random graph costs. A heuristic, whose constants are fitted to measured runs.

use super::rows::BLOCK;
use super::{Chain, Links};

/// With fewer boards than this open to a typical leftover, no search has been seen to end.
const LEAST_FITS: f64 = 0.7;

/// One over the chance that a vertex suits a slot among full boards.
pub(super) fn odds(p: f64, links: Links) -> f64 {
    let (board, ports) = (Chain::MIN_BOARD, links.width(Chain::MIN_BOARD));
    1.0 / power(p, board - 1 + ports + if links == Links::Full { board } else { 0 })
}

/// The work of packing G(`n`, `p`) and checking the result, if a block of tests costs `block_cost`.
pub(super) fn packing_cost(n: usize, p: f64, links: Links, block_cost: u64) -> Option<u64> {
    let (boards, odds) = ((n / Chain::MIN_BOARD) as f64, odds(p, links));
    let (n, block_cost) = (n as f64, block_cost as f64);
    // A leftover may replace the one vertex that it misses. With full links, holes move as well.
    let (replaceable, mobility) = if links == Links::Full { (14.0, 1.9) } else { (11.0, 1.0) };
    let boards_per_fit = odds / (replaceable * (1.0 - p) + p);
    let fits = mobility * boards / boards_per_fit;
    if fits < LEAST_FITS {
        return None;
    }

    let clique = Chain::MIN_BOARD + links.width(Chain::MIN_BOARD);
    let candidates: f64 = (0..Chain::MIN_BOARD).map(|k| 1.0 / power(p, clique - 1 - k)).sum();
    let calls_per_block = (1..clique).find(|&k| power(p, k) * (BLOCK as f64) < 0.5).unwrap_or(clique) as f64;
    let build = boards * (candidates / BLOCK as f64 * calls_per_block + 2.0 * clique as f64) * block_cost;

    // Each of the last holes needs `odds` steps, shared among as many leftovers: a harmonic sum.
    let steps = odds * 0.6 * f64::from((odds as u64).max(2).ilog2());
    let dead_ends = power(1.0 + power(2.3 / fits, 3) / 8.0, 8).min(1e4);
    let absorb = steps * dead_ends * boards_per_fit.min(boards) * (block_cost + 8.0) / 4.0;
    Some((build + absorb + n * clique as f64) as u64)
}

/// Unlike `powi`, this rounds in the same way on every platform.
fn power(base: f64, exponent: usize) -> f64 {
    std::iter::repeat_n(base, exponent).product()
}
