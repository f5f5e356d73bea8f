//! An estimate of the threshold in P.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::{Tally, wilson};

/// Where the share of the games that Maker (Red) won rises through one half, as P grows. It is an estimate from a
/// sample, and in a sweep of plays it speaks of those two players alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossing {
    /// The rest of the point, such as `n=100`.
    pub point: String,
    /// The estimate, on the line between two neighbouring values of P.
    pub p: f64,
    /// The nearest values of P below and above it whose [Wilson intervals](wilson) leave out one half.
    pub between: [Option<f64>; 2],
}

/// The games at one value of P.
#[derive(Clone, Copy, Default)]
struct Sample {
    p: f64,
    wins: u64,
    games: u64,
    /// A limit ended a game, so the share is not known.
    is_open: bool,
}

impl Crossing {
    /// One for each curve that crosses.
    pub(super) fn all(tallies: &[Tally]) -> Vec<Self> {
        let mut curves = BTreeMap::<String, (usize, BTreeMap<u64, Sample>)>::new();
        for (place, tally) in tallies.iter().enumerate() {
            let (p, rest): (Vec<_>, Vec<_>) = tally.point.split(' ').partition(|word| word.starts_with("p="));
            let Some(p) = p.first().and_then(|word| word[2..].parse::<f64>().ok()) else { continue };
            let (_, curve) = curves.entry(rest.join(" ")).or_insert((place, BTreeMap::new()));
            // No value is negative, so their bits are in their order.
            let sample = curve.entry(p.to_bits()).or_insert(Sample { p, ..Sample::default() });
            sample.games += tally.games;
            match &*tally.answer.to_string() {
                "maker" | "red" => sample.wins += tally.games,
                "unknown" | "unfinished" => sample.is_open = true,
                _ => {}
            }
        }
        let mut curves = Vec::from_iter(curves);
        curves.sort_by_key(|(_, (place, _))| *place);
        let known = |curve: BTreeMap<_, Sample>| Vec::from_iter(curve.into_values().filter(|at| !at.is_open));
        curves.into_iter().filter_map(|(point, (_, curve))| Self::of(point, &known(curve))).collect()
    }

    /// Noise may cross one half many times, so it takes the split with the fewest games on the wrong side.
    fn of(point: String, curve: &[Sample]) -> Option<Self> {
        let leads = curve.iter().scan(0, |lead, at| {
            *lead += 2 * at.wins as i64 - at.games as i64;
            Some(*lead)
        });
        let (_, split) = leads.zip(1..).min().filter(|&(lead, _)| lead < 0)?;
        let (below, above) = curve.split_at(split);
        let (left, right) = (below.last()?, above.first()?);
        let [low, high] = [left, right].map(|at| at.wins as f64 / at.games as f64);
        let between = [
            below.iter().rfind(|at| wilson(at.wins, at.games)[1] < 0.5),
            above.iter().find(|at| wilson(at.wins, at.games)[0] > 0.5),
        ];
        let p = left.p + (right.p - left.p) * (0.5 - low) / (high - low);
        Some(Self { point, p, between: between.map(|at| at.map(|at| at.p)) })
    }
}

impl Display for Crossing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let at = if self.point.is_empty() { "The".into() } else { format!("At {}, the", self.point) };
        let (p, digits) = (self.p, (2.0 - self.p.log10().floor()) as usize);
        write!(f, "{at} share of Maker (Red) crosses one half near p={p:.digits$}")?;
        match self.between {
            [Some(low), Some(high)] => write!(f, "; the intervals put that between {low} and {high}."),
            _ => write!(f, "; the games are too few, or the values too close, to bracket that."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_crossing_ignores_noise_far_from_it() {
        let crossing = |wins: &[u64]| {
            let sample = |(&wins, p): (&u64, u32)| Sample { p: p.into(), wins, games: 100, is_open: false };
            let curve = Vec::from_iter(wins.iter().zip(1..).map(sample));
            Crossing::of(String::new(), &curve).map(|crossing| (crossing.p, crossing.between))
        };
        assert_eq!(crossing(&[0, 25, 75, 100]), Some((2.5, [Some(2.0), Some(3.0)])));
        assert_eq!(crossing(&[49, 51, 10, 45, 50, 90]), Some((5.0, [Some(3.0), Some(6.0)])));
        for wins in [&[0, 10, 40][..], &[60, 90], &[90, 10], &[]] {
            assert_eq!(crossing(wins), None);
        }
    }
}
