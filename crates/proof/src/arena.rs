//! The elements of a game, its winning sets and its symmetries.

use posgame_game::{Element, Game, Goal, Rules, Side};

use crate::board::Board;
use crate::cells::Cells;
use crate::completions::Completions;
use crate::{Flaw, Set, View, minimal};

/// All that the steps know of a game.
pub(crate) enum Arena {
    Edges(Box<Completions>),
    Cells(Cells),
}

/// The elements that are numbered in a part on Maker's win within `plies`, after `claims`, unless they are too many.
pub fn numbered(game: &Game, claims: &[Element], plies: &[Side]) -> Option<Vec<Element>> {
    let arena = if minimal::serves(game) {
        minimal::arena(game, claims, plies, Side::Maker)
    } else {
        Arena::new(game)
    };
    arena.map(|(_, elements)| elements)
}

impl Arena {
    /// The arena of `game` and the elements that it numbers, unless they are too many.
    pub fn new(game: &Game) -> Option<(Self, Vec<Element>)> {
        if let Goal::Sets(hypergraph) = &game.goal {
            return Cells::new(hypergraph, game.rules)
                .map(|(cells, numbered)| (Self::Cells(cells), numbered));
        }
        game.board.edge_count().filter(|&edges| edges <= Set::CAPACITY as u64 && !game.is_on_cells())?;
        let edges = Vec::from_iter(game.board.edges());
        Some((Self::Edges(Box::new(Completions::new(game, Board::new(&edges)?))), edges))
    }

    /// The same game on edges as one on cells, unless its sets are too many.
    pub fn listed(&self, rules: Rules) -> Option<Self> {
        let Self::Edges(completions) = self else { return None };
        Some(Self::Cells(Cells::of_sets(self.elements(), &completions.minimal()?, rules)))
    }

    pub fn elements(&self) -> Set {
        match self {
            Self::Edges(completions) => completions.board.edges(),
            Self::Cells(cells) => cells.all,
        }
    }

    /// The winning sets of `side` in `view` that lack at most `budget` elements. One may be left out if it lacks all
    /// that a listed one does.
    pub fn of(&mut self, side: Side, view: View, budget: usize) -> Result<Vec<Set>, Flaw> {
        match self {
            Self::Edges(completions) => completions.of(view, budget),
            Self::Cells(cells) => Ok(cells.of(side, view, budget).collect()),
        }
    }

    /// Whether there is one.
    pub fn exist(&mut self, side: Side, view: View, budget: usize) -> Result<bool, Flaw> {
        match self {
            Self::Edges(completions) => completions.exist(view, budget),
            Self::Cells(cells) => Ok(cells.of(side, view, budget).next().is_some()),
        }
    }

    /// Where each element goes, if `image` is a symmetry of the game.
    pub fn symmetry(&mut self, image: &[u8]) -> Option<[u8; Set::CAPACITY]> {
        match self {
            Self::Edges(completions) => completions.board.automorphism(image, &completions.fixed),
            Self::Cells(cells) => cells.automorphism(image),
        }
    }
}
