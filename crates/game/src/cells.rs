//! Games whose elements are cells or vertices. The cell `v` is the element `Edge::cell(v)`.

mod connection;
mod family;
mod hypergraph;
mod judge;
mod layout;
mod links;
mod listing;

pub use connection::{Connection, Reduced};
pub use family::Family;
pub(crate) use hypergraph::distinct;
pub use hypergraph::{Hypergraph, Stones};
pub(crate) use judge::{CellJudge, check, winning_set};
pub use layout::Layout;
pub(crate) use layout::cell_name;
pub use listing::CellListing;

/// The most cells of a file or a classic.
pub const MAX_CELLS: usize = 1_000_000;
/// The most cells in all the winning sets of a file or a classic together, or in all the
/// neighbourhoods of a domination game.
pub const MAX_INCIDENCES: usize = 20_000_000;
