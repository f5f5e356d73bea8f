//! Every line of an avoidance, Avoider-Enforcer or Waiter game, with its offers and its turns of any length.

mod hunt;
mod subject;

use posgame_game::{Element, Position, Reason, Referee, Side, Stop, Turn, Winner};
use rustc_hash::FxHashSet;

use self::subject::{Event, Question, Subject};
use super::candidate::{Candidate, Copied, Source};
use super::effort::{Coverage, Halt, Limit};
use super::node::{Breach, Fault};
use super::plan::MAX_PLIES;
use super::task::{Task, elements};
use super::{Mode, Options, Recall, Refusal, Report};
use crate::entrant;

/// A larger board is hunted on, unless every line is asked for.
const EXPLORED: usize = 64;

pub(super) fn verify(task: Task, candidate: &mut Candidate, options: &Options) -> Result<Report, Refusal> {
    let Task { game, demand, bound, .. } = task;
    let mode = match options.mode {
        Some(Mode::EveryChoice) => return Err(Refusal::NoChoices),
        Some(Mode::UpToSymmetry) => return Err(Refusal::Asymmetric),
        Some(mode) => mode,
        None if elements(game) > EXPLORED => Mode::Sampled,
        None => Mode::EveryMove,
    };
    if mode == Mode::EveryMove && elements(game) > MAX_PLIES {
        return Err(Refusal::TooLarge);
    }
    let make = |name| entrant(name, game, options.side, options.seed).expect("it was made before").player;
    let mut solver;
    let subject = match &mut candidate.source {
        Source::Own(player) => Subject::Reset(&mut **player),
        // The solver is slow to start afresh, and remembers no claims.
        Source::Copied(Copied::Named { name: "solver", .. }) => {
            solver = make("solver");
            Subject::Reset(solver.as_mut())
        }
        Source::Copied(Copied::Named { name, .. }) => Subject::Replay(name, make(name)),
        Source::Copied(Copied::Rule(_)) => return Err(Refusal::NoChoices),
    };
    let (events, visited, coverage) = (Vec::new(), FxHashSet::default(), Coverage::default());
    let mut search = Search { task, options, subject, events, told: None, visited, coverage };
    let (fault, limit) = match if mode == Mode::Sampled { search.hunt() } else { search.explore() } {
        Err(Halt::Fault(fault)) => (Some(*fault), None),
        Err(Halt::Limit(limit)) => (None, Some(limit)),
        _ => (None, (search.coverage.winner == Some(Winner::Unknown)).then_some(Limit::Referee)),
    };
    let recall = if search.visited.is_empty() { Recall::Line } else { Recall::Position };
    let (coverage, unreached) = (search.coverage, Vec::new());
    Ok(Report {
        demand,
        bound,
        mode,
        recall,
        coverage,
        unreached,
        fault,
        shortest: false,
        other_ties: false,
        limit,
    })
}

struct Search<'a> {
    task: Task<'a>,
    options: &'a Options,
    subject: Subject<'a>,
    /// The line so far.
    events: Vec<Event>,
    /// The events that the player knows of and their position, unless it knows others too.
    told: Option<(usize, Position)>,
    visited: FxHashSet<Vec<u32>>,
    coverage: Coverage,
}

/// The claims of a round.
fn round(offer: &[Element], pick: Element) -> Vec<(Side, Element)> {
    let rest = offer.iter().filter(|&&element| element != pick).map(|&element| (Side::Breaker, element));
    [(Side::Maker, pick)].into_iter().chain(rest).collect()
}

impl Search<'_> {
    fn explore(&mut self) -> Result<(), Halt> {
        let root = self.open();
        self.visit(&root, false)
    }

    /// Goes back to the position after the opening.
    fn open(&mut self) -> Referee {
        (self.events, self.told) = (Vec::new(), None);
        let mut referee = Referee::new(self.task.game.clone());
        for (&element, &side) in self.options.opening.iter().zip(&self.options.owners) {
            if self.is_late(&referee) && side == Side::Maker {
                break;
            }
            referee.claim_as(side, element).expect("the opening is legal");
            self.events.push(Event::Claimed(side, element));
        }
        referee.judge();
        referee
    }

    fn is_late(&self, referee: &Referee) -> bool {
        let is_hers = referee.turn().is_some_and(|turn| turn.side == Side::Maker);
        is_hers && self.task.bound.is_some_and(|bound| referee.finished_moves() >= bound)
    }

    /// Who claims next, and whether that is optional, unless play is over. The last turn may go on if it `is_open`.
    fn next(&self, referee: &Referee, is_open: bool) -> Option<(Turn, bool)> {
        let extra = referee.extra().filter(|_| is_open && !self.task.game.rules.has_offers());
        Some((extra.or(referee.turn().filter(|_| !self.is_late(referee)))?, extra.is_some()))
    }

    /// Tries every line from here.
    fn visit(&mut self, referee: &Referee, is_open: bool) -> Result<(), Halt> {
        self.options.clock().tick()?;
        let (side, has_offers) = (self.options.side, self.task.game.rules.has_offers());
        let Some((turn, is_extra)) = self.next(referee, is_open) else { return self.end(referee) };
        // A player may settle a whole turn at once, so its position says all only between its turns.
        if (has_offers || turn.side != side) && !self.is_new(referee, turn, is_extra)? {
            return Ok(());
        }
        self.coverage.positions += 1;
        let free = Vec::from_iter(
            self.task.game.elements().filter(|&element| referee.position().owner(element).is_none()),
        );
        if let Some(sizes) = referee.offer_sizes() {
            if side == Side::Maker {
                return self.offers(referee, &mut Vec::new(), &free, &sizes);
            }
            let offer = self.ask(referee, Question::Offer(*sizes.end() as u32))?;
            return offer.iter().try_for_each(|&pick| self.follow(referee, &round(&offer, pick), false));
        }
        let claims = match (turn.side == side, is_extra) {
            (true, false) => self.ask(referee, Question::Claim(turn.claims))?,
            (true, true) => self.ask(referee, Question::Extend(turn.claims))?,
            (false, _) => free,
        };
        if is_extra && (turn.side != side || claims.is_empty()) {
            self.follow(referee, &[], false)?;
        }
        claims.into_iter().try_for_each(|element| self.follow(referee, &[(turn.side, element)], true))
    }

    /// Every offer of `chosen` and some of `open`.
    fn offers(
        &mut self,
        referee: &Referee,
        chosen: &mut Vec<Element>,
        open: &[Element],
        sizes: &std::ops::RangeInclusive<usize>,
    ) -> Result<(), Halt> {
        if sizes.contains(&chosen.len()) {
            let mark = self.events.len();
            let pick = self.ask(referee, Question::Pick(chosen.clone()))?[0];
            self.follow(referee, &round(chosen, pick), false)?;
            self.take_back(mark);
        }
        for (index, &element) in open.iter().enumerate() {
            if chosen.len() < *sizes.end() && chosen.len() + open.len() - index >= *sizes.start() {
                chosen.push(element);
                self.offers(referee, chosen, &open[index + 1..], sizes)?;
                chosen.pop();
            }
        }
        Ok(())
    }

    /// Makes as many of `claims` as come before the end of play.
    fn make(&mut self, referee: &mut Referee, claims: &[(Side, Element)]) -> Result<(), Halt> {
        for &(side, element) in claims {
            if referee.outcome().is_none() {
                referee
                    .claim_as(side, element)
                    .map_err(|why| self.fail(referee, Stop::Fault(why.to_string())))?;
                referee.judge();
                self.events.push(Event::Claimed(side, element));
            }
        }
        Ok(())
    }

    fn follow(&mut self, referee: &Referee, claims: &[(Side, Element)], is_open: bool) -> Result<(), Halt> {
        let (mark, mut next) = (self.events.len(), Box::new(referee.clone()));
        self.make(&mut next, claims)?;
        self.visit(&next, is_open)?;
        self.take_back(mark);
        Ok(())
    }

    fn take_back(&mut self, events: usize) {
        self.events.truncate(events);
        self.told.take_if(|(told, _)| *told > events);
    }

    fn is_new(&mut self, referee: &Referee, turn: Turn, is_extra: bool) -> Result<bool, Halt> {
        if !self.subject.player().is_positional() {
            return Ok(true);
        }
        let owners =
            Vec::from_iter(self.task.game.elements().map(|element| referee.position().owner(element)));
        let pack = |owners: &[Option<Side>]| {
            owners.iter().fold(0, |bits, owner| bits << 2 | owner.map_or(2, |side| side as u32))
        };
        let clock =
            [referee.finished_moves() as u32, turn.claims << 2 | u32::from(is_extra) << 1 | turn.side as u32];
        let key = Vec::from_iter(owners.chunks(16).map(pack).chain(clock));
        if self.visited.len() * (4 * key.len() + 3 * size_of_val(&key)) > self.options.memory {
            return Err(Halt::Limit(Limit::Memory));
        }
        Ok(self.visited.insert(key))
    }

    /// Brings the player up to date, and asks it.
    fn ask(&mut self, referee: &Referee, question: Question) -> Result<Vec<Element>, Halt> {
        let (side, Self { task: Task { game, .. }, options, subject, events, told, .. }) =
            (self.options.side, &mut *self);
        let is_own = |event: &Event| !matches!(*event, Event::Claimed(by, _) if by != side);
        let (start, mut position) = told.take().unwrap_or_else(|| {
            // It goes back to its last claim, and is then told of the opponent's, as in a play.
            let is_claim = |event: &Event| matches!(event, Event::Claimed(..));
            let last =
                events.iter().rposition(|event| is_own(event) && is_claim(event)).map_or(0, |last| last + 1);
            let mut position = game.start();
            for event in &events[..last] {
                if let Event::Claimed(by, element) = *event {
                    position.claim(by, element);
                }
            }
            (
                if matches!(subject, Subject::Reset(_)) { last } else { 0 },
                subject.rewind(game, options, position),
            )
        });
        let repeats = matches!(subject, Subject::Replay(..));
        for event in &events[start..] {
            match *event {
                Event::Asked(ref earlier) if repeats => {
                    _ = earlier.put(subject.player(), game, &position, side)
                }
                Event::Asked(_) => {}
                Event::Claimed(by, element) => {
                    position.claim(by, element);
                    subject.player().observe(game, &position, by, element);
                }
            }
        }
        let answer = question.put(subject.player(), game, &position, side);
        let answer = answer.and_then(|answer| question.check(referee, answer));
        events.push(Event::Asked(question));
        *told = Some((events.len(), position));
        answer.map_err(|stop| self.fail(referee, stop))
    }

    fn fail(&self, referee: &Referee, stop: Stop) -> Halt {
        let (breach, reason) = match stop {
            Stop::Forfeit(forfeit) => (Breach::Forfeit(forfeit), Reason::Forfeit(self.options.side)),
            Stop::Fault(message) => (Breach::Failed(message), Reason::Fault(self.options.side)),
            Stop::Quit => (Breach::Failed("it quit".into()), Reason::Fault(self.options.side)),
        };
        Halt::Fault(Fault::new(breach, referee.position(), referee.clone().abandon(reason).clone()))
    }

    /// Notes a play that is over.
    fn end(&mut self, referee: &Referee) -> Result<(), Halt> {
        self.coverage.positions += 1;
        let outcome = referee.clone().abandon(Reason::MoveLimit).clone();

        let is_late =
            outcome.undecided.is_none() && self.task.bound.is_some_and(|bound| outcome.moves >= bound);
        let winner = match outcome.winner {
            Winner::Unfinished if is_late => Winner::NotWithin,
            Winner::Unfinished => Winner::Unknown,
            winner => winner,
        };
        let moves = outcome.moves;
        self.task
            .accept(winner)
            .map_err(|breach| Halt::Fault(Fault::new(breach, referee.position(), outcome)))?;
        self.coverage.note_end(Some(winner), Some(moves));
        Ok(())
    }
}
