//! Strategies with guarantees, a heuristic builder, and opponents to test them.
//!
//! [`entrant`] gives a player by name, with the bound that it promises on the game in hand.
//!
//! ```
//! use posgame_game::{BySide, Game, Goal, Rules, Side, play};
//! use posgame_graphs::Graph;
//! use posgame_strategies::entrant;
//!
//! let game = Game::new(Graph::Complete(50), Goal::PerfectMatching, Rules::MakerBreaker);
//! let mut maker = entrant("auto", &game, Side::Maker, 0)?;
//! let mut breaker = entrant("block", &game, Side::Breaker, 0)?;
//! let played = play(&game, BySide::new(maker.player.as_mut(), breaker.player.as_mut()), 100, |_, _, _| {});
//! assert_eq!((played.outcome.moves, maker.bound), (26, Some(26)));
//! # Ok::<(), posgame_strategies::Error>(())
//! ```

mod blue;
mod builder;
mod cells;
mod chain;
mod driver;
mod finish;
mod lineup;
mod link_cut;
mod matching;
mod opponents;
mod path;
mod ring;
mod roster;
mod rules;
mod state;
mod strategy;
mod table;
pub mod textbook;
mod tree;
pub mod verify;

pub use builder::Builder;
pub use driver::{Driver, Rule, Terms};
pub use lineup::{Entrant, Entry, Error, Origin, Purpose, audited, cases, catalogue, entrant, watched};
pub use matching::biclique::Biclique;
pub use matching::clique::Clique;
pub use path::Path;
pub use state::{Listed, State};
pub use strategy::{Choice, Claim, Flow, Offer, Seat, Strategy};
