//! From the labels in a file to vertices.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::hash::BuildHasher;

use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;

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
            Self::Name(name) => {
                &name[..name.bytes().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |at| at + 1)]
            }
        }
    }

    pub fn quoted(&self) -> String {
        quote(&self.to_string())
    }

    /// Integers come first, and `v2` comes before `v10`.
    fn sort_key(&self) -> (&str, Option<i64>, Option<&str>) {
        match self {
            Self::Integer(value) => ("", Some(*value), None),
            Self::Name(name) => (self.stem(), name[self.stem().len()..].parse().ok(), Some(name)),
        }
    }

    /// Two numbers that sort nearly as the key does, among labels whose stems share `common` bytes.
    fn rough_key(&self, common: usize) -> (u64, i64) {
        let (stem, number, _) = self.sort_key();
        let rest = &stem.as_bytes()[common..];
        let head = u64::from_be_bytes(std::array::from_fn(|i| *rest.get(i).unwrap_or(&0)));
        (head, if rest.len() > 8 { i64::MAX } else { number.unwrap_or(i64::MIN) })
    }

    fn hash(&self) -> u32 {
        FxBuildHasher.hash_one(self) as u32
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
    /// The other labels, each as its hash and one more than its id, in the first empty slot from its hash on.
    /// Unlike a map's, these slots can be fetched ahead, and can grow without a look at the labels.
    others: Vec<[u32; 2]>,
    hashed: usize,
}

impl<'a> Names<'a> {
    pub fn new(text: &str) -> Self {
        Self { small: vec![0; text.len() / 4], others: vec![[0; 2]; 16], ..Self::default() }
    }

    /// The id of `label`, which stands at `place`.
    #[inline]
    pub fn id(&mut self, label: Label<'a>, place: usize) -> Result<u32, Fault> {
        let slot = match self.small_place(&label) {
            Some(at) => &mut self.small[at],
            None => {
                if 2 * self.hashed > self.others.len() {
                    self.grow();
                }
                let hash = label.hash();
                let at = probe(&self.others, hash, |id| *self.label(id) == label);
                self.hashed += usize::from(self.others[at][1] == 0);
                self.others[at][0] = hash;
                &mut self.others[at][1]
            }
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

    #[inline]
    fn small_place(&self, label: &Label) -> Option<usize> {
        let Label::Integer(value) = *label else { return None };
        usize::try_from(value).ok().filter(|&at| at < self.small.len())
    }

    fn grow(&mut self) {
        let mut slots = vec![[0; 2]; 2 * self.others.len()];
        for &slot in self.others.iter().filter(|slot| slot[1] != 0) {
            let at = probe(&slots, slot[0], |_| false);
            slots[at] = slot;
        }
        self.others = slots;
    }

    /// Brings into the cache what the ids of `labels` need: their slots, then their entries, then their first spelling.
    pub fn fetch<'b>(&self, labels: impl Iterator<Item = &'b Label<'b>>) {
        let mut found = Vec::new();
        for label in labels {
            match self.small_place(label) {
                Some(at) => prefetch_index(&self.small, at),
                None => found.push(label.hash()),
            }
        }
        found.iter().for_each(|&hash| prefetch_index(&self.others, hash as usize & (self.others.len() - 1)));
        found.iter_mut().for_each(|hash| *hash = self.others[probe(&self.others, *hash, |_| true)][1]);
        let ids = || found.iter().filter_map(|slot| slot.checked_sub(1));
        ids().for_each(|id| prefetch_index(&self.labels, id as usize));
        for id in ids() {
            if let Label::Name(name) = self.label(id) {
                prefetch_index(name.as_bytes(), 0);
            }
        }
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
        let (order, labels) = self.sorted();
        let mut vertex: Vec<Vertex> = vec![0; order.len()];
        (0..).zip(order).for_each(|(v, id)| vertex[id as usize] = v);
        let edges = ends.iter().map(|ends| Edge::from(ends.map(|id| vertex[id as usize]))).collect();
        Listing::new(vertex.len(), edges, labels)
    }

    /// The ids and the labels, in the order of the labels.
    fn sorted(self) -> (Vec<u32>, Labels) {
        if self.iter().all(|(_, label, _)| matches!(label, Label::Integer(_))) {
            let mut keys =
                Vec::from_iter(self.iter().map(|(id, label, _)| (label.value().unwrap_or_default(), id)));
            keys.sort_unstable_by_key(|&(value, _)| value);
            let (values, order) = keys.into_iter().unzip();
            return (order, Labels::numbers(values));
        }
        let common = self.iter().fold(self.label(0).stem().as_bytes(), |common, (_, label, _)| {
            &common[..common.iter().zip(label.stem().as_bytes()).take_while(|(a, b)| a == b).count()]
        });
        // Each text is copied in the order of the file, which the cache follows.
        let entry = |(id, label, _): (u32, &Label, _)| {
            let text: Box<str> =
                if let Label::Name(name) = label { (**name).into() } else { label.to_string().into() };
            (label.rough_key(common.len()), id, text)
        };
        let mut entries = Vec::from_iter(self.iter().map(entry));
        entries.sort_unstable_by_key(|&(key, ..)| key);
        for ties in entries.chunk_by_mut(|a, b| a.0 == b.0) {
            ties.sort_by_cached_key(|&(_, id, _)| self.label(id).sort_key());
        }
        (
            entries.iter().map(|&(_, id, _)| id).collect(),
            Labels::names(entries.into_iter().map(|(.., text)| text)),
        )
    }
}

/// The first of `slots` from `hash` on that is empty, or has this hash and an id that `is_wanted`.
#[inline]
fn probe(slots: &[[u32; 2]], hash: u32, is_wanted: impl Fn(u32) -> bool) -> usize {
    let mut at = hash as usize & (slots.len() - 1);
    while slots[at][1] != 0 && !(slots[at][0] == hash && is_wanted(slots[at][1] - 1)) {
        at = (at + 1) & (slots.len() - 1);
    }
    at
}
