//! The `posgame` command.

use std::process::ExitCode;

/// It asks for huge pages, which spares a large play nearly all of its page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // Its usual reserve of 1 GiB at a time would waste much of a capped address space.
    if posgame::graphs::memory::cap().is_some() {
        mimalloc::option_set(mimalloc::sys::mi_option_arena_reserve, 64 << 10);
    }
    let program = std::env::current_exe().unwrap_or("posgame".into());
    posgame::cli::main(vec![program.into()], std::env::args_os()).into()
}
