//! The plain search against the definitions of its rules.

use std::sync::Arc;

use posgame_game::{
    BySide, Game, Goal, Hypergraph, NamedGame, Position, Referee, Rules, Schedule, Side, Winner, play,
};
use posgame_graphs::{Edge, Graph, Stored};
use posgame_solver::{Options, PlainPlayer, PlainSolver};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::turn_minimax::Minimax;

const OTHER_RULES: &[Rules] = Rules::ALL.split_at(2).1;

fn under_random_rules(game: Game, rules: Rules, random: &mut Pcg64) -> Game {
    let mut bias = BySide::from_fn(|_| *[1, 1, 1, 2, 2, 3, 12].choose(random).unwrap());
    let mut first = *Side::BOTH.choose(random).unwrap();
    if rules.has_offers() {
        (bias[Side::Maker], first) = (1, Side::Maker);
    }
    Game { rules, schedule: Schedule::new(first, bias), ..game }
}

fn random_hypergraph(random: &mut Pcg64) -> Game {
    let n = random.random_range(0..=9u32);
    let (used, step) = (n - random.random_range(0..=n.min(2)) / 2, random.random_range(1..=n.max(1)));
    let sets = |random: &mut Pcg64| {
        let size = random.random_range(2..=4);
        let mut sets = Vec::from_iter((0..random.random_range(0..8)).map(|_| {
            let size = if random.random_bool(0.02) { random.random_range(0..2) } else { size };
            Vec::from_iter((0..size.min(used)).map(|_| random.random_range(0..used)))
        }));
        // Some boards have a cyclic symmetry.
        if used > 0 && used % step == 0 && random.random_bool(0.5) {
            let turned = |set: &Vec<u32>, by| set.iter().map(|v| (v + by * step) % used).collect();
            sets =
                sets.iter().take(2).flat_map(|set| (0..used / step).map(move |by| turned(set, by))).collect();
        }
        sets
    };
    let (hers, his, density) = (sets(random), sets(random), *[0.0, 0.0, 0.0, 0.15].choose(random).unwrap());
    let stones =
        (0..n).map(|_| random.random_bool(density).then(|| *Side::BOTH.choose(random).unwrap())).collect();
    let hypergraph = Hypergraph::with(stones, hers, random.random_bool(0.2).then_some(his));
    Game::of_cells(Goal::Sets(Arc::new(hypergraph)), Rules::Avoidance)
}

fn random_graph_game(random: &mut Pcg64) -> Game {
    let (n, density) = (random.random_range(3..=5), *[0.7, 0.9, 1.0].choose(random).unwrap());
    let goals = [
        Goal::Connected,
        Goal::PerfectMatching,
        Goal::Clique(3),
        Goal::HamiltonCycle,
        Goal::MinDegree(1),
        Goal::Copy(Graph::Bipartite(1, 2).to_stored().unwrap()),
        Goal::Domination,
        Goal::TotalDomination,
    ];
    let goal = goals.choose(random).unwrap().clone();
    let (n, density) = if goal.is_on_cells() { (n + 3, density / 2.0) } else { (n, density) };
    let edges = Vec::from_iter(Graph::Complete(n).edges().filter(|_| random.random_bool(density)));
    Game::new(Stored::new(n, edges).into(), goal, Rules::Avoidance)
}

/// Makes one random turn or round.
fn advance(referee: &mut Referee, random: &mut Pcg64) {
    let (game, turn) = (referee.game().clone(), referee.turn().unwrap());
    let rest = referee.offer_sizes().map_or(0, |sizes| random.random_range(sizes) - 1);
    let extra = usize::from(game.rules == Rules::MonotoneAvoiderEnforcer && random.random_bool(0.3));
    let sides = std::iter::repeat_n(turn.side, turn.claims as usize + extra)
        .chain(std::iter::repeat_n(Side::Breaker, rest));
    for side in sides {
        if referee.outcome().is_none() {
            let free =
                Vec::from_iter(game.elements().filter(|&element| game.is_free(referee.position(), element)));
            referee.claim_as(side, *free.choose(random).unwrap()).unwrap();
            referee.judge();
        }
    }
}

/// The referee's verdict on `line`, played from `position`.
fn verdict(game: &Game, position: &Position, line: Vec<(Side, Edge)>) -> (Winner, usize) {
    let mut referee = Referee::new(game.clone());
    for (side, claim) in position.owners().iter().copied().zip(position.claims().iter().copied()).chain(line)
    {
        if referee.outcome().is_none() {
            referee.claim_as(side, claim).unwrap();
            referee.judge();
        }
    }
    referee.outcome().map(|outcome| (outcome.winner, outcome.moves)).expect("the line ends the play")
}

/// Compares values, bounds, lines and move values from the start and along a random play. Returns the winner.
fn compare(game: &Game, random: &mut Pcg64) -> Winner {
    let (mut minimax, mut referee) = (Minimax::new(game), Referee::new(game.clone()));
    let mut solver = PlainSolver::new(game, &Options::default()).unwrap();
    let (winner, moves) = minimax.value([0, 0], game.schedule.first() as usize, 0);
    let solution = solver.solve(&game.start());
    assert_eq!((solution.winner, solution.moves), (winner, moves), "{game:?}");

    let within = random.random_range(0..4);
    let options = Options { within: Some(within), winner_only: true, ..Options::default() };
    let early = PlainSolver::new(game, &options).unwrap().solve(&game.start());
    assert_eq!(early.at_most.is_some(), moves.is_some_and(|moves| moves <= within), "{within} {game:?}");
    assert!([winner, Winner::NotWithin].contains(&early.winner));
    assert!(moves.is_none_or(|moves| early.at_least <= moves), "{within} {game:?}");

    while referee.turn().is_some() {
        let (position, value) = (referee.position(), minimax.value_of(game, &referee));
        let solution = solver.solve(position);
        assert_eq!((solution.winner, solution.moves), value, "{game:?} {:?}", position.claims());
        let (winner, moves) = verdict(game, position, solver.line(position, &solution).unwrap());
        assert_eq!((winner, value.1.and(Some(moves))), value, "{game:?} {:?}", position.claims());
        if random.random_bool(0.2) {
            let values = solver.move_values(position).unwrap();
            let (rules, mover) = (game.rules, solver.mover(position));
            let merit = |(winner, moves): (Winner, Option<usize>)| {
                let gain =
                    i32::from(winner == rules.winner(mover)) - i32::from(winner == rules.winner(!mover));
                gain * (100 - moves.unwrap_or(0) as i32)
            };
            let best = values.iter().map(|(_, after)| merit((after.winner, after.moves))).max();
            assert_eq!(best, Some(merit(value)), "{game:?} {:?}", position.claims());
        }
        advance(&mut referee, random);
    }
    winner
}

#[test]
fn each_rule_agrees_with_minimax_on_random_hypergraphs() {
    let mut random = Pcg64::seed_from_u64(7);
    for &rules in OTHER_RULES {
        let mut winners = Vec::new();
        for _ in 0..2000 {
            let game = under_random_rules(random_hypergraph(&mut random), rules, &mut random);
            winners.push(compare(&game, &mut random));
        }
        for winner in Side::BOTH.map(|side| rules.winner(side)) {
            assert!(
                winners.iter().filter(|&&won| won == winner).count() > 150,
                "{winner:?} is rare under {rules:?}"
            );
        }
    }
}

#[test]
fn each_rule_agrees_with_minimax_on_graphs_and_hex() {
    let mut random = Pcg64::seed_from_u64(8);
    for &rules in OTHER_RULES {
        let hex = ["hex:2", "hex:3", "hex:4,2", "hex:2,4"]
            .map(|word| NamedGame::classic(word).unwrap().game().clone());
        for game in Vec::from_iter((0..80).map(|_| random_graph_game(&mut random)).chain(hex)) {
            let game = under_random_rules(game, rules, &mut random);
            let winner = compare(&game, &mut random);
            let [mut one, mut other] = [(); 2].map(|()| PlainPlayer::new(&game).unwrap());
            let played = play(&game, BySide::new(&mut one, &mut other), 99, |_, _, _| {});
            assert_eq!((played.outcome.winner, played.fault), (winner, None), "{game:?}");
        }
    }
}

#[test]
fn a_limit_leaves_the_winner_unknown() {
    let game = Game::new(Graph::Complete(9), Goal::Clique(4), Rules::Avoidance);
    let solution = PlainSolver::new(&game, &Options { nodes: Some(500), ..Options::default() })
        .unwrap()
        .solve(&game.start());
    assert_eq!((solution.winner, solution.interrupted, solution.best_move), (Winner::Unknown, true, None));
}
