//! The limits of a search.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Instant;

/// The nodes between two looks at the clock.
const STRIDE: u64 = 64;

/// Lets another thread follow a search, and end it.
#[derive(Debug, Default)]
pub struct Watch {
    stopped: AtomicBool,
    nodes: AtomicU64,
    pub(crate) turns: AtomicUsize,
    /// One more than the turns of a known win, or 0.
    pub(crate) won: AtomicUsize,
    pub(crate) lemmas: AtomicU64,
}

impl Watch {
    /// Ends the search as a limit would.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether it was told to stop.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Adds to the positions searched.
    pub fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Roughly the positions searched so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The turns of a win that is known, while a faster one is being sought.
    pub fn won(&self) -> Option<usize> {
        self.won.load(Relaxed).checked_sub(1)
    }

    /// The number of turns within which a win is being sought.
    pub fn turns(&self) -> usize {
        self.turns.load(Relaxed)
    }

    /// The lemmas of a proof written since the last search.
    pub fn lemmas(&self) -> u64 {
        self.lemmas.load(Relaxed)
    }
}

/// A limit ended the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

/// The work done, and the work allowed.
#[derive(Clone)]
pub(crate) struct Budget {
    pub spent: u64,
    pub nodes: u64,
    pub deadline: Option<Instant>,
    pub watch: Option<Arc<Watch>>,
    /// Set once another thread has the answer.
    pub answered: Option<Arc<AtomicBool>>,
}

impl Budget {
    pub fn of(nodes: u64) -> Self {
        Self { spent: 0, nodes, deadline: None, watch: None, answered: None }
    }

    /// Counts one node.
    #[inline]
    pub fn spend(&mut self) -> Result<(), Exhausted> {
        if self.spent >= self.nodes || self.spent.is_multiple_of(STRIDE) && self.is_over() {
            return Err(Exhausted);
        }
        self.spent += 1;
        Ok(())
    }

    #[cold]
    fn is_over(&self) -> bool {
        let stopped = self.watch.as_ref().is_some_and(|watch| {
            if self.spent.is_multiple_of(STRIDE * STRIDE) && self.spent > 0 {
                watch.nodes.fetch_add(STRIDE * STRIDE, Relaxed);
            }
            watch.stopped.load(Relaxed)
        });
        stopped
            || self.answered.as_ref().is_some_and(|answered| answered.load(Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
