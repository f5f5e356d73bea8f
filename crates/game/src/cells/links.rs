//! Whether one side has joined the borders of a connection game, and whether it still can.

use std::sync::Arc;

use posgame_graphs::search::Components;
use posgame_graphs::{Adjacency, Edge, Vertex};

use super::{Connection, Stones};
use crate::Side;

/// One side's groups, and the cells that are left to it.
#[derive(Clone, Debug)]
pub(crate) struct Links {
    connection: Arc<Connection>,
    side: Side,
    /// The terminals count as the side's own.
    owners: Stones,
    groups: Components,
    /// The last search that reached each vertex.
    marks: Vec<u64>,
    searches: u64,
}

impl Links {
    pub fn new(connection: Arc<Connection>, side: Side) -> Self {
        let owners = [connection.stones(), &[Some(side); 2]].concat();
        let is_own = |edge: &Edge| edge.ends().iter().all(|&v| owners[v as usize] == Some(side));
        let groups = Components::of(owners.len(), connection.graph().edges().iter().copied().filter(is_own));
        Self { marks: vec![0; owners.len()], searches: 0, connection, side, owners, groups }
    }

    pub fn is_joined(&mut self) -> bool {
        let [source, target] = self.connection.terminals();
        self.groups.root(source) == self.groups.root(target)
    }

    /// Gives `v` to the side.
    pub fn take(&mut self, v: Vertex) {
        self.owners[v as usize] = Some(self.side);
        for &w in self.connection.graph().neighbours(v) {
            if self.owners[w as usize] == Some(self.side) {
                self.groups.join(Edge::new(v, w));
            }
        }
    }

    /// Gives `v` to the other side, and tells whether that separates the terminals. If so, each lies in a part
    /// with a neighbour of `v`, and all those parts but one are searched to the end.
    pub fn lose(&mut self, v: Vertex) -> bool {
        self.owners[v as usize] = Some(!self.side);
        let connection = self.connection.clone();
        let mut last = None;
        for &w in connection.graph().neighbours(v) {
            if self.owners[w as usize] == Some(!self.side) {
                continue;
            }
            let Some(pair) = last.replace(w).map(|u| [u, w]) else { continue };
            if let Some(smaller) = self.smaller_part(pair) {
                let mark = self.searches + smaller as u64;
                let [source, target] = connection.terminals().map(|end| self.marks[end as usize] == mark);
                if source || target {
                    return source != target;
                }
                last = Some(pair[1 - smaller]);
            }
        }
        false
    }

    /// Searches from both of `pair` in turn, so the cost is that of a short way round or of the smaller part.
    /// Unless they meet, it returns the index of the one whose part was marked whole.
    fn smaller_part(&mut self, pair: [Vertex; 2]) -> Option<usize> {
        self.searches += 2;
        let marks = [self.searches, self.searches + 1];
        pair.iter().zip(marks).for_each(|(&v, mark)| self.marks[v as usize] = mark);
        let mut queues = pair.map(|v| vec![v]);
        for step in 0.. {
            let (i, head) = (step % 2, step / 2);
            let Some(&v) = queues[i].get(head) else { return Some(i) };
            for &w in self.connection.graph().neighbours(v) {
                let mark = &mut self.marks[w as usize];
                if *mark == marks[1 - i] {
                    return None;
                }
                if *mark != marks[i] && self.owners[w as usize] != Some(!self.side) {
                    *mark = marks[i];
                    queues[i].push(w);
                }
            }
        }
        unreachable!("a search ends with its part")
    }
}
