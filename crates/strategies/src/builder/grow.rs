//! Extends a plan by one node, serving the most endangered vertex first.

use posgame_graphs::{Adjacency, Graph, Vertex};
use rand_pcg::Pcg32;

use super::danger::Danger;
use super::plan::{Node, Plan};
use crate::table::Table;

/// How many endangered vertices, and how many waiting nodes, she tries to pair.
const GLANCE: usize = 8;
/// A node of larger degree wants a vertex that he has left alone.
const HUB: usize = 8;

#[derive(Clone)]
pub struct Growth {
    /// Nodes with a placed neighbour, the next one last. Placed nodes are dropped lazily.
    frontier: Vec<Node>,
    /// One leaf of each parent. They come last, because a hole at a leaf is the easiest to mend.
    reserve: Vec<Node>,
    /// Every node before this one is placed or isolated, or waits in one of the lists.
    next_root: Node,
    /// For each node, how many of its first neighbours are known to be placed.
    served: Vec<u32>,
    /// On K_{a,b}, the vertices that no component has spoken for on the first side, less those on the second.
    surplus: i64,
    cursor: usize,
    danger: Danger,
}

impl Growth {
    pub fn new(table: Table, plan: &Plan, rng: Pcg32) -> Self {
        let (nodes, n) = (plan.target.vertices(), table.vertices().len());
        let mut growth = Self {
            frontier: Vec::new(),
            reserve: Vec::new(),
            next_root: 0,
            served: vec![0; nodes],
            surplus: if let Graph::Bipartite(a, b) = table.game.board { a as i64 - b as i64 } else { 0 },
            cursor: 0,
            danger: Danger::new(n, rng),
        };
        (0..nodes as Node)
            .filter(|&node| plan.image(node).is_some())
            .for_each(|node| growth.open(plan, node));
        let uneven = matches!(table.game.board, Graph::Stored(_));
        table
            .vertices()
            .filter(|&v| uneven || table.blocks(v) > 0)
            .for_each(|v| growth.review(table, plan, v));
        growth
    }

    /// Queues `v` if it is unused or urgent.
    pub fn review(&mut self, table: Table, plan: &Plan, v: Vertex) {
        if plan.node(v).is_none() && table.room(v) > 0 || table.is_urgent(v) {
            self.danger.set(v, table.room(v) as i64);
        } else {
            self.danger.remove(v);
        }
    }

    /// Lists the new neighbours of a node just placed, so that its leaves come first.
    fn open(&mut self, plan: &Plan, node: Node) {
        let new =
            || plan.target.neighbours(node).iter().copied().filter(|&other| plan.image(other).is_none());
        let mut leaves = new().filter(|&other| plan.degree(other) == 1);
        if plan.degree(node) > 1 {
            self.reserve.extend(leaves.next());
        }
        self.frontier.extend(new().filter(|&other| plan.degree(other) > 1).chain(leaves));
    }

    /// The node to place next, if nothing is urgent.
    pub fn next(&mut self, plan: &Plan) -> Option<Node> {
        for list in [&mut self.frontier, &mut self.reserve] {
            while list.pop_if(|node| plan.image(*node).is_some()).is_some() {}
        }
        self.frontier.last().copied().or_else(|| {
            let is_root =
                |node| plan.image(node).is_none() && plan.degree(node) > 0 && plan.anchors(node).count() == 0;
            let nodes = plan.target.vertices() as Node;
            self.next_root = (self.next_root..nodes).find(|&node| is_root(node)).unwrap_or(nodes);
            Some(self.next_root).filter(|&root| root < nodes).or(self.reserve.last().copied())
        })
    }

    /// Places one more node, perhaps across one of his edges, and returns it.
    pub fn extend(&mut self, table: Table, plan: &mut Plan, fuel: &mut i64) -> Option<Node> {
        let next = self.next(plan)?;
        let (node, v) = self.rescue(table, plan, next).unwrap_or((next, None));
        let v = v.or_else(|| self.site(table, plan, node, fuel))?;
        plan.place(node, v);
        self.review(table, plan, v);
        self.open(plan, node);
        Some(node)
    }

    /// A node to place out of turn, because its anchor is urgent or because it can take an urgent vertex.
    fn rescue(&mut self, table: Table, plan: &Plan, next: Node) -> Option<(Node, Option<Vertex>)> {
        let is_new = |node: &Node| plan.image(*node).is_none();
        while let Some(v) = self.danger.first().filter(|&v| table.is_urgent(v)) {
            if let Some(node) = plan.node(v) {
                let neighbours = &plan.target.neighbours(node)[self.served[node as usize] as usize..];
                let served = neighbours.iter().position(is_new).unwrap_or(neighbours.len());
                self.served[node as usize] += served as u32;
                if let Some(&child) = neighbours.get(served) {
                    return Some((child, None));
                }
            } else if plan.needs(table, v) {
                // A root goes to the most endangered vertex anyway.
                plan.anchors(next).next()?;
                let waiting =
                    self.frontier.iter().rev().take(GLANCE).chain(self.reserve.iter().rev().take(GLANCE));
                let taker = waiting.copied().filter(is_new).find(|&node| fits(table, plan, node, v));
                // He can block each vertex as she reaches it, so a hole is the lesser evil.
                return Some((taker.unwrap_or(next), Some(v)));
            }
            self.danger.remove(v);
        }
        None
    }

    /// An unused vertex for `node`: one that fits if she finds it, else any.
    fn site(&mut self, table: Table, plan: &Plan, node: Node, fuel: &mut i64) -> Option<Vertex> {
        let anchor = plan.anchors(node).next().map(|anchor| plan.at(anchor));
        let side = if anchor.is_none() { self.side_for(table, plan, node) } else { table.vertices() };
        let suits = |v: &Vertex| plan.node(*v).is_none() && side.contains(v) && fits(table, plan, node, *v);
        let hers = anchor.and_then(|a| table.own(a).iter().rev().take(GLANCE).copied().find(suits));
        let is_leaf = anchor.is_some() && plan.degree(node) == 1;
        let humble = |&v: &Vertex| is_leaf || plan.degree(node) <= HUB && plan.needs(table, v);
        let endangered = || self.danger.iter().take(4 * GLANCE).take_while(humble).find(suits);
        if let Some(v) = hers.or_else(endangered) {
            return Some(v);
        }
        // The cursor never rests, so a hub passes each vertex that he has denied it about once.
        let near = anchor.filter(|&a| table.reach(a) < plan.unused.len());
        let choices = near.map_or(plan.unused.len(), |a| table.reach(a));
        let tries = if *fuel > 0 { choices } else { choices.min(4 * GLANCE) };
        let candidates = (0..tries).filter_map(|_| {
            self.cursor = self.cursor.wrapping_add(1);
            near.map_or_else(|| Some(plan.unused[self.cursor % choices]), |a| table.nearby(a, self.cursor))
        });
        let sample = if plan.degree(node) > HUB { 4 * GLANCE } else { 1 };
        candidates.filter(suits).take(sample).max_by_key(|&v| table.room(v)).or_else(|| {
            *fuel -= tries as i64;
            plan.unused.last().copied()
        })
    }

    /// Where a new component may start: on K_{a,b}, its larger class must get the side with more room.
    fn side_for(&mut self, table: Table, plan: &Plan, root: Node) -> std::ops::Range<Vertex> {
        let Graph::Bipartite(a, _) = table.game.board else { return table.vertices() };
        let (mut seen, mut stack, mut excess) =
            (rustc_hash::FxHashSet::from_iter([root]), vec![(root, 1i64)], 0);
        while let Some((node, sign)) = stack.pop() {
            excess += sign;
            stack.extend(
                plan.target.neighbours(node).iter().filter(|&&u| seen.insert(u)).map(|&u| (u, -sign)),
            );
        }
        let first = (excess > 0) == (self.surplus > 0);
        self.surplus -= if first { excess } else { -excess };
        match first {
            _ if excess == 0 => table.vertices(),
            true => 0..a as Vertex,
            false => a as Vertex..table.vertices().end,
        }
    }
}

/// Whether he has no edge that `node` would need on `v`.
fn fits(table: Table, plan: &Plan, node: Node, v: Vertex) -> bool {
    plan.anchors(node).all(|anchor| table.open(v, plan.at(anchor)))
}
