//! The results known for one graph of the attacker, each with the elements that it depends on.

use crate::word::Word;

/// The words of an element's column that are read at a time: one cache line.
const LINE: usize = 8;
/// Fewer zones than this are not worth an index.
const FEW: usize = 96;

/// Zones, each with a note. Small ones are preferred: they rule out more replies.
#[derive(Clone)]
pub(crate) struct Zones<W, T> {
    /// In order of size.
    indexed: Vec<(W, T)>,
    /// For each element, a bit for each indexed zone that has it.
    columns: Vec<[u64; LINE]>,
    /// The union of the indexed zones.
    used: W,
    /// The zones added since, in order of size.
    recent: Vec<(W, T)>,
}

impl<W: Word, T> Default for Zones<W, T> {
    fn default() -> Self {
        Self { indexed: Vec::new(), columns: Vec::new(), used: W::EMPTY, recent: Vec::new() }
    }
}

impl<W: Word, T: Copy> Zones<W, T> {
    /// The smallest zone inside `free`.
    pub fn find(&self, free: W) -> Option<(W, T)> {
        let lines = self.indexed.len().div_ceil(64 * LINE);
        let indexed = (0..lines).find_map(|line| {
            let add = |hit: [u64; LINE], element| {
                let column: &[u64; LINE] = &self.columns[element * lines + line];
                std::array::from_fn(|word| hit[word] | column[word])
            };
            let hit = (self.used & !free).elements().fold([0; LINE], add);
            let word = hit.iter().position(|&word| word != u64::MAX)?;
            self.indexed.get(64 * (LINE * line + word) + hit[word].trailing_ones() as usize)
        });
        let recent = self.recent.iter().find(|(zone, _)| (*zone & !free).is_empty());
        indexed.into_iter().chain(recent).copied().min_by_key(|(zone, _)| zone.len())
    }

    pub fn add(&mut self, zone: W, note: T) {
        let size = zone.len();
        self.recent.insert(self.recent.partition_point(|(other, _)| other.len() < size), (zone, note));
        if self.recent.len() < FEW + self.indexed.len() / 32 {
            return;
        }
        self.indexed.reserve_exact(self.recent.len());
        self.indexed.append(&mut self.recent);
        self.indexed.sort_by_cached_key(|(zone, _)| zone.len());
        let lines = self.indexed.len().div_ceil(64 * LINE);
        self.columns = vec![[0; LINE]; 8 * size_of::<W>() * lines];
        for (index, &(zone, _)) in self.indexed.iter().enumerate() {
            self.used |= zone;
            let (line, word) = (index / 64 / LINE, index / 64 % LINE);
            zone.elements()
                .for_each(|element| self.columns[element * lines + line][word] |= 1 << (index % 64));
        }
    }

    /// The memory that it owns.
    pub fn bytes(&self) -> usize {
        (self.indexed.capacity() + self.recent.capacity()) * size_of::<(W, T)>()
            + size_of_val(&self.columns[..])
    }
}
