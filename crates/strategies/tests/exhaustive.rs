//! The base cases of the promises, and the merged search against the plain one.

use posgame_game::{BySide, Ends, Game, Goal, Rules, Schedule, Side};
use posgame_graphs::{Graph, Input};
use posgame_strategies::verify::{Candidate, Mode, Options, Report, verify};

fn run(game: &Game, name: &str, options: &Options) -> Report {
    let mut candidate = Candidate::named(name, game, Side::Maker, 0).unwrap();
    verify(game, &mut candidate, options).unwrap()
}

/// Her worst case against every line, with every choice of the rule, unless she can lose.
fn worst(game: &Game, name: &str) -> Option<usize> {
    let report = run(game, name, &Options { mode: Some(Mode::UpToSymmetry), ..Options::default() });
    report.coverage.moves.filter(|_| report.holds().unwrap())
}

fn matching(board: Graph, rules: Rules) -> Game {
    Game::new(board, Goal::PerfectMatching, rules)
}

fn path(n: usize, ends: Ends) -> Game {
    Game::new(Graph::Complete(n), Goal::HamiltonPath(ends), Rules::MakerBreaker)
}

fn copy(n: usize, target: &str) -> Game {
    let target = Input::load(target, 1).unwrap().graph.to_stored().unwrap();
    Game::new(Graph::Complete(n), Goal::Copy(target), Rules::MakerBreaker)
}

#[test]
fn path_with_one_fixed_end_wins_from_10_vertices_to_where_its_proof_starts() {
    let worst = [9, 10, 11, 12, 13].map(|n| worst(&path(n, Ends::One(0)), "path"));
    assert_eq!(worst, [None, Some(9), Some(10), Some(11), Some(12)]);
}

#[test]
fn clique_wins_the_weak_game() {
    for n in 3..=20 {
        let expected = (n != 4).then_some(n / 2 + 1 - n % 2);
        assert_eq!(worst(&matching(Graph::Complete(n), Rules::MakerBreaker), "matching"), expected, "{n}");
    }
}

#[test]
fn clique_wins_the_strong_game() {
    for n in [3, 5, 6, 7, 8, 9, 10] {
        let expected = n / 2 + 2 * (1 - n % 2);
        assert_eq!(worst(&matching(Graph::Complete(n), Rules::Strong), "matching"), Some(expected), "{n}");
    }
}

#[test]
fn biclique_wins_from_6_vertices_a_side() {
    for r in 5..=10 {
        let game = matching(Graph::Bipartite(r, r), Rules::MakerBreaker);
        assert_eq!(worst(&game, "bipartite-matching"), (r > 5).then_some(r + 1), "{r}");
    }
}

/// All that two exhaustive searches of one rule must agree on.
fn findings(report: Report) -> impl PartialEq + std::fmt::Debug {
    let shortest = report.fault.as_ref().map(|fault| (fault.claims.len(), report.shortest));
    (report.holds(), shortest, report.fault.is_none().then_some((report.coverage.moves, report.unreached)))
}

#[test]
fn merging_changes_no_finding() {
    let weak = |n| matching(Graph::Complete(n), Rules::MakerBreaker);
    let schedule =
        |game: Game, first, p, q| Game { schedule: Schedule::new(first, BySide::new(p, q)), ..game };
    let games = [
        (weak(5), "matching"),
        (weak(6), "matching"),
        (weak(7), "matching"),
        (schedule(weak(7), Side::Maker, 1, 2), "matching"),
        (schedule(weak(8), Side::Breaker, 2, 1), "matching"),
        (matching(Graph::Complete(6), Rules::Strong), "matching"),
        (schedule(matching(Graph::Complete(6), Rules::Strong), Side::Breaker, 1, 1), "matching"),
        (matching(Graph::Bipartite(5, 5), Rules::MakerBreaker), "bipartite-matching"),
        (matching(Graph::Bipartite(4, 4), Rules::MakerBreaker), "dense-matching"),
        (path(5, Ends::One(2)), "path"),
        (path(6, Ends::Free), "path"),
        (schedule(path(7, Ends::Free), Side::Maker, 2, 1), "path"),
        (path(6, Ends::Two(1, 4)), "path"),
        (copy(7, "path:4"), "grow"),
        (copy(7, "star:4"), "forest"),
        (copy(6, "binary-tree:6"), "leaves"),
    ];
    for (index, (game, name)) in games.iter().enumerate() {
        let [merged, plain] = [Mode::UpToSymmetry, Mode::EveryChoice]
            .map(|mode| findings(run(game, name, &Options { mode: Some(mode), ..Options::default() })));
        assert_eq!(merged, plain, "game {index}");
    }
}

#[test]
fn two_threads_find_what_one_does() {
    for (game, name, mode) in [
        (path(12, Ends::Free), "path", Mode::UpToSymmetry),
        (matching(Graph::Complete(7), Rules::MakerBreaker), "matching", Mode::EveryChoice),
    ] {
        let [one, two] = [1, 2]
            .map(|threads| run(&game, name, &Options { mode: Some(mode), threads, ..Options::default() }));
        // Both threads walk the first plies, and share out the rest.
        let positions = one.coverage.positions;
        assert!((positions..positions * 3 / 2).contains(&two.coverage.positions), "{one:?} {two:?}");
        assert_eq!(findings(one), findings(two));
    }
}
