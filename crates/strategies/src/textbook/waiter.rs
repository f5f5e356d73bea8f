//! Both sides of `connected` under Waiter-Client rules.

use std::collections::VecDeque;

use posgame_game::{Case, Element, Game, Move, Player, Position, Stop, View};
use posgame_graphs::search::Components;
use posgame_graphs::{Edge, Vertex};

use super::lehman::cut;
use super::packing::Packing;
use crate::link_cut::Forest;
use crate::rules::{Plan, no_claim};

const fn case(name: &'static str, why: &'static str) -> Case {
    Case { stage: "trees", name, why }
}

static CLIMB: Case = case("ladder", "offers edges from Client's tree to vertices outside it");
static EXCHANGE: Case = case("exchange", "offers an edge of each tree that could take the other's place");
static INSIDE: Case = case("inside", "keeps an edge inside a part, if there is one");

/// Grows Client's tree in K_n, for n ≥ 2k and offers of k edges.
///
/// Round i < k offers all i edges between the tree and a vertex that is new to the offers, and the one edge of each
/// of k - i others. Those that Client refuses start again with the edge to his newest vertex. So the first k - 1
/// rounds leave vertices with 1, 2, ..., k - 1 edges, and from then on the one that has waited longest has k.
pub struct Ladder {
    tree: Vec<Vertex>,
    /// The vertices outside, each with the index in `tree` from which its edges are free. Those increase.
    queue: VecDeque<(Vertex, usize)>,
    offered: Vec<Vertex>,
}

impl Ladder {
    pub fn new(n: usize) -> Self {
        Self { tree: vec![0], queue: (1..n as Vertex).map(|v| (v, 0)).collect(), offered: Vec::new() }
    }
}

impl Plan for Ladder {
    fn offer(&mut self, _game: &Game, _position: &Position, size: usize) -> Option<Vec<Element>> {
        let mut offer = Vec::new();
        while offer.len() < size {
            let (v, from) = if offer.is_empty() { self.queue.pop_front() } else { self.queue.pop_back() }?;
            offer.extend(self.tree[from..].iter().take(size - offer.len()).map(|&u| Edge::new(u, v)));
            self.offered.push(v);
        }
        Some(offer)
    }

    fn observe(&mut self, _position: &Position, kept: Edge) -> Option<()> {
        let new = self.offered.swap_remove(self.offered.iter().position(|&v| kept.touches(v))?);
        self.queue.extend(self.offered.drain(..).map(|v| (v, self.tree.len())));
        self.tree.push(new);
        Some(())
    }

    fn case(&self) -> &'static Case {
        &CLIMB
    }
}

/// Keeps two spanning trees of Client's and free edges, which share only his. Each round adds one to both.
pub struct Exchange {
    trees: Vec<Forest>,
    /// The free edges of the first tree.
    spare: Vec<Edge>,
}

impl Exchange {
    pub fn new(mut packing: Packing) -> Self {
        Self { trees: packing.dynamic().0, spare: packing.forests.swap_remove(0) }
    }
}

impl Plan for Exchange {
    fn offer(&mut self, _game: &Game, _position: &Position, _size: usize) -> Option<Vec<Element>> {
        let first = self.spare.pop()?;
        let second = cut(&mut self.trees, first, 0);
        self.trees[1].cut(second);
        Some(vec![first, second])
    }

    fn observe(&mut self, _position: &Position, kept: Edge) -> Option<()> {
        self.trees.iter_mut().all(|tree| tree.link(kept)).then_some(())
    }

    fn case(&self) -> &'static Case {
        &EXCHANGE
    }
}

/// Client, with a partition that has too few edges between its parts.
pub struct Insider(pub Components);

impl Player for Insider {
    fn claim(&mut self, _view: &View) -> Result<Move, Stop> {
        no_claim()
    }

    fn pick(&mut self, _view: &View, offer: &[Element]) -> Result<Move, Stop> {
        let kept = offer.iter().min_by_key(|&&edge| self.0.separates(edge));
        Ok(Move { element: *kept.ok_or(Stop::Quit)?, case: Some(&INSIDE) })
    }

    fn is_positional(&self) -> bool {
        true
    }
}
