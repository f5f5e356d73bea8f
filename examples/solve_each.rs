//! Finds who wins a goal on each graph6 line of standard input, when Maker starts: a plain loop over the
//! library, against which `scripts/bench-sweep` measures the pipe and Python.

use std::num::NonZeroUsize;

use posgame::game::{Seat, Winner};
use posgame::{GameSpec, SolveJob};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let goal = std::env::args().nth(1).ok_or("usage: solve_each GOAL < graphs.g6")?;
    let mut wins = 0;
    for code in std::io::stdin().lines() {
        let game = GameSpec { first: Some(Seat::Maker), ..GameSpec::new(format!("g6:{}", code?), &goal) };
        let (memory, threads) = (Some(1 << 30), Some(NonZeroUsize::MIN));
        let result = SolveJob { winner_only: true, memory, threads, ..SolveJob::new(game) }.run()?;
        wins += usize::from(result.value.winner == Winner::Maker);
    }
    println!("Maker wins on {wins} graphs.");
    Ok(())
}
