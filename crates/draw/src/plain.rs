//! A graph by itself, with no game on it.

use posgame_graphs::{Edge, Input};

use crate::figure::Finish;
use crate::labels::draw_labels;
use crate::layout::{Places, RADIUS};
use crate::scene::{Scene, Shape};
use crate::style;

impl Scene {
    /// Every edge and vertex of `input`.
    ///
    /// ```
    /// use posgame_draw::{Finish, Scene};
    /// use posgame_graphs::Input;
    ///
    /// let scene = Scene::of_graph(&Input::generate("cycle:5", 0)?, Finish::default());
    /// assert_eq!(scene.svg().to_string().matches("<path").count(), 5);
    /// # Ok::<(), posgame_graphs::Error>(())
    /// ```
    pub fn of_graph(input: &Input, finish: Finish) -> Self {
        let places = Places::of(&input.graph).within(finish.width);
        let mut scene = Self::new(format!("The graph {}", input.description)).with_width(finish.width);
        input.graph.edges().for_each(|edge| scene.add(&style::PLAIN, Shape::Arc(places.arc(edge))));
        for (v, &point) in (0..).zip(places.points()) {
            scene.add_element(&style::VERTEX, Shape::Disc(point, RADIUS), Edge::cell(v));
        }
        if finish.labels {
            let names = (0..).zip(places.points()).map(|(v, _)| (v, input.labels.show(v).to_string()));
            draw_labels(&mut scene, &places, names);
        }
        scene
    }
}
