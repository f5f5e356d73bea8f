//! Blue in a strong game.

use posgame_game::{Goal, Player};

use super::{Entrant, Request, Unfit};
use crate::blue::{Blue, Ploy, Rival};

impl Request<'_> {
    /// The racing opponent `name`.
    pub(super) fn blue(self, name: &'static str) -> Result<Entrant, Unfit> {
        let Self { game, side, seed, .. } = self;
        let player: Box<dyn Player> = match (&game.goal, Ploy::named(name)) {
            (Goal::PerfectMatching, Some(ploy)) => Box::new(Blue::new(ploy, game, side, seed)),
            (_, Some(Ploy::Race)) => Box::new(Rival::new(game, side, seed)),
            _ => return Err("it plays for a perfect matching".into()),
        };
        Ok(Entrant::new(name, player))
    }
}
