//! The spanning subgraphs of a given minimum degree and connectivity that a side can complete.

use std::ops::ControlFlow::{self, Continue};

use crate::board::Board;
use crate::completions::Visit;
use crate::{Set, View};

pub(crate) struct Spanning<'a> {
    pub board: &'a Board,
    pub degree: usize,
    pub connectivity: usize,
}

impl Spanning<'_> {
    /// For each minimal way to complete `view` with at most `budget` elements, a minimal winning set.
    pub fn completions(&self, view: View, budget: usize, visit: Visit) -> ControlFlow<()> {
        let mut stack = vec![(Set::EMPTY, view.open)];
        while let Some((added, mut open)) = stack.pop() {
            let edges = view.owned | added;
            if added.len() + self.fewest_missing(edges) > budget || !self.holds(edges | open) {
                continue;
            }
            if let Some(demand) = self.demand(edges) {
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
        Continue(())
    }

    fn holds(&self, edges: Set) -> bool {
        self.demand(edges).is_none()
    }

    /// A new edge raises two degrees and joins two components.
    fn fewest_missing(&self, edges: Set) -> usize {
        let lack = |&star: &Set| self.degree.saturating_sub((star & edges).len());
        let parts =
            if self.connectivity > 0 { self.board.components(edges, self.board.vertices()).len() } else { 1 };
        self.board.stars.iter().map(lack).sum::<usize>().div_ceil(2).max(parts - 1)
    }

    /// Unless `edges` hold a winning set, other edges of which each one has at least one.
    fn demand(&self, edges: Set) -> Option<Set> {
        let thin = self.board.stars.iter().find(|&&star| (star & edges).len() < self.degree);
        thin.map(|&star| star & !edges).or_else(|| self.cut(edges, Set::EMPTY, 0))
    }

    /// The edges across a separation by `removed` and more vertices from `next` on, fewer than the connectivity.
    fn cut(&self, edges: Set, removed: Set, next: usize) -> Option<Set> {
        if removed.len() >= self.connectivity {
            return None;
        }
        let (board, left) = (self.board, self.board.vertices() & !removed);
        let side = Set::from_iter(board.component(edges & !board.touching(removed), left.members().next()?));
        if side != left {
            return Some(board.touching(side) & board.touching(left & !side));
        }
        (next..board.names.len()).find_map(|v| self.cut(edges, removed | Set::single(v), v + 1))
    }
}
