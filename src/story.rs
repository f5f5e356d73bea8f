//! A play with the reasons for its moves, which are found by letting its strategies play it again.

mod curves;
mod script;
mod teller;
mod waste;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use posgame_draw::{Figure, MAX_VERTICES};
use posgame_game::{
    BySide, Element, Fault, Illegal, Move, NamedGame, Outcome, Played, Position, Reason, Record, Side,
    Witness, default_move_limit, play,
};
use posgame_graphs::Chain;
use posgame_strategies::{Entrant, entrant};

pub use self::curves::Curves;
pub use self::script::{Act, Question, Task};
use self::script::{Log, Script};
use self::teller::{Reading, Run, Teller};
use crate::Error;
use crate::players::obstacle;

/// Who plays a story. Only built-in strategies can, so no name in here starts a program or reads a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cast {
    /// Each side's strategy. A side without one waits for its claims.
    pub names: BySide<Option<String>>,
    /// The seed of their random choices.
    pub seed: u64,
    /// For each side, the number of acts that had been played when its strategy took over.
    pub adopted: BySide<usize>,
}

/// A play as far as it has come, and its players, who can go on with it.
pub struct Story {
    pub named: NamedGame,
    pub tellers: BySide<Teller>,
    /// Each claim's side and reason.
    pub moves: Vec<(Side, Move)>,
    pub log: Log,
    pub played: Played,
    pub chain: Option<Arc<Chain>>,
}

impl Story {
    /// Plays `acts`, and lets the strategies go on until a side has none or there are `until` acts.
    pub fn tell(named: NamedGame, cast: Cast, acts: &[Act], until: usize) -> Result<Self, Error> {
        let enter = |named: &NamedGame, side: Side| {
            let entered = cast.names[side].as_ref().map(|name| entrant(name, named.game(), side, cast.seed));
            Ok(entered.transpose()?)
        };
        Self::perform(named, enter, cast.adopted, &Script { acts, until, ending: None })
    }

    /// The claims of nobody in particular. Past the end of `owners` they follow the schedule.
    pub fn of_claims(
        named: NamedGame,
        claims: &[Element],
        owners: &[Side],
        evidence: Option<Witness>,
    ) -> Result<Self, Error> {
        let later = named.game().schedule.plies().skip(owners.len());
        let acts = &Act::behind(named.game(), claims, owners.iter().copied().chain(later));
        if acts.len() < claims.len() {
            return Err(Error::Claim("there are more claims than plies".into()));
        }
        let script = Script { acts, until: acts.len(), ending: Some((claims.len(), evidence)) };
        Self::perform(named, |_, _| Ok(None), BySide::default(), &script)
    }

    /// Checks a record, and finds the reasons for the claims that its strategies make again.
    pub fn of_record(record: &Record, explain: bool) -> Result<Self, Error> {
        let named = record.game.build()?;
        let outcome = record.check(named.game()).map_err(Error::Flawed)?;
        let seed = record.seed.as_ref().and_then(|seed| seed.parse().ok()).unwrap_or(crate::DEFAULT_SEED);
        let enter = |named: &NamedGame, side: Side| {
            let player = record.players.get(side as usize).filter(|_| explain);
            Ok(player.and_then(|player| {
                let handed_over = player.forfeit.as_ref().is_some_and(|forfeit| forfeit.successor.is_some());
                entrant(if handed_over { "auto" } else { &player.strategy }, named.game(), side, seed).ok()
            }))
        };
        let (game, plies) = (named.game(), record.claims.len());
        let acts = &match &record.owners {
            Some(owners) => Act::behind(game, &record.claims, owners.iter().map(|seat| seat.side())),
            None => Act::behind(game, &record.claims, game.schedule.plies()),
        };
        let script = Script { acts, until: acts.len(), ending: Some((plies, record.evidence())) };
        let mut story = Self::perform(named, enter, BySide::default(), &script)?;
        if story.claims().len() != plies {
            return Err(Error::MidRound(plies));
        }
        story.played.outcome = outcome;
        story.chain = record.chain.clone().or(story.chain);
        Ok(story)
    }

    /// A strategy that would have played otherwise starts again, and adopts the script.
    fn perform(
        named: NamedGame,
        enter: impl Fn(&NamedGame, Side) -> Result<Option<Entrant>, Error>,
        mut adopted: BySide<usize>,
        script: &Script,
    ) -> Result<Self, Error> {
        let sketching = named.game().board.vertices() <= MAX_VERTICES;
        loop {
            let teller = |side| Ok::<_, Error>(Teller::new(enter(&named, side)?, adopted[side], sketching));
            let mut tellers = BySide::new(teller(Side::Maker)?, teller(Side::Breaker)?);
            let (mut moves, mut log) = (Vec::new(), Log::default());
            match run(&named, &mut tellers, &mut moves, &mut log, script)? {
                Ok(played) => {
                    let chain = tellers[Side::Maker].entrant.as_ref().and_then(|maker| maker.chain.clone());
                    return Ok(Self { named, tellers, moves, log, played, chain });
                }
                Err(side) => adopted[side] = script.acts.len(),
            }
        }
    }

    /// Goes on with `acts`, which begin with its own. `None` if a strategy would have played otherwise.
    pub fn resume(mut self, acts: &[Act]) -> Result<Option<Self>, Error> {
        let script = Script { acts, until: usize::MAX, ending: None };
        let played = run(&self.named, &mut self.tellers, &mut self.moves, &mut self.log, &script)?;
        Ok(played.ok().map(|played| Self { played, ..self }))
    }

    pub fn claims(&self) -> &[Element] {
        self.played.position.claims()
    }

    pub fn outcome(&self) -> &Outcome {
        &self.played.outcome
    }

    pub fn acts(&self) -> impl ExactSizeIterator<Item = &Act> {
        self.log.answers.iter().map(|answer| &answer.0)
    }

    /// Whether play waits for an answer.
    pub fn is_waiting(&self) -> bool {
        matches!(self.outcome().reason, Reason::Quit(_))
    }

    /// What is asked after `ply` claims, with the number of acts before it. Of several questions, it is the one
    /// that is still open, or else the first to a side without a strategy, or else the last.
    pub fn question(&self, ply: usize) -> Option<(usize, Question)> {
        let questions = &self.log.questions;
        let mut there =
            questions.partition_point(|q| q.ply < ply)..questions.partition_point(|q| q.ply <= ply);
        let index = if ply == self.moves.len() {
            there.next_back().filter(|&index| self.is_waiting() && index == self.acts().len())
        } else {
            there
                .clone()
                .find(|&index| self.tellers[questions[index].side].entrant.is_none())
                .or(there.next_back())
        };
        index.map(|index| (index, questions[index]))
    }

    /// The position after the first `ply` claims.
    pub fn position(&self, ply: usize) -> Position {
        let mut position = self.played.position.clone();
        (ply..self.moves.len()).for_each(|_| _ = position.undo());
        position
    }

    /// The picture of `position`, which is one of the story's.
    pub fn figure<'a>(&'a self, position: &'a Position) -> Figure<'a> {
        let sketch = self.tellers[Side::Maker].sketch(position.claims().len());
        let (witness, chain) = (self.outcome().witness.as_ref(), self.chain.as_deref());
        Figure { witness, chain, sketch, ..Figure::new(&self.named, position) }
    }
}

/// Plays the script from the start, of which the tellers have seen `moves` and `log`. The inner error is the side whose
/// strategy would have played otherwise.
fn run(
    named: &NamedGame,
    tellers: &mut BySide<Teller>,
    moves: &mut Vec<(Side, Move)>,
    log: &mut Log,
    script: &Script,
) -> Result<Result<Played, Side>, Error> {
    let (game, seen) = (named.game(), moves.len());
    let run = &Run { script, log: RefCell::new(log), seen, asked: Cell::new(0) };
    let [mut maker, mut breaker] = tellers.each_mut().map(|teller| Reading { teller, run });
    let limit = if script.ending.is_some() { usize::MAX } else { default_move_limit(game) };
    let played = play(game, BySide::new(&mut maker, &mut breaker), limit, |position, side, chosen| {
        moves.extend((position.claims().len() > seen).then_some((side, chosen)));
    });
    if let Some(side) = Side::BOTH.into_iter().find(|&side| tellers[side].disagrees) {
        return Ok(Err(side));
    }
    let (labels, asked) = (&named.board().labels, run.asked.get());
    let objection = |&element: &Element| {
        Some(format!("{} {}", labels.show_edge(element), obstacle(game, &played.position, element)?))
    };
    match &played.fault {
        Some(Fault::Illegal(_, Illegal::NotOffered(element))) => {
            Err(Error::Claim(format!("{} was not offered", labels.show_edge(*element))))
        }
        Some(fault) => {
            let elements = script.acts.get(asked - 1).map_or(&[][..], Act::elements);
            Err(Error::Claim(elements.iter().find_map(objection).unwrap_or(fault.to_string())))
        }
        None if asked < script.acts.len() => {
            Err(Error::Claim(format!("the play is over after claim {}", played.position.claims().len())))
        }
        None => Ok(Ok(played)),
    }
}
