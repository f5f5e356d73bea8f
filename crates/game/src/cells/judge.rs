//! Whether one side owns a winning set of cells, and whether it still can. Both answers are exact.

use posgame_graphs::{Edge, Vertex};

use super::Family;
use super::links::Links;
use crate::{BadWitness, Element, Game, Goal, Position, Reason, Side, WinningSet, Witness};

/// The progress of one side towards a goal on cells.
#[derive(Clone, Debug)]
pub(crate) enum CellJudge {
    /// The sets that it must fill one of.
    Fills(Family),
    /// The neighbourhoods that it must meet all of.
    Meets(Family),
    Joins(Links),
}

impl CellJudge {
    /// The judge before the first ply, unless `side` has no winning set.
    pub fn new(game: &Game, side: Side) -> Option<Self> {
        match &game.goal {
            Goal::Sets(hypergraph) => {
                hypergraph.least_claims(side).map(|_| Self::Fills(Family::of(game, side)))
            }
            Goal::Connection(connection) => {
                connection.least_claims(side).map(|_| Self::Joins(Links::new(connection.clone(), side)))
            }
            _ => Some(Family::of(game, !side)).filter(|family| family.full().is_none()).map(Self::Meets),
        }
    }

    /// Whether the side owns a winning set.
    pub fn has_won(&mut self) -> bool {
        match self {
            Self::Fills(family) => family.full().is_some(),
            Self::Meets(family) => family.live() == 0,
            Self::Joins(links) => links.is_joined(),
        }
    }

    /// Gives `v` to the side, and tells whether that wins.
    pub fn take(&mut self, v: Vertex) -> bool {
        match self {
            Self::Fills(family) => return family.fill(v).is_some(),
            Self::Meets(family) => family.block(v),
            Self::Joins(links) => links.take(v),
        }
        self.has_won()
    }

    /// Gives `v` to the other side. Returns why this side can no longer win, if so.
    pub fn lose(&mut self, v: Vertex) -> Option<Reason> {
        match self {
            Self::Fills(family) => {
                family.block(v);
                (family.live() == 0).then_some(Reason::Blocked)
            }
            Self::Meets(family) => family.fill(v).map(Reason::CutOff),
            Self::Joins(links) => links.lose(v).then_some(Reason::Blocked),
        }
    }
}

/// A winning set of `side` within the cells that it `has`, among which are its initial stones.
fn find(game: &Game, side: Side, has: impl Fn(Vertex) -> bool) -> Option<Vec<Vertex>> {
    let vertices = 0..game.board.vertices() as Vertex;
    match &game.goal {
        Goal::Sets(hypergraph) => {
            hypergraph.sets(side).iter().find(|set| set.iter().all(|&v| has(v))).cloned()
        }
        Goal::Connection(connection) => {
            connection.shortest_chain(side, |v| Some(if has(v) { side } else { !side }))
        }
        goal => {
            let closed = matches!(goal, Goal::Domination);
            let dominated = |v| closed && has(v) || game.board.neighbours(v).any(&has);
            vertices.clone().all(dominated).then(|| vertices.filter(|&v| has(v)).collect())
        }
    }
}

/// A winning set that `side` owns, with its initial stones in it.
pub(crate) fn winning_set(game: &Game, position: &Position, side: Side) -> Option<WinningSet> {
    let cells = find(game, side, |v| game.cell_owner(position, v) == Some(side))?;
    Some(WinningSet { elements: cells.into_iter().map(Edge::cell).collect(), embedding: None })
}

/// Checks that `side` owns the cells of `witness`, and that with its initial stones they hold a winning set.
pub(crate) fn check(
    witness: Witness,
    game: &Game,
    position: &Position,
    side: Side,
) -> Result<WinningSet, BadWitness> {
    let Witness::Elements(elements) = witness else { return Err(BadWitness::NoTarget) };
    let mut shown = vec![false; game.board.vertices()];
    let mut show = |&element: &Element| match element.as_cell() {
        Some(v) if v as usize >= shown.len() => Err(BadWitness::NoSuchVertex(v)),
        Some(v) if std::mem::replace(&mut shown[v as usize], true) => Err(BadWitness::RepeatedVertex(v)),
        Some(v) if game.cell_owner(position, v) == Some(side) => Ok(()),
        _ => Err(BadWitness::NotOwned(element)),
    };
    elements.iter().try_for_each(&mut show)?;
    find(game, side, |v| shown[v as usize] || game.goal.stone(v) == Some(side)).ok_or(BadWitness::Cells)?;
    Ok(WinningSet { elements, embedding: None })
}
