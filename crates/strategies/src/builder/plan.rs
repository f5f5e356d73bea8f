//! A partial embedding of the target, and the changes that rearrange it.
//!
//! A *node* is a vertex of the target. A *hole* is an edge between placed nodes whose image she does not own.

use std::sync::Arc;

use posgame_graphs::{Adjacency, Edge, Stored, Vertex};
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use crate::table::Table;

pub type Node = Vertex;

const NONE: u32 = u32::MAX;

#[derive(Clone)]
pub struct Plan {
    pub target: Arc<Stored>,
    /// The board vertices that hold no node.
    pub unused: Vec<Vertex>,
    images: Vec<Vertex>,
    nodes: Vec<Node>,
    /// Where each unused vertex is in `unused`.
    slots: Vec<u32>,
}

#[derive(Clone, Copy)]
pub enum Change {
    /// Puts a placed node on a vertex. Any node there goes to the vertex left empty.
    Swap(Node, Vertex),
    /// Reverses the bare path that starts at `first`, leads away from `before` and ends at `last`.
    Reverse { before: Node, first: Node, last: Node },
}

impl Plan {
    pub fn new(table: Table, target: Arc<Stored>, draft: Vec<Option<Vertex>>, rng: &mut Pcg32) -> Self {
        let n = table.vertices().len();
        let images = vec![NONE; target.vertices()];
        let mut plan = Self { target, unused: Vec::new(), images, nodes: vec![NONE; n], slots: vec![0; n] };
        for (node, v) in (0..).zip(draft).filter_map(|(node, v)| Some((node, v?))) {
            plan.seat(node, v);
        }
        plan.unused = table.vertices().filter(|&v| plan.node(v).is_none()).collect();
        plan.unused.shuffle(rng);
        (0..).zip(&plan.unused).for_each(|(slot, &v)| plan.slots[v as usize] = slot);
        plan
    }

    pub fn image(&self, node: Node) -> Option<Vertex> {
        Some(self.images[node as usize]).filter(|&v| v != NONE)
    }

    pub fn node(&self, v: Vertex) -> Option<Node> {
        Some(self.nodes[v as usize]).filter(|&node| node != NONE)
    }

    /// The image of a placed node.
    pub fn at(&self, node: Node) -> Vertex {
        self.images[node as usize]
    }

    /// The image of an edge between placed nodes.
    pub fn carry(&self, edge: Edge) -> Edge {
        edge.ends().map(|node| self.at(node)).into()
    }

    /// Whether he has the time to cut off more vertices like `v` than she can spare.
    pub fn needs(&self, table: Table, v: Vertex) -> bool {
        let spare = self.nodes.len() - self.images.len();
        spare * table.degree(v) <= table.bias().saturating_mul(2 * self.target.edge_count())
    }

    pub fn degree(&self, node: Node) -> usize {
        self.target.neighbours(node).len()
    }

    /// The neighbours of `node` that are placed.
    pub fn anchors(&self, node: Node) -> impl Iterator<Item = Node> + Clone + '_ {
        self.target.neighbours(node).iter().copied().filter(|&other| self.image(other).is_some())
    }

    /// The holes at a placed node.
    pub fn holes<'a>(&'a self, table: Table<'a>, node: Node) -> impl Iterator<Item = Edge> + 'a {
        let missing = move |&other: &Node| !table.owns(self.at(node), self.at(other));
        self.anchors(node).filter(missing).map(move |other| Edge::new(node, other))
    }

    /// The placed node that follows `node` on a bare path, coming from `before`.
    pub fn after(&self, before: Node, node: Node) -> Option<Node> {
        self.anchors(node).find(|&other| other != before)
    }

    /// The whole embedding, with the nodes not yet placed on any unused vertices.
    pub fn embedding(&self) -> Vec<Vertex> {
        let mut unused = self.unused.iter().copied();
        self.images.iter().filter_map(|&v| if v == NONE { unused.next() } else { Some(v) }).collect()
    }

    fn seat(&mut self, node: Node, v: Vertex) {
        self.images[node as usize] = v;
        self.nodes[v as usize] = node;
    }

    /// Puts a new node on an unused vertex.
    pub fn place(&mut self, node: Node, v: Vertex) {
        let slot = self.slots[v as usize];
        self.unused.swap_remove(slot as usize);
        if let Some(&moved) = self.unused.get(slot as usize) {
            self.slots[moved as usize] = slot;
        }
        self.seat(node, v);
    }

    /// Makes a change, and returns the one that takes it back.
    pub fn apply(&mut self, change: Change) -> Change {
        match change {
            Change::Swap(node, v) => {
                let old = self.at(node);
                if let Some(other) = self.node(v) {
                    self.seat(other, old);
                } else {
                    let slot = self.slots[v as usize];
                    (self.unused[slot as usize], self.slots[old as usize]) = (old, slot);
                    self.nodes[old as usize] = NONE;
                }
                self.seat(node, v);
                Change::Swap(node, old)
            }
            Change::Reverse { before, first, last } => {
                let step = |&(from, node): &(Node, Node)| {
                    Some((node, self.after(from, node).filter(|_| node != last)?))
                };
                let path: Vec<_> =
                    std::iter::successors(Some((before, first)), step).map(|(_, node)| node).collect();
                for (&low, &high) in path.iter().zip(path.iter().rev()).take(path.len() / 2) {
                    self.apply(Change::Swap(low, self.at(high)));
                }
                change
            }
        }
    }
}
