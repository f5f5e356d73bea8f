//! The edge that would complete a side's perfect matching.

use posgame_graphs::search::Matching;
use posgame_graphs::{Edge, Stored, Vertex};

use super::Table;

/// Up to this many vertices in her alternating trees, two even vertices of one tree are tried too.
const SEARCHED: usize = 200;
/// The most pairs of even vertices from two trees that are tried.
const PAIRS: usize = 1 << 16;

/// Watches one side. It only counts until her degrees allow a win in one move.
#[derive(Clone)]
pub struct Brink {
    /// The vertices without an edge of hers.
    bare: usize,
    /// A maximum matching of her edges, and the vertices that it misses.
    exact: Option<(Matching, Vec<Vertex>)>,
}

impl Brink {
    /// Before the first ply.
    pub fn new(vertices: usize) -> Self {
        Self { bare: vertices, exact: None }
    }

    /// Learns of her `edge`.
    #[inline]
    pub fn insert(&mut self, table: Table, edge: Edge) {
        self.bare -= edge.ends().iter().filter(|&&v| table.own(v).len() == 1).count();
        if let Some((matching, _)) = &mut self.exact {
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
        self.search(table)
    }

    #[cold]
    fn search(&mut self, table: Table) -> Option<Edge> {
        let (graph, n) = (table.position.graph(table.side), table.position.vertices());
        let (matching, roots) =
            self.exact.get_or_insert_with(|| (Matching::new(&graph), (0..n as Vertex).collect()));
        if matching.size() + 1 != n / 2 {
            return None;
        }
        roots.retain(|&v| matching.mate(v).is_none());
        let trees: Vec<_> = roots.iter().map(|&root| matching.tree(&graph, root)).collect();
        let evens: Vec<Vec<Vertex>> = trees
            .iter()
            .map(|tree| tree.iter().filter(|member| member.1).map(|member| member.0).collect())
            .collect();
        let free = |a: usize, b: usize| {
            let others = &evens[b];
            let pairs = evens[a].iter().flat_map(move |&u| others.iter().map(move |&v| Edge::new(u, v)));
            pairs.take(PAIRS).filter(|edge| table.free(edge.ends()[0], edge.ends()[1]))
        };
        let across = (0..trees.len()).find_map(|a| (0..a).find_map(|b| free(a, b).next()));
        if across.is_some() || trees.iter().map(Vec::len).sum::<usize>() > SEARCHED {
            return across;
        }
        // An edge inside a tree makes odd vertices even, and another tree may reach one of those.
        let mut members: Vec<Vertex> = trees.iter().flatten().map(|member| member.0).collect();
        members.sort_unstable();
        let local = |edge: Edge| {
            let [u, v] = edge.ends().map(|v| members.binary_search(&v).ok());
            Some(Edge::new(u? as Vertex, v? as Vertex))
        };
        let hers = members
            .iter()
            .flat_map(|&u| table.own(u).iter().filter(move |&&v| u < v).map(move |&v| Edge::new(u, v)));
        let hers: Vec<Edge> = hers.filter_map(local).collect();
        (0..trees.len()).flat_map(|a| free(a, a)).find(|&edge| {
            let graph = Stored::new(members.len(), hers.iter().copied().chain(local(edge)).collect());
            Matching::new(&graph).size() == members.len() / 2
        })
    }
}
