//! A sweep's output file, which stays fit to resume whenever the sweep is killed.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Cell, Format, Row};
use crate::{Error, record_file};

/// What to do with an output file that holds something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Existing {
    /// Leave it, and run nothing.
    #[default]
    Refuse,
    /// Go on after its last row, if it is this sweep's.
    Resume,
    /// Replace it.
    Overwrite,
}

/// The file, locked against other sweeps. Nothing in it changes before the first write.
pub struct Output {
    pub path: PathBuf,
    file: File,
    /// The bytes to keep at the first write.
    keep: Option<u64>,
    /// Whether it was there before.
    pub existed: bool,
}

impl Output {
    pub fn open(path: &Path, existing: Existing) -> Result<Self, Error> {
        let failed = |cause| Error::Write { path: path.into(), cause };
        let existed = path.exists();
        if existed && !path.is_file() {
            return Err(failed(io::Error::other("it is not a regular file")));
        }
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(failed)?;
        // Some clusters' file systems have no locks.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(failed(io::Error::other("another sweep is writing it")));
        }
        if existing == Existing::Refuse && file.metadata().map_err(failed)?.len() > 0 {
            return Err(failed(io::Error::other("it exists; use --resume to go on, or --overwrite")));
        }
        Ok(Self { path: path.into(), file, keep: Some(0), existed })
    }

    /// The error for a file that is not this sweep's.
    pub fn foreign(&self, cause: impl std::fmt::Display) -> Error {
        Error::Sweep(format!("cannot resume {}: {cause}; the file is unchanged", self.path.display()))
    }

    /// The whole rows in the file. A last line that was cut short goes at the first write.
    pub fn rows(
        &mut self,
        format: Format,
        columns: &[String],
    ) -> io::Result<Box<dyn Iterator<Item = io::Result<Row>>>> {
        let foreign = || io::Error::other("it does not begin as the output of this sweep does");
        let header = format.header(columns);
        let start = if format == Format::Csv { header.trim_end() } else { "{\"number\":" };
        let mut reader = BufReader::new(self.file.try_clone()?);
        let mut begun = Vec::new();
        reader.by_ref().take(start.len() as u64).read_to_end(&mut begun)?;
        if !start.as_bytes().starts_with(&begun) {
            return Err(foreign());
        }
        reader.rewind()?;
        let (mut whole, mut line) = (0, Vec::new());
        while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            whole += line.len() as u64;
            line.clear();
        }
        self.keep = Some(whole);
        reader.rewind()?;
        let (reader, columns) = (reader.take(whole), columns.to_vec());
        if format == Format::Csv {
            let mut reader = csv::Reader::from_reader(reader);
            if whole > 0 && *reader.headers()? != columns {
                return Err(foreign());
            }
            return Ok(Box::new(
                reader.into_records().map(|record| Ok(record?.iter().map(Cell::read_csv).collect())),
            ));
        }
        let lines = reader.lines().filter(|line| !line.as_ref().is_ok_and(|line| line.trim().is_empty()));
        Ok(Box::new(lines.map(move |line| {
            let line = line?;
            let mut object: std::collections::BTreeMap<&str, Cell> = serde_json::from_str(&line)?;
            columns.iter().map(|name| object.remove(name.as_str()).ok_or_else(foreign)).collect()
        })))
    }

    /// Appends `text`, after the `header` if the file starts here.
    pub fn write(&mut self, header: &str, text: &[u8]) -> Result<(), Error> {
        let mut write = || {
            if let Some(keep) = self.keep.take() {
                if keep == 0 && self.progress_path().exists() {
                    fs::remove_file(self.progress_path())?;
                }
                self.file.set_len(keep)?;
                self.file.seek(SeekFrom::Start(keep))?;
                self.file.write_all(if keep == 0 { header.as_bytes() } else { &[] })?;
            }
            // A full disk must leave no half of a row.
            let whole = self.file.stream_position()?;
            self.file.write_all(text).inspect_err(|_| _ = self.file.set_len(whole))
        };
        write().map_err(|cause| Error::Write { path: self.path.clone(), cause })
    }

    /// Puts `progress` beside the file, once the rows before it are safe from a loss of power.
    pub fn save(&self, progress: &impl Serialize) -> Result<(), Error> {
        self.sync()?;
        record_file::write_with(&self.progress_path(), |out| {
            Ok(serde_json::to_writer(out, progress).map(|()| true)?)
        })
        .map(drop)
    }

    /// What was last saved, if it can be read. Without it, games are run again and no row is lost.
    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_slice(&fs::read(self.progress_path()).ok().filter(|_| self.existed)?).ok()
    }

    pub fn sync(&self) -> Result<(), Error> {
        self.file.sync_data().map_err(|cause| Error::Write { path: self.path.clone(), cause })
    }

    fn progress_path(&self) -> PathBuf {
        self.path.with_added_extension("progress")
    }
}
