//! Why a graph could not be built, read or written.

use std::io;

use thousands::Separable;

/// Why a graph could not be built, read or written. Each message is complete in itself.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A generator is misspelt or has bad arguments.
    #[error("{}: {cause}", quote(.text))]
    Generator {
        /// The text as given.
        text: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A file is missing, unreadable, broken or ambiguous.
    #[error("{file}{}: {cause}", .line.map(|line| format!(", line {line}")).unwrap_or_default())]
    File {
        /// The file's name.
        file: String,
        /// The line at fault, counted from 1.
        line: Option<usize>,
        /// What is wrong there.
        cause: String,
    },
    /// A [`Description`](crate::Description) contradicts itself.
    #[error("the recorded graph is invalid: {0}")]
    Description(String),
    /// No format has this name.
    #[error("{} is not a format; use edges, graph6, sparse6, dimacs or graphml", quote(.0))]
    Format(String),
    /// A graph needs a vertex.
    #[error("the graph has no vertices")]
    NoVertices,
    /// A size is past its limit.
    #[error("too many {what}: {}, and the limit is {}", .size.separate_with_commas(), .limit.separate_with_commas())]
    TooLarge {
        /// The size asked for.
        size: u64,
        /// The largest size allowed.
        limit: u64,
        /// What was counted.
        what: &'static str,
    },
    /// The work cannot fit into the memory of this process.
    #[error(
        "{work} needs about {} MiB of memory, and the limit here is {} MiB",
        (.needed >> 20).separate_with_commas(),
        (.ceiling >> 20).separate_with_commas()
    )]
    Memory {
        /// What was asked for.
        work: String,
        /// The bytes that it needs.
        needed: u64,
        /// The [bytes that there are](crate::memory::ceiling).
        ceiling: u64,
    },
    /// The output failed.
    #[error("cannot write the graph: {0}")]
    Write(io::Error),
}

/// A piece of input, made short and printable for a message.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut shown = String::new();
    for c in text.chars().take(SHOWN) {
        if c.is_control() { shown.extend(c.escape_debug()) } else { shown.push(c) }
    }
    format!("`{shown}{}`", if text.chars().nth(SHOWN).is_some() { "..." } else { "" })
}
