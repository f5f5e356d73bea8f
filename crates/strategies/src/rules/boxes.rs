//! Goals that need edges at every vertex. The star of a vertex that still lacks them is a box: if the other side
//! gets nearly all of it, the goal is out of reach.

use std::num::NonZero;

use posgame_game::{Element, Game, Goal, Move, Offer, Player, Position, Side, Stop, View};
use posgame_graphs::{Adjacency, Edge, Graph, Vertex};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use rustc_hash::FxHashSet;

use super::{LIGHTEST, Pool, STARVE, is_listed, owner};
use crate::builder::Danger;
use crate::table::Table;

/// The vertices that are compared as the second end of an edge between two boxes.
const PARTNERS: usize = 16;

/// Claims or offers the *idle* edges first, those between vertices that have enough, and then an edge of the
/// fullest box. So Avoider keeps the nearly empty boxes, Enforcer spares them, and Waiter drains all evenly.
pub struct Boxes {
    side: Side,
    owner: Side,
    is_enforcer: bool,
    /// The owner's edges with which a vertex is *settled*. For Enforcer, one must also lead to a settled vertex.
    demand: usize,
    settled: Vec<Vertex>,
    /// The number of vertices that were settled with or before each.
    ranks: Vec<Option<NonZero<u32>>>,
    /// On a stored board, the neighbours that were settled before each vertex.
    doors: Vec<Vec<Vertex>>,
    /// For each vertex, how many of the vertices settled before it, and of all its neighbours, have been passed.
    passed: Vec<[u32; 2]>,
    /// The settled vertices before this one have no idle edge to an earlier one.
    drained: usize,
    /// The boxes, the fullest first, and what each holds.
    boxes: Danger,
    sizes: Vec<Option<i64>>,
    is_listed: bool,
    /// The random edges that are tried before the next in order, which would leave a lopsided graph.
    draws: usize,
    /// The claims that the opponent has made since its own last one.
    streak: u32,
    /// Whether the opponent has ever claimed more than it had to.
    is_starved: bool,
    pool: Pool,
}

impl Boxes {
    pub fn new(game: &Game, side: Side, seed: u64) -> Self {
        let (n, owner, start) = (game.board.vertices(), owner(game, side), game.start());
        let (demand, suffices) = demand(&game.goal);
        let is_enforcer = side != owner && !game.rules.has_offers();
        let mut boxes = Self {
            side,
            owner,
            is_enforcer,
            demand: demand + if is_enforcer && !suffices { 2 } else { 0 },
            settled: Vec::new(),
            ranks: vec![None; n],
            doors: vec![Vec::new(); if matches!(game.board, Graph::Stored(_)) { n } else { 0 }],
            passed: vec![[0; 2]; n],
            drained: 0,
            boxes: Danger::new(n, Pcg32::seed_from_u64(seed ^ side as u64)),
            sizes: vec![None; n],
            is_listed: is_listed(game),
            draws: if is_listed(game) && !game.rules.has_offers() { 3 } else { 0 },
            streak: 0,
            is_starved: false,
            pool: Pool::new(side, seed),
        };
        let table = Table { game, position: &start, side: owner };
        let is_waiter = side != owner && game.rules.has_offers();
        for v in if is_waiter { best_boxes(table) } else { table.vertices().collect() } {
            boxes.resize(v, table.room(v) as i64);
        }
        boxes
    }

    fn table<'a>(&self, view: &View<'a>) -> Table<'a> {
        Table { game: view.game, position: view.position, side: self.owner }
    }

    fn resize(&mut self, v: Vertex, size: i64) {
        self.sizes[v as usize] = Some(size);
        self.boxes.set(v, -size);
    }

    fn discard(&mut self, v: Vertex) {
        self.sizes[v as usize].take().inspect(|_| self.boxes.remove(v));
    }

    /// Settles `v` if it is ready, and then the vertices that waited for it.
    fn settle(&mut self, table: Table, v: Vertex) {
        let mut stack = vec![v];
        while let Some(v) = stack.pop() {
            let is_settled = |&w: &Vertex| self.ranks[w as usize].is_some();
            if is_settled(&v)
                || table.own(v).len() < self.demand
                || self.is_enforcer && !self.settled.is_empty() && !table.own(v).iter().any(is_settled)
            {
                continue;
            }
            if let Graph::Stored(board) = &table.game.board {
                let later = board.neighbours(v).iter().filter(|w| !is_settled(w));
                later.for_each(|&w| self.doors[w as usize].push(v));
            }
            self.settled.push(v);
            self.ranks[v as usize] = NonZero::new(self.settled.len() as u32);
            self.discard(v);
            stack.extend(table.own(v));
        }
    }

    /// A free edge from `v` to a vertex that was settled before it.
    fn door(&mut self, table: Table, v: Vertex) -> Option<Edge> {
        let earlier = self.ranks[v as usize].map_or(self.settled.len(), |rank| rank.get() as usize);
        let doors = self.doors.get(v as usize).map_or(&self.settled[..earlier], Vec::as_slice);
        let passed = &mut self.passed[v as usize][0];
        let mut drawn = (0..self.draws).filter_map(|_| doors[*passed as usize..].choose(&mut self.pool.rng));
        if let Some(&w) = drawn.find(|&&w| table.free(v, w)) {
            return Some(Edge::new(v, w));
        }
        let w = doors[*passed as usize..].iter().inspect(|_| *passed += 1).find(|&&w| table.free(v, w))?;
        Some(Edge::new(v, *w))
    }

    fn idle(&mut self, table: Table) -> Option<Edge> {
        for _ in 0..self.draws {
            let v = *self.settled[self.drained..].choose(&mut self.pool.rng)?;
            if let edge @ Some(_) = self.door(table, v) {
                return edge;
            }
        }
        loop {
            match self.door(table, *self.settled.get(self.drained)?) {
                None => self.drained += 1,
                edge => return edge,
            }
        }
    }

    /// An edge of the fullest box that is not `taken`, and if possible in no other box.
    fn fullest(&mut self, table: Table, taken: &FxHashSet<Edge>) -> Option<Edge> {
        // While they are few, the settled vertices together are a box too.
        let (core, rest) = (self.settled.len(), self.ranks.len() - self.settled.len());
        let spares_core =
            self.is_enforcer && core < rest && core * rest <= 2 * table.position.count(self.side);
        loop {
            let v = self.boxes.first()?;
            if !spares_core && let Some(edge) = self.door(table, v) {
                return Some(edge);
            }
            let is_free = |&w: &Vertex| table.free(v, w) && !taken.contains(&Edge::new(v, w));
            let (passed, reach) = (&mut self.passed[v as usize][1], table.reach(v));
            let nearby = |index| table.nearby(v, v as usize + index).filter(is_free);
            *passed =
                (*passed as usize..reach).find(|&index| nearby(index).is_some()).unwrap_or(reach) as u32;
            let partners = (*passed as usize..reach).take(PARTNERS).filter_map(nearby);
            let partners = partners.chain(self.boxes.iter().take(PARTNERS).filter(is_free));
            match partners
                .max_by_key(|&w| self.sizes[w as usize].unwrap_or(if spares_core { 0 } else { i64::MAX }))
            {
                Some(w) => return Some(Edge::new(v, w)),
                None => self.discard(v),
            }
        }
    }

    /// Whether it is better to take every idle edge, so that the opponent must go into the boxes.
    fn starves(&self, table: Table) -> bool {
        let Some(fullest) = self.boxes.first().filter(|_| self.is_listed) else { return false };
        if self.side != self.owner {
            return demand(&table.game.goal).1;
        }
        // Against an Enforcer who plays at random, long idle play empties the boxes faster.
        let boxes = (self.ranks.len() - self.settled.len()) as f64;
        self.is_starved || 2.0 * table.bias() as f64 * boxes.ln() >= table.room(fullest) as f64
    }
}

/// The edges that every vertex needs, and whether the goal asks for little else.
pub fn demand(goal: &Goal) -> (usize, bool) {
    match *goal {
        Goal::Connected | Goal::KConnected(1) => (1, true),
        Goal::MinDegree(k) => (k, true),
        Goal::KConnected(k) => (k, false),
        Goal::HamiltonCycle => (2, false),
        _ => (1, false),
    }
}

/// The smallest boxes, as many as give Waiter the best box game: of m, she can take (Q + 1) ln m edges from each.
fn best_boxes(table: Table) -> Vec<Vertex> {
    let (mut vertices, mut total) = (Vec::from_iter(table.vertices()), 0.0);
    vertices.sort_by_key(|&v| table.room(v));
    let margins = vertices.iter().zip(1..).map(|(&v, m): (_, u32)| {
        total += table.room(v) as f64;
        ((table.bias() + 1) as f64 * f64::from(m).ln() - total / f64::from(m), m)
    });
    let best = margins.max_by(|a, b| a.0.total_cmp(&b.0));
    vertices.truncate(best.map_or(0, |(_, m)| m as usize));
    vertices
}

impl Player for Boxes {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let table = self.table(view);
        let edge = self.idle(table).or_else(|| self.fullest(table, &FxHashSet::default()));
        Ok(Move { element: edge.unwrap_or_else(|| self.pool.draw(view)), case: Some(&LIGHTEST) })
    }

    fn extend(&mut self, view: &View) -> Result<Option<Move>, Stop> {
        let table = self.table(view);
        let edge = self.starves(table).then(|| self.idle(table)).flatten();
        Ok(edge.map(|element| Move { element, case: Some(&STARVE) }))
    }

    /// An offer of idle edges only gains time, which on a vast board would never end.
    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        let (table, size) = (self.table(view), view.left as usize);
        let idle = |boxes: &mut Self| Vec::from_iter(std::iter::from_fn(|| boxes.idle(table)).take(size));
        let mut elements = if self.is_listed { idle(self) } else { Vec::new() };
        let (stalls, mut taken) = (!elements.is_empty(), FxHashSet::default());
        while !stalls
            && elements.len() < size
            && let Some(edge) = self.fullest(table, &taken)
        {
            taken.insert(edge);
            elements.push(edge);
            for v in edge.ends() {
                self.sizes[v as usize].inspect(|size| self.resize(v, size - 1));
            }
        }
        if elements.is_empty() {
            self.pool.fill(view, &mut elements, size);
        }
        Ok(Offer { elements, case: Some(&LIGHTEST) })
    }

    fn observe(&mut self, game: &Game, position: &Position, side: Side, element: Element) {
        let (table, bias) = (Table { game, position, side: self.owner }, game.schedule.bias());
        self.streak = if side == self.side { 0 } else { self.streak + 1 };
        self.is_starved |= self.streak > bias[side];
        for v in element.ends() {
            if side == self.owner && self.ranks[v as usize].is_none() {
                self.settle(table, v);
            }
            if self.sizes[v as usize].is_some() {
                let worth = bias[!self.owner].div_ceil(bias[self.owner]);
                self.resize(v, table.room(v) as i64 + i64::from(worth) * table.own(v).len() as i64);
            }
        }
    }
}
