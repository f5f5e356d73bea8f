//! The finder for graphs that are little more than a chain: drop the edges that lie in no large clique,
//! list the vertices from one end to the other, and cut the list into boards.

use std::cmp::{Ordering, Reverse};
use std::iter::successors;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::work::Work;
use super::{Chain, Links};
use crate::{Adjacency, Edge, Stored, Vertex};

/// The work for each edge, of one round of pruning or one sweep.
const EDGE_COST: u64 = 100;
/// Each round of pruning drops most of the stray edges that are left.
const ROUNDS: usize = 4;
/// A sweep ends at an end of the chain, from which the next can list all of it.
const SWEEPS: usize = 3;
const ATTEMPTS: usize = 3;
/// The vertices that give a sweep its direction. They cost the square of their degree, if it is small.
const OPENING: u32 = 64;

/// The work that tracing probably takes.
pub(super) fn cost(graph: &Stored) -> u64 {
    5 * EDGE_COST * graph.edge_count() as u64
}

/// Whether a greedy search finds a board around `v`, as it does if there are few stray edges.
pub(super) fn finds_board(graph: &Stored, v: Vertex) -> bool {
    const SAMPLE: usize = 64;
    let mut candidates = graph.neighbours(v).to_vec();
    (1..Chain::MIN_BOARD).all(|_| {
        let shared = |&u: &Vertex| common(&candidates, graph.neighbours(u));
        let best = candidates.iter().take(SAMPLE).max_by_key(|u| shared(u).count());
        best.map(|u| shared(u).collect()).map(|rest| candidates = rest).is_some()
    })
}

pub(super) fn trace(graph: &Stored, links: Links, rng: &mut Pcg64Mcg, work: &mut Work) -> Option<Chain> {
    let core = prune(graph, work)?;
    for _ in 0..ATTEMPTS {
        let mut start = rng.random_range(0..core.vertices() as Vertex);
        for _ in 0..SWEEPS {
            let mut order = sweep(&core, start, work)?;
            start = *order.last()?;
            if order.len() < core.vertices() {
                continue;
            }
            for _ in 0..2 {
                if let Some(starts) = cut(&core, &order, links) {
                    return Some(Chain { vertices: order, starts });
                }
                order.reverse();
            }
        }
    }
    None
}

/// Drops edges whose ends have too few common neighbours to share a board.
fn prune(graph: &Stored, work: &mut Work) -> Option<Stored> {
    let mut core: Option<Stored> = None;
    for _ in 0..ROUNDS {
        let graph = core.as_ref().unwrap_or(graph);
        let mut kept = Vec::new();
        for u in 0..graph.vertices() as Vertex {
            let around = graph.neighbours(u);
            for &v in around.iter().filter(|&&v| u < v) {
                work.spend(EDGE_COST).ok()?;
                if common(around, graph.neighbours(v)).nth(Chain::MIN_BOARD - 3).is_some() {
                    kept.push(Edge::new(u, v));
                }
            }
        }
        let settled = kept.len() == graph.edge_count();
        core = Some(Stored::new(graph.vertices(), kept));
        if settled {
            break;
        }
    }
    core
}

/// Lists vertices from `start` until the last has no new neighbour. Each is adjacent to as long a run of
/// the latest ones as any, and among those has the fewest new neighbours, which leaves ports for last.
fn sweep(graph: &Stored, start: Vertex, work: &mut Work) -> Option<Vec<Vertex>> {
    #[derive(Clone, Copy, Default)]
    struct Seen {
        listed: bool,
        listed_neighbours: u32,
        /// It is adjacent to the `run` vertices before place `run_end` of the list.
        run: u32,
        run_end: u32,
    }
    let mut seen = vec![Seen::default(); graph.vertices()];
    let (mut order, mut next) = (Vec::new(), Some(start));
    while let Some(u) = next {
        let (place, around) = (order.len() as u32, graph.neighbours(u));
        // In a regular graph only nearness to the last vertex can tell the first few apart.
        let compared = if place < OPENING && around.len() <= 2 * OPENING as usize { around } else { &[] };
        work.spend((EDGE_COST / 2 + 4 * compared.len() as u64) * around.len() as u64).ok()?;
        order.push(u);
        seen[u as usize].listed = true;
        let ranked = around.iter().filter_map(|&v| {
            let seen = Some(&mut seen[v as usize]).filter(|seen| !seen.listed)?;
            seen.listed_neighbours += 1;
            seen.run = if seen.run_end == place { seen.run + 1 } else { 1 };
            seen.run_end = place + 1;
            let new_neighbours = graph.neighbours(v).len() as u32 - seen.listed_neighbours;
            let nearness = common(compared, graph.neighbours(v)).count();
            Some((Reverse(seen.run), new_neighbours, Reverse(nearness), v))
        });
        next = ranked.min().map(|(.., v)| v);
    }
    Some(order)
}

/// Where boards start, if `order` can be cut into a chain.
fn cut(graph: &Stored, order: &[Vertex], links: Links) -> Option<Vec<usize>> {
    let n = order.len();
    // `order[a..b]` is a clique if and only if `a >= clique_start[b]`.
    let mut clique_start = vec![0; n + 1];
    for (b, &v) in order.iter().enumerate() {
        let stranger = (clique_start[b]..b).rfind(|&a| !graph.has_edge(v, order[a]));
        clique_start[b + 1] = stranger.map_or(clique_start[b], |a| a + 1);
    }
    // The start of the shortest board that can end at each place, which is the easiest to link to.
    let mut starts: Vec<Option<usize>> = vec![None; n + 1];
    starts[0] = Some(0);
    for b in (Chain::MIN_BOARD..=n).filter(|&b| b % 2 == 0 || b == n) {
        let linked =
            |a: usize| starts[a].is_some_and(|before| before >= clique_start[a + links.width(b - a)]);
        starts[b] = (clique_start[b]..=b - Chain::MIN_BOARD).rfind(|&a| linked(a));
    }
    let mut cuts: Vec<_> = successors(Some(n), |&b| starts[b].filter(|_| b > 0)).collect();
    cuts.reverse();
    (cuts[0] == 0).then_some(cuts)
}

/// The common members of two increasing lists.
fn common<'a>(mut a: &'a [Vertex], mut b: &'a [Vertex]) -> impl Iterator<Item = Vertex> + use<'a> {
    // Skipping by bisection keeps a vertex of huge degree from costing that much at each of its edges.
    let skip = |list: &'a [Vertex], to: Vertex| match list.get(8) {
        Some(&far) if far < to => &list[list.partition_point(|&v| v < to)..],
        _ => &list[1..],
    };
    std::iter::from_fn(move || {
        loop {
            let (&u, &v) = (a.first()?, b.first()?);
            match u.cmp(&v) {
                Ordering::Less => a = skip(a, v),
                Ordering::Greater => b = skip(b, u),
                Ordering::Equal => {
                    (a, b) = (&a[1..], &b[1..]);
                    return Some(u);
                }
            }
        }
    })
}
