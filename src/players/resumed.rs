//! A player who takes over a recorded play.

use posgame_game::{
    Element, Forfeit, Game, Insight, Move, Player, Position, Side, Stop, View, Winner, Witness,
};

use crate::start::Opening;

/// Repeats the claims of an opening while `player` watches, and then lets it play.
pub struct Resumed<'a> {
    pub opening: &'a Opening,
    pub player: &'a mut dyn Player,
}

impl Player for Resumed<'_> {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        match self.opening.position.claims().get(view.position.claims().len()) {
            Some(&element) => {
                self.player.adopt(view, element);
                Ok(Move { element, case: None })
            }
            None => self.player.claim(view),
        }
    }

    fn observe(&mut self, game: &Game, position: &Position, side: Side, element: Element) {
        self.player.observe(game, position, side, element);
    }

    fn witness(&mut self, game: &Game, position: &Position) -> Option<Witness> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        match position.claims().len().cmp(&self.opening.position.claims().len()) {
            Less => None,
            Equal => self.opening.witness.clone(),
            Greater => self.player.witness(game, position),
        }
    }

    fn insight(&self) -> Option<&dyn Insight> {
        self.player.insight()
    }

    fn forfeit(&self) -> Option<Forfeit> {
        self.player.forfeit()
    }

    fn finish(&mut self, winner: Winner) {
        self.player.finish(winner);
    }
}
