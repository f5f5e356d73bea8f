//! Play, test and solve positional games on graphs and hypergraphs.
//!
//! A *job* is plain data that says what to do, and running it gives a *result*. A [`GameSpec`] names the game in the
//! words of the command line. Jobs and results serialize with serde, and a result's `Display` is the text that the
//! command line prints.
//!
//! | To | Use |
//! |---|---|
//! | Play one game | [`PlayJob`] |
//! | Find the result under best play | [`SolveJob`] |
//! | Try one player against every opponent | [`VerifyJob`] |
//! | Confirm a record or a proof | [`check`] |
//! | Run many games | [`sweep`] |
//! | Make an SVG or TikZ picture | [`Drawing`] |
//!
//! The layers below are [`graphs`], [`game`], [`proof`], [`solver`], [`strategies`] and [`draw`].
//!
//! # Play
//!
//! A result's `bound` is a promise against every opponent, and is given only if its hypotheses hold.
//!
//! ```
//! use posgame::game::Winner;
//! use posgame::{GameSpec, PlayJob};
//!
//! let game = GameSpec::new("complete:1000", "hamilton-path");
//! let play = PlayJob { breaker: "random".into(), seed: 7, ..PlayJob::new(game) }.run()?;
//! assert_eq!((play.verdict.winner, play.verdict.moves, play.bound), (Winner::Maker, 999, Some(999)));
//! # Ok::<(), posgame::Error>(())
//! ```
//!
//! # Solve, and check the proof
//!
//! ```
//! use posgame::game::{Seat, Winner};
//! use posgame::{GameSpec, SolveJob};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! let path = folder.path().join("triangle.proof");
//! let game = GameSpec { first: Some(Seat::Maker), ..GameSpec::new("complete:5", "clique:3") };
//! let result = SolveJob { proof: Some(path.clone()), ..SolveJob::new(game) }.run()?;
//! assert_eq!((result.value.winner, result.value.moves), (Winner::Maker, Some(4)));
//! assert_eq!(posgame::check(&path)?.valid, Some(true));
//! # Ok::<(), posgame::Error>(())
//! ```
//!
//! # Verify
//!
//! ```
//! use posgame::{GameSpec, VerifyJob};
//!
//! let job = VerifyJob::new(GameSpec::new("complete:10", "perfect-matching"));
//! assert_eq!(job.run()?.holds, Some(true));
//!
//! let hasty = VerifyJob { within: Some(5), ..job }.run()?;
//! assert!(hasty.fault.is_some(), "Breaker can make her waste a move");
//! # Ok::<(), posgame::Error>(())
//! ```
//!
//! # Your own player
//!
//! A [`Player`](game::Player) picks one claim at a time. [`PlayJob::run_with`] and [`VerifyJob::run_with`] take one,
//! and have examples.
//!
//! A [`Strategy`](strategies::Strategy) lists *every* move that its rule allows, as a paper's does, so that a
//! verification covers every way to break its ties.
//!
//! ```
//! use posgame::GameSpec;
//! use posgame::game::{Case, Roles, Side, Witness};
//! use posgame::graphs::Edge;
//! use posgame::strategies::verify::{Candidate, Options, verify};
//! use posgame::strategies::{Choice, Driver, Flow, Offer, Seat, Strategy, Terms};
//!
//! static RAY: Case = Case { stage: "STAR", name: "ray", why: "claims an edge at the centre" };
//!
//! /// Claims any free edge at vertex 0 of K_n.
//! #[derive(Clone)]
//! struct Star {
//!     n: u32,
//! }
//!
//! impl Strategy for Star {
//!     fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow {
//!         offer.free_edges(seat, &RAY, 0, 1..self.n)?;
//!         offer.require(&RAY)
//!     }
//!     fn follow(&mut self, _: Seat, _: Choice) {}
//!     fn observe(&mut self, _: Seat, _: Edge) {}
//!     fn witness(&self, _: Seat) -> Option<Witness> { None }
//!     fn roles(&self) -> Option<&dyn Roles> { None }
//! }
//!
//! let terms = Terms { name: "star", side: Side::Maker, successor: None, recount: false, invariants: true };
//! for (n, holds) in [(6, false), (7, true)] {
//!     let named = GameSpec::new(format!("complete:{n}"), "copy:star:4").load()?;
//!     let mut star = Candidate::rule("star", Box::new(Driver::new(Star { n }, terms)));
//!     assert_eq!(verify(named.game(), &mut star, &Options::default())?.holds(), Some(holds));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod best_line;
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
mod serve;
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
