//! Games, positions and players.

mod completions;
mod conventions;
mod description;
mod game;
mod goal;
mod judge;
mod ledger;
mod outcome;
mod play;
mod player;
mod position;
mod prospects;
mod record;
mod referee;
mod schedule;
mod side;
mod witness;

pub use completions::completions;
pub use conventions::{Conventions, Seat};
pub use description::{GameDescription, GoalDescription, InvalidGame, NamedGame};
pub use game::{Element, Game, Rules};
pub use goal::{Ends, Goal};
pub use ledger::{Ledger, waste};
pub use outcome::{Outcome, Reason};
pub use play::{Fault, Played, default_move_limit, play};
pub use player::{Case, Forfeit, Insight, Move, Player, Role, Roles, Stop, View};
pub use position::{Owned, Position};
pub use record::{Flaw, Participant, Record, RecordFormat};
pub use referee::{Illegal, Referee};
pub use schedule::{Bias, Schedule, Turn};
pub use side::{BySide, Side, Winner};
pub use witness::{BadWitness, WinningSet, Witness};
