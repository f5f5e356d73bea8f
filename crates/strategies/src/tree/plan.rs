//! The target, oriented away from where GROW starts and laid out in the order in which it is embedded.

use std::cmp::Reverse;
use std::ops::Range;

use posgame_graphs::Vertex;

use prefetch_index::prefetch_index;

use super::shape::{Mark, Reserve, Shape};

/// A forest without its reserved path. Siblings are neighbours in memory and each subtree is one stretch
/// of it, so that GROW reads it almost in sequence however the target was labelled.
#[derive(Clone)]
pub struct Plan {
    /// The roots come first, anchors in the order of the path.
    /// Among siblings the reserved one is last, and the others go by falling degree.
    pub nodes: Vec<Node>,
    /// The number of roots.
    pub roots: usize,
    /// The reserved path, from an anchor on.
    pub path: Vec<Vertex>,
    /// The number of holders.
    pub holders: usize,
    /// The largest degree, raised to 3.
    pub delta: usize,
    /// The target's vertices, isolated ones included.
    pub vertices: usize,
    /// The target's vertices that have an edge.
    pub order: usize,
}

/// A vertex of the target.
#[derive(Clone, Copy, Default)]
pub struct Node {
    /// Its number in the target.
    pub label: Vertex,
    /// The index of its first child.
    pub first: u32,
    children: u32,
    mark: Mark,
}

impl Node {
    /// The indices of its children, the reserved one included.
    #[inline]
    pub fn children(self) -> Range<u32> {
        self.first..self.first + self.children
    }

    /// The number of children that are not reserved.
    #[inline]
    pub fn slots(self) -> u32 {
        self.children - u32::from(self.is_holder())
    }

    /// Whether it has a reserved leaf or twig.
    #[inline]
    pub fn is_holder(self) -> bool {
        self.mark == Mark::Holder
    }

    /// Whether the reserved path ends here.
    pub fn is_anchor(self) -> bool {
        self.mark == Mark::Anchor
    }
}

/// A vertex while leaves are peeled off.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Peeling {
    degree: u32,
    link: Vertex,
    children: u32,
    /// Its descendants other than children.
    deeper: u32,
}

/// A peeled vertex, and its place among the siblings peeled before it.
struct Peeled {
    node: Node,
    parent: Vertex,
    rank: u32,
    offset: u32,
}

impl Plan {
    /// The node at `index`.
    #[inline]
    pub fn node(&self, index: u32) -> Node {
        self.nodes[index as usize]
    }

    /// Lays out the target, unless it has a cycle.
    pub fn new(reserve: Reserve, shape: Shape) -> Option<Self> {
        let Reserve { marks, path, holders } = reserve;
        let (size, Shape { joints, leaves, order, delta, hub, .. }) = (shape.size(), shape);
        let mut rest: Vec<Peeling> = joints
            .into_iter()
            .map(|j| Peeling { degree: j.degree, link: j.link, children: 0, deeper: 0 })
            .collect();
        for (&u, &v) in path.iter().zip(path.iter().skip(1)) {
            for (at, other) in [(u, v), (v, u)] {
                rest[at as usize].degree -= 1;
                rest[at as usize].link ^= other;
            }
        }
        let mut roots: Vec<Vertex> = match &path[..] {
            [first, .., last] => {
                [*first, *last].into_iter().filter(|&v| marks[v as usize] == Mark::Anchor).collect()
            }
            _ => (order > 0 && marks[hub as usize] <= Mark::Holder).then_some(hub).into_iter().collect(),
        };
        let peeled = peel(&mut rest, &marks, leaves, &mut roots);
        if peeled.len() + path.len().saturating_sub(1) != size {
            return None;
        }

        // The children of v sit just below `middle[v]`, and their descendants from there up.
        let mut middle = vec![0; rest.len()];
        let mut nodes = vec![Node::default(); roots.len() + peeled.len()];
        let mut used = roots.len() as u32;
        for (node, &label) in nodes.iter_mut().zip(&roots) {
            let Peeling { children, deeper, .. } = rest[label as usize];
            *node = Node { label, first: used, children, mark: marks[label as usize] };
            middle[label as usize] = used + children;
            used += children + deeper;
        }
        drop(rest);
        for (i, &Peeled { node, parent, rank, offset }) in peeled.iter().enumerate().rev() {
            prefetch_index(&middle, peeled[i.saturating_sub(32)].parent as usize);
            let first = middle[parent as usize] + offset;
            middle[node.label as usize] = first + node.children;
            nodes[(middle[parent as usize] - 1 - rank) as usize] = Node { first, ..node };
        }
        for i in 0..nodes.len() {
            let Range { start, end } = nodes[i].children();
            nodes[start as usize..end as usize]
                .sort_unstable_by_key(|c| (c.mark == Mark::Held, Reverse(c.children)));
        }
        Some(Self { nodes, roots: roots.len(), path, holders, delta, vertices: marks.len(), order })
    }
}

/// Peels leaves until only roots and cycles remain. A tree without one of `roots` adds its last vertex.
fn peel(
    rest: &mut [Peeling],
    marks: &[Mark],
    mut queue: Vec<Vertex>,
    roots: &mut Vec<Vertex>,
) -> Vec<Peeled> {
    // Given roots never become leaves.
    roots.iter().for_each(|&root| rest[root as usize].degree += 2);
    queue.retain(|&leaf| rest[leaf as usize].degree == 1);
    let (mut next, mut queued) = (0, queue.len());
    queue.resize(rest.len() + 1, 0);
    let mut peeled = Vec::with_capacity(rest.len());
    while next < queued {
        let label = queue[next];
        if let Some(ahead) = queue[..queued].get(next..next + 32) {
            prefetch_index(&*rest, ahead[31] as usize);
            prefetch_index(marks, ahead[31] as usize);
            prefetch_index(&*rest, rest[ahead[15] as usize].link as usize);
        }
        next += 1;
        let (Peeling { degree, link: parent, children, deeper }, mark) =
            (rest[label as usize], marks[label as usize]);
        if degree == 0 || (mark == Mark::Holder && marks[parent as usize] == Mark::Held) {
            rest[label as usize].degree += 2;
            roots.push(label);
            continue;
        }
        let above = &mut rest[parent as usize];
        let node = Node { label, first: 0, children, mark };
        peeled.push(Peeled { node, parent, rank: above.children, offset: above.deeper });
        *above = Peeling {
            degree: above.degree - 1,
            link: above.link ^ label,
            children: above.children + 1,
            deeper: above.deeper + children + deeper,
        };
        queue[queued] = parent;
        queued += usize::from(above.degree == 1);
    }
    peeled
}
