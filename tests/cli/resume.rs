//! Sweeps that are killed, cut off and taken up again.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::json;

use crate::sweep::{CONNECTED, graphs};
use crate::{Desk, assert_fields};

fn start(desk: &Desk, line: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_posgame"));
    command.args(shlex::split(line).unwrap()).current_dir(&desk.0);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn wait_until(condition: impl Fn() -> bool) {
    assert!((0..6000).any(|_| condition() || (thread::sleep(Duration::from_millis(10)), false).1));
}

#[test]
fn a_file_cut_at_any_byte_resumes_to_the_whole() {
    let desk = Desk::new();
    let input = "D~{\nD~w\nbad line\nD?{\nD^{\nD??\n";
    for flags in
        ["-o rows.csv", "-o rows.jsonl", "-o rows.csv --only winner=maker", "-o rows.csv --shard 1/2"]
    {
        let (line, name) = (format!("{CONNECTED} {flags}"), flags.split(' ').nth(1).unwrap());
        let summary = desk.feed(&format!("{line} --overwrite"), input).out;
        let whole = desk.read(name);
        let near_an_end =
            |&cut: &usize| whole.as_bytes()[cut.saturating_sub(2)..].iter().take(3).any(|&b| b == b'\n');
        for cut in (0..=whole.len()).filter(|cut| cut % 41 == 0 || near_an_end(cut)) {
            desk.write(name, &whole[..cut]);
            let run = desk.feed(&format!("{line} --resume"), input);
            assert_eq!((run.status, desk.read(name)), (2, whole.clone()), "{flags}, cut at {cut}: {run:?}");
            assert!(run.out == summary || run.out.contains("not counted"), "{flags}, cut at {cut}: {run:?}");
        }
    }
}

#[test]
fn a_killed_sweep_goes_on_where_it_was() {
    let (desk, graphs) = (Desk::new(), graphs());
    let line = format!("{CONNECTED} --only winner=maker");
    let expected = desk.feed(&line, &graphs.join("\n")).out;
    let line = format!("{line} --output rows.csv --resume");
    for fed in [700, 900] {
        let mut child = start(&desk, &line);
        writeln!(child.stdin.as_ref().unwrap(), "{}", graphs[..fed].join("\n")).unwrap();
        let rows =
            crate::sweep::rows(&expected).into_iter().map(|row| row["number"].parse::<usize>().unwrap());
        let rows = format!("\"rows\":{},", rows.filter(|&number| number <= fed).count());
        let progress = desk.0.path().join("rows.csv.progress");
        wait_until(|| fs::read_to_string(&progress).is_ok_and(|text| text.contains(&rows)));
        desk.feed(&line, "C~\n").says(2, "another sweep is writing it");
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    let run = desk.feed(&format!("{line} --json"), &graphs.join("\n"));
    assert_fields(&serde_json::from_str(&run.out).unwrap(), json!({"games": 1024, "uncounted": 0}));
    assert_eq!(desk.read("rows.csv"), expected);
}

#[test]
fn the_file_of_another_sweep_is_left_alone() {
    let (desk, input) = (Desk::new(), "D??\nD~{\nD?{\nD^{\nD~w\n");
    for (before, after, other_input) in [
        ("", "", input),
        ("", "--resume --within 4", input),
        ("", "--resume --bias 1:2", input),
        ("", "--resume --format jsonl", input),
        ("", "--resume --only winner=maker", input),
        ("", "--resume", "D??\nD~{\n"),
        ("--only winner=maker", "--only winner=maker --resume", "D?_\nD~{\nD?{\nD^{\nD~w\n"),
        ("--only winner=unknown", "--only winner=unknown --resume", "D?_\nD~{\nD?{\nD^{\nD~w\n"),
        ("--shard 1/2", "--shard 2/2 --resume", input),
        ("--shard 1/4", "--shard 1/2 --resume", input),
        ("--shard 1/4 --only moves=4", "--shard 1/2 --only moves=4 --resume", input),
        ("", "--overwrite --proof rows.csv/proofs", input),
    ] {
        desk.feed(&format!("{CONNECTED} -o rows.csv --overwrite {before}"), input).says(0, "games");
        let old = desk.read("rows.csv");
        desk.feed(&format!("{CONNECTED} -o rows.csv {after}"), other_input).says(2, "rows.csv");
        assert_eq!(desk.read("rows.csv"), old, "{after}");
    }
    desk.write("list.g6", input);
    desk.run("sweep solve --board list.g6 --goal connected -o ./list.g6 --overwrite")
        .says(2, "also an input");
    desk.write("notes.csv", "my notes");
    desk.feed(&format!("{CONNECTED} -o notes.csv --resume"), input).says(2, "the file is unchanged");
    assert_eq!(desk.read("notes.csv"), "my notes");
}

#[test]
fn a_counterexample_stays_found() {
    let (desk, line) = (Desk::new(), format!("{CONNECTED} -o rows.csv --resume"));
    for _ in 0..2 {
        desk.feed(&format!("{line} --stop-at winner=maker"), "D??\nD~{\nD?{\n").says(1, "Game 2 met");
        assert_eq!(desk.read("rows.csv").lines().count(), 3);
    }
    desk.feed(&line, "D??\nD~{\nD?{\n").says(0, "3 games");
}

#[test]
fn rows_do_not_wait_for_the_input_and_a_closed_pipe_ends_the_sweep_quietly() {
    let desk = Desk::new();
    let mut child = start(&desk, CONNECTED);
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "D~{{").unwrap();
    let row = BufReader::new(child.stdout.take().unwrap()).lines().nth(1).unwrap().unwrap();
    assert!(row.contains("maker,4"), "{row}");
    // A process that another test is starting may hold the pipe open for a moment, so one row may not be enough.
    while writeln!(input, "D~w").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_on_standard_input_is_not_overwritten() {
    let desk = Desk::new();
    desk.write("all.g6", "C~\nD~{\n");
    let mut command = Command::new(env!("CARGO_BIN_EXE_posgame"));
    command.args(CONNECTED.split(' ')).args(["--only", "moves=4", "-o", "all.g6", "--overwrite"]);
    command.current_dir(&desk.0).stdin(fs::File::open(desk.0.path().join("all.g6")).unwrap());
    assert_eq!((command.output().unwrap().status.code(), desk.read("all.g6")), (Some(2), "C~\nD~{\n".into()));
}
