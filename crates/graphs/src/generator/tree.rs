//! Uniformly random labelled trees.
//!
//! Trees on n vertices correspond to codes of n - 2 vertices, in which each vertex appears once less
//! than its degree. The correspondence here cuts the code into paths. Unlike Prüfer's, it needs one
//! bit per vertex and no chain of dependent memory reads.

use std::hint::select_unpredictable;
use std::mem::replace;

use super::random::{Random, Stream, ln_binomial};
use crate::{Edge, Stored, Vertex};

/// Even at the most vertices, a uniform tree has a larger degree with probability below 10^-39.
const LARGEST_DEGREE: u64 = 40;

/// A uniformly random tree on `0..n`.
pub fn uniform(n: usize, seed: u64) -> Stored {
    let mut random = Random::new(seed, Stream::Tree);
    decode(n, (2..n).map(move |_| random.below(n) as Vertex))
}

/// Uniformly random among the trees on `0..n` with no degree above `max_degree`.
pub fn bounded(n: usize, max_degree: u64, seed: u64) -> Result<Stored, String> {
    let needed = (n as u64 - 1).min(2);
    if max_degree < needed {
        return Err(format!("a tree on {n} vertices needs D of at least {needed}"));
    }
    if max_degree >= LARGEST_DEGREE.min(n as u64 - 1) {
        return Ok(uniform(n, seed));
    }
    let mut random = Random::new(seed, Stream::Tree);
    let mut code = Vec::with_capacity(n);
    let mut level: Vec<Vertex> = (0..n as Vertex).collect();
    for size in level_sizes(n, max_degree as usize, &mut random) {
        keep_random(&mut level, size, &mut random);
        code.extend_from_slice(&level);
    }
    random.shuffle(&mut code);
    Ok(decode(n, code.iter().copied()))
}

/// The first path starts at the first leaf and follows the code. A repeated vertex ends the path at
/// the next leaf and starts a new one.
fn decode(n: usize, code: impl Iterator<Item = Vertex> + Clone) -> Stored {
    let bit = |v: Vertex| (v as usize / 64, 1u64 << (v % 64));
    let mut unseen = vec![0u64; n.div_ceil(64)];
    code.clone().map(bit).for_each(|(word, mask)| unseen[word] |= mask);
    let mut leaves = Vec::new();
    for (word, start) in unseen.iter().zip((0..).step_by(64)) {
        let mut absent = !word;
        while absent != 0 {
            leaves.push(start + absent.trailing_zeros());
            absent &= absent - 1;
        }
    }

    let mut edges = Vec::with_capacity(n - 1);
    let (mut last, mut next_leaf) = (leaves[0], 1);
    edges.extend(code.map(|v| {
        let (word, mask) = bit(v);
        let is_new = unseen[word] & mask != 0;
        unseen[word] &= !mask;
        let end = select_unpredictable(is_new, v, leaves[next_leaf]);
        next_leaf += usize::from(!is_new);
        Edge::new(replace(&mut last, v), end)
    }));
    if n > 1 {
        edges.push(Edge::new(last, leaves[next_leaf]));
    }
    Stored::new(n, edges)
}

/// Keeps a uniformly random subset of `size` vertices.
fn keep_random(vertices: &mut Vec<Vertex>, size: usize, random: &mut Random) {
    let mut kept = 0;
    for i in 0..vertices.len() {
        vertices[kept] = vertices[i];
        kept += usize::from(random.below(vertices.len() - i) < size - kept);
    }
    vertices.truncate(size);
}

/// How many vertices appear at least once, twice, ... in a uniform code with bounded repeats.
///
/// The appearances are independent truncated Poisson variables, conditioned on summing to n - 2.
/// We draw the vertices that appear twice or more, which fixes how many must appear just once, and
/// accept in proportion to the chance of that number. A few rounds suffice for any n.
fn level_sizes(n: usize, max_degree: usize, random: &mut Random) -> Vec<usize> {
    let weights = truncated_poisson(max_degree, (n - 2) as f64 / n as f64);
    let tail = |from: usize| weights[from..].iter().sum::<f64>();
    let once = weights[1] / (weights[0] + weights[1]);
    // Over half the vertices appear at most once, and a binomial's peak falls as its trials grow.
    let fewest = n / 2 + 1;
    let ln_peak = ln_binomial(fewest, ((fewest + 1) as f64 * once) as usize, once);
    loop {
        let repeated = random.binomial(n, tail(2) / tail(0));
        let mut sizes = vec![repeated, repeated];
        for times in 3..max_degree {
            sizes.push(random.binomial(sizes[times - 2], tail(times) / tail(times - 1)));
        }
        if let Some(single) = (n - 2).checked_sub(sizes.iter().sum())
            && random.ln_uniform() <= ln_binomial(n - repeated, single, once) - ln_peak
        {
            sizes[0] += single;
            return sizes;
        }
    }
}

/// Weights proportional to rate^k / k! for k in `0..terms`, with the rate that gives this `mean`.
fn truncated_poisson(terms: usize, mean: f64) -> Vec<f64> {
    let mut weights = vec![1.0; terms];
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        let rate = middle / (1.0 - middle);
        (1..terms).for_each(|k| weights[k] = weights[k - 1] * rate / k as f64);
        let excess: f64 = weights.iter().enumerate().map(|(k, weight)| (k as f64 - mean) * weight).sum();
        if excess < 0.0 { low = middle } else { high = middle }
    }
    weights
}
