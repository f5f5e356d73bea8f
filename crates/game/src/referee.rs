//! The referee, one claim at a time.

mod ending;
mod turns;

use posgame_graphs::Edge;

use crate::builder::Builder;
use crate::cells;
use crate::{BadWitness, BySide, Element, Game, Outcome, Position, Reason, Side, Turn, Witness};

/// Why a claim is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    /// Play has ended.
    #[error("{0} is claimed after the end of play")]
    Over(Edge),
    /// The board has no such element.
    #[error("{0} is not an edge of the board")]
    NotOnBoard(Edge),
    /// The board has no such cell, or an initial stone lies on it.
    #[error("{0} is not a free cell of the board")]
    NotACell(Edge),
    /// Somebody owns it.
    #[error("{0} is already claimed")]
    Taken(Edge),
    /// It is the other side's turn.
    #[error("{0} is claimed out of turn")]
    OutOfTurn(Edge),
    /// An offer has too many or too few distinct elements.
    #[error("the offer has {0} elements, and must have {size} different ones", size = turns::sizes(*.1, *.2))]
    Offer(usize, usize, usize),
    /// Client picks what Waiter did not offer.
    #[error("{0} was not offered")]
    NotOffered(Edge),
}

/// Keeps the position, checks every claim and witness, and says when play is over.
///
/// After each [`claim`](Self::claim), either [`show`](Self::show) a witness or [`judge`](Self::judge) it.
///
/// ```
/// use posgame_game::{Game, Goal, Referee, Rules, Winner};
/// use posgame_graphs::{Edge, Graph};
///
/// let mut referee = Referee::new(Game::new(Graph::Complete(5), Goal::Connected, Rules::MakerBreaker));
/// for [u, v] in [[0, 1], [0, 2], [2, 3], [1, 2], [2, 4], [0, 3], [1, 3], [3, 4]] {
///     referee.claim(Edge::new(u, v))?;
///     referee.judge();
/// }
/// assert_eq!(referee.outcome().map(|outcome| (outcome.winner, outcome.moves)), Some((Winner::Maker, 4)));
/// # Ok::<(), posgame_game::Illegal>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee {
    game: Game,
    position: Position,
    /// For each side that can still complete a winning set that counts.
    builders: BySide<Option<Builder>>,
    turn: Option<Turn>,
    /// The claims that may still come before `turn`.
    extra: Option<Turn>,
    turn_index: usize,
    mid_turn: bool,
    moves: usize,
    /// The number of elements. An implicit G(n, p) is counted only once it could be nearly full.
    elements: Option<u64>,
    /// The last claim, if it passed the necessary test and has no verdict yet.
    unjudged: Option<(Side, Element)>,
    outcome: Option<Outcome>,
}

impl Referee {
    /// The referee before the first ply. A game with no winning set, or an empty one, is over at once.
    pub fn new(game: Game) -> Self {
        let mut referee = Self {
            position: game.start(),
            builders: Builder::both(&game),
            turn: game.schedule.turn(0),
            extra: None,
            turn_index: 0,
            mid_turn: false,
            moves: 0,
            elements: game.element_count(),
            unjudged: None,
            outcome: None,
            game,
        };
        let Self { game, position, builders, .. } = &mut referee;
        let head_start = |side| {
            let set = builders[side].as_mut()?.head_start(game, position, side)?;
            Some((game.rules.winner(game.rules.victor(side)), set))
        };
        if let Some((winner, set)) = Side::BOTH.into_iter().find_map(head_start) {
            referee.conclude(winner, Some(set), Reason::Completed);
        } else if Side::BOTH.into_iter().all(|side| referee.builders[side].is_none()) {
            referee.stop(Reason::NoWinningSet);
        } else {
            referee.stop_if_played_out();
        }
        referee
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The claims so far.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The side to move and its claims left, never more than there are free elements. `None` once play is over.
    ///
    /// In a Waiter game Client's pick comes first, after an [offer](Self::offer_sizes). Where turns are free,
    /// [extra](Self::extra) claims of the other side may come before it.
    #[inline]
    pub fn turn(&self) -> Option<Turn> {
        self.fitted(self.turn?)
    }

    /// The turns that Maker or Red has finished.
    #[inline]
    pub fn finished_moves(&self) -> usize {
        self.moves - usize::from(self.mid_turn && self.turn.is_some_and(|turn| turn.side == Side::Maker))
    }

    /// Whether the last claim passed the necessary test, and waits for a witness or the exact test.
    #[inline]
    pub fn may_have_won(&self) -> bool {
        self.unjudged.is_some()
    }

    /// The verdict, once play is over.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Gives `element` to the side to move, after judging the previous claim if that is still to do.
    #[inline]
    pub fn claim(&mut self, element: Element) -> Result<(), Illegal> {
        self.judge();
        let Turn { side, claims } = self.turn.ok_or(Illegal::Over(element))?;
        self.check_free(element)?;
        self.moves += usize::from(side == Side::Maker && !self.mid_turn);
        self.mid_turn = claims > 1;
        self.turn = if self.mid_turn {
            Some(Turn { side, claims: claims - 1 })
        } else {
            self.turn_index += 1;
            self.game.schedule.turn(self.turn_index)
        };
        if self.game.rules.has_free_turns() {
            self.free_turn(side);
        }
        self.enter(side, element);
        Ok(())
    }

    #[inline]
    fn check_free(&self, element: Element) -> Result<(), Illegal> {
        let [u, v] = element.ends();
        if !self.game.has_element(element) {
            return Err(if self.game.is_on_cells() { Illegal::NotACell } else { Illegal::NotOnBoard }(
                element,
            ));
        }
        if self.position.is_free(u, v) { Ok(()) } else { Err(Illegal::Taken(element)) }
    }

    /// Makes a legal claim, after the turn has moved on.
    #[inline]
    fn enter(&mut self, side: Side, element: Element) {
        self.position.claim(side, element);
        if let Some(builder) = &mut self.builders[side]
            && builder.admits(&self.position, element)
        {
            self.unjudged = Some((side, element));
        }
        if let Some(other) = &mut self.builders[!side]
            && let Some(reason) = other.lose(&self.game, &self.position, side, element)
        {
            self.builders[!side] = None;
            if self.builders[side].is_none() {
                self.stop(reason);
            }
        }
        if self.unjudged.is_none() {
            self.stop_if_played_out();
        }
    }

    /// Checks a winning set of `side`, which ends the play. A refused witness changes nothing. If a set of
    /// `side` has ended it already, a true witness replaces the one in the outcome.
    pub fn show(&mut self, side: Side, witness: Witness) -> Result<(), BadWitness> {
        if !self.game.rules.judges(side) {
            return Err(BadWitness::NotABuilder);
        }
        let set = if self.game.is_on_cells() {
            cells::check(witness, &self.game, &self.position, side)?
        } else {
            witness.check(&self.game.goal, &self.position.graph(side))?
        };
        if self.unjudged.is_some_and(|(last, _)| last != side) {
            self.judge();
        }
        let result = self.game.rules.winner(self.game.rules.victor(side));
        match &mut self.outcome {
            None => self.end(Reason::Completed, Some((side, set))),
            Some(Outcome { winner, witness: Some(shown), .. }) if *winner == result => {
                *shown = set;
            }
            Some(_) => return Err(BadWitness::Over),
        }
        Ok(())
    }

    /// Runs the exact test on the last claim, if it [may have won](Self::may_have_won).
    #[inline]
    pub fn judge(&mut self) {
        if let Some((side, element)) = self.unjudged.take()
            && let Some(builder) = &mut self.builders[side]
        {
            match builder.test(&self.game, &self.position, side, element) {
                Some(set) => self.end(Reason::Completed, Some((side, set))),
                None => self.stop_if_played_out(),
            }
        }
    }

    /// Ends the play for a reason that the position does not show: the move limit, a forfeit, a player who
    /// quits or a fault. Returns the verdict, which is the earlier one if play was over already.
    pub fn abandon(&mut self, reason: Reason) -> &Outcome {
        self.judge();
        self.stop(reason);
        self.outcome.as_ref().expect("play has stopped")
    }

    /// The position, and the verdict if there is one.
    pub fn into_parts(self) -> (Position, Option<Outcome>) {
        (self.position, self.outcome)
    }
}
