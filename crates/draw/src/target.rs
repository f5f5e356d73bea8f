//! The target of a `copy:` goal, as far as it is embedded.

use posgame_game::{Goal, Position, Side};
use posgame_graphs::{Adjacency, Edge, Stored, Vertex};

use crate::figure::{Figure, draw_key, stroke};
use crate::labels::draw_labels;
use crate::layout::{Places, RADIUS};
use crate::scene::{Scene, Shape};
use crate::style;

impl Figure<'_> {
    /// The target of a `copy:` goal. Each embedded vertex carries the label of its place on the board.
    pub fn target(&self) -> Option<Scene> {
        let Goal::Copy(target) = &self.named.game().goal else { return None };
        let begun =
            self.witness.and_then(|set| set.elements.iter().find_map(|&edge| self.position.owner(edge)));
        let builder = begun.unwrap_or(Side::Maker);
        let images = self.images(target, builder);
        let is_built = |edge: &&Edge| match edge.ends().map(|v| images[v as usize]) {
            [Some(u), Some(v)] => self.position.owns(builder, u, v),
            _ => false,
        };

        let places = Places::of_stored(target).within(self.finish.width);
        let (built, pending): (Vec<_>, Vec<_>) = target.edges().iter().partition(is_built);
        let mut scene =
            Scene::new(format!("The target, with {} of {} edges", built.len(), target.edge_count()));
        pending.into_iter().for_each(|&edge| scene.add(&style::PENDING, Shape::Arc(places.arc(edge))));
        built.into_iter().for_each(|&edge| scene.add(&style::EDGE[builder], Shape::Arc(places.arc(edge))));
        for (image, &point) in images.iter().zip(places.points()) {
            scene.add(
                if image.is_some() { &style::VERTEX } else { &style::UNPLACED },
                Shape::Disc(point, RADIUS),
            );
        }
        draw_labels(&mut scene, &places, self.names(images.into_iter()));
        if self.finish.legend {
            draw_key(
                &mut scene,
                &[(&style::EDGE[builder], stroke, "built"), (&style::PENDING, stroke, "to come")],
            );
        }
        Some(scene.with_width(self.finish.width))
    }

    /// Where each vertex lies: in hindsight if the play's embedding is known, and otherwise by her draft.
    fn images(&self, target: &Stored, builder: Side) -> Vec<Option<Vertex>> {
        if let Some(places) = self.witness.and_then(|set| set.embedding.as_ref()) {
            let is_reached = |v: Vertex, place| {
                target.neighbours(v).iter().any(|&w| self.position.owns(builder, place, places[w as usize]))
            };
            let is_whole = !self.completed().is_empty();
            return (0..)
                .zip(places)
                .map(|(v, &place)| (is_whole || is_reached(v, place)).then_some(place))
                .collect();
        }
        let Some(mut draft) = self.sketch.and_then(|sketch| sketch.draft.clone()) else {
            return vec![None; target.vertices()];
        };
        lay_pieces(&mut draft, target, self.position);
        draft
    }
}

/// Maker builds a reserved path in pieces, and fixes their order only at the end. Until then they are laid
/// along it one after the other.
fn lay_pieces(draft: &mut [Option<Vertex>], target: &Stored, position: &Position) {
    let mut used = vec![false; position.vertices()];
    draft.iter().flatten().for_each(|&z| used[z as usize] = true);
    let onward = |draft: &[Option<Vertex>], v: Vertex| {
        let mut open = target.neighbours(v).iter().copied().filter(|&w| draft[w as usize].is_none());
        open.next().filter(|&w| target.neighbours(w).len() <= 2)
    };
    let placed = (0..).zip(&*draft).filter_map(|(v, place)| Some((v, (*place)?)));
    let mut tip = { placed }.find(|&(v, _)| onward(draft, v).is_some());
    while let Some((next, place)) = tip.and_then(|(v, place)| Some((onward(draft, v)?, place))) {
        let unused = |z: Vertex| position.neighbours(Side::Maker, z).iter().filter(|&&y| !used[y as usize]);
        let begins_a_piece = |&z: &Vertex| !used[z as usize] && unused(z).count() == 1;
        let further =
            unused(place).next().copied().or_else(|| (0..used.len() as Vertex).find(begins_a_piece));
        tip = further.map(|z| (next, z));
        further.into_iter().for_each(|z| (draft[next as usize], used[z as usize]) = (Some(z), true));
    }
}
