//! Questions about one game in the game's own terms, whatever the word width.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use posgame_game::{BySide, Element, Game, Goal, Hypergraph, Position, Rules, Side};
use posgame_proof::Claim;

use crate::budget::{Budget, Exhausted};
use crate::listing::{Listing, MAX_EDGES, TooLarge};
use crate::prover::Unproved;
use crate::race::Race;
use crate::solver::Options;
use crate::unlisted::{self, Unlisted};
use crate::word::Word;
use crate::{cells, edges};

/// More threads than this are not started.
const THREADS: usize = 256;
/// The shards of the table for each thread, so that two seldom want the same.
const SHARDS_A_THREAD: usize = 16;

/// All that the value of a small game depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Setup {
    target: Target,
    /// What can be claimed, in increasing order.
    pub elements: Vec<Element>,
    pub rules: Rules,
    /// The owner of each ply, until the board is full or play stops.
    pub plies: Vec<Side>,
}

/// The winning sets.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Target {
    Edges(Listing),
    Cells(Arc<Hypergraph>),
    Unlisted(Arc<Unlisted>),
}

/// What an engine may use.
#[derive(Clone, Copy)]
pub(crate) struct Means {
    pub threads: usize,
    /// The shards of the table, a power of two.
    pub shards: usize,
    pub table_bytes: usize,
    /// What is kept back for the lemmas of a proof.
    pub proof_bytes: usize,
}

impl Means {
    pub fn new(options: &Options) -> Self {
        let (threads, proof_bytes) = (options.threads.min(THREADS), options.memory / 4);
        let shards = if threads > 1 { (SHARDS_A_THREAD * threads).next_power_of_two() } else { 1 };
        Self { threads, shards, table_bytes: options.memory - proof_bytes, proof_bytes }
    }
}

/// Whether the attacker wins, and the move that shows it if the side to move gets its way.
#[derive(Clone, Copy)]
pub(crate) struct Answer {
    pub wins: bool,
    pub decisive: Option<Element>,
}

/// A game and a table.
pub(crate) trait Engine: Send + Sync {
    fn setup(&self) -> &Setup;

    fn budget(&mut self) -> &mut Budget;

    /// Whether all the winning sets can be listed.
    fn is_listable(&self) -> bool;

    /// Who completed a set first, and after how many plies.
    fn finished(&mut self, position: &Position) -> Result<Option<(Side, usize)>, Exhausted>;

    /// Tells an undecided `race` who wins, if the engine has a better way than asking for rising turns.
    fn explore(&mut self, position: &Position, race: &mut Race) -> Result<(), Exhausted>;

    /// Whether `attacker` wins the unfinished `position` by ply `horizon`.
    fn ask(&mut self, position: &Position, attacker: Side, horizon: usize) -> Result<Answer, Exhausted>;

    /// A move by the potential of the sets that can be completed by ply `horizon`, if the unfinished `position`
    /// has a ply to come.
    fn guess(&mut self, position: &Position, horizon: usize) -> Option<Element>;

    /// Writes the part of a proof for `claim`, which must be true of `position`.
    fn prove(&mut self, position: &Position, claim: Claim, out: &mut dyn Write) -> Result<(), Unproved>;

    /// An engine with the same sets and a copy of the table.
    fn fork(&self) -> Box<dyn Engine>;
}

/// Each side's claims in the first `plies` of `position`, as bits for the increasing `elements`.
pub(crate) fn owned<W: Word>(elements: &[Element], position: &Position, plies: usize) -> BySide<W> {
    BySide::from_fn(|side| {
        let claims = position.claims()[..plies].iter().filter(|&&claim| position.owner(claim) == Some(side));
        W::of(claims.filter_map(|claim| elements.binary_search(claim).ok()))
    })
}

/// Who won first, and after how many plies. `has_won` tells whether a side has won after so many plies of `position`.
pub(crate) fn first_win(
    position: &Position,
    mut has_won: impl FnMut(Side, usize) -> Result<bool, Exhausted>,
) -> Result<Option<(Side, usize)>, Exhausted> {
    let mut first = None;
    for plies in (0..=position.claims().len()).rev() {
        let won = BySide::new(has_won(Side::Maker, plies)?, has_won(Side::Breaker, plies)?);
        let Some(winner) = Side::BOTH.into_iter().find(|&side| won[side]) else { break };
        first = Some((winner, plies));
    }
    Ok(first)
}

impl Setup {
    pub fn new(game: &Game) -> Result<Self, TooLarge> {
        if !game.rules.is_achievement() {
            return Err(TooLarge::Rules);
        }
        let target = match &game.goal {
            Goal::Sets(hypergraph) => Target::Cells(Arc::clone(hypergraph)),
            _ if game.is_on_cells() => Target::Unlisted(Arc::new(Unlisted::new(game)?)),
            _ => Target::Edges(Listing::new(game)?),
        };
        let mut elements = Vec::with_capacity(game.board.vertices().min(MAX_EDGES));
        game.elements().for_each(|element| elements.push(element));
        let mut plies = Vec::with_capacity(elements.len());
        game.schedule.plies().take(elements.len()).for_each(|side| plies.push(side));
        Ok(Self { target, elements, rules: game.rules, plies })
    }

    /// Whether the two sides start with the same winning sets.
    pub fn is_even(&self) -> bool {
        match &self.target {
            Target::Edges(_) => true,
            Target::Cells(cells) => cells.residual(Side::Maker) == cells.residual(Side::Breaker),
            Target::Unlisted(goal) => goal.is_even(),
        }
    }

    /// Whether Breaker's fewest turns are part of the result, as Staller's are.
    pub fn times_breaker(&self) -> bool {
        let dominates =
            matches!(&self.target, Target::Unlisted(goal) if matches!(**goal, Unlisted::Domination(_)));
        dominates && self.rules == Rules::MakerBreaker
    }

    /// How many of these `plies` belong to `side`.
    pub fn claims(&self, side: Side, plies: Range<usize>) -> usize {
        self.plies[plies].iter().filter(|&&by| by == side).count()
    }

    /// The plies played by the end of each turn of `side`.
    pub fn turn_ends(&self, side: Side) -> Vec<usize> {
        let ends_turn = |&ply: &usize| self.plies[ply - 1] == side && self.plies.get(ply) != Some(&side);
        let mut ends = Vec::with_capacity(self.plies.len().div_ceil(2));
        ends.extend((1..self.plies.len() + 1).filter(ends_turn));
        ends
    }

    /// Whether play stops before the board is full.
    pub fn stops_early(&self) -> bool {
        self.plies.len() < self.elements.len()
    }

    /// An engine for the narrowest word that holds the board.
    pub fn engine(self, options: &Options) -> Result<Box<dyn Engine>, TooLarge> {
        match self.target.clone() {
            Target::Edges(listing) => edges::engine(self, &listing, options),
            Target::Cells(hypergraph) => cells::engine(self, &hypergraph, Means::new(options)),
            Target::Unlisted(goal) => unlisted::engine(self, &goal, Means::new(options)),
        }
    }
}
