//! Why a job gave no result.

use std::io;
use std::path::PathBuf;

use posgame_game::{Flaw, InvalidGame};

/// Why a job gave no result. Each message is complete in itself.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A graph could not be built.
    #[error(transparent)]
    Graph(#[from] posgame_graphs::Error),
    /// The parts of a game do not fit together.
    #[error(transparent)]
    Game(#[from] InvalidGame),
    /// A game was named in both ways.
    #[error("a classic or a file of a game takes no board and no goal")]
    TwoGames,
    /// A named player does not exist, or does not play this game.
    #[error(transparent)]
    Player(#[from] posgame_strategies::Error),
    /// The game is past the solver's limits.
    #[error("{0}; `posgame play` takes games of any size")]
    TooLarge(#[from] posgame_solver::TooLarge),
    /// The threshold bias was asked of something that has none.
    #[error(
        "the threshold bias is that of a Maker-Breaker game from the empty board, without listed plies, a proof or \
         move values"
    )]
    Threshold,
    /// The verification cannot be done in the way asked for.
    #[error(transparent)]
    Verify(#[from] posgame_strategies::verify::Refusal),
    /// An `exec:` player that was to be verified gave no proper answer to the first question.
    #[error("{0}")]
    FirstReply(String),
    /// A person was to be verified.
    #[error("`verify` takes a program or a strategy; `posgame play` takes `human`")]
    Human,
    /// An `exec:` player could not be started.
    #[error("cannot run `{command}`: {cause}")]
    Exec {
        /// The command.
        command: String,
        /// What stood in the way.
        cause: String,
    },
    /// A file is missing, or is not a record or a proof of a known version.
    #[error("cannot read {}: {cause}", .path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: io::Error,
    },
    /// A record or a proof could not be written.
    #[error("cannot write {}: {cause}", .path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What stood in the way.
        cause: io::Error,
    },
    /// A sweep's options do not fit together, or its output file is not its own.
    #[error("{0}")]
    Sweep(String),
    /// There is no such picture, for this reason.
    #[error("cannot draw this: {0}")]
    Draw(String),
    /// A claim cannot be made, as this sentence says.
    #[error("{0}")]
    Claim(String),
    /// The record to show is not true.
    #[error("the record is invalid: {0}")]
    Flawed(Flaw),
    /// The record to start from is too short.
    #[error("cannot start after ply {ply}: the record ends at ply {plies}")]
    Ply {
        /// The ply asked for.
        ply: usize,
        /// The number of claims in the record.
        plies: usize,
    },
    /// The position to start from lies within a round of a Waiter game.
    #[error("cannot start after ply {0}: Waiter has yet to take the rest of her offer")]
    MidRound(usize),
    /// The checker has no steps for these rules.
    #[error("a proof is not available under {} rules; the checker's steps serve Maker-Breaker and strong games", .0.title())]
    NoProof(posgame_game::Rules),
    /// The record to start from breaks the rules.
    #[error("cannot start from this record: {0}")]
    Opening(#[from] Flaw),
}
