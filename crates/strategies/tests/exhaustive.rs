//! The base cases of the promises, and the merged search against the plain one.

use posgame_game::{BySide, Ends, Game, Goal, Player, Rules, Schedule, Side, play};
use posgame_graphs::{Graph, Input};
use posgame_strategies::entrant;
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

/// While she pairs the vertices Breaker has no useless claim, so the search above covers no pass of his.
#[test]
fn path_wins_at_those_sizes_if_she_starts_or_claims_more() {
    for (n, p) in (10..=13).flat_map(|n| [1, 2, 3].map(|p| (n, p))) {
        // If she starts, the proof holds from 12 vertices.
        for first in Side::BOTH.into_iter().filter(|&first| p > 1 || first == Side::Maker && n < 12) {
            let game = Game { schedule: Schedule::new(first, BySide::new(p, 1)), ..path(n, Ends::One(0)) };
            assert_eq!(worst(&game, "path"), Some((n - 1).div_ceil(p as usize)), "{game:?}");
        }
    }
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

#[test]
fn biclique_wastes_no_move_with_a_vertex_to_spare() {
    for (a, b) in (1..=8).flat_map(|r| [(r, r + 1), (r + 1, r)]) {
        let game = matching(Graph::Bipartite(a, b), Rules::MakerBreaker);
        assert_eq!(worst(&game, "bipartite-matching"), Some(a.min(b)), "{a} {b}");
    }
}

/// Where no rule is promised, `auto` must find the value by search.
#[test]
fn matchings_and_paths_are_promised_in_the_fewest_moves_at_every_size() {
    let matchings = (2..=12).map(Graph::Complete).chain((1..=6).map(|r| Graph::Bipartite(r, r)));
    let paths = (2..=10).flat_map(|n| [Ends::Free, Ends::One(1)].map(|ends| path(n, ends)));
    for game in matchings.map(|board| matching(board, Rules::MakerBreaker)).chain(paths) {
        for first in Side::BOTH {
            let game = Game { schedule: Schedule::new(first, BySide::new(1, 1)), ..game.clone() };
            let value = posgame_solver::solve(&game, &game.start(), &<_>::default()).unwrap();
            assert_eq!(entrant("auto", &game, Side::Maker, 0).unwrap().bound, value.moves, "{game:?}");
        }
    }
}

/// All that two exhaustive searches of one rule must agree on.
fn findings(report: Report) -> impl PartialEq + std::fmt::Debug {
    let shortest = report.fault.as_ref().map(|fault| (fault.claims.len(), report.shortest));
    (report.holds(), shortest, report.fault.is_none().then_some((report.coverage.moves, report.unreached)))
}

/// Compares the two searches after all but the last `plies` of a play.
fn compare(game: &Game, name: &str, plies: usize, seed: u64) {
    let [mut maker, mut breaker] = [(name, Side::Maker), ("mix", Side::Breaker)]
        .map(|(name, side)| entrant(name, game, side, seed).unwrap());
    let players = BySide::<&mut dyn Player>::new(maker.player.as_mut(), breaker.player.as_mut());
    let mut opening = play(game, players, usize::MAX, |_, _, _| {}).position.claims().to_vec();
    opening.truncate(opening.len().saturating_sub(plies));
    let options = Options { opening, within: maker.bound, ..Options::default() };
    let [merged, plain] = [Mode::UpToSymmetry, Mode::EveryChoice]
        .map(|mode| findings(run(game, name, &Options { mode: Some(mode), ..options.clone() })));
    assert_eq!(merged, plain, "{name} from {:?} in {game:?}", options.opening);
}

#[test]
fn merging_changes_no_finding_on_small_boards() {
    let weak = |n| matching(Graph::Complete(n), Rules::MakerBreaker);
    let schedule = |game, first, p, q| Game { schedule: Schedule::new(first, BySide::new(p, q)), ..game };
    for (game, name, plies) in [
        (weak(5), "matching", 9),
        (weak(6), "matching", 6),
        (schedule(weak(7), Side::Maker, 1, 2), "matching", 6),
        (schedule(weak(6), Side::Breaker, 2, 1), "matching", 9),
        (matching(Graph::Complete(6), Rules::Strong), "matching", 6),
        (matching(Graph::Bipartite(5, 5), Rules::MakerBreaker), "bipartite-matching", 99),
        (path(5, Ends::One(2)), "path", 99),
        (path(5, Ends::Two(1, 4)), "path", 99),
        (copy(6, "path:3"), "grow", 9),
        (copy(6, "star:3"), "forest", 9),
    ] {
        compare(&game, name, plies, 0);
    }
}

#[test]
fn merging_changes_no_finding_in_endgames() {
    for (game, name) in [
        (matching(Graph::Complete(8), Rules::Strong), "matching"),
        (matching(Graph::Bipartite(6, 6), Rules::MakerBreaker), "bipartite-matching"),
        (matching(Graph::Bipartite(6, 6), Rules::MakerBreaker), "dense-matching"),
        (path(9, Ends::Free), "path"),
        (path(15, Ends::Two(0, 1)), "path"),
        (copy(13, "binary-tree:13"), "leaves"),
        (copy(10, "random-tree:7,3"), "grow"),
    ] {
        (0..3).for_each(|seed| compare(&game, name, 5, seed));
    }
}

#[test]
fn two_threads_find_what_one_does() {
    for (game, name, mode) in [
        (path(12, Ends::Free), "path", Mode::UpToSymmetry),
        (matching(Graph::Complete(6), Rules::MakerBreaker), "matching", Mode::EveryMove),
    ] {
        let [one, two] = [1, 2]
            .map(|threads| run(&game, name, &Options { mode: Some(mode), threads, ..Options::default() }));
        // Both threads walk the first plies, and share out the rest.
        let positions = one.coverage.positions;
        assert!((positions + 1..positions * 3 / 2).contains(&two.coverage.positions), "{one:?} {two:?}");
        assert_eq!(findings(one), findings(two));
    }
}
