//! Pictures of positions. A [`Figure`] or a [`Chart`] is laid out once, as a [`Scene`], which is then written
//! as SVG or as TikZ.
//!
//! ```
//! use posgame_draw::Figure;
//! use posgame_game::{NamedGame, Side};
//! use posgame_graphs::Edge;
//!
//! let named = NamedGame::classic("tic-tac-toe")?;
//! let mut position = named.game().start();
//! position.claim(Side::Maker, Edge::cell(4));
//! let scene = Figure::new(&named, &position).board();
//! assert!(scene.svg().to_string().starts_with("<svg"));
//! assert!(scene.tikz().to_string().contains(r"\begin{tikzpicture}"));
//! # Ok::<(), posgame_game::InvalidGame>(())
//! ```

mod cells;
mod chart;
mod figure;
mod forest;
mod graph;
mod labels;
mod layout;
mod plain;
mod scene;
mod spots;
mod stress;
mod style;
mod svg;
mod target;
mod tikz;

pub use chart::{Chart, Curve};
pub use figure::{Figure, Finish, MAX_CLAIMS, MAX_VERTICES, Note};
pub use scene::Scene;
