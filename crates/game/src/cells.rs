//! Games whose elements are cells or vertices. The cell `v` is the element `Edge::cell(v)`.

mod connection;
mod family;
mod hypergraph;
mod judge;
mod layout;
mod links;
mod listing;

use thousands::Separable;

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

/// Refuses a board with more `cells` than allowed, or more `incidences` of a cell and a winning set.
pub(crate) fn check_size(cells: usize, incidences: usize) -> Result<(), String> {
    let refuse =
        |limit: usize, what| Err(format!("it is past the limit of {} {what}", limit.separate_with_commas()));
    match (cells > MAX_CELLS, incidences > MAX_INCIDENCES) {
        (true, _) => refuse(MAX_CELLS, "cells"),
        (_, true) => refuse(MAX_INCIDENCES, "cells in all winning sets together"),
        _ => Ok(()),
    }
}
