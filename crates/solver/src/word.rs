//! Sets of elements as machine words.

use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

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
    fn elements(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| self.first())?;
            self = self.without_first();
            Some(first)
        })
    }

    #[inline]
    fn of(elements: impl IntoIterator<Item = usize>) -> Self {
        elements.into_iter().fold(Self::EMPTY, |set, element| set | Self::single(element))
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const EMPTY: Self = 0;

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
