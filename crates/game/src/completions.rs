//! The last element of a winning set.

use posgame_graphs::search::{self, Components};
use posgame_graphs::{Adjacency, Edge, Stored, Vertex};

use crate::witness::check_shape;
use crate::{Element, Game, Goal, Position, Side};

/// The most completions returned.
const MOST: usize = 8;
/// The steps allowed beyond `PASSES` passes over the position.
const STEPS: usize = 1 << 20;
const PASSES: usize = 8;

/// Up to eight free elements that would each complete a winning set of `side`, which must have exactly one
/// claim fewer than [`Game::least_claims`]; otherwise none.
///
/// It takes near-linear time, so where very many candidates fail it may miss some: on a large sparse board,
/// or for a large target other than a spanning tree.
pub fn completions(game: &Game, position: &Position, side: Side) -> Vec<Element> {
    let (n, goal) = (position.vertices(), &game.goal);
    if position.count(side) + 1 != game.least_claims() || !goal.fits(n) {
        return Vec::new();
    }
    let mut edges: Vec<_> = position.claims_of(side).collect();
    let steps = STEPS + PASSES * (n + position.claims().len());
    let is_free = |&edge: &Edge| game.is_free(position, edge);
    let vertices = 0..n as Vertex;
    match goal {
        Goal::Copy(target) if target.edge_count() + 1 == n && is_connected(target, n) => {
            search::tree_completions(target, &edges).take(steps).filter(is_free).take(MOST).collect()
        }
        Goal::Connected | Goal::KConnected(1) => {
            let mut components = Components::of(n, edges);
            let first = components.root(0);
            let (near, far): (Vec<_>, Vec<_>) = vertices.partition(|&v| components.root(v) == first);
            let pairs = near.iter().flat_map(|&u| far.iter().map(move |&v| Edge::new(u, v)));
            pairs.take(if components.count() == 2 { steps } else { 0 }).filter(is_free).take(MOST).collect()
        }
        _ => {
            // The new edge must make up what her degrees lack.
            let degree = |v| position.degree(side, v);
            let mut lacking = goal.degree_counts(n);
            let counts = search::degree_counts(vertices.clone().map(|v| degree(v) as u32));
            lacking.iter_mut().zip(counts).for_each(|(needed, count)| *needed = needed.saturating_sub(count));
            let total: u64 = lacking.iter().map(|&count| u64::from(count)).sum();
            let helps = |v| lacking.get(degree(v)).is_some_and(|&count| count > 0);
            let mut needy: Vec<_> = vertices.clone().filter(|&v| total <= 2 && helps(v)).collect();
            needy.sort_by_key(|&v| degree(v) == 0);
            let others: Vec<_> = vertices.filter(|&v| total < 2 && !helps(v)).collect();
            let pairs = needy
                .iter()
                .enumerate()
                .flat_map(|(i, &u)| needy[i + 1..].iter().chain(&others).map(move |&v| Edge::new(u, v)));
            let suffices = |edge: &Edge| {
                let [u, v] = edge.ends().map(degree);
                total < 2 || u != v || lacking[u] == 2
            };
            let candidates =
                pairs.take(steps).filter(suffices).filter(is_free).take(steps / (n + edges.len()));
            let completes = |&edge: &Edge| {
                edges.push(edge);
                let wins = check_shape(goal, n, &edges).is_ok();
                edges.pop();
                wins
            };
            candidates.filter(completes).take(MOST).collect()
        }
    }
}

fn is_connected(target: &Stored, n: usize) -> bool {
    Components::of(n, target.edges().iter().copied()).count() == 1
}
