//! Families that are too long to list.
//!
//! What a player can complete depends on her own graph, up to isomorphism, and her opponent only removes from it.
//! Far fewer graphs occur than positions, so the sets are listed or sampled once for each graph.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use posgame_game::Side;

use crate::backtrack::Demand;
use crate::budget::Exhausted;
use crate::cache::Cache;
use crate::family::Family;
use crate::forecast::Forecast;
use crate::node::Node;
use crate::search::Search;
use crate::word::Word;

/// A family is listed after all where blocking seems to have cut it to this share of the limit.
const SHRUNK: f32 = 0.125;

/// With two claims to spare, dead elements and the potential cut so much that this many times more sets are listed.
const LOOSE: usize = 16;

/// The sets that one graph leads to.
pub(crate) enum Outlook<W> {
    Listed(Box<[W]>),
    Sampled(Forecast),
}

/// The outlook for each relabelled graph and number of claims, with nothing blocked.
pub(crate) type Outlooks<W> = Cache<(W, usize), Arc<Outlook<W>>>;

impl<W: Word> Search<'_, W> {
    /// The weight of each move, or the same position with one more family listed.
    pub fn survey<'a>(
        &mut self,
        node: &Node<'a, W>,
    ) -> Result<ControlFlow<Node<'a, W>, W::Weights>, Exhausted> {
        let mut weights = W::NO_WEIGHTS;
        for side in [node.attacker, !node.attacker] {
            if !node.families[side].implicit {
                self.stack.weigh(node.families[side], &mut weights);
            } else if let Some(family) = self.look(node, side, &mut weights)? {
                let mut listed = *node;
                listed.families[side] = family;
                return Ok(Break(listed));
            }
        }
        Ok(Continue(weights))
    }

    /// Lists the implicit family of `side`, or else adds its weights.
    fn look(
        &mut self,
        node: &Node<W>,
        side: Side,
        weights: &mut W::Weights,
    ) -> Result<Option<Family<W>>, Exhausted> {
        let (board, Family { owned, free, .. }, claims) =
            (&self.game.board, node.families[side], node.claims[side]);
        let labels = self.game.symmetry.relabel(board, [owned, W::EMPTY]);
        let demand = Demand { owned: labels.layers[0], free: labels.forth(board, free), claims };
        let (key, spare) = ((demand.owned, claims), (owned.len() + claims).saturating_sub(self.game.least));
        let most = self.game.listed.saturating_mul(if spare < 2 { 1 } else { LOOSE });
        let unblocked = Demand { free: board.all::<W>() & !demand.owned, ..demand };
        let outlook = match self.memory.outlooks.find(&key, |outlook| Some(Arc::clone(outlook))) {
            Some(outlook) => outlook,
            None => {
                let outlook = Arc::new(match self.game.list(unblocked, most, self.budget)? {
                    Some(sets) => Outlook::Listed(sets.into()),
                    None => Outlook::Sampled(Forecast::new(self.game, unblocked, self.budget)?),
                });
                self.memory.outlooks.insert(key, Arc::clone(&outlook), outlook.bytes());
                outlook
            }
        };
        let images =
            Vec::from_iter((0..board.ends().len()).map(|element| labels.back(board, W::single(element))));
        // Where a set has most of the owned elements, it is cheaper to map how it differs from them.
        let [from, to] = if 2 * spare < owned.len() { [demand.owned, owned] } else { [W::EMPTY; 2] };
        let back = |set: W| (set ^ from).elements().fold(to, |image, element| image ^ images[element]);
        let blocked = unblocked.free & !demand.free;
        let forecast = match &*outlook {
            Outlook::Listed(sets) => return Ok(Some(self.stack.load(sets, demand, back))),
            Outlook::Sampled(forecast) => forecast,
        };
        if forecast.sets(blocked) <= SHRUNK * most as f32
            && let Some(sets) = self.game.list(demand, most, self.budget)?
        {
            return Ok(Some(self.stack.load(&sets, demand, back)));
        }
        let forecast = forecast.weights(blocked);
        demand.free.elements().for_each(|element| weights[images[element].first()] += forecast[element]);
        Ok(None)
    }
}

impl<W> Outlook<W> {
    fn bytes(&self) -> usize {
        let heap = match self {
            Self::Listed(sets) => size_of_val(&**sets),
            Self::Sampled(forecast) => forecast.bytes(),
        };
        2 * size_of::<Self>() + heap
    }
}
