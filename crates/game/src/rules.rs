//! What owning a winning set means, and how claims are made. `docs/games/rules.md` defines each rule.

use serde::{Deserialize, Serialize};

use crate::{Seat, Side, Winner};

/// Whose claims count, and what a winning set among them means.
///
/// [`Side::Maker`] is always a side whose claims count: Maker, Red, Avoider or Client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rules {
    /// Maker wins by owning a winning set, Breaker by preventing that.
    #[default]
    MakerBreaker,
    /// The first to own a winning set wins.
    Strong,
    /// The first to own a winning set loses.
    Avoidance,
    /// Avoider loses by owning a winning set. Each claims exactly their bias.
    AvoiderEnforcer,
    /// The same, but each claims at least their bias.
    MonotoneAvoiderEnforcer,
    /// Waiter offers Q + 1 elements, and Client keeps one. Client loses by owning a winning set.
    WaiterClient,
    /// Waiter offers 1 to Q + 1 elements, and Client keeps one. Client wins by owning a winning set.
    ClientWaiter,
}

impl Rules {
    /// All of them.
    pub const ALL: [Self; 7] = [
        Self::MakerBreaker,
        Self::Strong,
        Self::Avoidance,
        Self::AvoiderEnforcer,
        Self::MonotoneAvoiderEnforcer,
        Self::WaiterClient,
        Self::ClientWaiter,
    ];

    /// Whether play ends once `side` owns a winning set.
    #[inline]
    pub fn judges(self, side: Side) -> bool {
        side == Side::Maker || matches!(self, Self::Strong | Self::Avoidance)
    }

    /// Who wins once the [judged](Self::judges) side `owner` has a winning set.
    #[inline]
    pub fn victor(self, owner: Side) -> Side {
        if matches!(self, Self::MakerBreaker | Self::Strong | Self::ClientWaiter) { owner } else { !owner }
    }

    /// Whether `side` wins by owning a winning set.
    #[inline]
    pub fn builds(self, side: Side) -> bool {
        self.judges(side) && self.victor(side) == side
    }

    /// The side for which time matters, and about which a bound on the moves speaks: Red, or the one that
    /// needs a set to be completed.
    pub fn attacker(self) -> Side {
        if self.judges(Side::Breaker) { Side::Maker } else { self.victor(Side::Maker) }
    }

    /// Whether the sides claim in turn and no claim can harm its owner: Maker-Breaker and strong rules.
    #[inline]
    pub fn is_achievement(self) -> bool {
        matches!(self, Self::MakerBreaker | Self::Strong)
    }

    /// Whether Waiter offers and Client picks. The claims of a round are the pick, and then the rest.
    #[inline]
    pub fn has_offers(self) -> bool {
        matches!(self, Self::WaiterClient | Self::ClientWaiter)
    }

    /// Whether the players choose how long a turn is, so that the schedule does not tell whose each claim is.
    #[inline]
    pub fn has_free_turns(self) -> bool {
        matches!(self, Self::MonotoneAvoiderEnforcer | Self::ClientWaiter)
    }

    /// Who makes the first claim unless told otherwise.
    pub fn first(self) -> Side {
        if self == Self::MakerBreaker { Side::Breaker } else { Side::Maker }
    }

    /// The result in which `side` has won.
    pub fn winner(self, side: Side) -> Winner {
        match Seat::new(self, side) {
            Seat::Maker => Winner::Maker,
            Seat::Breaker => Winner::Breaker,
            Seat::Red => Winner::Red,
            Seat::Blue => Winner::Blue,
            Seat::Avoider => Winner::Avoider,
            Seat::Enforcer => Winner::Enforcer,
            Seat::Client => Winner::Client,
            Seat::Waiter => Winner::Waiter,
        }
    }

    /// The result if no winning set is ever completed.
    pub fn stalemate(self) -> Winner {
        if self.judges(Side::Breaker) { Winner::Draw } else { self.winner(!self.attacker()) }
    }

    /// What these rules call `side`.
    pub fn name(self, side: Side) -> &'static str {
        const NAMES: [&str; 8] =
            ["Maker", "Breaker", "Red", "Blue", "Avoider", "Enforcer", "Client", "Waiter"];
        NAMES[Seat::new(self, side) as usize]
    }

    /// Their name in a sentence.
    pub fn title(self) -> &'static str {
        match self {
            Self::MakerBreaker => "Maker-Breaker",
            Self::Strong => "strong",
            Self::Avoidance => "avoidance",
            Self::AvoiderEnforcer => "Avoider-Enforcer",
            Self::MonotoneAvoiderEnforcer => "monotone Avoider-Enforcer",
            Self::WaiterClient => "Waiter-Client",
            Self::ClientWaiter => "Client-Waiter",
        }
    }
}
