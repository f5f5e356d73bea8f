//! Reasons why a board holds no copy of a graph, which backtracking would take an age to find out.

use posgame_graphs::search::Matching;
use posgame_graphs::{Edge, Stored, Vertex};

use crate::Set;
use crate::board::Board;

/// Whether `board` surely has no copy of `graph` with each of its vertices in `pins` on the one paired with it.
/// A graph with pins is connected, and has as many vertices as the board.
pub(crate) fn bar_copies(board: &Board, graph: &Board, pins: &[(usize, usize)]) -> bool {
    let spans = graph.names.len() == board.names.len();
    lacks_degrees(board, graph, pins)
        || lacks_colours(board, graph, pins)
        || largest_component(graph) > largest_component(board)
        || spans && (0..2).any(|removed| most_pieces(board, removed) > most_pieces(graph, removed))
        || bar_matchings(board, greedy_matching(graph))
}

/// Whether `board` surely has no matching of `size` edges. Without any set S of vertices, each odd component has a
/// vertex that is matched into S or not at all (Tutte-Berge).
pub(crate) fn bar_matchings(board: &Board, size: usize) -> bool {
    barrier(board, size).is_some_and(|barrier| {
        let odd = pieces(board, barrier).iter().filter(|piece| piece.len() % 2 == 1).count();
        board.names.len() + barrier.len() < 2 * size + odd
    })
}

/// A guess at such an S, on which nothing rests: the neighbours of the vertices that a largest matching can miss.
fn barrier(board: &Board, size: usize) -> Option<Set> {
    let largest = |edges: Set| {
        let edges = edges.members().map(|edge| Edge::from(board.ends[edge].map(|v| v as Vertex)));
        Matching::new(&Stored::new(board.names.len(), edges.collect())).size()
    };
    let most = Some(largest(board.edges())).filter(|&most| most < size)?;
    let missed: Set =
        board.vertices().members().filter(|&v| largest(board.edges() & !board.stars[v]) == most).collect();
    Some(missed.members().fold(Set::EMPTY, |all, v| all | board.neighbours[v]) & !missed)
}

/// The size of some matching, which is a largest one in a forest.
fn greedy_matching(graph: &Board) -> usize {
    let (mut left, mut size) = (graph.edges(), 0);
    while let Some(star) = graph
        .stars
        .iter()
        .map(|&star| star & left)
        .filter(|star| !star.is_empty())
        .min_by_key(|star| star.len())
    {
        left &= !graph.touching(star.members().take(1).flat_map(|edge| graph.ends[edge]).collect());
        size += 1;
    }
    size
}

/// Of the vertices without a pin, the board needs as many of each degree or more.
fn lacks_degrees(board: &Board, graph: &Board, pins: &[(usize, usize)]) -> bool {
    let falling = |graph: &Board, pinned: Set| {
        let mut degrees =
            Vec::from_iter((graph.vertices() & !pinned).members().map(|v| graph.stars[v].len()));
        degrees.sort_unstable_by(|a, b| b.cmp(a));
        degrees
    };
    let needed = falling(graph, pins.iter().map(|pin| pin.0).collect());
    let offered = falling(board, pins.iter().map(|pin| pin.1).collect());
    needed.len() > offered.len() || needed.iter().zip(offered).any(|(&needed, offered)| needed > offered)
}

/// A copy in a bipartite board is bipartite. If it is connected and spans, its colour classes are the board's.
fn lacks_colours(board: &Board, graph: &Board, pins: &[(usize, usize)]) -> bool {
    let Some(offered) = colour_class(board) else { return false };
    let Some(needed) = colour_class(graph) else { return true };
    let fits = |class: Set| {
        class.len() == offered.len() && pins.iter().all(|&(p, v)| class.has(p) == offered.has(v))
    };
    largest_component(graph) == board.names.len() && !fits(needed) && !fits(graph.vertices() & !needed)
}

/// Vertices at which every edge has exactly one end.
fn colour_class(graph: &Board) -> Option<Set> {
    let (mut class, mut seen) = (Set::EMPTY, Set::EMPTY);
    for v in pieces(graph, Set::EMPTY).concat() {
        if (graph.neighbours[v] & seen & class).is_empty() {
            class |= Set::single(v);
        }
        seen |= Set::single(v);
    }
    graph.ends.iter().all(|&[u, v]| class.has(u) != class.has(v)).then_some(class)
}

fn largest_component(graph: &Board) -> usize {
    pieces(graph, Set::EMPTY).first().map_or(0, Vec::len)
}

/// The most components that are left when no vertex or one is `removed`. A spanning subgraph has no fewer.
fn most_pieces(graph: &Board, removed: usize) -> usize {
    let without = |v| pieces(graph, std::iter::once(v).take(removed).collect()).len();
    graph.vertices().members().map(without).max().unwrap_or(0)
}

/// The components of `graph` without the `removed` vertices, largest first.
fn pieces(graph: &Board, removed: Set) -> Vec<Vec<usize>> {
    graph.components(graph.edges() & !graph.touching(removed), graph.vertices() & !removed)
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow::Break;

    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::completions::Fuel;
    use crate::{View, copies};

    #[test]
    fn nothing_is_barred_that_backtracking_finds() {
        let (random, mut barred) = (&mut rand_pcg::Pcg64::seed_from_u64(0), 0);
        for round in 0..20_000 {
            let mut sample = |n: Vertex, p, bipartite: bool| {
                let pairs = (0..n).flat_map(|v| (0..v).map(move |u| Edge::new(u, v)));
                let allowed = pairs.filter(|edge| !bipartite || edge.ends().iter().sum::<Vertex>() % 2 == 1);
                Board::new(&Vec::from_iter(allowed.filter(|_| random.random_bool(p)))).unwrap()
            };
            let board = sample(4 + round % 5, [0.35, 0.6, 0.9][round as usize % 3], round % 2 == 0);
            let n = board.names.len();
            let path = Board::new(&Vec::from_iter((1..n as Vertex).map(|v| Edge::new(v - 1, v)))).unwrap();
            let pins =
                [(0, round as usize % n.max(2)), (n.max(1) - 1, (round as usize + 1 + n / 3) % n.max(2))];
            let (graph, pins) = match round % 7 {
                ends @ ..3 if n > 2 => (path, &pins[..ends as usize]),
                _ => (sample(n as Vertex, 0.3, false), &[][..]),
            };
            let (view, fuel) = (View { owned: Set::EMPTY, open: board.edges() }, &mut Fuel(u64::MAX));
            let has_copy =
                copies::copies(&board, &graph, pins, view, n * n, fuel, &mut |_| Break(())).is_break();
            assert!(!(has_copy && bar_copies(&board, &graph, pins)), "round {round}");
            barred += usize::from(bar_copies(&board, &graph, pins));
            let has_matching = copies::matchings(&board, n / 2, view, n, fuel, &mut |_| Break(())).is_break();
            assert_eq!(bar_matchings(&board, n / 2), !has_matching, "round {round}");
        }
        assert!(barred > 2000, "{barred}");
    }
}
