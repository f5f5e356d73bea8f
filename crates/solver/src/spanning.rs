//! The minimal spanning subgraphs with a given connectivity or minimum degree.

use crate::backtrack::{Backtrack, Demand};
use crate::board::Board;
use crate::word::Word;

/// A property that survives the adding of edges. The board has more than k ≥ 1 vertices.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Spanning {
    MinDegree(usize),
    Connected(usize),
}

/// Takes or leaves each edge in turn, the owned ones first.
pub(crate) struct Subgraphs<'a, W> {
    property: Spanning,
    board: &'a Board,
    stars: Vec<W>,
    demand: Demand<W>,
}

impl<W: Word> Backtrack<W> for Subgraphs<'_, W> {
    /// The edges taken, and those not yet decided. Together they have the property.
    type State = (W, W);

    const STEPS_A_NODE: u64 = 1;

    fn root(&mut self) -> Option<(W, W)> {
        let (Spanning::MinDegree(k) | Spanning::Connected(k)) = self.property;
        let all = self.demand.owned | self.demand.free;
        let mut pairs = (0..k).flat_map(|u| (u + 1..self.board.vertices()).map(move |v| [u, v]));
        (self.in_reach(W::EMPTY, all) && pairs.all(|pair| self.suffices(all, pair)))
            .then_some((W::EMPTY, all))
    }

    fn expand(&mut self, (taken, open): (W, W), children: &mut Vec<(W, W)>) -> Option<W> {
        let Some(next) = (open & self.demand.owned).elements().chain(open.elements()).next() else {
            return Some(taken);
        };
        let (edge, open) = (W::single(next), open & !W::single(next));
        if self.in_reach(taken, open) && self.suffices(taken | open, self.board.ends()[next]) {
            children.push((taken, open));
        }
        if self.in_reach(taken | edge, open) && self.all_needed(taken, edge) {
            children.push((taken | edge, open));
        }
        None
    }
}

impl<'a, W: Word> Subgraphs<'a, W> {
    pub fn new(property: Spanning, board: &'a Board, demand: Demand<W>) -> Self {
        Self { property, board, stars: board.stars(), demand }
    }

    /// Whether the claims left could make up the degrees, and the size of a spanning tree.
    fn in_reach(&self, taken: W, open: W) -> bool {
        let (Spanning::MinDegree(k) | Spanning::Connected(k)) = self.property;
        let at_hand = taken | open & self.demand.owned;
        let degrees: usize = self.stars.iter().map(|&star| k.saturating_sub((star & at_hand).len())).sum();
        let tree = if self.property == Spanning::MinDegree(k) { 0 } else { self.board.vertices() - 1 };
        let lacking = degrees.div_ceil(2).max(tree.saturating_sub(at_hand.len()));
        (taken & self.demand.free).len() + lacking <= self.demand.claims
    }

    /// Whether every edge is still needed once `edge` joins those `taken`.
    fn all_needed(&self, taken: W, edge: W) -> bool {
        // A forest stays one if the new edge is needed.
        let suspects = if self.property == Spanning::Connected(1) { W::EMPTY } else { taken };
        let needed =
            |suspect| !self.suffices((taken | edge) & !W::single(suspect), self.board.ends()[suspect]);
        edge.elements().chain(suspects.elements()).all(needed)
    }

    /// Whether `edges` give `u` and `v` all that the property asks of them: k edges each, or k disjoint paths.
    fn suffices(&self, edges: W, [u, v]: [usize; 2]) -> bool {
        let (Spanning::MinDegree(k) | Spanning::Connected(k)) = self.property;
        let mut flow = [W::EMPTY; 2];
        [u, v].iter().all(|&end| (self.stars[end] & edges).len() >= k)
            && (self.property == Spanning::MinDegree(k)
                || (0..k).all(|_| self.augment(edges, [u, v], &mut flow, &mut [[false; 2]; 256], (u, true))))
    }

    /// Looks for one more path from `source` to `sink`, depth first. Each vertex is split into an entrance and an
    /// exit. `flow[0]` holds the edges that paths cross upwards, `flow[1]` those crossed downwards.
    fn augment(
        &self,
        edges: W,
        [source, sink]: [usize; 2],
        flow: &mut [W; 2],
        seen: &mut [[bool; 2]; 256],
        (v, at_exit): (usize, bool),
    ) -> bool {
        if v == sink || std::mem::replace(&mut seen[v][usize::from(at_exit)], true) {
            return v == sink;
        }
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
            if passable && self.augment(edges, [source, sink], flow, seen, (w, !at_exit)) {
                let direction = usize::from((v > w) == at_exit);
                flow[direction] = flow[direction] ^ W::single(edge);
                return true;
            }
        }
        // Through an unused vertex, or back through a used one.
        used == at_exit && self.augment(edges, [source, sink], flow, seen, (v, !at_exit))
    }
}
