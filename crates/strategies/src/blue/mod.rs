//! Blue in a strong game: opponents that race as well as hinder. They test strategies, and prove nothing.

mod ploys;
mod rival;

use posgame_game::{Case, Element, Game, Move, Player, Position, Side, Stop, View, Witness};
use posgame_graphs::Edge;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use ploys::{Memory, Raid};
pub use ploys::{PLOYS, Ploy};
pub use rival::Rival;

use crate::opponents::{Opponent, Tactic};
use crate::ring::Stance;
use crate::ring::brink::Brink;
use crate::ring::mates::Mates;
use crate::ring::peel::{Peel, counted};
use crate::strategy::cases;
use crate::table::Table;

cases! { "Blue":
    WIN = "win", "completes her own winning set";
    BLOCK = "block", "takes the edge that would finish Red";
    PLOY = "ploy", "takes an edge that her ploy expects to hinder Red";
    RACE = "race", "adds to her own matching";
}

/// The opponents of the weak game that `medley` borrows.
const BORROWED: [Tactic; 5] =
    [Tactic::Random, Tactic::Live, Tactic::Block, Tactic::Isolate, Tactic::Dirtiest];

/// What she plays for a while.
#[derive(Clone)]
enum Spell {
    Ploy(Ploy),
    Borrowed(Box<Opponent>),
}

/// Blue in the perfect matching game. She takes a win, or else blocks Red's, or else follows her ploy, and
/// races when that has no move.
#[derive(Clone)]
pub struct Blue {
    side: Side,
    /// For `medley`: the claims left to the present spell.
    medley: Option<u32>,
    spell: Spell,
    mates: Mates,
    /// Her ranking, once no more than `counted` vertices are exposed.
    peel: Option<Peel>,
    counted: usize,
    /// Red's matching, which a plain racer does without.
    reds: Option<Mates>,
    /// Her own, then Red's.
    brinks: [Brink; 2],
    memory: Memory,
    /// Plays when nothing else has a move.
    idler: Opponent,
    rng: Pcg64Mcg,
}

impl Blue {
    /// Before the first ply.
    pub fn new(ploy: Ploy, game: &Game, side: Side, seed: u64) -> Self {
        let (n, mut rng) = (game.board.vertices(), Pcg64Mcg::seed_from_u64(seed));
        rng.advance((3 + side as u128) << 100);
        Self {
            side,
            medley: (ploy == Ploy::Medley).then_some(0),
            spell: Spell::Ploy(ploy),
            mates: Mates::new(&game.board),
            peel: None,
            counted: counted(&game.board),
            reds: (ploy != Ploy::Race).then(|| Mates::new(&game.board)),
            brinks: [Brink::new(n), Brink::new(n)],
            memory: Memory::new(&mut rng),
            idler: Opponent::new(Tactic::Random, side, seed),
            rng,
        }
    }

    /// Spells of every order of length, up to half of what is left of the game, so that its end sees changes.
    fn next_spell(&mut self, view: &View) {
        let Some(left) = &mut self.medley else { return };
        if *left == 0 {
            let to_go = view.game.least_claims().saturating_sub(view.position.count(!self.side));
            let longest = 1 << self.rng.random_range(0..=to_go.max(4).ilog2());
            *left = self.rng.random_range(1..=longest);
            let ploys = Ploy::Medley as usize;
            self.spell = match self.rng.random_range(0..(2 * ploys + BORROWED.len()) as u32) as usize {
                drawn if drawn < 2 * ploys => Spell::Ploy(PLOYS[drawn / 2].0),
                drawn => {
                    let tactic = BORROWED[drawn - 2 * ploys];
                    Spell::Borrowed(Box::new(Opponent::new(tactic, self.side, self.rng.random())))
                }
            };
        }
        *left -= 1;
    }

    fn choose(&mut self, view: &View) -> Option<(Edge, &'static Case)> {
        let table = Table { game: view.game, position: view.position, side: self.side };
        let builds = |side| view.game.rules.builds(side);
        let [own, other] = &mut self.brinks;
        if let Some(edge) = builds(self.side).then(|| own.finishing(table)).flatten() {
            return Some((edge, &WIN));
        }
        if let Some(edge) = builds(!self.side).then(|| other.finishing(table.turned())).flatten() {
            return Some((edge, &BLOCK));
        }
        self.next_spell(view);
        let aimed = match &mut self.spell {
            Spell::Ploy(Ploy::Race) => None,
            Spell::Borrowed(opponent) => opponent.claim(view).ok().map(|made| made.element),
            &mut Spell::Ploy(ploy) => {
                let red = Stance::new(table.turned(), self.reds.as_ref()?, Some(&self.mates));
                Raid { view, table, red, mates: &self.mates, memory: &mut self.memory, rng: &mut self.rng }
                    .by(ploy)
            }
        };
        aimed.map(|edge| (edge, &PLOY)).or_else(|| Some((self.race(table)?, &RACE)))
    }

    /// Matches as `greedy` does, since a racer who leaves her last vertices to chance wastes moves on them.
    fn race(&mut self, table: Table) -> Option<Edge> {
        if self.peel.is_none() && self.mates.exposed().len() <= self.counted {
            self.peel = Some(Peel::new(table, &mut self.mates));
        }
        let direct = match &self.peel {
            Some(peel) => peel.best(table, &self.mates),
            None => self.mates.direct(table),
        };
        direct.or_else(|| Some(Stance::new(table, &self.mates, None).repair(None, None)?.0)).map(Edge::from)
    }
}

impl Player for Blue {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        match self.choose(view) {
            Some((element, case)) => Ok(Move { element, case: Some(case) }),
            None => self.idler.claim(view),
        }
    }

    #[inline]
    fn observe(&mut self, game: &Game, position: &Position, side: Side, element: Element) {
        let table = Table { game, position, side };
        self.brinks[usize::from(side != self.side)].insert(table, element);
        if side == self.side {
            if let (Some(gained), Some(peel)) = (self.mates.insert(table, element), &mut self.peel) {
                gained.into_iter().for_each(|v| peel.cover(table, &mut self.mates, v));
            }
        } else {
            if let Some(peel) = &mut self.peel {
                peel.block(&mut self.mates, element);
            }
            if let Some(reds) = &mut self.reds {
                reds.insert(table, element);
            }
        }
        if let Spell::Borrowed(opponent) = &mut self.spell {
            opponent.observe(game, position, side, element);
        }
    }

    fn witness(&mut self, _: &Game, _: &Position) -> Option<Witness> {
        self.mates.perfect().map(Witness::Elements)
    }
}
