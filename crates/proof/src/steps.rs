//! The rules of inference.

use posgame_game::Side;

use crate::arena::Arena;
use crate::lacks::{lacks, least};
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
    #[error("the part must be about cuts and is not, or cuts do not decide its claim")]
    Cuts,
    #[error("the part is marked as listed, but the game is not on edges or has too many winning sets")]
    Listed,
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
    #[error("lemma {0} shares an open element with a pair or another part")]
    Overlap(usize),
    #[error("the potential is too high")]
    Potential,
    /// This refutes nothing.
    #[error("its completions are past the checker's limit of 8,000,000 sets or 10^10 steps")]
    Limit,
}

pub(crate) fn require(holds: bool, flaw: Flaw) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(flaw) }
}

/// The lemmas proved so far for one claim.
pub(crate) struct Part<'a> {
    pub claim: Claim,
    /// The owner of each ply up to the claim's horizon.
    pub plies: &'a [Side],
    pub arena: &'a mut Arena,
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
        let elements = self.arena.elements();
        let is_view = |View { owned, open }| (owned & open).is_empty() && (owned | open).is_subset(elements);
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
                require(self.arena.exist(prover, lemma.prover, budget)?, Flaw::Incomplete)?;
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
                    require(self.arena.exist(prover, view, next_turn)?, Flaw::Incomplete)?;
                }
                let mut unanswered = threat.unwrap_or(elements);
                for (claim, link) in replies {
                    let claim = Set::single((*claim).into());
                    let zone = self.follow(subject, Some((!prover, claim)), link)?;
                    unanswered &= (zone | lemma.opponent.open) & !claim;
                }
                if !unanswered.is_empty() {
                    unanswered &= self.undominated(subject, replies.iter().map(|&(claim, _)| claim))?;
                }
                require(!replies.is_empty() && unanswered.is_empty(), Flaw::Reply)?;
            }
            Step::Reference(link) => drop(self.follow(subject, None, link)?),
            Step::Pairing(pairs) => {
                require(unbiased || pairs.is_empty(), Flaw::Bias)?;
                self.split(subject, pairs, &[])?;
            }
            Step::Split { pairs, parts } => {
                require(unbiased, Flaw::Bias)?;
                require(parts.len() <= 1 || mover == Some(!prover), Flaw::Turn)?;
                self.split(subject, pairs, parts)?;
            }
            Step::Forcing(line) => {
                require(mover == Some(prover) && 2 * line.len() < plies.len(), Flaw::Turn)?;
                require(unbiased, Flaw::Bias)?;
                self.force(subject, line)?;
            }
            Step::Potential => {
                require(!self.claim.wins, Flaw::NoWin)?;
                require(unbiased, Flaw::Bias)?;
                // In units of 2^-32, rounded up.
                let weight = |lack: &Set| 1u128 << 32usize.saturating_sub(lack.len());
                let threshold = if mover == Some(prover) { 1 << 32 } else { 1 << 31 };
                let is_low = |lacks: &[Set]| lacks.iter().map(weight).sum::<u128>() < threshold;
                let lacks = lacks(self.sets(subject)?, lemma.opponent);
                require(is_low(&lacks) || is_low(&least(lacks)), Flaw::Potential)?;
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
        self.fits(&cited, &position, link)?;
        if !position.opponent.is_inside(cited.opponent) {
            let (view @ View { owned, open }, budget) = (position.opponent, self.budget(&position));
            let survives = |set: &Set| set.is_subset(owned | open) && (*set & open).len() <= budget;
            let sets = self.sets(subject)?.iter().copied().filter(survives).collect();
            require(self.uncovered(sets, view, &cited)?.is_empty(), Flaw::Opponent(link.lemma))?;
        }
        Ok(cited.prover.open)
    }

    /// Confirms that `cited`, the lemma of `link`, is for the ply of `position` and gives the prover no more.
    fn fits(&self, cited: &Lemma, position: &Lemma, link: &Link) -> Result<(), Flaw> {
        require(cited.left == position.left, Flaw::Ply(link.lemma))?;
        require(cited.prover.is_inside(position.prover), Flaw::Prover(link.lemma))
    }

    /// Those of `sets`, the opponent's completions in `view`, that do not lack all that one in `cited` lacks.
    fn uncovered(&mut self, mut sets: Vec<Set>, view: View, cited: &Lemma) -> Result<Vec<Set>, Flaw> {
        sets.retain(|&set| {
            !View { owned: set & view.owned, open: set & view.open }.is_inside(cited.opponent)
        });
        if !sets.is_empty() {
            let lacks = lacks(&self.opponent_sets(cited.opponent, self.budget(cited))?, cited.opponent);
            sets.retain(|&set| !lacks.iter().any(|lack| lack.is_subset(set & view.open)));
        }
        Ok(sets)
    }

    /// Confirms that the opponent gets nowhere if each claim is answered within its pair or its part.
    fn split(&mut self, subject: &mut Subject, pairs: &[[u8; 2]], parts: &[Link]) -> Result<(), Flaw> {
        require(!self.claim.wins, Flaw::NoWin)?;
        let pairs: Vec<Set> = pairs.iter().map(|pair| pair.map(usize::from).into_iter().collect()).collect();
        let mut used = pairs.iter().fold(Set::EMPTY, |all, &pair| all | pair) & subject.lemma.opponent.open;
        require(used.len() == 2 * pairs.len(), Flaw::Pairing)?;
        let mut sets = self.sets(subject)?.to_vec();
        sets.retain(|&set| !pairs.iter().any(|pair| pair.is_subset(set)));
        for link in parts {
            let cited = self.cite(link)?;
            self.fits(&cited, &subject.lemma, link)?;
            let open = cited.prover.open | cited.opponent.open;
            require((used & open).is_empty(), Flaw::Overlap(link.lemma))?;
            (used, sets) = (used | open, self.uncovered(sets, subject.lemma.opponent, &cited)?);
        }
        require(sets.is_empty(), Flaw::Pairing)
    }

    /// Confirms that the prover wins if it makes the first claim of each pair in `line`, and the opponent the second.
    fn force(&mut self, subject: &mut Subject, line: &[[u8; 2]]) -> Result<(), Flaw> {
        let (prover, Lemma { prover: mut view, opponent, .. }) = (self.claim.prover(), subject.lemma);
        let mut lacks = lacks(self.sets(subject)?, opponent);
        for [claim, reply] in line.iter().map(|pair| pair.map(|element| Set::single(element.into()))) {
            view = View { owned: view.owned | claim & view.open, open: view.open & !claim };
            lacks.retain(|&lack| (lack & claim).is_empty());
            require(lacks.iter().all(|lack| lack.len() > 1), Flaw::Overtaken)?;
            require(
                self.arena.exist(prover, View { open: reply & view.open, ..view }, 1)?,
                Flaw::Incomplete,
            )?;
            view.open &= !reply;
            lacks.iter_mut().for_each(|lack| *lack &= !reply);
        }
        require(self.arena.exist(prover, view, 1)?, Flaw::Incomplete)
    }

    /// The elements that none of `claims` dominates: for each, they lie in a least completion that it does not.
    fn undominated(&mut self, subject: &mut Subject, claims: impl Iterator<Item = u8>) -> Result<Set, Flaw> {
        let lemma @ Lemma { left, prover, opponent } = subject.lemma;
        let own = self.arena.of(self.claim.prover(), prover, usize::from(left) - self.budget(&lemma))?;
        let lacks = [least(lacks(&own, prover)), least(lacks(self.sets(subject)?, opponent))].concat();
        let without = |claim: u8| {
            lacks.iter().filter(|lack| !lack.has(claim.into())).fold(Set::EMPTY, |all, &lack| all | lack)
        };
        Ok(claims.map(without).fold(!Set::EMPTY, |all, set| all & set))
    }

    /// The lemma of `link`, moved by its symmetry.
    fn cite(&mut self, link: &Link) -> Result<Lemma, Flaw> {
        let lemma = *self.lemmas.get(link.lemma).ok_or(Flaw::Unproved(link.lemma))?;
        if link.symmetry.is_empty() {
            return Ok(lemma);
        }
        let map = self.arena.symmetry(&link.symmetry).ok_or(Flaw::Symmetry)?;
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
        let sets = if view.open.is_empty() {
            Vec::new()
        } else {
            self.arena.of(!self.claim.prover(), view, budget)?
        };
        require(!sets.iter().any(|set| set.is_subset(view.owned)), Flaw::Overtaken)?;
        Ok(sets)
    }
}
