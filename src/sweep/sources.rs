//! Where a sweep's boards and targets come from.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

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
                lists.push((u64::MAX, part, word, piped.take().map_or_else(stdin, Ok)?));
            } else if let Ok(file) = fs::metadata(&word) {
                match Stream::open(&word)? {
                    Contents::Stream(stream) => {
                        let size = if file.is_file() { file.len() } else { u64::MAX - 1 };
                        lists.push((size, part, word, unlabelled(stream)));
                    }
                    Contents::Graph(input) => {
                        drop(Arc::make_mut(spec.graphs.get_or_insert_default()).insert(word, input))
                    }
                }
            }
        }
        lists.iter().for_each(|(_, part, ..)| part.name(spec, "-", ""));
        lists.sort_by_key(|&(size, ..)| size);
        let (streamed, codes) = lists.pop().map(|(_, part, _, codes)| (part, codes)).unzip();
        let held = lists.pop().map(|(_, part, file, codes)| hold(&file, codes).map(|codes| (part, codes)));
        Ok((Self { streamed, held: held.transpose()? }, codes))
    }
}

fn unlabelled(stream: Stream) -> Codes {
    Box::new(stream.map(|block| Ok(block?.into_iter().map(|code| (code, Labels::default())).collect())))
}

fn hold(file: &str, codes: Codes) -> Result<Vec<String>, Error> {
    let mut held = Vec::new();
    for block in codes {
        for (Code { line, text }, _) in block? {
            if let Some(cause) = Code::fault(&text) {
                return Err(posgame_graphs::Error::File { file: file.into(), line: Some(line), cause }.into());
            }
            held.push(text);
        }
    }
    if held.is_empty() { Err(Error::Sweep(format!("{file}: there is no graph in it"))) } else { Ok(held) }
}
