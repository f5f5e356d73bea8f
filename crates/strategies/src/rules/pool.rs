//! Random free elements that need not be claimed, and the player that knows nothing else.

use posgame_game::{Element, Move, Offer, Player, Side, Stop, View};
use posgame_graphs::Graph;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashSet;

use super::ANY;
use crate::opponents::{Opponent, Tactic};

/// Draws by rejection while most edges are free, and then from a list.
#[derive(Clone)]
pub struct Pool {
    sparse: Opponent,
    /// Every free element, and some that have been claimed since.
    listed: Option<Vec<Element>>,
    pub rng: Pcg64Mcg,
}

impl Pool {
    pub fn new(side: Side, seed: u64) -> Self {
        let rng = Pcg64Mcg::seed_from_u64(if side == Side::Maker { seed } else { !seed });
        Self { sparse: Opponent::new(Tactic::Random, side, seed), listed: None, rng }
    }

    /// A free element. There must be one.
    pub fn draw(&mut self, view: &View) -> Element {
        let View { game, position, left, .. } = *view;
        let elements = match &game.board {
            _ if game.is_on_cells() => 0,
            Graph::Gnp(board) => (board.p() * (board.vertices() as f64).powi(2) / 2.0) as u64,
            board => board.edge_count().unwrap_or(0),
        };
        let planned = if game.rules.has_offers() { u64::from(left) } else { 1 };
        if self.listed.is_none()
            && 4 * (position.claims().len() as u64 + planned) < elements
            && let Ok(drawn) = self.sparse.claim(view)
        {
            return drawn.element;
        }
        let listed = self.listed.get_or_insert_with(|| game.elements().collect());
        loop {
            let index = self.rng.random_range(0..listed.len() as u32) as usize;
            if position.owner(listed[index]).is_none() {
                return listed[index];
            }
            listed.swap_remove(index);
        }
    }

    /// Adds other free elements to `offer` until it has `size`.
    pub fn fill(&mut self, view: &View, offer: &mut Vec<Element>, size: usize) {
        let mut seen = FxHashSet::from_iter(offer.iter().copied());
        while offer.len() < size {
            offer.extend(Some(self.draw(view)).filter(|&element| seen.insert(element)));
        }
    }
}

/// It claims no more than it must, and offers as much as it may.
impl Player for Pool {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        Ok(Move { element: self.draw(view), case: Some(&ANY) })
    }

    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        let mut elements = Vec::new();
        self.fill(view, &mut elements, view.left as usize);
        Ok(Offer { elements, case: Some(&ANY) })
    }

    fn pick(&mut self, _view: &View, offer: &[Element]) -> Result<Move, Stop> {
        Ok(Move { element: offer[self.rng.random_range(0..offer.len() as u32) as usize], case: Some(&ANY) })
    }
}
