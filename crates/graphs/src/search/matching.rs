//! Maximum matchings, by Edmonds' blossom algorithm.

use std::collections::VecDeque;

use super::NONE;
use crate::{Adjacency, Edge, Vertex};

/// A maximum matching of a graph that gains edges.
///
/// Each exposed vertex roots an alternating tree. The trees outlive an insertion, and an augmentation
/// dissolves only the two that it joins. The last growing tree is left unfinished while no other tree depends
/// on it: an augmenting path needs two roots, and an odd giant component would be searched again and again.
///
/// Insertions are slow while many large trees compete, as in a random graph of mean degree 2.7 to 4: following
/// one through that range takes about quadratic time. [`Matching::new`] on the later graph avoids it.
#[derive(Clone, Debug)]
pub struct Matching {
    nodes: Vec<Node>,
    trees: Vec<Tree>,
    queue: VecDeque<Vertex>,
    waiting: u32,
    size: usize,
    stamp: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Label {
    Outside,
    Odd,
    /// Even, with its edges still to scan.
    Waiting,
    Even,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    label: Label,
    mate: Vertex,
    root: Vertex,
    /// The next vertex on the way to the root, for a path that arrives by the matching edge.
    link: Vertex,
    /// The union-find parent on the way to the base of the blossom.
    base: Vertex,
    /// The next member of the tree.
    next: Vertex,
    stamp: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tree {
    waiting: u32,
    scanned: u32,
    /// A scanned vertex of another tree has an edge to this one.
    leaned_on: bool,
}

impl Matching {
    /// A maximum matching of `graph`.
    pub fn new(graph: &impl Adjacency) -> Self {
        let n = graph.vertices();
        let node = |v| Node {
            label: Label::Outside,
            mate: NONE,
            root: v,
            link: NONE,
            base: v,
            next: NONE,
            stamp: 0,
        };
        let nodes = (0..n as Vertex).map(node).collect();
        let mut matching = Self {
            nodes,
            trees: vec![Tree::default(); n],
            queue: VecDeque::new(),
            waiting: 0,
            size: 0,
            stamp: 0,
        };
        // A greedy start, with the choosiest vertices first, leaves few paths to find.
        let mut order: Vec<Vertex> = (0..n as Vertex).collect();
        order.sort_by_cached_key(|&v| graph.neighbours(v).len());
        for v in order {
            if matching.mate(v).is_none() {
                let exposed = graph.neighbours(v).iter().filter(|&&w| matching.mate(w).is_none());
                match exposed.min_by_key(|&&w| graph.neighbours(w).len()) {
                    Some(&w) => {
                        matching.pair(v, w);
                        matching.size += 1;
                    }
                    None => matching.make_even(v),
                }
            }
        }
        matching.grow(graph);
        matching
    }

    /// Makes the matching maximum again, after `graph` has gained `edge` and nothing else.
    pub fn insert(&mut self, graph: &impl Adjacency, edge: Edge) {
        let [u, v] = edge.ends();
        if self.node(u).label == Label::Even {
            self.follow(graph, u, v);
        } else if self.node(v).label == Label::Even {
            self.follow(graph, v, u);
        }
        self.grow(graph);
    }

    /// The number of edges.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The vertex matched with `v`.
    pub fn mate(&self, v: Vertex) -> Option<Vertex> {
        Some(self.nodes[v as usize].mate).filter(|&mate| mate != NONE)
    }

    /// The edges, by their smaller end.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        (0..self.nodes.len() as Vertex)
            .filter_map(|u| self.mate(u).filter(|&v| u < v).map(|v| Edge::new(u, v)))
    }

    /// The alternating tree of the exposed `root`, grown in full: each member, and whether it is *even*. Some
    /// maximum matching misses any even vertex, and any two from different trees.
    pub fn tree(&mut self, graph: &impl Adjacency, root: Vertex) -> Vec<(Vertex, bool)> {
        self.grow_until(graph, false);
        let next = |&v: &Vertex| Some(self.nodes[v as usize].next).filter(|&next| next != NONE);
        let members = std::iter::successors(Some(root), next);
        members.map(|v| (v, self.nodes[v as usize].label != Label::Odd)).collect()
    }

    fn node(&mut self, v: Vertex) -> &mut Node {
        &mut self.nodes[v as usize]
    }

    fn pair(&mut self, u: Vertex, v: Vertex) {
        self.node(u).mate = v;
        self.node(v).mate = u;
    }

    fn make_even(&mut self, v: Vertex) {
        self.node(v).label = Label::Waiting;
        self.trees[self.nodes[v as usize].root as usize].waiting += 1;
        self.waiting += 1;
        self.queue.push_back(v);
    }

    fn grow(&mut self, graph: &impl Adjacency) {
        self.grow_until(graph, true);
    }

    /// Unless it is `lazy`, it finishes every tree and moves no root.
    fn grow_until(&mut self, graph: &impl Adjacency, lazy: bool) {
        let mut wide = 6;
        while let Some(v) = self.queue.pop_front() {
            let Node { label: Label::Waiting, root, .. } = *self.node(v) else { continue };
            let tree = &mut self.trees[root as usize];
            if lazy && tree.waiting == self.waiting && !tree.leaned_on {
                return self.queue.push_front(v);
            }
            if lazy && tree.waiting == self.waiting && tree.waiting >= wide.max(tree.scanned / 128) {
                // It is spreading into a large component. Moving its root there leaves the part that others
                // lean on to them.
                wide *= 2;
                let freed = self.expose(v);
                *self.node(v) = Node { mate: NONE, root: v, base: v, next: NONE, ..*self.node(v) };
                self.trees[v as usize] = Tree::default();
                self.make_even(v);
                self.adopt(graph, freed);
                continue;
            }
            tree.scanned += 1;
            tree.waiting -= 1;
            self.waiting -= 1;
            self.node(v).label = Label::Even;
            let size = self.size;
            for &w in graph.neighbours(v) {
                self.follow(graph, v, w);
                if self.size > size {
                    break;
                }
            }
        }
    }

    /// Follows the edge from the even vertex `v` to `w`.
    fn follow(&mut self, graph: &impl Adjacency, v: Vertex, w: Vertex) {
        let (root, other) = (self.node(v).root, *self.node(w));
        match other.label {
            Label::Outside => {
                let next = std::mem::replace(&mut self.node(root).next, w);
                *self.node(w) = Node { label: Label::Odd, root, link: v, base: w, next: other.mate, ..other };
                let mate = self.node(other.mate);
                *mate = Node { root, base: other.mate, next, ..*mate };
                self.make_even(other.mate);
            }
            Label::Odd => self.trees[other.root as usize].leaned_on |= other.root != root,
            _ if other.root != root => self.augment(graph, v, w),
            _ if self.base(v) != self.base(w) => self.shrink(v, w),
            _ => {}
        }
    }

    fn base(&mut self, mut v: Vertex) -> Vertex {
        while self.node(v).base != v {
            let parent = self.node(v).base;
            self.node(v).base = self.node(parent).base;
            v = self.node(v).base;
        }
        v
    }

    fn shrink(&mut self, v: Vertex, w: Vertex) {
        let base = self.common_base(v, w);
        // The bases change only afterwards: a walk must cross each inner blossom to its base.
        let mut members = Vec::new();
        for (mut even, mut across) in [(v, w), (w, v)] {
            while self.base(even) != base {
                self.node(even).link = across;
                across = self.node(even).mate;
                if self.node(across).label == Label::Odd {
                    self.make_even(across);
                }
                members.extend([even, across]);
                even = self.node(across).link;
            }
        }
        for member in members {
            let inner = self.base(member);
            self.node(inner).base = base;
        }
    }

    /// Climbs from both vertices in turn, so that the cost is that of the blossom and not of the tree.
    fn common_base(&mut self, mut v: Vertex, mut w: Vertex) -> Vertex {
        if self.stamp == u32::MAX {
            self.nodes.iter_mut().for_each(|node| node.stamp = 0);
            self.stamp = 0;
        }
        self.stamp += 1;
        loop {
            if v != NONE {
                let (base, stamp) = (self.base(v), self.stamp);
                if std::mem::replace(&mut self.node(base).stamp, stamp) == stamp {
                    return base;
                }
                v = self.mate(base).map_or(NONE, |mate| self.node(mate).link);
            }
            (v, w) = (w, v);
        }
    }

    fn augment(&mut self, graph: &impl Adjacency, v: Vertex, w: Vertex) {
        let freed = [v, w].map(|end| self.expose(end));
        self.pair(v, w);
        self.size += 1;
        self.adopt(graph, freed.into_iter().flatten());
    }

    /// Flips the path from the root to the even vertex `end`, whose mate is then to be set, and dissolves
    /// the tree. Returns the vertices that other trees may have scanned edges to.
    fn expose(&mut self, end: Vertex) -> Vec<Vertex> {
        let mut odd = self.node(end).mate;
        while odd != NONE {
            let even = self.node(odd).link;
            let next = self.node(even).mate;
            self.pair(odd, even);
            odd = next;
        }
        let mut member = self.node(end).root;
        let tree = self.trees[member as usize];
        self.waiting -= tree.waiting;
        let mut freed = Vec::new();
        while member != NONE {
            freed.extend(tree.leaned_on.then_some(member));
            self.node(member).label = Label::Outside;
            member = self.node(member).next;
        }
        freed
    }

    /// Lets the other trees grow into `freed`.
    fn adopt(&mut self, graph: &impl Adjacency, freed: impl IntoIterator<Item = Vertex>) {
        for member in freed {
            for &neighbour in graph.neighbours(member) {
                let (inner, outer) = (*self.node(member), *self.node(neighbour));
                match (inner.label, outer.label) {
                    (Label::Outside, Label::Even) => self.follow(graph, neighbour, member),
                    (_, Label::Even) => self.trees[inner.root as usize].leaned_on |= inner.root != outer.root,
                    _ => {}
                }
            }
        }
    }
}
