//! Strategies and opponents.
