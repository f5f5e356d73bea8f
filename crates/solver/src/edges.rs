//! Questions about a game on edges in the game's own terms.

use std::io::Write;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use posgame_game::{BySide, Element, Position, Side};
use posgame_proof::{Claim, Entry, MAX_LISTED, Set};

use crate::backtrack::Demand;
use crate::budget::{Budget, Exhausted};
use crate::cells::Cells;
use crate::crew::Crew;
use crate::engine::{Answer, Engine, Means, Setup, first_win, owned};
use crate::family::{Family, heaviest};
use crate::listing::{Listing, TooLarge};
use crate::node::Node;
use crate::prover::{Prover, Unproved};
use crate::race::Race;
use crate::search::{Memory, Search};
use crate::small_game::SmallGame;
use crate::solver::Options;
use crate::word::Word;

/// The search on cells is slower with more winning sets than this.
const FEW: f64 = 20_000.0;

/// An engine for the narrowest word that holds the board.
pub(crate) fn engine(
    setup: Setup,
    listing: &Listing,
    options: &Options,
) -> Result<Box<dyn Engine>, TooLarge> {
    match listing.edges.len().max(listing.vertices) {
        ..=64 => Edges::<u64>::boxed(setup, listing, options),
        65..=128 => Edges::<u128>::boxed(setup, listing, options),
        _ => Edges::<Set>::boxed(setup, listing, options),
    }
}

#[derive(Clone)]
struct Edges<W> {
    setup: Setup,
    game: Arc<SmallGame<W>>,
    memory: Memory<W>,
    budget: Budget,
    means: Means,
    /// [`Options::relay`], if the game suits the search on `cells`.
    relay: Option<(usize, u64)>,
    cells: Option<Cells<W>>,
}

impl<W: Word> Edges<W> {
    fn boxed(setup: Setup, listing: &Listing, options: &Options) -> Result<Box<dyn Engine>, TooLarge> {
        let mut game = listing.small_game::<W>()?;
        game.listed = options.listed;
        game.room = options.memory / options.threads.max(1);
        let unbiased = setup.plies.windows(2).all(|pair| pair[0] != pair[1]);
        let (mut means, relay) =
            (Means::new(options), (unbiased && listing.estimate()? <= FEW).then_some(options.relay));
        means.table_bytes /= if relay.is_some() { 2 } else { 1 };
        let (game, memory) = (Arc::new(game), Memory::new(means.table_bytes, means.shards));
        Ok(Box::new(Self { setup, game, memory, budget: Budget::of(u64::MAX), means, relay, cells: None }))
    }

    /// Runs `work` on the search on cells, if the game is hard and `attacker` has many claims to spare by ply
    /// `horizon`. Few sets then die for lack of time, and pairings and dominated cells cut more than zones do.
    fn relay<T>(
        &mut self,
        attacker: Side,
        horizon: usize,
        work: impl FnOnce(&mut Cells<W>) -> T,
    ) -> Option<T> {
        let claims = self.setup.claims(attacker, 0..horizon);
        let (spare, nodes) = self.relay?;
        (claims >= self.game.least + spare && (self.cells.is_some() || self.budget.spent >= nodes))
            .then_some(())?;
        let sets = self.game.list_all(&self.budget).filter(|sets| sets.len() <= MAX_LISTED)?;
        let cells = self.cells.get_or_insert_with(|| {
            let sets =
                BySide::from_fn(
                    |side| if self.setup.rules.builds(side) { sets.to_vec() } else { Vec::new() },
                );
            Cells::new(self.setup.clone(), self.setup.elements.clone(), sets, self.means)
        });
        std::mem::swap(cells.budget(), &mut self.budget);
        let result = work(cells);
        std::mem::swap(cells.budget(), &mut self.budget);
        Some(result)
    }
}

impl<W: Word> Engine for Edges<W> {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn is_listable(&self) -> bool {
        self.game.list_all(&self.budget).is_some()
    }

    fn finished(&mut self, position: &Position) -> Result<Option<(Side, usize)>, Exhausted> {
        first_win(position, |side, plies| {
            let owned = owned::<W>(&self.setup.elements, position, plies)[side];
            let demand = Demand { owned, free: W::EMPTY, claims: 0 };
            Ok(self.setup.rules.builds(side) && self.game.find(demand, &mut self.budget)?.is_some())
        })
    }

    /// Whether she wins at all is often far easier than whether she wins with a few claims to spare.
    fn explore(&mut self, position: &Position, race: &mut Race) -> Result<(), Exhausted> {
        let Claim { attacker, horizon, .. } =
            race.claim(if self.cells.is_some() { usize::MAX } else { race.at_least }, true);
        self.relay(attacker, horizon, |cells| cells.explore(position, race)).unwrap_or(Ok(()))
    }

    fn ask(&mut self, position: &Position, attacker: Side, horizon: usize) -> Result<Answer, Exhausted> {
        if let Some(answer) = self.relay(attacker, horizon, |cells| cells.ask(position, attacker, horizon)) {
            return answer;
        }
        let verdict = Crew::run(self.means.threads, &mut self.budget, |budget, crew| {
            let mut search = Search { crew, ..Search::new(&self.game, &self.memory, budget) };
            let node = self.setup.node(&mut search, position, attacker, horizon);
            search.try_idling(&node)?.map_or_else(|| search.decide(&node), Ok)
        })?;
        let decisive = verdict.decisive.map(|element| self.setup.elements[element]);
        Ok(Answer { wins: verdict.zone.is_some(), decisive })
    }

    fn guess(&mut self, position: &Position, horizon: usize) -> Option<Element> {
        let (Setup { plies, elements, .. }, mut budget) =
            (&self.setup, Budget { nodes: u64::MAX, ..self.budget.clone() });
        let mover = *plies.get(position.claims().len())?;
        let mut search = Search::new(&self.game, &self.memory, &mut budget);
        let mut node = self.setup.node(
            &mut search,
            position,
            Side::Maker,
            horizon.clamp(position.claims().len() + 1, plies.len()),
        );
        let [turn, next_turn] = node.turns();
        let urgent = [(mover, turn), (!mover, next_turn)]
            .into_iter()
            .find_map(|(side, claims)| search.completion(&node, side, claims).ok()?);
        let choice = loop {
            match search.survey(&node) {
                Ok(Break(listed)) => node = listed,
                Ok(Continue(weights)) => break heaviest(&weights, urgent.unwrap_or(node.free())),
                Err(Exhausted) => break None,
            }
        };
        let any = || elements.iter().copied().find(|&edge| position.owner(edge).is_none());
        choice.map(|element| elements[element]).or_else(any)
    }

    fn prove(&mut self, position: &Position, claim: Claim, out: &mut dyn Write) -> Result<(), Unproved> {
        let on_cells = |cells: &mut Cells<W>| {
            Entry::Listed.write(out)?;
            cells.prove(position, claim, out)
        };
        if let Some(written) = self.relay(claim.attacker, claim.horizon, on_cells) {
            return written;
        }
        let mut search = Search::new(&self.game, &self.memory, &mut self.budget);
        let root = self.setup.node(&mut search, position, claim.attacker, claim.horizon);
        Prover::write(search, &root, claim, self.means.proof_bytes, out)
    }

    fn fork(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }
}

impl Setup {
    /// The position after at most `horizon` plies of `position`, as `search` sees it.
    fn node<W: Word>(
        &self,
        search: &mut Search<W>,
        position: &Position,
        attacker: Side,
        horizon: usize,
    ) -> Node<'_, W> {
        let played = position.claims().len().min(horizon);
        let owned = owned::<W>(&self.elements, position, played);
        let free = search.game.board.all::<W>() & !(owned[Side::Maker] | owned[Side::Breaker]);
        Node::new(attacker, &self.plies[played..horizon], |side, claims| {
            let demand = Demand { owned: owned[side], free, claims };
            if !self.rules.builds(side) {
                Family::EMPTY
            } else if let Some(sets) = search.game.all(demand, search.budget) {
                search.stack.load(sets, demand, |set| set)
            } else {
                Family::implicit(owned[side], free)
            }
        })
    }
}
