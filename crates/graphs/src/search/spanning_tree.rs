//! A given spanning tree in a graph with few spare edges, by deleting edges of cycles.

use super::forest::Peeled;
use super::{Components, Effort, Search, degree_counts, size};
use crate::gnp::mix;
use crate::{Adjacency, Edge, Stored, Vertex};

/// The tree that is looked for.
pub(super) struct Tree {
    peeled: Peeled,
    degree_counts: Vec<u32>,
    fingerprint: u64,
}

impl Tree {
    pub fn new(tree: &Stored, peeled: Peeled) -> Self {
        let degrees = tree.degrees();
        let root = peeled.order.last().map_or(0, |&v| peeled.nodes[v as usize].link) as usize;
        let fingerprint = transfer(subtrees(&peeled, &degrees)[root], degrees[root])[0][0];
        Self { peeled, degree_counts: degree_counts(degrees), fingerprint }
    }

    /// An embedding into `host`, keeping its edges before index `from`. It recurses once for each spare edge.
    pub fn find(&self, host: &Stored, from: usize, effort: &mut Effort) -> Search<Vec<Vertex>> {
        effort.spend(3 * size(host))?;
        let (n, edges, degrees) = (host.vertices(), host.edges(), host.degrees());
        let counts = degree_counts(degrees.iter().copied());
        let spare =
            |d: usize| counts.get(d).unwrap_or(&0).checked_sub(*self.degree_counts.get(d).unwrap_or(&0));
        if (0..self.degree_counts.len()).any(|d| spare(d).is_none())
            || Components::of(n, edges.iter().copied()).count() > 1
        {
            return Ok(None);
        }
        let peeled = Peeled::new(n, edges);
        if edges.len() < n {
            return self.peeled.isomorphism(&peeled);
        }
        let mut candidates: Vec<_> = (from..edges.len()).filter(|&i| peeled.keeps(edges[i])).collect();
        candidates
            .retain(|&i| edges[i].ends().iter().all(|&v| spare(degrees[v as usize] as usize - 1) > Some(0)));
        if let Some(&first) = candidates.first().filter(|_| edges.len() == n) {
            let cuts = self.cuts(&peeled, &degrees, edges[first]);
            candidates.retain(|&i| cuts.binary_search(&edges[i]).is_ok());
        }
        for i in candidates {
            let rest = Stored::new(n, [&edges[..i], &edges[i + 1..]].concat());
            if let Some(embedding) = self.find(&rest, i, effort)? {
                return Ok(Some(embedding));
            }
        }
        Ok(None)
    }

    /// The edges of the only cycle, which has the edge `closing`, whose deletion leaves the tree's fingerprint.
    fn cuts(&self, peeled: &Peeled, degrees: &[u32], closing: Edge) -> Vec<Edge> {
        let subtrees = subtrees(peeled, degrees);
        let [inner, end] = [0, 1].map(|lost| {
            let subtrees = &subtrees;
            move |v: Vertex| transfer(subtrees[v as usize], degrees[v as usize] - lost)
        });
        let [first, last] = closing.ends();
        let steps = std::iter::successors(Some((last, first)), |&(before, v)| {
            (v != last).then(|| (v, peeled.nodes[v as usize].link ^ before))
        });
        let cycle: Vec<_> = steps.map(|(_, v)| v).collect();

        // Without uv, the path runs from v to `last`, and on from `first` to u.
        let mut suffix = IDENTITY;
        let mut starts = Vec::with_capacity(cycle.len());
        for &v in cycle[1..].iter().rev() {
            starts.push(product(end(v), suffix)[0]);
            suffix = product(inner(v), suffix);
        }
        let mut cuts = Vec::new();
        let mut prefix = IDENTITY;
        for (pair, &start) in cycle.windows(2).zip(starts.iter().rev()) {
            let finish = product(prefix, end(pair[0]));
            if dot(start, [finish[0][0], finish[1][0]]) == self.fingerprint {
                cuts.push(Edge::new(pair[0], pair[1]));
            }
            prefix = product(prefix, inner(pair[0]));
        }
        let open = cycle[1..cycle.len() - 1].iter().fold(end(first), |path, &v| product(path, inner(v)));
        cuts.extend((product(open, end(last))[0][0] == self.fingerprint).then_some(closing));
        cuts.sort_unstable();
        cuts
    }
}

// The fingerprint of a tree is its matching polynomial, with a weight for each exposed vertex that depends on
// its degree, modulo a prime. It needs no root, and along a path it is a product of 2 × 2 matrices, so all
// cuts of a cycle take linear time together. Different fingerprints prove that two trees differ.

const PRIME: u64 = (1 << 61) - 1;
type Matrix = [[u64; 2]; 2];
const IDENTITY: Matrix = [[1, 0], [0, 1]];

/// For each vertex, the sums over the matchings of its peeled subtree that leave it out, and that cover it.
fn subtrees(peeled: &Peeled, degrees: &[u32]) -> Vec<[u64; 2]> {
    let mut sums = vec![[1, 0]; degrees.len()];
    for v in peeled.order.iter().map(|&v| v as usize) {
        let [whole, without] = transfer(sums[v], degrees[v])[0];
        let parent = &mut sums[peeled.nodes[v].link as usize];
        *parent = [dot(*parent, [whole, 0]), dot(*parent, [without, whole])];
    }
    sums
}

/// The matrix of a vertex on a path. Its first entry is the fingerprint of the subtree.
fn transfer(sums: [u64; 2], degree: u32) -> Matrix {
    [[dot(sums, [mix(u64::from(degree) + 1) % PRIME, 1]), sums[0]], [sums[0], 0]]
}

fn product(a: Matrix, b: Matrix) -> Matrix {
    a.map(|row| [0, 1].map(|column| dot(row, [b[0][column], b[1][column]])))
}

fn dot(a: [u64; 2], b: [u64; 2]) -> u64 {
    let sum = u128::from(a[0]) * u128::from(b[0]) + u128::from(a[1]) * u128::from(b[1]);
    ((sum as u64 & PRIME) + (sum >> 61) as u64) % PRIME
}
