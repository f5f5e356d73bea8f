//! From a statement to its parts.

use std::io::BufRead;

use posgame_game::{Game, InvalidGame, Rules, Side};
use rustc_hash::FxHashSet;

use crate::arena::Arena;
use crate::minimal;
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
        "its board has more than {} edges, vertices with an edge or cells in a listed set, or its minimal sets are more than {} or too hard to list",
        Set::CAPACITY,
        minimal::MAX_SETS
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
    let mut fixed = if minimal::serves(game) { None } else { Some(Arena::new(game).ok_or(Error::TooLarge)?) };
    let mut taken = FxHashSet::default();
    if let Some(index) =
        header.claims.iter().position(|&claim| !game.has_element(claim) || !taken.insert(claim))
    {
        return Err(Error::Position(index + 1));
    }
    let plies: Vec<Side> = game.schedule.plies().take(game.elements().count()).collect();
    u16::try_from(plies.len()).map_err(|_| Error::TooLarge)?;
    let (claims, mut lemmas) = (header.parts(&plies).ok_or(Error::Statement)?, 0);
    for (index, &claim) in claims.iter().enumerate() {
        let at = |lemma, flaw| Error::Step { part: index + 1, lemma, flaw };
        let (claim, is_listed) = begin(claim, game, &plies, &mut body).map_err(|flaw| at(0, flaw))?;
        let (played, plies) =
            (&header.claims[..header.claims.len().min(claim.horizon)], &plies[..claim.horizon]);
        let (arena, numbered) = match &mut fixed {
            Some(fixed) => fixed,
            None => &mut minimal::arena(game, played, plies, claim.attacker).ok_or(Error::TooLarge)?,
        };
        let played =
            Vec::from_iter(played.iter().map(|claim| Set::from_iter(numbered.binary_search(claim).ok())));
        let mut listed =
            is_listed.then(|| arena.listed(game.rules).ok_or(at(0, Flaw::Listed))).transpose()?;
        let arena = listed.as_mut().unwrap_or(arena);
        let mut part = Part { claim, plies, arena, lemmas: Vec::new() };
        let checked = check_part(&mut part, game, &played, &mut body).and_then(|()| {
            require(index + 1 < claims.len() || body.fill_buf().is_ok_and(<[u8]>::is_empty), Flaw::Order)
        });
        checked.map_err(|flaw| at(part.lemmas.len(), flaw))?;
        lemmas += part.lemmas.len();
    }
    Ok(lemmas)
}

/// Reads the start of a part, and returns what the part sets out to prove. That must imply `claim`.
/// Also tells whether the part is marked as listed.
fn begin(
    mut claim: Claim,
    game: &Game,
    plies: &[Side],
    body: &mut impl BufRead,
) -> Result<(Claim, bool), Flaw> {
    let mut next = || Entry::read(&mut *body).ok_or(Flaw::Malformed);
    let mut entry = next()?;
    let is_listed = entry == Entry::Listed;
    if is_listed {
        entry = next()?;
    }
    if entry == Entry::Cuts {
        require(minimal::serves(game) && !game.rules.builds(Side::Breaker), Flaw::Cuts)?;
        if claim.attacker == Side::Maker {
            // With a cut he stops her. Without one she has won, but only once she has her share of the whole board.
            let is_full =
                plies.len() == game.elements().count() && !plies[claim.horizon..].contains(&Side::Maker);
            require(is_full || !claim.wins, Flaw::Cuts)?;
            let horizon = plies.iter().rposition(|&side| side == Side::Breaker).map_or(0, |ply| ply + 1);
            claim = Claim { attacker: Side::Breaker, horizon, wins: !claim.wins };
        }
        entry = next()?;
    } else {
        require(game.rules.builds(claim.attacker), Flaw::Cuts)?;
    }
    let Entry::Begin(stop) = entry else { return Err(Flaw::Order) };
    // An earlier win is a win.
    require(stop == claim.horizon || claim.wins && stop < claim.horizon, Flaw::Horizon)?;
    Ok((Claim { horizon: stop, ..claim }, is_listed))
}

fn check_part(part: &mut Part, game: &Game, played: &[Set], body: &mut impl BufRead) -> Result<(), Flaw> {
    let mut next = || Entry::read(&mut *body).ok_or(Flaw::Malformed);
    let claim @ Claim { attacker, horizon: stop, .. } = part.claim;
    let open = played.iter().fold(part.arena.elements(), |open, &element| open & !element);
    let maker_has_won = stop == 0 && part.arena.exist(Side::Maker, View::default(), 0)?;
    let [prover, opponent] = [claim.prover(), !claim.prover()].map(|side| {
        let owned = played.iter().zip(part.plies).filter(|(_, by)| **by == side);
        // Where the empty set wins, it is Maker's or Red's.
        let pursues = side == attacker || game.rules == Rules::Strong;
        let builds = pursues && (side == Side::Maker || !maker_has_won);
        builds.then(|| View { owned: owned.flat_map(|(element, _)| element.members()).collect(), open })
    });
    if let Some(view) = opponent {
        require(!part.arena.exist(!claim.prover(), view, 0)?, Flaw::Overtaken)?;
    }
    let [prover, opponent] = [prover, opponent].map(Option::unwrap_or_default);
    let start = Lemma { left: (stop - played.len()) as u16, prover, opponent };
    loop {
        match next()? {
            Entry::Begin(_) | Entry::Cuts | Entry::Listed => return Err(Flaw::Order),
            Entry::Lemma(lemma, step) => part.add(lemma, &step)?,
            Entry::End(link) => {
                return part.follow(&mut Subject { lemma: start, sets: None }, None, &link).map(drop);
            }
        }
    }
}
