//! A position with its place in the turn, and the moves that lead on from it.

use posgame_game::{BySide, Game, Rules, Side};

use crate::word::Word;

/// The rules of a game, and its bias cut down to the board.
#[derive(Clone, Copy)]
pub(super) struct Turns {
    pub rules: Rules,
    pub bias: BySide<usize>,
}

/// A position. In a Waiter game it lies between two rounds.
#[derive(Clone, Copy)]
pub(super) struct State<W> {
    pub owned: BySide<W>,
    pub free: W,
    /// Who claims next. In a Waiter game that is always Client.
    pub mover: Side,
    /// The mover's claims in this turn, up to the bias. Only a monotone turn stays open once it has that many.
    pub made: usize,
    /// The turns that Maker's side has begun.
    pub begun: usize,
}

/// Whether `attacker` can force a win before Maker's side begins more than `horizon` turns.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub attacker: Side,
    pub horizon: usize,
}

impl<W: Word> State<W> {
    pub fn convert<V>(&self, convert: impl Fn(W) -> V) -> State<V> {
        let Self { owned, free, mover, made, begun } = *self;
        State { owned: BySide::from_fn(|side| convert(owned[side])), free: convert(free), mover, made, begun }
    }
}

impl Turns {
    pub fn new(game: &Game, elements: usize) -> Self {
        let bias = BySide::from_fn(|side| (game.schedule.bias()[side] as usize).min(elements + 1));
        Self { rules: game.rules, bias }
    }

    /// Who chooses the next move: the mover, or Waiter.
    pub fn chooser<W>(&self, state: &State<W>) -> Side {
        if self.rules.has_offers() { Side::Breaker } else { state.mover }
    }

    /// The most elements of an offer.
    pub fn offer(&self) -> usize {
        self.bias[Side::Breaker] + 1
    }

    /// Whether the mover may end a monotone turn.
    #[inline]
    pub fn may_pass<W>(&self, state: &State<W>) -> bool {
        state.made == self.bias[state.mover]
    }

    /// Whether no move is left.
    #[inline]
    pub fn is_over<W: Word>(&self, state: &State<W>, horizon: usize) -> bool {
        state.free.len() < if self.rules == Rules::WaiterClient { self.offer() } else { 1 }
            || (state.mover, state.made) == (Side::Maker, 0) && state.begun >= horizon
    }

    /// The state after the mover claims the one element of `claim`, or with none ends the turn.
    #[inline]
    pub fn claim<W: Word>(&self, mut state: State<W>, claim: W) -> State<W> {
        let (mover, bias) = (state.mover, self.bias[state.mover]);
        state.owned[mover] |= claim;
        state.free &= !claim;
        state.begun += usize::from((mover, state.made) == (Side::Maker, 0));
        state.made = bias.min(state.made + 1);
        if claim.is_empty() || state.made == bias && self.rules != Rules::MonotoneAvoiderEnforcer {
            (state.mover, state.made) = (!mover, 0);
        }
        state
    }

    /// The state after Client keeps `pick` of `offer`.
    #[inline]
    pub fn round<W: Word>(&self, mut state: State<W>, offer: W, pick: W) -> State<W> {
        state.owned[Side::Maker] |= pick;
        state.owned[Side::Breaker] |= offer & !pick;
        State { free: state.free & !offer, begun: state.begun + 1, ..state }
    }

    /// The claims that each side has yet to make if no turn is longer than it must be, and the turns that
    /// Maker's side will have begun by then.
    #[inline]
    pub fn outlook<W: Word>(&self, state: &State<W>, horizon: usize) -> (BySide<usize>, usize) {
        let State { mut mover, mut made, mut begun, .. } = *state;
        let (mut free, mut claims) = (state.free.len(), BySide::new(0, 0));
        if self.rules.has_offers() {
            let rounds = if self.rules == Rules::WaiterClient { free / self.offer() } else { free };
            let rounds = rounds.min(horizon.saturating_sub(begun));
            return (BySide::new(rounds, 0), begun + rounds);
        }
        while free > 0 {
            if (mover, made) == (Side::Maker, 0) {
                if begun >= horizon {
                    break;
                }
                begun += 1;
            }
            let turn = free.min(self.bias[mover] - made);
            claims[mover] += turn;
            (free, mover, made) = (free - turn, !mover, 0);
        }
        (claims, begun)
    }
}
