//! Copies of a target, not necessarily induced.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::{FxHashMap, FxHashSet};

use super::forest::Peeled;
use super::regrow::regrow;
use super::spanning_tree::Tree;
use super::{Effort, NONE, Search, domains, edges, size};
use crate::{Adjacency, Edge, Stored, Vertex};

/// With more spare edges than this, backtracking finds a spanning tree sooner than deleting them does.
const FEW_SPARE: usize = 3;
/// On fewer vertices than this, plain backtracking is the quickest search for a large forest too.
const BACKTRACKED: usize = 8;

/// The vertex of `host` for each vertex of `target`, in some copy. Near-linear for a forest with as many
/// edges as the host, and for a spanning tree with one edge fewer.
pub fn find_copy(host: &impl Adjacency, target: &Stored, effort: &mut Effort) -> Search<Vec<Vertex>> {
    let n = host.vertices();
    let Some(spare) = host.edge_count().checked_sub(target.edge_count()).filter(|_| target.vertices() <= n)
    else {
        return Ok(None);
    };
    effort.spend(size(target))?;
    if spare == 0 || (spare <= FEW_SPARE && target.edge_count() + 1 == n) {
        effort.spend(size(host))?;
        let peeled = Peeled::new(n, target.edges());
        if peeled.order.len() == target.edge_count() {
            let edges: Vec<_> = edges(host).collect();
            if spare > 0 {
                return Tree::new(target, peeled).find(&Stored::new(n, edges), 0, effort);
            }
            let images = peeled.isomorphism(&Peeled::new(n, &edges))?;
            return Ok(images.map(|images| images[..target.vertices()].to_vec()));
        }
    }
    effort.spend(4 * size(target))?;
    if n >= BACKTRACKED && 2 * target.vertices() > n {
        let peeled = Peeled::new(target.vertices(), target.edges());
        if peeled.order.len() == target.edge_count() {
            // Where the exact search stands a chance, it gets most of the effort.
            let steps =
                (effort.0 - effort.0 / 8).min(if n <= domains::MOST { (n as u64).pow(3) } else { u64::MAX });
            if let Some(images) = regrow(host, target, &peeled, steps, effort) {
                return Ok(Some(images));
            } else if n <= domains::MOST {
                return domains::find(host, target, effort);
            }
        }
    }
    Plan::new(target, &[]).run(host, &[], effort, |_| true)
}

/// The edges of up to `most` different copies of `target`, and whether there are certainly no others.
pub fn copies(
    host: &impl Adjacency,
    target: &Stored,
    most: usize,
    effort: &mut Effort,
) -> (Vec<Vec<Edge>>, bool) {
    let mut copies = BTreeSet::new();
    let end = Plan::new(target, &[]).run(host, &[], effort, |embedding| {
        let carry = |edge: &Edge| Edge::from(edge.ends().map(|v| embedding[v as usize]));
        let mut copy = Vec::from_iter(target.edges().iter().map(carry));
        copy.sort_unstable();
        copies.insert(copy);
        copies.len() >= most
    });
    (copies.into_iter().collect(), end == Ok(None))
}

/// A small target, prepared for searches through a given edge that cost nothing far from it.
#[derive(Clone, Debug)]
pub struct Anchored(Vec<Plan>);

impl Anchored {
    /// Takes time and memory quadratic in the edges of `target`, unless it is complete.
    pub fn new(target: &Stored) -> Self {
        let n = target.vertices();
        let arcs = target.edges().iter().map(|edge| edge.ends()).flat_map(|[u, v]| [[u, v], [v, u]]);
        let different = if 2 * target.edge_count() + n == n * n { 1 } else { usize::MAX };
        Self(arcs.take(different).map(|arc| Plan::new(target, &arc)).collect())
    }

    /// As [`find_copy`], for the copies that use `edge`, an edge of `host`.
    pub fn find(&self, host: &impl Adjacency, edge: Edge, effort: &mut Effort) -> Search<Vec<Vertex>> {
        self.0.iter().find_map(|plan| plan.run(host, &edge.ends(), effort, |_| true).transpose()).transpose()
    }
}

/// The vertices of a target, in the order in which they are placed.
#[derive(Clone, Debug)]
struct Plan(Vec<Step>);

#[derive(Clone, Debug)]
struct Step {
    vertex: Vertex,
    degree: usize,
    /// The earlier steps that it is adjacent to.
    earlier: Vec<u32>,
    /// An earlier step that it could swap with. Only the order with the smaller image first is tried.
    twin: Option<usize>,
    /// The later twins that have the same candidates, as the leaves of a star do.
    followers: usize,
}

impl Plan {
    /// After `anchors`, each step takes the vertex with most placed neighbours, then of largest degree, and then
    /// the one reached first, which closes short cycles early.
    fn new(target: &Stored, anchors: &[Vertex]) -> Self {
        let n = target.vertices();
        let (mut places, mut placed_neighbours) = (vec![NONE; n], vec![0u32; n]);
        let mut reached = vec![NONE; n];
        let entry = |v: Vertex, placed: u32, at| (placed, target.neighbours(v).len(), Reverse((at, v)));
        let mut heap: BinaryHeap<_> = (0..n as Vertex).map(|v| entry(v, 0, NONE)).collect();
        let mut twins = FxHashMap::default();
        let mut steps: Vec<Step> = Vec::with_capacity(n);
        while let Some(vertex) = anchors.get(steps.len()).copied().or_else(|| Some(heap.pop()?.2.0.1)) {
            if places[vertex as usize] != NONE {
                continue;
            }
            let (place, neighbours) = (steps.len(), target.neighbours(vertex));
            places[vertex as usize] = place as u32;
            let mut earlier = Vec::new();
            for &w in neighbours {
                if places[w as usize] == NONE {
                    placed_neighbours[w as usize] += 1;
                    reached[w as usize] = reached[w as usize].min(place as u32);
                    heap.push(entry(w, placed_neighbours[w as usize], reached[w as usize]));
                } else {
                    earlier.push(places[w as usize]);
                }
            }
            let is_twin_of_last = place > anchors.len() && {
                let last = steps[place - 1].vertex;
                neighbours
                    .iter()
                    .filter(|&&w| w != last)
                    .eq(target.neighbours(last).iter().filter(|&&w| w != vertex))
            };
            let twin = if place < anchors.len() { None } else { twins.insert(neighbours, place) };
            let twin = twin.or(is_twin_of_last.then(|| place - 1));
            steps.push(Step { vertex, degree: neighbours.len(), earlier, twin, followers: 0 });
        }
        for place in (0..n).rev() {
            if let Some(twin) = steps[place].twin.filter(|&twin| steps[twin].earlier == steps[place].earlier)
            {
                steps[twin].followers = steps[place].followers + 1;
            }
        }
        pair_components(&mut steps, anchors.len());
        Self(steps)
    }

    /// Backtracks over the images of the steps after the `anchors`, until it `accept`s an embedding.
    fn run(
        &self,
        host: &impl Adjacency,
        anchors: &[Vertex],
        effort: &mut Effort,
        mut accept: impl FnMut(&[Vertex]) -> bool,
    ) -> Search<Vec<Vertex>> {
        effort.spend(1)?;
        if anchors.iter().zip(&self.0).any(|(&v, step)| host.neighbours(v).len() < step.degree) {
            return Ok(None);
        }
        let spare = host.edge_count().saturating_sub(self.0.iter().map(|step| step.earlier.len()).sum());
        let mut images = anchors.to_vec();
        let mut used: FxHashSet<Vertex> = anchors.iter().copied().collect();
        // Where each placed step resumes among its candidates, and where the current one does.
        let (mut cursors, mut cursor) = (Vec::new(), 0);
        loop {
            let found = match self.0.get(images.len()) {
                Some(step) => step.candidate(host, spare, &images, &used, cursor, effort)?,
                None => {
                    let mut embedding = vec![NONE; images.len()];
                    self.0.iter().zip(&images).for_each(|(step, &v)| embedding[step.vertex as usize] = v);
                    if accept(&embedding) {
                        return Ok(Some(embedding));
                    }
                    effort.spend(4 * images.len())?;
                    None
                }
            };
            if let Some((i, v)) = found {
                images.push(v);
                used.insert(v);
                cursors.push(i + 1);
                cursor = 0;
            } else {
                let Some((resume, v)) = cursors.pop().zip(images.pop()) else { return Ok(None) };
                used.remove(&v);
                cursor = resume;
            }
        }
    }
}

impl Step {
    /// Its next possible image from `cursor` on, with the place of that among its candidates. The host has
    /// `spare` edges more than the target.
    #[inline]
    fn candidate(
        &self,
        host: &impl Adjacency,
        spare: usize,
        images: &[Vertex],
        used: &FxHashSet<Vertex>,
        cursor: usize,
        effort: &mut Effort,
    ) -> Search<(usize, Vertex)> {
        let anchors = || self.earlier.iter().map(|&i| images[i as usize]);
        let source = anchors().min_by_key(|&u| host.neighbours(u).len());
        let list = source.map(|u| host.neighbours(u));
        let least = self.twin.map_or(0, |twin| images[twin] + 1);
        let fits = |v| {
            v >= least
                && anchors().all(|u| Some(u) == source || host.has_edge(u, v))
                && (self.degree..=self.degree + spare).contains(&host.neighbours(v).len())
                && !used.contains(&v)
        };
        if let Some(list) = list.filter(|_| self.followers > 0) {
            // The list is in any order, and the followers need larger images. So the cursor is a vertex here.
            effort.spend(list.len())?;
            let open = list.iter().copied().filter(|&v| v as usize >= cursor && fits(v));
            let (count, first) = open.fold((0, NONE), |(count, first), v| (count + 1, first.min(v)));
            return Ok((count > self.followers).then_some((first as usize, first)));
        }
        let start = if list.is_some() { cursor } else { cursor.max(least as usize) };
        let end = list.map_or(host.vertices(), <[_]>::len);
        let found =
            (start..end).map(|i| (i, list.map_or(i as Vertex, |list| list[i]))).find(|&(_, v)| fits(v));
        effort.spend(self.earlier.len() + found.map_or(end, |(i, _)| i + 1) - start)?;
        Ok(found)
    }
}

/// Makes twins of the first steps of components that are placed alike, as those could swap whole.
fn pair_components(steps: &mut [Step], anchored: usize) {
    let (mut latest, mut start) = (FxHashMap::default(), 0);
    for component in steps.chunk_by_mut(|_, next| !next.earlier.is_empty()) {
        if start >= anchored {
            let shape =
                component.iter().map(|step| Vec::from_iter(step.earlier.iter().map(|&i| i as usize - start)));
            let shape = shape.map(|mut earlier| {
                earlier.sort_unstable();
                earlier
            });
            component[0].twin = latest.insert(Vec::from_iter(shape), start);
        }
        start += component.len();
    }
}
