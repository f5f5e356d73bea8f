//! From a goal on a board to a small game, or a refusal.

use posgame_game::{Ends, Game, Goal, Reason, Referee, Side};
use posgame_graphs::{Edge, Vertex};
use posgame_proof::Set;
use thiserror::Error;

use crate::board::Board;
use crate::pattern::Pattern;
use crate::small_game::{Sets, SmallGame};
use crate::spanning::Spanning;
use crate::word::Word;

/// The most edges of a board that the solver takes, and the most vertices with an edge.
pub const MAX_EDGES: usize = Set::CAPACITY;

/// Why the solver refuses a game.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum TooLarge {
    /// The board has more than [`MAX_EDGES`] edges.
    #[error("the board has more than {MAX_EDGES} edges, which is the solver's limit")]
    Edges,
    /// The board has more than [`MAX_EDGES`] vertices with an edge.
    #[error("the board has more than {MAX_EDGES} vertices with an edge, which is the solver's limit")]
    Vertices,
    /// The winning sets are too many for [`Perfect`](crate::Perfect) or [`PlainSolver`](crate::PlainSolver).
    #[error(
        "the winning sets are more than 4 million or too hard to list, which is the limit of this search"
    )]
    Sets,
    /// The rules are those of the other search.
    #[error("`Solver` takes Maker-Breaker and strong games, and `PlainSolver` the others")]
    Rules,
    /// The board is past the limit of [`PlainSolver`](crate::PlainSolver).
    #[error(
        "the board has more than {MAX_EDGES} free elements, which is the solver's limit under these rules"
    )]
    Elements,
    /// The offers are too many to give each a value.
    #[error("Waiter has more than 100,000 offers, which is the limit for move values")]
    Offers,
    /// The target is too hard to compare with itself.
    #[error("finding the target's automorphisms takes more steps than the solver allows")]
    Automorphisms,
    /// More than [`MAX_EDGES`] free cells lie in a set that can still be completed.
    #[error("more than {MAX_EDGES} free cells lie in a winning set, which is the solver's limit")]
    Cells,
    /// The game lasts too long, though few of its cells matter.
    #[error("the game has more than 60,000 plies, which is the solver's limit")]
    Plies,
    /// The goal is domination or a connection, whose sets [`estimate_sets`] does not count.
    #[error("on cells, only listed winning sets are counted")]
    Unlisted,
}

/// Roughly the number of winning sets, found without listing them. On K_n it is exact for copies of a graph
/// (matchings, paths, cycles and cliques included) and for spanning trees.
pub fn estimate_sets(game: &Game) -> Result<u64, TooLarge> {
    if let Goal::Sets(hypergraph) = &game.goal {
        return Ok(hypergraph.sets(Side::Maker).len() as u64);
    }
    Ok(Listing::new(game)?.estimate()?.round() as u64)
}

/// A goal on a small board. Isolated vertices are gone from both.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Listing {
    /// The elements, in increasing order.
    pub edges: Vec<Edge>,
    /// The vertices with an edge.
    pub vertices: usize,
    least: usize,
    target: Target,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Target {
    Impossible,
    /// Copies of a graph whose first vertices stay on these board vertices.
    Copies(Vec<Edge>, Vec<usize>),
    Spanning(Spanning),
}

/// The ends of `edges`, in increasing order.
fn support(edges: &[Edge]) -> Vec<Vertex> {
    let mut vertices: Vec<Vertex> = edges.iter().flat_map(|edge| edge.ends()).collect();
    vertices.sort_unstable();
    vertices.dedup();
    vertices
}

/// The graph of `edges`, its vertices renumbered in order.
fn compact(edges: &[Edge]) -> Board {
    let vertices = support(edges);
    Board::new(
        vertices.len(),
        edges.iter().map(|edge| edge.ends().map(|v| vertices.partition_point(|&u| u < v))),
    )
}

/// Whether the referee sees at once that the board holds no winning set.
fn is_hopeless(game: &Game) -> bool {
    Referee::new(game.clone()).outcome().is_some_and(|outcome| outcome.reason == Reason::NoWinningSet)
}

impl Target {
    fn new(game: &Game, edges: &[Edge]) -> Self {
        let (goal, n) = (&game.goal, game.board.vertices());
        let (least, spans) = (goal.least_edges(n), support(edges).len() == n);
        let path = |order: Vec<usize>, pins: &[Vertex]| {
            let edges = order.windows(2).map(|pair| Edge::new(pair[0] as Vertex, pair[1] as Vertex));
            Self::Copies(edges.collect(), pins.iter().map(|&v| v as usize).collect())
        };
        match *goal {
            _ if !goal.fits(n) || least > edges.len() || is_hopeless(game) => Self::Impossible,
            _ if least == 0 => Self::Copies(Vec::new(), Vec::new()),
            Goal::Copy(ref target) if support(target.edges()).len() > support(edges).len() => {
                Self::Impossible
            }
            Goal::PerfectMatching if 2 * least > support(edges).len() => Self::Impossible,
            Goal::Copy(ref target) => Self::Copies(target.edges().to_vec(), Vec::new()),
            Goal::Clique(k) => {
                let pairs = (0..k as Vertex).flat_map(|v| (0..v).map(move |u| Edge::new(u, v)));
                Self::Copies(pairs.collect(), Vec::new())
            }
            Goal::PerfectMatching => {
                Self::Copies((0..least as Vertex).map(|i| Edge::new(2 * i, 2 * i + 1)).collect(), Vec::new())
            }
            _ if !spans => Self::Impossible,
            Goal::HamiltonCycle => path((0..n).chain([0]).collect(), &[]),
            Goal::HamiltonPath(Ends::Free) => path((0..n).collect(), &[]),
            Goal::HamiltonPath(Ends::One(u)) => path((0..n).collect(), &[u]),
            Goal::HamiltonPath(Ends::Two(u, v)) => {
                path([0].into_iter().chain(2..n).chain([1]).collect(), &[u, v])
            }
            Goal::Connected => Self::Spanning(Spanning::Connected(1)),
            Goal::KConnected(k) => Self::Spanning(Spanning::Connected(k)),
            Goal::MinDegree(k) => Self::Spanning(Spanning::MinDegree(k)),
            Goal::Sets(_) | Goal::Connection(_) | Goal::Domination | Goal::TotalDomination => {
                unreachable!("a listing is of edges")
            }
        }
    }
}

impl Listing {
    pub fn new(game: &Game) -> Result<Self, TooLarge> {
        if game.is_on_cells() {
            return Err(TooLarge::Unlisted);
        }
        game.board.edge_count().filter(|&edges| edges <= MAX_EDGES as u64).ok_or(TooLarge::Edges)?;
        let edges: Vec<Edge> = game.board.edges().collect();
        let vertices = Some(support(&edges).len()).filter(|&n| n <= MAX_EDGES).ok_or(TooLarge::Vertices)?;
        let target = Target::new(game, &edges);
        Ok(Self { target, edges, vertices, least: game.least_claims() })
    }

    /// The count on K_n, times the chance that a set lies in a random board of this density.
    pub fn estimate(&self) -> Result<f64, TooLarge> {
        let n = self.vertices;
        let falling = |from: usize, factors: usize| {
            (0..factors).map(|i| from.saturating_sub(i) as f64).map(f64::ln).sum::<f64>()
        };
        let (log_count, size) = match self.target {
            Target::Impossible => return Ok(0.0),
            Target::Copies(ref edges, ref pins) => {
                let graph = compact(edges);
                let pattern = Pattern::<Set>::new(&graph, pins.len())?;
                (
                    falling(n - pins.len(), graph.vertices() - pins.len()) - pattern.automorphisms().ln(),
                    edges.len(),
                )
            }
            Target::Spanning(Spanning::Connected(1)) => ((n - 2) as f64 * (n as f64).ln(), n - 1),
            // Regular graphs, by the configuration model, are among the minimal ones.
            Target::Spanning(Spanning::Connected(k) | Spanning::MinDegree(k)) => {
                let degree = k.min((n - 1).saturating_sub(k));
                let (pairs, loops) = (n * degree / 2, (degree * degree).saturating_sub(1) as f64 / 4.0);
                let pairings = falling(2 * pairs, pairs) - pairs as f64 * 2f64.ln();
                (pairings - n as f64 * falling(degree, degree) - loops, n * k / 2)
            }
        };
        Ok((log_count + size as f64 * self.density().ln()).exp())
    }

    fn density(&self) -> f64 {
        let n = self.vertices;
        if n == 0 { 1.0 } else { (2 * self.edges.len()) as f64 / (n * (n - 1)) as f64 }
    }

    /// The game in bits. `W` must hold every element and every vertex.
    pub fn small_game<W: Word>(&self) -> Result<SmallGame<W>, TooLarge> {
        let (sets, pins) = match &self.target {
            Target::Impossible => (Sets::Impossible, &[][..]),
            Target::Spanning(property) => (Sets::Spanning(*property), &[][..]),
            Target::Copies(edges, pins) => {
                (Sets::Copies(Pattern::new(&compact(edges), pins.len())?, pins.clone()), &pins[..])
            }
        };
        // A path's two fixed ends may be exchanged with each other. An impossible target has forgotten them.
        let possible = self.target != Target::Impossible;
        let swappable =
            |board: &Board, u, v| possible && pins.contains(&u) == pins.contains(&v) && board.are_twins(u, v);
        Ok(SmallGame::new(compact(&self.edges), sets, self.least, self.estimate()?, swappable))
    }
}
