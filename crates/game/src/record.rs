//! The record of a play, and its check. `docs/formats/records.md` describes the format.

use std::sync::Arc;

use posgame_graphs::{BadChain, Chain, Links, Vertex};
use serde::{Deserialize, Serialize};

use crate::{
    BadWitness, Element, Forfeit, Game, GameDescription, Illegal, Outcome, Reason, Referee, Seat, Side,
    Winner, WinningSet, Witness,
};

/// The version of the record format. It covers the graph generators too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RecordFormat {
    /// The first version.
    #[serde(rename = "posgame-record-1")]
    V1,
}

/// A play, as it is written down. Nothing in it is known to be true until it passes [`check`](Self::check).
///
/// ```
/// let record: posgame_game::Record = serde_json::from_str(
///     r#"{"format": "posgame-record-1", "winner": "red", "moves": 3, "claims": [0, 3, 1, 4, 2], "witness": [0, 1, 2],
///         "game": {"classic": "tic-tac-toe", "rules": "strong", "bias": [1, 1], "first": "red"}}"#,
/// )?;
/// assert_eq!(record.check(record.game.build()?.game())?.moves, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The version.
    pub format: RecordFormat,
    /// The game.
    pub game: GameDescription,
    /// Who played Maker or Red, and who the other side. A replay cannot confirm this.
    #[serde(default)]
    pub players: Vec<Participant>,
    /// The seed of the players' random choices, as a string since JavaScript rounds large integers.
    pub seed: Option<String>,
    /// Who won.
    pub winner: Winner,
    /// The turns that Maker or Red took.
    pub moves: usize,
    /// Why play stopped.
    pub reason: Option<Reason>,
    /// The first ply, counted from 0, at which the referee could not tell whether a player had won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undecided: Option<usize>,
    /// Every claim, in order of play.
    pub claims: Vec<Element>,
    /// Whose each claim is, under rules with [free turns](crate::Rules::has_free_turns).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owners: Option<Vec<Seat>>,
    /// The winning set that ended the play.
    pub witness: Option<Vec<Element>>,
    /// For a `copy:` goal, the board vertex of each vertex of the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub embedding: Option<Vec<Vertex>>,
    /// The chain of cliques that a promise rested on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chain: Option<Arc<Chain>>,
}

/// Who played one side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Participant {
    /// The strategy, or the kind of player.
    pub strategy: String,
    /// The hypotheses that were checked, or the one that failed.
    pub note: Option<String>,
    /// The rule that it had to abandon.
    pub forfeit: Option<Forfeit>,
}

/// The first thing in a record that the replay does not bear out. Claims are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// A claim breaks the rules.
    #[error("claim {0} is illegal: {1}")]
    Claim(usize, Illegal),
    /// The claims cannot be told apart.
    #[error("under these rules it needs `owners`, with one side for each claim")]
    Owners,
    /// The witness was whole before play stopped.
    #[error("claim {0} comes after the witness was complete")]
    Overtime(usize),
    /// The witness is no winning set of the winner.
    #[error("the witness is wrong: {0}")]
    Witness(BadWitness),
    /// The embedding gives no copy of the target in the winner's graph.
    #[error("the embedding is wrong: {0}")]
    Embedding(BadWitness),
    /// The chain is no chain of cliques in the board.
    #[error("the chain is wrong: {0}")]
    Chain(BadChain),
    /// The witness and the embedding disagree.
    #[error("the witness is not the image of the target under the embedding")]
    NotTheImage,
    /// A player completed a set, but the record shows none.
    #[error("the witness is missing")]
    NoWitness,
    /// The record shows a set, but nobody won by one.
    #[error("it holds a witness, but no winning set was completed")]
    StrayWitness,
    /// A side gave up out of turn.
    #[error("the side that is said to have given up was not to move")]
    OutOfTurn,
    /// A field has another value in the replay.
    #[error("`{field}` is {recorded}, but the replay gives {replayed}")]
    Field {
        /// The field's name.
        field: &'static str,
        /// Its JSON in the record.
        recorded: String,
        /// Its JSON in the replay.
        replayed: String,
    },
}

impl Record {
    /// The record of a play with these `claims` and this `outcome`, by unnamed players.
    pub fn new(game: GameDescription, claims: Vec<Element>, outcome: Outcome) -> Self {
        let Outcome { winner, moves, witness, reason, undecided } = outcome;
        let (witness, embedding) = witness.map_or((None, None), |set| (Some(set.elements), set.embedding));
        Self {
            format: RecordFormat::V1,
            game,
            players: Vec::new(),
            seed: None,
            winner,
            moves,
            reason: Some(reason),
            undecided,
            claims,
            owners: None,
            witness,
            embedding,
            chain: None,
        }
    }

    /// The same record, with the `owners` of its claims if its rules need them.
    pub fn with_owners(self, owners: &[Side]) -> Self {
        let rules = self.game.conventions.rules;
        let seats = owners.iter().map(|&side| Seat::new(rules, side));
        Self { owners: rules.has_free_turns().then(|| seats.collect()), ..self }
    }

    /// The referee after the first `plies` claims. `game` is the one built from [`game`](Self::game).
    pub fn replay(&self, game: &Game, plies: usize) -> Result<Referee, Flaw> {
        let mut referee = Referee::new(game.clone());
        if self
            .owners
            .as_ref()
            .map_or(game.rules.has_free_turns(), |owners| owners.len() != self.claims.len())
        {
            return Err(Flaw::Owners);
        }
        for (ply, &claim) in self.claims.iter().take(plies).enumerate() {
            let made = match &self.owners {
                Some(owners) => referee.claim_as(owners[ply].side(), claim),
                None => referee.claim(claim),
            };
            made.map_err(|why| Flaw::Claim(ply + 1, why))?;
        }
        Ok(referee)
    }

    /// The strongest evidence of a win that the record holds.
    pub fn evidence(&self) -> Option<Witness> {
        self.embedding.clone().map(Witness::Embedding).or_else(|| self.witness.clone().map(Witness::Elements))
    }

    /// Replays every claim in `game`, and returns the referee's verdict if it is the recorded one.
    pub fn check(&self, game: &Game) -> Result<Outcome, Flaw> {
        self.chain
            .iter()
            .try_for_each(|chain| chain.check(&game.board, Links::Ports))
            .map_err(Flaw::Chain)?;
        let mut referee = self.replay(game, self.claims.len())?;
        let builder = Side::BOTH.into_iter().find(|&side| {
            game.rules.judges(side) && game.rules.winner(game.rules.victor(side)) == self.winner
        });
        if let Some((side, evidence)) = builder.zip(self.evidence()) {
            let flaw = if self.embedding.is_some() { Flaw::Embedding } else { Flaw::Witness };
            referee.show(side, evidence).map_err(flaw)?;
        }
        let outcome = self.conclude(referee)?;
        agree("winner", self.winner, outcome.winner)?;
        agree("moves", self.moves, outcome.moves)?;
        agree("reason", self.reason.unwrap_or(outcome.reason), outcome.reason)?;
        match &outcome.witness {
            Some(set) => self.check_witness(set)?,
            None if self.evidence().is_some() => return Err(Flaw::StrayWitness),
            None => {}
        }
        Ok(outcome)
    }

    /// The verdict after the last claim. Only a reason that no position shows is taken from the record.
    fn conclude(&self, mut referee: Referee) -> Result<Outcome, Flaw> {
        referee.judge();
        let both_act = referee.extra().is_some() || referee.offer_sizes().is_some();
        let mover = referee.turn().filter(|_| !both_act).map(|turn| turn.side);
        let reason = match self.reason {
            Some(Reason::Forfeit(side) | Reason::Quit(side)) if mover == Some(!side) => {
                return Err(Flaw::OutOfTurn);
            }
            Some(
                reason @ (Reason::Forfeit(_) | Reason::Quit(_) | Reason::Fault(_) | Reason::Interrupted),
            ) => reason,
            _ => Reason::MoveLimit,
        };
        let mut outcome = referee.abandon(reason).clone();
        // One side showed a set, but the other may have had one first. Such a record keeps no witness, and
        // all that it asserts is that the referee cannot tell.
        if (self.winner, self.reason) == (Winner::Unknown, Some(Reason::Completed))
            && outcome.winner == Winner::Unfinished
            && outcome.undecided.is_some()
        {
            (outcome.winner, outcome.reason) = (Winner::Unknown, Reason::Completed);
        }
        Ok(outcome)
    }

    /// Compares the recorded witness with the `set` that the referee accepted.
    fn check_witness(&self, set: &WinningSet) -> Result<(), Flaw> {
        let witness = self.witness.as_ref().ok_or(Flaw::NoWitness)?;
        let sorted = |elements: &[Element]| {
            let mut elements = elements.to_vec();
            elements.sort_unstable();
            elements
        };
        if *witness != set.elements && sorted(witness) != sorted(&set.elements) {
            return Err(Flaw::NotTheImage);
        }
        // The referee's own search may have missed the win, and the record must then admit as much.
        match self.claims.last() {
            Some(last) if self.undecided.is_none() && !witness.contains(last) => {
                let witness = sorted(witness);
                let completed = self.claims.iter().rposition(|claim| witness.binary_search(claim).is_ok());
                Err(Flaw::Overtime(completed.map_or(1, |ply| ply + 2)))
            }
            _ => Ok(()),
        }
    }
}

fn agree<T: PartialEq + Serialize>(field: &'static str, recorded: T, replayed: T) -> Result<(), Flaw> {
    if recorded == replayed {
        return Ok(());
    }
    let [recorded, replayed] = [recorded, replayed].map(|value| serde_json::json!(value).to_string());
    Err(Flaw::Field { field, recorded, replayed })
}
