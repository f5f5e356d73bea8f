//! Graphs as boards and as targets.

mod edge;
mod gnp;
mod graph;
mod stored;

pub use edge::{Edge, Vertex};
pub use gnp::Gnp;
pub use graph::Graph;
pub use stored::{Adjacency, Stored};
