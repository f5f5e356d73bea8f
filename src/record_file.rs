//! Records on disk.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use posgame_game::Record;
use posgame_graphs::MAX_FILE_BYTES;
use tempfile::NamedTempFile;

use crate::Error;

pub fn read(path: &Path) -> Result<Record, Error> {
    let read = || {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_FILE_BYTES {
            return Err(io::Error::other(format!("it has more than {MAX_FILE_BYTES} bytes")));
        }
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(serde_json::from_slice(&bytes)?)
    };
    read().map_err(|cause| Error::Read { path: path.into(), cause })
}

/// Fails if [`write`] would, and leaves nothing behind.
pub fn probe(path: &Path) -> Result<(), Error> {
    with_draft(path, |_, _| Ok(()))
}

/// Puts the whole record at `path`, or changes nothing.
pub fn write(path: &Path, record: &Record) -> Result<(), Error> {
    with_draft(path, |draft, destination| {
        let mut out = BufWriter::with_capacity(1 << 16, draft);
        serde_json::to_writer(&mut out, record)?;
        writeln!(out)?;
        out.into_inner()?.persist(destination)?;
        Ok(())
    })
}

/// Hands `work` a temporary file beside `path`, and the name to give it.
fn with_draft(path: &Path, work: impl FnOnce(NamedTempFile, &Path) -> io::Result<()>) -> Result<(), Error> {
    let run = || {
        // Renaming would replace a link or a device, where the user means to write through it.
        let destination = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let is_file = match fs::metadata(&destination) {
            Ok(old) => old.is_file() && !old.permissions().readonly(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                !path.to_string_lossy().ends_with(std::path::is_separator)
            }
            Err(error) => return Err(error),
        };
        let directory = destination.parent().filter(|_| is_file);
        let directory = directory.ok_or_else(|| io::Error::other("it is not a writable regular file"))?;
        // `create_new` gives the usual permissions, which a private temporary file lacks.
        work(tempfile::Builder::new().make_in(directory, |path| File::create_new(path))?, &destination)
    };
    run().map_err(|cause| Error::Write { path: path.into(), cause })
}
