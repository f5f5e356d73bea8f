//! The minimal chains and the minimal cuts of a connection game.

use std::collections::VecDeque;

use posgame_game::Reduced;
use posgame_graphs::Vertex;
use posgame_proof::Set;

use super::{List, around};
use crate::backtrack::Demand;
use crate::budget::Exhausted;

/// The cells of `graph` that lie on a walk between the borders through at most `claims` cells.
pub(super) fn near(graph: &Reduced, claims: usize) -> Vec<Vertex> {
    let [start, end] = graph.borders.each_ref().map(|border| {
        let mut distances = vec![None; graph.neighbours.len()];
        border.iter().for_each(|&cell| distances[cell as usize] = Some(0));
        let mut queue = VecDeque::from_iter(border.iter().map(|&cell| (cell, 0)));
        while let Some((cell, distance)) = queue.pop_front() {
            for &next in &graph.neighbours[cell as usize] {
                if distances[next as usize].is_none() {
                    distances[next as usize] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        distances
    });
    let is_near =
        |&cell: &usize| start[cell].zip(end[cell]).is_some_and(|(a, b): (usize, usize)| a + b < claims);
    (0..start.len()).filter(is_near).map(|cell| cell as Vertex).collect()
}

/// One side's graph on the free cells. Those around a group of its own are a clique.
#[derive(Clone, Default)]
pub(super) struct Network {
    neighbours: Vec<Set>,
    borders: [Set; 2],
    joined: bool,
}

impl Network {
    /// The part of `graph` on the cells `names`.
    pub fn new(graph: &Reduced, names: &[Vertex]) -> Self {
        let bits =
            |cells: &Vec<Vertex>| cells.iter().filter_map(|cell| names.binary_search(cell).ok()).collect();
        Self {
            neighbours: names.iter().map(|&cell| bits(&graph.neighbours[cell as usize])).collect(),
            borders: graph.borders.each_ref().map(bits),
            joined: graph.joined,
        }
    }

    /// Whether the cells `owned` join the borders.
    pub fn joins(&self, owned: Set) -> bool {
        self.joined || !(self.flood(owned).0 & self.borders[0]).is_empty()
    }

    /// The graph that is left on the free cells of `demand`.
    pub fn after(&self, Demand { owned, free, .. }: Demand<Set>) -> Self {
        let mut left = self.clone();
        for cell in owned.members() {
            let rim = left.neighbours[cell];
            rim.members().for_each(|next| left.neighbours[next] |= rim);
            left.joined |= left.borders.iter().all(|border| border.has(cell));
            left.borders.iter_mut().filter(|border| border.has(cell)).for_each(|border| *border |= rim);
        }
        left.neighbours.iter_mut().chain(&mut left.borders).for_each(|cells| *cells &= free);
        left
    }

    /// For each d from 0, the cells from which a chain of d cells reaches the second border, until they stop growing.
    pub fn rings(&self) -> Vec<Set> {
        let grow = |&ring: &Set| {
            Some(ring | self.borders[1] | around(&self.neighbours, ring)).filter(|&grown| grown != ring)
        };
        std::iter::successors(Some(Set::EMPTY), grow).collect()
    }

    /// The cells of a shortest chain, if there is one.
    pub fn distance(&self) -> Option<usize> {
        self.rings().iter().position(|&ring| !(ring & self.borders[0]).is_empty())
    }

    /// Lists the minimal chains of at most `claims` cells. They are the paths without a chord.
    pub fn chains(&self, claims: usize, list: &mut List) -> Result<(), Exhausted> {
        if self.joined {
            return list.push(Set::EMPTY);
        }
        self.extend(Set::EMPTY, self.borders[0], self.borders[0], claims, &self.rings(), list)
    }

    /// Goes on from `path` with one of `next`. `touched` has all the neighbours of the path and of the first border.
    fn extend(
        &self,
        path: Set,
        next: Set,
        touched: Set,
        claims: usize,
        rings: &[Set],
        list: &mut List,
    ) -> Result<(), Exhausted> {
        for cell in (next & rings[claims.min(rings.len() - 1)]).members() {
            list.step()?;
            let (path, row) = (path | Set::single(cell), self.neighbours[cell]);
            if self.borders[1].has(cell) {
                list.push(path)?;
            } else {
                self.extend(path, row & !touched, touched | row, claims - 1, rings, list)?;
            }
        }
        Ok(())
    }

    /// Lists the minimal cuts of at most `claims` cells.
    pub fn cuts(&self, claims: usize, list: &mut List) -> Result<(), Exhausted> {
        if self.joined {
            return Ok(());
        }
        self.advance(self.borders[0], !self.borders[0], Set::EMPTY, claims, list)
    }

    /// Lists those that hold `kept` and lie in `front` or `beyond` it. The first border reaches each cell of the front.
    fn advance(
        &self,
        front: Set,
        beyond: Set,
        mut kept: Set,
        claims: usize,
        list: &mut List,
    ) -> Result<(), Exhausted> {
        list.budget.spend()?;
        let (beyond, rim) = self.flood(beyond);
        let cut = front & rim;
        if !kept.is_subset(cut) {
            return Ok(());
        }
        kept |= cut & self.borders[1];
        for cell in (cut & !kept).members() {
            if kept.len() > claims {
                break;
            }
            let (bit, row) = (Set::single(cell), self.neighbours[cell]);
            self.advance(cut & !bit | row & beyond, beyond & !row, kept, claims, list)?;
            kept |= bit;
        }
        if cut.len() <= claims { list.push(cut) } else { Ok(()) }
    }

    /// The cells that the second border reaches within `open`, and those next to them or to it.
    fn flood(&self, open: Set) -> (Set, Set) {
        let (mut reached, mut rim) = (Set::EMPTY, self.borders[1]);
        loop {
            let new = rim & open & !reached;
            if new.is_empty() {
                return (reached, rim);
            }
            (reached, rim) = (reached | new, rim | around(&self.neighbours, new));
        }
    }
}
