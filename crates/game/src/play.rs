//! A whole play between two players.

use crate::{
    BadWitness, BySide, Forfeit, Game, Illegal, Move, Outcome, Player, Position, Reason, Referee, Side, Stop,
    Turn, View,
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
    mut players: BySide<&mut dyn Player>,
    max_moves: usize,
    is_up: impl Fn() -> bool,
    mut watch: impl FnMut(&Position, Side, Move),
) -> Played {
    let mut referee = Referee::new(game.clone());
    let mut forfeits = BySide::new(None, None);
    let mut fault = None;
    while let Some(Turn { side, claims: left }) = referee.turn() {
        if referee.finished_moves() >= max_moves {
            referee.abandon(Reason::MoveLimit);
            break;
        } else if is_up() {
            referee.abandon(Reason::Interrupted);
            break;
        }
        let name = || game.rules.name(side);
        let (player, other) = players.split(side);
        let view = View { game, position: referee.position(), side, left, opponent: other.insight() };
        let done = match player.claim(&view) {
            Ok(chosen) => {
                referee.claim(chosen.element).map_err(|why| Fault::Illegal(name(), why)).and_then(|()| {
                    for observer in Side::BOTH {
                        players[observer].observe(game, referee.position(), side, chosen.element);
                    }
                    watch(referee.position(), side, chosen);
                    if referee.may_have_won() {
                        match players[side].witness(game, referee.position()) {
                            Some(witness) => {
                                referee.show(side, witness).map_err(|why| Fault::FalseWitness(name(), why))?
                            }
                            None => referee.judge(),
                        }
                    }
                    Ok(())
                })
            }
            Err(Stop::Fault(message)) => Err(Fault::Failed(name(), message)),
            Err(Stop::Forfeit(forfeit)) => {
                forfeits[side] = Some(forfeit);
                referee.abandon(Reason::Forfeit(side));
                break;
            }
            Err(Stop::Quit) => {
                referee.abandon(Reason::Quit(side));
                break;
            }
        };
        if let Err(error) = done {
            fault = Some(error);
            referee.abandon(Reason::Fault(side));
        }
    }
    let (position, outcome) = referee.into_parts();
    let outcome = outcome.expect("every claim was judged, and there is no next turn");
    for side in Side::BOTH {
        forfeits[side] = forfeits[side].take().or_else(|| players[side].forfeit());
        players[side].finish(outcome.winner);
    }
    Played { position, outcome, forfeits, fault }
}

/// A move limit under which a board of up to two million edges fills up, and Maker gets twice the claims
/// that she needs on a larger one, unless that takes more than 10^8 plies.
pub fn default_move_limit(game: &Game) -> usize {
    const FILLED: usize = 2_000_000;
    const MOST_PLIES: usize = 100_000_000;
    let bias = game.schedule.bias();
    let [own, other] = Side::BOTH.map(|side| bias[side].max(1) as usize);
    let needed = game.least_claims().saturating_mul(2).div_ceil(own);
    needed.clamp(FILLED.div_ceil(own + other), MOST_PLIES.div_ceil(own + other))
}
