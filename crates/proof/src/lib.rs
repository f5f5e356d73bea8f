//! The proof format, and a checker that searches no game tree.
//!
//! A proof is a [`Header`], which states a result, and then one part for each [`Claim`] that the result rests
//! on. [`check`] derives the claims and the winning sets from the header alone. `docs/appendix/checker.md` says why each
//! [`Step`] is sound.

mod arena;
mod board;
mod cells;
mod check;
mod completions;
mod copies;
mod format;
mod lacks;
mod minimal;
mod set;
mod spanning;
mod statement;
mod steps;

pub use arena::numbered;
pub use check::{Error, check};
pub use completions::MAX_LISTED;
pub use format::{Entry, Lemma, Link, Step, View};
pub use minimal::MAX_SETS;
pub use set::Set;
pub use statement::{Claim, Header, ProofFormat};
pub use steps::Flaw;
