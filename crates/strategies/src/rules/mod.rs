//! Heuristics for the avoidance, Avoider-Enforcer and Waiter games.

mod boxes;
mod forcer;
mod picker;
mod pool;
mod reserve;
mod rotations;
mod sapling;
mod stars;
mod wary;
mod weigher;

use posgame_game::{Case, Element, Game, Goal, Move, Player, Rules, Side, Stop, View};
use posgame_graphs::search::Components;

pub use forcer::{Forcer, Plan};
pub use pool::Pool;
pub use weigher::Weigher;

/// A player lists a board, or draws a lost game out, only if it has at most this many elements.
const LISTED: u64 = 2_000_000;

const fn case(name: &'static str, why: &'static str) -> Case {
    Case { stage: "heuristic", name, why }
}

static ANY: Case = case("any", "chooses at random");
static LIGHTEST: Case = case("lightest", "chooses what does least towards a winning set");
static STARVE: Case = case("starve", "leaves the opponent no harmless element");
static EVEN: Case = case("even", "offers heavy elements of nearly equal weight that share no set");
static SPOIL: Case = case("together", "offers elements of the heaviest set");
static FORCE: Case = case("force", "offers elements that would each bring Client nearer to a winning set");
static KEEP: Case = case("keep", "keeps the element of the offer that suits him best");

/// The player `local`, which needs no list of the winning sets. `None` if the game comes with one.
pub fn local(game: &Game, side: Side, seed: u64) -> Option<Box<dyn Player>> {
    Some(match &game.goal {
        Goal::Connection(connection) => Box::new(reserve::Reserve::new(game, connection.clone(), side, seed)),
        _ if game.is_on_cells() => return None,
        _ if (game.rules, side) == (Rules::WaiterClient, Side::Breaker) => Box::new(Forcer::new(game, seed)),
        _ if let Some(target) = wary::small_target(game) => {
            Box::new(wary::Wary::new(game, &target, side, seed))
        }
        _ if game.rules.has_offers() && side == Side::Maker => {
            Box::new(picker::Picker(Components::new(game.board.vertices())))
        }
        _ => Box::new(boxes::Boxes::new(game, side, seed)),
    })
}

/// The side whose sets `side` cares about most.
fn owner(game: &Game, side: Side) -> Side {
    if game.rules.judges(side) { side } else { !side }
}

fn is_listed(game: &Game) -> bool {
    game.element_count().is_some_and(|elements| elements <= LISTED)
}

/// What Waiter and Client answer if they are asked for a claim.
pub fn no_claim() -> Result<Move, Stop> {
    Err(Stop::Fault("it plays Waiter games".into()))
}

/// Client's pick: what would `help` him most towards a set, or least if he shuns them.
fn keep(view: &View, offer: &[Element], mut help: impl FnMut(Element) -> f64) -> Result<Move, Stop> {
    let sign = if view.game.rules.builds(view.side) { 1.0 } else { -1.0 };
    let best =
        offer.iter().map(|&element| (sign * help(element), element)).max_by(|a, b| a.0.total_cmp(&b.0));
    Ok(Move { element: best.ok_or(Stop::Quit)?.1, case: Some(&KEEP) })
}
