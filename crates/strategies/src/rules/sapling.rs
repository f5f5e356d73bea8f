//! Waiter forces a forest one vertex at a time: whichever edge Client keeps, its new end becomes the next vertex.

use posgame_game::{Element, Game, Goal, Position, Side, Witness};
use posgame_graphs::search::Matching;
use posgame_graphs::{Adjacency, Edge, Graph, Stored, Vertex};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rustc_hash::FxHashSet;

use super::forcer::Plan;

/// Sides with this many vertices for each edge of an offer have edges to spare.
const AMPLE: usize = 12;

/// One leaf of each parent comes last. Once too few vertices are unused for an offer, those leaves become a
/// matching to complete, by offers in which every edge ends an augmenting path or lengthens one.
pub struct Sapling {
    /// The target's vertices that are still to embed with their parents, the next last.
    pending: Vec<(Vertex, Option<Vertex>)>,
    /// The leaves that come last, and their parents.
    leaves: Vec<(Vertex, Vertex)>,
    images: Vec<Vertex>,
    unused: Vec<Vertex>,
    /// The index in `unused` of each vertex of the board.
    places: Vec<Option<usize>>,
    /// In the endgame, the images of those parents, and the vertices that are left for their leaves.
    sides: Option<[Vec<Vertex>; 2]>,
    rng: Pcg32,
}

impl Sapling {
    /// `None` unless the goal is a copy of a forest, or a perfect matching of a complete or bipartite board.
    pub fn new(game: &Game, seed: u64) -> Option<Self> {
        let matching;
        let n = game.board.vertices();
        let mut unused = Vec::from_iter(0..n as Vertex);
        let target = match (&game.goal, &game.board) {
            (Goal::Copy(target), _) => target,
            (Goal::PerfectMatching, Graph::Complete(_) | Graph::Bipartite(..)) => {
                matching = Stored::new(
                    n - n % 2,
                    (0..n as Vertex / 2).map(|v| Edge::new(2 * v, 2 * v + 1)).collect(),
                );
                &matching
            }
            _ => return None,
        };
        // Roots go to the last unused vertices, which must be the smaller side.
        if matches!(game.board, Graph::Bipartite(a, b) if a < b) {
            unused.reverse();
        }
        let (order, mut pending, mut leaves) = (target.vertices(), Vec::new(), Vec::new());
        let (mut seen, mut holds) = (vec![false; order], vec![false; order]);
        for root in 0..order as Vertex {
            let mut stack = vec![(root, None)];
            while let Some((v, parent)) = stack.pop() {
                if std::mem::replace(&mut seen[v as usize], true) {
                    continue;
                }
                stack.extend(target.neighbours(v).iter().map(|&w| (w, Some(v))));
                match parent.filter(|_| target.neighbours(v).len() == 1) {
                    Some(parent) if !std::mem::replace(&mut holds[parent as usize], true) => {
                        leaves.push((v, parent))
                    }
                    _ => pending.push((v, parent)),
                }
            }
        }
        pending.extend(leaves.iter().map(|&(leaf, parent)| (leaf, Some(parent))));
        pending.reverse();
        if order > n || pending.iter().filter(|(_, parent)| parent.is_some()).count() < target.edge_count() {
            return None;
        }
        let places = unused.iter().map(|&v| Some(v as usize)).collect();
        let rng = Pcg32::seed_from_u64(seed);
        let mut sapling = Self { pending, leaves, images: vec![0; order], unused, places, sides: None, rng };
        sapling.plant_roots();
        Some(sapling)
    }

    /// Puts the next vertex on the unused one at `place`.
    fn embed(&mut self, place: usize) {
        let (Some((v, _)), image) = (self.pending.pop(), self.unused.swap_remove(place)) else { return };
        if let Some(&moved) = self.unused.get(place) {
            self.places[moved as usize] = Some(place);
        }
        (self.images[v as usize], self.places[image as usize]) = (image, None);
    }

    fn plant_roots(&mut self) {
        while let Some((_, None)) = self.pending.last() {
            self.embed(self.unused.len() - 1);
        }
    }

    /// In the endgame, Client's edges between the sides, and a maximum matching of them.
    fn matching(&self, position: &Position) -> Option<(Stored, Matching)> {
        let [parents, rest] = self.sides.as_ref()?;
        let rest = FxHashSet::from_iter(rest);
        let star = |&u: &Vertex| {
            position
                .neighbours(Side::Maker, u)
                .iter()
                .filter(|v| rest.contains(v))
                .map(move |&v| Edge::new(u, v))
        };
        let graph = Stored::new(position.vertices(), parents.iter().flat_map(star).collect());
        let matching = Matching::new(&graph);
        Some((graph, matching))
    }
}

impl Plan for Sapling {
    fn offer(&mut self, game: &Game, position: &Position, size: usize) -> Option<Vec<Element>> {
        let start = self.rng.random::<u32>() as usize;
        // The vertices of `from` take turns, so that none runs out of edges early.
        let between = |from: &[Vertex], to: &[Vertex]| {
            let matching =
                |shift| from.iter().zip(shift..).map(|(&u, index)| Edge::new(u, to[index % to.len()]));
            let edges = (start..start + to.len()).flat_map(matching);
            Vec::from_iter(edges.filter(|&edge| game.is_free(position, edge)).take(size))
        };
        if self.sides.is_none() {
            let offer = between(&[self.images[self.pending.last()?.1? as usize]], &self.unused);
            if offer.len() == size {
                return Some(offer);
            }
            let placed = self.leaves.len().checked_sub(self.pending.len())?;
            let image = |v: Vertex| self.images[v as usize];
            let parents = self.leaves.iter().map(|&(_, parent)| image(parent)).collect();
            let rest =
                self.leaves[..placed].iter().map(|&(leaf, _)| image(leaf)).chain(self.unused.iter().copied());
            self.sides = Some([parents, rest.collect()]);
        }
        let (sides, (graph, matching)) = (self.sides.as_ref()?, self.matching(position)?);
        // The vertices of each side that some maximum matching leaves exposed.
        let loose = sides.each_ref().map(|side| {
            let mut loose = Vec::from_iter(side.iter().copied().filter(|&v| matching.mate(v).is_none()));
            let (mut seen, mut next) = (FxHashSet::default(), 0);
            while let Some(&v) = loose.get(next) {
                loose.extend(
                    graph.neighbours(v).iter().filter(|&&w| seen.insert(w)).filter_map(|&w| matching.mate(w)),
                );
                next += 1;
            }
            loose
        });
        // Client would refuse a vertex that he has not touched until it has no edge left. So where the sides are
        // small, such a vertex gets an offer of its own.
        let is_frail = |v: &Vertex| sides[0].len() < AMPLE * size && graph.neighbours(*v).is_empty();
        let sturdy =
            loose.each_ref().map(|loose| Vec::from_iter(loose.iter().copied().filter(|v| !is_frail(v))));
        let boosters = between(&sturdy[0], &sturdy[1]);
        if boosters.len() == size {
            return Some(boosters);
        }
        let wideners = |own: usize| {
            let reached = loose[own].iter().filter_map(|&v| matching.mate(v));
            let reached = FxHashSet::from_iter(reached.chain(loose[1 - own].iter().copied()));
            let others = Vec::from_iter(sides[1 - own].iter().copied().filter(|v| !reached.contains(v)));
            let frail =
                loose[own].iter().filter(|v| is_frail(v)).max_by_key(|&&v| position.degree(Side::Breaker, v));
            let star = frail.map(|&v| between(&[v], &others)).filter(|star| star.len() == size);
            star.unwrap_or_else(|| between(&loose[own], &others))
        };
        let smaller = usize::from(sturdy[1].len() < sturdy[0].len());
        let offer = [wideners(smaller), wideners(1 - smaller), between(&loose[0], &loose[1])].concat();
        offer.get(..size).map(<[_]>::to_vec)
    }

    fn observe(&mut self, position: &Position, kept: Edge) -> Option<()> {
        let [u, v] = kept.ends();
        if let Some((_, matching)) = self.matching(position) {
            if matching.size() == self.leaves.len() {
                for &(leaf, parent) in &self.leaves {
                    self.images[leaf as usize] =
                        matching.mate(self.images[parent as usize]).expect("each parent is matched");
                }
                self.pending.clear();
            }
        } else if let Some(&(_, Some(parent))) = self.pending.last() {
            let new = [(u, v), (v, u)].into_iter().find(|&(old, _)| old == self.images[parent as usize]);
            new.and_then(|(_, new)| self.places[new as usize])
                .into_iter()
                .for_each(|place| self.embed(place));
            self.plant_roots();
        }
        Some(())
    }

    fn witness(&self, game: &Game) -> Option<Witness> {
        let pairs = || self.images.chunks(2).map(|pair| Edge::new(pair[0], pair[1])).collect();
        self.pending.is_empty().then(|| match game.goal {
            Goal::PerfectMatching => Witness::Elements(pairs()),
            _ => Witness::Embedding(self.images.clone()),
        })
    }
}
