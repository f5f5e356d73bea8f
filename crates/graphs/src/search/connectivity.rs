//! Vertex connectivity.

use super::{Components, Effort, NONE, Undecided, edges, size};
use crate::{Adjacency, Vertex};

/// Whether `graph` has more than `k` vertices and no `k - 1` of them separate it. Linear for k ≤ 2.
pub fn is_k_connected(graph: &impl Adjacency, k: usize, effort: &mut Effort) -> Result<bool, Undecided> {
    effort.spend(size(graph))?;
    let n = graph.vertices();
    if n <= k || (0..n as Vertex).any(|v| graph.neighbours(v).len() < k) {
        return Ok(false);
    }
    Ok(match k {
        0 => true,
        1 => Components::of(n, edges(graph)).count() == 1,
        2 => is_biconnected(graph),
        _ => is_biconnected(graph) && has_fans(graph, k, effort)?,
    })
}

/// Depth-first search with low points.
fn is_biconnected(graph: &impl Adjacency) -> bool {
    let mut numbers = vec![0u32; graph.vertices()];
    numbers[0] = 1;
    let mut reached = 1;
    // A vertex, the index of its next neighbour, and its low point.
    let mut stack: Vec<(Vertex, u32, u32)> = vec![(0, 0, 1)];
    while let Some((v, next, low)) = stack.pop() {
        match (graph.neighbours(v).get(next as usize), stack.last_mut()) {
            (Some(&w), _) if numbers[w as usize] == 0 => {
                reached += 1;
                numbers[w as usize] = reached;
                stack.extend([(v, next + 1, low), (w, 0, reached)]);
            }
            (Some(&w), _) => stack.push((v, next + 1, low.min(numbers[w as usize]))),
            (None, Some((parent, _, parent_low))) if low < numbers[*parent as usize] => {
                *parent_low = low.min(*parent_low);
            }
            // Only the root may cut a subtree off, and only if that is all the rest.
            (None, _) => return numbers[v as usize] == 2 && reached as usize == graph.vertices(),
        }
    }
    false
}

/// Even's test: in any order of the vertices, the first k are joined pairwise by k disjoint paths, and each
/// later one has k disjoint paths to those before it.
fn has_fans(graph: &impl Adjacency, k: usize, effort: &mut Effort) -> Result<bool, Undecided> {
    let n = graph.vertices();
    let mut flow = Flow::new(n);
    // A scattered order keeps the earlier vertices near, even on a long thin graph.
    let mut order: Vec<Vertex> = (0..n as Vertex).collect();
    order.sort_unstable_by_key(|v| v.reverse_bits());
    // The latest of the first k that each vertex is adjacent to.
    let mut beside = vec![NONE; n];
    for (i, &v) in order[..k].iter().enumerate() {
        graph.neighbours(v).iter().for_each(|&w| beside[w as usize] = v);
        for &u in order[..i].iter().filter(|&&u| beside[u as usize] != v) {
            if !flow.has_fan(graph, u, k, |w| beside[w as usize] == v, effort)? {
                return Ok(false);
            }
        }
    }
    for &u in &order[k..] {
        if !flow.has_fan(graph, u, k, |w| w.reverse_bits() < u.reverse_bits(), effort)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Paths from one source that share no other vertex. Vertex v is split into an entry 2v and an exit 2v + 1.
struct Flow {
    /// The vertex before each one on its path.
    before: Vec<Vertex>,
    /// The node from which the search reached each node.
    reached_from: Vec<u32>,
    queue: Vec<u32>,
    used: Vec<Vertex>,
}

impl Flow {
    fn new(n: usize) -> Self {
        Self { before: vec![NONE; n], reached_from: vec![NONE; 2 * n], queue: Vec::new(), used: Vec::new() }
    }

    /// Whether `k` such paths lead from `source` to different sinks.
    fn has_fan(
        &mut self,
        graph: &impl Adjacency,
        source: Vertex,
        k: usize,
        is_sink: impl Fn(Vertex) -> bool,
        effort: &mut Effort,
    ) -> Result<bool, Undecided> {
        self.used.drain(..).for_each(|v| self.before[v as usize] = NONE);
        for _ in self.short_paths(graph, source, k, &is_sink, effort)?..k {
            let Some(mut node) = self.search(graph, source, &is_sink, effort)? else { return Ok(false) };
            while node != 2 * source + 1 {
                let from = self.reached_from[node as usize];
                if node % 2 == 0 {
                    self.extend(if from == node + 1 { NONE } else { from / 2 }, node / 2);
                }
                node = from;
            }
        }
        Ok(true)
    }

    /// Greedily lays up to `k` paths of one or two edges, which spares a dense graph most searches.
    fn short_paths(
        &mut self,
        graph: &impl Adjacency,
        source: Vertex,
        k: usize,
        is_sink: impl Fn(Vertex) -> bool,
        effort: &mut Effort,
    ) -> Result<usize, Undecided> {
        let (neighbours, mut paths) = (graph.neighbours(source), 0);
        effort.spend(neighbours.len())?;
        for &w in neighbours.iter().filter(|&&w| is_sink(w)).take(k) {
            self.extend(source, w);
            paths += 1;
        }
        for &w in neighbours.iter().filter(|&&w| !is_sink(w)) {
            let further = if paths < k { graph.neighbours(w) } else { break };
            let sink =
                further.iter().position(|&x| x != source && self.before[x as usize] == NONE && is_sink(x));
            effort.spend(sink.unwrap_or(further.len()))?;
            if let Some(sink) = sink {
                self.extend(source, w);
                self.extend(w, further[sink]);
                paths += 1;
            }
        }
        Ok(paths)
    }

    fn extend(&mut self, from: Vertex, to: Vertex) {
        self.before[to as usize] = from;
        self.used.push(to);
    }

    /// Searches the residual network breadth first for the entry of an unused sink.
    fn search(
        &mut self,
        graph: &impl Adjacency,
        source: Vertex,
        is_sink: impl Fn(Vertex) -> bool,
        effort: &mut Effort,
    ) -> Result<Option<u32>, Undecided> {
        self.queue.drain(..).for_each(|node| self.reached_from[node as usize] = NONE);
        self.reach(2 * source + 1, 2 * source);
        let mut head = 0;
        while let Some(&exit) = self.queue.get(head) {
            head += 1;
            if exit % 2 == 0 {
                continue;
            }
            let v = exit / 2;
            let back = Some(v).filter(|&v| self.before[v as usize] != NONE);
            for w in graph.neighbours(v).iter().copied().chain(back) {
                effort.spend(1)?;
                if w != source && self.reach(2 * w, exit) {
                    match self.before[w as usize] {
                        NONE if is_sink(w) => return Ok(Some(2 * w)),
                        NONE => self.reach(2 * w + 1, 2 * w),
                        before => self.reach(2 * before + 1, 2 * w),
                    };
                }
            }
        }
        Ok(None)
    }

    fn reach(&mut self, node: u32, from: u32) -> bool {
        let new = self.reached_from[node as usize] == NONE;
        if new {
            self.reached_from[node as usize] = from;
            self.queue.push(node);
        }
        new
    }
}
