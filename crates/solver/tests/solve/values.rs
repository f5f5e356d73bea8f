//! Values computed by other programs.

use std::sync::Arc;

use posgame_game::{BySide, Ends, Game, Goal, Rules, Schedule, Side, Winner};
use posgame_graphs::{Graph, Input, Stored};
use posgame_solver::{Options, Solver};

use crate::proofs::{confirm, describe};

fn graph(text: &str) -> Graph {
    Input::load(text, 0).unwrap().graph
}

fn goal(text: &str) -> Goal {
    match text.split_once(':').unwrap_or((text, "")) {
        ("perfect-matching", _) => Goal::PerfectMatching,
        ("hamilton-cycle", _) => Goal::HamiltonCycle,
        ("hamilton-path", "") => Goal::HamiltonPath(Ends::Free),
        ("hamilton-path", "0") => Goal::HamiltonPath(Ends::One(0)),
        ("hamilton-path", "0,1") => Goal::HamiltonPath(Ends::Two(0, 1)),
        ("connected", _) => Goal::Connected,
        ("clique", k) => Goal::Clique(k.parse().unwrap()),
        ("min-degree", k) => Goal::MinDegree(k.parse().unwrap()),
        ("k-connected", k) => Goal::KConnected(k.parse().unwrap()),
        ("copy", target) => {
            Goal::Copy(Arc::new(Stored::new(graph(target).vertices(), graph(target).edges().collect())))
        }
        _ => panic!("no goal {text}"),
    }
}

/// The unbiased Maker-Breaker game in which Breaker starts.
pub fn game(board: &str, wanted: &str) -> Game {
    Game::new(graph(board), goal(wanted), Rules::MakerBreaker)
}

#[test]
fn known_values_are_found_and_proved() {
    for (index, row) in include_str!("../data/values.tsv").lines().skip(1).enumerate() {
        let [board, goal, rules, first, bias, within, moves] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not seven fields: {row}");
        };
        let (p, q) = bias.split_once(':').unwrap();
        let first = if first == "breaker" { Side::Breaker } else { Side::Maker };
        let game = Game {
            rules: if rules == "strong" { Rules::Strong } else { Rules::MakerBreaker },
            schedule: Schedule::new(first, BySide::new(p.parse().unwrap(), q.parse().unwrap())),
            ..game(board, goal)
        };
        let options = Options { within: within.parse().ok(), threads: 1 + index % 2, ..Options::default() };
        let (mut solver, mut proof) = (Solver::new(&game, &options).unwrap(), Vec::new());
        let solution = solver.solve(&game.start());
        assert_eq!(solution.moves, moves.parse().ok(), "{row}");
        solver.prove(describe(&game).unwrap(), &game.start(), &solution, &mut proof).unwrap();
        assert_eq!(confirm(&proof).map(|header| header.moves), Ok(solution.moves), "{row}");
    }
}

/// The search for rising move limits does not end on these. The checker is the reference.
#[test]
fn maker_first_builds_k4_on_k10_and_not_on_k9() {
    for (board, winner) in [("complete:9", Winner::Breaker), ("complete:10", Winner::Maker)] {
        let game =
            Game { schedule: Schedule::new(Side::Maker, BySide::new(1, 1)), ..game(board, "clique:4") };
        let options = Options { nodes: Some(5_000_000), ..Options::default() };
        let (mut solver, mut proof) = (Solver::new(&game, &options).unwrap(), Vec::new());
        let solution = solver.winner(&game.start());
        solver.prove(describe(&game).unwrap(), &game.start(), &solution, &mut proof).unwrap();
        assert_eq!(confirm(&proof).map(|header| header.winner), Ok(winner));
    }
}
