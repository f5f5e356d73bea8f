//! SPLIT: cuts a board in two so that Blue's edges run between the halves, and gives each half a trap.

use posgame_game::Case;
use posgame_graphs::{Edge, Vertex};

use crate::strategy::cases;

cases! { "SPLIT":
    MATCHING = "matching", "opens a board that is cut across Blue's matching";
    CROWDED = "an edge inside A", "opens a board that is cut across all of Blue's edges but one";
    SHORT_PATH = "path of two edges", "opens a dangerous board, with the middle of Blue's path as a trap";
    LONG_PATH = "path of three edges", "opens a dangerous board, with the inner vertices of Blue's path as traps";
}

/// Which vertices of a Blue path of three edges become the traps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Traps {
    /// The inner ones, which makes the proof sound.
    Inner,
    /// The ends, which the paper also allows. Blue's middle edge can then join her matching.
    #[cfg(test)]
    Ends,
}

/// The vertices of a half, and its trap.
type Half = (Vec<Vertex>, Option<Vertex>);

/// The halves A and Z, each with its trap. `blue` is a matching, or that and one path of two or three edges.
pub fn split(members: &[Vertex], mut blue: Vec<Edge>, traps: Traps) -> (&'static Case, [Half; 2]) {
    let degree = |v: Vertex| blue.iter().filter(|edge| edge.touches(v)).count();
    let inner: Vec<Vertex> = members.iter().copied().filter(|&v| degree(v) > 1).collect();
    let untouched: Vec<Vertex> = members.iter().copied().filter(|&v| degree(v) == 0).collect();
    let path: Vec<Edge> = blue.extract_if(.., |edge| inner.iter().any(|&v| edge.touches(v))).collect();
    let ends_at = |v: Vertex| {
        path.iter()
            .filter(move |edge| edge.touches(v))
            .map(move |edge| edge.other(v))
            .filter(|w| !inner.contains(w))
    };
    let (mut case, mut a, mut z, [trap_a, trap_z]) = match inner[..] {
        [] => (&MATCHING, vec![], vec![], [None; 2]),
        [y] => (&SHORT_PATH, ends_at(y).collect(), vec![y], [None, Some(y)]),
        [x, y, ..] => {
            let (a, z): (Vec<_>, Vec<_>) = (ends_at(y).chain([x]).collect(), ends_at(x).chain([y]).collect());
            let at = usize::from(traps == Traps::Inner);
            let traps = [a.get(at).copied(), z.get(at).copied()];
            (&LONG_PATH, a, z, traps)
        }
    };
    let size_z = 2 * (members.len() / 4);
    if z.len() + blue.len() > size_z {
        a.extend(blue.pop().into_iter().flat_map(Edge::ends));
        case = &CROWDED;
    }
    a.extend(blue.iter().map(|edge| edge.ends()[0]));
    z.extend(blue.iter().map(|edge| edge.ends()[1]));
    let (for_z, for_a) = untouched.split_at(size_z - z.len());
    z.extend(for_z);
    a.extend(for_a);
    let mut cut = blue.iter().map(|edge| edge.ends());
    let traps = [trap_a.or_else(|| Some(cut.next()?[0])), trap_z.or_else(|| Some(cut.next()?[1]))];
    (case, [(a, traps[0]), (z, traps[1])])
}
