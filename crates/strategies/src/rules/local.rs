//! Boards with too many winning sets to list: a few elements are compared by what lies around them.

use posgame_game::{Element, Game, Goal, Move, Offer, Player, Position, Rules, Side, Stop, View, Witness};
use posgame_graphs::search::Components;
use posgame_graphs::{Adjacency, Edge, Vertex};
use rand::RngExt;
use rustc_hash::FxHashSet;

use super::forcer::Forcer;
use super::{FORCE, KEEP, LIGHTEST, Pool};

/// The elements compared for one claim.
const SAMPLE: usize = 8;
/// The newest neighbours of a vertex that are looked at.
const NEARBY: usize = 64;

/// A player for either side. Each claim takes constant time.
pub struct Local {
    side: Side,
    /// The side whose sets it cares about most.
    owner: Side,
    /// The elements of `owner`, and the components that they form.
    claims: Vec<Element>,
    components: Components,
    forcer: Option<Forcer>,
    pool: Pool,
}

impl Local {
    pub fn new(game: &Game, side: Side, seed: u64) -> Self {
        let forces = (game.rules, side) == (Rules::WaiterClient, Side::Breaker) && !game.is_on_cells();
        Self {
            side,
            owner: if game.rules.judges(side) { side } else { !side },
            claims: Vec::new(),
            components: Components::new(game.board.vertices() + 2),
            forcer: forces.then(|| Forcer::new(game, seed)),
            pool: Pool::new(side, seed),
        }
    }

    /// How much `element` would bring the owner towards a winning set.
    fn help(&mut self, view: &View, element: Element) -> f64 {
        let (&View { game, position, .. }, owner, [u, v]) = (view, self.owner, element.ends());
        let degree = |v| position.degree(owner, v) as f64;
        match &game.goal {
            Goal::Connection(connection) => {
                let is_own = |w: &Vertex| {
                    *w as usize >= connection.cells() || game.cell_owner(position, *w) == Some(owner)
                };
                let around = connection.graph().neighbours(u).iter().copied().take(NEARBY);
                let groups = FxHashSet::from_iter(around.filter(is_own).map(|w| self.components.root(w)));
                let borders = connection
                    .terminals()
                    .into_iter()
                    .filter(|&end| groups.contains(&self.components.root(end)));
                (1u32 << (5 * borders.count())) as f64 * (groups.len() as f64 + 0.5)
            }
            _ if let Some(order) = small_target(game) => {
                let newest = position.neighbours(owner, u).iter().rev().take(NEARBY);
                let triangles = newest.filter(|&&w| position.owns(owner, v, w)).count() as f64;
                // A graph of fewer colours than the target needs holds no copy.
                let colours =
                    if matches!(game.goal, Goal::Clique(_)) { order.max(3) as Vertex - 1 } else { 2 };
                let spoils = f64::from(u8::from(u % colours == v % colours && !game.rules.builds(owner)));
                triangles + 2.0 * spoils + 1.0 - 1.0 / (2.0 + degree(u) + degree(v)).sqrt()
            }
            _ => {
                let joins = f64::from(u8::from(self.components.root(u) != self.components.root(v)));
                let need = |v| {
                    (1.0 + position.degree(!owner, v) as f64 / position.vertices() as f64)
                        / (1.0 + degree(v)).powi(2)
                };
                joins + need(u) + need(v)
            }
        }
    }

    /// A few free elements: random ones, and edges at the ends of the owner's.
    fn sample(&mut self, view: &View) -> Vec<Element> {
        let mut sample = vec![self.pool.draw(view)];
        while sample.len() < SAMPLE {
            let drawn = self.pool.draw(view);
            let mut end = || {
                let index = self.pool.rng.random_range(0..2 * self.claims.len().max(1) as u64) as usize;
                self.claims.get(index / 2).unwrap_or(&drawn).ends()[index % 2]
            };
            let near = [Edge::new(end(), end()), Edge::new(end(), drawn.ends()[0])];
            sample.extend(
                near.into_iter().filter(|&edge| view.game.is_free(view.position, edge)).chain([drawn]),
            );
        }
        sample
    }

    /// Of `elements`, the one that helps the owner most, or least.
    fn extreme(&mut self, view: &View, elements: &[Element], most: bool) -> Result<Element, Stop> {
        let scored = elements
            .iter()
            .map(|&element| (self.help(view, element) * if most { 1.0 } else { -1.0 }, element));
        Ok(scored.max_by(|a, b| a.0.total_cmp(&b.0)).ok_or(Stop::Quit)?.1)
    }
}

/// The vertices of the target, if it has so few that a copy is a local matter.
pub(super) fn small_target(game: &Game) -> Option<usize> {
    match &game.goal {
        Goal::Clique(k) => Some(*k),
        Goal::Copy(target) => Some(target.vertices()).filter(|&order| 2 * order <= game.board.vertices()),
        _ => None,
    }
}

impl Player for Local {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let sample = self.sample(view);
        Ok(Move { element: self.extreme(view, &sample, false)?, case: Some(&LIGHTEST) })
    }

    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        let (size, forces) = (view.left as usize, view.game.rules == Rules::WaiterClient);
        let mut elements = self.forcer.as_mut().map_or(Vec::new(), |forcer| forcer.offer(size));
        let mut seen = FxHashSet::from_iter(elements.iter().copied());
        for _ in elements.len()..size {
            let sample = self.sample(view);
            elements
                .extend(Some(self.extreme(view, &sample, forces)?).filter(|&element| seen.insert(element)));
        }
        self.pool.fill(view, &mut elements, size);
        Ok(Offer { elements, case: Some(if forces { &FORCE } else { &LIGHTEST }) })
    }

    fn pick(&mut self, view: &View, offer: &[Element]) -> Result<Move, Stop> {
        Ok(Move { element: self.extreme(view, offer, view.game.rules.builds(self.side))?, case: Some(&KEEP) })
    }

    fn observe(&mut self, game: &Game, position: &Position, side: Side, element: Element) {
        self.forcer.iter_mut().for_each(|forcer| forcer.observe(side, element));
        if side != self.owner {
            return;
        }
        self.claims.push(element);
        let (Goal::Connection(connection), [v, _]) = (&game.goal, element.ends()) else {
            self.components.join(element);
            return;
        };
        for &w in connection.graph().neighbours(v) {
            if w as usize >= connection.cells() || game.cell_owner(position, w) == Some(side) {
                self.components.join(Edge::new(v, w));
            }
        }
    }

    fn witness(&mut self, game: &Game, _position: &Position) -> Option<Witness> {
        self.forcer.as_ref()?.witness(game)
    }
}
