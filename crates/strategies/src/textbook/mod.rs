//! The general strategies of every course, and the verdicts that they give without a search.
//! `docs/strategies/textbook.md` states each theorem.

mod connectivity;
mod criterion;
mod enforcer;
mod lehman;
mod packing;
mod pairing;
mod waiter;

use posgame_game::{Element, Game, Goal, Rules, Side, Winner};
use thousands::Separable;

pub(crate) use self::connectivity::Connectivity;
pub(crate) use self::criterion::{Blocker, Criterion, growth};
pub(crate) use self::pairing::Pairing;
use crate::cells::Listed;

/// The sets of a game on edges are listed for a [`decide`] only if they are this few, so that it costs little.
const LISTED_SETS: usize = 2000;

/// A theorem that decides a game from its start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    /// Who wins under best play.
    pub winner: Winner,
    /// The turns within which Maker, Red or Waiter wins, if the theorem gives any.
    pub at_most: Option<usize>,
    /// The theorem and the figures that it was applied to, in a sentence or two.
    pub reason: String,
    /// The pairs of a pairing strategy.
    pub pairs: Vec<[Element; 2]>,
}

/// The result of `game` under best play, if a potential, a pairing, disjoint spanning trees or a count give it.
///
/// ```
/// use posgame_game::{NamedGame, Winner};
///
/// let board = NamedGame::classic("mnk:5,5,5")?;
/// assert_eq!(posgame_strategies::textbook::decide(board.game()).map(|it| it.winner), Some(Winner::Draw));
/// # Ok::<(), posgame_game::InvalidGame>(())
/// ```
pub fn decide(game: &Game) -> Option<Decision> {
    let rules = game.rules;
    let won =
        |side, at_most, reason| Decision { winner: rules.winner(side), at_most, reason, pairs: Vec::new() };
    if let Ok(theorem) = Connectivity::new(game) {
        return Some(won(theorem.side, theorem.turns(game), theorem.reason));
    }
    let listed = std::cell::LazyCell::new(|| Listed::new(game, LISTED_SETS));
    let holds = |side: Side| {
        let criterion =
            Criterion::of_cliques(game, side).or_else(|| Criterion::new(&listed.as_ref()?.game, side).ok());
        criterion.filter(Criterion::holds).map(|criterion| won(side, None, criterion.reason())).or_else(
            || {
                let listed = listed.as_ref()?;
                let pairing = Pairing::new(&listed.game, side).ok()?;
                let pairs = pairing.pairs().map(|pair| pair.map(|cell| listed.element(cell))).collect();
                Some(Decision {
                    pairs,
                    ..won(side, pairing.bound(&listed.game), pairing.reason(&listed.game))
                })
            },
        )
    };
    if !rules.judges(Side::Breaker) {
        let counted = || Some(won(!rules.attacker(), None, too_few_claims(game)?));
        return holds(Side::Breaker).or_else(|| holds(Side::Maker)).or_else(counted);
    }
    // In a strong game on listed sets, each side keeps the other from winning.
    let (his, hers) = (holds(Side::Breaker)?, holds(Side::Maker)?);
    let pairs = if his.pairs.is_empty() { hers.pairs } else { his.pairs };
    Some(Decision {
        winner: Winner::Draw,
        at_most: None,
        reason: format!("{} {}", his.reason, hers.reason),
        pairs,
    })
}

/// The reason, if the only side whose claims count gets fewer than any winning set has.
fn too_few_claims(game: &Game) -> Option<String> {
    is_regular(game).ok().filter(|()| game.rules != Rules::ClientWaiter)?;
    let [own, other] = Side::BOTH.map(|side| u64::from(game.schedule.bias()[side]));
    let before = if game.schedule.first() == Side::Maker { 0 } else { other };
    let free = game.element_count()?.saturating_sub(before);
    let last = if game.rules.has_offers() { 0 } else { own.min(free % (own + other)) };
    let (claims, needed) = (free / (own + other) * own + last, game.least_claims() as u64);
    (claims < needed).then(|| {
        let [owner, winner] = [Side::Maker, !game.rules.attacker()].map(|side| game.rules.name(side));
        let [claims, needed] = [claims, needed].map(|count| count.separate_with_commas());
        format!("A count: {owner} gets {claims} of the elements, and a winning set takes {needed}, so {winner} wins.")
    })
}

/// Whether the sides take turns of fixed lengths until the board is full, as every theorem here assumes.
fn is_regular(game: &Game) -> Result<(), String> {
    game.schedule.ply_count().map_or(Ok(()), |_| Err("its theorem is not for a listed schedule".into()))
}

/// Whether `side` can play to block every set of its opponent's [family](posgame_game::Family::of).
fn may_block(game: &Game, side: Side) -> Result<(), String> {
    is_regular(game)?;
    let dominates = matches!(game.goal, Goal::Domination | Goal::TotalDomination);
    match game.rules {
        Rules::MakerBreaker if dominates == (side == Side::Maker) => Ok(()),
        Rules::Strong if !dominates => Ok(()),
        _ => Err(
            "it blocks sets: as Breaker, as Maker in a domination game, or in a strong game on listed sets"
                .into(),
        ),
    }
}

/// What `side` achieves by blocking every set, as the end of a sentence about it.
fn achievement(game: &Game, side: Side) -> String {
    match game.rules.judges(Side::Breaker) {
        true => format!("keeps {} from winning", game.rules.name(!side)),
        false => "wins".into(),
    }
}
