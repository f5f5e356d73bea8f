use posgame_game::{BadWitness, Ends, Game, Goal, Position, Rules, Side, Witness, completions};
use posgame_graphs::search::{Effort, Matching, Undecided};
use posgame_graphs::{Edge, Graph, Stored};
use rand::RngExt;

use crate::brute::{copy, goals, holds, random_edges, random_tree, rng, shuffled_pairs};

fn finds(goal: &Goal, n: usize, edges: &[Edge], steps: u64) -> Result<bool, Undecided> {
    let graph = Stored::new(n, edges.to_vec());
    let found = goal.find(&graph, &mut Effort(steps))?;
    Ok(found.map(|set| Witness::from(set).check(goal, &graph).unwrap()).is_some())
}

#[test]
fn every_search_agrees_with_brute_force_and_never_guesses() {
    for seed in 0..3000 {
        let (n, rng) = (seed as usize % 9, &mut rng(seed));
        let edges = random_edges(n, rng);
        for goal in goals(n, rng) {
            let truth = holds(&goal, n, &edges);
            assert_eq!(finds(&goal, n, &edges, u64::MAX), Ok(truth), "{goal:?} in {edges:?}");
            assert_ne!(finds(&goal, n, &edges, rng.random_range(0..300)), Ok(!truth));
        }
    }
}

#[test]
fn connectivity_agrees_with_brute_force_on_glued_dense_graphs() {
    for seed in 0..1500 {
        let (n, rng) = (11, &mut rng(seed));
        let sides: Vec<u8> = (0..n).map(|_| rng.random_range(0..3)).collect();
        let mut edges = shuffled_pairs(n, rng);
        edges.retain(|e| {
            rng.random_bool(if sides[e.ends()[0] as usize] ^ sides[e.ends()[1] as usize] == 1 {
                0.05
            } else {
                0.8
            })
        });
        let goal = Goal::KConnected(rng.random_range(2..=5));
        assert_eq!(finds(&goal, n, &edges, u64::MAX), Ok(holds(&goal, n, &edges)), "{goal:?} in {edges:?}");
    }
}

#[test]
fn a_spanning_tree_is_found_among_spare_edges() {
    for seed in 0..1500 {
        let (n, rng) = (if seed % 3 == 0 { 60 } else { 8 }, &mut rng(seed));
        let tree = random_tree(n, 2, rng);
        let mut edges = if n == 8 { random_tree(n, 2, rng) } else { tree.clone() };
        let spare: Vec<_> = shuffled_pairs(n, rng).into_iter().filter(|edge| !edges.contains(edge)).collect();
        edges.extend(&spare[..rng.random_range(0..=3)]);
        let goal = copy(n, tree);
        assert_eq!(finds(&goal, n, &edges, u64::MAX), Ok(n > 8 || holds(&goal, n, &edges)), "seed {seed}");
    }
}

#[test]
fn a_large_forest_is_found_among_many_spare_edges_and_only_where_it_is() {
    for seed in 0..600 {
        let (n, rng) = (8, &mut rng(seed));
        let goal = copy(n, random_tree(n, 3, rng).split_off(rng.random_range(0..2)));
        let edges = &shuffled_pairs(n, rng)[..rng.random_range(8..=13)];
        assert_eq!(finds(&goal, n, edges, u64::MAX), Ok(holds(&goal, n, edges)), "seed {seed}");
    }
    for (seed, (n, degree)) in (0..).zip([(30, 4), (30, 7), (100, 14), (400, 30)].repeat(3)) {
        let rng = &mut rng(seed);
        let mut edges = [&random_tree(n, n, rng), &shuffled_pairs(n, rng)[..degree * n / 2]].concat();
        edges.sort_unstable();
        edges.dedup();
        assert_eq!(finds(&copy(n, random_tree(n, 3, rng)), n, &edges, 1 << 24), Ok(true), "seed {seed}");
    }
}

#[test]
fn a_long_cycle_is_searched_in_linear_effort() {
    let n = 50_000;
    let path = random_tree(n, 1, &mut rng(0));
    let ends: Vec<_> = (0..).zip(Stored::new(n, path.clone()).degrees()).filter(|end| end.1 == 1).collect();
    let edges = [&path[..], &[Edge::new(ends[0].0, ends[1].0)]].concat();
    for goal in [Goal::HamiltonCycle, Goal::HamiltonPath(Ends::Free), Goal::KConnected(2), copy(n, path)] {
        assert_eq!(finds(&goal, n, &edges, 50 * n as u64), Ok(true));
    }
}

#[test]
fn a_random_graph_is_hamiltonian_once_its_degrees_allow() {
    for seed in 0..10 {
        let (n, rng) = (3000, &mut rng(seed));
        let (mut position, mut lacking) = (Position::new(n), n);
        while lacking > 0 {
            let [u, v] = [(); 2].map(|()| rng.random_range(0..n as u32));
            if u != v && position.is_free(u, v) {
                position.claim(Side::Maker, Edge::new(u, v));
                lacking -= [u, v].iter().filter(|&&end| position.degree(Side::Maker, end) == 2).count();
            }
        }
        assert_eq!(finds(&Goal::HamiltonCycle, n, position.claims(), 1 << 22), Ok(true), "seed {seed}");
    }
}

/// The matching number is half the rank of the Tutte matrix, here at a random point.
fn tutte_rank(n: usize, edges: &[Edge]) -> usize {
    const P: u64 = (1 << 31) - 1;
    let (mut rows, mut rng) = (vec![vec![0; n]; n], rng(1));
    for [u, v] in edges.iter().map(|edge| edge.ends().map(|v| v as usize)) {
        rows[u][v] = rng.random_range(1..P);
        rows[v][u] = P - rows[u][v];
    }
    for column in 0..n {
        let Some(at) = rows.iter().position(|row| row[column] != 0) else { continue };
        let pivot = rows.swap_remove(at);
        for row in rows.iter_mut().filter(|row| row[column] != 0) {
            let factor = P - row[column];
            row.iter_mut().zip(&pivot).for_each(|(x, y)| *x = (*x * pivot[column] + factor * y) % P);
        }
    }
    n - rows.len()
}

#[test]
fn a_matching_stays_maximum_as_edges_arrive() {
    for seed in 0..4000 {
        let (n, rng) = (4 + seed as usize % 37, &mut rng(seed));
        let mut position = Position::new(n);
        let mut matching = Matching::new(&position.graph(Side::Maker));
        // Edges that favour a few vertices keep many others exposed.
        let favoured = rng.random_range(0..n as u32);
        let pairs =
            shuffled_pairs(n, rng).into_iter().filter(|e| e.ends()[0] < favoured || rng.random_bool(0.1));
        for edge in pairs.take(3 * n) {
            position.claim(Side::Maker, edge);
            let graph = position.graph(Side::Maker);
            matching.insert(&graph, edge);
            let size = tutte_rank(n, position.claims()) / 2;
            assert_eq!([matching.size(), matching.edges().count(), Matching::new(&graph).size()], [size; 3]);
            assert!(matching.edges().all(|edge| position.owner(edge).is_some()));
        }
    }
}

#[test]
fn a_growing_matching_agrees_with_a_fresh_one_on_larger_graphs() {
    for seed in 0..300 {
        let (n, rng) = (50 + seed as usize / 2, &mut rng(seed));
        let mut position = Position::new(n);
        let mut matching = Matching::new(&position.graph(Side::Maker));
        for &edge in &shuffled_pairs(n, rng)[..3 * n] {
            position.claim(Side::Maker, edge);
            let graph = position.graph(Side::Maker);
            matching.insert(&graph, edge);
            assert_eq!(matching.size(), Matching::new(&graph).size(), "seed {seed}");
        }
        assert_eq!(matching.size(), tutte_rank(n, position.claims()) / 2);
    }
}

#[test]
fn witness_checks_and_completions_agree_with_brute_force() {
    for seed in 0..1500 {
        let (n, rng) = (2 + seed as usize % 6, &mut rng(seed));
        for goal in goals(n, rng) {
            let game = Game::new(Graph::Complete(n), goal.clone(), Rules::MakerBreaker);
            let pairs = shuffled_pairs(n, rng);
            let Some(own) = pairs.get(..game.least_claims().wrapping_sub(1)) else { continue };
            let mut position = game.start();
            own.iter().for_each(|&edge| position.claim(Side::Maker, edge));
            let board = Stored::new(n, pairs.clone());
            let wins = |&edge: &Edge| {
                let shown = [own, &[edge]].concat();
                let truth = !own.contains(&edge) && holds(&goal, n, &shown);
                assert_eq!(
                    Witness::Elements(shown).check(&goal, &board).is_ok(),
                    truth,
                    "{goal:?} {own:?} {edge:?}"
                );
                truth
            };
            let all: Vec<_> = pairs.iter().copied().filter(wins).collect();
            let found = completions(&game, &position, Side::Maker);
            assert!(found.iter().all(|edge| all.contains(edge)));
            assert_eq!(found.len(), all.len().min(8), "{goal:?} {own:?}");
        }
    }
}

#[test]
fn a_false_embedding_is_refused_with_its_cause() {
    let path = vec![Edge::new(0, 1), Edge::new(1, 2)];
    let (goal, owned) = (copy(3, path.clone()), Stored::new(4, path));
    let check = |embedding: &[u32]| Witness::Embedding(embedding.to_vec()).check(&goal, &owned).err();
    assert_eq!(check(&[2, 1, 0]), None);
    assert_eq!(check(&[0, 1]), Some(BadWitness::Size { expected: 3, found: 2 }));
    assert_eq!(check(&[0, 1, 0]), Some(BadWitness::RepeatedVertex(0)));
    assert_eq!(check(&[0, 1, 4]), Some(BadWitness::NoSuchVertex(4)));
    assert_eq!(check(&[0, 1, 3]), Some(BadWitness::NotOwned(Edge::new(1, 3))));
}
