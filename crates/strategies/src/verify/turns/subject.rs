//! The player under test, and the questions that are put to it.

use posgame_game::{Element, Game, Illegal, Move, Offer, Player, Position, Referee, Side, Stop, View};

use crate::entrant;
use crate::verify::Options;

/// The player under test, and how it is taken back.
pub enum Subject<'a> {
    Reset(&'a mut dyn Player),
    /// A fresh player of this name goes through the line again.
    Replay(&'static str, Box<dyn Player>),
}

/// What the player is asked, with the claims left to it.
#[derive(Clone)]
pub enum Question {
    Claim(u32),
    Extend(u32),
    Offer(u32),
    Pick(Vec<Element>),
}

pub enum Event {
    Asked(Question),
    Claimed(Side, Element),
}

impl Subject<'_> {
    pub fn player(&mut self) -> &mut dyn Player {
        match self {
            Self::Reset(player) => *player,
            Self::Replay(_, player) => player.as_mut(),
        }
    }

    /// Takes it back to `position`, or to the start if it cannot be reset. Returns the position that it knows.
    pub fn rewind(&mut self, game: &Game, options: &Options, position: Position) -> Position {
        let Self::Replay(name, player) = self else {
            self.player().reset(game, &position);
            return position;
        };
        *player = entrant(name, game, options.side, options.seed).expect("it was made before").player;
        game.start()
    }
}

impl Question {
    /// Refuses an illegal offer or pick. The referee checks each claim as it is made.
    pub fn check(&self, referee: &Referee, answer: Vec<Element>) -> Result<Vec<Element>, Stop> {
        let checked = match self {
            Self::Offer(_) => referee.check_offer(&answer),
            Self::Pick(offer) if !offer.contains(&answer[0]) => Err(Illegal::NotOffered(answer[0])),
            _ => Ok(()),
        };
        checked.map(|()| answer).map_err(|why| Stop::Fault(why.to_string()))
    }

    pub fn put(
        &self,
        player: &mut dyn Player,
        game: &Game,
        position: &Position,
        side: Side,
    ) -> Result<Vec<Element>, Stop> {
        let view = |left| View { game, position, side, left, opponent: None };
        let one = |made: Move| vec![made.element];
        match *self {
            Self::Claim(left) => player.claim(&view(left)).map(one),
            Self::Extend(left) => player.extend(&view(left)).map(|made| made.map_or(Vec::new(), one)),
            Self::Offer(left) => player.offer(&view(left)).map(|Offer { elements, .. }| elements),
            Self::Pick(ref offer) => player.pick(&view(1), offer).map(one),
        }
    }
}
