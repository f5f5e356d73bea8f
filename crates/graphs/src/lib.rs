//! Graphs as boards and as targets.
//!
//! An [`Input`] is a [`Graph`] from a generator or a file, with its [`Labels`]. A [`Format`] writes it out, and a
//! [`Stream`] reads many graphs.
//!
//! ```
//! use posgame_graphs::{Format, Input};
//!
//! let Input { graph, labels, .. } = Input::read("friends", "ann bob\nbob eve\n".as_bytes())?;
//! assert!(graph.has_edge(0, 1) && labels.show(2).to_string() == "eve");
//!
//! let mut code = Vec::new();
//! Format::Graph6.write(&graph, &labels, &mut code)?;
//! assert_eq!(code, b"Bg\n");
//! # Ok::<(), posgame_graphs::Error>(())
//! ```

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
pub mod memory;
mod ring;
pub mod search;
mod source;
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
pub use input::Input;
pub use labels::{Labels, check_name, folded, is_missing};
pub use limits::{MAX_EDGES, MAX_PAIRS, MAX_VERTICES};
pub use ring::Ring;
pub use source::{Source, decode_text, read_text};
pub use stored::{Adjacency, Stored};
pub use stream::{Code, Contents, Stream};
