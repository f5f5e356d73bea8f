//! A layout whose distances follow those of the graph, by the stochastic descent of Zheng, Pawar and Goodman.

use std::collections::VecDeque;

use posgame_graphs::{Adjacency, Edge, Stored, Vertex};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::layout::SPACING;
use crate::scene::{Point, at};

const ROUNDS: i32 = 30;
/// Small graphs get several starts, with about this many pairs of vertices in all.
const PAIRS: usize = 8_000;

/// The places of the vertices, with the long side of the picture level.
pub fn spread(graph: &Stored) -> Vec<Point> {
    let n = graph.vertices();
    let rows = Vec::from_iter((0..n as Vertex).map(|v| distances(graph, v)));
    let farthest = rows.iter().flatten().flatten().max().map_or(0, |&most| most);
    let apart = (f64::from(farthest) / 2.0 + 1.0).max((n as f64).sqrt() / 2.0);
    let pairs = (0..n).flat_map(|v| (0..v).map(move |u| (u, v)));
    let mut pairs = Vec::from_iter(pairs.map(|(u, v)| (u, v, rows[u][v].map_or(apart, f64::from))));
    let mut rng = Pcg32::seed_from_u64(0);
    let starts = (0..(PAIRS / pairs.len().max(1)).clamp(1, 12)).map(|_| {
        pairs.shuffle(&mut rng);
        descend((0..n).map(|_| at(rng.random(), rng.random())).collect(), &pairs)
    });
    let mut points = starts.min_by_key(|points| crossings(graph.edges(), points)).unwrap_or_default();
    level(&mut points, graph);
    for _ in 0..ROUNDS {
        for &(u, v, _) in &pairs {
            if (points[u] - points[v]).length() < SPACING {
                pull(&mut points, u, v, SPACING, 1.0);
            }
        }
    }
    points
}

fn distances(graph: &Stored, source: Vertex) -> Vec<Option<u32>> {
    let (mut distances, mut queue) = (vec![None; graph.vertices()], VecDeque::from([(source, 0)]));
    while let Some((v, distance)) = queue.pop_front() {
        if distances[v as usize].is_none() {
            distances[v as usize] = Some(distance);
            queue.extend(graph.neighbours(v).iter().map(|&w| (w, distance + 1)));
        }
    }
    distances
}

fn descend(mut points: Vec<Point>, pairs: &[(usize, usize, f64)]) -> Vec<Point> {
    let first = pairs.iter().map(|pair| pair.2 * pair.2).fold(1.0, f64::max);
    for round in 0..=ROUNDS {
        let step = first * (0.02 / first).powf(f64::from(round) / f64::from(ROUNDS));
        for &(u, v, distance) in pairs {
            pull(&mut points, u, v, distance, (step / (distance * distance)).min(1.0));
        }
    }
    points
}

/// Moves `u` and `v` by the `share` of the way to being `distance` apart.
fn pull(points: &mut [Point], u: usize, v: usize, distance: f64, share: f64) {
    let gap = points[u] - points[v];
    let shift = gap.unit() * ((gap.length() - distance) * share / 2.0);
    (points[u], points[v]) = (points[u] - shift, points[v] + shift);
}

fn crossings(edges: &[Edge], points: &[Point]) -> usize {
    let ends = |edge: &Edge| edge.ends().map(|v| points[v as usize]);
    let parts = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
        (b - a).normal().dot(c - a) * (b - a).normal().dot(d - a) < -1e-9
    };
    let crossed =
        |(i, e)| edges[..i].iter().map(ends).filter(|&f| parts(ends(e), f) && parts(f, ends(e))).count();
    edges.iter().enumerate().map(crossed).sum()
}

/// Turns the picture onto its principal axis, and scales it so that edges have room for a number.
fn level(points: &mut [Point], graph: &Stored) {
    let centre = Point::mean(points.iter().copied());
    let moments = points.iter().map(|&p| p - centre).map(|p| at(p.x * p.x - p.y * p.y, 2.0 * p.x * p.y));
    let moment = Point::mean(moments);
    let (sin, cos) = (moment.y.atan2(moment.x) / 2.0).sin_cos();
    let reach = points.iter().map(|&p| (p - centre).length()).fold(1.0, f64::max);
    let density = graph.edge_count() as f64 / graph.vertices() as f64;
    let scale = (170.0 / reach).max(48.0 * density.max(1.0));
    for point in points {
        let offset = *point - centre;
        *point = at(offset.dot(at(cos, sin)), offset.dot(at(-sin, cos))) * scale;
    }
}
