//! Wins in which every move is a threat, so that every reply is forced. Turns have one claim.

use rustc_hash::FxHashSet;

use crate::budget::{Budget, Exhausted};
use crate::family::{Family, Stack};
use crate::node::Node;
use crate::word::Word;

/// The search for a forcing line of the side to move.
pub(super) struct Forcing<W> {
    /// What the mover's sets lack at the start, and what the other side's do.
    lacks: [Lacks<W>; 2],
    /// The mover's sets that have lacked two cells somewhere on the current line.
    twos: Vec<W>,
    seen: FxHashSet<[W; 2]>,
    steps: u32,
    /// The claims and the replies of the line found, from last to first.
    pub line: Vec<[u8; 2]>,
}

/// What one side's sets lack, with a list for each cell that has been asked about.
struct Lacks<W> {
    all: Vec<W>,
    /// Where each cell in `indexed` has its list in `by_cell`.
    spans: Vec<(usize, usize)>,
    by_cell: Vec<W>,
    indexed: W,
}

/// The cells that each side has claimed on the current line.
#[derive(Clone, Copy)]
struct Claims<W> {
    own: W,
    other: W,
}

impl<W: Word> Forcing<W> {
    pub fn new(cells: usize) -> Self {
        Self {
            lacks: [cells; 2].map(Lacks::new),
            twos: Vec::new(),
            seen: FxHashSet::default(),
            steps: 0,
            line: Vec::new(),
        }
    }

    /// The cells of a forcing line, if one is found in so many `steps`. No set may lack just one cell.
    #[inline]
    pub fn find(
        &mut self,
        stack: &Stack<W>,
        node: &Node<W>,
        steps: u32,
        budget: &mut Budget,
    ) -> Result<Option<W>, Exhausted> {
        let mover = node.plies[0];
        let Some((2, twos)) = stack.nearest(node.families[mover]) else { return Ok(None) };
        for (lacks, family) in self.lacks.iter_mut().zip([node.families[mover], node.families[!mover]]) {
            lacks.load(stack, family);
        }
        self.twos.clear();
        self.twos.extend(&self.lacks[0].all[..twos.len()]);
        self.seen.clear();
        self.line.clear();
        self.steps = steps;
        let zone = self.extend(Claims { own: W::EMPTY, other: W::EMPTY }, !W::EMPTY, node.claims[mover]);
        (0..(steps - self.steps) / 8).try_for_each(|_| budget.spend())?;
        Ok(zone)
    }

    /// Goes on with a claim among `allowed`, of at most `left` more.
    fn extend(&mut self, claims: Claims<W>, allowed: W, left: usize) -> Option<W> {
        let (taken, known) = (claims.own | claims.other, self.twos.len());
        let mut once = W::EMPTY;
        for index in (0..known).filter(|&index| (self.twos[index] & taken).is_empty() && left >= 2) {
            let two = self.twos[index];
            let is_partner = |&&other: &&W| {
                (other & taken).is_empty() && other != two && !(other & two & allowed).is_empty()
            };
            if !(two & once & allowed).is_empty()
                && let Some(&other) = self.twos[..index].iter().find(is_partner)
            {
                self.line.push([(two & other).first() as u8, (two & !other).first() as u8]);
                return Some(taken | two | other);
            }
            once |= two;
        }
        if left < 3
            || (once & allowed).is_empty()
            || self.steps == 0
            || !self.seen.insert([claims.own, claims.other])
        {
            return None;
        }
        // The newest threats come first, as they follow up the last move.
        for index in (0..known).rev() {
            let two = self.twos[index];
            for cell in (if (two & taken).is_empty() { two & allowed } else { W::EMPTY }).elements() {
                self.steps = self.steps.checked_sub(1)?;
                let (claim, reply) = (W::single(cell), two & !W::single(cell));
                let next = Claims { own: claims.own | claim, other: claims.other | reply };
                let threats = self.lacks[1]
                    .rests(reply.first(), next.other, next.own)
                    .filter(|rest| rest.without_first().is_empty())
                    .fold(W::EMPTY, |all, rest| all | rest);
                if !threats.without_first().is_empty() {
                    continue;
                }
                let twos = self.lacks[0].rests(cell, next.own, next.other);
                self.twos.extend(twos.filter(|rest| rest.without_first().without_first().is_empty()));
                let allowed = if threats.is_empty() { !W::EMPTY } else { threats };
                let zone = self.extend(next, allowed, left - 1);
                self.twos.truncate(known);
                if zone.is_some() {
                    self.line.push([cell as u8, reply.first() as u8]);
                    return zone;
                }
            }
        }
        None
    }
}

impl<W: Word> Lacks<W> {
    fn new(cells: usize) -> Self {
        Self { all: Vec::new(), spans: vec![(0, 0); cells], by_cell: Vec::new(), indexed: W::EMPTY }
    }

    #[inline]
    fn load(&mut self, stack: &Stack<W>, family: Family<W>) {
        self.all.clear();
        self.all.extend(stack.sets(family).iter().map(|&set| set & family.free));
        self.by_cell.clear();
        self.indexed = W::EMPTY;
    }

    /// What the sets through `cell` still lack once their side has `gained` cells and the other has `blocked` some.
    #[inline]
    fn rests(&mut self, cell: usize, gained: W, blocked: W) -> impl Iterator<Item = W> {
        if !self.indexed.has(cell) {
            let start = self.by_cell.len();
            self.by_cell.extend(self.all.iter().filter(|lack| lack.has(cell)));
            self.spans[cell] = (start, self.by_cell.len());
            self.indexed |= W::single(cell);
        }
        let (start, end) = self.spans[cell];
        let live = self.by_cell[start..end].iter().filter(move |&&lack| (lack & blocked).is_empty());
        live.map(move |&lack| lack & !gained)
    }
}
