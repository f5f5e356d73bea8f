//! Games like Hex: a chain of cells must join two borders.

use std::collections::VecDeque;

use posgame_graphs::{Adjacency, Edge, Stored, Vertex};

use super::Stones;
use super::hypergraph::distinct;
use crate::{BySide, Side};

/// A graph on the cells `0..n` and two *terminals*, `n` and `n + 1`, whose neighbours are the two borders.
/// A winning set is the cells of a path between the terminals.
#[derive(Clone, Debug)]
pub struct Connection {
    stones: Stones,
    graph: Stored,
    least: BySide<Option<usize>>,
}

/// A [`Connection`] for one side, with its initial stones contracted and the other's deleted. Cells keep their
/// numbers, and those with a stone occur nowhere. Every list is in increasing order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reduced {
    /// The neighbours of each cell.
    pub neighbours: Vec<Vec<Vertex>>,
    /// The cells on each border.
    pub borders: [Vec<Vertex>; 2],
    /// Whether the borders are joined before the first ply.
    pub joined: bool,
}

impl Connection {
    /// A board with a cell for each entry of `stones`. `edges` may repeat and may end at the terminals.
    pub fn new(stones: Stones, mut edges: Vec<Edge>, borders: [Vec<Vertex>; 2]) -> Self {
        let n = stones.len();
        for (border, terminal) in borders.into_iter().zip(n as Vertex..) {
            edges.extend(border.into_iter().map(|v| Edge::new(v, terminal)));
        }
        edges.retain(|edge| edge.as_cell().is_none());
        let graph = Stored::new(n + 2, distinct(edges));
        let mut connection = Self { stones, graph, least: BySide::default() };
        connection.least = BySide::from_fn(|side| {
            let chain = connection.shortest_chain(side, |v| connection.stones[v as usize])?;
            Some(chain.into_iter().filter(|&v| connection.stones[v as usize].is_none()).count())
        });
        connection
    }

    /// The number of cells, those with an initial stone included.
    pub fn cells(&self) -> usize {
        self.stones.len()
    }

    /// The initial stones.
    pub fn stones(&self) -> &[Option<Side>] {
        &self.stones
    }

    /// The graph on the cells and the terminals.
    pub fn graph(&self) -> &Stored {
        &self.graph
    }

    /// The two vertices of the [graph](Self::graph) that are no cells.
    pub fn terminals(&self) -> [Vertex; 2] {
        [0, 1].map(|i| (self.cells() + i) as Vertex)
    }

    /// The fewest claims with which `side` joins the borders, if the initial stones allow it.
    pub fn least_claims(&self, side: Side) -> Option<usize> {
        self.least[side]
    }

    /// The cells, in order, of a chain for `side` with the fewest free cells, given the `owner` of each cell.
    pub fn shortest_chain(&self, side: Side, owner: impl Fn(Vertex) -> Option<Side>) -> Option<Vec<Vertex>> {
        let [source, target] = self.terminals();
        let mut parents = vec![None; self.graph.vertices()];
        parents[target as usize] = Some(target);
        // The cost lies in the cells, so the first visit to one is the cheapest.
        let mut queue = VecDeque::from([target]);
        while let Some(v) = queue.pop_front() {
            for &w in self.graph.neighbours(v) {
                if w == source {
                    let chain = std::iter::successors(Some(v), |&u| parents[u as usize]);
                    return Some(chain.take_while(|&u| u != target).collect());
                }
                if parents[w as usize].is_none() {
                    parents[w as usize] = Some(v);
                    match owner(w) {
                        None => queue.push_back(w),
                        Some(owner) if owner == side => queue.push_front(w),
                        Some(_) => {}
                    }
                }
            }
        }
        None
    }

    /// The game that is left to `side`. The free cells around a group of its stones become a clique.
    pub fn reduced(&self, side: Side) -> Reduced {
        let (n, [source, target]) = (self.cells(), self.terminals());
        let stone = |v: Vertex| self.stones.get(v as usize).copied().unwrap_or(Some(side));
        let around = |v| self.graph.neighbours(v).iter().copied();
        let free_around = |v| around(v).filter(|&w| stone(w).is_none());
        let mut neighbours: Vec<Vec<Vertex>> =
            (0..n as Vertex).map(|v| free_around(v).filter(|_| stone(v).is_none()).collect()).collect();
        let (mut seen, mut borders, mut joined) = (vec![false; n + 2], [Vec::new(), Vec::new()], false);
        for start in [source, target].into_iter().chain(0..source) {
            if stone(start) != Some(side) || std::mem::replace(&mut seen[start as usize], true) {
                continue;
            }
            let (mut stack, mut rim) = (vec![start], Vec::new());
            while let Some(v) = stack.pop() {
                joined |= (start, v) == (source, target);
                rim.extend(free_around(v));
                let own = around(v).filter(|&w| stone(w) == Some(side));
                stack.extend(own.filter(|&w| !std::mem::replace(&mut seen[w as usize], true)));
            }
            let rim = distinct(rim);
            match start.checked_sub(source) {
                Some(border) => borders[border as usize] = rim,
                None => {
                    rim.iter().for_each(|&v| neighbours[v as usize].extend(rim.iter().filter(|&&w| w != v)))
                }
            }
        }
        Reduced { neighbours: neighbours.into_iter().map(distinct).collect(), borders, joined }
    }
}
