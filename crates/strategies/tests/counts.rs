//! Seeded games against every opponent. The ignored tests are the long runs that the docs report.

mod common;

use std::collections::BTreeMap;
use std::sync::Arc;

use common::{FAMILIES, Reached, family, generated, on_clique, opponents, run, tree};
use posgame_game::{BySide, Ends, Game, Goal, Rules, Schedule, Side, Winner};
use posgame_graphs::{Adjacency, Edge, Graph, Stored, Vertex};
use posgame_strategies::{cases, entrant};

/// The moves that a tree's ending may waste, if the tree has the reserve from which no miss is known.
/// It reads the tree in its own plain way.
fn allowed_waste(tree: &Stored, strategy: &str) -> Option<usize> {
    let degree = |v: Vertex| tree.neighbours(v).len();
    let walk = |from: Vertex, next: Vertex| {
        let mut path = vec![from, next];
        while let [.., last, at] = path[..]
            && degree(at) == 2
        {
            path.push(*tree.neighbours(at).iter().find(|&&w| w != last).unwrap());
        }
        path
    };
    let ends = (0..tree.vertices() as Vertex).filter(|&v| degree(v) != 2);
    let paths: Vec<_> = ends.flat_map(|v| tree.neighbours(v).iter().map(move |&w| walk(v, w))).collect();
    let pendant = || paths.iter().filter(|path| degree(path[0]) == 1);
    let distinct =
        |at: usize| pendant().filter_map(|path| path.get(at)).collect::<std::collections::HashSet<_>>().len();
    let longest = pendant().map(|path| path.len() - 1).max().unwrap();
    match strategy {
        "pendant-path" => (longest >= 17).then_some(0),
        // The 5-path and its holder may each cost one twig holder.
        "twigs" => (longest >= 5 && distinct(2) >= 6 + 1 + usize::from(longest == 5)).then_some(0),
        "bare-path" => paths.iter().any(|path| path.len() - 2 >= 18).then_some(1),
        "leaves" => (distinct(1) >= 8).then_some(2),
        _ => None,
    }
}

/// Plays `games` trees, with sizes spread evenly on a log scale, and returns the games that miss their count.
fn sweep_trees(games: u64, sizes: [f64; 2], reached: &mut Reached) -> Vec<String> {
    let (opponents, mut misses, mut counted) = (opponents(), Vec::new(), BTreeMap::new());
    for seed in 0..games {
        let n = (sizes[0] * (sizes[1] / sizes[0]).powf((seed as f64 * 0.618_033_988_7).fract())) as usize;
        let name = FAMILIES[seed as usize % FAMILIES.len()];
        let (target, opponent) = (family(name, n, seed), opponents[seed as usize % opponents.len()]);
        let game = on_clique(n, Goal::Copy(target.clone()));
        // Besides `auto`, every ending takes its turn wherever it applies.
        let asked = ["auto", "auto", "auto", "leaves", "auto", "twigs", "bare-path"][seed as usize % 7];
        let asked = if allowed_waste(&target, asked).is_some() { asked } else { "auto" };
        let report = run(&game, asked, opponent, seed, reached);
        if let Some(waste) = allowed_waste(&target, report.strategy) {
            *counted.entry(report.strategy).or_insert(0) += 1;
            if !report.won_within(&game, n - 1 + waste) {
                let forfeit = &report.played.forfeits[Side::Maker];
                misses.push(format!("{name} on {n} against {opponent}, seed {seed}: {forfeit:?}"));
            }
        }
    }
    println!("games that had a count to meet: {counted:?}");
    assert!(counted.values().sum::<u64>() > games * 3 / 4);
    misses
}

/// K_{r,r} less `layers` disjoint perfect matchings, and less `extra` further disjoint edges.
fn nearly_complete(r: Vertex, layers: Vertex, extra: Vertex) -> Graph {
    let pairs = (0..r).flat_map(|u| (0..r).map(move |shift| (u, shift)));
    let kept = pairs.filter(|&(u, shift)| shift > layers || (shift == layers && u >= extra));
    Stored::new(2 * r as usize, kept.map(|(u, shift)| Edge::new(2 * u, 2 * ((u + shift) % r) + 1)).collect())
        .into()
}

/// Games other than spanning trees on about `n` vertices, each with its strategy and count.
fn other_games(n: usize, seed: u64) -> Vec<(Game, &'static str, usize)> {
    let (r, matching) = (n / 2, |board| Game::new(board, Goal::PerfectMatching, Rules::MakerBreaker));
    let strong = Game { rules: Rules::Strong, ..matching(Graph::Complete(n)) };
    let small = family(FAMILIES[seed as usize % FAMILIES.len()], n, seed);
    let delta = small.degrees().into_iter().max().unwrap().max(3) as usize;
    let roomy = |spare| on_clique(n + spare, Goal::Copy(small.clone()));
    vec![
        (on_clique(n, Goal::HamiltonPath(Ends::Free)), "path", n - 1),
        (on_clique(n, Goal::HamiltonPath(Ends::One(7))), "path", n - 1),
        (on_clique(n, Goal::HamiltonPath(Ends::Two(9, 4))), "path", n),
        (on_clique(n, Goal::HamiltonCycle), "cycle", n + 1),
        (matching(Graph::Complete(n)), "matching", r + 1 - n % 2),
        (Game::new(strong.board, strong.goal, strong.rules), "matching", r + 2 * (1 - n % 2)),
        (matching(Graph::Bipartite(r, r)), "bipartite-matching", r + 1),
        (matching(Graph::Bipartite(r + 1, r)), "bipartite-matching", r),
        (
            matching(nearly_complete(r as Vertex, 1, (r * (r - 1) / 30 - 2).min(r) as Vertex)),
            "dense-matching",
            r + 2,
        ),
        (roomy((delta + 1).pow(2)), "forest", n - 1),
        (roomy(delta + (delta - 1) * (delta - 2) / 2), "grow", n - 1),
    ]
}

fn sweep_others(rounds: u64, sizes: [usize; 2], reached: &mut Reached) -> Vec<String> {
    let (opponents, mut misses) = (opponents(), Vec::new());
    for seed in 0..rounds {
        let (n, opponent) = (
            sizes[0] + seed as usize * 3 % (sizes[1] - sizes[0]),
            opponents[seed as usize % opponents.len()],
        );
        for (game, strategy, moves) in other_games(n, seed) {
            let report = run(&game, "auto", opponent, seed, reached);
            assert_eq!(report.strategy, strategy);
            if !report.won_within(&game, moves) {
                misses.push(format!("{strategy} on {n} against {opponent}, seed {seed}"));
            }
        }
    }
    misses
}

#[test]
fn counts_are_met_and_every_case_is_reached() {
    let mut reached = Reached::new();
    assert_eq!(sweep_trees(20_000, [30.0, 400.0], &mut reached), [""; 0]);
    assert_eq!(sweep_others(1000, [18, 95], &mut reached), [""; 0]);
    let stages = ["GROW", "TWIGS", "MATCH", "Theorem 2.1", "PATH", "CLIQUE", "BICLIQUE", "opponent"];
    let missing: Vec<_> = cases()
        .filter(|case| stages.contains(&case.stage))
        .filter(|case| !reached.contains(&(case.stage, case.name)))
        .collect();
    assert!(missing.is_empty(), "never reached: {missing:#?}");
}

#[test]
#[ignore = "takes minutes"]
fn counts_are_met_in_the_long_run() {
    let mut misses = sweep_trees(120_000, [30.0, 10_000.0], &mut Reached::new());
    misses.extend(sweep_trees(200_000, [30.0, 100.0], &mut Reached::new()));
    misses.extend(sweep_others(10_000, [18, 121], &mut Reached::new()));
    assert_eq!(misses, [""; 0]);
}

/// Finds the least `n` from `from` on at which `auto` promises `waste` with `strategy`, and plays there.
fn play_where_the_guarantee_starts(
    from: usize,
    target: impl Fn(usize) -> Arc<Stored>,
    strategy: &str,
    waste: usize,
    seeds: u64,
) -> usize {
    let promised = |&n: &usize| {
        let maker = entrant("auto", &on_clique(n, Goal::Copy(target(n))), Side::Maker, 0).unwrap();
        (maker.strategy, maker.bound) == (strategy, Some(n - 1 + waste))
    };
    let n = (from..).find(promised).unwrap();
    assert!(n > from, "the search must start below the guarantee");
    let game = on_clique(n, Goal::Copy(target(n)));
    for (opponent, seed) in
        opponents().into_iter().flat_map(|opponent| (0..seeds).map(move |seed| (opponent, seed)))
    {
        assert!(run(&game, "auto", opponent, seed, &mut Reached::new()).bound.is_some());
    }
    n
}

fn guarantees_start(seeds: u64) {
    let binary = |v: usize| (v - 1) / 2;
    let start = |from, target: &dyn Fn(usize) -> Arc<Stored>, strategy, waste| {
        play_where_the_guarantee_starts(from, target, strategy, waste, seeds)
    };
    let starts = [(900, "binary", "leaves", 2), (250, "comb", "leaves", 2), (950, "twig comb", "twigs", 0)]
        .map(|(from, name, strategy, waste)| start(from, &|n| family(name, n, 0), strategy, waste));
    assert_eq!(starts, [924, 280, 999]);
    // Δ(Δ - 1) + 13 = 19 vertices hang from vertex 30 of a binary tree.
    assert_eq!(
        start(45, &|n| tree(n, 0, |v, _| if v > 31 { v - 1 } else { binary(v) }), "pendant-path", 0),
        49
    );
    // Δ(Δ + 1) + 13 = 25 inner vertices lie between two vertices with two leaves each.
    let dumbbell = |n: usize| tree(n, 0, |v, _| if v <= 3 { 0 } else { (v - 1).min(n - 3) });
    assert_eq!(start(25, &dumbbell, "bare-path", 1), 31);
}

#[test]
fn promises_hold_where_they_start() {
    guarantees_start(2);
}

#[test]
#[ignore = "takes minutes"]
fn promises_hold_where_they_start_in_the_long_run() {
    guarantees_start(200);
    // Uniform trees get the promise of n + 1 from about 2,500 vertices, and that of n - 1 from about 60,000, as Δ varies.
    for (n, maker, waste) in [(4000, "leaves", 2), (200_000, "auto", 0)] {
        for (seed, opponent) in (0..).zip(opponents()) {
            let game = on_clique(n, Goal::Copy(family("uniform", n, seed)));
            assert!(
                run(&game, maker, opponent, seed, &mut Reached::new())
                    .bound
                    .is_some_and(|bound| bound < n + waste)
            );
        }
    }
}

#[test]
fn auto_as_breaker_forces_the_extra_moves() {
    let matching = |board| Game::new(board, Goal::PerfectMatching, Rules::MakerBreaker);
    for seed in 0..5 {
        let forced = [
            (on_clique(60, Goal::HamiltonCycle), 61),
            (on_clique(60, Goal::HamiltonPath(Ends::Two(0, 1))), 60),
            (matching(Graph::Complete(60)), 31),
            (matching(Graph::Bipartite(30, 30)), 31),
            (on_clique(63, Goal::Copy(generated("binary-tree:63", 0))), 64),
            (on_clique(1023, Goal::Copy(generated("binary-tree:1023", 0))), 1024),
            (on_clique(100, Goal::Copy(tree(100, seed, |v, _| (v.max(2) - 2) / 2))), 101),
        ];
        for (game, moves) in forced {
            let outcome = run(&game, "auto", "auto", seed, &mut Reached::new()).played.outcome;
            assert_eq!((outcome.winner, outcome.moves), (Winner::Maker, moves));
        }
    }
}

#[test]
fn forests_with_little_room_use_the_endings() {
    for seed in 0..300 {
        let (n, opponents) = (60 + seed as usize, opponents());
        let whole = family(FAMILIES[seed as usize % FAMILIES.len()], n, seed);
        // Dropping edges leaves small trees, single edges and isolated vertices.
        let edges: Vec<Edge> = whole
            .edges()
            .iter()
            .enumerate()
            .filter(|(i, _)| i % (5 + seed as usize % 20) != 0)
            .map(|(_, &e)| e)
            .collect();
        let (size, game) =
            (edges.len(), on_clique(n + seed as usize % 3, Goal::Copy(Arc::new(Stored::new(n, edges)))));
        let report =
            run(&game, "auto", opponents[seed as usize % opponents.len()], seed, &mut Reached::new());
        assert!(report.won_within(&game, size + 2), "seed {seed}: {:?}", report.played.forfeits);
    }
}

#[test]
fn a_small_reserve_gives_way_to_spare_vertices() {
    for (n, target) in [(14, "binary-tree:11"), (40, "star:18")] {
        let game = on_clique(n, Goal::Copy(generated(target, 0)));
        let report = run(&game, "auto", "auto", 0, &mut Reached::new());
        assert!(report.won_within(&game, game.least_claims()), "{target}");
    }
}

#[test]
fn dense_matching_is_promised_from_its_smallest_boards() {
    for (r, layers, extra) in [(6, 0, 5), (7, 1, 0)] {
        let game = Game::new(nearly_complete(r, layers, extra), Goal::PerfectMatching, Rules::MakerBreaker);
        for opponent in opponents() {
            assert_eq!(run(&game, "auto", opponent, 0, &mut Reached::new()).bound, Some(r as usize + 2));
        }
    }
}

#[test]
fn red_races_for_a_spanning_cycle_under_any_name() {
    let game = Game::new(Graph::Complete(30), Goal::Copy(generated("cycle:30", 0)), Rules::Strong);
    assert!(run(&game, "auto", "race", 0, &mut Reached::new()).won_within(&game, 32));
}

#[test]
fn a_target_with_a_cycle_is_never_taken_for_a_forest() {
    // A long cycle with a pendant path or a chord-like branch, and a separate edge to make up the count.
    for extra in [[0, 100], [50, 100]] {
        let ring = (0..100).map(|v| [v, (v + 1) % 100]);
        let tail = (100..130).map(|v| [v, v + 1]);
        let edges = ring.chain(tail).chain([extra, [25, 131], [132, 133]]).map(Edge::from).collect();
        for n in [134, 1000] {
            let game = on_clique(n, Goal::Copy(Arc::new(Stored::new(134, Vec::clone(&edges)))));
            assert_eq!(entrant("auto", &game, Side::Maker, 0).unwrap().strategy, "builder");
            for name in ["pendant-path", "bare-path", "leaves", "twigs", "forest", "grow"] {
                assert!(entrant(name, &game, Side::Maker, 0).is_err(), "{name}");
            }
        }
    }
}

#[test]
fn a_promise_depends_on_the_bias_and_the_rules() {
    let bound = |goal: Goal, rules, first, bias: [u32; 2]| {
        let schedule = Schedule::new(first, BySide::new(bias[0], bias[1]));
        let game = Game { board: Graph::Complete(100), goal, rules, schedule };
        opponents()
            .into_iter()
            .map(|opponent| run(&game, "auto", opponent, 1, &mut Reached::new()).bound)
            .max()
            .unwrap()
    };
    let path = || Goal::HamiltonPath(Ends::Free);
    assert_eq!(bound(path(), Rules::MakerBreaker, Side::Maker, [1, 1]), Some(99));
    assert_eq!(bound(path(), Rules::MakerBreaker, Side::Breaker, [4, 1]), Some(25));
    assert_eq!(bound(path(), Rules::MakerBreaker, Side::Breaker, [2, 2]), None);
    assert_eq!(bound(path(), Rules::Strong, Side::Maker, [1, 1]), Some(99));
    assert_eq!(bound(path(), Rules::Strong, Side::Breaker, [1, 1]), None);
    assert_eq!(bound(Goal::HamiltonCycle, Rules::Strong, Side::Maker, [1, 1]), None);
    assert_eq!(bound(Goal::Connected, Rules::MakerBreaker, Side::Breaker, [1, 1]), Some(99));
    assert_eq!(
        bound(Goal::Copy(generated("cycle:50", 0)), Rules::MakerBreaker, Side::Breaker, [1, 1]),
        Some(51)
    );
}

#[test]
fn a_listed_schedule_gets_no_promise() {
    let plies = [vec![Side::Maker; 50], [Side::Breaker, Side::Maker].repeat(100)].concat();
    let game = Game { schedule: Schedule::listed(&plies), ..on_clique(100, Goal::HamiltonPath(Ends::Free)) };
    assert_eq!(entrant("path", &game, Side::Maker, 0).unwrap().bound, None);
}

#[test]
fn a_named_strategy_forfeits_and_auto_plays_on() {
    let (mut forfeits, mut handovers) = (0, 0);
    for seed in 0..300 {
        let game = on_clique(11, Goal::HamiltonCycle);
        let named = run(&game, "cycle", "mix", seed, &mut Reached::new()).played;
        if let Some(forfeit) = &named.forfeits[Side::Maker] {
            assert!(forfeit.case.starts_with("PATH") && forfeit.successor.is_none());
            assert_eq!(named.outcome.winner, Winner::Breaker);
            let auto = run(&game, "auto", "mix", seed, &mut Reached::new()).played;
            assert_eq!(auto.forfeits[Side::Maker].as_ref().unwrap().successor.as_deref(), Some("builder"));
            forfeits += 1;
            handovers += usize::from(auto.outcome.winner == Winner::Maker);
        }
    }
    assert!(forfeits > 0 && 2 * handovers > forfeits, "{handovers} of {forfeits}");
}

/// Returns the games in which Red does not finish a Hamilton cycle first, and those in which she needs more
/// than n + 2 moves.
fn race_for_a_cycle(games: u64, sizes: [usize; 2], reached: &mut Reached) -> [usize; 2] {
    let mut blues = opponents();
    blues.extend(["race"; 4]);
    let (mut lost, mut slow) = (0, 0);
    for seed in 0..games {
        let n = sizes[0] + seed as usize / blues.len() % (sizes[1] - sizes[0]);
        let game = Game::new(Graph::Complete(n), Goal::HamiltonCycle, Rules::Strong);
        let report = run(&game, "auto", blues[seed as usize % blues.len()], seed, reached);
        assert_eq!((report.strategy, report.bound), ("strong-cycle", None));
        lost += usize::from(report.played.outcome.winner != Winner::Red);
        slow += usize::from(!report.won_within(&game, n + 2));
    }
    [lost, slow]
}

#[test]
fn red_races_for_a_hamilton_cycle() {
    let mut reached = Reached::new();
    assert_eq!(race_for_a_cycle(1000, [20, 70], &mut reached), [0, 0]);
    assert!(
        cases()
            .filter(|case| case.stage == "strong CYCLE")
            .all(|case| reached.contains(&(case.stage, case.name)))
    );
}

#[test]
#[ignore = "takes minutes"]
fn red_races_for_a_hamilton_cycle_in_the_long_run() {
    for sizes in [[9, 14], [14, 20], [20, 120]] {
        println!("{sizes:?}: lost and slow: {:?}", race_for_a_cycle(20_000, sizes, &mut Reached::new()));
    }
}
