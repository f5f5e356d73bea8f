//! Many games, with a row for each: over a stream of graphs, a grid of parameters, or both.
//!
//! ```
//! use posgame::sweep::{Event, SweepJob};
//! use posgame::{GameSpec, Job, SolveJob};
//!
//! let job = Job::Solve(SolveJob::new(GameSpec::new("complete:N", "clique:3")));
//! let (grid, only) = (vec![('n', "3..6".parse()?)], vec!["winner=maker".parse()?]);
//! let mut orders = Vec::new();
//! let summary = SweepJob { grid, only, ..SweepJob::new(job) }.run(|event| {
//!     if let Event::Row(row, _) = event {
//!         orders.push(row[1].to_string());
//!     }
//! })?;
//! assert_eq!((summary.games, orders), (4, vec!["5".into(), "6".into()]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To use other machines, [open](SweepJob::open) the sweep and drive its parts: [`Games`] go into a [`Queue`],
//! which deals [`Batch`]es; a copy of the [`Plan`] runs each; and the [`Sheet`] takes what is finished.

mod columns;
mod condition;
mod crossing;
mod failure;
mod file;
mod games;
mod grid;
mod plan;
mod queue;
mod revision;
mod row;
mod sheet;
mod sources;
mod summary;
mod threads;
mod within;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use self::condition::Condition;
pub use self::crossing::Crossing;
pub use self::file::Existing;
pub use self::games::{Codes, Games, Task};
pub use self::grid::{Biases, Shard, Values};
pub use self::plan::{Outcome, Plan};
pub use self::queue::{Batch, Queue};
pub use self::row::{Cell, Format, Row};
pub use self::sheet::Sheet;
pub use self::summary::{Question, Summary, Tally, wilson};
pub use self::within::Within;
use crate::{Error, Job};

/// A request for many games. They run through the stream, then the grid, the biases and the seeds, of which
/// the last changes fastest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SweepJob {
    /// What to do with each game. A board or a target that is `-` or a file of graph6 or sparse6 codes is a
    /// stream. A record or a proof goes to a directory, and memory is shared among the workers.
    pub job: Job,
    /// Letters that stand for parameters in the game, as in `gnp:N,P`, and their values.
    #[serde(default)]
    pub grid: Vec<(char, Values)>,
    /// The biases, if not the job's.
    pub bias: Option<Biases>,
    /// The seeds of random graphs, if not `seed`.
    pub graph_seed: Option<Values>,
    /// The seeds, if not the job's.
    pub seed: Option<Values>,
    /// The bound on the moves in a search, if not the job's.
    pub within: Option<Within>,
    /// The version of the caller's own players, if it has any. Rows of another version are not resumed.
    pub revision: Option<String>,
    /// The share of the games to run.
    #[serde(default)]
    pub shard: Shard,
    /// Keeps only the rows that meet all of these.
    #[serde(default)]
    pub only: Vec<Condition>,
    /// Ends the sweep with the first row that meets all of these.
    #[serde(default)]
    pub stop_at: Vec<Condition>,
    /// The file for the rows.
    pub output: Option<PathBuf>,
    /// What to do if it holds something.
    #[serde(default)]
    pub existing: Existing,
    /// How rows are written. By default, as the ending of `output` says, or as CSV.
    pub format: Option<Format>,
    /// The games to run at a time. By default, one for each core.
    pub workers: Option<NonZeroUsize>,
}

/// What a sweep reports as it goes, in the order of its games.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A row that was kept, or found in the file of a resumed sweep, and its game.
    Row(&'a Row, &'a Task),
    /// A game that gave no row, as for a bad line. The sweep goes on.
    Failure(&'a str),
    /// The games that are done, and their total once it is known.
    Progress(u64, Option<u64>),
}

/// A sweep whose inputs and output are open.
pub struct Sweep {
    /// How to run a game.
    pub plan: Plan,
    /// The games that are left.
    pub games: Games,
    /// Where their rows go.
    pub sheet: Sheet,
    /// The games to run at a time.
    pub workers: usize,
}

impl SweepJob {
    /// The games of `job`'s stream, with no grid, filter or file.
    pub fn new(job: Job) -> Self {
        Self {
            job,
            grid: Vec::new(),
            bias: None,
            graph_seed: None,
            seed: None,
            within: None,
            revision: None,
            shard: Shard::default(),
            only: Vec::new(),
            stop_at: Vec::new(),
            output: None,
            existing: Existing::default(),
            format: None,
            workers: None,
        }
    }

    /// Runs every game on this machine.
    pub fn run(&self, mut listen: impl FnMut(Event)) -> Result<Summary, Error> {
        self.open(None, None, &mut listen)?.run(&mut listen)
    }

    /// Opens the inputs and the output, and passes the games that a resumed file holds. `codes` replaces
    /// standard input, and `out` takes the rows if no file does.
    pub fn open(
        &self,
        codes: Option<Codes>,
        out: Option<Box<dyn Write + Send>>,
        listen: &mut dyn FnMut(Event),
    ) -> Result<Sweep, Error> {
        let workers = crate::machine::threads_or_default(self.workers);
        let (plan, codes) = Plan::new(self, codes)?;
        let mut games = Games::new(&plan, self, codes);
        let mut sheet = Sheet::new(self, &plan, out)?;
        sheet.resume(&mut games, listen)?;
        Ok(Sweep { plan, games, sheet, workers })
    }
}

impl Sweep {
    /// Runs the games that are left on this machine.
    pub fn run(mut self, listen: &mut dyn FnMut(Event)) -> Result<Summary, Error> {
        self.plan.share_memory(self.workers);
        threads::run(&self.plan, self.games, &mut self.sheet, self.workers, listen)?;
        self.sheet.finish()
    }
}
