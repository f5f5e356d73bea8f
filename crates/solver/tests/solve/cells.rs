//! Games on listed sets of cells.

use std::sync::Arc;

use posgame_game::{BySide, Game, Goal, Hypergraph, NamedGame, Rules, Schedule, Side, Winner};
use posgame_graphs::Vertex;
use posgame_solver::{Options, Solution, Solver, Threshold, TooLarge, solve, threshold};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::proofs::{confirm, describe, forge};
use crate::random_games::{play_perfectly, solve_along_random_plays};

type Sets = Vec<Vec<Vertex>>;

/// Random sets of nearby cells, and their images under the powers of `symmetry`.
fn sets(random: &mut Pcg64, symmetry: &[Vertex], count: usize, size: usize) -> Sets {
    let (n, mut sets) = (symmetry.len(), Sets::new());
    let reach = random.random_range(size + 1..=n.max(size + 1));
    while sets.len() < count {
        let (start, size) = (random.random_range(0..n), size + random.random_range(0..6) / 2 % 2);
        let mut cells = Vec::from_iter((start..start + reach).map(|cell| (cell % n) as Vertex));
        cells.shuffle(random);
        let mut set = cells[..size].to_vec();
        while !sets.contains(&set) {
            sets.push(set.clone());
            set.iter_mut().for_each(|cell| *cell = symmetry[*cell as usize]);
        }
    }
    sets
}

/// A game on `n` cells with about so many sets of about this `size`.
fn game_of(random: &mut Pcg64, n: usize, count: usize, size: usize) -> Game {
    let cycle = *[1, 1, 2, 3, 4].choose(random).unwrap();
    let turned =
        |cell: usize| if cell < n / cycle * cycle { (cell + n / cycle) % (n / cycle * cycle) } else { cell };
    let symmetry = Vec::from_iter((0..n).map(|cell| turned(cell) as Vertex));
    let (hers, his) = (sets(random, &symmetry, count, size), sets(random, &symmetry, count / 2, size));
    let density = *[0.0, 0.0, 0.15].choose(random).unwrap();
    let stones =
        (0..n).map(|_| random.random_bool(density).then(|| *Side::BOTH.choose(random).unwrap())).collect();
    let hypergraph = Hypergraph::with(stones, hers, random.random_bool(0.4).then_some(his));
    let first = *Side::BOTH.choose(random).unwrap();
    let schedule = match random.random_range(0..8) {
        0 => Schedule::new(first, BySide::from_fn(|_| random.random_range(1..4))),
        1 => {
            let (listed, plies) = (random.random_range(0..=n), random.random_range(n / 2..n + 2));
            let side =
                |ply| if ply < listed { *Side::BOTH.choose(random).unwrap() } else { Side::BOTH[ply % 2] };
            Schedule::listed(&Vec::from_iter((0..plies).map(side)))
        }
        _ => Schedule::new(first, BySide::new(1, 1)),
    };
    let rules = *[Rules::MakerBreaker, Rules::Strong].choose(random).unwrap();
    Game { schedule, ..Game::of_cells(Goal::Sets(Arc::new(hypergraph)), rules) }
}

fn small_game(random: &mut Pcg64) -> Game {
    let (n, count) = (*[4, 6, 7, 8, 8, 9, 9, 10].choose(random).unwrap(), random.random_range(0..13));
    let size = *[2, 3, 3, 3].choose(random).unwrap();
    game_of(random, n, count, size)
}

/// `game` with one set more or less for one side.
pub fn altered(game: &Game, random: &mut Pcg64) -> Game {
    let Goal::Sets(hypergraph) = &game.goal else { return crate::unlisted::altered(game, random) };
    let mut sets = Side::BOTH.map(|side| hypergraph.sets(side).to_vec());
    let (changed, cells) = (&mut sets[random.random_range(0..2)], hypergraph.cells() as Vertex);
    changed.shuffle(random);
    if random.random_bool(0.7) || changed.pop().is_none() {
        changed.push((0..random.random_range(0..4)).map(|_| random.random_range(0..cells)).collect());
    }
    let [hers, his] = sets;
    let hypergraph = Hypergraph::with(hypergraph.stones().to_vec(), hers, Some(his));
    Game { goal: Goal::Sets(Arc::new(hypergraph)), ..game.clone() }
}

/// The result at the start, once the checker has confirmed its proof.
pub fn proved(game: &Game, options: &Options) -> Solution {
    let (mut solver, mut proof) = (Solver::new(game, options).unwrap(), Vec::new());
    let solution = solver.solve(&game.start());
    solver.prove(describe(game).unwrap(), &game.start(), &solution, &mut proof).unwrap();
    let header = confirm(&proof).unwrap_or_else(|error| panic!("{error} in {game:?}"));
    assert_eq!((header.winner, header.moves), (solution.winner, solution.moves), "{game:?}");
    solution
}

fn classic(word: &str, rules: Rules) -> Game {
    Game { rules, ..NamedGame::classic(word).unwrap().game().clone() }
}

#[test]
fn solve_agrees_with_minimax() {
    solve_along_random_plays(3000, small_game);
}

#[test]
fn perfect_never_gives_ground() {
    play_perfectly(300, small_game);
}

#[test]
fn no_false_statement_is_confirmed() {
    forge(small_game);
}

/// These searches are long enough to use symmetries and every kind of attempt. The checker is the reference.
#[test]
fn larger_games_have_proofs() {
    let mut long = 0;
    for seed in 0..400 {
        let random = &mut Pcg64::seed_from_u64(seed);
        let (n, size) = (random.random_range(12..20), random.random_range(3..5));
        let count = random.random_range(n / 2..n) * (size - 2) * (size - 2);
        let options = Options { winner_only: seed % 2 == 0, ..Options::default() };
        long += usize::from(proved(&game_of(random, n, count, size), &options).nodes > 1000);
    }
    assert!(long > 20, "{long}");
}

#[test]
fn classics_have_their_published_values() {
    use Rules::{MakerBreaker, Strong};
    for (word, rules, winner, moves) in [
        ("tic-tac-toe", Strong, Winner::Draw, None),
        ("tic-tac-toe", MakerBreaker, Winner::Maker, Some(4)),
        ("cube:3,3", Strong, Winner::Red, Some(4)),
        ("mnk:4,4,3", Strong, Winner::Red, Some(3)),
        ("mnk:4,4,4", Strong, Winner::Draw, None),
        ("mnk:5,5,4", Strong, Winner::Draw, None),
        ("mnk:5,5,4", MakerBreaker, Winner::Maker, Some(5)),
        ("mnk:7,4,4", Strong, Winner::Draw, None),
        ("mnk:7,7,5", MakerBreaker, Winner::Breaker, None),
        ("mnk:11,11,3", Strong, Winner::Red, Some(3)),
        ("mnk:16,16,3", Strong, Winner::Red, Some(3)),
        ("polyomino:tippy,3", Strong, Winner::Red, Some(5)),
    ] {
        let solution = proved(&classic(word, rules), &Options::default());
        assert_eq!((solution.winner, solution.moves), (winner, moves), "{word}");
    }
}

#[test]
fn threads_agree() {
    let game = classic("mnk:6,5,4", Rules::Strong);
    let [alone, together] = [1, 3].map(|threads| proved(&game, &Options { threads, ..Options::default() }));
    assert_eq!((alone.winner, alone.moves), (Winner::Red, together.moves));
}

/// Maker, who starts with two claims a turn, wins on four boxes of three cells only against one claim.
#[test]
fn the_box_game_has_a_threshold() {
    let schedule = Schedule::new(Side::Maker, BySide::new(2, 1));
    let game = Game { schedule, ..classic("box:4,3", Rules::MakerBreaker) };
    assert_eq!(threshold(&game, &Options::default()), Ok(Threshold::Exactly(2)));
}

#[test]
fn only_cells_in_a_set_count_against_the_limit() {
    let game =
        |cells, sets| Game::of_cells(Goal::Sets(Arc::new(Hypergraph::new(cells, sets))), Rules::Strong);
    let sparse = game(5000, vec![vec![7, 4000], vec![4000, 4999]]);
    assert_eq!(proved(&sparse, &Options::default()).moves, Some(2));
    let wide = game(257, vec![(0..257).collect()]);
    assert_eq!(solve(&wide, &wide.start(), &Options::default()), Err(TooLarge::Cells));
}
