//! A strategy as a player.

use posgame_game::{
    Case, Element, Forfeit, Game, Insight, Move, Player, Position, Roles, Side, Sketch, Stop, View, Witness,
};
use posgame_graphs::Vertex;

use crate::Builder;
use crate::state::State;
use crate::strategy::{Choice, Claim, Seat, Strategy};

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

/// A strategy as a player whose every choice can be followed.
pub trait Rule: Player + Send + Sync {
    /// A copy.
    fn fork(&self) -> Box<dyn Rule>;

    /// Checks what its [`Terms`] ask for.
    fn audit(&self, position: &Position) -> Claim;

    /// Its first choices: at least one, and up to `most`.
    fn choices(&self, position: &Position, most: usize) -> Result<Vec<Choice>, Forfeit>;

    /// Learns that the next claim is this choice.
    fn commit(&mut self, choice: Choice);

    /// See [`Strategy::state`].
    fn state(&self, position: &Position) -> Option<State>;
}

/// Plays the first of a strategy's choices.
///
/// ```
/// use posgame_game::{BySide, Game, Goal, Rules, Side, Winner, play};
/// use posgame_graphs::Graph;
/// use posgame_strategies::{Driver, Path, Terms, entrant};
///
/// let game = Game::new(Graph::Complete(30), Goal::HamiltonCycle, Rules::MakerBreaker);
/// let terms = Terms { name: "cycle", side: Side::Maker, successor: None, recount: true, invariants: true };
/// let mut maker = Driver::new(Path::cycle(30, 30), terms);
/// let mut breaker = entrant("block", &game, Side::Breaker, 0)?.player;
/// let played = play(&game, BySide::new(&mut maker, breaker.as_mut()), 100, |_, _, _| {});
/// assert_eq!((played.outcome.winner, played.outcome.moves), (Winner::Maker, 31));
/// # Ok::<(), posgame_strategies::Error>(())
/// ```
#[derive(Clone)]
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

    /// Shows `accept` the choices, and returns the first that it takes, or else where the rule has no move.
    #[inline]
    fn choose(&self, position: &Position, accept: impl FnMut(Choice) -> bool) -> Result<Choice, String> {
        if self.astray {
            return Err("a position that its rule does not lead to".into());
        }
        let chosen = self.strategy.choose(self.seat(position), accept);
        chosen.map_err(|case| case.map_or("its end".into(), |case| format!("{}, {}", case.stage, case.name)))
    }

    fn forfeit_in(&self, position: &Position, case: String) -> Forfeit {
        Forfeit { strategy: self.terms.name.into(), case, ply: position.claims().len(), successor: None }
    }

    #[cold]
    fn give_up(&mut self, view: &View, case: String) -> Result<Move, Stop> {
        let forfeit = self.forfeit_in(view.position, case);
        let Some(seed) = self.terms.successor else { return Err(Stop::Forfeit(forfeit)) };
        let builder = Builder::new(view.game, view.position, view.side, self.strategy.draft(), seed);
        self.successor
            .insert((Forfeit { successor: Some("builder".into()), ..forfeit }, builder))
            .1
            .claim(view)
    }
}

impl<S: Strategy + 'static> Rule for Driver<S> {
    fn fork(&self) -> Box<dyn Rule> {
        Box::new(self.clone())
    }

    fn audit(&self, position: &Position) -> Claim {
        let seat = self.seat(position);
        if self.terms.recount && !self.astray && position.vertices() <= RECOUNTED {
            self.strategy.recount(seat)?;
        }
        if self.terms.invariants && !self.astray { self.strategy.invariants(seat) } else { Ok(()) }
    }

    fn choices(&self, position: &Position, most: usize) -> Result<Vec<Choice>, Forfeit> {
        let mut choices = Vec::new();
        let listed = self.choose(position, |choice| {
            choices.push(choice);
            choices.len() >= most
        });
        match listed {
            Err(case) if choices.is_empty() => Err(self.forfeit_in(position, case)),
            _ => Ok(choices),
        }
    }

    fn commit(&mut self, choice: Choice) {
        self.chosen = Some(choice);
    }

    fn state(&self, position: &Position) -> Option<State> {
        self.strategy.state(self.seat(position))
    }
}

impl<S: Strategy + 'static> Player for Driver<S> {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        if let Some((_, builder)) = &mut self.successor {
            return builder.claim(view);
        }
        self.audit(view.position)
            .map_err(|name| Stop::Fault(format!("{} broke its invariant \"{name}\"", self.terms.name)))?;
        match self.choose(view.position, |_| true) {
            Ok(choice) => {
                self.commit(choice);
                Ok(Move { element: choice.edge(), case: Some(choice.case) })
            }
            Err(case) => self.give_up(view, case),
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

    fn case(&self) -> Option<&'static Case> {
        self.chosen.map(|choice| choice.case)
    }

    fn sketch(&self) -> Sketch {
        self.strategy.sketch()
    }
}
