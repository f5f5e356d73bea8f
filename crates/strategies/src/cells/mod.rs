//! Heuristics for either side of a game on cells or vertices. They promise nothing.

mod current;
mod playouts;
mod potential;
mod scales;
mod shadow;

use posgame_game::{Case, Element, Game, Move, Player, Stop, View};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

pub use current::Current;
pub use potential::Potential;
pub use scales::{Scales, weights};
pub use shadow::Listed;

const fn case(name: &'static str, why: &'static str) -> Case {
    Case { stage: "heuristic", name, why }
}

static WIN: Case = case("win", "wins in this turn");
static BLOCK: Case = case("block", "takes a cell that the opponent needs to win in the next turn");
static WEIGHT: Case = case("weight", "takes the cell whose live sets weigh most");
static CURRENT: Case = case("current", "takes the cell through which most current flows between the borders");
static FORESIGHT: Case =
    case("foresight", "takes the busy cell that leaves the best circuit between the borders after a reply");
static SAMPLE: Case = case("sample", "takes the cell that wins most often in a search by random plays");
static CHAIN: Case = case("chain", "takes a cell of a short chain between the borders");
static ANY: Case = case("any cell", "takes a random free cell");

/// The elements of `game` in a random order.
pub fn shuffled(game: &Game, seed: u64) -> Vec<Element> {
    let mut elements = Vec::from_iter(game.elements());
    elements.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
    elements
}

/// Claims a uniformly random free cell.
#[derive(Clone)]
pub struct RandomCell(Vec<Element>);

impl RandomCell {
    pub fn new(game: &Game, seed: u64) -> Self {
        Self(shuffled(game, seed))
    }
}

impl Player for RandomCell {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let free = std::iter::from_fn(|| self.0.pop()).find(|&cell| view.game.is_free(view.position, cell));
        Ok(Move { element: free.ok_or(Stop::Quit)?, case: Some(&ANY) })
    }
}
