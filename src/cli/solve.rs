//! `posgame solve`.

use std::path::PathBuf;

use clap::Args;

use super::arguments::{Limits, Search, Style};
use super::{Status, print, progress};
use crate::{Error, SolveJob, Start};

#[derive(Args)]
#[group(skip)]
pub struct Solve {
    /// Skip the search for the fewest moves
    #[arg(long)]
    winner_only: bool,
    /// Write a proof of the result, for `posgame check`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Write a line of best play, for `posgame draw` and `--from`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Find the least bias Q against which Maker has no win
    #[arg(long, conflicts_with_all = ["proof", "record"])]
    pub threshold: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    pub style: Style,
}

impl Solve {
    pub fn job(self, start: impl Into<Start>) -> SolveJob {
        let Self { winner_only, proof, record, limits: Limits { time_limit, memory }, .. } = self;
        SolveJob { winner_only, proof, record, time_limit, memory, ..SolveJob::new(start) }
    }

    pub(super) fn run(
        self,
        Search { within, threads, game }: Search,
        move_values: bool,
    ) -> Result<Status, Error> {
        let Self { style, threshold, .. } = self;
        let job = SolveJob { within, threads, move_values, ..self.job(game.start()) };
        let status = |interrupted| if interrupted { Status::Limit } else { Status::Answer };
        Ok(if threshold {
            let result = progress::watched(|watch| job.threshold(watch))?;
            print(&result, style, status(result.interrupted))
        } else {
            let result = progress::watched(|watch| job.run_with(watch))?;
            print(&result, style, status(result.interrupted))
        })
    }
}
