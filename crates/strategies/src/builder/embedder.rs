//! Builds one target graph: fills the holes of a plan, mends the blocked ones and extends it.

use std::collections::VecDeque;

use posgame_game::Case;
use posgame_graphs::{Adjacency, Edge, Vertex};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::blueprint::Blueprint;
use super::grow::Growth;
use super::mend::Mender;
use super::plan::Plan;
use super::seat::Seat;
use super::{GROW, MEND};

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
    pub fn new(seat: Seat, blueprint: Blueprint, mut rng: Pcg32) -> Self {
        let plan = Plan::new(seat, blueprint, &mut rng);
        let placed = |edge: &Edge| edge.ends().iter().all(|&node| plan.image(node).is_some());
        let edges = plan.target.edges().iter().copied();
        let waiting = edges.filter(|edge| placed(edge) && !is_filled(seat, &plan, *edge)).collect();
        let growth = Growth::new(seat, &plan, Pcg32::from_rng(&mut rng));
        Self { plan, growth, holes: Vec::new(), waiting, fuel: FIRST_FUEL, rng }
    }

    /// Learns that he has taken an edge at `v`.
    pub fn attacked(&mut self, seat: Seat, v: Vertex) {
        self.growth.review(seat, &self.plan, v);
        if let Some(node) = self.plan.node(v).filter(|&node| self.plan.degree(node) <= 2)
            && !self.waiting.is_empty()
            && self.holes.len() < 2
            && seat.is_urgent(v)
        {
            self.holes.extend(self.plan.holes(seat, node));
        }
    }

    /// An edge for the plan, unless it is stuck for now.
    pub fn choose(&mut self, seat: Seat) -> Option<(Edge, &'static Case)> {
        self.fuel += FUEL_PER_MOVE;
        let (mut case, mut retried) = (&GROW, false);
        loop {
            let Some(hole) = self.holes.pop() else {
                if let Some(node) = self.growth.extend(seat, &mut self.plan, &mut self.fuel) {
                    self.holes.extend(self.plan.holes(seat, node));
                } else {
                    self.holes.push(self.waiting.pop_front_if(|_| !retried)?);
                }
                continue;
            };
            let image = self.plan.carry(hole);
            if seat.game.is_free(seat.position, image) {
                self.holes.push(hole);
                return Some((image, case));
            }
            if is_filled(seat, &self.plan, hole) {
                continue;
            }
            let affordable = self.fuel > 0;
            let mut mender = Mender { seat, plan: &mut self.plan, rng: &mut self.rng, fuel: &mut self.fuel };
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
    pub fn finished(&mut self, seat: Seat) -> Option<Vec<Vertex>> {
        if seat.position.count(seat.side) < self.plan.target.edge_count() {
            return None;
        }
        while self.holes.pop_if(|hole| is_filled(seat, &self.plan, *hole)).is_some() {}
        while self.waiting.pop_front_if(|hole| is_filled(seat, &self.plan, *hole)).is_some() {}
        let done = self.holes.is_empty() && self.waiting.is_empty() && self.growth.next(&self.plan).is_none();
        done.then(|| self.plan.embedding())
    }
}

fn is_filled(seat: Seat, plan: &Plan, hole: Edge) -> bool {
    let [u, v] = plan.carry(hole).ends();
    seat.owns(u, v)
}
