//! The pairs of a pairing strategy, as results show them.

use std::fmt;

use posgame_game::{Element, NamedGame};
use serde::Serialize;

use crate::words::{ends, number};

/// Text shows this many pairs, and JSON all.
const SHOWN: usize = 200;

/// Two elements, each the answer to the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Pair {
    /// The edges or cells.
    pub claims: [Element; 2],
    /// Each in the board's labels.
    pub names: [String; 2],
}

impl Pair {
    pub(crate) fn all(named: &NamedGame, pairs: &[[Element; 2]]) -> Vec<Self> {
        let name = |element| ends(&named.board().labels, element).join("-");
        pairs.iter().map(|&claims| Self { claims, names: claims.map(name) }).collect()
    }

    pub(crate) fn show(pairs: &[Self], f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Pairs:")?;
        pairs
            .iter()
            .take(SHOWN)
            .try_for_each(|Self { names: [one, other], .. }| write!(f, " {{{one}, {other}}}"))?;
        if pairs.len() > SHOWN {
            write!(f, " and {} more, which --json lists", number(pairs.len() - SHOWN))?;
        }
        writeln!(f, ".")
    }
}
