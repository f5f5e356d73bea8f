//! The two sides, and who won.

use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// A side. [`Rules::name`](crate::Rules::name) gives what the rules in force call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    /// Maker, Red, Avoider or Client.
    Maker,
    /// Breaker, Blue, Enforcer or Waiter.
    Breaker,
}

impl Side {
    /// Both sides.
    pub const BOTH: [Self; 2] = [Self::Maker, Self::Breaker];
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Maker => Self::Breaker,
            Self::Breaker => Self::Maker,
        }
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySide<T>([T; 2]);

impl<T> BySide<T> {
    /// Maker's value, then Breaker's.
    pub const fn new(maker: T, breaker: T) -> Self {
        Self([maker, breaker])
    }

    /// The value that `make` gives each side.
    pub fn from_fn(make: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(make))
    }

    /// Maker's value and Breaker's, both to change.
    pub fn each_mut(&mut self) -> [&mut T; 2] {
        self.0.each_mut()
    }

    /// The value of `side` to change, and the other side's to read.
    #[inline]
    pub fn split(&mut self, side: Side) -> (&mut T, &T) {
        let [maker, breaker] = &mut self.0;
        match side {
            Side::Maker => (maker, breaker),
            Side::Breaker => (breaker, maker),
        }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

/// The `winner` of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Winner {
    /// Maker owns a winning set.
    Maker,
    /// Maker can never own a winning set, or she forfeited.
    Breaker,
    /// Red owned a winning set first, or in an avoidance game Blue did.
    Red,
    /// Blue owned a winning set first, or in an avoidance game Red did.
    Blue,
    /// Avoider can never own a winning set.
    Avoider,
    /// Avoider owns a winning set.
    Enforcer,
    /// Client has had his way in a Waiter game.
    Client,
    /// Waiter has had hers.
    Waiter,
    /// Nobody wins the strong game or the avoidance game.
    Draw,
    /// The [attacker](crate::Rules::attacker) cannot win in the moves allowed.
    NotWithin,
    /// The play was stopped before it was decided.
    Unfinished,
    /// A search that would tell the winner reached its limit.
    Unknown,
}
