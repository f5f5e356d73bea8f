//! The winning sets that a player can still complete in time, along one line of search.

use crate::backtrack::Demand;
use crate::word::Word;

/// Sets that all lack `missing` elements.
#[derive(Clone, Copy)]
struct Run {
    missing: usize,
    start: usize,
    end: usize,
}

/// One player's live sets, as runs on a [`Stack`] from the nearest to completion to the farthest.
///
/// An *implicit* family is too long to list. It has no runs, and counts every element as live.
#[derive(Clone, Copy)]
pub(crate) struct Family<W> {
    first_run: usize,
    end_run: usize,
    /// The player's elements that lie in a live set.
    pub owned: W,
    /// The free elements that lie in a live set.
    pub free: W,
    pub implicit: bool,
}

impl<W: Word> Family<W> {
    pub const EMPTY: Self =
        Self { first_run: 0, end_run: 0, owned: W::EMPTY, free: W::EMPTY, implicit: false };

    pub fn implicit(owned: W, free: W) -> Self {
        Self { owned, free, implicit: true, ..Self::EMPTY }
    }

    /// Its sets, if its player has `claims` more.
    pub fn demand(self, claims: usize) -> Demand<W> {
        Demand { owned: self.owned, free: self.free, claims }
    }
}

/// The families of the positions on the current line. Sorting sets into runs saves ever counting their bits.
pub(crate) struct Stack<W> {
    sets: Vec<W>,
    runs: Vec<Run>,
    /// Room for sorting sets by what they lack.
    buckets: Vec<Vec<W>>,
}

/// Copies the sets that pass `keep` to the front of `to`, and returns their number and union.
#[inline]
fn sift<W: Word>(from: &[W], to: &mut [W], mut keep: impl FnMut(W) -> bool) -> (usize, W) {
    let mut count = 0;
    // No branch on `keep`: it would be mispredicted all the time.
    for &set in from {
        to[count] = set;
        count += usize::from(keep(set));
    }
    (count, union(&to[..count]))
}

/// Calls `add` with sets and multiplicities that count each element as often as `sets` do, but far fewer times.
#[inline]
fn count<W: Word>(sets: &[W], mut add: impl FnMut(W, f32)) {
    // A binary counter for every element at once, one word for each digit.
    let mut digits = [W::EMPTY; 3];
    let (octets, rest) = sets.as_chunks::<8>();
    for &(mut carries) in octets {
        for (digit, pairs) in digits.iter_mut().zip([4, 2, 1]) {
            for i in 0..pairs {
                let (a, b) = (carries[2 * i], carries[2 * i + 1]);
                carries[i] = a & b | (a ^ b) & *digit;
                *digit = *digit ^ a ^ b;
            }
        }
        add(carries[0], 8.0);
    }
    digits.into_iter().zip([1.0, 2.0, 4.0]).for_each(|(digit, times)| add(digit, times));
    rest.iter().for_each(|&set| add(set, 1.0));
}

#[inline]
fn union<W: Word>(sets: &[W]) -> W {
    sets.iter().fold(W::EMPTY, |union, &set| union | set)
}

impl<W: Word> Stack<W> {
    pub fn new() -> Self {
        Self { sets: Vec::new(), runs: Vec::new(), buckets: Vec::new() }
    }

    /// The mark to which [`Stack::release`] returns.
    #[inline]
    pub fn mark(&self) -> usize {
        self.runs.len()
    }

    /// Frees the families made since `mark`.
    #[inline]
    pub fn release(&mut self, mark: usize) {
        self.runs.truncate(mark);
    }

    /// The family of those `sets` that meet `demand`, under the labels that `relabel` gives.
    pub fn load(&mut self, sets: &[W], demand: Demand<W>, relabel: impl Fn(W) -> W) -> Family<W> {
        let Demand { owned, free, claims } = demand;
        self.buckets.resize(self.buckets.len().max(claims + 1), Vec::new());
        let (mut unblocked, mut used, new_owned) = ([W::EMPTY; 128], W::EMPTY, relabel(owned));
        for chunk in sets.chunks(unblocked.len()) {
            let (count, _) = sift(chunk, &mut unblocked, |set| (set & !(owned | free)).is_empty());
            for &set in &unblocked[..count] {
                if let Some(bucket) = self.buckets[..=claims].get_mut((set & free).len()) {
                    bucket.push(relabel(set));
                }
            }
        }
        let first_run = self.mark();
        for missing in 0..=claims {
            if !self.buckets[missing].is_empty() {
                let start = self.top();
                used |= union(&self.buckets[missing]);
                self.sets.truncate(start);
                self.sets.append(&mut self.buckets[missing]);
                self.runs.push(Run { missing, start, end: self.sets.len() });
            }
        }
        self.family(first_run, used, new_owned)
    }

    /// The sets of `family` that lack at most `claims` elements.
    pub fn within(&self, family: Family<W>, claims: usize) -> Family<W> {
        if family.implicit {
            return family;
        }
        let runs = || self.runs(family).take_while(|&(missing, _)| missing <= claims);
        let union = runs().fold(W::EMPTY, |all, (_, sets)| all | union(sets));
        Family {
            end_run: family.first_run + runs().count(),
            owned: family.owned & union,
            free: family.free & union,
            ..family
        }
    }

    /// What is left of `family` once its player has claimed `element` and has `claims` more.
    #[inline]
    pub fn claim(&mut self, family: Family<W>, element: usize, claims: usize) -> Family<W> {
        let (first_run, mut union, bit) = (self.mark(), W::EMPTY, W::single(element));
        if family.implicit {
            return Family::implicit(family.owned | bit, family.free & !bit);
        }
        if !family.free.has(element) {
            return self.within(family, claims);
        }
        for index in family.first_run..family.end_run {
            let run = self.runs[index];
            union |= self.push(first_run, run, run.missing - 1, |set| !(set & bit).is_empty());
            if run.missing <= claims {
                union |= self.push(first_run, run, run.missing, |set| (set & bit).is_empty());
            }
        }
        self.family(first_run, union, family.owned | bit)
    }

    /// What is left of `family` once the opponent has claimed `element`.
    #[inline]
    pub fn block(&mut self, family: Family<W>, element: usize) -> Family<W> {
        let bit = W::single(element);
        if family.implicit || !family.free.has(element) {
            return Family { free: family.free & !bit, ..family };
        }
        self.retain(family, |set| (set & bit).is_empty())
    }

    /// The sets of a listed `family` that pass `keep`, which sees them in order.
    #[inline]
    pub fn retain(&mut self, family: Family<W>, mut keep: impl FnMut(W) -> bool) -> Family<W> {
        let (first_run, mut union) = (self.mark(), W::EMPTY);
        for index in family.first_run..family.end_run {
            let run = self.runs[index];
            union |= self.push(first_run, run, run.missing, &mut keep);
        }
        self.family(first_run, union, family.owned)
    }

    /// The sets of all the runs of `family`.
    #[inline]
    pub fn sets(&self, family: Family<W>) -> &[W] {
        let runs = &self.runs[family.first_run..family.end_run];
        runs.first().zip(runs.last()).map_or(&[], |(first, last)| &self.sets[first.start..last.end])
    }

    /// The runs of `family`: how many elements their sets lack, and the sets.
    #[inline]
    pub fn runs(&self, family: Family<W>) -> impl Iterator<Item = (usize, &[W])> {
        self.runs[family.first_run..family.end_run]
            .iter()
            .map(|run| (run.missing, &self.sets[run.start..run.end]))
    }

    /// The run nearest to completion.
    #[inline]
    pub fn nearest(&self, family: Family<W>) -> Option<(usize, &[W])> {
        self.runs(family).next()
    }

    /// The Erdős-Selfridge potential Σ 2^-missing.
    #[inline]
    pub fn potential(&self, family: Family<W>) -> f64 {
        self.runs(family).map(|(missing, sets)| sets.len() as f64 / (1u64 << missing.min(32)) as f64).sum()
    }

    /// Adds to each free element the weights of its sets.
    #[inline]
    pub fn weigh(&self, family: Family<W>, weights: &mut W::Weights) {
        for (missing, sets) in self.runs(family) {
            let unit = weight(missing);
            count(sets, |set, times| (set & family.free).elements().for_each(|e| weights[e] += unit * times));
        }
    }

    #[inline]
    fn top(&self) -> usize {
        self.runs.last().map_or(0, |run| run.end)
    }

    #[inline]
    fn family(&self, first_run: usize, union: W, owned: W) -> Family<W> {
        Family {
            first_run,
            end_run: self.mark(),
            owned: union & owned,
            free: union & !owned,
            implicit: false,
        }
    }

    /// Adds the sets of `from` that pass `keep` to the family begun at `first_run`, and returns their union.
    #[inline]
    fn push(&mut self, first_run: usize, from: Run, missing: usize, keep: impl FnMut(W) -> bool) -> W {
        let start = self.top();
        let room = start + from.end - from.start;
        if self.sets.len() < room {
            self.sets.resize(room, W::EMPTY);
        }
        let (below, above) = self.sets.split_at_mut(start);
        let (count, union) = sift(&below[from.start..from.end], above, keep);
        match self.runs[first_run..].last_mut() {
            Some(run) if run.missing == missing => run.end += count,
            _ if count > 0 => self.runs.push(Run { missing, start, end: start + count }),
            _ => {}
        }
        union
    }
}

/// What a set counts for in the order of moves: 8^-missing.
#[inline]
pub(crate) fn weight(missing: usize) -> f32 {
    f32::from_bits((127 - 3 * missing.min(40) as u32) << 23)
}

/// The element of `among` with the largest weight, the smallest on a tie.
#[inline]
pub(crate) fn heaviest<W: Word>(weights: &W::Weights, among: W) -> Option<usize> {
    // Weights are not negative, so their bits are ordered as they are.
    let ranks =
        among.elements().map(|element| u64::from(weights[element].to_bits()) << 8 | !element as u8 as u64);
    ranks.max().map(|rank| usize::from(!rank as u8))
}
