//! A process that answers one request after another, each within the limits of time and memory.
//!
//! It reads an [`Order`] on one line and then the request. It writes pairs of lines: a [`Tag`] for the server,
//! and JSON for the page.

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use posgame_solver::Watch;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::ask::{Desk, Verb, worded};

/// The time for a request, besides that for its search.
const TIME: Duration = Duration::from_secs(30);
const MEMORY: u64 = 1 << 30;
/// A worker that holds more than this after a request is replaced.
const KEPT: u64 = MEMORY / 4;
const GLANCE: Duration = Duration::from_millis(25);
const GLANCES_TO_A_REPORT: u32 = 10;

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub verb: Verb,
    /// The length of the request.
    pub bytes: usize,
    /// The time for a search of the moves' values.
    pub search: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Progress,
    Answer,
    Error,
}

#[derive(Serialize, Deserialize)]
pub struct Tag {
    pub kind: Kind,
    /// Whether the worker should get no further request.
    pub spent: bool,
}

/// Answers the requests of a [`Server`](super::Server) on standard input, until that closes.
pub fn work() -> io::Result<()> {
    let (mut input, mut desk) = (io::stdin().lock(), Desk::default());
    loop {
        let mut line = String::new();
        if input.read_line(&mut line)? == 0 {
            return Ok(());
        }
        let order: Order = serde_json::from_str(&line)?;
        let mut body = vec![0; order.bytes];
        input.read_exact(&mut body)?;

        let (watch, (done, waiting)) = (Arc::new(Watch::default()), mpsc::channel::<()>());
        let answer = std::thread::scope(|scope| {
            let (order, watch, done) = (&order, &watch, done);
            scope.spawn(move || oversee(order, watch, waiting));
            let answer = desk.answer(order, body, watch);
            drop(done);
            answer
        });
        let spent = memory() > KEPT;
        match answer {
            Ok(answer) => say(Tag { kind: Kind::Answer, spent }, json!({ "answer": answer })),
            Err(why) => say(Tag { kind: Kind::Error, spent }, json!({ "error": worded(&why) })),
        }?;
    }
}

/// Reports progress until the work is done, and ends the process at a limit or if the server has gone.
fn oversee(order: &Order, watch: &Watch, done: mpsc::Receiver<()>) {
    let start = Instant::now();
    let time = TIME + if order.verb == Verb::Values { order.search } else { Duration::ZERO };
    for glance in (1..).take_while(|_| done.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout)) {
        let excess = match (start.elapsed() > time, memory() > MEMORY) {
            (true, _) => Some(format!("{} seconds", time.as_secs())),
            (_, true) => Some(format!("{} GiB of memory", MEMORY >> 30)),
            _ => None,
        };
        if let Some(limit) = excess {
            let error = format!("this needs more than {limit}, the page's limit; the command line has none");
            _ = say(Tag { kind: Kind::Error, spent: true }, json!({ "error": error }));
            std::process::exit(0);
        }
        let progress =
            json!({ "progress": { "seconds": start.elapsed().as_secs(), "positions": watch.nodes() } });
        if glance % GLANCES_TO_A_REPORT == 0
            && say(Tag { kind: Kind::Progress, spent: false }, progress).is_err()
        {
            std::process::exit(0);
        }
    }
}

fn say(tag: Tag, line: Value) -> io::Result<()> {
    io::stdout().lock().write_all(format!("{}\n{line}\n", json!(tag)).as_bytes())
}

fn memory() -> u64 {
    let (own, Ok(mut system)) = (Pid::from_u32(std::process::id()), System::new()) else { return 0 };
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, wanted);
    system.process(own).map_or(0, |process| process.memory())
}
