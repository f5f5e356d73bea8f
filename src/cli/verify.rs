//! `posgame verify`.

use std::path::PathBuf;
use std::time::Duration;

use crate::game::Side;
use crate::strategies::verify::Mode;
use crate::{DEFAULT_REPLY_TIME_LIMIT, Error, Start, VerifyJob};
use clap::Args;
use indicatif::HumanCount;

use super::arguments::{Limits, Search, Style};
use super::values::{one_of, seconds};
use super::{Status, print, progress};

const MODES: [Mode; 4] = [Mode::EveryMove, Mode::EveryChoice, Mode::UpToSymmetry, Mode::Sampled];

#[derive(Args)]
#[group(skip)]
pub struct Verify {
    /// Verify this player as Maker, Red, Avoider or Client
    #[arg(long, visible_aliases = ["red", "avoider", "client"], value_name = "PLAYER")]
    maker: Option<String>,
    /// Verify this player as Breaker, Blue, Enforcer or Waiter
    #[arg(long, visible_aliases = ["blue", "enforcer", "waiter"], value_name = "PLAYER", conflicts_with = "maker")]
    breaker: Option<String>,
    /// The lines to try [default: by the player and the size of the game]
    #[arg(long, value_parser = one_of(MODES))]
    mode: Option<Mode>,
    /// Hunt for a bad line; the same as --mode sampled
    #[arg(long, conflicts_with_all = ["mode", "proof"])]
    hunt: bool,
    /// End a hunt after this many plays [default: at the time limit, or else after 2 million claims]
    #[arg(long, value_name = "N")]
    plays: Option<u64>,
    /// Write the line that defeats the player, for `posgame check` and `play --from`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a proof that the bound holds, for `posgame check`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    /// How long an exec: player may take over one reply [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    reply_time_limit: Option<Duration>,
    #[command(flatten)]
    pub style: Style,
}

impl Verify {
    pub fn job(self, start: impl Into<Start>) -> VerifyJob {
        VerifyJob {
            side: if self.breaker.is_some() { Side::Breaker } else { Side::Maker },
            player: self.maker.or(self.breaker).unwrap_or("auto".into()),
            mode: self.mode.or(self.hunt.then_some(Mode::Sampled)),
            plays: self.plays,
            record: self.record,
            proof: self.proof,
            time_limit: self.limits.time_limit,
            memory: self.limits.memory,
            reply_time_limit: self.reply_time_limit.unwrap_or(DEFAULT_REPLY_TIME_LIMIT),
            ..VerifyJob::new(start)
        }
    }

    pub(super) fn run(self, Search { within, threads, game }: Search) -> Result<Status, Error> {
        let (style, job) =
            (self.style, VerifyJob { seed: game.seed, within, threads, ..self.job(game.start()) });
        let result = progress::followed(
            |watch| format!("verifying: {} positions", HumanCount(watch.nodes())),
            |watch| job.run_with(None, watch),
        )?;
        let status = match result.holds {
            Some(false) => Status::Refuted,
            _ if result.interrupted => Status::Limit,
            _ => Status::Answer,
        };
        Ok(print(&result, style, status))
    }
}
