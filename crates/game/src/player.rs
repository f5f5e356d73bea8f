//! What the referee asks of a player.

use posgame_graphs::Vertex;
use serde::{Deserialize, Serialize};

use crate::{Element, Game, Position, Side, Sketch, Winner, Witness};

/// One side of a play: a strategy, a person or a process.
pub trait Player {
    /// Picks one element. It is asked once for each claim of a turn.
    fn claim(&mut self, view: &View) -> Result<Move, Stop>;

    /// Makes one more claim in a turn of a monotone game, after those that it had to make, or ends the turn.
    fn extend(&mut self, _view: &View) -> Result<Option<Move>, Stop> {
        Ok(None)
    }

    /// As Waiter, offers `view.left` free elements, or under Client-Waiter rules from 1 to that many.
    fn offer(&mut self, _view: &View) -> Result<Offer, Stop> {
        Err(Stop::Fault("it makes no offers".into()))
    }

    /// As Client, keeps one element of `offer`.
    fn pick(&mut self, _view: &View, _offer: &[Element]) -> Result<Move, Stop> {
        Err(Stop::Fault("it picks from no offers".into()))
    }

    /// Learns that `element` is about to be claimed for it, as when a record is replayed.
    fn adopt(&mut self, _view: &View, _element: Element) {}

    /// Learns of a claim by either side, which `position` already holds.
    fn observe(&mut self, _game: &Game, _position: &Position, _side: Side, _element: Element) {}

    /// Learns that play goes on from `position`, which ends with its own last claim or is the start. It is told
    /// of none of those claims, so a player that remembers any must rebuild its memory here.
    fn reset(&mut self, _game: &Game, _position: &Position) {}

    /// Whether its turn depends on who owns what alone, and not on the order of the claims.
    fn is_positional(&self) -> bool {
        false
    }

    /// The winning set that the last claim completed in its favour, if it knows of one. A false witness is a fault.
    fn witness(&mut self, _game: &Game, _position: &Position) -> Option<Witness> {
        None
    }

    /// Its plans, where they are no secret.
    fn insight(&self) -> Option<&dyn Insight> {
        None
    }

    /// The rule that it had to abandon, if it then played on by other means.
    fn forfeit(&self) -> Option<Forfeit> {
        None
    }

    /// Learns the result.
    fn finish(&mut self, _winner: Winner) {}
}

/// What a player sees when asked for a claim. Some element is free.
pub struct View<'a> {
    /// The game.
    pub game: &'a Game,
    /// The claims so far.
    pub position: &'a Position,
    /// The side to move.
    pub side: Side,
    /// The claims left in this turn, this one included; never more than there are free elements.
    pub left: u32,
    /// The other player's plans.
    pub opponent: Option<&'a dyn Insight>,
}

/// A claim and the reason for it.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    /// What is claimed.
    pub element: Element,
    /// The rule that chose it.
    pub case: Option<&'static Case>,
}

/// Waiter's offer and the reason for it.
#[derive(Clone, Debug)]
pub struct Offer {
    /// What is offered. She claims what Client leaves, in this order.
    pub elements: Vec<Element>,
    /// The rule that chose it.
    pub case: Option<&'static Case>,
}

/// One branch of a strategy's rule.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// The stage, as the docs name it.
    pub stage: &'static str,
    /// The branch within the stage.
    pub name: &'static str,
    /// What the move does, as a phrase.
    pub why: &'static str,
}

/// Why a player makes no claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Its rule allows no move. The other side wins.
    Forfeit(Forfeit),
    /// It broke down, as the message says. The play ends unfinished, with an error.
    Fault(String),
    /// It leaves. The play ends unfinished.
    Quit,
}

/// A strategy's admission that it cannot follow its rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    /// The strategy.
    pub strategy: String,
    /// The stage and case that had no move.
    pub case: String,
    /// The number of claims on the board at that time.
    pub ply: usize,
    /// The heuristic that played on, if any.
    pub successor: Option<String>,
}

/// What a vertex still means to a builder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Not reached yet: an unused vertex, a single or an exposed vertex.
    Unused,
    /// Being built on: a working vertex, or the end of a path.
    Open,
    /// Waiting for a reserved leaf or twig.
    Holder,
    /// Where the last path will be attached: an anchor or a sink.
    Anchor,
}

/// A builder's plans. A strategy must win against an opponent who knows them, so opponents may look.
pub trait Insight {
    /// The element that it would claim if it moved now.
    fn wanted(&self, position: &Position) -> Option<Element>;

    /// The roles that it has given the vertices, if it thinks in those.
    fn roles(&self) -> Option<&dyn Roles> {
        None
    }

    /// The vertex that it means to reach `rank` places before its last, if it plans so far ahead.
    fn agenda(&self, _rank: usize) -> Option<Vertex> {
        None
    }

    /// The case of its rule that allows the claim which it has just [adopted](Player::adopt).
    fn case(&self) -> Option<&'static Case> {
        None
    }

    /// What it has settled so far. This may take time linear in the board.
    fn sketch(&self) -> Sketch {
        Sketch::default()
    }
}

/// The vertices that a builder still needs, by role.
pub trait Roles {
    /// The role of `v`, unless the builder is done with it.
    fn role(&self, v: Vertex) -> Option<Role>;

    /// The number of vertices in a role.
    fn count(&self, role: Role) -> usize;

    /// The vertex of this `rank` below `count`, from the one with most opposing edges to the one with fewest.
    fn ranked(&self, role: Role, rank: usize) -> Vertex;

    /// The vertex that it is extending: the tail, or the best working vertex.
    fn focus(&self) -> Option<Vertex> {
        (self.count(Role::Open) > 0).then(|| self.ranked(Role::Open, 0))
    }

    /// The other end of the path that ends at `v`.
    fn mate(&self, _v: Vertex) -> Option<Vertex> {
        None
    }

    /// Starts to fetch into the processor's cache what it needs if `opponent` claims an edge at `soon` in a
    /// few moves, and at `later` a few moves after that. It changes no move.
    fn anticipate(&self, _position: &Position, _opponent: Side, _soon: Vertex, _later: Vertex) {}
}
