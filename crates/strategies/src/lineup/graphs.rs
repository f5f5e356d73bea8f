//! Which strategy builds a matching, a path or a cycle, and from what size on it is promised.

use posgame_game::{Ends, Goal, Rules};
use posgame_graphs::{Adjacency, Edge, Graph, Stored, Vertex};

use super::{Entrant, Hypothesis, Request, Unfit, trees};
use crate::matching::biclique::Biclique;
use crate::matching::clique::Clique;
use crate::matching::handicap::Handicap;
use crate::path::strong::StrongCycle;
use crate::path::{CYCLE_VERIFIED, ONE_END_VERIFIED, Path, TWO_ENDS_VERIFIED};
use crate::tree::leaves::{self, Match};

/// From this many vertices CLIQUE matches an even clique, and BICLIQUE a side.
const MATCHED_FROM: usize = 6;

const BOARD_HAS: &str = "the number of vertices is";

/// The strategy for the request's board and goal.
pub(super) fn rule(request: Request) -> Result<Entrant, Unfit> {
    let (game, n) = (request.game, request.game.board.vertices());
    if n < 3 {
        return Err("the strategies need at least 3 vertices".into());
    }
    match (&game.board, &game.goal) {
        (_, Goal::PerfectMatching) if matches!(request.only, Some("chain" | "full-chain")) => request.chain(),
        (Graph::Gnp(_), Goal::PerfectMatching) => request.chain(),
        (Graph::Complete(_), goal) => match *goal {
            Goal::PerfectMatching => matching(request, n),
            Goal::MinDegree(1) if n % 2 == 0 => matching(request, n),
            Goal::HamiltonPath(ends) => path(request, ends),
            Goal::Connected | Goal::KConnected(1) => path(request, Ends::Free),
            Goal::HamiltonCycle | Goal::KConnected(2) | Goal::MinDegree(2) => cycle(request, n),
            Goal::Copy(ref target) if target.vertices() > n => {
                Err("the target has more vertices than the board".into())
            }
            Goal::Copy(ref target) => trees::rule(request, target),
            _ => Err("no strategy with a guarantee is known for this goal".into()),
        },
        (&Graph::Bipartite(a, b), Goal::PerfectMatching) if a.abs_diff(b) <= 1 => {
            let mut sides = [0..a, a..a + b].map(|side| Vec::from_iter(side.map(|v| v as Vertex)));
            sides.sort_by_key(Vec::len);
            bipartite(request, sides, Vec::new())
        }
        (Graph::Bipartite(..), Goal::PerfectMatching) => {
            Err("the sides differ by more than one vertex".into())
        }
        (Graph::Stored(board), Goal::PerfectMatching) => {
            let Some(sides) = dense_sides(board) else { return request.chain() };
            let missing_at = |&u: &Vertex| {
                sides[1].iter().filter(move |&&v| !board.has_edge(u, v)).map(move |&v| Edge::new(u, v))
            };
            let missing = sides[0].iter().flat_map(missing_at).collect();
            bipartite(request, sides, missing)
        }
        (_, Goal::Connected) => {
            Err("the guarantee needs one opposing claim a turn and two disjoint spanning trees".into())
        }
        _ => Err("the guarantees for this goal are for a complete board".into()),
    }
}

/// Matches the first `m` vertices.
pub(super) fn matching(request: Request, m: usize) -> Result<Entrant, Unfit> {
    let weak = request.game.rules == Rules::MakerBreaker;
    let (waste, needed) = if m % 2 == 1 { (0, 3) } else { (if weak { 1 } else { 2 }, MATCHED_FROM) };
    let strategy = Clique::new((0..m as Vertex).collect(), weak);
    let hypothesis = Hypothesis::at_least(BOARD_HAS, m, needed);
    // The count of Blue's wasted moves takes one claim a turn, and all her edges inside the clique.
    if m == request.game.board.vertices() && request.game.schedule.bias()[request.side] == 1 {
        request.enter_racer("matching", strategy, m / 2 + waste, hypothesis)
    } else {
        request.enter("matching", strategy, m / 2 + waste, hypothesis)
    }
}

fn path(request: Request, ends: Ends) -> Result<Entrant, Unfit> {
    let n = request.game.board.vertices();
    let (from, to, claims, needed) = match ends {
        Ends::Free => (0, None, n - 1, ONE_END_VERIFIED),
        Ends::One(from) => (from, None, n - 1, ONE_END_VERIFIED),
        Ends::Two(from, to) => (from, Some(to), n, TWO_ENDS_VERIFIED),
    };
    request.enter(
        "path",
        Path::new(n, 0..n as Vertex, from, to),
        claims,
        Hypothesis::at_least(BOARD_HAS, n, needed),
    )
}

/// Builds a cycle through the first `m` vertices.
pub(super) fn cycle(request: Request, m: usize) -> Result<Entrant, Unfit> {
    let game = request.game;
    if game.rules == Rules::Strong && m == game.board.vertices() && request.only != Some("cycle") {
        let clause = "the strategy for the strong Hamilton cycle game is a heuristic".into();
        return request.enter_racer(
            "strong-cycle",
            StrongCycle::new(m),
            m + 2,
            Hypothesis { holds: false, clause },
        );
    }
    request.enter(
        "cycle",
        Path::cycle(game.board.vertices(), m),
        m + 1,
        Hypothesis::at_least("the length of the cycle is", m, CYCLE_VERIFIED),
    )
}

/// The second side may have one vertex to spare.
fn bipartite(request: Request, mut sides: [Vec<Vertex>; 2], missing: Vec<Edge>) -> Result<Entrant, Unfit> {
    let (n, r) = (request.game.board.vertices(), sides[0].len());
    if missing.is_empty() && request.only != Some("dense-matching") {
        let (waste, needed) = if sides[1].len() > r { (0, 1) } else { (1, MATCHED_FROM) };
        let hypothesis = Hypothesis::at_least("the size of a side is", r, needed);
        return request.enter("bipartite-matching", Biclique::new(sides), r + waste, hypothesis);
    }
    sides[1].truncate(r);
    let his = usize::from(request.game.schedule.first() != request.side);
    let degree = Stored::new(n, missing.clone()).degrees().into_iter().max().unwrap_or(0) as usize;
    let hypothesis = Hypothesis {
        holds: leaves::is_sparse(r, missing.len() + his, degree + his),
        clause: format!(
            "the board is K_{{{r},{r}}} less {} edges, at most {degree} at a vertex; with the opponent's first edge, \
             the guarantee needs fewer than r + r(r - 1)/30 of them, at most r/3 at a vertex, and r ≥ 6",
            missing.len()
        ),
    };
    request.enter(
        "dense-matching",
        Handicap::new(Match::new(n, &sides[0], &sides[1]), n, missing),
        r + 2,
        hypothesis,
    )
}

/// The two equal sides of a connected bipartite board that has at least 5/6 of the edges between them,
/// as every board has that meets the hypothesis of `dense-matching`.
fn dense_sides(board: &Stored) -> Option<[Vec<Vertex>; 2]> {
    let r = board.vertices() / 2;
    if 6 * board.edge_count() < 5 * r * r {
        return None;
    }
    let mut sides = vec![None; board.vertices()];
    sides[0] = Some(false);
    let mut stack = vec![(0, false)];
    while let Some((v, side)) = stack.pop() {
        for &w in board.neighbours(v) {
            match sides[w as usize].replace(!side) {
                None => stack.push((w, !side)),
                Some(seen) if seen == side => return None,
                Some(_) => {}
            }
        }
    }
    let of = |side| {
        (0..).zip(&sides).filter(|&(_, &s)| s == Some(side)).map(|(v, _)| v).take(r).collect::<Vec<Vertex>>()
    };
    Some([of(false), of(true)]).filter(|sides| sides.iter().all(|side| side.len() == r))
}
