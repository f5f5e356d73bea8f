//! A copy of a large forest in a graph with many spare edges. The forest grows from its roots, and a vertex that
//! finds no room evicts a small subtree, which grows again elsewhere. This never shows that there is no copy.

use super::forest::Peeled;
use super::{Effort, NONE, Undecided};
use crate::gnp::mix;
use crate::{Adjacency, Stored, Vertex};

/// The most places that are compared for one vertex.
const TRIED: usize = 16;
/// The steps of the first attempt, for each vertex.
const PATIENCE: u64 = 256;

/// The vertex of `host` for each vertex of `forest`, which has no more, and is rooted as `peeled`. It spends at
/// most `steps`, and starts afresh now and then, since vertices near the roots hardly ever move.
pub(super) fn regrow(
    host: &impl Adjacency,
    forest: &Stored,
    peeled: &Peeled,
    mut steps: u64,
    effort: &mut Effort,
) -> Option<Vec<Vertex>> {
    let mut patience = PATIENCE * host.vertices() as u64;
    while steps > 0 {
        let allowed = patience.min(steps);
        let mut attempt = Effort(allowed);
        let images = grow(host, forest, peeled, mix(steps ^ host.edge_count() as u64), &mut attempt);
        effort.0 -= allowed - attempt.0;
        if images.is_ok() {
            return images.ok();
        }
        (steps, patience) = (steps - allowed, patience + patience / 8);
    }
    None
}

fn grow(
    host: &impl Adjacency,
    forest: &Stored,
    peeled: &Peeled,
    mut state: u64,
    effort: &mut Effort,
) -> Result<Vec<Vertex>, Undecided> {
    let (n, parent) = (host.vertices(), |a: Vertex| peeled.nodes[a as usize].link);
    let children = |a: Vertex| forest.neighbours(a).iter().copied().filter(move |&b| b != parent(a));
    let mut sizes = vec![1.0f64; forest.vertices()];
    peeled.order.iter().for_each(|&a| sizes[parent(a) as usize] += sizes[a as usize]);
    let (mut images, mut guests) = (vec![NONE; forest.vertices()], vec![NONE; n]);
    let everywhere = Vec::from_iter(0..n as Vertex);
    // Every vertex that has no image while its parent has one, and some others.
    let mut pending = Vec::from_iter((0..forest.vertices() as Vertex).filter(|&a| parent(a) == NONE));
    // A larger eviction leaves more gaps, and each takes longer to find on a larger board.
    let chill = (n.ilog2() * 3 / 4) as i32;
    let weights = Vec::from_iter(sizes.iter().map(|size| size.powi(chill)));
    let mut random = || {
        state = state.wrapping_add(1);
        mix(state) as u32
    };
    while let Some(a) = pending.pop() {
        let around = match images.get(parent(a) as usize) {
            _ if images[a as usize] != NONE => continue,
            Some(&NONE) => continue,
            Some(&image) => host.neighbours(image),
            None => &everywhere,
        };
        effort.spend(2 + around.len().min(TRIED))?;
        let (before, after) = around.split_at(random() as usize % around.len().max(1));
        let fits = |v: &&Vertex| host.neighbours(**v).len() >= forest.neighbours(a).len();
        // Chance gives a larger subtree its turn now and then.
        let cost = |&v: &Vertex| {
            let size = weights.get(guests[v as usize] as usize).unwrap_or(&0.0);
            ((size * f64::from(random())).to_bits(), v)
        };
        let best = after.iter().chain(before).take(TRIED).filter(fits).map(cost).min().map(|(_, v)| v);
        let evicted = best.map_or(parent(a), |v| guests[v as usize]);
        let mut stack = Vec::from_iter(Some(evicted).filter(|&b| b != NONE));
        pending.extend(&stack);
        while let Some(b) = stack.pop() {
            guests[std::mem::replace(&mut images[b as usize], NONE) as usize] = NONE;
            stack.extend(children(b).filter(|&child| images[child as usize] != NONE));
        }
        match best.filter(|_| images.get(parent(a) as usize) != Some(&NONE)) {
            Some(v) => {
                (images[a as usize], guests[v as usize]) = (v, a);
                pending.extend(children(a));
            }
            None => pending.push(a),
        }
    }
    Ok(images)
}
