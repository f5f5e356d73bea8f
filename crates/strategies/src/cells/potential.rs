//! Win now, block now, or else follow the weights of Erdős and Selfridge, in Beck's form under a bias.

use posgame_game::{BySide, Case, Element, Family, Game, Goal, Move, Player, Position, Side, Stop, View};
use posgame_graphs::{Edge, Vertex};

use super::scales::{Scales, weights};
use super::{BLOCK, WEIGHT, WIN, shuffled};
use crate::textbook::growth;

/// A player of listed sets, or of the neighbourhoods in a domination game.
#[derive(Clone)]
pub struct Potential {
    side: Side,
    scales: Scales,
    /// The claims in a turn.
    reach: BySide<u32>,
    /// Every set that has been within its filler's reach. Some have been blocked since.
    threats: BySide<Vec<u32>>,
    /// All the opponent's sets before this one are blocked.
    first_live: u32,
    /// The cells that are still to claim of a set that it finishes in this turn.
    finish: Vec<Vertex>,
}

impl Potential {
    pub fn new(game: &Game, side: Side, seed: u64) -> Self {
        let weights = |filler, family: &Family| weights(family, growth(game, filler));
        let scales =
            Scales::new(game, weights, false, shuffled(game, seed).into_iter().map(|cell| cell.ends()[0]));
        let reach = game.schedule.bias();
        let threats = BySide::from_fn(|side| {
            let sets = (0..).zip(scales.families[side].sets());
            sets.filter(|(_, cells)| cells.len() <= reach[side] as usize).map(|(set, _)| set).collect()
        });
        Self { side, scales, reach, threats, first_live: 0, finish: Vec::new() }
    }

    /// The newest live set that `filler` can finish with `claims`. A full one has ended the filler's task.
    fn threat(&mut self, filler: Side, claims: u32) -> Option<u32> {
        let (family, threats) = (&self.scales.families[filler], &mut self.threats[filler]);
        while threats.pop_if(|set| family.lacking(*set).is_none()).is_some() {}
        threats
            .iter()
            .copied()
            .rfind(|&set| family.lacking(set).is_some_and(|lacking| (1..=claims).contains(&lacking)))
    }

    /// A free cell that lies in every live set of the opponent.
    fn transversal(&mut self) -> Option<Vertex> {
        let family = &self.scales.families[!self.side];
        let (sets, live) = (family.sets().len() as u32, family.live());
        self.first_live = (self.first_live..sets).find(|&set| family.lacking(set).is_some())?;
        let meets = |v| family.through(v).iter().filter(|&&set| family.lacking(set).is_some()).count();
        self.scales
            .free_in(!self.side, self.first_live)
            .find(|&v| family.through(v).len() >= live && meets(v) == live)
    }

    /// A claim that ends the game in its favour within this turn.
    fn win(&mut self, game: &Game, left: u32) -> Option<Vertex> {
        let dominates = !matches!(game.goal, Goal::Sets(_));
        if dominates == game.rules.builds(self.side) {
            // Its task is to block every set.
            return self.transversal();
        }
        if self.finish.is_empty() {
            let set = self.threat(self.side, left)?;
            self.finish = self.scales.free_in(self.side, set).collect();
        }
        self.finish.pop()
    }

    /// Whether either side can still fill a set.
    pub fn has_live_set(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.scales.families[side].live() > 0)
    }

    /// Learns that `side` has claimed `v`.
    pub fn give(&mut self, side: Side, v: Vertex) {
        self.scales.observe(side, v);
        let (family, reach) = (&self.scales.families[side], Some(self.reach[side]));
        self.threats[side].extend(family.through(v).iter().filter(|&&set| family.lacking(set) == reach));
    }

    /// The next of the `left` claims of its turn, if a cell is free.
    pub fn choose(&mut self, game: &Game, left: u32) -> Option<(Vertex, &'static Case)> {
        if let Some(v) = self.win(game, left) {
            return Some((v, &WIN));
        }
        let (heaviest, opponent) = (self.scales.best()?, !self.side);
        let block = self
            .threat(opponent, self.reach[opponent])
            .and_then(|set| self.scales.heaviest_in(opponent, set));
        Some(block.map_or((heaviest, &WEIGHT), |v| (v, &BLOCK)))
    }
}

impl Player for Potential {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let (v, case) = self.choose(view.game, view.left).ok_or(Stop::Quit)?;
        Ok(Move { element: Edge::cell(v), case: Some(case) })
    }

    fn observe(&mut self, _game: &Game, _position: &Position, side: Side, element: Element) {
        self.give(side, element.ends()[0]);
    }
}
