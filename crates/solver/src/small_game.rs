//! A game in bits.

use crate::board::Board;
use crate::symmetry::Symmetry;
use crate::word::Word;

/// What every search works on: numbered elements, the winning sets, and the symmetries that preserve both.
pub(crate) struct SmallGame<W> {
    pub board: Board,
    /// The winning sets of each size that occurs, smallest first.
    pub sets: Vec<(usize, Vec<W>)>,
    pub symmetry: Symmetry<W>,
}

impl<W: Word> SmallGame<W> {
    /// `swappable` says whether exchanging two vertices preserves the board and the winning sets.
    pub fn new(board: Board, sets: &[W], swappable: impl Fn(&Board, usize, usize) -> bool) -> Self {
        let mut by_size = vec![Vec::new(); board.ends().len() + 1];
        sets.iter().for_each(|&set| by_size[set.len()].push(set));
        let sets = by_size.into_iter().enumerate().filter(|(_, sets)| !sets.is_empty()).collect();
        Self { symmetry: Symmetry::new(&board, swappable), board, sets }
    }
}
