//! Blue for any goal.

use posgame_game::{Element, Game, Goal, Move, Player, Position, Side, Stop, View, Witness};
use posgame_graphs::search::{Effort, Undecided};
use posgame_graphs::{Edge, Stored, Vertex};

use super::ploys::pairs;
use super::{BLOCK, WIN};
use crate::Builder;
use crate::table::Table;

/// The steps that her searches start with, and those that each claim adds.
const FIRST_STEPS: u64 = 1 << 24;
const STEPS_PER_CLAIM: u64 = 64;
/// A last edge is looked for among this many vertices.
const LIKELY: usize = 40;

/// Races with the builder, but takes a last edge of either side if she finds one within her steps.
#[derive(Clone)]
pub struct Rival {
    builder: Builder,
    steps: u64,
}

impl Rival {
    /// Before the first ply.
    pub fn new(game: &Game, side: Side, seed: u64) -> Self {
        Self { builder: Builder::new(game, &game.start(), side, None, !seed), steps: FIRST_STEPS }
    }

    /// A free edge that gives `side` a winning set. The edge that she wants is taken on trust if it is too
    /// costly to test.
    fn finishing(&mut self, view: &View, side: Side) -> Option<Edge> {
        let View { game, position, .. } = *view;
        let (n, claims) = (position.vertices(), position.count(side));
        if claims + 1 < game.least_claims() || !game.rules.builds(side) {
            return None;
        }
        let wanted = view.opponent.filter(|_| side != view.side).and_then(|her| her.wanted(position));
        // One search may take a quarter of what is left.
        let mut effort = Effort(self.steps / 4);
        let mut search = || -> Result<Option<Edge>, Undecided> {
            effort.spend(n + claims)?;
            let candidates = wanted.into_iter().chain(likely(game, position, side));
            for edge in candidates.filter(|&edge| game.is_free(position, edge)) {
                effort.spend(n + claims)?;
                let graph = Stored::new(n, position.claims_of(side).chain([edge]).collect());
                match game.goal.find(&graph, &mut effort) {
                    Ok(None) => {}
                    Ok(Some(_)) => return Ok(Some(edge)),
                    Err(Undecided) => return Ok(wanted.filter(|&wanted| wanted == edge)),
                }
            }
            Ok(None)
        };
        let trusted = wanted.filter(|_| 2 * (n + claims) as u64 > self.steps / 4);
        let found = search().unwrap_or(trusted);
        self.steps -= self.steps / 4 - effort.0;
        found
    }
}

/// The pairs among her vertices of least degree, or of greatest degree if the goal is small.
fn likely<'a>(game: &'a Game, position: &'a Position, side: Side) -> impl Iterator<Item = Edge> + 'a {
    let is_small =
        matches!(game.goal, Goal::Clique(_) | Goal::Copy(_)) && 2 * game.least_claims() < position.vertices();
    let mut vertices: Vec<Vertex> = (0..position.vertices() as Vertex).collect();
    vertices.sort_by_key(|&v| position.degree(side, v) as i64 * if is_small { -1 } else { 1 });
    vertices.truncate(LIKELY);
    pairs(Table { game, position, side }, vertices)
}

impl Player for Rival {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        self.steps += STEPS_PER_CLAIM;
        for (side, case) in [(view.side, &WIN), (!view.side, &BLOCK)] {
            if let Some(element) = self.finishing(view, side) {
                return Ok(Move { element, case: Some(case) });
            }
        }
        self.builder.claim(view)
    }

    fn observe(&mut self, game: &Game, position: &Position, side: Side, element: Element) {
        self.builder.observe(game, position, side, element);
    }

    fn witness(&mut self, game: &Game, position: &Position) -> Option<Witness> {
        self.builder.witness(game, position)
    }
}
