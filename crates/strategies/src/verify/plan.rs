//! The order of the work: a short search, a short hunt, the long run, and then a shorter fault.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use posgame_game::{Side, Winner};

use super::candidate::Copied;
use super::effort::{Coverage, Halt, Limit};
use super::explore::{Explorer, Scope, Visited};
use super::form::Detail;
use super::hunt::Hunter;
use super::node::{Breach, Fault, Mind, Node};
use super::rewound::Recall;
use super::task::{MAX_ELEMENTS, Task, elements};
use super::{Mode, Options, Refusal, Report};

/// Every line is tried only for this many plies.
pub const MAX_PLIES: usize = 600;
/// The positions of the first search and of the first hunt. Both take one thread, so short runs repeat.
const SHORT: u64 = 20_000;
/// The claims of a hunt that has no other limit, and its fewest plays.
const HUNTED: u64 = 2_000_000;
const FEWEST_PLAYS: u64 = 4;
/// With more unmerged lines than this, a hunt takes the place of a search that would not end.
const HOPELESS: f64 = 1e10;
/// The positions that the search for a shortest fault may take, or thrice those that the fault took.
const GRACE: u64 = 400_000;
/// A player from outside the catalogue may be this many times slower to ask.
const SLOW: u64 = 20;
const STACK_BYTES: usize = 16 << 20;

impl Fault {
    /// Whether the player can be asked again after it.
    pub(super) fn is_repeatable(&self) -> bool {
        !matches!(self.breach, Breach::Failed(_))
    }
}

pub struct Plan<'a, 'n> {
    root: &'a Node<'n>,
    copied: Option<&'a Copied>,
    options: &'a Options,
    scope: Scope,
    coverage: Coverage,
}

impl<'a, 'n> Plan<'a, 'n> {
    pub fn new(root: &'a Node<'n>, copied: Option<&'a Copied>, options: &'a Options) -> Self {
        let is_symmetric = root.mind.state(root.position()).is_some();
        let strongest = if is_symmetric { Mode::UpToSymmetry } else { Mode::EveryMove };
        let mode = options.mode.filter(|&mode| mode != Mode::Sampled).unwrap_or(strongest);
        let detail = if matches!(root.mind, Mind::Oracle(_)) { Detail::Whole } else { Detail::Needed };
        let scope = Scope { mode, detail, plies: usize::MAX, positions: u64::MAX };
        Self { root, copied, options, scope, coverage: Coverage::default() }
    }

    pub fn run(mut self) -> Result<Report, Refusal> {
        let clock = self.options.clock();
        match (self.options.mode, &self.root.mind) {
            (Some(Mode::UpToSymmetry), mind) if mind.state(self.root.position()).is_none() => {
                Err(Refusal::Asymmetric)
            }
            (Some(Mode::EveryChoice), Mind::Oracle(_)) => Err(Refusal::NoChoices),
            (Some(mode), _) if mode != Mode::Sampled && !self.is_small() => Err(Refusal::TooLarge),
            _ => Ok(()),
        }?;
        let (mut mode, ended) = self.search();
        let (mut fault, limit) = match ended {
            Ok(()) => (None, (self.coverage.winner == Some(Winner::Unknown)).then_some(Limit::Referee)),
            // Ctrl-C ends a child process too, and the deadline cuts its reply short.
            Err(Halt::Fault(fault)) if !fault.is_repeatable() && clock.limit().is_some() => {
                (None, clock.limit())
            }
            Err(Halt::Fault(fault)) => (Some(fault), None),
            Err(Halt::Limit(limit)) => (None, Some(limit)),
            Err(Halt::Spent | Halt::Coarse) => (None, Some(Limit::Plays)),
        };
        let (coverage, mut shortest) = (std::mem::take(&mut self.coverage), false);
        if let Some(found) = fault.take_if(|fault| fault.is_repeatable()) {
            let (found, is_shortest) =
                self.shorten(found, (GRACE / self.slowness()).max(3 * coverage.positions));
            (fault, shortest) = (Some(found), is_shortest);
            mode = if shortest { self.scope.mode } else { mode };
        }
        let recall = match self.root.mind {
            Mind::Oracle(oracle) if oracle.recall() != Recall::Shape || mode == Mode::UpToSymmetry => {
                oracle.recall()
            }
            Mind::Rule(_) if mode == Mode::UpToSymmetry => Recall::State,
            _ => Recall::Line,
        };
        let other_ties = fault.as_ref().is_some_and(|fault| self.has_other_ties(fault));
        let Task { demand, bound, .. } = self.root.task;
        let (fault, unreached) = (fault.map(|fault| *fault), Vec::new());
        Ok(Report { demand, bound, mode, recall, coverage, unreached, fault, shortest, other_ties, limit })
    }

    fn search(&mut self) -> (Mode, Result<(), Halt>) {
        let (asked, threads) = (self.options.mode, self.options.threads);
        if asked != Some(Mode::Sampled) && self.is_small() {
            let is_hunted = asked.is_none() && self.is_hopeless();
            let (mut positions, mode) = (SHORT / self.slowness(), self.scope.mode);
            loop {
                match self.explore(Scope { positions, ..self.scope }, 1) {
                    Err(Halt::Spent) if is_hunted => break,
                    Err(Halt::Spent) => {}
                    ended => return (mode, ended),
                }
                // A depth-first search is slow to get away from its first moves.
                if asked != Some(Mode::EveryMove) {
                    let searched = self.coverage.clone();
                    match self.hunt(u64::MAX, positions, 1) {
                        Err(Halt::Fault(fault)) => return (Mode::Sampled, Err(Halt::Fault(fault))),
                        Err(Halt::Limit(limit)) => {
                            self.coverage = searched;
                            return (mode, Err(Halt::Limit(limit)));
                        }
                        _ => {}
                    }
                }
                if std::mem::replace(&mut positions, SHORT) == SHORT {
                    return (mode, self.explore(self.scope, threads));
                }
            }
        }
        let Options { plays, deadline, .. } = *self.options;
        let claims = if plays.is_none() && deadline.is_none() { HUNTED } else { u64::MAX };
        let plays = plays.unwrap_or(u64::MAX);
        self.coverage = Coverage::default();
        let ended = match self.hunt(plays, claims.min(5 * SHORT), 1) {
            Err(Halt::Spent) => self.hunt(plays - self.coverage.plays, claims, threads),
            ended => ended,
        };
        (Mode::Sampled, ended)
    }

    fn slowness(&self) -> u64 {
        if self.copied.is_some() { 1 } else { SLOW }
    }

    fn is_small(&self) -> bool {
        elements(self.root.task.game) <= MAX_ELEMENTS
            && self.root.task.horizon <= self.root.plies() + MAX_PLIES
    }

    /// Whether the opponent has too many unmerged lines before Maker or Red can have won.
    fn is_hopeless(&self) -> bool {
        let Task { game, side, .. } = self.root.task;
        let by_position =
            matches!(self.root.mind, Mind::Oracle(oracle) if oracle.recall() == Recall::Position);
        let (mut lines, mut his, mut built) = (1.0, 0.0, self.root.position().count(Side::Maker));
        for (ply, owner) in
            game.schedule.plies().enumerate().take(self.root.task.horizon).skip(self.root.plies())
        {
            if owner != side && built < game.least_claims() {
                his += 1.0;
                lines *= (elements(game) - ply) as f64 / if by_position { his } else { 1.0 };
            }
            built += usize::from(owner == Side::Maker);
        }
        self.scope.mode != Mode::UpToSymmetry && lines > HOPELESS
    }

    /// Searches afresh.
    fn explore(&mut self, scope: Scope, threads: usize) -> Result<(), Halt> {
        let (visited, clock) = (Visited::new(self.options.memory), self.options.clock());
        let shared = if threads == 1 {
            0
        } else if scope.mode == Mode::UpToSymmetry {
            8
        } else {
            3
        };
        self.coverage = Coverage::default();
        let ended = self.on_threads(threads, |root, _| {
            let mut explorer = Explorer::new(scope, clock, &visited);
            let ended = explorer.run(root, &[], shared);
            (explorer.coverage, ended)
        });
        if let Err(Halt::Coarse) = ended {
            drop(visited);
            self.scope.detail = Detail::Own;
            return self.explore(Scope { detail: Detail::Own, ..scope }, threads);
        }
        ended
    }

    /// Hunts for this many further plays or claims.
    fn hunt(&mut self, plays: u64, claims: u64, threads: usize) -> Result<(), Halt> {
        let (begun, spent, found) = (AtomicU64::new(0), AtomicU64::new(0), AtomicBool::new(false));
        let (clock, endgames) = (self.options.clock(), self.endgames());
        let seed = self.options.seed.wrapping_add(self.coverage.plays << 32);
        self.on_threads(threads, |root, thread| {
            let mut hunter = Hunter::new(root, clock, endgames, seed.wrapping_add((thread as u64) << 16));
            let ended = loop {
                let play = begun.fetch_add(1, Relaxed);
                if play >= plays
                    || play >= FEWEST_PLAYS && spent.load(Relaxed) >= claims
                    || found.load(Relaxed)
                {
                    break Err(Halt::Spent);
                }
                let before = hunter.coverage.positions;
                if let Err(halt) = hunter.round() {
                    found.store(true, Relaxed);
                    break Err(halt);
                }
                spent.fetch_add((hunter.coverage.positions - before).max(1), Relaxed);
            };
            (hunter.coverage, ended)
        })
    }

    fn endgames(&self) -> Option<Scope> {
        (elements(self.root.task.game) <= MAX_ELEMENTS).then_some(self.scope)
    }

    /// Runs `work` on the caller's thread and, if the player can be copied, on others. A fault outranks a limit.
    fn on_threads(
        &mut self,
        threads: usize,
        work: impl Fn(&Node, usize) -> (Coverage, Result<(), Halt>) + Sync,
    ) -> Result<(), Halt> {
        let (task, opening, work) = (self.root.task, &self.options.opening, &work);
        let results: Vec<_> = std::thread::scope(|scope| {
            let spawn = |thread| {
                let copied = self.copied?;
                let run = move || copied.start(task, opening, |root| work(root, thread));
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run).ok()
            };
            let others: Vec<_> = (1..threads).filter_map(spawn).collect();
            let own = work(self.root, 0);
            [own]
                .into_iter()
                .chain(others.into_iter().map(|other| other.join().expect("no thread panics")))
                .collect()
        });
        let mut halts = Vec::new();
        for (coverage, ended) in results {
            self.coverage.add(coverage);
            halts.extend(ended.err());
        }
        let rank = |halt: &Halt| match halt {
            Halt::Fault(_) => 0,
            Halt::Limit(_) => 1,
            Halt::Coarse => 2,
            Halt::Spent => 3,
        };
        halts.into_iter().min_by_key(rank).map_or(Ok(()), Err)
    }

    /// Shrinks `fault`, and then searches ever deeper for a shorter one. Tells whether there is none.
    fn shorten(&mut self, mut fault: Box<Fault>, mut positions: u64) -> (Box<Fault>, bool) {
        let clock = self.options.clock();
        // Shrinking breaks ties at random.
        if self.options.mode != Some(Mode::EveryMove) {
            fault = Hunter::new(self.root, clock, None, self.options.seed).shrink(fault);
        }
        if self.options.mode == Some(Mode::Sampled) || !self.is_small() {
            return (fault, false);
        }
        if self.scope.mode == Mode::EveryMove && self.has_other_ties(&fault) {
            self.scope.mode = Mode::EveryChoice;
        }
        // Where the opponent can cut her off for good, the claims that she ignores can end a line early.
        let Task { game, side, .. } = self.root.task;
        if elements(game) <= 28 || game.schedule.bias()[!side] > 1 {
            self.scope.detail = Detail::Whole;
        }
        for plies in self.root.plies()..fault.claims.len() {
            match self.explore(Scope { plies, positions, ..self.scope }, 1) {
                // The next search would be no smaller.
                Ok(()) if 2 * self.coverage.positions < positions || plies + 1 == fault.claims.len() => {
                    positions -= self.coverage.positions;
                }
                Err(Halt::Fault(shorter)) if shorter.is_repeatable() || clock.limit().is_none() => {
                    return (shorter, true);
                }
                _ => return (fault, false),
            }
        }
        (fault, true)
    }

    fn has_other_ties(&self, fault: &Fault) -> bool {
        let mut node = self.root.clone();
        matches!(node.mind, Mind::Rule(_))
            && fault.line.iter().any(|&ply| {
                let first = (node.mover() == Some(node.task.side)).then(|| node.choices(1).ok()).flatten();
                first.is_some_and(|first| first[0].element() != ply.element()) || node.play(ply).is_err()
            })
    }
}
