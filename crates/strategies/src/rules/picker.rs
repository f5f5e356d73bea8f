//! Client, where the goal needs edges at every vertex.

use posgame_game::{Element, Game, Move, Player, Position, Side, Stop, View};
use posgame_graphs::search::Components;

use super::boxes::demand;
use super::{keep, no_claim};
use crate::table::Table;

/// An edge is worth as much as its ends are likely to stay short, and more if it joins two of his components.
pub struct Picker(pub Components);

impl Player for Picker {
    fn claim(&mut self, _view: &View) -> Result<Move, Stop> {
        no_claim()
    }

    fn pick(&mut self, view: &View, offer: &[Element]) -> Result<Move, Stop> {
        let table = Table { game: view.game, position: view.position, side: view.side };
        // Logarithms, since the chances are far below the range of a float.
        let need = |v| {
            let (degree, rounds) = (table.own(v).len(), table.room(v) as f64 / (table.bias() + 1) as f64);
            (if degree < demand(&table.game.goal).0 { 1e9 } else { 0.0 }) - rounds - 3.0 * degree as f64
        };
        keep(view, offer, |edge| {
            let [a, b] = edge.ends().map(need);
            a.max(b) + (-(a - b).abs()).exp().ln_1p() + if self.0.separates(edge) { 1e6 } else { 0.0 }
        })
    }

    fn observe(&mut self, _game: &Game, _position: &Position, side: Side, element: Element) {
        if side == Side::Maker {
            self.0.join(element);
        }
    }
}
