//! Sets of elements as machine words.

use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, IndexMut, Not};

use posgame_proof::Set;

/// A set of small numbers.
pub(crate) trait Word:
    Copy
    + Eq
    + Hash
    + Send
    + Sync
    + 'static
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const EMPTY: Self;
    const NO_WEIGHTS: Self::Weights;

    /// A score for each element.
    type Weights: IndexMut<usize, Output = f32>;

    /// The same set as a proof holds it.
    fn widen(self) -> Set;

    /// The reverse, for a set that fits.
    fn narrow(set: Set) -> Self;

    fn single(element: usize) -> Self;

    fn len(self) -> usize;

    /// The smallest element of a set that has one.
    fn first(self) -> usize;

    fn without_first(self) -> Self;

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    fn has(self, element: usize) -> bool {
        !(self & Self::single(element)).is_empty()
    }

    /// The elements, in increasing order.
    fn elements(self) -> impl Iterator<Item = usize>;

    #[inline]
    fn of(elements: impl IntoIterator<Item = usize>) -> Self {
        elements.into_iter().fold(Self::EMPTY, |set, element| set | Self::single(element))
    }
}

/// The elements of up to two machine words, of which only one is in use at a time.
struct Elements([u64; 2]);

impl Iterator for Elements {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let (element, rest) = match self.0 {
            [0, 0] => return None,
            [0, high] => (64 + high.trailing_zeros(), [0, high & (high - 1)]),
            [low, high] => (low.trailing_zeros(), [low & (low - 1), high]),
        };
        self.0 = rest;
        Some(element as usize)
    }

    #[inline]
    fn fold<B, F: FnMut(B, usize) -> B>(self, mut all: B, mut add: F) -> B {
        for (mut word, offset) in self.0.into_iter().zip([0, 64]) {
            while word != 0 {
                all = add(all, offset + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
        all
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const EMPTY: Self = 0;
            const NO_WEIGHTS: Self::Weights = [0.0; _];

            type Weights = [f32; <$word>::BITS as usize];

            #[inline]
            fn widen(self) -> Set {
                Set([self as u64, (self as u128 >> 64) as u64, 0, 0])
            }

            #[inline]
            fn narrow(Set([low, high, ..]): Set) -> Self {
                (u128::from(high) << 64 | u128::from(low)) as Self
            }

            #[inline]
            fn elements(self) -> impl Iterator<Item = usize> {
                Elements([self as u64, (self as u128 >> 64) as u64])
            }

            #[inline]
            fn single(element: usize) -> Self {
                1 << element
            }

            #[inline]
            fn len(self) -> usize {
                self.count_ones() as usize
            }

            #[inline]
            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}

words!(u32, u64, u128);

impl Word for Set {
    const EMPTY: Self = Self::EMPTY;
    const NO_WEIGHTS: Self::Weights = [0.0; _];

    type Weights = [f32; Self::CAPACITY];

    #[inline]
    fn widen(self) -> Set {
        self
    }

    #[inline]
    fn narrow(set: Set) -> Self {
        set
    }

    #[inline]
    fn single(element: usize) -> Self {
        Self::single(element)
    }

    #[inline]
    fn len(self) -> usize {
        self.len()
    }

    #[inline]
    fn first(self) -> usize {
        self.members().next().unwrap_or(0)
    }

    #[inline]
    fn without_first(self) -> Self {
        self & !Self::single(self.first())
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.is_empty()
    }

    #[inline]
    fn elements(self) -> impl Iterator<Item = usize> {
        self.members()
    }
}
