//! Players by name: strategies, people and processes.

mod exec;
mod human;
mod process;
mod resumed;

use std::time::Duration;

use posgame_game::{Element, NamedGame, Player, Side, View};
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

/// Why `element` cannot be claimed, as the rest of a sentence about it.
fn obstacle(view: &View, element: Element) -> Option<String> {
    let [u, v] = element.ends();
    if !view.game.board.has_edge(u, v) {
        return Some("is not an edge of the board".into());
    }
    view.position.owner(element).map(|owner| format!("is already {}'s", view.game.rules.name(owner)))
}
