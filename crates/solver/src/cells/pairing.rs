//! Disjoint pairs of cells such that each of the attacker's sets lacks both cells of one.
//!
//! Finding them is NP-hard. This search is greedy, and then makes room by augmenting paths.

use crate::word::Word;

/// The most sets that are paired.
const SETS: usize = 64;
/// The gain from a pair for each set that it covers.
const GAIN: i32 = 10;
/// The cost of taking one cell from a set that has so many left.
const HARM: [i32; 7] = [100, 100, 100, 10, 5, 3, 2];

/// The search for a pairing.
pub(super) struct Pairing<W> {
    /// The sets through each cell.
    through: Vec<u64>,
    /// The pair that has each used cell.
    holder: Vec<u8>,
    /// For each pair, the cells that all its sets lack. Any two of them will do.
    choices: Vec<W>,
    unused: W,
}

impl<W: Word> Pairing<W> {
    pub fn new(cells: usize) -> Self {
        Self { through: vec![0; cells], holder: vec![0; cells], choices: Vec::new(), unused: W::EMPTY }
    }

    /// How many `free` cells are wanting to pair off `sets`, or `most` if that is less.
    pub fn shortfall(&mut self, sets: &[W], free: W, most: usize) -> usize {
        if sets.len() > SETS.min(most + free.len()) {
            return most;
        }
        let mut sizes = [0u8; SETS];
        free.elements().for_each(|cell| self.through[cell] = 0);
        for (index, &set) in sets.iter().enumerate() {
            (set & free).elements().for_each(|cell| {
                self.through[cell] |= 1 << index;
                sizes[index] = sizes[index].saturating_add(1);
            });
        }
        self.choices.clear();
        self.unused = free;
        let (mut open, mut shortfall) = (u64::of(0..sets.len()), 0);
        while let Some(rank) = open.elements().map(|index| usize::from(sizes[index]) * SETS + index).min() {
            let (index, before) = (rank % SETS, self.unused);
            let pair = self.best_pair(sets[index] & before, open, &sizes);
            let covered =
                pair.map_or(1 << index, |[one, other]| open & self.through[one] & self.through[other]);
            self.choices.push(covered.elements().fold(free, |common, index| common & sets[index]));
            let holder = self.choices.len() - 1;
            match pair {
                Some(pair) => pair.into_iter().for_each(|cell| self.give(cell, holder)),
                None => shortfall += (0..2).filter(|_| !self.augment(holder, &mut W::EMPTY.clone())).count(),
            }
            if shortfall >= most {
                return most;
            }
            open &= !covered;
            for cell in (before & !self.unused).elements() {
                (self.through[cell] & open).elements().for_each(|index| sizes[index] -= 1);
            }
        }
        shortfall
    }

    /// The pairs, after a search among `free` with no shortfall.
    pub fn pairs(&self, free: W) -> Vec<[u8; 2]> {
        let mut cells = Vec::from_iter((free & !self.unused).elements().map(|cell| cell as u8));
        cells.sort_by_key(|&cell| self.holder[usize::from(cell)]);
        cells.as_chunks().0.to_vec()
    }

    /// The two of `cells` that cover most of the `open` sets, and take least from the others.
    #[inline]
    fn best_pair(&self, mut cells: W, open: u64, sizes: &[u8; SETS]) -> Option<[usize; 2]> {
        let harm =
            |sets: u64| sets.elements().map(|index| HARM[usize::from(sizes[index].min(6))]).sum::<i32>();
        let mut best = None;
        while !cells.is_empty() {
            let one = cells.first();
            cells = cells.without_first();
            for other in cells.elements() {
                let (a, b) = (self.through[one] & open, self.through[other] & open);
                let score = GAIN * (a & b).elements().count() as i32 - harm(a ^ b);
                if best.is_none_or(|(most, _)| score > most) {
                    best = Some((score, [one, other]));
                }
            }
        }
        best.map(|(_, pair)| pair)
    }

    /// Finds one more cell for the pair `holder`, if need be from a pair that can find another.
    fn augment(&mut self, holder: usize, seen: &mut W) -> bool {
        let choices = self.choices[holder];
        let cell = (choices & self.unused).elements().next().or_else(|| {
            choices.elements().find(|&cell| {
                let other = usize::from(self.holder[cell]);
                other != holder && !seen.has(cell) && {
                    *seen |= W::single(cell);
                    self.augment(other, seen)
                }
            })
        });
        cell.map(|cell| self.give(cell, holder)).is_some()
    }

    #[inline]
    fn give(&mut self, cell: usize, holder: usize) {
        self.holder[cell] = holder as u8;
        self.unused &= !W::single(cell);
    }
}
