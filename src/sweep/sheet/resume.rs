//! Takes over the rows of an earlier run.

use std::sync::Arc;

use posgame_game::BySide;

use super::{Progress, Sheet};
use crate::Error;
use crate::sweep::file::Output;
use crate::sweep::games::VERSION;
use crate::sweep::{Cell, Event, Games, Outcome, Task};

const OTHER: &str = "its rows come from other options, other graphs or another version of a player";

impl Sheet {
    /// Walks through `games` beside the file's rows, which must be theirs.
    pub(crate) fn resume(&mut self, games: &mut Games, listen: &mut dyn FnMut(Event)) -> Result<(), Error> {
        let Some(mut file) = self.file.take_if(|_| self.resumes) else { return Ok(()) };
        self.plan.share_memory(1);
        let mut saved: Option<Progress> = file.load().filter(|_| !self.only.is_empty());
        let rows = file.rows(self.format, &self.columns).map_err(|cause| file.foreign(cause))?;
        for row in rows {
            let row = row.map_err(|cause| file.foreign(cause))?;
            let (Some(&Cell::Whole(number)), Some(Cell::Text(stamp))) = (row.first(), row.last()) else {
                return Err(file.foreign("a row has no number or no stamp"));
            };
            self.catch_up(&file, games, &mut saved, listen)?;
            let task = self.pass(&file, games, (number, stamp), listen)?;
            self.count(&task, &row);
            self.stops(&task, &row);
            self.progress.summary.rows += 1;
            listen(Event::Row(&row, &task));
        }
        self.catch_up(&file, games, &mut saved, listen)?;
        self.file = Some(file);
        Ok(())
    }

    /// Takes over the `saved` progress, if the rows that it counts have all been seen.
    fn catch_up(
        &mut self,
        file: &Output,
        games: &mut Games,
        saved: &mut Option<Progress>,
        listen: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        let Some(mut saved) = saved.take_if(|saved| saved.summary.rows == self.progress.summary.rows) else {
            return Ok(());
        };
        if saved.last.0 > self.progress.last.0 {
            let task = self.pass(file, games, (saved.last.0, &saved.last.1), listen)?;
            self.plan.bad_line(&task).into_iter().for_each(|message| self.fail(message, listen));
        }
        saved.summary.stopped_at = self.progress.summary.stopped_at;
        self.progress = saved;
        Ok(())
    }

    /// Goes on to the game with this number, and checks its stamp. The games before it left no row.
    fn pass(
        &mut self,
        file: &Output,
        games: &mut Games,
        (number, stamp): (u64, &str),
        listen: &mut dyn FnMut(Event),
    ) -> Result<Task, Error> {
        if stamp.split('-').next() != Some(VERSION) {
            return Err(file.foreign(format!("its rows are not of version {VERSION}")));
        }
        loop {
            let task = games.next_game()?.ok_or_else(|| file.foreign("it has more games than this sweep"))?;
            if task.number >= number {
                self.progress.last = (task.number, task.stamp());
                let same = task.number == number && task.stamp() == stamp;
                return if same { Ok(task) } else { Err(file.foreign(OTHER)) };
            } else if let Some(message) = self.plan.bad_line(&task) {
                self.fail(message, listen);
            } else if !self.only.is_empty() {
                self.progress.done += 1;
                self.progress.summary.uncounted += 1;
            } else {
                // Only an error explains the gap, and the error must come again.
                let runner =
                    &mut |job: &crate::Job, _: &_, watch: &_| job.run(BySide::new(None, None), watch);
                let Outcome::Failed(message) = self.plan.outcome(&task, 0, &Arc::default(), runner) else {
                    return Err(file
                        .foreign(format!("it has no row for game {}; is it another shard's?", task.number)));
                };
                self.fail(message, listen);
            }
        }
    }
}
