//! Games, positions and players.

mod game;
mod goal;
mod player;
mod position;
mod schedule;
mod side;
mod witness;

pub use game::{Element, Game, Rules};
pub use goal::{Ends, Goal};
pub use player::{Case, Forfeit, Insight, Move, Player, Role, Roles, Stop, View};
pub use position::{Owned, Position};
pub use schedule::{Bias, Schedule, Turn};
pub use side::{BySide, Side, Winner};
pub use witness::Witness;
