//! Long calls that obey Ctrl-C.

use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use posgame::solver::Watch;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(50);
/// How long interrupted work may take to clear up. Work that takes longer ends by itself.
const GRACE: Duration = Duration::from_millis(500);

/// Does `work` on a thread of its own, since only the calling thread can run Python's signal handlers.
pub fn interruptible<T: Send + 'static>(
    py: Python,
    watch: Arc<Watch>,
    work: impl FnOnce(&Arc<Watch>) -> T + Send + 'static,
) -> PyResult<T> {
    let ((sender, receiver), watched) = (channel(), Arc::clone(&watch));
    thread::Builder::new().stack_size(8 << 20).spawn(move || sender.send(work(&watched)).ok())?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(POLL) {
                Ok(done) => return Ok(done),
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
