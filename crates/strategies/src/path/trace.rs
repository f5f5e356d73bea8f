//! The order of a path that is known by its edges.

use posgame_graphs::{Edge, Vertex};

/// The vertices of the path that `edges` form, in order from its end `start`.
///
/// A walk along it would wait for one cache miss after another. So the edges join pieces instead, in any
/// order, and undoing the joins tells each vertex its rank.
pub fn trace(edges: &[Edge], start: Vertex) -> Vec<Vertex> {
    let vertices = edges.iter().map(|edge| edge.ends()[1] + 1).max().unwrap_or(0);
    // At each end of a piece: its other end and its number of vertices.
    let mut pieces: Vec<(Vertex, u32)> = (0..vertices).map(|v| (v, 1)).collect();
    let mut joins = Vec::with_capacity(edges.len());
    for [u, v] in edges.iter().map(|edge| edge.ends()) {
        let ((a, near), (b, far)) = (pieces[u as usize], pieces[v as usize]);
        pieces[a as usize] = (b, near + far);
        pieces[b as usize] = (a, near + far);
        joins.push((a, near, b));
    }
    let mut ranks = vec![0; vertices as usize];
    ranks[pieces[start as usize].0 as usize] = edges.len() as u32;
    let mut path = vec![start; edges.len() + 1];
    path[edges.len()] = pieces[start as usize].0;
    for (edge, &(a, near, b)) in edges.iter().zip(&joins).rev() {
        let (from, to) = (ranks[a as usize], ranks[b as usize]);
        let at = if from < to { [from + near - 1, from + near] } else { [from + 1 - near, from - near] };
        for (v, rank) in edge.ends().into_iter().zip(at) {
            ranks[v as usize] = rank;
            path[rank as usize] = v;
        }
    }
    path
}
