//! Monte Carlo tree search for a Maker-Breaker connection game. A cell is credited for every random play in which
//! its side got it, whenever that was, and the random plays defend their bridges.

use std::sync::Arc;

use posgame_game::{Connection, Game, Side};
use posgame_graphs::{Adjacency, Vertex};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// The cells that are filled for one choice, in all its random plays together.
const EFFORT: usize = 400_000;
/// A node gets children at this visit.
const RIPE: f32 = 8.0;
/// After about this many visits, a cell's own plays count as much as those that credit it.
const TRUST: f32 = 200.0;
/// What the favourite's chance of winning is raised by, so that it is taken where nothing is clearly better.
const FAVOUR: f32 = 0.03;
/// Bridges are sought among cells with at most this many neighbours.
const NEIGHBOURS: usize = 12;

/// Plays, and the wins among them for the side that claims the cell.
#[derive(Clone, Copy)]
struct Score {
    plays: f32,
    wins: f32,
}

#[derive(Clone)]
struct Node {
    cell: Vertex,
    own: Score,
    credited: Score,
    children: std::ops::Range<usize>,
}

#[derive(Clone)]
pub struct Playouts {
    connection: Arc<Connection>,
    /// Whose each ply is.
    sides: Vec<Side>,
    /// For each cell, the other cell and the two ends of each bridge that it is part of. Where the ends are the
    /// same, the bridge leads to the rim of the board, and serves Breaker.
    bridges: Vec<Vec<[Vertex; 3]>>,
    rng: Pcg64Mcg,
}

impl Score {
    fn add(&mut self, has_won: bool) {
        (self.plays, self.wins) = (self.plays + 1.0, self.wins + f32::from(has_won));
    }
}

impl Node {
    fn new(cell: Vertex) -> Self {
        let even = Score { plays: 2.0, wins: 1.0 };
        Self { cell, own: even, credited: Score { wins: 2.0, ..even }, children: 0..0 }
    }

    fn chance(&self) -> f32 {
        let Self { own, credited, .. } = self;
        let trust = own.plays / (own.plays + credited.plays * TRUST / (TRUST + credited.plays));
        trust * own.wins / own.plays + (1.0 - trust) * credited.wins / credited.plays
    }
}

impl Playouts {
    pub fn new(game: &Game, connection: Arc<Connection>, seed: u64) -> Self {
        let (graph, cells) = (connection.graph(), connection.cells() as Vertex);
        let bridges_at = |v: Vertex| {
            let (mut bridges, around) = (Vec::new(), graph.neighbours(v));
            for &w in around.iter().filter(|&&w| w < cells && around.len() <= NEIGHBOURS) {
                let ends = Vec::from_iter(around.iter().copied().filter(|&a| graph.has_edge(a, w)));
                let pairs = ends.iter().flat_map(|&a| ends.iter().map(move |&b| [w, a, b]));
                bridges.extend(pairs.filter(|&[_, a, b]| ends.len() == 1 || a < b && !graph.has_edge(a, b)));
            }
            bridges
        };
        let sides = game.schedule.plies().take(cells as usize).collect();
        Self {
            sides,
            bridges: (0..cells).map(bridges_at).collect(),
            connection,
            rng: Pcg64Mcg::seed_from_u64(seed),
        }
    }

    /// The best cell at this `ply`, given the `owners` of the cells and a free `favourite`.
    pub fn choose(&mut self, owners: &[Option<Side>], ply: usize, favourite: Vertex) -> Vertex {
        let start = [owners, &[Some(Side::Maker); 2]].concat();
        let mut free = Vec::from_iter((0..owners.len() as Vertex).filter(|&v| owners[v as usize].is_none()));
        let plies = ply..self.sides.len().min(ply + free.len());
        let (mut nodes, mut owners, mut line) = (vec![Node::new(favourite)], start.clone(), Vec::new());
        for _ in 0..(EFFORT / owners.len()).min(free.len().pow(3)) {
            owners.copy_from_slice(&start);
            line.clear();
            let mut index = 0;
            for ply in plies.clone() {
                if nodes[index].children.is_empty() && (index == 0 || nodes[index].own.plays >= RIPE) {
                    nodes[index].children.start = nodes.len();
                    nodes.extend(
                        free.iter().filter(|&&v| owners[v as usize].is_none()).map(|&v| Node::new(v)),
                    );
                    nodes[index].children.end = nodes.len();
                }
                let favour = |node: &Node| if (index, node.cell) == (0, favourite) { FAVOUR } else { 0.0 };
                let chance = |&child: &usize| (nodes[child].chance() + favour(&nodes[child])).to_bits();
                let Some(child) = nodes[index].children.clone().max_by_key(chance) else { break };
                owners[nodes[child].cell as usize] = Some(self.sides[ply]);
                line.push(std::mem::replace(&mut index, child));
            }
            self.fill(&mut owners, &mut free, nodes[index].cell, ply + line.len()..plies.end);
            let winner = if self.is_joined(&owners) { Side::Maker } else { Side::Breaker };
            line.push(index);
            for (pair, &side) in line.windows(2).zip(&self.sides[ply..]) {
                nodes[pair[1]].own.add(side == winner);
                let siblings = nodes[pair[0]].children.clone();
                for node in nodes[siblings].iter_mut().filter(|node| owners[node.cell as usize] == Some(side))
                {
                    node.credited.add(side == winner);
                }
            }
        }
        nodes[nodes[0].children.clone()]
            .iter()
            .max_by_key(|node| node.own.plays as u32)
            .map_or(favourite, |node| node.cell)
    }

    /// Plays these `plies` after the claim `last`, at random among the cells that were `free`.
    fn fill(
        &mut self,
        owners: &mut [Option<Side>],
        free: &mut [Vertex],
        mut last: Vertex,
        plies: std::ops::Range<usize>,
    ) {
        free.shuffle(&mut self.rng);
        let (mut free, turn) = (free.iter().copied(), self.rng.random::<bool>());
        for &side in &self.sides[plies] {
            let is_threatened = |&&[w, a, b]: &&[Vertex; 3]| {
                let [w_owner, a_owner, b_owner] = [w, a, b].map(|v| owners[v as usize]);
                w_owner.is_none()
                    & (a_owner == Some(side))
                    & (b_owner == Some(side))
                    & (a != b || side == Side::Breaker)
            };
            let mut bridges = self.bridges[last as usize].iter().filter(is_threatened);
            let bridge = if turn { bridges.next() } else { bridges.next_back() };
            let reply = bridge.filter(|_| owners[last as usize] != Some(side)).map(|bridge| bridge[0]);
            last =
                reply.or_else(|| free.find(|&v| owners[v as usize].is_none())).expect("each ply has a cell");
            owners[last as usize] = Some(side);
        }
    }

    fn is_joined(&self, owners: &[Option<Side>]) -> bool {
        let [source, target] = self.connection.terminals();
        let mut unseen = Vec::from_iter(owners.iter().map(|&owner| owner == Some(Side::Maker)));
        let mut stack = vec![source];
        while let Some(v) = stack.pop().filter(|_| unseen[target as usize]) {
            stack.extend(
                self.connection
                    .graph()
                    .neighbours(v)
                    .iter()
                    .filter(|&&w| std::mem::take(&mut unseen[w as usize])),
            );
        }
        !unseen[target as usize]
    }
}
