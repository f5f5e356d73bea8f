//! The cores and the memory that a job gets unless it says otherwise.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use sysinfo::System;

/// The tables take no more than this unless they are told to.
const DEFAULT_MEMORY: u64 = 8 << 30;
/// How long the system's answer stands. Asking costs more than a small game.
const FRESH: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
struct Machine {
    asked: Instant,
    threads: usize,
    memory: u64,
}

pub fn threads_or_default(threads: Option<NonZeroUsize>) -> usize {
    threads.map_or_else(|| machine().threads, NonZeroUsize::get)
}

pub fn memory_or_default(memory: Option<u64>) -> usize {
    memory.unwrap_or_else(|| machine().memory).try_into().unwrap_or(usize::MAX)
}

fn machine() -> Machine {
    thread_local!(static LAST: Cell<Option<Machine>> = const { Cell::new(None) });
    let machine = LAST.get().filter(|last| last.asked.elapsed() < FRESH).unwrap_or_else(|| Machine {
        asked: Instant::now(),
        threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
        memory: default_memory(),
    });
    LAST.set(Some(machine));
    machine
}

fn default_memory() -> u64 {
    let Ok(mut system) = System::new() else { return DEFAULT_MEMORY };
    system.refresh_memory();
    let container = system.cgroup_limits().map(|limits| limits.total_memory);
    let known = [system.available_memory()].into_iter().chain(container).filter(|&bytes| bytes > 0);
    known.map(|bytes| bytes / 2).fold(DEFAULT_MEMORY, u64::min)
}
