//! The parts of a sweep, for `posgame.sweeps` to drive with any executor.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use posgame::Error;
use posgame::graphs::Code;
use posgame::solver::Watch;
use posgame::sweep::{self, Cell, Codes, Event, Queue, Row, SweepJob, Task};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList, PyString, PyType};

use crate::errors::{parse, raise};
use crate::graph::{Graph, attach, labels};
use crate::json;
use crate::patience::interruptible;
use crate::player::Seats;

/// Games for one worker. It pickles.
#[pyclass(module = "posgame._core")]
pub struct Batch(sweep::Batch);

#[pymethods]
impl Batch {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        parse(text).map(Self)
    }

    /// The line of each game's graph in the stream.
    fn lines(&self) -> Vec<usize> {
        self.0.tasks().map(Task::line).collect()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (json(&self.0),))
    }
}

/// How to run a sweep's games. It pickles.
#[pyclass(frozen, module = "posgame._core")]
pub struct Plan(sweep::Plan, Arc<Watch>);

#[pymethods]
impl Plan {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        Ok(Self(parse(text)?, Arc::default()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (json(&self.0),))
    }

    /// Runs games for about so many `seconds`, with the memory shared among `workers`, or else the cores.
    fn run(
        &self,
        py: Python,
        batch: &Batch,
        seats: Seats,
        seconds: f64,
        workers: Option<usize>,
    ) -> PyResult<Batch> {
        let (mut plan, mut batch) = (self.0.clone(), batch.0.clone());
        let slice = Duration::from_secs_f64(seconds);
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        py.detach(|| plan.share_memory(workers.unwrap_or_else(cores)));
        if seats.is_empty() {
            return interruptible(py, Arc::clone(&self.1), move |watch| {
                plan.run(&mut batch, slice, watch, &mut |job, _, watch| job.run(Default::default(), watch));
                Batch(batch)
            });
        }
        let mut raised = None;
        py.detach(|| {
            plan.run(&mut batch, slice, &self.1, &mut |job, task, watch| {
                seats.run(job, task.line(), watch).unwrap_or_else(|error| {
                    watch.stop();
                    Err(Error::Sweep(raised.insert(error).to_string()))
                })
            });
        });
        raised.map_or(Ok(Batch(batch)), Err)
    }
}

/// An open sweep. Rows and failures go to the lists that it was given.
#[pyclass(module = "posgame._core")]
pub struct Sweep {
    /// The lock lets Python drop it on any thread.
    sweep: Option<Mutex<sweep::Sweep>>,
    queue: Queue,
    watch: Arc<Watch>,
    listener: Listener,
    /// What ended the input early. It is raised once the games before it are safe.
    raised: Raised,
    /// The batches to keep in flight.
    #[pyo3(get)]
    workers: usize,
}

type Raised = Arc<Mutex<Option<PyErr>>>;

struct Listener {
    rows: Option<Py<PyList>>,
    failures: Py<PyList>,
    /// The caller's labels, by the line of their graph in the stream.
    labels: Py<PyDict>,
    new_rows: Vec<(Row, usize)>,
    new_failures: Vec<String>,
    columns: Vec<Py<PyString>>,
}

#[pymethods]
impl Sweep {
    /// `blocks` gives lists of codes, each with the names of its vertices or None, in place of standard input.
    #[new]
    fn new(
        py: Python,
        job: &str,
        graphs: Vec<Py<Graph>>,
        blocks: Option<Py<PyIterator>>,
        rows: Option<Py<PyList>>,
        failures: Py<PyList>,
        labels: Py<PyDict>,
    ) -> PyResult<Self> {
        let (mut job, raised): (SweepJob, _) = (parse(job)?, Raised::default());
        attach(job.job.start_mut(), &graphs);
        let codes = blocks.map(|blocks| codes(blocks, Arc::clone(&raised)));
        let mut listener =
            Listener { rows, failures, labels, new_rows: vec![], new_failures: vec![], columns: vec![] };
        let sweep = py.detach(|| job.open(codes, None, &mut |event| listener.hear(event)));
        let sweep = sweep.map_err(|error| first(&raised).unwrap_or_else(|| raise(error)))?;
        listener.columns =
            sweep.plan.columns().iter().map(|name| PyString::intern(py, name).unbind()).collect();
        listener.deliver(py)?;
        let (workers, watch) = (sweep.workers, Arc::default());
        Ok(Self { sweep: Some(sweep.into()), queue: Queue::default(), watch, listener, raised, workers })
    }

    fn plan(&mut self) -> Option<Plan> {
        open(&mut self.sweep).map(|sweep| Plan(sweep.plan.clone(), Arc::clone(&self.watch)))
    }

    /// Whether the condition to stop was met.
    fn is_closed(&mut self) -> bool {
        open(&mut self.sweep).is_none_or(|sweep| sweep.sheet.is_closed())
    }

    /// The first line of the stream whose games may not all be done.
    fn line(&mut self) -> usize {
        open(&mut self.sweep).map_or(0, |sweep| sweep.sheet.line())
    }

    /// The next games to run, unless there are none until a batch comes back.
    fn take(&mut self, py: Python) -> Option<Batch> {
        let games = &mut open(&mut self.sweep)?.games;
        if self.queue.has_room(self.workers) {
            match py.detach(|| games.next()) {
                Some(Ok(tasks)) => self.queue.push(tasks),
                Some(Err(error)) => keep(&self.raised, raise(error)),
                None => {}
            }
        }
        self.queue.take(self.workers).map(Batch)
    }

    /// Takes back a batch that was run.
    fn give(&mut self, py: Python, batch: &mut Batch) -> PyResult<()> {
        let Some(sweep) = open(&mut self.sweep) else { return Ok(()) };
        self.queue.give(std::mem::take(&mut batch.0));
        let (finished, listener) = (self.queue.finished(), &mut self.listener);
        py.detach(|| sweep.sheet.enter(finished, &mut |event| listener.hear(event))).map_err(raise)?;
        listener.deliver(py)
    }

    /// The summary, as JSON and in words.
    fn finish(&mut self) -> PyResult<Option<(String, String)>> {
        if let Some(error) = first(&self.raised).filter(|_| !self.is_closed()) {
            return Err(error);
        }
        let summary = open(&mut self.sweep).map(|sweep| sweep.sheet.finish()).transpose().map_err(raise)?;
        Ok(summary.map(|summary| (json(&summary), summary.to_string())))
    }

    /// Ends the games on this machine, and lets go of the files.
    fn close(&mut self) {
        self.watch.stop();
        self.sweep = None;
    }
}

fn open(sweep: &mut Option<Mutex<sweep::Sweep>>) -> Option<&mut sweep::Sweep> {
    sweep.as_mut()?.get_mut().ok()
}

fn keep(raised: &Raised, error: PyErr) {
    raised.lock().expect("nothing panics under the lock").get_or_insert(error);
}

fn first(raised: &Raised) -> Option<PyErr> {
    raised.lock().expect("nothing panics under the lock").take()
}

fn codes(blocks: Py<PyIterator>, raised: Raised) -> Codes {
    let mut lines = 1..;
    Box::new(std::iter::from_fn(move || {
        let block =
            Python::attach(|py| Some(blocks.bind(py).clone().next()?.and_then(|block| block.extract())))?;
        Some(match block {
            Ok(block) => Ok(Vec::<(String, Option<Vec<String>>)>::into_iter(block)
                .zip(&mut lines)
                .filter_map(|((text, names), line)| Some((Code::new(line, &text)?, labels(names))))
                .collect()),
            Err(error) => {
                let cause = error.to_string();
                keep(&raised, error);
                Err(posgame::graphs::Error::File { file: "the graphs".into(), line: None, cause })
            }
        })
    }))
}

impl Listener {
    fn hear(&mut self, event: Event) {
        match event {
            Event::Row(row, task) if self.rows.is_some() => self.new_rows.push((row.clone(), task.line())),
            Event::Failure(message) => self.new_failures.push(message.into()),
            _ => {}
        }
    }

    fn deliver(&mut self, py: Python) -> PyResult<()> {
        self.new_failures.drain(..).try_for_each(|message| self.failures.bind(py).append(message))?;
        let Some(rows) = &self.rows else { return Ok(()) };
        for (row, line) in self.new_rows.drain(..) {
            let cells = PyDict::new(py);
            for (name, cell) in self.columns.iter().zip(row) {
                let value = match cell {
                    Cell::Empty => py.None(),
                    Cell::Text(text) => text.as_str().into_py_any(py)?,
                    Cell::Whole(whole) => whole.into_py_any(py)?,
                    Cell::Real(real) => real.into_py_any(py)?,
                    Cell::Flag(flag) => flag.into_py_any(py)?,
                };
                cells.set_item(name, value)?;
            }
            if let Some(labels) = self.labels.bind(py).get_item(line)? {
                cells.set_item("labels", labels)?;
            }
            rows.bind(py).append(cells)?;
        }
        Ok(())
    }
}
