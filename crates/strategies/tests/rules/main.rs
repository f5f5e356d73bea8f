//! The textbook strategies, and the heuristics of the other rules and of Hex.

mod heuristics;
mod textbook;

use posgame_game::{BySide, Game, Goal, Rules, Schedule, Side, Winner, play};
use posgame_graphs::Input;
use posgame_strategies::entrant;

/// The game with bias 1:`q`.
fn biased(board: &str, goal: Goal, rules: Rules, q: u32) -> Game {
    let schedule = Schedule::new(rules.first(), BySide::new(1, q));
    Game { schedule, ..Game::new(Input::load(board, 0).unwrap().graph, goal, rules) }
}

fn result(game: &Game, [maker, breaker]: [&str; 2]) -> (Winner, usize) {
    let mut maker = entrant(maker, game, Side::Maker, 1).unwrap();
    let mut breaker = entrant(breaker, game, Side::Breaker, 1).unwrap();
    let played =
        play(game, BySide::new(maker.player.as_mut(), breaker.player.as_mut()), usize::MAX, |_, _, _| {});
    assert_eq!(played.fault, None);
    (played.outcome.winner, played.outcome.moves)
}
