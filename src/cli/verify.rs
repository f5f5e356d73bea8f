//! The `verify` command.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use crate::game::Side;
use crate::strategies::verify::Mode;
use crate::{DEFAULT_REPLY_TIME_LIMIT, Error, VerifyJob};
use clap::Args;
use indicatif::HumanCount;

use super::arguments::{Game, Style, by_name, seconds};
use super::{Status, print, progress};

pub const EXAMPLES: &str = "\
PLAYER is auto, exec:COMMAND, or a name from `posgame list`. Without --maker or --breaker, it is auto as Maker.

Examples:
  posgame verify --board complete:16 --goal perfect-matching --proof k16.proof
  posgame verify --board complete:6 --goal hamilton-path --maker \"exec:python3 mine.py\" --within 5
  posgame verify --board complete:17 --goal hamilton-path:0,1 --hunt --record line.json

Exit status: 0 it holds, 1 a line defeats the player, 2 bad usage or input, 3 not every line was tried.";

#[derive(Args)]
pub struct Verify {
    /// Verify this player as Maker, Red, Avoider or Client
    #[arg(long, visible_aliases = ["red", "avoider", "client"], value_name = "PLAYER")]
    maker: Option<String>,
    /// Verify this player as Breaker, Blue, Enforcer or Waiter
    #[arg(long, visible_aliases = ["blue", "enforcer", "waiter"], value_name = "PLAYER", conflicts_with = "maker")]
    breaker: Option<String>,
    /// Stop play after this many moves of Maker (Red) [default: the player's promise, or else never]
    #[arg(long, value_name = "K")]
    within: Option<usize>,
    /// every-move, every-choice, up-to-symmetry or sampled [default: by the player and the size of the game]
    #[arg(long, value_parser = by_name::<Mode>)]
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
    /// The threads for a long run [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Give up after this long, with what was covered
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The most memory for the positions visited, such as 500MB [default: half of what is free, at most 8GiB]
    #[arg(long, value_name = "SIZE", value_parser = |text: &str| parse_size::parse_size(text))]
    memory: Option<u64>,
    /// How long an exec: player may take over one reply [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    reply_time_limit: Option<Duration>,
    #[command(flatten)]
    pub style: Style,
    #[command(flatten)]
    game: Game,
}

impl Verify {
    pub fn job(self) -> VerifyJob {
        VerifyJob {
            side: if self.breaker.is_some() { Side::Breaker } else { Side::Maker },
            player: self.maker.or(self.breaker).unwrap_or("auto".into()),
            within: self.within,
            mode: self.mode.or(self.hunt.then_some(Mode::Sampled)),
            plays: self.plays,
            seed: self.game.seed,
            start: self.game.start(),
            record: self.record,
            proof: self.proof,
            time_limit: self.time_limit,
            memory: self.memory,
            threads: self.threads,
            reply_time_limit: self.reply_time_limit.unwrap_or(DEFAULT_REPLY_TIME_LIMIT),
        }
    }

    pub(super) fn run(self) -> Result<Status, Error> {
        let (style, job) = (self.style, self.job());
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
