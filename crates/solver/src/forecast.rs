//! The weights of the moves in a family that is too long to list. They only order the search.
//!
//! A sample shows how often each element, and each pair, lies in a set. Its noise would mislead the search, so the
//! figures are averaged over elements and pairs that the player's graph makes alike.

use rustc_hash::FxHashMap;

use crate::backtrack::Demand;
use crate::budget::{Budget, Exhausted};
use crate::family::weight;
use crate::small_game::SmallGame;
use crate::symmetry::mix;
use crate::word::Word;

/// The sets sampled for each number of missing elements.
const SAMPLED: usize = 256;
/// How many such numbers count, from the smallest.
const STRATA: usize = 3;

pub(crate) struct Forecast {
    /// Roughly the number of sets, and the sum of their weights.
    sets: f32,
    total: f32,
    /// The weight of the sets with each element.
    weights: Vec<f32>,
    /// Row b has, for each element, the share of its weight that is left once b is blocked.
    left: Vec<f32>,
}

impl Forecast {
    pub fn new<W: Word>(
        game: &SmallGame<W>,
        demand: Demand<W>,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let (size, mut sets, mut total, mut strata) = (game.board.ends().len(), 0.0, 0.0, 0);
        // The weight of the sets with each two elements. The diagonal has that of single ones.
        let mut both = vec![0f32; size * size];
        for claims in game.least.saturating_sub(demand.owned.len())..=demand.claims {
            let stratum = Demand { claims, ..demand };
            let sample = match game.list(stratum, SAMPLED, budget)? {
                Some(list) => list.into_iter().map(|set| (set, 1.0)).collect(),
                None => game.sample(stratum, SAMPLED, budget)?,
            };
            for &(set, count) in sample.iter().filter(|(set, _)| (*set & demand.free).len() == claims) {
                let (lacks, weight) = (set & demand.free, count * weight(claims));
                (sets, total) = (sets + count, total + weight);
                lacks.elements().for_each(|a| lacks.elements().for_each(|b| both[a * size + b] += weight));
            }
            strata += usize::from(!sample.is_empty());
            if strata == STRATA {
                break;
            }
        }
        let pairs = || {
            demand
                .free
                .elements()
                .flat_map(|a| demand.free.elements().take_while(move |&b| b <= a).map(move |b| (a, b)))
        };
        let (kind, mut kinds) = (kinds(game, demand.owned), FxHashMap::<u32, (f32, f32)>::default());
        for (a, b) in pairs() {
            let (sum, members) = kinds.entry(kind(a, b)).or_default();
            (*sum, *members) = (*sum + both[a * size + b], *members + 1.0);
        }
        for (a, b) in pairs() {
            let (sum, members) = kinds[&kind(a, b)];
            (both[a * size + b], both[b * size + a]) = (sum / members, sum / members);
        }
        let weights = Vec::from_iter((0..size).map(|a| both[a * size + a]));
        for row in both.chunks_mut(size) {
            row.iter_mut().zip(&weights).for_each(|(both, weight)| *both = (1.0 - *both / weight).max(0.0));
        }
        Ok(Self { sets, total, weights, left: both })
    }

    /// The weight of each element once those `blocked` are gone, as if they fell into sets independently.
    pub fn weights<W: Word>(&self, blocked: W) -> Vec<f32> {
        let mut weights = self.weights.clone();
        for row in blocked.elements().map(|element| &self.left[element * self.weights.len()..]) {
            weights.iter_mut().zip(row).for_each(|(weight, left)| *weight *= left);
        }
        weights
    }

    /// The number of sets that avoid `blocked`, on the same assumption.
    pub fn sets<W: Word>(&self, blocked: W) -> f32 {
        blocked
            .elements()
            .fold(self.sets, |sets, element| sets * (1.0 - self.weights[element] / self.total).max(0.0))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.weights[..]) + size_of_val(&self.left[..])
    }
}

/// A hash for each two elements that the automorphisms of `owned` preserve, made from the distances in that graph.
fn kinds<W: Word>(game: &SmallGame<W>, owned: W) -> impl Fn(usize, usize) -> u32 {
    let (n, rows) = (game.board.vertices(), game.board.rows(owned));
    let (mut distances, mut colours) = (vec![u32::MAX; n * n], vec![0u32; n]);
    for u in 0..n {
        let (mut layer, mut seen, mut distance) = (W::single(u), W::EMPTY, 0);
        while !layer.is_empty() {
            for v in layer.elements() {
                distances[u * n + v] = distance;
                colours[u] = colours[u]
                    .wrapping_add(mix(mix(game.symmetry.class(v)) ^ distance << 16 ^ rows[v].len() as u32));
            }
            seen |= layer;
            (layer, distance) =
                (layer.elements().fold(W::EMPTY, |next, v| next | rows[v]) & !seen, distance + 1);
        }
    }
    let relation =
        |pair: usize| mix(mix(colours[pair / n]).wrapping_add(mix(colours[pair % n])) ^ distances[pair]);
    let relations = Vec::from_iter((0..n * n).map(relation));
    move |a, b| {
        let ([u, v], [x, y]) = (game.board.ends()[a], game.board.ends()[b]);
        let sum = |pairs: &[(usize, usize)]| {
            pairs.iter().fold(0u32, |sum, (u, v)| sum.wrapping_add(relations[u * n + v]))
        };
        mix(sum(&[(u, v), (x, y)])) ^ sum(&[(u, x), (u, y), (v, x), (v, y)])
    }
}
