//! The state of a search.

use crate::family::Stack;
use crate::small_game::SmallGame;
use crate::table::{Budget, Table};
use crate::word::Word;

/// What lasts from one question to the next.
#[derive(Clone)]
pub(crate) struct Memory<W> {
    pub table: Table<W>,
    pub stack: Stack<W>,
    pub budget: Budget,
}

impl<W: Word> Memory<W> {
    pub fn new(table_bytes: usize, budget: Budget) -> Self {
        Self { table: Table::new(table_bytes), stack: Stack::new(), budget }
    }
}

/// One question about a game: does the attacker win if she tries only her `width` best moves everywhere?
pub(crate) struct Search<'a, W> {
    pub game: &'a SmallGame<W>,
    pub memory: &'a mut Memory<W>,
    pub width: u8,
}

/// The answer in one position.
#[derive(Clone, Copy)]
pub(crate) struct Verdict<W> {
    /// If the attacker wins, a *zone*: free elements outside which her strategy claims nothing.
    pub zone: Option<W>,
    /// The move by which the side to move gets its way, if it does and the search had to find one.
    pub decisive: Option<usize>,
}

impl<W> Verdict<W> {
    pub const LOST: Self = Self { zone: None, decisive: None };
}
