//! `solve` and `Perfect`, through the public interface.

mod cells;
mod limits;
mod minimax;
mod proofs;
mod random_games;
mod rules;
mod turn_minimax;
mod unlisted;
mod values;
