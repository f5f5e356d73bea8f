//! Exact search of small games.

mod board;
mod cache;
mod endgame;
mod family;
mod pattern;
mod search;
mod small_game;
mod symmetry;
mod table;
mod word;
mod zones;

pub use endgame::Endgame;
