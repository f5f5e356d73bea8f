//! Games solved from their definitions, sharing nothing with the solver.

use std::collections::HashMap;

use posgame_game::{BySide, Ends, Game, Goal, Position, Rules, Side};
use posgame_graphs::{Adjacency, Edge, Vertex};

/// How a play ends, in Maker's order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Blue,
    Nobody,
    /// She wins in minus this many turns.
    Maker(i32),
}

fn orders(n: usize) -> Vec<Vec<Vertex>> {
    (0..n).fold(vec![Vec::new()], |orders, v| {
        let insert =
            |order: Vec<Vertex>| (0..=v).map(move |at| [&order[..at], &[v as Vertex], &order[at..]].concat());
        orders.into_iter().flat_map(insert).collect()
    })
}

/// The edges that `goal` asks for on the vertices in this `order`, if it is a goal of that kind and may use it.
fn copy(goal: &Goal, order: &[Vertex]) -> Option<Vec<[Vertex; 2]>> {
    let n = order.len();
    let path = order.windows(2).map(|pair| [pair[0], pair[1]]);
    match *goal {
        Goal::PerfectMatching => Some(path.step_by(2).collect()),
        Goal::HamiltonCycle if n >= 3 => Some(path.chain([[order[0], order[n - 1]]]).collect()),
        Goal::HamiltonPath(Ends::Free) => Some(path.collect()),
        Goal::HamiltonPath(Ends::One(u)) if order.first() == Some(&u) => Some(path.collect()),
        Goal::HamiltonPath(Ends::Two(u, v)) if n > 1 && [order[0], order[n - 1]] == [u, v] => {
            Some(path.collect())
        }
        Goal::Clique(k) if k <= n => {
            Some((0..k).flat_map(|j| (0..j).map(move |i| [order[i], order[j]])).collect())
        }
        Goal::Copy(ref target) if target.vertices() <= n => {
            Some(target.edges().iter().map(|edge| edge.ends().map(|v| order[v as usize])).collect())
        }
        _ => None,
    }
}

/// Whether a graph, given by each vertex's neighbours as bits, has a goal that is not a copy.
fn spans(goal: &Goal, rows: &[u32]) -> bool {
    let all = (1u32 << rows.len()) - 1;
    let connected = |left: u32| {
        let grow = |seen: u32, _| {
            (0..rows.len()).filter(|v| seen >> v & 1 == 1).fold(seen, |seen, v| seen | rows[v] & left)
        };
        rows.iter().fold(left & left.wrapping_neg(), grow) == left
    };
    match *goal {
        Goal::Connected => connected(all),
        Goal::KConnected(k) => {
            rows.len() > k && (0..=all).all(|cut| cut.count_ones() as usize >= k || connected(all & !cut))
        }
        Goal::MinDegree(k) => rows.iter().all(|row| row.count_ones() as usize >= k),
        _ => false,
    }
}

/// Whether each subset of `edges` contains a winning set.
pub fn winning(goal: &Goal, n: usize, edges: &[Edge]) -> Vec<bool> {
    let mut winning = vec![false; 1 << edges.len()];
    let bit = |&pair: &[Vertex; 2]| Some(1 << edges.iter().position(|&edge| edge == pair.into())?);
    for set in orders(n).iter().filter_map(|order| copy(goal, order)?.iter().map(bit).sum::<Option<usize>>())
    {
        winning[set] = true;
    }
    for set in 0..winning.len() {
        let members = (0..edges.len()).filter(|i| set >> i & 1 == 1);
        let mut rows = vec![0; n];
        for [u, v] in members.clone().map(|i| edges[i].ends()) {
            rows[u as usize] |= 1 << v;
            rows[v as usize] |= 1 << u;
        }
        winning[set] |= members.into_iter().any(|i| winning[set ^ 1 << i]) || spans(goal, &rows);
    }
    winning
}

/// Whether the cells that a side `has` dominate the board of `game`, or join its borders.
fn suffice(game: &Game, has: impl Fn(Vertex) -> bool) -> bool {
    let (n, closed) = (game.board.vertices() as Vertex, matches!(game.goal, Goal::Domination));
    let Goal::Connection(connection) = &game.goal else {
        return (0..n).all(|v| closed && has(v) || game.board.neighbours(v).any(&has));
    };
    let mut reached = vec![n];
    for index in 0.. {
        let Some(&v) = reached.get(index) else { break };
        for &w in connection.graph().neighbours(v) {
            if !reached.contains(&w) && (w >= n || has(w)) {
                reached.push(w);
            }
        }
    }
    reached.contains(&(n + 1))
}

pub struct Minimax {
    pub edges: Vec<Edge>,
    pub plies: Vec<Side>,
    strong: bool,
    /// Whether play ends as soon as Maker cannot win, as when Staller has a neighbourhood.
    ends_early: bool,
    winning: BySide<Vec<bool>>,
    known: HashMap<[usize; 2], Outcome>,
}

impl Minimax {
    pub fn new(game: &Game) -> Self {
        let edges: Vec<Edge> = game.elements().collect();
        let winning = match &game.goal {
            Goal::Sets(hypergraph) => BySide::from_fn(|side| {
                let has = |claims: usize, &cell: &Vertex| match edges.binary_search(&Edge::cell(cell)) {
                    Ok(index) => claims >> index & 1 == 1,
                    Err(_) => hypergraph.stones()[cell as usize] == Some(side),
                };
                let wins =
                    |claims| hypergraph.sets(side).iter().any(|set| set.iter().all(|cell| has(claims, cell)));
                (0..1 << edges.len()).map(wins).collect()
            }),
            goal if game.is_on_cells() => BySide::from_fn(|side| {
                let has = |claims: usize, cell| match edges.binary_search(&Edge::cell(cell)) {
                    Ok(index) => claims >> index & 1 == 1,
                    Err(_) => goal.stone(cell) == Some(side),
                };
                (0..1 << edges.len()).map(|claims| suffice(game, |cell| has(claims, cell))).collect()
            }),
            goal => {
                let winning = winning(goal, game.board.vertices(), &edges);
                BySide::new(winning.clone(), winning)
            }
        };
        Self {
            plies: game.schedule.plies().take(edges.len()).collect(),
            strong: game.rules == Rules::Strong,
            ends_early: game.rules == Rules::MakerBreaker
                && matches!(game.goal, Goal::Domination | Goal::TotalDomination),
            winning,
            known: HashMap::new(),
            edges,
        }
    }

    /// The turns that Maker has begun after so many plies.
    pub fn turns(&self, plies: usize) -> usize {
        self.plies[..plies].chunk_by(Side::eq).filter(|turn| turn[0] == Side::Maker).count()
    }

    pub fn ended(&self, position: &Position) -> Option<Outcome> {
        self.end(self.bits(position))
    }

    pub fn outcome(&mut self, position: &Position) -> Outcome {
        self.value(self.bits(position))
    }

    fn bits(&self, position: &Position) -> [usize; 2] {
        let bit = |claim| 1 << self.edges.iter().position(|&edge| edge == claim).unwrap();
        Side::BOTH.map(|side| position.claims_of(side).map(bit).sum())
    }

    fn end(&self, [maker, breaker]: [usize; 2]) -> Option<Outcome> {
        let ply = (maker | breaker).count_ones() as usize;
        if self.winning[Side::Maker][maker] {
            Some(Outcome::Maker(-(self.turns(ply) as i32)))
        } else if self.strong && self.winning[Side::Breaker][breaker] {
            Some(Outcome::Blue)
        } else {
            let is_cut =
                self.ends_early && !self.winning[Side::Maker][!breaker & ((1 << self.edges.len()) - 1)];
            (is_cut || ply == self.plies.len()).then_some(Outcome::Nobody)
        }
    }

    fn value(&mut self, claims @ [maker, breaker]: [usize; 2]) -> Outcome {
        if let Some(outcome) = self.end(claims).or(self.known.get(&claims).copied()) {
            return outcome;
        }
        let free = (0..self.edges.len()).map(|i| 1 << i).filter(|bit| (maker | breaker) & bit == 0);
        let outcome = match self.plies[(maker | breaker).count_ones() as usize] {
            Side::Maker => free.map(|bit| self.value([maker | bit, breaker])).max(),
            Side::Breaker => free.map(|bit| self.value([maker, breaker | bit])).min(),
        };
        *self.known.entry(claims).or_insert(outcome.unwrap())
    }
}
