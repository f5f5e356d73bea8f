//! Relabelling positions, so that isomorphic ones usually get one key.
//!
//! The only symmetries used are permutations within classes of interchangeable vertices. Every relabelling
//! is one of those, so it is sound whether or not it is canonical.

use crate::board::Board;
use crate::word::Word;

/// Boards with more vertices are searched without symmetry.
const VERTICES: usize = 32;
/// Rounds of colour refinement after the degrees.
const ROUNDS: usize = 2;

/// A position as two sets of elements. What they mean is up to the search.
pub(crate) type Layers<W> = [W; 2];

/// The interchangeable vertices of a game.
pub(crate) struct Symmetry<W> {
    /// The class of each vertex, as a set of vertices. Empty if there is no symmetry to use.
    classes: Vec<u32>,
    stars: Vec<W>,
    all: W,
}

/// A position under new labels.
pub(crate) struct Relabelled<W> {
    pub layers: Layers<W>,
    /// The new label of each vertex and the vertex of each new label, unless nothing moved.
    labels: Option<[[u8; VERTICES]; 2]>,
    /// Each vertex's neighbours in each layer, or in its complement.
    rows: [[u32; 2]; VERTICES],
}

/// The orbits of elements under exchanges of *twins*: vertices that a position does not tell apart.
pub(crate) struct Orbits<'a, W> {
    board: &'a Board,
    /// The first twin of each vertex, unless no vertex has a twin.
    firsts: Option<[u8; VERTICES]>,
    /// For each first twin, the elements with an end among its twins, and those with both ends there.
    touching: [[W; 2]; VERTICES],
}

#[inline]
fn mix(colour: u32) -> u32 {
    let colour = (colour ^ colour >> 15).wrapping_mul(0x2c1b_3c6d);
    colour ^ colour >> 13
}

impl<W: Word> Symmetry<W> {
    pub fn new(board: &Board, swappable: impl Fn(&Board, usize, usize) -> bool) -> Self {
        let n = if board.vertices() <= VERTICES { board.vertices() } else { 0 };
        let class = |u| u32::of((0..n).filter(|&v| u == v || swappable(board, u, v)));
        let mut classes: Vec<u32> = (0..n).map(class).collect();
        if classes.iter().all(|class| class.is_power_of_two()) {
            classes.clear();
        }
        Self { classes, stars: board.stars(), all: board.all() }
    }

    /// Orders each class by colour refinement. Ties are split by adjacency to the vertices already placed.
    pub fn relabel(&self, board: &Board, layers: Layers<W>) -> Relabelled<W> {
        let mut rows = [[0; 2]; VERTICES];
        let n = self.classes.len();
        if n == 0 {
            return Relabelled { layers, labels: None, rows };
        }
        // A layer and its complement say the same, and the smaller one is cheaper to walk.
        let flips =
            layers.map(|layer| if 2 * layer.len() > board.ends().len() { self.all } else { W::EMPTY });
        let sparse = [layers[0] ^ flips[0], layers[1] ^ flips[1]];
        let mut colours = [0; VERTICES];
        colours[..n].copy_from_slice(&self.classes);
        for (layer, salt) in [0x9e37_79b9_u32, 0x85eb_ca6b].into_iter().enumerate() {
            for [u, v] in sparse[layer].elements().map(|e| board.ends()[e]) {
                for (from, to) in [(u, v), (v, u)] {
                    rows[from][layer] |= 1 << to;
                    colours[from] = colours[from].wrapping_add(salt);
                }
            }
        }
        for _ in 0..ROUNDS {
            colours[..n].iter_mut().for_each(|colour| *colour = mix(*colour));
            let seen = colours;
            for (layer, turn) in [7, 19].into_iter().enumerate() {
                for [u, v] in sparse[layer].elements().map(|e| board.ends()[e]) {
                    colours[u] = colours[u].wrapping_add(seen[v].rotate_left(turn));
                    colours[v] = colours[v].wrapping_add(seen[u].rotate_left(turn));
                }
            }
        }
        let (mut forth, mut back, mut unplaced) = ([0; VERTICES], [0; VERTICES], u32::MAX);
        for (label, class) in self.classes.iter().enumerate() {
            let ranks = (class & unplaced).elements().map(|v| u64::from(colours[v]) << 32 | v as u64);
            let v = ranks.fold(u64::MAX, u64::min) as usize % VERTICES;
            (forth[v], back[label]) = (label as u8, v as u8);
            unplaced &= !(1 << v);
            for (layer, row) in rows[v].into_iter().enumerate() {
                let salt = mix((2 * label + layer + 1) as u32);
                (row & unplaced).elements().for_each(|w| colours[w] = colours[w].wrapping_add(salt));
            }
        }
        let layers = [0, 1].map(|layer| board.map(sparse[layer], |v| forth[v].into()) ^ flips[layer]);
        Relabelled { layers, labels: Some([forth, back]), rows }
    }

    /// The orbits in `position`, under its old labels.
    pub fn orbits<'a>(&self, board: &'a Board, position: &Relabelled<W>) -> Orbits<'a, W> {
        let (mut firsts, mut touching) = ([0; VERTICES], [[W::EMPTY; 2]; VERTICES]);
        let mut leaders = 0u32;
        for (v, class) in self.classes.iter().enumerate() {
            let twin = |&u: &usize| {
                let ([a, b], [c, d]) = (position.rows[u], position.rows[v]);
                ((a ^ c) | (b ^ d)) & !(1 << u | 1 << v) == 0
            };
            let first = (class & leaders).elements().find(twin).unwrap_or(v);
            leaders |= 1 << first;
            firsts[v] = first as u8;
            let [once, twice] = &mut touching[first];
            *twice |= *once & self.stars[v];
            *once |= self.stars[v];
        }
        Orbits { board, firsts: (leaders.len() < self.classes.len()).then_some(firsts), touching }
    }
}

impl<W: Word> Relabelled<W> {
    /// `set` under the new labels.
    #[inline]
    pub fn forth(&self, board: &Board, set: W) -> W {
        self.labels.as_ref().map_or(set, |[forth, _]| board.map(set, |v| forth[v].into()))
    }

    /// `set` under the old labels.
    #[inline]
    pub fn back(&self, board: &Board, set: W) -> W {
        self.labels.as_ref().map_or(set, |[_, back]| board.map(set, |v| back[v].into()))
    }
}

impl<W: Word> Orbits<'_, W> {
    /// The orbit of `element`.
    #[inline]
    pub fn of(&self, element: usize) -> W {
        let Some(firsts) = &self.firsts else { return W::single(element) };
        let [u, v] = self.board.ends()[element].map(|end| usize::from(firsts[end]));
        if u == v { self.touching[u][1] } else { self.touching[u][0] & self.touching[v][0] }
    }

    /// The union of the orbits that meet `set`.
    pub fn closure(&self, mut set: W) -> W {
        let mut closure = W::EMPTY;
        while !set.is_empty() {
            closure |= self.of(set.first());
            set &= !closure;
        }
        closure
    }
}
