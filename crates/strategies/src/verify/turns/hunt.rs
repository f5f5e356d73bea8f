//! Plays against the heuristics, with ever new seeds.

use posgame_game::{Player, Referee, Side, default_move_limit};

use super::subject::Question;
use super::{Search, round};
use crate::entrant;
use crate::verify::effort::{Halt, Limit};

/// The claims of a hunt with no other limit.
const CLAIMS: u64 = 2_000_000;

impl Search<'_> {
    pub(super) fn hunt(&mut self) -> Result<(), Halt> {
        let (game, options) = (self.task.game, self.options);
        let has_time = |claims| options.deadline.is_some() || claims < CLAIMS;
        while options.plays.map_or(has_time(self.coverage.positions), |plays| self.coverage.plays < plays) {
            let named = |name| {
                entrant(name, game, !options.side, options.seed.wrapping_add(self.coverage.plays)).ok()
            };
            let mut names =
                ["potential", "local", "random"].into_iter().skip(2 * (self.coverage.plays % 2) as usize);
            let mut opponent = names.find_map(named).expect("`random` plays every game").player;
            self.coverage.plays += 1;
            let referee = self.open();
            self.play(referee, opponent.as_mut())?;
        }
        Err(Halt::Limit(Limit::Plays))
    }

    fn play(&mut self, mut referee: Referee, opponent: &mut dyn Player) -> Result<(), Halt> {
        let (game, mut is_open, mut known) = (self.task.game, false, self.task.game.start());
        let most = default_move_limit(game);
        while let Some((turn, is_extra)) =
            self.next(&referee, is_open).filter(|_| referee.finished_moves() < most)
        {
            self.options.clock().tick()?;
            let position = referee.position();
            for ply in known.claims().len()..position.claims().len() {
                let (side, element) = (position.owners()[ply], position.claims()[ply]);
                known.claim(side, element);
                opponent.observe(game, &known, side, element);
            }
            let mut ask = |side, question: Question| match side == self.options.side {
                true => self.ask(&referee, question),
                false => {
                    Ok(question.put(opponent, game, &known, side).expect("a heuristic always has a move"))
                }
            };
            let claims = if let Some(sizes) = referee.offer_sizes() {
                let offer = ask(Side::Breaker, Question::Offer(*sizes.end() as u32))?;
                round(&offer, ask(Side::Maker, Question::Pick(offer.clone()))?[0])
            } else {
                let question = if is_extra { Question::Extend } else { Question::Claim }(turn.claims);
                ask(turn.side, question)?.into_iter().map(|element| (turn.side, element)).collect()
            };
            self.make(&mut referee, &claims)?;
            self.coverage.positions += claims.len() as u64;
            is_open = !claims.is_empty();
        }
        self.end(&referee)
    }
}
