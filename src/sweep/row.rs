//! Rows, their text, and conditions on them.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::io::Write;
use std::str::FromStr;

use compact_str::{CompactString, ToCompactString};
use serde::{Deserialize, Serialize};

use crate::words::clip;

/// One game's value in each column.
pub type Row = Vec<Cell>;

/// A value in a [`Row`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Cell {
    /// No value.
    Empty,
    /// A word or a phrase, without control characters.
    Text(CompactString),
    /// A whole number that JavaScript would not round. Larger ones are text.
    Whole(u64),
    /// A fraction.
    Real(f64),
    /// Yes or no.
    Flag(bool),
}

impl Cell {
    /// The cell that `text` shows.
    pub(super) fn parse(text: &str) -> Self {
        let real = || text.parse().ok().filter(|_| text.contains('.')).map(Self::Real);
        let flag = || text.to_ascii_lowercase().parse().ok().map(Self::Flag);
        match text.parse::<u64>() {
            Ok(whole) => whole.into(),
            _ if text.is_empty() => Self::Empty,
            _ => real().or_else(flag).unwrap_or_else(|| text.into()),
        }
    }

    /// The name that an enum's variant has in JSON.
    pub(super) fn name(variant: &impl Serialize) -> Self {
        serde_variant::to_variant_name(variant)
            .map_or(Self::Empty, |name| Self::Text(CompactString::const_new(name)))
    }

    fn compare(&self, other: &Self) -> Option<Ordering> {
        let number = |cell: &Self| match *cell {
            Self::Whole(whole) => Some(whole as f64),
            Self::Real(real) => Some(real),
            _ => None,
        };
        number(self)?.partial_cmp(&number(other)?)
    }

    fn write_csv(&self, out: &mut Vec<u8>) {
        match self {
            Self::Empty => {}
            Self::Text(text) => {
                // A spreadsheet would run these as formulas.
                let guard = if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
                if text.bytes().any(|byte| matches!(byte, b',' | b'"' | b';')) {
                    write!(out, "\"{guard}{}\"", text.as_str().replace('"', "\"\""))
                        .expect("memory takes it");
                } else {
                    out.extend(guard.as_bytes());
                    out.extend(text.as_bytes());
                }
            }
            _ => self.write_json(out),
        }
    }

    fn write_json(&self, out: &mut Vec<u8>) {
        serde_json::to_writer(out, self).expect("memory takes it");
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        if text.bytes().any(|byte| byte.is_ascii_control()) {
            Self::Text(text.replace(char::is_control, " ").into())
        } else {
            Self::Text(text.into())
        }
    }
}

impl From<u64> for Cell {
    fn from(whole: u64) -> Self {
        if whole < 1 << 53 { Self::Whole(whole) } else { Self::Text(whole.to_compact_string()) }
    }
}

impl From<usize> for Cell {
    fn from(whole: usize) -> Self {
        (whole as u64).into()
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) => text.fmt(f),
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(real) => real.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
        }
    }
}

/// How rows are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// A header, then a line for each row.
    #[default]
    Csv,
    /// A JSON object on each line.
    Jsonl,
    /// Only the graph from the stream, in the code that it came in.
    Graph6,
}

impl Format {
    /// What stands before the first row.
    pub(super) fn header(self, columns: &[String]) -> String {
        if self == Self::Csv { columns.join(",") + "\n" } else { String::new() }
    }

    /// Appends `row` as a line of CSV or JSON.
    pub(super) fn write(self, columns: &[String], row: &Row, out: &mut Vec<u8>) {
        for (i, (name, cell)) in columns.iter().zip(row).enumerate() {
            if self == Self::Csv {
                out.extend(&b","[..i.min(1)]);
                cell.write_csv(out);
            } else {
                [if i == 0 { "{\"" } else { ",\"" }, name, "\":"]
                    .iter()
                    .for_each(|part| out.extend(part.as_bytes()));
                cell.write_json(out);
            }
        }
        out.extend(if self == Self::Csv { &b"\n"[..] } else { b"}\n" });
    }
}

/// A test of one column: `winner=breaker`, `winner!=maker,unknown`, `moves>9`, or `bound=` for an empty cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Condition {
    pub(super) column: String,
    relation: CompactString,
    text: String,
    pub(super) values: Vec<Cell>,
}

impl Condition {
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
