//! A small target on a board that holds few copies of it. She lists them, and follows the weights of Erdős and
//! Selfridge, where a plan for one copy would be blind to the places in which several overlap.

use std::sync::Arc;

use posgame_game::{Game, Goal, Hypergraph, Side};
use posgame_graphs::search::{self, Effort};
use posgame_graphs::{Adjacency, Edge, Graph, Stored, Vertex};

use crate::cells::Potential;
use crate::table::Table;

/// The most edges of a target whose copies are listed.
const LARGEST: usize = 16;
/// The most copies and steps of a whole census, and of a partial one beyond a few passes over the board.
const WHOLE: (usize, u64) = (1 << 13, 1 << 20);
const PARTIAL: (usize, u64) = (1 << 17, 1 << 24);
const PASSES: u64 = 8;

#[derive(Clone)]
pub struct Census {
    /// The edges that lie in a listed copy, in order. They are the cells of `game`.
    edges: Vec<Edge>,
    game: Game,
    potential: Potential,
}

impl Census {
    /// Every copy, if they are quickly listed.
    pub fn whole(table: Table, target: &Stored, seed: u64) -> Option<Self> {
        let (copies, is_whole) = search::copies(board(table, target)?, target, WHOLE.0, &mut Effort(WHOLE.1));
        is_whole.then(|| Self::new(table, copies, seed))?
    }

    /// The copies that a longer search meets.
    pub fn partial(table: Table, target: &Stored, seed: u64) -> Option<Self> {
        let board = board(table, target)?;
        let mut effort = Effort(PARTIAL.1 + PASSES * search::size(board) as u64);
        Self::new(table, search::copies(board, target, PARTIAL.0, &mut effort).0, seed)
    }

    fn new(table: Table, copies: Vec<Vec<Edge>>, seed: u64) -> Option<Self> {
        let mut edges = Some(copies.concat()).filter(|edges| !edges.is_empty())?;
        edges.sort_unstable();
        edges.dedup();
        let cell = |edge| edges.partition_point(|&other| other < edge) as Vertex;
        let sets = copies.into_iter().map(|copy| copy.into_iter().map(cell).collect()).collect();
        let goal = Goal::Sets(Arc::new(Hypergraph::new(edges.len(), sets)));
        let game = Game { schedule: table.game.schedule.clone(), ..Game::of_cells(goal, table.game.rules) };
        let mut census = Self { edges, potential: Potential::new(&game, table.side, seed), game };
        let claims = table.position.owners().iter().zip(table.position.claims());
        claims.for_each(|(&side, &edge)| census.observe(side, edge));
        Some(census)
    }

    pub fn observe(&mut self, side: Side, edge: Edge) {
        if let Ok(cell) = self.edges.binary_search(&edge) {
            self.potential.give(side, cell as Vertex);
        }
    }

    /// The next of `left` claims, unless every listed copy is blocked.
    pub fn choose(&mut self, left: u32) -> Option<Edge> {
        let (cell, _) = self.potential.has_live_set().then(|| self.potential.choose(&self.game, left))??;
        Some(self.edges[cell as usize])
    }
}

fn board<'a>(table: Table<'a>, target: &Stored) -> Option<&'a Stored> {
    let Graph::Stored(board) = &table.game.board else { return None };
    (1..=LARGEST).contains(&target.edge_count()).then_some(board)
}
