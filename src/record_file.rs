//! Records, proofs and pictures on disk.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use posgame_game::Record;
use posgame_graphs::{Source, decode_text};
use tempfile::TempPath;

use crate::Error;

/// What a file holds, as its start tells.
pub enum Opened {
    Record(Box<Record>),
    /// A proof, of which nothing has been read.
    Proof(BufReader<Source>),
}

/// Opens the record or the proof at `path`, which may be gzipped, or on standard input for `-`.
pub fn open(path: &Path) -> Result<Opened, Error> {
    let open = || {
        let mut source = Source::open(path)?;
        if is_proof(&source.peek(1 << 20)?) {
            return Ok(Opened::Proof(BufReader::with_capacity(1 << 16, source)));
        }
        let bytes = source.into_bytes()?;
        // Only a record that an editor has given a byte-order mark needs decoding, which copies it.
        Ok(Opened::Record(match bytes.first() {
            Some(0xef | 0xfe | 0xff) => {
                serde_json::from_str(&decode_text("its text", &bytes).map_err(io::Error::other)?)?
            }
            _ => serde_json::from_slice(&bytes)?,
        }))
    };
    open().map_err(|cause| Error::Read { path: path.into(), cause })
}

/// Whether `start` names some version of the proof format.
fn is_proof(start: &[u8]) -> bool {
    let names_proof = |rest: &str| rest.trim_start_matches([' ', ':']).starts_with("\"posgame-proof");
    String::from_utf8_lossy(start).split("\"format\"").skip(1).any(names_proof)
}

/// The record at `path`.
pub fn read(path: &Path) -> Result<Record, Error> {
    match open(path)? {
        Opened::Record(record) => Ok(*record),
        Opened::Proof(_) => {
            let cause = io::Error::other("it is a proof, not a record; `posgame check` reads it");
            Err(Error::Read { path: path.into(), cause })
        }
    }
}

/// Fails if [`write`] would, and leaves nothing behind.
pub fn probe(path: &Path) -> Result<(), Error> {
    with_destination(path, |directory, _| tempfile::tempfile_in(directory).map(drop))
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
            let draft = named(out.into_inner()?, directory)?;
            if let Ok(old) = fs::metadata(destination) {
                fs::set_permissions(&draft, old.permissions())?;
            }
            draft.persist(destination)?;
        }
        Ok(whole)
    })
}

/// Gives the nameless `contents` a temporary name. Linux can do so at once, and other systems need a copy.
fn named(mut contents: File, directory: &Path) -> io::Result<TempPath> {
    let name = |path: &Path| {
        #[cfg(target_os = "linux")]
        {
            use rustix::fs::{AtFlags, CWD, linkat};
            let open = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&contents));
            if linkat(CWD, open, CWD, path, AtFlags::SYMLINK_FOLLOW).is_ok() {
                return Ok(None);
            }
        }
        // This gives the usual permissions, which a private file lacks.
        File::create_new(path).map(Some)
    };
    let (copy, path) = tempfile::Builder::new().make_in(directory, name)?.into_parts();
    if let Some(mut copy) = copy {
        contents.rewind()?;
        io::copy(&mut contents, &mut copy)?;
    }
    Ok(path)
}

/// The file that writing to `path` replaces. Renaming would replace a link, where the user means to write through it.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

/// Hands `work` the directory and the name of the file that `path` stands for.
fn with_destination<T>(path: &Path, work: impl FnOnce(&Path, &Path) -> io::Result<T>) -> Result<T, Error> {
    let run = || {
        if path == "-" {
            return Err(io::Error::other("it needs the name of a file"));
        }
        let destination = destination(path)?;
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
