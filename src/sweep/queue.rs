//! Deals games out in batches, and puts their outcomes back in order.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Outcome, Task};

/// How far the workers may run ahead of the oldest unfinished game, in games and in bytes of input.
const WINDOW: (usize, usize) = (1 << 15, 1 << 25);
const LARGEST_BATCH: usize = 1024;

/// Games for one worker, each with its place in the queue. It may be sent to another machine.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Batch {
    pub(super) tasks: Vec<(u64, Task)>,
    /// The outcomes of the first tasks. A worker whose time is up leaves the rest to others.
    pub(super) outcomes: Vec<Outcome>,
    /// Whether it ran out of time.
    pub(super) late: bool,
}

impl Batch {
    /// Its games.
    pub fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.tasks.iter().map(|(_, task)| task)
    }
}

/// The games between the input and the output. It has no threads, so that any executor can drive it.
#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<(u64, Task)>,
    /// A slot for each game that has not left, from the place `first` on.
    slots: VecDeque<Option<(Task, Outcome)>>,
    first: u64,
    bytes: usize,
    /// It doubles while batches are quick, so that tiny games share the cost of one.
    size: usize,
}

impl Queue {
    /// Whether more input is welcome, with so many `workers`.
    pub fn has_room(&self, workers: usize) -> bool {
        self.slots.len() < 2 * workers || self.slots.len() < WINDOW.0 && self.bytes < WINDOW.1
    }

    /// The games that have not left.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether every game has left.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// Adds games at the end.
    pub fn push(&mut self, tasks: Vec<Task>) {
        for task in tasks {
            self.bytes += task.code.len();
            self.waiting.push_back((self.first + self.slots.len() as u64, task));
            self.slots.push_back(None);
        }
    }

    /// The next games, but no more than a fair share for one of so many `workers`.
    pub fn take(&mut self, workers: usize) -> Option<Batch> {
        let size = self.size.max(1).min(self.waiting.len().div_ceil(workers));
        (size > 0).then(|| Batch { tasks: self.waiting.drain(..size).collect(), ..Batch::default() })
    }

    /// Takes a batch back. Its games without an outcome are dealt again.
    pub fn give(&mut self, Batch { mut tasks, outcomes, late }: Batch) {
        let done = outcomes.len();
        self.size = if late { done } else { self.size.max(2 * done).min(LARGEST_BATCH) };
        tasks.drain(done..).rev().for_each(|task| self.waiting.push_front(task));
        for ((place, task), outcome) in tasks.into_iter().zip(outcomes) {
            self.slots[(place - self.first) as usize] = Some((task, outcome));
        }
    }

    /// The finished games that wait for no earlier one.
    pub fn finished(&mut self) -> Vec<(Task, Outcome)> {
        let ready = self.slots.iter().take_while(|slot| slot.is_some()).count();
        let finished = Vec::from_iter(self.slots.drain(..ready).flatten());
        self.first += ready as u64;
        self.bytes -= finished.iter().map(|(task, _)| task.code.len()).sum::<usize>();
        finished
    }
}
