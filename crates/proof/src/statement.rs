//! What a proof states, and the claims on which that rests.

use std::io::{self, BufRead, Read, Write};

use posgame_game::{Element, GameDescription, Rules, Side, Winner};
use serde::{Deserialize, Serialize};

/// The longest first line.
const MAX_HEADER_BYTES: u64 = 100_000_000;

/// The version of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProofFormat {
    /// The first.
    #[serde(rename = "posgame-proof-1")]
    V1,
}

/// The first line of a proof, in JSON. Moves are turns of Maker or Red, counted from the empty board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The version of the format.
    pub format: ProofFormat,
    /// The game.
    pub game: GameDescription,
    /// The position: the claims made so far, in order of play.
    pub claims: Vec<Element>,
    /// Who wins from there under best play.
    pub winner: Winner,
    /// The fewest moves that force her win, if they are stated.
    pub moves: Option<usize>,
    /// Otherwise, the moves within which she wins, or for `not-within` does not.
    pub within: Option<usize>,
    /// The fewest moves in which Breaker forces a cut, such as a whole neighbourhood, if they are stated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breaker_moves: Option<usize>,
}

/// That `attacker` can, or cannot, force being first to complete a winning set by ply `horizon`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    /// Who tries.
    pub attacker: Side,
    /// The plies from the empty board until play stops.
    pub horizon: usize,
    /// Whether the attacker succeeds.
    pub wins: bool,
}

impl Claim {
    /// The side that gets its way.
    pub fn prover(&self) -> Side {
        if self.wins { self.attacker } else { !self.attacker }
    }
}

impl Header {
    /// Reads the first line of a proof.
    pub fn read(input: impl BufRead) -> io::Result<Self> {
        let mut line = Vec::new();
        if Read::take(input, MAX_HEADER_BYTES).read_until(b'\n', &mut line)? as u64 == MAX_HEADER_BYTES {
            return Err(io::Error::other("its first line is past the limit of 100 MB"));
        }
        Ok(serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line))?)
    }

    /// Writes it.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }

    /// The claims that together are the statement, if it is one. `plies` has the owner of every ply.
    pub(crate) fn parts(&self, plies: &[Side]) -> Option<Vec<Claim>> {
        let claim = |attacker, turns: usize, wins| {
            let ends_turn = |&ply: &usize| plies[ply - 1] == attacker && plies.get(ply) != Some(&attacker);
            Claim {
                attacker,
                horizon: (1..=plies.len()).filter(ends_turn).take(turns).last().unwrap_or(0),
                wins,
            }
        };
        let (rules, ever) = (self.game.conventions.rules, usize::MAX);
        if !rules.is_achievement() {
            return None;
        }
        let (hers, strong) = (self.winner == rules.winner(Side::Maker), rules == Rules::Strong);
        if let Some(k) = self.breaker_moves {
            let not_sooner = k.checked_sub(1).map(|k| claim(Side::Breaker, k, false));
            let is_his =
                (self.winner, self.moves, self.within, strong) == (Winner::Breaker, None, None, false);
            return is_his.then(|| [claim(Side::Breaker, k, true)].into_iter().chain(not_sooner).collect());
        }
        Some(match (self.winner, self.moves, self.within) {
            (_, Some(0), None) if hers => vec![claim(Side::Maker, 0, true)],
            (_, Some(k), None) if hers => vec![claim(Side::Maker, k, true), claim(Side::Maker, k - 1, false)],
            (_, None, Some(k)) if hers => vec![claim(Side::Maker, k, true)],
            (Winner::NotWithin, None, Some(k)) => vec![claim(Side::Maker, k, false)],
            (Winner::Breaker, None, None) if !strong => vec![claim(Side::Maker, ever, false)],
            (Winner::Blue, None, None) if strong => vec![claim(Side::Breaker, ever, true)],
            (Winner::Draw, None, None) if strong => Side::BOTH.map(|side| claim(side, ever, false)).into(),
            _ => return None,
        })
    }
}
