//! The greedy rule: match the vertex with fewest options first, so that the last ones are densely joined.

use posgame_game::{Role, Roles};
use posgame_graphs::{Edge, Graph, Vertex};

use super::mates::Mates;
use crate::roster::{Entry, Roster};
use crate::table::Table;

/// What a free edge adds to a key, and what it adds if it leads to the trap.
const PLAIN: u32 = 2;
const TO_TRAP: u32 = 3;
/// On an implicit board, first fit ends when a vertex has about this many exposed neighbours.
const COUNTED_DEGREE: f64 = 64.0;

/// The number of exposed vertices whose edges are counted. On an implicit board that takes as many tests as
/// there are pairs, and may cost no more than a few first fits of the whole board.
pub fn counted(board: &Graph) -> usize {
    let n = board.vertices() as f64;
    match board {
        Graph::Stored(_) => usize::MAX,
        Graph::Gnp(gnp) => (COUNTED_DEGREE / gnp.p()).min((n / gnp.p()).sqrt()) as usize,
        _ => 0,
    }
}

#[derive(Clone, Copy)]
struct Spot {
    /// The weights of its exposed partners, summed.
    key: u32,
    weight: u32,
    /// Whether it is exposed, has a partner and is not the trap.
    ranked: bool,
}

impl Entry for Spot {
    type Scale = ();

    #[inline]
    fn rank(&self, (): ()) -> Option<(Role, u64)> {
        (self.ranked && self.key > 0).then_some((Role::Unused, self.key.into()))
    }
}

/// The exposed vertices, ranked by their free edges to one another.
#[derive(Clone)]
pub struct Peel(Roster<Spot>);

impl Peel {
    /// Counts those edges.
    pub fn new(table: Table, mates: &mut Mates) -> Self {
        let outside = Spot { key: 0, weight: PLAIN, ranked: false };
        let mut spots = Roster::new(table.position.vertices(), outside, [].into_iter(), outside, ());
        for v in mates.exposed().to_vec() {
            let key = PLAIN * mates.partners(table, v).count() as u32;
            spots.edit(v, |spot| *spot = Spot { key, ranked: true, ..outside });
            if key == 0 {
                mates.strand(v);
            }
        }
        Self(spots)
    }

    /// The key of the exposed `v`.
    pub fn key(&self, v: Vertex) -> u32 {
        self.0[v].key
    }

    /// The vertex of least key and its partner of least key. The trap goes only to a vertex with no other partner.
    pub fn best(&self, table: Table, mates: &Mates) -> Option<[Vertex; 2]> {
        let u = self.0.ranking(Role::Unused).upwards().next()?;
        Some([u, mates.partners(table, u).min_by_key(|&v| (!self.0[v].ranked, self.key(v), table.room(v)))?])
    }

    /// The vertex that has `rank` vertices of higher key.
    pub fn agenda(&self, rank: usize) -> Option<Vertex> {
        (rank < self.0.count(Role::Unused)).then(|| self.0.ranked(Role::Unused, rank))
    }

    /// Learns that the exposed `v` is the trap, or is so no longer.
    pub fn set_trap(&mut self, table: Table, mates: &mut Mates, v: Vertex, is_trap: bool) {
        self.0.edit(v, |spot| spot.ranked = !is_trap);
        self.reweigh(table, mates, v, if is_trap { TO_TRAP } else { PLAIN });
    }

    /// Learns that M has gained `v`.
    pub fn cover(&mut self, table: Table, mates: &mut Mates, v: Vertex) {
        self.0.edit(v, |spot| spot.ranked = false);
        self.reweigh(table, mates, v, 0);
    }

    /// Learns of his `edge`.
    pub fn block(&mut self, mates: &mut Mates, edge: Edge) {
        if edge.ends().iter().all(|&v| mates.is_exposed(v)) {
            for v in edge.ends() {
                let lost = self.0[edge.other(v)].weight;
                self.shift(mates, v, lost, 0);
            }
        }
    }

    fn reweigh(&mut self, table: Table, mates: &mut Mates, v: Vertex, weight: u32) {
        let before = self.0[v].weight;
        self.0.edit(v, |spot| spot.weight = weight);
        for w in mates.partners(table, v).collect::<Vec<_>>() {
            self.shift(mates, w, before, weight);
        }
    }

    #[inline]
    fn shift(&mut self, mates: &mut Mates, v: Vertex, from: u32, to: u32) {
        self.0.edit(v, |spot| spot.key = spot.key + to - from);
        if self.key(v) == 0 {
            mates.strand(v);
        }
    }

    /// Whether every key agrees with a count from the position.
    pub fn is_sound(&self, table: Table, mates: &Mates) -> bool {
        let count = |v| mates.partners(table, v).map(|w| self.0[w].weight).sum::<u32>();
        mates.exposed().iter().all(|&v| self.key(v) == count(v))
    }
}
