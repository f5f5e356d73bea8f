//! The players of games on cells or vertices.

use posgame_game::{Goal, Player, Side};

use super::{Entrant, Request, Unfit};
use crate::cells::{Current, Potential, RandomCell};

/// `auto` searches a game outright only if it has at most this many free cells.
const SEARCHED_CELLS: u64 = 25;

impl Request<'_> {
    pub(super) fn auto_on_cells(self) -> Entrant {
        let is_small = self.game.element_count().is_some_and(|cells| cells <= SEARCHED_CELLS);
        let search = || is_small.then(|| self.solver().ok())?;
        // Only the search finds Maker's fastest win.
        let sure = if self.side == Side::Maker {
            search().or_else(|| self.sure_winner())
        } else {
            self.sure_winner().or_else(search)
        };
        sure.or_else(|| self.sure_draw()).unwrap_or_else(|| self.cell_heuristic())
    }

    /// The player `name`, if either it or the game is on cells.
    pub(super) fn on_cells(self, name: &'static str) -> Option<Result<Entrant, Unfit>> {
        let is_connection = matches!(self.game.goal, Goal::Connection(_));
        Some(match (name, self.game.is_on_cells()) {
            ("potential" | "current", false) => Err("it claims cells or vertices, and not edges".into()),
            ("solver", _) | (_, false) => return None,
            ("random", _) => Ok(Entrant::new(name, Box::new(RandomCell::new(self.game, self.own_seed())))),
            ("potential", _) if is_connection => {
                Err("it weighs listed sets; `current` plays this one".into())
            }
            ("current", _) if !is_connection => Err("it plays connection games, such as Hex".into()),
            ("potential" | "current", _) => Ok(self.cell_heuristic()),
            _ => Err("it claims edges, and not cells or vertices".into()),
        })
    }

    fn cell_heuristic(self) -> Entrant {
        let (game, side, seed) = (self.game, self.side, self.own_seed());
        let (name, player): (_, Box<dyn Player>) = match &game.goal {
            Goal::Connection(connection) => {
                ("current", Box::new(Current::new(game, connection.clone(), side, seed)))
            }
            _ => ("potential", Box::new(Potential::new(game, side, seed))),
        };
        let note = (side == Side::Maker).then(|| format!("The player `{name}` is a heuristic."));
        Entrant { note, ..Entrant::new(name, player) }
    }

    /// The two sides must not shuffle the cells alike.
    pub(super) fn own_seed(self) -> u64 {
        if self.side == Side::Maker { self.seed } else { !self.seed }
    }
}
