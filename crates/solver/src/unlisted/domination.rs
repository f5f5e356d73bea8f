//! The neighbourhoods of a graph, and the minimal sets that meet them all.

use std::sync::Arc;

use posgame_graphs::{Adjacency, Stored};
use posgame_proof::Set;

use super::{List, around};
use crate::backtrack::Demand;
use crate::budget::Exhausted;

/// The vertices that dominate each vertex, which are also those that it dominates.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Neighbourhoods(pub(super) Arc<[Set]>);

/// A set on its way to dominating.
#[derive(Clone, Copy)]
struct Partial {
    chosen: Set,
    /// The vertices that may still be chosen.
    open: Set,
    undominated: Set,
    /// The vertices that just one chosen vertex dominates. Each chosen one needs one of them.
    private: Set,
}

impl Neighbourhoods {
    /// From the edges, as a stream of small graphs would spend more on their lists of neighbours than on the search.
    pub fn new(board: &Stored, closed: bool) -> Self {
        let mut rows =
            Vec::from_iter((0..board.vertices()).map(|v| if closed { Set::single(v) } else { Set::EMPTY }));
        for [u, v] in board.edges().iter().map(|edge| edge.ends().map(|v| v as usize)) {
            rows[u].0[v / 64] |= 1 << (v % 64);
            rows[v].0[u / 64] |= 1 << (u % 64);
        }
        Self(rows.into())
    }

    pub fn undominated(&self, owned: Set) -> Set {
        (0..self.0.len()).filter(|&v| (self.0[v] & owned).is_empty()).collect()
    }

    /// Whether `cells` hold a whole neighbourhood.
    pub fn isolates(&self, cells: Set) -> bool {
        self.0.iter().any(|row| row.is_subset(cells))
    }

    /// The free vertices of each neighbourhood that Dominator has not met.
    pub fn lacks(&self, Demand { owned, free, .. }: Demand<Set>) -> impl Iterator<Item = Set> {
        self.0.iter().filter(move |&&row| (row & owned).is_empty()).map(move |&row| row & free)
    }

    pub(super) fn dominating_sets(&self, demand: Demand<Set>, list: &mut List) -> Result<(), Exhausted> {
        let (open, undominated) = (demand.free, self.undominated(demand.owned));
        self.extend(
            Partial { chosen: Set::EMPTY, open, undominated, private: Set::EMPTY },
            demand.claims,
            list,
        )
    }

    fn extend(&self, partial: Partial, claims: usize, list: &mut List) -> Result<(), Exhausted> {
        list.step()?;
        let Partial { chosen, mut open, undominated, private } = partial;
        let Some(scarcest) = undominated.members().map(|v| self.0[v] & open).min_by_key(|lack| lack.len())
        else {
            return list.push(chosen);
        };
        // Disjoint neighbourhoods take a claim each.
        let (mut packed, mut needed) = (scarcest, 1);
        for lack in undominated.members().map(|v| self.0[v] & open) {
            if (lack & packed).is_empty() {
                (packed, needed) = (packed | lack, needed + 1);
            }
        }
        let gains = (around(&self.0, undominated) & open).members().map(|v| (self.0[v] & undominated).len());
        if needed > claims || undominated.len() > claims * gains.max().unwrap_or(0) {
            return Ok(());
        }
        for v in scarcest.members() {
            let (bit, row) = (Set::single(v), self.0[v]);
            let private = private & !row | undominated & row;
            open &= !bit;
            if chosen.members().all(|w| !(self.0[w] & private).is_empty()) {
                let next = Partial { chosen: chosen | bit, open, undominated: undominated & !row, private };
                self.extend(next, claims - 1, list)?;
            }
        }
        Ok(())
    }
}
