//! A scene as SVG. It has no style sheet and no script, so it can stand inside any page.

use std::fmt::{self, Display, Write};

use crate::scene::{Item, Point, Scene, Shape, rounded};
use crate::style::{Ink, Style};

impl Scene {
    /// The picture as an SVG document.
    pub fn svg(&self) -> impl Display + '_ {
        fmt::from_fn(|f| {
            let [low, high] = self.bounds();
            let [x, y, width, height] = [low.x, low.y, high.x - low.x, high.y - low.y].map(rounded);
            let size = match self.width {
                Some(points) => {
                    format!(r#"width="{points}pt" height="{}pt""#, rounded(points * height / width))
                }
                None => format!(r#"width="{width}" height="{height}""#),
            };
            writeln!(
                f,
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}" {size} role="img" aria-label="{}" font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">"#,
                escaped(&self.title)
            )?;
            writeln!(
                f,
                r##"<rect class="paper" x="{x}" y="{y}" width="{width}" height="{height}" fill="#fff"/>"##
            )?;
            for run in self.items.chunk_by(|a, b| a.style.name == b.style.name) {
                open_group(f, run[0].style)?;
                run.iter().try_for_each(|item| write_item(f, item))?;
                writeln!(f, "</g>")?;
            }
            writeln!(f, "</svg>")
        })
    }
}

fn open_group(f: &mut fmt::Formatter, style: &Style) -> fmt::Result {
    let fill = style.fill.map_or("none".into(), |Ink(_, rgb)| format!("#{rgb:06x}"));
    write!(f, r#"<g class="{}" fill="{fill}""#, style.name)?;
    if let Some((Ink(_, rgb), width)) = style.stroke {
        write!(f, r##" stroke="#{rgb:06x}" stroke-width="{width}""##)?;
    }
    if let Some([dash, gap]) = style.dash {
        write!(f, r#" stroke-dasharray="{dash} {gap}""#)?;
    }
    writeln!(f, ">")
}

fn write_item(f: &mut fmt::Formatter, item: &Item) -> fmt::Result {
    let list = |points: &[Point]| Vec::from_iter(points.iter().map(Point::to_string)).join(" ");
    match item.shape {
        Shape::Arc(arc) => match (arc.ends, arc.controls()) {
            ([a, b], Some([c, d])) => write!(f, r#"<path d="M{a}C{c} {d} {b}""#),
            ([a, b], None) => write!(f, r#"<path d="M{a}L{b}""#),
        },
        Shape::Line(ref points) => write!(f, r#"<polyline points="{}""#, list(points)),
        Shape::Polygon(ref points) => write!(f, r#"<polygon points="{}""#, list(points)),
        Shape::Disc(centre, r) => {
            let [x, y, r] = [centre.x, centre.y, r].map(rounded);
            write!(f, r#"<circle cx="{x}" cy="{y}" r="{r}""#)
        }
        Shape::Box([a, b], r) => {
            let [x, y, width, height, r] = [a.x, a.y, b.x - a.x, b.y - a.y, r].map(rounded);
            write!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{r}""#)
        }
        Shape::Text { place, ref text, size, anchor } => {
            let [x, y, size] = [place.x, place.y + 0.35 * size, size].map(rounded);
            let (anchor, text) = (["start", "middle", "end"][anchor as usize], escaped(text));
            return writeln!(
                f,
                r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}">{text}</text>"#
            );
        }
    }?;
    match item.element.map(|element| element.ends()) {
        Some([u, v]) if u == v => writeln!(f, r#" data-vertex="{v}"/>"#),
        Some([u, v]) => writeln!(f, r#" data-edge="{u},{v}"/>"#),
        None => writeln!(f, "/>"),
    }
}

fn escaped(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|c| match c {
            '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(c)),
            // XML has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })
    })
}
