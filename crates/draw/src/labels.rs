//! Where the names of the vertices stand.

use posgame_graphs::Vertex;

use crate::figure::{clipped, fitted};
use crate::layout::{Places, RADIUS};
use crate::scene::{Anchor, Point, Scene, Shape, at, width};
use crate::style;

const SIZE: f64 = 13.0;
/// A longer name stands beside its vertex.
const INSIDE: usize = 4;
/// The gaps between a vertex and its name that are tried.
const GAPS: [f64; 3] = [5.0, 21.0, 37.0];
/// Past this many vertices or edges, names look for no clear spot.
const AVOIDED: [usize; 2] = [300, 2_000];
/// What it costs to cover a vertex or another name, and to keep a unit away. Covering a unit of an edge costs 1.
const COVERING: f64 = 200.0;
const DISTANCE: f64 = 2.0;

/// Writes each name on its vertex, or all beside them if some are long.
pub fn draw_labels(scene: &mut Scene, places: &Places, names: impl Iterator<Item = (Vertex, String)>) {
    let names = Vec::from_iter(names);
    if names.iter().any(|(_, name)| name.chars().count() > INSIDE) {
        return draw_beside(scene, places, names);
    }
    for (v, name) in names {
        let size = fitted(&name, SIZE, 1.7 * RADIUS);
        scene.write(&style::LABEL, places.point(v), name, size, Anchor::Middle);
    }
}

/// Writes each name where it covers least, on white in case that is an edge.
pub fn draw_beside(scene: &mut Scene, places: &Places, names: Vec<(Vertex, String)>) {
    let arcs =
        scene.items.iter().filter_map(|item| if let Shape::Arc(arc) = item.shape { Some(arc) } else { None });
    let is_crowded = places.points().len() > AVOIDED[0] || arcs.clone().count() > AVOIDED[1];
    let traces = Vec::from_iter(arcs.filter(|_| !is_crowded).flat_map(|arc| arc.trace()));
    let mut taken = Vec::from_iter(places.points().iter().map(|&p| (p, at(RADIUS, RADIUS) * 0.8)));
    let mut texts = Vec::new();
    for (v, name) in names {
        let (name, point) = (clipped(&name), places.point(v));
        let half = at(width(&name, SIZE), SIZE + 2.0) * 0.5;
        let beside =
            |away: Point, gap| point + away * (RADIUS + gap) + at(lean(away) * half.x, away.y * half.y);
        let reach = RADIUS + GAPS[2] + 2.0 * half.length();
        let near = Vec::from_iter(traces.iter().filter(|trace| (trace.0 - point).length() < reach));
        let cost = |&(away, gap): &(Point, f64)| {
            let centre = beside(away, gap);
            let meets = |p: Point, size: Point| {
                (p.x - centre.x).abs() < half.x + size.x && (p.y - centre.y).abs() < half.y + size.y
            };
            let edges: f64 =
                near.iter().filter(|trace| meets(trace.0, at(2.0, 2.0))).map(|trace| trace.1).sum();
            edges
                + COVERING * taken.iter().filter(|&&(p, size)| meets(p, size)).count() as f64
                + DISTANCE * gap
        };
        let compass = (0..8).map(|eighth| Point::towards(f64::from(eighth) / 8.0));
        let ways = [places.outwards(v)].into_iter().chain(compass);
        let spots =
            ways.flat_map(|away| GAPS.map(|gap| (away, gap))).take(if is_crowded { 1 } else { usize::MAX });
        let best = spots.map(|spot| (spot, cost(&spot))).min_by(|a, b| a.1.total_cmp(&b.1));
        let (away, gap) = best.expect("there are candidates").0;
        let (centre, lean) = (beside(away, gap), lean(away));
        taken.push((centre, half));
        // The width is a generous guess, so the text is anchored at the end that faces its vertex.
        let anchor = [Anchor::End, Anchor::Middle, Anchor::Start][(lean + 1.0) as usize];
        let backing =
            Shape::tile(centre - at(0.15 * lean * half.x, 0.0), at(1.7 * half.x, 2.0 * half.y), 3.0);
        scene.add(&style::BACKING, backing);
        texts.push((centre - at(lean * half.x, 0.0), name, anchor));
    }
    texts.into_iter().for_each(|(place, name, anchor)| scene.write(&style::LABEL, place, name, SIZE, anchor));
}

/// -1 for a name to the left of its vertex, 1 to the right, and 0 above or below.
fn lean(away: Point) -> f64 {
    if away.x.abs() < 0.1 { 0.0 } else { away.x.signum() }
}
