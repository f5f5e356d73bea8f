//! Plays on cells, against a test of every position from scratch.

use std::sync::Arc;

use posgame_game::{
    BySide, Connection, Game, Goal, Hypergraph, NamedGame, Referee, Rules, Schedule, Side, Stones, Winner,
    Witness,
};
use posgame_graphs::{Adjacency, Edge, Stored, Vertex};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Whether the cells that `side` `has` hold one of its winning sets.
fn holds(game: &Game, side: Side, has: impl Fn(Vertex) -> bool) -> bool {
    let n = game.board.vertices() as Vertex;
    let dominated = |v, closed| (0..n).any(|u| has(u) && (game.board.has_edge(u, v) || closed && u == v));
    match &game.goal {
        Goal::Sets(hypergraph) => hypergraph.sets(side).iter().any(|set| set.iter().all(|&v| has(v))),
        Goal::Connection(connection) => {
            let (mut reached, mut next) = (vec![n], 0);
            while let Some(&v) = reached.get(next) {
                let new = |w: &&Vertex| !reached.contains(w) && (**w >= n || has(**w));
                reached.extend(Vec::from_iter(connection.graph().neighbours(v).iter().filter(new).copied()));
                next += 1;
            }
            reached.contains(&(n + 1))
        }
        goal => (0..n).all(|v| dominated(v, matches!(goal, Goal::Domination))),
    }
}

/// Plays at random, and returns the winner.
fn play(game: &Game, rng: &mut Pcg64Mcg) -> Winner {
    let mut owners = Vec::from_iter((0..game.board.vertices() as Vertex).map(|v| game.goal.stone(v)));
    let mut free = Vec::from_iter(game.elements());
    free.shuffle(rng);
    let (mut referee, mut plies) = (Referee::new(game.clone()), game.schedule.plies().peekable());
    loop {
        let builders = || Side::BOTH.into_iter().filter(|&side| game.rules.builds(side));
        let won = builders().find(|&side| holds(game, side, |v| owners[v as usize] == Some(side)));
        let open = builders().any(|side| holds(game, side, |v| owners[v as usize] != Some(!side)));
        let expected = match won {
            Some(side) => Some(game.rules.winner(side)),
            None if open => plies.peek().is_none().then_some(Winner::NotWithin),
            None => Some(if game.rules == Rules::Strong { Winner::Draw } else { Winner::Breaker }),
        };
        assert_eq!(referee.outcome().map(|outcome| outcome.winner), expected, "{game:?} {owners:?}");
        if let Some(side) = won {
            let set = referee.outcome().unwrap().witness.clone().unwrap().elements;
            assert!(holds(game, side, |v| set.contains(&Edge::cell(v))));
            assert_eq!(referee.show(side, Witness::Elements(set.clone())), Ok(()));
            if let Some(last) = referee.position().claims().last() {
                let rest = set.into_iter().filter(|cell| cell != last).collect();
                assert!(referee.show(side, Witness::Elements(rest)).is_err());
            }
        }
        if let Some(winner) = expected {
            return winner;
        }
        let cell = free.pop().unwrap();
        owners[cell.ends()[0] as usize] = plies.next();
        referee.claim(cell).unwrap();
        referee.judge();
    }
}

fn side(rng: &mut Pcg64Mcg) -> Side {
    Side::BOTH[rng.random_range(0..2)]
}

fn stones(n: usize, rng: &mut Pcg64Mcg) -> Stones {
    (0..n).map(|_| rng.random_bool(0.2).then(|| side(rng))).collect()
}

fn edges(n: usize, rng: &mut Pcg64Mcg) -> Vec<Edge> {
    let p = rng.random_range(0.1..0.6);
    (0..n as Vertex)
        .flat_map(|v| (0..v).map(move |u| Edge::new(u, v)))
        .filter(|_| rng.random_bool(p))
        .collect()
}

fn sets(n: usize, rng: &mut Pcg64Mcg) -> Vec<Vec<Vertex>> {
    let count = rng.random_range(0..8);
    (0..count)
        .map(|_| (0..rng.random_range(1..5)).map(|_| rng.random_range(0..n as Vertex)).collect())
        .collect()
}

#[test]
fn the_referee_ends_every_play_at_the_first_decided_position() {
    let (rng, mut winners) = (&mut Pcg64Mcg::seed_from_u64(1), Vec::new());
    for round in 0..20_000 {
        let (n, rules) =
            (rng.random_range(1..13), [Rules::MakerBreaker, Rules::Strong][rng.random_range(0..2)]);
        let mut game = match round % 4 {
            0 => {
                let his = rng.random_bool(0.5).then(|| sets(n, rng));
                Game::of_cells(
                    Goal::Sets(Arc::new(Hypergraph::with(stones(n, rng), sets(n, rng), his))),
                    rules,
                )
            }
            1 => {
                let connection = Connection::new(stones(n, rng), edges(n + 2, rng), Default::default());
                Game::of_cells(Goal::Connection(Arc::new(connection)), rules)
            }
            2 => Game::new(Stored::new(n, edges(n, rng)).into(), Goal::Domination, rules),
            _ => Game::new(Stored::new(n, edges(n, rng)).into(), Goal::TotalDomination, rules),
        };
        game.schedule = match rng.random_bool(0.3) {
            true => Schedule::listed(&Vec::from_iter((0..rng.random_range(0..n + 3)).map(|_| side(rng)))),
            false => Schedule::new(side(rng), BySide::from_fn(|_| rng.random_range(1..3))),
        };
        winners.push(play(&game, rng));
    }
    for winner in [Winner::Maker, Winner::Breaker, Winner::Red, Winner::Blue, Winner::Draw, Winner::NotWithin]
    {
        assert!(winners.contains(&winner), "{winner:?}");
    }
}

#[test]
fn it_does_so_on_lopsided_hex_boards() {
    let rng = &mut Pcg64Mcg::seed_from_u64(2);
    for _ in 0..500 {
        let word = format!("hex:{},{}", rng.random_range(1..10), rng.random_range(1..10));
        play(NamedGame::classic(&word).unwrap().game(), rng);
    }
}

#[test]
fn a_reduced_connection_has_the_same_winning_sets() {
    let rng = &mut Pcg64Mcg::seed_from_u64(3);
    for _ in 0..5_000 {
        let n = rng.random_range(1..10);
        let stones = (0..n).map(|_| rng.random_bool(0.5).then(|| side(rng))).collect();
        let whole = Connection::new(stones, edges(n + 2, rng), Default::default());
        let reduced = whole.reduced(Side::Maker);
        let pairs = (0..)
            .zip(&reduced.neighbours)
            .flat_map(|(v, around)| around.iter().map(move |&w| Edge::new(v, w)));
        let pairs = pairs.chain(reduced.joined.then(|| whole.terminals().into())).collect();
        let [small, whole] = [Connection::new(vec![None; n], pairs, reduced.borders.clone()), whole]
            .map(|connection| Game::of_cells(Goal::Connection(Arc::new(connection)), Rules::MakerBreaker));
        let claimed: u32 = rng.random();
        let has = |v| whole.goal.stone(v).map_or(claimed >> v & 1 == 1, |side| side == Side::Maker);
        assert_eq!(holds(&small, Side::Maker, |v| claimed >> v & 1 == 1), holds(&whole, Side::Maker, has));
    }
}
