//! How soon one side wins.

use std::sync::atomic::Ordering::Relaxed;

use posgame_game::{Element, Position, Side};
use posgame_proof::Claim;

use crate::budget::Exhausted;
use crate::engine::{Answer, Engine};

/// A search of at most this many nodes is no reason to skip turns.
const TRIVIAL: u64 = 10_000;

/// How much a search must find out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Winner,
    /// The winner, by a way that serves a later search for the fewest turns.
    WinnerFirst,
    Fewest,
}

/// What is known of the fewest turns in which `attacker` wins. Turns count from the start of the game.
pub(crate) struct Race {
    attacker: Side,
    /// The plies played by the end of each of her turns.
    horizons: Vec<usize>,
    /// She does not win in fewer turns.
    pub at_least: usize,
    /// She wins in this many turns.
    pub at_most: Option<usize>,
    /// If she is to move, how she wins within `at_most`.
    pub attack: Option<Element>,
    /// If he is to move, how he holds out until `at_least`. Without one, every move does.
    pub defence: Option<Element>,
}

impl Race {
    /// Nothing known yet about the unfinished `position`.
    pub fn new(engine: &dyn Engine, position: &Position, attacker: Side) -> Self {
        let horizons = engine.setup().turn_ends(attacker);
        let at_least = 1 + horizons.partition_point(|&end| end <= position.claims().len());
        Self { attacker, horizons, at_least, at_most: None, attack: None, defence: None }
    }

    /// Whether she cannot win at all.
    pub fn is_lost(&self) -> bool {
        self.at_least > self.horizons.len()
    }

    /// Her fewest turns, if the bounds have met.
    pub fn value(&self) -> Option<usize> {
        self.at_most.filter(|&turns| turns == self.at_least)
    }

    /// The claim that she wins in `turns`, or that she does not.
    pub fn claim(&self, turns: usize, wins: bool) -> Claim {
        Claim {
            attacker: self.attacker,
            horizon: self.horizons.iter().take(turns).next_back().map_or(0, |&end| end),
            wins,
        }
    }

    /// Closes the bounds as far as is `wanted`. What it finds outlasts a limit.
    pub fn run(
        &mut self,
        engine: &mut dyn Engine,
        position: &Position,
        wanted: Wanted,
    ) -> Result<(), Exhausted> {
        let is_open = |race: &Self| {
            !race.is_lost() && if wanted == Wanted::Fewest { race.value() } else { race.at_most }.is_none()
        };
        // Each spare turn makes a win much dearer to prove, so even the winner is sought from below.
        let mut real_searches = 0;
        while is_open(self) {
            if self.at_most.is_none() {
                self.show(engine, self.horizons.len());
                engine.explore(position, self)?;
            }
            if is_open(self) {
                let (skipped, spent) = ((1 << real_searches) / 4, engine.budget().spent);
                self.ask(engine, position, self.horizons.len().min(self.at_least + skipped))?;
                real_searches +=
                    u32::from(wanted == Wanted::Winner && engine.budget().spent > spent + TRIVIAL);
            }
        }
        Ok(())
    }

    /// Finds out whether she wins in `turns`.
    pub fn ask(
        &mut self,
        engine: &mut dyn Engine,
        position: &Position,
        turns: usize,
    ) -> Result<(), Exhausted> {
        self.show(engine, turns);
        let horizon = self.horizons[turns - 1];
        self.learn(horizon, engine.ask(position, self.attacker, horizon)?);
        Ok(())
    }

    /// Tells the watch that a win in `turns` is being sought.
    fn show(&self, engine: &mut dyn Engine, turns: usize) {
        if let Some(watch) = &engine.budget().watch {
            watch.turns.store(turns, Relaxed);
            watch.lemmas.store(0, Relaxed);
            watch.won.store(self.at_most.map_or(0, |most| most + 1), Relaxed);
        }
    }

    /// Takes in whether she wins by ply `horizon`.
    pub fn learn(&mut self, horizon: usize, Answer { wins, decisive }: Answer) {
        let whole_turns = self.horizons.partition_point(|&end| end <= horizon);
        if wins {
            let turns = 1 + self.horizons.partition_point(|&end| end < horizon);
            (self.at_most, self.attack) = (Some(turns), decisive);
        } else if whole_turns >= self.at_least {
            (self.at_least, self.defence) = (whole_turns + 1, decisive);
        }
    }
}
