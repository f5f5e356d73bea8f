//! Edge-disjoint spanning trees, or a partition of the vertices which shows that there are too few.

use std::sync::Arc;

use posgame_graphs::search::Components;
use posgame_graphs::{Adjacency, Edge, Graph, Stored, Vertex};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use rustc_hash::FxHashMap;

use crate::link_cut::Forest;

/// The most steps of all passes together, and the most pairs tried in an implicit G(n, p).
const EFFORT: usize = 600_000_000;
/// The most edges in three or more trees together.
const HELD: usize = 4_000_000;
/// On an implicit board, each tree is sought among about this many edges at each vertex.
const SAMPLED: usize = 4;

/// Edge-disjoint forests, with as many edges as possible if the board is connected. The first is as large as can be.
pub struct Packing {
    vertices: usize,
    pub forests: Vec<Vec<Edge>>,
    /// Unless all span, a partition with too few edges between its parts.
    pub parts: Components,
    /// The edges between its parts, which all lie in the forests.
    pub crossing: Vec<Edge>,
}

impl Packing {
    /// `k` forests of `board`, which has at least 2 vertices.
    pub fn new(board: &Graph, k: usize) -> Result<Self, String> {
        let (n, limit) =
            (board.vertices(), || format!("the search for {k} spanning trees reached its limit"));
        if k > 2 && k.saturating_mul(n) > HELD {
            return Err(limit());
        } else if Self::is_complete_with(board, k) {
            return Ok(Self::spanning(n, (0..k).map(|i| zigzag(n, i)).collect()));
        }
        let sample = sample(board, k).ok_or_else(limit)?;
        let is_whole = board.edge_count() == Some(sample.edge_count() as u64);
        Self::of(&sample, k).filter(|packing| is_whole || packing.shortfall() == 0).ok_or_else(limit)
    }

    /// Whether `board` is complete, and has `k` trees.
    pub fn is_complete_with(board: &Graph, k: usize) -> bool {
        matches!(*board, Graph::Complete(n) if 2 * k <= n)
    }

    /// The edges that the forests lack of spanning trees.
    pub fn shortfall(&self) -> usize {
        self.forests.iter().map(|forest| self.vertices - 1 - forest.len()).sum()
    }

    /// The forests as link-cut trees, and the forest of each of their edges.
    pub fn dynamic(&self) -> (Vec<Forest>, FxHashMap<Edge, usize>) {
        let dynamic =
            |forest: &Vec<Edge>| Rooted::new(self.vertices, forest.iter().copied().enumerate()).dynamic();
        let homes =
            self.forests.iter().zip(0..).flat_map(|(forest, i)| forest.iter().map(move |&edge| (edge, i)));
        (self.forests.iter().map(dynamic).collect(), homes.collect())
    }

    fn spanning(vertices: usize, forests: Vec<Vec<Edge>>) -> Self {
        Self { vertices, forests, parts: Components::new(0), crossing: Vec::new() }
    }

    /// Matroid partition. Each pass finds many augmenting paths, and keeps those that still work.
    fn of(graph: &Stored, k: usize) -> Option<Self> {
        let (n, mut edges) = (graph.vertices(), graph.edges().to_vec());
        edges.shuffle(&mut Pcg32::seed_from_u64(0));
        let mut components = vec![Components::new(n); k];
        let mut homes = Vec::from_iter(edges.iter().map(|&edge| (0..k).find(|&i| components[i].join(edge))));
        for _ in 0..=EFFORT / k / (n + edges.len()) {
            let mut members = vec![Vec::new(); k];
            for (index, home) in homes.iter().enumerate() {
                home.inspect(|&home| members[home].push(index));
            }
            let forests = || members.iter().map(|forest| forest.iter().map(|&index| edges[index]).collect());
            if members.iter().all(|forest| forest.len() + 1 == n) {
                return Some(Self::spanning(n, forests().collect()));
            }
            if components[0].count() > 1 {
                let parts = components.swap_remove(0);
                return Some(Self { vertices: n, forests: forests().collect(), parts, crossing: Vec::new() });
            }
            let root =
                |forest: &Vec<usize>| Rooted::new(n, forest.iter().map(|&index| (index, edges[index])));
            let rooted = Vec::from_iter(members.iter().map(root));
            let (causes, ends) = explore(&edges, &homes, &rooted);
            if ends.is_empty() {
                let reached =
                    (0..edges.len()).filter(|&index| homes[index].is_none() || causes[index].is_some());
                let mut parts = Components::of(n, reached.map(|index| edges[index]));
                let crossing = edges.iter().copied().filter(|&edge| parts.separates(edge)).collect();
                return Some(Self { vertices: n, forests: forests().collect(), parts, crossing });
            }
            let mut dynamic = Vec::from_iter(rooted.iter().map(Rooted::dynamic));
            let mut tried = vec![false; edges.len()];
            for (end, home) in ends {
                let path = std::iter::successors(Some(end), |&index| causes[index]);
                let path =
                    Vec::from_iter(path.take_while(|&index| !std::mem::replace(&mut tried[index], true)));
                if path.last().is_some_and(|&source| causes[source].is_none()) {
                    augment(&path, home, &edges, &mut homes, &mut dynamic);
                }
            }
        }
        None
    }
}

/// A forest with a root in each tree.
struct Rooted {
    /// For each vertex but a root, its parent and the index of the edge to it.
    parents: Vec<Option<(Vertex, usize)>>,
    depths: Vec<u32>,
    roots: Vec<Vertex>,
}

impl Rooted {
    /// The forest of `edges`, each with its index.
    fn new(n: usize, edges: impl Iterator<Item = (usize, Edge)>) -> Self {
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

    fn dynamic(&self) -> Forest {
        Forest::new(self.parents.iter().map(|parent| parent.map(|(v, _)| v)))
    }
}

/// A breadth-first search from the edges in no forest. Returns for each edge reached the one that can take its
/// place, and the edges reached that fit into another forest as it is, with that forest.
fn explore(
    edges: &[Edge],
    homes: &[Option<usize>],
    forests: &[Rooted],
) -> (Vec<Option<usize>>, Vec<(usize, usize)>) {
    let (n, k) = (forests[0].roots.len() as Vertex, forests.len());
    let (mut causes, mut ends) = (vec![None; edges.len()], Vec::new());
    // For each vertex, an ancestor to which all edges have been reached.
    let mut tops = vec![Vec::from_iter(0..n); k];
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
        // Edges start at different forests, so that they do not all compete for one gap.
        for i in (index..index + k).map(|i| i % k).filter(|&i| homes[index] != Some(i)) {
            let (Rooted { parents, depths, roots }, tops) = (&forests[i], &mut tops[i]);
            let [mut u, mut v] = edges[index].ends().map(|end| top(tops, end));
            if roots[u as usize] != roots[v as usize] {
                ends.push((index, i));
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

/// Moves the first edge of `path` into the forest `home`, and each other into the place of the one before, unless
/// that closes a cycle.
fn augment(path: &[usize], home: usize, edges: &[Edge], homes: &mut [Option<usize>], forests: &mut [Forest]) {
    let old = || path.iter().filter_map(|&index| Some((index, homes[index]?)));
    let new = Vec::from_iter(path.iter().copied().zip([home].into_iter().chain(old().map(|(_, home)| home))));
    old().for_each(|(index, home)| forests[home].cut(edges[index]));
    let linked = new.iter().take_while(|&&(index, home)| forests[home].link(edges[index])).count();
    if linked < new.len() {
        new[..linked].iter().for_each(|&(index, home)| forests[home].cut(edges[index]));
        old().for_each(|(index, home)| _ = forests[home].link(edges[index]));
    } else {
        new.into_iter().for_each(|(index, home)| homes[index] = Some(home));
    }
}

/// Tree `i` of Walecki's ⌊n/2⌋: the path i, i + 1, i - 1, i + 2, ... round an even circle, and any last vertex at i.
fn zigzag(n: usize, i: usize) -> Vec<Edge> {
    let circle = n - n % 2;
    let at = |step: usize| {
        ((if step % 2 == 1 { i + step.div_ceil(2) } else { i + circle - step / 2 }) % circle) as Vertex
    };
    let last = (circle < n).then(|| Edge::new(at(0), circle as Vertex));
    (1..circle).map(|step| Edge::new(at(step - 1), at(step))).chain(last).collect()
}

/// The board, or if it is implicit a sparse part that is likely to hold `k` trees.
fn sample(board: &Graph, k: usize) -> Option<Arc<Stored>> {
    let (n, degree) = (board.vertices() as Vertex, SAMPLED * k);
    let mut edges: Vec<Edge> = match board {
        Graph::Stored(_) | Graph::Complete(_) => return board.to_stored().ok(),
        Graph::Bipartite(a, _) => {
            let hubs = [0, *a as Vertex].into_iter().flat_map(|start| (start..n).take(degree / 2));
            hubs.flat_map(|u| board.neighbours(u).map(move |v| Edge::new(u, v))).collect()
        }
        Graph::Gnp(graph) if (2 * n as usize * degree) as f64 > EFFORT as f64 * graph.p() => return None,
        Graph::Gnp(_) => {
            let next = |u| {
                (u + 1..n).chain(0..u).filter(move |&v| board.has_edge(u, v)).map(move |v| Edge::new(u, v))
            };
            (0..n).flat_map(|u| next(u).take(degree)).collect()
        }
    };
    edges.sort_unstable();
    edges.dedup();
    Some(Stored::new(n as usize, edges).into())
}
