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
    /// Maker's side in a strong game or an avoidance game.
    Red,
    /// Her opponent.
    Blue,
    /// Maker's side in an Avoider-Enforcer game.
    Avoider,
    /// Her opponent.
    Enforcer,
    /// Maker's side in a Waiter game.
    Client,
    /// His opponent.
    Waiter,
}

impl Seat {
    /// What `rules` call `side`.
    pub fn new(rules: Rules, side: Side) -> Self {
        match rules {
            Rules::MakerBreaker => BySide::new(Self::Maker, Self::Breaker)[side],
            Rules::Strong | Rules::Avoidance => BySide::new(Self::Red, Self::Blue)[side],
            Rules::AvoiderEnforcer | Rules::MonotoneAvoiderEnforcer => {
                BySide::new(Self::Avoider, Self::Enforcer)[side]
            }
            Rules::WaiterClient | Rules::ClientWaiter => BySide::new(Self::Client, Self::Waiter)[side],
        }
    }

    /// Who starts if `side` makes the first claim. Waiter's offer comes before it.
    fn starter(rules: Rules, side: Side) -> Self {
        if rules.has_offers() { Self::Waiter } else { Self::new(rules, side) }
    }

    /// The side of this name.
    pub fn side(self) -> Side {
        match self {
            Self::Maker | Self::Red | Self::Avoider | Self::Client => Side::Maker,
            Self::Breaker | Self::Blue | Self::Enforcer | Self::Waiter => Side::Breaker,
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
        Self { rules, bias, first: Seat::starter(rules, schedule.first()) }
    }

    pub(crate) fn schedule(&self) -> Schedule {
        let first = if self.rules.has_offers() { Side::Maker } else { self.first.side() };
        Schedule::new(first, BySide::new(self.bias[0], self.bias[1]))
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
        let first = self
            .first
            .map_or(Seat::starter(rules, usual.first.side()), |first| Seat::new(rules, first.side()));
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
        write!(f, "{} rules, bias {p}:{q}, {} first", rules.title(), rules.name(first.side()))
    }
}
