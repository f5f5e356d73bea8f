//! A sweep's games in order, each with its stamp.

use std::collections::VecDeque;

use compact_str::{CompactString, format_compact};
use posgame_graphs::{Code, Labels};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Plan, Shard, SweepJob, revision};
use crate::Error;

/// The version of the rows, with which each stamp begins.
pub const VERSION: &str = "v1";
/// The most games in a block, and the most bytes of their codes.
const BLOCK: (usize, usize) = (4096, 1 << 20);

/// Graph6 or sparse6 codes with the labels of their vertices, in the blocks in which they arrive.
pub type Codes = Box<dyn Iterator<Item = Result<Vec<(Code, Labels)>, posgame_graphs::Error>> + Send>;

/// One game of a sweep.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    /// Its place among the games of all shards, counted from 1.
    pub(super) number: u64,
    /// Its graph in the stream.
    pub(super) line: usize,
    pub(super) code: CompactString,
    pub(super) labels: Labels,
    /// Its place in the grid.
    pub(super) point: u64,
    /// A digest of the job and of the stream so far, so that even a graph without a row leaves its mark.
    digest: u64,
}

impl Task {
    /// The line of its graph in the stream, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What shows a row to be this game's, in this sweep.
    pub(super) fn stamp(&self) -> CompactString {
        format_compact!("{VERSION}-{:012x}", self.digest >> 16)
    }
}

/// The games of a shard, in blocks. It waits for input only when it has no game to give.
pub struct Games {
    codes: Option<Codes>,
    arrived: VecDeque<(Code, Labels)>,
    /// The last game that was counted.
    last: Task,
    points: u64,
    shard: Shard,
    /// The number of games, unless a stream decides it.
    pub(super) total: Option<u64>,
}

impl Games {
    pub(super) fn new(plan: &Plan, job: &SweepJob, codes: Option<Codes>) -> Self {
        // Without a filter, row numbers tell shards apart, and their rows are those of the whole sweep.
        let selection = (!job.only.is_empty()).then_some((&job.only, job.shard));
        let identity = (plan.identity(), selection, &job.revision, revision::of_commands(&job.job));
        let digest = xxh3_64(&serde_json::to_vec(&identity).expect("a job is plain data"));
        let points = plan.points();
        let (code, labels) = Default::default();
        let last = Task { number: 0, line: 0, code, labels, point: points - 1, digest };
        let total = codes.is_none().then(|| job.shard.share(points));
        let arrived =
            total.iter().map(|_| (Code { line: 0, text: String::new() }, Labels::default())).collect();
        Self { codes, arrived, last, points, shard: job.shard, total }
    }

    /// The next game, for which it waits.
    pub(super) fn next_game(&mut self) -> Result<Option<Task>, Error> {
        loop {
            if let Some(task) = self.ready() {
                return Ok(Some(task));
            }
            let Some(block) = self.codes.as_mut().and_then(Iterator::next) else { return Ok(None) };
            self.arrived = block?.into();
        }
    }

    fn ready(&mut self) -> Option<Task> {
        loop {
            let last = &mut self.last;
            if last.point + 1 < self.points {
                last.point += 1;
            } else {
                let (Code { line, text }, labels) = self.arrived.pop_front()?;
                last.digest = xxh3_64_with_seed(text.as_bytes(), last.digest);
                if !labels.is_plain() {
                    let names = serde_json::to_vec(&labels).expect("labels are plain data");
                    last.digest = xxh3_64_with_seed(&names, last.digest);
                }
                (last.line, last.code, last.labels, last.point) = (line, text.as_str().into(), labels, 0);
            }
            last.number += 1;
            if self.shard.holds(last.number) {
                return Some(last.clone());
            }
        }
    }
}

impl Iterator for Games {
    type Item = Result<Vec<Task>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_game().transpose()?.map(|first| {
            let (mut bytes, mut tasks) = (first.code.len(), vec![first]);
            while tasks.len() < BLOCK.0
                && bytes < BLOCK.1
                && let Some(task) = self.ready()
            {
                bytes += task.code.len();
                tasks.push(task);
            }
            tasks
        }))
    }
}
