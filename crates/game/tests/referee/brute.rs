//! The goals by their definitions, and random instances.

use std::sync::Arc;

use posgame_game::{Ends, Goal};
use posgame_graphs::{Adjacency, Edge, Graph, Stored, Vertex};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

pub fn rng(seed: u64) -> Pcg64 {
    Pcg64::seed_from_u64(seed)
}

pub fn shuffled_pairs(n: usize, rng: &mut Pcg64) -> Vec<Edge> {
    let mut pairs: Vec<_> = Graph::Complete(n).edges().collect();
    pairs.shuffle(rng);
    pairs
}

pub fn random_edges(n: usize, rng: &mut Pcg64) -> Vec<Edge> {
    let mut pairs = shuffled_pairs(n, rng);
    pairs.truncate(rng.random_range(0..=pairs.len()));
    pairs
}

/// A tree with random labels, each vertex attached to one of the `reach` before it.
pub fn random_tree(n: usize, reach: usize, rng: &mut Pcg64) -> Vec<Edge> {
    let mut labels: Vec<_> = (0..n as Vertex).collect();
    labels.shuffle(rng);
    (1..n).map(|v| Edge::new(labels[v], labels[rng.random_range(v.saturating_sub(reach)..v)])).collect()
}

pub fn copy(n: usize, edges: Vec<Edge>) -> Goal {
    Goal::Copy(Arc::new(Stored::new(n, edges)))
}

pub fn goals(n: usize, rng: &mut Pcg64) -> Vec<Goal> {
    let (size, k) = (rng.random_range(0..=n + 1), rng.random_range(1..=4));
    vec![
        Goal::PerfectMatching,
        Goal::HamiltonCycle,
        Goal::HamiltonPath(Ends::Free),
        Goal::HamiltonPath(Ends::One(1)),
        Goal::HamiltonPath(Ends::Two(2, 0)),
        Goal::Connected,
        Goal::Clique(k),
        Goal::KConnected(k),
        Goal::MinDegree(k - 1),
        copy(size, random_edges(size, rng)),
        copy(n / 2, random_edges(n / 2, rng)),
        copy(size, random_tree(size, 3, rng).into_iter().skip(1).collect()),
        copy(n, random_tree(n, 3, rng)),
    ]
}

/// Whether `edges` hold a winning set.
pub fn holds(goal: &Goal, n: usize, edges: &[Edge]) -> bool {
    let mut rows = vec![0u32; n];
    edges
        .iter()
        .for_each(|edge| edge.ends().into_iter().for_each(|v| rows[v as usize] |= 1 << edge.other(v)));
    let path = |n: usize| (1..n).map(|v| [v - 1, v]).collect::<Vec<_>>();
    let has = |size, pattern: Vec<[usize; 2]>, fixed: &[(usize, Vertex)]| {
        extends(&rows, size, &pattern, fixed, &mut Vec::new())
    };
    let connected = |set: u32| {
        let spread =
            |seen: u32| (0..n).filter(|v| seen >> v & 1 == 1).fold(seen, |all, v| all | rows[v] & set);
        (0..n).fold(set & set.wrapping_neg(), |seen, _| spread(seen)) == set
    };
    match *goal {
        Goal::PerfectMatching => has(n / 2 * 2, path(n).into_iter().step_by(2).collect(), &[]),
        Goal::HamiltonCycle => n >= 3 && has(n, [path(n), vec![[0, n - 1]]].concat(), &[]),
        Goal::HamiltonPath(Ends::Free) => has(n, path(n), &[]),
        Goal::HamiltonPath(Ends::One(u)) => n > 0 && has(n, path(n), &[(0, u)]),
        Goal::HamiltonPath(Ends::Two(u, v)) => n > 0 && has(n, path(n), &[(0, u), (n - 1, v)]),
        Goal::Copy(ref target) => {
            has(target.vertices(), target.edges().iter().map(|e| e.ends().map(|v| v as usize)).collect(), &[])
        }
        Goal::Clique(k) => has(k, (0..k).flat_map(|v| (0..v).map(move |u| [u, v])).collect(), &[]),
        Goal::Connected => connected((1 << n) - 1),
        Goal::KConnected(k) => {
            n > k && (0..1u32 << n).filter(|set| set.count_ones() as usize + k > n).all(connected)
        }
        Goal::MinDegree(k) => rows.iter().all(|row| row.count_ones() as usize >= k),
        _ => unreachable!("these goals are on edges"),
    }
}

fn extends(
    rows: &[u32],
    size: usize,
    pattern: &[[usize; 2]],
    fixed: &[(usize, Vertex)],
    at: &mut Vec<usize>,
) -> bool {
    let next = at.len();
    next == size
        || (0..rows.len()).any(|v| {
            let fits = !at.contains(&v)
                && fixed.iter().all(|&(place, image)| place != next || image as usize == v)
                && pattern.iter().all(|&[a, b]| b != next || rows[v] >> at[a] & 1 == 1);
            at.push(v);
            let found = fits && extends(rows, size, pattern, fixed, at);
            at.pop();
            found
        })
}
