//! Enforcer's strategy for `connected`, from Q + 1 edge-disjoint spanning trees.
//!
//! He claims the edges outside the trees first, and then any edge of a tree but the first. From then on Avoider
//! finds only edges of the trees free. Each claim of hers joins two components and so puts at most Q edges out of
//! the other trees, which he takes at once. So the trees never lack more than Q edges together, the first stays
//! whole, and her edges span in the end.

use posgame_game::{Case, Element, Game, Move, Player, Position, Side, Stop, View};
use posgame_graphs::search::Components;
use posgame_graphs::{Edge, Vertex};
use rustc_hash::FxHashMap;

use super::packing::Packing;
use crate::link_cut::Forest;

static OUTSIDE: Case = Case { stage: "trees", name: "outside", why: "takes an edge that no tree needs" };
static SPEND: Case = Case { stage: "trees", name: "spend", why: "takes an edge of a tree that he can spare" };

/// Keeps forests of Avoider's and free edges, which share only a spanning forest of hers.
pub struct Enforcer {
    trees: Vec<Forest>,
    /// The tree of each free edge that lies in one.
    homes: FxHashMap<Edge, usize>,
    components: Components,
    /// Edges that lie in no tree, and the vertices at which more are still to be sought.
    outside: (Vec<Edge>, std::ops::Range<Vertex>),
    /// The edges that the trees began with, those of the first at the bottom.
    spare: Vec<Edge>,
}

impl Enforcer {
    pub fn new(game: &Game, packing: Packing) -> Self {
        let ((trees, homes), n) = (packing.dynamic(), game.board.vertices());
        let outside = (Vec::new(), 0..n as Vertex);
        Self { trees, homes, components: Components::new(n), outside, spare: packing.forests.concat() }
    }
}

impl Player for Enforcer {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let (edges, vertices) = &mut self.outside;
        loop {
            if let Some(element) = edges.pop() {
                if view.position.owner(element).is_none() && !self.homes.contains_key(&element) {
                    return Ok(Move { element, case: Some(&OUTSIDE) });
                }
            } else if let Some(v) = vertices.next() {
                edges.extend(view.game.board.neighbours(v).take_while(|&u| u < v).map(|u| Edge::new(u, v)));
            } else {
                let spare =
                    std::iter::from_fn(|| self.spare.pop()).find(|edge| self.homes.contains_key(edge));
                return Ok(Move { element: spare.ok_or(Stop::Quit)?, case: Some(&SPEND) });
            }
        }
    }

    fn observe(&mut self, _game: &Game, _position: &Position, side: Side, element: Element) {
        let (home, [u, v]) = (self.homes.remove(&element), element.ends());
        if side == Side::Breaker {
            return home.into_iter().for_each(|home| self.trees[home].cut(element));
        } else if !self.components.separates(element) {
            return;
        }
        for (_, tree) in self.trees.iter_mut().enumerate().filter(|&(index, _)| Some(index) != home) {
            if !tree.link(element) {
                // The edge by which the cycle leaves the component of `u` is free.
                let freed = tree.crossing(u, v, |w| self.components.separates(Edge::new(u, w)));
                tree.cut(freed);
                tree.link(element);
                self.homes.remove(&freed);
                self.outside.0.push(freed);
            }
        }
        self.components.join(element);
    }
}
