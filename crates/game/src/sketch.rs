//! The state of a proof, as far as a picture can show it.

use posgame_graphs::Vertex;

/// What a strategy has settled so far. Opponents do not read it; it is there to be drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sketch {
    /// For a `copy:` goal, the board vertex of each target vertex that is embedded.
    pub draft: Option<Vec<Option<Vertex>>>,
    /// The state of each clique of a chain.
    pub cliques: Vec<CliqueState>,
    /// The exposed vertices that she keeps for last.
    pub traps: Vec<Vertex>,
    /// The ports that have gone over to the clique before their own.
    pub imports: Vec<Vertex>,
}

/// How far a clique of a chain has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CliqueState {
    /// She has not moved in it.
    Inactive,
    /// She has begun it.
    Active,
    /// The opponent wasted a move in it before she began it, and she has yet to match it.
    Dangerous,
    /// She has matched it.
    Safe,
}
