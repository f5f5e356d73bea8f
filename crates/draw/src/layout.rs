//! Where the vertices of a graph lie, and how its edges run.

use std::f64::consts::TAU;
use std::num::NonZeroU16;

use posgame_graphs::{Adjacency, Chain, Edge, Graph, Stored, Vertex};

use crate::scene::{Arc, Point, UNIT, at};
use crate::{forest, stress};

/// The radius of a vertex.
pub const RADIUS: f64 = 13.0;
/// The least distance between two vertices.
pub const SPACING: f64 = 35.0;
/// A narrow picture brings no vertices nearer than this, which leaves room for a number between them.
const SQUEEZED: f64 = 54.0;
/// The least radius of a board's circle.
const CIRCLE: f64 = 180.0;
/// Up to this many vertices on a circle, no straight chord touches a third.
const STRAIGHT: usize = 12;
/// A graph is spread by its distances up to this many vertices, and this many edges for each.
const SPREAD: [usize; 2] = [300, 3];

/// A circle of vertices.
#[derive(Clone, Copy)]
pub struct Ring {
    pub centre: Point,
    pub radius: f64,
    members: usize,
}

/// The places of a graph's vertices.
pub struct Places {
    points: Vec<Point>,
    /// The circles, if the vertices lie on any.
    pub rings: Vec<Ring>,
    ring_of: Vec<usize>,
}

impl Places {
    /// The layout that suits `graph`.
    pub fn of(graph: &Graph) -> Self {
        match graph {
            &Graph::Bipartite(a, b) => Self::rows(a, b),
            Graph::Stored(graph) => Self::of_stored(graph),
            _ => Self::circle(0..graph.vertices() as Vertex),
        }
    }

    /// Levels for a shallow forest, distances for another sparse graph, and otherwise a circle.
    pub fn of_stored(graph: &Stored) -> Self {
        let n = graph.vertices();
        if let Some(points) = forest::levels(graph, n > SPREAD[0]) {
            Self::free(points)
        } else if n <= SPREAD[0] && graph.edge_count() <= SPREAD[1] * n {
            Self::free(stress::spread(graph))
        } else {
            Self::circle(0..n as Vertex)
        }
    }

    /// A circle in the order of a depth-first search, on which the edges of a forest or a cycle do not cross.
    pub fn untangled(graph: &Stored) -> Self {
        let mut starts = Vec::from_iter(0..graph.vertices() as Vertex);
        starts.sort_by_key(|&v| graph.neighbours(v).len() != 1);
        let (mut seen, mut order) = (vec![false; starts.len()], Vec::new());
        starts.reverse();
        while let Some(v) = starts.pop() {
            if !std::mem::replace(&mut seen[v as usize], true) {
                order.push(v);
                starts.extend(graph.neighbours(v).iter().rev());
            }
        }
        Self::circle(order.into_iter())
    }

    /// A circle for each clique, along a path that winds through a grid.
    pub fn chain(chain: &Chain) -> Self {
        let largest = chain.boards().map(<[_]>::len).max().unwrap_or(0);
        let radius = largest as f64 * SPACING / TAU + 12.0;
        let columns = (chain.len() as f64).sqrt().ceil() as usize;
        let mut places = Self::empty(chain.boards().map(<[_]>::len).sum());
        for (i, board) in chain.boards().enumerate() {
            let (column, row) = forest::winding(i, columns);
            let centre = at(column * (2.0 * radius + 74.0), row * (2.0 * radius + 90.0));
            places.add_ring(board.iter().copied(), centre, radius);
        }
        places
    }

    fn circle(order: impl ExactSizeIterator<Item = Vertex>) -> Self {
        let (mut places, radius) = (Self::empty(order.len()), order.len() as f64 * SPACING / TAU);
        places.add_ring(order, Point::default(), radius.max(CIRCLE));
        places
    }

    fn rows(a: usize, b: usize) -> Self {
        let step = (440.0 / a.max(b) as f64).clamp(SPACING, 110.0);
        let row = |n: usize, y| (0..n).map(move |i| at((i as f64 - (n - 1) as f64 / 2.0) * step, y));
        Self::free(row(a, 0.0).chain(row(b, (a.max(b) as f64 * step * 0.55).max(200.0))).collect())
    }

    fn free(points: Vec<Point>) -> Self {
        Self { points, rings: Vec::new(), ring_of: Vec::new() }
    }

    fn empty(n: usize) -> Self {
        Self { points: vec![Point::default(); n], rings: Vec::new(), ring_of: vec![0; n] }
    }

    fn add_ring(&mut self, order: impl ExactSizeIterator<Item = Vertex>, centre: Point, radius: f64) {
        let members = order.len();
        for (i, v) in order.enumerate() {
            self.points[v as usize] = centre + Point::towards(i as f64 / members as f64) * radius;
            self.ring_of[v as usize] = self.rings.len();
        }
        self.rings.push(Ring { centre, radius, members });
    }

    /// Moves the vertices closer together for a picture of `width` points, so that its type need shrink less.
    pub fn within(mut self, width: Option<NonZeroU16>) -> Self {
        let Some(width) = width.filter(|_| self.rings.len() < 2) else { return self };
        let [low, high] = Point::bounds(self.points.iter().copied());
        let gaps = |(i, &p): (usize, &Point)| self.points[..i].iter().map(move |&q| (p - q).length());
        let nearest = self.points.iter().enumerate().flat_map(gaps).fold(f64::INFINITY, f64::min);
        let room = f64::from(width.get()) / UNIT - 2.0 * (RADIUS + 8.0);
        let factor = (room / (high.x - low.x)).max(SQUEEZED / nearest).clamp(f64::EPSILON, 1.0);
        self.points.iter_mut().for_each(|point| *point = *point * factor);
        for ring in &mut self.rings {
            (ring.centre, ring.radius) = (ring.centre * factor, ring.radius * factor);
        }
        self
    }

    pub fn point(&self, v: Vertex) -> Point {
        self.points[v as usize]
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The direction from `v` in which there is room for a long label.
    pub fn outwards(&self, v: Vertex) -> Point {
        let ring = self.ring_of.get(v as usize).map(|&ring| self.rings[ring].centre);
        (self.point(v) - ring.unwrap_or_else(|| Point::mean(self.points.iter().copied()))).unit()
    }

    /// The course of `edge`, bent where it would run through another vertex.
    pub fn arc(&self, edge: Edge) -> Arc {
        let ends @ [a, b] = edge.ends().map(|v| self.point(v));
        let (middle, length, across) = ((a + b) * 0.5, (b - a).length(), (b - a).unit().normal());
        let bend = match edge.ends().map(|v| self.ring_of.get(v as usize)) {
            [Some(&i), Some(&j)] if i == j && self.rings[i].members > STRAIGHT => {
                let Ring { centre, radius, .. } = self.rings[i];
                let depth = (10.0 + 0.36 * length).min(0.55 * radius);
                (centre - middle).unit() * (depth - radius + (centre - middle).length()).max(0.0)
            }
            [Some(i), Some(j)] if i == j => Point::default(),
            _ => across * self.detour(ends),
        };
        Arc { ends, bend }
    }

    /// The least bend that keeps the line between `a` and `b` off the other vertices, or else the best one.
    fn detour(&self, [a, b]: [Point; 2]) -> f64 {
        const BENDS: [f64; 11] = [0.0, 14.0, -14.0, 28.0, -28.0, 42.0, -42.0, 60.0, -60.0, 80.0, -80.0];
        let across = (b - a).unit().normal();
        let beside =
            self.points.iter().map(|&p| ((p - a).dot(b - a) / (b - a).dot(b - a), (p - a).dot(across)));
        let beside =
            Vec::from_iter(beside.filter(|&(t, offset)| 1e-6 < t && t < 1.0 - 1e-6 && offset.abs() < 100.0));
        let clearance = |bend: f64| {
            let gaps = beside.iter().map(|(t, offset)| (offset - bend * 4.0 * t * (1.0 - t)).abs());
            gaps.fold(RADIUS + 3.0, f64::min)
        };
        let bends = BENDS.into_iter().map(|bend| (bend, clearance(bend)));
        bends.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0.0, |best| best.0)
    }
}
