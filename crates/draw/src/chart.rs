//! Curves over the course of a play, on a band for each stage.

use posgame_game::{Rules, Side};
use thousands::Separable;

use crate::figure::{Entry, draw_key, stroke};
use crate::scene::{Anchor, Point, Scene, Shape, at, width};
use crate::style;

const PLOT: Point = at(290.0, 104.0);
/// From the top of one plot to that of the next.
const PITCH: f64 = 172.0;
const TEXT: f64 = 11.0;

/// One quantity, for one side or both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Curve {
    /// What is counted.
    pub title: String,
    /// Each side's value at each of the chart's plies.
    pub values: Vec<(Side, Vec<usize>)>,
}

/// Some quantities, sampled at the same plies.
///
/// ```
/// use posgame_draw::{Chart, Curve};
/// use posgame_game::{Rules, Side};
///
/// let curves = &[Curve { title: "Wasted moves".into(), values: vec![(Side::Maker, vec![0, 0, 1])] }];
/// let chart = Chart { rules: Rules::Strong, plies: &[0, 10, 20], stages: &[Some("PATH"); 3], curves };
/// assert!(chart.scene().svg().to_string().contains("Wasted moves"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Chart<'a> {
    /// The rules, which name the sides.
    pub rules: Rules,
    /// The numbers of claims after which the samples were taken, in increasing order from 0.
    pub plies: &'a [usize],
    /// Maker's stage up to each sample.
    pub stages: &'a [Option<&'static str>],
    /// The quantities.
    pub curves: &'a [Curve],
}

impl Chart<'_> {
    /// One plot under the other.
    pub fn scene(&self) -> Scene {
        let titles = Vec::from_iter(self.curves.iter().map(|curve| curve.title.as_str()));
        let mut scene = Scene::new(titles.join("; "));
        for (row, curve) in (0..).zip(self.curves) {
            self.draw(&mut scene, curve, f64::from(row) * PITCH);
        }
        let shown =
            |side: &Side| self.curves.iter().flat_map(|curve| &curve.values).any(|line| line.0 == *side);
        let entry = |side| -> Entry { (&style::EDGE[side], stroke, self.rules.name(side)) };
        draw_key(&mut scene, &Vec::from_iter(Side::BOTH.into_iter().filter(shown).map(entry)));
        scene
    }

    fn draw(&self, scene: &mut Scene, curve: &Curve, top: f64) {
        let last = self.plies.last().map_or(1, |&last| last.max(1));
        let highest = curve.values.iter().flat_map(|(_, values)| values).copied().max().unwrap_or(0);
        let step = tick(highest, 3);
        let ceiling = highest.max(1).div_ceil(step) * step;
        let x = |ply: usize| ply as f64 / last as f64 * PLOT.x;
        let y = |value: usize| top + (1.0 - value as f64 / ceiling as f64) * PLOT.y;

        let (mut start, mut order) = (0usize, Vec::new());
        for run in self.stages.chunk_by(PartialEq::eq) {
            let [left, right] = [start.saturating_sub(1), start + run.len() - 1].map(|i| x(self.plies[i]));
            start += run.len();
            let Some(stage) = run[0] else { continue };
            order.extend((!order.contains(&stage)).then_some(stage));
            let shade = order.iter().position(|&known| known == stage).unwrap_or(0) % 2;
            scene.add(&style::BANDS[shade], Shape::Box([at(left, top), at(right, top + PLOT.y)], 0.0));
            if width(stage, TEXT - 1.0) < right - left {
                let place = at((left + right) / 2.0, top - 8.0);
                scene.write(&style::CAPTION, place, stage.into(), TEXT - 1.0, Anchor::Middle);
            }
        }
        // Plots of different figures line up.
        scene.add(
            &style::ROOM,
            Shape::Box(
                [at(-6.0 - width(&last.separate_with_commas(), TEXT).max(20.0), top), at(PLOT.x + 22.0, top)],
                0.0,
            ),
        );
        scene.add(&style::PLOT, Shape::Box([at(0.0, top), at(PLOT.x, top + PLOT.y)], 0.0));
        scene.write(&style::LABEL, at(0.0, top - 25.0), curve.title.clone(), TEXT + 1.5, Anchor::Start);
        for value in (0..=ceiling).step_by(step) {
            scene.add(&style::FREE, Shape::Line(vec![at(0.0, y(value)), at(PLOT.x, y(value))]));
            scene.write(&style::CAPTION, at(-6.0, y(value)), value.separate_with_commas(), TEXT, Anchor::End);
        }
        for ply in (0..=last).step_by(tick(last, 4)) {
            let text = if ply == 0 { "claim 0".into() } else { ply.separate_with_commas() };
            scene.write(&style::CAPTION, at(x(ply), top + PLOT.y + 11.0), text, TEXT, Anchor::Middle);
        }
        for (side, values) in &curve.values {
            let points = self.plies.iter().zip(values).map(|(&ply, &value)| at(x(ply), y(value)));
            scene.add(&style::EDGE[*side], Shape::Line(points.collect()));
        }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that cuts `range` into at most so many `parts`.
fn tick(range: usize, parts: usize) -> usize {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    steps.find(|step| step * parts >= range).expect("the steps have no end")
}
