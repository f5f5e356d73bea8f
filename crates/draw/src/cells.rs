//! A board of cells or vertices.

use posgame_game::{Connection, Goal, Layout, Side};
use posgame_graphs::{Adjacency, Edge, Vertex};

use crate::figure::{Entry, Figure, clipped, draw_stone, draw_value, fitted, stone};
use crate::labels::draw_beside;
use crate::layout::{Places, RADIUS};
use crate::scene::{Anchor, Point, Scene, Shape, at};
use crate::style;

/// The winning sets are listed under the cells on up to so many cells and so many sets.
const LISTED: [usize; 2] = [24, 40];
/// The most edges of a graph that are drawn under its vertices.
const LINKS: usize = 5_000;

#[derive(Clone, Copy)]
enum Outline {
    Square,
    Hexagon,
    Circle,
}

/// The cells' places, and what they look like.
struct Tiling {
    centres: Vec<Point>,
    outline: Outline,
    /// The distance between two opposite sides of a cell.
    size: f64,
    /// Whether a free cell shows its name, as nothing else does.
    named: bool,
}

impl Tiling {
    fn shape(&self, v: Vertex) -> Shape {
        let (centre, size) = (self.centres[v as usize], self.size);
        match self.outline {
            Outline::Square => Shape::tile(centre, at(size, size), size / 9.0),
            Outline::Hexagon => Shape::regular(centre, size / 3f64.sqrt(), 6),
            Outline::Circle => Shape::Disc(centre, size / 2.0),
        }
    }
}

impl Figure<'_> {
    pub(crate) fn draw_cells(&self, scene: &mut Scene) -> Vec<Entry> {
        let game = self.named.game();
        let tiling = match (&game.goal, self.named.layout()) {
            (Goal::Connection(connection), layout) => {
                layout.and_then(|layout| self.honeycomb(scene, connection, &layout)).unwrap_or_else(|| {
                    self.network(scene, &Places::of_stored(connection.graph()), connection.graph().edges())
                })
            }
            (Goal::Sets(_), Some(layout)) if is_compact(&layout) => self.grid(scene, &layout),
            (Goal::Sets(hypergraph), _) => self.table(scene, hypergraph.sets(Side::Maker)),
            _ => self.network(
                scene,
                &Places::of(&game.board),
                &Vec::from_iter(game.board.edges().take(LINKS + 1)),
            ),
        };
        let cells = 0..game.board.vertices() as Vertex;
        cells.clone().for_each(|v| scene.add_element(&style::CELL, tiling.shape(v), Edge::cell(v)));
        let cell = |element: Edge| element.ends()[0];
        self.completed().iter().for_each(|&won| scene.add(&style::WITNESS_CELL, tiling.shape(cell(won))));
        self.marked().into_iter().for_each(|last| scene.add(&style::LATEST_CELL, tiling.shape(cell(last))));

        let (centre, radius) = (|v: Vertex| tiling.centres[v as usize], 0.35 * tiling.size);
        let is_noted = |v| self.notes.iter().any(|note| note.0 == Edge::cell(v));
        for v in cells {
            if let Some(side) = game.goal.stone(v) {
                draw_stone(scene, side, centre(v), radius, None);
            } else if tiling.named && game.is_free(self.position, Edge::cell(v)) && !is_noted(v) {
                let name = clipped(&self.named.board().labels.show(v).to_string());
                let size = fitted(&name, 13.0, 0.9 * tiling.size);
                scene.write(&style::CAPTION, centre(v), name, size, Anchor::Middle);
            }
        }
        for (ply, side, claim) in self.claims() {
            draw_stone(scene, side, centre(cell(claim)), radius, self.numbers.then(|| ply.to_string()));
        }
        for &(element, note) in self.notes {
            if let Some(pen) = note.pen() {
                scene.add(pen, Shape::Disc(centre(cell(element)), radius));
            }
            draw_value(scene, element, note, centre(cell(element)), (tiling.size / 4.2).max(10.0));
        }

        let mut key = self.sides(|side| match side {
            Side::Maker => (&style::STONE[side], |p| stone(Side::Maker, p, 8.0)),
            Side::Breaker => (&style::STONE[side], |p| stone(Side::Breaker, p, 8.0)),
        });
        let won: Entry = (&style::WITNESS_CELL, |p| Shape::tile(p, at(15.0, 15.0), 2.0), self.witness_name());
        key.extend(self.completed().first().map(|_| won));
        key
    }

    /// Squares by their coordinates. Further axes set whole planes beside and under each other.
    fn grid(&self, scene: &mut Scene, layout: &Layout) -> Tiling {
        let sides = sides(layout);
        let planes: f64 = sides[2..].iter().product();
        let across = if sides.len() == 4 {
            sides[2]
        } else if planes <= 3.0 {
            planes
        } else {
            planes.sqrt().ceil()
        };
        let pitch = (340.0 / (sides[0] * across).max(sides[1])).clamp(38.0, 110.0);
        let place = |coordinates: &Vec<u32>| {
            let further = coordinates.iter().zip(&sides).skip(2).rev();
            let plane = further.fold(0.0, |plane, (&i, side)| plane * side + f64::from(i));
            let corner = at(plane % across * (sides[0] + 0.5), (plane / across).floor() * (sides[1] + 0.5));
            corner + at(coordinates[0].into(), coordinates[1].into())
        };
        let centres = Vec::from_iter(layout.coordinates.iter().map(|coordinates| place(coordinates) * pitch));
        let named = sides.len() > 2;
        if !named {
            self.draw_axes(scene, layout, |x, y| at(x, y) * pitch, 0.5 * pitch + 12.0);
        }
        Tiling { centres, outline: Outline::Square, size: pitch - 4.0, named }
    }

    /// Hexagons by their coordinates, if those that touch are just the neighbours.
    fn honeycomb(&self, scene: &mut Scene, connection: &Connection, layout: &Layout) -> Option<Tiling> {
        let (&[columns, rows], graph) = (&sides(layout)[..].try_into().ok()?, connection.graph());
        let pitch = (480.0 / (columns + rows / 2.0)).clamp(38.0, 100.0);
        let place = |x: f64, y: f64| at(x + y / 2.0, y * 0.75f64.sqrt()) * pitch;
        let centres = Vec::from_iter(layout.coordinates.iter().map(|c| place(c[0].into(), c[1].into())));
        let touch = |u: usize, v: usize| (centres[u] - centres[v]).length() < 1.1 * pitch;
        let agrees = |v: usize| (0..v).all(|u| touch(u, v) == graph.has_edge(u as Vertex, v as Vertex));
        if !is_compact(layout) || !(0..centres.len()).all(agrees) {
            return None;
        }
        let middle = Point::mean(centres.iter().copied());
        for terminal in connection.terminals() {
            let border =
                Vec::from_iter(graph.neighbours(terminal).iter().filter_map(|&v| centres.get(v as usize)));
            let across =
                border.first().zip(border.last()).map_or(middle, |(&&a, &&b)| (b - a).normal()).unit();
            for &centre in border {
                let away = across * 7f64.copysign((centre - middle).dot(across));
                scene.add(&style::BORDER, Shape::regular(centre + away, pitch / 3f64.sqrt(), 6));
            }
        }
        self.draw_axes(scene, layout, place, 0.58 * pitch + 17.0);
        Some(Tiling { centres, outline: Outline::Hexagon, size: pitch, named: false })
    }

    /// Letters over the columns and numbers before the rows, `gap` from their middles.
    fn draw_axes(&self, scene: &mut Scene, layout: &Layout, place: impl Fn(f64, f64) -> Point, gap: f64) {
        let mut seen = std::collections::BTreeSet::new();
        for (v, coordinates) in (0..).zip(&layout.coordinates) {
            let name = self.named.board().labels.show(v).to_string();
            let (column, row) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
            let [x, y] = [coordinates[0], coordinates[1]].map(f64::from);
            for (text, point) in [(column, place(x, 0.0) - at(0.0, gap)), (row, place(0.0, y) - at(gap, 0.0))]
            {
                if seen.insert(text.to_owned()) {
                    scene.write(&style::CAPTION, point, text.into(), 13.0, Anchor::Middle);
                }
            }
        }
    }

    /// Cells that have no place: in one row over a line for each winning set, or else in a block.
    fn table(&self, scene: &mut Scene, sets: &[Vec<Vertex>]) -> Tiling {
        const PITCH: f64 = 46.0;
        let (game, n) = (self.named.game(), self.position.vertices());
        let listed = n <= LISTED[0] && sets.len() <= LISTED[1];
        let columns = if listed { n } else { (1.5 * n as f64).sqrt().ceil() as usize };
        let centres = Vec::from_iter((0..n).map(|v| at((v % columns) as f64, (v / columns) as f64) * PITCH));
        if listed {
            for (v, &centre) in (0..).zip(&centres) {
                let name = clipped(&self.named.board().labels.show(v).to_string());
                let size = fitted(&name, 13.0, PITCH - 2.0);
                scene.write(&style::CAPTION, centre - at(0.0, 33.0), name, size, Anchor::Middle);
            }
            for (row, set) in (0..).zip(sets) {
                let dot = |&v: &Vertex| centres[v as usize] + at(0.0, 44.0 + 22.0 * f64::from(row));
                let line = Shape::Line(set.iter().map(dot).collect());
                if set.iter().map(|&v| Edge::cell(v)).eq(self.completed().iter().copied()) {
                    scene.add(&style::WITNESS, line.clone());
                }
                scene.add(&style::LINK, line);
                for v in set {
                    match game.cell_owner(self.position, *v) {
                        Some(side) => draw_stone(scene, side, dot(v), 7.0, None),
                        None => scene.add(&style::DOT, Shape::Disc(dot(v), 3.5)),
                    }
                }
            }
        }
        Tiling { centres, outline: Outline::Square, size: PITCH - 4.0, named: !listed }
    }

    /// The vertices of a graph. Those past the cells are the borders of a connection game.
    fn network(&self, scene: &mut Scene, places: &Places, edges: &[Edge]) -> Tiling {
        let (cells, borders) = places.points().split_at(self.position.vertices());
        if edges.len() <= LINKS {
            edges.iter().for_each(|&edge| scene.add(&style::LINK, Shape::Arc(places.arc(edge))));
        }
        borders.iter().for_each(|&point| scene.add(&style::BORDER, Shape::regular(point, RADIUS, 4)));
        draw_beside(scene, places, self.names((0..cells.len() as Vertex).map(Some)).collect());
        Tiling { centres: cells.to_vec(), outline: Outline::Circle, size: 2.0 * RADIUS + 4.0, named: false }
    }
}

/// The extent of the board along each axis.
fn sides(layout: &Layout) -> Vec<f64> {
    let side =
        |axis: usize| layout.coordinates.iter().map(|place| f64::from(place[axis]) + 1.0).fold(0.0, f64::max);
    (0..layout.coordinates[0].len()).map(side).collect()
}

/// Whether the names mean places. Cells called `x1` and `v200` only look as if they did.
fn is_compact(layout: &Layout) -> bool {
    sides(layout).iter().product::<f64>() <= 4.0 * layout.coordinates.len() as f64
}
