//! The memory that this process may use.

use std::fmt::Display;

use sysinfo::System;

use crate::Error;

/// Work that needs less is never refused, which spares a small game the questions to the system.
const SURE: u64 = 1 << 27;

/// The bytes that `ulimit -v` or `ulimit -d` allow, if either is set. Memory that is reserved and never used
/// counts against them.
pub fn cap() -> Option<u64> {
    #[cfg(unix)]
    let limits = [rlimit::Resource::AS, rlimit::Resource::DATA]
        .map(|resource| resource.get_soft().ok().filter(|&bytes| bytes != rlimit::INFINITY));
    #[cfg(not(unix))]
    let limits = [None];
    limits.into_iter().flatten().min()
}

/// The bytes of the machine, of the container or of the [`cap`], whichever are fewest.
pub fn ceiling() -> u64 {
    let known = System::new().ok().into_iter().flat_map(|mut system| {
        system.refresh_memory();
        let container = system.cgroup_limits().map(|limits| limits.total_memory);
        container.into_iter().chain([system.total_memory() + system.total_swap()])
    });
    known.chain(cap()).filter(|&bytes| bytes > 0).min().unwrap_or(u64::MAX)
}

/// Refuses `work` that needs more bytes than the [`ceiling`], before it starts.
pub fn check(needed: u64, work: impl Display) -> Result<(), Error> {
    match (needed > SURE).then(ceiling).filter(|&ceiling| needed > ceiling) {
        Some(ceiling) => Err(Error::Memory { work: work.to_string(), needed, ceiling }),
        None => Ok(()),
    }
}
