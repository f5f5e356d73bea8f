//! A forest that gains and loses edges: the link-cut trees of Sleator and Tarjan.

use posgame_graphs::{Edge, Vertex};

const NONE: Vertex = Vertex::MAX;

#[derive(Clone, Copy)]
struct Node {
    children: [Vertex; 2],
    /// Its parent in its splay tree, or at the root of that the vertex above its path.
    parent: Vertex,
    /// Whether its part of the path is still to be reversed.
    is_flipped: bool,
}

/// Each operation takes amortised logarithmic time.
#[derive(Clone)]
pub struct Forest {
    nodes: Vec<Node>,
    ancestors: Vec<Vertex>,
}

impl Forest {
    /// The forest in which each vertex but a root has one of these `parents`.
    pub fn new(parents: impl Iterator<Item = Option<Vertex>>) -> Self {
        let node = |parent: Option<Vertex>| Node {
            children: [NONE; 2],
            parent: parent.unwrap_or(NONE),
            is_flipped: false,
        };
        Self { nodes: parents.map(node).collect(), ancestors: Vec::new() }
    }

    /// Adds `edge`, unless that would close a cycle.
    pub fn link(&mut self, edge: Edge) -> bool {
        let [u, v] = edge.ends();
        self.evert(u);
        let joins = self.root(v) != u;
        if joins {
            self.splay(u);
            self.node(u).parent = v;
        }
        joins
    }

    /// Removes one of its edges.
    pub fn cut(&mut self, edge: Edge) {
        let [u, v] = edge.ends();
        self.evert(u);
        self.expose(v);
        self.node(v).children[0] = NONE;
        self.node(u).parent = NONE;
    }

    /// A vertex that stands for the tree of `v` until the forest next changes.
    pub fn root(&mut self, mut v: Vertex) -> Vertex {
        self.expose(v);
        while let [child, _] = self.children(v)
            && child != NONE
        {
            v = child;
        }
        self.splay(v);
        v
    }

    /// An edge of the path from `u` to `v` with one end that `is_far` and one that is not. `v` is, and `u` is not.
    pub fn crossing(&mut self, u: Vertex, v: Vertex, mut is_far: impl FnMut(Vertex) -> bool) -> Edge {
        self.evert(u);
        self.expose(v);
        let (mut ends, mut last, mut next) = ([u, v], v, v);
        while next != NONE {
            let is_far = is_far(next);
            (ends[usize::from(is_far)], last) = (next, next);
            next = self.children(next)[usize::from(!is_far)];
        }
        self.splay(last);
        ends.into()
    }

    fn node(&mut self, v: Vertex) -> &mut Node {
        &mut self.nodes[v as usize]
    }

    /// The children of `v`, after any reversal has been handed down to them.
    fn children(&mut self, v: Vertex) -> [Vertex; 2] {
        if std::mem::take(&mut self.node(v).is_flipped) {
            self.node(v).children.reverse();
            for child in self.node(v).children.into_iter().filter(|&child| child != NONE) {
                self.node(child).is_flipped ^= true;
            }
        }
        self.node(v).children
    }

    /// The parent of `v` in its splay tree, and which child `v` is.
    fn place(&self, v: Vertex) -> Option<(Vertex, usize)> {
        let parent = self.nodes[v as usize].parent;
        Some((parent, self.nodes.get(parent as usize)?.children.iter().position(|&child| child == v)?))
    }

    fn rotate(&mut self, v: Vertex) {
        let Some((parent, hand)) = self.place(v) else { return };
        if let Some((grandparent, hand)) = self.place(parent) {
            self.node(grandparent).children[hand] = v;
        }
        let inner = std::mem::replace(&mut self.node(v).children[1 - hand], parent);
        self.node(parent).children[hand] = inner;
        if inner != NONE {
            self.node(inner).parent = parent;
        }
        self.node(v).parent = std::mem::replace(&mut self.node(parent).parent, v);
    }

    fn splay(&mut self, v: Vertex) {
        let mut ancestors = std::mem::take(&mut self.ancestors);
        ancestors.extend(std::iter::successors(Some(v), |&u| Some(self.place(u)?.0)));
        ancestors.drain(..).rev().for_each(|u| _ = self.children(u));
        self.ancestors = ancestors;
        while let Some((parent, hand)) = self.place(v) {
            if let Some((_, above)) = self.place(parent) {
                self.rotate(if above == hand { parent } else { v });
            }
            self.rotate(v);
        }
    }

    /// Makes the path from the root to `v` one splay tree, with `v` on top.
    fn expose(&mut self, v: Vertex) {
        let (mut below, mut u) = (NONE, v);
        while u != NONE {
            self.splay(u);
            self.node(u).children[1] = below;
            (below, u) = (u, self.node(u).parent);
        }
        self.splay(v);
    }

    /// Makes `v` the root of its tree.
    fn evert(&mut self, v: Vertex) {
        self.expose(v);
        self.node(v).is_flipped ^= true;
    }
}
