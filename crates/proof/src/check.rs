//! From a statement to its parts.

use std::io::BufRead;

use posgame_game::{Game, InvalidGame, Side};
use rustc_hash::FxHashSet;

use crate::arena::Arena;
use crate::steps::{Part, Subject, require};
use crate::{Claim, Entry, Flaw, Header, Lemma, Set, View};

/// Why a proof is not confirmed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The header names no game.
    #[error(transparent)]
    Game(#[from] InvalidGame),
    /// The board is past the format's limit.
    #[error(
        "its board has more than {} edges, vertices with an edge or cells in a listed set",
        Set::CAPACITY
    )]
    TooLarge,
    /// The position is not one of the game.
    #[error("claim {0} of its position is not free on the board")]
    Position(usize),
    /// The header states no result.
    #[error("its `winner`, `moves` and `within` state no result under these rules")]
    Statement,
    /// A step does not follow.
    #[error("in part {part} at lemma {lemma}, {flaw}")]
    Step {
        /// The part, counted from 1.
        part: usize,
        /// The number of lemmas of that part that were confirmed.
        lemma: usize,
        /// What is wrong with the next entry.
        flaw: Flaw,
    },
}

/// Confirms that `body`, the rest of a proof, proves what `header` states. Returns the number of lemmas.
pub fn check(header: &Header, mut body: impl BufRead) -> Result<usize, Error> {
    let named = header.game.build()?;
    let game = named.game();
    let (mut arena, numbered) = Arena::new(game).ok_or(Error::TooLarge)?;
    let (mut played, mut taken) = (Vec::new(), FxHashSet::default());
    for &claim in &header.claims {
        if !game.has_element(claim) || !taken.insert(claim) {
            return Err(Error::Position(played.len() + 1));
        }
        played.push(Set::from_iter(numbered.binary_search(&claim).ok()));
    }
    let plies: Vec<Side> = game.schedule.plies().take(game.elements().count()).collect();
    u16::try_from(plies.len()).map_err(|_| Error::TooLarge)?;
    let (claims, mut lemmas) = (header.parts(&plies).ok_or(Error::Statement)?, 0);
    for (index, &claim) in claims.iter().enumerate() {
        let mut part = Part { claim, plies: &plies, arena: &mut arena, lemmas: Vec::new() };
        let checked = check_part(&mut part, game, &played, &mut body).and_then(|()| {
            require(index + 1 < claims.len() || body.fill_buf().is_ok_and(<[u8]>::is_empty), Flaw::Order)
        });
        checked.map_err(|flaw| Error::Step { part: index + 1, lemma: part.lemmas.len(), flaw })?;
        lemmas += part.lemmas.len();
    }
    Ok(lemmas)
}

fn check_part(part: &mut Part, game: &Game, played: &[Set], body: &mut impl BufRead) -> Result<(), Flaw> {
    let mut next = || Entry::read(&mut *body).ok_or(Flaw::Malformed);
    let (claim @ Claim { horizon, wins, .. }, Entry::Begin(stop)) = (part.claim, next()?) else {
        return Err(Flaw::Order);
    };
    // An earlier win is a win.
    require(stop == horizon || wins && stop < horizon, Flaw::Horizon)?;
    part.plies = &part.plies[..stop];

    let played = &played[..played.len().min(stop)];
    let open = played.iter().fold(part.arena.elements(), |open, &element| open & !element);
    let maker_has_won = stop == 0 && part.arena.exist(Side::Maker, View::default(), 0);
    let [prover, opponent] = [claim.prover(), !claim.prover()].map(|side| {
        let owned = played.iter().zip(part.plies).filter(|(_, by)| **by == side);
        // Where the empty set wins, it is Maker's or Red's.
        let builds = game.rules.builds(side) && (side == Side::Maker || !maker_has_won);
        builds.then(|| View { owned: owned.flat_map(|(element, _)| element.members()).collect(), open })
    });
    require(!opponent.is_some_and(|view| part.arena.exist(!claim.prover(), view, 0)), Flaw::Overtaken)?;
    let [prover, opponent] = [prover, opponent].map(Option::unwrap_or_default);
    let start = Lemma { left: (stop - played.len()) as u16, prover, opponent };
    loop {
        match next()? {
            Entry::Begin(_) => return Err(Flaw::Order),
            Entry::Lemma(lemma, step) => part.add(lemma, &step)?,
            Entry::End(link) => {
                return part.follow(&mut Subject { lemma: start, sets: None }, None, &link).map(drop);
            }
        }
    }
}
