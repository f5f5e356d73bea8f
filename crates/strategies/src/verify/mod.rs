//! One player against every opponent. `docs/reference/verify.md` says what each mode shows.
//!
//! ```
//! use posgame_game::{Game, Goal, Rules, Side};
//! use posgame_graphs::Graph;
//! use posgame_strategies::verify::{Candidate, Options, verify};
//!
//! let game = Game::new(Graph::Complete(10), Goal::PerfectMatching, Rules::MakerBreaker);
//! let mut maker = Candidate::named("matching", &game, Side::Maker, 0)?;
//! let report = verify(&game, &mut maker, &Options::default())?;
//! assert_eq!((report.holds(), report.coverage.moves), (Some(true), Some(6)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beam;
mod candidate;
mod effort;
mod explore;
mod form;
mod hunt;
mod node;
mod plan;
mod prove;
mod rewound;
mod task;
#[cfg(test)]
pub(crate) mod tests;
mod turns;

use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use posgame_game::{Case, Element, Game, GameDescription, Side, Winner};
use posgame_proof::{Header, ProofFormat, Set, numbered};
use posgame_solver::{Unproved, Watch};
use serde::{Deserialize, Serialize};

pub use candidate::Candidate;
use candidate::{Copied, Source};
use effort::Clock;
pub use effort::{Coverage, Limit};
pub use node::{Breach, Fault};
use node::{Mind, Node};
use plan::{MAX_PLIES, Plan};
use prove::Prover;
pub use rewound::Recall;
use rewound::{Rewind, Rewound};
pub use task::Demand;
use task::{MAX_ELEMENTS, Task};

/// Which lines are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// Every claim of the opponent, against the player as it plays.
    EveryMove,
    /// Every claim of the opponent, against every choice that the rule allows.
    EveryChoice,
    /// The same, with isomorphic states merged.
    UpToSymmetry,
    /// A hunt. It can refute a bound, and never confirm one.
    Sampled,
}

/// What to verify, and with what means.
#[derive(Clone, Debug)]
pub struct Options {
    /// The player's side.
    pub side: Side,
    /// Maker or Red must win within this many moves; their opponent must hold out for as many. By default
    /// it is the player's promise, if play starts from the empty board.
    pub within: Option<usize>,
    /// Legal claims to start from.
    pub opening: Vec<Element>,
    /// Whose each of those claims is.
    pub owners: Vec<Side>,
    /// By default, the strongest that the player allows; or a hunt, where that could never end.
    pub mode: Option<Mode>,
    /// The plays of a hunt. By default it goes on until the deadline, or if there is none, for 2 million claims.
    pub plays: Option<u64>,
    /// The seed of the hunt.
    pub seed: u64,
    /// When to give up.
    pub deadline: Option<Instant>,
    /// The most bytes for the positions visited.
    pub memory: usize,
    /// The threads for a long run.
    pub threads: usize,
    /// Lets another thread follow the work, and end it.
    pub watch: Arc<Watch>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            side: Side::Maker,
            within: None,
            opening: Vec::new(),
            owners: Vec::new(),
            mode: None,
            plays: None,
            seed: 0,
            deadline: None,
            memory: 1 << 30,
            threads: 1,
            watch: Arc::default(),
        }
    }
}

/// What a verification showed.
#[derive(Clone, Debug)]
pub struct Report {
    /// What was asked of the player.
    pub demand: Demand,
    /// The moves of Maker or Red after which play was stopped.
    pub bound: Option<usize>,
    /// The lines that were tried.
    pub mode: Mode,
    /// What two lines had to share to be merged.
    pub recall: Recall,
    /// What they covered.
    pub coverage: Coverage,
    /// The player's cases that none of them reached.
    pub unreached: Vec<&'static Case>,
    /// A line that defeats the player.
    pub fault: Option<Fault>,
    /// Whether all shorter lines were tried.
    pub shortest: bool,
    /// Whether the fault's line breaks a tie otherwise than the player does in a play.
    pub other_ties: bool,
    /// What ended the work, unless it found a fault or tried every line.
    pub limit: Option<Limit>,
}

impl Report {
    /// Whether the player gets its way against every opponent, if that is known.
    pub fn holds(&self) -> Option<bool> {
        self.limit.is_none().then_some(self.fault.is_none())
    }
}

/// Why a mode cannot be had.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The game is too large to try every line.
    #[error(
        "trying every line takes a board of at most {MAX_ELEMENTS} elements and plays of at most {MAX_PLIES} claims; a hunt takes any"
    )]
    TooLarge,
    /// The player does not list every tie-break, or has no state.
    #[error("this player may tell isomorphic positions apart, so merging them would be unsound")]
    Asymmetric,
    /// The player lists no choices.
    #[error("this player does not list its choices")]
    NoChoices,
    /// The game is past the proof format's limit.
    #[error(
        "a proof takes a board of at most {} edges and as many vertices, or as many cells in winning sets",
        Set::CAPACITY
    )]
    NoProof,
    /// A proof says that Maker or Red wins, or that she does not.
    #[error(
        "this player promises Red a draw, and a proof of `verify` says only whether Red wins; `solve --proof` proves a draw"
    )]
    DrawProof,
}

/// Plays `candidate` against the lines that `options` ask for.
pub fn verify(game: &Game, candidate: &mut Candidate, options: &Options) -> Result<Report, Refusal> {
    let task = candidate.task(game, options);
    if !game.rules.is_achievement() {
        return turns::verify(task, candidate, options);
    }
    let report = start(task, candidate, options, |root, copied| Plan::new(root, copied, options).run())?;
    Ok(Report { unreached: candidate::unreached(&candidate.strategy, &report.coverage.cases), ..report })
}

/// Whether [`prove`] can write down what [`verify`] would show.
pub fn provable(game: &Game, candidate: &Candidate, options: &Options) -> Result<(), Refusal> {
    if (options.side, candidate.task(game, options).demand) == (Side::Maker, Demand::NoLoss) {
        return Err(Refusal::DrawProof);
    }
    let fits = game.is_on_cells() || game.board.vertices() <= Set::CAPACITY;
    if fits && numbered(game, &[], &[]).is_some() { Ok(()) } else { Err(Refusal::NoProof) }
}

/// Writes a proof of what `report` shows, which must hold. `description` is that of a [provable] `game`.
pub fn prove(
    game: &Game,
    description: GameDescription,
    candidate: &mut Candidate,
    options: &Options,
    report: &Report,
    out: &mut dyn Write,
) -> Result<(), Unproved> {
    let Options { side, memory, .. } = *options;
    let (winner, within) = match (side, report.bound) {
        (Side::Maker, _) => (game.rules.winner(side), report.coverage.moves),
        (_, None) if report.coverage.winner == Some(Winner::Breaker) => (Winner::Breaker, None),
        (_, bound) => {
            let turns = game.schedule.turn_count(Side::Maker).unwrap_or(task::elements(game));
            (Winner::NotWithin, bound.or(Some(turns)))
        }
    };
    let claims = options.opening.clone();
    Header {
        format: ProofFormat::V1,
        game: description,
        claims,
        winner,
        moves: None,
        within,
        breaker_moves: None,
    }
    .write(out)?;
    let task = Task::new(game, side, Demand::new(game, side, None), within);
    start(task, candidate, options, |root, _| Prover::write(root, options.clock(), memory, out))
}

impl Options {
    fn clock(&self) -> Clock<'_> {
        Clock { deadline: self.deadline, watch: &self.watch }
    }
}

/// Hands `work` the start of the search, and the player for further threads if it can be copied.
fn start<T>(
    task: Task,
    candidate: &mut Candidate,
    options: &Options,
    work: impl FnOnce(&Node, Option<&Copied>) -> T,
) -> T {
    match &mut candidate.source {
        Source::Copied(copied) => copied.start(task, &options.opening, |root| work(root, Some(copied))),
        Source::Own(player) => {
            player.reset(task.game, &task.game.start());
            let rewound = Rewound::new(task.game, Rewind::Reset(*player), false);
            work(&Node::new(task, Mind::Oracle(&rewound), &options.opening), None)
        }
    }
}
