//! The textbook strategies keep their promises, and their verdicts are the solver's.

use std::collections::BTreeMap;
use std::sync::Arc;

use posgame_game::{BySide, Game, Goal, Hypergraph, NamedGame, Rules, Schedule, Side, Winner, play};
use posgame_graphs::{Edge, Graph, Input, Stored};
use posgame_solver::{PlainSolver, solve};
use posgame_strategies::entrant;
use posgame_strategies::textbook::decide;
use posgame_strategies::verify::{Candidate, Options, verify};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn survives(name: &str, game: &Game, side: Side) {
    let mut candidate = Candidate::named(name, game, side, 0).unwrap();
    let report = verify(game, &mut candidate, &Options { side, ..Options::default() }).unwrap();
    assert_eq!(report.holds(), Some(true), "{name} in {game:?}: {:?}", report.fault);
}

fn random_graph(n: usize, density: f64, random: &mut Pcg64) -> Graph {
    Stored::new(n, Graph::Complete(n).edges().filter(|_| random.random_bool(density)).collect()).into()
}

fn result(game: &Game, [maker, breaker]: [&str; 2]) -> (Winner, usize) {
    let mut maker = entrant(maker, game, Side::Maker, 1).unwrap();
    let mut breaker = entrant(breaker, game, Side::Breaker, 1).unwrap();
    let played =
        play(game, BySide::new(maker.player.as_mut(), breaker.player.as_mut()), usize::MAX, |_, _, _| {});
    assert_eq!(played.fault, None);
    (played.outcome.winner, played.outcome.moves)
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
fn waiter_forces_large_goals_on_a_reluctant_client() {
    let copy = |word| Goal::Copy(Input::load(word, 0).unwrap().graph.to_stored().unwrap());
    for (goal, most) in [
        (Goal::Connected, 499),
        (Goal::PerfectMatching, 1500),
        (Goal::Clique(5), 200),
        (copy("cycle:5"), 200),
        (copy("random-tree:300"), 299),
        (copy("random-tree:500"), 550),
    ] {
        let schedule = Schedule::new(Side::Maker, BySide::new(1, 2));
        let game = Game { schedule, ..Game::new(Graph::Complete(500), goal, Rules::WaiterClient) };
        let (winner, rounds) = result(&game, ["auto", "auto"]);
        assert!(winner == Winner::Waiter && rounds <= most, "{game:?}: {winner:?} after {rounds}");
    }
}
