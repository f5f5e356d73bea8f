//! Refusals, estimates and interrupted searches.

use std::sync::Arc;
use std::time::Duration;

use posgame_game::{Side, Winner};
use posgame_solver::{Options, Perfect, TooLarge, Watch, estimate_sets, solve};

use crate::values::game;

#[test]
fn large_games_are_refused() {
    for (board, goal, refusal) in [
        ("complete:1000000", "hamilton-path", TooLarge::Edges),
        ("gnp:1000000,0.5", "perfect-matching", TooLarge::Edges),
        ("complete:24", "hamilton-cycle", TooLarge::Edges),
        ("bipartite:1,257", "connected", TooLarge::Edges),
        ("path:257", "connected", TooLarge::Vertices),
    ] {
        let game = game(board, goal);
        assert_eq!(solve(&game, &game.start(), &Options::default()), Err(refusal), "{board} {goal}");
        assert_eq!(Perfect::new(&game, Side::Maker).err(), Some(refusal), "{board} {goal}");
    }
    assert_eq!(Perfect::new(&game("complete:12", "hamilton-cycle"), Side::Maker).err(), Some(TooLarge::Sets));
}

#[test]
fn full_width_boards_are_not() {
    for (board, goal, moves) in [
        ("complete:16", "copy:star:5", Some(4)),
        ("complete:16", "clique:3", Some(4)),
        ("complete:16", "clique:16", None),
        ("complete:16", "copy:star:16", None),
        ("complete:16", "copy:path:1000", None),
        ("bipartite:1,128", "copy:star:3", Some(2)),
        ("complete:23", "clique:3", Some(4)),
        ("bipartite:16,16", "copy:cycle:4", Some(5)),
        ("cycle:256", "perfect-matching", None),
        ("cycle:128", "perfect-matching", None),
        ("path:129", "connected", None),
    ] {
        let game = game(board, goal);
        assert_eq!(solve(&game, &game.start(), &Options::default()).unwrap().moves, moves, "{board} {goal}");
    }
}

#[test]
fn estimates_are_exact_on_complete_boards() {
    for (board, goal, sets) in [
        ("complete:10", "hamilton-cycle", 181_440),
        ("complete:10", "hamilton-path:0,1", 40_320),
        ("complete:9", "perfect-matching", 945),
        ("complete:16", "clique:4", 1820),
        ("complete:7", "copy:binary-tree:7", 630),
        ("complete:6", "connected", 1296),
        ("complete:2", "hamilton-cycle", 0),
        ("complete:1", "hamilton-path", 1),
    ] {
        assert_eq!(estimate_sets(&game(board, goal)), Ok(sets), "{board} {goal}");
    }
}

#[test]
fn a_limit_leaves_true_bounds() {
    let game = game("complete:8", "hamilton-cycle");
    let search = |options| solve(&game, &game.start(), &options).unwrap();
    let late = search(Options { time_limit: Some(Duration::ZERO), ..Options::default() });
    assert_eq!((late.winner, late.interrupted, late.at_most), (Winner::Unknown, true, None));
    assert_eq!(late.at_least, 8);
    let watch = Arc::new(Watch::default());
    watch.stop();
    assert_eq!(search(Options { watch: Some(watch), ..Options::default() }).winner, Winner::Unknown);
    let limited = || search(Options { nodes: Some(5000), ..Options::default() });
    assert_eq!(limited(), limited());
    assert_eq!((limited().nodes, limited().moves), (5000, None));
    assert!((9..=10).contains(&limited().at_least));
    assert_eq!(search(Options { memory: 100_000, ..Options::default() }).moves, Some(10));
}

#[test]
fn a_board_without_a_path_between_the_fixed_ends_is_not_searched() {
    for (board, goal) in [("bipartite:9,9", "hamilton-path:0,1"), ("bipartite:9,10", "hamilton-path:0")] {
        let game = game(board, goal);
        let options = Options { nodes: Some(100), ..Options::default() };
        assert_eq!(solve(&game, &game.start(), &options).unwrap().winner, Winner::Breaker, "{board} {goal}");
    }
}
