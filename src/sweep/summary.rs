//! How often each answer came.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::{Cell, Crossing};
use crate::Job;
use crate::words::{count, number};

/// The 95% Wilson score interval for a chance that came true in `hits` of so many `trials`.
pub fn wilson(hits: u64, trials: u64) -> [f64; 2] {
    const Z: f64 = 1.959_963_984_540_054;
    let (n, k) = (trials as f64, hits as f64);
    let end = |sign: f64| (k + Z * Z / 2.0 + sign * Z * (k * (n - k) / n + Z * Z / 4.0).sqrt()) / (n + Z * Z);
    [if hits == 0 { 0.0 } else { end(-1.0) }, if hits == trials { 1.0 } else { end(1.0) }]
}

/// What each game of a sweep answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Question {
    /// Who won one play.
    #[default]
    Play,
    /// Who wins under best play.
    Solve,
    /// What the threshold bias is.
    Threshold,
    /// Whether a player gets its way against every opponent.
    Verify,
}

impl Question {
    pub(super) fn of(job: &Job) -> Self {
        match job {
            Job::Play(_) => Self::Play,
            Job::Solve(_) => Self::Solve,
            Job::Threshold(_) => Self::Threshold,
            Job::Verify(_) => Self::Verify,
        }
    }
}

/// What a sweep came to. It counts the games that a filter dropped, too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// What was asked.
    pub question: Question,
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
    /// Where the grid has a letter P, the estimates of its threshold.
    pub crossings: Vec<Crossing>,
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
    /// Each value of their `moves`, with the games that have it.
    pub by_moves: Vec<(u64, u64)>,
}

/// The running counts behind the tallies: by N if that comes from the stream, and then by point.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Counts(BTreeMap<u64, BTreeMap<u64, Vec<Count>>>);

#[derive(Clone, Serialize, Deserialize)]
struct Count {
    answer: Cell,
    games: u64,
    by_moves: BTreeMap<u64, u64>,
}

impl Counts {
    pub fn add(&mut self, order: u64, point: u64, answer: &Cell, moves: Option<&Cell>) {
        let counts = self.0.entry(order).or_default().entry(point).or_default();
        let at = counts.iter().position(|count| count.answer == *answer).unwrap_or_else(|| {
            counts.push(Count { answer: answer.clone(), games: 0, by_moves: BTreeMap::new() });
            counts.len() - 1
        });
        counts[at].games += 1;
        if let Some(&Cell::Whole(moves)) = moves {
            *counts[at].by_moves.entry(moves).or_default() += 1;
        }
    }

    pub fn tallies(&self, label: impl Fn(u64, u64) -> String) -> Vec<Tally> {
        let mut tallies = Vec::new();
        let points =
            self.0.iter().flat_map(|(&order, points)| points.iter().map(move |point| (order, point)));
        for (order, (&point, counts)) in points {
            let (start, total) = (tallies.len(), counts.iter().map(|count| count.games).sum());
            tallies.extend(counts.iter().map(|count| count.tally(label(order, point), total)));
            tallies[start..].sort_by_key(|tally| format!("{:>20}", tally.answer));
        }
        tallies
    }
}

impl Count {
    fn tally(&self, point: String, total: u64) -> Tally {
        let Self { ref answer, games, ref by_moves } = *self;
        let sum: u64 = by_moves.iter().map(|(moves, games)| moves * games).sum();
        Tally {
            point,
            answer: answer.clone(),
            games,
            share: games as f64 / total as f64,
            interval: wilson(games, total),
            least_moves: by_moves.keys().next().copied(),
            mean_moves: (!by_moves.is_empty()).then(|| sum as f64 / by_moves.values().sum::<u64>() as f64),
            most_moves: by_moves.keys().next_back().copied(),
            by_moves: by_moves.clone().into_iter().collect(),
        }
    }
}

impl Tally {
    fn answer_in_words(&self, question: Question) -> String {
        match (&self.answer, question) {
            (Cell::Flag(true), _) => "holds".into(),
            (Cell::Flag(false), _) => "refuted".into(),
            (Cell::Empty, Question::Verify) => "unknown".into(),
            (Cell::Empty, _) => "none".into(),
            (answer, _) => answer.to_string(),
        }
    }

    /// Values sort games into classes, whereas the moves of plays are a sample.
    fn moves_in_words(&self, question: Question) -> String {
        let class =
            |&(moves, games): &(u64, u64)| format!("{moves} in {}", count(games as usize, "game", "games"));
        match (self.least_moves, self.most_moves, self.mean_moves) {
            (Some(least), Some(most), _) if least == most => least.to_string(),
            (Some(least), Some(most), Some(mean)) if question == Question::Play => {
                format!("{least} to {most}, mean {mean:.2}")
            }
            _ => Vec::from_iter(self.by_moves.iter().map(class)).join("; "),
        }
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let games = |games: u64| count(games as usize, "game", "games");
        writeln!(f, "{}, {}.", games(self.games), count(self.rows as usize, "row", "rows"))?;
        let line = |tally: &Tally| {
            let [low, high] = tally.interval.map(|end| 100.0 * end);
            [
                tally.point.clone(),
                tally.answer_in_words(self.question),
                number(tally.games as usize),
                format!("{:.1}%", 100.0 * tally.share),
                format!("{low:.1}% to {high:.1}%"),
                tally.moves_in_words(self.question),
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
        self.crossings.iter().try_for_each(|crossing| writeln!(f, "{crossing}"))?;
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
