//! The copies of a graph that a side can complete, by backtracking.
//!
//! A set of m edges that lacks at most b of them leaves out at most |owned| + b - m owned edges: the *slack*.
//! Vertices with owned edges are decided first, so that a branch ends as soon as it exceeds the slack.

use std::ops::ControlFlow::{self, Continue};

use crate::board::Board;
use crate::completions::{Fuel, Visit};
use crate::{Set, View};

/// The matchings of `size` edges in `view` that lack at most `budget`.
pub(crate) fn matchings(
    board: &Board,
    size: usize,
    view: View,
    budget: usize,
    fuel: &mut Fuel,
    visit: Visit,
) -> ControlFlow<()> {
    let Some(slack) = (view.owned.len() + budget).checked_sub(size) else { return Continue(()) };
    // The matching so far, the vertices not yet decided, and the edges among those.
    let mut stack = vec![(Set::EMPTY, board.vertices(), view.owned | view.open)];
    while let Some((set, vertices, edges)) = stack.pop() {
        fuel.burn(2)?;
        let left_out = view.owned & !(set | edges);
        if left_out.len() > slack
            || (set & !view.owned).len() > budget
            || 2 * set.len() + vertices.len() < 2 * size
        {
            continue;
        }
        if set.len() == size {
            visit(set)?;
            continue;
        }
        let Some(first) = (edges & view.owned).members().chain(edges.members()).next() else { continue };
        let v = board.ends[first][0];
        stack.push((set, vertices & !Set::single(v), edges & !board.stars[v]));
        for edge in (edges & board.stars[v]).members() {
            let ends = Set::from_iter(board.ends[edge]);
            stack.push((set | Set::single(edge), vertices & !ends, edges & !board.touching(ends)));
        }
    }
    Continue(())
}

/// The same for copies of `graph`, with each of its vertices in `pins` on the board vertex paired with it.
pub(crate) fn copies(
    board: &Board,
    graph: &Board,
    pins: &[(usize, usize)],
    view: View,
    budget: usize,
    fuel: &mut Fuel,
    visit: Visit,
) -> ControlFlow<()> {
    let Some(slack) = (view.owned.len() + budget).checked_sub(graph.ends.len()) else { return Continue(()) };
    let owners =
        board.components(view.owned, board.vertices()).into_iter().filter(|part| part.len() > 1).flatten();
    let mut first: Vec<usize> = pins.iter().map(|&(_, v)| v).collect();
    first.extend(owners.filter(|&v| pins.iter().all(|pin| pin.1 != v)));
    // Exchanging twins gives the same copy, so they are placed in increasing order.
    let twins = |p: usize, q: usize| {
        (graph.neighbours[p] ^ graph.neighbours[q]).is_subset(Set::from_iter([p, q]))
            && pins.iter().all(|pin| pin.0 != p && pin.0 != q)
    };
    let n = graph.names.len();
    let twin = (0..n).map(|p| (0..p).rfind(|&q| twins(p, q))).collect();
    let rest = board.vertices() & !Set::from_iter(first.iter().copied());
    let mut search =
        Copies { board, graph, pins, view, budget, slack, first, rest, twin, image: vec![0; n], fuel, visit };
    search.assign(0, graph.vertices(), Set::EMPTY, Set::EMPTY)
}

struct Copies<'a> {
    board: &'a Board,
    graph: &'a Board,
    pins: &'a [(usize, usize)],
    view: View,
    budget: usize,
    slack: usize,
    /// The board vertices that are pinned or have an owned edge, and the others.
    first: Vec<usize>,
    rest: Set,
    /// The last twin before each vertex of the graph.
    twin: Vec<Option<usize>>,
    image: Vec<usize>,
    fuel: &'a mut Fuel,
    visit: Visit<'a>,
}

impl Copies<'_> {
    /// Gives `first[index]` each `unplaced` vertex in turn, or none. `lost` has owned edges that are left out.
    fn assign(&mut self, index: usize, unplaced: Set, set: Set, lost: Set) -> ControlFlow<()> {
        if lost.len() > self.slack || unplaced.len() > self.first.len() - index + self.rest.len() {
            return Continue(());
        }
        let Some(&v) = self.first.get(index) else { return self.extend(unplaced, self.rest, set) };
        self.fuel.burn(1 + unplaced.len() as u64)?;
        let owned = self.view.owned & self.board.stars[v];
        let behind =
            owned & self.first[..index].iter().fold(Set::EMPTY, |edges, &u| edges | self.board.stars[u]);
        let pin = self.pins.get(index).map(|&(p, _)| Set::single(p));
        for p in pin.unwrap_or(unplaced).members() {
            let Some(set) = self.place(p, v, unplaced, set) else { continue };
            let lost = lost | behind & !set;
            // Each owned edge to a later vertex needs an edge of the graph to an unplaced one.
            let excess = (owned & !behind).len().saturating_sub((self.graph.neighbours[p] & unplaced).len());
            if lost.len() + excess <= self.slack {
                self.assign(index + 1, unplaced & !Set::single(p), set, lost)?;
            }
        }
        if pin.is_some() { Continue(()) } else { self.assign(index + 1, unplaced, set, lost | owned) }
    }

    /// Puts the `unplaced` vertices on `vacant` ones.
    fn extend(&mut self, unplaced: Set, vacant: Set, set: Set) -> ControlFlow<()> {
        let attached = |&p: &usize| !self.graph.neighbours[p].is_subset(unplaced) && !self.waits(p, unplaced);
        let Some(p) = unplaced.members().find(attached).or(unplaced.members().next()) else {
            return (self.visit)(set);
        };
        self.fuel.burn(1 + vacant.len() as u64)?;
        let lowest = self.twin[p].map(|q| self.image[q]).filter(|&v| self.rest.has(v)).unwrap_or(0);
        for v in vacant.members().filter(|&v| v >= lowest) {
            if let Some(set) = self.place(p, v, unplaced, set) {
                self.extend(unplaced & !Set::single(p), vacant & !Set::single(v), set)?;
            }
        }
        Continue(())
    }

    fn waits(&self, p: usize, unplaced: Set) -> bool {
        self.twin[p].is_some_and(|q| unplaced.has(q))
    }

    /// Puts `p` on `v` and adds its edges to `set`, if the view and the budget allow.
    fn place(&mut self, p: usize, v: usize, unplaced: Set, mut set: Set) -> Option<Set> {
        if self.waits(p, unplaced) {
            return None;
        }
        for q in (self.graph.neighbours[p] & !unplaced).members() {
            set |= Set::single(self.board.element(self.image[q], v)?);
        }
        self.image[p] = v;
        let missing = set & !self.view.owned;
        (missing.is_subset(self.view.open) && missing.len() <= self.budget).then_some(set)
    }
}
