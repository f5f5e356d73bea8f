//! A play in progress that can be copied, and what can go wrong in it.

use posgame_game::{
    Case, Element, Forfeit, Game, Insight, Move, Outcome, Position, Reason, Referee, Side, Stop, View, Winner,
};

use super::rewound::{Oracle, Recall};
use super::task::Task;
use crate::driver::Rule;
use crate::state::State;
use crate::strategy::Choice;

/// One claim of a line.
#[derive(Clone, Copy, Debug)]
pub enum Ply {
    /// A choice of a rule.
    Chosen(Choice),
    /// Any other claim.
    Made(Move),
}

impl Ply {
    pub fn plain(element: Element) -> Self {
        Self::Made(Move { element, case: None })
    }

    pub fn element(self) -> Element {
        match self {
            Self::Chosen(choice) => choice.edge(),
            Self::Made(made) => made.element,
        }
    }

    pub fn case(self) -> Option<&'static Case> {
        match self {
            Self::Chosen(choice) => Some(choice.case),
            Self::Made(made) => made.case,
        }
    }
}

/// How a line defeats the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breach {
    /// She has used all the moves allowed, and has not won.
    Late,
    /// The play has ended against it.
    Lost,
    /// Its rule allows no move.
    Forfeit(Forfeit),
    /// This claim of its proof is false.
    Invariant(&'static str),
    /// It broke down, made an illegal claim or showed a false witness, as the message says.
    Failed(String),
}

/// A line that defeats the player.
#[derive(Clone, Debug)]
pub struct Fault {
    /// How.
    pub breach: Breach,
    /// Every claim, from the empty board.
    pub claims: Vec<Element>,
    /// Whose each claim is.
    pub owners: Vec<Side>,
    /// The referee's verdict.
    pub outcome: Outcome,
    /// The claims after the opening.
    pub(super) line: Vec<Ply>,
}

impl Fault {
    pub(super) fn new(breach: Breach, position: &Position, outcome: Outcome) -> Box<Self> {
        let (claims, owners) = (position.claims().to_vec(), position.owners().to_vec());
        Box::new(Self { breach, claims, owners, outcome, line: Vec::new() })
    }
}

/// The player under test.
pub enum Mind<'a> {
    Rule(Box<dyn Rule>),
    Oracle(&'a dyn Oracle),
}

impl Clone for Mind<'_> {
    fn clone(&self) -> Self {
        match self {
            Self::Rule(rule) => Self::Rule(rule.fork()),
            Self::Oracle(oracle) => Self::Oracle(*oracle),
        }
    }
}

impl Mind<'_> {
    /// Learns of a claim that `position` already holds. An oracle catches up when it is next asked.
    pub fn observe(&mut self, game: &Game, position: &Position, side: Side, ply: Ply) {
        if let Self::Rule(rule) = self {
            if let Ply::Chosen(choice) = ply {
                rule.commit(choice);
            }
            rule.observe(game, position, side, ply.element());
        }
    }

    /// Its state, if it is one that isomorphic positions may share.
    pub fn state(&self, position: &Position) -> Option<State> {
        match self {
            Self::Rule(rule) => rule.state(position),
            Self::Oracle(oracle) => (oracle.recall() == Recall::Shape).then(State::default),
        }
    }

    pub fn insight(&self) -> Option<&dyn Insight> {
        if let Self::Rule(rule) = self { rule.insight() } else { None }
    }
}

/// A position, with the referee and the player as they are in it.
#[derive(Clone)]
pub struct Node<'a> {
    pub task: Task<'a>,
    pub referee: Box<Referee>,
    pub mind: Mind<'a>,
    /// Whether the referee found a win of the player's that it did not show.
    pub unaware: bool,
}

impl<'a> Node<'a> {
    /// The position after the legal claims of `opening`, which the player adopts.
    pub fn new(task: Task<'a>, mut mind: Mind<'a>, opening: &[Element]) -> Self {
        let (game, mut referee) = (task.game, Box::new(Referee::new(task.game.clone())));
        for &element in opening {
            let turn = referee.turn().expect("the opening is legal");
            if let (Mind::Rule(rule), true) = (&mut mind, turn.side == task.side) {
                let (position, side, left) = (referee.position(), turn.side, turn.claims);
                rule.adopt(&View { game, position, side, left, opponent: None }, element);
            }
            referee.claim(element).expect("the opening is legal");
            mind.observe(game, referee.position(), turn.side, Ply::plain(element));
            // A play that ends past the bound must not count as won.
            if task.bound.is_some_and(|bound| referee.finished_moves() >= bound) {
                break;
            }
        }
        referee.judge();
        let mut node = Self { task, referee, mind, unaware: false };
        node.stop_at_bound();
        node
    }

    pub fn position(&self) -> &Position {
        self.referee.position()
    }

    /// The claims so far.
    pub fn plies(&self) -> usize {
        self.position().claims().len()
    }

    /// The side to move, unless play is over.
    pub fn mover(&self) -> Option<Side> {
        self.referee.turn().map(|turn| turn.side)
    }

    /// What the side to move sees.
    pub fn view<'v>(&'v self, opponent: Option<&'v dyn Insight>) -> View<'v> {
        let turn = self.referee.turn().expect("play is not over");
        View { game: self.task.game, position: self.position(), side: turn.side, left: turn.claims, opponent }
    }

    /// The free elements.
    pub fn free(&self) -> impl Iterator<Item = Element> + '_ {
        self.task.game.elements().filter(|&element| self.position().owner(element).is_none())
    }

    /// Whether the player says that it still needs both ends of `element`, and not as the ends of one path.
    pub fn is_live(&self, element: Element) -> bool {
        let ([u, v], roles) = (element.ends(), self.mind.insight().and_then(|insight| insight.roles()));
        roles.is_some_and(|roles| roles.role(u).and(roles.role(v)).is_some() && roles.mate(u) != Some(v))
    }

    /// The opponent's live claims.
    pub fn pressure(&self) -> impl Iterator<Item = Element> + '_ {
        self.position().claims_of(!self.task.side).filter(|&element| self.is_live(element))
    }

    /// The player's first choices, up to `most` of them. Each is free.
    pub fn choices(&self, most: usize) -> Result<Vec<Ply>, Breach> {
        let plies = match &self.mind {
            Mind::Rule(rule) => {
                rule.audit(self.position()).map_err(Breach::Invariant)?;
                rule.choices(self.position(), most)
                    .map_err(Breach::Forfeit)?
                    .into_iter()
                    .map(Ply::Chosen)
                    .collect()
            }
            Mind::Oracle(oracle) => match oracle.claim(&self.view(None)) {
                Ok(made) => vec![Ply::Made(made)],
                Err(Stop::Forfeit(forfeit)) => return Err(Breach::Forfeit(forfeit)),
                Err(Stop::Fault(message)) => return Err(Breach::Failed(message)),
                Err(Stop::Quit) => return Err(Breach::Failed("it quit".into())),
            },
        };
        match plies.iter().find(|ply| !self.task.game.is_free(self.position(), ply.element())) {
            Some(ply) => {
                Err(Breach::Failed(format!("it claims {:?}, which is not free", ply.element().ends())))
            }
            None => Ok(plies),
        }
    }

    /// Makes a free claim for the side to move.
    pub fn play(&mut self, ply: Ply) -> Result<(), Breach> {
        let side = self.claim(ply);
        self.mind.observe(self.task.game, self.referee.position(), side, ply);
        self.settle(side)
    }

    /// The node after `ply`, of which `mind` has learnt already. The node is returned even with a breach.
    pub fn after(&self, ply: Ply, mind: Mind<'a>) -> (Self, Result<(), Breach>) {
        let mut node = Self { task: self.task, referee: self.referee.clone(), mind, unaware: false };
        let side = node.claim(ply);
        let settled = node.settle(side);
        (node, settled)
    }

    fn claim(&mut self, ply: Ply) -> Side {
        let side = self.mover().expect("play is not over");
        self.referee.claim(ply.element()).expect("the element is free");
        side
    }

    fn settle(&mut self, side: Side) -> Result<(), Breach> {
        if side == self.task.side && self.referee.may_have_won() {
            let (game, position) = (self.task.game, self.referee.position());
            let witness = match &mut self.mind {
                Mind::Rule(rule) => rule.witness(game, position),
                Mind::Oracle(oracle) => oracle.witness(game, position),
            };
            let shown = witness.map(|witness| self.referee.show(side, witness)).transpose();
            let shown = shown.map_err(|why| Breach::Failed(format!("it showed a false witness: {why}")))?;
            self.referee.judge();
            self.unaware = shown.is_none() && self.referee.outcome().is_some_and(|end| end.witness.is_some());
        }
        self.referee.judge();
        self.stop_at_bound();
        Ok(())
    }

    fn stop_at_bound(&mut self) {
        if self.task.bound.is_some_and(|bound| self.referee.finished_moves() >= bound) {
            self.referee.abandon(Reason::MoveLimit);
        }
    }

    /// The result of a play that is over, if it suits the player. It is `Unknown` if the referee cannot tell.
    pub fn result(&self) -> Result<Winner, Breach> {
        let outcome = self.referee.outcome().expect("play is over");
        self.task.accept(match outcome.winner {
            Winner::Unfinished if outcome.undecided.is_some() => Winner::Unknown,
            Winner::Unfinished => Winner::NotWithin,
            winner => winner,
        })
    }

    /// The fault of the `line` that led here.
    pub fn fault(&self, breach: Breach, line: &[Ply]) -> Box<Fault> {
        let side = self.task.side;
        let reason =
            if let Breach::Forfeit(_) = breach { Reason::Forfeit(side) } else { Reason::Fault(side) };
        let outcome = self.referee.clone().abandon(reason).clone();
        Box::new(Fault { line: line.to_vec(), ..*Fault::new(breach, self.position(), outcome) })
    }
}
