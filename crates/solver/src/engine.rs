//! Questions about one game in the game's own terms, whatever the word width.

use std::sync::Arc;

use posgame_game::{BySide, Element, Game, Position, Rules, Side};

use crate::family::Family;
use crate::listing::{Listing, TooLarge};
use crate::plain::Node;
use crate::search::{Memory, Search};
use crate::small_game::SmallGame;
use crate::table::{Budget, Exhausted};
use crate::word::Word;

/// All that the value of a small game depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Setup {
    pub listing: Listing,
    pub rules: Rules,
    /// The owner of each ply, until the board is full or play stops.
    pub plies: Vec<Side>,
}

/// Whether the attacker wins, and the move that shows it if the side to move gets its way.
#[derive(Clone, Copy)]
pub(crate) struct Answer {
    pub wins: bool,
    pub decisive: Option<Element>,
}

/// A game with its winning sets listed, and a table.
pub(crate) trait Engine: Send + Sync {
    fn setup(&self) -> &Setup;

    fn budget(&mut self) -> &mut Budget;

    /// Who completed a set first, and after how many plies.
    fn finished(&self, position: &Position) -> Option<(Side, usize)>;

    /// Whether `attacker` wins the unfinished `position` by ply `horizon`.
    fn ask(&mut self, position: &Position, attacker: Side, horizon: usize) -> Result<Answer, Exhausted>;

    /// A move by the potential alone, if the unfinished `position` has a ply to come.
    fn guess(&mut self, position: &Position) -> Option<Element>;

    /// An engine with the same sets and a copy of the table.
    fn fork(&self) -> Box<dyn Engine>;
}

impl Setup {
    pub fn new(game: &Game) -> Result<Self, TooLarge> {
        let listing = Listing::new(game)?;
        Ok(Self {
            plies: game.schedule.plies().take(listing.edges.len()).collect(),
            rules: game.rules,
            listing,
        })
    }

    /// The plies played by the end of each turn of `side`.
    pub fn turn_ends(&self, side: Side) -> Vec<usize> {
        let ends_turn = |&ply: &usize| self.plies[ply - 1] == side && self.plies.get(ply) != Some(&side);
        (1..=self.plies.len()).filter(ends_turn).collect()
    }

    /// Whether play stops before the board is full.
    pub fn stops_early(&self) -> bool {
        self.plies.len() < self.listing.edges.len()
    }

    /// Lists the winning sets, in the narrowest word that holds the board.
    pub fn engine(self, table_bytes: usize) -> Result<Box<dyn Engine>, TooLarge> {
        match self.listing.edges.len() {
            ..=64 => Words::<u64>::boxed(self, table_bytes),
            _ => Words::<u128>::boxed(self, table_bytes),
        }
    }
}

struct Words<W> {
    setup: Setup,
    game: Arc<SmallGame<W>>,
    memory: Memory<W>,
}

impl<W: Word> Words<W> {
    fn boxed(setup: Setup, table_bytes: usize) -> Result<Box<dyn Engine>, TooLarge> {
        let game = Arc::new(setup.listing.small_game::<W>()?);
        Ok(Box::new(Self { setup, game, memory: Memory::new(table_bytes, Budget::of(u64::MAX)) }))
    }

    fn claims(&self, claims: impl Iterator<Item = Element>) -> W {
        W::of(claims.filter_map(|claim| self.setup.listing.edges.binary_search(&claim).ok()))
    }

    fn start(&mut self, position: &Position, attacker: Side, horizon: usize) -> (Search<'_, W>, Node<'_, W>) {
        let claims = BySide::from_fn(|side| self.claims(position.claims_of(side)));
        let played = position.claims().len();
        let plies = self.setup.plies.get(played..horizon).unwrap_or_default();
        self.memory.stack.release(0);
        let families = BySide::from_fn(|side| {
            if !self.setup.rules.builds(side) {
                return Family::EMPTY;
            }
            let left = plies.iter().filter(|&&owner| owner == side).count();
            self.memory.stack.load(&self.game, claims[side], claims[!side], left)
        });
        (Search { game: &self.game, memory: &mut self.memory }, Node { attacker, plies, played, families })
    }
}

impl<W: Word> Engine for Words<W> {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.memory.budget
    }

    fn finished(&self, position: &Position) -> Option<(Side, usize)> {
        let completion = |side| {
            let owned = self.claims(position.claims_of(side));
            let sets =
                self.game.sets.iter().filter(|(size, _)| *size <= owned.len()).flat_map(|(_, sets)| sets);
            let last_ply = |&set: &W| {
                let in_set = |&claim| !(self.claims([claim].into_iter()) & set).is_empty();
                position.claims().iter().rposition(in_set).map_or(0, |ply| ply + 1)
            };
            Some((side, sets.filter(|&&set| set & owned == set).map(last_ply).min()?))
        };
        let builders = Side::BOTH.into_iter().filter(|&side| self.setup.rules.builds(side));
        builders.filter_map(completion).min_by_key(|&(_, plies)| plies)
    }

    fn ask(&mut self, position: &Position, attacker: Side, horizon: usize) -> Result<Answer, Exhausted> {
        let Setup { rules, plies, .. } = &self.setup;
        let tuned = *rules == Rules::MakerBreaker && plies.windows(2).all(|pair| pair[0] != pair[1]);
        let (mut search, node) = self.start(position, attacker, horizon);
        let verdict = if tuned {
            let her_move = node.plies.first() == Some(&Side::Maker);
            search.maker_breaker(
                node.families[Side::Maker],
                her_move,
                (node.plies.len() + usize::from(her_move)) / 2,
            )
        } else {
            search.plain(&node)
        }?;
        let decisive = verdict.decisive.map(|element| self.setup.listing.edges[element]);
        Ok(Answer { wins: verdict.zone.is_some(), decisive })
    }

    fn guess(&mut self, position: &Position) -> Option<Element> {
        self.setup.plies.get(position.claims().len())?;
        let (search, node) = self.start(position, Side::Maker, self.setup.plies.len());
        let choice = search.first_choice(&node);
        let edges = &self.setup.listing.edges;
        choice
            .map(|element| edges[element])
            .or_else(|| edges.iter().copied().find(|&edge| position.owner(edge).is_none()))
    }

    fn fork(&self) -> Box<dyn Engine> {
        let memory =
            Memory { table: self.memory.table.clone(), ..Memory::new(0, self.memory.budget.clone()) };
        Box::new(Self { setup: self.setup.clone(), game: Arc::clone(&self.game), memory })
    }
}
