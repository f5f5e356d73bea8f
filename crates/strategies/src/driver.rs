//! A strategy as a player.

use posgame_game::{
    Element, Forfeit, Game, Insight, Move, Player, Position, Roles, Side, Stop, View, Witness,
};
use posgame_graphs::Vertex;

use crate::Builder;
use crate::strategy::{Choice, Seat, Strategy};

/// Up to this many vertices, an audit also recounts every counter at every move.
const RECOUNTED: usize = 150;
/// A claim made for her is looked for among this many of her choices.
const ADOPTABLE: usize = 10_000;

/// How a strategy is run.
#[derive(Clone, Copy)]
pub struct Terms {
    /// The name under which it forfeits.
    pub name: &'static str,
    /// Its side.
    pub side: Side,
    /// The seed of the builder that plays on after a forfeit. Without one, a forfeit ends the play.
    pub successor: Option<u64>,
    /// Whether to check the counters before each move.
    pub recount: bool,
    /// Whether to check the claims of the proof before each move.
    pub invariants: bool,
}

/// Plays the first of a strategy's choices.
pub struct Driver<S> {
    strategy: S,
    terms: Terms,
    chosen: Option<Choice>,
    /// Somebody else made a move for her that the rule does not allow.
    astray: bool,
    successor: Option<(Forfeit, Builder)>,
}

impl<S: Strategy> Driver<S> {
    /// Runs a fresh `strategy`.
    pub fn new(strategy: S, terms: Terms) -> Self {
        Self { strategy, terms, chosen: None, astray: false, successor: None }
    }

    fn seat<'a>(&self, position: &'a Position) -> Seat<'a> {
        Seat { position, side: self.terms.side }
    }

    fn audit(&self, seat: Seat) -> Result<(), &'static str> {
        if self.terms.recount && seat.position.vertices() <= RECOUNTED {
            self.strategy.recount(seat)?;
        }
        if self.terms.invariants { self.strategy.invariants(seat) } else { Ok(()) }
    }

    #[cold]
    fn give_up(&mut self, view: &View, case: String) -> Result<Move, Stop> {
        let (strategy, ply) = (self.terms.name.into(), view.position.claims().len());
        let forfeit =
            Forfeit { strategy, case, ply, successor: self.terms.successor.map(|_| "builder".into()) };
        let Some(seed) = self.terms.successor else { return Err(Stop::Forfeit(forfeit)) };
        let builder = Builder::new(view.game, view.position, view.side, self.strategy.draft(), seed);
        self.successor.insert((forfeit, builder)).1.claim(view)
    }
}

impl<S: Strategy> Player for Driver<S> {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        if let Some((_, builder)) = &mut self.successor {
            return builder.claim(view);
        }
        if self.astray {
            return self.give_up(view, "a position that its rule does not lead to".into());
        }
        let seat = self.seat(view.position);
        self.audit(seat)
            .map_err(|name| Stop::Fault(format!("{} broke its invariant \"{name}\"", self.terms.name)))?;
        match self.strategy.choose(seat, |_| true) {
            Ok(choice) => {
                self.chosen = Some(choice);
                Ok(Move { element: choice.edge(), case: Some(choice.case) })
            }
            Err(case) => self.give_up(
                view,
                case.map_or("its end".into(), |case| format!("{}, {}", case.stage, case.name)),
            ),
        }
    }

    fn adopt(&mut self, view: &View, element: Element) {
        if self.successor.is_none() && !self.astray {
            let mut offered = 0..ADOPTABLE;
            let found = self.strategy.choose(self.seat(view.position), |choice| {
                choice.edge() == element || offered.next().is_none()
            });
            self.chosen = found.ok().filter(|choice| choice.edge() == element);
        }
    }

    fn observe(&mut self, game: &Game, position: &Position, side: Side, element: Element) {
        let seat = self.seat(position);
        match (&mut self.successor, self.chosen.take()) {
            (Some((_, builder)), _) => builder.observe(game, position, side, element),
            (_, Some(choice)) => self.strategy.follow(seat, choice),
            _ if self.astray => {}
            _ if side == seat.side => self.astray = true,
            _ => self.strategy.observe(seat, element),
        }
    }

    fn witness(&mut self, game: &Game, position: &Position) -> Option<Witness> {
        match &mut self.successor {
            Some((_, builder)) => builder.witness(game, position),
            None => self.strategy.witness(Seat { position, side: self.terms.side }),
        }
    }

    fn insight(&self) -> Option<&dyn Insight> {
        (self.successor.is_none() && !self.astray).then_some(self)
    }

    fn forfeit(&self) -> Option<Forfeit> {
        self.successor.as_ref().map(|(forfeit, _)| forfeit.clone())
    }
}

impl<S: Strategy> Insight for Driver<S> {
    fn wanted(&self, position: &Position) -> Option<Element> {
        self.strategy.choose(self.seat(position), |_| true).ok().map(Choice::edge)
    }

    fn roles(&self) -> Option<&dyn Roles> {
        self.strategy.roles()
    }

    fn agenda(&self, rank: usize) -> Option<Vertex> {
        self.strategy.agenda(rank)
    }
}
