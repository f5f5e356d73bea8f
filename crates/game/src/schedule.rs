//! Who owns each ply, and where play stops.

use crate::{BySide, Side};

/// The claims that each side makes in a turn.
pub type Bias = BySide<u32>;

/// A run of claims by one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Who claims.
    pub side: Side,
    /// How many elements, at least 1.
    pub claims: u32,
}

/// A round of turns that repeats until play stops. A ply is one claim, counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    round: Vec<Turn>,
    stop: Option<usize>,
}

impl Schedule {
    /// Alternating turns, without end.
    pub fn new(first: Side, bias: Bias) -> Self {
        Self { round: [first, !first].map(|side| Turn { side, claims: bias[side] }).to_vec(), stop: None }
    }

    /// One ply for each of `plies`, and then play stops.
    pub fn listed(plies: &[Side]) -> Self {
        let turns = plies.chunk_by(Side::eq).map(|run| Turn { side: run[0], claims: run.len() as u32 });
        let round: Vec<_> = turns.collect();
        Self { stop: Some(round.len()), round }
    }

    /// The number of plies, if play stops after so many.
    pub fn ply_count(&self) -> Option<usize> {
        self.stop.map(|_| self.turns().map(|turn| turn.claims as usize).sum())
    }

    /// The number of turns of `side`, if play stops after so many.
    pub fn turn_count(&self, side: Side) -> Option<usize> {
        self.stop.map(|_| self.turns().filter(|turn| turn.side == side).count())
    }

    /// The same schedule, stopped after Maker's turn number `moves` if it has one.
    pub fn within(self, moves: usize) -> Self {
        let ends = self.turns().zip(1..).filter(|(turn, _)| turn.side == Side::Maker).map(|(_, end)| end);
        let stop = std::iter::once(0).chain(ends).nth(moves).or(self.stop);
        Self { stop, ..self }
    }

    /// Every turn, in order.
    pub fn turns(&self) -> impl Iterator<Item = Turn> + '_ {
        self.round.iter().copied().cycle().take(self.stop.unwrap_or(usize::MAX))
    }

    /// The turn with this index, unless play has stopped by then.
    #[inline]
    pub fn turn(&self, index: usize) -> Option<Turn> {
        self.stop.is_none_or(|stop| index < stop).then(|| self.round[index % self.round.len()])
    }

    /// The owner of every ply, in order.
    pub fn plies(&self) -> impl Iterator<Item = Side> + '_ {
        self.turns().flat_map(|turn| std::iter::repeat_n(turn.side, turn.claims as usize))
    }

    /// The side that starts.
    pub fn first(&self) -> Side {
        self.round.first().map_or(Side::Maker, |turn| turn.side)
    }

    /// The most claims that each side makes in one turn, or 1 if it has none.
    pub fn bias(&self) -> Bias {
        let most = |side| self.round.iter().filter(|turn| turn.side == side).map(|turn| turn.claims).max();
        BySide::from_fn(|side| most(side).unwrap_or(1))
    }
}
