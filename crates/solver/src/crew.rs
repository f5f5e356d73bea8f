//! Several threads on one search.
//!
//! All threads search the same tree and share the table. Each leaves for later a move whose position another is
//! searching, unless it is the first move (Weill's ABDADA).

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use rustc_hash::FxBuildHasher;

use crate::budget::{Budget, Exhausted};

/// A search of fewer nodes is not worth starting threads for.
const ALONE: u64 = 20_000;
/// Nor is a position with fewer claims of the attacker worth announcing.
const CLAIMS: usize = 4;
const SLOTS: usize = 1 << 14;
const STACK_BYTES: usize = 16 << 20;

/// The hashes of the positions being searched. A collision only changes the order of moves.
pub(crate) struct Crew(Box<[AtomicU64]>);

/// A thread's presence at a position.
pub(crate) struct Post<'a>(Option<&'a AtomicU64>);

impl Crew {
    /// The first answer of `threads` runs of `search`.
    pub fn run<T: Send>(
        threads: usize,
        budget: &mut Budget,
        search: impl Fn(&mut Budget, Option<&Self>) -> Result<T, Exhausted> + Sync,
    ) -> Result<T, Exhausted> {
        // A limit on nodes must end the search at the same point on every run.
        if threads <= 1 || budget.nodes != u64::MAX {
            return search(budget, None);
        }
        let mut alone = Budget { nodes: budget.spent + ALONE, ..budget.clone() };
        let answer = search(&mut alone, None);
        budget.spent = alone.spent;
        if answer.is_ok() || alone.spent < alone.nodes {
            return answer;
        }
        let (crew, answered) =
            (Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect()), Arc::new(AtomicBool::new(false)));
        let share = Budget { spent: 0, answered: Some(Arc::clone(&answered)), ..budget.clone() };
        let work = || {
            let mut budget = share.clone();
            let answer = search(&mut budget, Some(&crew));
            answered.store(true, Relaxed);
            (answer, budget.spent)
        };
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
            let own = work();
            let joined = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            let (answers, spent): (Vec<_>, Vec<u64>) = joined.chain([own]).unzip();
            budget.spent += spent.iter().sum::<u64>();
            answers.into_iter().flatten().next().ok_or(Exhausted)
        })
    }

    /// Announces the search of `position`, in which the attacker has so many `claims`, if that is worth while.
    #[inline]
    pub fn post(&self, position: &impl Hash, claims: usize) -> Option<Post<'_>> {
        (claims >= CLAIMS).then(|| {
            let hash = FxBuildHasher.hash_one(position);
            let slot = &self.0[hash as usize % SLOTS];
            Post((slot.swap(hash, Relaxed) != hash).then_some(slot))
        })
    }
}

impl Post<'_> {
    /// Whether another thread was there first.
    pub fn was_taken(&self) -> bool {
        self.0.is_none()
    }
}

impl Drop for Post<'_> {
    fn drop(&mut self) {
        self.0.inspect(|slot| slot.store(0, Relaxed));
    }
}
