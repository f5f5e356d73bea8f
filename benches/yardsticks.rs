//! What `scripts/bench` compares the product with: the floor, plain loops over the library, and the tests' reference
//! solvers. A GAME is a [`GameSpec`] in JSON.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../crates/solver/tests/solve/minimax.rs"]
mod minimax;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../crates/solver/tests/solve/turn_minimax.rs"]
mod turn_minimax;

use std::error::Error;
use std::num::NonZeroUsize;

use cpu_time::ThreadTime;
use posgame::game::{Game, Side, Winner};
use posgame::solver::winning_sets;
use posgame::strategies::{Purpose, catalogue};
use posgame::{GameSpec, PlayJob, SolveJob};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const USAGE: &str = "usage: floor ROUNDS | plays|solve|minimax|pruning|sets GAME | each GAME < graphs.g6";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [task, argument] = &arguments[..] else { return Err(USAGE.into()) };
    if task == "floor" {
        store_claims(argument.parse()?);
        return Ok(());
    }
    let spec: GameSpec = serde_json::from_str(argument)?;
    let figures = match task.as_str() {
        "plays" => plays(&spec),
        "solve" => timed(|_| attacker_wins(spec.clone())),
        "each" => {
            let on = |code: String| attacker_wins(GameSpec { board: format!("g6:{code}"), ..spec.clone() });
            json!(std::io::stdin().lines().map_while(Result::ok).map(on).filter(|&wins| wins).count())
        }
        "minimax" | "pruning" => reference(spec.load()?.game(), task == "pruning"),
        "sets" => {
            let game = spec.load()?.game().clone();
            json!({"elements": game.element_count(), "sets": winning_sets(&game, Side::Maker, 1_000_000)})
        }
        _ => return Err(USAGE.into()),
    };
    println!("{figures}");
    Ok(())
}

/// Puts two random edges a round into a hash set, and counts each side's degrees.
fn store_claims(rounds: u64) {
    let mut degrees = vec![[0u32; 2]; rounds as usize];
    let mut claims = FxHashSet::default();
    let mut bits = 0x2545_F491_4F6C_DD1Du64;
    for side in (0..rounds).flat_map(|_| [0, 1]) {
        bits = bits.wrapping_mul(0xD134_2543_DE82_EF95).wrapping_add(1);
        let ends = [bits >> 32, bits.wrapping_mul(bits | 1) >> 32].map(|share| (share * rounds) >> 32);
        if claims.insert(ends[0].min(ends[1]) * rounds + ends[0].max(ends[1])) {
            ends.into_iter().for_each(|v| degrees[v as usize][side] += 1);
        }
    }
    std::hint::black_box((claims, degrees));
}

/// Whether the attacker `wins` in every run, and the mean CPU time of as many runs as fill 0.2 s.
fn timed(mut wins: impl FnMut(u64) -> bool) -> Value {
    let (start, mut always, mut runs) = (ThreadTime::now(), true, 0);
    while start.elapsed().as_secs_f64() < 0.2 {
        always &= wins(runs);
        runs += 1;
    }
    json!({"wins": always, "seconds": start.elapsed().as_secs_f64() / runs as f64})
}

/// Plays with ever new seeds, against each opponent in turn.
fn plays(spec: &GameSpec) -> Value {
    let opponents = Vec::from_iter(catalogue().filter(|entry| entry.role == Purpose::Opposes));
    timed(|seed| {
        let breaker = opponents[seed as usize % opponents.len()].name.into();
        let job = PlayJob { breaker, seed, ..PlayJob::new(GameSpec { graph_seed: seed, ..spec.clone() }) };
        job.run().expect("the job is valid").verdict.winner == Winner::Maker
    })
}

fn attacker_wins(spec: GameSpec) -> bool {
    let (memory, threads) = (Some(1 << 30), Some(NonZeroUsize::MIN));
    let job = SolveJob { winner_only: true, brief: true, memory, threads, ..SolveJob::new(spec) };
    job.run().expect("the job is valid").value.at_most.is_some()
}

/// The search alone, once the reference has tabulated which claims hold a winning set.
fn reference(game: &Game, prunes: bool) -> Value {
    let (start, wins);
    if game.rules.is_achievement() {
        let mut minimax = minimax::Minimax::new(game);
        start = ThreadTime::now();
        wins = matches!(minimax.outcome(&game.start()), minimax::Outcome::Maker(_));
    } else {
        let mut minimax = turn_minimax::Minimax::new(game);
        (minimax.prunes, start) = (prunes, ThreadTime::now());
        wins = minimax.forces(game.rules.attacker() as usize, [0, 0], game.schedule.first() as usize, 99);
    }
    json!({"wins": wins, "seconds": start.elapsed().as_secs_f64()})
}
