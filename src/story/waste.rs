//! The claims that are plainly wasted in a game for a forest, a path or a cycle.
//!
//! The true waste is as hard to find as a longest path, so only cycles, degrees and the number of claims count.

use posgame_game::{BySide, Game, Goal, Position, Side};
use posgame_graphs::search::Components;
use posgame_graphs::{Adjacency, Edge, Vertex};

/// What one side's graph has too much of.
#[derive(Clone, Copy, Default)]
struct Surplus {
    /// The edges that closed a cycle.
    cycles: usize,
    /// The sum over the vertices of their edges beyond the largest degree of a winning set.
    excess: usize,
    /// At least this many claims lie outside any one winning set.
    waste: usize,
}

pub struct Waste<'a> {
    game: &'a Game,
    /// The largest degree of a winning set.
    degree: usize,
    components: BySide<Components>,
    surplus: BySide<Surplus>,
}

impl<'a> Waste<'a> {
    /// None for any other goal.
    pub fn new(game: &'a Game) -> Option<Self> {
        let vertices = game.board.vertices();
        let degree = match &game.goal {
            Goal::HamiltonCycle | Goal::HamiltonPath(_) => 2,
            Goal::Connected => vertices,
            Goal::Copy(target) => {
                let mut trees = Components::new(target.vertices());
                target.edges().iter().all(|&edge| trees.join(edge)).then_some(())?;
                (0..target.vertices() as Vertex).map(|v| target.neighbours(v).len()).max()?
            }
            _ => return None,
        };
        let components = BySide::from_fn(|_| Components::new(vertices));
        Some(Self { game, degree, components, surplus: BySide::default() })
    }

    /// Takes in a claim that `position` holds, and gives the waste of `side`. A side that only blocks wastes
    /// the edges that would have added to the builder's surplus.
    pub fn enter(&mut self, position: &Position, side: Side, edge: Edge) -> usize {
        if self.game.rules.builds(side) {
            self.surplus[side] = self.with(side, edge, edge.ends().map(|v| position.degree(side, v)));
            self.components[side].join(edge);
            self.surplus[side].waste.max(position.count(side).saturating_sub(self.game.least_claims()))
        } else {
            let hers = self.with(!side, edge, edge.ends().map(|v| position.degree(!side, v) + 1));
            self.surplus[side].waste += usize::from(hers.waste > self.surplus[!side].waste);
            self.surplus[side].waste
        }
    }

    /// The surplus of `side` with `edge`, which brings its ends to these `degrees`.
    fn with(&mut self, side: Side, edge: Edge, degrees: [usize; 2]) -> Surplus {
        let (before, components) = (self.surplus[side], &mut self.components[side]);
        let [a, b] = edge.ends().map(|v| components.root(v));
        let over = degrees.map(|degree| degree.saturating_sub(self.degree));
        let cycles = before.cycles + usize::from(a == b);
        let excess = before.excess + over.iter().filter(|&&over| over > 0).count();
        let spans = components.count() - usize::from(a != b) == 1;
        let wanted_cycles = usize::from(spans && matches!(self.game.goal, Goal::HamiltonCycle));
        let bounds = [cycles.saturating_sub(wanted_cycles), excess.div_ceil(2), over[0].max(over[1])];
        Surplus { cycles, excess, waste: bounds.into_iter().fold(before.waste, usize::max) }
    }
}
