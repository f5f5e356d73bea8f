//! The symmetries of a hypergraph, and relabelling positions by them.
//!
//! Every relabelling is a symmetry, so it is sound whether or not isomorphic positions get the same image.

use std::collections::BTreeMap;

use canonaut::group::PermutationGroup;
use canonaut::structs::{SparseCanonautManager, SparseGraph};
use posgame_game::{BySide, Side};
use posgame_proof::Set;

use crate::symmetry::Layers;
use crate::word::Word;

/// A hypergraph with more pairs of a set and one of its cells is searched without symmetry.
const INCIDENCES: usize = 4_000_000;
/// So is one whose chain of stabilisers is longer.
const LEVELS: usize = 24;
/// The most relabellings that are followed while colours do not tell them apart.
const TIES: usize = 12;

/// A chain of stabilisers. Each symmetry is a product of one permutation from each level.
#[derive(Default)]
pub(crate) struct Group {
    cells: usize,
    levels: Vec<Level>,
}

/// Permutations that fix the base cells of earlier levels, one for each image of this level's.
struct Level {
    base: usize,
    permutations: Vec<Vec<u8>>,
}

/// The cell of each label and the label of each cell, unless nothing moved.
pub(crate) struct Labels(Option<[[u8; Set::CAPACITY]; 2]>);

/// Room for the relabellings that are followed.
#[derive(Default)]
pub(crate) struct Ties {
    current: Vec<u8>,
    next: Vec<u8>,
}

impl Group {
    /// The symmetries that keep each side's sets, and the order among *twins*: cells that lie in the same sets.
    /// The search treats twins alike without them.
    pub fn new<W: Word>(cells: usize, sets: &BySide<Vec<W>>) -> Self {
        let all = Side::BOTH.into_iter().flat_map(|side| sets[side].iter().map(move |&set| (side, set)));
        if all.clone().map(|(_, set)| set.len()).sum::<usize>() > INCIDENCES {
            return Self::default();
        }
        let mut sets_of = vec![Vec::new(); cells];
        for (index, (_, set)) in all.clone().enumerate() {
            set.elements().for_each(|cell| sets_of[cell].push(index));
        }
        let mut twins = BTreeMap::<_, Vec<u8>>::new();
        sets_of.iter().enumerate().for_each(|(cell, sets)| twins.entry(sets).or_default().push(cell as u8));
        let classes = Vec::from_iter(twins.values());
        let edges =
            twins.keys().enumerate().flat_map(|(class, sets)| sets.iter().map(move |&set| (class, set)));
        let edges = Vec::from_iter(edges.map(|(class, set)| (class, classes.len() + set)));
        let sizes = classes.iter().map(|class| 1 + class.len() as u32);
        let colours = Vec::from_iter(sizes.chain(all.map(|(side, _)| side as u32)));

        let (mut nauty, mut generators) = (SparseCanonautManager::new(colours.len()), Vec::new());
        let graph = SparseGraph::from_edges(colours.len(), &edges);
        nauty.canonize_graph_with_generators(&graph, Some(&colours), |images| {
            let mut generator = vec![0; cells];
            for (class, &image) in classes.iter().zip(images) {
                for (&from, &to) in class.iter().zip(classes[image as usize]) {
                    generator[usize::from(from)] = u32::from(to);
                }
            }
            generators.push(generator);
        });
        if nauty.group_order_factors().iter().filter(|&&factor| factor > 1).count() > LEVELS {
            return Self::default();
        }
        Self::of(&PermutationGroup::from_generators(cells, &generators))
    }

    fn of(group: &PermutationGroup) -> Self {
        let lengths = group.orbit_lengths();
        let level = |(level, base): (usize, u32)| {
            let permutation = |digit| {
                let digits = Vec::from_iter((0..lengths.len()).map(|at| if at == level { digit } else { 0 }));
                Some(group.element_from_digits(&digits)?.into_iter().map(|cell| cell as u8).collect())
            };
            Level { base: base as usize, permutations: (0..lengths[level]).filter_map(permutation).collect() }
        };
        Self { cells: group.degree(), levels: group.base().into_iter().enumerate().map(level).collect() }
    }

    /// Whether it moves nothing.
    pub fn is_trivial(&self) -> bool {
        self.levels.is_empty()
    }

    /// Labels that give the base cells the highest colours in turn, and `layers` under them.
    #[inline]
    pub fn relabel<W: Word>(
        &self,
        layers: Layers<W>,
        colour: impl Fn(usize) -> u32,
        Ties { current, next }: &mut Ties,
    ) -> (Labels, Layers<W>) {
        if self.levels.is_empty() {
            return (Labels::SAME, layers);
        }
        current.clear();
        current.extend((0..self.cells).map(|cell| cell as u8));
        for Level { base, permutations } in &self.levels {
            let (mut best, mut ties, mut count) = (0, [(0, 0); TIES], 0);
            for (start, cells) in (0..).step_by(self.cells).zip(current.chunks_exact(self.cells)) {
                for (index, permutation) in permutations.iter().enumerate() {
                    let colour = colour(cells[usize::from(permutation[*base])].into());
                    if colour > best {
                        (best, count) = (colour, 0);
                    }
                    if colour == best && count < TIES {
                        ties[count] = (start, index);
                        count += 1;
                    }
                }
            }
            next.clear();
            for &(start, index) in &ties[..count] {
                next.extend(permutations[index].iter().map(|&label| current[start + usize::from(label)]));
            }
            std::mem::swap(current, next);
        }
        let image = |cells: &[u8]| {
            let labels = Labels::new(cells);
            let layers = layers.map(|layer| labels.forth(layer));
            (labels, layers)
        };
        let images = current.chunks_exact(self.cells).map(image);
        images.min_by_key(|(_, layers)| layers.map(W::widen)).expect("each level holds the identity")
    }
}

impl Labels {
    pub const SAME: Self = Self(None);

    /// `cells` has the cell of each label.
    #[inline]
    fn new(cells: &[u8]) -> Self {
        let [mut back, mut forth] = [[0; Set::CAPACITY]; 2];
        back[..cells.len()].copy_from_slice(cells);
        cells.iter().enumerate().for_each(|(label, &cell)| forth[usize::from(cell)] = label as u8);
        Self(Some([back, forth]))
    }

    #[inline]
    pub fn cell(&self, label: u8) -> u8 {
        self.0.as_ref().map_or(label, |[back, _]| back[usize::from(label)])
    }

    #[inline]
    pub fn label(&self, cell: u8) -> u8 {
        self.0.as_ref().map_or(cell, |[_, forth]| forth[usize::from(cell)])
    }

    /// `set` under the new labels.
    #[inline]
    pub fn forth<W: Word>(&self, set: W) -> W {
        self.0.as_ref().map_or(set, |[_, forth]| W::of(set.elements().map(|cell| forth[cell].into())))
    }

    /// `set` under the old labels.
    #[inline]
    pub fn back<W: Word>(&self, set: W) -> W {
        self.0.as_ref().map_or(set, |[back, _]| W::of(set.elements().map(|label| back[label].into())))
    }
}
