//! What came of one play.

use std::fmt::{self, Display};

use posgame_game::{
    Element, Forfeit, Move, NamedGame, Participant, Position, Seat, Side, Winner, WinningSet,
};
use serde::Serialize;

use crate::words::{count, ends, moves};
use crate::{GameSummary, Pair, Verdict};

/// What came of one play. Its JSON leaves the claims and the witness to the record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlayResult {
    /// Who won, and how.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The promise: Maker's or Red's strategy wins within this many moves against every opponent.
    pub bound: Option<usize>,
    /// The worst result, a win or a draw, that a textbook theorem or a search under the rules of
    /// `docs/games/rules.md` promises Maker's side.
    pub promise: Option<Winner>,
    /// The same for the opponent.
    pub opponent_promise: Option<Winner>,
    /// The pairs of a pairing strategy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pairing: Option<Vec<Pair>>,
    /// The number t of cliques in the chain that the promise rests on.
    pub cliques: Option<usize>,
    /// In the strong matching game, what each side wasted.
    pub ledger: Option<Waste>,
    /// Whether the play contradicts the promise, which is a bug in posgame.
    pub promise_broken: bool,
    /// Who played Maker or Red.
    #[serde(flatten)]
    pub maker: Participant,
    /// Who played Breaker or Blue.
    pub opponent: Participant,
    /// What a player did wrong, if that ended the play.
    pub fault: Option<String>,
    /// The game.
    #[serde(flatten)]
    pub game: GameSummary,
    /// The seed of the players' random choices, as a string since JavaScript rounds large integers.
    pub seed: String,
    /// The move limit.
    pub max_moves: usize,
    /// Every claim, if the job asked for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explain: Option<Vec<Step>>,
    /// Every claim, in the order of play.
    #[serde(skip)]
    pub claims: Vec<Element>,
    /// Whose each claim is.
    #[serde(skip)]
    pub owners: Vec<Side>,
    /// The winner's winning set.
    #[serde(skip)]
    pub witness: Option<WinningSet>,
}

/// The moves that each side wasted in a matching game: its edges, less those of a maximum matching in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Waste {
    /// Red's waste.
    pub red: usize,
    /// Blue's waste.
    pub blue: usize,
}

impl Waste {
    pub(crate) fn of(position: &Position) -> Self {
        Self { red: position.waste(Side::Maker), blue: position.waste(Side::Breaker) }
    }
}

/// One claim, and the reason for it if its player gave one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    /// The number of claims so far, this one included.
    pub ply: usize,
    /// The number of turns that its side has begun.
    pub turn: usize,
    /// Who claimed it.
    pub side: Seat,
    /// The edge or cell, in vertex numbers.
    pub claim: Element,
    /// The edge's two ends or the one cell, in the board's labels.
    pub labels: Vec<String>,
    /// The strategy's stage.
    pub stage: Option<&'static str>,
    /// The branch within the stage.
    pub case: Option<&'static str>,
    /// What the claim does.
    pub why: Option<&'static str>,
    /// In the strong matching game, the [waste](Waste) of its side so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waste: Option<usize>,
}

impl Step {
    pub(crate) fn after(
        last: Option<&Self>,
        named: &NamedGame,
        side: Side,
        Move { element, case }: Move,
    ) -> Self {
        let game = named.game();
        let new_turn = game.rules.has_offers() || last.is_none_or(|last| last.side.side() != side);
        let new_round = side == game.schedule.first() && new_turn;
        Self {
            ply: last.map_or(0, |last| last.ply) + 1,
            turn: last.map_or(0, |last| last.turn) + usize::from(new_round),
            side: Seat::new(game.rules, side),
            claim: element,
            labels: ends(&named.board().labels, element),
            stage: case.map(|case| case.stage),
            case: case.map(|case| case.name),
            why: case.map(|case| case.why),
            waste: None,
        }
    }
}

impl Display for PlayResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.game.conventions.rules;
        let [maker, breaker] = Side::BOTH.map(|side| rules.name(side));
        write!(f, "{}", self.game)?;
        let strategies = (&self.maker.strategy, &self.opponent.strategy);
        writeln!(
            f,
            "Players: {} as {maker}, {} as {breaker}; seed {}.",
            strategies.0, strategies.1, self.seed
        )?;
        let width = breaker.len().max(7);
        for Step { turn, side, labels, stage, case, why, waste, .. } in self.explain.iter().flatten() {
            let claim = format!("{turn:>5}. {:<width$} {}", rules.name(side.side()), labels.join("-"));
            let claim = waste.map_or(claim.clone(), |waste| format!("{claim:<24}  waste {waste}"));
            match (stage, case, why) {
                (Some(stage), Some(case), Some(why)) => writeln!(f, "{claim:<24}  {stage}, {case}: {why}"),
                _ => writeln!(f, "{claim}"),
            }?;
        }
        writeln!(f, "{}", self.verdict.summary)?;
        if let Some(Waste { red, blue }) = self.ledger {
            writeln!(f, "Ledger: Red wasted {}, and Blue {}.", moves(red), moves(blue))?;
        }

        match self.bound {
            Some(bound) => write!(f, "Promised: a win within {} against every opponent.", moves(bound)),
            None if self.game.from_ply > 0 => {
                write!(f, "Nothing was promised, since the play began in a record.")
            }
            None if self.promise == Some(Winner::Draw) => {
                write!(f, "Promised: at least a draw against every opponent.")
            }
            None if self.promise.is_some() => write!(f, "Promised: a win against every opponent."),
            None if self.opponent_promise.is_some() => write!(f, "Nothing was promised for {maker}."),
            None => write!(f, "Nothing was promised."),
        }?;
        self.maker.note.iter().try_for_each(|note| write!(f, " {note}"))?;
        writeln!(f)?;
        self.opponent.note.iter().try_for_each(|note| writeln!(f, "{breaker}: {note}"))?;
        self.pairing.iter().try_for_each(|pairs| Pair::show(pairs, f))?;
        for (name, participant) in [(maker, &self.maker), (breaker, &self.opponent)] {
            if let Some(Forfeit { strategy, case, ply, successor }) = &participant.forfeit {
                let claims = count(*ply, "claim", "claims");
                write!(f, "Forfeit: after {claims}, {name}'s strategy {strategy} had no move ({case})")?;
                successor.iter().try_for_each(|heir| write!(f, "; the heuristic {heir} played on"))?;
                writeln!(f, ".")?;
            }
        }
        if self.promise_broken {
            writeln!(
                f,
                "BUG: THIS PLAY BROKE THE PROMISE. Do not cite the bound; please report the command."
            )?;
        }
        Ok(())
    }
}
