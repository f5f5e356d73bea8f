//! The bias at which Maker stops winning.

use std::time::Instant;

use posgame_game::{BySide, Game, Rules, Schedule, Side, Winner};

use crate::listing::{MAX_EDGES, TooLarge};
use crate::solver::{Options, solve};

/// The least bias of Breaker against which Maker has no win. A larger one never helps her.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threshold {
    /// It is this.
    Exactly(u32),
    /// She wins against every smaller one, and a limit ended the search.
    AtLeast(u32),
    /// She wins against every bias.
    Never,
}

/// The threshold bias of the Maker-Breaker game with the board, the goal, the starter and Maker's bias of `game`.
/// The time limit holds for all the searches together.
pub fn threshold(game: &Game, options: &Options) -> Result<Threshold, TooLarge> {
    let (began, own) = (Instant::now(), game.schedule.bias()[Side::Maker]);
    // With one claim for each element, his first turn ends the game.
    for bias in 1..=game.element_count().unwrap_or(0).clamp(1, MAX_EDGES as u64) as u32 {
        let schedule = Schedule::new(game.schedule.first(), BySide::new(own, bias));
        let biased = Game { rules: Rules::MakerBreaker, schedule, ..game.clone() };
        let time_limit = options.time_limit.map(|limit| limit.saturating_sub(began.elapsed()));
        match solve(&biased, &biased.start(), &Options { winner_only: true, time_limit, ..options.clone() })?
            .winner
        {
            Winner::Maker => {}
            Winner::Unknown => return Ok(Threshold::AtLeast(bias)),
            _ => return Ok(Threshold::Exactly(bias)),
        }
    }
    Ok(Threshold::Never)
}
