//! The spanning subgraphs of a given minimum degree and connectivity that a side can complete.

use std::ops::ControlFlow;

use crate::board::Board;
use crate::completions::{Fuel, Visit};
use crate::{Set, View};

pub(crate) struct Spanning<'a> {
    pub board: &'a Board,
    pub degree: usize,
    pub connectivity: usize,
    pub fuel: &'a mut Fuel,
}

impl Spanning<'_> {
    /// For each minimal way to complete `view` with at most `budget` elements, a minimal winning set.
    pub fn completions(&mut self, view: View, budget: usize, visit: Visit) -> ControlFlow<()> {
        let mut stack = vec![(Set::EMPTY, view.open)];
        while let Some((added, mut open)) = stack.pop() {
            self.fuel.burn(self.board.names.len() as u64)?;
            let edges = view.owned | added;
            if added.len() + self.fewest_missing(edges) > budget {
                continue;
            }
            if let Some(demand) = self.demand(edges) {
                if added.len() == budget || !self.holds(edges | open) {
                    continue;
                }
                for edge in (demand & open).members().map(Set::single) {
                    open &= !edge;
                    stack.push((added | edge, open));
                }
            } else if added.members().all(|edge| !self.holds(edges & !Set::single(edge))) {
                let drop = |set: Set, edge| {
                    Some(set & !Set::single(edge)).filter(|&less| self.holds(less)).unwrap_or(set)
                };
                visit(view.owned.members().fold(edges, drop))?;
            }
        }
        self.fuel.burn(0)
    }

    fn holds(&mut self, edges: Set) -> bool {
        self.demand(edges).is_none()
    }

    /// A new edge raises two degrees and joins two components.
    fn fewest_missing(&self, edges: Set) -> usize {
        let lack = |&star: &Set| self.degree.saturating_sub((star & edges).len());
        let (mut left, mut parts) = (self.board.vertices(), 0usize);
        if self.connectivity > 0 {
            let rows = self.rows(edges);
            while !left.is_empty() {
                (left, parts) = (unreached(&rows, left), parts + 1);
            }
        }
        self.board.stars.iter().map(lack).sum::<usize>().div_ceil(2).max(parts.saturating_sub(1))
    }

    /// Unless `edges` hold a winning set, other edges of which each one has at least one.
    fn demand(&mut self, edges: Set) -> Option<Set> {
        let thin = self.board.stars.iter().find(|&&star| (star & edges).len() < self.degree);
        thin.map(|&star| star & !edges).or_else(|| {
            let most = self.connectivity.checked_sub(1)?;
            self.cut(&self.rows(edges), self.board.vertices(), most, 0)
        })
    }

    /// The edges across a separation of the vertices `left`, once at `most` so many from `next` on are removed.
    fn cut(&mut self, rows: &[Set], left: Set, most: usize, next: usize) -> Option<Set> {
        if self.fuel.burn(rows.len() as u64).is_break() {
            // Nothing holds from here on, and the search breaks off.
            return Some(Set::EMPTY);
        }
        let side = unreached(rows, left);
        if !side.is_empty() {
            return Some(self.board.touching(side) & self.board.touching(left & !side));
        }
        let most = most.checked_sub(1)?;
        (next..rows.len()).find_map(|v| self.cut(rows, left & !Set::single(v), most, v + 1))
    }

    /// The neighbours of each vertex along `edges`.
    fn rows(&self, edges: Set) -> Vec<Set> {
        let mut rows = vec![Set::EMPTY; self.board.names.len()];
        for [u, v] in edges.members().map(|edge| self.board.ends[edge]) {
            rows[u] |= Set::single(v);
            rows[v] |= Set::single(u);
        }
        rows
    }
}

/// Those of `vertices` that no path among them joins to the first.
fn unreached(rows: &[Set], mut vertices: Set) -> Set {
    let mut layer = Set::from_iter(vertices.members().next());
    while !layer.is_empty() {
        vertices &= !layer;
        layer = layer.members().fold(Set::EMPTY, |next, v| next | rows[v]) & vertices;
    }
    vertices
}
