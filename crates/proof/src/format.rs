//! What follows the header.

use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

use crate::Set;

/// One item of a proof, in the postcard encoding. Elements are the board's edges, or its free cells that lie
/// in a live set, numbered in increasing order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    /// Opens the part for the next claim, in which play stops after this many plies from the empty board.
    Begin(usize),
    /// A lemma and its reason. The lemmas of each part are numbered from 0.
    Lemma(Lemma, Step),
    /// Closes the part: this lemma covers the stated position.
    End(Link),
    /// Comes before the `Begin` of a part in which Breaker attacks. His sets are the *cuts*, which meet all of Maker's.
    Cuts,
    /// Comes before the `Begin` of a part that treats the edges as cells, and has all the winning sets listed.
    Listed,
}

/// What one side may build on. Its *completions* are the winning sets inside `owned` and `open` that lack no
/// more elements than it has plies left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// The elements that it has.
    pub owned: Set,
    /// The elements that it may still get.
    pub open: Set,
}

impl View {
    /// Whether `other` owns all that this owns, and has open all that this has open.
    pub(crate) fn is_inside(self, other: Self) -> bool {
        self.owned.is_subset(other.owned) && self.open.is_subset(other.open)
    }
}

/// A position in which the *prover*, the side that the claim favours, gets its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lemma {
    /// The plies until play stops.
    pub left: u16,
    /// The prover's view. Its open elements are the *zone*.
    pub prover: View,
    /// The opponent's view.
    pub opponent: View,
}

/// An earlier lemma that covers a position: it gives the prover no more, and the opponent all its completions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// The number of the lemma.
    pub lemma: usize,
    /// Where each of its vertices goes, or nothing if they stay. Only vertices with an edge are numbered.
    /// On cells, where each element goes.
    pub symmetry: Vec<u8>,
}

/// Why a lemma holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    /// The prover has a winning set, or is to move and completes one in this turn.
    Complete,
    /// The prover claims this element, or passes.
    Move(Option<u8>, Link),
    /// The opponent is to move and cannot complete a set in this turn. Each claim that it may make is listed,
    /// or else is outside `threat`, or is neither open to it nor in the zone of one of the links, or is
    /// dominated by a listed claim.
    Replies {
        /// Elements with which the prover would complete a set in its next turn.
        threat: Option<Set>,
        /// At least one claim, each with the lemma that answers it.
        replies: Vec<(u8, Link)>,
    },
    /// Another lemma covers this position.
    Reference(Link),
    /// Each completion of the opponent lacks both elements of one of these disjoint pairs. With no pairs: it has
    /// no completion.
    Pairing(Vec<[u8; 2]>),
    /// The opponent's completions meet the Erdős-Selfridge criterion.
    Potential,
    /// The prover answers the opponent within a pair or a part, so these are separate games.
    Split {
        /// Disjoint pairs.
        pairs: Vec<[u8; 2]>,
        /// Lemmas for this ply, open where no pair and no other part is. Together they cover each completion of
        /// the opponent that lacks no pair. There are several only if the opponent is to move.
        parts: Vec<Link>,
    },
    /// The prover makes each first claim, which threatens to win with the second, and the opponent has to make
    /// that one. Then the prover completes a set.
    Forcing(Vec<[u8; 2]>),
}

impl Entry {
    /// Appends the entry to a proof.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&postcard::to_stdvec(self).map_err(io::Error::other)?)
    }

    /// The next entry of a proof, unless it ends there or is malformed.
    pub fn read(input: impl Read) -> Option<Self> {
        postcard::from_io((input, &mut [])).ok().map(|(entry, _)| entry)
    }
}
