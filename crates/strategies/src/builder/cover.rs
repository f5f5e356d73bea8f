//! Goals that any edge in the right place serves: degrees and connectivity.

use posgame_graphs::search::Components;
use posgame_graphs::{Edge, Vertex};
use rand::Rng;
use rand_pcg::Pcg32;

use super::danger::Danger;
use crate::table::Table;

/// How far she looks for an edge that serves both of its ends.
const PARTNERS: usize = 96;

/// A pass over each vertex's neighbours from a random start. A useless edge never becomes useful, so one
/// pass lasts the whole game.
#[derive(Clone)]
struct Scan {
    passed: Vec<u32>,
    salt: u32,
}

impl Scan {
    fn new(table: Table, rng: &mut Pcg32) -> Self {
        Self { passed: vec![0; table.vertices().len()], salt: rng.next_u32() | 1 }
    }

    fn ahead<'a>(&self, table: Table<'a>, v: Vertex) -> impl Iterator<Item = Vertex> + use<'a> {
        let start = ((v + 1).wrapping_mul(self.salt).swap_bytes().wrapping_mul(self.salt) >> 1) as usize;
        (self.passed[v as usize] as usize..table.reach(v)).filter_map(move |i| table.nearby(v, start + i))
    }

    /// The next `useful` vertex with a free edge to `v`.
    fn next(&mut self, table: Table, v: Vertex, mut useful: impl FnMut(Vertex) -> bool) -> Option<Vertex> {
        self.ahead(table, v).find(|&w| {
            let found = table.free(v, w) && useful(w);
            self.passed[v as usize] += u32::from(!found);
            found
        })
    }
}

/// Raises every degree to a demand, then raises the demand. It moves while any edge is free.
#[derive(Clone)]
pub struct Degrees {
    demand: usize,
    /// Includes every vertex with a free edge.
    alive: Vec<Vertex>,
    short: Danger,
    scan: Scan,
}

impl Degrees {
    pub fn new(table: Table, demand: usize, mut rng: Pcg32) -> Self {
        let alive: Vec<_> = table.vertices().collect();
        let scan = Scan::new(table, &mut rng);
        let mut degrees = Self { demand, short: Danger::new(alive.len(), rng), alive, scan };
        table.vertices().for_each(|v| degrees.review(table, v));
        degrees
    }

    pub fn review(&mut self, table: Table, v: Vertex) {
        let (hers, bias) = (table.own(v).len(), table.bias().min(1 << 16));
        if hers >= self.demand {
            return self.short.remove(v);
        }
        // She lets him take up to twice his share at `v`, but less than would leave her short there.
        let affordable = table.degree(v).saturating_sub(self.demand) * hers / self.demand;
        let credit = (bias * hers).midpoint(affordable).clamp(bias * hers, 2 * bias * hers);
        self.short.set(v, (table.room(v) + credit) as i64);
    }

    /// The most endangered vertex, if he has half its edges and she none, or he three quarters and she one.
    pub fn pressed(&self, table: Table) -> Option<Vertex> {
        self.short.first().filter(|&v| {
            table.own(v).len() < 2 && table.room(v) <= table.degree(v) >> (1 + table.own(v).len())
        })
    }

    pub fn choose(&mut self, table: Table) -> Option<Edge> {
        loop {
            let Some(v) = self.short.first() else {
                self.alive.retain(|&v| self.scan.next(table, v, |_| true).is_some());
                self.demand = self.alive.iter().map(|&v| table.own(v).len()).min()? + 1;
                self.alive.clone().into_iter().for_each(|v| self.review(table, v));
                continue;
            };
            let Some(any) = self.scan.next(table, v, |_| true) else {
                self.short.remove(v);
                continue;
            };
            let mut partners =
                self.short.iter().take(PARTNERS).chain(self.scan.ahead(table, v).take(PARTNERS));
            let partner = partners.find(|&w| table.free(v, w) && table.own(w).len() < self.demand);
            return Some(Edge::new(v, partner.unwrap_or(any)));
        }
    }
}

/// Joins the component with the fewest ways out to another.
#[derive(Clone)]
pub struct Connector {
    components: Components,
    /// A ring through each component. Vertices with no way out drop from it, except the root.
    ring: Vec<Vertex>,
    /// For a root, at least the number of open edges that leave its component.
    exits: Vec<i64>,
    roots: Danger,
    scan: Scan,
    /// A spanning forest of her graph.
    pub forest: Vec<Edge>,
}

impl Connector {
    pub fn new(table: Table, mut rng: Pcg32) -> Self {
        let mut connector = Self {
            components: Components::new(table.vertices().len()),
            ring: table.vertices().collect(),
            exits: table.vertices().map(|v| table.room(v) as i64).collect(),
            scan: Scan::new(table, &mut rng),
            roots: Danger::new(table.vertices().len(), rng),
            forest: Vec::new(),
        };
        table.vertices().for_each(|v| connector.add_exits(v, 0));
        table.position.claims_of(table.side).for_each(|edge| connector.observe(edge, true));
        connector
    }

    fn add_exits(&mut self, root: Vertex, change: i64) {
        self.exits[root as usize] += change;
        self.roots.set(root, self.exits[root as usize]);
    }

    pub fn observe(&mut self, edge: Edge, hers: bool) {
        let [a, b] = edge.ends().map(|v| self.components.root(v));
        if hers && self.components.join(edge) {
            let [a, b] = if self.components.root(a) == a { [a, b] } else { [b, a] };
            self.ring.swap(a as usize, b as usize);
            self.roots.remove(b);
            self.add_exits(a, self.exits[b as usize] - 2);
            self.forest.push(edge);
        } else if a != b {
            self.add_exits(a, -1);
            self.add_exits(b, -1);
        }
    }

    /// An edge between two components, unless the most endangered one is cut off.
    pub fn choose(&mut self, table: Table) -> Option<Edge> {
        let a = self.roots.first()?;
        if let Some(b) = self.roots.iter().take(PARTNERS).find(|&b| table.free(a, b)) {
            return Some(Edge::new(a, b));
        }
        loop {
            let v = self.ring[a as usize];
            match self.scan.next(table, v, |w| self.components.root(w) != a) {
                Some(w) => return Some(Edge::new(v, w)),
                None if v == a => return None,
                None => self.ring[a as usize] = self.ring[v as usize],
            }
        }
    }
}
