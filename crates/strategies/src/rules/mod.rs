//! Heuristics for the avoidance, Avoider-Enforcer and Waiter games.

mod forcer;
mod local;
mod pool;
mod sapling;
mod weigher;

use posgame_game::Case;

pub use local::Local;
pub use pool::Pool;
pub use weigher::Weigher;

const fn case(name: &'static str, why: &'static str) -> Case {
    Case { stage: "heuristic", name, why }
}

static ANY: Case = case("any", "chooses at random");
static LIGHTEST: Case = case("lightest", "chooses what does least towards a winning set");
static EVEN: Case = case("even", "offers heavy elements of nearly equal weight that share no set");
static SPOIL: Case = case("together", "offers elements of the heaviest set");
static FORCE: Case = case("force", "offers elements that would each bring Client nearer to a winning set");
static KEEP: Case = case("keep", "keeps the element of the offer that suits him best");
