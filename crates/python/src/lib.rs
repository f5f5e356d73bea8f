//! `posgame._core`. Jobs come in and results go out as JSON, so new options need no code here.

mod errors;
mod graph;
mod patience;
mod player;
mod sweep;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use posgame::game::{Element, WinningSet};
use posgame::graphs::Labels;
use posgame::{Drawing, GameSummary, Job, Report, Snapshot, Start};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;

use crate::errors::{InputError, parse, raise};
use crate::graph::{Graph, attach};
use crate::patience::interruptible;
use crate::player::Seats;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A result as JSON and in words, and the names of the board's vertices and of the target's.
type Answer = (String, String, Option<Vec<String>>, Option<Vec<String>>);

/// A play's claims, and its witness and embedding if it has them, as native 32-bit numbers. Python unpacks them
/// on demand, since they may be millions.
type Trace = [Option<Py<PyBytes>>; 3];

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a result is plain data")
}

fn names(labels: &Labels) -> Option<Vec<String>> {
    Some((0..labels.count()? as u32).map(|v| labels.show(v).to_string()).collect())
}

fn answer(result: &(impl Serialize + ToString), game: &GameSummary) -> Answer {
    (json(result), result.to_string(), names(&game.labels), names(&game.target_labels))
}

fn trace(py: Python, claims: &[Element], witness: Option<&WinningSet>) -> Trace {
    let ends = |elements: &[Element]| {
        Vec::from_iter(elements.iter().map(|element| element.ends().map(u32::to_ne_bytes)))
    };
    let pack = |elements| PyBytes::new(py, ends(elements).as_flattened().as_flattened()).unbind();
    let embedding = witness.and_then(|witness| witness.embedding.as_ref()).map(|vertices| {
        PyBytes::new(py, Vec::from_iter(vertices.iter().map(|v| v.to_ne_bytes())).as_flattened()).unbind()
    });
    [Some(pack(claims)), witness.map(|witness| pack(&witness.elements)), embedding]
}

/// Runs a job on one game.
#[pyfunction]
fn run(
    py: Python,
    job: &str,
    graphs: Vec<Py<Graph>>,
    seats: Seats,
) -> PyResult<(Answer, Option<Trace>, Option<String>)> {
    let mut job: Job = py.detach(|| parse(job))?;
    attach(job.start_mut(), &graphs);
    let report = if seats.is_empty() {
        interruptible(py, Arc::default(), move |watch| job.run(Default::default(), watch))?
    } else {
        py.detach(|| seats.run(&job, 0, &Arc::default()))?
    };
    let report = report.map_err(raise)?;
    let trace = match &report {
        Report::Play(play) => Some(trace(py, &play.claims, play.witness.as_ref())),
        _ => None,
    };
    Ok((answer(&report, report.game()), trace, Snapshot::of(&report).as_ref().map(json)))
}

/// The picture of a snapshot, as TikZ or else as SVG.
#[pyfunction]
fn draw(snapshot: &str, drawing: &str, ply: Option<usize>, tikz: bool) -> PyResult<String> {
    let scene = parse::<Snapshot>(snapshot)?.draw(&parse(drawing)?, ply).map_err(raise)?;
    Ok(if tikz { scene.tikz().to_string() } else { scene.svg().to_string() })
}

/// The picture of a start after some further claims, as SVG and as TikZ.
#[pyfunction]
fn draw_start(
    py: Python,
    start: &str,
    graphs: Vec<Py<Graph>>,
    claims: Vec<String>,
    drawing: &str,
) -> PyResult<(String, String)> {
    let (mut start, drawing): (Start, Drawing) = (parse(start)?, parse(drawing)?);
    attach(&mut start, &graphs);
    let draw = move |_: &_| {
        let scene = drawing.of_start(&start, &Vec::from_iter(claims.iter().map(String::as_str)))?;
        Ok((scene.svg().to_string(), scene.tikz().to_string()))
    };
    interruptible(py, Arc::default(), draw)?.map_err(raise)
}

/// Checks a record or a proof.
#[pyfunction]
fn check(py: Python, path: PathBuf) -> PyResult<Answer> {
    let result = interruptible(py, Arc::default(), move |_| posgame::check(&path))?.map_err(raise)?;
    Ok(answer(&result, &result.game))
}

/// The bytes in a size such as `500MB`.
#[pyfunction]
fn size(text: &str) -> PyResult<u64> {
    parse_size::parse_size(text)
        .map_err(|_| InputError::new_err(format!("`{text}` is not a size such as 500MB")))
}

/// The 95% Wilson score interval for a chance that came true in `hits` of so many `trials`.
#[pyfunction]
fn wilson(hits: u64, trials: u64) -> PyResult<(f64, f64)> {
    let interval = (hits <= trials).then(|| posgame::sweep::wilson(hits, trials).into());
    interval.ok_or_else(|| InputError::new_err("there are more hits than trials"))
}

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python, program: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| posgame::cli::main(program, arguments))
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::graph::Graph;
    #[pymodule_export]
    use super::player::Board;
    #[pymodule_export]
    use super::sweep::{Batch, Plan, Sweep};
    #[pymodule_export]
    use super::{check, draw, draw_start, main, run, size, wilson};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
