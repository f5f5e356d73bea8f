//! Hamilton cycles and paths, by backtracking with forced edges.

use super::{Effort, NONE, Search, Undecided, edges, is_k_connected, size};
use crate::gnp::mix;
use crate::{Adjacency, Edge, Stored, Vertex};

/// The edges of a Hamilton cycle.
pub fn hamilton_cycle(graph: &impl Adjacency, effort: &mut Effort) -> Search<Vec<Edge>> {
    effort.spend(size(graph))?;
    cycle_through(&Stored::new(graph.vertices(), edges(graph).collect()), None, effort)
}

/// The edges of a Hamilton path with these `ends`: none, one or two different vertices.
pub fn hamilton_path(graph: &impl Adjacency, ends: &[Vertex], effort: &mut Effort) -> Search<Vec<Edge>> {
    if graph.vertices() < 2 {
        return Ok(Some(Vec::new()));
    }
    effort.spend(size(graph))?;
    // A path is a cycle through one more vertex, joined to every possible end.
    let apex = graph.vertices() as Vertex;
    let others = (0..apex).filter(|v| ends.len() < 2 && !ends.contains(v));
    let spokes = ends.iter().copied().chain(others).map(|v| Edge::new(v, apex));
    let cone = Stored::new(graph.vertices() + 1, spokes.chain(edges(graph)).collect());
    let cycle = cycle_through(&cone, (!ends.is_empty()).then_some(0), effort)?;
    Ok(cycle.map(|cycle| cycle.into_iter().filter(|edge| !edge.touches(apex)).collect()))
}

/// Searches with restarts, since an early mistake costs far more than starting again. The dead ends allowed
/// grow each time, so some run is exhaustive.
fn cycle_through(graph: &Stored, required: Option<u32>, effort: &mut Effort) -> Search<Vec<Edge>> {
    if !is_k_connected(graph, 2, effort)? {
        return Ok(None);
    }
    let mut tour = Tour::new(graph);
    if !(required.is_none_or(|edge| tour.take(edge)) && tour.propagate()) {
        return Ok(None);
    }
    let mut patience = graph.vertices() as u64;
    loop {
        if let Some(found) = tour.run(patience, effort)? {
            let taken = graph.edges().iter().zip(&tour.states).filter(|&(_, &state)| state == State::Taken);
            return Ok(found.then(|| taken.map(|(&edge, _)| edge).collect()));
        }
        patience += patience / 2;
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Taken,
    Dropped,
}

#[derive(Clone, Copy)]
struct Node {
    /// Where its edges start in `incident`.
    start: u32,
    /// Its edges that are not dropped.
    usable: u32,
    taken: u32,
    /// At an end of a path of taken edges, the other end.
    far_end: Vertex,
}

/// Disjoint paths on their way to a Hamilton cycle.
struct Tour<'a> {
    edges: &'a [Edge],
    states: Vec<State>,
    nodes: Vec<Node>,
    incident: Vec<u32>,
    /// Each decided edge, with the far ends that its ends had.
    trail: Vec<(u32, [Vertex; 2])>,
    changed: Vec<Vertex>,
    missing: usize,
    steps: usize,
}

impl<'a> Tour<'a> {
    fn new(graph: &'a Stored) -> Self {
        let (n, edges) = (graph.vertices(), graph.edges());
        let mut end = 0;
        let nodes = graph.degrees().into_iter().zip(0..).map(|(usable, far_end)| {
            end += usable;
            Node { start: end, usable, taken: 0, far_end }
        });
        let mut nodes: Vec<_> = nodes.collect();
        let mut incident = vec![0; 2 * edges.len()];
        for (edge, index) in edges.iter().zip(0..) {
            for v in edge.ends() {
                nodes[v as usize].start -= 1;
                incident[nodes[v as usize].start as usize] = index;
            }
        }
        let (states, changed) = (vec![State::Open; edges.len()], (0..n as Vertex).collect());
        Self { edges, states, nodes, incident, trail: Vec::new(), changed, missing: n, steps: 0 }
    }

    /// Extends one path, always to the neighbour with the fewest other options. Tells whether there is a
    /// cycle, unless it meets `patience` dead ends first.
    fn run(&mut self, patience: u64, effort: &mut Effort) -> Result<Option<bool>, Undecided> {
        let start = self.trail.len();
        let tie_break = |v: Vertex| mix(patience << 32 ^ u64::from(v));
        let unfinished = (0..self.nodes.len() as Vertex).filter(|&v| self.nodes[v as usize].taken < 2);
        let first = unfinished.min_by_key(|&v| (self.nodes[v as usize].usable, tie_break(v)));
        self.steps += self.nodes.len();
        let (mut tail, mut dead_ends) = (first.unwrap_or(0), 0);
        // The length of the trail before each guess, and the tail then.
        let mut guesses = Vec::new();
        while self.missing > 0 {
            effort.spend(std::mem::take(&mut self.steps))?;
            tail = self.end_beyond(tail);
            let open = self.slots(tail).map(|slot| self.incident[slot]);
            let edge = open.filter(|&edge| self.states[edge as usize] == State::Open).min_by_key(|&edge| {
                let w = self.edges[edge as usize].other(tail);
                (self.nodes[w as usize].usable, tie_break(w))
            });
            let edge = edge.expect("propagation leaves every unfinished vertex an open edge");
            guesses.push((self.trail.len(), tail));
            let mut alive = self.take(edge) && self.propagate();
            while !alive {
                let Some((length, earlier)) = guesses.pop() else { return Ok(Some(false)) };
                dead_ends += 1;
                if dead_ends > patience {
                    self.rewind(start);
                    return Ok(None);
                }
                let guess = self.trail[length].0;
                self.rewind(length);
                self.drop(guess);
                tail = earlier;
                alive = self.propagate();
            }
        }
        Ok(Some(true))
    }

    /// An end of the path through `v`: a vertex that became inner remembers an end of that time.
    fn end_beyond(&mut self, mut v: Vertex) -> Vertex {
        while self.nodes[v as usize].taken == 2 {
            self.steps += 1;
            v = self.nodes[v as usize].far_end;
        }
        v
    }

    /// The places of the edges at `v` in `incident`.
    fn slots(&mut self, v: Vertex) -> std::ops::Range<usize> {
        let end = self.nodes.get(v as usize + 1).map_or(self.incident.len(), |next| next.start as usize);
        let slots = self.nodes[v as usize].start as usize..end;
        self.steps += slots.len();
        slots
    }

    /// Takes an open edge, unless it makes a third edge at a vertex or a short cycle.
    fn take(&mut self, edge: u32) -> bool {
        let ends = self.edges[edge as usize].ends();
        let [a, b] = ends.map(|v| self.nodes[v as usize].far_end);
        if ends.iter().any(|&v| self.nodes[v as usize].taken == 2) || (a == ends[1] && self.missing > 1) {
            return false;
        }
        self.states[edge as usize] = State::Taken;
        self.trail.push((edge, [a, b]));
        self.missing -= 1;
        for (v, far_end, other) in [(ends[0], a, b), (ends[1], b, a)] {
            self.nodes[v as usize].taken += 1;
            self.nodes[v as usize].far_end = other;
            self.nodes[far_end as usize].far_end = other;
        }
        self.changed.extend(ends);
        if self.missing > 1 {
            let nearer = if self.nodes[a as usize].usable <= self.nodes[b as usize].usable { a } else { b };
            let mut around = self.slots(nearer).map(|slot| self.incident[slot]);
            let closing = around.find(|&edge| self.edges[edge as usize] == Edge::new(a, b));
            if let Some(closing) = closing.filter(|&edge| self.states[edge as usize] == State::Open) {
                self.drop(closing);
            }
        }
        true
    }

    fn drop(&mut self, edge: u32) {
        self.states[edge as usize] = State::Dropped;
        self.trail.push((edge, [NONE; 2]));
        for v in self.edges[edge as usize].ends() {
            self.nodes[v as usize].usable -= 1;
            self.changed.push(v);
        }
    }

    /// Takes both edges of a vertex that has only two, and drops the others of one that has taken two.
    fn propagate(&mut self) -> bool {
        while let Some(v) = self.changed.pop() {
            let Node { usable, taken, .. } = self.nodes[v as usize];
            if usable < 2 {
                return false;
            }
            if (usable == 2) != (taken == 2) {
                for slot in self.slots(v) {
                    let edge = self.incident[slot];
                    let state = self.states[edge as usize];
                    match state {
                        State::Open if taken == 2 => self.drop(edge),
                        State::Open if !self.take(edge) => return false,
                        _ => {}
                    }
                }
            }
        }
        true
    }

    fn rewind(&mut self, length: usize) {
        self.changed.clear();
        for (edge, far_ends) in self.trail.drain(length..).rev() {
            let taken = std::mem::replace(&mut self.states[edge as usize], State::Open) == State::Taken;
            self.missing += usize::from(taken);
            for (v, far_end) in self.edges[edge as usize].ends().into_iter().zip(far_ends) {
                if taken {
                    self.nodes[v as usize].taken -= 1;
                    self.nodes[v as usize].far_end = far_end;
                    self.nodes[far_end as usize].far_end = v;
                } else {
                    self.nodes[v as usize].usable += 1;
                }
            }
        }
    }
}
