//! Players of the avoidance, Avoider-Enforcer and Waiter games.

mod pool;

pub use pool::Pool;
