//! `--help`, advice and completions.

#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::Desk;

/// nauty need not be installed.
const NAUTY: &str = "geng() { printf 'C~\\nDhc\\n'; }; gentreeg() { printf 'Ch\\nCs\\n'; }";

fn bash(desk: &Desk, script: &str) -> Command {
    let program = Path::new(env!("CARGO_BIN_EXE_posgame")).parent().unwrap();
    let mut command = Command::new("bash");
    command.args(["-c", &format!("PATH=$1:$PATH; {NAUTY}; {script}"), "bash"]).arg(program);
    command.current_dir(&desk.0).stdin(Stdio::null());
    command
}

/// The indented lines under `heading`.
fn section<'a>(help: &'a str, heading: &'a str) -> impl Iterator<Item = &'a str> {
    help.lines().skip_while(move |&line| line != heading).skip(1).take_while(|line| !line.is_empty())
}

#[test]
fn every_command_has_examples_that_run() {
    let mut commands = vec![String::new()];
    while let Some(command) = commands.pop() {
        let desk = Desk::new();
        desk.write("mine.py", include_str!("../../examples/player.py"));
        let help = desk.run(&format!("{command} --help")).out;
        let names = section(&help, "Commands:").filter_map(|line| line.split_whitespace().next());
        commands.extend(names.filter(|&name| name != "help").map(|name| format!("{command} {name}")));

        let lines = Vec::from_iter(section(&help, "Examples:"));
        assert!(lines.iter().any(|line| line.contains(&format!("posgame{command} "))), "{help}");
        assert!(lines.iter().all(|line| line.len() <= 80), "a terminal would break a line of {help}");
        for example in lines.join("\n").replace("\\\n", "").lines() {
            if example.contains("posgame serve") {
                starts_a_server(&desk, example);
                continue;
            }
            // Nobody types, a hunt confirms nothing, and the example player is no match for every opponent.
            let is_refuted = example.contains("verify") && example.contains("mine.py");
            let status =
                if example.contains("human") || example.contains("--hunt") { 3 } else { is_refuted.into() };
            let output = bash(&desk, example).output().unwrap();
            assert_eq!(output.status.code(), Some(status), "{example}: {output:?}");
        }
    }
}

fn starts_a_server(desk: &Desk, example: &str) {
    // The usual port may be taken.
    let port = if example.contains("--port") { "" } else { "--port 0" };
    let mut server = bash(desk, &format!("exec {example} {port}")).stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(server.stdout.take().unwrap()).lines().next();
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(line.unwrap().unwrap().contains("http://127.0.0.1:"));
}

#[test]
fn a_slip_gets_advice() {
    for (line, advice) in [
        ("", "posgame solve tic-tac-toe"),
        ("slove", "'solve'"),
        ("tic-tac-toe", "posgame play|solve|verify|draw GAME"),
        ("sweep --board -", "posgame sweep play|solve|verify --board"),
        ("solve --bord x", "'--board'"),
        ("solve hex:3 --rules stron", "a similar value exists: 'strong'"),
        ("solve hex:3 --time-limit 5m", "seconds"),
        ("solve hex:3 --from r.json", "cannot be used with"),
        ("solve tictactoe", "mean tic-tac-toe?"),
        ("solve Qubic", "mean cube:4,3?"),
        ("solve hex5", "mean hex:M[,N]?"),
        ("solve --board complete:5 --goal hamiltonian_cycle", "mean hamilton-cycle?"),
        ("solve --board complete:5 --goal matching", "mean perfect-matching?"),
        ("solve --board complete:5 --goal clique", "mean clique:K?"),
        ("solve --board complete:5 --goal star:4", "mean copy:star:4?"),
        ("sweep solve --board complete:N --n 3..5 --goal conected", "mean connected?"),
        ("play hex:3 --maker randm", "mean random?"),
        ("play hex:3 --maker mine.py", "mean 'exec:python3 mine.py'?"),
    ] {
        Desk::new().run(line).says(2, advice);
    }
    assert!(!Desk::new().run("play hex:3 --maker nobody").err.contains("tip"));
    Desk::new().run("solve hex:2 --first Breaker --rules Maker-Breaker").says(0, "Breaker first");
}

#[test]
fn bash_completes_words_and_files() {
    let desk = Desk::new();
    desk.write("game.json", "");
    for (line, offered) in [
        ("ver", "verify"),
        ("solve tic", "tic-tac-toe"),
        ("solve --board bip", "bipartite:"),
        ("solve --board complete : 5 --goal ham", "hamilton-cycle hamilton-path hamilton-path:"),
        ("sweep play --rules av", "avoidance avoider-enforcer"),
        ("sweep solve --win", "--winner-only"),
        ("verify --first b", "breaker blue"),
        ("play --blue ran", "random"),
        ("play --from ga", "game.json"),
        ("graph --format gr", "graph6 graphml"),
    ] {
        let script = format!(
            "eval \"$(posgame completions bash)\"; COMP_WORDS=(posgame {line}); n=$((${{#COMP_WORDS[@]}} - 1))
             COMP_CWORD=$n _posgame_colons posgame ${{COMP_WORDS[n]}} ${{COMP_WORDS[n - 1]}}; echo ${{COMPREPLY[@]}}"
        );
        let output = bash(&desk, &script).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), offered, "{line}: {output:?}");
    }
    for shell in ["zsh", "fish"] {
        desk.run(&format!("completions {shell}")).says(0, "total-domination");
    }
}
