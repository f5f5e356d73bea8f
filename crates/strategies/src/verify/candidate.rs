//! The player to verify.

use posgame_game::{Case, Element, Game, Player, Referee, Side, Winner};
use posgame_solver::Perfect;

use super::Options;
use super::node::{Mind, Node};
use super::rewound::{Rewind, Rewound};
use super::task::{Demand, Task};
use crate::driver::Rule;
use crate::{Entrant, Error, audited, cases};

/// A player to verify.
pub struct Candidate<'a> {
    /// Its name; for `auto`, that of the player picked.
    pub strategy: String,
    /// The moves in which it promises to win from the empty board.
    pub bound: Option<usize>,
    /// The worst result that it promises from there.
    pub promise: Option<Winner>,
    /// The hypothesis that was checked, or the one that failed.
    pub note: Option<String>,
    pub(super) source: Source<'a>,
}

pub(super) enum Source<'a> {
    Copied(Copied),
    Own(&'a mut dyn Player),
}

/// A player of which every thread can have its own.
pub(super) enum Copied {
    Rule(Box<dyn Rule>),
    Named { name: &'static str, seed: u64 },
}

impl<'a> Candidate<'a> {
    /// The player `name` of the [catalogue](crate::catalogue), or `auto`. Under a promise, a strategy answers
    /// for the claims of its proof too.
    pub fn named(name: &str, game: &Game, side: Side, seed: u64) -> Result<Self, Error> {
        let Entrant { strategy, bound, promise, note, rule, .. } = audited(name, game, side, seed)?;
        let copied = rule.map_or(Copied::Named { name: strategy, seed }, Copied::Rule);
        Ok(Self { bound, promise, note, ..Self::new(strategy, Source::Copied(copied)) })
    }

    /// A strategy that is not in the catalogue.
    pub fn rule(name: &str, rule: Box<dyn Rule>) -> Self {
        Self::new(name, Source::Copied(Copied::Rule(rule)))
    }

    /// Any other player. It is taken back by [`Player::reset`], and asked on the caller's thread only.
    pub fn own(name: &str, player: &'a mut dyn Player) -> Self {
        Self::new(name, Source::Own(player))
    }

    fn new(name: &str, source: Source<'a>) -> Self {
        Self { strategy: name.into(), bound: None, promise: None, note: None, source }
    }

    /// What it must achieve. Its promise counts only from the empty board, and where no bound is given.
    pub(super) fn task<'g>(&self, game: &'g Game, options: &Options) -> Task<'g> {
        let is_promised = options.opening.is_empty() && options.within.is_none();
        let demand = Demand::new(game, options.side, self.promise.filter(|_| is_promised));
        Task::new(game, options.side, demand, if is_promised { self.bound } else { options.within })
    }
}

impl Copied {
    /// Hands `work` the start of the search, with a copy of the player in it.
    pub fn start<T>(&self, task: Task, opening: &[Element], work: impl FnOnce(&Node) -> T) -> T {
        let (name, seed) = match *self {
            Self::Rule(ref rule) => return work(&Node::new(task, Mind::Rule(rule.fork()), opening)),
            Self::Named { name, seed } => (name, seed),
        };
        let fresh = || audited(name, task.game, task.side, seed).expect("it was made before").player;
        let mut player = fresh();
        // The solver's moves are as good in one labelling as in another, and it is slow to start afresh.
        let is_solver = name == "solver";
        let rewind = if is_solver {
            Rewind::Reset(player.as_mut())
        } else {
            Rewind::Replay {
                player,
                fresh: &fresh,
                start: Box::new(Referee::new(task.game.clone())),
                opening: opening.len(),
            }
        };
        work(&Node::new(task, Mind::Oracle(&Rewound::new(task.game, rewind, is_solver)), opening))
    }
}

/// The cases of the player `name` that are not among `reached`.
pub(super) fn unreached(name: &str, reached: &[&'static Case]) -> Vec<&'static Case> {
    let stages: &[&str] = match name {
        "pendant-path" | "bare-path" => &["GROW", "PATH"],
        "twigs" => &["GROW", "TWIGS"],
        "leaves" => &["GROW", "MATCH"],
        "chain" | "full-chain" => &["CHAIN", "SPLIT", "CLIQUE"],
        "strong-cycle" => &["PATH", "strong CYCLE"],
        _ => &[],
    };
    let is_its =
        |case: &&Case| stages.contains(&case.stage) || reached.iter().any(|own| own.stage == case.stage);
    let all = cases().chain(Perfect::CASES);
    all.filter(is_its).filter(|case| !reached.contains(case)).collect()
}
