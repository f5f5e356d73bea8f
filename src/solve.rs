//! The value of a game.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use posgame_game::{Game, Goal, NamedGame, Position, Rules, Side, Winner};
use posgame_solver::{Options, PlainSolver, Solution, Solver, Threshold, Unproved, Watch};
use serde::{Deserialize, Serialize};

use crate::machine::{memory_or_default, threads_or_default};
use crate::outright::Outright;
use crate::solve_result::BestPlay;
use crate::{Error, GameSummary, SolveResult, Start, ThresholdResult, best_line, record_file};

/// The nodes of a search whose result a theorem has given.
const SHORT_SEARCH: u64 = 100_000;
/// The same, where it adds only a move.
const GLANCE: u64 = 2_000;
/// A win that took more nodes than this gets its proof before the fewest moves are sought.
const HARD: u64 = 200_000;
/// The most vertices of a domination game whose winner a brief job seeks by search alone.
const BRIEF: usize = 16;

/// A request for the result under best play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SolveJob {
    /// The game, and the position in it.
    pub start: Start,
    /// Stops the game after this many moves of Maker, Red, Avoider or Client, counted from the empty board.
    pub within: Option<usize>,
    /// Asks who wins, but not how fast, and for no line of play.
    pub winner_only: bool,
    /// Asks also for the result after each claim that the side to move has.
    pub move_values: bool,
    /// Takes the quickest way to the value, as a sweep does: no `line` where a theorem decides the game, and no
    /// `reason` where a search is quicker, as for the winner of a small domination game.
    pub brief: bool,
    /// Where to write a proof of the result.
    pub proof: Option<PathBuf>,
    /// Where to write a line of best play, as a record.
    pub record: Option<PathBuf>,
    /// Ends the work after this long.
    pub time_limit: Option<Duration>,
    /// The most bytes for the search's tables. By default, half of the free memory, and at most 8 GiB.
    pub memory: Option<u64>,
    /// The threads to search on. By default, one for each core.
    pub threads: Option<NonZeroUsize>,
}

impl SolveJob {
    /// Asks for the winner, the fewest moves and a line of best play, with no time limit.
    pub fn new(start: impl Into<Start>) -> Self {
        Self { start: start.into(), ..Self::default() }
    }

    /// Searches the game.
    pub fn run(&self) -> Result<SolveResult, Error> {
        self.run_with(Arc::default())
    }

    /// The same, while another thread may follow or end the search through `watch`.
    pub fn run_with(&self, watch: Arc<Watch>) -> Result<SolveResult, Error> {
        let (named, opening) = self.start.load()?;
        let (game, summary) = (named.game(), GameSummary::new(&named, opening.as_ref()));
        if self.proof.is_some() && !game.rules.is_achievement() {
            return Err(Error::NoProof(game.rules));
        }
        self.start.probe(self.record.as_deref(), self.proof.as_deref())?;
        let within = self.within.into_iter().chain(game.schedule.turn_count(Side::Maker)).min();
        let position = opening.map_or_else(|| game.start(), |opening| opening.position);
        let (began, blank) = (Instant::now(), SolveResult::unknown(summary, within));
        let mut result = self.settle(&named, &position, Arc::clone(&watch), blank)?;
        let is_late = self.time_limit.is_some_and(|limit| began.elapsed() >= limit);
        result.is_full = result.interrupted && !is_late && !watch.is_stopped();
        if let Some(path) = &self.record {
            match &result.line {
                Some(line) => {
                    record_file::write(path, &best_line::record(&named, &position, line))?;
                    result.record = Some(path.display().to_string());
                }
                None => result.interrupted = true,
            }
        }
        Ok(result)
    }

    /// Fills in `blank` from a theorem, a search, or both.
    fn settle(
        &self,
        named: &NamedGame,
        position: &Position,
        watch: Arc<Watch>,
        blank: SolveResult,
    ) -> Result<SolveResult, Error> {
        let game = named.game();
        let is_small =
            is_domination(game) && game.rules == Rules::MakerBreaker && game.board.vertices() <= BRIEF;
        if self.brief && self.winner_only && is_small {
            return self.search(named, position, &self.options(watch), blank);
        }
        let outright = position.claims().is_empty().then(|| Outright::find(game, blank.within)).flatten();

        // Once a theorem has given all that was asked for, a search only adds best play, and may be short.
        let needs_search = self.proof.is_some() || self.record.is_some() || self.move_values;
        let suffices = !needs_search && outright.as_ref().is_some_and(|it| self.winner_only || it.is_whole());
        let nodes = if self.winner_only { GLANCE } else { SHORT_SEARCH };
        let options = Options { nodes: suffices.then_some(nodes), ..self.options(watch) };
        let search = || match game.rules.is_achievement() {
            true => self.search(named, position, &options, blank.clone()),
            false => self.search_plainly(named, position, &options, blank.clone()),
        };
        let Some(outright) = outright else { return search() };
        // No theorem gives Staller's fewest moves.
        let is_spared = suffices && self.brief && (self.winner_only || !is_domination(game));
        let searched = match (!is_spared).then(search) {
            None => blank,
            Some(Err(Error::TooLarge(_))) if !needs_search => blank,
            Some(Ok(result)) if result.interrupted && suffices => {
                SolveResult { nodes: result.nodes, ..blank }
            }
            Some(searched) => searched?,
        };
        Ok(outright.add_to(named, searched))
    }

    /// The search of a Maker-Breaker or strong game.
    fn search(
        &self,
        named: &NamedGame,
        position: &Position,
        options: &Options,
        blank: SolveResult,
    ) -> Result<SolveResult, Error> {
        let game = named.game();
        let mut solver = Solver::new(game, options)?;
        let prove = |solver: &mut Solver, solution: &Solution| {
            let Some(path) = self.proof.as_ref().filter(|_| solution.winner != Winner::Unknown) else {
                return Ok(None);
            };
            let whole = record_file::write_with(path, |out| {
                match solver.prove(named.description(), position, solution, out) {
                    Ok(()) => Ok(true),
                    Err(Unproved::Limit) => Ok(false),
                    Err(Unproved::Write(cause)) => Err(cause),
                }
            })?;
            Ok::<_, Error>(whole.then(|| path.display().to_string()))
        };

        // The fewest moves may be out of reach, and a limit must not cost the proof of the win.
        let mut solution = solver.winner(position);
        let mut proof = None;
        let staller_wins = solution.winner == Winner::Breaker && is_domination(game);
        if !self.winner_only && (solution.at_most != solution.moves || staller_wins) && !solution.interrupted
        {
            if solution.nodes > HARD {
                proof = prove(&mut solver, &solution)?;
            }
            let exact = solver.solve(position);
            let (nodes, interrupted) = (solution.nodes + exact.nodes, exact.interrupted);
            if exact.at_most.or(exact.breaker_moves).is_some() {
                solution = exact;
            }
            (solution.nodes, solution.interrupted) = (nodes, interrupted);
        }
        let proof = prove(&mut solver, &solution)?.or(proof);
        let sides = || game.schedule.plies().skip(position.claims().len());
        let line = self.wants_line(&solution).then(|| solver.line(position, &solution).ok()).flatten();
        let values = self.move_values.then(|| solver.move_values(position));
        let play = BestPlay {
            mover: sides().next().unwrap_or(Side::Maker),
            best: solution.best_move.into_iter().collect(),
            line: line.map(|line| sides().zip(line).collect()),
            values: values
                .map(|values| values.into_iter().map(|(claim, value)| (vec![claim], value)).collect()),
        };
        let result = blank.with(named, &solution, play);
        Ok(SolveResult {
            interrupted: result.interrupted || proof.is_some() != self.proof.is_some(),
            proof,
            ..result
        })
    }

    /// The search of a game under other rules.
    fn search_plainly(
        &self,
        named: &NamedGame,
        position: &Position,
        options: &Options,
        blank: SolveResult,
    ) -> Result<SolveResult, Error> {
        let mut solver = PlainSolver::new(named.game(), options)?;
        let solution = solver.solve(position);
        let play = BestPlay {
            mover: solver.mover(position),
            best: solver.best_move(position, &solution).unwrap_or_default(),
            line: self.wants_line(&solution).then(|| solver.line(position, &solution).ok()).flatten(),
            values: self.move_values.then(|| solver.move_values(position)).transpose()?,
        };
        Ok(blank.with(named, &solution, play))
    }

    fn wants_line(&self, solution: &Solution) -> bool {
        (!self.winner_only || self.record.is_some()) && solution.winner != Winner::Unknown
    }

    /// Finds the least bias of Breaker against which Maker has no win. His bias in the job is not used.
    pub fn threshold(&self, watch: Arc<Watch>) -> Result<ThresholdResult, Error> {
        let (named, opening) = self.start.load()?;
        if named.game().rules != Rules::MakerBreaker
            || named.game().schedule.ply_count().is_some()
            || opening.is_some()
            || self.proof.is_some()
            || self.record.is_some()
            || self.move_values
        {
            return Err(Error::Threshold);
        }
        let (threshold, at_least) = match posgame_solver::threshold(named.game(), &self.options(watch))? {
            Threshold::Exactly(bias) => (Some(bias), Some(bias)),
            Threshold::AtLeast(bias) => (None, Some(bias)),
            Threshold::Never => (None, None),
        };
        let mut game = GameSummary::new(&named, None);
        game.conventions.bias[1] = at_least.unwrap_or(game.conventions.bias[1]);
        Ok(ThresholdResult {
            threshold,
            at_least,
            interrupted: threshold != at_least,
            within: self.within,
            game,
        })
    }

    fn options(&self, watch: Arc<Watch>) -> Options {
        let Self { within, winner_only, time_limit, .. } = *self;
        let (memory, threads) = (memory_or_default(self.memory), threads_or_default(self.threads));
        Options { within, winner_only, time_limit, memory, threads, watch: Some(watch), ..Options::default() }
    }
}

fn is_domination(game: &Game) -> bool {
    matches!(game.goal, Goal::Domination | Goal::TotalDomination)
}
