//! A player that searches, under the rules of the plain search.

use posgame_game::{Case, Element, Game, Move, Offer, Player, Stop, View, Winner};
use posgame_proof::Set;

use super::PlainSolver;
use super::state::State;
use crate::budget::{Budget, Exhausted};
use crate::listing::TooLarge;
use crate::solution::Solution;
use crate::solver::Options;

const OPENING_NODES: u64 = 1_000_000;
const MOVE_NODES: u64 = 100_000;
const TABLE_BYTES: usize = 256 << 20;

static BEST: Case = Case { stage: "search", name: "best", why: "keeps the result of best play" };
static GUESS: Case =
    Case { stage: "search", name: "likely", why: "plays by the potential, as the search ended undecided" };

/// Plays either side of a small game by [`PlainSolver`], within a fixed number of nodes for each move.
pub struct PlainPlayer {
    solver: PlainSolver,
    opening: Solution,
    /// The result that it has kept since the start, unless somebody else has moved for it.
    kept: Option<Solution>,
}

impl PlainPlayer {
    /// Searches the start of `game`.
    pub fn new(game: &Game) -> Result<Self, TooLarge> {
        let options = Options { memory: TABLE_BYTES, nodes: Some(OPENING_NODES), ..Options::default() };
        let mut solver = PlainSolver::new(game, &options)?;
        let opening = solver.value(&solver.start.clone());
        Ok(Self { solver, kept: Some(opening.clone()), opening })
    }

    /// What its search proved about the start of the game. It does at least that well against every opponent.
    pub fn value(&self) -> &Solution {
        &self.opening
    }

    fn decide(
        &mut self,
        view: &View,
        act: impl Fn(&mut PlainSolver, &State<Set>, &Solution) -> Result<Set, Exhausted>,
    ) -> Result<(Vec<Element>, Option<&'static Case>), Stop> {
        let solver = &mut self.solver;
        let allow = |solver: &mut PlainSolver, nodes| {
            solver.engine().map(|engine| *engine.budget() = Budget::of(nodes))
        };
        let state = solver.state(view.position, Some(view.side));
        let chosen = allow(solver, MOVE_NODES).and_then(|()| {
            let fresh = solver.value(&state);
            let kept = self.kept.as_ref().filter(|kept| fresh.interrupted && kept.winner != Winner::Unknown);
            let solution = kept.unwrap_or(&fresh);
            // The move is known to be there, and a promise outranks the budget.
            allow(solver, u64::MAX)?;
            Ok((
                act(solver, &state, solution)?,
                if solution.winner == Winner::Unknown { &GUESS } else { &BEST },
            ))
        });
        let (chosen, case) = chosen.map_err(|Exhausted| Stop::Fault("its search was ended".into()))?;
        Ok((solver.named(chosen), Some(case)))
    }
}

impl Player for PlainPlayer {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        self.extend(view)?.ok_or(Stop::Quit)
    }

    fn extend(&mut self, view: &View) -> Result<Option<Move>, Stop> {
        let (claims, case) = self.decide(view, PlainSolver::choose)?;
        Ok(claims.first().map(|&element| Move { element, case }))
    }

    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        self.decide(view, PlainSolver::choose).map(|(elements, case)| Offer { elements, case })
    }

    fn pick(&mut self, view: &View, offer: &[Element]) -> Result<Move, Stop> {
        let offer = self.solver.bits(offer);
        let (picks, case) =
            self.decide(view, |solver, state, solution| solver.pick(state, offer, solution))?;
        Ok(Move { element: picks[0], case })
    }

    fn adopt(&mut self, _view: &View, _element: Element) {
        self.kept = None;
    }

    fn is_positional(&self) -> bool {
        true
    }
}
