//! Domination and connection games.

use std::collections::HashMap;
use std::sync::Arc;

use posgame_game::{BySide, Connection, Game, Goal, NamedGame, Rules, Schedule, Side, Winner};
use posgame_graphs::{Edge, Input, Vertex};
use posgame_proof::{Entry, Error, Flaw, Header, check};
use posgame_solver::{Options, Solver, TooLarge, solve};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::cells::proved;
use crate::proofs::{describe, forge};
use crate::random_games::{graph, play_perfectly, solve_along_random_plays};

fn conventions(random: &mut Pcg64, game: Game) -> Game {
    let (p, q) = *[(1, 1), (1, 1), (1, 1), (1, 1), (1, 2), (2, 1), (2, 2), (1, 3)].choose(random).unwrap();
    let schedule = Schedule::new(*Side::BOTH.choose(random).unwrap(), BySide::new(p, q));
    Game {
        rules: *[Rules::MakerBreaker, Rules::MakerBreaker, Rules::Strong].choose(random).unwrap(),
        schedule,
        ..game
    }
}

fn domination_on(random: &mut Pcg64, n: usize) -> Game {
    let edges = random.random_range(n * 2 / 3..=2 * n);
    let goal = [Goal::Domination, Goal::TotalDomination].choose(random).unwrap().clone();
    let game = Game::new(graph(random, n, edges).into(), goal, Rules::MakerBreaker);
    conventions(random, game)
}

fn domination(random: &mut Pcg64) -> Game {
    let n = *[1, 2, 3, 5, 6, 7, 7, 8, 8, 9, 9].choose(random).unwrap();
    domination_on(random, n)
}

fn hex(word: &str) -> Game {
    NamedGame::classic(word).unwrap().game().clone()
}

/// A Hex board or a random graph, with stones on all but at most `free` cells.
fn connection_on(random: &mut Pcg64, free: usize) -> Game {
    let (n, edges) = if random.random_bool(0.5) {
        let [m, n] = [(); 2].map(|()| random.random_range(1..=free.isqrt() + 1));
        let Goal::Connection(board) = hex(&format!("hex:{m},{n}")).goal else { unreachable!("Hex is one") };
        (m * n, board.graph().edges().to_vec())
    } else {
        let n = random.random_range(free / 2..free + 3);
        let count = random.random_range(n..3 * n);
        let mut edges = graph(random, n + 2, count).edges().to_vec();
        edges.retain(|&edge| edge != Edge::new(n as Vertex, n as Vertex + 1) || random.random_bool(0.1));
        (n, edges)
    };
    let mut stones = vec![None; n];
    while stones.iter().filter(|stone| stone.is_none()).count() > free || random.random_bool(0.2) {
        stones[random.random_range(0..n)] = Side::BOTH.choose(random).copied();
    }
    let goal = Goal::Connection(Arc::new(Connection::new(stones, edges, Default::default())));
    conventions(random, Game::of_cells(goal, Rules::MakerBreaker))
}

fn connection(random: &mut Pcg64) -> Game {
    connection_on(random, 9)
}

/// `game` with one edge more or less.
pub fn altered(game: &Game, random: &mut Pcg64) -> Game {
    let mut toggled = |mut edges: Vec<Edge>, n: usize| {
        let pair = graph(random, n, 1).edges().first().copied();
        edges.sort();
        match pair.map(|pair| (pair, edges.binary_search(&pair))) {
            Some((_, Ok(index))) => drop(edges.remove(index)),
            Some((pair, Err(index))) => edges.insert(index, pair),
            None => {}
        }
        edges
    };
    let n = game.board.vertices();
    if let Goal::Connection(board) = &game.goal {
        let edges = toggled(board.graph().edges().to_vec(), n + 2);
        let board = Connection::new(board.stones().to_vec(), edges, Default::default());
        return Game { goal: Goal::Connection(Arc::new(board)), ..game.clone() };
    }
    Game {
        board: posgame_graphs::Stored::new(n, toggled(game.board.edges().collect(), n)).into(),
        ..game.clone()
    }
}

/// The turns that Staller needs in all, once the two sides have these vertices.
fn staller(game: &Game, [hers, his]: [u32; 2], known: &mut HashMap<[u32; 2], usize>) -> usize {
    let (n, closed) = (game.board.vertices() as Vertex, matches!(game.goal, Goal::Domination));
    let plies = Vec::from_iter(game.schedule.plies().take((hers | his).count_ones() as usize + 1));
    let (&mover, played) = plies.split_last().unwrap();
    if (0..n).any(|v| game.board.neighbours(v).chain(closed.then_some(v)).all(|w| his >> w & 1 == 1)) {
        return played.chunk_by(Side::eq).filter(|turn| turn[0] == Side::Breaker).count();
    }
    if let Some(&turns) = known.get(&[hers, his]) {
        return turns;
    }
    let free = (0..n).map(|v| 1 << v).filter(|bit| (hers | his) & bit == 0);
    let turns = match mover {
        Side::Maker => free.map(|bit| staller(game, [hers | bit, his], known)).max(),
        Side::Breaker => free.map(|bit| staller(game, [hers, his | bit], known)).min(),
    };
    *known.entry([hers, his]).or_insert(turns.unwrap_or(usize::MAX))
}

/// Staller's fewest turns from the start, if he wins.
pub fn staller_turns(game: &Game) -> Option<usize> {
    Some(staller(game, [0, 0], &mut HashMap::new())).filter(|&turns| turns < usize::MAX)
}

#[test]
fn solve_agrees_with_minimax() {
    solve_along_random_plays(1500, domination);
    solve_along_random_plays(1500, connection);
}

#[test]
fn perfect_never_gives_ground() {
    play_perfectly(200, domination);
    play_perfectly(200, connection);
}

#[test]
fn no_false_statement_is_confirmed() {
    forge(domination);
    forge(connection);
}

#[test]
fn staller_wins_as_fast_as_minimax_says() {
    let mut values = Vec::new();
    for seed in 0..1000 {
        let game = Game { rules: Rules::MakerBreaker, ..domination(&mut Pcg64::seed_from_u64(seed)) };
        let (solution, turns) = (proved(&game, &Options::default()), staller_turns(&game));
        assert_eq!(solution.breaker_moves, turns, "{game:?}");
        if let Some(turns) = turns {
            let line =
                Solver::new(&game, &Options::default()).unwrap().line(&game.start(), &solution).unwrap();
            let plies = Vec::from_iter(game.schedule.plies().take(line.len()));
            assert_eq!(
                plies.chunk_by(Side::eq).filter(|turn| turn[0] == Side::Breaker).count(),
                turns,
                "{game:?}"
            );
            values.push(turns);
        }
    }
    assert!((0..5).all(|turns| values.contains(&turns)));
}

/// The checker, which lists the sets by itself, is the reference.
#[test]
fn larger_games_have_proofs() {
    for seed in 0..200 {
        let random = &mut Pcg64::seed_from_u64(seed);
        let options = Options { winner_only: seed % 2 == 0, ..Options::default() };
        proved(&domination_on(random, 14), &options);
        proved(&connection_on(random, 18), &options);
    }
}

/// Gledel, Iršič and Klavžar: Dominator needs floor(n/2) moves on a cycle, whoever starts.
#[test]
fn cycles_take_half_their_vertices() {
    for (n, first) in (3..=15).flat_map(|n| Side::BOTH.map(|first| (n, first))) {
        let board = Input::load(&format!("cycle:{n}"), 0).unwrap().graph;
        let schedule = Schedule::new(first, BySide::new(1, 1));
        let game = Game { schedule, ..Game::new(board, Goal::Domination, Rules::MakerBreaker) };
        assert_eq!(proved(&game, &Options::default()).moves, Some(n / 2), "{n}");
    }
}

/// The starter wins a square board, and the side with the nearer borders any other.
#[test]
fn empty_hex_boards_have_their_known_winners() {
    for (m, n, first) in
        (1..=5).flat_map(|m| (1..=4).flat_map(move |n| Side::BOTH.map(|first| (m, n, first))))
    {
        let game = Game { schedule: Schedule::new(first, BySide::new(1, 1)), ..hex(&format!("hex:{m},{n}")) };
        let winner = if m > n || m == n && first == Side::Maker { Winner::Maker } else { Winner::Breaker };
        assert_eq!(proved(&game, &Options::default()).winner, winner, "{m} by {n}, {first:?} first");
    }
}

#[test]
fn only_cells_on_a_short_chain_count_against_the_limit() {
    let game = hex("hex:19");
    assert_eq!(solve(&game, &game.start(), &Options::default()), Err(TooLarge::Cells));
    assert_eq!(proved(&game, &Options { within: Some(18), ..Options::default() }).winner, Winner::NotWithin);
}

/// That Staller never wins says nothing of how soon Dominator does.
#[test]
fn cuts_prove_only_who_wins_in_the_end() {
    let game = Game::new(Input::load("cycle:8", 0).unwrap().graph, Goal::Domination, Rules::MakerBreaker);
    let mut solver = Solver::new(&game, &Options { winner_only: true, ..Options::default() }).unwrap();
    let (solution, mut proof) = (solver.solve(&game.start()), Vec::new());
    solver.prove(describe(&game).unwrap(), &game.start(), &solution, &mut proof).unwrap();
    let mut body = &proof[..];
    let header = Header::read(&mut body).unwrap();
    assert!(check(&header, body).is_ok() && Entry::read(body) == Some(Entry::Cuts));
    let flaw = |header: &Header, body| match check(header, body) {
        Err(Error::Step { flaw, .. }) => flaw,
        other => panic!("{other:?}"),
    };
    assert_eq!(flaw(&Header { within: Some(3), ..header.clone() }, body), Flaw::Cuts);
    let his = Header { winner: Winner::Breaker, within: None, breaker_moves: Some(4), ..header.clone() };
    assert_eq!(flaw(&his, &body[1..]), Flaw::Cuts);
    assert!(check(&his, body).is_err());
    let strong = describe(&Game { rules: Rules::Strong, ..game }).unwrap();
    assert_eq!(flaw(&Header { game: strong, winner: Winner::Red, ..header }, body), Flaw::Cuts);
}
