//! Whole plays beside the *floor*: a process that only stores as many claims. `docs/performance.md` has the method.
//!
//! `cargo bench --bench play [-- VERTICES...]`

use std::env;
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use posgame::game::Winner;
use posgame::strategies::{Purpose, catalogue};
use posgame::{GameSpec, PlayJob};
use rustc_hash::FxHashSet;
use wait4::Wait4;

const SMALL_GAMES: u64 = 10_000;

fn main() {
    let arguments: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    match &arguments[..] {
        [floor, rounds] if floor == "floor" => store_claims(rounds.parse().expect("a number of rounds")),
        [] => [100, 1_000_000, 10_000_000].into_iter().for_each(measure),
        sizes => sizes.iter().for_each(|n| measure(n.parse().expect("a number of vertices"))),
    }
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

/// The games on `n` vertices: name, board and goal.
fn games(n: usize) -> Vec<(&'static str, String, String)> {
    let on_clique = |name, goal: &str| (name, format!("complete:{n}"), goal.replace('N', &n.to_string()));
    vec![
        on_clique("uniform tree", "copy:random-tree:N"),
        on_clique("tree of degree 3", "copy:random-tree:N,3"),
        on_clique("binary tree", "copy:binary-tree:N"),
        on_clique("path as a tree", "copy:path:N"),
        ("forest", format!("complete:{}", n + 400), format!("copy:random-tree:{n}")),
        on_clique("Hamilton path", "hamilton-path"),
        on_clique("two fixed ends", "hamilton-path:0,1"),
        on_clique("Hamilton cycle", "hamilton-cycle"),
        on_clique("matching", "perfect-matching"),
        ("bipartite matching", format!("bipartite:{0},{0}", n / 2), "perfect-matching".into()),
    ]
}

/// The least CPU seconds of `runs` runs, and the peak memory in bytes.
fn cost(command: &mut Command, runs: usize) -> (f64, u64) {
    let run = |_| {
        let mut child = command.stdout(Stdio::piped()).spawn().expect("the program starts");
        let mut output = String::new();
        child.stdout.take().expect("it is piped").read_to_string(&mut output).expect("it writes text");
        let ended = child.wait4().expect("it ends");
        assert!(
            ended.status.success() && (output.is_empty() || output.contains("the witness was checked")),
            "{output}"
        );
        ((ended.rusage.utime + ended.rusage.stime).as_secs_f64(), ended.rusage.maxrss)
    };
    (0..runs).map(run).min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a run")
}

fn floor(rounds: usize, runs: usize) -> f64 {
    cost(Command::new(env::current_exe().expect("it has a path")).args(["floor", &rounds.to_string()]), runs)
        .0
}

fn play(board: &str, goal: &str, more: &[&str], runs: usize) -> (f64, u64) {
    cost(
        Command::new(env!("CARGO_BIN_EXE_posgame"))
            .args(["play", "--board", board, "--goal", goal])
            .args(more),
        runs,
    )
}

fn opponents() -> Vec<&'static str> {
    let named = catalogue().filter(|entry| entry.role == Purpose::Opposes).map(|entry| entry.name);
    std::iter::once("auto").chain(named).collect()
}

fn measure(n: usize) {
    if n <= 10_000 { many_small_games(n) } else { large_games(n) }
}

fn many_small_games(n: usize) {
    let (floor, opponents) = (floor(30 * n, 200), opponents());
    println!(
        "\n{SMALL_GAMES} games on {n} vertices in one process; the floor on {} rounds takes {:.2} ms",
        30 * n,
        1e3 * floor
    );
    for (name, board, goal) in games(n) {
        let start = Instant::now();
        for seed in 0..SMALL_GAMES {
            let breaker = opponents[seed as usize % opponents.len()].into();
            let job = PlayJob {
                breaker,
                seed,
                ..PlayJob::new(GameSpec { graph_seed: seed, ..GameSpec::new(&board, &goal) })
            };
            assert_eq!(job.run().expect("the job is valid").verdict.winner, Winner::Maker);
        }
        let each = start.elapsed().as_secs_f64() / SMALL_GAMES as f64;
        println!("{name:20}{:6.3} ms a game, {:.2} floors", 1e3 * each, each / floor);
    }
}

fn large_games(n: usize) {
    let runs = if n < 5_000_000 { 3 } else { 1 };
    println!("\nCPU time over the floor's on {n} vertices, and the most bytes per vertex");
    println!(
        "{:20}{:>7}{}",
        "",
        "floor",
        opponents().iter().map(|name| format!("{name:>7.6}")).collect::<String>()
    );
    for (name, board, goal) in games(n) {
        let floor = floor(n, 3);
        let costs: Vec<_> =
            opponents().into_iter().map(|name| play(&board, &goal, &["--breaker", name], runs)).collect();
        let ratios: String = costs.iter().map(|(seconds, _)| format!("{:7.1}", seconds / floor)).collect();
        let bytes = costs.iter().map(|&(_, bytes)| bytes).max().unwrap_or(0) / n as u64;
        println!("{name:20}{floor:6.2}s{ratios}{bytes:5} B");
    }
    for p in [0.9, 0.5, 0.1] {
        let (seconds, bytes) =
            play(&format!("gnp:{n},{p}"), "perfect-matching", &["--rules", "strong"], runs);
        let ratio = seconds / floor(n / 2, 3);
        println!(
            "strong matching at p = {p}: {seconds:.2} s, {ratio:.1} floors of n/2 rounds, {} B",
            bytes / n as u64
        );
    }
}
