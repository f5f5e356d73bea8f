//! What is asked of the player.

use posgame_game::{Game, Goal, Position, Side};

/// Lines are listed only on boards of this many elements.
pub const MAX_ELEMENTS: usize = 5000;

/// The number of elements, or more than any search takes.
pub fn elements(game: &Game) -> usize {
    game.element_count().and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX)
}

/// A game, the player's side in it, and when it stops.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub game: &'a Game,
    pub side: Side,
    /// Play stops after this many moves of Maker or Red.
    pub bound: Option<usize>,
    /// The ply by which play is decided, on a board of at most `MAX_ELEMENTS`.
    pub horizon: usize,
    /// The opponent's claims until then.
    opposing: usize,
}

impl<'a> Task<'a> {
    pub fn new(game: &'a Game, side: Side, bound: Option<usize>) -> Self {
        let plies: Vec<Side> = game.schedule.plies().take(elements(game).min(MAX_ELEMENTS)).collect();
        let ends_turn = |&ply: &usize| plies[ply - 1] == Side::Maker && plies.get(ply) != Some(&Side::Maker);
        let horizon =
            (1..=plies.len()).filter(ends_turn).take(bound.unwrap_or(usize::MAX)).last().unwrap_or(0);
        let opposing = plies[..horizon].iter().filter(|&&owner| owner != side).count();
        Self { game, side, bound, horizon, opposing }
    }

    /// Whether the opponent may yet win by a set of its own, so that each of its claims matters. Once false,
    /// it stays so.
    pub fn is_racing(self, position: &Position) -> bool {
        let Self { game, side, opposing, .. } = self;
        let wasted = || if matches!(game.goal, Goal::PerfectMatching) { position.waste(!side) } else { 0 };
        side != Side::Maker
            || game.rules.builds(!side) && (game.is_on_cells() || opposing >= game.least_claims() + wasted())
    }
}
