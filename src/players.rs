//! Players by name: strategies, people and processes.

mod exec;
mod human;
mod picture;
mod process;
mod protocol;
mod resumed;
mod typed;

use std::time::Duration;

use posgame_game::{Element, Game, Goal, NamedGame, Player, Position, Side};
use posgame_strategies::Entrant;

use self::exec::Exec;
use self::human::Human;
pub use self::resumed::Resumed;
pub use self::typed::understand;
use crate::Error;

/// The player called `name`, ready to play `side`.
pub fn enter(
    name: &str,
    game: &NamedGame,
    side: Side,
    seed: u64,
    reply_time_limit: Duration,
    progress: &dyn Fn(f64) -> bool,
) -> Result<Entrant, Error> {
    let (strategy, player): (_, Box<dyn Player>) = match name.strip_prefix("exec:") {
        Some(command) => ("exec", Box::new(Exec::spawn(command, game, side, seed, reply_time_limit)?)),
        None if name == "human" => ("human", Box::new(Human::new(game, side))),
        None => return Ok(posgame_strategies::watched(name, game.game(), side, seed, progress)?),
    };
    Ok(Entrant::new(strategy, player))
}

/// What is claimed in `game`: one, with its article, and several.
fn element_kind(game: &Game) -> [&'static str; 2] {
    match game.goal {
        Goal::Domination | Goal::TotalDomination => ["a vertex", "vertices"],
        _ if game.is_on_cells() => ["a cell", "cells"],
        _ => ["an edge", "edges"],
    }
}

/// Why `element` cannot be claimed, as the rest of a sentence about it.
pub fn obstacle(game: &Game, position: &Position, element: Element) -> Option<String> {
    let stone = element.as_cell().and_then(|v| game.goal.stone(v));
    if stone.is_none() && !game.has_element(element) {
        return Some(format!("is not {} of the board", element_kind(game)[0]));
    }
    stone.or_else(|| position.owner(element)).map(|owner| format!("is already {}'s", game.rules.name(owner)))
}
