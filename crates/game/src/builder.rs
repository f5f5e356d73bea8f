//! What the referee knows of a side that can still complete a winning set.

use posgame_graphs::search::Effort;

use crate::cells::{self, CellJudge};
use crate::judge::Judge;
use crate::prospects::Prospects;
use crate::{BySide, Element, Game, Position, Reason, Side, WinningSet};

/// The tests on one side's claims, and on those that it can still get.
#[derive(Clone, Debug)]
pub(crate) enum Builder {
    Edges(Judge, Prospects),
    Cells(CellJudge),
}

impl Builder {
    /// A builder for each side that is judged and has a winning set on the board.
    pub fn both(game: &Game) -> BySide<Option<Self>> {
        let n = game.board.vertices();
        let degree_counts = game.goal.fits(n).then(|| game.goal.degree_counts(n));
        let prospects = degree_counts.as_ref().and_then(|counts| Prospects::new(game, counts));
        BySide::from_fn(|side| match &degree_counts {
            _ if !game.rules.judges(side) => None,
            _ if game.is_on_cells() => CellJudge::new(game, side).map(Self::Cells),
            counts => Some(Self::Edges(Judge::new(game, side, counts.as_ref()?), prospects.clone()?)),
        })
    }

    /// A winning set that `side` owns before the first ply.
    pub fn head_start(&mut self, game: &Game, start: &Position, side: Side) -> Option<WinningSet> {
        match self {
            Self::Edges(..) if game.least_claims() > 0 => None,
            Self::Edges(..) => game.goal.find(&start.graph(side), &mut { Effort::UNLIMITED }).ok()?,
            Self::Cells(judge) => judge.has_won().then(|| cells::winning_set(game, start, side))?,
        }
    }

    /// Counts the side's newest claim, and tells whether it passes the necessary test.
    #[inline]
    pub fn admits(&mut self, position: &Position, element: Element) -> bool {
        match self {
            Self::Edges(judge, _) => judge.admits(position, element),
            Self::Cells(judge) => judge.take(element.ends()[0]),
        }
    }

    /// Counts the newest claim of `opponent`. Returns why this side can no longer win, if so.
    #[inline]
    pub fn lose(
        &mut self,
        game: &Game,
        position: &Position,
        opponent: Side,
        element: Element,
    ) -> Option<Reason> {
        match self {
            Self::Edges(_, prospects) => prospects.lose(game, position, opponent, element),
            Self::Cells(judge) => judge.lose(element.ends()[0]),
        }
    }

    /// The exact test of the last claim, which was admitted.
    pub fn test(
        &mut self,
        game: &Game,
        position: &Position,
        side: Side,
        element: Element,
    ) -> Option<WinningSet> {
        match self {
            Self::Edges(judge, _) => judge.test(&game.goal, position, element),
            Self::Cells(_) => cells::winning_set(game, position, side),
        }
    }

    /// Tries once more to settle the undecided plies.
    pub fn settle(&mut self, game: &Game, position: &Position) -> Option<WinningSet> {
        let Self::Edges(judge, _) = self else { return None };
        judge.settle(&game.goal, position)
    }

    /// The first ply that the exact test could not decide.
    pub fn undecided(&self) -> Option<usize> {
        let Self::Edges(judge, _) = self else { return None };
        judge.undecided
    }
}
