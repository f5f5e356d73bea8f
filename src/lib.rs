//! Play, test and solve positional games on graphs.
//!
//! A *job* is plain data that says what to do, and running it gives a *result*. Jobs and results serialize
//! with serde, and a result's `Display` is the text that the command line prints.
//!
//! ```
//! use posgame::game::Winner;
//! use posgame::{GameSpec, PlayJob, SolveJob};
//!
//! let play = PlayJob::new(GameSpec::new("complete:1000", "hamilton-path")).run()?;
//! assert_eq!((play.verdict.winner, play.verdict.moves), (Winner::Maker, 999));
//!
//! let result = SolveJob::new(GameSpec::new("complete:4", "clique:3")).run()?;
//! assert_eq!(result.value.winner, Winner::Breaker);
//! # Ok::<(), posgame::Error>(())
//! ```
//!
//! [`PlayJob::run_with`] takes players of your own. The layers below are [`graphs`], [`game`], [`proof`],
//! [`solver`] and [`strategies`].

mod advice;
mod check;
pub mod cli;
mod drawing;
mod error;
mod game_file;
mod job;
mod list;
mod machine;
mod outright;
mod pair;
mod play;
mod play_result;
mod players;
mod record_file;
pub mod serve;
mod snapshot;
mod solve;
mod solve_result;
mod start;
mod story;
mod summary;
pub mod sweep;
mod verdict;
mod verify;
mod verify_result;
mod words;

pub use check::{CheckResult, Confirmed, Theorem, check};
pub use drawing::{Drawing, Subject};
pub use error::Error;
pub use game_file::GameFile;
pub use job::{Job, Report};
pub use list::{ListedClassic, ListedPlayer, PlayerList};
pub use pair::Pair;
pub use play::{DEFAULT_REPLY_TIME_LIMIT, PlayJob};
pub use play_result::{PlayResult, Step, Waste};
pub use snapshot::Snapshot;
pub use solve::SolveJob;
pub use solve_result::{Claimed, MoveValue, SolveResult, ThresholdResult, Value};
pub use start::{DEFAULT_SEED, GameSpec, Start};
pub use summary::{CellSummary, FileRead, GameSummary};
pub use verdict::Verdict;
pub use verify::VerifyJob;
pub use verify_result::{BreakingLine, VerifyResult};
pub use {
    posgame_draw as draw, posgame_game as game, posgame_graphs as graphs, posgame_proof as proof,
    posgame_solver as solver, posgame_strategies as strategies,
};
