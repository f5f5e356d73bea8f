//! A beam search for a bad line: many lines grow side by side, and those that press a rule hardest go on.

use std::cmp::Reverse;

use posgame_game::Element;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;
use rustc_hash::{FxHashMap, FxHashSet};

use super::effort::{Clock, Coverage, Halt};
use super::form::{Detail, Labeller};
use super::node::{Node, Ply};

/// The claims tried in each position: the opponent's, and the rule's out of its first `TIES`.
const REPLIES: usize = 10;
const CHOICES: usize = 3;
const TIES: usize = 24;

/// Follows `width` lines from `root` until all have ended.
pub fn sweep(
    root: &Node,
    width: usize,
    clock: Clock,
    rng: &mut Pcg64Mcg,
    coverage: &mut Coverage,
) -> Result<(), Halt> {
    let (game, side, mut labeller) = (root.task.game, root.task.side, Labeller::new());
    // Among equals, some sweeps prefer claims that are spread out, some a pile, and some neither.
    let taste = [-1, -1, 0, 1][rng.random_range(0..4u32) as usize];
    let mut beam = vec![(root.clone(), Vec::new())];
    while let Some(mover) = beam.first().and_then(|(node, _)| node.mover()) {
        let mut next = Vec::new();
        for (node, line) in &beam {
            let plies = if mover == side {
                let choices = node.choices(TIES).map_err(|breach| Halt::Fault(node.fault(breach, line)))?;
                choices.iter().for_each(|&ply| coverage.reach(ply));
                choices.sample(rng, CHOICES).copied().collect()
            } else {
                replies(node, rng)
            };
            for ply in plies {
                clock.tick()?;
                coverage.positions += 1;
                let (mut child, line) = (node.clone(), [line, &[ply][..]].concat());
                let ended = child
                    .play(ply)
                    .and_then(|()| child.mover().map_or_else(|| coverage.end(&child), |_| Ok(())));
                ended.map_err(|breach| Halt::Fault(child.fault(breach, &line)))?;
                next.extend(child.mover().map(|_| (child, line)));
            }
        }
        // A claim of the opponent's is judged by what is left of it after the answer.
        let room = if mover == side { width } else { width * REPLIES };
        if mover == side || next.len() > room {
            next.shuffle(rng);
            next.sort_by_cached_key(|(node, _)| Reverse((node.pressure().count(), taste * crowding(node))));
            // Lines compete only with those through the same cases: one that puts off a costly case seems milder.
            let mut rivals = FxHashMap::default();
            let mut rank = |line: &[Ply]| {
                let cases: Vec<_> =
                    line.iter().filter_map(|ply| ply.case().map(std::ptr::from_ref)).collect();
                *rivals.entry(cases).and_modify(|rank| *rank += 1).or_insert(0usize)
            };
            let mut ranked: Vec<_> = next.into_iter().map(|entry| (rank(&entry.1), entry)).collect();
            ranked.sort_by_key(|&(rank, _)| rank);
            let mut seen = FxHashSet::default();
            let is_new = |(node, _): &(Node, _)| {
                let state = node.mind.state(node.position());
                state.is_none_or(|state| {
                    seen.insert(labeller.form(game, node.position(), side, state, Detail::Needed).key)
                })
            };
            next = ranked.into_iter().map(|(_, entry)| entry).filter(is_new).take(room).collect();
        }
        beam = next;
    }
    Ok(())
}

/// Random claims, most of them between vertices that the rule still needs.
fn replies(node: &Node, rng: &mut Pcg64Mcg) -> Vec<Ply> {
    let (live, other): (Vec<Element>, Vec<_>) = node.free().partition(|&element| node.is_live(element));
    let other = other.sample(rng, if live.is_empty() { REPLIES } else { 1 }).copied().collect::<Vec<_>>();
    live.sample(rng, REPLIES - 1).copied().chain(other).map(Ply::plain).collect()
}

/// The sum of the squares of the live degrees.
fn crowding(node: &Node) -> isize {
    let mut ends: Vec<_> = node.pressure().flat_map(|element| element.ends()).collect();
    ends.sort_unstable();
    ends.chunk_by(|a, b| a == b).map(|run| run.len().pow(2) as isize).sum()
}
