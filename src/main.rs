//! The `posgame` command.

use std::process::ExitCode;

/// It asks for huge pages, which spares a large play nearly all of its page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let program = std::env::current_exe().unwrap_or("posgame".into());
    posgame::cli::main(vec![program.into()], std::env::args_os()).into()
}
