//! Long calls that obey Ctrl-C.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;
use std::{io, process, thread};

use posgame::solver::Watch;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(50);
/// How long interrupted work may take to clear up. Work that takes longer ends by itself.
const GRACE: Duration = Duration::from_millis(500);

type Helper = Sender<Box<dyn FnOnce() + Send>>;

thread_local! {
    /// This thread's idle helper, since a new one costs more than a small game, and the process that has it.
    static IDLE: Cell<Option<(u32, Helper)>> = const { Cell::new(None) };
}

fn helper() -> io::Result<Helper> {
    match IDLE.take() {
        Some((process, helper)) if process == process::id() => return Ok(helper),
        // A fork leaves the thread behind, perhaps with a lock of the channel.
        stale => std::mem::forget(stale),
    }
    let (helper, tasks): (Helper, _) = channel();
    thread::Builder::new().stack_size(8 << 20).spawn(move || tasks.into_iter().for_each(|task| task()))?;
    Ok(helper)
}

/// Does `work` on another thread, since only the calling thread can run Python's signal handlers.
pub fn interruptible<T: Send + 'static>(
    py: Python,
    watch: Arc<Watch>,
    work: impl FnOnce(&Arc<Watch>) -> T + Send + 'static,
) -> PyResult<T> {
    let ((sender, receiver), watched) = (channel(), Arc::clone(&watch));
    let helper = helper()?;
    helper.send(Box::new(move || drop(sender.send(work(&watched))))).ok();
    py.detach(move || {
        loop {
            match receiver.recv_timeout(POLL) {
                Ok(done) => {
                    IDLE.set(Some((process::id(), helper)));
                    return Ok(done);
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("posgame crashed; please report the call"));
                }
                Err(RecvTimeoutError::Timeout) => {
                    Python::attach(|py| py.check_signals()).inspect_err(|_| {
                        watch.stop();
                        receiver.recv_timeout(GRACE).ok();
                    })?
                }
            }
        }
    })
}
