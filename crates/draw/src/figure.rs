//! What a picture of a position shows, and the parts that all boards share.

use std::num::NonZeroU16;

use posgame_game::{Element, NamedGame, Position, Side, Sketch, WinningSet};
use posgame_graphs::{Chain, Edge, Vertex};

use crate::scene::{Anchor, Arc, Point, Scene, Shape, at, width};
use crate::style::{self, Style};

/// The most vertices or cells of a board that is drawn.
pub const MAX_VERTICES: usize = 2_000;
/// The most claims that are drawn.
pub const MAX_CLAIMS: usize = 20_000;

/// A position, and what is to be shown with it.
///
/// ```
/// use posgame_draw::{Figure, Finish, Note};
/// use posgame_game::{NamedGame, Side};
/// use posgame_graphs::Edge;
///
/// let named = NamedGame::classic("sim")?;
/// let mut position = named.game().start();
/// position.claim(Side::Maker, Edge::new(0, 1));
/// let (notes, finish) = (&[(Edge::new(2, 3), Note::Hint)], Finish { legend: false, ..Finish::default() });
/// let svg = Figure { notes, finish, ..Figure::new(&named, &position) }.board().svg().to_string();
/// assert!(svg.contains(r#"class="hint""#) && !svg.contains(r#"class="caption""#));
/// # Ok::<(), posgame_game::InvalidGame>(())
/// ```
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    /// The game.
    pub named: &'a NamedGame,
    /// The claims.
    pub position: &'a Position,
    /// The winning set with which the play ends, now or later. It is marked once it is whole.
    pub witness: Option<&'a WinningSet>,
    /// A checked chain of cliques, by which the board is then laid out.
    pub chain: Option<&'a Chain>,
    /// What Maker's strategy has settled.
    pub sketch: Option<&'a Sketch>,
    /// Remarks on free elements.
    pub notes: &'a [(Element, Note)],
    /// Whether claims carry their numbers.
    pub numbers: bool,
    /// Its legend, labels and width.
    pub finish: Finish,
    /// Whether the last claim is marked.
    pub latest: bool,
    /// Whether the vertices follow the witness, or else Maker's edges, round a circle.
    pub untangle: bool,
}

/// How a picture is fitted into a paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// Whether a key to the marks stands under it.
    pub legend: bool,
    /// Whether the vertices of a graph carry their names.
    pub labels: bool,
    /// Its width in points.
    pub width: Option<NonZeroU16>,
}

impl Default for Finish {
    fn default() -> Self {
        Self { legend: true, labels: true, width: None }
    }
}

/// A remark on a claim that the side to move could make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// It is suggested.
    Hint,
    /// Waiter offers it.
    Offered,
    /// That side then wins, in a game of so many moves if they are known.
    Win(Option<usize>),
    /// Nobody then wins.
    Draw,
    /// That side then loses.
    Loss(Option<usize>),
    /// The search did not settle it.
    Unknown,
}

impl Note {
    /// The pen that traces its element, unless it is a value.
    pub(crate) fn pen(self) -> Option<&'static Style> {
        match self {
            Self::Hint => Some(&style::HINT),
            Self::Offered => Some(&style::OFFERED),
            _ => None,
        }
    }
}

/// A line of the key: what a mark looks like around a point, and what it means.
pub(crate) type Entry = (&'static Style, fn(Point) -> Shape, &'static str);

impl<'a> Figure<'a> {
    /// The position with numbered claims, and nothing else.
    pub fn new(named: &'a NamedGame, position: &'a Position) -> Self {
        let (witness, chain, sketch) = (None, None, None);
        Self {
            named,
            position,
            witness,
            chain,
            sketch,
            notes: &[],
            numbers: true,
            finish: Finish::default(),
            latest: false,
            untangle: false,
        }
    }

    /// The board. Past [`MAX_VERTICES`] or [`MAX_CLAIMS`] this is slow, and the picture a blur.
    pub fn board(&self) -> Scene {
        let (board, claims) = (&self.named.board().description, self.position.claims().len());
        let mut scene = Scene::new(format!("The board {board} after claim {claims}"));
        let on_cells = self.named.game().is_on_cells();
        let key = if on_cells { self.draw_cells(&mut scene) } else { self.draw_graph(&mut scene) };
        if self.finish.legend {
            draw_key(&mut scene, &key);
        }
        scene.with_width(self.finish.width)
    }

    /// Each claim with its number and its side.
    pub(crate) fn claims(&self) -> impl Iterator<Item = (usize, Side, Element)> + 'a {
        let owned = self.position.owners().iter().zip(self.position.claims());
        (1..).zip(owned).map(|(ply, (&side, &claim))| (ply, side, claim))
    }

    /// Each drawn vertex with the label of the board vertex that it stands for, if labels are shown.
    pub(crate) fn names(
        &self,
        images: impl Iterator<Item = Option<Vertex>>,
    ) -> impl Iterator<Item = (Vertex, String)> {
        let shown = (0..).zip(images).filter(|_| self.finish.labels);
        shown.filter_map(|(v, image)| Some((v, self.named.board().labels.show(image?).to_string())))
    }

    /// The witness, if it is whole.
    pub(crate) fn completed(&self) -> &'a [Element] {
        let free = |element: &Edge| self.named.game().is_free(self.position, *element);
        self.witness.map(|set| &set.elements[..]).filter(|set| !set.iter().any(free)).unwrap_or_default()
    }

    /// What the witness is to its owner.
    pub(crate) fn witness_name(&self) -> &'static str {
        if self.named.game().rules.builds(Side::Maker) { "winning set" } else { "losing set" }
    }

    /// The last claim, if it is to be marked.
    pub(crate) fn marked(&self) -> Option<Element> {
        self.position.claims().last().copied().filter(|_| self.latest && self.completed().is_empty())
    }

    /// The key to the two sides' marks.
    pub(crate) fn sides(&self, mark: impl Fn(Side) -> (&'static Style, fn(Point) -> Shape)) -> Vec<Entry> {
        Side::BOTH.map(|side| (mark(side).0, mark(side).1, self.named.game().rules.name(side))).into()
    }
}

/// A stone of `side`: a disc for Maker and a square for Breaker.
pub(crate) fn stone(side: Side, centre: Point, radius: f64) -> Shape {
    match side {
        Side::Maker => Shape::Disc(centre, radius),
        Side::Breaker => Shape::tile(centre, at(radius, radius) * 1.7, radius / 6.0),
    }
}

/// Draws a stone with `text` on it.
pub(crate) fn draw_stone(scene: &mut Scene, side: Side, centre: Point, radius: f64, text: Option<String>) {
    scene.add(&style::STONE[side], stone(side, centre, radius));
    if let Some(text) = text {
        let size = fitted(&text, 1.2 * radius, 1.6 * radius);
        scene.write(&style::NUMBER[side], centre, text, size, Anchor::Middle);
    }
}

/// Draws the value of `element`, with its letters so high.
pub(crate) fn draw_value(scene: &mut Scene, element: Element, note: Note, centre: Point, size: f64) {
    let (pen, ink, letter, moves) = match note {
        Note::Hint | Note::Offered => return,
        Note::Win(moves) => (&style::WIN, &style::INVERSE, "W", moves),
        Note::Loss(moves) => (&style::LOSS, &style::LABEL, "L", moves),
        Note::Draw => (&style::DRAW, &style::LABEL, "D", None),
        Note::Unknown => (&style::DRAW, &style::CAPTION, "?", None),
    };
    let text = moves.map_or(letter.into(), |moves| format!("{letter}{moves}"));
    let tile = Shape::tile(centre, at(width(&text, size) + size, 1.5 * size), 0.7 * size);
    if element.as_cell().is_some() {
        scene.add(pen, tile)
    } else {
        scene.add_element(pen, tile, element)
    }
    scene.write(ink, centre, text, size, Anchor::Middle);
}

/// The largest size up to `size` at which `text` fits into `room`.
pub(crate) fn fitted(text: &str, size: f64, room: f64) -> f64 {
    size.min(room / width(text, 1.0))
}

/// The start of a long name.
pub(crate) fn clipped(name: &str) -> String {
    const SHOWN: usize = 20;
    name.chars().take(SHOWN).chain(name.chars().nth(SHOWN).map(|_| '…')).collect()
}

/// A short line, as the key shows an edge.
pub(crate) fn stroke(centre: Point) -> Shape {
    Shape::Arc(Arc { ends: [centre - at(13.0, 0.0), centre + at(13.0, 0.0)], bend: Point::default() })
}

/// Writes the key in a line under the picture.
pub(crate) fn draw_key(scene: &mut Scene, entries: &[Entry]) {
    let [low, high] = scene.bounds();
    let size = ((high.x - low.x) / 42.0).max(12.0);
    let room = |text| 38.0 + width(text, size) + size;
    let total: f64 = entries.iter().map(|entry| room(entry.2)).sum();
    let mut place = at((low.x + high.x - total + size) / 2.0, high.y + size);
    // Whatever the marks, the picture keeps its height from one claim to the next.
    scene.add(&style::ROOM, Shape::tile(at((low.x + high.x) / 2.0, place.y), at(1.0, size.max(22.0)), 0.0));
    for &(pen, mark, text) in entries {
        scene.add(pen, mark(place + at(14.0, 0.0)));
        scene.write(&style::CAPTION, place + at(38.0, 0.0), text.into(), size, Anchor::Start);
        place.x += room(text);
    }
}
