//! Waiter forces a forest one vertex at a time: whichever edge Client keeps, its new end becomes the next vertex.

use posgame_game::{Element, Game, Goal, Position, Side, Witness};
use posgame_graphs::search::Matching;
use posgame_graphs::{Adjacency, Edge, Stored, Vertex};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// If the board has little room, one leaf of each parent waits. Offers at those parents and at the unused vertices
/// then give Client a random graph between them, until it has a matching.
pub(super) struct Sapling {
    /// The target's vertices that are still to embed with their parents, the next last.
    pending: Vec<(Vertex, Option<Vertex>)>,
    /// The leaves that wait, and their parents.
    reserved: Vec<(Vertex, Vertex)>,
    images: Vec<Vertex>,
    unused: Vec<Vertex>,
    /// The index in `unused` of each vertex of the board.
    places: Vec<Option<usize>>,
    /// The offers made for the leaves that wait.
    offers: usize,
    rng: Pcg32,
}

impl Sapling {
    /// `None` unless the goal is a copy of a forest.
    pub fn new(game: &Game, seed: u64) -> Option<Self> {
        let (Goal::Copy(target), n) = (&game.goal, game.board.vertices()) else { return None };
        let (order, mut pending) = (target.vertices(), Vec::new());
        let mut seen = vec![false; order];
        for root in 0..order as Vertex {
            let mut stack = vec![(root, None)];
            while let Some((v, parent)) = stack.pop() {
                if !std::mem::replace(&mut seen[v as usize], true) {
                    pending.push((v, parent));
                    stack.extend(target.neighbours(v).iter().map(|&w| (w, Some(v))));
                }
            }
        }
        if pending.iter().filter(|(_, parent)| parent.is_some()).count() < target.edge_count() {
            return None;
        }
        let degree = target.degrees().into_iter().max().unwrap_or(0) as usize;
        let is_tight =
            n.checked_sub(order)? < 2 * degree * (game.schedule.bias()[Side::Breaker] as usize + 1);
        let (mut reserved, mut holds) = (Vec::new(), vec![false; order]);
        pending.retain(|&(v, parent)| {
            let parent = parent
                .filter(|&parent| is_tight && target.neighbours(v).len() == 1 && !holds[parent as usize]);
            if let Some(parent) = parent {
                holds[parent as usize] = true;
                reserved.push((v, parent));
            }
            parent.is_none()
        });
        pending.reverse();
        let (unused, places) = ((0..n as Vertex).collect(), (0..n).map(Some).collect());
        let rng = Pcg32::seed_from_u64(seed);
        let mut sapling = Self { pending, reserved, images: vec![0; order], unused, places, offers: 0, rng };
        sapling.plant_roots();
        Some(sapling)
    }

    /// An offer of `size` edges, unless the plan has run out of room.
    pub fn offer(&mut self, game: &Game, position: &Position, size: usize) -> Option<Vec<Element>> {
        let (start, Self { reserved, images, unused, .. }) = (self.rng.random::<u32>() as usize, &*self);
        let holder = |index: usize| images[reserved[index % reserved.len()].1 as usize];
        let star = |centre, leaf: &dyn Fn(usize) -> Vertex, leaves| {
            let edges = (start..start + leaves).map(|index| Edge::new(centre, leaf(index)));
            Vec::from_iter(edges.filter(|&edge| game.is_free(position, edge)).take(size))
        };
        let to_unused = |centre| star(centre, &|index| unused[index % unused.len()], unused.len());
        let offer = match self.pending.last() {
            Some(&(_, parent)) => to_unused(images[parent? as usize]),
            None if self.offers.checked_div(reserved.len())? % 2 == 0 => to_unused(holder(self.offers)),
            None => star(unused[self.offers % unused.len()], &holder, reserved.len()),
        };
        self.offers += usize::from(self.pending.is_empty());
        (offer.len() == size).then_some(offer)
    }

    /// Learns of an edge of Client's, which `position` already holds.
    pub fn observe(&mut self, position: &Position, edge: Edge) {
        let [u, v] = edge.ends();
        if let Some(&(_, Some(parent))) = self.pending.last() {
            let new = [(u, v), (v, u)].into_iter().find(|&(old, _)| old == self.images[parent as usize]);
            new.and_then(|(_, new)| self.places[new as usize])
                .into_iter()
                .for_each(|place| self.embed(place));
            self.plant_roots();
        } else if self.offers > 0 && self.offers.is_multiple_of(self.reserved.len()) {
            self.match_leaves(position);
        }
    }

    /// The copy, once it is whole.
    pub fn witness(&self) -> Option<Witness> {
        (self.pending.is_empty() && self.reserved.is_empty()).then(|| Witness::Embedding(self.images.clone()))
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
            self.embed(0);
        }
    }

    fn match_leaves(&mut self, position: &Position) {
        let holders = self.reserved.iter().map(|&(_, parent)| self.images[parent as usize]);
        let edges = holders.flat_map(|u| position.neighbours(Side::Maker, u).iter().map(move |&v| (u, v)));
        let edges = edges.filter(|&(_, v)| self.places[v as usize].is_some()).map(|(u, v)| Edge::new(u, v));
        let matching = Matching::new(&Stored::new(position.vertices(), edges.collect()));
        if matching.size() == self.reserved.len() {
            for (leaf, parent) in self.reserved.drain(..) {
                self.images[leaf as usize] =
                    matching.mate(self.images[parent as usize]).expect("each parent is matched");
            }
        }
    }
}
