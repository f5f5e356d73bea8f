//! The limits of a verification, and what it has covered.

use std::time::Instant;

use posgame_game::{Case, Winner};
use posgame_solver::Watch;

use super::node::{Breach, Fault, Node, Ply};

/// What ended the work early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// The caller, or Ctrl-C.
    Stopped,
    /// The number of plays of a hunt.
    Plays,
    /// The referee could not tell who had won some line.
    Referee,
}

/// Why a search did not run to its end.
#[derive(Debug)]
pub enum Halt {
    Fault(Box<Fault>),
    Limit(Limit),
    /// It has used its share of the work, or another thread has ended it.
    Spent,
    /// A win rested on claims that the merged states leave out.
    Coarse,
}

/// When to stop.
#[derive(Clone, Copy)]
pub struct Clock<'a> {
    pub deadline: Option<Instant>,
    pub watch: &'a Watch,
}

impl Clock<'_> {
    /// Counts one position.
    pub fn tick(self) -> Result<(), Halt> {
        self.watch.count(1);
        self.limit().map_or(Ok(()), |limit| Err(Halt::Limit(limit)))
    }

    pub fn limit(self) -> Option<Limit> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        self.watch.is_stopped().then_some(Limit::Stopped).or(is_late.then_some(Limit::Time))
    }
}

/// What the lines so far have shown.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// The positions visited; one for each class that was merged.
    pub positions: u64,
    /// The plays of the hunt.
    pub plays: u64,
    /// The most moves of Maker or Red in a line that suits the player.
    pub moves: Option<usize>,
    /// The worst result of those lines for the player.
    pub winner: Option<Winner>,
    /// The cases that the player used.
    pub cases: Vec<&'static Case>,
}

impl Coverage {
    /// Notes the player's `ply`.
    pub(super) fn reach(&mut self, ply: Ply) {
        self.note_cases(ply.case());
    }

    /// Notes a play that is over.
    pub(super) fn end(&mut self, node: &Node) -> Result<(), Breach> {
        self.note_end(Some(node.result()?), node.referee.outcome().map(|outcome| outcome.moves));
        Ok(())
    }

    pub(super) fn add(&mut self, other: Self) {
        self.positions += other.positions;
        self.plays += other.plays;
        self.note_end(other.winner, other.moves);
        self.note_cases(other.cases);
    }

    fn note_cases(&mut self, cases: impl IntoIterator<Item = &'static Case>) {
        for case in cases {
            if !self.cases.iter().any(|&known| std::ptr::eq(known, case)) {
                self.cases.push(case);
            }
        }
    }

    pub(super) fn note_end(&mut self, winner: Option<Winner>, moves: Option<usize>) {
        let doubt = |winner: &Winner| {
            [Winner::Draw, Winner::NotWithin, Winner::Unknown].iter().position(|w| w == winner)
        };
        self.winner = self.winner.into_iter().chain(winner).max_by_key(doubt);
        self.moves = self.moves.max(moves);
    }
}
