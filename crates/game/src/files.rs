//! Games in files. `docs/formats/games.md` describes the formats.

pub(crate) mod pg;
pub(crate) mod sets;

use std::fmt::Display;

use posgame_graphs::Error;

/// An error in a file whose name is not at hand.
pub(crate) struct Fault {
    line: Option<usize>,
    cause: String,
}

impl Fault {
    fn at(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    fn whole(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    pub fn in_file(self, file: &str) -> Error {
        Error::File { file: file.into(), line: self.line, cause: self.cause }
    }
}
