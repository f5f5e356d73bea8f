//! What is known of the positions met so far.

use super::group::Labels;
use super::{Verdict, Win};
use crate::cache::Cache;
use crate::node::Node;
use crate::symmetry::Layers;
use crate::word::Word;

/// A relabelled position. It is stored whole, so no collision can change an answer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key<W> {
    layers: Layers<W>,
    /// The clock, the attacker, and whether she alone has a live set.
    state: u32,
}

impl<W: Word> Key<W> {
    /// `layers` are those of `node` under other labels, and `clock` must tell who has the plies to come.
    pub fn new(node: &Node<W>, layers: Layers<W>, clock: usize) -> Self {
        Self {
            layers,
            state: (clock << 2 | (node.attacker as usize) << 1 | usize::from(node.is_solo())) as u32,
        }
    }
}

/// Bounds on the claims that the attacker needs. They hold wherever play stops.
#[derive(Clone, Copy)]
struct Entry<W> {
    zone: W,
    /// So many suffice.
    enough: u16,
    /// So many do not.
    too_few: u16,
    /// The claims and the quiet moves with which a narrow search failed.
    tried: (u16, u8),
    /// The move of the side that is to move, for the bound that favours it.
    decisive: Option<u8>,
}

impl<W: Word> Default for Entry<W> {
    fn default() -> Self {
        Self { zone: W::EMPTY, enough: u16::MAX, too_few: 0, tried: (0, 0), decisive: None }
    }
}

/// A search for a win.
#[derive(Clone, Copy)]
pub(super) struct Question {
    /// Whether the attacker is to move.
    pub attacks: bool,
    /// Her claims, or [`Question::ENDLESS`].
    pub claims: u16,
    /// The quiet moves of a narrow search.
    pub quiet: Option<u8>,
}

impl Question {
    /// As many claims as the free cells allow.
    pub const ENDLESS: u16 = u16::MAX - 1;
}

/// Takes memory only as it fills.
#[derive(Clone)]
pub(crate) struct Table<W>(Cache<Key<W>, Entry<W>>);

impl<W: Word> Table<W> {
    /// A table that grows to at most `bytes`. `shards` is a power of two.
    pub fn new(bytes: usize, shards: usize) -> Self {
        Self(Cache::new(bytes, shards))
    }

    #[inline]
    pub(super) fn get(&self, key: &Key<W>, labels: &Labels, question: Question) -> Option<Verdict<W>> {
        let Question { attacks, claims, quiet } = question;
        let entry = self.0.find(key, |&entry| Some(entry))?;
        let wins = entry.enough <= claims;
        if !wins && entry.too_few < claims {
            let (tried_claims, tried_quiet) = entry.tried;
            return quiet
                .filter(|&quiet| claims <= tried_claims && quiet <= tried_quiet)
                .map(|_| Verdict::LOST);
        }
        Some(Verdict {
            win: wins.then(|| Win { zone: labels.back(entry.zone), claims: entry.enough }),
            decisive: entry.decisive.filter(|_| wins == attacks).map(|label| labels.cell(label)),
        })
    }

    #[inline]
    pub(super) fn put(&self, key: Key<W>, labels: &Labels, question: Question, verdict: Verdict<W>) {
        let Question { attacks, claims, quiet } = question;
        let change = |entry: &mut Entry<W>| {
            match (verdict.win, quiet) {
                (Some(win), _) if win.claims < entry.enough => {
                    (entry.enough, entry.zone) = (win.claims, labels.forth(win.zone));
                }
                (None, None) if claims > entry.too_few => entry.too_few = claims,
                (None, Some(quiet)) => return entry.tried = (claims, quiet),
                _ => return,
            }
            if verdict.win.is_some() == attacks {
                entry.decisive = verdict.decisive.map(|cell| labels.label(cell));
            }
        };
        self.0.update(key, |_| 0, change);
    }
}
