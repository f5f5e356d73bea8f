//! A play as the referee's questions and the players' answers.

use posgame_game::{Case, Element, Game, Side, Witness};
use serde::{Deserialize, Serialize};

/// A player's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a claim, an offer, or null for the end of a turn")]
pub enum Act {
    /// A claim, or Client's pick.
    Claim(Element),
    Offer {
        offer: Box<[Element]>,
    },
    /// The end of a turn that could have gone on.
    End,
}

/// What a player is asked for, by the name of its method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    Claim,
    Extend,
    Offer,
    Pick,
}

#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub side: Side,
    pub task: Task,
    /// The claims left in the turn, or the size of the offer.
    pub left: u32,
    /// The number of claims so far.
    pub ply: usize,
}

/// The questions so far and their answers. If play waits for an answer, there is one more question.
#[derive(Default)]
pub struct Log {
    pub questions: Vec<Question>,
    pub answers: Vec<(Act, Option<&'static Case>)>,
}

/// What is to be played.
pub struct Script<'a> {
    /// The answers that are settled.
    pub acts: &'a [Act],
    /// The number of answers at which play stops.
    pub until: usize,
    /// If the acts are a record's, its number of claims and its evidence of a win.
    pub ending: Option<(usize, Option<Witness>)>,
}

impl Act {
    pub fn elements(&self) -> &[Element] {
        match self {
            Self::Claim(element) => std::slice::from_ref(element),
            Self::Offer { offer } => offer,
            Self::End => &[],
        }
    }

    /// Whether both have the same elements, in any order.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let (own, others) = (self.elements(), other.elements());
        own.len() == others.len() && own.iter().all(|element| others.contains(element))
    }

    /// The answers that lead to `claims`, which `owners` have made.
    pub fn behind(game: &Game, claims: &[Element], owners: impl IntoIterator<Item = Side>) -> Vec<Self> {
        let owned = Vec::from_iter(claims.iter().copied().zip(owners));
        let mut acts = Vec::with_capacity(claims.len());
        if game.rules.has_offers() {
            for round in owned.chunk_by(|_, next| next.1 == Side::Breaker) {
                // The pick that ends a play hides the rest of its offer.
                let whole = game.schedule.bias()[Side::Breaker] as usize + 1;
                let size = if game.rules.has_free_turns() { round.len() } else { whole };
                let unseen = game.elements().filter(|element| !claims.contains(element));
                let offer = round.iter().map(|claim| claim.0).chain(unseen).take(size).collect();
                acts.extend([Self::Offer { offer }, Self::Claim(round[0].0)]);
            }
        } else {
            for turn in owned.chunk_by(|a, b| a.1 == b.1) {
                acts.extend((game.rules.has_free_turns() && !acts.is_empty()).then_some(Self::End));
                acts.extend(turn.iter().map(|claim| Self::Claim(claim.0)));
            }
        }
        acts
    }
}
