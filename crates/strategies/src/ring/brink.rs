//! The edge that would complete a side's perfect matching.

use posgame_graphs::search::Matching;
use posgame_graphs::{Edge, Stored, Vertex};

use crate::table::Table;

/// Up to this many vertices, her tangle is searched afresh each time, and with no case left out.
const SMALL: usize = 200;
/// The most pairs that are tried between two alternating trees.
const PAIRS: usize = 1 << 16;

/// Watches one side. It only counts until her degrees allow a win in one move.
#[derive(Clone)]
pub struct Brink {
    /// The number of vertices without an edge of hers.
    bare: usize,
    /// Her *tangle*, while it is small: the vertices of her components that have two edges or more.
    tangle: Vec<Vertex>,
    /// Once the tangle is large and a win is near, a maximum matching of her edges.
    matching: Option<Matching>,
    /// The vertices that the matching misses or, without one, the bare ones. They are listed when first needed.
    roots: Option<Vec<Vertex>>,
}

impl Brink {
    /// Before the first ply.
    pub fn new(vertices: usize) -> Self {
        Self { bare: vertices, tangle: Vec::new(), matching: None, roots: None }
    }

    /// Learns of her `edge`.
    #[inline]
    pub fn insert(&mut self, table: Table, edge: Edge) {
        let fresh = edge.ends().iter().filter(|&&v| table.own(v).len() == 1).count();
        self.bare -= fresh;
        if fresh < 2 && self.tangle.len() <= SMALL {
            self.tangle.extend(edge.ends().into_iter().flat_map(|v| [v, table.own(v)[0]]));
            self.tangle.sort_unstable();
            self.tangle.dedup();
        }
        if let Some(matching) = &mut self.matching {
            matching.insert(&table.position.graph(table.side), edge);
        }
    }

    /// A free edge that completes her matching.
    #[inline]
    pub fn finishing(&mut self, table: Table) -> Option<Edge> {
        let n = table.position.vertices();
        if self.bare > 2 + n % 2 || table.position.count(table.side) + 1 < n / 2 {
            return None;
        }
        finishing_among(table, self.relevant(table)?)
    }

    /// Vertices outside which every maximum matching of hers is perfect.
    #[cold]
    fn relevant(&mut self, table: Table) -> Option<Vec<Vertex>> {
        let (graph, n) = (table.position.graph(table.side), table.position.vertices());
        if self.tangle.len() > SMALL && self.matching.is_none() {
            (self.matching, self.roots) = (Some(Matching::new(&graph)), None);
        }
        let is_root = |&v: &Vertex| match &self.matching {
            Some(matching) => matching.mate(v).is_none(),
            None => table.own(v).is_empty(),
        };
        if self.matching.as_ref().is_some_and(|matching| matching.size() + 1 != n / 2) {
            return None;
        }
        let roots = self.roots.get_or_insert_with(|| (0..n as Vertex).filter(is_root).collect());
        roots.retain(is_root);
        if self.matching.is_some() && roots.len() < 2 + n % 2 {
            // The matching has moved a root.
            *roots = (0..n as Vertex).filter(is_root).collect();
        }
        Some(match &mut self.matching {
            Some(matching) => {
                roots.iter().flat_map(|&root| matching.tree(&graph, root)).map(|(v, _)| v).collect()
            }
            None => [&roots[..], &self.tangle].concat(),
        })
    }
}

/// A free edge that completes her matching of `members`.
fn finishing_among(table: Table, mut members: Vec<Vertex>) -> Option<Edge> {
    members.sort_unstable();
    let local = |v: &Vertex| Some(members.binary_search(v).ok()? as Vertex);
    let hers = (0..).zip(&members).flat_map(|(u, &member)| {
        table.own(member).iter().filter_map(local).filter(move |&v| u < v).map(move |v| Edge::new(u, v))
    });
    let graph = Stored::new(members.len(), hers.collect());
    let (mut matching, needed) = (Matching::new(&graph), members.len() / 2);
    if matching.size() + 1 != needed {
        return None;
    }
    let roots: Vec<Vertex> = (0..members.len() as Vertex).filter(|&v| matching.mate(v).is_none()).collect();
    let even =
        |root| matching.tree(&graph, root).into_iter().filter_map(|(v, even)| even.then_some(v)).collect();
    let trees: Vec<Vec<Vertex>> = roots.into_iter().map(even).collect();
    let global = |edge: Edge| edge.ends().map(|v| members[v as usize]);
    let free = |a: usize, b: usize| {
        let others = &trees[b];
        let pairs = trees[a].iter().flat_map(move |&u| others.iter().map(move |&v| Edge::new(u, v)));
        pairs.take(PAIRS).filter(|&edge| table.free(global(edge)[0], global(edge)[1]))
    };
    // An edge inside a tree makes odd vertices even, and another tree may reach one of those.
    let completes = |&edge: &Edge| {
        Matching::new(&Stored::new(members.len(), [graph.edges(), &[edge]].concat())).size() == needed
    };
    let inside =
        || (0..trees.len()).filter(|_| members.len() <= SMALL + 3).find_map(|a| free(a, a).find(completes));
    let across = (0..trees.len()).find_map(|a| (0..a).find_map(|b| free(a, b).next()));
    across.or_else(inside).map(|edge| global(edge).into())
}
