//! The finder for small dense graphs: put every vertex in a slot, and swap away the missing edges.
//!
//! It takes quadratic memory and linear time a step. In return ports move as freely as other vertices,
//! which matters when the boards are so few that some vertex suits the ports of none.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::layout::{Class, Layout};
use super::work::{Spent, Work};
use super::{Chain, Links};
use crate::{Adjacency, Stored, Vertex};

/// The most vertices at which this finder does better than packing.
pub(super) const MAX_VERTICES: usize = 500;
/// The chance of accepting a swap, for each edge that it loses.
const UPHILL: f64 = 0.2;
/// The steps for which a vertex that has moved is not chosen as a partner.
const TABU: u64 = 3;

/// Searches from `slots`, which lists the graph's vertices, until the work runs out.
pub(super) fn anneal(
    graph: &Stored,
    slots: Vec<Vertex>,
    links: Links,
    rng: &mut Pcg64Mcg,
    work: &mut Work,
) -> Result<Chain, Spent> {
    let n = slots.len();
    let layout = Layout::new(n, links);
    let mut seating = Seating::new(graph, &layout, slots);
    let (mut free_at, mut faulty) = (vec![0; n], Vec::new());
    for step in 0.. {
        work.spend(6 * n as u64)?;
        faulty.clear();
        faulty.extend((0..n).filter(|&s| seating.misses(s, s) > 0));
        if faulty.is_empty() {
            break;
        }
        let (s, first) = (faulty[rng.random_range(0..faulty.len())], rng.random_range(0..n));
        let is_partner = |&r: &usize| seating.class_of[r] != seating.class_of[s] && free_at[r] <= step;
        let swaps = (first..n).chain(0..first).filter(is_partner).map(|r| (r, seating.loss(s, r)));
        if let Some((r, loss)) = swaps.min_by_key(|&(_, loss)| loss)
            && (0..loss).all(|_| rng.random_bool(UPHILL))
        {
            seating.swap(s, r);
            [free_at[s], free_at[r]] = [step + 1 + TABU; 2];
        }
    }
    Ok(layout.into_chain(seating.slots))
}

struct Seating {
    slots: Vec<Vertex>,
    classes: Vec<Class>,
    class_of: Vec<usize>,
    /// 1 for two different vertices that are not adjacent, else 0.
    strangers: Vec<Vec<i8>>,
    /// For each class and vertex, its strangers within the reach of the class.
    misses: Vec<Vec<i8>>,
}

impl Seating {
    fn new(graph: &Stored, layout: &Layout, slots: Vec<Vertex>) -> Self {
        let n = slots.len();
        let classes = (0..layout.boards()).flat_map(|i| [layout.ports(i), layout.rest(i)]);
        let classes: Vec<_> = classes.filter(|class| !class.slots.is_empty()).collect();
        let class_of = (0..n).map(|s| classes.partition_point(|class| class.slots.end <= s)).collect();
        let mut strangers = vec![vec![1; n]; n];
        for (u, row) in (0..).zip(&mut strangers) {
            graph.neighbours(u).iter().chain([&u]).for_each(|&v| row[v as usize] = 0);
        }
        let missed = |class: &Class, v: usize| -> i8 {
            slots[class.reach.clone()].iter().map(|&u| strangers[v][u as usize]).sum()
        };
        let misses = classes.iter().map(|class| (0..n).map(|v| missed(class, v)).collect()).collect();
        Self { slots, classes, class_of, strangers, misses }
    }

    /// The strangers that the vertex in slot `from` has within the reach of slot `to`.
    #[inline]
    fn misses(&self, from: usize, to: usize) -> i32 {
        self.misses[self.class_of[to]][self.slots[from] as usize].into()
    }

    /// How many more edges would be missing after a swap of two slots in different classes.
    #[inline]
    fn loss(&self, s: usize, r: usize) -> i32 {
        // Each is counted as a stranger in the slot that it leaves, which is right only if the slots are joined.
        let joined = self.classes[self.class_of[s]].reach.contains(&r);
        let twice = if joined { 0 } else { self.strangers[self.slots[s] as usize][self.slots[r] as usize] };
        self.misses(s, r) + self.misses(r, s) - self.misses(s, s) - self.misses(r, r) - 2 * i32::from(twice)
    }

    fn swap(&mut self, s: usize, r: usize) {
        for (slot, other) in [(s, r), (r, s)] {
            let [old, new] = [slot, other].map(|at| &self.strangers[self.slots[at] as usize]);
            let reach = &self.classes[self.class_of[slot]].reach;
            for row in &mut self.misses[self.class_of[reach.start]..=self.class_of[reach.end - 1]] {
                row.iter_mut().zip(old).zip(new).for_each(|((misses, old), new)| *misses += new - old);
            }
        }
        self.slots.swap(s, r);
    }
}
