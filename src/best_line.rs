//! A line of best play as a record.

use posgame_game::{NamedGame, Participant, Position, Reason, Record, Referee};

use crate::Claimed;

/// The play in which `line` follows `position`, as far as the referee lets it go on.
pub(crate) fn record(named: &NamedGame, position: &Position, line: &[Claimed]) -> Record {
    let mut referee = Referee::new(named.game().clone());
    let opening = position.owners().iter().copied().zip(position.claims().iter().copied());
    for (side, claim) in opening.chain(line.iter().map(|ply| (ply.side.side(), ply.claim))) {
        if referee.outcome().is_none() {
            referee.claim_as(side, claim).expect("the solver's claims are legal");
            referee.judge();
        }
    }
    let (outcome, played) = (referee.abandon(Reason::MoveLimit).clone(), referee.position());
    let record =
        Record::new(named.description(), played.claims().to_vec(), outcome).with_owners(played.owners());
    let solver = Participant { strategy: "solver".into(), note: None, forfeit: None };
    Record { players: vec![solver; 2], ..record }
}
