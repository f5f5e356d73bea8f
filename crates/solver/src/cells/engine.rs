//! Questions about a game on cells in the game's own terms.

use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};

use posgame_game::{BySide, Element, Hypergraph, Position, Side};
use posgame_graphs::Vertex;
use posgame_proof::{Claim, Set};

use super::portfolio::Held;
use super::prover::Prover;
use super::search::Search;
use super::table::Table;
use super::{CellGame, Verdict};
use crate::budget::{Budget, Exhausted};
use crate::crew::Crew;
use crate::engine::{Answer, Engine, Means, Setup, first_win, owned};
use crate::family::{Stack, heaviest};
use crate::listing::{MAX_EDGES, TooLarge};
use crate::node::Node;
use crate::prover::Unproved;
use crate::race::Race;
use crate::word::Word;

/// The most plies of a game. Proofs count them in 16 bits.
pub(crate) const MAX_PLIES: usize = 60_000;

/// An engine for the narrowest word that holds the cells of the live sets.
pub(crate) fn engine(
    setup: Setup,
    hypergraph: &Hypergraph,
    means: Means,
) -> Result<Box<dyn Engine>, TooLarge> {
    let sets =
        BySide::from_fn(|side| if setup.rules.builds(side) { hypergraph.residual(side) } else { Vec::new() });
    let mut live = vec![false; hypergraph.cells()];
    Side::BOTH
        .into_iter()
        .flat_map(|side| &sets[side])
        .flatten()
        .for_each(|&cell| live[cell as usize] = true);
    let names = Vec::from_iter((0..).zip(live).filter_map(|(cell, live)| live.then_some(cell)));
    match names.len() {
        _ if setup.plies.len() > MAX_PLIES => Err(TooLarge::Plies),
        ..=64 => Ok(Cells::<u64>::boxed(setup, names, &sets, means)),
        65..=128 => Ok(Cells::<u128>::boxed(setup, names, &sets, means)),
        129..=MAX_EDGES => Ok(Cells::<Set>::boxed(setup, names, &sets, means)),
        _ => Err(TooLarge::Cells),
    }
}

#[derive(Clone)]
pub(crate) struct Cells<W> {
    setup: Setup,
    /// The element of each bit, in increasing order. Cells in no live set have none.
    names: Vec<Element>,
    game: Arc<CellGame<W>>,
    table: Table<W>,
    budget: Budget,
    means: Means,
}

impl<W: Word> Cells<W> {
    fn boxed(
        setup: Setup,
        names: Vec<Vertex>,
        sets: &BySide<Vec<Vec<Vertex>>>,
        means: Means,
    ) -> Box<dyn Engine> {
        let bits = BySide::from_fn(|side| {
            let bits =
                |set: &Vec<Vertex>| W::of(set.iter().filter_map(|cell| names.binary_search(cell).ok()));
            Vec::from_iter(sets[side].iter().map(bits))
        });
        Box::new(Self::new(setup, names.into_iter().map(Element::cell).collect(), bits, means))
    }

    /// The search of `sets`, whose bits stand for `names`.
    pub fn new(setup: Setup, names: Vec<Element>, mut sets: BySide<Vec<W>>, means: Means) -> Self {
        for side in Side::BOTH {
            sets[side].sort_unstable_by_key(|set| set.widen());
            sets[side].dedup();
        }
        let (game, table) =
            (Arc::new(CellGame::new(names.len(), sets)), Table::new(means.table_bytes, means.shards));
        Self { setup, names, game, table, budget: Budget::of(u64::MAX), means }
    }

    fn element(&self, bit: u8) -> Element {
        self.names[usize::from(bit)]
    }

    /// The position after at most `horizon` plies of `position`.
    fn node(&self, stack: &mut Stack<W>, position: &Position, attacker: Side, horizon: usize) -> Node<'_, W> {
        let played = position.claims().len().min(horizon);
        self.game.node(
            stack,
            owned::<W>(&self.names, position, played),
            attacker,
            &self.setup.plies[played..horizon],
        )
    }

    /// The verdict on a win by ply `horizon`, and what was learnt on the way to it.
    fn settle(
        &mut self,
        position: &Position,
        attacker: Side,
        horizon: usize,
    ) -> (Result<Verdict<W>, Exhausted>, Held) {
        let (mut budget, longest) = (self.budget.clone(), Mutex::new(Held::default()));
        let verdict = Crew::run(self.means.threads, &mut budget, |budget, crew| {
            let (mut search, mut held) = (Search::new(&self.game, &self.table, budget), Held::default());
            search.crew = crew;
            let node = self.node(&mut search.stack, position, attacker, horizon);
            let verdict = search.settle(&node, horizon - node.plies.len(), &mut held);
            let mut longest = longest.lock().unwrap_or_else(PoisonError::into_inner);
            *longest = std::cmp::max_by_key(*longest, held, |held| held.horizon);
            verdict
        });
        self.budget = budget;
        (verdict, longest.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

impl<W: Word> Engine for Cells<W> {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn is_listable(&self) -> bool {
        true
    }

    fn finished(&mut self, position: &Position) -> Result<Option<(Side, usize)>, Exhausted> {
        first_win(position, |side, plies| {
            let owned = owned::<W>(&self.names, position, plies)[side];
            Ok(self.game.sets[side].iter().any(|&set| (set & !owned).is_empty()))
        })
    }

    fn explore(&mut self, position: &Position, race: &mut Race) -> Result<(), Exhausted> {
        let Claim { attacker, horizon, .. } = race.claim(usize::MAX, true);
        let (verdict, held) = self.settle(position, attacker, horizon);
        race.learn(
            held.horizon,
            Answer { wins: false, decisive: held.decisive.map(|bit| self.element(bit)) },
        );
        let Verdict { win, decisive } = verdict?;
        let plies = (position.claims().len()..horizon).filter(|&ply| self.setup.plies[ply] == attacker);
        let last = win.and_then(|win| plies.take(win.claims.into()).last());
        let answer = Answer { wins: win.is_some(), decisive: decisive.map(|bit| self.element(bit)) };
        race.learn(last.map_or(horizon, |ply| ply + 1), answer);
        Ok(())
    }

    fn ask(&mut self, position: &Position, attacker: Side, horizon: usize) -> Result<Answer, Exhausted> {
        let Verdict { win, decisive } = self.settle(position, attacker, horizon).0?;
        Ok(Answer { wins: win.is_some(), decisive: decisive.map(|bit| self.element(bit)) })
    }

    fn guess(&mut self, position: &Position, horizon: usize) -> Option<Element> {
        let (Setup { plies, elements, .. }, mut budget) = (&self.setup, self.budget.clone());
        let mover = *plies.get(position.claims().len())?;
        let mut search = Search::new(&self.game, &self.table, &mut budget);
        let horizon = horizon.clamp(position.claims().len() + 1, plies.len());
        let node = self.node(&mut search.stack, position, Side::Maker, horizon);
        let mut turns = [mover, !mover].into_iter().zip(node.turns());
        let urgent = turns.find_map(|(side, claims)| search.completion(node.families[side], claims));
        let weights = search.survey(&Node { unbiased: false, ..node }, W::EMPTY, |_| {}).weights;
        let choice = heaviest(&weights, urgent.unwrap_or(node.free())).map(|bit| self.element(bit as u8));
        choice.or_else(|| elements.iter().copied().find(|&cell| position.owner(cell).is_none()))
    }

    fn prove(&mut self, position: &Position, claim: Claim, out: &mut dyn Write) -> Result<(), Unproved> {
        let mut budget = self.budget.clone();
        let mut search = Search::new(&self.game, &self.table, &mut budget);
        let root = self.node(&mut search.stack, position, claim.attacker, claim.horizon);
        let written = Prover::write(search, &root, claim, self.means.proof_bytes, out);
        self.budget = budget;
        written
    }

    fn fork(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }
}
