//! A scene as TikZ. It needs `\usepackage{tikz}` and no library.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Write};

use crate::scene::{Item, Point, Scene, Shape, UNIT, rounded};
use crate::style::{Ink, Style};

/// A picture of no set width is shrunk to fit the text of an article.
const TEXT_WIDTH: f64 = 340.0;
const TEXT_HEIGHT: f64 = 500.0;
/// TeX reads a bare coordinate as points, and has no length past 16,383 of them.
const LARGEST: f64 = 10_000.0;

/// The letters that every font encoding of pdfLaTeX can set.
const LATIN: &str = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝćčďěğłńňőřśşšťůűźżžČŁŘŚŠŽ";
const GREEK: [&str; 25] = [
    "alpha",
    "beta",
    "gamma",
    "delta",
    "varepsilon",
    "zeta",
    "eta",
    "theta",
    "iota",
    "kappa",
    "lambda",
    "mu",
    "nu",
    "xi",
    "mathit{o}",
    "pi",
    "rho",
    "varsigma",
    "sigma",
    "tau",
    "upsilon",
    "varphi",
    "chi",
    "psi",
    "omega",
];

impl Scene {
    /// The picture as a `tikzpicture`, with a named style for each pen.
    pub fn tikz(&self) -> impl Display + '_ {
        fmt::from_fn(|f| {
            let [low, high] = self.bounds();
            let size = high - low;
            let fitting = UNIT.min(TEXT_WIDTH / size.x).min(TEXT_HEIGHT / size.y);
            let unit = self.width.map_or(fitting, |width| width / size.x);
            let pen = Pen { unit, low, shrink: (LARGEST / size.x.max(size.y)).min(1.0) };
            let is_text = |item: &Item| matches!(item.shape, Shape::Text { .. });
            let styles = BTreeMap::from_iter(
                self.items.iter().map(|item| (item.style.name, (item.style, is_text(item)))),
            );
            let inks = styles.values().flat_map(|(style, _)| [style.fill, style.stroke.map(|(ink, _)| ink)]);

            writeln!(f, "% {}", escaped(&self.title))?;
            let step = unit / pen.shrink;
            writeln!(
                f,
                r"\begin{{tikzpicture}}[x={step:.4}pt, y=-{step:.4}pt, line cap=round, line join=round,"
            )?;
            for &(style, is_text) in styles.values() {
                writeln!(f, "  pg {}/.style={{{}}},", style.name, pen.options(style, is_text))?;
            }
            writeln!(
                f,
                r"  every node/.style={{inner sep=0, font=\normalfont\fontsize{{10}}{{10}}\sffamily}}]"
            )?;
            for Ink(name, rgb) in BTreeSet::from_iter(inks.flatten()) {
                writeln!(f, r"\definecolor{{pg{name}}}{{HTML}}{{{rgb:06X}}}")?;
            }
            self.items.iter().try_for_each(|item| pen.write(f, item))?;
            writeln!(f, r"\end{{tikzpicture}}")
        })
    }
}

struct Pen {
    unit: f64,
    low: Point,
    shrink: f64,
}

impl Pen {
    fn length(&self, units: f64) -> String {
        format!("{:.2}pt", units * self.unit)
    }

    fn point(&self, point: Point) -> String {
        format!("({})", (point - self.low) * self.shrink)
    }

    fn options(&self, style: &Style, is_text: bool) -> String {
        let options = [
            style.fill.map(|Ink(ink, _)| format!("{}=pg{ink}", if is_text { "text" } else { "fill" })),
            style
                .stroke
                .map(|(Ink(ink, _), width)| format!("draw=pg{ink}, line width={}", self.length(width))),
            style
                .dash
                .map(|[on, off]| format!("dash pattern=on {} off {}", self.length(on), self.length(off))),
        ];
        Vec::from_iter(options.into_iter().flatten()).join(", ")
    }

    fn write(&self, f: &mut fmt::Formatter, item: &Item) -> fmt::Result {
        let list = |points: &[Point]| Vec::from_iter(points.iter().map(|&p| self.point(p))).join(" -- ");
        let path = match item.shape {
            Shape::Arc(arc) => match arc.controls() {
                Some([c, d]) => {
                    let [a, c, d, b] = [arc.ends[0], c, d, arc.ends[1]].map(|p| self.point(p));
                    format!("{a} .. controls {c} and {d} .. {b}")
                }
                None => list(&arc.ends),
            },
            Shape::Line(ref points) => list(points),
            Shape::Polygon(ref points) => list(points) + " -- cycle",
            Shape::Disc(centre, r) => {
                format!("{} circle[radius={}]", self.point(centre), rounded(r * self.shrink))
            }
            Shape::Box([a, b], r) => {
                format!("[rounded corners={}] {} rectangle {}", self.length(r), self.point(a), self.point(b))
            }
            Shape::Text { place, ref text, size, anchor } => {
                let (name, anchor) = (item.style.name, ["base west", "base", "base east"][anchor as usize]);
                let (scale, place) = (size * self.unit / 10.0, Point { y: place.y + 0.35 * size, ..place });
                let (place, text) = (self.point(place), escaped(text));
                return writeln!(
                    f,
                    r"\node[pg {name}, anchor={anchor}, scale={scale:.3}] at {place} {{{text}}};"
                );
            }
        };
        writeln!(f, r"\path[pg {}] {path};", item.style.name)
    }
}

fn escaped(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|c| match c {
            '#' | '%' | '&' | '_' => write!(f, r"\{c}"),
            // Empty braces keep hyphens from becoming a dash.
            '-' => f.write_str("-{}"),
            // The typewriter font has these in every encoding, and babel cannot make a number active.
            '\\' | '~' | '^' | '<' | '>' | '|' | '"' | '`' | '\'' | '$' | '{' | '}' => {
                write!(f, r"\texttt{{\symbol{{{}}}}}", u32::from(c))
            }
            '…' => f.write_str(r"\dots{}"),
            'α'..='ω' => write!(f, r"$\{}$", GREEK[c as usize - 'α' as usize]),
            ' '..='~' => f.write_char(c),
            _ if LATIN.contains(c) => f.write_char(c),
            _ if c.is_alphanumeric() => {
                write!(f, r"\ifdefined\Umathchar {c}\else[U+{:04X}]\fi{{}}", u32::from(c))
            }
            _ => write!(f, "[U+{:04X}]", u32::from(c)),
        })
    })
}
