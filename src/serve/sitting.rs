//! The play that a request is about. A link holds the same.

use posgame_game::{BySide, GameDescription, NamedGame, Participant, Record, Side};
use serde::Deserialize;

use super::ask::Refusal;
use crate::story::{Act, Cast, Story};
use crate::words::number;

/// The most vertices of any board.
const VERTICES: usize = 1_000_000;
/// The most vertices, cells and claims that the page draws. It shows more as curves.
const DRAWN: [usize; 3] = [400, 1_024, 5_000];

#[derive(PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sitting {
    Play(Play),
    Replay(Record),
}

/// A play that goes on.
#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    game: GameDescription,
    /// Maker's strategy and Breaker's, or null for the person at the page.
    players: [Option<String>; 2],
    /// A string, since JavaScript rounds large integers.
    seed: String,
    #[serde(default)]
    pub acts: Vec<Act>,
    /// The number of acts that had been played when these players took over.
    #[serde(default)]
    from: usize,
}

impl Play {
    /// Whether only the acts differ.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.game, &self.players, &self.seed, self.from)
            == (&other.game, &other.players, &other.seed, other.from)
    }

    pub fn cast(&self) -> Result<Cast, Refusal> {
        let seed = self.seed.parse().map_err(|_| "the seed must be a whole number below 2^64")?;
        let names = BySide::from_fn(|side| self.players[side as usize].clone());
        Ok(Cast { names, seed, adopted: BySide::new(self.from, self.from) })
    }

    /// The play up to a person's turn, to its end, or to `until` acts.
    pub fn tell(&self, until: usize) -> Result<Story, Refusal> {
        let named = admit(self.game.build()?)?;
        if self.players.contains(&None) && !is_drawn(&named, 0) {
            let [vertices, cells, _] = DRAWN.map(number);
            return Err(format!(
                "you can play on up to {vertices} vertices or {cells} cells, and watch on more"
            )
            .into());
        }
        Ok(Story::tell(named, self.cast()?, &self.acts, until)?)
    }
}

impl Sitting {
    pub fn tell(&self) -> Result<Story, Refusal> {
        match self {
            Self::Play(play) => play.tell(usize::MAX),
            Self::Replay(record) => {
                admit(record.game.build()?)?;
                Ok(Story::of_record(record, true)?)
            }
        }
    }

    /// The record of `story`, which is its own.
    pub fn record(&self, story: &Story) -> Record {
        match self {
            Self::Replay(record) => record.clone(),
            Self::Play(play) => Record {
                players: Side::BOTH.map(|side| self.participant(story, side)).into(),
                seed: Some(play.seed.clone()),
                chain: story.chain.clone(),
                ..Record::new(story.named.description(), story.claims().into(), story.outcome().clone())
                    .with_owners(story.played.position.owners())
            },
        }
    }

    pub fn participant(&self, story: &Story, side: Side) -> Participant {
        let (teller, forfeit) = (&story.tellers[side], story.played.forfeits[side].clone());
        let unnamed = |strategy: &str| Participant { strategy: strategy.into(), note: None, forfeit: None };
        match (self, &teller.entrant) {
            (Self::Replay(record), _) => {
                record.players.get(side as usize).cloned().unwrap_or(unnamed("unnamed"))
            }
            (_, Some(entrant)) => {
                let note = entrant.note.clone().filter(|_| teller.adopted == 0);
                Participant { strategy: entrant.strategy.into(), note, forfeit }
            }
            (_, None) => unnamed("human"),
        }
    }
}

pub fn admit(named: NamedGame) -> Result<NamedGame, Refusal> {
    if named.game().board.vertices() > VERTICES {
        return Err(format!("the page takes boards of up to {} vertices", number(VERTICES)).into());
    }
    Ok(named)
}

/// Whether the page draws this board with so many claims.
pub fn is_drawn(named: &NamedGame, claims: usize) -> bool {
    let game = named.game();
    game.board.vertices() <= DRAWN[usize::from(game.is_on_cells())] && claims <= DRAWN[2]
}
