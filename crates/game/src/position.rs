//! Who has claimed what.

use posgame_graphs::{Adjacency, Edge, Vertex};
use prefetch_index::prefetch_index;
use rustc_hash::FxHashSet;

use crate::{BySide, Element, Side};

/// Neighbours kept in a vertex's own record, so that most questions cost one cache line.
const INLINE: usize = 3;
/// A vertex of larger degree is *heavy*: its list is too long to scan.
const LIGHT: usize = 32;

/// The claims of both sides, in O(n + claims) memory. It knows nothing of the board.
///
/// ```
/// use posgame_game::{Element, Position, Side};
///
/// let mut position = Position::new(1000);
/// position.claim(Side::Maker, Element::new(7, 3));
/// assert!(position.neighbours(Side::Maker, 3) == [7] && !position.is_free(3, 7));
/// position.undo();
/// assert!(position.is_free(3, 7));
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    stars: Vec<Stars>,
    /// The lists that outgrew their records, end to end. A full list moves to the end, into twice the room,
    /// behind a note of where it came from.
    long_lists: Vec<Vertex>,
    /// Each side's edges between two of its heavy vertices.
    heavy: BySide<FxHashSet<Edge>>,
    claims: Vec<Element>,
    sides: Vec<Side>,
    counts: BySide<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Stars(BySide<Star>);

/// One side's edges at one vertex. Past `INLINE` of them, `slots[0]` is where their list starts in `long_lists`.
#[derive(Clone, Copy, Debug)]
struct Star {
    degree: u32,
    slots: [Vertex; INLINE],
}

impl Default for Star {
    fn default() -> Self {
        Self { degree: 0, slots: [Vertex::MAX; INLINE] }
    }
}

impl Position {
    /// Nothing claimed.
    pub fn new(vertices: usize) -> Self {
        Self {
            stars: vec![Stars::default(); vertices],
            long_lists: Vec::new(),
            heavy: BySide::default(),
            // Most plays last a little over n rounds, and untouched capacity costs nothing.
            claims: Vec::with_capacity(2 * vertices + 16),
            sides: Vec::with_capacity(2 * vertices + 16),
            counts: BySide::default(),
        }
    }

    /// The number of vertices.
    #[inline]
    pub fn vertices(&self) -> usize {
        self.stars.len()
    }

    /// Every claim, in order of play.
    #[inline]
    pub fn claims(&self) -> &[Element] {
        &self.claims
    }

    /// The same, without a copy.
    pub fn into_claims(self) -> Vec<Element> {
        self.claims
    }

    /// Whose each of the [claims](Self::claims) is.
    #[inline]
    pub fn owners(&self) -> &[Side] {
        &self.sides
    }

    /// The claims of `side`, in order of play.
    pub fn claims_of(&self, side: Side) -> impl DoubleEndedIterator<Item = Element> + '_ {
        self.claims.iter().zip(&self.sides).filter(move |&(_, &by)| by == side).map(|(&element, _)| element)
    }

    /// The number of claims by `side`.
    #[inline]
    pub fn count(&self, side: Side) -> usize {
        self.counts[side]
    }

    /// The number of edges that `side` has at `v`.
    #[inline]
    pub fn degree(&self, side: Side, v: Vertex) -> usize {
        self.stars[v as usize].0[side].degree as usize
    }

    /// The neighbours of `v` in the graph of `side`, in order of play.
    #[inline]
    pub fn neighbours(&self, side: Side, v: Vertex) -> &[Vertex] {
        let star = &self.stars[v as usize].0[side];
        star.slots
            .get(..star.degree as usize)
            .unwrap_or_else(|| &self.long_lists[star.slots[0] as usize..][..star.degree as usize])
    }

    /// Whether `side` has claimed `uv`. Fastest when `u` has few edges.
    #[inline]
    pub fn owns(&self, side: Side, u: Vertex, v: Vertex) -> bool {
        let star = &self.stars[u as usize].0[side];
        if star.degree as usize <= INLINE {
            // No early exit: a mispredicted branch costs more than the comparisons.
            star.slots.iter().fold(false, |found, &w| found | (w == v))
        } else {
            self.owns_at_long_list(side, u, v)
        }
    }

    fn owns_at_long_list(&self, side: Side, u: Vertex, v: Vertex) -> bool {
        match [(u, v), (v, u)].into_iter().find(|&(at, _)| self.degree(side, at) <= LIGHT) {
            Some((light, other)) => self.neighbours(side, light).contains(&other),
            None => self.heavy[side].contains(&Edge::new(u, v)),
        }
    }

    /// Starts to fetch the record of `v` into the processor's cache.
    #[inline]
    pub fn prefetch(&self, v: Vertex) {
        prefetch_index(&self.stars, v as usize);
    }

    /// Whether nobody has claimed `uv`.
    #[inline]
    pub fn is_free(&self, u: Vertex, v: Vertex) -> bool {
        !(self.owns(Side::Maker, u, v) | self.owns(Side::Breaker, u, v))
    }

    /// Who has claimed `element`.
    pub fn owner(&self, element: Element) -> Option<Side> {
        let [u, v] = element.ends();
        Side::BOTH.into_iter().find(|&side| self.owns(side, u, v))
    }

    /// The graph of `side`.
    pub fn graph(&self, side: Side) -> Owned<'_> {
        Owned { position: self, side }
    }

    /// Gives the free `element` to `side`.
    #[inline]
    pub fn claim(&mut self, side: Side, element: Element) {
        debug_assert!(self.owner(element).is_none());
        let [u, v] = element.ends();
        self.push(side, u, v);
        if u != v {
            self.push(side, v, u);
        }
        self.claims.push(element);
        self.sides.push(side);
        self.counts[side] += 1;
    }

    /// Takes back the last claim.
    pub fn undo(&mut self) -> Option<(Side, Element)> {
        let (side, element) = self.sides.pop().zip(self.claims.pop())?;
        let [u, v] = element.ends();
        if u != v {
            self.pop(side, v);
        }
        self.pop(side, u);
        self.counts[side] -= 1;
        Some((side, element))
    }

    #[inline]
    fn push(&mut self, side: Side, v: Vertex, neighbour: Vertex) {
        let star = &mut self.stars[v as usize].0[side];
        star.degree += 1;
        match star.slots.get_mut(star.degree as usize - 1) {
            Some(slot) => *slot = neighbour,
            None => self.push_to_long_list(side, v, neighbour),
        }
    }

    fn push_to_long_list(&mut self, side: Side, v: Vertex, neighbour: Vertex) {
        let star = &mut self.stars[v as usize].0[side];
        let (old, degree) = (star.slots[0] as usize, star.degree as usize);
        if moves_at(degree) {
            self.long_lists.push(star.slots[0]);
            let start = self.long_lists.len();
            if degree == INLINE + 1 {
                self.long_lists.extend(star.slots);
            } else {
                self.long_lists.extend_from_within(old..old + degree - 1);
            }
            self.long_lists.resize(start + 2 * degree - 1, Vertex::MAX);
            star.slots[0] = start.try_into().expect("a position holds fewer than 2^29 claims");
        }
        let list = &mut self.long_lists[star.slots[0] as usize..][..degree];
        list[degree - 1] = neighbour;
        for &w in made_heavy(list) {
            if self.stars[w as usize].0[side].degree as usize > LIGHT {
                self.heavy[side].insert(Edge::new(v, w));
            }
        }
    }

    fn pop(&mut self, side: Side, v: Vertex) {
        let star = &mut self.stars[v as usize].0[side];
        let (start, degree) = (star.slots[0] as usize, star.degree as usize);
        star.degree -= 1;
        if let Some(slot) = star.slots.get_mut(degree - 1) {
            *slot = Vertex::MAX;
            return;
        }
        for &w in made_heavy(&self.long_lists[start..][..degree]) {
            self.heavy[side].remove(&Edge::new(v, w));
        }
        if moves_at(degree) {
            // Claims are undone in reverse order, so this is the list that moved last.
            star.slots[0] = self.long_lists[start - 1];
            self.long_lists.truncate(start - 1);
        }
    }
}

/// Whether a list moves when it grows to this length, which is more than `INLINE`.
fn moves_at(length: usize) -> bool {
    length.is_power_of_two()
}

/// The neighbours whose edges gained a heavy end when the last one joined `list`.
fn made_heavy(list: &[Vertex]) -> &[Vertex] {
    match list.len() {
        ..=LIGHT => &[],
        len if len == LIGHT + 1 => list,
        len => &list[len - 1..],
    }
}

/// The edges of one side, as a graph.
#[derive(Clone, Copy, Debug)]
pub struct Owned<'a> {
    position: &'a Position,
    side: Side,
}

impl Adjacency for Owned<'_> {
    fn vertices(&self) -> usize {
        self.position.vertices()
    }

    fn edge_count(&self) -> usize {
        self.position.count(self.side)
    }

    #[inline]
    fn neighbours(&self, v: Vertex) -> &[Vertex] {
        self.position.neighbours(self.side, v)
    }

    #[inline]
    fn has_edge(&self, u: Vertex, v: Vertex) -> bool {
        self.position.owns(self.side, u, v)
    }
}
