//! The ledger game on her last few exposed vertices, searched to its end.
//!
//! She claims edges among them. He blocks one, or races elsewhere, and a block is waste unless it joins two of
//! his alternating trees. Once no edge is left, the repairs that she needs are priced, not searched.

use posgame_graphs::Vertex;

use super::Stance;

/// The most exposed vertices of a search.
pub const LAST: usize = 9;
/// With more exposed vertices than this, only the blocks that waste nothing are tried.
const ALL_BLOCKS: u32 = 6;
/// A margin is counted in these parts of a wasted move.
const MOVE: i32 = 4;
/// The price of a last repair between two vertices, by the number of paths u-x=y-v through an edge of M.
const PRICES: [i32; 5] = [11, 7, 5, 4, 3];
/// What a margin loses when the repairs must put her behind.
const BEHIND: i32 = 4 * MOVE;
/// The margin that she settles for: one spare move and the lowest price.
pub const SAFE: i32 = MOVE - PRICES[PRICES.len() - 1];
/// The neighbours of a vertex that are tried for paths.
const TRIED: usize = 400;

/// A set of places in [`Outlook::vertices`].
type Set = u16;

fn members(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// A position of the ledger game.
#[derive(Clone, Copy)]
struct State {
    exposed: Set,
    free: [Set; LAST],
    /// The vertices that are loose for him, and for each of them those with the same root.
    loose: Set,
    tree: [Set; LAST],
    /// Each vertex's mate in his matching, and in hers, if that lies here.
    his: [Set; LAST],
    hers: [u8; LAST],
    slack: i32,
}

impl State {
    fn edges(&self) -> impl Iterator<Item = [usize; 2]> + Clone + '_ {
        let after = |u: usize| self.free[u] & self.exposed & !0 << u;
        members(self.exposed).flat_map(move |u| members(after(u)).map(move |v| [u, v]))
    }

    fn covered(mut self, [u, v]: [usize; 2]) -> Self {
        self.exposed &= !(1 << u | 1 << v);
        (self.hers[u], self.hers[v]) = (v as u8, u as u8);
        self
    }

    fn gains(&self, [u, v]: [usize; 2]) -> bool {
        (self.loose >> u) & ((self.loose & !self.tree[u]) >> v) & 1 == 1
    }

    fn blocked(mut self, [u, v]: [usize; 2]) -> Self {
        self.free[u] ^= 1 << v;
        self.free[v] ^= 1 << u;
        if self.gains([u, v]) {
            self.loose &= !(self.tree[u] | self.tree[v]);
            (self.his[u], self.his[v]) = (1 << v, 1 << u);
            return self;
        }
        self.slack += 1;
        for [outer, inner] in [[u, v], [v, u]] {
            if (self.loose >> outer) & !(self.loose >> inner) & 1 == 1 {
                let tree = (self.tree[outer] & self.loose) | (self.his[inner] & !self.loose);
                members(tree).for_each(|member| self.tree[member] = tree);
                self.loose |= tree;
            }
        }
        self
    }
}

/// The ledger game from the present position.
pub struct Outlook {
    /// Her exposed vertices, those with fewest free edges among them first.
    vertices: Vec<Vertex>,
    paths: [[u8; LAST]; LAST],
    start: State,
}

impl Outlook {
    /// The game, if few enough vertices are exposed.
    pub fn new(stance: Stance) -> Option<Self> {
        let Stance { table, mates, rival, slack } = stance;
        let mut vertices = Some(mates.exposed()).filter(|exposed| exposed.len() <= LAST)?.to_vec();
        vertices.sort_by_cached_key(|&v| (mates.partners(table, v).count(), v));
        let set =
            |has: &dyn Fn(usize) -> bool| (0..vertices.len()).map(|at| Set::from(has(at)) << at).sum::<Set>();
        let roots: Vec<_> = vertices.iter().map(|&v| stance.his_root(v)).collect();
        let mut paths = [[0u8; LAST]; LAST];
        let (exposed, loose, none) = (set(&|_| true), set(&|at| roots[at].is_some()), [0; LAST]);
        let mut start = State { exposed, loose, slack, free: none, tree: none, his: none, hers: [0; LAST] };
        for (at, &u) in vertices.iter().enumerate() {
            start.free[at] = set(&|other| table.free(u, vertices[other]));
            start.tree[at] = set(&|other| roots[other] == roots[at]);
            start.his[at] = set(&|other| rival.and_then(|rival| rival.mate(u)) == Some(vertices[other]));
            for y in table.free_at(u).take(TRIED).filter_map(|x| mates.mate(x)) {
                for other in (0..at).filter(|&other| table.free(vertices[other], y)) {
                    paths[other][at] = paths[other][at].saturating_add(1);
                }
            }
        }
        Some(Self { vertices, paths, start })
    }

    /// Her best edge between exposed vertices, and its margin, if there is such an edge.
    pub fn best(&self) -> Option<([Vertex; 2], i32)> {
        let mut best = None;
        for edge in self.start.edges() {
            let floor = best.map_or(i32::MIN, |(_, margin)| margin);
            if floor < SAFE {
                let margin = self.his_turn(&self.start.covered(edge), floor, SAFE);
                best = Some((edge, margin)).filter(|_| margin > floor).or(best);
            }
        }
        best.map(|(edge, margin)| (edge.map(|at| self.vertices[at]), margin))
    }

    /// His block that leaves her the least margin, if that is less than racing leaves.
    pub fn worst(&self) -> Option<[Vertex; 2]> {
        let (mut least, mut worst) = (self.her_turn(&self.start, i32::MIN, SAFE + 1), None);
        for edge in self.start.edges() {
            let margin = self.her_turn(&self.start.blocked(edge), i32::MIN, least);
            if margin < least {
                (least, worst) = (margin, Some(edge.map(|at| self.vertices[at])));
            }
        }
        worst
    }

    /// Her margin once she has covered the exposed `ends` at the cost of `waste`.
    pub fn after(&self, ends: [Vertex; 2], waste: i32) -> i32 {
        let place = |v| self.vertices.iter().position(|&w| w == v).expect("the vertex is exposed");
        let state = State { slack: self.start.slack - waste, ..self.start.covered(ends.map(place)) };
        self.his_turn(&state, i32::MIN, SAFE)
    }

    fn her_turn(&self, state: &State, mut floor: i32, ceiling: i32) -> i32 {
        let pairs = state.exposed.count_ones() as i32 / 2;
        if MOVE * (state.slack - pairs + 1) - PRICES[0] >= ceiling && state.slack >= pairs {
            return ceiling;
        }
        if state.edges().next().is_none() {
            return self.stuck(state).min(ceiling);
        }
        for edge in state.edges() {
            floor = floor.max(self.his_turn(&state.covered(edge), floor, ceiling));
            if floor >= ceiling {
                break;
            }
        }
        floor
    }

    fn his_turn(&self, state: &State, floor: i32, mut ceiling: i32) -> i32 {
        if state.exposed.count_ones() < 2 {
            return ceiling;
        }
        let blocks = |thrifty| state.edges().filter(move |&edge| state.gains(edge) == thrifty);
        let wasteful = blocks(false).take_while(|_| state.exposed.count_ones() <= ALL_BLOCKS);
        for block in blocks(true).map(Some).chain([None]).chain(wasteful.map(Some)) {
            let next = block.map_or(*state, |edge| state.blocked(edge));
            ceiling = ceiling.min(self.her_turn(&next, floor, ceiling));
            if ceiling <= floor {
                break;
            }
        }
        ceiling
    }

    /// Each pair but the last takes one wasted move. The last takes one too, if his blocks are waste.
    fn stuck(&self, state: &State) -> i32 {
        let matched = self.start.exposed & !state.exposed;
        let price = |[u, v]: [usize; 2]| {
            let ends =
                members(state.free[u] & matched).filter(|&x| (state.free[v] >> state.hers[x]) & 1 == 1);
            let paths = usize::from(self.paths[u][v]) + ends.count();
            PRICES[paths.min(PRICES.len() - 1)] + if state.gains([u, v]) { MOVE } else { 0 }
        };
        let all = members(state.exposed).flat_map(|u| members(state.exposed & !1 << u).map(move |v| [u, v]));
        let (count, pairs) = (state.exposed.count_ones() as i32, state.exposed.count_ones() as i32 / 2);
        // With an odd vertex to spare she picks the last pair. Otherwise he has a say.
        let last = match count % 2 {
            0 => all.map(price).sum::<i32>() / (pairs * (count - 1)),
            _ => all.map(price).min().unwrap_or(0),
        };
        MOVE * (state.slack - pairs + 1) - last - if state.slack < pairs { BEHIND } else { 0 }
    }
}
