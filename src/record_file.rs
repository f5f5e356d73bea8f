//! Records and proofs on disk.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use posgame_game::Record;
use posgame_graphs::MAX_FILE_BYTES;
use tempfile::NamedTempFile;

use crate::Error;

/// The file at `path`, with room to look at its start before reading it.
pub fn open(path: &Path) -> Result<BufReader<File>, Error> {
    let file = File::open(path).map_err(|cause| Error::Read { path: path.into(), cause })?;
    Ok(BufReader::with_capacity(1 << 20, file))
}

/// Whether `input` names some version of the proof format. A header holds the whole game, so only its start is in view.
pub fn is_proof(input: &mut BufReader<File>) -> bool {
    let start = String::from_utf8_lossy(input.fill_buf().unwrap_or_default());
    let names_proof = |rest: &str| rest.trim_start_matches([' ', ':']).starts_with("\"posgame-proof");
    start.split("\"format\"").skip(1).any(names_proof)
}

/// The record in `input`, which was opened at `path`.
pub fn read(path: &Path, input: BufReader<File>) -> Result<Record, Error> {
    let read = || {
        if input.get_ref().metadata()?.len() > MAX_FILE_BYTES {
            return Err(io::Error::other(format!("it has more than {MAX_FILE_BYTES} bytes")));
        }
        let mut bytes = Vec::new();
        input.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(serde_json::from_slice(&bytes)?)
    };
    read().map_err(|cause| Error::Read { path: path.into(), cause })
}

/// Fails if [`write`] would, and leaves nothing behind.
pub fn probe(path: &Path) -> Result<(), Error> {
    with_destination(path, |directory, _| draft(directory).map(drop))
}

/// Puts the whole record at `path`, or changes nothing.
pub fn write(path: &Path, record: &Record) -> Result<(), Error> {
    write_with(path, |out| {
        serde_json::to_writer(&mut *out, record)?;
        writeln!(out).map(|()| true)
    })
    .map(drop)
}

/// Puts all that `fill` writes at `path` if it returns true, or changes nothing.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<bool>,
) -> Result<bool, Error> {
    with_destination(path, |directory, destination| {
        // Filling may take hours. A file without a name is gone even if the program is killed meanwhile.
        let mut out = BufWriter::with_capacity(1 << 16, tempfile::tempfile_in(directory)?);
        let whole = fill(&mut out)?;
        if whole {
            let (mut contents, mut draft) = (out.into_inner()?, draft(directory)?);
            contents.rewind()?;
            io::copy(&mut contents, draft.as_file_mut())?;
            draft.persist(destination)?;
        }
        Ok(whole)
    })
}

/// A temporary file that can be renamed. `create_new` gives the usual permissions, which a private one lacks.
fn draft(directory: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(directory, |path| File::create_new(path))
}

/// Hands `work` the directory and the name of the file that `path` stands for.
fn with_destination<T>(path: &Path, work: impl FnOnce(&Path, &Path) -> io::Result<T>) -> Result<T, Error> {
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
        work(directory, &destination)
    };
    run().map_err(|cause| Error::Write { path: path.into(), cause })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_no_name_while_it_is_filled() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("proof");
        write_with(&path, |out| {
            assert_eq!(fs::read_dir(&directory)?.count(), 0);
            out.write_all(b"whole").map(|()| true)
        })
        .unwrap();
        assert_eq!(fs::read(path).unwrap(), b"whole");
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
    }
}
