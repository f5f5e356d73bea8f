//! The winning sets, derived from the goal.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;

use posgame_game::{Ends, Game, Goal};
use posgame_graphs::{Edge, Vertex};
use rustc_hash::FxHashMap;

use crate::board::Board;
use crate::obstacles::{bar_copies, bar_matchings};
use crate::{Flaw, Set, View, copies, spanning};

/// The most winning sets of a part that is marked [`Listed`](crate::Entry::Listed).
pub const MAX_LISTED: usize = 25_000;
/// The longest list that is kept for another time.
const SHORT: usize = 50_000;
/// The most sets kept in all, and the most in one list.
const KEPT: usize = 8_000_000;
/// A search costs about as much as finding this many sets.
const SEARCH: usize = 4;
/// With s claims to spare, backtracking costs about as much as reading `SPARE`^(2 + s) sets.
const SPARE: usize = 16;

/// The most steps of a search that a proof needs.
pub(crate) const STEPS: u64 = 10_000_000_000;
/// The most steps for each set of a list that would only save time.
const STEPS_PER_SET: u64 = 1024;

/// The steps that a search has left. It breaks off at 0.
pub(crate) struct Fuel(pub u64);

impl Fuel {
    #[inline]
    pub fn burn(&mut self, steps: u64) -> ControlFlow<()> {
        self.0 = self.0.saturating_sub(steps);
        if self.0 == 0 { Break(()) } else { Continue(()) }
    }
}

/// Is shown a winning set, and says whether to go on.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Set) -> ControlFlow<()>;

/// What a winning set is, on a board without isolated vertices.
enum Shape {
    Impossible,
    Empty,
    Matching(usize),
    /// A copy of a graph, with some of its vertices on given vertices of the board.
    Copy(Board, Vec<(usize, usize)>),
    Spanning {
        degree: usize,
        connectivity: usize,
    },
}

/// Lists completions. Whatever completion a view has, one that lacks only elements that it lacks is listed.
pub(crate) struct Completions {
    pub board: Board,
    /// The vertices that the goal names.
    pub fixed: Vec<usize>,
    shape: Shape,
    /// No winning set is smaller.
    least: usize,
    /// By owned elements and budget, the completions if all other elements were open, where those are few.
    lists: FxHashMap<(Set, usize), Option<Rc<[Set]>>>,
    kept: usize,
    /// Every winning set, if they are few.
    all: Option<Rc<[Set]>>,
    /// The sets found so far. Listing them all is never allowed to cost much more.
    work: usize,
}

impl Completions {
    pub fn new(game: &Game, board: Board) -> Self {
        let (n, least) = (game.board.vertices(), game.least_claims());
        let fixed = match game.goal {
            // The winning sets, if any, then do not depend on the ends.
            _ if board.names.len() < n || least == 0 || least > board.ends.len() => vec![],
            Goal::HamiltonPath(Ends::One(u)) => vec![u as usize],
            Goal::HamiltonPath(Ends::Two(u, v)) => vec![u as usize, v as usize],
            _ => vec![],
        };
        let copy = |edges: Vec<Edge>, pins: Vec<_>| match Board::new(&edges) {
            Some(graph) if !bar_copies(&board, &graph, &pins) => Shape::Copy(graph, pins),
            _ => Shape::Impossible,
        };
        let path = || (1..n as Vertex).map(|v| Edge::new(v - 1, v));
        let shape = match game.goal {
            _ if !game.goal.fits(n) || least > board.ends.len() => Shape::Impossible,
            _ if least == 0 => Shape::Empty,
            Goal::PerfectMatching if bar_matchings(&board, least) => Shape::Impossible,
            Goal::PerfectMatching => Shape::Matching(least),
            Goal::Copy(ref target) => copy(target.edges().to_vec(), vec![]),
            Goal::Clique(k) => {
                copy((0..k as Vertex).flat_map(|v| (0..v).map(move |u| Edge::new(u, v))).collect(), vec![])
            }
            _ if board.names.len() < n => Shape::Impossible,
            Goal::HamiltonCycle => {
                copy(path().chain([Edge::new(0, n as Vertex - 1)]).collect(), vec![(0, 0)])
            }
            Goal::HamiltonPath(_) => {
                copy(path().collect(), [0, n - 1].into_iter().zip(fixed.clone()).collect())
            }
            Goal::Connected => Shape::Spanning { degree: 1, connectivity: 1 },
            Goal::KConnected(k) => Shape::Spanning { degree: k, connectivity: k },
            Goal::MinDegree(k) => Shape::Spanning { degree: k, connectivity: 0 },
            Goal::Sets(_) | Goal::Connection(_) | Goal::Domination | Goal::TotalDomination => {
                unreachable!("these completions are of edges")
            }
        };
        Self { board, fixed, shape, least, lists: FxHashMap::default(), kept: 0, all: None, work: 1 }
    }

    /// The winning sets in `view` that lack at most `budget` elements.
    pub fn of(&mut self, view: View, budget: usize) -> Result<Vec<Set>, Flaw> {
        let View { owned, open } = view;
        if owned.len() + budget < self.least {
            return Ok(Vec::new());
        }
        if self.kept > KEPT {
            (self.lists, self.kept) = Default::default();
        }
        if !self.lists.contains_key(&(owned, budget)) {
            let list = self.short_list(owned, budget, SHORT);
            self.kept += SEARCH + list.as_ref().map_or(0, |list| list.len());
            self.charge(list.as_ref().map_or(SHORT, |list| list.len()));
            self.lists.insert((owned, budget), list);
        }
        let list = self.lists[&(owned, budget)].clone().or_else(|| self.list(view, budget, KEPT, STEPS));
        Ok(list.ok_or(Flaw::Limit)?.iter().copied().filter(|set| set.is_subset(owned | open)).collect())
    }

    /// Every minimal winning set in increasing order, unless they are more than [`MAX_LISTED`].
    pub fn minimal(&self) -> Option<Vec<Set>> {
        let (everything, mut sets) = (View { owned: Set::EMPTY, open: self.board.edges() }, BTreeSet::new());
        // The search finds a set once for each of its automorphisms, up to twins.
        let flow = self.search(everything, Set::CAPACITY, &mut Fuel(STEPS), &mut |set| {
            sets.insert(set);
            if sets.len() > MAX_LISTED { Break(()) } else { Continue(()) }
        });
        flow.is_continue().then(|| Vec::from_iter(sets))
    }

    /// Whether there is one.
    pub fn exist(&mut self, view: View, budget: usize) -> Result<bool, Flaw> {
        self.charge(0);
        let fuel = &mut Fuel(STEPS);
        let found = self.search(view, budget, fuel, &mut |_| Break(())).is_break();
        if fuel.0 > 0 { Ok(found) } else { Err(Flaw::Limit) }
    }

    /// Counts a search that found so many `sets`, and tries to list them all whenever the work has doubled.
    fn charge(&mut self, sets: usize) {
        let before = self.work;
        self.work += SEARCH + sets;
        if self.all.is_none() && before < 2 * SHORT && before.ilog2() < self.work.ilog2() {
            self.all = self.short_list(Set::EMPTY, Set::CAPACITY, self.work.min(SHORT));
        }
    }

    /// The completions if all elements but the `owned` ones were open, if they are few and soon found.
    fn short_list(&self, owned: Set, budget: usize, most: usize) -> Option<Rc<[Set]>> {
        self.list(
            View { owned, open: self.board.edges() & !owned },
            budget,
            most,
            STEPS_PER_SET * most as u64,
        )
    }

    /// `None` if the search finds more than `most`, or takes more `steps`.
    fn list(&self, view: View, budget: usize, most: usize, steps: u64) -> Option<Rc<[Set]>> {
        let mut sets = Vec::new();
        let flow = self.search(view, budget, &mut Fuel(steps), &mut |set| {
            sets.push(set);
            if sets.len() > most { Break(()) } else { Continue(()) }
        });
        flow.continue_value()?;
        sets.sort_unstable();
        sets.dedup();
        Some(sets.into())
    }

    fn search(&self, view: View, budget: usize, fuel: &mut Fuel, visit: Visit) -> ControlFlow<()> {
        let Some(spare) = (view.owned.len() + budget).checked_sub(self.least) else { return Continue(()) };
        if let Some(all) = self.all.as_ref().filter(|all| all.len() < SPARE.saturating_pow(2 + spare as u32))
        {
            let fits =
                |set: &Set| set.is_subset(view.owned | view.open) && (*set & !view.owned).len() <= budget;
            return all.iter().copied().filter(fits).try_for_each(visit);
        }
        match self.shape {
            Shape::Impossible => Continue(()),
            Shape::Empty => visit(Set::EMPTY),
            Shape::Matching(size) => copies::matchings(&self.board, size, view, budget, fuel, visit),
            Shape::Copy(ref graph, ref pins) => {
                copies::copies(&self.board, graph, pins, view, budget, fuel, visit)
            }
            Shape::Spanning { degree, connectivity } => {
                spanning::Spanning { board: &self.board, degree, connectivity, fuel }
                    .completions(view, budget, visit)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use posgame_game::{GoalDescription, NamedGame, Rules};
    use posgame_graphs::Input;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// A short list of all sets is one search with nothing owned. The searches from owned edges must agree with it.
    #[test]
    fn owned_edges_hide_no_completion() {
        let goals = "perfect-matching hamilton-cycle hamilton-path hamilton-path:2 hamilton-path:4,1 clique:3 connected \
                     min-degree:2 k-connected:2 copy:random-tree:6 copy:star:4 copy:gnp:5,0.4 copy:gnp:6,0.3";
        for (seed, goal) in (0..260).zip(goals.split_whitespace().cycle()) {
            let random = &mut rand_pcg::Pcg64::seed_from_u64(seed);
            let board = Input::load(["gnp:6,0.9", "gnp:7,0.7"][random.random_range(0..2)], seed).unwrap();
            let goal = GoalDescription::load(goal, &board, seed).unwrap();
            let plain = Game::new(board.graph.clone(), Goal::Connected, Rules::Strong);
            let named = NamedGame::new(board, goal, posgame_game::Conventions::of(&plain)).unwrap();
            let edges = Vec::from_iter(plain.board.edges());
            let mut completions = Completions::new(named.game(), Board::new(&edges).unwrap());
            let Some(all) = completions.short_list(Set::EMPTY, Set::CAPACITY, SHORT) else { continue };
            completions.work = 2 * SHORT;
            for _ in 0..20 {
                let owned: Set = (0..edges.len()).filter(|_| random.random_bool(0.3)).collect();
                let open =
                    (0..edges.len()).filter(|&edge| !owned.has(edge) && random.random_bool(0.8)).collect();
                let budget = random.random_range(0..7);
                let fits = |set: &&Set| set.is_subset(owned | open) && (**set & open).len() <= budget;
                let found = completions.of(View { owned, open }, budget).unwrap();
                assert!(found.iter().all(|set| fits(&set) && all.contains(set)), "seed {seed}");
                let is_listed = |set: &Set| found.iter().any(|&other| (other & open).is_subset(*set));
                assert!(all.iter().filter(fits).all(is_listed), "seed {seed}");
            }
        }
    }
}
