//! The search for a win within a number of plies, under any rules and schedule.

use std::ops::ControlFlow::{self, Break, Continue};

use super::forcing::Forcing;
use super::group::{Labels, Ties};
use super::pairing::Pairing;
use super::reduce::Survey;
use super::table::{Key, Question, Table};
use super::{CellGame, Verdict};
use crate::budget::{Budget, Exhausted};
use crate::crew::Crew;
use crate::family::{Family, Stack};
use crate::node::Node;
use crate::symmetry::Layers;
use crate::word::Word;

/// The steps allowed for finding a forcing line where the search would find it anyway, and where it would not.
const STEPS: u32 = 64;
const NARROW_STEPS: u32 = 1000;

/// One thread's search.
pub(crate) struct Search<'a, W> {
    pub(super) game: &'a CellGame<W>,
    table: &'a Table<W>,
    pub(super) budget: &'a mut Budget,
    pub(super) crew: Option<&'a Crew>,
    pub stack: Stack<W>,
    /// The ply at which play stops.
    pub(super) horizon: usize,
    pub(super) forcing: Forcing<W>,
    ties: Ties,
    pub(super) scratch: Vec<W>,
    /// Room for the cells that lie in all the sets of each cell, and for its share of the potential.
    pub(super) common: Vec<W>,
    pub(super) dangers: Vec<f64>,
    pub(super) pairing: Pairing<W>,
}

impl<'a, W: Word> Search<'a, W> {
    pub fn new(game: &'a CellGame<W>, table: &'a Table<W>, budget: &'a mut Budget) -> Self {
        Self {
            game,
            table,
            budget,
            crew: None,
            stack: Stack::new(),
            horizon: 0,
            forcing: Forcing::new(game.cells),
            ties: Ties::default(),
            scratch: Vec::new(),
            common: vec![W::EMPTY; game.cells],
            dangers: vec![0.0; game.cells],
            pairing: Pairing::new(game.cells),
        }
    }

    /// Whether the attacker wins. No set may be complete already, and `fresh` has the cells claimed since the last
    /// survey.
    ///
    /// A *narrow* search lets her make only so many `quiet` moves that are neither forced nor part of a final
    /// forcing line. Its wins are real, and its failures are not.
    pub(super) fn visit(
        &mut self,
        node: &Node<W>,
        fresh: W,
        quiet: Option<u8>,
    ) -> Result<Verdict<W>, Exhausted> {
        self.budget.spend()?;
        let node = &regular(node);
        let threat = match self.glance(node) {
            Break(verdict) => return Ok(verdict),
            Continue(threat) => threat,
        };
        let attacks = node.plies[0] == node.attacker;
        if let Some(threat) = threat.filter(|threat| threat.without_first().is_empty()) {
            return self.forced(node, threat.first(), fresh, quiet);
        }
        if node.unbiased {
            let hers = node.families[node.attacker];
            if self.stack.potential(hers) < if attacks { 0.5 } else { 1.0 } {
                let greatest = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
                let cell = (!attacks).then(|| self.dangers(hers).max_by(greatest)).flatten();
                return Ok(cell.map_or(Verdict::LOST, |(cell, _)| Verdict::held(cell)));
            }
            if attacks && (quiet == Some(0) || node.claims[node.attacker] <= 2) {
                return Ok(self.force(node, quiet)?.unwrap_or(Verdict::LOST));
            }
        }
        let survey = self.survey(node, fresh, |_| {});
        let node = &survey.node;
        if node.families[node.attacker].free.is_empty() {
            return Ok(Verdict::LOST);
        }
        let (labels, layers) = self.relabel(&survey);
        // Where turns alternate, it does not matter how many have passed.
        let clock = if node.unbiased { usize::from(attacks) } else { 2 + self.horizon - node.plies.len() };
        let claims = if is_endless(node) { Question::ENDLESS } else { node.claims[node.attacker] as u16 };
        let (key, question) = (Key::new(node, layers, clock), Question { attacks, claims, quiet });
        if let Some(verdict) = self.table.get(&key, &labels, question) {
            return Ok(verdict);
        }
        let verdict = self.expand(&survey, threat, quiet)?;
        self.table.put(key, &labels, question, verdict);
        Ok(verdict)
    }

    /// What a set of `family` lacks, if that is at most `claims` cells.
    #[inline]
    pub(super) fn completion(&self, family: Family<W>, claims: usize) -> Option<W> {
        self.stack
            .nearest(family)
            .filter(|&(missing, _)| missing <= claims)
            .map(|(_, sets)| sets[0] & family.free)
    }

    /// The verdict if the attacker has no set or the mover completes one. Otherwise the *threat*, if there is one:
    /// what a set lacks that the other side could complete in its next turn.
    #[inline]
    pub(super) fn glance(&self, node: &Node<W>) -> ControlFlow<Verdict<W>, Option<W>> {
        if node.families[node.attacker].free.is_empty() {
            return Break(Verdict::LOST);
        }
        let (mover, [turn, next_turn]) = (node.plies[0], node.turns());
        match self.completion(node.families[mover], turn) {
            Some(set) if mover == node.attacker => Break(Verdict::won(set.first(), set, set.len())),
            Some(set) => Break(Verdict::held(set.first())),
            None => Continue(self.completion(node.families[!mover], next_turn)),
        }
    }

    /// Whether a pairing is found that stops the sets of `family`.
    #[inline]
    pub(super) fn pairs_off(&mut self, family: Family<W>) -> bool {
        self.pairing.shortfall(self.stack.sets(family), family.free, 1) == 0
    }

    /// Labels for the position of `survey`, and its layers under them.
    #[inline]
    pub(super) fn relabel(&mut self, survey: &Survey<W>) -> (Labels, Layers<W>) {
        let layers @ [owned, free] = survey.node.layers();
        let colour = |cell| {
            survey.weights[cell].to_bits() ^ (u32::from(owned.has(cell)) << 1 | u32::from(free.has(cell)))
        };
        match self.game.group.get() {
            Some(group) => group.relabel(layers, colour, &mut self.ties),
            None => (Labels::SAME, layers),
        }
    }

    /// The verdict if the mover has a forcing line.
    #[inline]
    pub(super) fn force(
        &mut self,
        node: &Node<W>,
        quiet: Option<u8>,
    ) -> Result<Option<Verdict<W>>, Exhausted> {
        let steps = if quiet.is_some() { NARROW_STEPS } else { STEPS };
        let zone = self.forcing.find(&self.stack, node, steps, self.budget)?;
        let line = &self.forcing.line;
        Ok(zone.zip(line.last()).map(|(zone, &[cell, _])| {
            if node.plies[0] == node.attacker {
                Verdict::won(cell.into(), zone, line.len() + 1)
            } else {
                Verdict::held(cell.into())
            }
        }))
    }
}

/// `node`, marked as unbiased if its longer turns are over.
#[inline]
pub(super) fn regular<'a, W: Word>(node: &Node<'a, W>) -> Node<'a, W> {
    Node { unbiased: node.unbiased || node.plies.windows(2).all(|pair| pair[0] != pair[1]), ..*node }
}

/// Whether turns alternate until the attacker has had her share of the free cells.
#[inline]
pub(super) fn is_endless<W: Word>(node: &Node<W>) -> bool {
    node.unbiased
        && node.claims[node.attacker] >= (node.free().len() + usize::from(node.plies[0] == node.attacker)) / 2
}

/// `node` if the defender had no set. He holds wherever he holds there.
#[inline]
pub(super) fn solo<'a, W: Word>(node: &Node<'a, W>) -> Node<'a, W> {
    let mut solo = *node;
    solo.families[!node.attacker] = Family::EMPTY;
    solo
}
