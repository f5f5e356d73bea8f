//! Strategies and opponents.

mod builder;

pub use builder::Builder;
