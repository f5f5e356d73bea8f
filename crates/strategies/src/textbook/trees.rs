//! Two edge-disjoint spanning trees, or a partition of the vertices which shows that there are none.

use posgame_game::{Game, Goal, Rules, Side};
use posgame_graphs::search::Components;
use posgame_graphs::{Adjacency, Edge, Graph, Stored, Vertex};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use thousands::Separable;

use super::is_regular;
use crate::link_cut::Forest;

/// The most vertices and edges that all passes visit together, and the most pairs tried in an implicit G(n, p).
const EFFORT: usize = 300_000_000;
/// On a large implicit board, the trees are sought among about this many edges at each vertex.
const SAMPLED: usize = 8;

/// Two edge-disjoint forests with as many edges as possible. The first is as large as a forest can be.
pub struct Packing {
    vertices: usize,
    pub forests: [Vec<Edge>; 2],
    /// Unless both span, the edges between the parts of a partition, and the number of parts. The forests
    /// hold all these edges, and each spans every part.
    pub cut: (Vec<Edge>, usize),
}

/// A forest with a root in each tree.
pub struct Rooted {
    /// For each vertex but a root, its parent and the index of the edge to it.
    parents: Vec<Option<(Vertex, usize)>>,
    depths: Vec<u32>,
    roots: Vec<Vertex>,
}

impl Rooted {
    /// The forest of `edges`, each with its index.
    pub fn new(n: usize, edges: impl Iterator<Item = (usize, Edge)>) -> Self {
        // Leaves are peeled off. The exclusive or of the edges that a leaf has left is its last edge.
        let (mut left, mut order) = (vec![(0u32, 0, 0); n], Vec::new());
        let toggle = |(_, neighbours, indices): &mut (u32, Vertex, usize), w, index| {
            (*neighbours, *indices) = (*neighbours ^ w, *indices ^ index);
        };
        for (index, [u, v]) in edges.map(|(index, edge)| (index, edge.ends())) {
            for (end, other) in [(u, v), (v, u)] {
                left[end as usize].0 += 1;
                toggle(&mut left[end as usize], other, index);
            }
        }
        let mut rooted =
            Self { parents: vec![None; n], depths: vec![0; n], roots: (0..n as Vertex).collect() };
        for mut v in 0..n {
            while let (1, parent, index) = left[v] {
                (left[v].0, rooted.parents[v]) = (0, Some((parent, index)));
                left[parent as usize].0 -= 1;
                toggle(&mut left[parent as usize], v as Vertex, index);
                order.push((v, parent as usize));
                v = parent as usize;
            }
        }
        for (v, parent) in order.into_iter().rev() {
            (rooted.depths[v], rooted.roots[v]) = (rooted.depths[parent] + 1, rooted.roots[parent]);
        }
        rooted
    }

    pub fn dynamic(&self) -> Forest {
        Forest::new(self.parents.iter().map(|parent| parent.map(|(v, _)| v)))
    }
}

impl Packing {
    /// The packing of the board of a connectivity game.
    pub fn new(game: &Game) -> Result<Self, String> {
        is_regular(game)?;
        let n = game.board.vertices();
        if !matches!(game.goal, Goal::Connected | Goal::KConnected(1))
            || !game.rules.is_achievement()
            || n < 2
        {
            return Err(
                "it plays `connected` on at least 2 vertices, under Maker-Breaker or strong rules".into()
            );
        }
        let sample =
            sample(&game.board).ok_or("the board is too large and sparse to search for two trees")?;
        let is_whole = game.board.edge_count() == Some(sample.edge_count() as u64);
        let packing = Self::of(&sample).filter(|packing| is_whole || packing.shortfall() == 0);
        packing.ok_or_else(|| "the search for two spanning trees reached its limit".into())
    }

    /// The edges that the forests lack of two spanning trees.
    fn shortfall(&self) -> usize {
        2 * (self.vertices - 1) - self.forests[0].len() - self.forests[1].len()
    }

    /// Who wins `game` by Lehman's theorem, or why it does not tell.
    pub fn winner(&self, game: &Game) -> Result<Side, String> {
        let starts = game.schedule.first() == Side::Maker;
        let side = if self.shortfall() <= usize::from(starts) { Side::Maker } else { Side::Breaker };
        if game.schedule.bias()[!side] > 1 {
            Err("Lehman's strategies answer one claim a turn".into())
        } else if game.rules == Rules::Strong && (side, starts) != (Side::Maker, true) {
            Err("in a strong game Lehman's strategy needs to be Red's, to start, and to have its two trees"
                .into())
        } else {
            Ok(side)
        }
    }

    /// Why the [winner](Self::winner) wins.
    pub fn reason(&self, game: &Game) -> String {
        let [maker, breaker] = Side::BOTH.map(|side| game.rules.name(side));
        let [edges, parts, needed, tree] = [self.cut.0.len(), self.cut.1, self.cut.1 - 1, self.vertices - 1]
            .map(|count| count.separate_with_commas());
        let trees = match self.shortfall() {
            0 => "two edge-disjoint spanning trees",
            1 if game.schedule.first() == Side::Maker => {
                "two spanning trees that share one edge, which she takes first"
            }
            _ => {
                return format!(
                    "Lehman's theorem: the vertices fall into {parts} parts, and the edges between parts number \
                     {edges}. {maker} needs {needed} of those, so {breaker} wins by claiming them."
                );
            }
        };
        format!(
            "Lehman's theorem: {maker} wins with no wasted claim, {tree} in all, since the board has {trees}."
        )
    }

    /// Matroid partition. Each pass finds many augmenting paths, and keeps those that still work.
    fn of(graph: &Stored) -> Option<Self> {
        let (n, mut edges) = (graph.vertices(), graph.edges().to_vec());
        edges.shuffle(&mut Pcg32::seed_from_u64(0));
        let mut components = [Components::new(n), Components::new(n)];
        let mut homes = Vec::from_iter(edges.iter().map(|&edge| (0..2).find(|&i| components[i].join(edge))));
        let mut clumps = Components::new(n);
        for pass in 0.. {
            let forest = |i| {
                edges
                    .iter()
                    .copied()
                    .enumerate()
                    .filter(|&(index, _)| homes[index] == Some(i))
                    .collect::<Vec<_>>()
            };
            let forests = [0, 1].map(forest);
            if forests[1].len() + 1 == n {
                break;
            } else if pass * (n + edges.len()) > EFFORT {
                return None;
            }
            let rooted = forests.map(|forest| Rooted::new(n, forest.into_iter()));
            let (causes, ends) = explore(&edges, &homes, &rooted);
            if ends.is_empty() {
                let reached =
                    (0..edges.len()).filter(|&index| homes[index].is_none() || causes[index].is_some());
                clumps = Components::of(n, reached.map(|index| edges[index]));
                break;
            }
            let (mut dynamic, mut tried) = (rooted.each_ref().map(Rooted::dynamic), vec![false; edges.len()]);
            for end in ends {
                let path = std::iter::successors(Some(end), |&index| causes[index]);
                let path =
                    Vec::from_iter(path.take_while(|&index| !std::mem::replace(&mut tried[index], true)));
                if path.last().is_some_and(|&source| causes[source].is_none()) {
                    augment(&path, &edges, &mut homes, &mut dynamic);
                }
            }
        }
        let forest = |i| {
            edges.iter().zip(&homes).filter(|(_, home)| **home == Some(i)).map(|(&edge, _)| edge).collect()
        };
        let crosses = |edge: &Edge| clumps.root(edge.ends()[0]) != clumps.root(edge.ends()[1]);
        let (forests, crossing) = ([0, 1].map(forest), edges.iter().copied().filter(crosses).collect());
        Some(Self { vertices: n, forests, cut: (crossing, clumps.count()) })
    }
}

/// A breadth-first search from the edges in neither forest. Returns for each edge reached the one that can take its
/// place, and the edges reached that fit into the second forest as it is.
fn explore(
    edges: &[Edge],
    homes: &[Option<usize>],
    forests: &[Rooted; 2],
) -> (Vec<Option<usize>>, Vec<usize>) {
    let n = forests[0].roots.len() as Vertex;
    let (mut causes, mut ends) = (vec![None; edges.len()], Vec::new());
    // For each vertex, an ancestor to which all edges have been reached.
    let mut tops = [(); 2].map(|()| Vec::from_iter(0..n));
    let top = |tops: &mut [Vertex], mut v: Vertex| {
        while tops[v as usize] != v {
            tops[v as usize] = tops[tops[v as usize] as usize];
            v = tops[v as usize];
        }
        v
    };
    let mut queue =
        std::collections::VecDeque::from_iter((0..edges.len()).filter(|&index| homes[index].is_none()));
    while let Some(index) = queue.pop_front() {
        for i in [1, 0].into_iter().filter(|&i| homes[index] != Some(i)) {
            let (Rooted { parents, depths, roots }, tops) = (&forests[i], &mut tops[i]);
            let [mut u, mut v] = edges[index].ends().map(|end| top(tops, end));
            if roots[u as usize] != roots[v as usize] {
                ends.push(index);
                break;
            }
            while u != v {
                if depths[u as usize] < depths[v as usize] {
                    (u, v) = (v, u);
                }
                let (parent, reached) =
                    parents[u as usize].expect("the deeper of two vertices of a tree is no root");
                (causes[reached], tops[u as usize]) = (Some(index), parent);
                queue.push_back(reached);
                u = top(tops, u);
            }
        }
    }
    (causes, ends)
}

/// Moves the first edge of `path` into the second forest, and each other into the place of the one before, unless
/// that closes a cycle.
fn augment(path: &[usize], edges: &[Edge], homes: &mut [Option<usize>], forests: &mut [Forest; 2]) {
    let old = || path.iter().filter_map(|&index| Some((index, homes[index]?)));
    let new = Vec::from_iter(path.iter().copied().zip([1].into_iter().chain(old().map(|(_, home)| home))));
    old().for_each(|(index, home)| forests[home].cut(edges[index]));
    let linked = new.iter().take_while(|&&(index, home)| forests[home].link(edges[index])).count();
    if linked < new.len() {
        new[..linked].iter().for_each(|&(index, home)| forests[home].cut(edges[index]));
        old().for_each(|(index, home)| _ = forests[home].link(edges[index]));
    } else {
        new.into_iter().for_each(|(index, home)| homes[index] = Some(home));
    }
}

/// The board, or if it is implicit a sparse part that is likely to hold two trees.
fn sample(board: &Graph) -> Option<std::sync::Arc<Stored>> {
    let n = board.vertices() as Vertex;
    let hubs = |starts: [Vertex; 2]| starts.into_iter().flat_map(|start| (start..n).take(SAMPLED / 2));
    let stars =
        |starts| hubs(starts).flat_map(|u| board.neighbours(u).map(move |v| Edge::new(u, v))).collect();
    let mut edges: Vec<Edge> = match board {
        Graph::Stored(graph) => return Some(graph.clone()),
        Graph::Complete(_) => stars([0, n]),
        Graph::Bipartite(a, _) => stars([0, *a as Vertex]),
        Graph::Gnp(graph) if (n as usize * SAMPLED) as f64 > EFFORT as f64 * graph.p() => return None,
        Graph::Gnp(_) => {
            let next = |u| {
                (u + 1..n).chain(0..u).filter(move |&v| board.has_edge(u, v)).map(move |v| Edge::new(u, v))
            };
            (0..n).flat_map(|u| next(u).take(SAMPLED)).collect()
        }
    };
    edges.sort_unstable();
    edges.dedup();
    Some(Stored::new(n as usize, edges).into())
}
