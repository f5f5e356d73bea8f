//! The heuristics win where theory leaves them room, and make legal moves everywhere.

use posgame_game::{BySide, Ends, Game, Goal, NamedGame, Rules, Schedule, Side, Winner};
use posgame_graphs::Input;

use crate::{biased, result};

fn copy(word: &str) -> Goal {
    Goal::Copy(Input::load(word, 0).unwrap().graph.to_stored().unwrap())
}

fn hex(word: &str, rules: Rules) -> Game {
    Game { rules, ..NamedGame::classic(word).unwrap().game().clone() }
}

#[test]
fn waiter_forces_large_goals_on_a_reluctant_client() {
    for (goal, q, most) in [
        (Goal::PerfectMatching, 2, 260),
        (Goal::PerfectMatching, 30, 700),
        (Goal::HamiltonCycle, 30, 800),
        (Goal::HamiltonPath(Ends::Two(3, 7)), 2, 510),
        (Goal::Clique(3), 60, 700),
        (Goal::Clique(5), 2, 200),
        (copy("cycle:5"), 2, 200),
        (copy("random-tree:300"), 2, 299),
        (copy("random-tree:500"), 2, 550),
        (copy("random-tree:500"), 20, 700),
        (copy("path:500"), 2, 510),
        (copy("cycle:500"), 2, 510),
    ] {
        let game = biased("complete:500", goal, Rules::WaiterClient, q);
        let (winner, rounds) = result(&game, ["auto", "auto"]);
        assert!(winner == Winner::Waiter && rounds <= most, "{game:?}: {winner:?} after {rounds}");
    }
    assert_eq!(result(&hex("hex:30", Rules::WaiterClient), ["random", "auto"]).0, Winner::Waiter);
}

#[test]
fn a_vertex_is_isolated_from_a_bias_of_about_n_over_ln_n() {
    for rules in [Rules::MonotoneAvoiderEnforcer, Rules::ClientWaiter] {
        let winner = |q, players| result(&biased("complete:300", Goal::Connected, rules, q), players).0;
        for (q, side) in [(35, rules.attacker()), (75, !rules.attacker())] {
            for opponent in ["auto", "random"] {
                let players = Side::BOTH.map(|seat| if seat == side { "auto" } else { opponent });
                assert_eq!(winner(q, players), rules.winner(side), "{players:?} at {q}");
            }
        }
    }
}

#[test]
fn avoider_lasts_as_long_as_a_bipartite_graph_allows() {
    let (winner, moves) =
        result(&biased("complete:100", Goal::Clique(3), Rules::AvoiderEnforcer, 1), ["auto"; 2]);
    assert!(winner == Winner::Enforcer && moves > 100 * 100 / 8, "{moves}");
}

#[test]
fn a_small_game_for_a_spanning_tree_is_decided() {
    for rules in Rules::ALL {
        for players in [["auto", "auto"], ["random", "auto"], ["auto", "random"]] {
            let game = biased("complete:30", copy("random-tree:30"), rules, 1);
            assert_ne!(result(&game, players).0, Winner::Unknown, "{rules:?} {players:?}");
        }
    }
}

#[test]
fn local_is_legal_on_tiny_and_lopsided_boards() {
    let goals = [
        Goal::Connected,
        Goal::PerfectMatching,
        Goal::HamiltonCycle,
        Goal::HamiltonPath(Ends::Free),
        Goal::HamiltonPath(Ends::Two(1, 0)),
        Goal::MinDegree(2),
        Goal::Clique(2),
        Goal::Clique(3),
        copy("path:4"),
        copy("cycle:4"),
    ];
    let boards =
        ["complete:2", "complete:4", "complete:9", "bipartite:4,5", "bipartite:6,5", "gnp:12,0.5", "cycle:8"];
    for rules in Rules::ALL.into_iter().filter(|rules| !rules.is_achievement()) {
        let on_edges = boards
            .iter()
            .flat_map(|board| goals.iter().map(move |goal| biased(board, goal.clone(), rules, 1)));
        for game in on_edges.chain(["hex:1", "hex:2,5", "hex:6"].map(|word| hex(word, rules))) {
            for (p, q) in [(1, 1), (1, 3), (2, 1)].into_iter().filter(|&(p, _)| p == 1 || !rules.has_offers())
            {
                let game = Game { schedule: Schedule::new(Side::Maker, BySide::new(p, q)), ..game.clone() };
                for players in [["local", "local"], ["local", "random"], ["random", "local"]] {
                    assert!(
                        ![Winner::Unfinished, Winner::Unknown].contains(&result(&game, players).0),
                        "{game:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_first_player_wins_small_hex_against_the_solver() {
    assert_eq!(result(&hex("hex:5", Rules::MakerBreaker), ["current", "solver"]).0, Winner::Maker);
}
