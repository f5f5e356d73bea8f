//! The bytes of a file or a pipe, gzipped or not.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use crate::Error;
use crate::file::{Fault, decode};
use crate::limits::check_text;

const GZIP: [u8; 2] = [0x1f, 0x8b];

/// An open file or pipe, which is unpacked as it is read.
pub struct Source {
    reader: Box<dyn Read + Send>,
    /// The bytes of the file, or 0 if they are not known.
    size: u64,
}

impl Source {
    /// The file at `path`, or standard input for `-`.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path == "-" {
            return Self::new(io::stdin());
        }
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        Ok(Self { size, ..Self::new(file)? })
    }

    pub(crate) fn new(reader: impl Read + Send + 'static) -> io::Result<Self> {
        let mut source = Self::plain(reader);
        Ok(if source.peek(GZIP.len())? == GZIP { Self::plain(MultiGzDecoder::new(source)) } else { source })
    }

    pub(crate) fn plain(reader: impl Read + Send + 'static) -> Self {
        Self { reader: Box::new(reader), size: 0 }
    }

    /// The first `bytes`, which are still to be read.
    pub fn peek(&mut self, bytes: usize) -> io::Result<Vec<u8>> {
        let mut start = Vec::new();
        self.take(bytes as u64).read_to_end(&mut start)?;
        let rest = std::mem::replace(&mut self.reader, Box::new(io::empty()));
        self.reader = Box::new(Cursor::new(start.clone()).chain(rest));
        Ok(start)
    }

    /// All of its text, unless that is past the limits.
    pub fn into_bytes(self) -> io::Result<Vec<u8>> {
        read_bytes(self.reader, self.size)
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }
}

/// The text of the file at `path`, or of standard input for `-`, however it was saved.
pub fn read_text(path: &str) -> Result<String, Error> {
    let bytes = Source::open(Path::new(path)).and_then(Source::into_bytes);
    decode_text(path, &bytes.map_err(|cause| Fault::from(cause).in_file(path))?)
}

/// The text in the `bytes` of a file, however it was saved. Messages call it `name`.
pub fn decode_text(name: &str, bytes: &[u8]) -> Result<String, Error> {
    Ok(decode(bytes).map_err(|fault| fault.in_file(name))?.into_owned())
}

pub(crate) fn read_bytes(mut reader: impl Read, size: u64) -> io::Result<Vec<u8>> {
    const BLOCK: u64 = 1 << 20;
    check_text(size).map_err(io::Error::other)?;
    let mut bytes = Vec::with_capacity(size as usize);
    // No text has four zeros in a row, and its reader will say so.
    while reader.by_ref().take(BLOCK).read_to_end(&mut bytes)? as u64 == BLOCK && !bytes.ends_with(&[0; 4]) {
        check_text(bytes.len() as u64).map_err(io::Error::other)?;
        if bytes.len() as u64 > size {
            // Doubling must fail here, with an error, if it is past a cap on memory.
            bytes.try_reserve(2 * BLOCK as usize)?;
        }
    }
    Ok(bytes)
}
