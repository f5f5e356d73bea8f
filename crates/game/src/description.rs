//! A goal as people name it and as a record keeps it.

use std::fmt::{self, Display};

use posgame_graphs::{Description, Input, Labels, Vertex, quote};
use serde::{Deserialize, Serialize};

use crate::{Conventions, Ends, Goal};

/// The words for goals, with their parameters in capitals.
pub const GOALS: [&str; 12] = [
    "perfect-matching",
    "hamilton-cycle",
    "hamilton-path",
    "hamilton-path:U",
    "hamilton-path:U,V",
    "copy:GRAPH",
    "clique:K",
    "connected",
    "k-connected:K",
    "min-degree:K",
    "domination",
    "total-domination",
];

/// Why there is no such game.
#[derive(Debug, thiserror::Error)]
pub enum InvalidGame {
    /// The board or the target could not be built.
    #[error(transparent)]
    Graph(#[from] posgame_graphs::Error),
    /// No goal has this name.
    #[error("{} is not a goal; the goals are {}", quote(.0), GOALS.join(", "))]
    UnknownGoal(String),
    /// The parameter of this goal is not a positive number.
    #[error("the goal {0}:K needs a whole number K of at least 1")]
    Parameter(&'static str),
    /// The board has no vertex with this label.
    #[error("the end {} of the Hamilton path is not a vertex of the board", quote(.0))]
    End(String),
    /// A path has too many ends, or the same one twice.
    #[error("a Hamilton path has at most two fixed ends, and they must differ")]
    Ends,
    /// The target cannot fit, which is nearly always a stray vertex in a file.
    #[error("the target has {target} vertices, but the board has only {board}")]
    Target {
        /// The target's vertices.
        target: usize,
        /// The board's vertices.
        board: usize,
    },
    /// A side never claims.
    #[error("each side needs a bias of at least 1 and at most 10,000,000")]
    Bias,
    /// A Waiter game was given another game's conventions.
    #[error("in a Waiter game, Waiter starts every round and Client keeps one element, so the bias is 1:Q")]
    Offers,
    /// A word names no classic and no file of a game.
    #[error(
        "{} is not a classic, a .pg file or a .sets file; `posgame list` shows the classics, and a graph goes \
         after --board",
        quote(.0)
    )]
    UnknownGame(String),
    /// A classic has bad parameters.
    #[error("{}: {cause}", quote(.word))]
    Classic {
        /// The word as given.
        word: String,
        /// What is wrong with it.
        cause: String,
    },
    /// Other conventions were asked for than a `.pg` file has.
    #[error("a .pg file fixes its own conventions, and this one has {0}")]
    Fixed(Conventions),
    /// The neighbourhoods of a domination game are too many to list.
    #[error("the board of a domination game may have at most 10,000,000 edges")]
    Dense,
    /// A [`GameDescription`](crate::GameDescription) contradicts itself.
    #[error("the recorded game is invalid: {0}")]
    Description(String),
}

/// A goal whose target, if it has one, is a `T`. In JSON it is `"connected"`, `{"clique": 4}`,
/// `{"hamilton-path": [0, 5]}` or `{"copy": GRAPH}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GoalDescription<T = Description> {
    /// [`Goal::PerfectMatching`].
    PerfectMatching,
    /// [`Goal::HamiltonCycle`].
    HamiltonCycle,
    /// [`Goal::HamiltonPath`], with its fixed ends.
    HamiltonPath(Vec<Vertex>),
    /// [`Goal::Copy`].
    Copy(T),
    /// [`Goal::Clique`].
    Clique(usize),
    /// [`Goal::Connected`].
    Connected,
    /// [`Goal::KConnected`].
    KConnected(usize),
    /// [`Goal::MinDegree`].
    MinDegree(usize),
    /// [`Goal::Domination`].
    Domination,
    /// [`Goal::TotalDomination`].
    TotalDomination,
}

impl GoalDescription<Input> {
    /// The goal that `text` names on `board`. A target is loaded with `seed`.
    pub fn load(text: &str, board: &Input, seed: u64) -> Result<Self, InvalidGame> {
        Self::parse(text, board, |target| Input::load(target, seed))
    }

    /// The same, but `target` supplies the graph that follows `copy:`. This never opens a file.
    pub fn parse(
        text: &str,
        board: &Input,
        target: impl FnOnce(&str) -> Result<Input, posgame_graphs::Error>,
    ) -> Result<Self, InvalidGame> {
        let number = |name, k: &str| k.parse().map_err(|_| InvalidGame::Parameter(name));
        let vertex = |end: &str| {
            board.labels.find(end, board.graph.vertices()).ok_or_else(|| InvalidGame::End(end.into()))
        };
        Ok(match text.split_once(':').map_or((text, None), |(name, rest)| (name, Some(rest))) {
            ("perfect-matching", None) => Self::PerfectMatching,
            ("hamilton-cycle", None) => Self::HamiltonCycle,
            ("hamilton-path", None) => Self::HamiltonPath(Vec::new()),
            ("hamilton-path", Some(ends)) => {
                Self::HamiltonPath(ends.split(',').map(vertex).collect::<Result<_, _>>()?)
            }
            ("copy", Some(graph)) => Self::Copy(target(graph)?),
            ("clique", Some(k)) => Self::Clique(number("clique", k)?),
            ("connected", None) => Self::Connected,
            ("k-connected", Some(k)) => Self::KConnected(number("k-connected", k)?),
            ("min-degree", Some(k)) => Self::MinDegree(number("min-degree", k)?),
            ("domination", None) => Self::Domination,
            ("total-domination", None) => Self::TotalDomination,
            _ => return Err(InvalidGame::UnknownGoal(text.into())),
        })
    }

    pub(crate) fn on(&self, vertices: usize) -> Result<Goal, InvalidGame> {
        let positive = |name, k| if k > 0 { Ok(k) } else { Err(InvalidGame::Parameter(name)) };
        let vertex = |v| if (v as usize) < vertices { Ok(v) } else { Err(InvalidGame::End(format!("{v}"))) };
        Ok(match *self {
            Self::PerfectMatching => Goal::PerfectMatching,
            Self::HamiltonCycle => Goal::HamiltonCycle,
            Self::HamiltonPath(ref ends) => Goal::HamiltonPath(match ends[..] {
                [] => Ends::Free,
                [u] => Ends::One(vertex(u)?),
                [u, v] if u != v => Ends::Two(vertex(u)?, vertex(v)?),
                _ => return Err(InvalidGame::Ends),
            }),
            Self::Copy(ref target) if target.graph.vertices() > vertices => {
                return Err(InvalidGame::Target { target: target.graph.vertices(), board: vertices });
            }
            Self::Copy(ref target) => Goal::Copy(target.graph.to_stored()?),
            Self::Clique(k) => Goal::Clique(positive("clique", k)?),
            Self::Connected => Goal::Connected,
            Self::KConnected(k) => Goal::KConnected(positive("k-connected", k)?),
            Self::MinDegree(k) => Goal::MinDegree(positive("min-degree", k)?),
            Self::Domination => Goal::Domination,
            Self::TotalDomination => Goal::TotalDomination,
        })
    }

    /// The text that [`load`](Self::load) takes, with a file's name for its path.
    pub(crate) fn show(&self, labels: &Labels) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::PerfectMatching => f.write_str("perfect-matching"),
            Self::HamiltonCycle => f.write_str("hamilton-cycle"),
            Self::HamiltonPath(ends) => {
                f.write_str("hamilton-path")?;
                ends.iter().zip([':', ',']).try_for_each(|(&v, mark)| write!(f, "{mark}{}", labels.show(v)))
            }
            Self::Copy(target) => write!(f, "copy:{}", target.description),
            Self::Clique(k) => write!(f, "clique:{k}"),
            Self::Connected => f.write_str("connected"),
            Self::KConnected(k) => write!(f, "k-connected:{k}"),
            Self::MinDegree(k) => write!(f, "min-degree:{k}"),
            Self::Domination => f.write_str("domination"),
            Self::TotalDomination => f.write_str("total-domination"),
        })
    }
}

impl<T> GoalDescription<T> {
    pub(crate) fn convert<U, E>(
        &self,
        convert: impl FnOnce(&T) -> Result<U, E>,
    ) -> Result<GoalDescription<U>, E> {
        Ok(match self {
            Self::PerfectMatching => GoalDescription::PerfectMatching,
            Self::HamiltonCycle => GoalDescription::HamiltonCycle,
            Self::HamiltonPath(ends) => GoalDescription::HamiltonPath(ends.clone()),
            Self::Copy(target) => GoalDescription::Copy(convert(target)?),
            Self::Clique(k) => GoalDescription::Clique(*k),
            Self::Connected => GoalDescription::Connected,
            Self::KConnected(k) => GoalDescription::KConnected(*k),
            Self::MinDegree(k) => GoalDescription::MinDegree(*k),
            Self::Domination => GoalDescription::Domination,
            Self::TotalDomination => GoalDescription::TotalDomination,
        })
    }
}
