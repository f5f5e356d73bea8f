//! One player against every opponent.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use posgame_game::{NamedGame, Participant, Player, Record, Side};
use posgame_solver::{Unproved, Watch};
use posgame_strategies::verify::{self, Breach, Candidate, Fault, Mode, Options, Report};
use serde::{Deserialize, Serialize};

use crate::machine::{memory_or_default, threads_or_default};
use crate::{
    DEFAULT_REPLY_TIME_LIMIT, DEFAULT_SEED, Error, GameSummary, Start, VerifyResult, players, record_file,
};

/// A request to play one player against every line of the opponent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VerifyJob {
    /// The game, and the position in it.
    pub start: Start,
    /// The player: `auto`, `exec:COMMAND` or a name in the [list](crate::PlayerList).
    pub player: String,
    /// Its side.
    pub side: Side,
    /// Maker or Red must win within this many moves, counted from the empty board; their opponent must hold out
    /// for as many. By default it is the player's promise, and without one there is no bound.
    pub within: Option<usize>,
    /// The lines to try. By default, the strongest that the player and the size of the game allow.
    pub mode: Option<Mode>,
    /// The plays of a hunt.
    pub plays: Option<u64>,
    /// The seed of the player's random choices, and of the hunt.
    pub seed: u64,
    /// Where to write the line that defeats the player, if there is one.
    pub record: Option<PathBuf>,
    /// Where to write a proof, if the bound holds.
    pub proof: Option<PathBuf>,
    /// Ends the work after this long.
    pub time_limit: Option<Duration>,
    /// The most bytes for the positions visited. By default, half of the free memory, and at most 8 GiB.
    pub memory: Option<u64>,
    /// The threads for a long run. By default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// How long an `exec:` player may take over one reply.
    pub reply_time_limit: Duration,
}

impl Default for VerifyJob {
    fn default() -> Self {
        Self::new(Start::default())
    }
}

impl VerifyJob {
    /// Tests the promise of the strongest strategy for Maker or Red, with no time limit.
    pub fn new(start: impl Into<Start>) -> Self {
        Self {
            start: start.into(),
            player: "auto".into(),
            side: Side::Maker,
            within: None,
            mode: None,
            plays: None,
            seed: DEFAULT_SEED,
            record: None,
            proof: None,
            time_limit: None,
            memory: None,
            threads: None,
            reply_time_limit: DEFAULT_REPLY_TIME_LIMIT,
        }
    }

    /// Verifies. A line that defeats the player is part of the result.
    pub fn run(&self) -> Result<VerifyResult, Error> {
        self.run_with(None, Arc::default())
    }

    /// Verifies your `own` player if one is given, which the job's name then only labels. It is taken back by
    /// [`Player::reset`]. Another thread may follow or end the work through `watch`.
    ///
    /// ```
    /// use posgame::game::{Move, Player, Stop, View};
    /// use posgame::{GameSpec, VerifyJob};
    ///
    /// struct FirstFree;
    ///
    /// impl Player for FirstFree {
    ///     fn claim(&mut self, view: &View) -> Result<Move, Stop> {
    ///         let free = view.game.elements().find(|&element| view.game.is_free(view.position, element));
    ///         Ok(Move { element: free.ok_or(Stop::Quit)?, case: None })
    ///     }
    /// }
    ///
    /// let job = VerifyJob { player: "first-free".into(), ..VerifyJob::new(GameSpec::new("complete:5", "connected")) };
    /// assert_eq!(job.run_with(Some(&mut FirstFree), Default::default())?.holds, Some(false));
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn run_with(&self, own: Option<&mut dyn Player>, watch: Arc<Watch>) -> Result<VerifyResult, Error> {
        let Self { side, within, mode, plays, seed, .. } = *self;
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        self.start.probe(self.record.as_deref(), self.proof.as_deref())?;
        let (named, opening) = self.start.load()?;
        let (game, summary) = (named.game(), GameSummary::new(&named, opening.as_ref()));
        if self.proof.is_some() && !game.rules.is_achievement() {
            return Err(Error::NoProof(game.rules));
        }

        let mut process;
        let mut candidate = match own {
            Some(player) => Candidate::own(&self.player, player),
            None if self.player == "human" => return Err(Error::Human),
            None if self.player.starts_with("exec:") => {
                let patience = self.reply_time_limit.min(self.time_limit.unwrap_or(Duration::MAX));
                process = players::enter(&self.player, &named, side, seed, patience, &|_| true)?;
                Candidate::own(process.strategy, process.player.as_mut())
            }
            None => Candidate::named(&self.player, game, side, seed)?,
        };
        let owners = opening.as_ref().map_or(Vec::new(), |opening| opening.position.owners().to_vec());
        let opening = opening.map_or(Vec::new(), |opening| opening.position.claims().to_vec());
        let (memory, threads) = (memory_or_default(self.memory), threads_or_default(self.threads));
        let options =
            Options { side, within, opening, owners, mode, plays, seed, deadline, memory, threads, watch };
        self.proof.iter().try_for_each(|_| verify::provable(game, &candidate, &options))?;
        let report = verify::verify(game, &mut candidate, &options)?;

        // A program that fails at the first question has not been set up right.
        if let Some(Fault { breach: Breach::Failed(cause), claims, owners, .. }) = &report.fault
            && candidate.strategy == "exec"
            && report.coverage.positions as usize == claims.len() + 1 - options.opening.len()
            && !owners[options.opening.len()..].contains(&side)
        {
            return Err(Error::FirstReply(cause.clone()));
        }
        let mut result = VerifyResult::new(&named, summary, &candidate, &options, &report);
        if let Some((path, record)) = self.record.as_ref().zip(self.record_of(&named, &candidate, &report)) {
            record_file::write(path, &record)?;
            result.record = Some(path.display().to_string());
        }
        if let Some(path) = self.proof.as_ref().filter(|_| result.holds == Some(true)) {
            let whole = record_file::write_with(path, |out| -> io::Result<bool> {
                match verify::prove(game, named.description(), &mut candidate, &options, &report, out) {
                    Ok(()) => Ok(true),
                    Err(Unproved::Limit) => Ok(false),
                    Err(Unproved::Write(cause)) => Err(cause),
                }
            })?;
            (result.proof, result.interrupted) = (whole.then(|| path.display().to_string()), !whole);
        }
        Ok(result)
    }

    fn record_of(&self, named: &NamedGame, candidate: &Candidate, report: &Report) -> Option<Record> {
        let fault = report.fault.clone()?;
        let forfeit = if let Breach::Forfeit(forfeit) = fault.breach { Some(forfeit) } else { None };
        let player = Participant { strategy: candidate.strategy.clone(), note: None, forfeit };
        let mut players = vec![Participant { strategy: "verify".into(), note: None, forfeit: None }];
        players.insert(self.side as usize, player);
        let record = Record::new(named.description(), fault.claims, fault.outcome).with_owners(&fault.owners);
        Some(Record { players, seed: Some(self.seed.to_string()), ..record })
    }
}
