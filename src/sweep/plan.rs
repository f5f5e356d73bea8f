//! From a game's place in a sweep to its job, and from the result to its row.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use posgame_graphs::Code;
use posgame_solver::Watch;
use serde::{Deserialize, Serialize};

use super::grid::substitute;
use super::sources::{Part, Sources};
use super::{Batch, Biases, Cell, Codes, Row, SweepJob, Task, Values, Within, columns};
use crate::{Error, GameSpec, Job, Report, Start};

/// What came of one game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Outcome {
    /// A result.
    Row(Row),
    /// An error in this game.
    Failed(String),
    /// An error that every game would have.
    Fatal(String),
}

/// What runs a job: [`Job::run`], with the caller's players if it has any.
type Runner<'a> = dyn FnMut(&Job, &Task, &Arc<Watch>) -> Result<Report, Error> + 'a;

/// All that a worker needs besides its games. It holds the graphs of files, and may be sent to another machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    pub(super) job: Job,
    pub(super) sources: Sources,
    pub(super) grid: Vec<(char, Values)>,
    pub(super) bias: Option<Biases>,
    graph_seed: Option<Values>,
    seed: Option<Values>,
    /// Whether N stands for the number of vertices of the stream's graph.
    pub(super) counts_vertices: bool,
    /// The bound on the moves, if it has a letter.
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<Within>,
}

/// A place in the grid.
#[derive(Default)]
struct Point<'a> {
    held: Option<(Part, &'a str)>,
    letters: Vec<(char, String)>,
    bias: Option<[u32; 2]>,
    graph_seed: Option<u64>,
    seed: Option<u64>,
}

impl Plan {
    pub(super) fn new(sweep: &SweepJob, codes: Option<Codes>) -> Result<(Self, Option<Codes>), Error> {
        let refuse = |cause: String| Err(Error::Sweep(cause));
        let SweepJob { mut job, mut grid, bias, graph_seed, seed, mut within, .. } = sweep.clone();
        match (bound(&mut job), within.is_some()) {
            (None, true) => return refuse("a play takes --max-moves, and not --within".into()),
            (Some(moves), _) if let Some(number) = within.take_if(|within| within.letter.is_none()) => {
                *moves = Some(number.at(0));
            }
            _ => {}
        }
        if [&seed, &graph_seed].into_iter().flatten().any(|seeds| !seeds.are_whole(u64::MAX)) {
            return refuse("a seed is a whole number below 2^64".into());
        }
        if match &job {
            Job::Play(play) => play.explain || play.maker == "human" || play.breaker == "human",
            Job::Solve(solve) | Job::Threshold(solve) => solve.move_values,
            Job::Verify(verify) => verify.player == "human",
        } {
            return refuse("`human`, --explain and --move-values are for single games".into());
        }
        let Start::Game(spec) = job.start_mut() else {
            return refuse("a sweep starts from empty boards, and not from a record".into());
        };
        if sweep.output.as_ref().is_some_and(|path| spec.reads(path)) {
            return refuse("the output file is also an input".into());
        }
        let (sources, codes) = Sources::open(spec, codes)?;

        let mut letters = Vec::from_iter(within.and_then(|within| within.letter));
        fill(&mut spec.clone(), |letter| {
            letters.push(letter);
            None
        });
        grid.iter_mut().for_each(|(letter, _)| letter.make_ascii_lowercase());
        let listed = |letter| grid.iter().filter(|(listed, _)| *listed == letter).count();
        let counts_vertices = sources.streamed.is_some() && listed('n') == 0 && letters.contains(&'n');
        for &letter in letters.iter().chain(grid.iter().map(|(letter, _)| letter)) {
            let name = letter.to_ascii_uppercase();
            match listed(letter) {
                0 if counts_vertices && letter == 'n' => {}
                0 => return refuse(format!("{name} needs values, as in --grid {name}=3..8")),
                1 if letters.contains(&letter) => {}
                1 => {
                    return refuse(format!(
                        "the game has no {name}; write it for a parameter, as in gnp:N,P"
                    ));
                }
                _ => return refuse(format!("{name} was given values twice")),
            }
        }
        let plan = Self { job, sources, grid, bias, graph_seed, seed, counts_vertices, within };
        if plan.points() == u64::MAX {
            return refuse("the grid has more than 2^64 points".into());
        }
        Ok((plan, codes))
    }

    /// The plan without what changes no row.
    pub(super) fn identity(&self) -> Self {
        let mut plan = self.clone();
        if let Some((memory, threads)) = resources(&mut plan.job) {
            (*memory, *threads) = (None, None);
        }
        plan
    }

    /// Gives each search one thread, so that its result repeats, and a worker's share of the memory.
    pub fn share_memory(&mut self, workers: usize) {
        if let Some((memory, threads)) = resources(&mut self.job) {
            *memory = Some((crate::machine::memory_or_default(*memory) / workers) as u64);
            *threads = Some(NonZeroUsize::MIN);
        }
    }

    /// The names of a row's cells.
    pub fn columns(&self) -> Vec<String> {
        let letters = self.grid.iter().map(|&(letter, _)| letter);
        let letters = self.counts_vertices.then_some('n').into_iter().chain(letters).map(String::from);
        let result = columns::names(&self.job).0.into_iter().map(String::from);
        ["number".into()].into_iter().chain(letters).chain(result).chain(["sweep".into()]).collect()
    }

    /// The column that a summary counts.
    pub(super) fn answer(&self) -> &'static str {
        columns::names(&self.job).1
    }

    pub(super) fn has_stream(&self) -> bool {
        self.sources.streamed.is_some()
    }

    /// The points that differ only in their seeds.
    pub(super) fn repeats(&self) -> u64 {
        [&self.graph_seed, &self.seed].into_iter().flatten().map(Values::count).fold(1, u64::saturating_mul)
    }

    /// The games for each graph of the stream.
    pub(super) fn points(&self) -> u64 {
        let held = self.sources.held.iter().map(|(_, codes)| codes.len() as u64);
        let letters = self.grid.iter().map(|(_, values)| values.count());
        held.chain(letters)
            .chain(self.bias.iter().map(Biases::count))
            .fold(self.repeats(), u64::saturating_mul)
    }

    fn point(&self, mut index: u64) -> Point<'_> {
        let mut next = |count: u64| {
            let digit = index % count;
            index /= count;
            digit
        };
        let [seed, graph_seed] = [&self.seed, &self.graph_seed]
            .map(|seeds| seeds.as_ref().and_then(|seeds| seeds.get(next(seeds.count())).parse().ok()));
        let bias = self.bias.as_ref().map(|biases| biases.get(next(biases.count())));
        let letters =
            self.grid.iter().rev().map(|(letter, values)| (*letter, values.get(next(values.count()))));
        let mut letters = Vec::from_iter(letters);
        letters.reverse();
        let held = self.sources.held.as_ref();
        let held = held.map(|(part, codes)| (*part, codes[next(codes.len() as u64) as usize].as_str()));
        Point { held, letters, bias, graph_seed: graph_seed.or(seed), seed }
    }

    /// A point of the grid without its seeds, such as `n=20 p=0.5`.
    pub(super) fn label(&self, point: u64) -> String {
        let Point { held, letters, bias, .. } = self.point(point);
        let letters = letters.iter().map(|(letter, value)| format!("{letter}={value}"));
        let bias = bias.filter(|_| self.bias.as_ref().is_some_and(|biases| biases.count() > 1));
        let words = held.map(|(_, code)| [Code::prefix(code), code].concat()).into_iter().chain(letters);
        Vec::from_iter(words.chain(bias.map(|[p, q]| format!("bias={p}:{q}")))).join(" ")
    }

    /// Runs the first games of `batch`, until the `slice` of time is spent or `watch` is stopped.
    pub fn run(&self, batch: &mut Batch, slice: Duration, watch: &Arc<Watch>, runner: &mut Runner) {
        let (start, width) = (Instant::now(), self.columns().len());
        for (_, task) in &batch.tasks {
            let outcome = catch_unwind(AssertUnwindSafe(|| self.outcome(task, width, watch, runner)));
            // A row for a game that was called off would stand in the file for good.
            if watch.is_stopped() {
                break;
            }
            let bug = || Outcome::Failed(self.locate(task, "posgame crashed; please report the command"));
            batch.outcomes.push(outcome.unwrap_or_else(|_| bug()));
            batch.late = start.elapsed() > slice;
            if batch.late {
                break;
            }
        }
    }

    pub(super) fn outcome(
        &self,
        task: &Task,
        width: usize,
        watch: &Arc<Watch>,
        runner: &mut Runner,
    ) -> Outcome {
        let mut point = self.point(task.point);
        if self.counts_vertices {
            point.letters.insert(0, ('n', Code::vertices(&task.code).unwrap_or(0).to_string()));
        }
        let mut job = self.job.clone();
        let result = self.prepare(&mut job, task, &point).and_then(|()| runner(&job, task, watch));
        match (result, job.start()) {
            (Ok(report), Start::Game(spec)) => {
                let mut row = Row::with_capacity(width);
                row.push(task.number.into());
                row.extend(point.letters.iter().map(|(_, value)| Cell::parse(value)));
                columns::fill(&mut row, spec, &report);
                row.push(Cell::Text(task.stamp()));
                Outcome::Row(row)
            }
            (Ok(_), _) => unreachable!("a sweep starts from a game"),
            (Err(error), _) => self.failure(task, &error),
        }
    }

    fn prepare(&self, job: &mut Job, task: &Task, point: &Point) -> Result<(), Error> {
        let value = |letter| Some(point.letters.iter().find(|(listed, _)| *listed == letter)?.1.as_str());
        if let Some((within, moves)) = self.within.zip(bound(job)) {
            let whole = within.letter.and_then(|letter| value(letter)?.parse().ok());
            *moves = Some(within.at(whole.ok_or(Error::Sweep("--within needs whole numbers".into()))?));
        }
        if let Start::Game(spec) = job.start_mut() {
            if !point.letters.is_empty() {
                fill(spec, value);
            }
            let streamed = self.sources.streamed.map(|part| (part, task.code.as_str()));
            streamed
                .into_iter()
                .chain(point.held)
                .for_each(|(part, code)| part.name(spec, Code::prefix(code), code));
            if let Some(part) = self.sources.streamed.filter(|_| !task.labels.is_plain()) {
                part.label(spec, &task.labels)?;
            }
            spec.bias = point.bias.or(spec.bias);
            spec.graph_seed = point.graph_seed.unwrap_or(spec.graph_seed);
        }
        match job {
            Job::Play(job) => {
                job.seed = point.seed.unwrap_or(job.seed);
                file_in(&mut job.record, task, "json")
            }
            Job::Solve(job) | Job::Threshold(job) => {
                job.brief = true;
                file_in(&mut job.record, task, "json").and_then(|()| file_in(&mut job.proof, task, "proof"))
            }
            Job::Verify(job) => {
                job.seed = point.seed.unwrap_or(job.seed);
                file_in(&mut job.record, task, "json").and_then(|()| file_in(&mut job.proof, task, "proof"))
            }
        }
    }
}

/// The memory and the threads of a job that searches.
fn resources(job: &mut Job) -> Option<(&mut Option<u64>, &mut Option<NonZeroUsize>)> {
    match job {
        Job::Play(_) => None,
        Job::Solve(job) | Job::Threshold(job) => Some((&mut job.memory, &mut job.threads)),
        Job::Verify(job) => Some((&mut job.memory, &mut job.threads)),
    }
}

/// The bound on the moves in a job that searches.
fn bound(job: &mut Job) -> Option<&mut Option<usize>> {
    match job {
        Job::Play(_) => None,
        Job::Solve(job) | Job::Threshold(job) => Some(&mut job.within),
        Job::Verify(job) => Some(&mut job.within),
    }
}

/// Puts values for the letters in the words of a game. The ends of a path are labels, and a code is a code.
fn fill<'a>(spec: &mut GameSpec, mut value: impl FnMut(char) -> Option<&'a str>) {
    let classic = spec.game.as_mut().filter(|word| posgame_game::Classic::named(word).is_some());
    for word in [&mut spec.board, &mut spec.goal].into_iter().chain(classic) {
        let is_file =
            spec.graphs.iter().any(|graphs| graphs.contains_key(word.strip_prefix("copy:").unwrap_or(word)));
        if !is_file && !word.contains("g6:") && !word.starts_with("hamilton-path") {
            *word = substitute(word, &mut value);
        }
    }
}

/// Turns the directory at `path` into this game's file in it.
fn file_in(path: &mut Option<PathBuf>, task: &Task, ending: &str) -> Result<(), Error> {
    let Some(path) = path else { return Ok(()) };
    std::fs::create_dir_all(&path).map_err(|cause| Error::Write { path: path.clone(), cause })?;
    path.push(format!("{}-{}.{ending}", task.number, task.stamp()));
    Ok(())
}
