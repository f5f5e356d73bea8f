//! Ctrl-C, which ends a search as a limit would.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{Desk, assert_fields};

#[test]
fn solve_tells_of_a_win_and_then_leaves_bounds() {
    // A ladder of 32 threats wins at once. Whether progressions win sooner is out of reach.
    let rung = |i: usize| (0..=i.min(30)).map(|j| format!("a{j} ")).collect::<String>() + &format!("b{i}\n");
    let progression = |(a, d)| (0..7).map(|i| format!("{} ", a + i * d)).collect::<String>() + "\n";
    let progressions = (1..8).flat_map(|d| (0..140).map(move |a| (a, d))).map(progression);
    let desk = Desk::new();
    desk.write("g.sets", (0..32).map(rung).chain(progressions).collect::<String>());

    let mut solve = Command::new(env!("CARGO_BIN_EXE_posgame"))
        .args("solve g.sets --first maker --threads 1 --time-limit 100 --json".split(' '))
        .current_dir(&desk.0)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut told = String::new();
    BufReader::new(solve.stderr.as_mut().unwrap()).read_line(&mut told).unwrap();
    let signal = Command::new("sh").args(["-c", &format!("kill -INT {}", solve.id())]).status().unwrap();
    let output = solve.wait_with_output().unwrap();
    assert!(told.contains("can force a win within 32 moves") && signal.success(), "{told}");
    assert_eq!(output.status.code(), Some(3));
    let result = serde_json::from_slice(&output.stdout).unwrap();
    assert_fields(&result, json!({"winner": "maker", "moves": null, "at_most": 32, "interrupted": true}));
}

/// A terminal signals the player too, and its death is no fault of its own.
#[test]
fn verify_neither_confirms_nor_blames() {
    let desk = Desk::new();
    desk.write(
        "p.py",
        "import os, signal, time\ninput()\ninput()\nos.kill(os.getppid(), signal.SIGINT)\ntime.sleep(1)",
    );
    let result =
        desk.json("verify --board complete:6 --goal connected --maker 'exec:python3 p.py' --proof p", 3);
    assert_fields(&result, json!({"holds": null, "limit": "stopped", "fault": null, "proof": null}));
}
