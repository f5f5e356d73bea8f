//! One play between two players.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use posgame_game::{
    BySide, Game, Goal, Ledger, Move, NamedGame, Participant, Played, Player, Position, Record, Rules, Side,
    default_move_limit, play_until,
};
use posgame_solver::Watch;
use serde::{Deserialize, Serialize};

use crate::players::{self, Resumed};
use crate::start::Opening;
use crate::{DEFAULT_SEED, Error, GameSummary, Pair, PlayResult, Start, Step, Verdict, Waste, record_file};

/// How long an `exec:` player may take over one reply, unless the job says otherwise.
pub const DEFAULT_REPLY_TIME_LIMIT: Duration = Duration::from_secs(60);

/// A request for one play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayJob {
    /// The game, and the position in it.
    pub start: Start,
    /// Who plays Maker or Red: `auto`, `human`, `exec:COMMAND` or a name in the [list](crate::PlayerList).
    pub maker: String,
    /// Who plays Breaker or Blue.
    pub breaker: String,
    /// The seed of the players' random choices.
    pub seed: u64,
    /// The most moves of Maker or Red, if not the [default](default_move_limit).
    pub max_moves: Option<usize>,
    /// Ends the play as unfinished after this long, between two claims or in the search for a chain.
    pub time_limit: Option<Duration>,
    /// Where to write the record.
    pub record: Option<PathBuf>,
    /// Whether the result lists every claim with its reason.
    pub explain: bool,
    /// How long an `exec:` player may take over one reply.
    pub reply_time_limit: Duration,
}

impl Default for PlayJob {
    fn default() -> Self {
        Self::new(Start::default())
    }
}

impl PlayJob {
    /// A play between the strongest strategies that apply.
    pub fn new(start: impl Into<Start>) -> Self {
        Self {
            start: start.into(),
            maker: "auto".into(),
            breaker: "auto".into(),
            seed: DEFAULT_SEED,
            max_moves: None,
            time_limit: None,
            record: None,
            explain: false,
            reply_time_limit: DEFAULT_REPLY_TIME_LIMIT,
        }
    }

    /// Plays. A player's [fault](PlayResult::fault) is part of the result, and the record is still written.
    pub fn run(&self) -> Result<PlayResult, Error> {
        self.run_watched(&|_| ())
    }

    /// Plays. While a chain of cliques is sought in the board, `progress` hears a guess at the share done.
    pub fn run_watched(&self, progress: &dyn Fn(f64)) -> Result<PlayResult, Error> {
        self.stage(BySide::new(None, None), progress, &Watch::default())
    }

    /// Plays with your `own` player on either side or both. The job's name for that side only labels it.
    ///
    /// ```
    /// use posgame::game::{BySide, Game, Goal, Ledger, Move, Player, Stop, View, Winner};
    /// use posgame::{GameSpec, PlayJob};
    ///
    /// struct FirstFree;
    ///
    /// impl Player for FirstFree {
    ///     fn claim(&mut self, view: &View) -> Result<Move, Stop> {
    ///         let free = view.game.board.edges().find(|&edge| view.game.is_free(view.position, edge));
    ///         Ok(Move { element: free.ok_or(Stop::Quit)?, case: None })
    ///     }
    /// }
    ///
    /// let game = GameSpec::new("complete:30", "perfect-matching");
    /// let job = PlayJob { breaker: "first-free".into(), ..PlayJob::new(game) };
    /// let result = job.run_with(BySide::new(None, Some(&mut FirstFree)))?;
    /// assert_eq!(result.verdict.winner, Winner::Maker);
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn run_with(&self, own: BySide<Option<&mut dyn Player>>) -> Result<PlayResult, Error> {
        self.stage(own, &|_| (), &Watch::default())
    }

    pub(crate) fn stage(
        &self,
        mut own: BySide<Option<&mut dyn Player>>,
        progress: &dyn Fn(f64),
        watch: &Watch,
    ) -> Result<PlayResult, Error> {
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let is_up = || watch.is_stopped() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        self.start.probe(self.record.as_deref(), None)?;
        let (named, opening) = self.start.load()?;
        let names = BySide::new(&self.maker, &self.breaker);
        let progress = &|share| {
            progress(share);
            !is_up()
        };
        let enter = |side| {
            let entered =
                || players::enter(names[side], &named, side, self.seed, self.reply_time_limit, progress);
            own[side].is_none().then(entered).transpose()
        };
        let mut entrants = [enter(Side::Maker)?, enter(Side::Breaker)?];

        let mut entered = entrants.iter_mut();
        let players = Side::BOTH.map(|side| match entered.next() {
            Some(Some(entrant)) => entrant.player.as_mut() as &mut dyn Player,
            _ => own[side].take().expect("a side without an entrant has the caller's player") as _,
        });
        let max_moves = self.max_moves.unwrap_or_else(|| default_move_limit(named.game()));
        let (played, steps) = self.referee(&named, opening.as_ref(), players, max_moves, is_up);
        let Played { position, outcome, forfeits, fault } = played;

        // Hypotheses are about the empty board, and a promise about the strategy's own moves.
        let fresh = opening.is_none();
        let bound = entrants[0].as_ref().and_then(|maker| maker.bound).filter(|_| fresh);
        let promises = entrants.each_ref().map(|entrant| entrant.as_ref()?.promise.filter(|_| fresh));
        let pairs = entrants.iter().flatten().map(|entrant| &entrant.pairs).find(|pairs| !pairs.is_empty());
        let pairing = pairs.map(|pairs| Pair::all(&named, pairs));
        let chain = entrants[0].as_ref().and_then(|maker| maker.chain.clone());
        let [maker, opponent] = Side::BOTH.map(|side| {
            let entrant = entrants[side as usize].take();
            Participant {
                strategy: entrant.as_ref().map_or(names[side].as_str(), |entrant| entrant.strategy).into(),
                note: entrant.and_then(|entrant| entrant.note).filter(|_| fresh),
                forfeit: forfeits[side].clone(),
            }
        });
        let verdict = Verdict::new(&named, &outcome, |side| position.count(side));
        let mut result = PlayResult {
            promise_broken: bound.is_some_and(|bound| verdict.breaks(bound))
                || Side::BOTH.into_iter().zip(promises).any(|(side, promise)| {
                    promise.is_some_and(|promise| verdict.falls_short(named.game().rules, side, promise))
                }),
            promise: promises[0],
            opponent_promise: promises[1],
            pairing,
            verdict,
            bound,
            cliques: chain.as_ref().map(|chain| chain.len()),
            ledger: has_ledger(named.game()).then(|| Waste::of(&position)),
            maker,
            opponent,
            fault: fault.map(|fault| fault.to_string()),
            game: GameSummary::new(&named, opening.as_ref()),
            seed: self.seed.to_string(),
            max_moves,
            explain: self.explain.then_some(steps),
            owners: position.owners().to_vec(),
            claims: position.into_claims(),
            witness: None,
        };
        if let Some(path) = &self.record {
            let record = Record {
                players: vec![result.maker.clone(), result.opponent.clone()],
                seed: Some(result.seed.clone()),
                chain,
                ..Record::new(named.description(), result.claims.clone(), outcome.clone())
                    .with_owners(&result.owners)
            };
            record_file::write(path, &record)?;
        }
        result.witness = outcome.witness;
        Ok(result)
    }

    fn referee(
        &self,
        named: &NamedGame,
        opening: Option<&Opening>,
        [maker, breaker]: [&mut dyn Player; 2],
        max_moves: usize,
        is_up: impl Fn() -> bool,
    ) -> (Played, Vec<Step>) {
        let mut resumed;
        let players: BySide<&mut dyn Player> = match opening {
            None => BySide::new(maker, breaker),
            Some(opening) => {
                resumed = (Resumed { opening, player: maker }, Resumed { opening, player: breaker });
                BySide::new(&mut resumed.0, &mut resumed.1)
            }
        };
        let mut steps = Vec::new();
        let played = if self.explain {
            let mut ledger = has_ledger(named.game()).then(|| Ledger::new(&named.game().start()));
            let watch = |position: &Position, side, chosen: Move| {
                let waste = ledger.as_mut().map(|ledger| ledger.enter(position, side, chosen.element));
                steps.push(Step { waste, ..Step::after(steps.last(), named, side, chosen) });
            };
            play_until(named.game(), players, max_moves, is_up, watch)
        } else {
            play_until(named.game(), players, max_moves, is_up, |_, _, _| {})
        };
        (played, steps)
    }
}

/// Only the strong matching game is decided by a count of wasted moves.
fn has_ledger(game: &Game) -> bool {
    game.rules == Rules::Strong && matches!(game.goal, Goal::PerfectMatching)
}
