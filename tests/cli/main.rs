//! The binary, run as people run it.

mod cells;
mod check;
mod commands;
mod draw;
mod exec;
mod help;
mod human;
mod hypergraphs;
#[cfg(unix)]
mod interrupt;
#[cfg(target_os = "linux")]
mod limits;
mod play;
mod resume;
mod rules;
mod solve;
mod strong;
mod sweep;
mod verify;

use std::fs;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

/// A scratch directory to run commands in.
struct Desk(TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Runs `posgame` with the words of `line`, and `input` on its standard input.
    fn feed(&self, line: &str, input: &str) -> Run {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_posgame"));
        command.args(shlex::split(line).unwrap()).current_dir(&self.0).write_stdin(input);
        let output = command.timeout(Duration::from_secs(120)).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().expect("it was not killed"), out, err }
    }

    fn run(&self, line: &str) -> Run {
        self.feed(line, "")
    }

    /// The JSON result of a command that ends with `status`.
    #[track_caller]
    fn json(&self, line: &str, status: i32) -> Value {
        let run = self.run(&format!("{line} --json"));
        assert_eq!(run.status, status, "{line}: {run:?}");
        serde_json::from_str(&run.out).unwrap()
    }

    fn write(&self, name: &str, text: impl ToString) {
        fs::write(self.0.path().join(name), text.to_string()).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn record(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }
}

impl Run {
    /// Asserts the exit status, and that standard output or standard error holds `text`.
    #[track_caller]
    fn says(&self, status: i32, text: &str) -> &Self {
        let found = self.out.contains(text) || self.err.contains(text);
        assert!(self.status == status && found, "expected status {status} and `{text}` in {self:#?}");
        self
    }
}

/// Asserts that `actual` has every field of `expected`.
#[track_caller]
fn assert_fields(actual: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(name), Some(value), "`{name}` in {actual}");
    }
}

/// K_4 with names for vertices.
const NAMED_K4: &str = "ann bob\nann cy\nann dee\nbob cy\nbob dee\ncy dee\n";
