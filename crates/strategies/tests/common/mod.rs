//! Seeded games, and the move counts that they must meet.

use std::collections::HashSet;
use std::sync::Arc;

use posgame_game::{BySide, Game, Goal, Played, Rules, Side, play};
use posgame_graphs::{Edge, Graph, Input, Stored, Vertex};
use posgame_strategies::{Purpose, audited, catalogue, entrant};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

pub type Reached = HashSet<(&'static str, &'static str)>;

pub struct Report {
    pub strategy: &'static str,
    pub bound: Option<usize>,
    pub played: Played,
}

/// Plays with every invariant asserted, and checks that any promise is kept.
pub fn run(game: &Game, maker: &str, breaker: &str, seed: u64, reached: &mut Reached) -> Report {
    let mut her = audited(maker, game, Side::Maker, seed).unwrap();
    let mut his = entrant(breaker, game, Side::Breaker, seed).unwrap();
    let limit = 2 * game.least_claims() + 100;
    let played = play(game, BySide::new(&mut *her.player, &mut *his.player), limit, |_, _, made| {
        reached.extend(made.case.map(|case| (case.stage, case.name)));
    });
    let context =
        format!("{} against {breaker} on {} vertices, seed {seed}", her.strategy, game.board.vertices());
    assert_eq!(played.fault, None, "{context}");
    let report = Report { strategy: her.strategy, bound: her.bound, played };
    assert!(her.bound.is_none_or(|bound| report.won_within(game, bound)), "a broken promise: {context}");
    report
}

impl Report {
    pub fn won_within(&self, game: &Game, moves: usize) -> bool {
        let Played { outcome, forfeits, .. } = &self.played;
        outcome.winner == game.rules.winner(Side::Maker)
            && outcome.moves <= moves
            && forfeits[Side::Maker].is_none()
    }
}

pub fn opponents() -> Vec<&'static str> {
    catalogue().filter(|entry| entry.role == Purpose::Opposes).map(|entry| entry.name).collect()
}

pub fn on_clique(n: usize, goal: Goal) -> Game {
    Game::new(Graph::Complete(n), goal, Rules::MakerBreaker)
}

pub fn generated(text: &str, seed: u64) -> Arc<Stored> {
    Input::load(text, seed).unwrap().graph.to_stored().unwrap()
}

/// The tree in which each vertex from 1 on hangs from `parent`, with shuffled labels.
pub fn tree(n: usize, seed: u64, mut parent: impl FnMut(usize, &mut Pcg64Mcg) -> usize) -> Arc<Stored> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut labels: Vec<Vertex> = (0..n as Vertex).collect();
    labels.shuffle(&mut rng);
    Arc::new(Stored::new(n, (1..n).map(|v| Edge::new(labels[v], labels[parent(v, &mut rng)])).collect()))
}

pub const FAMILIES: [&str; 13] = [
    "uniform",
    "degree 3",
    "degree 5",
    "binary",
    "ternary",
    "recursive",
    "comb",
    "caterpillar",
    "sparse caterpillar",
    "twig comb",
    "broom",
    "dumbbell",
    "subdivided",
];

pub fn family(name: &str, n: usize, seed: u64) -> Arc<Stored> {
    let binary = |v: usize| (v - 1) / 2;
    let spine = |legs: usize| tree(n, seed, move |v, _| (v - 1) / (legs + 1) * (legs + 1));
    let stretch = 14 + seed as usize % 40;
    match name {
        "uniform" => generated(&format!("random-tree:{n}"), seed),
        "degree 3" => generated(&format!("random-tree:{n},3"), seed),
        "degree 5" => generated(&format!("random-tree:{n},5"), seed),
        "binary" => tree(n, seed, |v, _| binary(v)),
        "ternary" => tree(n, seed, |v, _| (v - 1) / 3),
        "recursive" => tree(n, seed, |v, rng| rng.random_range(0..v)),
        "comb" => spine(1),
        "caterpillar" => spine(2),
        "sparse caterpillar" => tree(n, seed, |v, _| if v % 3 == 0 { v - 2 } else { v - 1 }),
        "twig comb" => tree(n, seed, |v, _| if v % 3 == 0 && v + 5 < n { v - 3 } else { v - 1 }),
        "broom" => tree(n, seed, |v, _| if v + stretch >= n { v - 1 } else { binary(v) }),
        "dumbbell" => {
            let far = (stretch + 2).min(n - 4);
            tree(n, seed, |v, _| {
                if v <= 3 {
                    0
                } else if v <= far {
                    v - 1
                } else {
                    far + binary(v - far)
                }
            })
        }
        "subdivided" => {
            tree(n, seed, |v, _| if v % 2 == 0 || v + 4 >= n { v - 1 } else { v.saturating_sub(1) / 4 * 2 })
        }
        _ => unreachable!(),
    }
}
