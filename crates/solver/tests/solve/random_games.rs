//! Seeded random games against a plain minimax.

use std::collections::HashSet;
use std::sync::Arc;

use posgame_game::{BySide, Ends, Game, Goal, Player, Position, Rules, Schedule, Side, View, Winner};
use posgame_graphs::{Edge, Stored, Vertex};
use posgame_solver::{Options, Perfect, Solver, Threshold, solve, threshold};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::minimax::{Minimax, Outcome, winning};
use crate::proofs::{confirm, describe};

const GAMES: u64 = 1200;

pub fn graph(random: &mut Pcg64, n: usize, edges: usize) -> Stored {
    let mut pairs: Vec<Edge> = (0..n as Vertex).flat_map(|v| (0..v).map(move |u| Edge::new(u, v))).collect();
    pairs.shuffle(random);
    pairs.truncate(edges);
    pairs.sort();
    Stored::new(n, pairs)
}

fn goal(random: &mut Pcg64, n: usize) -> Goal {
    let k = random.random_range(1..4);
    match random.random_range(0..12) {
        0 => Goal::PerfectMatching,
        1 => Goal::HamiltonCycle,
        2 => Goal::HamiltonPath(Ends::Free),
        3 => Goal::HamiltonPath(Ends::One(k as Vertex - 1)),
        4 => Goal::HamiltonPath(Ends::Two(k as Vertex, 0)),
        5 => Goal::Clique(random.random_range(0..5)),
        6 => Goal::Connected,
        7 => Goal::KConnected(k),
        8 => Goal::MinDegree(k - 1),
        _ => {
            let (vertices, edges) = (random.random_range(n / 2..=n + 1), random.random_range(0..6));
            Goal::Copy(Arc::new(graph(random, vertices, edges)))
        }
    }
}

pub fn game(random: &mut Pcg64) -> Game {
    let n = *[0, 1, 2, 3, 4, 4, 5, 5, 5, 5, 5, 6, 6, 6, 7].choose(random).unwrap();
    let edges = *[3, 6, 8, 9, 10, 10, 10, 11].choose(random).unwrap();
    let (p, q) =
        *[(1, 1), (1, 1), (1, 1), (1, 2), (2, 1), (2, 2), (3, 1), (2, 3), (1, 4)].choose(random).unwrap();
    Game {
        board: graph(random, n, edges).into(),
        goal: goal(random, n),
        rules: *[Rules::MakerBreaker, Rules::Strong].choose(random).unwrap(),
        schedule: Schedule::new(*Side::BOTH.choose(random).unwrap(), BySide::new(p, q)),
    }
}

fn free(minimax: &Minimax, position: &Position) -> Vec<Edge> {
    minimax.edges.iter().copied().filter(|&edge| position.owner(edge).is_none()).collect()
}

/// Compares one search with `minimax`, which plays the game as far as `options.within`.
fn check(
    game: &Game,
    position: &mut Position,
    options: &Options,
    minimax: &mut Minimax,
    early: bool,
) -> Winner {
    let context = format!("{game:?}\n{:?}\n{options:?}", position.claims());
    let mut solver = Solver::new(game, options).unwrap();
    let (solution, outcome) = (solver.solve(position), minimax.outcome(position));
    let (winner, moves) = match outcome {
        Outcome::Maker(turns) => (game.rules.winner(Side::Maker), Some(-turns as usize)),
        _ if early => (Winner::NotWithin, None),
        Outcome::Nobody if game.rules == Rules::Strong => (Winner::Draw, None),
        _ => (game.rules.winner(Side::Breaker), None),
    };
    assert!(solution.at_least <= moves.unwrap_or(usize::MAX), "{context}");
    assert!(solution.at_most.is_none_or(|most| moves.is_some_and(|moves| moves <= most)), "{context}");
    assert!(!solution.interrupted || options.nodes == Some(solution.nodes), "{context}");
    if solution.interrupted && solution.winner == Winner::Unknown {
        return Winner::Unknown;
    }
    assert_eq!(solution.winner, winner, "{context}");
    let exact = solution.moves.is_some() || !(options.winner_only || solution.interrupted);
    assert!(!exact || solution.moves == moves, "{context}");
    assert_eq!(solution.best_move.is_some(), minimax.ended(position).is_none(), "{context}");
    if let Some(best) = solution.best_move {
        assert!(game.is_free(position, best), "{context}");
        position.claim(minimax.plies[position.claims().len()], best);
        match (outcome, minimax.outcome(position)) {
            (Outcome::Maker(_), Outcome::Maker(_)) if !exact => {}
            (Outcome::Blue | Outcome::Nobody, Outcome::Blue | Outcome::Nobody) if early => {}
            (before, after) => assert_eq!(before, after, "{best:?} in {context}"),
        }
        position.undo();
    }
    if options.nodes.is_none() {
        if let Some(description) = describe(game) {
            let mut proof = Vec::new();
            solver.prove(description, position, &solution, &mut proof).unwrap();
            let header = confirm(&proof).unwrap_or_else(|error| panic!("{error} in {context}"));
            assert_eq!((header.winner, header.moves), (winner, solution.moves), "{context}");
        }
        let mut end = position.clone();
        for edge in solver.line(position, &solution).unwrap() {
            assert!(game.is_free(&end, edge) && minimax.ended(&end).is_none(), "{context}");
            end.claim(minimax.plies[end.claims().len()], edge);
        }
        let ending = minimax.ended(&end).unwrap();
        assert!(ending == outcome || !exact || early && moves.is_none(), "{:?} in {context}", end.claims());
    }
    winner
}

#[test]
fn move_values_agree_with_minimax() {
    for seed in 0..200 {
        let random = &mut Pcg64::seed_from_u64(seed);
        let game = game(random);
        let (mut minimax, mut position) = (Minimax::new(&game), game.start());
        let values = Solver::new(&game, &Options::default()).unwrap().move_values(&position);
        let moves = if minimax.ended(&position).is_some() { vec![] } else { minimax.edges.clone() };
        assert_eq!(Vec::from_iter(values.iter().map(|(edge, _)| *edge)), moves, "{game:?}");
        for (edge, solution) in values {
            position.claim(minimax.plies[0], edge);
            let outcome = match (solution.moves, solution.winner) {
                (Some(turns), _) => Outcome::Maker(-(turns as i32)),
                (_, Winner::Blue) => Outcome::Blue,
                _ => Outcome::Nobody,
            };
            assert_eq!(outcome, minimax.outcome(&position), "{edge:?} in {game:?}");
            position.undo();
        }
    }
}

#[test]
fn thresholds_agree_with_minimax() {
    for seed in 0..100 {
        let game = Game { rules: Rules::MakerBreaker, ..game(&mut Pcg64::seed_from_u64(seed)) };
        let loses = |&bias: &u32| {
            let bias = BySide::new(game.schedule.bias()[Side::Maker], bias);
            let game = Game { schedule: Schedule::new(game.schedule.first(), bias), ..game.clone() };
            Minimax::new(&game).outcome(&game.start()) == Outcome::Nobody
        };
        let least = (1..=12).find(loses).map_or(Threshold::Never, Threshold::Exactly);
        assert_eq!(threshold(&game, &Options::default()), Ok(least), "{game:?}");
    }
}

#[test]
fn solve_agrees_with_minimax() {
    solve_along_random_plays(GAMES, game);
}

/// Compares results, best moves, lines and proofs with the minimax, at every ply of a play of each game.
pub fn solve_along_random_plays(games: u64, game: fn(&mut Pcg64) -> Game) {
    let mut winners = Vec::new();
    for seed in 0..games {
        let random = &mut Pcg64::seed_from_u64(seed);
        let (mut game, mut within) = (game(random), None);
        let mut minimax = Minimax::new(&game);
        let mut early = minimax.plies.len() < minimax.edges.len();
        if random.random_bool(0.3) {
            let (turns, all_turns) = (random.random_range(0..6), minimax.turns(minimax.plies.len()));
            let schedule = Schedule::listed(&Vec::from_iter(game.schedule.clone().within(turns).plies()));
            let stopped = Game { schedule, ..game.clone() };
            if random.random_bool(0.5) {
                (within, early) = (Some(turns), turns < all_turns || early);
            } else {
                (early, game) = (stopped.schedule.plies().count() < minimax.edges.len(), stopped.clone());
            }
            if early && (within.is_none() || turns < all_turns) {
                minimax = Minimax::new(&stopped);
            }
        }
        let mut position = game.start();
        loop {
            let options = Options {
                within,
                winner_only: random.random_bool(0.2),
                nodes: random.random_bool(0.2).then(|| random.random_range(0..60)),
                memory: *[0, 1 << 20].choose(random).unwrap(),
                listed: *[0, 0, 3, 2048].choose(random).unwrap(),
                relay: *[(0, 0), (1, 5), (99, 0)].choose(random).unwrap(),
                ..Options::default()
            };
            winners.push(check(&game, &mut position, &options, &mut minimax, early));
            if minimax.ended(&position).is_some() {
                break;
            }
            let edge = *free(&minimax, &position).choose(random).unwrap();
            position.claim(minimax.plies[position.claims().len()], edge);
        }
    }
    use Winner::{Blue, Breaker, Draw, Maker, NotWithin, Red, Unknown};
    assert!(
        [Maker, Breaker, Red, Blue, Draw, NotWithin, Unknown].iter().all(|winner| winners.contains(winner))
    );
}

#[test]
fn perfect_never_gives_ground() {
    play_perfectly(GAMES / 2, game);
}

/// Lets `Perfect` play both sides of each game against random claims.
pub fn play_perfectly(games: u64, game: fn(&mut Pcg64) -> Game) {
    let mut cases = HashSet::new();
    for seed in GAMES..GAMES + games {
        let random = &mut Pcg64::seed_from_u64(seed);
        let game = game(random);
        let mut minimax = Minimax::new(&game);
        for side in [Side::BOTH; 3].concat() {
            let (mut player, mut position) = (Perfect::new(&game, side).unwrap(), game.start());
            let bound = player.bound().map(|turns| Outcome::Maker(-(turns as i32)));
            let start = minimax.outcome(&position);
            assert_eq!(bound, Some(start).filter(|&start| side == Side::Maker && start > Outcome::Nobody));
            while minimax.ended(&position).is_none() {
                let (mover, before) = (minimax.plies[position.claims().len()], minimax.outcome(&position));
                if mover != side {
                    position.claim(mover, *free(&minimax, &position).choose(random).unwrap());
                    continue;
                }
                let chosen = player
                    .claim(&View { game: &game, position: &position, side, left: 1, opponent: None })
                    .unwrap();
                assert!(game.is_free(&position, chosen.element));
                position.claim(side, chosen.element);
                assert_eq!(minimax.outcome(&position), before, "{game:?}\n{:?}", position.claims());
                cases.insert(chosen.case.unwrap().name);
            }
        }
    }
    assert_eq!(cases, HashSet::from(["fastest", "hold", "resist", "lost"]));
}

/// With no nodes to spend, only the promise guides it.
#[test]
fn perfect_keeps_its_bound_past_its_budget() {
    let game = crate::values::game("complete:8", "hamilton-cycle");
    let (edges, mut cases) = (Vec::from_iter(game.board.edges()), HashSet::new());
    for seed in 0..30 {
        let random = &mut Pcg64::seed_from_u64(seed);
        let mut maker = Perfect::new(&game, Side::Maker).unwrap().with_nodes(0);
        let mut breaker = Perfect::new(&game, Side::Breaker).unwrap().with_nodes(seed * seed * 100);
        assert_eq!((maker.bound(), breaker.bound()), (Some(10), None));
        let mut position = game.start();
        for side in game.schedule.plies().take(20) {
            let player = if side == Side::Maker { &mut maker } else { &mut breaker };
            let chosen = player
                .claim(&View { game: &game, position: &position, side, left: 1, opponent: None })
                .unwrap();
            cases.insert(chosen.case.unwrap().name);
            let slip = *edges.choose(random).unwrap();
            let slips = side == Side::Breaker && random.random_bool(0.3) && game.is_free(&position, slip);
            position.claim(side, if slips { slip } else { chosen.element });
        }
        let solution = solve(&game, &position, &Options::default()).unwrap();
        assert!(
            solution.best_move.is_none() && solution.moves.is_some_and(|moves| moves <= 10),
            "seed {seed}"
        );
    }
    assert!(cases.contains("win") && cases.contains("guess"));
}

/// Maker is given some edges in her first turn, so the solver just says whether they hold a winning set.
#[test]
fn the_listed_sets_are_those_of_the_definition() {
    for seed in 0..120 {
        let random = &mut Pcg64::seed_from_u64(seed);
        let n = random.random_range(6..=7);
        let board = graph(random, n, 14);
        let (goal, edges) = (
            if seed % 4 == 0 { Goal::KConnected(2 + seed as usize % 8 / 4) } else { goal(random, n) },
            board.edges().to_vec(),
        );
        let winning = winning(&goal, n, &edges);
        let schedule = Schedule::new(Side::Maker, BySide::new(14, 1));
        let game = Game { board: board.into(), goal, rules: Rules::MakerBreaker, schedule };
        let (mut position, mut order, mut set) = (game.start(), Vec::from_iter(0..edges.len()), 0);
        order.shuffle(random);
        for next in order {
            position.claim(Side::Maker, edges[next]);
            set |= 1 << next;
            let options = Options { listed: seed as usize % 3 * 1000, ..Options::default() };
            let solution = solve(&game, &position, &options).unwrap();
            assert_eq!(
                solution.winner == Winner::Maker && solution.best_move.is_none(),
                winning[set],
                "{game:?} {set:b}"
            );
        }
    }
}
