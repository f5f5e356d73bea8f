//! Matchings of boards that are not complete, and Blue in a strong game.

use posgame_game::{Goal, Player};
use posgame_graphs::search::Effort;
use posgame_graphs::{Graph, Ring};
use thousands::Separable;

use super::{Entrant, Hypothesis, Request, Unfit};
use crate::blue::{Blue, Ploy, Rival};
use crate::ring::Matcher;

/// `auto` looks for a ring if that should take no more steps than this for each vertex.
const RING_STEPS_PER_VERTEX: u64 = 1000;
/// The finder gets this many times its forecast, and more if a ring was asked for.
const RING_MARGIN: u64 = 3;
const INSISTENT_MARGIN: u64 = 64;
/// The least and the most steps for a ring that was asked for.
const INSISTENT_STEPS: [u64; 2] = [100_000_000, 20_000_000_000];

impl Request<'_> {
    /// Whether `auto` turns to `ring` or `greedy` when no other rule fits.
    pub(super) fn wants_any_matching(self) -> bool {
        matches!(
            (&self.game.goal, &self.game.board),
            (Goal::PerfectMatching, Graph::Gnp(_) | Graph::Stored(_))
        ) && self.only.is_none()
            && self.game.schedule.bias()[!self.side] == 1
    }

    /// `ring` if a ring is found, and otherwise `greedy`. The note starts with why no rule with a promise fits.
    pub(super) fn any_matching(self, no_promise: Option<Unfit>) -> Result<Entrant, Unfit> {
        let Self { game, side, .. } = self;
        if !matches!(game.goal, Goal::PerfectMatching) {
            return Err("it builds a perfect matching".into());
        }
        let (name, ring, found) = match (self.only != Some("greedy")).then(|| self.ring()) {
            Some(Ok(ring)) => ("ring", Some(ring), "a ring of pairs was found and checked, but ".into()),
            Some(Err(why)) if self.only.is_some() => return Err(why),
            Some(Err(why)) => ("greedy", None, format!("{why}; ")),
            None => ("greedy", None, String::new()),
        };
        let before = no_promise.map_or(String::new(), |why| format!("{why}; "));
        // Only a race needs the ledger, and the builder's longer repairs waste fewer moves.
        if ring.is_none() && self.only.is_none() && !game.rules.builds(!side) {
            return Err(format!("{before}{found}the builder is a heuristic"));
        }
        let clause = format!(
            "{before}{found}`{name}` is a heuristic, whose repairs need edges that no check of the board assures"
        );
        let hypothesis = Hypothesis { holds: false, clause };
        self.enter_racer(name, Matcher::new(game, side, ring), game.least_claims(), hypothesis)
    }

    fn ring(self) -> Result<Ring, Unfit> {
        let board = &self.game.board;
        let [least, most] = INSISTENT_STEPS;
        let steps = match (self.only, Ring::forecast(board)) {
            (Some(_), forecast) => forecast.unwrap_or(0).saturating_mul(INSISTENT_MARGIN).clamp(least, most),
            (_, None) => return Err("the ring finder was skipped, as the board is too sparse for it".into()),
            (_, Some(steps)) if steps > RING_STEPS_PER_VERTEX * board.vertices() as u64 => {
                return Err(format!(
                    "the ring finder was skipped, as its {} steps would dwarf the play",
                    steps.separate_with_commas()
                ));
            }
            (_, Some(steps)) => (RING_MARGIN * steps).max(RING_STEPS_PER_VERTEX * board.vertices() as u64),
        };
        let found = Ring::find(board, self.seed, &mut Effort(steps)).ok().filter(|ring| ring.lies_in(board));
        found.ok_or_else(|| format!("no ring of pairs was found in {} steps", steps.separate_with_commas()))
    }

    /// The racing opponent `name`.
    pub(super) fn blue(self, name: &'static str) -> Result<Entrant, Unfit> {
        let Self { game, side, seed, .. } = self;
        let player: Box<dyn Player> = match (&game.goal, Ploy::named(name)) {
            (Goal::PerfectMatching, Some(ploy)) => Box::new(Blue::new(ploy, game, side, seed)),
            (_, Some(Ploy::Race)) => Box::new(Rival::new(game, side, seed)),
            _ => return Err("it plays for a perfect matching".into()),
        };
        Ok(Entrant::new(name, player))
    }
}
