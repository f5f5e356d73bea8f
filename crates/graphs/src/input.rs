//! A graph as a person names it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::file::{self, Fault};
use crate::limits::check;
use crate::{Description, Error, Format, Graph, Labels, MAX_FILE_BYTES, Stored, generator};

/// A graph, with what it takes to show it and to record it. Cloning is cheap.
/// In JSON it is its description.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Description", into = "Description")]
pub struct Input {
    /// The graph.
    pub graph: Graph,
    /// The names of its vertices.
    pub labels: Labels,
    /// How to build it again.
    pub description: Description,
    /// The format of the file or stream that it was read from, if any.
    pub format: Option<Format>,
    /// The words that were taken for the headings of an edge list's two ends, and so not for an edge.
    pub header: Option<[String; 2]>,
}

impl Input {
    /// The graph that `text` names: a generator, a file, or `-` for standard input.
    /// Only random generators use `seed`.
    pub fn load(text: &str, seed: u64) -> Result<Self, Error> {
        let path = Path::new(text);
        if text == "-" {
            Self::read("standard input", io::stdin().lock())
        } else if generator::is_known(text) || (generator::is_attempt(text) && !path.exists()) {
            Self::generate(text, seed)
        } else {
            let file = open(path).map_err(|fault| fault.in_file(text))?;
            let name = path.file_name().map_or(text.into(), |name| name.to_string_lossy());
            Self::parse(&name, file).map_err(|fault| fault.in_file(text))
        }
    }

    /// The graph from a generator's text. This never opens a file.
    pub fn generate(text: &str, seed: u64) -> Result<Self, Error> {
        let graph = generator::generate(text, seed)?;
        let description = Description::generated(text, seed);
        Ok(Self { graph, labels: Labels::default(), description, format: None, header: None })
    }

    /// The one graph in `reader`, in any format. Messages call it `name`.
    pub fn read(name: &str, reader: impl Read) -> Result<Self, Error> {
        Self::parse(name, reader).map_err(|fault| fault.in_file(name))
    }

    fn parse(name: &str, reader: impl Read) -> Result<Self, Fault> {
        let (format, file::Listing { vertices, edges, labels, header }) = file::read(&bytes(reader)?)?;
        let description = Description::listed(name, vertices, &edges, labels.clone());
        let graph = Stored::new(vertices, edges).into();
        Ok(Self { graph, labels, description, format: Some(format), header })
    }
}

impl TryFrom<Description> for Input {
    type Error = Error;

    fn try_from(description: Description) -> Result<Self, Error> {
        description.build()
    }
}

impl From<Input> for Description {
    fn from(input: Input) -> Self {
        input.description
    }
}

impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        self.description == other.description
    }
}

impl Eq for Input {}

/// The text of the file at `path`, or of standard input for `-`, however it was saved.
pub fn read_text(path: &str) -> Result<String, Error> {
    let bytes = if path == "-" { bytes(io::stdin().lock()) } else { open(Path::new(path)).and_then(bytes) };
    decode_text(path, &bytes.map_err(|fault| fault.in_file(path))?)
}

/// The text in the `bytes` of a file, however it was saved. Messages call it `name`.
pub fn decode_text(name: &str, bytes: &[u8]) -> Result<String, Error> {
    Ok(file::decode(bytes).map_err(|fault| fault.in_file(name))?.into_owned())
}

fn bytes(reader: impl Read) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check(bytes.len() as u64, MAX_FILE_BYTES, "bytes")?;
    Ok(bytes)
}

fn open(path: &Path) -> Result<File, Fault> {
    let file = File::open(path)?;
    check(file.metadata()?.len(), MAX_FILE_BYTES, "bytes")?;
    Ok(file)
}
