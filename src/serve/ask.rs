//! What the page can ask for.

use std::sync::Arc;

use posgame_draw::{Figure, Finish};
use posgame_game::{CLASSICS, InvalidGame};
use posgame_graphs::{GENERATORS, quote};
use posgame_solver::Watch;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::advice::{hint, values};
use super::setup::Setup;
use super::sitting::{Sitting, admit, is_drawn};
use super::view::{Look, view};
use super::worker::Order;
use crate::players::understand;
use crate::story::{Curves, Story};
use crate::{Drawing, Error, Subject};

/// The stories that a worker remembers.
const REMEMBERED: usize = 8;

/// Why a request gets no answer, as a clause for the person who made it.
pub type Refusal = Box<dyn std::error::Error>;

/// A refusal without the advice that only helps on the command line.
pub fn worded(why: &Refusal) -> String {
    match (why.downcast_ref(), why.downcast_ref()) {
        (Some(InvalidGame::UnknownGame(word)), _)
        | (_, Some(Error::Game(InvalidGame::UnknownGame(word)))) => {
            let classics = Vec::from_iter(CLASSICS.iter().map(|classic| classic.usage));
            format!("{} is not a classic; the classics are {}", quote(word), classics.join(", "))
        }
        (_, Some(Error::Player(posgame_strategies::Error::Unknown(name)))) => {
            format!("there is no player {}", quote(name))
        }
        (_, Some(Error::TooLarge(cause))) => cause.to_string(),
        _ => why.to_string(),
    }
}

/// The last word of a request's address.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verb {
    /// The players, classics and generators.
    List,
    /// The game of a [`Setup`].
    Open,
    /// A picture of the start of a play.
    Preview,
    /// The play, once the strategies have replied.
    Show,
    /// The element that was typed.
    Find,
    /// A move for the side to move.
    Hint,
    /// The exact value of each of its moves.
    Values,
    /// The record, or a picture.
    Export,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ask {
    sitting: Sitting,
    #[serde(default)]
    look: Look,
    #[serde(default)]
    typed: String,
    /// What to export, if not the record.
    picture: Option<(Subject, Language)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Language {
    Svg,
    Tikz,
}

/// The latest stories. They spare a search the moves that it has made before, and change no answer.
#[derive(Default)]
pub struct Desk(Vec<(Sitting, Story)>);

impl Desk {
    pub fn answer(&mut self, order: &Order, body: Vec<u8>, watch: &Arc<Watch>) -> Result<Value, Refusal> {
        let Ask { sitting, look, typed, picture } = match order.verb {
            Verb::List => return Ok(list()),
            Verb::Open => return Ok(json!(admit(read::<Setup>(body)?.build()?)?.description())),
            Verb::Preview => return preview(read(body)?),
            _ => read(body)?,
        };
        let story = self.recall(&sitting)?;
        let ply = look.ply(&story);
        let answer = match (order.verb, picture) {
            (Verb::Find, _) => {
                let found = understand(
                    story.named.game(),
                    &story.named.board().labels,
                    &story.position(ply),
                    typed.trim(),
                );
                found.map(|element| json!(element)).map_err(Refusal::from)
            }
            (Verb::Hint, _) => hint(&story, &sitting, &look),
            (Verb::Values, _) => values(&story, &look, order.search, watch),
            (Verb::Export, None) => Ok(serde_json::to_string(&sitting.record(&story))?.into()),
            (Verb::Export, Some((subject, language))) => {
                let Look { numbers, untangle, .. } = look;
                let drawing = Drawing {
                    subject: Some(subject),
                    numbers,
                    untangle,
                    explain: true,
                    ..Drawing::default()
                };
                drawing.of_story(&story, ply).map_err(Refusal::from).map(|scene| match language {
                    Language::Svg => scene.svg().to_string().into(),
                    Language::Tikz => scene.tikz().to_string().into(),
                })
            }
            _ => Ok(view(&story, &sitting, &look)),
        };
        self.0.insert(0, (sitting, story));
        self.0.truncate(REMEMBERED);
        answer
    }

    fn recall(&mut self, sitting: &Sitting) -> Result<Story, Refusal> {
        let leads_there = |(known, story): &(Sitting, Story)| match (known, sitting) {
            _ if known == sitting => true,
            (Sitting::Play(known), Sitting::Play(play)) => {
                let acts = play.acts.get(..story.acts().len());
                let has_room = story.is_waiting() || play.acts.len() == story.acts().len();
                known.is_like(play) && has_room && acts.is_some_and(|acts| story.acts().eq(acts))
            }
            _ => false,
        };
        match (self.0.iter().position(leads_there).map(|index| self.0.remove(index).1), sitting) {
            (Some(story), Sitting::Play(play)) if play.acts.len() > story.acts().len() => {
                story.resume(&play.acts)?.map_or_else(|| sitting.tell(), Ok)
            }
            (Some(story), _) => Ok(story),
            (None, _) => sitting.tell(),
        }
    }
}

fn list() -> Value {
    json!({
        "players": Vec::from_iter(posgame_strategies::catalogue().map(|entry| [entry.name, entry.summary])),
        "classics": Vec::from_iter(CLASSICS.iter().map(|classic| classic.usage)),
        "generators": GENERATORS.map(|(form, _)| form),
    })
}

fn read<T: DeserializeOwned>(body: Vec<u8>) -> Result<T, Refusal> {
    serde_json::from_slice(&body).map_err(|cause| {
        // The place is one in the request, and not in any file that a person could look at.
        let cause = cause.to_string();
        format!("this cannot be read: {}", cause.rsplit_once(" at line ").map_or(&*cause, |parts| parts.0))
            .into()
    })
}

fn preview(Ask { sitting, look, .. }: Ask) -> Result<Value, Refusal> {
    let Sitting::Play(play) = sitting else { return Err("a record has no preview".into()) };
    let story = play.tell(look.ply.unwrap_or(usize::MAX))?;
    let scene = if is_drawn(&story.named, story.claims().len()) {
        let figure = Figure {
            finish: Finish { legend: false, ..Finish::default() },
            numbers: false,
            ..story.figure(&story.played.position)
        };
        figure.target().unwrap_or_else(|| figure.board())
    } else {
        let curves = Curves::of(&story);
        curves.scene(curves.curves.get(1..2).unwrap_or_default())
    };
    Ok(scene.svg().to_string().into())
}
