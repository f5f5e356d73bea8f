//! Isomorphism of forests, by hashes of rooted subtrees.

use rustc_hash::FxHashMap;

use super::{Components, NONE, Search, Undecided};
use crate::gnp::mix;
use crate::{Adjacency, Edge, Stored, Vertex};

/// A graph whose leaves were removed, layer by layer, until only its cycles and the paths between them were
/// left. Each tree component is thereby rooted at its centre.
pub(super) struct Peeled {
    pub nodes: Vec<Node>,
    /// The vertices that have a parent, children first.
    pub order: Vec<Vertex>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// The edges that are left.
    pub degree: u32,
    /// The XOR of the neighbours that are left, which saves their lists. Once peeled, the parent or `NONE`.
    pub link: Vertex,
    /// A hash of the subtree: the sum of its children's branches.
    hash: u64,
}

/// What a subtree adds to the hash of its parent.
fn branch(hash: u64) -> u64 {
    mix(hash ^ 0x9E37_79B9_7F4A_7C15)
}

impl Peeled {
    pub fn new(vertices: usize, edges: &[Edge]) -> Self {
        let mut nodes = vec![Node::default(); vertices];
        for edge in edges {
            for v in edge.ends() {
                nodes[v as usize].degree += 1;
                nodes[v as usize].link ^= edge.other(v);
            }
        }
        nodes.iter_mut().filter(|node| node.degree == 0).for_each(|node| node.link = NONE);
        let mut layer: Vec<Vertex> =
            (0..vertices as Vertex).filter(|&v| nodes[v as usize].degree == 1).collect();
        let mut peeled = Self { nodes, order: Vec::with_capacity(vertices) };
        let mut next = Vec::new();
        while !layer.is_empty() {
            // Of two centres, the one with the larger hash is the root.
            for &v in &layer {
                let node = peeled.nodes[v as usize];
                if node.degree == 1
                    && let Node { degree: 1, hash, .. } = peeled.nodes[node.link as usize]
                    && node.hash <= hash
                {
                    peeled.peel(v, &mut next);
                }
            }
            for v in layer.drain(..) {
                if peeled.nodes[v as usize].degree == 1 {
                    peeled.peel(v, &mut next);
                }
            }
            std::mem::swap(&mut layer, &mut next);
        }
        peeled
    }

    fn peel(&mut self, leaf: Vertex, leaves: &mut Vec<Vertex>) {
        let Node { link, hash, .. } = self.nodes[leaf as usize];
        self.nodes[leaf as usize].degree = 0;
        self.order.push(leaf);
        let parent = &mut self.nodes[link as usize];
        parent.hash = parent.hash.wrapping_add(branch(hash));
        parent.degree -= 1;
        parent.link ^= leaf;
        match parent.degree {
            0 => parent.link = NONE,
            1 => leaves.push(link),
            _ => {}
        }
    }

    /// Whether `edge` was left.
    pub fn keeps(&self, edge: Edge) -> bool {
        edge.ends().iter().all(|&v| self.nodes[v as usize].degree > 0)
    }

    /// An isomorphism from this forest to `other`, a graph with as many vertices and edges. Different hashes
    /// prove that there is none; equal ones only guide its construction.
    pub fn isomorphism(&self, other: &Self) -> Search<Vec<Vertex>> {
        if self.order.len() != other.order.len() || self.hash() != other.hash() {
            return Ok(None);
        }
        let families = [self, other].map(|forest| {
            let mut children: Vec<_> =
                forest.nodes.iter().zip(0..).map(|(node, v)| (node.link, node.hash, v)).collect();
            children.sort_unstable();
            children
        });
        let children = |forest: usize, parent: Vertex| {
            let all: &[(Vertex, u64, Vertex)] = &families[forest];
            let from = &all[all.partition_point(|child| child.0 < parent)..];
            from.iter().take_while(move |child| child.0 == parent).map(|child| child.2)
        };
        let mut images = vec![NONE; self.nodes.len()];
        let mut pairs = vec![(NONE, NONE)];
        while let Some((v, image)) = pairs.pop() {
            for (child, image) in children(0, v).zip(children(1, image)) {
                images[child as usize] = image;
                pairs.push((child, image));
            }
        }
        if images.contains(&NONE) { Err(Undecided) } else { Ok(Some(images)) }
    }

    fn hash(&self) -> u64 {
        self.nodes
            .iter()
            .filter(|node| node.link == NONE)
            .fold(0, |sum, root| sum.wrapping_add(branch(root.hash)))
    }

    /// Turns the hash of each subtree into that of its whole tree, rooted there. `visit` sees the hashes of
    /// the two sides of each edge.
    fn reroot(&mut self, mut visit: impl FnMut(u64, u64)) {
        for &v in self.order.iter().rev() {
            let Node { link, hash: below, .. } = self.nodes[v as usize];
            let above = self.nodes[link as usize].hash.wrapping_sub(branch(below));
            self.nodes[v as usize].hash = below.wrapping_add(branch(above));
            visit(below, above);
        }
    }
}

/// The pairs that turn `edges`, one short of the tree `target` on the same vertices, into a copy of it. None is
/// missed. They are found by 64-bit hashes, so a collision could add a false one.
pub fn tree_completions(target: &Stored, edges: &[Edge]) -> impl Iterator<Item = Edge> + use<> {
    let n = target.vertices();
    let mut components = Components::of(n, edges.iter().copied());
    let mut classes = [(); 2].map(|()| FxHashMap::<u64, Vec<Vertex>>::default());
    let mut splits = Vec::new();
    if components.count() == 2 {
        let mut forest = Peeled::new(n, edges);
        forest.reroot(|_, _| ());
        let first = components.root(0);
        let (a, b): (Vec<_>, Vec<_>) = (0..n as Vertex).partition(|&v| components.root(v) == first);
        let (smaller, larger) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        smaller
            .into_iter()
            .for_each(|v| classes[0].entry(forest.nodes[v as usize].hash).or_default().push(v));
        Peeled::new(n, target.edges()).reroot(|below, above| {
            splits.extend(
                [[below, above], [above, below]].iter().filter(|[near, _]| classes[0].contains_key(near)),
            );
        });
        splits.sort_unstable();
        splits.dedup();
        classes[1].extend(splits.iter().map(|&[_, far]: &[u64; 2]| (far, Vec::new())));
        for v in larger {
            classes[1].entry(forest.nodes[v as usize].hash).and_modify(|class| class.push(v));
        }
    }
    splits.into_iter().flat_map(move |hashes| {
        let [near, far] = [0, 1].map(|side| &classes[side][&hashes[side]]);
        let [near, far] = if far.is_empty() { Default::default() } else { [near.clone(), far.clone()] };
        (0..near.len() * far.len()).map(move |i| Edge::new(near[i / far.len()], far[i % far.len()]))
    })
}
