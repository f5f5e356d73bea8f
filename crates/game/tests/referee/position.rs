use std::collections::HashMap;

use posgame_game::{Position, Side};
use posgame_graphs::Edge;
use rand::RngExt;

#[test]
fn a_position_agrees_with_a_hash_map_through_claims_loops_and_undo() {
    let (n, mut rng) = (90, crate::brute::rng(0));
    let (mut position, mut owners, mut history) = (Position::new(n as usize), HashMap::new(), Vec::new());
    let mut largest = 0;
    for step in 0..60_000 {
        let edge = Edge::new(rng.random_range(0..n), rng.random_range(0..n));
        assert_eq!(position.owner(edge), owners.get(&edge).copied());
        // Long waves of claims and of undoing make vertices heavy and light again.
        if rng.random_bool(if step / 10_000 % 2 == 0 { 0.05 } else { 0.7 }) {
            let last = history.pop();
            assert_eq!(position.undo(), last);
            last.map(|(_, edge)| owners.remove(&edge));
        } else if position.owner(edge).is_none() {
            let side = Side::BOTH[usize::from(rng.random_bool(0.3))];
            position.claim(side, edge);
            owners.insert(edge, side);
            history.push((side, edge));
        }
        if step % 16 == 0 {
            let (v, side) = (edge.ends()[0], Side::BOTH[step / 16 % 2]);
            let own = history.iter().filter(|claim| claim.0 == side).map(|claim| claim.1);
            let neighbours: Vec<_> =
                own.clone().filter(|edge| edge.touches(v)).map(|edge| edge.other(v)).collect();
            assert_eq!((position.neighbours(side, v), position.count(side)), (&neighbours[..], own.count()));
            largest = largest.max(position.degree(side, v));
        }
    }
    assert!(largest > 40);
}
