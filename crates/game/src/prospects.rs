//! Whether one side can still get a winning set. A win is ruled out only with certainty.

use posgame_graphs::search::{self, Components, Effort};
use posgame_graphs::{Adjacency, Edge, Graph, Stored, Vertex};
use rustc_hash::FxHashMap;

use crate::{Element, Ends, Game, Goal, Position, Reason, Side};

/// Boards with at most this many edges are searched again whenever the opponent spoils the last find.
const SMALL_BOARD: u64 = 120;
/// Stored boards with at most this many edges are searched before the first ply; for a matching, all.
const SEARCHED_BOARD: usize = 100_000;
/// The steps of each such search, beyond a few passes over the graph.
const EFFORT: u64 = 1 << 16;
/// The most vertices of an implicit G(n, p) whose edges are counted, at n steps each.
const COUNTED_VERTICES: usize = 64;

/// What is known of the graph that a side's edges and the free ones form.
#[derive(Clone, Debug)]
pub(crate) struct Prospects {
    /// Entry d - 1 is the number of vertices that may yet fall below degree d in that graph, and whether
    /// every vertex needs that degree.
    spare: Vec<(u32, bool)>,
    /// While the opponent has no more edges than this at a vertex, it has all the degree that it can need.
    harmless: usize,
    gnp_degrees: FxHashMap<Vertex, usize>,
    /// On a small board, a winning set in that graph, if one was found.
    hope: Option<Vec<Element>>,
    small: bool,
}

impl Prospects {
    /// The prospects before the first ply, unless the board holds no winning set.
    pub fn new(game: &Game, degree_counts: &[u32]) -> Option<Self> {
        let n = game.board.vertices();
        let having = |count: usize, degree: usize, d: usize| if degree >= d { count } else { 0 };
        let (available, least_degree): (Vec<usize>, _) = match game.board {
            Graph::Complete(_) => (vec![n; degree_counts.len()], n.saturating_sub(1)),
            Graph::Gnp(ref gnp) => (vec![n; degree_counts.len()], (gnp.p() * n as f64 / 2.0) as usize),
            Graph::Bipartite(a, b) => {
                ((1..=degree_counts.len()).map(|d| having(a, b, d) + having(b, a, d)).collect(), a.min(b))
            }
            Graph::Stored(ref board) => {
                let counts = search::degree_counts(board.degrees());
                let least_degree = counts.partition_point(|&count| count as usize == n);
                (counts.into_iter().map(|count| count as usize).collect(), least_degree)
            }
        };
        let spare = degree_counts.iter().enumerate().map(|(d, &needed)| {
            Some(((*available.get(d).unwrap_or(&0) as u32).checked_sub(needed)?, needed as usize == n))
        });
        let mut prospects = Self {
            spare: spare.collect::<Option<_>>()?,
            harmless: least_degree.saturating_sub(degree_counts.len()),
            gnp_degrees: FxHashMap::default(),
            hope: None,
            small: game.board.edge_count().is_some_and(|edges| edges <= SMALL_BOARD),
        };
        let possible = game.board.edge_count().is_none_or(|edges| edges >= game.least_claims() as u64)
            && match game.board {
                Graph::Bipartite(a, b) if !fits_sides(&game.goal, a, b) => false,
                Graph::Stored(ref board)
                    if board.edge_count() <= SEARCHED_BOARD || matches!(game.goal, Goal::PerfectMatching) =>
                {
                    prospects.may_hold(&game.goal, board)
                }
                _ => true,
            };
        possible.then_some(prospects)
    }

    /// Counts the newest claim, by `opponent`, and gives the reason if it leaves no winning set.
    #[inline]
    pub fn lose(
        &mut self,
        game: &Game,
        position: &Position,
        opponent: Side,
        element: Element,
    ) -> Option<Reason> {
        for v in element.ends() {
            let taken = position.degree(opponent, v);
            if taken > self.harmless
                && let Some(reason) = self.lose_degree(&game.board, v, taken)
            {
                return Some(reason);
            }
        }
        (self.small && self.is_blocked(game, position, opponent, element)).then_some(Reason::Blocked)
    }

    fn lose_degree(&mut self, board: &Graph, v: Vertex, taken: usize) -> Option<Reason> {
        let degree = match *board {
            Graph::Complete(n) => n - 1,
            Graph::Bipartite(a, b) => {
                if (v as usize) < a {
                    b
                } else {
                    a
                }
            }
            Graph::Stored(ref board) => board.neighbours(v).len(),
            Graph::Gnp(_) if self.gnp_degrees.len() < COUNTED_VERTICES => {
                *self.gnp_degrees.entry(v).or_insert_with(|| board.neighbours(v).count())
            }
            Graph::Gnp(_) => *self.gnp_degrees.get(&v)?,
        };
        match self.spare.get_mut(degree - taken)? {
            (0, true) => Some(Reason::CutOff(v)),
            (0, false) => Some(Reason::Blocked),
            (spare, _) => {
                *spare -= 1;
                None
            }
        }
    }

    fn is_blocked(&mut self, game: &Game, position: &Position, opponent: Side, element: Element) -> bool {
        if self.hope.as_ref().is_some_and(|hope| !hope.contains(&element)) {
            return false;
        }
        let open = game.board.edges().filter(|&edge| position.owner(edge) != Some(opponent));
        !self.may_hold(&game.goal, &Stored::new(position.vertices(), open.collect()))
    }

    fn may_hold(&mut self, goal: &Goal, graph: &Stored) -> bool {
        let answer = goal.find(graph, &mut Effort(EFFORT + 8 * search::size(graph) as u64));
        let possible = !matches!(answer, Ok(None));
        self.hope = answer.ok().flatten().filter(|_| self.small).map(|set| set.elements);
        possible
    }
}

/// A necessary test for a winning set in K_{a,b}, beyond its degrees.
fn fits_sides(goal: &Goal, a: usize, b: usize) -> bool {
    let in_larger = |v: Vertex| ((v as usize) < a) == (a > b);
    match (goal, a.abs_diff(b)) {
        (Goal::HamiltonPath(Ends::Two(u, v)), 0) => in_larger(*u) != in_larger(*v),
        (Goal::HamiltonPath(Ends::Two(u, v)), 1) => in_larger(*u) && in_larger(*v),
        (Goal::HamiltonPath(Ends::One(u)), 1) => in_larger(*u),
        (Goal::HamiltonPath(_) | Goal::PerfectMatching, gap) => gap <= 1,
        (Goal::HamiltonCycle, gap) => gap == 0,
        (Goal::Clique(k), _) => *k <= 2,
        (Goal::Copy(target), _) => has_colour_classes(target, a.min(b), a.max(b)),
        _ => true,
    }
}

/// Whether `target` is bipartite, its components' smaller classes fit into `small` together, and each
/// larger class fits into `large`.
fn has_colour_classes(target: &Stored, small: usize, large: usize) -> bool {
    // In the double cover, a bipartite component lifts to two, and the copies 2v of each class lie in one.
    let n = target.vertices();
    let lift = |[u, v]: [Vertex; 2]| [Edge::new(2 * u, 2 * v + 1), Edge::new(2 * u + 1, 2 * v)];
    let mut cover = Components::of(2 * n, target.edges().iter().flat_map(|edge| lift(edge.ends())));
    let mut sizes = vec![0u32; 2 * n];
    (0..n as Vertex).for_each(|v| sizes[cover.root(2 * v) as usize] += 1);
    let mut smaller = 0;
    (0..n as Vertex).all(|v| {
        let roots = [2 * v, 2 * v + 1].map(|lifted| cover.root(lifted) as usize);
        let [own, other] = roots.map(|root| std::mem::take(&mut sizes[root]) as usize);
        smaller += own.min(other);
        roots[0] != roots[1] && smaller <= small && own.max(other) <= large
    })
}
