//! The finder for dense graphs: fill the slots greedily, then let the leftovers wander until each
//! meets a hole.
//!
//! The vertices in the slots always have all the edges that they need. A leftover that suits a slot
//! takes it and frees the vertex there, which is a new candidate for every hole. Near the least
//! density many leftovers suit no slot, and an occasional *kick* seats one at the price of a new hole.

use std::mem::{replace, take};
use std::ops::Range;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::layout::{Class, Layout};
use super::rows::{BLOCK, HOLE, Rows};
use super::work::{Spent, Work};
use super::{Chain, Links, forecast};
use crate::Vertex;

/// The most holes that one kick may open.
const MAX_KICK: u32 = 6;
/// The most kicks in the time that one leftover needs to suit one hole. More stir the boards better, but
/// open holes faster than they close.
const KICKS_PER_FIT: f64 = 8.0;

/// Searches until the work runs out. `vertices` lists the graph's vertices, the best ports last.
pub(super) fn pack<R: Rows>(
    rows: &R,
    vertices: Vec<Vertex>,
    density: f64,
    links: Links,
    rng: &mut Pcg64Mcg,
    work: &mut Work,
) -> Result<Chain, Spent> {
    let n = vertices.len();
    let mut packing = Packing {
        rows,
        layout: Layout::new(n, links),
        slots: vec![HOLE; n + BLOCK],
        leftovers: vertices,
        open: Vec::new(),
        homes: vec![0; n],
        rng,
        work,
    };
    packing.build()?;
    packing.absorb((forecast::odds(density, links) / KICKS_PER_FIT) as u64)?;
    packing.slots.truncate(n);
    Ok(packing.layout.into_chain(packing.slots))
}

struct Packing<'a, 'b, R> {
    rows: &'a R,
    layout: Layout,
    /// Padded with holes, so that a block may start anywhere.
    slots: Vec<Vertex>,
    leftovers: Vec<Vertex>,
    /// The boards that may have a hole.
    open: Vec<usize>,
    /// The board that each vertex last left.
    homes: Vec<u32>,
    rng: &'a mut Pcg64Mcg,
    work: &'a mut Work<'b>,
}

impl<R: Rows> Packing<'_, '_, R> {
    /// Ports come first, since a port that came last would need twice as many edges as any other vertex.
    fn build(&mut self) -> Result<(), Spent> {
        self.open = (0..self.layout.boards()).collect();
        if self.layout.links == Links::Ports {
            (0..self.layout.boards()).try_for_each(|i| self.fill(self.layout.ports(i)).map(drop))?;
        }
        // The vertices of low degree should go while there is most choice.
        self.leftovers.reverse();
        self.fill_open()
    }

    /// Kicks once `patience` dead ends have passed with no hole filled.
    fn absorb(&mut self, patience: u64) -> Result<(), Spent> {
        let mut dead_ends = 0;
        while !self.leftovers.is_empty() {
            let before = self.leftovers.len();
            for v in take(&mut self.leftovers) {
                dead_ends += u64::from(!self.wander(v)?);
                if dead_ends > patience {
                    dead_ends = 0;
                    self.kick()?;
                }
            }
            self.fill_open()?;
            if self.leftovers.len() < before {
                dead_ends = 0;
            }
        }
        Ok(())
    }

    fn fill_open(&mut self) -> Result<(), Spent> {
        let mut open = take(&mut self.open);
        open.sort_unstable();
        open.dedup();
        for i in open {
            if !(self.fill(self.layout.ports(i))? & self.fill(self.layout.rest(i))?) {
                self.open.push(i);
            }
        }
        Ok(())
    }

    /// Puts leftovers into the holes of `class` in one pass over them, and tells whether it is full.
    fn fill(&mut self, class: Class) -> Result<bool, Spent> {
        let mut hole = self.hole(class.slots.clone());
        let mut end = self.leftovers.len();
        while hole.is_some() && end > 0 {
            let start = end.saturating_sub(BLOCK);
            let mut block = [HOLE; BLOCK];
            block[..end - start].copy_from_slice(&self.leftovers[start..end]);
            let (mut fitting, mut calls) = (mask(0..end - start), 1);
            for &u in self.slots[class.reach.clone()].iter().filter(|&&u| u != HOLE) {
                fitting &= !self.rows.strangers(u, &block);
                calls += 1;
                if fitting == 0 {
                    break;
                }
            }
            // From the top down, so that a removal moves no vertex that is still to be tried.
            while let (Some(slot), Some(i)) = (hole, fitting.checked_ilog2()) {
                let v = self.leftovers.swap_remove(start + i as usize);
                self.slots[slot] = v;
                fitting &= !(1 << i | self.rows.strangers(v, &block));
                calls += 1;
                hole = self.hole(slot..class.slots.end);
            }
            self.work.spend(calls * R::COST)?;
            end = start;
        }
        Ok(hole.is_none())
    }

    /// Seats `v` in the next board after its home that takes it, and tells whether that was a new one.
    /// Going round in this order, a leftover turns back only from a dead end.
    fn wander(&mut self, v: Vertex) -> Result<bool, Spent> {
        let home = self.homes[v as usize] as usize;
        let board = self.seat_after(v, home, 0)?;
        if board.is_none() {
            self.leftovers.push(v);
        }
        Ok(board.is_some_and(|board| board != home))
    }

    /// Seats the latest leftover, opening as few holes as it can.
    fn kick(&mut self) -> Result<(), Spent> {
        let Some(v) = self.leftovers.pop() else { return Ok(()) };
        let board = self.rng.random_range(0..self.layout.boards());
        for slack in 1..=MAX_KICK {
            if self.seat_after(v, board, slack)?.is_some() {
                return Ok(());
            }
        }
        self.leftovers.push(v);
        Ok(())
    }

    /// The first board that seats `v`, trying board `last` last.
    #[inline(always)]
    fn seat_after(&mut self, v: Vertex, last: usize, slack: u32) -> Result<Option<usize>, Spent> {
        match self.seat_among(v, last + 1..self.layout.boards(), slack)? {
            None => self.seat_among(v, 0..last + 1, slack),
            seated => Ok(seated),
        }
    }

    #[inline(always)]
    fn seat_among(&mut self, v: Vertex, boards: Range<usize>, slack: u32) -> Result<Option<usize>, Spent> {
        // One block serves several boards. Bit 0 of `strangers` is slot `end - BLOCK`.
        let (mut strangers, mut end) = (0, 0);
        for i in boards {
            let clique = self.layout.clique(i);
            if clique.end > end {
                self.work.spend(R::COST + 8)?;
                (strangers, end) = (self.strangers(v, clique.start), clique.start + BLOCK);
            }
            let in_clique = strangers >> (clique.start + BLOCK - end) & mask(0..clique.len());
            // Faster than counting the bits, which has no instruction in the baseline x86-64.
            if (0..slack + 1).fold(in_clique, |bits, _| bits & bits.wrapping_sub(1)) == 0 {
                self.work.spend(2 * R::COST)?;
                if self.seat(v, i, self.layout.ports(i), slack) || self.seat(v, i, self.layout.rest(i), slack)
                {
                    return Ok(Some(i));
                }
            }
        }
        Ok(None)
    }

    /// Puts `v` into `class` of board `i` and evicts the vertices in its way, if that adds at most `slack`
    /// leftovers.
    fn seat(&mut self, v: Vertex, i: usize, Class { slots, reach }: Class, slack: u32) -> bool {
        if slots.is_empty() {
            return false;
        }
        let mut evicted = self.strangers(v, reach.start) & mask(0..reach.len());
        let in_class = evicted & mask(slots.start - reach.start..slots.end - reach.start);
        let slot = match (in_class.checked_ilog2(), self.hole(slots.clone())) {
            (Some(bit), _) => reach.start + bit as usize,
            (None, Some(hole)) => hole,
            (None, None) => self.rng.random_range(slots),
        };
        let own = 1 << (slot - reach.start);
        evicted |= if self.slots[slot] == HOLE { 0 } else { own };
        let places = |bits: u64| reach.clone().filter(move |s| bits >> (s - reach.start) & 1 == 1);
        // A hole among three ports is far harder to fill than any other.
        let is_port = |s| self.layout.ports(self.layout.board_of(s, i)).slots.contains(&s);
        if evicted.count_ones() > slack + 1
            || self.layout.links == Links::Ports && places(evicted & !own).any(is_port)
        {
            return false;
        }
        for s in places(evicted) {
            let (u, home) = (replace(&mut self.slots[s], HOLE), self.layout.board_of(s, i));
            self.leftovers.push(u);
            self.homes[u as usize] = home as u32;
            if s != slot {
                self.open.push(home);
            }
        }
        self.slots[slot] = v;
        true
    }

    /// The vertices that are not adjacent to `v` in the block of slots from `start`.
    #[inline]
    fn strangers(&self, v: Vertex, start: usize) -> u64 {
        self.rows.strangers(v, self.slots[start..].first_chunk().expect("the slots are padded"))
    }

    fn hole(&self, mut slots: Range<usize>) -> Option<usize> {
        slots.find(|&slot| self.slots[slot] == HOLE)
    }
}

/// The bits in a range that is not empty.
#[inline]
fn mask(bits: Range<usize>) -> u64 {
    u64::MAX >> (BLOCK - bits.len()) << bits.start
}
