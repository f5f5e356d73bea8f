//! Listing and sampling the leaves of a search tree.

use std::ops::ControlFlow::{self, Break, Continue};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use crate::budget::{Budget, Exhausted};

/// The probes allowed for each set wanted.
const PATIENCE: usize = 8;

/// Asks for the winning sets inside `owned` and `free` that have at most `claims` free elements.
#[derive(Clone, Copy)]
pub(crate) struct Demand<W> {
    pub owned: W,
    pub free: W,
    pub claims: usize,
}

/// A tree whose leaves are winning sets. A state is expanded while the path to it is the last one taken.
pub(crate) trait Backtrack<W> {
    type State: Copy;

    /// The steps that take about as long as a node of the search.
    const STEPS_A_NODE: u64;

    fn root(&mut self) -> Option<Self::State>;

    /// The set of a leaf. Any other state adds its children.
    fn expand(&mut self, state: Self::State, children: &mut Vec<Self::State>) -> Option<W>;

    /// Shows `visit` every set, unless it breaks off or that takes more than `steps`.
    fn walk(
        &mut self,
        steps: u64,
        budget: &mut Budget,
        mut visit: impl FnMut(W) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Exhausted> {
        let mut stack = Vec::from_iter(self.root());
        for step in 1..=steps {
            let Some(state) = stack.pop() else { return Ok(Continue(())) };
            if step.is_multiple_of(Self::STEPS_A_NODE) {
                budget.spend()?;
            }
            if self.expand(state, &mut stack).is_some_and(|set| visit(set).is_break()) {
                break;
            }
        }
        Ok(Break(()))
    }

    /// Up to `wanted` random sets, each with the number of leaves that it stands for (Knuth's estimate).
    fn sample(&mut self, wanted: usize, budget: &mut Budget) -> Result<Vec<(W, f32)>, Exhausted> {
        let (mut random, mut children, mut found) = (Pcg64Mcg::seed_from_u64(0), Vec::new(), Vec::new());
        let (root, mut probes) = (self.root(), 0);
        while found.len() < wanted && probes < PATIENCE * wanted {
            budget.spend()?;
            let (mut next, mut leaves) = (root, 1f32);
            while let Some(state) = next {
                children.clear();
                found.extend(self.expand(state, &mut children).map(|set| (set, leaves.min(1e30))));
                (next, leaves) = (children.choose(&mut random).copied(), leaves * children.len() as f32);
            }
            probes += 1;
        }
        found.iter_mut().for_each(|(_, leaves)| *leaves /= probes as f32);
        Ok(found)
    }
}
