//! What is played: a board, a goal, rules and a schedule.

use posgame_graphs::{Edge, Graph};
use serde::{Deserialize, Serialize};

use crate::{BySide, Goal, Position, Schedule, Side, Winner};

/// What a player claims. A [`Position`] also takes the loop `vv`, which stands for the vertex or cell `v`.
pub type Element = Edge;

/// Who pursues the goal, and what completing it means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rules {
    /// Maker wins by owning a winning set, Breaker by preventing that.
    #[default]
    MakerBreaker,
    /// The first to own a winning set wins.
    Strong,
}

impl Rules {
    /// Whether `side` wins by owning a winning set.
    #[inline]
    pub fn builds(self, side: Side) -> bool {
        side == Side::Maker || self == Self::Strong
    }

    /// Who starts unless told otherwise.
    pub fn first(self) -> Side {
        match self {
            Self::MakerBreaker => Side::Breaker,
            Self::Strong => Side::Maker,
        }
    }

    /// The result in which `side` has won.
    pub fn winner(self, side: Side) -> Winner {
        match self {
            Self::MakerBreaker => BySide::new(Winner::Maker, Winner::Breaker)[side],
            Self::Strong => BySide::new(Winner::Red, Winner::Blue)[side],
        }
    }

    /// What these rules call `side`.
    pub fn name(self, side: Side) -> &'static str {
        match self {
            Self::MakerBreaker => BySide::new("Maker", "Breaker")[side],
            Self::Strong => BySide::new("Red", "Blue")[side],
        }
    }
}

/// A game. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Game {
    /// The graph whose edges are claimed.
    pub board: Graph,
    /// The winning sets.
    pub goal: Goal,
    /// Who wants one.
    pub rules: Rules,
    /// Who claims when.
    pub schedule: Schedule,
}

impl Game {
    /// The unbiased game, with the usual starter for these rules.
    pub fn new(board: Graph, goal: Goal, rules: Rules) -> Self {
        Self { board, goal, rules, schedule: Schedule::new(rules.first(), BySide::new(1, 1)) }
    }

    /// The position before the first ply.
    pub fn start(&self) -> Position {
        Position::new(self.board.vertices())
    }

    /// Whether `element` is on the board and unclaimed.
    #[inline]
    pub fn is_free(&self, position: &Position, element: Element) -> bool {
        let [u, v] = element.ends();
        self.board.has_edge(u, v) && position.is_free(u, v)
    }

    /// No winning set has fewer elements than this. Claims beyond it are *wasted*.
    #[inline]
    pub fn least_claims(&self) -> usize {
        self.goal.least_edges(self.board.vertices())
    }
}
