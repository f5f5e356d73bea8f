//! The command line: it builds a job, runs it and prints the result.

mod arguments;
mod check;
mod completions;
mod draw;
mod help;
mod play;
mod progress;
mod serve;
mod solve;
mod sweep;
mod values;
mod verify;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::graphs::{self, Input};
use crate::{Error, FileRead, PlayerList};
use clap::Parser;
use serde::Serialize;

use self::arguments::{Cli, Command, Style};

#[derive(Clone, Copy)]
enum Status {
    Answer = 0,
    Refuted = 1,
    BadInput = 2,
    Limit = 3,
}

/// Runs the command with these `arguments`, of which the first is its name, and gives its exit status.
/// `program` is the words that run it again, as the server does for its workers.
pub fn main(program: Vec<OsString>, arguments: impl IntoIterator<Item = OsString>) -> u8 {
    #[cfg(unix)]
    crate::machine::heed_limits(Status::Limit as i32);
    run(Cli::parse_from(arguments).command, program).unwrap_or_else(|error| complain(error.with_advice()))
        as u8
}

fn run(command: Command, program: Vec<OsString>) -> Result<Status, Error> {
    Ok(match command {
        Command::Play { play, explain, game } => play.run(game, explain)?,
        Command::Solve { solve, move_values, search } => solve.run(search, move_values)?,
        Command::Verify { verify, search } => verify.run(search)?,
        Command::Completions { shell } => print_bytes(&completions::script(shell)),
        Command::Draw(draw) => draw.run()?,
        Command::Serve(serve) => serve.run(program),
        Command::Check { files, style } => check::run(&files, style)?,
        Command::Sweep(sweep) => sweep.run()?,
        Command::List(style) => print(&PlayerList::default(), style, Status::Answer),
        Command::Graph { graph, format, seed } => {
            let input = Input::load(&graph, seed)?;
            FileRead::of("graph", &input).inspect(|read| _ = writeln!(io::stderr(), "{read}"));
            let Input { graph, labels, .. } = input;
            match format.write(&graph, &labels, io::stdout().lock()) {
                Err(graphs::Error::Write(error)) => failed_output(error, Status::Answer),
                written => written.map(|()| Status::Answer)?,
            }
        }
    })
}

fn print(result: &(impl Display + Serialize), style: Style, status: Status) -> Status {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = if style.json {
        serde_json::to_writer(&mut out, result).map_err(io::Error::from).and_then(|()| writeln!(out))
    } else {
        write!(out, "{result}")
    };
    written.and_then(|()| out.flush()).map_or_else(|error| failed_output(error, status), |()| status)
}

fn print_bytes(bytes: &[u8]) -> Status {
    io::stdout()
        .write_all(bytes)
        .map_or_else(|error| failed_output(error, Status::Answer), |()| Status::Answer)
}

/// A reader that closed the pipe has all that it wanted.
fn failed_output(error: io::Error, status: Status) -> Status {
    match error.kind() {
        io::ErrorKind::BrokenPipe => status,
        _ => complain(format!("cannot write the result: {error}")),
    }
}

fn complain(error: impl Display) -> Status {
    writeln!(io::stderr(), "error: {error}").ok();
    Status::BadInput
}
