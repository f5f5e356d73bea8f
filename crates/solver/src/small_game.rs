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
    pub fn new(board: Board, mut sets: Vec<W>, swappable: impl Fn(usize, usize) -> bool) -> Self {
        sets.sort_by_key(|set| set.len());
        let sets = sets.chunk_by(|a, b| a.len() == b.len()).map(|run| (run[0].len(), run.to_vec())).collect();
        Self { symmetry: Symmetry::new(&board, swappable), board, sets }
    }
}
