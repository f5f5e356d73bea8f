//! Rows and their text.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::io::Write;
use std::path::Path;

use compact_str::{CompactString, ToCompactString};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Whether a spreadsheet would run `text` as a formula, or take it for a number or a date.
fn needs_guard(text: &str) -> bool {
    let is_date = || text.contains(['-', '/']) && text.bytes().all(|byte| b"0123456789-/".contains(&byte));
    text.starts_with(['=', '+', '-', '@'])
        || text.starts_with(|c: char| c.is_ascii_digit())
            && !text.contains(':')
            && (is_date() || !matches!(Cell::parse(text), Cell::Text(_)))
}

/// One game's value in each column.
pub type Row = Vec<Cell>;

/// A value in a [`Row`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, from = "Value")]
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
        let real = || text.parse().ok().filter(|real: &f64| real.is_finite() && text.contains(['.', 'e']));
        let flag = || text.to_ascii_lowercase().parse().ok().map(Self::Flag);
        match text.parse::<u64>() {
            Ok(whole) => whole.into(),
            _ if text.is_empty() => Self::Empty,
            _ => real().map(Self::Real).or_else(flag).unwrap_or_else(|| text.into()),
        }
    }

    /// The cell that a field of CSV was written from.
    pub(super) fn read_csv(field: &str) -> Self {
        field
            .strip_prefix('\'')
            .filter(|text| needs_guard(text))
            .map_or_else(|| Self::parse(field), Self::from)
    }

    /// The name that an enum's variant has in JSON.
    pub(super) fn name(variant: &impl Serialize) -> Self {
        serde_variant::to_variant_name(variant)
            .map_or(Self::Empty, |name| Self::Text(CompactString::const_new(name)))
    }

    pub(super) fn compare(&self, other: &Self) -> Option<Ordering> {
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
                let guard = if needs_guard(text) { "'" } else { "" };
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

/// Trying each variant in turn would cost more than the rest of resuming.
impl From<Value> for Cell {
    fn from(value: Value) -> Self {
        match value {
            Value::String(text) => Self::Text(text.into()),
            Value::Bool(flag) => Self::Flag(flag),
            _ => value.as_u64().map(Self::Whole).or(value.as_f64().map(Self::Real)).unwrap_or(Self::Empty),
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
    /// The format that the ending of `path` names.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "csv" => Some(Self::Csv),
            "jsonl" | "ndjson" | "json" => Some(Self::Jsonl),
            "g6" | "s6" => Some(Self::Graph6),
            _ => None,
        }
    }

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
