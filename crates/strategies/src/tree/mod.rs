//! Trees and forests in K_n: GROW embeds all but a reserve, and an ending embeds the reserve.

pub(crate) mod grow;
mod image;
pub(crate) mod leaves;
mod partial;
pub(crate) mod plan;
pub(crate) mod rescue;
pub(crate) mod shape;
mod tally;
pub(crate) mod theorem;
pub(crate) mod twigs;

use posgame_game::{Roles, Witness};
use posgame_graphs::{Edge, Vertex};

use grow::Grow;
use image::Image;
use leaves::Match;
use plan::Plan;
use tally::{HardWeight, Tally};
use twigs::Twigs;

use crate::path::Path;
use crate::state::State;
use crate::strategy::{Choice, Claim, Flow, Offer, Seat, Strategy};

/// What is reserved, and so how the game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Nothing: the board has vertices to spare.
    Spare,
    /// A pendant path, for PATH with one fixed end.
    Pendant,
    /// A pendant 5-path and twigs, for TWIGS.
    Twigs,
    /// A bare path, for PATH with two fixed ends.
    Bare,
    /// A leaf of every leaf-parent, for MATCH.
    Leaves,
}

#[derive(Clone)]
enum Stage {
    Grow,
    Path(Path),
    Twigs(Twigs),
    Match(Match),
}

/// The tree strategy.
#[derive(Clone)]
pub struct Tree {
    grow: Grow,
    ending: Ending,
    stage: Stage,
}

impl Tree {
    /// Starts on a fresh board. The plan reserves what `ending` needs.
    pub(crate) fn new(plan: Plan, ending: Ending, vertices: usize) -> Self {
        let mut tree = Self { grow: Grow::new(plan, vertices, ending), ending, stage: Stage::Grow };
        tree.consider_ending(vertices);
        tree
    }

    #[inline]
    fn consider_ending(&mut self, vertices: usize) {
        if self.grow.is_done() && self.ending != Ending::Spare {
            self.begin_ending(vertices);
        }
    }

    fn begin_ending(&mut self, vertices: usize) {
        let tally = std::mem::replace(&mut self.grow.partial.tally, Tally::new(0, 0..0, HardWeight::NONE));
        self.stage = match self.ending {
            Ending::Leaves => Stage::Match(Match::after_grow(tally)),
            Ending::Twigs => Stage::Twigs(Twigs::after_grow(tally)),
            _ => {
                // The anchors are the first roots, and so lie on the first vertices.
                let members = tally.anchors().iter().chain(tally.unused().iter());
                Stage::Path(Path::new(vertices, members, 0, (self.ending == Ending::Bare).then_some(1)))
            }
        };
    }

    /// The embedding of what GROW and the ending have settled.
    fn image(&self) -> Image<'_> {
        let mut image = self.grow.partial.image();
        match &self.stage {
            Stage::Grow => {}
            Stage::Path(path) => path.built().into_iter().for_each(|edges| image.lay_path(edges)),
            Stage::Twigs(twigs) => twigs.place(&mut image),
            Stage::Match(stage) => {
                stage.leaves().for_each(|(node, z)| image.put(image.plan.node(node).label, z))
            }
        }
        image
    }
}

impl Strategy for Tree {
    fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow {
        match &self.stage {
            Stage::Grow => self.grow.choices(seat, offer),
            Stage::Path(path) => path.choices(seat, offer),
            Stage::Twigs(twigs) => twigs.choices(seat, offer),
            Stage::Match(stage) => stage.choices(seat, offer),
        }
    }

    fn follow(&mut self, seat: Seat, choice: Choice) {
        match &mut self.stage {
            Stage::Grow => {
                self.grow.follow(seat, choice);
                self.consider_ending(seat.position.vertices());
                if let Stage::Path(path) = &mut self.stage {
                    path.inherit(seat);
                }
            }
            Stage::Path(path) => path.follow(seat, choice),
            Stage::Twigs(twigs) => twigs.follow(seat, choice),
            Stage::Match(stage) => stage.follow(seat, choice),
        }
    }

    fn observe(&mut self, seat: Seat, edge: Edge) {
        match &mut self.stage {
            Stage::Grow => self.grow.partial.tally.observe(edge),
            Stage::Path(path) => path.observe(seat, edge),
            Stage::Twigs(twigs) => twigs.observe(edge),
            Stage::Match(stage) => stage.observe(seat, edge),
        }
    }

    fn witness(&self, seat: Seat) -> Option<Witness> {
        let done = match &self.stage {
            Stage::Grow => self.grow.is_done(),
            Stage::Path(path) => path.built().is_some(),
            Stage::Twigs(twigs) => twigs.is_done(),
            Stage::Match(stage) => stage.is_done(),
        };
        done.then(|| self.image().witness(seat.position.vertices()))
    }

    fn invariants(&self, seat: Seat) -> Claim {
        match &self.stage {
            Stage::Grow => self.grow.invariants(),
            Stage::Path(path) => path.invariants(seat),
            Stage::Twigs(twigs) => twigs.invariants(self.grow.partial.plan.delta),
            Stage::Match(stage) => stage.invariants(seat),
        }
    }

    fn recount(&self, seat: Seat) -> Claim {
        match &self.stage {
            Stage::Grow => self.grow.partial.tally.recount(seat),
            Stage::Path(path) => path.recount(seat),
            Stage::Twigs(twigs) => twigs.tally().recount(seat),
            Stage::Match(stage) => stage.recount(seat),
        }
    }

    fn state(&self, seat: Seat) -> Option<State> {
        let (stage, mut state) = match &self.stage {
            Stage::Grow => (0, self.grow.state(seat)?),
            Stage::Path(path) => (1, path.state(seat)?),
            Stage::Twigs(twigs) => (1, twigs.state(seat)?),
            Stage::Match(stage) => (1, stage.state(seat)?),
        };
        state.facts.push(stage);
        Some(state)
    }

    fn roles(&self) -> Option<&dyn Roles> {
        match &self.stage {
            Stage::Grow => Some(&self.grow.partial),
            Stage::Path(path) => path.roles(),
            Stage::Twigs(twigs) => Some(twigs.tally().roles()),
            Stage::Match(stage) => stage.roles(),
        }
    }

    fn draft(&self) -> Option<Vec<Option<Vertex>>> {
        Some(self.image().draft())
    }
}
