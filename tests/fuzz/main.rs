//! Seeded mutation fuzzing of every reader. `POSGAME_FUZZ=100` runs a hundred times as many inputs.
//!
//! No input may panic or hang, and what is accepted must meet the law of its reader.

mod evidence;
mod mutate;
mod sweeps;
mod text;

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg as Random;

/// An input that takes this long has hung.
const PATIENCE: Duration = Duration::from_secs(120);

/// Hands `law` a mutant from each of so many seeds. It says whether the reader accepted it.
fn fuzz<T: Debug>(
    rounds: u64,
    mutant: impl Fn(&mut Random) -> T + Send + Sync + 'static,
    law: impl Fn(&T) -> bool + Send + 'static,
) {
    let rounds = rounds * std::env::var("POSGAME_FUZZ").map_or(1, |factor| factor.parse().unwrap());
    let input = std::sync::Arc::new(move |seed| mutant(&mut Random::seed_from_u64(seed)));
    let (shown, (verdicts, received)) = (input.clone(), mpsc::channel());
    std::thread::spawn(move || {
        (0..rounds)
            .try_for_each(|seed| verdicts.send(catch_unwind(AssertUnwindSafe(|| law(&input(seed)))).ok()))
    });
    let mut accepted = 0;
    for seed in 0..rounds {
        match received.recv_timeout(PATIENCE) {
            Ok(Some(verdict)) => accepted += u64::from(verdict),
            Err(RecvTimeoutError::Timeout) => panic!("seed {seed} hangs: {:?}", shown(seed)),
            _ => panic!("seed {seed} fails: {:?}", shown(seed)),
        }
    }
    println!("{rounds} inputs, {accepted} accepted");
    assert!(rounds / 100 < accepted && accepted < rounds, "the mutants test too little");
}
