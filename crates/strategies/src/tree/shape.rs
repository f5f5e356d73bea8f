//! What a target offers to the endings: pendant and bare paths, twigs and leaves.

use posgame_graphs::{Adjacency, Stored, Vertex};
use prefetch_index::prefetch_index;

/// The vertices of the pendant path that the twigs ending reserves.
pub const TWIG_PATH: usize = 5;

/// A target, held so that paths can be walked and leaves peeled without lists of neighbours.
pub struct Shape<'a> {
    target: &'a Stored,
    pub(super) joints: Vec<Joint>,
    /// The vertices of degree 1.
    pub(super) leaves: Vec<Vertex>,
    /// The vertices that have an edge.
    pub order: usize,
    /// The largest degree, raised to 3.
    pub delta: usize,
    /// A vertex of the largest degree.
    pub(super) hub: Vertex,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Joint {
    pub degree: u32,
    /// The XOR of the neighbours: a leaf's parent, or with one neighbour of a path's vertex, the other.
    pub link: Vertex,
}

/// A path of the target that starts with the edge from `from` to `next`.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    from: Vertex,
    next: Vertex,
    /// The vertices that it reserves: all but the holder of a pendant path, or the inner ones of a bare path.
    pub length: usize,
}

/// The part of the target that an ending keeps out of GROW.
#[derive(Clone)]
pub struct Reserve {
    pub(super) marks: Vec<Mark>,
    /// The reserved path from anchor to leaf, or from anchor to anchor; or nothing.
    pub(super) path: Vec<Vertex>,
    /// r or j: the number of holders.
    pub holders: usize,
}

/// What a vertex of the target is to the reserve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    #[default]
    Plain,
    Anchor,
    Holder,
    /// Inside the reserved path, or its leaf.
    OnPath,
    /// The leaf of a reserved twig.
    Tip,
    /// A holder's reserved child.
    Held,
}

impl<'a> Shape<'a> {
    /// Reads the degrees. The target may still turn out to be no forest.
    pub fn new(target: &'a Stored) -> Self {
        let mut joints = vec![Joint::default(); target.vertices()];
        for [u, v] in target.edges().iter().map(|edge| edge.ends()) {
            for (at, other) in [(u, v), (v, u)] {
                let joint = &mut joints[at as usize];
                *joint = Joint { degree: joint.degree + 1, link: joint.link ^ other };
            }
        }
        let (mut leaves, mut found, mut order, mut largest) = (vec![0; joints.len() + 1], 0, 0, (0, 0));
        for (v, joint) in (0..).zip(&joints) {
            leaves[found] = v;
            found += usize::from(joint.degree == 1);
            order += usize::from(joint.degree > 0);
            largest = largest.max((joint.degree, v));
        }
        leaves.truncate(found);
        Self { target, joints, leaves, order, delta: (largest.0 as usize).max(3), hub: largest.1 }
    }

    /// The number of edges.
    pub fn size(&self) -> usize {
        self.target.edge_count()
    }

    /// Whether the edges form one cycle.
    pub fn is_cycle(&self) -> bool {
        let regular = self.order == self.size() && self.leaves.is_empty();
        let around = |[u, v]: [Vertex; 2]| self.walk(u, v).skip(1).position(|w| w == u);
        regular && self.target.edges().first().is_some_and(|edge| around(edge.ends()) == Some(self.order - 1))
    }

    /// The longest pendant path, and among those one whose holder has the least degree.
    pub fn pendant_path(&self) -> Option<Stretch> {
        // One step for all paths at a time, so that the cache misses of different paths overlap.
        let mut walks: Vec<[Vertex; 3]> =
            self.leaves.iter().map(|&leaf| [leaf, leaf, self.joint(leaf).link]).collect();
        for length in 1.. {
            let (mut longer, mut best) = (0, u64::MAX);

            for i in 0..walks.len() {
                walks.get(i + 32).inspect(|ahead| prefetch_index(&self.joints, ahead[2] as usize));
                let [leaf, last, at] = walks[i];
                let joint = self.joint(at);

                walks[longer] = [leaf, at, joint.link ^ last];
                longer += usize::from(joint.degree == 2);
                best = best.min(u64::from(joint.degree) << 32 | u64::from(leaf));
            }
            if longer == 0 {
                return (!walks.is_empty()).then(|| Stretch {
                    from: best as Vertex,
                    next: self.joint(best as Vertex).link,
                    length,
                });
            }
            walks.truncate(longer);
        }
        None
    }

    /// The longest bare path, and among those one whose ends have the least degrees.
    pub fn bare_path(&self) -> Option<Stretch> {
        let inner = |v| self.joint(v).degree == 2;
        let starts =
            self.target.edges().iter().map(|edge| edge.ends()).filter(|&[u, v]| inner(u) != inner(v));
        let stretches = starts.filter_map(|[u, v]| {
            let (from, next) = if inner(u) { (v, u) } else { (u, v) };
            let (length, to) = self.walk(from, next).skip(1).enumerate().last()?;
            let degrees = self.joint(from).degree + self.joint(to).degree;
            (to != from).then_some((Stretch { from, next, length }, std::cmp::Reverse(degrees)))
        });
        stretches.max_by_key(|&(stretch, degrees)| (stretch.length, degrees)).map(|(stretch, _)| stretch)
    }

    /// Reserves nothing.
    pub fn reserve_nothing(&self) -> Reserve {
        Reserve { marks: vec![Mark::Plain; self.joints.len()], path: Vec::new(), holders: 0 }
    }

    /// Reserves the last `length` vertices of a pendant path.
    pub fn reserve_pendant(&self, path: Stretch, length: usize) -> Reserve {
        let mut path: Vec<Vertex> = self.walk(path.from, path.next).take(length + 1).collect();
        path.reverse();
        self.reserve_path(path, &[0])
    }

    /// Reserves the inner vertices of a bare path.
    pub fn reserve_bare(&self, path: Stretch) -> Reserve {
        self.reserve_path(self.walk(path.from, path.next).collect(), &[0, path.length + 1])
    }

    /// Reserves one leaf of every leaf-parent.
    pub fn reserve_leaves(&self) -> Reserve {
        let mut reserve = self.reserve_nothing();
        for &leaf in &self.leaves {
            reserve.hold([(self.joint(leaf).link, Mark::Holder), (leaf, Mark::Held)]);
        }
        reserve
    }

    /// Reserves the end of a pendant path of at least `TWIG_PATH` vertices, and a twig of every other holder.
    pub fn reserve_twigs(&self, path: Stretch) -> Reserve {
        let mut reserve = self.reserve_pendant(path, TWIG_PATH);
        let (mut twigs, mut found) = (vec![[0; 3]; self.leaves.len() + 1], 0);
        for &leaf in &self.leaves {
            let middle = self.joint(leaf).link;
            twigs[found] = [self.joint(middle).link ^ leaf, middle, leaf];
            found += usize::from(self.joint(middle).degree == 2);
        }
        for &[holder, middle, leaf] in &twigs[..found] {
            reserve.hold([(holder, Mark::Holder), (middle, Mark::Held), (leaf, Mark::Tip)]);
        }
        reserve
    }

    fn reserve_path(&self, path: Vec<Vertex>, anchors: &[usize]) -> Reserve {
        let mut marks = self.reserve_nothing().marks;
        path.iter().for_each(|&v| marks[v as usize] = Mark::OnPath);
        anchors.iter().for_each(|&i| marks[path[i] as usize] = Mark::Anchor);
        Reserve { marks, path, holders: 0 }
    }

    /// `from`, `next` and onwards, up to the first further vertex whose degree is not 2.
    fn walk(&self, from: Vertex, next: Vertex) -> impl Iterator<Item = Vertex> + '_ {
        let step = |&(last, at): &(Vertex, Vertex)| {
            (self.joint(at).degree == 2).then(|| (at, self.joint(at).link ^ last))
        };
        std::iter::once(from).chain(std::iter::successors(Some((from, next)), step).map(|(_, at)| at))
    }

    #[inline]
    fn joint(&self, v: Vertex) -> Joint {
        self.joints[v as usize]
    }
}

impl Reserve {
    /// Marks a holder and what it holds, unless one of them is spoken for.
    #[inline]
    fn hold<const N: usize>(&mut self, parts: [(Vertex, Mark); N]) {
        if parts.iter().all(|&(v, _)| self.marks[v as usize] == Mark::Plain) {
            parts.iter().for_each(|&(v, mark)| self.marks[v as usize] = mark);
            self.holders += 1;
        }
    }
}
