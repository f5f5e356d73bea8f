//! The names by which people know vertices.

use std::fmt::{self, Display};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

use crate::error::quote;
use crate::{Edge, Vertex};

/// The names of a graph's vertices: their numbers (the default), or a file's labels. Cloning is cheap.
/// In JSON it is a list of strings, or null for plain numbers.
#[derive(Clone, Debug, Default)]
pub struct Labels(Kind);

#[derive(Clone, Debug, Default)]
enum Kind {
    #[default]
    Plain,
    /// `1..=n`, which a short DIMACS file may declare for a huge n.
    FromOne(usize),
    Numbers(Arc<[i64]>),
    Names(Arc<[Box<str>]>),
}

impl Labels {
    pub(crate) fn from_one(vertices: usize) -> Self {
        Self(Kind::FromOne(vertices))
    }

    /// Labels from distinct numbers in increasing order.
    pub(crate) fn numbers(numbers: Vec<i64>) -> Self {
        let plain = numbers.iter().copied().eq(0..numbers.len() as i64);
        Self(if plain { Kind::Plain } else { Kind::Numbers(numbers.into()) })
    }

    /// Labels from names, which are still to be [checked](Self::check).
    pub fn names(names: impl Iterator<Item = Box<str>>) -> Self {
        Self(Kind::Names(names.collect()))
    }

    /// Whether every vertex is known by its own number.
    pub fn is_plain(&self) -> bool {
        matches!(self.0, Kind::Plain)
    }

    /// The vertex `v` as people know it.
    pub fn show(&self, v: Vertex) -> impl Display + '_ {
        fmt::from_fn(move |f| match &self.0 {
            Kind::FromOne(_) => (u64::from(v) + 1).fmt(f),
            Kind::Numbers(numbers) if let Some(number) = numbers.get(v as usize) => number.fmt(f),
            Kind::Names(names) if let Some(name) = names.get(v as usize) => name.fmt(f),
            _ => v.fmt(f),
        })
    }

    /// An edge as people know it: `u-v`, or for a loop the name of its cell.
    pub fn show_edge(&self, edge: Edge) -> impl Display + '_ {
        let [u, v] = edge.ends();
        fmt::from_fn(move |f| match edge.as_cell() {
            Some(cell) => self.show(cell).fmt(f),
            None => write!(f, "{}-{}", self.show(u), self.show(v)),
        })
    }

    /// The vertex that a person means by `text`, in a graph with so many `vertices`.
    /// Names are searched one by one.
    pub fn find(&self, text: &str, vertices: usize) -> Option<Vertex> {
        let text = text.trim();
        let v = match &self.0 {
            Kind::Plain => text.parse().ok()?,
            Kind::FromOne(_) => text.parse::<usize>().ok()?.checked_sub(1)?,
            Kind::Numbers(numbers) => numbers.binary_search(&text.parse().ok()?).ok()?,
            Kind::Names(names) => names.iter().position(|name| **name == *text)?,
        };
        (v < vertices).then_some(v as Vertex)
    }

    /// How many there are, unless they are plain.
    pub fn count(&self) -> Option<usize> {
        match &self.0 {
            Kind::Plain => None,
            Kind::FromOne(vertices) => Some(*vertices),
            Kind::Numbers(numbers) => Some(numbers.len()),
            Kind::Names(names) => Some(names.len()),
        }
    }

    /// Checks labels that came from a record.
    pub fn check(&self, vertices: usize) -> Result<(), String> {
        if let Some(count) = self.count().filter(|&count| count != vertices) {
            return Err(format!("it has {vertices} vertices but {count} labels"));
        }
        let Kind::Names(names) = &self.0 else { return Ok(()) };
        let mut seen = FxHashSet::default();
        names.iter().try_for_each(|name| {
            check_name(name)?;
            seen.insert(name).then_some(()).ok_or_else(|| format!("two vertices are called {}", quote(name)))
        })
    }
}

/// A name must be fit to show, to type and to write back.
pub fn check_name(name: &str) -> Result<(), String> {
    if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_graphic()) {
        Ok(())
    } else if name.contains(char::REPLACEMENT_CHARACTER) {
        Err(format!("{} is not valid UTF-8; save the file as UTF-8", quote(name)))
    } else if name.contains(|c: char| c.is_control() || matches!(c, '\u{feff}' | '\u{200b}')) {
        Err(format!("the label {} holds a control or invisible character", quote(name)))
    } else if name.is_empty() || name.trim() != name {
        Err(format!("the label {} is empty or has a space at one end", quote(name)))
    } else {
        Ok(())
    }
}

/// What is left of `name` without its letter case and the encoding of its accents.
pub fn folded(name: &str) -> String {
    let name = name.to_lowercase();
    if name.is_ascii() { name } else { name.nfkc().collect() }
}

/// Whether R, pandas or a database writes `name` for an empty field.
pub fn is_missing(name: &str) -> bool {
    ["NA", "N/A", "NaN", "nan", "NULL", "null", "None"].contains(&name)
}

/// Labels are equal when they show the same text.
impl PartialEq for Labels {
    fn eq(&self, other: &Self) -> bool {
        self.count() == other.count()
            && (0..self.count().unwrap_or(0) as Vertex)
                .all(|v| self.show(v).to_string() == other.show(v).to_string())
    }
}

impl Eq for Labels {}

impl Serialize for Labels {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.count() {
            None => serializer.serialize_none(),
            Some(count) => serializer.collect_seq((0..count as Vertex).map(|v| self.show(v).to_string())),
        }
    }
}

impl<'de> Deserialize<'de> for Labels {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Option::deserialize(deserializer)?.map_or(Kind::Plain, Kind::Names)))
    }
}
