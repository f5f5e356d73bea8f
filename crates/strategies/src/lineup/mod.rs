//! The players by name, and what each promises on a given game.

mod catalogue;
mod cells;
mod chains;
mod graphs;
mod random_boards;
mod rules;
mod textbook;
mod trees;

use std::sync::Arc;

use posgame_game::{Element, Game, Goal, Player, Rules, Side, Winner};
use posgame_graphs::Chain;
use posgame_solver::{Perfect, estimate_sets};
use thousands::Separable;

pub use catalogue::{Entry, Origin, Purpose, cases, catalogue};

use crate::Builder;
use crate::driver::{Driver, Rule, Terms};
use crate::opponents::{Opponent, Tactic};
use crate::strategy::Strategy;

/// `auto` searches a game outright only if it has at most this many winning sets.
const SEARCHED_SETS: u64 = 400_000;

/// A player, ready for one game.
pub struct Entrant {
    /// The player.
    pub player: Box<dyn Player>,
    /// Its name in the [`catalogue`]; for `auto`, that of the player picked.
    pub strategy: &'static str,
    /// The turns within which it wins against every opponent, if its hypotheses hold in this game.
    pub bound: Option<usize>,
    /// The worst result that any opponent can force on it, where that is known to be a win or a draw.
    pub promise: Option<Winner>,
    /// The pairs of a pairing strategy.
    pub pairs: Vec<[Element; 2]>,
    /// The hypothesis that was checked, or the one that failed, as a sentence.
    pub note: Option<String>,
    /// The checked chain of cliques that the bound rests on.
    pub chain: Option<Arc<Chain>>,
    /// A copy of an [audited] player that is a strategy.
    pub rule: Option<Box<dyn Rule>>,
}

impl Entrant {
    /// A player that promises nothing.
    pub fn new(strategy: &'static str, player: Box<dyn Player>) -> Self {
        Self {
            player,
            strategy,
            bound: None,
            promise: None,
            pairs: Vec::new(),
            note: None,
            chain: None,
            rule: None,
        }
    }
}

/// Why a player cannot be had.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// No player has this name.
    #[error("there is no player `{0}`; `posgame list` shows them all")]
    Unknown(String),
    /// The player does not play this game or this side.
    #[error("`{0}` cannot play this game: {1}")]
    Unfit(&'static str, String),
}

/// The player `name` for one side of `game`: `auto`, or a name from the [`catalogue`].
///
/// ```
/// use posgame_game::{Game, Goal, Rules, Side};
/// use posgame_graphs::Graph;
///
/// let game = Game::new(Graph::Complete(100), Goal::HamiltonCycle, Rules::MakerBreaker);
/// let maker = posgame_strategies::entrant("auto", &game, Side::Maker, 0)?;
/// assert_eq!((maker.strategy, maker.bound), ("cycle", Some(101)));
/// # Ok::<(), posgame_strategies::Error>(())
/// ```
pub fn entrant(name: &str, game: &Game, side: Side, seed: u64) -> Result<Entrant, Error> {
    watched(name, game, side, seed, &|_| true)
}

/// The same player. While a structure is sought in the board, `progress` hears a guess at the share done,
/// and tells whether to go on. If it does not, the player quits at its first turn.
pub fn watched(
    name: &str,
    game: &Game,
    side: Side,
    seed: u64,
    progress: &dyn Fn(f64) -> bool,
) -> Result<Entrant, Error> {
    Request { game, side, seed, only: None, audit: false, progress }.fill(name)
}

/// The same player, but a strategy checks its counters and, under a promise, the claims of its proof before
/// every move. A failed check is a [fault](posgame_game::Stop::Fault).
pub fn audited(name: &str, game: &Game, side: Side, seed: u64) -> Result<Entrant, Error> {
    Request { game, side, seed, only: None, audit: true, progress: &|_| true }.fill(name)
}

/// What a player is wanted for.
#[derive(Clone, Copy)]
struct Request<'a> {
    game: &'a Game,
    side: Side,
    seed: u64,
    /// The strategy asked for by name.
    only: Option<&'static str>,
    audit: bool,
    progress: &'a dyn Fn(f64) -> bool,
}

/// Why no strategy fits, as a clause.
type Unfit = String;

/// A strategy's hypothesis on the board and goal, as a clause that is true either way.
struct Hypothesis {
    holds: bool,
    clause: String,
}

impl Hypothesis {
    /// That `found`, which `subject` introduces, is at least `needed`.
    fn at_least(subject: &str, found: usize, needed: usize) -> Self {
        let holds = found >= needed;
        let [found, needed] = [found, needed].map(|number| number.separate_with_commas());
        Self { holds, clause: format!("{subject} {found}, and the guarantee needs {needed}") }
    }
}

impl Request<'_> {
    fn fill(self, name: &str) -> Result<Entrant, Error> {
        if name == "auto" && !self.game.rules.is_achievement() {
            return self.under_other_rules(name).map_err(|why| Error::Unfit("auto", why));
        } else if name == "auto" {
            return Ok(if self.game.is_on_cells() { self.auto_on_cells() } else { self.auto() });
        }
        let entry =
            catalogue().find(|entry| entry.name == name).ok_or_else(|| Error::Unknown(name.into()))?;
        let made = match (Tactic::named(name), entry.role) {
            _ if !self.game.rules.is_achievement() => self.under_other_rules(entry.name),
            _ if let Some(made) = self.textbook(entry.name) => made,
            _ if name == "local" => Err("it plays avoidance, Avoider-Enforcer and Waiter games".into()),
            _ if let Some(made) = self.on_cells(entry.name) => made,
            (Some(tactic), _) => Ok(self.opponent(tactic)),
            (_, Purpose::Either) => self.solver(),
            (_, Purpose::Races) => self.blue(entry.name),
            _ if !self.game.rules.builds(self.side) => Err("it builds, and Breaker does not".into()),
            _ if name == "builder" => Ok(self.builder()),
            _ => Request { only: Some(entry.name), ..self }.rule(),
        };
        made.map_err(|why| Error::Unfit(entry.name, why))
    }

    /// A proved rule, or else exact search, or else a rule without a promise, or else a heuristic.
    fn auto(self) -> Entrant {
        let search = || self.is_small().then(|| self.solver().ok())?;
        let race = || (self.game.rules == Rules::Strong).then(|| self.blue("race").ok())?;
        let heuristic = |note| Entrant { note, ..race().unwrap_or_else(|| self.builder()) };
        if self.side == Side::Breaker {
            return self
                .sure_winner()
                .or_else(search)
                .or_else(|| self.sure_draw())
                .or_else(race)
                .unwrap_or_else(|| self.opponent(Tactic::nastiest(self.game)));
        }
        match self.rule() {
            Ok(rule) if rule.bound.is_some() => rule,
            _ if self.game.schedule.bias()[!self.side] == 1
                && let Some(sure) = self.sure_winner() =>
            {
                sure
            }
            // The rules count on answering each of his claims.
            Ok(rule) if self.game.schedule.bias()[!self.side] > 1 => {
                search().unwrap_or_else(|| heuristic(rule.note))
            }
            Ok(rule) => search().unwrap_or(rule),
            Err(why) => search().unwrap_or_else(|| heuristic(Some(sentence(&why)))),
        }
    }

    /// Whether a whole play by exact search takes at most a few seconds.
    fn is_small(self) -> bool {
        let Game { board, goal, rules, schedule } = self.game;
        let most_edges = match (rules, Side::BOTH.map(|side| schedule.bias()[side]), goal) {
            (Rules::MakerBreaker, [1, 1], Goal::PerfectMatching) => 66,
            (Rules::MakerBreaker, [1, 1], _) => 45,
            _ => 28,
        };
        board.edge_count().is_some_and(|edges| edges <= most_edges)
            && estimate_sets(self.game).is_ok_and(|sets| sets <= SEARCHED_SETS)
    }

    /// The strategy for this board and goal.
    fn rule(self) -> Result<Entrant, Unfit> {
        if matches!(self.only, Some("ring" | "greedy")) {
            return self.any_matching(None);
        }
        graphs::rule(self)
            .or_else(|why| if self.wants_any_matching() { self.any_matching(Some(why)) } else { Err(why) })
    }

    /// Whether the strategy `name` may be picked.
    fn admits(self, name: &'static str) -> Result<(), Unfit> {
        match self.only {
            Some(only) if only != name => Err(format!("the strategy for this board and goal is `{name}`")),
            _ => Ok(()),
        }
    }

    /// Enters a strategy that needs at most `claims` against one claim a turn, if `hypothesis` holds.
    fn enter(
        self,
        name: &'static str,
        strategy: impl Strategy + 'static,
        claims: usize,
        hypothesis: Hypothesis,
    ) -> Result<Entrant, Unfit> {
        if self.game.rules != Rules::Strong || claims == self.game.least_claims() {
            return self.enter_racer(name, strategy, claims, hypothesis);
        }
        let clause = format!("the strategy `{name}` wastes a move, so the opponent may finish first");
        match self.only {
            Some(_) => self.enter_racer(name, strategy, claims, Hypothesis { holds: false, clause }),
            None => Err(clause),
        }
    }

    /// The same, for a strategy that finishes first in the strong game if it starts.
    fn enter_racer(
        self,
        name: &'static str,
        strategy: impl Strategy + 'static,
        claims: usize,
        hypothesis: Hypothesis,
    ) -> Result<Entrant, Unfit> {
        self.admits(name)?;
        let (game, side) = (self.game, self.side);
        let bias = game.schedule.bias();
        let (holds, clause) = match bias[!side] {
            2.. => (
                false,
                format!("the opponent claims {} edges a turn, and the guarantee allows 1", bias[!side]),
            ),
            _ if game.rules == Rules::Strong
                && (side, game.schedule.first()) != (Side::Maker, Side::Maker) =>
            {
                (false, "the guarantee is for Red, moving first".into())
            }
            _ if game.schedule.ply_count().is_some() => {
                (false, "the guarantee is not for a listed schedule".into())
            }
            _ => (hypothesis.holds, hypothesis.clause),
        };
        let successor = self.only.is_none().then_some(self.seed);
        let terms = Terms { name, side, successor, recount: self.audit, invariants: self.audit && holds };
        let driver = Driver::new(strategy, terms);
        Ok(Entrant {
            rule: self.audit.then(|| driver.fork()),
            bound: holds.then(|| claims.div_ceil(bias[side] as usize)),
            note: Some(sentence(&clause)),
            ..Entrant::new(name, Box::new(driver))
        })
    }

    fn solver(self) -> Result<Entrant, Unfit> {
        let player = Perfect::new(self.game, self.side).map_err(|why| why.to_string())?;
        let (bound, name) = (player.bound(), self.game.rules.name(self.side));
        let note = match (bound, player.value().winner) {
            (Some(_), _) => "an exhaustive search found a win against every opponent".into(),
            (_, posgame_game::Winner::Unknown) => "the search reached its limit before it found a win".into(),
            _ => format!("an exhaustive search shows that {name} cannot force a win"),
        };
        let note = (self.side == Side::Maker).then(|| sentence(&note));
        Ok(Entrant { bound, note, ..Entrant::new("solver", Box::new(player)) })
    }

    fn builder(self) -> Entrant {
        let player = Box::new(Builder::new(self.game, &self.game.start(), self.side, None, self.seed));
        let note = Some("The builder is a heuristic.".into());
        Entrant { note, ..Entrant::new("builder", player) }
    }

    fn opponent(self, tactic: Tactic) -> Entrant {
        let player = Box::new(Opponent::new(tactic, self.side, self.seed));
        Entrant::new(tactic.name(), player)
    }
}

fn sentence(clause: &str) -> String {
    let (first, rest) = clause.split_at(1);
    format!("{}{rest}.", first.to_uppercase())
}
