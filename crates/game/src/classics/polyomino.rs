//! Harary's game: a winning set is a shape, turned or reflected at will.

use posgame_graphs::quote;

use super::{Built, Grid, Shape, sides};
use crate::cells::distinct;

/// The names of each shape, and its rows.
const SHAPES: [(&str, &str); 22] = [
    ("monomino elam", "x"),
    ("domino", "xx"),
    ("tic I3", "xxx"),
    ("el V3 L3", "xx/x"),
    ("skinny I4", "xxxx"),
    ("elly L4", "xxx/x"),
    ("knobby T4", "xxx/.x"),
    ("tippy Z4 S4", "xx/.xx"),
    ("fatty O4", "xx/xx"),
    ("F5", ".xx/xx/.x"),
    ("I5", "xxxxx"),
    ("L5", "xxxx/x"),
    ("N5", "xxx/..xx"),
    ("P5", "xxx/xx"),
    ("T5", "xxx/.x/.x"),
    ("U5", "xxx/x.x"),
    ("V5", "xxx/x/x"),
    ("W5", "xx/.xx/..x"),
    ("X5", ".x/xxx/.x"),
    ("Y5", "xxxx/.x"),
    ("Z5", "xx/.x/.xx"),
    ("snaky", "xxxx/...xx"),
];

pub(super) fn build(words: &[&str]) -> Built {
    let (name, rest) = words.split_first().ok_or("it has no shape")?;
    let torus = rest.last().is_some_and(|word| word.eq_ignore_ascii_case("torus"));
    let shape = shape(name).ok_or_else(|| {
        let names = SHAPES.map(|(names, _)| names.replace(' ', " or ")).join(", ");
        format!("{} is neither rows such as xxx/.x. nor one of {names}", quote(name))
    })?;
    let [columns, rows] = sides(&rest[..rest.len() - usize::from(torus)])?;
    Grid { columns, rows, torus }.game(&orientations(shape))
}

fn shape(name: &str) -> Option<Shape> {
    let known =
        SHAPES.iter().find(|(names, _)| names.split(' ').any(|known| known.eq_ignore_ascii_case(name)));
    let rows = known.map_or(name, |(_, rows)| rows).to_ascii_lowercase();
    let cells =
        rows.split('/').enumerate().flat_map(|(y, row)| row.match_indices('x').map(move |(x, _)| [x, y]));
    (rows.contains('x') && rows.chars().all(|c| "x./".contains(c))).then(|| cells.collect())
}

/// Its images under the symmetries of the square.
fn orientations(shape: Shape) -> Vec<Shape> {
    let image = |symmetry: usize| {
        let moved = |axis: usize| {
            let along = || shape.iter().map(move |cell| cell[axis ^ (symmetry >> 2)]);
            let origin = if symmetry >> axis & 1 == 1 { along().max() } else { along().min() };
            along().map(move |x| x.abs_diff(origin.unwrap_or(0)))
        };
        distinct(moved(0).zip(moved(1)).map(<[usize; 2]>::from).collect())
    };
    distinct((0..8).map(image).collect())
}
