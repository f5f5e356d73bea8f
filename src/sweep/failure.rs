//! What a sweep makes of a game that gives no result.

use posgame_game::InvalidGame;
use posgame_graphs::Code;

use super::{Outcome, Plan, Task};
use crate::Error;

impl Plan {
    pub(super) fn failure(&self, task: &Task, error: &Error) -> Outcome {
        match self.bad_line(task) {
            Some(message) => Outcome::Failed(message),
            None if self.is_fatal(error) => Outcome::Fatal(error.with_advice()),
            None => Outcome::Failed(self.locate(task, error)),
        }
    }

    /// What is wrong with the game's line of the stream, if anything.
    pub(super) fn bad_line(&self, task: &Task) -> Option<String> {
        self.sources
            .streamed
            .and_then(|_| Code::fault(&task.code))
            .map(|cause| format!("line {}: {cause}", task.line))
    }

    pub(super) fn locate(&self, task: &Task, cause: impl std::fmt::Display) -> String {
        let line = self.sources.streamed.map_or(String::new(), |_| format!("line {}, ", task.line));
        let label = Some(self.label(task.point)).filter(|label| !label.is_empty());
        format!(
            "{line}game {}{}: {cause}",
            task.number,
            label.map_or(String::new(), |label| format!(" ({label})"))
        )
    }

    /// Whether every game would have this error.
    fn is_fatal(&self, error: &Error) -> bool {
        match error {
            Error::Graph(error) | Error::Game(InvalidGame::Graph(error)) => match error {
                // With a letter in it, a generator may suit other values.
                posgame_graphs::Error::Generator { .. } => self.grid.is_empty() && !self.counts_vertices,
                _ => matches!(error, posgame_graphs::Error::File { .. }),
            },
            Error::Game(InvalidGame::Bias | InvalidGame::Offers | InvalidGame::Fixed(_)) => {
                self.bias.as_ref().is_none_or(|biases| biases.count() == 1)
            }
            Error::Game(
                InvalidGame::UnknownGoal(_) | InvalidGame::UnknownGame(_) | InvalidGame::Description(_),
            )
            | Error::TwoGames
            | Error::Player(posgame_strategies::Error::Unknown(_)) => true,
            Error::Read { .. }
            | Error::Write { .. }
            | Error::Exec { .. }
            | Error::NoProof(_)
            | Error::Threshold
            | Error::Sweep(_) => true,
            _ => false,
        }
    }
}
