//! Waiter forces a small target as part of a clique.

use posgame_game::{Element, Game, Goal, Position, Side, Witness};
use posgame_graphs::{Adjacency, Edge, Graph, Vertex};

use super::forcer::Plan;
use super::wary::small_target;

/// Nested stars. Client keeps one edge of each offer at the centre, and the next star is among those.
pub struct Stars {
    order: usize,
    centres: Vec<Vertex>,
    /// The vertices joined to every earlier centre, but not yet offered to the last.
    waiting: Vec<Vertex>,
    joined: Vec<Vertex>,
}

impl Stars {
    pub fn new(game: &Game) -> Option<Self> {
        let order = Some(small_target(game)?.vertices()).filter(|&order| order > 1)?;
        let offer = game.schedule.bias()[Side::Breaker] as usize + 1;
        let room = (1..order).try_fold(1usize, |room, _| room.checked_mul(offer)?.checked_add(1))?;
        // Where edges are missing, no star is too large.
        let most = if matches!(game.board, Graph::Complete(_)) { 2 } else { 64 };
        let waiting = game.board.neighbours(0).take(room.saturating_mul(most)).collect();
        Some(Self { order, centres: vec![0], waiting, joined: Vec::new() })
    }
}

impl Plan for Stars {
    fn offer(&mut self, game: &Game, position: &Position, size: usize) -> Option<Vec<Element>> {
        loop {
            let centre = *self.centres.last()?;
            let edges = std::iter::from_fn(|| self.waiting.pop()).map(|w| Edge::new(centre, w));
            let offer = Vec::from_iter(edges.filter(|&edge| game.is_free(position, edge)).take(size));
            if offer.len() == size {
                return Some(offer);
            }
            self.centres.push(self.joined.pop().filter(|_| self.centres.len() + 1 < self.order)?);
            self.waiting = std::mem::take(&mut self.joined);
        }
    }

    fn observe(&mut self, position: &Position, kept: Edge) -> Option<()> {
        let leaf =
            self.centres.last().filter(|&&centre| kept.touches(centre)).map(|&centre| kept.other(centre));
        self.joined.extend(
            leaf.filter(|&w| self.centres.iter().all(|&centre| position.owns(Side::Maker, centre, w))),
        );
        Some(())
    }

    fn witness(&self, game: &Game) -> Option<Witness> {
        let clique = Vec::from_iter(self.centres.iter().chain(self.joined.last()).copied());
        (clique.len() == self.order && matches!(game.goal, Goal::Copy(_)))
            .then_some(Witness::Embedding(clique))
    }
}
