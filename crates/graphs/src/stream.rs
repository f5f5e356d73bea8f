//! Many graphs, one graph6 or sparse6 code to a line, read as they arrive.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::file::{Fault, graph6, is_comment};
use crate::limits::check;
use crate::{Error, Input, Source, generator};

const BLOCK: usize = 1 << 16;
/// The longest line. Several are in memory at once.
const MAX_LINE_BYTES: u64 = 100_000_000;

/// A line of a [`Stream`], without a header. It has not been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// Its number, counted from 1.
    pub line: usize,
    /// A graph6 or sparse6 code, or a generator such as `cycle:5`.
    pub text: String,
}

impl Code {
    /// The code in `text`, unless it is blank, a comment or only a header.
    pub fn new(line: usize, text: &str) -> Option<Self> {
        content(text).map(|text| Self { line, text: text.into() })
    }

    /// What makes `text` the name of a graph: `g6:`, or nothing for a generator.
    pub fn prefix(text: &str) -> &'static str {
        if is_generator(text) { "" } else { "g6:" }
    }

    /// Why `text` is not a graph, if it is not.
    pub fn fault(text: &str) -> Option<String> {
        if is_generator(text) {
            return generator::generate(text, 0).err().map(|error| error.to_string());
        }
        graph6::decode(text).err().map(|fault| fault.cause)
    }

    /// The number of vertices that `text` declares.
    pub fn vertices(text: &str) -> Option<u64> {
        if is_generator(text) {
            Some(generator::generate(text, 0).ok()?.vertices() as u64)
        } else {
            graph6::order(text)
        }
    }
}

fn is_generator(text: &str) -> bool {
    !text.starts_with(':') && generator::is_known(text)
}

/// What a file turned out to hold.
pub enum Contents {
    /// graph6 or sparse6 codes.
    Stream(Stream),
    /// One graph in another format.
    Graph(Input),
}

/// The codes in a file or a pipe, which may be gzipped. Each item holds those that one read gave, so that a
/// slow writer delays none of them. It ends after an error.
///
/// ```
/// let blocks = posgame_graphs::Stream::new("a list", &b">>graph6<<Bw\n\nC~\n"[..])?;
/// let codes = blocks.collect::<Result<Vec<_>, _>>()?.concat();
/// assert_eq!((codes[1].line, codes[1].text.as_str()), (3, "C~"));
/// # Ok::<(), posgame_graphs::Error>(())
/// ```
pub struct Stream {
    name: String,
    reader: Option<BufReader<Source>>,
    /// The start of a line whose end has not arrived.
    partial: Vec<u8>,
    lines: usize,
    after_return: bool,
}

impl Stream {
    /// The codes in `reader`. Messages call it `name`.
    pub fn new(name: &str, reader: impl Read + Send + 'static) -> Result<Self, Error> {
        let reader = Source::new(reader).map(decoded).map_err(|cause| Fault::from(cause).in_file(name))?;
        Ok(Self::of_text(name, reader))
    }

    /// Opens the file at `path`. It is a stream if half of its first lines look like codes.
    pub fn open(path: &str) -> Result<Contents, Error> {
        let failed = |cause| Fault::from(cause).in_file(path);
        let mut reader = Source::open(Path::new(path)).map(decoded).map_err(failed)?;
        let start = reader.peek(BLOCK).map_err(failed)?;
        let start = String::from_utf8_lossy(&start);
        let lines = || start.split(['\n', '\r']).filter_map(content);
        if 2 * lines().filter(|line| graph6::is_likely(line) || is_generator(line)).count() >= lines().count()
        {
            Ok(Contents::Stream(Self::of_text(path, reader)))
        } else {
            Input::read(path, reader).map(Contents::Graph)
        }
    }

    fn of_text(name: &str, reader: Source) -> Self {
        let reader = Some(BufReader::with_capacity(BLOCK, reader));
        Self { name: name.into(), reader, partial: Vec::new(), lines: 0, after_return: false }
    }

    fn read(&mut self, mut reader: BufReader<Source>) -> Result<Vec<Code>, Fault> {
        let block = reader.fill_buf()?;
        let (length, mut codes) = (block.len(), Vec::new());
        let block = if length == 0 { b"\n" } else { block };
        for piece in block.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            let ends_crlf = self.after_return && piece == b"\n";
            self.after_return = piece.ends_with(b"\r");
            self.partial.extend(piece);
            if self.after_return || piece.ends_with(b"\n") {
                self.lines += usize::from(!ends_crlf);
                codes.extend(Code::new(self.lines, &String::from_utf8_lossy(&self.partial)));
                self.partial.clear();
            }
        }
        check(self.partial.len() as u64, MAX_LINE_BYTES, "bytes in a line")?;
        reader.consume(length);
        self.reader = (length > 0).then_some(reader);
        Ok(codes)
    }
}

impl Iterator for Stream {
    type Item = Result<Vec<Code>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let reader = self.reader.take()?;
        Some(self.read(reader).map_err(|fault| fault.at(self.lines + 1).in_file(&self.name)))
    }
}

fn content(line: &str) -> Option<&str> {
    // Joined files have a byte-order mark or a Ctrl-Z at each seam.
    let line = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\x1a'));
    Some(line.strip_prefix("g6:").unwrap_or(graph6::without_header(line)))
        .filter(|code| !code.is_empty() && !is_comment(code))
}

/// `source` as UTF-8.
fn decoded(source: Source) -> Source {
    Source::plain(DecodeReaderBytesBuilder::new().build(source))
}
