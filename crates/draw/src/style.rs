//! The pens. The hues are ones that colour-blind readers tell apart, and no meaning rests on a hue alone.

use posgame_game::{BySide, CliqueState};

/// A colour, and its name in TikZ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ink(pub &'static str, pub u32);

const BLACK: Ink = Ink("Ink", 0x1f2430);
const GREY: Ink = Ink("Grey", 0x646b78);
const LIGHT: Ink = Ink("Light", 0xc3c7cf);
const SHADE: Ink = Ink("Shade", 0xe9e8e3);
const PALE: Ink = Ink("Pale", 0xf3f2ee);
const WHITE: Ink = Ink("White", 0xffffff);
const RED: Ink = Ink("Red", 0xc8430f);
const BLUE: Ink = Ink("Blue", 0x0072b2);
const GREEN: Ink = Ink("Green", 0x00735a);
const PURPLE: Ink = Ink("Purple", 0x8c3f8f);
const YELLOW: Ink = Ink("Yellow", 0xffd95a);
const CREAM: Ink = Ink("Cream", 0xfff6d6);
const ROSE: Ink = Ink("Rose", 0xf8e6f3);
const MINT: Ink = Ink("Mint", 0xe0f2ea);

/// How a shape is drawn. Text takes the colour of the fill.
#[derive(Debug)]
pub struct Style {
    /// Its class in SVG, and its style in TikZ.
    pub name: &'static str,
    pub fill: Option<Ink>,
    /// The colour and the width of the outline.
    pub stroke: Option<(Ink, f64)>,
    /// The lengths of a dash and a gap.
    pub dash: Option<[f64; 2]>,
}

const fn line(name: &'static str, ink: Ink, width: f64) -> Style {
    Style { name, fill: None, stroke: Some((ink, width)), dash: None }
}

const fn solid(name: &'static str, ink: Ink) -> Style {
    Style { name, fill: Some(ink), stroke: None, dash: None }
}

impl Style {
    const fn dashed(self, dash: f64, gap: f64) -> Self {
        Self { dash: Some([dash, gap]), ..self }
    }

    const fn on(self, ink: Ink) -> Self {
        Self { fill: Some(ink), ..self }
    }
}

/// Maker's edges are thick and solid, Breaker's thin and dashed.
pub static EDGE: BySide<Style> =
    BySide::new(line("maker", RED, 3.6), line("breaker", BLUE, 2.0).dashed(5.0, 5.0));
/// Her stones are full discs, his are hollow squares.
pub static STONE: BySide<Style> =
    BySide::new(solid("maker-stone", RED), line("breaker-stone", BLUE, 2.0).on(WHITE));
pub static NUMBER: BySide<Style> = BySide::new(solid("maker-number", WHITE), solid("breaker-number", BLUE));

pub static FREE: Style = line("free", LIGHT, 0.8);
pub static MISSING: Style = line("missing", GREY, 0.8).dashed(0.5, 3.0);
pub static PLAIN: Style = line("edge", BLACK, 1.6);
pub static LINK: Style = line("link", GREY, 1.2);
pub static PENDING: Style = line("pending", GREY, 1.8).dashed(0.5, 4.5);
pub static WITNESS: Style = line("witness", YELLOW, 11.0);
pub static WITNESS_CELL: Style = line("witness-cell", BLACK, 2.0).on(YELLOW);
pub static LATEST: Style = line("latest", LIGHT, 9.0);
pub static LATEST_CELL: Style = line("latest-cell", GREY, 1.2).on(LIGHT);
pub static BORDER: Style = solid("border", RED);

pub static VERTEX: Style = line("vertex", BLACK, 1.3).on(WHITE);
pub static END: Style = line("fixed-end", BLACK, 3.5).on(WHITE);
pub static UNPLACED: Style = line("unplaced", LIGHT, 1.3).on(WHITE);
pub static CELL: Style = line("cell", GREY, 1.0).on(PALE);
pub static DOT: Style = solid("dot", GREY);
pub static TRAP: Style = line("trap", BLACK, 1.5).on(YELLOW);
pub static IMPORT: Style = line("import", PURPLE, 2.5).on(ROSE);

pub static BACKING: Style = solid("backing", WHITE);
pub static LABEL: Style = solid("label", BLACK);
pub static CAPTION: Style = solid("caption", GREY);
pub static INVERSE: Style = solid("inverse", WHITE);

pub static WIN: Style = solid("win", GREEN);
pub static DRAW: Style = line("draw", GREY, 1.2).on(WHITE);
pub static LOSS: Style = line("loss", PURPLE, 1.2).on(ROSE);
pub static HINT: Style = line("hint", GREEN, 5.5).dashed(11.0, 10.0);

pub static OFFERED: Style = line("offered", BLACK, 4.5).dashed(0.5, 8.0);

pub static BANDS: [Style; 2] = [solid("band", SHADE), solid("other-band", CREAM)];
pub static PLOT: Style = line("plot", LIGHT, 0.8);
/// Draws nothing, but keeps its place free.
pub static ROOM: Style = Style { name: "room", fill: None, stroke: None, dash: None };

/// The panel behind a clique of a chain, and the word for its state.
pub fn clique(state: CliqueState) -> (&'static Style, &'static str) {
    static INACTIVE: Style = line("inactive", LIGHT, 1.0).on(PALE);
    static ACTIVE: Style = line("active", BLACK, 2.0).on(CREAM);
    static DANGEROUS: Style = line("dangerous", PURPLE, 2.0).on(ROSE).dashed(8.0, 6.0);
    static SAFE: Style = line("safe", GREEN, 1.0).on(MINT);
    match state {
        CliqueState::Inactive => (&INACTIVE, "inactive"),
        CliqueState::Active => (&ACTIVE, "active"),
        CliqueState::Dangerous => (&DANGEROUS, "dangerous"),
        CliqueState::Safe => (&SAFE, "safe"),
    }
}
