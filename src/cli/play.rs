//! `posgame play`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::arguments::{OneGame, Style};
use super::values::seconds;
use super::{Status, complain, print, progress};
use crate::game::Winner;
use crate::{DEFAULT_REPLY_TIME_LIMIT, Error, PlayJob, Start};

#[derive(Args)]
#[group(skip)]
pub struct Play {
    /// Who plays Maker, Red, Avoider or Client
    #[arg(long, visible_aliases = ["red", "avoider", "client"], value_name = "PLAYER", default_value = "auto")]
    maker: String,
    /// Who plays Breaker, Blue, Enforcer or Waiter
    #[arg(long, visible_aliases = ["blue", "enforcer", "waiter"], value_name = "PLAYER", default_value = "auto")]
    breaker: String,
    /// Write a record of the play, for `posgame check`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// End the play as unfinished after this many moves of Maker (Red) [default: set by the game's size]
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
    /// End the play as unfinished after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// How long an exec: player may take over one reply [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    reply_time_limit: Option<Duration>,
    #[command(flatten)]
    pub style: Style,
}

impl Play {
    pub fn job(self, start: impl Into<Start>) -> PlayJob {
        let Self { maker, breaker, record, max_moves, time_limit, .. } = self;
        let reply_time_limit = self.reply_time_limit.unwrap_or(DEFAULT_REPLY_TIME_LIMIT);
        PlayJob { maker, breaker, record, max_moves, time_limit, reply_time_limit, ..PlayJob::new(start) }
    }

    pub(super) fn run(self, game: OneGame, explain: bool) -> Result<Status, Error> {
        let (style, job) = (self.style, PlayJob { seed: game.seed, explain, ..self.job(game.start()) });
        let result = progress::metered(|progress| job.run_watched(progress))?;
        let finished = !matches!(result.verdict.winner, Winner::Unfinished | Winner::Unknown);
        let status = print(&result, style, if finished { Status::Answer } else { Status::Limit });
        if result.promise_broken {
            complain("this play broke a promise, which is a bug in posgame");
        }
        Ok(result.fault.map_or(status, complain))
    }
}
