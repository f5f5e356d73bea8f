//! A player who takes over a recorded play.

use posgame_game::{
    Element, Forfeit, Game, Insight, Move, Offer, Player, Position, Side, Stop, View, Winner, Witness,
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

    fn extend(&mut self, view: &View) -> Result<Option<Move>, Stop> {
        let (owners, ply) = (self.opening.position.owners(), view.position.claims().len());
        if ply > owners.len() {
            return self.player.extend(view);
        }
        (owners.get(ply) == Some(&view.side)).then(|| self.claim(view)).transpose()
    }

    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        let (opening, ply) = (&self.opening.position, view.position.claims().len());
        let Some([_, later @ ..]) = opening.owners().get(ply..) else { return self.player.offer(view) };
        let round =
            &opening.claims()[ply..=ply + later.iter().take_while(|&&side| side == view.side).count()];
        // A record that ends the play may not show all of its last offer.
        let size = if view.game.rules.has_free_turns() { round.len() } else { view.left as usize };
        let unseen = view.game.elements().filter(|&element| opening.owner(element).is_none());
        Ok(Offer { elements: round.iter().copied().chain(unseen).take(size).collect(), case: None })
    }

    fn pick(&mut self, view: &View, offer: &[Element]) -> Result<Move, Stop> {
        let is_recorded = view.position.claims().len() < self.opening.position.claims().len();
        if is_recorded { self.claim(view) } else { self.player.pick(view, offer) }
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
