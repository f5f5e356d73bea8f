//! Whether one side owns a winning set.

use posgame_graphs::Adjacency;
use posgame_graphs::search::{self, Anchored, Components, Effort, Matching, Search, Undecided};

use crate::goal::clique;
use crate::{Element, Game, Goal, Position, Side, WinningSet, Witness};

/// Up to this many vertices, every exact test gets `SMALL_EFFORT` afresh.
const SMALL: usize = 12;
const SMALL_EFFORT: u64 = 1 << 28;
/// The steps that a side's exact tests start with, and those that each of its claims adds.
const FIRST_EFFORT: u64 = 1 << 22;
const EFFORT_PER_CLAIM: u64 = 32;
/// The steps that n² claims add besides, so that a small board gets thorough tests.
const EFFORT_PER_BOARD: u64 = 1 << 28;
/// After an undecided test, the next waits until it can pay for this many passes over the graph, and for this share
/// of all that was spent.
const RETRY_PASSES: u64 = 16;
const RETRY_SHARE: u64 = 16;
/// The most vertices and edges of a target that is searched for through the newest edge only.
const ANCHORED: usize = 200;

/// The effort of a test that will not be repeated.
pub(crate) fn last_try(graph: &impl Adjacency) -> Effort {
    Effort((1 << 25) + 64 * search::size(graph) as u64)
}

/// The necessary and the exact test on the claims of one side.
#[derive(Clone, Debug)]
pub(crate) struct Judge {
    side: Side,
    /// Entry d - 1 is the number of vertices of degree d or more that the side still lacks.
    lacking: Vec<u32>,
    total_lacking: u64,
    least_claims: usize,
    spent: u64,
    /// Started by the first exact test, so that a player who shows witnesses never pays for it.
    tracker: Option<Tracker>,
    /// The first ply since the last "no" that the exact test could not decide.
    pub undecided: Option<usize>,
}

/// An exact test that follows the claims one at a time.
#[derive(Clone, Debug)]
enum Tracker {
    Components(Components),
    Matching(Matching),
    Anchored(Anchored),
}

impl Judge {
    pub fn new(game: &Game, side: Side, degree_counts: &[u32]) -> Self {
        Self {
            side,
            lacking: degree_counts.to_vec(),
            total_lacking: degree_counts.iter().map(|&count| u64::from(count)).sum(),
            least_claims: game.least_claims(),
            spent: 0,
            tracker: None,
            undecided: None,
        }
    }

    /// Counts the side's newest claim, and tells whether its degrees now dominate those of a winning set.
    #[inline]
    pub fn admits(&mut self, position: &Position, element: Element) -> bool {
        for v in element.ends() {
            if let Some(lacking) = self.lacking.get_mut(position.degree(self.side, v) - 1) {
                let gained = u32::from(*lacking > 0);
                *lacking -= gained;
                self.total_lacking -= u64::from(gained);
            }
        }
        self.total_lacking == 0 && position.count(self.side) >= self.least_claims
    }

    /// The exact test of the last claim, which is `element`. It must see every claim that was admitted.
    pub fn test(&mut self, goal: &Goal, position: &Position, element: Element) -> Option<WinningSet> {
        let graph = position.graph(self.side);
        let wage = EFFORT_PER_CLAIM + EFFORT_PER_BOARD / (graph.vertices() as u64).pow(2);
        let earned = FIRST_EFFORT + wage * graph.edge_count() as u64;
        let allowed =
            if graph.vertices() <= SMALL { SMALL_EFFORT } else { earned.saturating_sub(self.spent) };
        let is_linear = matches!(self.tracker, Some(Tracker::Components(_) | Tracker::Matching(_)));
        let price = (RETRY_PASSES * search::size(&graph) as u64).max(self.spent / RETRY_SHARE);
        if self.undecided.is_some() && !is_linear && graph.vertices() > SMALL && allowed < price {
            return None;
        }
        let mut effort = Effort(allowed);
        let answer = self.search(goal, position, element, &mut effort);
        self.spent += allowed - effort.0;
        self.note(goal, position, answer)
    }

    /// Tries once more to settle the undecided plies, when play ends.
    pub fn settle(&mut self, goal: &Goal, position: &Position) -> Option<WinningSet> {
        self.undecided?;
        let graph = position.graph(self.side);
        self.note(goal, position, goal.find(&graph, &mut last_try(&graph)))
    }

    fn search(
        &mut self,
        goal: &Goal,
        position: &Position,
        element: Element,
        effort: &mut Effort,
    ) -> Search<WinningSet> {
        let graph = position.graph(self.side);
        let claims = || position.claims_of(self.side);
        let n = graph.vertices();
        let no_spare = graph.edge_count() == self.least_claims;
        match &mut self.tracker {
            Some(Tracker::Components(components)) => _ = components.join(element),
            Some(Tracker::Matching(matching)) => matching.insert(&graph, element),
            Some(Tracker::Anchored(_)) => {}
            None => {
                self.tracker = match goal {
                    Goal::Connected | Goal::KConnected(1) => {
                        Some(Tracker::Components(Components::of(n, claims())))
                    }
                    Goal::PerfectMatching => Some(Tracker::Matching(Matching::new(&graph))),
                    Goal::Clique(k) => Some(Tracker::Anchored(Anchored::new(&clique(*k)))),
                    Goal::Copy(target)
                        if 2 * target.vertices() <= n && search::size(&**target) <= ANCHORED =>
                    {
                        Some(Tracker::Anchored(Anchored::new(target)))
                    }
                    _ => None,
                };
            }
        }
        let bare = |elements| WinningSet { elements, embedding: None };
        match (&self.tracker, goal) {
            (Some(Tracker::Components(components)), _) if components.count() > 1 => Ok(None),
            (Some(Tracker::Components(_)), _) | (_, Goal::MinDegree(_)) => {
                goal.find(&graph, &mut { Effort::UNLIMITED })
            }
            (Some(Tracker::Matching(matching)), _) => {
                Ok((matching.size() == n / 2).then(|| bare(matching.edges().collect())))
            }
            // She had no copy before this claim, so any copy uses it.
            (Some(Tracker::Anchored(target)), _) if self.undecided.is_none() => {
                Ok(target.find(&graph, element, effort)?.map(|embedding| goal.place(embedding)))
            }
            (_, Goal::HamiltonCycle | Goal::HamiltonPath(_)) if no_spare => {
                Ok(Witness::Elements(claims().collect()).check(goal, &graph).ok())
            }
            _ => goal.find(&graph, effort),
        }
    }

    fn note(&mut self, goal: &Goal, position: &Position, answer: Search<WinningSet>) -> Option<WinningSet> {
        let checked = match answer {
            Ok(None) => {
                self.undecided = None;
                return None;
            }
            // This witness is all her edges, and its check would only repeat the search.
            Ok(Some(set)) if matches!(goal, Goal::KConnected(_)) => Some(set),
            Ok(Some(set)) => Witness::from(set).check(goal, &position.graph(self.side)).ok(),
            Err(Undecided) => None,
        };
        if checked.is_none() {
            self.undecided.get_or_insert(position.claims().len() - 1);
        }
        checked
    }
}
