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
pub(crate) fn mix(colour: u32) -> u32 {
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

    /// The labels that the vertices have already.
    pub fn identity(&self) -> Relabelled<W> {
        let labels = (!self.is_trivial()).then(|| [std::array::from_fn(|v| v as u8); 2]);
        Relabelled { layers: [W::EMPTY; 2], labels, rows: [[0; 2]; VERTICES] }
    }

    /// A number that `v` shares with just the vertices of its class.
    pub fn class(&self, v: usize) -> u32 {
        self.classes.get(v).map_or(v as u32 + 1, |&class| class)
    }

    /// Whether no two vertices are interchangeable.
    pub fn is_trivial(&self) -> bool {
        self.classes.is_empty()
    }

    /// Orders each class by a breadth-first search of the first layer, guided by colour refinement. The second
    /// layer only breaks ties, so positions with isomorphic first layers usually end up with equal ones.
    pub fn relabel(&self, board: &Board, layers: Layers<W>) -> Relabelled<W> {
        let mut rows = [[0; 2]; VERTICES];
        let n = self.classes.len();
        if n == 0 {
            return Relabelled { layers, labels: None, rows };
        }
        // The second layer says the same as what both layers leave, and the smaller is cheaper to walk.
        let rest = self.all & !layers[0];
        let flip = if 2 * (layers[1] & rest).len() > rest.len() { rest } else { W::EMPTY };
        let sparse = [layers[0], layers[1] ^ flip];
        let ends = |layer: usize| sparse[layer].elements().map(|e| board.ends()[e].map(|v| v % VERTICES));
        let mut colours = [[0u32; VERTICES]; 2];
        colours[0][..n].copy_from_slice(&self.classes);
        for layer in [0, 1] {
            let [own, both] = &mut colours;
            let colours = if layer == 0 {
                own
            } else {
                *both = *own;
                both
            };
            for [u, v] in ends(layer) {
                for (from, to) in [(u, v), (v, u)] {
                    rows[from][layer] |= 1 << to;
                    colours[from] = colours[from].wrapping_add(0x9e37_79b9);
                }
            }
            for _ in 0..ROUNDS {
                colours[..n].iter_mut().for_each(|colour| *colour = mix(*colour));
                let seen = *colours;
                for (walked, turn) in [7, 19].into_iter().enumerate().take(layer + 1) {
                    for [u, v] in ends(walked) {
                        colours[u] = colours[u].wrapping_add(seen[v].rotate_left(turn));
                        colours[v] = colours[v].wrapping_add(seen[u].rotate_left(turn));
                    }
                }
            }
        }
        // From the top: placed neighbours and colour in the first layer; degree, placed neighbours and
        // colour in the second; the vertex.
        let mut ranks = [0u64; VERTICES];
        for v in 0..n {
            ranks[v] = u64::from(colours[0][v] >> 14) << 26
                | (rows[v][1].len().min(15) as u64) << 22
                | u64::from(colours[1][v] >> 21) << 5
                | v as u64;
        }
        let (mut forth, mut back) = ([0; VERTICES], [0; VERTICES]);
        let mut unplaced = u32::MAX >> (VERTICES - n);
        let mut unused = unplaced;
        for step in 0..n {
            let v = unplaced.elements().map(|v| ranks[v]).fold(0, u64::max) as usize % VERTICES;
            let label = (self.classes[v] & unused).first();
            (forth[v], back[label]) = (label as u8, v as u8);
            (unplaced, unused) = (unplaced & !(1 << v), unused & !(1 << label));
            (rows[v][0] & unplaced).elements().for_each(|w| ranks[w] |= 1 << (63 - step % 20));
            (rows[v][1] & unplaced).elements().for_each(|w| ranks[w] += (1 << 21) >> step.min(16));
        }
        let [first, second] = sparse.map(|layer| board.map(layer, |v| forth[v].into()));
        let flip = if flip.is_empty() { flip } else { self.all & !first };
        Relabelled { layers: [first, second ^ flip], labels: Some([forth, back]), rows }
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

    /// The new label of each vertex of `other`, by its label there. Both are labellings of the same board.
    pub fn translation(&self, other: &Self, vertices: usize) -> Vec<u8> {
        let labels = self.labels.as_ref().zip(other.labels.as_ref());
        labels.map_or(Vec::new(), |([forth, _], [_, back])| {
            back[..vertices].iter().map(|&v| forth[usize::from(v)]).collect()
        })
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
