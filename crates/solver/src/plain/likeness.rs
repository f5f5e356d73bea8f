//! The symmetries of a game, from whichever source suits its board.

use posgame_game::{BySide, Game};

use crate::cells::{Group, Ties};
use crate::listing::{Listing, TooLarge};
use crate::small_game::SmallGame;
use crate::symmetry::{Layers, mix};
use crate::word::Word;

/// The automorphisms of more sets than this cost more to find than a search is likely to save.
const GROUPED_SETS: usize = 20_000;

pub(super) enum Likeness<W> {
    None,
    /// The board is a graph with interchangeable vertices.
    Vertices(Box<SmallGame<W>>),
    /// The automorphisms of the winning sets.
    Group(Group, Ties),
}

impl<W: Word> Likeness<W> {
    pub fn new(game: &Game, elements: usize, sets: &BySide<Vec<W>>) -> Result<Self, TooLarge> {
        if !game.is_on_cells() {
            let small = Listing::new(game)?.small_game::<W>()?;
            if !small.symmetry.is_trivial() {
                return Ok(Self::Vertices(Box::new(small)));
            }
        }
        let is_short = (1..=GROUPED_SETS).contains(&sets[posgame_game::Side::Maker].len()) && elements > 1;
        let group = is_short.then(|| Group::new(elements, sets)).filter(|group| !group.is_trivial());
        Ok(group.map_or(Self::None, |group| Self::Group(group, Ties::default())))
    }

    /// The image of `layers` under a symmetry, chosen so that isomorphic positions usually have the same.
    /// The `live` sets help to tell elements apart.
    #[inline]
    pub fn relabel(&mut self, layers: Layers<W>, live: &[W]) -> Layers<W> {
        match self {
            Self::Vertices(small) => small.symmetry.relabel(&small.board, layers).layers,
            Self::Group(group, ties) if !live.is_empty() => {
                let mut colours = [0u32; 256];
                for &set in live {
                    let kind = mix(((set & layers[0]).len() << 9 | (set & layers[1]).len()) as u32);
                    set.elements().for_each(|element| colours[element] = colours[element].wrapping_add(kind));
                }
                let layer = |element| {
                    u32::from(layers[0].has(element)) << 31 | u32::from(layers[1].has(element)) << 30
                };
                group.relabel(layers, |element| layer(element) | colours[element] >> 2, ties).1
            }
            _ => layers,
        }
    }

    /// For each of `elements`, some that a symmetry of the position `layers` takes it to.
    #[inline]
    pub fn orbits(&self, layers: Layers<W>, elements: &[usize]) -> Vec<W> {
        let Self::Vertices(small) = self else {
            return elements.iter().map(|&element| W::single(element)).collect();
        };
        let orbits = small.symmetry.orbits(&small.board, &small.symmetry.relabel(&small.board, layers));
        elements.iter().map(|&element| orbits.of(element)).collect()
    }
}
