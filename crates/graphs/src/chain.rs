//! Chains of cliques, on which Red wins the strong perfect matching game.

mod anneal;
mod check;
mod find;
mod forecast;
mod layout;
mod pack;
mod rows;
mod trace;
mod work;

use std::iter::once;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use check::BadChain;

use crate::Vertex;

/// How each board of a chain is joined to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Links {
    /// The ports of the next board are adjacent to the whole board.
    Ports,
    /// The two boards are completely joined, as in Ferber and Pfister's partition.
    Full,
}

impl Links {
    /// How many of the first vertices of a board of this size must be adjacent to the board before.
    fn width(self, size: usize) -> usize {
        match self {
            Self::Ports => Chain::PORTS,
            Self::Full => size,
        }
    }
}

/// A list of boards, each a list of vertices that starts with its ports. It is a chain of a graph
/// only once [`check`](Self::check) has passed. In JSON it is a list of lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    vertices: Vec<Vertex>,
    /// Board `i` is `vertices[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
}

impl Chain {
    /// The fewest vertices in a board.
    pub const MIN_BOARD: usize = 14;
    /// The number of ports in a board.
    pub const PORTS: usize = 3;

    /// These boards, unchecked.
    pub fn from_boards(boards: Vec<Vec<Vertex>>) -> Self {
        Self { starts: starts(boards.iter().map(Vec::len)), vertices: boards.concat() }
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Whether there is no board, which is never so in a checked chain.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Board `i`. Unless `i` is 0, its first [`PORTS`](Self::PORTS) vertices are its ports.
    #[inline]
    pub fn board(&self, i: usize) -> &[Vertex] {
        &self.vertices[self.starts[i]..self.starts[i + 1]]
    }

    /// The boards, in order.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = &[Vertex]> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|i| self.board(i))
    }
}

/// Where boards of these sizes start, and where the last ends.
fn starts(sizes: impl Iterator<Item = usize>) -> Vec<usize> {
    let ends = sizes.scan(0, |end, size| {
        *end += size;
        Some(*end)
    });
    once(0).chain(ends).collect()
}

impl Serialize for Chain {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.boards())
    }
}

impl<'de> Deserialize<'de> for Chain {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_boards)
    }
}
