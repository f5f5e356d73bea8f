//! The base cases of the promises: every line of the opponent against every choice of the rule.

use std::collections::HashSet;

use posgame_game::{Position, Role, Side};
use posgame_graphs::{Edge, Vertex};
use posgame_strategies::{Biclique, Clique, Path, Seat, Strategy};

/// All that the future depends on, as a label for each vertex and each pair; `None` if that is not known.
type State = Option<(Vec<u8>, Vec<Vec<u8>>)>;

struct Search<'a, S> {
    board: Vec<Edge>,
    moves: usize,
    /// Whether the opponent wins by a perfect matching of his own.
    strong: bool,
    state: &'a dyn Fn(&S, &Position) -> State,
    seen: HashSet<Vec<u8>>,
}

impl<S: Strategy> Search<'_, S> {
    /// Whether she wins in time against every edge of his, and against a pass.
    fn his_turn(&mut self, strategy: &S, position: &mut Position) -> bool {
        if !self.is_new(strategy, position, 0) {
            return true;
        }
        self.her_turn(strategy, position)
            && (0..self.board.len()).all(|i| {
                let edge = self.board[i];
                if position.owner(edge).is_some() {
                    return true;
                }
                position.claim(Side::Breaker, edge);
                let mut strategy = strategy.clone();
                strategy.observe(seat(position), edge);
                let beaten = self.strong && has_matching(position, (1 << position.vertices()) - 1);
                let won = !beaten && self.her_turn(&strategy, position);
                position.undo();
                won
            })
    }

    fn her_turn(&mut self, strategy: &S, position: &mut Position) -> bool {
        if !self.is_new(strategy, position, 1) {
            return true;
        }
        let mut choices = Vec::new();
        let _ = strategy.choose(seat(position), |choice| {
            choices.push(choice);
            false
        });
        let can_move = !choices.is_empty() && position.count(Side::Maker) < self.moves;
        can_move
            && choices.into_iter().all(|choice| {
                assert!(self.board.contains(&choice.edge()) && position.owner(choice.edge()).is_none());
                position.claim(Side::Maker, choice.edge());
                let mut strategy = strategy.clone();
                strategy.follow(seat(position), choice);
                let won = strategy.witness(seat(position)).is_some() || self.his_turn(&strategy, position);
                position.undo();
                won
            })
    }

    /// Keys a state by its whole table after sorting the vertices, so equal keys mean isomorphic states.
    fn is_new(&mut self, strategy: &S, position: &Position, turn: u8) -> bool {
        let Some((labels, pairs)) = (self.state)(strategy, position) else { return true };
        let mix = |x: u64| (x ^ x >> 29).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23);
        let mut colours: Vec<u64> = labels.iter().map(|&label| label.into()).collect();
        let mut order: Vec<usize> = Vec::new();
        while order.len() < labels.len() {
            for _ in 0..3 {
                let around = |row: &[u8]| {
                    row.iter()
                        .zip(&colours)
                        .fold(0u64, |sum, (&p, &c)| sum.wrapping_add(mix(mix(c) ^ u64::from(p))))
                };
                colours =
                    pairs.iter().zip(&colours).map(|(row, &colour)| mix(colour) ^ around(row)).collect();
            }
            let next = (0..labels.len()).filter(|v| !order.contains(v)).min_by_key(|&v| colours[v]).unwrap();
            colours[next] = mix(!colours[next]);
            order.push(next);
        }
        let mut key = vec![turn, position.count(Side::Maker) as u8];
        for (i, &u) in order.iter().enumerate() {
            key.push(labels[u]);
            key.extend(order[..i].iter().map(|&v| pairs[u][v]));
        }
        self.seen.insert(key)
    }
}

fn seat(position: &Position) -> Seat<'_> {
    Seat { position, side: Side::Maker }
}

/// Whether Breaker's edges match all of `left`, or all but one of an odd number.
fn has_matching(position: &Position, left: u32) -> bool {
    let v = left.trailing_zeros();
    let partners = || position.neighbours(Side::Breaker, v).iter().filter(|&&w| left >> w & 1 == 1);
    left.count_ones() < 2
        || (left.count_ones() % 2 == 1 && has_matching(position, left ^ 1 << v))
        || partners().any(|w| has_matching(position, left ^ 1 << v ^ 1 << w))
}

fn table(vertices: &[Vertex], label: impl Fn(Vertex) -> u8, pair: impl Fn(Vertex, Vertex) -> u8) -> State {
    let row = |&u: &Vertex| vertices.iter().map(|&v| if u == v { 0 } else { pair(u, v) }).collect();
    Some((vertices.iter().map(|&v| label(v)).collect(), vertices.iter().map(row).collect()))
}

fn complete(n: Vertex) -> Vec<Edge> {
    (0..n).flat_map(|u| (0..u).map(move |v| Edge::new(u, v))).collect()
}

/// PATH's future depends on the singles, the ends and their mates, the tail, and his edges among these.
fn path_wins(m: usize) -> bool {
    let state = |path: &Path, position: &Position| {
        let roles = path.roles().unwrap();
        let alive: Vec<Vertex> = (0..m as Vertex).filter(|&v| roles.role(v).is_some()).collect();
        let pair =
            |u, v| if roles.mate(u) == Some(v) { 2 } else { u8::from(position.owns(Side::Breaker, u, v)) };
        table(&alive, |v| u8::from(roles.role(v) == Some(Role::Unused)), pair)
    };
    let mut search = Search {
        board: complete(m as Vertex),
        moves: m - 1,
        strong: false,
        state: &state,
        seen: HashSet::new(),
    };
    search.his_turn(&Path::new(m, 0..m as Vertex, 0, None), &mut Position::new(m))
}

/// While her edges form a matching, a matching strategy's future depends on the position alone. Once she
/// has a hook, it also depends on which vertex joined it last.
fn matching_state(position: &Position, side_of: impl Fn(Vertex) -> u8) -> State {
    let vertices: Vec<Vertex> = (0..position.vertices() as Vertex).collect();
    let first = |u, v| position.neighbours(Side::Maker, u).first() == Some(&v);
    let pair = |u, v| match position.owner(Edge::new(u, v)) {
        None => 0,
        Some(Side::Breaker) => 1,
        Some(Side::Maker) => 2 + u8::from(first(u, v) && first(v, u)),
    };
    table(&vertices, side_of, pair)
}

fn clique_wins(n: usize, strong: bool, moves: usize) -> bool {
    // The strong game's trap and trap finish are more than the position shows.
    let state = |_: &Clique, position: &Position| {
        matching_state(position, |_| 0).filter(|_| !strong || 2 * position.count(Side::Maker) + 4 <= n)
    };
    let mut search =
        Search { board: complete(n as Vertex), moves, strong, state: &state, seen: HashSet::new() };
    let (clique, mut position) = (Clique::new((0..n as Vertex).collect(), !strong), Position::new(n));
    if strong { search.her_turn(&clique, &mut position) } else { search.his_turn(&clique, &mut position) }
}

fn biclique_wins(r: Vertex) -> bool {
    let state = |_: &Biclique, position: &Position| matching_state(position, |v| u8::from(v < r));
    let board = (0..r).flat_map(|u| (r..2 * r).map(move |v| Edge::new(u, v))).collect();
    let mut search =
        Search { board, moves: r as usize + 1, strong: false, state: &state, seen: HashSet::new() };
    search.his_turn(
        &Biclique::new([(0..r).collect(), (r..2 * r).collect()]),
        &mut Position::new(2 * r as usize),
    )
}

#[test]
fn path_with_one_fixed_end_wins_from_10_vertices_to_where_its_proof_starts() {
    assert_eq!((9..=13).map(path_wins).collect::<Vec<_>>(), [false, true, true, true, true]);
}

#[test]
fn clique_wins_the_weak_game() {
    for n in [3, 5, 6, 7, 8, 9] {
        assert!(clique_wins(n, false, n / 2 + 1 - n % 2), "{n}");
    }
    assert!(!clique_wins(4, false, 3));
    assert!(!clique_wins(6, false, 3));
}

#[test]
fn clique_wins_the_strong_game() {
    for n in [3, 5, 6, 7, 8, 9] {
        assert!(clique_wins(n, true, n / 2 + 2 * (1 - n % 2)), "{n}");
    }
    assert!(!clique_wins(6, true, 4));
}

#[test]
fn biclique_wins_from_6_vertices_a_side() {
    assert_eq!([5, 6].map(biclique_wins), [false, true]);
}
