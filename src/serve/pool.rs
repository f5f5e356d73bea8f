//! The worker processes. One that is dropped is killed, so a request ends with its connection.

use std::io;
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::{Body, HttpBody, to_bytes};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::ask::Verb;
use super::worker::{Kind, Order, Tag};

/// The longest request. The record of a tree game on 10^6 vertices has 55 MB.
const BODY: usize = 100_000_000;
const UPLOAD: Duration = Duration::from_secs(20);
/// The requests that are worked on at once. Further ones wait.
const WORKERS: usize = 16;
const IDLE: usize = 8;
/// The searches that may run long at once. A further one gets the short time.
const LONG_SEARCHES: usize = 2;
const LONG_SEARCH: Duration = Duration::from_secs(120);
const SHORT_SEARCH: Duration = Duration::from_secs(2);

type Refusal = (StatusCode, String);

pub struct Pool {
    command: Box<dyn Fn() -> std::process::Command + Send + Sync>,
    /// The last to finish comes first, as it is the likeliest to remember the play.
    idle: Mutex<Vec<Worker>>,
    slots: Arc<Semaphore>,
    long_searches: Arc<Semaphore>,
}

struct Worker {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

/// A worker that is at a request.
struct Shift {
    pool: Arc<Pool>,
    worker: Worker,
    _permits: (OwnedSemaphorePermit, Option<OwnedSemaphorePermit>),
}

impl Pool {
    pub fn new(command: Box<dyn Fn() -> std::process::Command + Send + Sync>) -> Self {
        let [slots, long_searches] =
            [WORKERS, LONG_SEARCHES].map(|permits| Arc::new(Semaphore::new(permits)));
        Self { command, idle: Mutex::default(), slots, long_searches }
    }

    /// A line of JSON for each report of progress, and then one with the answer or the error.
    pub async fn answer(self: Arc<Self>, verb: Verb, body: Body) -> Result<Response, Refusal> {
        let too_long =
            || (StatusCode::PAYLOAD_TOO_LARGE, format!("a request has at most {} MB", BODY / 1_000_000));
        if body.size_hint().lower() > BODY as u64 {
            return Err(too_long());
        }
        let slot = self.slots.clone().acquire_owned().await.expect("the semaphore stays open");
        let body = tokio::time::timeout(UPLOAD, to_bytes(body, BODY)).await;
        let body =
            body.map_err(|_| (StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive".into()))?;
        let body = body.map_err(|_| too_long())?;

        let long =
            (verb == Verb::Values).then(|| self.long_searches.clone().try_acquire_owned().ok()).flatten();
        let order = Order {
            verb,
            bytes: body.len(),
            search: if long.is_some() { LONG_SEARCH } else { SHORT_SEARCH },
        };
        let worker = self.hire(&order, &body).await;
        let worker =
            worker.map_err(|cause| (StatusCode::INTERNAL_SERVER_ERROR, format!("no worker: {cause}")))?;
        let (kind, first, shift) = Shift { pool: self, worker, _permits: (slot, long) }.next().await;
        let rest = stream::unfold(shift, |shift| async {
            let (_, line, shift) = shift?.next().await;
            Some((line, shift))
        });
        let lines = stream::iter([first]).chain(rest).map(io::Result::Ok);
        let code = if kind == Kind::Error { StatusCode::BAD_REQUEST } else { StatusCode::OK };
        Ok((code, [(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
    }

    async fn hire(&self, order: &Order, body: &[u8]) -> io::Result<Worker> {
        let rested = std::iter::from_fn(|| self.idle.lock().expect("no holder panics").pop())
            .find_map(|mut worker| matches!(worker.process.try_wait(), Ok(None)).then_some(worker));
        let mut worker = rested.map_or_else(|| self.spawn(), Ok)?;
        worker.input.write_all((serde_json::to_string(order)? + "\n").as_bytes()).await?;
        worker.input.write_all(body).await?;
        worker.input.flush().await?;
        Ok(worker)
    }

    fn spawn(&self) -> io::Result<Worker> {
        let mut command = Command::from((self.command)());
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        Ok(Worker { process, input, output: BufReader::new(output) })
    }
}

impl Shift {
    /// The worker's next line, and the shift if more will follow.
    async fn next(mut self) -> (Kind, String, Option<Self>) {
        let Some((tag, line)) = self.read().await else {
            let line = r#"{"error":"the engine stopped on this request, which is a bug in posgame"}"#;
            return (Kind::Error, format!("{line}\n"), None);
        };
        if tag.kind == Kind::Progress {
            return (tag.kind, line, Some(self));
        }
        let mut idle = self.pool.idle.lock().expect("no holder panics");
        if !tag.spent && idle.len() < IDLE {
            idle.push(self.worker);
        }
        (tag.kind, line, None)
    }

    async fn read(&mut self) -> Option<(Tag, String)> {
        let (mut tag, mut line) = (String::new(), String::new());
        self.worker.output.read_line(&mut tag).await.ok()?;
        self.worker.output.read_line(&mut line).await.ok()?;
        serde_json::from_str(&tag).ok().zip(line.ends_with('\n').then_some(line))
    }
}
