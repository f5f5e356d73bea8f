//! What is asked of the player.

use posgame_game::{Game, Goal, Position, Side, Winner};
use serde::Serialize;

use super::node::Breach;

/// Lines are listed only on boards of this many elements.
pub const MAX_ELEMENTS: usize = 5000;

/// The number of elements, or more than any search takes.
pub fn elements(game: &Game) -> usize {
    game.element_count().and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX)
}

/// What the player must achieve in every line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Demand {
    /// It must win.
    Win,
    /// It must keep the opponent from winning.
    NoLoss,
}

impl Demand {
    /// What `promise` asks. Without one the attacker must win, and the other side keep it from that.
    pub(super) fn new(game: &Game, side: Side, promise: Option<Winner>) -> Self {
        let has_draws = game.rules.stalemate() == Winner::Draw;
        let wins = promise.filter(|_| has_draws).map(|promise| promise != Winner::Draw);
        if wins.unwrap_or(side == game.rules.attacker()) { Self::Win } else { Self::NoLoss }
    }
}

/// A game, the player's side in it, and when it stops.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub game: &'a Game,
    pub side: Side,
    pub demand: Demand,
    /// Play stops after this many moves of Maker or Red.
    pub bound: Option<usize>,
    /// The ply by which play is decided, on a board of at most `MAX_ELEMENTS`.
    pub horizon: usize,
    /// The opponent's claims until then.
    opposing: usize,
}

impl<'a> Task<'a> {
    pub fn new(game: &'a Game, side: Side, demand: Demand, bound: Option<usize>) -> Self {
        let plies: Vec<Side> = game.schedule.plies().take(elements(game).min(MAX_ELEMENTS)).collect();
        let ends_turn = |&ply: &usize| plies[ply - 1] == Side::Maker && plies.get(ply) != Some(&Side::Maker);
        let horizon =
            (1..=plies.len()).filter(ends_turn).take(bound.unwrap_or(usize::MAX)).last().unwrap_or(0);
        let opposing = plies[..horizon].iter().filter(|&&owner| owner != side).count();
        Self { game, side, demand, bound, horizon, opposing }
    }

    /// The result of a play, if it suits the player or the referee cannot tell.
    pub fn accept(self, winner: Winner) -> Result<Winner, Breach> {
        let suits = match self.demand {
            Demand::Win => winner == self.game.rules.winner(self.side),
            Demand::NoLoss => winner != self.game.rules.winner(!self.side),
        };
        match winner {
            _ if suits || winner == Winner::Unknown => Ok(winner),
            Winner::NotWithin => Err(Breach::Late),
            _ => Err(Breach::Lost),
        }
    }

    /// Whether the opponent may yet win by a set of its own, so that each of its claims matters. Once false,
    /// it stays so.
    pub fn is_racing(self, position: &Position) -> bool {
        let Self { game, side, demand, opposing, .. } = self;
        let wasted = || if matches!(game.goal, Goal::PerfectMatching) { position.waste(!side) } else { 0 };
        (side, demand) != (Side::Maker, Demand::Win)
            || game.rules.builds(!side) && (game.is_on_cells() || opposing >= game.least_claims() + wasted())
    }
}
