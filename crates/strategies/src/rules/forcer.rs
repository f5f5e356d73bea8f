//! Waiter builds with Client's hands: every edge of her offer serves the same end.

use posgame_game::{
    Case, Element, Game, Goal, Move, Offer, Player, Position, Rules, Side, Stop, View, Witness,
};
use posgame_graphs::Edge;

use super::rotations::Rotations;
use super::sapling::Sapling;
use super::stars::Stars;
use super::wary::{Wary, small_target};
use super::{FORCE, no_claim};
use crate::Builder;

/// A way to force one kind of goal.
pub trait Plan {
    /// An offer of `size` free edges, unless the plan has run out of room.
    fn offer(&mut self, game: &Game, position: &Position, size: usize) -> Option<Vec<Element>>;

    /// Learns of the edge that Client has `kept`, which `position` holds. `None` if that spoils the plan.
    fn observe(&mut self, position: &Position, kept: Edge) -> Option<()>;

    /// The winning set, once Client has it.
    fn witness(&self, _game: &Game) -> Option<Witness> {
        None
    }

    fn case(&self) -> &'static Case {
        &FORCE
    }
}

/// Follows a plan while it lasts. Then a stand-in plays on.
pub struct Forcer {
    plan: Option<Box<dyn Plan>>,
    stand_in: Option<Box<dyn Player>>,
    seed: u64,
}

impl Forcer {
    /// With the plan that suits the goal, if any does.
    pub fn new(game: &Game, seed: u64) -> Self {
        let forcer = Rotations::new(game, seed).map(|plan| Self::with(plan, seed));
        let forcer = forcer.or_else(|| Some(Self::with(Sapling::new(game, seed)?, seed)));
        let forcer = forcer.or_else(|| Some(Self::with(Stars::new(game)?, seed)));
        forcer.unwrap_or(Self { plan: None, stand_in: None, seed })
    }

    pub fn with(plan: impl Plan + 'static, seed: u64) -> Self {
        Self { plan: Some(Box::new(plan)), stand_in: None, seed }
    }

    fn stand_in(&View { game, position, .. }: &View, seed: u64) -> Box<dyn Player> {
        if let Some(target) = small_target(game) {
            let mut wary = Wary::new(game, &target, Side::Breaker, seed);
            position.claims_of(Side::Maker).for_each(|edge| wary.observe(game, position, Side::Maker, edge));
            return Box::new(wary);
        }
        let connects = matches!(game.goal, Goal::Connected | Goal::KConnected(1));
        let goal = if connects { Goal::Connected } else { Goal::MinDegree(1) };
        let game = Game { goal, rules: Rules::MakerBreaker, ..game.clone() };
        let builder = Builder::new(&game, position, Side::Maker, None, seed);
        Box::new(Thickener { game, position: position.clone(), builder })
    }
}

impl Player for Forcer {
    fn claim(&mut self, _view: &View) -> Result<Move, Stop> {
        no_claim()
    }

    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        let size = view.left as usize;
        if let Some(plan) = &mut self.plan
            && let Some(elements) = plan.offer(view.game, view.position, size)
        {
            return Ok(Offer { elements, case: Some(plan.case()) });
        }
        self.plan = None;
        self.stand_in.get_or_insert_with(|| Self::stand_in(view, self.seed)).offer(view)
    }

    fn observe(&mut self, game: &Game, position: &Position, side: Side, element: Element) {
        self.plan.take_if(|plan| side == Side::Maker && plan.observe(position, element).is_none());
        self.stand_in.iter_mut().for_each(|player| player.observe(game, position, side, element));
    }

    fn witness(&mut self, game: &Game, _position: &Position) -> Option<Witness> {
        self.plan.as_ref()?.witness(game)
    }
}

/// Offers the edges that would best join components or raise degrees.
struct Thickener {
    /// A Maker-Breaker game whose goal any edge in the right place serves.
    game: Game,
    /// The claims so far, and during an offer its edges too.
    position: Position,
    builder: Builder,
}

impl Player for Thickener {
    fn claim(&mut self, _view: &View) -> Result<Move, Stop> {
        no_claim()
    }

    /// The builder names its next best edge once the last is withheld.
    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        let Self { game, position, builder } = self;
        let next = |_| {
            let edge =
                builder.claim(&View { game, position, side: Side::Maker, left: 1, opponent: None })?.element;
            position.claim(Side::Breaker, edge);
            Ok(edge)
        };
        let elements: Vec<_> = (0..view.left).map(next).collect::<Result<_, Stop>>()?;
        elements.iter().for_each(|_| _ = position.undo());
        Ok(Offer { elements, case: Some(&FORCE) })
    }

    fn observe(&mut self, _game: &Game, _position: &Position, side: Side, element: Element) {
        self.position.claim(side, element);
        self.builder.observe(&self.game, &self.position, side, element);
    }
}
