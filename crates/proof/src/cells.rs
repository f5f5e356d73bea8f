//! Winning sets that are listed, on numbered cells.

use posgame_game::{BySide, Element, Hypergraph, Rules, Side};
use rustc_hash::FxHashSet;

use crate::{Set, View};

/// The most permutations that are remembered as symmetries.
const REMEMBERED: usize = 100_000;

/// What each side lacks of its winning sets, given the initial stones.
pub(crate) struct Cells {
    pub all: Set,
    /// In increasing order.
    sets: BySide<Vec<Set>>,
    symmetries: FxHashSet<Vec<u8>>,
}

impl Cells {
    /// The sets on the cells that lie in one, and those cells. `None` if they are more than a [`Set`] holds.
    pub fn new(hypergraph: &Hypergraph, rules: Rules) -> Option<(Self, Vec<Element>)> {
        let lists =
            BySide::from_fn(|side| if rules.builds(side) { hypergraph.residual(side) } else { Vec::new() });
        let mut names = Side::BOTH.map(|side| lists[side].concat()).concat();
        names.sort_unstable();
        names.dedup();
        let all = (names.len() <= Set::CAPACITY).then(|| (0..names.len()).collect())?;
        let sets = BySide::from_fn(|side| {
            let number = |cell| names.partition_point(|other| other < cell);
            let mut sets =
                Vec::from_iter(lists[side].iter().map(|set| Set::from_iter(set.iter().map(number))));
            sets.sort_unstable();
            sets.dedup();
            sets
        });
        Some((
            Self { all, sets, symmetries: FxHashSet::default() },
            names.into_iter().map(Element::cell).collect(),
        ))
    }

    /// The game in which the sides that build have the same `sets`, which are in increasing order.
    pub fn of_sets(all: Set, sets: &[Set], rules: Rules) -> Self {
        let sets = BySide::from_fn(|side| if rules.builds(side) { sets.to_vec() } else { Vec::new() });
        Self { all, sets, symmetries: FxHashSet::default() }
    }

    /// The sets of `side` in `view` that lack at most `budget` cells.
    pub fn of(&self, side: Side, View { owned, open }: View, budget: usize) -> impl Iterator<Item = Set> {
        self.sets[side]
            .iter()
            .copied()
            .filter(move |&set| set.is_subset(owned | open) && (set & open).len() <= budget)
    }

    /// `image`, if it permutes the cells and takes each side's sets to that side's sets.
    pub fn automorphism(&mut self, image: &[u8]) -> Option<[u8; Set::CAPACITY]> {
        if !self.symmetries.contains(image) {
            let moved = |set: Set| Set::from_iter(set.members().map(|cell| usize::from(image[cell])));
            let keeps = |sets: &[Set]| sets.iter().all(|&set| sets.binary_search(&moved(set)).is_ok());
            let bijective = image.len() == self.all.len() && moved(self.all) == self.all;
            if !bijective || !Side::BOTH.into_iter().all(|side| keeps(&self.sets[side])) {
                return None;
            }
            if self.symmetries.len() < REMEMBERED {
                self.symmetries.insert(image.to_vec());
            }
        }
        let mut map = [0; Set::CAPACITY];
        map[..image.len()].copy_from_slice(image);
        Some(map)
    }
}
