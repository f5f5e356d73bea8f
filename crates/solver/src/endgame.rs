//! Exact play on a few vertices of a board of any size.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, LazyLock};

use posgame_game::{Position, Side};
use posgame_graphs::{Edge, Vertex};

use crate::board::Board;
use crate::cache::Shared;
use crate::pattern::Pattern;
use crate::search::{Memory, Search};
use crate::small_game::SmallGame;
use crate::symmetry::Layers;
use crate::table::Budget;
use crate::word::Word;

const NODES: u64 = 20_000_000;
const TABLE_BYTES: usize = 256 << 20;
/// The answers kept for each shape.
const ANSWERS: usize = 200_000;

/// A pattern's edges, its number of pinned vertices, and its number of vertices.
type ShapeKey = (Vec<Edge>, usize, usize);

static SHAPES: LazyLock<Shared<ShapeKey, Arc<Shape>>> = LazyLock::new(|| Shared::new(64));

/// The unbiased game in which one side builds a copy of a small pattern on given vertices.
///
/// Its answers are functions of their arguments alone. They are cached across games and threads.
#[derive(Clone)]
pub struct Endgame {
    shape: Arc<Shape>,
    vertices: Arc<[Vertex]>,
}

/// What all endgames with one pattern share.
struct Shape {
    pattern: Pattern,
    pins: Vec<usize>,
    game: SmallGame<u64>,
    /// By the builder's edges, her opponent's, and her turns.
    answers: Shared<(Layers<u64>, usize), Option<u8>>,
}

impl Endgame {
    /// The game for `pattern`, a graph on `0..vertices.len()`. Its first `pinned` vertices stay on the first
    /// `pinned` of `vertices`, and the others go onto the rest in any order. Every pair is on the board.
    ///
    /// All copies are listed, once for each pattern, so keep to about nine vertices that are not pinned.
    ///
    /// # Panics
    /// If more than 64 pairs could lie in a copy, or `pattern` or `pinned` go beyond `vertices`.
    pub fn new(pattern: &[Edge], pinned: usize, vertices: &[Vertex]) -> Self {
        let shape =
            SHAPES.get_or((pattern.to_vec(), pinned, vertices.len()), |key| Arc::new(Shape::new(key)));
        Self { shape, vertices: vertices.into() }
    }

    /// The first move of the fastest win of `side`, if she is to move and can force a copy within `turns` moves.
    ///
    /// `None` means that there is none, that she has a copy already, or that 20 million nodes did not tell.
    pub fn winning_move(&self, position: &Position, side: Side, turns: usize) -> Option<Edge> {
        let SmallGame { board, symmetry, .. } = &self.shape.game;
        let relabelled = symmetry.relabel(board, [side, !side].map(|side| self.claims(position, side)));
        let key = (relabelled.layers, turns.min(board.ends().len().div_ceil(2)));
        let element = self.shape.answers.get_or(key, |&(claims, turns)| self.shape.search(claims, turns))?;
        let [u, v] = board.ends()[relabelled.back(board, 1 << element).first()];
        Some(Edge::new(self.vertices[u], self.vertices[v]))
    }

    /// The board vertex of each pattern vertex, if `side` owns a copy.
    pub fn embedding(&self, position: &Position, side: Side) -> Option<Vec<Vertex>> {
        let Shape { pattern, pins, game, .. } = &*self.shape;
        let owned = self.claims(position, side).elements().map(|element| game.board.ends()[element]);
        let (host, mut found) = (Board::new(self.vertices.len(), owned), None);
        let _ = pattern.embed(&host, pins, &mut Budget::of(u64::MAX), |image, _: u64| {
            found = Some(image.iter().map(|&v| self.vertices[v]).collect());
            Break(())
        });
        found
    }

    fn claims(&self, position: &Position, side: Side) -> u64 {
        let ends = self.shape.game.board.ends().iter().enumerate();
        ends.map(|(element, &[u, v])| {
            u64::from(position.owns(side, self.vertices[u], self.vertices[v])) << element
        })
        .sum()
    }
}

impl Shape {
    fn new(&(ref edges, pinned, n): &ShapeKey) -> Self {
        let graph = Board::new(n, edges.iter().map(|edge| edge.ends().map(|v| v as usize)));
        let kind = |u: usize, v: usize| [u.min(v).min(pinned), u.max(v).min(pinned)];
        let pairs = (0..n).flat_map(|u| (u + 1..n).map(move |v| [u, v]));
        let board = Board::new(
            n,
            pairs.filter(|&[u, v]| graph.ends().iter().any(|&[a, b]| kind(a, b) == kind(u, v))),
        );
        assert!(board.ends().len() <= 64, "an endgame has at most 64 pairs that could lie in a copy");

        let (pins, mut sets, mut budget) =
            ((0..pinned).collect::<Vec<_>>(), Vec::new(), Budget::of(u64::MAX));
        let pattern = Pattern::new(&graph, pinned, &mut budget).expect("the budget has no limit");
        let _ = pattern.embed(&board, &pins, &mut budget, |_, set: u64| {
            sets.push(set);
            Continue(())
        });
        // The copies are one orbit under moves of the unpinned vertices, so one copy tells for all.
        let swappable = |board: &Board, u: usize, v: usize| {
            let swap = |w| if w == u || w == v { u + v - w } else { w };
            u.min(v) >= pinned || u.max(v) < pinned && sets.contains(&board.map(sets[0], swap))
        };
        let game = SmallGame::new(board, &sets, swappable);
        Self { pattern, pins, game, answers: Shared::new(ANSWERS) }
    }

    /// Starts from an empty table, so that not even the node budget depends on earlier questions.
    fn search(&self, [owned, blocked]: Layers<u64>, turns: usize) -> Option<u8> {
        let mut search =
            Search { game: &self.game, memory: &mut Memory::new(TABLE_BYTES, Budget::of(NODES)) };
        let all = search.memory.stack.load(&self.game, owned, blocked, turns);
        let (least, _) = search.memory.stack.nearest(all).filter(|&(missing, _)| missing > 0)?;
        for turns in least..=turns {
            let family = search.memory.stack.within(all, turns);
            if let Some(element) = search.maker_breaker(family, true, turns).ok()?.decisive {
                return Some(element as u8);
            }
        }
        None
    }
}
