//! Hunts for known faults. Those that need a strategy's insides lie beside it.

use posgame_game::{Ends, Game, Goal, Rules, Schedule, Side};
use posgame_graphs::Graph;

use super::{Breach, Candidate, Mode, Options, verify};
use crate::driver::{Driver, Terms};
use crate::strategy::Strategy;

/// How a hunt of so many `plays` defeats `strategy`, which is to win `within` so many moves, if it does.
pub fn hunt(
    game: &Game,
    strategy: impl Strategy + 'static,
    within: usize,
    invariants: bool,
    plays: u64,
) -> Option<Breach> {
    let terms = Terms { name: "planted", side: Side::Maker, successor: None, recount: true, invariants };
    let mut candidate = Candidate::rule(terms.name, Box::new(Driver::new(strategy, terms)));
    let options =
        Options { within: Some(within), mode: Some(Mode::Sampled), plays: Some(plays), ..Options::default() };
    let report = verify(game, &mut candidate, &options).unwrap();
    assert_ne!(report.holds(), Some(true));
    report.fault.map(|fault| fault.breach)
}

#[test]
fn the_two_ended_path_rule_fails_at_14_vertices_but_not_at_17_against_two_opening_claims() {
    let breach = |n: usize, opening: usize, plays| {
        let plies = [vec![Side::Breaker; opening - 1], [Side::Breaker, Side::Maker].repeat(n)].concat();
        let game = Game::new(Graph::Complete(n), Goal::HamiltonPath(Ends::Two(0, 1)), Rules::MakerBreaker);
        let game = Game { schedule: Schedule::listed(&plies), ..game };
        hunt(&game, crate::Path::new(n, 0..n as u32, 0, Some(1)), n, false, plays)
    };
    assert!(matches!(breach(14, 1, 60_000), Some(Breach::Forfeit(_))));
    assert_eq!(breach(17, 2, 2000), None);
}
