//! Avoidance, Avoider-Enforcer and Waiter games, on every kind of board.

mod likeness;
mod player;
mod search;
mod sets;
mod state;
mod survey;

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use posgame_game::{BySide, Element, Game, Position, Rules, Side, Winner};
use posgame_proof::Set;

use self::likeness::Likeness;
pub use self::player::PlainPlayer;
use self::search::{Engine, Search};
pub use self::sets::winning_sets;
use self::state::{Aim, State, Turns};
use crate::budget::{Budget, Exhausted};
use crate::listing::TooLarge;
use crate::solution::Solution;
use crate::solver::Options;
use crate::word::Word;

/// The most winning sets.
const MAX_SETS: usize = 4_000_000;
/// The most offers whose values are listed.
pub(crate) const MAX_OFFERS: usize = 100_000;

/// The exact search of a game under rules other than Maker-Breaker and strong ones, on one thread.
///
/// Its [`Solution`]s speak of the [attacker](Rules::attacker)'s win, in turns of Maker's side. A position must be
/// legal, and in a Waiter game lie between two rounds. A monotone turn with enough claims counts as over.
///
/// ```
/// use posgame_game::{NamedGame, Winner};
/// use posgame_solver::{Options, PlainSolver};
///
/// let sim = NamedGame::classic("sim")?;
/// let solution = PlainSolver::new(sim.game(), &Options::default())?.solve(&sim.game().start());
/// assert_eq!(solution.winner, Winner::Blue);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PlainSolver {
    elements: Vec<Element>,
    turns: Turns,
    start: State<Set>,
    /// `None` if play is not stopped early.
    within: Option<usize>,
    winner_only: bool,
    /// An error if a limit came before the winning sets were listed.
    engine: Result<Box<dyn Engine>, Exhausted>,
}

impl PlainSolver {
    /// Starts the clock and lists the winning sets.
    pub fn new(game: &Game, options: &Options) -> Result<Self, TooLarge> {
        if game.rules.is_achievement() {
            return Err(TooLarge::Rules);
        }
        let deadline = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let mut budget = Budget { deadline, watch: options.watch.clone(), ..Budget::of(u64::MAX) };
        let elements = sets::elements(game)?;
        let (turns, free) = (Turns::new(game, elements.len()), Set::of(0..elements.len()));
        let start = State { owned: BySide::default(), free, mover: game.schedule.first(), made: 0, begun: 0 };
        let hers = sets::list(game, Side::Maker, MAX_SETS, &mut budget)?;
        let his = match game.rules.judges(Side::Breaker) {
            true if game.is_on_cells() => sets::list(game, Side::Breaker, MAX_SETS, &mut budget)?,
            true => hers.clone(),
            false => Ok(Vec::new()),
        };
        let budget = Budget { spent: 0, nodes: options.nodes.unwrap_or(u64::MAX), ..budget };
        let is_narrow = elements.len() <= 64 && (game.is_on_cells() || game.board.vertices() <= 64);
        let engine = match hers.and_then(|hers| Ok(BySide::new(hers, his?))) {
            Ok(sets) if is_narrow => Ok(engine::<u64>(game, elements.len(), &sets, options.memory, budget)?),
            Ok(sets) => Ok(engine::<Set>(game, elements.len(), &sets, options.memory, budget)?),
            Err(Exhausted) => Err(Exhausted),
        };
        let within = options.within.filter(|&within| within < turns.outlook(&start, usize::MAX).1);
        Ok(Self { elements, turns, start, within, winner_only: options.winner_only, engine })
    }

    /// The result under best play from `position`. In a Waiter game it has an [offer](Self::best_move) and no
    /// `best_move`.
    pub fn solve(&mut self, position: &Position) -> Solution {
        let mut solution = self.value(&self.state(position, None));
        if !self.turns.rules.has_offers() {
            solution.best_move =
                self.best_move(position, &solution).and_then(|claims| claims.first().copied());
        }
        solution
    }

    /// The same result, but `side` may still add claims to its turn of a monotone game.
    pub fn solve_in_turn(&mut self, position: &Position, side: Side) -> Solution {
        self.value(&self.state(position, Some(side)))
    }

    /// Who chooses the next move in `position`.
    pub fn mover(&self, position: &Position) -> Side {
        self.turns.chooser(&self.state(position, None))
    }

    /// The claim or the offer that keeps `solution`, the result of `position`, unless play is over.
    pub fn best_move(&mut self, position: &Position, solution: &Solution) -> Option<Vec<Element>> {
        let state = self.state(position, None);
        let chosen = (solution.winner != Winner::Unknown && self.goes_on(&state))
            .then(|| self.choose(&state, solution))?;
        Some(self.named(chosen.ok()?))
    }

    /// The result after each claim of the side to move, whose turn may go on, or after each offer.
    pub fn move_values(&mut self, position: &Position) -> Result<Vec<(Vec<Element>, Solution)>, TooLarge> {
        let (state, turns) = (self.state(position, None), self.turns);
        if !self.goes_on(&state) {
            return Ok(Vec::new());
        }
        let most = if turns.rules.has_offers() { turns.offer() } else { 1 };
        let least = if turns.rules == Rules::WaiterClient { most } else { 1 };
        let mut moves = Vec::new();
        subsets(Set::EMPTY, state.free, [least, most], &mut moves)?;
        let value = |chosen: Set| {
            if !turns.rules.has_offers() {
                return (self.named(chosen), self.value(&turns.claim(state, chosen)));
            }
            let after = |pick| turns.round(state, chosen, Set::single(pick));
            let picks = Vec::from_iter(chosen.members().map(|pick| self.value(&after(pick))));
            (self.named(chosen), clients_choice(turns.rules, picks))
        };
        Ok(moves.into_iter().map(value).collect())
    }

    /// A play from `position` to the end in which each side keeps what `solution`, its result, gives it. Where the
    /// fewest moves are known, it takes exactly those.
    pub fn line(
        &mut self,
        position: &Position,
        solution: &Solution,
    ) -> Result<Vec<(Side, Element)>, Exhausted> {
        let (mut state, mut line) = (self.state(position, None), Vec::new());
        while self.goes_on(&state) {
            let chosen = self.choose(&state, solution)?;
            let next = if self.turns.rules.has_offers() {
                let pick = self.pick(&state, chosen, solution)?;
                self.turns.round(state, chosen, pick)
            } else {
                self.turns.claim(state, chosen)
            };
            for side in Side::BOTH {
                line.extend(
                    self.named(next.owned[side] & state.free).into_iter().map(|element| (side, element)),
                );
            }
            state = next;
        }
        Ok(line)
    }

    fn named(&self, set: Set) -> Vec<Element> {
        set.members().map(|element| self.elements[element]).collect()
    }

    fn bits(&self, elements: &[Element]) -> Set {
        Set::of(elements.iter().filter_map(|element| self.elements.binary_search(element).ok()))
    }

    /// The state of `position`. A monotone turn with enough claims stays open only for `mover`.
    fn state(&self, position: &Position, mover: Option<Side>) -> State<Set> {
        let (mut state, turns) = (self.start, self.turns);
        for (&claim, &side) in position.claims().iter().zip(position.owners()) {
            let claim = self.bits(&[claim]);
            state = match side {
                Side::Maker if turns.rules.has_offers() => turns.round(state, claim, claim),
                _ if turns.rules.has_offers() => {
                    State { begun: state.begun, ..turns.round(state, claim, Set::EMPTY) }
                }
                _ if side == state.mover => turns.claim(state, claim),
                _ => turns.claim(turns.claim(state, Set::EMPTY), claim),
            };
        }
        if turns.may_pass(&state) && mover != Some(state.mover) {
            turns.claim(state, Set::EMPTY)
        } else {
            state
        }
    }

    fn engine(&mut self) -> Result<&mut Box<dyn Engine>, Exhausted> {
        self.engine.as_mut().map_err(|_| Exhausted)
    }

    fn horizon(&self) -> usize {
        self.within.unwrap_or(usize::MAX)
    }

    fn goes_on(&self, state: &State<Set>) -> bool {
        state.begun <= self.horizon()
            && !self.turns.is_over(state, self.horizon())
            && self.engine.as_ref().is_ok_and(|engine| engine.owner(state).is_none())
    }

    fn value(&mut self, state: &State<Set>) -> Solution {
        let spent = |this: &mut Self| this.engine().map_or(0, |engine| engine.budget().spent);
        let (before, mut solution) = (spent(self), Solution::unknown(state.begun));
        solution.interrupted = self.settle(state, &mut solution).is_err();
        solution.moves = solution.at_most.filter(|&turns| turns == solution.at_least);
        Solution { nodes: spent(self) - before, ..solution }
    }

    /// Finds the winner and then the fewest moves. What it finds outlasts a limit.
    fn settle(&mut self, state: &State<Set>, solution: &mut Solution) -> Result<(), Exhausted> {
        let Self { turns, within, winner_only, .. } = *self;
        let (rules, attacker, horizon) = (turns.rules, turns.rules.attacker(), self.horizon());
        let engine = self.engine()?;
        let most = if engine.owner(state).is_some() { state.begun } else { turns.outlook(state, horizon).1 };
        let is_open = |&horizon: &usize| !engine.is_hopeless(state, Aim { attacker, horizon });
        solution.at_least = (state.begun..most).find(is_open).unwrap_or(most);
        if !engine.wins(state, Aim { attacker, horizon })? {
            solution.winner = match within {
                Some(_) => Winner::NotWithin,
                None if rules.judges(Side::Breaker)
                    && engine.wins(state, Aim { attacker: !attacker, horizon })? =>
                {
                    rules.winner(!attacker)
                }
                None => rules.stalemate(),
            };
            return Ok(());
        }
        (solution.winner, solution.at_most) = (rules.winner(attacker), Some(most));
        while !winner_only && solution.at_most > Some(solution.at_least) {
            engine.budget().watch.iter().for_each(|watch| watch.turns.store(solution.at_least, Relaxed));
            if engine.wins(state, Aim { attacker, horizon: solution.at_least })? {
                solution.at_most = Some(solution.at_least);
            } else {
                solution.at_least += 1;
            }
        }
        Ok(())
    }

    /// The question that `side` must keep answered in its favour for `solution` to stand, if there is one.
    fn aim(&self, side: Side, solution: &Solution) -> Option<Aim> {
        let attacker = self.turns.rules.attacker();
        let aim = |attacker, horizon| Some(Aim { attacker, horizon });
        match (solution.at_most, solution.winner) {
            (Some(most), _) if side == attacker => aim(attacker, most),
            (Some(_), _) => aim(attacker, solution.at_least.checked_sub(1)?),
            (_, Winner::Unknown) => None,
            (_, Winner::Blue) if side != attacker => aim(side, usize::MAX),
            (_, Winner::Draw) => aim(!side, usize::MAX),
            _ if side != attacker => aim(attacker, self.horizon()),
            _ => None,
        }
    }

    /// A move that keeps `solution`; where any does, a likely one.
    fn choose(&mut self, state: &State<Set>, solution: &Solution) -> Result<Set, Exhausted> {
        let (turns, aim) = (self.turns, self.aim(self.turns.chooser(state), solution));
        let engine = self.engine()?;
        if let Some(chosen) = aim.map(|aim| engine.choose(state, aim)).transpose()?.flatten() {
            return Ok(chosen);
        }
        let ranked = engine.ranked(state).into_iter().map(usize::from);
        Ok(match turns.rules.has_offers() {
            true => Set::of(ranked.rev().take(turns.offer())),
            false => Set::of(ranked.take(usize::from(!turns.may_pass(state)))),
        })
    }

    /// Client's pick from `offer`, likewise.
    fn pick(&mut self, state: &State<Set>, offer: Set, solution: &Solution) -> Result<Set, Exhausted> {
        let (turns, aim) = (self.turns, self.aim(Side::Maker, solution));
        let engine = self.engine()?;
        let ranked = engine.ranked(state).into_iter().map(usize::from);
        let mut picks = Vec::from_iter(ranked.filter(|&pick| offer.has(pick)).map(Set::single));
        if turns.rules.builds(Side::Maker) {
            picks.reverse();
        }
        for &pick in &picks {
            if let Some(aim) = aim
                && engine.wins(&turns.round(*state, offer, pick), aim)? == (aim.attacker == Side::Maker)
            {
                return Ok(pick);
            }
        }
        Ok(picks[0])
    }
}

fn engine<W: Word>(
    game: &Game,
    elements: usize,
    sets: &BySide<Vec<Set>>,
    memory: usize,
    budget: Budget,
) -> Result<Box<dyn Engine>, TooLarge> {
    let sets = BySide::from_fn(|side| Vec::from_iter(sets[side].iter().map(|set| W::of(set.members()))));
    let likeness = Likeness::new(game, elements, &sets)?;
    Ok(Box::new(Search::new(Turns::new(game, elements), elements, &sets, likeness, memory, budget)))
}

/// Lists `chosen` with every part of `open` that brings its size within `least` and `most`.
fn subsets(
    chosen: Set,
    mut open: Set,
    [least, most]: [usize; 2],
    all: &mut Vec<Set>,
) -> Result<(), TooLarge> {
    all.extend((chosen.len() >= least).then_some(chosen));
    while chosen.len() < most && chosen.len() + open.len() >= least && !open.is_empty() {
        subsets(chosen | Set::single(open.first()), open.without_first(), [least, most], all)?;
        open = open.without_first();
    }
    if all.len() > MAX_OFFERS { Err(TooLarge::Offers) } else { Ok(()) }
}

/// The result of an offer, given that of each pick.
fn clients_choice(rules: Rules, picks: Vec<Solution>) -> Solution {
    let extreme = |turns: &dyn Fn(&Solution) -> usize| {
        let turns = picks.iter().map(turns);
        if rules.builds(Side::Maker) { turns.min() } else { turns.max() }.filter(|&turns| turns < usize::MAX)
    };
    let is_open = |pick: &Solution| pick.at_most.is_some() || pick.winner == Winner::Unknown;
    let at_least = extreme(&|pick| if is_open(pick) { pick.at_least } else { usize::MAX });
    let at_most = extreme(&|pick| pick.at_most.unwrap_or(usize::MAX));
    let winner = match (at_least, at_most) {
        (_, Some(_)) => rules.winner(rules.attacker()),
        (Some(_), _) => Winner::Unknown,
        _ => picks.iter().find(|pick| !is_open(pick)).map_or(Winner::Unknown, |pick| pick.winner),
    };
    Solution {
        winner,
        at_most,
        moves: at_most.filter(|_| at_most == at_least),
        interrupted: picks.iter().any(|pick| pick.interrupted),
        nodes: picks.iter().map(|pick| pick.nodes).sum(),
        ..Solution::unknown(at_least.unwrap_or(0))
    }
}
