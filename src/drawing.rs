//! A picture of a record or a position.

use std::num::NonZeroU16;

use posgame_draw::{Figure, Finish, MAX_CLAIMS, MAX_VERTICES, Scene};
use posgame_game::{Game, Record};
use posgame_graphs::Input;
use serde::{Deserialize, Serialize};

use crate::players::understand;
use crate::story::{Curves, Story};
use crate::words::number;
use crate::{Error, Start, record_file};

/// What a picture is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    /// The board with its claims.
    Board,
    /// The target of a `copy:` goal, as far as it is embedded.
    Target,
    /// The course of the whole play.
    Curves,
}

/// How to draw.
///
/// ```
/// use posgame::{Drawing, GameSpec};
///
/// let scene = Drawing::default().of_start(&GameSpec::named("hex:4").into(), &["b2", "c2"])?;
/// assert!(scene.svg().to_string().contains("maker-stone"));
/// # Ok::<(), posgame::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Drawing {
    /// By default the board, or the curves if that is too large.
    pub subject: Option<Subject>,
    /// Whether claims carry their numbers.
    pub numbers: bool,
    /// Whether a key to the marks stands under a board or a target.
    pub legend: bool,
    /// Whether the vertices of a graph carry their names.
    pub labels: bool,
    /// The width in points.
    pub width: Option<NonZeroU16>,
    /// Whether the vertices follow the winning set, or else Maker's edges, round a circle.
    pub untangle: bool,
    /// Whether a record's strategies play it again, to show their traps, imports and cliques.
    pub explain: bool,
}

impl Default for Drawing {
    fn default() -> Self {
        Self {
            subject: None,
            numbers: true,
            legend: true,
            labels: true,
            width: None,
            untangle: false,
            explain: false,
        }
    }
}

impl Drawing {
    /// The position after the first `ply` claims of `record`, or all of them. The record must be true.
    pub fn of_record(&self, record: &Record, ply: Option<usize>) -> Result<Scene, Error> {
        let ply = ply.unwrap_or(record.claims.len());
        let subject = self.subject(record.game.build()?.game(), ply);
        self.of_story(&Story::of_record(record, self.explain || subject == Subject::Curves)?, ply)
    }

    /// The position at `start`, after some further claims in the board's labels, such as `3-7` or `b2`. A board
    /// with no goal is drawn as a plain graph.
    pub fn of_start(&self, start: &Start, typed: &[&str]) -> Result<Scene, Error> {
        if let (Start::Record { path, ply }, []) = (start, typed) {
            return self.of_record(&record_file::read(path)?, *ply);
        }
        if let (Start::Game(spec), []) = (start, typed)
            && !spec.board.is_empty()
            && spec.goal.is_empty()
        {
            let load = || Input::load(&spec.board, spec.graph_seed);
            return self.of_graph(&spec.graph(&spec.board).map_or_else(load, Ok)?);
        }
        let (named, opening) = start.load()?;
        let position = opening.map_or_else(|| named.game().start(), |opening| opening.position);
        let read = |text: &&str| understand(named.game(), &named.board().labels, &position, text);
        let further: Vec<_> = typed.iter().map(read).collect::<Result<_, _>>().map_err(Error::Claim)?;
        let claims = [position.claims(), &further].concat();
        self.of_story(&Story::of_claims(named, &claims, position.owners(), None)?, claims.len())
    }

    /// A graph by itself.
    pub fn of_graph(&self, input: &Input) -> Result<Scene, Error> {
        if input.graph.vertices() > MAX_VERTICES || input.graph.edges().nth(MAX_CLAIMS).is_some() {
            return Err(too_large("edges"));
        }
        Ok(Scene::of_graph(input, self.finish()))
    }

    pub(crate) fn of_story(&self, story: &Story, ply: usize) -> Result<Scene, Error> {
        if ply > story.claims().len() {
            return Err(Error::Draw(format!("the play ends after claim {}", story.claims().len())));
        }
        let position = story.position(ply);
        let Self { numbers, untangle, .. } = *self;
        let figure = Figure { numbers, untangle, finish: self.finish(), ..story.figure(&position) };
        let refuse = |why: &str| Error::Draw(why.into());
        let game = story.named.game();
        match self.subject(game, ply) {
            Subject::Curves => {
                let curves = Curves::of(story);
                if curves.curves.is_empty() || story.claims().is_empty() {
                    return Err(refuse("this play has no curves"));
                }
                Ok(curves.scene(&curves.curves).with_width(self.width))
            }
            _ if !fits(game, ply) => Err(too_large("claims")),
            Subject::Board => Ok(figure.board()),
            Subject::Target => figure.target().ok_or_else(|| refuse("only a copy: goal has a target")),
        }
    }

    fn finish(&self) -> Finish {
        Finish { legend: self.legend, labels: self.labels, width: self.width }
    }

    fn subject(&self, game: &Game, ply: usize) -> Subject {
        self.subject.unwrap_or(if ply == 0 || fits(game, ply) { Subject::Board } else { Subject::Curves })
    }
}

fn too_large(lines: &str) -> Error {
    let (vertices, most) = (number(MAX_VERTICES), number(MAX_CLAIMS));
    Error::Draw(format!("a picture has at most {vertices} vertices or cells and {most} {lines}"))
}

fn fits(game: &Game, ply: usize) -> bool {
    game.board.vertices() <= MAX_VERTICES && ply <= MAX_CLAIMS
}
