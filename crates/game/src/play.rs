//! A whole play between two players.

use crate::{
    BadWitness, BySide, Forfeit, Game, Illegal, Move, Offer, Outcome, Player, Position, Reason, Referee,
    Rules, Side, Stop, Turn, View,
};

/// What is left of a play.
#[derive(Clone, Debug)]
pub struct Played {
    /// Every legal claim that was made.
    pub position: Position,
    /// The verdict.
    pub outcome: Outcome,
    /// The rule that each side had to abandon, whether or not it played on.
    pub forfeits: BySide<Option<Forfeit>>,
    /// What a player did wrong, if that ended the play.
    pub fault: Option<Fault>,
}

/// A player's error. The player is named as the rules name it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// It broke down.
    #[error("{0} failed: {1}")]
    Failed(&'static str, String),
    /// It made an illegal claim.
    #[error("{0} made an illegal claim: {1}")]
    Illegal(&'static str, Illegal),
    /// It showed a false witness.
    #[error("{0} showed a false witness: {1}")]
    FalseWitness(&'static str, BadWitness),
}

/// Plays `game` until it is decided or Maker (Red) has taken `max_moves` turns. `watch` sees each legal
/// claim, with the position that holds it.
pub fn play(
    game: &Game,
    players: BySide<&mut dyn Player>,
    max_moves: usize,
    watch: impl FnMut(&Position, Side, Move),
) -> Played {
    play_until(game, players, max_moves, || false, watch)
}

/// The same, but the play also ends before a claim once its time `is_up`.
pub fn play_until(
    game: &Game,
    players: BySide<&mut dyn Player>,
    max_moves: usize,
    is_up: impl Fn() -> bool,
    watch: impl FnMut(&Position, Side, Move),
) -> Played {
    let mut table = Table { game, referee: Referee::new(game.clone()), players, watch };
    let mut forfeits = BySide::new(None, None);
    let mut fault = None;
    while let Some(turn) = table.referee.turn() {
        let reason = if table.referee.finished_moves() >= max_moves {
            Reason::MoveLimit
        } else if is_up() {
            Reason::Interrupted
        } else {
            match if game.rules.has_offers() { table.round() } else { table.ply(turn) } {
                Ok(()) => continue,
                Err((side, Halt::Stop(Stop::Quit))) => Reason::Quit(side),
                Err((side, Halt::Stop(Stop::Forfeit(forfeit)))) => {
                    forfeits[side] = Some(forfeit);
                    Reason::Forfeit(side)
                }
                Err((side, Halt::Stop(Stop::Fault(message)))) => {
                    fault = Some(Fault::Failed(game.rules.name(side), message));
                    Reason::Fault(side)
                }
                Err((side, Halt::Fault(error))) => {
                    fault = Some(error);
                    Reason::Fault(side)
                }
            }
        };
        table.referee.abandon(reason);
    }
    let Table { referee, mut players, .. } = table;
    let (position, outcome) = referee.into_parts();
    let outcome = outcome.expect("every claim was judged, and there is no next turn");
    for side in Side::BOTH {
        forfeits[side] = forfeits[side].take().or_else(|| players[side].forfeit());
        players[side].finish(outcome.winner);
    }
    Played { position, outcome, forfeits, fault }
}

/// A play in progress.
struct Table<'a, 'p, F> {
    game: &'a Game,
    referee: Referee,
    players: BySide<&'a mut (dyn Player + 'p)>,
    watch: F,
}

/// Why a side cannot go on.
enum Halt {
    Stop(Stop),
    Fault(Fault),
}

type Step<T = ()> = Result<T, (Side, Halt)>;

impl<F: FnMut(&Position, Side, Move)> Table<'_, '_, F> {
    /// One claim that the side to move must make, and any extra ones after it.
    #[inline]
    fn ply(&mut self, turn: Turn) -> Step {
        let chosen = self.ask(turn, |player, view| player.claim(view))?;
        self.make(turn.side, chosen)?;
        while let Some(extra) = self.referee.extra()
            && let Some(chosen) = self.ask(extra, |player, view| player.extend(view))?
        {
            self.make(extra.side, chosen)?;
        }
        Ok(())
    }

    /// An offer, Client's pick, and the rest for Waiter.
    fn round(&mut self) -> Step {
        let (client, waiter) = (Side::Maker, Side::Breaker);
        let claims = *self.referee.offer_sizes().expect("rounds are played whole").end() as u32;
        let Offer { elements, case } =
            self.ask(Turn { side: waiter, claims }, |player, view| player.offer(view))?;
        self.referee.check_offer(&elements).map_err(|why| self.illegal(waiter, why))?;
        let pick = self.ask(Turn { side: client, claims: 1 }, |player, view| player.pick(view, &elements))?;
        if !elements.contains(&pick.element) {
            return Err(self.illegal(client, Illegal::NotOffered(pick.element)));
        }
        self.make(client, pick)?;
        for element in elements.into_iter().filter(|&element| element != pick.element) {
            if self.referee.outcome().is_none() {
                self.make(waiter, Move { element, case })?;
            }
        }
        Ok(())
    }

    #[inline]
    fn ask<T>(
        &mut self,
        Turn { side, claims: left }: Turn,
        question: impl FnOnce(&mut dyn Player, &View) -> Result<T, Stop>,
    ) -> Step<T> {
        let (player, other) = self.players.split(side);
        let view = View {
            game: self.game,
            position: self.referee.position(),
            side,
            left,
            opponent: other.insight(),
        };
        question(*player, &view).map_err(|stop| (side, Halt::Stop(stop)))
    }

    #[inline]
    fn make(&mut self, side: Side, chosen: Move) -> Step {
        self.referee.claim_as(side, chosen.element).map_err(|why| self.illegal(side, why))?;
        let Self { game, referee, players, watch } = self;
        for observer in Side::BOTH {
            players[observer].observe(game, referee.position(), side, chosen.element);
        }
        watch(referee.position(), side, chosen);
        if referee.may_have_won() {
            let victor = game.rules.victor(side);
            let refuse = |why| (victor, Halt::Fault(Fault::FalseWitness(game.rules.name(victor), why)));
            match players[victor].witness(game, referee.position()) {
                Some(witness) => referee.show(side, witness).map_err(refuse)?,
                None => referee.judge(),
            }
        }
        Ok(())
    }

    #[cold]
    fn illegal(&self, side: Side, why: Illegal) -> (Side, Halt) {
        (side, Halt::Fault(Fault::Illegal(self.game.rules.name(side), why)))
    }
}

/// A move limit under which a board of up to two million edges fills up, and Maker gets twice the claims
/// that she needs on a larger one, unless that takes more than 10^8 plies.
pub fn default_move_limit(game: &Game) -> usize {
    const FILLED: usize = 2_000_000;
    const MOST_PLIES: usize = 100_000_000;
    let bias = game.schedule.bias();
    let [own, other] = Side::BOTH.map(|side| bias[side].max(1) as usize);
    // Waiter may offer one element at a time.
    let other = if game.rules == Rules::ClientWaiter { 0 } else { other };
    let needed = game.least_claims().saturating_mul(2).div_ceil(own);
    needed.clamp(FILLED.div_ceil(own + other), MOST_PLIES.div_ceil(own + other))
}
