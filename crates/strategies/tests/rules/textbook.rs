//! The textbook strategies keep their promises, and their verdicts are the solver's.

use std::collections::BTreeMap;
use std::sync::Arc;

use posgame_game::{BySide, Game, Goal, Hypergraph, NamedGame, Rules, Schedule, Side, Winner};
use posgame_graphs::{Edge, Graph, Stored};
use posgame_solver::{PlainSolver, solve};
use posgame_strategies::entrant;
use posgame_strategies::textbook::decide;
use posgame_strategies::verify::{Candidate, Options, verify};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::{biased, result};

fn survives(name: &str, game: &Game, side: Side) {
    let mut candidate = Candidate::named(name, game, side, 0).unwrap();
    let report = verify(game, &mut candidate, &Options { side, ..Options::default() }).unwrap();
    assert_eq!(report.holds(), Some(true), "{name} in {game:?}: {:?}", report.fault);
}

fn random_graph(n: usize, density: f64, random: &mut Pcg64) -> Graph {
    Stored::new(n, Graph::Complete(n).edges().filter(|_| random.random_bool(density)).collect()).into()
}

#[test]
fn potentials_and_pairings_keep_their_promises() {
    let (mut random, mut kept) = (Pcg64::seed_from_u64(1), BTreeMap::<_, usize>::new());
    for _ in 0..1200 {
        let (n, size) = (random.random_range(5..=8), random.random_range(2..=6));
        let set = |_| (0..size).map(|_| random.random_range(0..n)).collect();
        let sets = (0..1 << ((size - 1) / 2)).map(set).collect();
        let game = match random.random_range(0..6) {
            0 => Game::new(random_graph(n as usize, 0.5, &mut random), Goal::Domination, Rules::MakerBreaker),
            1 => Game::new(random_graph(4, 0.9, &mut random), Goal::Clique(3), Rules::MakerBreaker),
            _ => Game::of_cells(Goal::Sets(Arc::new(Hypergraph::new(n as usize, sets))), Rules::MakerBreaker),
        };
        let rules = if random.random_bool(0.4) {
            Rules::MakerBreaker
        } else {
            *Rules::ALL.choose(&mut random).unwrap()
        };
        let mut bias = BySide::from_fn(|_| *[1, 1, 2, 3].choose(&mut random).unwrap());
        let mut first = *Side::BOTH.choose(&mut random).unwrap();
        if rules.has_offers() {
            (bias[Side::Maker], first) = (1, Side::Maker);
        }
        let game = Game { rules, schedule: Schedule::new(first, bias), ..game };
        let solution = match rules.is_achievement() {
            true if game.is_on_cells() && !matches!(game.goal, Goal::Sets(_)) => None,
            true => solve(&game, &game.start(), &Default::default()).ok(),
            false => Some(PlainSolver::new(&game, &Default::default()).unwrap().solve(&game.start())),
        };
        if let Some((decision, solution)) = decide(&game).zip(solution) {
            assert_eq!(decision.winner, solution.winner, "{game:?}: {}", decision.reason);
        }
        for (name, side) in ["erdos-selfridge", "beck", "pairing", "potential"]
            .into_iter()
            .flat_map(|name| Side::BOTH.map(|side| (name, side)))
        {
            if entrant(name, &game, side, 0).is_ok_and(|entrant| entrant.promise.is_some()) {
                survives(name, &game, side);
                *kept.entry((name, rules.name(side))).or_default() += 1;
            }
        }
    }
    assert!(kept.len() == 14 && kept.values().all(|&count| count >= 3), "{kept:?}");
}

#[test]
fn lehman_decides_connectivity_as_the_solver_does() {
    let (mut random, mut wins) = (Pcg64::seed_from_u64(2), BySide::new(0, 0));
    for _ in 0..400 {
        let n = random.random_range(2..=7);
        let board = random_graph(n, (4.0 / n as f64).min(0.9), &mut random);
        let schedule = Schedule::new(*Side::BOTH.choose(&mut random).unwrap(), BySide::new(1, 1));
        let game = Game { schedule, ..Game::new(board, Goal::Connected, Rules::MakerBreaker) };
        let (decision, solution) =
            (decide(&game).unwrap(), solve(&game, &game.start(), &Default::default()).unwrap());
        assert_eq!((decision.winner, decision.at_most), (solution.winner, solution.moves), "{game:?}");
        let side = if decision.winner == Winner::Maker { Side::Maker } else { Side::Breaker };
        if n <= 5 || n == 6 && wins[side] % 16 == 0 {
            survives("lehman", &game, side);
        }
        wins[side] += 1;
    }
    assert!(wins[Side::Maker] > 100 && wins[Side::Breaker] > 100, "{wins:?}");
}

#[test]
fn lehman_wins_on_large_boards_with_no_edge_to_spare() {
    let mut random = Pcg64::seed_from_u64(3);
    let n = 3000u32;
    // Two random trees on K_4, with the second's parents chosen to differ.
    let mut edges = Vec::from_iter(Graph::Complete(4).edges());
    for v in 4..n {
        let (parent, shift) = (random.random_range(0..v), random.random_range(1..v));
        edges.extend([parent, (parent + shift) % v].map(|u| Edge::new(u, v)));
    }
    let game = |edges: &[Edge]| {
        Game::new(Stored::new(n as usize, edges.to_vec()).into(), Goal::Connected, Rules::MakerBreaker)
    };
    for breaker in ["random", "isolate"] {
        assert_eq!(result(&game(&edges), ["lehman", breaker]), (Winner::Maker, n as usize - 1));
    }
    assert_eq!(result(&game(&edges[1..]), ["builder", "lehman"]).0, Winner::Breaker);
}

#[test]
fn auto_takes_a_promise_where_there_is_one() {
    let connected = Game::new(Graph::Complete(4), Goal::Connected, Rules::MakerBreaker);
    let maker = entrant("auto", &connected, Side::Maker, 0).unwrap();
    assert_eq!((maker.strategy, maker.bound), ("lehman", Some(3)));
    for (word, name) in [("mnk:30,30,20", "erdos-selfridge"), ("box:500,2", "pairing")] {
        let game = Game { rules: Rules::MakerBreaker, ..NamedGame::classic(word).unwrap().game().clone() };
        assert_eq!(entrant("auto", &game, Side::Breaker, 0).unwrap().strategy, name);
        assert_eq!(result(&game, ["auto", "auto"]).0, Winner::Breaker);
    }
}

#[test]
fn disjoint_trees_and_counts_decide_connectivity_as_the_solver_does() {
    let (mut random, mut kept) = (Pcg64::seed_from_u64(4), BTreeMap::<_, usize>::new());
    for round in 0..500 {
        let (n, q) = (random.random_range(2..=6), *[1, 1, 2].choose(&mut random).unwrap());
        let rules = [Rules::AvoiderEnforcer, Rules::WaiterClient][round % 2];
        let first = if round % 4 == 0 { Side::Breaker } else { Side::Maker };
        let board = random_graph(n, if q == 2 && round % 3 == 0 { 1.0 } else { 0.85 }, &mut random);
        let game = Game {
            schedule: Schedule::new(first, BySide::new(1, q)),
            ..Game::new(board, Goal::Connected, rules)
        };
        let Some(decision) = decide(&game) else { continue };
        let solution = PlainSolver::new(&game, &Default::default()).unwrap().solve(&game.start());
        assert_eq!(decision.winner, solution.winner, "{game:?}: {}", decision.reason);
        assert!(decision.at_most.is_none() || decision.at_most == solution.moves, "{game:?}");
        for side in Side::BOTH.into_iter().filter(|&side| entrant("trees", &game, side, 0).is_ok()) {
            let count = kept.entry((rules.name(side), q)).or_default();
            if game.element_count() <= Some(10) || q == 2 && side == Side::Breaker && *count < 3 {
                survives("trees", &game, side);
                *count += 1;
            }
        }
    }
    assert!(kept.len() == 6 && kept.values().all(|&count| count > 0), "{kept:?}");
}

#[test]
fn enforcer_and_waiter_win_at_the_threshold() {
    for (board, q) in
        [("complete:100", 49), ("complete:61", 29), ("bipartite:30,30", 14), ("gnp:200,0.2", 15)]
    {
        for avoider in ["auto", "random"] {
            let game = biased(board, Goal::Connected, Rules::AvoiderEnforcer, q);
            assert_eq!(result(&game, [avoider, "trees"]).0, Winner::Enforcer, "{board}");
        }
    }
    for (board, q) in [("complete:100", 49), ("complete:61", 29), ("complete:99", 20), ("gnp:300,0.05", 1)] {
        for client in ["auto", "random"] {
            let game = biased(board, Goal::Connected, Rules::WaiterClient, q);
            assert_eq!(result(&game, [client, "trees"]), (Winner::Waiter, game.least_claims()), "{board}");
        }
    }
    for (rules, winner) in [(Rules::AvoiderEnforcer, Winner::Avoider), (Rules::WaiterClient, Winner::Client)]
    {
        assert_eq!(decide(&biased("complete:100", Goal::Connected, rules, 50)).unwrap().winner, winner);
    }
}
