//! The players of the avoidance, Avoider-Enforcer and Waiter games.

use posgame_game::{Side, Winner};
use posgame_solver::{PlainPlayer, winning_sets};

use super::{Entrant, Request, Unfit};
use crate::cells::Listed;
use crate::rules::{Pool, Weigher, local};
use crate::textbook::Criterion;

/// `auto` tries a search on boards of at most this many elements, and this many winning sets.
const SEARCHED: (u64, usize) = (21, 3000);
/// `potential` lists at most this many winning sets of a game on edges or a connection game.
pub(super) const WEIGHED_SETS: usize = 100_000;

impl Request<'_> {
    /// The player `name`, or `auto`, under rules other than Maker-Breaker and strong ones.
    pub(super) fn under_other_rules(self, name: &str) -> Result<Entrant, Unfit> {
        match name {
            "auto" => self
                .searcher_if_small()
                .or_else(|_| self.connector("trees"))
                .or_else(|_| self.weigher())
                .or_else(|_| self.local()),
            "trees" => self.connector("trees"),
            "solver" => self.searcher(),
            "potential" => self.weigher(),
            "local" => self.local(),
            "random" => Ok(Entrant::new("random", Box::new(Pool::new(self.side, self.seed)))),
            _ => Err("it plays only Maker-Breaker and strong games".into()),
        }
    }

    fn searcher_if_small(self) -> Result<Entrant, Unfit> {
        let is_small = self.game.element_count().is_some_and(|count| count <= SEARCHED.0)
            && winning_sets(self.game, Side::Maker, SEARCHED.1).is_some();
        if is_small { self.searcher() } else { Err("the game is too large to search".into()) }
    }

    fn searcher(self) -> Result<Entrant, Unfit> {
        let player = PlainPlayer::new(self.game).map_err(|why| why.to_string())?;
        let (rules, value) = (self.game.rules, player.value());
        let note = match value.winner {
            Winner::Unknown => "The search reached its limit before it found the winner.".into(),
            Winner::Draw => "An exhaustive search found a way never to lose.".into(),
            winner if winner == rules.winner(self.side) => {
                "An exhaustive search found a win against every opponent.".into()
            }
            _ => format!("An exhaustive search shows that {} cannot force a win.", rules.name(self.side)),
        };
        Ok(Entrant {
            bound: value.at_most.filter(|_| self.side == rules.attacker()),
            promise: Some(value.winner)
                .filter(|&winner| [Winner::Draw, rules.winner(self.side)].contains(&winner)),
            note: Some(note),
            ..Entrant::new("solver", Box::new(player))
        })
    }

    fn weigher(self) -> Result<Entrant, Unfit> {
        let listed = Listed::new(self.game, WEIGHED_SETS).ok_or("the winning sets are too many to list")?;
        let player = listed.cast(Weigher::new(&listed.game, self.side, self.own_seed()));
        let criterion = Criterion::new(&listed.game, self.side).ok().filter(Criterion::holds);
        Ok(Entrant {
            promise: criterion.is_some().then(|| self.game.rules.winner(self.side)),
            note: Some(
                criterion.map_or("The player `potential` is a heuristic here.".into(), |it| it.reason()),
            ),
            ..Entrant::new("potential", player)
        })
    }

    fn local(self) -> Result<Entrant, Unfit> {
        let player = local(self.game, self.side, self.seed)
            .ok_or("it plays on edges and in connection games; `potential` plays this one")?;
        let note = Some("The player `local` is a heuristic.".into());
        Ok(Entrant { note, ..Entrant::new("local", player) })
    }
}
