//! How a play ended.

use posgame_graphs::Vertex;
use serde::{Deserialize, Serialize};

use crate::{Side, Winner, WinningSet};

/// The referee's verdict on a play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Who won.
    pub winner: Winner,
    /// The turns that Maker or Red took. Part of a turn counts as one.
    pub moves: usize,
    /// The winning set that ended the play.
    pub witness: Option<WinningSet>,
    /// Why play stopped.
    pub reason: Reason,
    /// The first ply, counted from 0, whose exact test ran out of effort and was never settled. A player
    /// may have owned a winning set from then on.
    pub undecided: Option<usize>,
}

/// Why play stopped. In a strong game, the reasons that rule out a win hold for the last player who could win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// A player owns a winning set.
    Completed,
    /// No element is free, or too few for an offer.
    BoardFull,
    /// Every winning set needs more edges at this vertex than the builder can still get. In a domination
    /// game, she can no longer dominate it.
    CutOff(Vertex),
    /// The builder's elements and the free ones hold no winning set.
    Blocked,
    /// The board holds no winning set.
    NoWinningSet,
    /// Maker or Red has taken the most turns allowed.
    MoveLimit,
    /// A time limit or the caller ended the play.
    Interrupted,
    /// The schedule has no more turns.
    ScheduleEnded,
    /// This side's strategy had no move.
    Forfeit(Side),
    /// This side left.
    Quit(Side),
    /// This side broke down, made an illegal claim or showed a false witness.
    Fault(Side),
}
