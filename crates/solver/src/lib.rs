//! Exact search of small games.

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
