//! A game as the page's form gives it. Files come with their contents, and nothing here opens one.

use base64::prelude::{BASE64_STANDARD, Engine};
use posgame_game::{Conventions, GoalDescription, NamedGame, Overrides, Rules, Seat};
use posgame_graphs::{Input, decode_text, quote};
use serde::Deserialize;

use super::ask::Refusal;

/// Either a `game`, or a `board` and a `goal`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    game: Option<Source>,
    board: Option<Source>,
    #[serde(default)]
    goal: String,
    /// The graph of the goal `copy:`, unless that names one.
    target: Option<Source>,
    rules: Option<Rules>,
    bias: Option<[u32; 2]>,
    first: Option<Seat>,
    #[serde(default)]
    seed: u32,
}

/// What was typed, pasted or uploaded.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a text, or the name and base64 of a file")]
enum Source {
    Text(String),
    File { name: String, base64: String },
}

impl Setup {
    pub fn build(&self) -> Result<NamedGame, Refusal> {
        let overrides = Overrides { rules: self.rules, bias: self.bias, first: self.first };
        match (&self.game, &self.board) {
            (Some(game), None) => game.game(overrides),
            (None, Some(board)) => {
                let seed = self.seed.into();
                let board = board.graph(seed)?;
                let target = self.goal.trim().strip_prefix("copy:").map(|text| match &self.target {
                    Some(target) => target.graph(seed),
                    None => Source::Text(text.into()).graph(seed),
                });
                let target = target.transpose()?;
                let goal =
                    GoalDescription::parse(self.goal.trim(), &board, |_| Ok(target.expect("it is a copy")))?;
                Ok(NamedGame::new(board, goal, overrides.or_default())?)
            }
            _ => Err("a game needs either a name, or a board and a goal".into()),
        }
    }
}

impl Source {
    fn graph(&self, seed: u64) -> Result<Input, Refusal> {
        Ok(match self {
            Self::File { name, base64 } => Input::read(name, &BASE64_STANDARD.decode(base64)?[..])?,
            Self::Text(text) => match text.trim() {
                "" => return Err("a graph is missing".into()),
                word if is_generator(word) => Input::generate(word, seed)?,
                word if is_path(word) => return Err(no_files(word)),
                _ => Input::read("pasted graph", text.as_bytes())?,
            },
        })
    }

    fn game(&self, overrides: Overrides) -> Result<NamedGame, Refusal> {
        Ok(match self {
            Self::File { name, base64 } => {
                NamedGame::read(name, &decode_text(name, &BASE64_STANDARD.decode(base64)?)?, overrides)?
            }
            Self::Text(text) => match text.trim() {
                lines if lines.contains('\n') => NamedGame::read("pasted.sets", text, overrides)?,
                word if is_path(word) && !is_generator(word) => return Err(no_files(word)),
                word => {
                    let named = NamedGame::classic(word)?;
                    let usual = Conventions::of(named.game());
                    named.under(overrides.over(usual))?
                }
            },
        })
    }
}

/// A sparse6 code has a colon too, but no name before it.
fn is_generator(text: &str) -> bool {
    !text.contains('\n') && text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.contains(':')
}

/// No graph6 code has a dot or a slash.
fn is_path(text: &str) -> bool {
    text == "-" || text.contains(['.', '/']) && !text.contains(char::is_whitespace) && !text.starts_with('<')
}

fn no_files(word: &str) -> Refusal {
    format!("{} looks like the name of a file; the page opens none, but you can upload it", quote(word))
        .into()
}
