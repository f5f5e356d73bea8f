//! Any job on one game, for callers that treat them alike.

use std::sync::Arc;

use posgame_game::{BySide, Player};
use posgame_solver::Watch;
use serde::{Deserialize, Serialize};

use crate::{
    Error, GameSummary, PlayJob, PlayResult, SolveJob, SolveResult, Start, ThresholdResult, VerifyJob,
    VerifyResult,
};

/// A job on one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Job {
    /// [`PlayJob::run`].
    Play(PlayJob),
    /// [`SolveJob::run`].
    Solve(SolveJob),
    /// [`SolveJob::threshold`].
    Threshold(SolveJob),
    /// [`VerifyJob::run`].
    Verify(VerifyJob),
}

/// The result of a [`Job`].
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[allow(clippy::large_enum_variant, reason = "a report is used at once, and never stored")]
pub enum Report {
    /// Of a play.
    Play(PlayResult),
    /// Of a search.
    Solve(SolveResult),
    /// Of a search for the threshold bias.
    Threshold(ThresholdResult),
    /// Of a verification.
    Verify(VerifyResult),
}

impl Job {
    /// Runs the job, with your `own` players where it has players. Another thread may end it through `watch`.
    pub fn run(&self, mut own: BySide<Option<&mut dyn Player>>, watch: &Arc<Watch>) -> Result<Report, Error> {
        match self {
            Self::Play(job) => job.stage(own, &|_| (), watch).map(Report::Play),
            Self::Solve(job) => job.run_with(Arc::clone(watch)).map(Report::Solve),
            Self::Threshold(job) => job.threshold(Arc::clone(watch)).map(Report::Threshold),
            Self::Verify(job) => job.run_with(own[job.side].take(), Arc::clone(watch)).map(Report::Verify),
        }
    }

    /// The game, and the position in it.
    pub fn start(&self) -> &Start {
        match self {
            Self::Play(job) => &job.start,
            Self::Solve(job) | Self::Threshold(job) => &job.start,
            Self::Verify(job) => &job.start,
        }
    }

    /// The same, to change.
    pub fn start_mut(&mut self) -> &mut Start {
        match self {
            Self::Play(job) => &mut job.start,
            Self::Solve(job) | Self::Threshold(job) => &mut job.start,
            Self::Verify(job) => &mut job.start,
        }
    }
}

impl Report {
    /// The game that it is about.
    pub fn game(&self) -> &GameSummary {
        match self {
            Self::Play(result) => &result.game,
            Self::Solve(result) => &result.game,
            Self::Threshold(result) => &result.game,
            Self::Verify(result) => &result.game,
        }
    }
}

impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Play(result) => result.fmt(f),
            Self::Solve(result) => result.fmt(f),
            Self::Threshold(result) => result.fmt(f),
            Self::Verify(result) => result.fmt(f),
        }
    }
}
