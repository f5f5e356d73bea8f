//! Rings of pairs.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::graph::pairs;
use crate::search::{Effort, Undecided};
use crate::{Graph, Vertex};

/// The finder rotates the path after this many times the swaps that the next pair should need.
const PATIENCE: f64 = 4.0;

/// A cyclic order of ⌊n/2⌋ ≥ 3 disjoint pairs, with all four edges between consecutive pairs.
///
/// ```
/// use posgame_graphs::search::Effort;
/// use posgame_graphs::{Gnp, Graph, Ring};
///
/// let board = Graph::Gnp(Gnp::new(1001, 0.5, 0));
/// let ring = Ring::find(&board, 0, &mut Effort(1_000_000)).unwrap();
/// assert!(ring.lies_in(&board) && ring.pairs().len() == 500);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ring(pub Vec<Vertex>);

impl Ring {
    /// Looks for a ring, at one step of `effort` for each vertex that it tries in a place. It cannot tell that
    /// there is none.
    ///
    /// A path of pairs grows by two common neighbours of its last pair. When the leftovers hold none, one of
    /// them replaces a vertex of the path, again and again, until the one set free fits. Failing that, the
    /// path is rotated.
    pub fn find(board: &Graph, seed: u64, effort: &mut Effort) -> Result<Self, Undecided> {
        let (n, p) = (board.vertices(), density(board));
        if n < 6 {
            return Err(Undecided);
        }
        let (order, rng) = ((0..n as Vertex).collect(), Pcg64Mcg::seed_from_u64(seed));
        // An implicit board gets a loop of its own, with the hash inlined.
        match board {
            Graph::Gnp(gnp) => Finder { joins: |u, v| gnp.joins(u, v), p, order, placed: 2, rng }.run(effort),
            _ => Finder { joins: |u, v| board.has_edge(u, v), p, order, placed: 2, rng }.run(effort),
        }
    }

    /// The effort that [`Self::find`] should take on a random board of this density, unless that is too
    /// sparse: a vertex fits into n·p⁴ places, and the swaps need more than one.
    pub fn forecast(board: &Graph) -> Option<u64> {
        let (n, p) = (board.vertices() as f64, density(board));
        (n * p.powi(4) >= 2.0).then(|| (n / p.powi(2) + 6.0 / p.powi(8)) as u64)
    }

    /// Whether this is a ring of `board`.
    pub fn lies_in(&self, board: &Graph) -> bool {
        let (n, pairs) = (board.vertices(), self.pairs());
        let mut unseen = vec![true; n];
        let is_new = |&v: &Vertex| unseen.get_mut(v as usize).is_some_and(std::mem::take);
        let joined =
            |(a, b): (&[Vertex; 2], &[Vertex; 2])| a.iter().all(|&u| b.iter().all(|&v| board.has_edge(u, v)));
        n >= 6
            && self.0.len() == n
            && self.0.iter().all(is_new)
            && pairs.iter().zip(pairs.iter().cycle().skip(1)).all(joined)
    }

    /// The pairs, in order.
    #[inline]
    pub fn pairs(&self) -> &[[Vertex; 2]] {
        self.0.as_chunks().0
    }

    /// The vertex outside the ring, if n is odd.
    pub fn outsider(&self) -> Option<Vertex> {
        self.0.as_chunks::<2>().1.first().copied()
    }
}

fn density(board: &Graph) -> f64 {
    match board {
        Graph::Gnp(gnp) => gnp.p(),
        _ => board.edge_count().unwrap_or(0) as f64 / pairs(board.vertices()).max(1) as f64,
    }
}

struct Finder<J> {
    joins: J,
    p: f64,
    /// The path, then the leftovers.
    order: Vec<Vertex>,
    /// The vertices of the path. Its last pair may lack one.
    placed: usize,
    rng: Pcg64Mcg,
}

impl<J: Fn(Vertex, Vertex) -> bool> Finder<J> {
    fn run(mut self, effort: &mut Effort) -> Result<Ring, Undecided> {
        let n = self.order.len();
        while self.placed < n / 2 * 2 {
            let fitting = self.order[self.placed..].iter().position(self.fits_next());
            effort.spend(fitting.map_or(n - self.placed, |at| at + 1))?;
            let fitting = fitting.map(|at| self.placed + at);
            match if fitting.is_some() { fitting } else { self.shuffle(effort)? } {
                Some(at) => {
                    self.order.swap(self.placed, at);
                    self.placed += 1;
                }
                None => self.rotate(effort)?,
            }
        }
        Ok(Ring(self.order))
    }

    #[inline]
    fn pair(&self, index: usize) -> [Vertex; 2] {
        [self.order[2 * index], self.order[2 * index + 1]]
    }

    /// Whether the pair being filled is the one that closes the ring.
    #[inline]
    fn closes(&self) -> bool {
        self.placed / 2 + 1 == self.order.len() / 2
    }

    #[inline]
    fn sees(&self, v: Vertex, [a, b]: [Vertex; 2]) -> bool {
        // No early exit: a mispredicted branch costs more than the test.
        (self.joins)(v, a) & (self.joins)(v, b)
    }

    #[inline]
    fn fits_next(&self) -> impl Fn(&Vertex) -> bool {
        let (last, first) = (self.pair(self.placed / 2 - 1), self.closes().then(|| self.pair(0)));
        move |&v| self.sees(v, last) && first.is_none_or(|first| self.sees(v, first))
    }

    /// Swaps leftovers into the path until one that comes out fits next, and tells its place.
    fn shuffle(&mut self, effort: &mut Effort) -> Result<Option<usize>, Undecided> {
        let swaps = PATIENCE / self.p.powi(if self.closes() { 4 } else { 2 });
        // The two end pairs stay as they are, since the next pair depends on them.
        let inner = (self.placed / 2).saturating_sub(2);
        let mut misses = 2 * (self.order.len() - self.placed);
        for _ in 0..if inner == 0 { 0 } else { swaps as u64 } {
            let at = self.placed + self.below(self.order.len() - self.placed);
            let (v, start) = (self.order[at], 1 + self.below(inner));
            let (late, early) = (start..inner + 1, 1..start);
            let fits =
                |&index: &usize| self.sees(v, self.pair(index - 1)) && self.sees(v, self.pair(index + 1));
            let found = late.chain(early).find(fits);
            effort.spend(1 + found.map_or(inner, |index| (index + inner - start) % inner))?;
            if let Some(index) = found {
                let evicted = 2 * index + self.below(2);
                self.order.swap(at, evicted);
                if self.fits_next()(&self.order[at]) {
                    return Ok(Some(at));
                }
            } else if misses == 0 {
                break;
            } else {
                misses -= 1;
            }
        }
        Ok(None)
    }

    /// Gives the path a new last pair by a Pósa rotation, taking back pairs until one is possible.
    fn rotate(&mut self, effort: &mut Effort) -> Result<(), Undecided> {
        let mut pairs = self.placed / 2;
        if self.rng.random() {
            self.order[..2 * pairs].reverse();
        }
        pairs -= usize::from(self.below(4) == 0);
        while pairs > 2 {
            effort.spend(pairs)?;
            let (last, start) = (self.pair(pairs - 1), self.below(pairs - 2));
            let is_pivot = |&index: &usize| last.iter().all(|&v| self.sees(v, self.pair(index)));
            if let Some(pivot) = (start..pairs - 2).chain(0..start).find(is_pivot) {
                self.order[2 * pivot + 2..2 * pairs].reverse();
                self.placed = 2 * pairs;
                return Ok(());
            }
            pairs -= 1;
        }
        effort.spend(self.order.len())?;
        self.order.shuffle(&mut self.rng);
        self.placed = 2;
        Ok(())
    }

    fn below(&mut self, end: usize) -> usize {
        self.rng.random_range(0..end as u32) as usize
    }
}
