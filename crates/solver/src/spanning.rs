//! The minimal spanning subgraphs with a given connectivity or minimum degree.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::board::Board;
use crate::table::{Budget, Exhausted};
use crate::word::Word;

/// A property that survives the adding of edges. The board has more than k ≥ 1 vertices.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Spanning {
    MinDegree(usize),
    Connected(usize),
}

impl Spanning {
    /// Shows `visit` each minimal subgraph of `board` with this property.
    pub fn list<W: Word>(
        self,
        board: &Board,
        budget: &mut Budget,
        visit: impl FnMut(W) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Exhausted> {
        let mut listing = Listing { property: self, board, stars: board.stars(), budget, visit };
        let all = board.all();
        for (u, v) in (0..board.vertices()).flat_map(|v| (0..v).map(move |u| (u, v))) {
            if !listing.suffices(all, [u, v])? {
                return Ok(Continue(()));
            }
        }
        listing.decide(W::EMPTY, all)
    }
}

struct Listing<'a, W, F> {
    property: Spanning,
    board: &'a Board,
    stars: Vec<W>,
    budget: &'a mut Budget,
    visit: F,
}

impl<W: Word, F: FnMut(W) -> ControlFlow<()>> Listing<'_, W, F> {
    /// Takes or leaves each `open` edge. Together with those `taken`, they have the property.
    fn decide(&mut self, taken: W, open: W) -> Result<ControlFlow<()>, Exhausted> {
        if open.is_empty() {
            return Ok((self.visit)(taken));
        }
        let (ends, edge, open) =
            (self.board.ends()[open.first()], W::single(open.first()), open.without_first());
        if self.all_needed(taken, edge)? && self.decide(taken | edge, open)?.is_break() {
            return Ok(Break(()));
        }
        if self.suffices(taken | open, ends)? { self.decide(taken, open) } else { Ok(Continue(())) }
    }

    /// Whether every edge is still needed once `edge` joins those `taken`.
    fn all_needed(&mut self, taken: W, edge: W) -> Result<bool, Exhausted> {
        // A forest stays one if the new edge is needed.
        let suspects = if self.property == Spanning::Connected(1) { W::EMPTY } else { taken };
        for suspect in edge.elements().chain(suspects.elements()) {
            if self.suffices((taken | edge) & !W::single(suspect), self.board.ends()[suspect])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `edges` give `u` and `v` all that the property asks of them: k edges each, or k disjoint paths.
    fn suffices(&mut self, edges: W, [u, v]: [usize; 2]) -> Result<bool, Exhausted> {
        let (Spanning::MinDegree(k) | Spanning::Connected(k)) = self.property;
        self.budget.spend()?;
        if [u, v].iter().any(|&end| (self.stars[end] & edges).len() < k) {
            return Ok(false);
        }
        if self.property == Spanning::Connected(k) {
            let mut flow = [W::EMPTY; 2];
            for _ in 0..k {
                if !self.augment(edges, [u, v], &mut flow, &mut [[false; 2]; 256], (u, true))? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Looks for one more path from `source` to `sink`, depth first. Each vertex is split into an entrance and an
    /// exit. `flow[0]` holds the edges that paths cross upwards, `flow[1]` those crossed downwards.
    fn augment(
        &mut self,
        edges: W,
        [source, sink]: [usize; 2],
        flow: &mut [W; 2],
        seen: &mut [[bool; 2]; 256],
        (v, at_exit): (usize, bool),
    ) -> Result<bool, Exhausted> {
        if v == sink || std::mem::replace(&mut seen[v][usize::from(at_exit)], true) {
            return Ok(v == sink);
        }
        self.budget.spend()?;
        let board = self.board;
        let other = |edge: usize| board.ends()[edge][0] + board.ends()[edge][1] - v;
        let carries = |flow: &[W; 2], edge, from: usize, to| {
            !(flow[usize::from(from > to)] & W::single(edge)).is_empty()
        };
        let mut used = false;
        for edge in (self.stars[v] & if at_exit { edges } else { flow[0] | flow[1] }).elements() {
            let w = other(edge);
            let enters = carries(flow, edge, w, v);
            used |= enters;
            // From an exit along an unused edge, or from an entrance back along the path that enters.
            let passable = if at_exit { w != source && !carries(flow, edge, v, w) } else { enters };
            if passable && self.augment(edges, [source, sink], flow, seen, (w, !at_exit))? {
                let direction = usize::from((v > w) == at_exit);
                flow[direction] = flow[direction] ^ W::single(edge);
                return Ok(true);
            }
        }
        // Through an unused vertex, or back through a used one.
        if used == at_exit {
            self.augment(edges, [source, sink], flow, seen, (v, !at_exit))
        } else {
            Ok(false)
        }
    }
}
