//! What a strategy is: a rule that lists its moves, and the claims of its proof.

use std::ops::ControlFlow;

use posgame_game::{Case, Position, Roles, Side, Sketch, Witness};
use posgame_graphs::{Edge, Vertex};

use crate::state::State;

/// A rule for building a winning set. A [`Driver`](crate::Driver) makes a player of it.
///
/// ```
/// use posgame_game::{Position, Side};
/// use posgame_strategies::{Clique, Seat, Strategy};
///
/// let (strategy, position) = (Clique::new((0..8).collect(), true), Position::new(8));
/// let first = strategy.choose(Seat { position: &position, side: Side::Maker }, |_| true);
/// assert_eq!(first.map(|choice| choice.case.stage), Ok("CLIQUE"));
/// ```
pub trait Strategy: Clone + Send + Sync {
    /// Offers every move that the rule allows, lazily and the preferred one first. A move may come twice.
    fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow;

    /// Makes one of the choices. The position already holds its edge.
    fn follow(&mut self, seat: Seat, choice: Choice);

    /// Learns of the opponent's `edge`. The position already holds it.
    fn observe(&mut self, seat: Seat, edge: Edge);

    /// The winning set, once it is built.
    fn witness(&self, seat: Seat) -> Option<Witness>;

    /// The claims of the proof. They hold at each of her turns, provided that its hypotheses do.
    fn invariants(&self, _seat: Seat) -> Claim {
        Ok(())
    }

    /// Compares the running counters with a slow count from the position.
    fn recount(&self, _seat: Seat) -> Claim {
        Ok(())
    }

    /// All that its future depends on, if isomorphic states may be merged.
    fn state(&self, _seat: Seat) -> Option<State> {
        None
    }

    /// The vertices that it still needs.
    fn roles(&self) -> Option<&dyn Roles>;

    /// The vertex that it means to reach `rank` places before its last.
    fn agenda(&self, _rank: usize) -> Option<Vertex> {
        None
    }

    /// For a `copy:` goal, where the target's vertices lie so far.
    fn draft(&self) -> Option<Vec<Option<Vertex>>> {
        None
    }

    /// What a picture shows of its state.
    fn sketch(&self) -> Sketch {
        Sketch { draft: self.draft(), ..Sketch::default() }
    }

    /// The first choice that `accept` takes, or else the case that has no move.
    fn choose(
        &self,
        seat: Seat,
        mut accept: impl FnMut(Choice) -> bool,
    ) -> Result<Choice, Option<&'static Case>> {
        let mut chosen = None;
        let mut take = |choice| {
            chosen = accept(choice).then_some(choice);
            chosen.is_some()
        };
        let mut offer = Offer { take: &mut take, made: false, stuck: None };
        let _ = self.choices(seat, &mut offer);
        let stuck = offer.stuck;
        chosen.ok_or(stuck)
    }
}

/// An invariant holds, or this is its name.
pub type Claim = Result<(), &'static str>;

/// The invariant `name`.
pub(crate) fn claim(name: &'static str, holds: bool) -> Claim {
    if holds { Ok(()) } else { Err(name) }
}

/// A position as one side sees it.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    /// The claims so far.
    pub position: &'a Position,
    /// The strategy's side.
    pub side: Side,
}

impl<'a> Seat<'a> {
    /// Whether nobody has claimed `uv`.
    #[inline]
    pub fn free(self, u: Vertex, v: Vertex) -> bool {
        u != v && self.position.is_free(u, v)
    }

    /// Whether the opponent has claimed `uv`.
    #[inline]
    pub fn blocked(self, u: Vertex, v: Vertex) -> bool {
        self.position.owns(!self.side, u, v)
    }

    /// The opponent's neighbours of `v`, oldest first.
    #[inline]
    pub fn blocks(self, v: Vertex) -> &'a [Vertex] {
        self.position.neighbours(!self.side, v)
    }

    /// Her own neighbours of `v`, oldest first.
    #[inline]
    pub fn own(self, v: Vertex) -> &'a [Vertex] {
        self.position.neighbours(self.side, v)
    }
}

/// A move that a rule allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The branch of the rule.
    pub case: &'static Case,
    /// The edge, in the direction that the case speaks of.
    pub ends: [Vertex; 2],
    /// A further vertex that the case commits to, such as the holder of a secured twig.
    pub with: Option<Vertex>,
}

impl Choice {
    /// The edge to claim.
    #[inline]
    pub fn edge(self) -> Edge {
        self.ends.into()
    }

    /// Whether it comes from `case`.
    #[inline]
    pub fn is(self, case: &'static Case) -> bool {
        std::ptr::eq(self.case, case)
    }
}

/// `Break` ends the listing of choices: the caller has enough, or the step that applies is through.
pub type Flow = ControlFlow<()>;

/// Listing goes on.
pub(crate) const MORE: Flow = ControlFlow::Continue(());

/// Where a rule lists its choices.
pub struct Offer<'a> {
    take: &'a mut dyn FnMut(Choice) -> bool,
    made: bool,
    stuck: Option<&'static Case>,
}

impl Offer<'_> {
    /// Offers `uv`.
    #[inline]
    pub fn edge(&mut self, case: &'static Case, u: Vertex, v: Vertex) -> Flow {
        self.choice(Choice { case, ends: [u, v], with: None })
    }

    /// Offers `uv`, with a further vertex.
    #[inline]
    pub fn edge_with(&mut self, case: &'static Case, u: Vertex, v: Vertex, with: Vertex) -> Flow {
        self.choice(Choice { case, ends: [u, v], with: Some(with) })
    }

    /// Offers an edge from `u` to each of `partners`.
    #[inline]
    pub fn edges(
        &mut self,
        case: &'static Case,
        u: Vertex,
        partners: impl IntoIterator<Item = Vertex>,
    ) -> Flow {
        partners.into_iter().try_for_each(|v| self.edge(case, u, v))
    }

    /// Offers an edge from `u` to each of `partners` that is free to it.
    #[inline]
    pub fn free_edges(
        &mut self,
        seat: Seat,
        case: &'static Case,
        u: Vertex,
        partners: impl IntoIterator<Item = Vertex>,
    ) -> Flow {
        self.edges(case, u, partners.into_iter().filter(|&v| seat.free(u, v)))
    }

    /// Offers each free edge among `vertices`.
    #[inline]
    pub fn free_pairs(
        &mut self,
        seat: Seat,
        case: &'static Case,
        mut vertices: impl Iterator<Item = Vertex> + Clone,
    ) -> Flow {
        while let Some(u) = vertices.next() {
            self.free_edges(seat, case, u, vertices.clone())?;
        }
        MORE
    }

    /// Ends the listing if anything was offered: a rule takes the first step that applies.
    #[inline]
    pub fn settle(&self) -> Flow {
        if self.made { ControlFlow::Break(()) } else { MORE }
    }

    /// Ends the listing. If nothing was offered, the strategy forfeits in `case`.
    #[inline]
    pub fn require(&mut self, case: &'static Case) -> Flow {
        self.stuck = (!self.made).then_some(case);
        ControlFlow::Break(())
    }

    #[inline]
    fn choice(&mut self, choice: Choice) -> Flow {
        self.made = true;
        if (self.take)(choice) { ControlFlow::Break(()) } else { MORE }
    }
}

/// The items of least `key`.
pub(crate) fn least<T, K: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let (mut ties, mut lowest) = (Vec::new(), None);
    for item in items {
        let key = Some(key(&item));
        if lowest.is_none() || key < lowest {
            ties.clear();
            lowest = key;
        } else if key > lowest {
            continue;
        }
        ties.push(item);
    }
    ties
}

/// Declares the cases of one stage as statics, and `CASES`, their list.
macro_rules! cases {
    ($stage:literal: $($id:ident = $name:literal, $why:literal;)+) => {
        $(static $id: posgame_game::Case = posgame_game::Case { stage: $stage, name: $name, why: $why };)+
        pub(crate) static CASES: &[&posgame_game::Case] = &[$(&$id),+];
    };
}
pub(crate) use cases;
