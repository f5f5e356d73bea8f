//! An active board, and the substrategy that her first move there settles.

use posgame_game::Case;
use posgame_graphs::{Edge, Vertex};

use super::split::{Traps, split};
use super::{CLOSE_PATH, EMPTY, LAST_UNTOUCHED, LAST_WITH_TRAP, ONE_EDGE};
use crate::matching::clique::Clique;
use crate::strategy::{Choice, Claim, Flow, Offer, Seat, Strategy};

/// How she plays a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Substrategy {
    /// S_trap or S_dangerous: Blue had edges in it, which pay for whatever CLIQUE wastes.
    Paid,
    /// S_empty: Blue had no edge, and another board follows.
    Empty,
    /// S_empty after its import.
    Imported,
    /// The last board, in which Blue had no edge.
    Last,
}

/// A board that she has begun.
#[derive(Clone)]
pub struct Active {
    pub substrategy: Substrategy,
    /// What her first move there is called.
    opening: &'static Case,
    /// The edge between the ends of a bare Blue path, which is her first move.
    closing: Option<Edge>,
    /// The whole board, or the half A.
    first: Clique,
    /// The half Z.
    second: Option<Clique>,
}

impl Active {
    /// Reads Blue's edges among `members`, which waste at most one move.
    pub fn open(seat: Seat, mut members: Vec<Vertex>, is_last: bool, paid: bool, traps: Traps) -> Self {
        let touched = members.iter().copied().filter(|&v| !seat.blocks(v).is_empty());
        let at =
            |u| touched.clone().filter(move |&v| u < v && seat.blocked(u, v)).map(move |v| Edge::new(u, v));
        let blue: Vec<Edge> = touched.clone().flat_map(at).collect();
        let middle = |v: &Vertex| blue.iter().filter(|edge| edge.touches(*v)).count() > 1;
        let middle = blue.iter().flat_map(|edge| edge.ends()).find(middle);
        let (substrategy, opening, closing, trap) = match (&blue[..], middle) {
            ([], _) if is_last => {
                let trap = touched.clone().next();
                (
                    Substrategy::Last,
                    if trap.is_some() { &LAST_WITH_TRAP } else { &LAST_UNTOUCHED },
                    None,
                    trap,
                )
            }
            ([], _) => (Substrategy::Empty, &EMPTY, None, None),
            ([_], _) => (Substrategy::Paid, &ONE_EDGE, None, None),
            (&[xy, yz], Some(y)) => {
                (Substrategy::Paid, &CLOSE_PATH, Some(Edge::new(xy.other(y), yz.other(y))), middle)
            }
            _ => {
                let (opening, halves) = split(&members, blue, traps);
                let [first, second] = halves.map(|(half, trap)| Clique::amid(seat, half, trap, paid));

                return Self {
                    substrategy: Substrategy::Paid,
                    opening,
                    closing: None,
                    first,
                    second: Some(second),
                };
            }
        };
        members.retain(|&v| closing.is_none_or(|edge| !edge.touches(v)));
        Self { substrategy, opening, closing, first: Clique::amid(seat, members, trap, paid), second: None }
    }

    /// Her choices on opening it.
    pub fn first_moves(&self, seat: Seat, offer: &mut Offer) -> Flow {
        match self.closing.map(Edge::ends) {
            Some([x, z]) => offer.free_edges(seat, self.opening, x, [z])?,
            None => self.first.pair_off(seat, Some(self.opening), offer)?,
        }
        offer.require(self.opening)
    }

    /// The clique that she moves in after Blue's edge `blue`: Z if that lies in it, else A, and then Z.
    pub fn piece(&self, blue: Option<Edge>) -> &Clique {
        self.second.as_ref().filter(|second| self.is_turn_of(second, blue)).unwrap_or(&self.first)
    }

    fn is_turn_of(&self, second: &Clique, blue: Option<Edge>) -> bool {
        !second.is_done() && (self.first.is_done() || blue.is_some_and(|edge| second.holds(edge)))
    }

    /// Makes a choice other than the import.
    pub fn follow(&mut self, seat: Seat, choice: Choice) {
        if let Some(clique) = self.cliques_mut().find(|clique| clique.holds(choice.edge())) {
            clique.follow(seat, choice);
        }
    }

    /// She has claimed `ux`, and the ports `x` and `y` now belong here.
    pub fn import(&mut self, [u, x]: [Vertex; 2], y: Vertex) {
        self.first.import(u, x, y);
        self.substrategy = Substrategy::Imported;
    }

    /// Learns of Blue's edge inside the board.
    pub fn observe(&mut self, seat: Seat, edge: Edge) {
        self.cliques_mut().for_each(|clique| clique.observe(seat, edge));
    }

    /// Whether she has matched it.
    pub fn is_safe(&self) -> bool {
        self.cliques().all(Clique::is_done)
    }

    /// Her matching.
    pub fn matching(&self) -> impl Iterator<Item = Edge> + '_ {
        self.cliques().flat_map(Clique::matching).copied().chain(self.closing)
    }

    /// The trap of each piece that has one.
    pub fn traps(&self) -> impl Iterator<Item = Vertex> + '_ {
        self.cliques().filter_map(Clique::trap)
    }

    /// The claims of CLIQUE.
    pub fn invariants(&self, seat: Seat) -> Claim {
        self.cliques()
            .filter(|_| self.substrategy != Substrategy::Imported)
            .try_for_each(|clique| clique.invariants(seat))
    }

    fn cliques(&self) -> impl Iterator<Item = &Clique> {
        std::iter::once(&self.first).chain(&self.second)
    }

    fn cliques_mut(&mut self) -> impl Iterator<Item = &mut Clique> {
        std::iter::once(&mut self.first).chain(&mut self.second)
    }
}
