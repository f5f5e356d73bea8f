//! `solve` and `Perfect`, through the public interface.

mod limits;
mod minimax;
mod proofs;
mod random_games;
mod values;
