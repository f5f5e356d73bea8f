//! A file that is read once for many games.

use std::sync::Arc;

use posgame_game::{InvalidGame, NamedGame, Overrides};
use serde::{Deserialize, Serialize};

/// A `.pg` or `.sets` file in memory. Cloning is cheap. In JSON it is its path and its text.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Source", into = "Source")]
pub struct GameFile(Arc<(Source, NamedGame)>);

type Source = (String, String);

impl GameFile {
    /// Reads the file at `path`, or standard input for `-`.
    pub fn read(path: &str) -> Result<Self, InvalidGame> {
        (path.into(), posgame_graphs::read_text(path)?).try_into()
    }

    /// The game, under its own conventions.
    pub fn game(&self) -> &NamedGame {
        &self.0.1
    }
}

impl TryFrom<Source> for GameFile {
    type Error = InvalidGame;

    fn try_from(source: Source) -> Result<Self, InvalidGame> {
        let game = NamedGame::read(&source.0, &source.1, Overrides::default())?;
        Ok(Self(Arc::new((source, game))))
    }
}

impl From<GameFile> for Source {
    fn from(file: GameFile) -> Self {
        file.0.0.clone()
    }
}

impl PartialEq for GameFile {
    fn eq(&self, other: &Self) -> bool {
        self.0.0 == other.0.0
    }
}

impl Eq for GameFile {}
