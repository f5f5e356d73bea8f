//! The steps that all searches share.

use crate::family::{Stack, Weights, heaviest};
use crate::small_game::SmallGame;
use crate::symmetry::{Layers, Orbits};
use crate::table::{Budget, Exhausted, Table};
use crate::word::Word;

/// What lasts from one question to the next.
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

/// A search for the attacker's win.
pub(crate) struct Search<'a, W> {
    pub game: &'a SmallGame<W>,
    pub memory: &'a mut Memory<W>,
}

impl<'a, W: Word> Search<'a, W> {
    /// The orbits of the position `layers`.
    pub fn orbits(&self, layers: Layers<W>) -> Orbits<'a, W> {
        let SmallGame { board, symmetry, .. } = self.game;
        symmetry.orbits(board, &symmetry.relabel(board, layers))
    }

    /// The zone of the position `layers` with `plies` to come, from the table or else from `expand`.
    #[inline]
    pub fn recall(
        &mut self,
        layers: Layers<W>,
        plies: u32,
        expand: impl FnOnce(&mut Self, &Orbits<W>) -> Result<Verdict<W>, Exhausted>,
    ) -> Result<Option<W>, Exhausted> {
        let SmallGame { board, symmetry, .. } = self.game;
        let position = symmetry.relabel(board, layers);
        let key = (position.layers, plies);
        if let Some(zone) = self.memory.table.get(&key) {
            return Ok(zone.map(|zone| position.back(board, zone)));
        }
        let zone = expand(self, &symmetry.orbits(board, &position))?.zone;
        self.memory.table.put(key, zone.map(|zone| position.forth(board, zone)));
        Ok(zone)
    }

    /// Tries the moves in `untried`, the heaviest of each orbit first, until one gives the mover its way.
    /// `play` gives the zone after a move. A reply outside the zone of a win is beaten by the same strategy,
    /// so the defender tries only replies inside all the zones found.
    #[inline]
    pub fn branch(
        &mut self,
        attacks: bool,
        mut untried: W,
        weights: &Weights,
        orbits: &Orbits<W>,
        mut play: impl FnMut(&mut Self, usize) -> Result<Option<W>, Exhausted>,
    ) -> Result<Verdict<W>, Exhausted> {
        let (mut whole, mut mirrored, mark) = (None, W::EMPTY, self.memory.stack.mark());
        while let Some(element) = heaviest(weights, untried & !mirrored) {
            let zone = play(self, element)?;
            self.memory.stack.release(mark);
            if zone.is_some() == attacks {
                return Ok(Verdict {
                    zone: zone.map(|zone| zone | W::single(element)),
                    decisive: Some(element),
                });
            }
            if let Some(zone) = zone {
                *whole.get_or_insert(zone) |= zone;
                untried &= zone;
            }
            mirrored |= orbits.of(element);
        }
        // Replies left untried are beaten by mirror images of the strategies found.
        let zone = whole.map(|zone| if untried.is_empty() { zone } else { orbits.closure(zone) });
        Ok(Verdict { zone, decisive: None })
    }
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
