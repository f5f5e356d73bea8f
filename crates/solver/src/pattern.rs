//! The copies of a graph in a board, each found once.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};

use crate::board::Board;
use crate::table::{Budget, Exhausted};
use crate::word::Word;

/// A graph prepared for embedding. Automorphisms are broken as by Grochow and Kellis: each vertex gets
/// the smallest image in its orbit under the stabiliser of the vertices placed before it.
pub(crate) struct Pattern {
    steps: Vec<Step>,
}

/// The placing of one vertex. Other vertices are named by their steps.
struct Step {
    vertex: usize,
    degree: usize,
    earlier_neighbours: Vec<usize>,
    /// The step whose image this one's must exceed.
    above: Option<usize>,
    /// The number of later steps whose images must exceed this one's.
    below: usize,
}

impl Pattern {
    /// The first `pinned` vertices of `graph` are placed by the caller.
    pub fn new(graph: &Board, pinned: usize, budget: &mut Budget) -> Result<Self, Exhausted> {
        let n = graph.vertices();
        let mut order: Vec<usize> = (0..pinned).collect();
        let earlier = |order: &[usize], v| -> Vec<usize> {
            (0..order.len()).filter(|&step| graph.element(order[step], v).is_some()).collect()
        };
        let rank = |order: &[usize], v| (Reverse((earlier(order, v).len(), graph.neighbours(v).len())), v);
        while let Some(next) = (pinned..n).filter(|v| !order.contains(v)).min_by_key(|&v| rank(&order, v)) {
            order.push(next);
        }
        let steps = order.iter().enumerate().map(|(step, &vertex)| Step {
            vertex,
            degree: graph.neighbours(vertex).len(),
            earlier_neighbours: earlier(&order[..step], vertex),
            above: None,
            below: 0,
        });
        let mut pattern = Self { steps: steps.collect() };
        // Backwards, so that each search for an automorphism is pruned by the orbits already known.
        for step in (pinned..n).rev() {
            let mut orbit = Vec::new();
            for later in step + 1..n {
                let pins = [&order[..step], &[order[later]]].concat();
                if pattern.embed(graph, &pins, budget, |_, _: u128| Break(()))?.is_break() {
                    orbit.push(later);
                }
            }
            pattern.steps[step].below = orbit.len();
            for later in orbit {
                pattern.steps[later].above.get_or_insert(step);
            }
        }
        Ok(pattern)
    }

    /// The number of automorphisms that fix the pinned vertices.
    pub fn automorphisms(&self) -> f64 {
        self.steps.iter().map(|step| (step.below + 1) as f64).product()
    }

    /// Shows `visit` each copy in `host` whose first steps go to `pins`: the image of each vertex, and the edges.
    pub fn embed<W: Word>(
        &self,
        host: &Board,
        pins: &[usize],
        budget: &mut Budget,
        visit: impl FnMut(&[usize], W) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Exhausted> {
        let everywhere: Vec<usize> = (0..host.vertices()).collect();
        let mut search = Embedding {
            steps: &self.steps,
            host,
            pins,
            everywhere: &everywhere,
            image: vec![0; self.steps.len()],
            used: vec![false; host.vertices()],
            budget,
            visit,
        };
        search.place(0, W::EMPTY)
    }
}

struct Embedding<'a, F> {
    steps: &'a [Step],
    host: &'a Board,
    pins: &'a [usize],
    everywhere: &'a [usize],
    image: Vec<usize>,
    used: Vec<bool>,
    budget: &'a mut Budget,
    visit: F,
}

impl<F> Embedding<'_, F> {
    fn place<W: Word>(&mut self, index: usize, edges: W) -> Result<ControlFlow<()>, Exhausted>
    where
        F: FnMut(&[usize], W) -> ControlFlow<()>,
    {
        let Self { steps, host, pins, .. } = *self;
        let Some(step) = steps.get(index) else { return Ok((self.visit)(&self.image, edges)) };
        self.budget.spend()?;
        let candidates = match step.earlier_neighbours.first() {
            _ if index < pins.len() => &pins[index..=index],
            Some(&parent) => host.neighbours(self.image[steps[parent].vertex]),
            None => self.everywhere,
        };
        let lowest = step.above.map_or(0, |above| self.image[steps[above].vertex] + 1);
        let Some(highest) = (0..host.vertices()).rev().filter(|&v| !self.used[v]).nth(step.below) else {
            return Ok(Continue(()));
        };
        for &v in candidates {
            if self.used[v] || v < lowest || v > highest || host.neighbours(v).len() < step.degree {
                continue;
            }
            let join =
                |edges, &to: &usize| Some(edges | W::single(host.element(self.image[steps[to].vertex], v)?));
            let Some(edges) = step.earlier_neighbours.iter().try_fold(edges, join) else { continue };
            (self.image[step.vertex], self.used[v]) = (v, true);
            if self.place(index + 1, edges)?.is_break() {
                return Ok(Break(()));
            }
            self.used[v] = false;
        }
        Ok(Continue(()))
    }
}
