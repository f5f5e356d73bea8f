//! Waiter builds with Client's hands: every edge of her offer serves the same end.

use posgame_game::{Element, Game, Goal, Player, Position, Rules, Side, View, Witness};
use posgame_graphs::{Adjacency, Edge, Vertex};

use super::local::small_target;
use super::sapling::Sapling;
use crate::Builder;

/// The edges that Waiter would force on Client.
pub(super) struct Forcer {
    /// A Maker-Breaker game whose goal any edge in the right place serves.
    game: Game,
    /// The claims so far, and during an offer its edges too.
    position: Position,
    builder: Builder,
    sapling: Option<Sapling>,
    stars: Option<Stars>,
}

/// A clique from nested stars. Client keeps one edge of each offer at the centre, and the next star is among those.
struct Stars {
    order: usize,
    centres: Vec<Vertex>,
    /// The vertices joined to every earlier centre, but not yet offered to the last.
    waiting: Vec<Vertex>,
    joined: Vec<Vertex>,
}

impl Forcer {
    pub fn new(game: &Game, seed: u64) -> Self {
        let goal = match game.goal {
            Goal::Connected | Goal::KConnected(1) => Goal::Connected,
            _ => Goal::MinDegree(1),
        };
        let sapling = Sapling::new(game, seed);
        let stars = small_target(game).filter(|&order| order > 1 && sapling.is_none()).and_then(|order| {
            let offer = game.schedule.bias()[Side::Breaker] as usize + 1;
            let room = (1..order).try_fold(1usize, |room, _| room.checked_mul(offer)?.checked_add(1))?;
            let waiting = game.board.neighbours(0).take(room.saturating_mul(2)).collect();
            Some(Stars { order, centres: vec![0], waiting, joined: Vec::new() })
        });
        let (game, position) = (Game { goal, rules: Rules::MakerBreaker, ..game.clone() }, game.start());
        Self {
            builder: Builder::new(&game, &position, Side::Maker, None, seed),
            game,
            position,
            sapling,
            stars,
        }
    }

    /// Up to `size` free edges.
    pub fn offer(&mut self, size: usize) -> Vec<Element> {
        let Self { game, position, builder, sapling, stars } = self;
        let grown = sapling.as_mut().and_then(|sapling| sapling.offer(game, position, size));
        if let Some(offer) = grown.or_else(|| stars.as_mut()?.offer(game, position, size)) {
            return offer;
        }
        (*sapling, *stars) = (None, None);
        // The builder names its next best edge once the last is withheld.
        let next = || {
            let view = View { game, position, side: Side::Maker, left: 1, opponent: None };
            let edge = builder.claim(&view).ok()?.element;
            position.claim(Side::Breaker, edge);
            Some(edge)
        };
        let offer = Vec::from_iter(std::iter::from_fn(next).take(size));
        offer.iter().for_each(|_| _ = position.undo());
        offer
    }

    pub fn observe(&mut self, side: Side, edge: Edge) {
        self.position.claim(side, edge);
        self.builder.observe(&self.game, &self.position, side, edge);
        if let (Some(sapling), Side::Maker) = (&mut self.sapling, side) {
            sapling.observe(&self.position, edge);
        }
        if let (Some(Stars { centres, joined, .. }), Side::Maker, [u, v]) =
            (&mut self.stars, side, edge.ends())
        {
            let is_leaf = |w| centres.iter().all(|&centre| self.position.owns(side, centre, w));
            let new = [(u, v), (v, u)]
                .into_iter()
                .find(|&(centre, w)| centres.last() == Some(&centre) && is_leaf(w));
            joined.extend(new.map(|(_, w)| w));
        }
    }

    /// The finished forest, or the copy of a target within the finished clique.
    pub fn witness(&self, game: &Game) -> Option<Witness> {
        if let Some(sapling) = &self.sapling {
            return sapling.witness();
        }
        let (Stars { centres, joined, .. }, Goal::Copy(target)) = (self.stars.as_ref()?, &game.goal) else {
            return None;
        };
        let clique = Vec::from_iter(centres.iter().chain(joined.last()).copied());
        (clique.len() == target.vertices()).then_some(Witness::Embedding(clique))
    }
}

impl Stars {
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
}
