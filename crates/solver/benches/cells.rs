//! Times the solver on games on cells, in one process and on one thread.
//!
//! `cargo bench -p posgame-solver --bench cells -- [--moves] [--proof] [--maker-breaker] GAME...`
//!
//! A game is a classic, a file, or a folder of `.pg` files. Each gets a row, in CPU seconds.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use cpu_time::ProcessTime;
use posgame_game::{NamedGame, Overrides, Rules, Winner};
use posgame_proof::{Header, check};
use posgame_solver::{Options, Solver};

const TIME_LIMIT: Duration = Duration::from_secs(3600);

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = ProcessTime::now();
    (work(), began.elapsed().as_secs_f64())
}

/// The games that `word` names.
fn games(word: &str) -> Vec<String> {
    let Ok(entries) = Path::new(word).read_dir() else { return vec![word.into()] };
    let paths = entries.flatten().map(|entry| entry.path().display().to_string());
    let mut files = Vec::from_iter(paths.filter(|path| path.ends_with(".pg")));
    files.sort();
    files
}

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, words): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let has = |flag| flags.iter().any(|given| given == flag);
    let options =
        Options { winner_only: !has("--moves"), time_limit: Some(TIME_LIMIT), ..Options::default() };
    let overrides =
        Overrides { rules: has("--maker-breaker").then_some(Rules::MakerBreaker), ..Overrides::default() };
    println!("game\twinner\tmoves\tnodes\tsolve\tprove\tcheck\tbytes");
    let mut total = 0.0;
    for word in words.iter().flat_map(|word| games(word)) {
        let named = NamedGame::load(&word, overrides)?;
        let start = named.game().start();
        let (solved, seconds) =
            timed(|| Solver::new(named.game(), &options).map(|mut solver| (solver.solve(&start), solver)));
        let (solution, mut solver) = solved?;
        let moves = solution.at_most.map(|most| format!("{}..{most}", solution.at_least)).unwrap_or_default();
        print!("{word}\t{:?}\t{moves}\t{}\t{seconds:.4}", solution.winner, solution.nodes);
        total += seconds;
        if has("--proof") && solution.winner != Winner::Unknown {
            let mut proof = Vec::new();
            let (written, proving) =
                timed(|| solver.prove(named.description(), &start, &solution, &mut proof));
            written?;
            let mut body = &proof[..];
            let header = Header::read(&mut body)?;
            let (checked, checking) = timed(|| check(&header, body));
            checked?;
            print!("\t{proving:.4}\t{checking:.4}\t{}", proof.len());
        }
        println!();
    }
    println!("total\t\t\t\t{total:.4}");
    Ok(())
}
