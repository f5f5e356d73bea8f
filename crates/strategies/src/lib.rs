//! Strategies with guarantees, a heuristic builder, and opponents to test them.
//!
//! [`entrant`] gives a player by name, with the bound that it promises on the game in hand.

mod blue;
mod builder;
mod cells;
mod chain;
mod driver;
mod finish;
mod lineup;
mod matching;
mod opponents;
mod path;
mod ring;
mod roster;
mod rules;
mod state;
mod strategy;
pub mod textbook;
mod tree;
pub mod verify;

pub use builder::Builder;
pub use driver::{Driver, Rule, Terms};
pub use lineup::{
    Entrant, Entry, Error, Origin, Purpose, audited, cases, catalogue, entrant, racing_cases, watched,
};
pub use matching::biclique::Biclique;
pub use matching::clique::Clique;
pub use path::Path;
pub use state::{Listed, State};
pub use strategy::{Choice, Claim, Flow, Offer, Seat, Strategy};
