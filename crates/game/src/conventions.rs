//! The rules, the bias and the starter, as every result states them.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::{BySide, Game, Rules, Schedule, Side};

/// A side under the name that some rules give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seat {
    /// The builder of a Maker-Breaker game.
    Maker,
    /// Her opponent.
    Breaker,
    /// Maker's side in a strong game.
    Red,
    /// Breaker's side in a strong game.
    Blue,
}

impl Seat {
    /// What `rules` call `side`.
    pub fn new(rules: Rules, side: Side) -> Self {
        match rules {
            Rules::MakerBreaker => BySide::new(Self::Maker, Self::Breaker)[side],
            Rules::Strong => BySide::new(Self::Red, Self::Blue)[side],
        }
    }

    /// The side of this name.
    pub fn side(self) -> Side {
        match self {
            Self::Maker | Self::Red => Side::Maker,
            Self::Breaker | Self::Blue => Side::Breaker,
        }
    }
}

/// What must be said about a game, besides its board and goal, for a result to mean something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conventions {
    /// Who pursues the goal.
    pub rules: Rules,
    /// The claims in a turn of Maker or Red, then of the opponent.
    pub bias: [u32; 2],
    /// Who starts.
    pub first: Seat,
}

impl Conventions {
    /// The conventions of `game`.
    pub fn of(game: &Game) -> Self {
        let Game { rules, ref schedule, .. } = *game;
        let bias = Side::BOTH.map(|side| schedule.bias()[side]);
        Self { rules, bias, first: Seat::new(rules, schedule.first()) }
    }

    pub(crate) fn schedule(&self) -> Schedule {
        Schedule::new(self.first.side(), BySide::new(self.bias[0], self.bias[1]))
    }
}

/// The conventions that a person asks for. The game supplies the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    /// Who pursues the goal.
    pub rules: Option<Rules>,
    /// The claims in a turn of Maker or Red, then of the opponent.
    pub bias: Option<[u32; 2]>,
    /// Who starts.
    pub first: Option<Seat>,
}

impl Overrides {
    /// These conventions, with the rest from `usual`.
    pub fn over(self, usual: Conventions) -> Conventions {
        let rules = self.rules.unwrap_or(usual.rules);
        let first = Seat::new(rules, self.first.unwrap_or(usual.first).side());
        Conventions { rules, bias: self.bias.unwrap_or(usual.bias), first }
    }

    /// These conventions, and otherwise Maker-Breaker rules, no bias and the usual starter for the rules.
    pub fn or_default(self) -> Conventions {
        let rules = self.rules.unwrap_or_default();
        self.over(Conventions { rules, bias: [1, 1], first: Seat::new(rules, rules.first()) })
    }
}

impl Display for Conventions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { rules, bias: [p, q], first } = *self;
        let kind = match rules {
            Rules::MakerBreaker => "Maker-Breaker",
            Rules::Strong => "strong",
        };
        write!(f, "{kind} rules, bias {p}:{q}, {} first", rules.name(first.side()))
    }
}
