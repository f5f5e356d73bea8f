//! From the labels in a file to vertices.

use std::borrow::Cow;
use std::fmt::{self, Display};

use rustc_hash::FxHashMap;

use super::{Fault, Listing};
use crate::error::quote;
use crate::labels::check_name;
use crate::limits::check_vertices;
use crate::{Edge, Labels, Vertex};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Label<'a> {
    Integer(i64),
    Name(Cow<'a, str>),
}

impl Label<'_> {
    /// An integer in its usual spelling. `007` is a name, so that it is shown as it was written.
    #[inline]
    pub fn integer(text: &str) -> Option<Self> {
        let usual = matches!(text.as_bytes(), b"0" | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
        usual.then(|| text.parse().ok().map(Self::Integer))?
    }

    /// The integer that the label spells in any way.
    pub fn value(&self) -> Option<i64> {
        match self {
            Self::Integer(value) => Some(*value),
            Self::Name(name) => name.parse().ok(),
        }
    }

    /// The label without the digits at its end.
    pub fn stem(&self) -> &str {
        match self {
            Self::Integer(_) => "",
            Self::Name(name) => name.trim_end_matches(|c: char| c.is_ascii_digit()),
        }
    }

    pub fn quoted(&self) -> String {
        quote(&self.to_string())
    }

    /// Integers come first, and `v2` comes before `v10`.
    fn sort_key(&self) -> impl Ord + '_ {
        let (stem, number, name) = match self {
            Self::Integer(value) => ("", Some(*value), None),
            Self::Name(name) => (self.stem(), name[self.stem().len()..].parse().ok(), Some(&**name)),
        };
        // Most comparisons end at the first eight bytes, without a visit to the text.
        let head = u64::from_be_bytes(std::array::from_fn(|i| *stem.as_bytes().get(i).unwrap_or(&0)));
        (head, (stem.len() > 8).then_some(stem), number, name)
    }
}

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(value) => value.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// The labels met so far, with ids in order of appearance.
#[derive(Default)]
pub struct Names<'a> {
    /// Each label, and where it first appeared.
    labels: Vec<(Label<'a>, usize)>,
    /// One more than the id of each small integer, or 0. A table is several times faster than a map.
    small: Vec<u32>,
    others: FxHashMap<Label<'a>, u32>,
}

impl<'a> Names<'a> {
    pub fn new(text: &str) -> Self {
        Self { small: vec![0; text.len() / 4], ..Self::default() }
    }

    /// The id of `label`, which stands at `place`.
    #[inline]
    pub fn id(&mut self, label: Label<'a>, place: usize) -> Result<u32, Fault> {
        let slot = match label {
            Label::Integer(value) if (value as u64) < self.small.len() as u64 => {
                &mut self.small[value as usize]
            }
            _ => match self.others.get(&label) {
                Some(slot) => return Ok(slot - 1),
                None => self.others.entry(label.clone()).or_default(),
            },
        };
        if *slot == 0 {
            if let Label::Name(name) = &label {
                check_name(name)?;
            }
            self.labels.push((label, place));
            *slot = check_vertices(self.labels.len() as u64)? as u32;
        }
        Ok(*slot - 1)
    }

    /// Brings the entry of `label` into the cache.
    #[inline]
    pub fn touch(&self, label: &Label) {
        let slot = match *label {
            Label::Integer(value) => self.small.get(value as usize).copied(),
            Label::Name(_) => self.others.get(label).copied(),
        };
        std::hint::black_box(slot);
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    pub fn label(&self, id: u32) -> &Label<'a> {
        &self.labels[id as usize].0
    }

    /// Each id, with its label and its first place.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Label<'a>, usize)> + Clone {
        (0..).zip(&self.labels).map(|(id, (label, place))| (id, label, *place))
    }

    /// The graph with edges between these ids. Vertices are numbered in the order of their labels,
    /// so that the order of a file's lines changes no game.
    pub fn finish(self, ends: &[[u32; 2]]) -> Result<Listing, Fault> {
        let (order, labels): (Vec<u32>, _) =
            if self.iter().all(|(_, label, _)| matches!(label, Label::Integer(_))) {
                let mut keys: Vec<_> =
                    self.iter().map(|(id, label, _)| (label.value().unwrap_or_default(), id)).collect();
                keys.sort_unstable_by_key(|&(value, _)| value);
                let (values, order) = keys.into_iter().unzip();
                (order, Labels::numbers(values))
            } else {
                let mut keys: Vec<_> = self.iter().map(|(id, label, _)| (label.sort_key(), id)).collect();
                keys.sort_unstable();
                let names = Labels::names(keys.iter().map(|&(_, id)| self.label(id).to_string().into()));
                (keys.into_iter().map(|(_, id)| id).collect(), names)
            };
        let mut vertex: Vec<Vertex> = vec![0; order.len()];
        (0..).zip(order).for_each(|(v, id)| vertex[id as usize] = v);
        let edges = ends.iter().map(|ends| Edge::from(ends.map(|id| vertex[id as usize]))).collect();
        Listing::new(vertex.len(), edges, labels)
    }
}
