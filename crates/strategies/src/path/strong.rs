//! The strong Hamilton cycle game on K_n, in at most n + 2 moves. It is a heuristic: the count is not proved.
//!
//! Red builds a Hamilton path with no wasted move, and keeps as one end a *trap*: a vertex at which Blue has
//! two edges. Blue can only block the closing of the cycle at the trap, and each such block wastes a move.

use posgame_game::{Role, Roles, Witness};
use posgame_graphs::{Edge, Vertex};

use super::{Path, trace};
use crate::strategy::{Choice, Claim, Flow, MORE, Offer, Seat, Strategy, cases};

cases! { "strong CYCLE":
    CLOSE = "close", "joins the ends of her Hamilton path";
    ROTATE = "rotate", "threatens to close the cycle at the trap";
    SHORT = "short finish", "closes the cycle at the trap";
    DETOUR = "detour", "joins the trap to the path, threatening two cycles";
    LONG = "long finish", "closes the cycle that is still free";
}

/// How far before p_i she looks for p_j.
const REACH: usize = 8;

/// Red's strategy for a Hamilton cycle.
#[derive(Clone)]
pub struct StrongCycle {
    path: Path,
    trap: Option<Vertex>,
    /// Whether she has merged once to make Blue show a trap.
    waited: bool,
    /// The Hamilton path from the trap u to v, once it is built.
    order: Vec<Vertex>,
    /// The places i and j on it, once she has v p_i.
    chords: Option<[usize; 2]>,
    detour: bool,
    cycle: Option<Vec<Edge>>,
}

impl StrongCycle {
    /// Starts on a fresh K_n.
    pub fn new(n: usize) -> Self {
        Self {
            path: Path::loose(n),
            trap: None,
            waited: false,
            order: Vec::new(),
            chords: None,
            detour: false,
            cycle: None,
        }
    }

    /// After pairing, Blue has as many edges as her degrees can hold with none wasted and at most one at each
    /// end. A merge then leaves her no edge that keeps it so.
    fn pick_trap(&mut self, seat: Seat) {
        let paths = &self.path.paths;
        if self.trap.is_some() || paths.count(Role::Unused) > 0 {
            return;
        }
        // With four edges at a vertex Blue has wasted enough, and a dirty trap would hinder the finish.
        let fitness = |&v: &Vertex| [1, 2, 4, 3].get(seat.blocks(v).len()).copied().unwrap_or(0);
        let best = paths.ends().iter().max_by_key(fitness);
        self.trap = best.filter(|v| fitness(v) >= 3 || self.waited || paths.pairs() <= 2);
        self.trap.into_iter().for_each(|trap| self.path.fix_end(seat, trap));
        self.waited = true;
    }

    fn rotations(&self, seat: Seat, offer: &mut Offer) -> Flow {
        let (p, [u, v]) = (&self.order, self.ends());
        for i in (2..p.len() - 2).filter(|&i| seat.free(v, p[i]) && seat.free(u, p[i + 1])) {
            let usable =
                |&j: &usize| seat.free(u, p[j]) && seat.free(p[j - 1], v) && seat.free(p[j - 1], p[i + 1]);
            (2..=i)
                .rev()
                .take(REACH)
                .filter(usable)
                .try_for_each(|j| offer.edge_with(&ROTATE, v, p[i], p[j]))?;
        }
        offer.require(&ROTATE)
    }

    fn ends(&self) -> [Vertex; 2] {
        [self.order[0], self.order[self.order.len() - 1]]
    }

    /// The cycle that runs through these stretches of the path, forwards or backwards.
    fn close(&mut self, stretches: &[[usize; 2]]) {
        let along = |&[from, to]: &[usize; 2]| {
            (0..=from.abs_diff(to)).map(move |k| if from < to { from + k } else { from - k })
        };
        let round: Vec<Vertex> =
            stretches.iter().flat_map(along).chain([0]).map(|at| self.order[at]).collect();
        self.cycle = Some(round.windows(2).map(|pair| Edge::new(pair[0], pair[1])).collect());
    }
}

impl Strategy for StrongCycle {
    fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow {
        if self.order.is_empty() {
            return self.path.choices(seat, offer);
        }
        let (p, [u, v]) = (&self.order, self.ends());
        match self.chords {
            _ if self.cycle.is_some() => MORE,
            None => {
                offer.free_edges(seat, &CLOSE, u, [v])?;
                offer.settle()?;
                self.rotations(seat, offer)
            }
            Some([i, j]) if self.detour => {
                offer.free_edges(seat, &LONG, p[j - 1], [v, p[i + 1]])?;
                offer.require(&LONG)
            }
            Some([i, j]) => {
                offer.free_edges(seat, &SHORT, u, [p[i + 1]])?;
                offer.settle()?;
                offer.free_edges(seat, &DETOUR, u, [p[j]])?;
                offer.require(&DETOUR)
            }
        }
    }

    fn follow(&mut self, seat: Seat, choice: Choice) {
        let Some(last) = self.order.len().checked_sub(1) else {
            self.path.follow(seat, choice);
            self.order =
                self.path.built().zip(self.trap).map_or(Vec::new(), |(edges, trap)| trace(edges, trap));
            return;
        };
        let place = |v| self.order.iter().position(|&w| w == v).expect("the path is spanning");
        match (self.chords, choice.with) {
            (None, None) => self.close(&[[0, last]]),
            (None, Some(with)) => self.chords = Some([place(choice.ends[1]), place(with)]),
            (Some([i, _]), _) if choice.is(&SHORT) => self.close(&[[0, i], [last, i + 1]]),
            _ if choice.is(&DETOUR) => self.detour = true,
            (Some([_, j]), _) if choice.ends[1] == self.order[last] => self.close(&[[0, j - 1], [last, j]]),
            (Some([i, j]), _) => self.close(&[[0, j - 1], [i + 1, last], [i, j]]),
        }
    }

    fn observe(&mut self, seat: Seat, edge: Edge) {
        self.path.observe(seat, edge);
        self.pick_trap(seat);
    }

    fn witness(&self, _: Seat) -> Option<Witness> {
        self.cycle.clone().map(Witness::Elements)
    }

    fn recount(&self, seat: Seat) -> Claim {
        self.path.recount(seat)
    }

    fn roles(&self) -> Option<&dyn Roles> {
        self.path.roles()
    }
}
