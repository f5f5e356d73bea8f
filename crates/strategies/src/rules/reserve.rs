//! Connection games, such as Hex. A chain between the borders and a cut across them are each kept in reserve.

use std::collections::{BTreeSet, BinaryHeap, VecDeque};
use std::sync::Arc;

use posgame_game::{Connection, Element, Game, Move, Offer, Player, Position, Rules, Side, Stop, View};
use posgame_graphs::search::Components;
use posgame_graphs::{Adjacency, Edge, Vertex};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use super::{FORCE, LIGHTEST, SPOIL, STARVE, keep, owner};

/// A survey of the board lasts until this share of the free cells is claimed, ...
const SHARE: usize = 4;
/// ... but the surveys of a play may look at this many cells before they wait at all.
const EFFORT: usize = 1 << 19;

/// A player for either side. Whoever shuns cells takes those in neither reserve first, and its own reserve last.
pub struct Reserve {
    connection: Arc<Connection>,
    side: Side,
    /// The side whose chain it is about. The terminals count as its own.
    owner: Side,
    owners: Vec<Option<Side>>,
    free: usize,
    /// A new survey is due once no more cells than this are free.
    due: usize,
    effort: usize,
    /// The cells to claim, the next last. It begins with `reserved` cells of its own reserve.
    order: Vec<Vertex>,
    reserved: usize,
    cut: Vec<Vertex>,
    /// For each terminal and vertex, the free cells on the best way between them, and the logarithm of the ways.
    ways: [Vec<(u32, f32)>; 2],
    /// The vertices joined to the first terminal, and the free cells beside them, the most promising on top.
    is_joined: Vec<bool>,
    frontier: BinaryHeap<(i64, Vertex)>,
    rng: Pcg32,
}

impl Reserve {
    pub fn new(game: &Game, connection: Arc<Connection>, side: Side, seed: u64) -> Self {
        let owner = owner(game, side);
        let owners = [connection.stones(), &[Some(owner); 2]].concat();
        let free = owners.iter().filter(|owner| owner.is_none()).count();
        let (order, cut, ways, is_joined, frontier) = Default::default();
        let (rng, effort) = (Pcg32::seed_from_u64(seed ^ side as u64), EFFORT);
        Self {
            connection,
            side,
            owner,
            owners,
            free,
            due: free,
            effort,
            order,
            reserved: 0,
            cut,
            ways,
            is_joined,
            frontier,
            rng,
        }
    }

    fn is_free(&self, v: Vertex) -> bool {
        self.owners[v as usize].is_none()
    }

    fn survey(&mut self, game: &Game) {
        if self.free > self.due {
            return;
        }
        self.effort = self.effort.saturating_sub(self.owners.len());
        self.due = self.free - if self.effort > 0 { 1 } else { self.free.div_ceil(SHARE) };
        if !game.rules.has_offers() {
            return self.arrange();
        }
        let terminals = self.connection.terminals();
        self.ways = terminals.map(|terminal| self.ways_from(terminal));
        (self.is_joined, self.frontier) = (vec![false; self.owners.len()], BinaryHeap::new());
        self.join(terminals[0]);
    }

    fn arrange(&mut self) {
        let mut cells = Vec::from_iter((0..self.owners.len() as Vertex).filter(|&v| self.is_free(v)));
        // The cells in their own order give a straight cut, and the last cut can only shrink.
        let mut cuts = vec![self.minimal_cut(&cells)];
        cells.shuffle(&mut self.rng);
        let mut ranks = vec![0u8; self.owners.len()];
        self.cut.iter().for_each(|&v| ranks[v as usize] = 1);
        cuts.push(self.minimal_cut(&cells));
        cells.sort_by_key(|&v| ranks[v as usize]);
        cuts.push(self.minimal_cut(&cells));
        self.cut = cuts.into_iter().min_by_key(Vec::len).unwrap_or_default();
        let chain =
            self.connection.shortest_chain(self.owner, |v| self.owners[v as usize]).unwrap_or_default();
        let (own, other) = if self.side == self.owner { (&self.cut, &chain) } else { (&chain, &self.cut) };
        ranks.fill(0);
        other.iter().for_each(|&v| ranks[v as usize] = 1);
        own.iter().for_each(|&v| ranks[v as usize] += 2);
        cells.sort_by_key(|&v| std::cmp::Reverse(ranks[v as usize]));
        self.reserved = cells.partition_point(|&v| ranks[v as usize] >= 2);
        self.order = cells;
    }

    /// The free cells that would join the borders if the owner took all the others, in this order.
    fn minimal_cut(&self, cells: &[Vertex]) -> Vec<Vertex> {
        let (graph, terminals) = (self.connection.graph(), self.connection.terminals());
        let mut is_own = Vec::from_iter(self.owners.iter().map(|&owner| owner == Some(self.owner)));
        let own = graph.edges().iter().filter(|edge| edge.ends().iter().all(|&v| is_own[v as usize]));
        let mut groups = Components::of(is_own.len(), own.copied());
        let joins = |&v: &Vertex| {
            let around = graph.neighbours(v).iter().copied().filter(|&w| is_own[w as usize]);
            let mut touches = |terminal| around.clone().any(|w| !groups.separates(Edge::new(w, terminal)));
            let joins = touches(terminals[0]) && touches(terminals[1]);
            around.filter(|_| !joins).for_each(|w| _ = groups.join(Edge::new(v, w)));
            is_own[v as usize] = !joins;
            joins
        };
        cells.iter().copied().filter(joins).collect()
    }

    fn ways_from(&self, terminal: Vertex) -> Vec<(u32, f32)> {
        let mut ways = vec![(u32::MAX / 4, 0.0f32); self.owners.len()];
        ways[terminal as usize].0 = 0;
        let mut queue = VecDeque::from([terminal]);
        while let Some(v) = queue.pop_front() {
            let (length, count) = ways[v as usize];
            for &w in self.connection.graph().neighbours(v) {
                let (is_free, way) = (self.is_free(w), &mut ways[w as usize]);
                let length = length + u32::from(is_free);
                if length < way.0 && self.owners[w as usize] != Some(!self.owner) {
                    *way = (length, count);
                    if is_free { queue.push_back(w) } else { queue.push_front(w) }
                } else if length == way.0 && is_free {
                    way.1 = way.1.max(count) + (-(way.1 - count).abs()).exp().ln_1p();
                }
            }
        }
        ways
    }

    /// Larger where the ways to the `terminals` are shorter, and then where they are more.
    fn promise(&self, v: Vertex, terminals: std::ops::Range<usize>) -> i64 {
        let way = |ways: &Vec<(u32, f32)>| {
            (256.0 * ways[v as usize].1) as i64 - (i64::from(ways[v as usize].0) << 24)
        };
        self.ways[terminals].iter().map(way).sum()
    }

    /// Marks the owner's group at `v` as joined to the first terminal.
    fn join(&mut self, v: Vertex) {
        let (connection, mut stack) = (self.connection.clone(), vec![v]);
        while let Some(v) = stack.pop() {
            if self.is_free(v) {
                self.frontier.push((self.promise(v, 1..2), v));
            } else if self.owners[v as usize] == Some(self.owner)
                && !std::mem::replace(&mut self.is_joined[v as usize], true)
            {
                stack.extend(connection.graph().neighbours(v));
            }
        }
    }

    /// The next cell of its order, unless that is reserved and it `spares` those.
    fn next(&mut self, view: &View, spares: bool) -> Option<Element> {
        self.survey(view.game);
        while self.order.pop_if(|v| self.owners[*v as usize].is_some()).is_some() {}
        if self.order.len() <= self.reserved && self.due + 1 < self.free {
            self.arrange();
        }
        self.order.last().filter(|_| !spares || self.order.len() > self.reserved).map(|&v| Edge::cell(v))
    }
}

impl Player for Reserve {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        Ok(Move { element: self.next(view, false).ok_or(Stop::Quit)?, case: Some(&LIGHTEST) })
    }

    /// Either side wins by leaving just its reserve, once the other must take all of that.
    fn extend(&mut self, view: &View) -> Result<Option<Move>, Stop> {
        let next = self.next(view, true);
        let wins = self.reserved <= view.game.schedule.bias()[!self.side] as usize;
        Ok(next.filter(|_| wins).map(|element| Move { element, case: Some(&STARVE) }))
    }

    /// To force a chain she offers the cells that best continue it. To spoil one, she offers the best of those with
    /// the cells that lie next on its way.
    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        self.survey(view.game);
        let (size, forces) = (view.left as usize, view.game.rules == Rules::WaiterClient);
        let mut cells = BTreeSet::new();
        while cells.len() < size
            && let Some((_, mut v)) = self.frontier.pop()
        {
            while self.is_free(v) && cells.len() < size && cells.insert(v) && !forces {
                let around = self.connection.graph().neighbours(v).iter().copied();
                v = around.filter(|&w| self.is_free(w)).max_by_key(|&w| self.promise(w, 1..2)).unwrap_or(v);
            }
        }
        let others = (0..self.owners.len() as Vertex).filter(|&v| self.is_free(v) && !cells.contains(&v));
        let others = Vec::from_iter(others.take(if forces { size } else { 1 }.saturating_sub(cells.len())));
        let elements = cells.into_iter().chain(others).map(Edge::cell).collect();
        Ok(Offer { elements, case: Some(if forces { &FORCE } else { &SPOIL }) })
    }

    fn pick(&mut self, view: &View, offer: &[Element]) -> Result<Move, Stop> {
        self.survey(view.game);
        let is_own = |w: &&Vertex| self.owners[**w as usize] == Some(self.owner);
        keep(view, offer, |cell| {
            let v = cell.ends()[0];
            // A survey may be old, and the stones around a cell are not.
            self.promise(v, 0..2) as f64
                + 64.0 * self.connection.graph().neighbours(v).iter().filter(is_own).count() as f64
        })
    }

    fn observe(&mut self, _game: &Game, _position: &Position, side: Side, element: Element) {
        let v = element.ends()[0];
        (self.owners[v as usize], self.free) = (Some(side), self.free - 1);
        if self
            .connection
            .graph()
            .neighbours(v)
            .iter()
            .any(|&w| self.is_joined.get(w as usize) == Some(&true))
        {
            self.join(v);
        }
    }
}
