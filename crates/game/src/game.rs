//! What is played: a board, a goal, rules and a schedule.

use std::sync::Arc;

use posgame_graphs::{Edge, Graph, Stored, Vertex};

use crate::{BySide, Goal, Position, Rules, Schedule, Side};

/// What a player claims. On a board of cells or vertices it is a loop, [`Edge::cell`].
pub type Element = Edge;

/// A game. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Game {
    /// The graph whose edges or vertices are claimed. A goal with cells of its own has a vertex for each,
    /// and no edges.
    pub board: Graph,
    /// The winning sets.
    pub goal: Goal,
    /// What owning one means.
    pub rules: Rules,
    /// Who claims when.
    pub schedule: Schedule,
}

impl Game {
    /// The unbiased game, with the usual starter for these rules.
    pub fn new(board: Graph, goal: Goal, rules: Rules) -> Self {
        Self { board, goal, rules, schedule: Schedule::new(rules.first(), BySide::new(1, 1)) }
    }

    /// The unbiased game of a [`Goal::Sets`] or a [`Goal::Connection`], in which Maker or Red starts.
    pub fn of_cells(goal: Goal, rules: Rules) -> Self {
        let board = Graph::Stored(Arc::new(Stored::new(goal.stones().len(), Vec::new())));
        Self { board, goal, rules, schedule: Schedule::new(Side::Maker, BySide::new(1, 1)) }
    }

    /// Whether cells or vertices are claimed, and not edges.
    #[inline]
    pub fn is_on_cells(&self) -> bool {
        self.goal.is_on_cells()
    }

    /// The elements that can be claimed, in increasing order. A cell with an initial stone is none.
    pub fn elements(&self) -> impl Iterator<Item = Element> + '_ {
        let cells = if self.is_on_cells() { self.board.vertices() as Vertex } else { 0 };
        let edges = (!self.is_on_cells()).then(|| self.board.edges());
        (0..cells)
            .filter(|&v| self.goal.stone(v).is_none())
            .map(Edge::cell)
            .chain(edges.into_iter().flatten())
    }

    /// The number of [elements](Self::elements), which an implicit G(n, p) does not know.
    pub fn element_count(&self) -> Option<u64> {
        if self.is_on_cells() {
            Some((self.board.vertices() - self.goal.stones().iter().flatten().count()) as u64)
        } else {
            self.board.edge_count()
        }
    }

    /// Whether `element` is one of the [elements](Self::elements).
    #[inline]
    pub fn has_element(&self, element: Element) -> bool {
        let [u, v] = element.ends();
        if self.is_on_cells() {
            u == v && (v as usize) < self.board.vertices() && self.goal.stone(v).is_none()
        } else {
            self.board.has_edge(u, v)
        }
    }

    /// Who has the cell `v`, by a claim or by an initial stone.
    #[inline]
    pub fn cell_owner(&self, position: &Position, v: Vertex) -> Option<Side> {
        self.goal.stone(v).or_else(|| position.owner(Edge::cell(v)))
    }

    /// The position before the first ply.
    pub fn start(&self) -> Position {
        Position::new(self.board.vertices())
    }

    /// Whether `element` is on the board and unclaimed.
    #[inline]
    pub fn is_free(&self, position: &Position, element: Element) -> bool {
        let [u, v] = element.ends();
        self.has_element(element) && position.is_free(u, v)
    }

    /// Maker or Red cannot win with fewer claims than this. Claims beyond it are *wasted*.
    #[inline]
    pub fn least_claims(&self) -> usize {
        self.goal.least_edges(self.board.vertices())
    }
}
