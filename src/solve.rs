//! The value of a game.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use posgame_game::{Rules, Seat, Side, Winner};
use posgame_solver::{Options, Solution, Solver, Threshold, Unproved, Watch};
use serde::{Deserialize, Serialize};
use sysinfo::System;

use crate::{
    Claimed, Error, GameSummary, MoveValue, SolveResult, Start, ThresholdResult, Value, record_file,
};

/// The tables take no more than this unless they are told to.
const DEFAULT_MEMORY: u64 = 8 << 30;
/// A win that took more nodes than this gets its proof before the fewest moves are sought.
const HARD: u64 = 1_000_000;

/// A request for the result under best play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SolveJob {
    /// The game, and the position in it.
    pub start: Start,
    /// Stops the game after this many moves of Maker or Red, counted from the empty board.
    pub within: Option<usize>,
    /// Asks who wins, but not how fast, and for no line of play.
    pub winner_only: bool,
    /// Asks also for the result after each claim that the side to move has.
    pub move_values: bool,
    /// Where to write a proof of the result.
    pub proof: Option<PathBuf>,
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
        let mut solver = Solver::new(game, &self.options(watch))?;
        self.proof.as_deref().map(record_file::probe).transpose()?;
        let position = opening.map_or_else(|| game.start(), |opening| opening.position);
        let prove = |solver: &mut Solver, solution: &Solution| {
            let Some(path) = self.proof.as_ref().filter(|_| solution.winner != Winner::Unknown) else {
                return Ok(None);
            };
            let whole = record_file::write_with(path, |out| {
                match solver.prove(named.description(), &position, solution, out) {
                    Ok(()) => Ok(true),
                    Err(Unproved::Limit) => Ok(false),
                    Err(Unproved::Write(cause)) => Err(cause),
                }
            })?;
            Ok::<_, Error>(whole.then(|| path.display().to_string()))
        };

        // On cells the winner is known first. If that was hard, the fewest moves may be out of reach.
        let mut solution =
            if game.is_on_cells() { solver.winner(&position) } else { solver.solve(&position) };
        let mut proof = None;
        if !self.winner_only && solution.at_most != solution.moves && !solution.interrupted {
            if solution.nodes > HARD {
                proof = prove(&mut solver, &solution)?;
            }
            let exact = solver.solve(&position);
            let (nodes, interrupted) = (solution.nodes + exact.nodes, exact.interrupted);
            if exact.at_most.is_some() {
                solution = exact;
            }
            (solution.nodes, solution.interrupted) = (nodes, interrupted);
        }
        let proof = prove(&mut solver, &solution)?.or(proof);
        let seats = || game.schedule.plies().skip(summary.from_ply).map(|side| Seat::new(game.rules, side));
        let claimed =
            |side, claim| Claimed { side, claim, labels: crate::words::ends(&named.board().labels, claim) };
        let line = (!self.winner_only && solution.winner != Winner::Unknown)
            .then(|| solver.line(&position, &solution));
        let values = self.move_values.then(|| solver.move_values(&position));
        let unfinished = values.iter().flatten().any(|(_, solution)| solution.interrupted);
        let best = seats().next().zip(solution.best_move).map(|(side, claim)| claimed(side, claim));
        let value = |(claim, solution)| {
            Some(MoveValue { claimed: claimed(seats().next()?, claim), value: Value::new(&solution) })
        };
        Ok(SolveResult {
            value: Value::new(&solution),
            to_move: best.as_ref().map(|best| best.side),
            best_move: solution.best_move,
            best_move_labels: best.map(|best| best.labels),
            line: line
                .and_then(Result::ok)
                .map(|line| seats().zip(line).map(|(side, claim)| claimed(side, claim)).collect()),
            move_values: values.map(|values| values.into_iter().filter_map(value).collect()),
            interrupted: solution.interrupted || unfinished || proof.is_some() != self.proof.is_some(),
            proof,
            nodes: solution.nodes,
            within: self.within.into_iter().chain(game.schedule.turn_count(Side::Maker)).min(),
            game: summary,
        })
    }

    /// Finds the least bias of Breaker against which Maker has no win. His bias in the job is not used.
    pub fn threshold(&self, watch: Arc<Watch>) -> Result<ThresholdResult, Error> {
        let (named, opening) = self.start.load()?;
        if named.game().rules != Rules::MakerBreaker
            || named.game().schedule.ply_count().is_some()
            || opening.is_some()
            || self.proof.is_some()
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

pub(crate) fn threads_or_default(threads: Option<NonZeroUsize>) -> usize {
    threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

pub(crate) fn memory_or_default(memory: Option<u64>) -> usize {
    memory.unwrap_or_else(default_memory).try_into().unwrap_or(usize::MAX)
}

fn default_memory() -> u64 {
    let Ok(mut system) = System::new() else { return DEFAULT_MEMORY };
    system.refresh_memory();
    let container = system.cgroup_limits().map(|limits| limits.total_memory);
    let known = [system.available_memory()].into_iter().chain(container).filter(|&bytes| bytes > 0);
    known.map(|bytes| bytes / 2).fold(DEFAULT_MEMORY, u64::min)
}
