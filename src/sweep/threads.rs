//! A sweep on the cores of this machine.

use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use posgame_game::BySide;
use posgame_solver::Watch;

use super::{Event, Games, Plan, Queue, Sheet};
use crate::Error;

/// How long a worker keeps a batch.
const SLICE: Duration = Duration::from_millis(5);

#[derive(Default)]
struct State {
    queue: Queue,
    /// How the input ended, once it has.
    input: Option<Result<(), Error>>,
    closed: bool,
}

/// The state, and a signal for each kind of thread that waits on it.
#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    room: Condvar,
    work: Condvar,
    outcome: Condvar,
}

/// Runs every game, while the calling thread fills `sheet`.
pub fn run(
    plan: &Plan,
    games: Games,
    sheet: &mut Sheet,
    workers: usize,
    listen: &mut dyn FnMut(Event),
) -> Result<(), Error> {
    let (shared, watch) = (Arc::new(Shared::default()), Arc::new(Watch::default()));
    // Nobody waits for the reader, which may be stuck on a pipe when the sweep ends early.
    let (reader, total) = (Arc::clone(&shared), games.total);
    thread::spawn(move || reader.read(games, workers));
    thread::scope(|scope| {
        let spawn = |_| {
            let worker = thread::Builder::new().stack_size(8 << 20);
            worker.spawn_scoped(scope, || shared.work(plan, workers, &watch)).map(drop)
        };
        let spawned = (0..workers).try_for_each(spawn);
        let spawned =
            spawned.map_err(|cause| Error::Sweep(format!("cannot start {workers} workers: {cause}")));
        let written = spawned.and_then(|()| shared.write(sheet, total, listen));
        shared.lock().closed = true;
        watch.stop();
        shared.room.notify_all();
        shared.work.notify_all();
        written
    })
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no game runs under the lock")
    }

    /// Waits on `signal` until `attempt` succeeds or the sweep is closed.
    fn wait<T>(&self, signal: &Condvar, mut attempt: impl FnMut(&mut State) -> Option<T>) -> Option<T> {
        let mut state = self.lock();
        while !state.closed {
            if let Some(found) = attempt(&mut state) {
                return Some(found);
            }
            state = signal.wait(state).expect("no game runs under the lock");
        }
        None
    }

    fn read(&self, games: Games, workers: usize) {
        let mut input = Ok(());
        for tasks in games {
            let Ok(tasks) = tasks.map_err(|error| input = Err(error)) else { break };
            self.lock().queue.push(tasks);
            self.work.notify_all();
            if self.wait(&self.room, |state| state.queue.has_room(workers).then_some(())).is_none() {
                break;
            }
        }
        self.lock().input = Some(input);
        self.outcome.notify_one();
    }

    fn work(&self, plan: &Plan, workers: usize, watch: &Arc<Watch>) {
        while let Some(mut batch) = self.wait(&self.work, |state| state.queue.take(workers)) {
            plan.run(&mut batch, SLICE, watch, &mut |job, _, watch| job.run(BySide::new(None, None), watch));
            let unfinished = batch.outcomes.len() < batch.tasks.len();
            self.lock().queue.give(batch);
            self.outcome.notify_one();
            if unfinished {
                self.work.notify_all();
            }
        }
    }

    fn write(
        &self,
        sheet: &mut Sheet,
        total: Option<u64>,
        listen: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        let next = |state: &mut State| {
            let finished = state.queue.finished();
            (!finished.is_empty() || state.queue.is_empty() && state.input.is_some()).then_some(finished)
        };
        while !sheet.is_closed() {
            let finished = self.wait(&self.outcome, next).unwrap_or_default();
            if finished.is_empty() {
                return self.lock().input.take().unwrap_or(Ok(()));
            }
            self.room.notify_one();
            sheet.enter(finished, listen)?;
            let known = || {
                let state = self.lock();
                state.input.is_some().then(|| sheet.done() + state.queue.len() as u64)
            };
            listen(Event::Progress(sheet.done(), total.or_else(known)));
        }
        Ok(())
    }
}
