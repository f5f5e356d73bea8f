//! A forest in levels, with each tree hanging from its centre.

use posgame_graphs::search::Components;
use posgame_graphs::{Adjacency, Stored, Vertex};

use crate::scene::{Point, at};

/// The room for a leaf, and from one level to the next.
const ROOM: Point = at(36.0, 50.0);
/// A pendant path of this many vertices is folded into a block.
const FOLDED: usize = 6;

/// The places of the vertices, unless this is no forest, or the picture is far from square and need not be so.
pub fn levels(graph: &Stored, insist: bool) -> Option<Vec<Point>> {
    let n = graph.vertices();
    if Components::of(n, graph.edges().iter().copied()).count() + graph.edge_count() != n {
        return None;
    }
    let (mut degrees, mut peeled, mut widths) = (graph.degrees(), vec![false; n], vec![0.0f64; n]);
    let tails = tails(graph);
    for tail in &tails {
        tail[1..].iter().for_each(|&v| peeled[v] = true);
        (degrees[tail[0]], widths[tail[0]]) = (degrees[tail[0]] - 1, columns(tail) as f64 * ROOM.y);
    }
    // Peeling leaves off finds the centres, and puts each vertex before its parent.
    let mut order = Vec::from_iter((0..n).filter(|&v| degrees[v] <= 1 && !peeled[v]));
    let (mut children, mut roots, mut next) = (vec![Vec::new(); n], Vec::new(), 0);
    while let Some(&v) = order.get(next) {
        (peeled[v], widths[v], next) = (true, widths[v].max(ROOM.x), next + 1);
        match graph.neighbours(v as Vertex).iter().map(|&w| w as usize).find(|&w| !peeled[w]) {
            Some(parent) => {
                children[parent].push(v);
                widths[parent] += widths[v];
                degrees[parent] -= 1;
                order.extend((degrees[parent] == 1).then_some(parent));
            }
            None => roots.push(v),
        }
    }

    let mut points = vec![Point::default(); n];
    let line_up = |points: &mut [Point], row: &[usize], mut corner: Point| {
        for &v in row {
            points[v] = corner + at(widths[v] / 2.0, 0.0);
            corner.x += widths[v];
        }
    };
    line_up(&mut points, &roots, Point::default());
    for v in order.into_iter().rev() {
        let corner = points[v] + at(-widths[v] / 2.0, ROOM.y);
        line_up(&mut points, &children[v], corner);
    }
    for tail in &tails {
        let columns = columns(tail);
        let corner = points[tail[0]] - at((columns - 1) as f64 / 2.0 * ROOM.y, 0.0);
        for (i, &v) in tail.iter().enumerate() {
            let (column, row) = winding(i, columns);
            points[v] = corner + at(column, row) * ROOM.y;
        }
    }
    let [low, high] = Point::bounds(points.iter().copied());
    let size = high - low + ROOM;
    (insist || (0.7..3.0).contains(&(size.x / size.y))).then_some(points)
}

/// The column and the row of step `i` on a path that winds through a grid.
pub fn winding(i: usize, columns: usize) -> (f64, f64) {
    let (row, step) = (i / columns, i % columns);
    (if row % 2 == 0 { step } else { columns - 1 - step } as f64, row as f64)
}

fn columns(tail: &[usize]) -> usize {
    (tail.len() as f64).sqrt().ceil() as usize
}

/// The long pendant paths, each from its top to its leaf. A tree that is a path counts as one.
fn tails(graph: &Stored) -> Vec<Vec<usize>> {
    let degree = |v: Vertex| graph.neighbours(v).len();
    let climb = |leaf: Vertex| {
        let (mut tail, mut v) = (vec![leaf], graph.neighbours(leaf)[0]);
        while degree(v) <= 2 {
            let before = tail[tail.len() - 1];
            tail.push(v);
            match graph.neighbours(v).iter().find(|&&w| w != before) {
                Some(&next) => v = next,
                None if v < leaf => break,
                None => return Vec::new(),
            }
        }
        tail.into_iter().rev().map(|v| v as usize).collect()
    };
    let leaves = (0..graph.vertices() as Vertex).filter(|&v| degree(v) == 1);
    leaves.map(climb).filter(|tail| tail.len() >= FOLDED).collect()
}
