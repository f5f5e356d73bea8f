//! Seeded games on bare chains, and the gap in the paper's proof.

use std::collections::HashSet;
use std::sync::Arc;

use posgame_game::{BySide, Game, Goal, Ledger, Played, Rules, Side, play};
use posgame_graphs::{Chain, Edge, Graph, Links, Stored, Vertex};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{CASES, ChainOfCliques, Traps, split};
use crate::driver::{Driver, Terms};
use crate::matching::clique;
use crate::verify::Breach;
use crate::verify::tests::hunt;
use crate::{Purpose, catalogue, entrant};

type Reached = HashSet<(&'static str, &'static str)>;

/// One to five boards of 14 or 16 vertices, the last sometimes odd, on a graph that has only the chain's
/// edges, or those of a full chain, or all.
fn planted(seed: u64) -> (Graph, Chain) {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut sizes: Vec<usize> =
        (0..rng.random_range(1..=5u32)).map(|_| if rng.random_ratio(1, 4) { 16 } else { 14 }).collect();
    *sizes.last_mut().unwrap() += usize::from(rng.random_ratio(1, 4));
    let n = sizes.iter().sum();
    let mut labels: Vec<Vertex> = (0..n as Vertex).collect();
    labels.shuffle(&mut rng);
    let chain = Chain::from_boards(sizes.iter().map(|&size| labels.drain(..size).collect()).collect());
    let width = [Chain::PORTS, Chain::PORTS, 17, 0][rng.random_range(0..4u32) as usize];
    let mut edges = Vec::new();
    for (i, board) in chain.boards().enumerate() {
        let ports = || chain.boards().nth(i + 1).into_iter().flatten().take(width);
        for (at, &u) in board.iter().enumerate() {
            edges.extend(board[..at].iter().chain(ports()).map(|&v| Edge::new(u, v)));
        }
    }
    let graph = if width == 0 { Graph::Complete(n) } else { Stored::new(n, edges).into() };
    chain.check(&graph, Links::Ports).unwrap();
    (graph, chain)
}

/// Plays with every invariant asserted. Returns the play, her bound, and whether she was ever behind.
fn run(seed: u64, rules: Rules, reached: &mut Reached) -> (Played, usize, bool) {
    let (board, chain) = planted(seed);
    let bound = board.vertices() / 2 + ChainOfCliques::waste_per_board(rules) * chain.len();
    let game = Game::new(board, Goal::PerfectMatching, rules);
    let strategy = ChainOfCliques::new(Arc::new(chain), rules);
    let terms = Terms { name: "chain", side: Side::Maker, successor: None, recount: true, invariants: true };
    let hinders = |role| matches!(role, Purpose::Opposes | Purpose::Races);
    let names: Vec<_> = catalogue().filter(|entry| hinders(entry.role)).map(|entry| entry.name).collect();
    let name = if seed.is_multiple_of(2) { "medley" } else { names[seed as usize / 2 % names.len()] };
    let mut blue = entrant(name, &game, Side::Breaker, seed).unwrap().player;
    let (mut ledger, mut waste, mut behind) = (Ledger::new(&game.start()), BySide::new(0, 0), false);
    let played = play(
        &game,
        BySide::new(&mut Driver::new(strategy, terms), &mut *blue),
        bound,
        |position, side, made| {
            reached.extend(made.case.map(|case| (case.stage, case.name)));
            waste[side] = ledger.enter(position, side, made.element);
            behind |= waste[Side::Maker] > waste[Side::Breaker];
        },
    );
    (played, bound, behind)
}

fn she_always_wins(games: u64, rules: Rules) -> Reached {
    let mut reached = Reached::new();
    for seed in 0..games {
        let (played, bound, behind) = run(seed, rules, &mut reached);
        assert_eq!((played.fault, &played.forfeits[Side::Maker]), (None, &None), "seed {seed}");
        assert_eq!(played.outcome.winner, rules.winner(Side::Maker), "seed {seed}");
        assert!(played.outcome.moves <= bound && !(behind && rules == Rules::Strong), "seed {seed}");
    }
    reached
}

#[test]
fn red_wins_with_no_deficit_and_reaches_every_case() {
    let reached = she_always_wins(8000, Rules::Strong);
    let cases = [CASES, split::CASES, clique::CASES].concat();
    let missing: Vec<_> = cases.iter().filter(|case| !reached.contains(&(case.stage, case.name))).collect();
    assert!(missing.is_empty(), "never reached: {missing:#?}");
}

#[test]
fn maker_wins_the_weak_game() {
    she_always_wins(2000, Rules::MakerBreaker);
}

#[test]
#[ignore = "takes minutes"]
fn she_wins_in_the_long_run() {
    she_always_wins(200_000, Rules::Strong);
    she_always_wins(50_000, Rules::MakerBreaker);
}

/// What a hunt finds against Red on a complete board that is cut into three boards of this size.
fn hunted(size: Vertex, traps: Traps, invariants: bool, plays: u64) -> Option<Breach> {
    let chain = Chain::from_boards((0..3).map(|i| (i * size..(i + 1) * size).collect()).collect());
    let n = 3 * size as usize;
    let game = Game::new(Graph::Complete(n), Goal::PerfectMatching, Rules::Strong);
    let strategy = ChainOfCliques { traps, ..ChainOfCliques::new(Arc::new(chain), Rules::Strong) };
    hunt(&game, strategy, n / 2 + 12, invariants, plays)
}

#[test]
fn traps_at_the_ends_of_blues_path_lose_the_spare() {
    assert_eq!(hunted(14, Traps::Inner, true, 200), None);
    assert_eq!(
        hunted(14, Traps::Ends, true, 20_000),
        Some(Breach::Invariant("a dangerous board leaves a spare"))
    );
}

#[test]
fn boards_of_12_are_too_small() {
    assert!(matches!(hunted(12, Traps::Inner, false, 2000), Some(Breach::Forfeit(_))));
}
