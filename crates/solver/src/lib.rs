//! Exact search of small games.
//!
//! [`solve`] gives the value of a position, and a [`Solver`] also best play and proofs. [`Perfect`] plays by
//! search, and [`Endgame`] searches a few vertices of a board of any size. [`PlainSolver`] and [`PlainPlayer`]
//! take avoidance, Avoider-Enforcer and Waiter games.
//!
//! ```
//! use posgame_game::{Game, Goal, Rules, Winner};
//! use posgame_graphs::Graph;
//! use posgame_solver::{Options, solve};
//!
//! let game = Game::new(Graph::Complete(8), Goal::HamiltonCycle, Rules::MakerBreaker);
//! let solution = solve(&game, &game.start(), &Options::default())?;
//! assert_eq!((solution.winner, solution.moves), (Winner::Maker, Some(10)));
//! # Ok::<(), posgame_solver::TooLarge>(())
//! ```

mod backtrack;
mod board;
mod budget;
mod cache;
mod cells;
mod crew;
mod edges;
mod endgame;
mod engine;
mod family;
mod forecast;
mod implicit;
mod listing;
mod node;
mod pattern;
mod perfect;
mod plain;
mod prover;
mod race;
mod search;
mod small_game;
mod solution;
mod solver;
mod spanning;
mod symmetry;
mod table;
mod tactics;
mod threshold;
mod unlisted;
mod word;
mod zones;

pub use budget::{Exhausted, Watch};
pub use endgame::Endgame;
pub use listing::{MAX_EDGES, TooLarge, estimate_sets};
pub use perfect::Perfect;
pub use plain::{PlainPlayer, PlainSolver, winning_sets};
pub use prover::Unproved;
pub use solution::Solution;
pub use solver::{Options, Solver, solve};
pub use threshold::{Threshold, threshold};
