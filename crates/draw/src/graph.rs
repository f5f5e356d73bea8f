//! A board of edges.

use posgame_game::{CliqueState, Ends, Goal, Side};
use posgame_graphs::{Edge, Graph, Stored, Vertex};

use crate::figure::{Entry, Figure, Note, draw_stone, draw_value, stroke};
use crate::labels::draw_labels;
use crate::layout::{Places, RADIUS};
use crate::scene::{Anchor, Point, Scene, Shape, at};
use crate::spots::Spots;
use crate::style;

/// A board shows its edges, or else those that it lacks, if they are this many, or this many for each vertex.
/// More would be a blur.
const FAINT: [u64; 2] = [190, 6];
/// Past this many claims, their numbers are smaller.
const FEW_NUMBERS: usize = 40;

impl Figure<'_> {
    pub(crate) fn draw_graph(&self, scene: &mut Scene) -> Vec<Entry> {
        let (game, places) = (self.named.game(), self.places().within(self.finish.width));
        let line = |edge| Shape::Arc(places.arc(edge));
        if self.chain.is_some() && !self.untangle {
            self.draw_cliques(scene, &places);
        }
        let marks = self.draw_marks(scene, &places);
        let most = FAINT[0].max(FAINT[1] * game.board.vertices() as u64);
        let mut missing = Vec::new();
        if game.board.edge_count().is_some_and(|edges| edges <= most) {
            let free = game.board.edges().filter(|&edge| game.is_free(self.position, edge));
            free.for_each(|edge| scene.add_element(&style::FREE, line(edge), edge));
        } else if let Graph::Stored(_) = game.board {
            let pairs =
                (0..game.board.vertices() as Vertex).flat_map(|v| (0..v).map(move |u| Edge::new(u, v)));
            missing.extend(pairs.filter(|&edge| !game.has_element(edge)).take(most as usize + 1));
            if missing.len() > most as usize {
                missing.clear();
            }
            missing.iter().for_each(|&edge| scene.add(&style::MISSING, line(edge)));
        }
        self.completed().iter().for_each(|&edge| scene.add(&style::WITNESS, line(edge)));
        self.marked().into_iter().for_each(|edge| scene.add(&style::LATEST, line(edge)));
        for side in [Side::Breaker, Side::Maker] {
            self.position.claims_of(side).for_each(|edge| scene.add(&style::EDGE[side], line(edge)));
        }
        for &(edge, note) in self.notes {
            note.pen().into_iter().for_each(|pen| scene.add_element(pen, line(edge), edge));
        }

        let mut key = self.sides(|side| (&style::EDGE[side], stroke));
        key.extend(self.completed().first().map(|_| (&style::WITNESS, stroke as _, self.witness_name())));
        let offered = self.notes.iter().find(|(_, note)| *note == Note::Offered);
        key.extend(offered.map(|_| (&style::OFFERED, stroke as _, "offered")));
        key.extend(missing.first().map(|_| (&style::MISSING, stroke as _, "not an edge")));
        key.extend(marks);
        let ends = match game.goal {
            Goal::HamiltonPath(Ends::One(u)) => vec![u],
            Goal::HamiltonPath(Ends::Two(u, v)) => vec![u, v],
            _ => Vec::new(),
        };
        key.extend(ends.first().map(|_| (&style::END, (|p| Shape::Disc(p, 7.0)) as _, "fixed end")));
        for (v, &point) in (0..).zip(places.points()) {
            let pen = if ends.contains(&v) { &style::END } else { &style::VERTEX };
            scene.add_element(pen, Shape::Disc(point, RADIUS), Edge::cell(v));
        }
        draw_labels(scene, &places, self.names((0..places.points().len() as Vertex).map(Some)));

        let valued = || self.notes.iter().filter(|(_, note)| note.pen().is_none());
        let mut spots =
            Spots::new(&places, self.position.claims().iter().chain(valued().map(|(edge, _)| edge)));
        let radius = if self.position.claims().len() <= FEW_NUMBERS { 10.5 } else { 9.0 };
        for (ply, side, edge) in self.claims().filter(|_| self.numbers) {
            draw_stone(scene, side, spots.take(edge), radius, Some(ply.to_string()));
        }
        valued().for_each(|&(edge, note)| draw_value(scene, edge, note, spots.take(edge), 10.0));
        key
    }

    fn places(&self) -> Places {
        let board: &Graph = &self.named.game().board;
        match (self.untangle, self.witness, self.chain) {
            (true, Some(set), _) => Places::untangled(&Stored::new(board.vertices(), set.elements.clone())),
            (true, None, _) => Places::untangled(&Stored::new(
                board.vertices(),
                self.position.claims_of(Side::Maker).collect(),
            )),
            (_, _, Some(chain)) => Places::chain(chain),
            _ => Places::of(board),
        }
    }

    fn draw_cliques(&self, scene: &mut Scene, places: &Places) {
        for (i, ring) in places.rings.iter().enumerate() {
            let state = self.sketch.and_then(|sketch| sketch.cliques.get(i)).copied();
            let (pen, word) = style::clique(state.unwrap_or(CliqueState::Inactive));
            let reach = at(ring.radius + 28.0, ring.radius + 28.0);
            let corner = ring.centre - reach - at(0.0, 16.0);
            scene.add(pen, Shape::Box([corner, ring.centre + reach], 14.0));
            scene.write(&style::LABEL, corner + at(12.0, 17.0), format!("V{}", i + 1), 15.0, Anchor::Start);
            if state.is_some() {
                let place = corner + at(2.0 * reach.x - 12.0, 17.0);
                scene.write(&style::LABEL, place, word.into(), 15.0, Anchor::End);
            }
        }
    }

    /// Puts a diamond behind each trap, and a triangle behind each imported port.
    fn draw_marks(&self, scene: &mut Scene, places: &Places) -> Vec<Entry> {
        let Some(sketch) = self.sketch else { return Vec::new() };
        let diamond = |v| Shape::regular(places.point(v), 1.85 * RADIUS, 4);
        let triangle = |v| Shape::regular(places.point(v), 2.3 * RADIUS, 3);
        if matches!(self.named.game().goal, Goal::PerfectMatching) {
            // A trap that comes and goes must not change the size of the picture.
            let [low, high] = Point::bounds(places.points().iter().copied());
            let margin = at(RADIUS, RADIUS) * 2.3;
            scene.add(&style::ROOM, Shape::Box([low - margin, high + margin], 0.0));
        }
        sketch.imports.iter().for_each(|&v| scene.add(&style::IMPORT, triangle(v)));
        sketch.traps.iter().for_each(|&v| scene.add(&style::TRAP, diamond(v)));
        let trap: Entry = (&style::TRAP, |p| Shape::regular(p, 9.0, 4), "trap");
        let import: Entry = (&style::IMPORT, |p| Shape::regular(p + at(0.0, 2.0), 9.0, 3), "import");
        sketch.traps.first().map(|_| trap).into_iter().chain(sketch.imports.first().map(|_| import)).collect()
    }
}
