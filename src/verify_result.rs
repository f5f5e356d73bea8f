//! What a verification showed, in figures and in words.

use std::fmt::{self, Display};

use posgame_game::{Element, NamedGame, Seat, Side, Winner};
use posgame_strategies::verify::{Breach, Candidate, Demand, Fault, Limit, Mode, Options, Recall, Report};
use serde::Serialize;

use crate::words::{count, ends, moves};
use crate::{GameSummary, Verdict};

/// A longer line is left to the record.
const SHOWN_CLAIMS: usize = 120;

/// The result of a [`VerifyJob`](crate::VerifyJob).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct VerifyResult {
    /// Whether the player gets its way against every opponent. `None` if some lines were not tried.
    pub holds: Option<bool>,
    /// The worst result for the player, or that of the line which defeats it.
    pub winner: Winner,
    /// If it holds, the most moves that Maker or Red takes in any line.
    pub moves: Option<usize>,
    /// The most that she took in the lines that were tried and suit the player.
    pub moves_seen: Option<usize>,
    /// What was asked of the player.
    pub demand: Demand,
    /// The moves after which play was stopped.
    pub bound: Option<usize>,
    /// Whether that is the player's own promise.
    pub promised: bool,
    /// The player; for `auto`, the one picked.
    pub strategy: String,
    /// Its side.
    pub side: Seat,
    /// The hypothesis that was checked, or the one that failed.
    pub note: Option<String>,
    /// The lines that were tried.
    pub mode: Mode,
    /// What two lines had to share to be merged.
    pub merged_by: Recall,
    /// The positions visited.
    pub positions: u64,
    /// The plays of a hunt.
    pub plays: u64,
    /// The player's cases that no line reached, each as `stage: name`.
    pub unreached: Vec<String>,
    /// The line that defeats the player.
    pub fault: Option<BreakingLine>,
    /// What kept it from trying every line.
    pub limit: Option<Limit>,
    /// Whether a limit ended the search or the proof.
    pub interrupted: bool,
    /// The file that holds the breaking line.
    pub record: Option<String>,
    /// The file that holds the proof.
    pub proof: Option<String>,
    /// The result in a sentence or two.
    pub summary: String,
    /// The seed, as a string since JavaScript rounds large integers.
    pub seed: String,
    /// The game.
    #[serde(flatten)]
    pub game: GameSummary,
}

/// A line that defeats the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BreakingLine {
    /// `late`, `lost`, `forfeit`, `invariant` or `failed`.
    pub kind: &'static str,
    /// The case that has no move, the name of the invariant, or how the player failed.
    pub detail: Option<String>,
    /// Every claim, from the empty board.
    pub claims: Vec<Element>,
    /// Whose each claim is.
    #[serde(skip)]
    pub owners: Vec<Side>,
    /// Whether every shorter line was tried.
    pub shortest: bool,
    /// Whether it breaks a tie of the rule otherwise than `play` does.
    pub other_ties: bool,
    /// The claims as people know them, with their sides, if they are few.
    #[serde(skip)]
    shown: Option<String>,
}

impl BreakingLine {
    fn new(named: &NamedGame, fault: &Fault, report: &Report) -> Self {
        let (kind, detail) = match &fault.breach {
            Breach::Late => ("late", None),
            Breach::Lost => ("lost", None),
            Breach::Forfeit(forfeit) => ("forfeit", Some(forfeit.case.clone())),
            Breach::Invariant(name) => ("invariant", Some(name.to_string())),
            Breach::Failed(message) => ("failed", Some(message.clone())),
        };
        let game = named.game();
        let show = |(&claim, side): (&Element, Side)| {
            let name = ends(&named.board().labels, claim).join("-");
            format!("{} {name}", game.rules.name(side))
        };
        let shown = (1..=SHOWN_CLAIMS).contains(&fault.claims.len()).then(|| {
            fault.claims.iter().zip(fault.owners.iter().copied()).map(show).collect::<Vec<_>>().join(", ")
        });
        let Report { shortest, other_ties, .. } = *report;
        Self {
            kind,
            detail,
            claims: fault.claims.clone(),
            owners: fault.owners.clone(),
            shortest,
            other_ties,
            shown,
        }
    }
}

impl VerifyResult {
    pub(crate) fn new(
        named: &NamedGame,
        game: GameSummary,
        candidate: &Candidate,
        options: &Options,
        report: &Report,
    ) -> Self {
        let Report { demand, bound, mode, recall, limit, ref coverage, .. } = *report;
        let holds = report.holds();
        let winner = match (&report.fault, holds) {
            (Some(Fault { breach: Breach::Late, .. }), _) => Winner::NotWithin,
            (Some(fault), _) => fault.outcome.winner,
            _ => holds.and(coverage.winner).unwrap_or(Winner::Unknown),
        };
        Self {
            holds,
            winner,
            moves: coverage.moves.filter(|_| holds == Some(true)),
            moves_seen: coverage.moves,
            demand,
            bound,
            promised: bound.is_some() && options.within.is_none(),
            strategy: candidate.strategy.clone(),
            side: Seat::new(named.game().rules, options.side),
            note: candidate.note.clone().filter(|_| options.opening.is_empty()),
            mode,
            merged_by: recall,
            positions: coverage.positions,
            plays: coverage.plays,
            unreached: report.unreached.iter().map(|case| format!("{}: {}", case.stage, case.name)).collect(),
            fault: report.fault.as_ref().map(|fault| BreakingLine::new(named, fault, report)),
            limit,
            interrupted: limit.is_some(),
            record: None,
            proof: None,
            summary: summary(named, options.side, report),
            seed: options.seed.to_string(),
            game,
        }
    }

    /// The lines that were tried, as a sentence.
    fn method(&self) -> String {
        let lines = match (self.mode, self.merged_by) {
            (Mode::Sampled, _) => {
                &format!("sampled, {} of a hunt", count(self.plays as usize, "play", "plays"))
            }
            (Mode::UpToSymmetry, Recall::Shape) => {
                "up to symmetry, with the player taken to move alike in isomorphic positions"
            }
            (Mode::UpToSymmetry, _) => {
                "up to symmetry, with every choice of the rule and isomorphic states merged"
            }
            (Mode::EveryChoice, _) => "every opponent move and every choice of the rule",
            (_, Recall::Position) => {
                "every opponent move, with equal positions merged, as the player declares"
            }
            _ => "every opponent move, with the player's own tie-breaks",
        };
        format!("Mode: {lines}; {}.", count(self.positions as usize, "position", "positions"))
    }
}

fn summary(named: &NamedGame, side: Side, report: &Report) -> String {
    let (game, coverage) = (named.game(), &report.coverage);
    let [player, opponent] = [side, !side].map(|side| game.rules.name(side));
    let within = report.bound.map_or(String::new(), |bound| format!(" within {}", moves(bound)));
    let worst = coverage.moves.map_or(String::new(), moves);
    if let Some(Fault { breach, claims, owners, outcome, .. }) = &report.fault {
        let after = format!("after {}", count(claims.len(), "claim", "claims"));
        let claims = |side| owners.iter().filter(|&&by| by == side).count();
        return match breach {
            Breach::Late => format!("It does not hold: in one line {player} has not won{within}."),
            Breach::Lost => {
                format!("It does not hold. In one line: {}", Verdict::new(named, outcome, claims).summary)
            }
            Breach::Forfeit(forfeit) => {
                format!("It does not hold: {after}, the rule has no move in {}.", forfeit.case)
            }
            Breach::Invariant(name) => {
                format!("It does not hold: {after}, the invariant \"{name}\" is false.")
            }
            Breach::Failed(message) => format!("It does not hold: {after}, {player} failed: {message}"),
        };
    }
    let Some(limit) = report.limit else {
        return match report.demand {
            Demand::Win => {
                format!("It holds: {player} wins{within} against every opponent. The worst case is {worst}.")
            }
            Demand::NoLoss => format!(
                "It holds: {player} keeps every {opponent} from winning{within}. The longest play has {worst}."
            ),
        };
    };
    let cause = match limit {
        Limit::Time => "the time limit was reached",
        Limit::Memory => "the memory limit was reached",
        Limit::Stopped => "the work was stopped",
        Limit::Plays => "a hunt tries only some lines",
        Limit::Referee => "the referee could not tell who had won some line",
    };
    let seen = coverage.moves.map_or(String::new(), |_| format!(" The longest play seen has {worst}."));
    format!("Unknown: no line that was tried defeats {player}{within}, but {cause}.{seen}")
}

impl Display for VerifyResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.game)?;
        let side = self.game.conventions.rules.name(self.side.side());
        write!(f, "Player: {} as {side}; seed {}.", self.strategy, self.seed)?;
        if let Some(bound) = self.bound.filter(|_| self.promised) {
            write!(f, " It promises a win within {}.", moves(bound))?;
        }
        self.note.iter().try_for_each(|note| write!(f, " {note}"))?;
        writeln!(f, "\n{}", self.summary)?;
        if let Some(BreakingLine { claims, shortest, other_ties, shown, .. }) = &self.fault {
            let which =
                if *shortest { "A shortest such line" } else { "The shortest such line that was found" };
            write!(f, "{which} has {}", count(claims.len(), "claim", "claims"))?;
            shown.iter().try_for_each(|line| write!(f, ": {line}"))?;
            writeln!(f, ".")?;
            if *other_ties {
                writeln!(
                    f,
                    "The rule allows each of the player's claims in it, though `play` breaks a tie otherwise."
                )?;
            }
        }
        writeln!(f, "{}", self.method())?;
        if self.fault.is_none() && !self.unreached.is_empty() {
            writeln!(f, "Cases that no line reached, of which some serve other sizes or rules:")?;
            self.unreached.iter().try_for_each(|case| writeln!(f, "  {case}"))?;
        }
        if self.interrupted && self.holds == Some(true) {
            writeln!(f, "A limit ended the work before the proof was whole, so none was written.")?;
        }
        self.record.iter().try_for_each(|path| writeln!(f, "The line is in {path}."))?;
        self.proof.iter().try_for_each(|path| writeln!(f, "The proof is in {path}."))
    }
}
