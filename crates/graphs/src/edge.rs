//! Vertices and edges.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A vertex of a graph on `0..n`.
pub type Vertex = u32;

/// An unordered pair of vertices, written `[u, v]` with the smaller one first. The loop `vv` stands
/// for the vertex or cell `v`, and is written as that number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge([Vertex; 2]);

impl Edge {
    /// The edge between `u` and `v`, in either order.
    #[inline]
    pub fn new(u: Vertex, v: Vertex) -> Self {
        Self([u.min(v), u.max(v)])
    }

    /// The loop that stands for the vertex or cell `v`.
    #[inline]
    pub fn cell(v: Vertex) -> Self {
        Self([v, v])
    }

    /// The vertex or cell that this stands for, if it is a loop.
    #[inline]
    pub fn as_cell(self) -> Option<Vertex> {
        (self.0[0] == self.0[1]).then_some(self.0[0])
    }

    /// Both ends, the smaller one first.
    #[inline]
    pub fn ends(self) -> [Vertex; 2] {
        self.0
    }

    /// Whether `v` is an end.
    #[inline]
    pub fn touches(self, v: Vertex) -> bool {
        self.0.contains(&v)
    }

    /// The end opposite the end `v`.
    #[inline]
    pub fn other(self, v: Vertex) -> Vertex {
        debug_assert!(self.touches(v));
        self.0[0] ^ self.0[1] ^ v
    }
}

/// As in JSON.
impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.as_cell() {
            Some(v) => write!(f, "{v}"),
            None => write!(f, "{:?}", self.0),
        }
    }
}

impl Serialize for Edge {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.as_cell() {
            Some(v) => v.serialize(serializer),
            None => self.0.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Edge {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EdgeOrCell)
    }
}

/// An untagged enum would buffer each of a record's millions of claims.
struct EdgeOrCell;

impl<'de> Visitor<'de> for EdgeOrCell {
    type Value = Edge;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an edge [u, v] or the number of a cell")
    }

    fn visit_u64<E: de::Error>(self, v: u64) -> Result<Edge, E> {
        v.try_into().map(Edge::cell).map_err(|_| E::invalid_value(Unexpected::Unsigned(v), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, ends: A) -> Result<Edge, A::Error> {
        <[Vertex; 2]>::deserialize(SeqAccessDeserializer::new(ends)).map(Edge::from)
    }
}

impl From<[Vertex; 2]> for Edge {
    #[inline]
    fn from([u, v]: [Vertex; 2]) -> Self {
        Self::new(u, v)
    }
}
