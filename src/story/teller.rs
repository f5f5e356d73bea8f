//! One side of a story.

use std::cell::{Cell, RefCell};

use posgame_game::{
    Case, Element, Forfeit, Game, Insight, Move, Offer, Player, Position, Side, Sketch, Stop, View, Witness,
};
use posgame_strategies::Entrant;

use super::script::{Act, Log, Question, Script, Task};

/// A side's strategy, if it has one, and what that has shown of its plans.
pub struct Teller {
    pub entrant: Option<Entrant>,
    /// It is told so many first answers of the play, and not asked for them.
    pub adopted: usize,
    /// Whether it was asked for an answer, and gave another than the script has.
    pub disagrees: bool,
    /// Its state after each number of claims, while it has one to show.
    sketches: Option<Vec<Sketch>>,
}

impl Teller {
    pub fn new(entrant: Option<Entrant>, adopted: usize, sketching: bool) -> Self {
        let mut teller = Self { entrant, adopted, disagrees: false, sketches: sketching.then(Vec::new) };
        teller.take_sketch();
        teller
    }

    pub fn sketch(&self, ply: usize) -> Option<&Sketch> {
        self.sketches.as_ref()?.get(ply)
    }

    fn take_sketch(&mut self) {
        let insight = self.entrant.as_ref().and_then(|entrant| entrant.player.insight());
        self.sketches.iter_mut().for_each(|sketches| sketches.extend(insight.map(Insight::sketch)));
    }
}

/// One run through a script, which both sides share.
pub struct Run<'a> {
    pub script: &'a Script<'a>,
    /// The tellers have given the answers in here before, and are not asked for them again.
    pub log: RefCell<&'a mut Log>,
    /// The number of claims that the tellers have seen before.
    pub seen: usize,
    /// The number of questions so far.
    pub asked: Cell<usize>,
}

/// A teller as a player.
pub struct Reading<'a, 'r> {
    pub teller: &'a mut Teller,
    pub run: &'a Run<'r>,
}

type Answer = Result<(Act, Option<&'static Case>), Stop>;

impl Reading<'_, '_> {
    /// The strategy, if the last claim in `position` is news to it.
    fn player(&mut self, position: &Position) -> Option<&mut dyn Player> {
        Some(
            self.teller.entrant.as_mut().filter(|_| position.claims().len() > self.run.seen)?.player.as_mut(),
        )
    }

    /// The next answer of the script, or past its end the strategy's, which `ask` gets.
    fn answer(&mut self, view: &View, task: Task, ask: impl FnOnce(&mut dyn Player) -> Answer) -> Answer {
        let Run { script, log, asked, .. } = self.run;
        let (mut log, index) = (log.borrow_mut(), asked.replace(asked.get() + 1));
        if let Some(known) = log.answers.get(index) {
            return Ok(known.clone());
        }
        log.questions.truncate(index);
        log.questions.push(Question {
            side: view.side,
            task,
            left: view.left,
            ply: view.position.claims().len(),
        });
        let player = self.teller.entrant.as_mut().map(|entrant| entrant.player.as_mut());
        let answer = match (script.acts.get(index), player) {
            (None, Some(player)) if index < script.until => ask(player)?,
            (None, _) => return Err(Stop::Quit),
            (Some(act @ &Act::Claim(element)), Some(player)) if index < self.teller.adopted => {
                player.adopt(view, element);
                (act.clone(), player.insight().and_then(Insight::case))
            }
            (Some(act), Some(player)) if index >= self.teller.adopted => {
                let own = ask(player).ok().filter(|own| own.0.agrees_with(act));
                // A record does not show all of the offer that ends it.
                let is_hidden =
                    task == Task::Offer && script.ending.is_some() && index + 2 == script.acts.len();
                self.teller.disagrees = own.is_none() && !is_hidden;
                if self.teller.disagrees {
                    return Err(Stop::Quit);
                }
                (act.clone(), own.and_then(|own| own.1))
            }
            (Some(act), _) => (act.clone(), None),
        };
        Ok(log.answers.push_mut(answer).clone())
    }
}

fn claimed(Move { element, case }: Move) -> (Act, Option<&'static Case>) {
    (Act::Claim(element), case)
}

fn as_move(answer: (Act, Option<&'static Case>)) -> Result<Move, Stop> {
    match answer {
        (Act::Claim(element), case) => Ok(Move { element, case }),
        _ => Err(Stop::Fault("a claim is due".into())),
    }
}

impl Player for Reading<'_, '_> {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        as_move(self.answer(view, Task::Claim, |player| player.claim(view).map(claimed))?)
    }

    fn extend(&mut self, view: &View) -> Result<Option<Move>, Stop> {
        let answer = self.answer(view, Task::Extend, |player| {
            Ok(player.extend(view)?.map_or((Act::End, None), claimed))
        })?;
        (answer.0 != Act::End).then(|| as_move(answer)).transpose()
    }

    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        let offered = |Offer { elements, case }| (Act::Offer { offer: elements.into() }, case);
        match self.answer(view, Task::Offer, |player| player.offer(view).map(offered))? {
            (Act::Offer { offer }, case) => Ok(Offer { elements: offer.into(), case }),
            _ => Err(Stop::Fault("an offer is due".into())),
        }
    }

    fn pick(&mut self, view: &View, offer: &[Element]) -> Result<Move, Stop> {
        as_move(self.answer(view, Task::Pick, |player| player.pick(view, offer).map(claimed))?)
    }

    fn observe(&mut self, game: &Game, position: &Position, side: Side, element: Element) {
        if let Some(player) = self.player(position) {
            player.observe(game, position, side, element);
            self.teller.take_sketch();
        }
    }

    fn witness(&mut self, game: &Game, position: &Position) -> Option<Witness> {
        let shown = self.player(position).and_then(|player| player.witness(game, position));
        match &self.run.script.ending {
            Some((plies, evidence)) => {
                evidence.as_ref().filter(|_| *plies == position.claims().len()).cloned()
            }
            None => shown,
        }
    }

    fn insight(&self) -> Option<&dyn Insight> {
        self.teller.entrant.as_ref()?.player.insight()
    }

    fn forfeit(&self) -> Option<Forfeit> {
        self.teller.entrant.as_ref()?.player.forfeit()
    }
}
