//! Sets of small numbers.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

use serde::{Deserialize, Serialize};

/// A set of numbers below [`Set::CAPACITY`]. The number i is bit i mod 64 of word i / 64.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Set(pub [u64; 4]);

impl Set {
    /// The most edges, and the most vertices with an edge, that a board may have.
    pub const CAPACITY: usize = 256;
    /// No members.
    pub const EMPTY: Self = Self([0; 4]);

    /// Just `member`.
    #[inline]
    pub fn single(member: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == member / 64) << (member % 64)))
    }

    /// The number of members.
    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there is no member.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// Whether `member` is one.
    #[inline]
    pub fn has(self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    /// Whether every member is in `other`.
    #[inline]
    pub fn is_subset(self, other: Self) -> bool {
        (self & !other).is_empty()
    }

    /// The members, in increasing order.
    #[inline]
    pub fn members(mut self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(64 * word + bit)
        })
    }
}

impl FromIterator<usize> for Set {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut words = [0; 4];
        members.into_iter().for_each(|member| words[member / 64] |= 1 << (member % 64));
        Self(words)
    }
}

impl Not for Set {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

macro_rules! word_by_word {
    ($operator:ident $method:ident $(, $assigning:ident $assign:ident)?) => {
        impl $operator for Set {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }

        $(impl $assigning for Set {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    };
}

word_by_word!(BitAnd bitand, BitAndAssign bitand_assign);
word_by_word!(BitOr bitor, BitOrAssign bitor_assign);
word_by_word!(BitXor bitxor);
