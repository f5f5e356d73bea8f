//! Finding a chain.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Chain, Links, starts};
use crate::graph::pairs;
use crate::{Graph, Vertex};

impl Chain {
    /// The effort that [`find`](Self::find) probably needs, in units of about a nanosecond, or `None`
    /// where it looks hopeless.
    pub fn estimate(graph: &Graph, links: Links) -> Option<u64> {
        let n = graph.vertices();
        let p = match graph {
            Graph::Gnp(gnp) => gnp.p(),
            _ => graph.edge_count()? as f64 / pairs(n) as f64,
        };
        let least = if links == Links::Full { 0.93 } else { 0.8 };
        (n >= Self::MIN_BOARD && p >= least).then_some(n as u64 * 100_000)
    }

    /// A checked chain of `graph`, if one is found within `effort`. `progress` hears the share done.
    pub fn find(
        graph: &Graph,
        links: Links,
        seed: u64,
        effort: u64,
        progress: &mut dyn FnMut(f64),
    ) -> Option<Self> {
        Self::estimate(graph, links)?;
        let (n, t) = (graph.vertices(), graph.vertices() / Self::MIN_BOARD);
        let spare = n % Self::MIN_BOARD / 2;
        let size = |i| Self::MIN_BOARD + 2 * (spare / t + usize::from(i < spare % t)) + n % 2 * ((i + 1) / t);
        let mut chain = Self { vertices: (0..n as Vertex).collect(), starts: starts((0..t).map(size)) };
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let mut steps = effort / 100;
        for slot in 0..n {
            while chain.misses(graph, links, slot) > 0 {
                steps = steps.checked_sub(1)?;
                let other = rng.random_range(0..n);
                let cost = |chain: &Self| {
                    let weight = if other < slot { 100 } else { 0 };
                    chain.misses(graph, links, slot) + weight * chain.misses(graph, links, other)
                };
                let before = chain.misses(graph, links, slot);
                chain.vertices.swap(slot, other);
                if cost(&chain) > before {
                    chain.vertices.swap(slot, other);
                }
            }
            progress(slot as f64 / n as f64);
        }
        chain.check(graph, links).is_ok().then_some(chain)
    }

    fn misses(&self, graph: &Graph, links: Links, slot: usize) -> usize {
        let i = self.starts.partition_point(|&start| start <= slot) - 1;
        let ports_end = |i: usize| self.starts[i] + links.width(self.board(i).len());
        let from = self.starts[if slot < ports_end(i) { i.saturating_sub(1) } else { i }];
        let to = if i + 1 < self.len() { ports_end(i + 1) } else { self.vertices.len() };
        (from..to).filter(|&s| s != slot && !graph.has_edge(self.vertices[slot], self.vertices[s])).count()
    }
}
