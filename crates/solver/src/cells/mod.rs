//! Games on listed sets of cells.
//!
//! [`CellGame::new`] takes bare bit sets and prepares nothing, so a stream of small games costs only their search.

mod branch;
mod engine;
mod forcing;
mod group;
mod pairing;
mod portfolio;
mod prover;
mod reduce;
mod search;
mod table;

use std::sync::OnceLock;

use posgame_game::{BySide, Side};

pub(crate) use self::engine::{Cells, MAX_PLIES, engine};
pub(crate) use self::group::{Group, Ties};
use crate::backtrack::Demand;
use crate::family::Stack;
use crate::node::Node;
use crate::word::Word;

/// The cells `0..cells`, and the sets with which each side wins.
pub(crate) struct CellGame<W> {
    cells: usize,
    sets: BySide<Vec<W>>,
    /// Found once a search has proved long enough to repay it.
    group: OnceLock<Group>,
}

impl<W: Word> CellGame<W> {
    /// No side may have a set twice. Breaker has none.
    pub fn new(cells: usize, sets: BySide<Vec<W>>) -> Self {
        Self { cells, sets, group: OnceLock::new() }
    }

    /// The position in which the sides have `owned`, and `attacker` must win in `plies`.
    pub fn node<'a>(
        &self,
        stack: &mut Stack<W>,
        owned: BySide<W>,
        attacker: Side,
        plies: &'a [Side],
    ) -> Node<'a, W> {
        let free = !(owned[Side::Maker] | owned[Side::Breaker]);
        Node::new(attacker, plies, |side, claims| {
            let demand = Demand { owned: owned[side], free, claims: claims.min(self.cells) };
            stack.load(&self.sets[side], demand, |set| set)
        })
    }
}

/// How the attacker wins.
#[derive(Clone, Copy)]
pub(crate) struct Win<W> {
    /// The free cells of the sets that her strategy may complete.
    pub zone: W,
    /// It takes at most this many of her claims.
    pub claims: u16,
}

/// The answer in one position.
#[derive(Clone, Copy)]
pub(crate) struct Verdict<W> {
    pub win: Option<Win<W>>,
    /// The move by which the side to move gets its way, if it does and a pass would not do.
    pub decisive: Option<u8>,
}

impl<W> Verdict<W> {
    const LOST: Self = Self { win: None, decisive: None };

    /// The defender holds by claiming `cell`.
    fn held(cell: usize) -> Self {
        Self { win: None, decisive: Some(cell as u8) }
    }

    /// The attacker wins by claiming `cell`.
    fn won(cell: usize, zone: W, claims: usize) -> Self {
        Self { win: Some(Win { zone, claims: claims as u16 }), decisive: Some(cell as u8) }
    }
}
