//! Perfect matchings on complete and nearly complete boards.

pub(crate) mod biclique;
pub(crate) mod clique;
mod exposed;
pub(crate) mod handicap;

use posgame_graphs::{Edge, Vertex};

use crate::state::State;

/// Her matching M.
#[derive(Clone)]
struct Matched(Vec<Edge>);

impl Matched {
    /// Each edge of M in both directions, the newest first.
    fn directed(&self) -> impl Iterator<Item = [Vertex; 2]> + Clone + '_ {
        self.0.iter().rev().map(|edge| edge.ends()).flat_map(|[x, y]| [[x, y], [y, x]])
    }

    /// Lists its edges, and their ends in colours from 4 on. If it is `settled`, no edge between those matters.
    fn describe(&self, state: &mut State, settled: bool, side: impl Fn(Vertex) -> u64) {
        self.directed().for_each(|[v, _]| state.list([v], 4 + side(v), settled.then_some(0)));
        state.bonds.extend(&self.0);
    }

    /// Augments M along an alternating path of her own edges.
    fn augment(&mut self, path: &[Vertex]) {
        for inner in path[1..].chunks_exact(2) {
            let at = self.0.iter().rposition(|&edge| edge == Edge::new(inner[0], inner[1]));
            self.0.swap_remove(at.expect("the path alternates"));
        }
        self.0.extend(path.chunks_exact(2).map(|outer| Edge::new(outer[0], outer[1])));
    }
}

/// Her edges hy and xy, the second in M: either of h and x can be the vertex that is left to match.
#[derive(Clone, Copy)]
struct Hook {
    h: Vertex,
    y: Vertex,
    x: Vertex,
}

impl Hook {
    /// Completes M with her edge from `z` to `end`, which is h or x.
    fn close(self, matched: &mut Matched, z: Vertex, end: Vertex) {
        if end == self.h { matched.augment(&[z, end]) } else { matched.augment(&[z, self.x, self.y, self.h]) }
    }
}
