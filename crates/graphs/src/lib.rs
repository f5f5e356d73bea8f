//! Graphs as boards and as targets.

mod chain;
mod description;
mod edge;
mod error;
mod file;
mod generator;
mod gnp;
mod graph;
mod input;
mod labels;
mod limits;
mod ring;
pub mod search;
mod stored;
mod stream;

pub use chain::{BadChain, Chain, Links};
pub use description::Description;
pub use edge::{Edge, Vertex};
pub use error::{Error, quote};
pub use file::{Format, is_cell_error};
pub use generator::GENERATORS;
pub use gnp::Gnp;
pub use graph::Graph;
pub use input::{Input, decode_text, read_text};
pub use labels::{Labels, check_name};
pub use limits::{MAX_EDGES, MAX_FILE_BYTES, MAX_PAIRS, MAX_STORED_GNP_EDGES, MAX_VERTICES};
pub use ring::Ring;
pub use stored::{Adjacency, Stored};
pub use stream::{Code, Contents, Stream};
