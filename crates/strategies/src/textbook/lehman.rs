//! Lehman's strategies for the connectivity game.

use posgame_game::{Case, Element, Game, Move, Player, Position, Side, Stop, View, Witness};
use posgame_graphs::Edge;
use rustc_hash::FxHashMap;

use super::packing::Packing;
use crate::Builder;
use crate::link_cut::Forest;
use crate::rules::Pool;

const fn case(name: &'static str, why: &'static str) -> Case {
    Case { stage: "Lehman", name, why }
}

static MEND: Case = case("mend", "mends the tree that was cut with an edge of the other");
static AHEAD: Case = case("ahead", "has nothing to mend, and plays as if one tree had been cut");
static CROSS: Case = case("cross", "takes an edge between two parts");

/// Keeps two spanning trees of her own and free edges, which share only her own. Each claim adds one to both.
pub struct Lehman {
    side: Side,
    trees: Vec<Forest>,
    /// The tree of each free edge that lies in one.
    homes: FxHashMap<Edge, usize>,
    /// The edges of the first tree, of which some are free no more.
    spare: Vec<Edge>,
    /// The tree that is in two pieces, and an edge of the other that joins them.
    gap: Option<(usize, Edge)>,
    /// Plays on if the trees are lost, as after claims from a record.
    successor: Option<Builder>,
    seed: u64,
}

impl Lehman {
    /// `packing` must lack at most one edge.
    pub fn new(side: Side, mut packing: Packing, seed: u64) -> Self {
        let ((mut trees, homes), lacks) = (packing.dynamic(), packing.shortfall() > 0);
        let spare = packing.forests.swap_remove(0);
        let joins = |edge: &&Edge| trees[1].root(edge.ends()[0]) != trees[1].root(edge.ends()[1]);
        let gap = spare.iter().filter(|_| lacks).find(joins).map(|&edge| (1, edge));
        Self { side, trees, homes, spare, gap, successor: None, seed }
    }

    fn cut(&mut self, edge: Edge, home: usize) {
        self.gap = Some((home, cut(&mut self.trees, edge, home)));
    }
}

/// Takes `edge` out of the one of two `trees` that is its `home`. Returns an edge that crosses the gap, on the
/// other's path between its ends.
pub fn cut(trees: &mut [Forest], edge: Edge, home: usize) -> Edge {
    let ([cut, whole], [u, v]) =
        (trees.get_disjoint_mut([home, 1 - home]).expect("there are two"), edge.ends());
    cut.cut(edge);
    let far = cut.root(v);
    whole.crossing(u, v, |w| cut.root(w) == far)
}

impl Player for Lehman {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let case = if self.gap.is_some() { &MEND } else { &AHEAD };
        while self.successor.is_none()
            && self.gap.is_none()
            && let Some(edge) = self.spare.pop()
        {
            self.homes.remove(&edge).into_iter().for_each(|home| self.cut(edge, home));
        }
        match (&mut self.successor, self.gap) {
            (Some(builder), _) => builder.claim(view),
            (_, gap) => Ok(Move { element: gap.ok_or(Stop::Quit)?.1, case: Some(case) }),
        }
    }

    fn observe(&mut self, game: &Game, position: &Position, side: Side, element: Element) {
        if let Some(builder) = &mut self.successor {
            return builder.observe(game, position, side, element);
        }
        match (side == self.side, self.homes.remove(&element), self.gap) {
            (true, _, Some((home, edge))) if edge == element => {
                self.trees[home].link(edge);
                self.gap = None;
            }
            (false, None, _) => {}
            (false, Some(home), None) => self.cut(element, home),
            _ => self.successor = Some(Builder::new(game, position, self.side, None, self.seed)),
        }
    }

    fn witness(&mut self, game: &Game, position: &Position) -> Option<Witness> {
        match &mut self.successor {
            Some(builder) => builder.witness(game, position),
            None => Some(Witness::Elements(position.claims_of(self.side).collect())),
        }
    }
}

/// Claims the edges between the parts of a partition that has too few of them.
pub struct Cutter {
    crossing: Vec<Edge>,
    rest: Pool,
}

impl Cutter {
    pub fn new(packing: Packing, seed: u64) -> Self {
        Self { crossing: packing.crossing, rest: Pool::new(Side::Breaker, seed) }
    }
}

impl Player for Cutter {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        match std::iter::from_fn(|| self.crossing.pop()).find(|&edge| view.position.owner(edge).is_none()) {
            Some(element) => Ok(Move { element, case: Some(&CROSS) }),
            None => self.rest.claim(view),
        }
    }
}
