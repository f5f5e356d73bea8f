//! Where a sweep's boards and targets come from.

use std::io;
use std::iter::Fuse;
use std::path::Path;
use std::sync::Arc;

use posgame_game::Classic;
use posgame_graphs::{Code, Contents, Description, Input, Labels, Stream};
use serde::{Deserialize, Serialize};

use super::Codes;
use crate::{Error, GameFile, GameSpec};

/// The part that a graph has in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    Board,
    Target,
}

impl Part {
    /// The word that names this graph.
    pub fn word(self, spec: &GameSpec) -> Option<&str> {
        match self {
            Self::Board => Some(&spec.board),
            Self::Target => spec.goal.strip_prefix("copy:"),
        }
    }

    /// Names this graph by `kind` followed by `rest`.
    pub fn name(self, spec: &mut GameSpec, kind: &str, rest: &str) {
        match self {
            Self::Board => spec.board = [kind, rest].concat(),
            Self::Target => spec.goal = ["copy:", kind, rest].concat(),
        }
    }

    /// Gives `labels` to the vertices of this graph, which a code names.
    pub fn label(self, spec: &mut GameSpec, labels: &Labels) -> Result<(), Error> {
        let word = self.word(spec).unwrap_or_default().to_owned();
        let graph = Input::generate(&word, 0)?.graph;
        let listed =
            Description::listed(&word, graph.vertices(), &Vec::from_iter(graph.edges()), labels.clone());
        Arc::make_mut(spec.graphs.get_or_insert_default()).insert(word, listed.build()?);
        Ok(())
    }
}

/// The lists of graphs in a game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sources {
    /// The part that the stream has.
    pub streamed: Option<Part>,
    /// Where both parts are lists, the one that is held in memory.
    pub held: Option<(Part, Vec<String>)>,
}

impl Sources {
    /// Opens each file once. A list is renamed `-`, and a single graph goes into `spec`.
    pub fn open(spec: &mut GameSpec, mut piped: Option<Codes>) -> Result<(Self, Option<Codes>), Error> {
        if [Part::Board, Part::Target].iter().all(|part| part.word(spec) == Some("-")) {
            return Err(Error::Sweep("only one of the board and the target can be `-`; use a file".into()));
        }
        let is_file =
            |word: &&str| Classic::named(word).is_none() && (*word == "-" || Path::new(word).exists());
        if let Some(path) = spec.game.as_deref().filter(is_file) {
            spec.file = Some(GameFile::read(path)?);
        }
        let mut lists = Vec::new();
        for part in [Part::Board, Part::Target] {
            let word = part.word(spec).filter(|&word| spec.graph(word).is_none());
            let Some(word) = word.map(String::from) else { continue };
            if word == "-" {
                let stdin = || Stream::new("standard input", io::stdin()).map(unlabelled);
                lists.push(List::new(part, word, piped.take().map_or_else(stdin, Ok)?));
            } else if Path::new(&word).exists() {
                match Stream::open(&word)? {
                    Contents::Stream(stream) => lists.push(List::new(part, word, unlabelled(stream))),
                    Contents::Graph(input) => {
                        drop(Arc::make_mut(spec.graphs.get_or_insert_default()).insert(word, input))
                    }
                }
            }
        }
        lists.iter().for_each(|list| list.part.name(spec, "-", ""));
        let held = (lists.len() == 2).then(|| shorter(&mut lists)?.hold()).transpose()?;
        let streamed = lists.first().map(|list| list.part);
        Ok((Self { streamed, held }, lists.pop().map(List::into_codes)))
    }
}

/// A list of graphs whose start may have been read.
struct List {
    part: Part,
    file: String,
    read: Vec<(Code, Labels)>,
    rest: Fuse<Codes>,
}

impl List {
    fn new(part: Part, file: String, codes: Codes) -> Self {
        Self { part, file, read: Vec::new(), rest: codes.fuse() }
    }

    /// Reads on, unless it is at its end.
    fn advance(&mut self) -> Result<bool, Error> {
        Ok(self.rest.next().transpose()?.map(|block| self.read.extend(block)).is_some())
    }

    fn into_codes(self) -> Codes {
        Box::new([Ok(self.read)].into_iter().chain(self.rest))
    }

    fn hold(mut self) -> Result<(Part, Vec<String>), Error> {
        while self.advance()? {}
        let Self { part, file, read, .. } = self;
        if let Some((cause, line)) =
            read.iter().find_map(|(code, _)| Code::fault(&code.text).zip(Some(code.line)))
        {
            return Err(posgame_graphs::Error::File { file, line: Some(line), cause }.into());
        } else if read.is_empty() {
            return Err(Error::Sweep(format!("{file}: there is no graph in it")));
        }
        Ok((part, read.into_iter().map(|(code, _)| code.text).collect()))
    }
}

/// Takes out the one of two `lists` that has fewer graphs, or else the boards, but never standard input. The order
/// of the rows rests on this, so it must not depend on how a file is packed.
fn shorter(lists: &mut Vec<List>) -> Result<List, Error> {
    loop {
        let behind = usize::from(
            lists[0].file == "-" || lists[1].file != "-" && lists[1].read.len() < lists[0].read.len(),
        );
        if !lists[behind].advance()? {
            return Ok(lists.remove(behind));
        }
    }
}

fn unlabelled(stream: Stream) -> Codes {
    Box::new(stream.map(|block| Ok(block?.into_iter().map(|code| (code, Labels::default())).collect())))
}
