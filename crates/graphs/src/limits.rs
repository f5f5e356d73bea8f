//! The sizes past which a graph is refused.

use crate::graph::pairs;
use crate::{Error, memory};

/// The most vertices in any graph.
pub const MAX_VERTICES: usize = 100_000_000;
/// The most edges in a graph that is stored, read or written.
pub const MAX_EDGES: usize = 100_000_000;
/// The most vertex pairs where each pair costs work: in graph6, and in listing an implicit G(n, p).
pub const MAX_PAIRS: u64 = 2_000_000_000;
/// The longest file that is read whole.
const MAX_FILE_BYTES: u64 = 4_000_000_000;
/// The longest line of an edge list.
pub(crate) const MAX_ROW_BYTES: u64 = 1_000_000;

pub(crate) fn check(size: u64, limit: u64, what: &'static str) -> Result<(), Error> {
    if size <= limit { Ok(()) } else { Err(Error::TooLarge { size, limit, what }) }
}

pub(crate) fn check_vertices(vertices: u64) -> Result<usize, Error> {
    if vertices == 0 {
        return Err(Error::NoVertices);
    }
    check(vertices, MAX_VERTICES as u64, "vertices").map(|()| vertices as usize)
}

pub(crate) fn check_edges(edges: u64) -> Result<(), Error> {
    check(edges, MAX_EDGES as u64, "edges to list")
}

/// Refuses a graph whose list of edges and lists of neighbours are too large.
pub(crate) fn check_stored(vertices: usize, edges: u64) -> Result<(), Error> {
    check_edges(edges)?;
    memory::check(8 * vertices as u64 + 16 * edges, "a graph of this size")
}

/// Refuses text of which `bytes` have been seen. It is held together with what it describes.
pub(crate) fn check_text(bytes: u64) -> Result<(), Error> {
    check(bytes, MAX_FILE_BYTES, "bytes")?;
    memory::check(3 * bytes, "reading so much text")
}

pub(crate) fn check_pairs(vertices: usize, what: &'static str) -> Result<(), Error> {
    check(pairs(vertices), MAX_PAIRS, what)
}
