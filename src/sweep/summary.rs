//! How often each answer came.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::Cell;
use crate::words::{count, number};

/// The 95% Wilson score interval for a chance that came true in `hits` of so many `trials`.
pub fn wilson(hits: u64, trials: u64) -> [f64; 2] {
    const Z: f64 = 1.959_963_984_540_054;
    let (n, k) = (trials as f64, hits as f64);
    let end = |sign: f64| (k + Z * Z / 2.0 + sign * Z * (k * (n - k) / n + Z * Z / 4.0).sqrt()) / (n + Z * Z);
    [if hits == 0 { 0.0 } else { end(-1.0) }, if hits == trials { 1.0 } else { end(1.0) }]
}

/// What a sweep came to. It counts the games that a filter dropped, too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The games with a result.
    pub games: u64,
    /// The rows that were kept.
    pub rows: u64,
    /// The games that had an error instead of a result, or in which a player failed.
    pub errors: u64,
    /// The games that a limit ended.
    pub limited: u64,
    /// The games that refuted a strategy or broke its promise.
    pub refuted: u64,
    /// The games of an earlier run that are in no figure here, since a filter dropped their rows and the
    /// progress file is missing.
    pub uncounted: u64,
    /// The number of the game that met the condition to stop.
    pub stopped_at: Option<u64>,
    /// Whether the reader of the rows left before the end.
    pub cut_off: bool,
    /// For each point of the grid, over its seeds and the stream, each answer.
    pub tallies: Vec<Tally>,
}

/// The games at one point of the grid that had one answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// The point, such as `n=20 p=0.5`.
    pub point: String,
    /// The winner, the threshold, or whether the strategy holds.
    pub answer: Cell,
    /// How many they are.
    pub games: u64,
    /// Their share of the games at this point.
    pub share: f64,
    /// The [Wilson interval](wilson) of that share, which means something if the games are a random sample.
    pub interval: [f64; 2],
    /// The least of their `moves`.
    pub least_moves: Option<u64>,
    /// The mean.
    pub mean_moves: Option<f64>,
    /// The most.
    pub most_moves: Option<u64>,
}

/// The running counts behind the tallies, by point.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Counts(BTreeMap<u64, Vec<Count>>);

#[derive(Clone, Serialize, Deserialize)]
struct Count {
    answer: Cell,
    games: u64,
    /// How many had `moves`, and their least, sum and most.
    moves: Option<[u64; 4]>,
}

impl Counts {
    pub fn add(&mut self, point: u64, answer: &Cell, moves: Option<&Cell>) {
        let counts = self.0.entry(point).or_default();
        let at = counts.iter().position(|count| count.answer == *answer).unwrap_or_else(|| {
            counts.push(Count { answer: answer.clone(), games: 0, moves: None });
            counts.len() - 1
        });
        counts[at].games += 1;
        if let Some(&Cell::Whole(moves)) = moves {
            let [games, least, sum, most] = counts[at].moves.unwrap_or([0, moves, 0, moves]);
            counts[at].moves = Some([games + 1, least.min(moves), sum + moves, most.max(moves)]);
        }
    }

    pub fn tallies(&self, label: impl Fn(u64) -> String) -> Vec<Tally> {
        let mut tallies = Vec::new();
        for (&point, counts) in &self.0 {
            let (start, total) = (tallies.len(), counts.iter().map(|count| count.games).sum());
            tallies.extend(counts.iter().map(|&Count { ref answer, games, moves }| Tally {
                point: label(point),
                answer: answer.clone(),
                games,
                share: games as f64 / total as f64,
                interval: wilson(games, total),
                least_moves: moves.map(|[_, least, ..]| least),
                mean_moves: moves.map(|[games, _, sum, _]| sum as f64 / games as f64),
                most_moves: moves.map(|[.., most]| most),
            }));
            tallies[start..].sort_by_key(|tally| format!("{:>20}", tally.answer));
        }
        tallies
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let games = |games: u64| count(games as usize, "game", "games");
        writeln!(f, "{}, {}.", games(self.games), count(self.rows as usize, "row", "rows"))?;
        let line = |tally: &Tally| {
            let [low, high] = tally.interval.map(|end| 100.0 * end);
            let moves = tally.least_moves.zip(tally.most_moves).zip(tally.mean_moves);
            [
                tally.point.clone(),
                if tally.answer == Cell::Empty { "none".into() } else { tally.answer.to_string() },
                number(tally.games as usize),
                format!("{:.1}%", 100.0 * tally.share),
                format!("{low:.1}% to {high:.1}%"),
                moves.map_or(String::new(), |((least, most), mean)| {
                    format!("{least} to {most}, mean {mean:.2}")
                }),
            ]
        };
        let heads = ["", "ANSWER", "GAMES", "SHARE", "95% INTERVAL", "MOVES"].map(String::from);
        let lines = Vec::from_iter([heads].into_iter().chain(self.tallies.iter().map(line)));
        let [a, b, c, d, e] =
            std::array::from_fn(|i| lines.iter().map(|line| line[i].len()).max().unwrap_or(0));
        for [point, answer, games, share, interval, moves] in lines.iter().filter(|_| self.games > 0) {
            let line = format!("{point:a$}  {answer:b$}  {games:>c$}  {share:>d$}  {interval:>e$}  {moves}");
            writeln!(f, "{}", line.trim_end())?;
        }
        for (amount, what) in [
            (self.errors, "had an error"),
            (self.limited, "reached a limit"),
            (self.refuted, "refuted a strategy or its promise"),
            (self.uncounted, "of an earlier run left no row, and are not counted here"),
        ] {
            if amount > 0 {
                writeln!(f, "{} {what}.", games(amount))?;
            }
        }
        self.stopped_at.iter().try_for_each(|game| writeln!(f, "Game {game} met the condition to stop."))
    }
}

#[cfg(test)]
mod tests {
    /// The ends of the interval are the chances from which the share lies 1.96 standard deviations away.
    #[test]
    fn the_interval_solves_the_score_equation() {
        for (hits, trials) in [(1, 2), (81, 263), (1, 1000), (0, 20), (20, 20)] {
            let (share, [low, high]) = (hits as f64 / trials as f64, super::wilson(hits, trials));
            assert!(low <= share && share <= high && low < high);
            for p in [low, high] {
                let deviation = (p * (1.0 - p) / trials as f64).sqrt();
                assert!(((share - p).abs() - 1.959964 * deviation).abs() < 1e-6, "{hits} of {trials}");
            }
        }
    }
}
