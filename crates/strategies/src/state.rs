//! What a strategy's future depends on, as a small coloured graph.

use posgame_graphs::{Edge, Vertex};

/// All that a strategy's choices, invariants and witness will ever depend on, besides the ply and the owners
/// of the pairs that *matter*: those of listed vertices that share no group and no bond.
///
/// Where two states are isomorphic, the isomorphism must carry the choices of one to those of the other. So a
/// rule that breaks a tie outside of its `choices` has no state.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// What it knows that belongs to no vertex.
    pub facts: Vec<u32>,
    /// The vertices that it still needs, each once.
    pub vertices: Vec<Listed>,
    /// Pairs that belong together, such as the ends of a path.
    pub bonds: Vec<Edge>,
}

/// A vertex of a [`State`].
#[derive(Clone, Copy, Debug)]
pub struct Listed {
    /// The vertex.
    pub vertex: Vertex,
    /// What it is to the strategy.
    pub colour: u64,
    /// No pair within a group matters.
    pub group: Option<u8>,
}

impl State {
    /// A state with no vertex yet.
    pub fn new(facts: impl IntoIterator<Item = usize>) -> Self {
        let facts = facts.into_iter().map(|fact| fact as u32).collect();
        Self { facts, vertices: Vec::with_capacity(32), bonds: Vec::with_capacity(16) }
    }

    /// Lists `vertices`.
    pub fn list(&mut self, vertices: impl IntoIterator<Item = Vertex>, colour: u64, group: Option<u8>) {
        self.vertices.extend(vertices.into_iter().map(|vertex| Listed { vertex, colour, group }));
    }

    /// Gives each of `vertices` a colour of its own, and lists it if need be. Other colours stay below 2^56.
    pub fn single_out(&mut self, vertices: impl IntoIterator<Item = Vertex>) {
        for (mark, vertex) in (1..).zip(vertices) {
            match self.vertices.iter_mut().find(|listed| listed.vertex == vertex) {
                Some(listed) => listed.colour |= mark << 56,
                None => self.list([vertex], mark << 56, None),
            }
        }
    }
}
