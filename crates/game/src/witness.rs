//! Evidence of a win.

use posgame_graphs::Vertex;

use crate::Element;

/// What a player shows the referee to claim a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Witness {
    /// The elements of a winning set.
    Elements(Vec<Element>),
    /// For a `copy:` goal, the board vertex of each vertex of the target.
    Embedding(Vec<Vertex>),
}
