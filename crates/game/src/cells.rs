//! Games whose elements are cells or vertices. The cell `v` is the element `Edge::cell(v)`.

mod connection;
mod hypergraph;
mod listing;

pub use connection::{Connection, Reduced};
pub use hypergraph::{Hypergraph, Stones};
pub use listing::CellListing;

/// The most cells of a file or a classic.
pub const MAX_CELLS: usize = 1_000_000;
/// The most cells in all the winning sets of a file or a classic together, and the most pairs of neighbours.
pub const MAX_INCIDENCES: usize = 20_000_000;
