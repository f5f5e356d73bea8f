//! Checking a record.

use std::fmt::{self, Display};
use std::path::Path;

use posgame_game::{BadWitness, Flaw};
use serde::Serialize;

use crate::{Error, GameSummary, Verdict, record_file};

/// What the replay of a record showed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CheckResult {
    /// Whether the record is true. `None` if its witness has no embedding and the referee's search gave up.
    pub valid: Option<bool>,
    /// What was confirmed, if the record is valid.
    #[serde(flatten)]
    pub verdict: Option<Verdict>,
    /// The first thing that was not confirmed.
    pub fault: Option<String>,
    /// The game that the record describes.
    #[serde(flatten)]
    pub game: GameSummary,
}

/// Replays the record at `path`. A false record is a result; one that cannot be read is an error.
pub fn check(path: &Path) -> Result<CheckResult, Error> {
    let record = record_file::read(path)?;
    let named = record.game.build()?;
    let game = GameSummary::new(&named, None);
    Ok(match record.check(named.game()) {
        Ok(outcome) => {
            let plies = named.game().schedule.plies().take(record.claims.len());
            let verdict = Verdict::new(&named, &outcome, |side| plies.filter(|&by| by == side).count());
            CheckResult { valid: Some(true), verdict: Some(verdict), fault: None, game }
        }
        Err(Flaw::Witness(why @ BadWitness::Undecided)) => CheckResult {
            valid: None,
            verdict: None,
            fault: Some(format!("as for its witness, {why}")),
            game,
        },
        Err(flaw) => CheckResult { valid: Some(false), verdict: None, fault: Some(flaw.to_string()), game },
    })
}

impl Display for CheckResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.game)?;
        if let Some(verdict) = &self.verdict {
            writeln!(f, "The record is valid. {}", verdict.summary)?;
        }
        if let Some(fault) = &self.fault {
            let state = if self.valid.is_some() { "is invalid" } else { "could not be confirmed" };
            writeln!(f, "The record {state}: {fault}.")?;
        }
        Ok(())
    }
}
