//! The stored graphs that need no seed.

use crate::limits::{check_stored, check_vertices};
use crate::{Edge, Stored, Vertex};

/// The number of `vertices`, if a graph of them and so many `edges` may be stored.
pub fn room(vertices: u64, edges: u64) -> Result<usize, String> {
    let n = check_vertices(vertices).and_then(|n| check_stored(n, edges).map(|()| n));
    n.map_err(|error| error.to_string())
}

pub fn tree(n: usize, parent: impl Fn(Vertex) -> Vertex) -> Stored {
    Stored::new(n, (1..n as Vertex).map(|v| Edge::new(parent(v), v)).collect())
}

pub fn cycle(n: usize) -> Result<Stored, String> {
    if n < 3 {
        return Err("a cycle needs at least 3 vertices".into());
    }
    let last = n as Vertex - 1;
    Ok(Stored::new(n, (0..last).map(|v| Edge::new(v, v + 1)).chain([Edge::new(0, last)]).collect()))
}

pub fn grid(columns: usize, rows: usize) -> Result<Stored, String> {
    let (width, cells) = (columns as Vertex, columns as u64 * rows as u64);
    let n = room(cells, 2 * cells - (columns + rows) as u64)?;
    let across = (1..n as Vertex).filter(|v| v % width != 0).map(|v| Edge::new(v - 1, v));
    Ok(Stored::new(n, across.chain((width..n as Vertex).map(|v| Edge::new(v - width, v))).collect()))
}

pub fn hypercube(dimensions: u64) -> Result<Stored, String> {
    let corners = 2u64.saturating_pow(dimensions.min(64) as u32);
    let n = room(corners, dimensions.saturating_mul(corners) / 2)?;
    let along = |axis: u64| {
        (0..n as Vertex).filter(move |v| v >> axis & 1 == 0).map(move |v| Edge::new(v, v | 1 << axis))
    };
    Ok(Stored::new(n, (0..dimensions).flat_map(along).collect()))
}

/// The cycle `0..n`, a spoke from each v to n + v, and steps of `k` among those.
pub fn petersen(n: usize, k: u64) -> Result<Stored, String> {
    if k == 0 || k.saturating_mul(2) >= n as u64 {
        return Err("K must be at least 1 and less than N/2".into());
    }
    let (vertices, n, k) = (room(2 * n as u64, 3 * n as u64)?, n as Vertex, k as Vertex);
    let edges = (0..n).flat_map(|v| [[v, (v + 1) % n], [v, n + v], [n + v, n + (v + k) % n]]);
    Ok(Stored::new(vertices, edges.map(Edge::from).collect()))
}
