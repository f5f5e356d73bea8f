//! Games, positions and players.
//!
//! A [`Game`] says what is played, and a [`NamedGame`] builds one from a word or a file. The [`Referee`] keeps the
//! [`Position`] and judges each claim, [`play`] asks two [`Player`]s for them, and a [`Record`] writes a play down.

mod builder;
mod cells;
mod classics;
mod completions;
mod conventions;
mod description;
mod files;
mod game;
mod goal;
mod judge;
mod ledger;
mod named;
mod outcome;
mod play;
mod player;
mod position;
mod prospects;
mod record;
mod referee;
mod rules;
mod schedule;
mod side;
mod sketch;
mod witness;

pub use cells::{
    CellListing, Connection, Family, Hypergraph, Layout, MAX_CELLS, MAX_INCIDENCES, Reduced, Stones,
};
pub use classics::{CLASSICS, Classic};
pub use completions::completions;
pub use conventions::{Conventions, Overrides, Seat};
pub use description::{GOALS, GoalDescription, InvalidGame};
pub use game::{Element, Game};
pub use goal::{Ends, Goal};
pub use ledger::{Ledger, waste};
pub use named::{GameDescription, NamedGame};
pub use outcome::{Outcome, Reason};
pub use play::{Fault, Played, default_move_limit, play, play_until};
pub use player::{Case, Forfeit, Insight, Move, Offer, Player, Role, Roles, Stop, View};
pub use position::{Owned, Position};
pub use record::{Flaw, Participant, Record, RecordFormat};
pub use referee::{Illegal, Referee};
pub use rules::Rules;
pub use schedule::{Bias, Schedule, Turn};
pub use side::{BySide, Side, Winner};
pub use sketch::{CliqueState, Sketch};
pub use witness::{BadWitness, WinningSet, Witness};
