//! Shannon's machine for connection games: the board is a circuit, and both sides want its busiest cell.

use std::collections::VecDeque;
use std::sync::Arc;

use posgame_game::{Case, Connection, Element, Game, Move, Player, Position, Rules, Side, Stop, View};
use posgame_graphs::search::Components;
use posgame_graphs::{Adjacency, Edge, Vertex};
use rustc_hash::FxHashMap;

use super::playouts::Playouts;
use super::{BLOCK, CHAIN, CURRENT, FORESIGHT, RandomCell, SAMPLE, WIN};

/// Up to this many cells, every move solves the circuit. Beyond, it follows one short chain, and searches the
/// whole board for a shorter one once in every `cells / CIRCUIT` moves.
const CIRCUIT: usize = 1_000;
/// It tries so many of the busiest cells, and so many replies to each.
const TRIED: [usize; 2] = [6, 3];
/// Up to this many cells, a Maker-Breaker move is then checked by random plays.
const SAMPLED: usize = 400;

/// A player of either side of a connection game.
#[derive(Clone)]
pub struct Current {
    connection: Arc<Connection>,
    side: Side,
    /// The side whose chain it follows.
    builder: Side,
    owners: Vec<Option<Side>>,
    /// A chain of that side from the first terminal to the second, both included.
    chain: Vec<Vertex>,
    /// Where in the chain the last fight was.
    focus: usize,
    moves_to_search: usize,
    playouts: Option<Playouts>,
    any: RandomCell,
}

impl Current {
    pub fn new(game: &Game, connection: Arc<Connection>, side: Side, seed: u64) -> Self {
        let builder = if game.rules.builds(side) { side } else { !side };
        let (owners, any) = (connection.stones().to_vec(), RandomCell::new(game, seed));
        let playouts = (game.rules == Rules::MakerBreaker && owners.len() <= SAMPLED)
            .then(|| Playouts::new(game, connection.clone(), seed));
        Self {
            connection,
            side,
            builder,
            owners,
            chain: Vec::new(),
            focus: 0,
            moves_to_search: 0,
            playouts,
            any,
        }
    }

    /// The terminals count as the stones of `builder`.
    fn owner(&self, builder: Side, v: Vertex) -> Option<Side> {
        self.owners.get(v as usize).copied().unwrap_or(Some(builder))
    }

    fn is_free(&self, v: Vertex) -> bool {
        self.owners.get(v as usize) == Some(&None)
    }

    fn shortest_chain(&self, side: Side) -> Option<Vec<Vertex>> {
        self.connection.shortest_chain(side, |v| self.owners[v as usize])
    }

    fn choose(&mut self, view: &View) -> Option<(Vertex, &'static Case)> {
        let lacking = |side| {
            let chain = view.game.rules.builds(side).then(|| self.shortest_chain(side))??;
            Some(Vec::from_iter(chain.into_iter().filter(|&v| self.is_free(v))))
        };
        let (own, theirs) = (lacking(self.side), lacking(!self.side));
        if let Some(cells) = own.as_ref().filter(|cells| cells.len() <= view.left as usize) {
            return Some((*cells.first()?, &WIN));
        }
        let threat = theirs.filter(|cells| cells.len() <= view.game.schedule.bias()[!self.side] as usize);
        let builder = if own.is_some() && threat.is_none() { self.side } else { !self.side };
        let (_, mut busiest) = self.circuit(builder);
        if let Some(threat) = threat {
            return Some((busiest.into_iter().find(|v| threat.contains(v))?, &BLOCK));
        }
        busiest.truncate(TRIED[0]);
        let (favourite, case) = if view.left == 1 {
            (self.foresee(builder, busiest)?, &FORESIGHT)
        } else {
            (*busiest.first()?, &CURRENT)
        };
        let ply = view.position.claims().len();
        let sampled = self.playouts.as_mut().map(|playouts| playouts.choose(&self.owners, ply, favourite));
        Some(sampled.filter(|&v| v != favourite).map_or((favourite, case), |v| (v, &SAMPLE)))
    }

    /// The one of `cells` that leaves the best circuit after the worst reply. The busiest cell alone would run
    /// alongside a chain and never get ahead of it.
    fn foresee(&mut self, builder: Side, cells: Vec<Vertex>) -> Option<Vertex> {
        let sign = if builder == self.side { 1.0 } else { -1.0 };
        let mut best = (f64::NEG_INFINITY, cells.first().copied());
        for v in cells {
            self.owners[v as usize] = Some(self.side);
            let (total, replies) = self.circuit(builder);
            let mut worst = sign * total;
            for w in replies.into_iter().take(TRIED[1]) {
                if worst <= best.0 {
                    break;
                }
                self.owners[w as usize] = Some(!self.side);
                worst = worst.min(sign * self.circuit(builder).0);
                self.owners[w as usize] = None;
            }
            self.owners[v as usize] = None;
            if worst > best.0 {
                best = (worst, Some(v));
            }
        }
        best.1
    }

    /// The current between the borders and the free cells, the busiest first, if the stones of `builder` conduct
    /// perfectly and the other's not at all.
    fn circuit(&self, builder: Side) -> (f64, Vec<Vertex>) {
        let graph = self.connection.graph();
        let count =
            |edge: &Edge, side| edge.ends().iter().filter(|&&v| self.owner(builder, v) == Some(side)).count();
        let edges = || graph.edges().iter().filter(|edge| count(edge, !builder) == 0);
        let mut groups =
            Components::of(graph.vertices(), edges().filter(|edge| count(edge, builder) == 2).copied());
        let mut wires = Vec::from_iter(
            edges()
                .filter(|edge| count(edge, builder) < 2)
                .map(|edge| (Edge::from(edge.ends().map(|v| groups.root(v))), 1 + count(edge, builder))),
        );
        // A cell gains nothing by touching one group twice.
        wires.sort_unstable();
        wires.dedup();
        let wires =
            Vec::from_iter(wires.iter().map(|&(edge, g)| (edge.ends().map(|v| v as usize), g as f64)));
        let poles = self.connection.terminals().map(|v| groups.root(v) as usize);
        if poles[0] == poles[1] {
            return (f64::INFINITY, Vec::new());
        }
        let voltages = voltages(graph.vertices(), &wires, poles);
        let mut currents = vec![0.0; graph.vertices()];
        for ([u, v], conductance) in wires {
            [u, v]
                .into_iter()
                .for_each(|end| currents[end] += conductance * (voltages[u] - voltages[v]).abs());
        }
        let mut cells = Vec::from_iter((0..self.owners.len() as Vertex).filter(|&v| self.is_free(v)));
        cells.sort_by(|&u, &v| currents[v as usize].total_cmp(&currents[u as usize]));
        (currents[poles[0]], cells)
    }

    /// The free cell of the chain that is nearest to the last fight.
    fn follow_chain(&mut self) -> Option<(Vertex, &'static Case)> {
        if self.moves_to_search == 0 || self.chain.is_empty() {
            let [source, target] = self.connection.terminals();
            self.chain = [&[source], &self.shortest_chain(self.builder)?[..], &[target]].concat();
            (self.focus, self.moves_to_search) = (self.chain.len() / 2, self.owners.len() / CIRCUIT);
        }
        self.moves_to_search -= 1;
        let near = (0..self.chain.len()).flat_map(|step| [self.focus + step, self.focus.wrapping_sub(step)]);
        self.focus = near.into_iter().find(|&at| self.chain.get(at).is_some_and(|&v| self.is_free(v)))?;
        Some((self.chain[self.focus], &CHAIN))
    }

    /// Leads the chain round its lost cell at `cut` by the fewest free cells, if the borders can still be joined.
    fn detour(&self, cut: usize) -> Option<(Vec<Vertex>, usize)> {
        let places: FxHashMap<Vertex, usize> = self.chain.iter().copied().zip(0..).collect();
        let start = self.chain[cut - 1];
        let (mut queue, mut parents) = (VecDeque::from([start]), FxHashMap::from_iter([(start, start)]));
        while let Some(v) = queue.pop_front() {
            if let Some(&to) = places.get(&v).filter(|&&to| to > cut) {
                let back = std::iter::successors(Some(parents[&v]), |u| Some(parents[u]));
                let mut way = Vec::from_iter(back.clone().take_while(|u| !places.contains_key(u)));
                let from = back.filter_map(|u| places.get(&u)).next()?;
                way.reverse();
                return Some((
                    [&self.chain[..=*from], &way, &self.chain[to..]].concat(),
                    from + way.len() / 2,
                ));
            }
            for &w in self.connection.graph().neighbours(v) {
                let owner = self.owner(self.builder, w);
                if owner != Some(!self.builder) && !parents.contains_key(&w) {
                    parents.insert(w, v);
                    if owner.is_some() { queue.push_front(w) } else { queue.push_back(w) }
                }
            }
        }
        None
    }
}

/// The voltages with one volt between the `poles`, by conjugate gradients.
fn voltages(nodes: usize, wires: &[([usize; 2], f64)], poles: [usize; 2]) -> Vec<f64> {
    let inflow = |voltages: &[f64]| {
        let mut inflow = vec![0.0; nodes];
        for &([u, v], conductance) in wires {
            let current = conductance * (voltages[u] - voltages[v]);
            (inflow[u], inflow[v]) = (inflow[u] - current, inflow[v] + current);
        }
        poles.into_iter().for_each(|pole| inflow[pole] = 0.0);
        inflow
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut voltages = vec![0.0; nodes];
    voltages[poles[0]] = 1.0;
    let mut residual = inflow(&voltages);
    let (mut direction, mut error) = (residual.clone(), dot(&residual, &residual));
    for _ in 0..nodes {
        if error < 1e-8 {
            break;
        }
        let change = inflow(&direction);
        let step = -error / dot(&direction, &change);
        voltages.iter_mut().zip(&direction).for_each(|(x, d)| *x += step * d);
        residual.iter_mut().zip(&change).for_each(|(r, c)| *r += step * c);
        let before = std::mem::replace(&mut error, dot(&residual, &residual));
        direction.iter_mut().zip(&residual).for_each(|(d, r)| *d = r + error / before * *d);
    }
    voltages
}

impl Player for Current {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        match if self.owners.len() <= CIRCUIT { self.choose(view) } else { self.follow_chain() } {
            Some((v, case)) => Ok(Move { element: Edge::cell(v), case: Some(case) }),
            None => self.any.claim(view),
        }
    }

    fn observe(&mut self, _game: &Game, _position: &Position, side: Side, element: Element) {
        let v = element.ends()[0];
        self.owners[v as usize] = Some(side);
        if let Some(cut) = self.chain.iter().position(|&u| u == v).filter(|_| side != self.builder) {
            (self.chain, self.focus) = self.detour(cut).unwrap_or_default();
        }
    }
}
