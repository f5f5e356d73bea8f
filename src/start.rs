//! The game and the position from which a job starts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use posgame_game::{
    CellListing, GameDescription, GoalDescription, NamedGame, Overrides, Position, Rules, Seat, Witness,
};
use posgame_graphs::Input;
use serde::{Deserialize, Serialize};

use crate::{Error, GameFile, record_file};

/// The seed of a job that names none, so that runs repeat.
pub const DEFAULT_SEED: u64 = 0;

/// A game in the words of the command line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameSpec {
    /// A classic such as `hex:5`, a `.pg` file or a `.sets` file, in place of a board and a goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// The file that `game` names, once it has been read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<GameFile>,
    /// Winning sets in memory, in place of a board and a goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sets: Option<Arc<CellListing>>,
    /// A generator such as `complete:10`, a file, or `-` for standard input.
    pub board: String,
    /// A goal such as `hamilton-cycle` or `copy:path:5`.
    pub goal: String,
    /// Who pursues the goal, if not as usual for the game.
    pub rules: Option<Rules>,
    /// The claims in a turn of Maker or Red, then of the opponent, if not 1:1 or as a file has it.
    pub bias: Option<[u32; 2]>,
    /// Who starts, if not the usual side for the game.
    pub first: Option<Seat>,
    /// The seed of the board, and also that of the target.
    pub graph_seed: u64,
    /// Graphs in memory, which the board and the target may name as they would files.
    pub graphs: Option<Arc<BTreeMap<String, Input>>>,
}

impl Default for GameSpec {
    fn default() -> Self {
        Self::new("", "")
    }
}

impl GameSpec {
    /// The unbiased Maker-Breaker game in which Breaker starts.
    pub fn new(board: impl Into<String>, goal: impl Into<String>) -> Self {
        let (board, goal) = (board.into(), goal.into());
        Self {
            game: None,
            file: None,
            sets: None,
            board,
            goal,
            rules: None,
            bias: None,
            first: None,
            graph_seed: DEFAULT_SEED,
            graphs: None,
        }
    }

    /// A classic or the game in a file, under its own conventions.
    pub fn named(game: impl Into<String>) -> Self {
        Self { game: Some(game.into()), ..Self::default() }
    }

    /// The conventions that are asked for.
    pub fn overrides(&self) -> Overrides {
        Overrides { rules: self.rules, bias: self.bias, first: self.first }
    }

    /// Reads or generates the graphs, and builds the game.
    pub fn load(&self) -> Result<NamedGame, Error> {
        let graph_seed = self.graph_seed;
        match (&self.game, self.sets.clone(), self.board.is_empty() && self.goal.is_empty()) {
            (None, None, _) => {}
            (Some(_), None, true) if let Some(file) = &self.file => {
                return Ok(file.game().as_asked(self.overrides())?);
            }
            (Some(word), None, true) => return Ok(NamedGame::load(word, self.overrides())?),
            (None, hypergraph, true) => {
                let conventions = self.overrides().or_default();
                let (board, goal, classic, plies) = (None, None, None, None);
                return Ok(GameDescription { board, goal, classic, hypergraph, conventions, plies }.build()?);
            }
            _ => return Err(Error::TwoGames),
        }
        let board = self.graph(&self.board).map_or_else(|| Input::load(&self.board, graph_seed), Ok)?;
        let goal = match self.goal.strip_prefix("copy:").and_then(|name| self.graph(name)) {
            Some(target) => GoalDescription::Copy(target),
            None => GoalDescription::load(&self.goal, &board, graph_seed)?,
        };
        Ok(NamedGame::new(board, goal, self.overrides().or_default())?)
    }

    /// Whether the file at `path` is the game, the board or the target.
    pub(crate) fn reads(&self, path: &Path) -> bool {
        let words = [self.game.as_deref(), Some(&self.board), self.goal.strip_prefix("copy:")];
        let file = |word: &str| std::fs::canonicalize(if word == "-" { "/dev/stdin" } else { word }).ok();
        path.canonicalize()
            .is_ok_and(|path| words.into_iter().flatten().filter_map(file).any(|file| file == path))
    }

    /// The graph in memory that has this name.
    pub(crate) fn graph(&self, name: &str) -> Option<Input> {
        self.graphs.as_ref()?.get(name).cloned()
    }
}

/// Where a job starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Start {
    /// The empty board of this game.
    Game(GameSpec),
    /// A position in a record.
    Record {
        /// The record's file.
        path: PathBuf,
        /// How many of its claims to keep, if not all.
        ply: Option<usize>,
    },
}

impl Default for Start {
    fn default() -> Self {
        GameSpec::default().into()
    }
}

impl From<GameSpec> for Start {
    fn from(game: GameSpec) -> Self {
        Self::Game(game)
    }
}

/// The legal claims that a job takes over from a record.
pub(crate) struct Opening {
    pub position: Position,
    /// The record's witness, if these are all its claims.
    pub witness: Option<Witness>,
}

impl Start {
    /// The game, and the number of claims that are taken over from a record.
    pub fn game(&self) -> Result<(NamedGame, usize), Error> {
        self.load()
            .map(|(named, opening)| (named, opening.map_or(0, |opening| opening.position.claims().len())))
    }

    /// Fails unless a `record` and a `proof` can be written, and cost no other file of the job. A play may go on in
    /// the record that it starts from.
    pub(crate) fn probe(&self, record: Option<&Path>, proof: Option<&Path>) -> Result<(), Error> {
        let place = |path: &Path| record_file::destination(path).ok();
        let (spec, opening) = match self {
            Self::Game(spec) => (Some(spec), None),
            Self::Record { path, .. } => (None, Some(path.as_path())),
        };
        for (path, others) in [(record, [None; 2]), (proof, [record, opening])] {
            let Some(path) = path else { continue };
            if spec.is_some_and(|spec| spec.reads(path))
                || others.into_iter().flatten().any(|other| place(other) == place(path))
            {
                let cause = std::io::Error::other("this command also uses it for something else");
                return Err(Error::Write { path: path.into(), cause });
            }
            record_file::probe(path)?;
        }
        Ok(())
    }

    pub(crate) fn load(&self) -> Result<(NamedGame, Option<Opening>), Error> {
        match self {
            Self::Game(spec) => Ok((spec.load()?, None)),
            Self::Record { path, ply } => {
                let record = record_file::read(path)?;
                let plies = record.claims.len();
                let ply = ply.unwrap_or(plies);
                if ply > plies {
                    return Err(Error::Ply { ply, plies });
                }
                let named = record.game.build()?;
                let mut referee = record.replay(named.game(), ply)?;
                if named.game().rules.has_offers() {
                    referee.judge();
                    if referee.turn().is_some() && referee.offer_sizes().is_none() {
                        return Err(Error::MidRound(ply));
                    }
                }
                let (position, _) = referee.into_parts();
                let witness = record.evidence().filter(|_| ply == plies);
                Ok((named, (ply > 0).then_some(Opening { position, witness })))
            }
        }
    }
}
