//! The cheapest way from one end to another, by rotations. Her own edges cost nothing, and a free edge one move.

use posgame_graphs::search::{Effort, Undecided};
use posgame_graphs::{Edge, Vertex};
use rustc_hash::FxHashSet;

use super::linkage::Linkage;
use crate::table::Table;

/// The most edges that are tried at one vertex.
const FAN: usize = 512;
/// The steps that a rotation costs.
const ROTATION: usize = 32;

/// An end that one more rotation leads to.
#[derive(Clone, Copy)]
struct Node {
    end: Vertex,
    pivot: Vertex,
    parent: u32,
    depth: u32,
}

/// A breadth-first search, which rotates the paths only to the nodes that it builds on.
pub struct Rotations<'a> {
    table: Table<'a>,
    linkage: &'a mut Linkage,
    effort: &'a mut Effort,
    /// The most free edges of a route.
    price: usize,
    nodes: Vec<Node>,
    /// The nodes whose rotations have been made, from the root on.
    route: Vec<u32>,
}

impl<'a> Rotations<'a> {
    pub fn new(
        table: Table<'a>,
        linkage: &'a mut Linkage,
        end: Vertex,
        price: usize,
        effort: &'a mut Effort,
    ) -> Self {
        let root = Node { end, pivot: end, parent: 0, depth: 0 };
        Self { table, linkage, effort, price, nodes: vec![root], route: vec![0] }
    }

    /// Adds a link, and returns the vertices whose links have changed; or else changes nothing. `partners` lists
    /// some ends with a free edge to a vertex, the best first, in at most `pool` steps.
    pub fn augment(mut self, partners: impl Fn(Vertex) -> Vec<Vertex>, pool: usize) -> Option<Vec<Vertex>> {
        let Ok(Some(partner)) = self.search(partners, pool) else {
            self.rewind(1);
            return None;
        };
        let nodes = self.route.iter().map(|&node| self.nodes[node as usize]);
        Some(nodes.flat_map(|node| [node.pivot, node.end]).skip(1).chain([partner]).collect())
    }

    fn search(
        &mut self,
        partners: impl Fn(Vertex) -> Vec<Vertex>,
        pool: usize,
    ) -> Result<Option<Vertex>, Undecided> {
        let (table, mut first) = (self.table, 0);
        // The ends whose own edges have been tried, and those whose free edges have.
        let (mut slid, mut bought) = (FxHashSet::default(), FxHashSet::default());
        for spent in 0.. {
            let mut node = first;
            while let Some(&Node { end, .. }) = self.nodes.get(node) {
                let spares = || table.own(end).iter().rev().take(FAN).copied();
                let has_spare = spares().any(|w| !self.linkage.has(end, w) && w != self.nodes[node].pivot);
                if has_spare && !slid.contains(&end) && self.visit(node)? {
                    slid.insert(end);
                    if let Some(partner) = spares().find(|&w| self.linkage.join(end, w)) {
                        return Ok(Some(partner));
                    }
                    self.branch(node, spares(), &slid)?;
                }
                node += 1;
            }
            let level = first..self.nodes.len();
            if level.is_empty() || spent == self.price {
                break;
            }
            for node in level.clone() {
                let end = self.nodes[node].end;
                let partners = partners(end);
                if !partners.is_empty()
                    && self.visit(node)?
                    && let Some(partner) = partners.into_iter().find(|&w| self.linkage.join(end, w))
                {
                    return Ok(Some(partner));
                }
                self.effort.spend(pool.min(table.degree(end)))?;
            }
            for node in level.clone() {
                let end = self.nodes[node].end;
                if !bought.contains(&end) && self.visit(node)? {
                    bought.insert(end);
                    let beyond = if table.degree(end) > FAN { self.near_spares(end) } else { Vec::new() };
                    self.branch(node, beyond.into_iter().chain(table.free_at(end).take(FAN)), &bought)?;
                }
            }
            first = level.end;
        }
        Ok(None)
    }

    /// The free pivots for `end` that are linked to her newest edges, along which the other ends can slide.
    fn near_spares(&self, end: Vertex) -> Vec<Vertex> {
        let table = self.table;
        let newest = table.position.claims_of(table.side).rev().take(FAN / 4).flat_map(Edge::ends);
        newest.flat_map(|v| self.linkage.neighbours(v)).filter(|&pivot| table.free(end, pivot)).collect()
    }

    /// Lists the rotations of the present `node` that lead to ends not `seen`. Some may close a cycle.
    fn branch(
        &mut self,
        node: usize,
        pivots: impl Iterator<Item = Vertex>,
        seen: &FxHashSet<Vertex>,
    ) -> Result<(), Undecided> {
        let Node { end, depth, .. } = self.nodes[node];
        for pivot in pivots.filter(|&pivot| !self.linkage.has(end, pivot)) {
            self.effort.spend(2)?;
            let ends = self.linkage.neighbours(pivot).filter(|end| !seen.contains(end));
            self.nodes.extend(ends.map(|end| Node { end, pivot, parent: node as u32, depth: depth + 1 }));
        }
        Ok(())
    }

    /// Makes the rotations that lead to `node`, and tells whether they could be made.
    fn visit(&mut self, node: usize) -> Result<bool, Undecided> {
        let (mut ahead, mut fork) = (Vec::new(), node as u32);
        while self.route.get(self.nodes[fork as usize].depth as usize) != Some(&fork) {
            ahead.push(fork);
            fork = self.nodes[fork as usize].parent;
        }
        self.rewind(self.nodes[fork as usize].depth as usize + 1);
        self.effort.spend(2 * ROTATION * ahead.len())?;
        Ok(ahead.into_iter().rev().all(|node| {
            let Node { end, pivot, parent, .. } = self.nodes[node as usize];
            let made = self.linkage.rotate(self.nodes[parent as usize].end, pivot, end);
            self.route.extend(made.then_some(node));
            made
        }))
    }

    fn rewind(&mut self, length: usize) {
        for node in self.route.drain(length..).rev() {
            let Node { end, pivot, parent, .. } = self.nodes[node as usize];
            self.linkage.rotate(end, pivot, self.nodes[parent as usize].end);
        }
    }
}
