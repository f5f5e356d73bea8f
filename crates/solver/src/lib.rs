//! Exact search of small games.
//!
//! [`solve`] gives the value of a position, [`Perfect`] plays by it, and [`Endgame`] searches a few vertices
//! of a board of any size.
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

mod board;
mod cache;
mod endgame;
mod engine;
mod family;
mod listing;
mod pattern;
mod perfect;
mod plain;
mod race;
mod search;
mod small_game;
mod solve;
mod spanning;
mod symmetry;
mod table;
mod word;
mod zones;

pub use endgame::Endgame;
pub use listing::{MAX_EDGES, MAX_SETS, TooLarge, estimate_sets};
pub use perfect::Perfect;
pub use solve::{Options, Solution, solve};
