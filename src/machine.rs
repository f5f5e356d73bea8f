//! The cores and the memory that a job gets unless it says otherwise.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use posgame_graphs::memory;
use sysinfo::System;

/// The tables take no more than this unless they are told to.
const DEFAULT_MEMORY: u64 = 8 << 30;
/// What a thread may reserve of a capped address space, for its stack and its heaps, with room to spare.
const THREAD_BYTES: u64 = 1 << 28;
/// How long the system's answer stands. Asking costs more than a small game.
const FRESH: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
struct Machine {
    asked: Instant,
    threads: usize,
    memory: u64,
    cap: Option<u64>,
}

/// The threads asked for or the cores, but no more than fit under a cap on memory.
pub fn threads_or_default(threads: Option<NonZeroUsize>) -> usize {
    let machine = machine();
    let fitting = machine.cap.map_or(usize::MAX, |cap| (cap / THREAD_BYTES).max(1) as usize);
    threads.map_or(machine.threads, NonZeroUsize::get).min(fitting)
}

/// The bytes asked for or half of the free ones, but no more than half of a cap on memory.
pub fn memory_or_default(memory: Option<u64>) -> usize {
    let machine = machine();
    let fitting = machine.cap.map_or(u64::MAX, |cap| cap / 2);
    memory.unwrap_or(machine.memory).min(fitting).try_into().unwrap_or(usize::MAX)
}

/// Keeps the limits of `ulimit` from killing the command. A file that grows too large is an error in writing it.
/// An allocation that fails under a cap is reported by Rust's runtime, whose abort becomes this exit `status`.
#[cfg(unix)]
pub fn heed_limits(status: i32) {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use signal_hook::{consts, flag};

    let is_capped = Arc::new(AtomicBool::new(memory::cap().is_some()));
    _ = flag::register(consts::SIGXFSZ, Arc::<AtomicBool>::default());
    _ = flag::register_conditional_shutdown(consts::SIGABRT, status, is_capped);
}

fn machine() -> Machine {
    thread_local!(static LAST: Cell<Option<Machine>> = const { Cell::new(None) });
    let machine = LAST.get().filter(|last| last.asked.elapsed() < FRESH).unwrap_or_else(|| Machine {
        asked: Instant::now(),
        threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
        memory: default_memory(),
        cap: memory::cap(),
    });
    LAST.set(Some(machine));
    machine
}

fn default_memory() -> u64 {
    let Ok(mut system) = System::new() else { return DEFAULT_MEMORY };
    system.refresh_memory();
    let known = [system.available_memory(), memory::ceiling()].into_iter().filter(|&bytes| bytes > 0);
    known.map(|bytes| bytes / 2).fold(DEFAULT_MEMORY, u64::min)
}
