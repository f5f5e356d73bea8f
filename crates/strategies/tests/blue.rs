//! Blue takes a win when she has one and blocks when she must, by a slow test of every free edge.

use posgame_game::{BySide, Game, Goal, Position, Rules, Side, Winner, play};
use posgame_graphs::search::Effort;
use posgame_graphs::{Edge, Input, Stored};
use posgame_strategies::{Purpose, catalogue, entrant};

fn strong(board: &str, goal: Goal, seed: u64) -> Game {
    Game::new(Input::load(board, seed).unwrap().graph, goal, Rules::Strong)
}

fn finishing(game: &Game, position: &Position, side: Side) -> Vec<Edge> {
    let completes = |&edge: &Edge| {
        let graph = Stored::new(position.vertices(), position.claims_of(side).chain([edge]).collect());
        game.goal.find(&graph, &mut { Effort::UNLIMITED }).unwrap().is_some()
    };
    game.board.edges().filter(|&edge| game.is_free(position, edge)).filter(completes).collect()
}

/// The winner, and the number of Blue's claims that were forced.
fn check(game: &Game, red: &str, blue: &str, seed: u64) -> (Winner, usize) {
    let [mut hers, mut his] = [(red, Side::Maker), (blue, Side::Breaker)]
        .map(|(name, side)| entrant(name, game, side, seed).unwrap());
    let (mut forced, mut count) = (Vec::new(), 0);
    let played =
        play(game, BySide::new(&mut *hers.player, &mut *his.player), 1000, |position, side, made| {
            if side == Side::Maker {
                let threats =
                    [Side::Breaker, Side::Maker].into_iter().map(|side| finishing(game, position, side));
                forced = threats.into_iter().find(|edges| !edges.is_empty()).unwrap_or_default();
            } else if !forced.is_empty() {
                assert!(forced.contains(&made.element), "{blue} against {red}, seed {seed}");
                count += 1;
            }
        });
    assert_eq!(played.fault, None, "{blue} against {red}, seed {seed}");
    (played.outcome.winner, count)
}

#[test]
fn every_racer_sees_the_last_edge_of_a_matching() {
    for blue in catalogue().filter(|entry| entry.role == Purpose::Races) {
        let mut forced = 0;
        for seed in 0..120 {
            let board =
                ["complete:12", "gnp:14,0.6", "gnp:15,0.5", "bipartite:6,7", "gnp:20,0.3"][seed as usize % 5];
            let red = ["random", "live", "builder", "medley"][seed as usize % 4];
            forced += check(&strong(board, Goal::PerfectMatching, seed), red, blue.name, seed).1;
        }
        assert!(forced > 60, "{}", blue.name);
    }
}

#[test]
fn the_racer_sees_the_last_edge_of_other_goals_and_beats_a_random_red() {
    for goal in
        [Goal::Connected, Goal::Clique(4), Goal::HamiltonCycle, Goal::MinDegree(2), Goal::PerfectMatching]
    {
        let game = strong("complete:12", goal, 0);
        let wins = (0..10).filter(|&seed| check(&game, "random", "race", seed).0 == Winner::Blue).count();
        assert!(wins >= 8, "{:?}", game.goal);
        assert!((0..10).map(|seed| check(&game, "builder", "race", seed).1).sum::<usize>() > 0);
    }
}

#[test]
fn auto_races_on_large_boards_and_wastes_nothing_on_a_complete_one() {
    let game = strong("complete:2000", Goal::PerfectMatching, 0);
    let mut red = entrant("random", &game, Side::Maker, 0).unwrap();
    let mut blue = entrant("auto", &game, Side::Breaker, 0).unwrap();
    let outcome = play(&game, BySide::new(&mut *red.player, &mut *blue.player), 2000, |_, _, _| {}).outcome;
    assert_eq!((blue.strategy, outcome.winner), ("race", Winner::Blue));
    assert!(outcome.moves <= 1003);
}

#[test]
fn she_sees_her_win_in_a_large_tangle() {
    let mut tangled = 0;
    for seed in 0..30 {
        let game = strong(["gnp:600,0.2", "gnp:601,0.2"][seed as usize % 2], Goal::PerfectMatching, seed);
        let mut red = entrant("random", &game, Side::Maker, seed).unwrap();
        let mut blue = entrant("medley", &game, Side::Breaker, seed).unwrap();
        let mut wins = Vec::new();
        let played =
            play(&game, BySide::new(&mut *red.player, &mut *blue.player), 5000, |position, _, made| {
                wins.extend(made.case.filter(|case| case.name == "win").map(|_| position.claims().len()));
            });
        assert_eq!(played.outcome.winner, Winner::Blue, "seed {seed}");
        assert_eq!(wins, [played.position.claims().len()], "seed {seed}");
        tangled += usize::from(played.outcome.moves > 450);
    }
    assert!(tangled > 0);
}
