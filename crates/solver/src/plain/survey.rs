//! The sets that still matter in a position, and what they say about each free element.

use std::ops::Range;

use posgame_game::{BySide, Rules, Side};

use super::state::{State, Turns};
use crate::word::Word;

/// Each side's sets, as places on a stack.
pub(super) type Families = BySide<Range<usize>>;

/// The sets that one side may yet complete.
#[derive(Clone)]
pub(super) struct Live<W> {
    pub sets: Range<usize>,
    /// Their elements, free or owned.
    pub support: W,
    /// The free elements that complete one.
    pub last: W,
    /// Their weights together.
    pub potential: f64,
    /// The fewest elements that one of them lacks.
    pub least: usize,
}

/// The lists of the positions along a line of search.
pub(super) struct Stack<W> {
    pub sets: Vec<W>,
    /// The weight of a set, by the number of elements that it lacks.
    weights: Vec<f32>,
}

/// The free elements of a position.
pub(super) struct Survey<W> {
    /// From the lightest to the heaviest.
    pub order: Vec<u8>,
    /// For each element, those that lie in all its sets. One in no set has every free element.
    pub above: Vec<W>,
}

impl Turns {
    /// The factor by which a set's weight grows with each element that its side gets.
    pub(super) fn growth(&self) -> f64 {
        match self.rules {
            Rules::WaiterClient => self.offer() as f64,
            Rules::ClientWaiter | Rules::Avoidance => 2.0,
            _ => 1.0 + 1.0 / self.bias[Side::Maker] as f64,
        }
    }
}

impl<W: Word> Stack<W> {
    pub fn new(sets: Vec<W>, growth: f64, elements: usize) -> Self {
        Self { sets, weights: (0..=elements as i32).map(|lacking| growth.powi(-lacking) as f32).collect() }
    }

    /// Lists those of `sets` that a side with `owned` can complete in so many `claims`. It leaves out a set
    /// that cannot be completed before one that lacks a single element.
    #[inline]
    pub fn narrow(&mut self, sets: Range<usize>, owned: W, free: W, claims: usize) -> Live<W> {
        let (start, blocked, mut last, mut least) = (self.sets.len(), !(owned | free), W::EMPTY, usize::MAX);
        for index in sets {
            let set = self.sets[index];
            let lacking = (set & free).len();
            if (set & blocked).is_empty() && lacking <= claims {
                least = least.min(lacking);
                last |= if lacking == 1 { set & free } else { W::EMPTY };
                self.sets.push(set);
            }
        }
        let (mut end, mut support, mut potential, mut unlisted) = (start, W::EMPTY, 0.0, last);
        for index in start..self.sets.len() {
            let set = self.sets[index];
            let lacking = (set & free).len();
            if (set & last).is_empty() || lacking == 1 && !(set & unlisted).is_empty() {
                (self.sets[end], end, unlisted) = (set, end + 1, unlisted & !set);
                support |= set;
                potential += f64::from(self.weights[lacking]);
            }
        }
        self.sets.truncate(end);
        Live { sets: start..end, support, last, potential, least }
    }

    /// An element that completes a set of the mover comes last.
    pub fn survey(&self, state: &State<W>, live: &BySide<Live<W>>) -> Survey<W> {
        let (mut weights, mut above) = (W::NO_WEIGHTS, vec![state.free; self.weights.len()]);
        for side in Side::BOTH {
            for &set in &self.sets[live[side].sets.clone()] {
                let lacking = set & state.free;
                let weight = self.weights[lacking.len()];
                lacking.elements().for_each(|element| {
                    weights[element] += weight;
                    above[element] &= lacking;
                });
            }
        }
        live[state.mover].last.elements().for_each(|element| weights[element] = f32::MAX);
        let mut order = Vec::from_iter(state.free.elements().map(|element| element as u8));
        order.sort_by_key(|&element| weights[usize::from(element)].to_bits());
        Survey { order, above }
    }
}

impl<W: Word> Survey<W> {
    /// The elements that lie in just the same sets as `element`.
    #[inline]
    pub fn twins(&self, element: usize) -> W {
        W::of(self.above[element].elements().filter(|&other| self.above[other].has(element)))
    }

    /// The elements that lie in every set of some other element, and in more. Whoever shuns sets prefers that other.
    pub fn dominated(&self) -> W {
        let beyond = |&element: &u8| self.above[usize::from(element)] & !self.twins(element.into());
        self.order.iter().map(beyond).fold(W::EMPTY, |all, more| all | more)
    }
}
