//! A picture as a list of shapes, which each writer puts into its own language.

use std::fmt::{self, Display};
use std::num::NonZeroU16;
use std::ops::{Add, Mul, Sub};

use posgame_graphs::Edge;

use crate::style::Style;

/// The usual number of points to a unit.
pub(crate) const UNIT: f64 = 0.72;

/// A place or an offset. The y axis points down, and a vertex has a radius of 13 units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

pub(crate) const fn at(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// The unit vector so many whole `turns` clockwise from straight up.
    pub fn towards(turns: f64) -> Self {
        let (sin, cos) = (turns * std::f64::consts::TAU).sin_cos();
        at(sin, -cos)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction with length 1, or straight up if it has none.
    pub fn unit(self) -> Self {
        if self.length() < 1e-9 { at(0.0, -1.0) } else { self * self.length().recip() }
    }

    pub fn normal(self) -> Self {
        at(-self.y, self.x)
    }

    pub fn mean(points: impl ExactSizeIterator<Item = Self>) -> Self {
        let share = (points.len().max(1) as f64).recip();
        points.fold(Self::default(), Self::add) * share
    }

    /// The corners of the least box around `points`.
    pub fn bounds(points: impl IntoIterator<Item = Self>) -> [Self; 2] {
        let widen = |[a, b]: [Self; 2], [p, _]: [Self; 2]| {
            [at(a.x.min(p.x), a.y.min(p.y)), at(b.x.max(p.x), b.y.max(p.y))]
        };
        points.into_iter().map(|p| [p; 2]).reduce(widen).unwrap_or_default()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        at(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        at(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        at(self.x * factor, self.y * factor)
    }
}

/// A coordinate as it is written, to a tenth of a unit.
pub(crate) fn rounded(number: f64) -> f64 {
    // Adding zero drops the sign of -0.
    (number * 10.0).round() / 10.0 + 0.0
}

impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", rounded(self.x), rounded(self.y))
    }
}

/// A straight or a bent line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc {
    pub ends: [Point; 2],
    /// How far its middle lies from that of the straight line.
    pub bend: Point,
}

impl Arc {
    /// The point at the share `t` of the way.
    pub fn along(self, t: f64) -> Point {
        self.ends[0] * (1.0 - t) + self.ends[1] * t + self.bend * (4.0 * t * (1.0 - t))
    }

    /// Points along it, each with the length that it stands for.
    pub fn trace(self) -> impl Iterator<Item = (Point, f64)> {
        let length = (self.ends[1] - self.ends[0]).length();
        let steps = (length / 8.0).clamp(4.0, 80.0).floor();
        (1..steps as u8).map(move |step| (self.along(f64::from(step) / steps), length / steps))
    }

    /// Its two control points as a cubic curve, unless it is straight.
    pub fn controls(self) -> Option<[Point; 2]> {
        let [a, b] = self.ends;
        let control = |t: f64| a * (1.0 - t) + b * t + self.bend * (4.0 / 3.0);
        (self.bend.length() > 0.5).then(|| [control(1.0 / 3.0), control(2.0 / 3.0)])
    }
}

/// The part of a text that lies at its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Arc(Arc),
    Line(Vec<Point>),
    Polygon(Vec<Point>),
    Disc(Point, f64),
    /// Two opposite corners, and the radius to which all four are rounded.
    Box([Point; 2], f64),
    Text {
        place: Point,
        text: String,
        size: f64,
        anchor: Anchor,
    },
}

/// A generous guess at the width of `text`, whose font the viewer picks.
pub(crate) fn width(text: &str, size: f64) -> f64 {
    size * text.chars().map(|c| if c.len_utf8() > 2 { 1.0 } else { 0.6 }).sum::<f64>()
}

impl Shape {
    /// A box of this `size` around `centre`.
    pub fn tile(centre: Point, size: Point, rounding: f64) -> Self {
        Self::Box([centre - size * 0.5, centre + size * 0.5], rounding)
    }

    /// A regular polygon with one corner straight above `centre`.
    pub fn regular(centre: Point, radius: f64, corners: u8) -> Self {
        let corner = |i| centre + Point::towards(f64::from(i) / f64::from(corners)) * radius;
        Self::Polygon((0..corners).map(corner).collect())
    }

    fn bounds(&self) -> [Point; 2] {
        match *self {
            Self::Arc(arc) => Point::bounds([0.0, 0.5, 1.0].map(|t| arc.along(t))),
            Self::Line(ref points) | Self::Polygon(ref points) => Point::bounds(points.iter().copied()),
            Self::Disc(centre, r) => [centre - at(r, r), centre + at(r, r)],
            Self::Box(corners, _) => corners,
            Self::Text { place, ref text, size, anchor } => {
                let width = width(text, size);
                let start = place - at(width * f64::from(anchor as u8) / 2.0, size / 2.0);
                [start, start + at(width, size)]
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub style: &'static Style,
    pub shape: Shape,
    /// The edge that it stands for, or as a loop the vertex or cell, so that a page can let it be picked.
    pub element: Option<Edge>,
}

/// A picture, ready to be written as [SVG](Self::svg) or as [TikZ](Self::tikz).
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) title: String,
    /// From the bottom to the top.
    pub(crate) items: Vec<Item>,
    /// Its width in points, if one was asked for.
    pub(crate) width: Option<f64>,
}

impl Scene {
    pub(crate) fn new(title: String) -> Self {
        Self { title, items: Vec::new(), width: None }
    }

    /// The same picture, scaled to so many points if any.
    pub fn with_width(self, width: Option<NonZeroU16>) -> Self {
        Self { width: width.map(|width| width.get().into()), ..self }
    }

    pub(crate) fn add(&mut self, style: &'static Style, shape: Shape) {
        self.items.push(Item { style, shape, element: None });
    }

    pub(crate) fn add_element(&mut self, style: &'static Style, shape: Shape, element: Edge) {
        self.items.push(Item { style, shape, element: Some(element) });
    }

    pub(crate) fn write(
        &mut self,
        style: &'static Style,
        place: Point,
        text: String,
        size: f64,
        anchor: Anchor,
    ) {
        self.add(style, Shape::Text { place, text, size, anchor });
    }

    /// The corners of the picture, with a margin for the width of the pen.
    pub(crate) fn bounds(&self) -> [Point; 2] {
        let [low, high] = Point::bounds(self.items.iter().flat_map(|item| item.shape.bounds()));
        [low - at(8.0, 8.0), high + at(8.0, 8.0)]
    }
}
