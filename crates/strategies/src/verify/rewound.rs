//! A player that cannot be copied, asked about one line after another.

use std::cell::RefCell;

use posgame_game::{Element, Game, Move, Player, Position, Referee, Side, Stop, View, Witness};

/// What a player's claims are taken to depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Recall {
    /// The claims so far, in their order.
    Line,
    /// Who owns what, as the player declares.
    Position,
    /// The position up to isomorphism.
    Shape,
    /// The strategy's own state.
    State,
}

/// Answers for a player in any position that its own claims lead to.
pub trait Oracle {
    fn claim(&self, view: &View) -> Result<Move, Stop>;

    /// Its witness for the claim that it has just made.
    fn witness(&self, game: &Game, position: &Position) -> Option<Witness>;

    fn recall(&self) -> Recall;
}

/// How a player is taken back.
pub enum Rewind<'a> {
    /// By its own `reset`.
    Reset(&'a mut dyn Player),
    /// A fresh one adopts the first `opening` claims, and plays the rest of the line again.
    Replay {
        player: Box<dyn Player>,
        fresh: &'a dyn Fn() -> Box<dyn Player>,
        start: Box<Referee>,
        opening: usize,
    },
}

/// A player, and the position that it knows.
pub struct Rewound<'a> {
    inner: RefCell<(Rewind<'a>, Position)>,
    by_shape: bool,
}

impl<'a> Rewound<'a> {
    pub fn new(game: &Game, rewind: Rewind<'a>, by_shape: bool) -> Self {
        Self { inner: RefCell::new((rewind, game.start())), by_shape }
    }
}

impl Rewind<'_> {
    fn player(&mut self) -> &mut dyn Player {
        match self {
            Self::Reset(player) => *player,
            Self::Replay { player, .. } => player.as_mut(),
        }
    }

    fn take_back(&mut self, game: &Game, side: Side, known: &Position) {
        let Self::Replay { player, fresh, start, opening } = self else {
            return self.player().reset(game, known);
        };
        *player = fresh();
        let mut referee = start.clone();
        for (ply, &element) in known.claims().iter().enumerate() {
            let turn = referee.turn().expect("the line was played before");
            let view = View { game, position: referee.position(), side, left: turn.claims, opponent: None };
            match turn.side == side {
                true if ply < *opening => player.adopt(&view, element),
                true => drop(player.claim(&view)),
                false => {}
            }
            referee.claim(element).expect("the line was played before");
            player.observe(game, referee.position(), turn.side, element);
        }
    }
}

impl Oracle for Rewound<'_> {
    fn claim(&self, view: &View) -> Result<Move, Stop> {
        let View { game, position, side, .. } = *view;
        let (rewind, known) = &mut *self.inner.borrow_mut();
        let claims = position.claims();
        let owner = |claim: Element| position.owner(claim).expect("it is claimed");
        let shared = claims.iter().zip(known.claims()).take_while(|(a, b)| a == b).count();
        // It is taken back to the end of its last turn, and then told of the opponent's, as in a play.
        let own = claims.iter().rposition(|&claim| owner(claim) == side).map_or(0, |last| last + 1);
        if shared < known.claims().len() || shared < own {
            (shared.min(own)..known.claims().len()).for_each(|_| _ = known.undo());
            claims[shared.min(own)..own].iter().for_each(|&claim| known.claim(owner(claim), claim));
            rewind.take_back(game, side, known);
        }
        let player = rewind.player();
        for &claim in &claims[known.claims().len()..] {
            known.claim(!side, claim);
            player.observe(game, known, !side, claim);
        }
        let made = player.claim(view)?;
        if game.is_free(known, made.element) {
            known.claim(side, made.element);
            player.observe(game, known, side, made.element);
        }
        player.forfeit().map_or(Ok(made), |forfeit| Err(Stop::Forfeit(forfeit)))
    }

    fn witness(&self, game: &Game, position: &Position) -> Option<Witness> {
        let (rewind, known) = &mut *self.inner.borrow_mut();
        (known.claims() == position.claims()).then(|| rewind.player().witness(game, position))?
    }

    fn recall(&self) -> Recall {
        match self.inner.borrow_mut().0.player().is_positional() {
            _ if self.by_shape => Recall::Shape,
            true => Recall::Position,
            false => Recall::Line,
        }
    }
}
