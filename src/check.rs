//! Checking a record or a proof.

use std::fmt::{self, Display};
use std::io::BufRead;
use std::path::Path;

use posgame_game::{BadWitness, Flaw, NamedGame, Record, Side, Winner};
use posgame_proof::Header;
use serde::Serialize;

use crate::record_file::{self, Opened};
use crate::words::{ends, moves};
use crate::{Error, GameSummary, Verdict};

/// What the check of a file showed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CheckResult {
    /// `record` or `proof`.
    pub kind: &'static str,
    /// Whether the file is true. `None` if a search gave up: the checker's, or the referee's in a witness without an embedding.
    pub valid: Option<bool>,
    /// What was confirmed, if the file is valid.
    #[serde(flatten)]
    pub confirmed: Option<Confirmed>,
    /// The first thing that was not confirmed.
    pub fault: Option<String>,
    /// The game that the file describes.
    #[serde(flatten)]
    pub game: GameSummary,
}

/// What a valid file shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Confirmed {
    /// How one play ended.
    Record(Verdict),
    /// The result under best play.
    Proof(Theorem),
}

/// What a proof proves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Theorem {
    /// Who wins under best play.
    pub winner: Winner,
    /// The fewest moves that force the win of Maker or Red, if they are proved.
    pub moves: Option<usize>,
    /// Otherwise, the moves within which she wins, or for `not-within` does not.
    pub within: Option<usize>,
    /// The fewest of Breaker's moves that force his win, if they are proved.
    pub breaker_moves: Option<usize>,
    /// The lemmas that were checked.
    pub lemmas: usize,
    /// The statement as a sentence.
    pub summary: String,
}

/// Checks the record or the proof at `path`. A false one is a result; one that cannot be read is an error.
///
/// ```
/// use posgame::{GameSpec, SolveJob};
///
/// let folder = tempfile::tempdir()?;
/// let proof = folder.path().join("k5.proof");
/// SolveJob { proof: Some(proof.clone()), ..SolveJob::new(GameSpec::new("complete:5", "connected")) }.run()?;
/// assert_eq!(posgame::check(&proof)?.valid, Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(path: &Path) -> Result<CheckResult, Error> {
    match record_file::open(path)? {
        Opened::Record(record) => check_record(&record),
        Opened::Proof(mut input) => {
            let header =
                Header::read(&mut input).map_err(|cause| Error::Read { path: path.into(), cause })?;
            check_proof(&header, input)
        }
    }
}

fn check_proof(header: &Header, body: impl BufRead) -> Result<CheckResult, Error> {
    let Header { winner, moves, within, breaker_moves, .. } = *header;
    let named = header.game.build()?;
    let checked = posgame_proof::check(header, body);
    let gave_up = matches!(checked, Err(posgame_proof::Error::Step { flaw: posgame_proof::Flaw::Limit, .. }));
    let theorem = |&lemmas| Theorem {
        winner,
        moves,
        within,
        breaker_moves,
        lemmas,
        summary: statement(&named, header),
    };
    Ok(CheckResult {
        kind: "proof",
        valid: (!gave_up).then_some(checked.is_ok()),
        confirmed: checked.as_ref().ok().map(theorem).map(Confirmed::Proof),
        fault: checked.err().map(|error| error.to_string()),
        game: GameSummary { from_ply: header.claims.len(), ..GameSummary::new(&named, None) },
    })
}

fn statement(named: &NamedGame, header: &Header) -> String {
    let [maker, breaker] = Side::BOTH.map(|side| named.game().rules.name(side));
    let claims =
        Vec::from_iter(header.claims.iter().map(|&claim| ends(&named.board().labels, claim).join("-")));
    let start = if claims.is_empty() {
        let has_stones = named.game().goal.stones().iter().any(Option::is_some);
        if has_stones { "From the initial stones" } else { "From the empty board" }.into()
    } else {
        format!("After the claims {}", claims.join(" "))
    };
    match (header.winner, header.moves, header.within) {
        (_, Some(k), _) => format!("{start}, {maker} can force a win in {}, and not in fewer.", moves(k)),
        (Winner::NotWithin, _, Some(k)) => {
            format!("{start}, {maker} cannot force a win within {}.", moves(k))
        }
        (_, _, Some(k)) => format!("{start}, {maker} can force a win within {}.", moves(k)),
        (Winner::Draw, ..) => format!("{start}, neither {maker} nor {breaker} can force a win."),
        _ => match header.breaker_moves {
            Some(k) => format!("{start}, {breaker} can force a win in {}, and not in fewer.", moves(k)),
            None => format!("{start}, {breaker} can force a win."),
        },
    }
}

fn check_record(record: &Record) -> Result<CheckResult, Error> {
    let named = record.game.build()?;
    let (valid, confirmed, fault) = match record.check(named.game()) {
        Ok(outcome) => {
            let plies = named.game().schedule.plies().take(record.claims.len());
            let claims = |side| match &record.owners {
                Some(owners) => owners.iter().filter(|seat| seat.side() == side).count(),
                None => plies.filter(|&by| by == side).count(),
            };
            let verdict = Verdict::new(&named, &outcome, claims);
            (Some(true), Some(Confirmed::Record(verdict)), None)
        }
        Err(Flaw::Witness(why @ BadWitness::Undecided)) => {
            (None, None, Some(format!("as for its witness, {why}")))
        }
        Err(flaw) => (Some(false), None, Some(flaw.to_string())),
    };
    Ok(CheckResult { kind: "record", valid, confirmed, fault, game: GameSummary::new(&named, None) })
}

impl Display for CheckResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.game)?;
        if let Some(Confirmed::Record(Verdict { summary, .. }) | Confirmed::Proof(Theorem { summary, .. })) =
            &self.confirmed
        {
            writeln!(f, "The {} is valid. {summary}", self.kind)?;
        }
        if let Some(fault) = &self.fault {
            let state = if self.valid.is_some() { "is invalid" } else { "could not be confirmed" };
            writeln!(f, "The {} {state}: {fault}.", self.kind)?;
        }
        Ok(())
    }
}
