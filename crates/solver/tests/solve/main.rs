//! `solve` and `Perfect`, through the public interface.

mod limits;
mod minimax;
mod random_games;
mod values;
