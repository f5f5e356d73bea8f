//! Builds one target graph: fills the holes of a plan, mends the blocked ones and extends it.

use std::collections::VecDeque;
use std::sync::Arc;

use posgame_game::{Case, Goal};
use posgame_graphs::{Adjacency, Edge, Graph, Stored, Vertex};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::grow::Growth;
use super::mend::Mender;
use super::plan::Plan;
use super::{GROW, MEND};
use crate::table::Table;

/// No larger clique is worth listing the edges of.
const LARGEST_CLIQUE: usize = 256;
/// Steps of search granted at the start and with each move. They keep a hopeless game linear in its length.
const FIRST_FUEL: i64 = 2_000_000;
const FUEL_PER_MOVE: i64 = 64;

#[derive(Clone)]
pub struct Embedder {
    pub plan: Plan,
    growth: Growth,
    /// The holes in hand, the next one last. Filled ones are dropped lazily, here and in `waiting`.
    holes: Vec<Edge>,
    /// The holes of the draft, and those that she could not mend. They wait until every node is placed,
    /// or until he presses on one of their ends.
    waiting: VecDeque<Edge>,
    fuel: i64,
    rng: Pcg32,
}

impl Embedder {
    /// For a copy or a clique that has room on the board. `draft` has the board vertices of the first nodes.
    pub fn new(table: Table, draft: Vec<Option<Vertex>>, mut rng: Pcg32) -> Option<Self> {
        let target = match table.game.goal {
            _ if !table.game.goal.fits(table.vertices().len()) => return None,
            Goal::Copy(ref target) => target.clone(),
            Goal::Clique(k @ ..=LARGEST_CLIQUE) => {
                Arc::new(Stored::new(k, Graph::Complete(k).edges().collect()))
            }
            _ => return None,
        };
        let plan = Plan::new(table, target, draft, &mut rng);
        let placed = |edge: &Edge| edge.ends().iter().all(|&node| plan.image(node).is_some());
        let edges = plan.target.edges().iter().copied();
        let waiting = edges.filter(|edge| placed(edge) && !is_filled(table, &plan, *edge)).collect();
        let growth = Growth::new(table, &plan, Pcg32::from_rng(&mut rng));
        Some(Self { plan, growth, holes: Vec::new(), waiting, fuel: FIRST_FUEL, rng })
    }

    /// Learns that he has taken an edge at `v`.
    pub fn attacked(&mut self, table: Table, v: Vertex) {
        self.growth.review(table, &self.plan, v);
        if let Some(node) = self.plan.node(v).filter(|&node| self.plan.degree(node) <= 2)
            && !self.waiting.is_empty()
            && self.holes.len() < 2
            && table.is_urgent(v)
        {
            self.holes.extend(self.plan.holes(table, node));
        }
    }

    /// An edge for the plan, unless it is stuck for now.
    pub fn choose(&mut self, table: Table) -> Option<(Edge, &'static Case)> {
        self.fuel += FUEL_PER_MOVE;
        let (mut case, mut retried) = (&GROW, false);
        loop {
            let Some(hole) = self.holes.pop() else {
                if let Some(node) = self.growth.extend(table, &mut self.plan, &mut self.fuel) {
                    self.holes.extend(self.plan.holes(table, node));
                } else {
                    self.holes.push(self.waiting.pop_front_if(|_| !retried)?);
                }
                continue;
            };
            let image = self.plan.carry(hole);
            if table.game.is_free(table.position, image) {
                self.holes.push(hole);
                return Some((image, case));
            }
            if is_filled(table, &self.plan, hole) {
                continue;
            }
            let affordable = self.fuel > 0;
            let mut mender = Mender { table, plan: &mut self.plan, rng: &mut self.rng, fuel: &mut self.fuel };
            match affordable.then(|| mender.mend(hole)).flatten() {
                Some(holes) => {
                    self.holes.extend(holes);
                    case = &MEND;
                }
                None => {
                    self.waiting.push_back(hole);
                    retried = true;
                }
            }
        }
    }

    /// The embedding, if she owns all of it.
    pub fn finished(&mut self, table: Table) -> Option<Vec<Vertex>> {
        if table.position.count(table.side) < self.plan.target.edge_count() {
            return None;
        }
        while self.holes.pop_if(|hole| is_filled(table, &self.plan, *hole)).is_some() {}
        while self.waiting.pop_front_if(|hole| is_filled(table, &self.plan, *hole)).is_some() {}
        let done = self.holes.is_empty() && self.waiting.is_empty() && self.growth.next(&self.plan).is_none();
        done.then(|| self.plan.embedding())
    }
}

fn is_filled(table: Table, plan: &Plan, hole: Edge) -> bool {
    let [u, v] = plan.carry(hole).ends();
    table.owns(u, v)
}
