//! Players by name: strategies, people and processes.

mod exec;
mod human;
mod picture;
mod process;
mod resumed;

use std::time::Duration;

use posgame_game::{Element, Game, Goal, NamedGame, Player, Side, View};
use posgame_strategies::Entrant;

use self::exec::Exec;
use self::human::Human;
pub use self::resumed::Resumed;
use crate::Error;

/// The player called `name`, ready to play `side`.
pub fn enter(
    name: &str,
    game: &NamedGame,
    side: Side,
    seed: u64,
    reply_time_limit: Duration,
    progress: &dyn Fn(f64),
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
fn obstacle(view: &View, element: Element) -> Option<String> {
    let stone = element.as_cell().and_then(|v| view.game.goal.stone(v));
    if stone.is_none() && !view.game.has_element(element) {
        return Some(format!("is not {} of the board", element_kind(view.game)[0]));
    }
    stone
        .or_else(|| view.position.owner(element))
        .map(|owner| format!("is already {}'s", view.game.rules.name(owner)))
}
