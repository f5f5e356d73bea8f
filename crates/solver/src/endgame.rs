//! Exact play on a few vertices of a board of any size.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, LazyLock};

use posgame_game::{Position, Side};
use posgame_graphs::{Edge, Vertex};

use crate::backtrack::{Backtrack, Demand};
use crate::board::Board;
use crate::budget::Budget;
use crate::cache::Cache;
use crate::family::Family;
use crate::node::Node;
use crate::pattern::Pattern;
use crate::search::{Memory, Search};
use crate::small_game::{Sets, SmallGame};
use crate::symmetry::Layers;
use crate::word::Word;

const NODES: u64 = 20_000_000;
const TABLE_BYTES: usize = 256 << 20;
/// The answers kept for each shape.
const ANSWERS: usize = 200_000;

/// A pattern's edges, its number of pinned vertices, and its number of vertices.
type ShapeKey = (Vec<Edge>, usize, usize);

static SHAPES: LazyLock<Cache<ShapeKey, Arc<Shape>>> = LazyLock::new(|| Cache::of(64));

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
    game: SmallGame<u64>,
    copies: Vec<u64>,
    /// By the builder's edges, her opponent's, and her turns.
    answers: Cache<(Layers<u64>, usize), Option<u8>>,
}

impl Endgame {
    /// The game for `pattern`, a graph on `0..vertices.len()`. Its first `pinned` vertices stay on the first
    /// `pinned` of `vertices`, and the others go onto the rest in any order. Every pair is on the board.
    ///
    /// All copies are listed, once for each pattern, so keep to about nine vertices that are not pinned.
    ///
    /// # Panics
    /// If there are more than 64 vertices, or pairs that could lie in a copy, or if `pattern` or `pinned` go beyond `vertices`.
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
        let SmallGame { board, sets: Sets::Copies(pattern, pins), .. } = &self.shape.game else {
            return None;
        };
        let mut copies =
            pattern.copies(board, pins, Demand { owned: self.claims(position, side), free: 0, claims: 0 });
        copies.walk(u64::MAX, &mut Budget::of(u64::MAX), |_| Break(())).ok()?.break_value()?;
        Some(copies.embedding().into_iter().map(|v| self.vertices[v]).collect())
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
        assert!(n.max(board.ends().len()) <= 64, "an endgame has at most 64 vertices and 64 pairs in copies");

        let pattern = Pattern::new(&graph, pinned).expect("an endgame's pattern is small");
        let (pins, mut copies) = (Vec::from_iter(0..pinned), Vec::new());
        let all = Demand { owned: 0, free: board.all(), claims: edges.len() };
        let _ = pattern.copies(&board, &pins, all).walk(u64::MAX, &mut Budget::of(u64::MAX), |copy: u64| {
            copies.push(copy);
            Continue(())
        });
        // The copies are one orbit under moves of the unpinned vertices, so one copy tells for all.
        let swappable = |board: &Board, u: usize, v: usize| {
            let swap = |w| if w == u || w == v { u + v - w } else { w };
            u.min(v) >= pinned || u.max(v) < pinned && copies.contains(&board.map(copies[0], swap))
        };
        let game =
            SmallGame::new(board, Sets::Copies(pattern, pins), edges.len(), copies.len() as f64, swappable);
        Self { game, copies, answers: Cache::of(ANSWERS) }
    }

    /// Starts from an empty table, so that not even the node budget depends on earlier questions.
    fn search(&self, [owned, blocked]: Layers<u64>, turns: usize) -> Option<u8> {
        let (memory, mut budget) = (Memory::new(TABLE_BYTES, 1), Budget::of(NODES));
        let mut search = Search::new(&self.game, &memory, &mut budget);
        let all = search.stack.load(
            &self.copies,
            Demand { owned, free: !(owned | blocked), claims: turns },
            |set| set,
        );
        let (least, _) = search.stack.nearest(all).filter(|&(missing, _)| missing > 0)?;
        let plies = Side::BOTH.repeat(turns);
        for turns in least..=turns {
            let family =
                |side, _| if side == Side::Maker { search.stack.within(all, turns) } else { Family::EMPTY };
            let node = Node::new(Side::Maker, &plies[..2 * turns - 1], family);
            if let Some(element) = search.decide(&node).ok()?.decisive {
                return Some(element as u8);
            }
        }
        None
    }
}
