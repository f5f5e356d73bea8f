//! The rules of inference.

use posgame_game::Side;

use crate::completions::Completions;
use crate::{Claim, Lemma, Link, Set, Step, View};

/// Why a step does not follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Flaw {
    #[error("the file ends here, or is malformed")]
    Malformed,
    #[error("the entry is out of place")]
    Order,
    #[error("the part stops play at another ply than the statement does")]
    Horizon,
    #[error("the lemma is not a position of this game")]
    Position,
    #[error("the step is for the wrong side, or play is over")]
    Turn,
    #[error("it cites lemma {0}, which is not an earlier one")]
    Unproved(usize),
    #[error("the permutation is not a symmetry of the game")]
    Symmetry,
    #[error("lemma {0} is for another ply")]
    Ply(usize),
    #[error("lemma {0} gives the prover an element that it lacks")]
    Prover(usize),
    #[error("lemma {0} leaves out a set that the opponent can complete")]
    Opponent(usize),
    #[error("the prover cannot complete a winning set")]
    Incomplete,
    #[error("the opponent completes a winning set first")]
    Overtaken,
    #[error("a reply is not answered")]
    Reply,
    #[error("stopping the opponent does not prove a win")]
    NoWin,
    #[error("the step needs turns of one claim")]
    Bias,
    #[error("the pairs overlap, or miss a set that the opponent can complete")]
    Pairing,
    #[error("the potential is too high")]
    Potential,
}

pub(crate) fn require(holds: bool, flaw: Flaw) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(flaw) }
}

/// The lemmas proved so far for one claim.
pub(crate) struct Part<'a> {
    pub claim: Claim,
    /// The owner of each ply up to the claim's horizon.
    pub plies: &'a [Side],
    pub completions: &'a mut Completions,
    pub lemmas: Vec<Lemma>,
}

/// A position under scrutiny, and the opponent's completions in it once they are needed.
pub(crate) struct Subject {
    pub lemma: Lemma,
    pub sets: Option<Vec<Set>>,
}

impl Part<'_> {
    /// Adds `lemma` if `step` proves it.
    pub fn add(&mut self, lemma: Lemma, step: &Step) -> Result<(), Flaw> {
        let edges = self.completions.board.edges();
        let is_view = |View { owned, open }| (owned & open).is_empty() && (owned | open).is_subset(edges);
        let in_time = usize::from(lemma.left) <= self.plies.len();
        require(in_time && is_view(lemma.prover) && is_view(lemma.opponent), Flaw::Position)?;

        let (prover, plies) = (self.claim.prover(), self.to_come(&lemma));
        let (mover, unbiased) = (plies.first().copied(), plies.windows(2).all(|pair| pair[0] != pair[1]));
        let mut turns = plies.chunk_by(Side::eq).map(<[Side]>::len);
        let (turn, next_turn) = (turns.next().unwrap_or(0), turns.next().unwrap_or(0));
        let subject = &mut Subject { lemma, sets: None };
        match step {
            Step::Complete => {
                let budget = if mover == Some(prover) { turn } else { 0 };
                require(self.completions.exist(lemma.prover, budget), Flaw::Incomplete)?;
            }
            Step::Move(claim, link) => {
                require(mover == Some(prover), Flaw::Turn)?;
                self.follow(subject, Some((prover, claim.map(usize::from).into_iter().collect())), link)?;
            }
            Step::Replies { threat, replies } => {
                require(mover == Some(!prover), Flaw::Turn)?;
                require(self.opponent_sets(lemma.opponent, turn)?.is_empty(), Flaw::Overtaken)?;
                if let Some(threat) = *threat {
                    let view = View { open: threat & lemma.prover.open, ..lemma.prover };
                    require(self.completions.exist(view, next_turn), Flaw::Incomplete)?;
                }
                let mut unanswered = threat.unwrap_or(edges);
                for (claim, link) in replies {
                    let claim = Set::single((*claim).into());
                    let zone = self.follow(subject, Some((!prover, claim)), link)?;
                    unanswered &= (zone | lemma.opponent.open) & !claim;
                }
                require(!replies.is_empty() && unanswered.is_empty(), Flaw::Reply)?;
            }
            Step::Reference(link) => drop(self.follow(subject, None, link)?),
            Step::Pairing(pairs) => {
                require(!self.claim.wins, Flaw::NoWin)?;
                require(unbiased || pairs.is_empty(), Flaw::Bias)?;
                let pairs: Vec<Set> =
                    pairs.iter().map(|pair| pair.map(usize::from).into_iter().collect()).collect();
                let paired = pairs.iter().fold(Set::EMPTY, |all, &pair| all | pair) & lemma.opponent.open;
                let split = |&set: &Set| pairs.iter().any(|pair| pair.is_subset(set));
                require(
                    paired.len() == 2 * pairs.len() && self.sets(subject)?.iter().all(split),
                    Flaw::Pairing,
                )?;
            }
            Step::Potential => {
                require(!self.claim.wins, Flaw::NoWin)?;
                require(unbiased, Flaw::Bias)?;
                // In units of 2^-32, rounded up.
                let weight = |&set: &Set| 1u128 << 32usize.saturating_sub((set & lemma.opponent.open).len());
                let threshold = if mover == Some(prover) { 1 << 32 } else { 1 << 31 };
                require(self.sets(subject)?.iter().map(weight).sum::<u128>() < threshold, Flaw::Potential)?;
            }
        }
        self.lemmas.push(lemma);
        Ok(())
    }

    /// Confirms that `link` covers `subject` after `ply`, if one is played. Returns the zone of its lemma.
    pub fn follow(
        &mut self,
        subject: &mut Subject,
        ply: Option<(Side, Set)>,
        link: &Link,
    ) -> Result<Set, Flaw> {
        let (cited, mut position) = (self.cite(link)?, subject.lemma);
        if let Some((side, element)) = ply {
            let Lemma { left, prover, opponent } = &mut position;
            let mover = if side == self.claim.prover() { &mut *prover } else { &mut *opponent };
            mover.owned |= element & mover.open;
            (*left, prover.open, opponent.open) =
                (*left - 1, prover.open & !element, opponent.open & !element);
        }
        let inside = |less: View, more: View, among: Set| {
            (less.owned & among).is_subset(more.owned) && (less.open & among).is_subset(more.open)
        };
        require(cited.left == position.left, Flaw::Ply(link.lemma))?;
        require(inside(cited.prover, position.prover, !Set::EMPTY), Flaw::Prover(link.lemma))?;
        if !inside(position.opponent, cited.opponent, !Set::EMPTY) {
            // The lemma may leave out elements that lie in no completion.
            let (View { owned, open }, budget) = (position.opponent, self.budget(&position));
            let survives = |set: &&Set| set.is_subset(owned | open) && (**set & open).len() <= budget;
            let live = self.sets(subject)?.iter().filter(survives).fold(Set::EMPTY, |all, &set| all | set);
            require(inside(position.opponent, cited.opponent, live), Flaw::Opponent(link.lemma))?;
        }
        Ok(cited.prover.open)
    }

    /// The lemma of `link`, moved by its symmetry.
    fn cite(&self, link: &Link) -> Result<Lemma, Flaw> {
        let lemma = *self.lemmas.get(link.lemma).ok_or(Flaw::Unproved(link.lemma))?;
        if link.symmetry.is_empty() {
            return Ok(lemma);
        }
        let Completions { board, fixed, .. } = &*self.completions;
        let map = board.automorphism(&link.symmetry, fixed).ok_or(Flaw::Symmetry)?;
        let set = |set: Set| set.members().map(|element| usize::from(map[element])).collect();
        let view = |View { owned, open }| View { owned: set(owned), open: set(open) };
        Ok(Lemma { prover: view(lemma.prover), opponent: view(lemma.opponent), ..lemma })
    }

    fn to_come(&self, lemma: &Lemma) -> &[Side] {
        &self.plies[self.plies.len() - usize::from(lemma.left)..]
    }

    /// The plies that the opponent has left.
    fn budget(&self, lemma: &Lemma) -> usize {
        self.to_come(lemma).iter().filter(|&&side| side != self.claim.prover()).count()
    }

    fn sets<'s>(&mut self, subject: &'s mut Subject) -> Result<&'s [Set], Flaw> {
        if subject.sets.is_none() {
            subject.sets = Some(self.opponent_sets(subject.lemma.opponent, self.budget(&subject.lemma))?);
        }
        Ok(subject.sets.as_deref().unwrap_or_default())
    }

    /// No lemma is reached with a set of the opponent's complete, so without open elements it has no completion.
    fn opponent_sets(&mut self, view: View, budget: usize) -> Result<Vec<Set>, Flaw> {
        let sets = if view.open.is_empty() { Vec::new() } else { self.completions.of(view, budget) };
        require(!sets.iter().any(|set| set.is_subset(view.owned)), Flaw::Overtaken)?;
        Ok(sets)
    }
}
