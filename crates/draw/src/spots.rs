//! Where on an edge its number or its value stands.

use posgame_graphs::Edge;

use crate::layout::Places;
use crate::scene::Point;

/// The distance from a vertex or another badge that is enough. From another edge, half of it is.
const CLEAR: f64 = 28.0;
/// Past this many badges, a new one looks for no clear spot.
const PLACED: usize = 600;
/// Past this many edges, a badge cannot avoid them.
const AVOIDED: usize = 70;

/// What a badge keeps away from.
pub struct Spots<'a> {
    places: &'a Places,
    taken: Vec<Point>,
    /// Points along the edges that have a badge.
    traces: Vec<(Edge, Point)>,
}

impl<'a> Spots<'a> {
    pub fn new<'e>(places: &'a Places, edges: impl Iterator<Item = &'e Edge>) -> Self {
        let edges = Vec::from_iter(edges.copied());
        let trace = |&edge: &Edge| places.arc(edge).trace().map(move |(point, _)| (edge, point));
        let traces = if edges.len() <= AVOIDED { edges.iter().flat_map(trace).collect() } else { Vec::new() };
        Self { places, taken: places.points().to_vec(), traces }
    }

    /// The clear point of `edge` that is nearest to its middle, or else the clearest.
    pub fn take(&mut self, edge: Edge) -> Point {
        let arc = self.places.arc(edge);
        if self.taken.len() > PLACED {
            return arc.along(0.4);
        }
        let clearance = |p: Point| {
            let others = self.traces.iter().filter(|trace| trace.0 != edge);
            let room = self.taken.iter().map(|&spot| (p - spot).length()).fold(CLEAR, f64::min);
            // Lying on another badge is worse than lying near another edge.
            3.0 * room + others.map(|trace| 2.0 * (p - trace.1).length()).fold(CLEAR, f64::min)
        };
        let shares = (0..10).flat_map(|i| [-0.043, 0.043].map(|step| 0.5 + step * f64::from(i)));
        let points = shares.map(|t| arc.along(t)).map(|p| (p, clearance(p)));
        let best = points.reduce(|best, next| if next.1 > best.1 { next } else { best });
        *self.taken.push_mut(best.expect("there are candidates").0)
    }
}
