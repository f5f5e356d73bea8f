//! A position in the search.

use posgame_game::{BySide, Side};

use crate::family::{Family, Stack};
use crate::symmetry::Layers;
use crate::table::Key;
use crate::word::Word;

/// A position, and the plies in which `attacker` must be first to complete a set.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a, W> {
    pub attacker: Side,
    /// The owners of the plies to come. The last is the attacker.
    pub plies: &'a [Side],
    /// How many of them each side has.
    pub claims: BySide<usize>,
    /// Whether the sides take them in turn.
    pub unbiased: bool,
    /// The sets that each side can complete in those plies. Breaker has none.
    pub families: BySide<Family<W>>,
}

impl<'a, W: Word> Node<'a, W> {
    /// `family` gives the sets of a side with so many claims.
    pub fn new(attacker: Side, plies: &'a [Side], mut family: impl FnMut(Side, usize) -> Family<W>) -> Self {
        let claims = BySide::from_fn(|side| plies.iter().filter(|&&owner| owner == side).count());
        let unbiased = plies.windows(2).all(|pair| pair[0] != pair[1]);
        Self {
            attacker,
            plies,
            claims,
            unbiased,
            families: BySide::from_fn(|side| family(side, claims[side])),
        }
    }

    /// The position once the side to move has claimed `element`, or passed.
    #[inline]
    pub fn after(&self, element: Option<usize>, stack: &mut Stack<W>) -> Self {
        let (mover, mut next) = (self.plies[0], Self { plies: &self.plies[1..], ..*self });
        let (own, other) = (self.families[mover], self.families[!mover]);
        next.claims[mover] -= 1;
        let Some(element) = element else {
            next.families[mover] = stack.within(own, next.claims[mover]);
            return next;
        };
        next.families[mover] = stack.claim(own, element, next.claims[mover]);
        next.families[!mover] = stack.block(other, element);
        next
    }

    /// The claims left in this turn, and those in the next.
    #[inline]
    pub fn turns(&self) -> [usize; 2] {
        let mut turns = self.plies.chunk_by(Side::eq).map(<[Side]>::len);
        [(); 2].map(|()| turns.next().unwrap_or(0))
    }

    /// The free elements that matter to either side.
    #[inline]
    pub fn free(&self) -> W {
        self.families[Side::Maker].free | self.families[Side::Breaker].free
    }

    /// Whether the defender has no set left, so that the game is one of Maker and Breaker.
    #[inline]
    pub fn is_solo(&self) -> bool {
        self.families[!self.attacker].free.is_empty()
    }

    /// Two bits tell an element's four states: the attacker's, the defender's, free or of no use.
    #[inline]
    pub fn layers(&self) -> Layers<W> {
        let defender = if self.is_solo() { W::EMPTY } else { self.families[!self.attacker].owned };
        [self.families[self.attacker].owned | defender, self.free() | defender]
    }

    /// The key of this position, given its `layers` under other labels.
    #[inline]
    pub fn key(&self, layers: Layers<W>) -> Key<W> {
        // Turns repeat, so their number tells the plies, but for a last turn that a full board cuts short.
        let cut_short = self.plies.iter().rev().take_while(|&&side| side == self.attacker).count();
        let clock = (cut_short << 9 | self.plies.len()) << 1 | self.attacker as usize;
        Key { layers, clock: clock as u32, solo: self.is_solo() }
    }

    /// If the defender is to move in a solo position that has `layers`, a key for the position after each reply.
    /// It is not relabelled, and counts elements that the reply kills, but most wins are found under it.
    #[inline]
    pub fn reply_keys(&self, [owned, free]: Layers<W>) -> Option<impl Fn(W) -> Key<W> + use<W>> {
        (self.is_solo() && self.plies[0] != self.attacker).then(|| {
            let key = Self { plies: &self.plies[1..], ..*self }.key([owned, free]);
            move |reply: W| Key { layers: [owned, free & !reply], ..key }
        })
    }
}
