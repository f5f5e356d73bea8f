//! The values that a sweep runs through.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::words::clip;

/// Numbers and ranges with commas between them: `5,8`, `10..100:10`, `0.1..0.9:0.05`, `1e-3`. A range includes both
/// ends, and its steps are exact decimals.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Values(Vec<Run>);

/// `count` numbers, in units of 10^-`places`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    first: u128,
    step: u128,
    count: u64,
    places: usize,
}

impl Values {
    /// How many there are.
    pub fn count(&self) -> u64 {
        self.0.iter().fold(0, |sum, run| sum.saturating_add(run.count))
    }

    /// The value at `index`, in digits.
    pub(super) fn get(&self, mut index: u64) -> String {
        for run in &self.0 {
            if index < run.count {
                return run.show(run.first + u128::from(index) * run.step);
            }
            index -= run.count;
        }
        unreachable!("an index is below the count")
    }

    /// Whether all are whole numbers up to `most`.
    pub(super) fn are_whole(&self, most: u64) -> bool {
        self.0.iter().all(|run| run.places == 0 && run.last() <= most.into())
    }
}

impl Run {
    fn parse(text: &str) -> Option<Self> {
        let (range, step) = text.split_once(':').unwrap_or((text, "1"));
        let (first, last) = range.split_once("..").or((range == text).then_some((range, range)))?;
        let parts = [decimal(first)?, decimal(last)?, decimal(step)?];
        let places = parts.iter().map(|&(_, places)| places).max()?;
        let [first, last, step] =
            parts.map(|(units, own)| units.checked_mul(10_u128.checked_pow((places - own) as u32)?));
        let span = last?.checked_sub(first?)?;
        // `0.1..0.9` would be one value.
        let count = span.checked_div(step?).filter(|_| span == 0 || places == 0 || range != text)?;
        Some(Self { first: first?, step: step?, count: u64::try_from(count).ok()?.checked_add(1)?, places })
    }

    fn last(&self) -> u128 {
        self.first + u128::from(self.count - 1) * self.step
    }

    fn show(&self, units: u128) -> String {
        let digits = format!("{units:0>0$}", self.places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - self.places);
        match fraction.trim_end_matches('0') {
            "" => whole.into(),
            fraction => format!("{whole}.{fraction}"),
        }
    }
}

/// A number such as `0.25` or `1e-3` as its units and their decimal places.
fn decimal(text: &str) -> Option<(u128, usize)> {
    let (digits, exponent) = text.trim().split_once(['e', 'E']).unwrap_or((text.trim(), "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let units: u128 = [whole, fraction].concat().parse().ok()?;
    let places = fraction.len() as isize - isize::from(exponent.parse::<i8>().ok()?);
    Some((units.checked_mul(10_u128.checked_pow((-places).max(0) as u32)?)?, places.max(0) as usize))
}

impl FromStr for Values {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let refuse = |part| match Run::parse(&format!("{part}:1")) {
            Some(_) => format!("`{}` needs a step, as in 0.1..0.9:0.05", clip(part)),
            None => format!(
                "`{}` is not a number or a rising range, such as 7, 0..99 or 0.1..0.9:0.1",
                clip(part)
            ),
        };
        text.split(',')
            .map(|part| Run::parse(part).ok_or_else(|| refuse(part)))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let runs = self.0.iter().map(|run| match run.count {
            1 => run.show(run.first),
            _ => format!("{}..{}:{}", run.show(run.first), run.show(run.last()), run.show(run.step)),
        });
        f.write_str(&Vec::from_iter(runs).join(","))
    }
}

/// Biases with commas between them, where either side may be a range: `1:1,2:1`, `1:1..5`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Biases(Vec<[Values; 2]>);

impl Biases {
    pub(super) fn count(&self) -> u64 {
        self.0.iter().fold(0, |sum, [p, q]| sum.saturating_add(p.count().saturating_mul(q.count())))
    }

    pub(super) fn get(&self, mut index: u64) -> [u32; 2] {
        for [p, q] in &self.0 {
            if index / q.count() < p.count() {
                let bias = [p.get(index / q.count()), q.get(index % q.count())];
                return bias.map(|claims| claims.parse().expect("biases were checked when they were read"));
            }
            index -= p.count() * q.count();
        }
        unreachable!("an index is below the count")
    }
}

impl FromStr for Biases {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.parse().ok().filter(|side: &Values| side.are_whole(u32::MAX.into()));
        let pair = |text: &str| {
            let (p, q) = text.split_once(':').filter(|(_, q)| !q.contains(':'))?;
            Some([side(p)?, side(q)?])
        };
        let pairs = text.split(',').map(pair).collect::<Option<_>>();
        pairs.map(Self).ok_or_else(|| "expected biases such as 1:2, 1:1,2:1 or 1:1..5".into())
    }
}

impl Display for Biases {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = |side: &Values| format!("{}..{}", side.get(0), side.get(side.count() - 1));
        f.write_str(&Vec::from_iter(self.0.iter().map(|[p, q]| format!("{}:{}", side(p), side(q)))).join(","))
    }
}

/// `I/N`: the games whose number is I modulo N. So I may run from 0 to N - 1, or from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    residue: u64,
    modulus: u64,
}

impl Shard {
    pub(super) fn holds(self, number: u64) -> bool {
        self.modulus == 1 || number % self.modulus == self.residue
    }

    /// How many of the first `games` it holds.
    pub(super) fn share(self, games: u64) -> u64 {
        games / self.modulus + u64::from((1..=games % self.modulus).contains(&self.residue))
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { residue: 0, modulus: 1 }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(i, n): (&str, &str)| Some((i.parse::<u64>().ok()?, n.parse().ok()?));
        match text.split_once('/').and_then(parse) {
            Some((i, modulus @ 1..)) if i <= modulus => Ok(Self { residue: i % modulus, modulus }),
            _ => Err("expected I/N with I at most N, such as 3/16".into()),
        }
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.residue, self.modulus)
    }
}

/// In JSON these types are the text that the command line takes.
macro_rules! as_text {
    ($($name:ty),*) => {$(
        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }
    )*};
}

as_text!(Values, Biases, Shard, super::Condition, super::Within);

/// The word `text`, with a value for each parameter that is a letter: `gnp:N,P`, `copy:path:K`.
pub(super) fn substitute<'a>(text: &str, mut value: impl FnMut(char) -> Option<&'a str>) -> String {
    let mut pieces = text.split_inclusive([':', ',']);
    let mut filled = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let word = piece.trim_end_matches([':', ',']);
        let letter = word.parse::<char>().ok().filter(char::is_ascii_alphabetic);
        filled += letter.and_then(|letter| value(letter.to_ascii_lowercase())).unwrap_or(word);
        filled += &piece[word.len()..];
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_exact_and_include_their_ends() {
        for (text, listed) in [
            ("7", "7"),
            ("3..5, 9", "3 4 5 9"),
            ("10..35:10", "10 20 30"),
            ("0.1..0.3:0.1", "0.1 0.2 0.3"),
            ("0..1:.25", "0 0.25 0.5 0.75 1"),
            ("0.050", "0.05"),
            ("1e-3,2.5E-1,1.5e3", "0.001 0.25 1500"),
            ("1e-3..3e-3:1e-3", "0.001 0.002 0.003"),
            ("18446744073709551615", "18446744073709551615"),
        ] {
            for values in [text.parse::<Values>(), text.parse::<Values>().unwrap().to_string().parse()] {
                let values = values.unwrap();
                assert_eq!(Vec::from_iter((0..values.count()).map(|i| values.get(i))).join(" "), listed);
            }
        }
        for text in [
            "", "5..3", "1..", "..3", "1..3:0", "0.1..0.9", "1:2", "-1", "1,,2", "n", "1...3", ".", "e3",
            "1e99",
        ] {
            assert!(text.parse::<Values>().is_err(), "{text}");
        }
    }

    #[test]
    fn biases_list_every_pair() {
        let biases: Biases = "1..2:3..4,7:1".parse::<Biases>().unwrap().to_string().parse().unwrap();
        let listed = Vec::from_iter((0..biases.count()).map(|i| biases.get(i)));
        assert_eq!(listed, [[1, 3], [1, 4], [2, 3], [2, 4], [7, 1]]);
    }

    #[test]
    fn a_shard_knows_its_share() {
        for (i, games) in (0..=4).flat_map(|i| (0..10).map(move |games| (i, games))) {
            let shard: Shard = format!("{i}/4").parse().unwrap();
            assert_eq!(shard.share(games), (1..=games).filter(|&number| shard.holds(number)).count() as u64);
        }
    }
}
