//! Hunts for known faults, and a test of merging. Hunts that need a strategy's insides lie beside it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use posgame_game::{Ends, Game, Goal, Rules, Schedule, Side};
use posgame_graphs::{Edge, Graph, Stored};
use rustc_hash::FxHashMap;

use super::candidate::{Copied, Source};
use super::form::{Detail, Labeller};
use super::node::{Mind, Node, Ply};
use super::task::Task;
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

/// The case of her next move, if she is to move and has one.
fn next_case(node: &Node) -> Option<&'static str> {
    node.mover().filter(|&side| side == Side::Maker)?;
    Some(node.choices(1).ok()?[0].case()?.name)
}

/// Each node that one more claim leads to, with its key.
fn children<'a>(node: &Node<'a>, labeller: &mut Labeller) -> Vec<(Vec<u8>, Node<'a>)> {
    let plies = match node.mover() {
        Some(Side::Maker) => node.choices(usize::MAX).unwrap_or_default(),
        _ => node.free().map(Ply::plain).collect(),
    };
    let after = |ply| {
        let mut child = node.clone();
        child.play(ply).unwrap();
        let state = child.mind.state(child.position()).unwrap();
        (labeller.form(node.task.game, child.position(), Side::Maker, state, Detail::Needed).key, child)
    };
    plies.into_iter().map(after).collect()
}

/// TWIGS lasts too long for an unmerged search, so this compares one ply at a time, on a sample for each case.
#[test]
fn lines_of_twigs_that_are_merged_go_on_alike() {
    let twigs = (6..18).step_by(3).flat_map(|v| [[v.max(8) - 3, v], [v, v + 1], [v + 1, v + 2]]);
    let edges = (0..5).map(|v| [v, v + 1]).chain(twigs).map(Edge::from).collect();
    let game =
        Game::new(Graph::Complete(18), Goal::Copy(Arc::new(Stored::new(18, edges))), Rules::MakerBreaker);
    let Source::Copied(Copied::Rule(rule)) = Candidate::named("twigs", &game, Side::Maker, 0).unwrap().source
    else {
        unreachable!("it is a rule")
    };
    let root = Node::new(Task::new(&game, Side::Maker, super::Demand::Win, None), Mind::Rule(rule), &[]);
    let (mut pairs, mut compared, labeller) =
        (vec![[root.clone(), root]], BTreeSet::new(), &mut Labeller::new());
    while !pairs.is_empty() {
        // The first and the last line to each key.
        let mut merged = FxHashMap::<_, [Node; 2]>::default();
        for pair in pairs {
            let (case, next) = (next_case(&pair[0]), pair.each_ref().map(|node| children(node, labeller)));
            let [one, other] =
                next.each_ref().map(|next| BTreeSet::from_iter(next.iter().map(|(key, _)| key)));
            // The exact search offers only one of its winning moves.
            assert!(
                one == other || case == Some("endgame"),
                "{:?}",
                pair.map(|node| node.position().claims().to_vec())
            );
            compared.extend(case.filter(|_| pair[0].position().claims() != pair[1].position().claims()));
            for (key, node) in next.into_iter().flatten().filter(|(_, node)| node.mover().is_some()) {
                merged.entry(key).or_insert_with(|| [node.clone(), node.clone()])[1] = node.clone();
            }
        }
        let mut by_case = BTreeMap::<_, Vec<_>>::new();
        merged.into_values().for_each(|pair| by_case.entry(next_case(&pair[0])).or_default().push(pair));
        pairs = by_case.into_values().flat_map(|pairs| pairs.into_iter().take(4)).collect();
    }
    assert!(["secure", "answer", "collect"].iter().all(|case| compared.contains(case)), "{compared:?}");
}
