//! The sets that bear on one claim about domination or a connection, listed from the stated board.

use std::collections::BTreeSet;

use posgame_game::{BySide, Connection, Element, Game, Goal, Hypergraph, Reduced, Rules, Side, Stones};
use posgame_graphs::Vertex;

use crate::Set;
use crate::arena::Arena;
use crate::cells::Cells;
use crate::completions::{Fuel, STEPS};

/// The most sets that are listed for one side in one part.
pub const MAX_SETS: usize = 4_000_000;

/// Whether the sets of `game` are listed anew for each part.
pub(crate) fn serves(game: &Game) -> bool {
    matches!(game.goal, Goal::Connection(_) | Goal::Domination | Goal::TotalDomination)
}

/// What each side lacks, after `claims`, of the sets that it can complete in the rest of `plies`: its minimal winning
/// sets, or the cuts if Breaker is the `attacker`. `None` if they are too many, or too hard to list.
pub(crate) fn arena(
    game: &Game,
    claims: &[Element],
    plies: &[Side],
    attacker: Side,
) -> Option<(Arena, Vec<Element>)> {
    let mut stones = Vec::from_iter((0..game.board.vertices() as Vertex).map(|v| game.goal.stone(v)));
    claims.iter().zip(plies).for_each(|(claim, &side)| stones[claim.ends()[0] as usize] = Some(side));
    let mut sets = BySide::<Vec<Vec<Vertex>>>::default();
    for side in Side::BOTH.into_iter().filter(|&side| side == attacker || game.rules == Rules::Strong) {
        let budget = plies.iter().skip(claims.len()).filter(|&&by| by == side).count();
        let (mut found, builds) =
            (Found { sets: Vec::new(), budget, fuel: Fuel(STEPS) }, game.rules.builds(side));
        let builder = if builds { side } else { !side };
        if let Goal::Connection(connection) = &game.goal {
            let edges = connection.graph().edges().to_vec();
            let graph = Connection::new(stones.clone(), edges, Default::default()).reduced(builder);
            found.connect(&graph, builds)?;
        } else {
            let needs = needs(game, &stones, builder)?;
            if builds {
                found.dominate(&needs, Set::EMPTY, Set::EMPTY)?;
            } else {
                needs.into_iter().try_for_each(|need| found.add(vertices(need)))?;
            }
        }
        sets[side] = found.sets;
    }
    let [hers, his] = Side::BOTH.map(|side| std::mem::take(&mut sets[side]));
    let (cells, numbered) =
        Cells::new(&Hypergraph::with(vec![None; stones.len()], hers, Some(his)), Rules::Strong)?;
    Some((Arena::Cells(cells), numbered))
}

/// The free vertices of each neighbourhood that `side` has not met.
fn needs(game: &Game, stones: &Stones, side: Side) -> Option<Vec<Set>> {
    let closed = matches!(game.goal, Goal::Domination);
    let around = |v| game.board.neighbours(v).chain(closed.then_some(v)).map(|w| w as usize);
    let unmet = (0..stones.len() as Vertex).filter(|&v| around(v).all(|w| stones[w] != Some(side)));
    let free = |v| around(v).filter(|&w| stones[w].is_none()).collect();
    (stones.len() <= Set::CAPACITY).then(|| unmet.map(free).collect())
}

fn vertices(set: Set) -> Vec<Vertex> {
    set.members().map(|v| v as Vertex).collect()
}

/// The steps in which the second border reaches each cell, passing only through `open` ones.
fn distances(graph: &Reduced, open: impl Fn(Vertex) -> bool) -> Vec<usize> {
    let (mut distances, mut ring) = (vec![usize::MAX; graph.neighbours.len()], graph.borders[1].clone());
    for distance in 1.. {
        ring.retain(|&v| {
            let is_new = distances[v as usize] == usize::MAX;
            distances[v as usize] = distances[v as usize].min(distance);
            is_new && open(v)
        });
        if ring.is_empty() {
            break;
        }
        ring = ring.iter().flat_map(|&v| &graph.neighbours[v as usize]).copied().collect();
    }
    distances
}

/// Sets of at most `budget` cells. Each method returns `None` past the format's limits.
struct Found {
    sets: Vec<Vec<Vertex>>,
    budget: usize,
    fuel: Fuel,
}

impl Found {
    /// Counts a step that looks at so many `cells`.
    fn step(&mut self, cells: usize) -> Option<()> {
        self.fuel.burn(8 * (1 + cells as u64)).continue_value()
    }

    fn add(&mut self, set: Vec<Vertex>) -> Option<()> {
        self.sets.extend((set.len() <= self.budget).then_some(set));
        (self.sets.len() <= MAX_SETS).then_some(())
    }

    /// Adds the minimal sets that meet all `needs`, hold `chosen` and avoid `barred`.
    fn dominate(&mut self, needs: &[Set], chosen: Set, mut barred: Set) -> Option<()> {
        self.step(needs.len())?;
        let (mut needed, mut packed, mut disjoint, mut unmet) = (Set::EMPTY, Set::EMPTY, 0, Vec::new());
        for &need in needs {
            match (need & chosen).len() {
                0 => unmet.push(need & !barred),
                1 => needed |= need & chosen,
                _ => {}
            }
        }
        unmet.sort_by_cached_key(|need| need.len());
        for &need in &unmet {
            if (need & packed).is_empty() {
                (packed, disjoint) = (packed | need, disjoint + 1);
            }
        }
        // In a minimal set each vertex is alone in some need, and disjoint needs take a vertex each.
        if needed != chosen || chosen.len() + disjoint > self.budget {
            return Some(());
        }
        let Some(need) = unmet.first() else { return self.add(vertices(chosen)) };
        for v in need.members().map(Set::single) {
            self.dominate(needs, chosen | v, barred)?;
            barred |= v;
        }
        Some(())
    }

    /// Adds the minimal `chains` of `graph`, or else its minimal cuts.
    fn connect(&mut self, graph: &Reduced, chains: bool) -> Option<()> {
        let [start, _] = &graph.borders;
        match (graph.joined, chains) {
            (true, true) => self.add(Vec::new()),
            (true, false) => Some(()),
            (false, true) => {
                let mut touched = vec![false; graph.neighbours.len()];
                self.chain(graph, &distances(graph, |_| true), &mut Vec::new(), start, &mut touched)
            }
            (false, false) => self.cut(graph, start.iter().copied().collect(), Vec::new(), 0),
        }
    }

    /// Goes on from `path` to one of `around` that nothing earlier has `touched`, as a minimal chain has no chord.
    fn chain(
        &mut self,
        graph: &Reduced,
        distances: &[usize],
        path: &mut Vec<Vertex>,
        around: &[Vertex],
        touched: &mut [bool],
    ) -> Option<()> {
        self.step(around.len()).filter(|()| path.len() <= Set::CAPACITY)?;
        let next = Vec::from_iter(around.iter().copied().filter(|&v| !touched[v as usize]));
        next.iter().for_each(|&v| touched[v as usize] = true);
        let left = self.budget - path.len();
        for &v in next.iter().filter(|&&v| distances[v as usize] <= left) {
            path.push(v);
            match distances[v as usize] {
                1 => self.add(path.clone())?,
                _ => self.chain(graph, distances, path, &graph.neighbours[v as usize], touched)?,
            }
            path.pop();
        }
        next.iter().for_each(|&v| touched[v as usize] = false);
        Some(())
    }

    /// Adds the minimal cuts that hold `kept`, given cells that the first border has `reached` without passing those.
    /// The reached cells that the second border reaches too are one. Any other lets the first border pass one of them.
    fn cut(
        &mut self,
        graph: &Reduced,
        reached: BTreeSet<Vertex>,
        mut kept: Vec<Vertex>,
        depth: usize,
    ) -> Option<()> {
        self.step(graph.neighbours.len()).filter(|()| depth <= Set::CAPACITY)?;
        let distances = distances(graph, |v| !reached.contains(&v));
        let cut = Vec::from_iter(reached.iter().copied().filter(|&v| distances[v as usize] < usize::MAX));
        if kept.len() > self.budget || !kept.iter().all(|v| cut.contains(v)) {
            return Some(());
        }
        for &v in &cut {
            if !kept.contains(&v) {
                if distances[v as usize] > 1 {
                    let reached = reached.iter().chain(&graph.neighbours[v as usize]).copied().collect();
                    self.cut(graph, reached, kept.clone(), depth + 1)?;
                }
                kept.push(v);
            }
        }
        self.add(cut)
    }
}
