//! A bound on the moves that depends on the game.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A number of moves, or a letter of the grid that is perhaps divided and shifted: `9`, `K`, `N-1`, `N/2+1`.
/// The division rounds down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Within {
    pub(super) letter: Option<char>,
    divisor: usize,
    shift: isize,
}

impl Within {
    /// The moves where its letter has this `value`.
    pub(super) fn at(self, value: usize) -> usize {
        (value / self.divisor).saturating_add_signed(self.shift)
    }

    fn parse(text: &str) -> Option<Self> {
        if let Ok(shift @ 0..) = text.parse() {
            return Some(Self { letter: None, divisor: 1, shift });
        }
        let (term, shift) = text.find(['+', '-']).map_or((text, "0"), |at| text.split_at(at));
        let (letter, divisor) = term.split_once('/').unwrap_or((term, "1"));
        Some(Self {
            letter: Some(letter.parse().ok().filter(char::is_ascii_alphabetic)?),
            divisor: divisor.parse().ok().filter(|&divisor| divisor > 0)?,
            shift: shift.parse().ok()?,
        })
    }
}

impl FromStr for Within {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(&text.replace(' ', "").to_lowercase())
            .ok_or_else(|| "expected a number of moves such as 9, N, N-1 or N/2+1".into())
    }
}

impl Display for Within {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.letter {
            Some(letter) => write!(f, "{letter}/{}{:+}", self.divisor, self.shift),
            None => self.shift.fmt(f),
        }
    }
}
