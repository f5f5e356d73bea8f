//! Choosing a finder.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::anneal::{self, anneal};
use super::forecast::packing_cost;
use super::layout::Layout;
use super::pack::pack;
use super::rows::Rows;
use super::trace::{self, trace};
use super::work::Work;
use super::{Chain, Links};
use crate::graph::pairs;
use crate::{Adjacency, Gnp, Graph, Stored, Vertex};

impl Chain {
    /// The effort that [`find`](Self::find) probably needs, in units of about a nanosecond, or `None`
    /// where it looks hopeless. It is a heuristic, from the density and, in a stored graph, from the
    /// neighbourhood of a vertex of least degree.
    pub fn estimate(graph: &Graph, links: Links) -> Option<u64> {
        match graph {
            _ if graph.vertices() < Self::MIN_BOARD => None,
            Graph::Complete(n) => Some(5 * *n as u64),
            Graph::Bipartite(..) => None,
            Graph::Gnp(gnp) => packing_cost(gnp.vertices(), gnp.p(), links, Gnp::COST),
            Graph::Stored(stored) => {
                let degrees = stored.degrees();
                let poorest = (0..degrees.len()).min_by_key(|&v| degrees[v])?;
                if (degrees[poorest] as usize) < Self::MIN_BOARD - 1 {
                    return None;
                }
                stored_packing_cost(stored, links)
                    .or_else(|| trace::finds_board(stored, poorest as Vertex).then(|| trace::cost(stored)))
            }
        }
    }

    /// A checked chain of `graph`, if one is found within `effort`. `None` does not show that there is
    /// none, and comes at once where [`estimate`](Self::estimate) gives `None`.
    ///
    /// The result depends on the arguments alone. `progress` hears a growing guess at the share done,
    /// between 0 and 1, about once for each 10^7 of effort, and tells whether to go on.
    pub fn find(
        graph: &Graph,
        links: Links,
        seed: u64,
        effort: u64,
        progress: &mut dyn FnMut(f64) -> bool,
    ) -> Option<Self> {
        let expected = Self::estimate(graph, links)?.min(effort) as f64;
        // The time left has no bound but the effort, so the guess slows down as it nears 1.
        let mut report = |spent| progress((spent as f64 / expected).tanh());
        let (work, rng) = (&mut Work::new(effort, &mut report), &mut Pcg64Mcg::seed_from_u64(seed));
        let vertices = || (0..graph.vertices() as Vertex).collect();
        let chain = match graph {
            Graph::Complete(n) => Some(Layout::new(*n, links).into_chain(vertices())),
            Graph::Bipartite(..) => None,
            Graph::Gnp(gnp) => pack(gnp, vertices(), gnp.p(), links, rng, work).ok(),
            Graph::Stored(stored) => find_stored(stored, links, rng, work),
        }?;
        let checked = chain.check(graph, links);
        debug_assert_eq!(checked, Ok(()));
        checked.ok().map(|()| chain)
    }
}

fn density(graph: &Stored) -> f64 {
    graph.edge_count() as f64 / pairs(graph.vertices()) as f64
}

fn stored_packing_cost(graph: &Stored, links: Links) -> Option<u64> {
    // For the matrix, and for the sorted lists that the check reads.
    let set_up = 15 * graph.edge_count() as u64;
    Some(packing_cost(graph.vertices(), density(graph), links, Stored::COST)?.saturating_add(set_up))
}

fn find_stored(graph: &Stored, links: Links, rng: &mut Pcg64Mcg, work: &mut Work) -> Option<Chain> {
    let Some(packing_cost) = stored_packing_cost(graph, links) else {
        return trace(graph, links, rng, work);
    };
    let degrees = graph.degrees();
    let by_degree = |rng: &mut Pcg64Mcg| {
        let mut vertices: Vec<_> = (0..graph.vertices() as Vertex).collect();
        vertices.shuffle(rng);
        vertices.sort_by_key(|&v| degrees[v as usize]);
        vertices
    };
    let packed = |units, rng: &mut Pcg64Mcg, work: &mut Work| {
        work.at_most(units, |work| pack(graph, by_degree(rng), density(graph), links, rng, work).ok())
    };
    // A chain of a few large boards is dense too, so tracing must not wait for the whole effort.
    if let Some(chain) = packed(trace::cost(graph), rng, work).or_else(|| trace(graph, links, rng, work)) {
        return Some(chain);
    }
    if graph.vertices() <= anneal::MAX_VERTICES {
        return anneal(graph, by_degree(rng), links, rng, work).ok();
    }
    // Unlucky ports can hold packing up for good, so it starts afresh, each time for longer.
    let mut units = packing_cost.max(trace::cost(graph));
    while work.spend(0).is_ok() {
        if let Some(chain) = packed(units, rng, work) {
            return Some(chain);
        }
        units = units.saturating_add(units / 2);
    }
    None
}
