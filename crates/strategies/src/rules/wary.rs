//! Small targets, of which a copy is a local matter: an edge is tested by a search around it.

use std::collections::BTreeSet;
use std::sync::Arc;

use posgame_game::{Element, Game, Goal, Move, Offer, Player, Position, Rules, Side, Stop, View};
use posgame_graphs::search::{Anchored, Components, Effort};
use posgame_graphs::{Adjacency, Edge, Graph, Stored, Vertex};

use super::{FORCE, LIGHTEST, Pool, STARVE, is_listed, keep, owner};
use crate::cells::shuffled;

/// The most edges of a small target.
const SMALL: usize = 200;
/// The steps that the tests start with, those that each choice adds, and those that one test needs at hand.
const FIRST_EFFORT: u64 = 1 << 24;
const EFFORT_PER_CHOICE: u64 = 8;
const TEST: u64 = 1 << 12;
/// The random edges that are drawn for one of two colours, and the newest neighbours that Client looks at.
const NEARBY: usize = 64;

/// The target, if it is small, and has at most half the vertices.
pub fn small_target(game: &Game) -> Option<Arc<Stored>> {
    match &game.goal {
        _ if game.least_claims() > SMALL => None,
        Goal::Clique(k) => Graph::Complete(*k).to_stored().ok(),
        Goal::Copy(target) => (2 * target.vertices() <= game.board.vertices()).then(|| target.clone()),
        _ => None,
    }
}

/// Whether some vertex is joined to its own twin in the double cover.
fn has_odd_cycle(graph: &Stored) -> bool {
    let n = graph.vertices() as Vertex;
    let lifts = graph
        .edges()
        .iter()
        .flat_map(|edge| [0, 1].map(|end| Edge::new(edge.ends()[end], n + edge.ends()[1 - end])));
    let mut cover = Components::of(2 * n as usize, lifts);
    (0..n).any(|v| !cover.separates(Edge::new(v, n + v)))
}

/// Claims or offers an edge that completes no copy for the owner, while it finds one.
pub struct Wary {
    owner: Side,
    target: Anchored,
    /// A graph whose edges all join two of so many colours holds no copy, so the owner takes such edges first.
    colours: Option<Vertex>,
    /// Whether the owner has no others.
    is_coloured: bool,
    /// The owner's edges alone, to which a test adds one.
    owned: Position,
    effort: u64,
    /// On a listed board, the edges that are not yet tested, the next last.
    untested: Option<Vec<Element>>,
    /// Edges that would complete a copy. Some have been claimed since.
    fatal: Vec<Element>,
    /// The edges that are still to claim in a turn that leaves only a fatal one.
    rest: Option<Vec<Element>>,
    pool: Pool,
}

impl Wary {
    pub fn new(game: &Game, target: &Stored, side: Side, seed: u64) -> Self {
        let (owner, order) = (owner(game, side), target.vertices());
        let colours = match game.goal {
            Goal::Clique(_) => order.saturating_sub(1) as Vertex,
            _ => 2 * Vertex::from(has_odd_cycle(target)),
        };
        let mut wary = Self {
            owner,
            target: Anchored::new(target),
            colours: (colours > 1 && side == owner).then_some(colours),
            is_coloured: true,
            owned: game.start(),
            effort: FIRST_EFFORT,
            untested: None,
            fatal: Vec::new(),
            rest: None,
            pool: Pool::new(side, seed),
        };
        if is_listed(game) && !(game.rules.has_offers() && side == owner) {
            let mut edges = shuffled(game, seed ^ side as u64);
            edges.sort_by_key(|&edge| wary.has_two_colours(edge));
            wary.untested = Some(edges);
        }
        wary
    }

    fn has_two_colours(&self, edge: Edge) -> bool {
        self.colours.is_some_and(|colours| edge.ends()[0] % colours != edge.ends()[1] % colours)
    }

    /// Whether a short search finds a copy that the free `edge` completes.
    fn completes(&mut self, edge: Edge) -> bool {
        if self.effort < TEST || self.is_coloured && self.has_two_colours(edge) {
            return false;
        }
        let mut effort = Effort(TEST);
        self.owned.claim(self.owner, edge);
        let copy = self.target.find(&self.owned.graph(self.owner), edge, &mut effort);
        self.owned.undo();
        // A search that is cut short has taken its last step nonetheless.
        self.effort -= if copy.is_ok() { TEST - effort.0 } else { TEST };
        matches!(copy, Ok(Some(_)))
    }

    fn harmless(&mut self, view: &View) -> Option<Edge> {
        self.effort += EFFORT_PER_CHOICE;
        loop {
            let edge = match &mut self.untested {
                Some(edges) => {
                    std::iter::from_fn(|| edges.pop()).find(|&edge| view.position.owner(edge).is_none())?
                }
                None => {
                    let mut edge = self.pool.draw(view);
                    for _ in 0..NEARBY {
                        if self.colours.is_none() || self.has_two_colours(edge) {
                            break;
                        }
                        edge = self.pool.draw(view);
                    }
                    edge
                }
            };
            if !self.completes(edge) {
                return Some(edge);
            }
            self.fatal.push(edge);
        }
    }

    /// The newest fatal edge that is still free.
    fn threat(&mut self, view: &View) -> Option<Edge> {
        while self.fatal.pop_if(|edge| view.position.owner(*edge).is_some()).is_some() {}
        self.fatal.last().copied()
    }
}

impl Player for Wary {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let edge = self.harmless(view).or_else(|| self.threat(view));
        Ok(Move { element: edge.ok_or(Stop::Quit)?, case: Some(&LIGHTEST) })
    }

    /// Enforcer wins by leaving only a fatal edge.
    fn extend(&mut self, view: &View) -> Result<Option<Move>, Stop> {
        if view.side != self.owner
            && self.rest.is_none()
            && self.untested.is_some()
            && let Some(left) = self.threat(view)
        {
            let is_taken = |&edge: &Edge| edge != left && view.position.owner(edge).is_none();
            self.rest = Some(view.game.elements().filter(is_taken).collect());
        }
        Ok(self.rest.as_mut().and_then(Vec::pop).map(|element| Move { element, case: Some(&STARVE) }))
    }

    /// Waiter saves the fatal edges: to offer them all at once if she wants a copy, and otherwise for as long as she can.
    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        let (size, forces) = (view.left as usize, view.game.rules == Rules::WaiterClient);
        let mut elements = BTreeSet::from_iter(std::iter::from_fn(|| self.harmless(view)).take(size));
        if forces {
            let fatal = self.fatal.drain(..).filter(|edge| view.position.owner(*edge).is_none());
            let fatal = BTreeSet::from_iter(fatal);
            self.fatal.extend(&fatal);
            if fatal.len() >= size {
                elements.clear();
            }
            elements.extend(fatal.into_iter().take(size - elements.len()));
        }
        let mut elements = Vec::from_iter(elements);
        elements.extend(self.threat(view).filter(|_| elements.is_empty()));
        self.pool.fill(view, &mut elements, if forces { size } else { 1 });
        Ok(Offer { elements, case: Some(if forces { &FORCE } else { &LIGHTEST }) })
    }

    fn pick(&mut self, view: &View, offer: &[Element]) -> Result<Move, Stop> {
        let (position, owner, shuns) = (view.position, self.owner, !view.game.rules.builds(view.side));
        self.effort += EFFORT_PER_CHOICE;
        keep(view, offer, |edge| {
            let [u, v] = edge.ends();
            let newest = position.neighbours(owner, u).iter().rev().take(NEARBY.min(self.effort as usize));
            self.effort -= newest.len() as u64;
            let triangles = newest.filter(|&&w| position.owns(owner, v, w)).count() as f64;
            let degrees = (position.degree(owner, u) + position.degree(owner, v)) as f64;
            let spoils = if shuns && !self.has_two_colours(edge) { 2.0 } else { 0.0 };
            (if self.completes(edge) { 1e6 } else { 0.0 }) + triangles + spoils - 1.0 / (2.0 + degrees).sqrt()
        })
    }

    fn observe(&mut self, _game: &Game, _position: &Position, side: Side, element: Element) {
        if side == self.owner {
            self.owned.claim(side, element);
            self.is_coloured &= self.has_two_colours(element);
        }
    }
}
