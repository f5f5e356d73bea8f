//! `posgame sweep`: the flags of one game, and those that multiply it.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use crate::sweep::{Biases, Condition, Event, Existing, Format, Shard, SweepJob, Values, Within};
use crate::{Error, Job};
use clap::{Arg, Args, Subcommand};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use super::arguments::{Game, Style};
use super::help::{self, usage, with_streams};
use super::values::one_of;
use super::{Status, complain, play::Play, print, solve::Solve, verify::Verify};

#[derive(Subcommand)]
pub enum Sweep {
    /// Play each game once
    #[command(override_usage = usage("sweep play"), after_help = with_streams(help::SWEEP_PLAY))]
    Play(Swept<Play>),
    /// Solve each game
    #[command(override_usage = usage("sweep solve"), after_help = with_streams(help::SWEEP_SOLVE))]
    Solve(Swept<Bounded<Solve>>),
    /// Verify one player in each game
    #[command(override_usage = usage("sweep verify"), after_help = with_streams(help::SWEEP_VERIFY))]
    Verify(Swept<Bounded<Verify>>),
}

#[derive(Args)]
#[command(mut_args = reword)]
pub struct Swept<One: Args> {
    #[command(flatten)]
    one: One,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    many: Many,
}

#[derive(Args)]
pub struct Bounded<Search: Args> {
    /// Ask whether Maker (Red) wins within this many moves, such as 9, N-1 or N/2+1
    #[arg(long, value_name = "K")]
    within: Option<Within>,
    #[command(flatten)]
    search: Search,
}

/// Says what a flag of one game means in a sweep.
fn reword(flag: Arg) -> Arg {
    match flag.get_id().as_str() {
        "record" | "proof" => flag.value_name("DIR").help("Write a file for each game, for `posgame check`"),
        "memory" => {
            flag.help("The most memory for all workers' tables [default: half of what is free, at most 8GiB]")
        }
        "time_limit" => flag.help("The time for each game"),
        "json" => flag.help("Write JSON Lines, and the summary as JSON"),
        _ => flag,
    }
}

#[derive(Args)]
struct Many {
    /// The values of N, as in complete:N
    #[arg(long, value_name = "VALUES", help_heading = "The grid")]
    n: Option<Values>,
    /// The values of P, as in gnp:100,P
    #[arg(long, value_name = "VALUES", help_heading = "The grid")]
    p: Option<Values>,
    /// The values of any letter, such as K=3..5 for clique:K
    #[arg(long, value_name = "LETTER=VALUES", value_parser = letter, help_heading = "The grid")]
    grid: Vec<(char, Values)>,
    /// The biases, such as 1:2, 1:1,2:1 or 1:1..5 [default: the game's]
    #[arg(long = "bias", value_name = "P:Q", help_heading = "The grid")]
    biases: Option<Biases>,
    /// The seeds [default: 0]
    #[arg(long = "seed", alias = "seeds", value_name = "VALUES", help_heading = "The grid")]
    seeds: Option<Values>,
    /// The seeds of random graphs [default: --seed]
    #[arg(long = "graph-seed", value_name = "VALUES", help_heading = "The grid")]
    graph_seeds: Option<Values>,
    /// Run only the games whose number is I modulo N
    #[arg(long, value_name = "I/N", help_heading = "The grid")]
    shard: Option<Shard>,
    /// The games to run at a time [default: one for each core]
    #[arg(long, short = 'j', visible_aliases = ["threads", "jobs"], value_name = "N", help_heading = "The grid")]
    workers: Option<NonZeroUsize>,
    /// Keep only rows such as winner=breaker or 'moves>9'; may be repeated
    #[arg(long, visible_alias = "filter", value_name = "CONDITION", help_heading = "The rows")]
    only: Vec<Condition>,
    /// Stop after the first row that meets this; may be repeated
    #[arg(long, value_name = "CONDITION", help_heading = "The rows")]
    stop_at: Vec<Condition>,
    /// How rows are written [default: by the ending of --output, or csv]
    #[arg(long, value_parser = one_of([Format::Csv, Format::Jsonl, Format::Graph6]), help_heading = "The rows")]
    format: Option<Format>,
    /// Write the rows to this file, and the summary to standard output
    #[arg(long, short, value_name = "FILE", help_heading = "The rows")]
    output: Option<PathBuf>,
    /// Go on after the last row of the output file, if there is one
    #[arg(long, requires = "output", help_heading = "The rows")]
    resume: bool,
    /// Replace the output file
    #[arg(long, requires = "output", conflicts_with = "resume", help_heading = "The rows")]
    overwrite: bool,
    /// Print the summary in place of the rows
    #[arg(long, help_heading = "The rows")]
    summary: bool,
}

impl Sweep {
    pub(super) fn run(self) -> Result<Status, Error> {
        match self {
            Self::Play(Swept { one, game, many }) => {
                many.run(one.style, Job::Play(one.job(game.spec())), None)
            }
            Self::Solve(Swept { one: Bounded { within, search }, game, many }) => {
                let kind = if search.threshold { Job::Threshold } else { Job::Solve };
                many.run(search.style, kind(search.job(game.spec())), within)
            }
            Self::Verify(Swept { one: Bounded { within, search }, game, many }) => {
                many.run(search.style, Job::Verify(search.job(game.spec())), within)
            }
        }
    }
}

impl Many {
    fn run(mut self, style: Style, job: Job, within: Option<Within>) -> Result<Status, Error> {
        self.output.take_if(|path| path.as_os_str() == "-");
        let prints_rows = !self.summary && self.output.is_none();
        let bar = progress_bar(prints_rows);
        let listen = &mut |event: Event| match event {
            Event::Row(..) => {}
            Event::Failure(message) => bar.suspend(|| _ = complain(message)),
            Event::Progress(done, total) => bar.update(|state| {
                state.set_pos(done);
                total.into_iter().for_each(|total| state.set_len(total));
            }),
        };
        let rows = prints_rows.then(|| Box::new(io::stdout()) as _);
        let summary = SweepJob { within, ..self.job(style, job) }
            .open(None, rows, listen)
            .and_then(|sweep| sweep.run(listen));
        bar.finish_and_clear();
        let summary = summary?;
        // A source that failed must not pass for one without a counterexample.
        if summary.games + summary.errors + summary.uncounted == 0 && !summary.cut_off {
            writeln!(io::stderr(), "warning: no game was run, since the stream or the shard has none").ok();
        }
        let status = match () {
            () if summary.errors > 0 => Status::BadInput,
            () if summary.refuted > 0 || summary.stopped_at.is_some() => Status::Refuted,
            () if summary.limited > 0 => Status::Limit,
            () => Status::Answer,
        };
        if prints_rows && io::stderr().is_terminal() && !summary.cut_off {
            write!(io::stderr(), "{summary}").ok();
        }
        Ok(if prints_rows { status } else { print(&summary, style, status) })
    }

    fn job(self, style: Style, job: Job) -> SweepJob {
        let named =
            [('n', self.n), ('p', self.p)].into_iter().filter_map(|(letter, values)| Some((letter, values?)));
        let by_ending = self.output.as_deref().and_then(Format::of_path);
        SweepJob {
            grid: named.chain(self.grid).collect(),
            bias: self.biases,
            graph_seed: self.graph_seeds,
            seed: self.seeds,
            shard: self.shard.unwrap_or_default(),
            only: self.only,
            stop_at: self.stop_at,
            output: self.output,
            existing: match (self.resume, self.overwrite) {
                (true, _) => Existing::Resume,
                (_, true) => Existing::Overwrite,
                _ => Existing::Refuse,
            },
            format: self.format.or(by_ending).or(style.json.then_some(Format::Jsonl)),
            workers: self.workers,
            ..SweepJob::new(job)
        }
    }
}

/// A bar on a terminal, unless the rows go there too.
fn progress_bar(prints_rows: bool) -> ProgressBar {
    if prints_rows && io::stdout().is_terminal() || !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let left = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, ", {:.1} a second", state.per_sec());
        if let Some(total) = state.len() {
            let _ = write!(out, "; {} in all, {} to go", HumanCount(total), HumanDuration(state.eta()));
        }
    };
    let style = ProgressStyle::with_template("{elapsed_precise} {wide_bar} {human_pos} games{left}");
    let bar =
        ProgressBar::no_length().with_style(style.expect("the template is valid").with_key("left", left));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

fn letter(text: &str) -> Result<(char, Values), String> {
    let split = text.split_once('=').and_then(|(letter, values)| Some((letter.parse().ok()?, values)));
    let (letter, values) = split.ok_or("expected a letter and its values, such as K=3..5")?;
    Ok((letter, values.parse()?))
}
