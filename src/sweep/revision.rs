//! Which version of the user's own players a sweep's rows come from.

use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use crate::Job;

/// Other files in a command may be a player's logs, which change as it runs.
const SCRIPTS: &str = "py sage sh js mjs ts rb pl lua jl r m g gp hs java jar";

/// A digest of each program and script that the job's `exec:` commands name by a path.
pub fn of_commands(job: &Job) -> Vec<u64> {
    let players = match job {
        Job::Play(job) => vec![&job.maker, &job.breaker],
        Job::Verify(job) => vec![&job.player],
        _ => Vec::new(),
    };
    let is_script = |word: &str| {
        let ending = Path::new(word).extension().unwrap_or_default();
        SCRIPTS.split(' ').any(|script| ending.eq_ignore_ascii_case(script))
    };
    let commands = players.into_iter().filter_map(|player| shlex::split(player.strip_prefix("exec:")?));
    let words = commands.flat_map(|words| words.into_iter().enumerate());
    let code = words.filter(|(place, word)| (*place == 0 || is_script(word)) && Path::new(word).is_file());
    code.filter_map(|(_, path)| Some(xxh3_64(&std::fs::read(path).ok()?))).collect()
}
