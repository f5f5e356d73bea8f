//! Conditions on rows.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::str::FromStr;

use compact_str::CompactString;
use posgame_game::{Classic, Rules, Seat, Side, Winner};
use serde::de::value::{self, StrDeserializer};
use serde::{Deserialize, Serialize};

use super::Cell;
use crate::words::clip;
use crate::{Error, Job, Start};

const FLAGS: [&str; 3] = ["holds", "interrupted", "promise_broken"];
const COUNTS: &str = "number vertices moves breaker_moves wasted bound within at_least at_most threshold";

/// A test of one column: `winner=breaker`, `winner!=maker,unknown`, `moves>9`, or `bound=` for an empty cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Condition {
    column: String,
    relation: CompactString,
    text: String,
    values: Vec<Cell>,
}

impl Condition {
    /// The place of its column. A condition that no row could meet is refused, since it would pass for a proof
    /// that there is no counterexample.
    pub(super) fn place(&self, columns: &[String], job: &Job) -> Result<usize, Error> {
        let refuse = |cause: String| Err(Error::Sweep(format!("`{self}`: {cause}")));
        let Some(place) = columns.iter().position(|column| *column == self.column) else {
            return refuse(format!("the columns are {}", columns.join(", ")));
        };
        let is_list = |value: &&Cell| matches!(value, Cell::Text(text) if text.contains(','));
        let mut values = self.values.iter().filter(|value| !is_list(value));
        match self.column.as_str() {
            "winner" => check_winners(values, rules(job)).map_or_else(refuse, |()| Ok(place)),
            "moves" if matches!(job, Job::Solve(job) if job.winner_only) => {
                refuse("--winner-only does not count the moves".into())
            }
            column
                if FLAGS.contains(&column)
                    && values.any(|value| !matches!(value, Cell::Flag(_) | Cell::Empty)) =>
            {
                refuse(format!("{column} is true or false"))
            }
            column
                if COUNTS.split(' ').any(|count| count == column)
                    && values.any(|value| !matches!(value, Cell::Whole(_) | Cell::Real(_) | Cell::Empty)) =>
            {
                refuse(format!("{column} is a number, or is empty as in `{column}=`"))
            }
            _ => Ok(place),
        }
    }

    pub(super) fn holds(&self, cell: &Cell) -> bool {
        let equal =
            || self.values.iter().any(|value| value == cell || cell.compare(value) == Some(Ordering::Equal));
        let order = |test: fn(Ordering) -> bool| cell.compare(&self.values[0]).is_some_and(test);
        match self.relation.as_str() {
            "!=" => !equal(),
            "<=" => order(Ordering::is_le),
            ">=" => order(Ordering::is_ge),
            "<" => order(Ordering::is_lt),
            ">" => order(Ordering::is_gt),
            _ => equal(),
        }
    }
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let refuse = || format!("`{}` is not a condition such as winner=breaker or 'moves>9'", clip(text));
        let (column, rest) = text.split_at(text.find(['=', '!', '<', '>']).ok_or_else(refuse)?);
        let relation =
            ["==", "!=", "<=", ">=", "=", "<", ">"].into_iter().find(|&sign| rest.starts_with(sign));
        let relation = relation.ok_or_else(refuse)?;
        let text = rest[relation.len()..].trim();
        // `a= =b` would be shown as `a==b`.
        if relation.len() == 1 && text.starts_with('=') {
            return Err(refuse());
        }
        // A graph's name may hold commas.
        let listed = if text.contains(',') { text.split(',').map(str::trim).collect() } else { Vec::new() };
        let values = Vec::from_iter([text].into_iter().chain(listed).map(Cell::parse));
        if relation.starts_with(['<', '>']) && values[0].compare(&values[0]).is_none() {
            return Err(refuse());
        }
        Ok(Self {
            column: column.trim().to_lowercase(),
            relation: relation.into(),
            text: text.into(),
            values,
        })
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", self.column, self.relation, self.text)
    }
}

/// Each name must be a winner, and one at least must be possible under the `rules`.
fn check_winners<'a>(names: impl Iterator<Item = &'a Cell>, rules: Rules) -> Result<(), String> {
    let (seats, mut possible) = (Side::BOTH.map(|side| Seat::new(rules, side)), false);
    for name in names.map(Cell::to_string) {
        let word = StrDeserializer::<value::Error>::new(&name);
        possible |= match Winner::deserialize(word).map_err(|cause| cause.to_string())? {
            Winner::Draw => rules.judges(Side::Breaker),
            _ => Seat::deserialize(word).ok().is_none_or(|seat| seats.contains(&seat)),
        };
    }
    let [one, other] = seats.each_ref().map(Cell::name);
    possible
        .then_some(())
        .ok_or_else(|| format!("under {} rules the sides are {one} and {other}", rules.title()))
}

fn rules(job: &Job) -> Rules {
    let Start::Game(spec) = job.start() else { unreachable!("a sweep starts from a game") };
    let classic = spec.game.as_deref().and_then(Classic::named).map(|classic| classic.rules);
    spec.rules.or(classic).or(spec.file.as_ref().map(|file| file.game().game().rules)).unwrap_or_default()
}
