//! The facts that the strategies' promises rest on, and how an endgame is played.

use std::collections::BTreeSet;

use posgame_game::{Position, Side};
use posgame_graphs::{Edge, Vertex};
use posgame_solver::Endgame;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;

/// A pattern, and the pairs that Breaker may own.
struct Shape {
    pattern: Vec<Edge>,
    pinned: u32,
    vertices: u32,
    /// Whether the pinned vertices are interchangeable and the board is bipartite.
    bipartite: bool,
}

fn edges(pairs: impl IntoIterator<Item = [Vertex; 2]>) -> Vec<Edge> {
    pairs.into_iter().map(Edge::from).collect()
}

fn path(vertices: u32, pinned: u32) -> Shape {
    Shape { pattern: edges((1..vertices).map(|v| [v - 1, v])), pinned, vertices, bipartite: false }
}

/// A 5-path at vertex 0 and a twig at vertex 1.
fn twig() -> Shape {
    let pattern = edges([[0, 2], [2, 3], [3, 4], [4, 5], [5, 6], [1, 7], [7, 8]]);
    Shape { pattern, pinned: 2, vertices: 9, bipartite: false }
}

fn leaves(r: u32) -> Shape {
    Shape { pattern: edges((0..r).map(|v| [v, r + v])), pinned: r, vertices: 2 * r, bipartite: true }
}

fn matching(n: u32) -> Shape {
    Shape { pinned: 0, bipartite: false, ..leaves(n / 2) }
}

impl Shape {
    fn pairs(&self) -> Vec<Edge> {
        let pairs = (0..self.vertices).flat_map(|v| (0..v).map(move |u| [u, v]));
        edges(pairs.filter(|&[u, v]| !self.bipartite || u < self.pinned && v >= self.pinned))
    }

    fn on(&self, vertices: &[Vertex]) -> Endgame {
        Endgame::new(&self.pattern, self.pinned as usize, vertices)
    }

    fn endgame(&self) -> Endgame {
        self.on(&Vec::from_iter(0..self.vertices))
    }

    fn start(&self, blocked: &[Edge]) -> Position {
        let mut position = Position::new(self.vertices as usize);
        blocked.iter().for_each(|&edge| position.claim(Side::Breaker, edge));
        position
    }

    fn wins(&self, blocked: &[Edge], turns: usize) -> bool {
        self.endgame().winning_move(&self.start(blocked), Side::Maker, turns).is_some()
    }

    /// Every graph with `size` edges, up to symmetry: interchangeable vertices are first used in order.
    fn graphs(&self, size: usize) -> BTreeSet<Vec<Edge>> {
        let in_order = |graph: &Vec<Edge>| {
            let used = |v| graph.iter().any(|edge| edge.touches(v));
            let follows = |v| v > self.pinned || self.bipartite && v < self.pinned;
            (1..self.vertices).all(|v| !follows(v) || !used(v) || used(v - 1))
        };
        (0..size).fold(BTreeSet::from([Vec::new()]), |graphs, _| {
            let extend = |graph: Vec<Edge>| {
                let absent: Vec<Edge> =
                    self.pairs().into_iter().filter(|edge| !graph.contains(edge)).collect();
                absent
                    .into_iter()
                    .map(move |edge| Vec::from_iter(BTreeSet::from_iter([&graph[..], &[edge]].concat())))
            };
            graphs.into_iter().flat_map(extend).filter(in_order).collect()
        })
    }

    /// The graphs of at most `size` edges with which Breaker holds for `turns`.
    fn losses(&self, size: usize, turns: usize) -> Vec<Vec<Edge>> {
        (0..=size).flat_map(|size| self.graphs(size)).filter(|graph| !self.wins(graph, turns)).collect()
    }

    /// Checks that Maker wins against `size` edges, but not always against one more.
    fn assert_withstands_exactly(&self, size: usize, turns: usize) {
        assert_eq!(self.losses(size, turns), [[]; 0]);
        assert!(self.graphs(size + 1).iter().any(|graph| !self.wins(graph, turns)));
    }
}

#[test]
fn hamilton_paths() {
    for (n, size) in [(5, 1), (6, 2), (7, 4)] {
        path(n, 0).assert_withstands_exactly(size, n as usize - 1);
    }
    assert!(!path(4, 0).wins(&edges([[0, 1]]), 3));
}

#[test]
fn paths_from_a_fixed_end() {
    for (new, size) in [(6, 1), (7, 2), (8, 1)] {
        assert_eq!(path(new + 1, 1).losses(size, new as usize), [[]; 0]);
    }
    for new in [4, 5] {
        assert!(path(new + 1, 1).losses(1, new as usize).iter().any(|graph| graph.len() == 1));
    }
}

#[test]
fn a_five_path_and_a_twig() {
    assert_eq!(twig().losses(2, 7), [[]; 0]);
    assert!(!twig().wins(&edges([[0, 2], [0, 3], [0, 4]]), 7));
}

#[test]
fn bipartite_matchings_with_two_spare_moves() {
    let stars = [edges((6..12).map(|v| [0, v])), edges((0..6).map(|u| [u, 6]))];
    assert_eq!(leaves(6).losses(6, 8), stars);
    leaves(5).assert_withstands_exactly(3, 7);
    assert!(!leaves(5).wins(&leaves(5).pattern[..4], 7));
    leaves(4).assert_withstands_exactly(1, 6);
    assert!(!leaves(4).wins(&edges([[0, 4], [0, 5]]), 6));
}

#[test]
fn bipartite_matchings_with_one_spare_move() {
    assert_eq!(leaves(6).losses(1, 7), [[]; 0]);
    assert!(!leaves(6).wins(&leaves(6).pattern, 7));
    for r in 3..=5 {
        assert!(!leaves(r).wins(&edges([[0, r]]), r as usize + 1));
    }
}

#[test]
fn matchings_of_complete_graphs() {
    for n in [6, 8, 10] {
        assert_eq!(matching(n).losses(2, n as usize / 2 + 1), [[]; 0], "K_{n}");
    }
}

/// Whether `side` owns the pattern on `vertices`, by the embedding that the endgame shows.
fn is_built(shape: &Shape, vertices: &[Vertex], position: &Position, side: Side) -> bool {
    let Some(image) = shape.on(vertices).embedding(position, side) else { return false };
    assert_eq!(image[..shape.pinned as usize], vertices[..shape.pinned as usize]);
    assert_eq!(BTreeSet::from_iter(&image), BTreeSet::from_iter(vertices));
    let mut ends = shape.pattern.iter().map(|edge| edge.ends().map(|v| image[v as usize]));
    assert!(ends.all(|[u, v]| position.owns(side, u, v)));
    true
}

fn assert_beats_every_line(shape: &Shape, position: &mut Position, turns: usize) {
    let edge = shape.endgame().winning_move(position, Side::Maker, turns).expect("the win is kept");
    assert_eq!(position.owner(edge), None);
    position.claim(Side::Maker, edge);
    if !is_built(shape, &Vec::from_iter(0..shape.vertices), position, Side::Maker) {
        for reply in shape.pairs() {
            if position.owner(reply).is_none() {
                position.claim(Side::Breaker, reply);
                assert_beats_every_line(shape, position, turns - 1);
                position.undo();
            }
        }
    }
    position.undo();
}

#[test]
fn its_moves_beat_every_line() {
    for (shape, size, turns) in
        [(path(6, 0), 2, 5), (leaves(4), 1, 6), (matching(6), 2, 4), (path(7, 1), 1, 6)]
    {
        for graph in shape.graphs(size) {
            assert_beats_every_line(&shape, &mut shape.start(&graph), turns);
        }
    }
}

/// Plays for Blue on scattered vertices against random edges. The opponent stops after `replies`.
fn play(shape: &Shape, seed: u64, turns: usize, replies: usize) -> Vec<Edge> {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut vertices = Vec::from_iter(0..40);
    vertices.shuffle(&mut random);
    vertices.truncate(shape.vertices as usize);
    let mut position = Position::new(40);
    for turn in 0..turns {
        let pairs = edges(shape.pairs().iter().map(|edge| edge.ends().map(|v| vertices[v as usize])));
        let free: Vec<Edge> = pairs.into_iter().filter(|&edge| position.owner(edge).is_none()).collect();
        if turn < replies {
            position.claim(Side::Maker, *free.choose(&mut random).unwrap());
        }
        let edge = shape.on(&vertices).winning_move(&position, Side::Breaker, turns - turn);
        position.claim(Side::Breaker, edge.expect("the win is kept"));
        if is_built(shape, &vertices, &position, Side::Breaker) {
            return position.claims_of(Side::Breaker).collect();
        }
    }
    panic!("no copy after {turns} turns");
}

#[test]
fn it_wins_on_any_vertices_whatever_the_cache_holds() {
    let shapes = [(leaves(6), 8), (twig(), 7), (path(9, 1), 8)];
    let plays =
        |seed| Vec::from_iter(shapes.iter().map(|(shape, turns)| play(shape, seed, *turns, usize::MAX)));
    let (mut backwards, forwards) = std::thread::scope(|scope| {
        let backwards = scope.spawn(|| Vec::from_iter((0..200).rev().map(plays)));
        let forwards = Vec::from_iter((0..200).map(plays));
        (backwards.join().unwrap(), forwards)
    });
    backwards.reverse();
    assert_eq!(forwards, backwards);
}

#[test]
fn spare_turns_do_not_make_it_dawdle() {
    for (shape, needed) in [(leaves(6), 7), (leaves(5), 7), (matching(8), 5), (twig(), 7)] {
        for seed in 0..20 {
            assert!(play(&shape, seed, needed + 3, 1).len() <= needed);
        }
    }
}
