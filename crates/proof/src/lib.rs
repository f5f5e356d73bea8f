//! The proof format, and a checker that searches no game tree.
//!
//! A proof is a [`Header`], which states a result, and then one part for each [`Claim`] that the result rests
//! on. [`check`] derives the claims and the winning sets from the header alone. `docs/appendix/checker.md` says why each
//! [`Step`] is sound.
//!
//! ```
//! use posgame_proof::{Entry, Header, Lemma, Link, Set, Step, View, check};
//!
//! // Each perfect matching of K_4 is a pair of edges, and Breaker answers within the pair.
//! let header: Header = serde_json::from_str(
//!     r#"{"format": "posgame-proof-1", "claims": [], "winner": "breaker", "game": {"goal": "perfect-matching",
//!         "board": {"generator": "complete:4"}, "rules": "maker-breaker", "bias": [1, 1], "first": "maker"}}"#,
//! )?;
//! let opponent = View { owned: Set::EMPTY, open: (0..6).collect() };
//! let lemma = Lemma { left: 5, prover: View::default(), opponent };
//! let mut body = Vec::new();
//! Entry::Begin(5).write(&mut body)?;
//! Entry::Lemma(lemma, Step::Pairing(vec![[0, 5], [1, 4], [2, 3]])).write(&mut body)?;
//! Entry::End(Link { lemma: 0, symmetry: Vec::new() }).write(&mut body)?;
//! assert_eq!(check(&header, &body[..])?, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod board;
mod cells;
mod check;
mod completions;
mod copies;
mod format;
mod lacks;
mod minimal;
mod obstacles;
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
