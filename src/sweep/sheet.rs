//! Takes outcomes in order: counts them, filters them and writes their rows.

mod resume;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::file::Output;
use super::summary::{Counts, Question};
use super::{
    Cell, Condition, Crossing, Event, Existing, Format, Outcome, Plan, Row, Summary, SweepJob, Task,
};
use crate::Error;

/// The most work that a kill costs a sweep whose filter keeps few rows.
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// The receiving end of a sweep.
pub struct Sheet {
    plan: Plan,
    columns: Vec<String>,
    /// The places of the answer, `moves`, `interrupted`, `fault`, `promise_broken` and `holds`.
    places: [Option<usize>; 6],
    only: Vec<(usize, Condition)>,
    stop_at: Vec<(usize, Condition)>,
    format: Format,
    /// What a pipe still lacks of the header.
    header: String,
    file: Option<Output>,
    pipe: Option<Box<dyn Write + Send>>,
    resumes: bool,
    progress: Progress,
    saved: Instant,
    line: usize,
    /// The last failure and the last line written as graph6, since each graph may have many games.
    last: (String, usize),
}

/// How far a sweep has come. With a filter the rows cannot tell, so it is saved beside them.
#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// The number and the stamp of the last game.
    last: (u64, CompactString),
    /// The games that were passed.
    done: u64,
    summary: Summary,
    counts: Counts,
}

impl Sheet {
    pub(super) fn new(
        job: &SweepJob,
        plan: &Plan,
        pipe: Option<Box<dyn Write + Send>>,
    ) -> Result<Self, Error> {
        let columns = plan.columns();
        let place = |name: &str| columns.iter().position(|column| column == name);
        let placed = |conditions: &[Condition]| -> Result<Vec<_>, Error> {
            conditions
                .iter()
                .map(|condition| Ok((condition.place(&columns, &plan.job)?, condition.clone())))
                .collect()
        };
        let (only, stop_at) = (placed(&job.only)?, placed(&job.stop_at)?);
        let ending = job.output.as_ref().and_then(|path| path.extension()?.to_str());
        let format = job.format.or(job.output.as_deref().and_then(Format::of_path)).unwrap_or_default();
        let resumes = job.existing == Existing::Resume;
        for (wrong, cause) in [
            (format == Format::Graph6 && !plan.has_stream(), "graph6 output needs a stream of graphs"),
            (
                format == Format::Graph6 && resumes,
                "graph6 output holds too little to resume; use CSV or JSON Lines",
            ),
            (ending == Some("gz"), "rows are written as plain text; pipe them through gzip"),
            (resumes && job.output.is_none(), "there is no --output to resume"),
        ] {
            if wrong {
                return Err(Error::Sweep(cause.into()));
            }
        }
        Ok(Self {
            plan: plan.clone(),
            places: [plan.answer(), "moves", "interrupted", "fault", "promise_broken", "holds"].map(place),
            only,
            stop_at,
            format,
            header: format.header(&columns),
            columns,
            file: job.output.as_deref().map(|path| Output::open(path, job.existing)).transpose()?,
            pipe: pipe.filter(|_| job.output.is_none()),
            resumes,
            progress: Progress::default(),
            saved: Instant::now(),
            line: 0,
            last: Default::default(),
        })
    }

    /// Whether it wants no more: the condition to stop was met, or the reader left.
    pub fn is_closed(&self) -> bool {
        self.progress.summary.stopped_at.is_some() || self.progress.summary.cut_off
    }

    /// The games that were passed, with those of an earlier run.
    pub fn done(&self) -> u64 {
        self.progress.done
    }

    /// The line of the stream that it has come to. It is done with all earlier ones.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Takes the next games, and writes their rows at once.
    pub fn enter(
        &mut self,
        finished: Vec<(Task, Outcome)>,
        listen: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        let (mut text, mut fatal, mut last) = (Vec::new(), None, None);
        for (task, outcome) in finished {
            match outcome {
                _ if self.is_closed() => break,
                Outcome::Fatal(message) => {
                    fatal = Some(Error::Sweep(message));
                    break;
                }
                Outcome::Failed(message) => self.fail(message, listen),
                Outcome::Row(row) => {
                    self.count(&task, &row);
                    if self.stops(&task, &row) || meets(&self.only, &row) {
                        self.progress.summary.rows += 1;
                        self.show(&task, &row, &mut text);
                        listen(Event::Row(&row, &task));
                    }
                }
            }
            last = Some(task);
        }
        if let Some(task) = last {
            (self.progress.last, self.line) = ((task.number, task.stamp()), task.line);
        }
        // Old results stay until there is something to put in their place.
        if self.progress.summary.games > 0 {
            self.write(&text, self.saved.elapsed() > SAVE_EVERY || !text.is_empty())?;
        }
        fatal.map_or(Ok(()), Err)
    }

    /// Ends the output, and sums the sweep up.
    pub fn finish(&mut self) -> Result<Summary, Error> {
        if self.progress.summary.games > 0 || self.progress.summary.errors == 0 {
            self.write(&[], true)?;
        }
        self.file.take().iter().try_for_each(Output::sync)?;
        let tallies = self.progress.counts.tallies(|order, point| {
            let order = if self.plan.counts_vertices { format!("n={order}") } else { String::new() };
            format!("{order} {}", self.plan.label(point * self.plan.repeats())).trim().into()
        });
        let (crossings, question) = (Crossing::all(&tallies), Question::of(&self.plan.job));
        Ok(Summary { question, tallies, crossings, ..self.progress.summary.clone() })
    }

    fn fail(&mut self, message: String, listen: &mut dyn FnMut(Event)) {
        self.progress.done += 1;
        self.progress.summary.errors += 1;
        if message != self.last.0 {
            listen(Event::Failure(&message));
            self.last.0 = message;
        }
    }

    fn count(&mut self, task: &Task, row: &Row) {
        let [answer, moves, interrupted, fault, broken, holds] =
            self.places.map(|place| place.map(|at| &row[at]));
        let (answer, yes) = (answer.unwrap_or(&Cell::Empty), Some(&Cell::Flag(true)));
        let Progress { done, summary, counts, .. } = &mut self.progress;
        let order = match row[1] {
            Cell::Whole(order) if self.plan.counts_vertices => order,
            _ => 0,
        };
        counts.add(order, task.point / self.plan.repeats(), answer, moves);
        *done += 1;
        summary.games += 1;
        let open = matches!(answer, Cell::Text(word) if word == "unknown" || word == "unfinished");
        let faulty = fault.is_some_and(|fault| *fault != Cell::Empty);
        summary.errors += u64::from(faulty);
        summary.limited += u64::from(!faulty && (open || interrupted == yes));
        summary.refuted += u64::from(broken == yes || holds == Some(&Cell::Flag(false)));
    }

    fn stops(&mut self, task: &Task, row: &Row) -> bool {
        let stops = !self.stop_at.is_empty() && meets(&self.stop_at, row);
        if stops {
            self.progress.summary.stopped_at.get_or_insert(task.number);
        }
        stops
    }

    fn show(&mut self, task: &Task, row: &Row, text: &mut Vec<u8>) {
        match self.format {
            _ if self.file.is_none() && self.pipe.is_none() => {}
            Format::Graph6 if std::mem::replace(&mut self.last.1, task.line) == task.line => {}
            Format::Graph6 => text.extend(task.code.bytes().chain([b'\n'])),
            format => format.write(&self.columns, row, text),
        }
    }

    fn write(&mut self, text: &[u8], save: bool) -> Result<(), Error> {
        if let Some(file) = &mut self.file {
            file.write(&self.header, text)?;
            if save && !self.only.is_empty() && self.format != Format::Graph6 {
                file.save(&self.progress)?;
                self.saved = Instant::now();
            }
        } else if let Some(pipe) = &mut self.pipe {
            let header = std::mem::take(&mut self.header);
            match pipe
                .write_all(header.as_bytes())
                .and_then(|()| pipe.write_all(text))
                .and_then(|()| pipe.flush())
            {
                Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                    self.progress.summary.cut_off = true
                }
                written => written.map_err(|cause| Error::Write { path: "the rows".into(), cause })?,
            }
        }
        Ok(())
    }
}

fn meets(conditions: &[(usize, Condition)], row: &Row) -> bool {
    conditions.iter().all(|(place, condition)| condition.holds(&row[*place]))
}
