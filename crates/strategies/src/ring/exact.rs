//! Her last repairs, solved exactly on a small part of the board.

use std::cmp::Reverse;

use posgame_game::{BySide, Game, Goal, Rules, Schedule, Side};
use posgame_graphs::{Edge, Stored, Vertex};
use posgame_solver::{Options, solve};

use super::Stance;

/// On larger boards REPAIR has so many paths that the search was not seen to help.
const BOARD: usize = 32;
/// The most exposed vertices, and the most vertices in all.
const EXPOSED: usize = 5;
const VERTICES: usize = 15;
/// The most wasted moves of a line, and the nodes of a search.
const WASTE: i32 = 3;
const NODES: u64 = 2_000;

/// The first move of a forced win that wastes no more than her slack, if one is found on her exposed vertices
/// and a few edges of M.
pub fn forced_win(Stance { table, mates, slack, .. }: Stance) -> Option<[Vertex; 2]> {
    if table.position.vertices() > BOARD || mates.exposed().len() > EXPOSED || slack <= 0 {
        return None;
    }
    let mut part = mates.exposed().to_vec();
    while part.len() + 2 <= VERTICES {
        let open = |u, v| 4 * usize::from(table.own(u).contains(&v)) + usize::from(table.free(u, v));
        let ties =
            |v| part.iter().map(|&u| open(u, v) * (1 + usize::from(mates.is_exposed(u)))).sum::<usize>();
        let near = part.iter().flat_map(|&u| table.own(u).iter().copied().chain(table.free_at(u)));
        let edges = near.filter(|x| !part.contains(x)).filter_map(|x| Some([x, mates.mate(x)?]));
        let Some(edge) = edges.min_by_key(|&[x, y]| Reverse((1 + ties(x)) * (1 + 2 * ties(y)))) else {
            break;
        };
        part.extend(edge);
    }
    let (mut own, mut free, mut closed) = (Vec::new(), Vec::new(), Vec::new());
    for (b, a) in (0..part.len()).flat_map(|b| (0..b).map(move |a| (b, a))) {
        let (u, v) = (part[a], part[b]);
        let list = match table.own(u).contains(&v) {
            true => &mut own,
            false if table.free(u, v) => &mut free,
            false => &mut closed,
        };
        list.push(Edge::new(a as Vertex, b as Vertex));
    }
    // The solver takes positions that follow the schedule, so he gets as many closed pairs as she has edges.
    let his = closed.get(..own.len())?;
    let board = Stored::new(part.len(), [&own, &free, his].concat()).into();
    let schedule = Schedule::new(Side::Maker, BySide::new(1, 1));
    let game = Game { board, goal: Goal::PerfectMatching, rules: Rules::MakerBreaker, schedule };
    let mut position = game.start();
    for (&hers, &his) in own.iter().zip(his) {
        position.claim(Side::Maker, hers);
        position.claim(Side::Breaker, his);
    }
    let within = Some(own.len() + mates.exposed().len() / 2 + slack.min(WASTE) as usize);
    let options = Options { within, nodes: Some(NODES), memory: 1 << 20, ..Options::default() };
    let solution = solve(&game, &position, &options).ok().filter(|solution| solution.at_most.is_some())?;
    Some(solution.best_move?.ends().map(|v| part[v as usize]))
}
