//! Generators give the stated graphs and distributions, and never change.

use std::collections::BTreeMap;

use posgame_graphs::{Edge, Gnp, Graph, Input, Vertex};

fn graph(text: &str, seed: u64) -> Graph {
    Input::load(text, seed).unwrap().graph
}

fn listed(text: &str, seed: u64) -> String {
    let edges: Vec<_> = graph(text, seed).edges().map(Edge::ends).map(|[u, v]| format!("{u}{v}")).collect();
    edges.join(" ")
}

/// Asserts that the graph is a tree, and returns its degrees.
fn tree_degrees(graph: &Graph) -> Vec<u32> {
    assert_eq!(graph.edge_count(), Some(graph.vertices() as u64 - 1));
    let (mut reached, mut stack) = (vec![false; graph.vertices()], vec![0]);
    while let Some(v) = stack.pop() {
        reached[v as usize] = true;
        stack.extend(graph.neighbours(v).filter(|&w| !reached[w as usize]));
    }
    assert!(!reached.contains(&false));
    graph.to_stored().unwrap().degrees()
}

#[track_caller]
fn assert_typical(value: f64, mean: f64, variance: f64) {
    assert!((value - mean).abs() < 4.5 * variance.sqrt(), "{value} against {mean} with variance {variance}");
}

/// A chi-squared test that `counts` are independent binomials.
#[track_caller]
fn assert_binomial(counts: impl Iterator<Item = usize>, trials: usize, p: f64) {
    let mean = trials as f64 * p;
    let terms: Vec<_> = counts.map(|count| (count as f64 - mean).powi(2) / (mean * (1.0 - p))).collect();
    assert_typical(terms.iter().sum(), terms.len() as f64, 2.0 * terms.len() as f64);
}

#[test]
fn fixed_shapes() {
    for (text, edges) in [
        ("complete:3", "01 02 12"),
        ("bipartite:1, 2", "01 02"),
        ("path:1", ""),
        ("path:4", "01 12 23"),
        ("cycle:4", "01 03 12 23"),
        ("star:4", "01 02 03"),
        ("binary-tree:6", "01 02 13 14 25"),
        ("grid:3,2", "01 03 12 14 25 34 45"),
        ("grid:1,3", "01 12"),
        ("hypercube:3", "01 02 04 13 15 23 26 37 45 46 57 67"),
        ("petersen:5,2", "01 04 05 12 16 23 27 34 38 49 57 58 68 69 79"),
        ("gnp:9,0", ""),
        ("gnp:9,1e-320", ""),
    ] {
        assert_eq!(listed(text, 0), edges);
    }
    assert!(matches!(graph("gnp:100000000,1", 0), Graph::Complete(100_000_000)));
    assert!(matches!(graph("gnp:10000,0.21", 0), Graph::Gnp(_)));
    // It has 10.5 million edges and, most likely, isolated vertices.
    assert!(matches!(graph("gnp:2100000,0.00000477", 0), Graph::Stored(_)));
    assert!(matches!(graph("gnp:1000000,1e-9", 0), Graph::Stored(_)));
}

#[test]
fn slips_are_explained() {
    for (text, words) in [
        ("complte:5", "did you mean complete:N?"),
        ("Path:5", "did you mean path:N?"),
        ("cycle", "did you mean cycle:N?"),
        ("wheel:5", "the generators are complete:N, "),
        ("K7", "the generators are complete:N, "),
        ("petersen", "did you mean petersen:N,K?"),
        ("petersen:6,3", "less than N/2"),
        ("hypercube:18446744073709551615", "the limit is 100,000,000"),
        ("grid:100000000,100000000", "the limit is 100,000,000"),
        ("gnp:100000000,0.0000001", "too many edges"),
        ("gnp:10", "write gnp:N,P"),
        ("random-tree:5,2,1", "write random-tree:N or random-tree:N,D"),
        ("gnp:10,1.5", "from 0 to 1"),
        ("gnp:10,NaN", "from 0 to 1"),
        ("cycle:2", "at least 3"),
        ("path:-1", "whole number"),
        ("path:0", "no vertices"),
        ("bipartite:0,3", "each side"),
        ("bipartite:1,18446744073709551615", "the limit is 100,000,000"),
        ("random-tree:100000001", "the limit is 100,000,000"),
        ("random-tree:3,1", "D of at least 2"),
        ("g6:", "ends before"),
        ("g6:EQ?", "single quotes"),
    ] {
        let message = Input::load(text, 0).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

/// Records name a generator and a seed, so a change here breaks every record made before it.
#[test]
fn samples_are_pinned() {
    let digest = |edges: &[Edge]| {
        edges
            .iter()
            .flat_map(|edge| edge.ends())
            .fold(0u64, |sum, v| sum.wrapping_mul(1_000_003) ^ u64::from(v))
    };
    let small = ["random-tree:8", "random-tree:8,3", "gnp:6,0.4"].map(|text| listed(text, 1));
    let large = ["random-tree:50000", "random-tree:50000,4", "gnp:50000,0.0001"]
        .map(|text| digest(graph(text, u64::MAX).to_stored().unwrap().edges()));
    let implicit: Vec<_> = graph("gnp:1000000,0.1", 1).neighbours(7).take(5).collect();
    assert_eq!(small, ["05 14 26 27 34 45 47", "03 12 16 23 47 57 67", "02 03 04 13 23 24 25 35"]);
    assert_eq!(large, [9494978196176152467, 10229318154415475994, 6260429969861838427]);
    assert_eq!(implicit, [10, 14, 26, 38, 39]);
}

#[test]
fn random_trees_are_trees_of_bounded_degree() {
    for n in (1..70).chain([127, 128, 129, 5000]) {
        for bound in [2, 3, 4, 9, 39, 10_000] {
            let degrees = tree_degrees(&graph(&format!("random-tree:{n},{bound}"), n));
            assert!(degrees.len() as u64 == n && degrees.iter().all(|&degree| degree <= bound));
        }
    }
}

#[test]
fn small_random_trees_are_uniform() {
    // Cayley's n^(n-2) trees; n!/2 paths; all but the 6 stars; all but those and 120 with a degree 4.
    let families = [("4", 16), ("6", 1296), ("5,2", 60), ("5,3", 120), ("6,4", 1290), ("6,3", 1170)];
    for (arguments, trees) in families {
        let (samples, mut counts) = (60_000, BTreeMap::new());
        for seed in 0..samples {
            *counts.entry(listed(&format!("random-tree:{arguments}"), seed as u64)).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), trees);
        assert_binomial(counts.into_values(), samples, 1.0 / trees as f64);
    }
}

#[test]
fn leaves_of_bounded_trees_follow_the_exact_law() {
    // With degrees at most 3, k branch vertices mean k + 2 leaves, and the trees number
    // n! (n-2)! / (k! (k+2)! (n-2-2k)! 2^k).
    let (n, samples) = (300, 20_000);
    let mut weights = vec![1.0];
    for k in 0..n / 2 - 1 {
        let middle = (n - 2 - 2 * k) as f64;
        weights.push(weights[k] * middle * (middle - 1.0) / (2 * (k + 1) * (k + 3)) as f64);
    }
    let mut counts = vec![0; weights.len()];
    for seed in 0..samples {
        let degrees = graph("random-tree:300,3", seed).to_stored().unwrap().degrees();
        counts[degrees.iter().filter(|&&degree| degree == 3).count()] += 1;
    }
    let scale = samples as f64 / weights.iter().sum::<f64>();
    for (count, weight) in counts.into_iter().zip(weights) {
        assert_typical(f64::from(count), weight * scale, weight * scale + 1.0);
    }
}

#[test]
fn stored_gnp_gives_each_pair_its_chance() {
    for p in [0.02, 0.5, 0.9] {
        let graphs: Vec<_> = (0..2000).map(|seed| graph(&format!("gnp:20,{p}"), seed)).collect();
        let all = Graph::Complete(20);
        let count = |[u, v]: [Vertex; 2]| graphs.iter().filter(|graph| graph.has_edge(u, v)).count();
        assert_binomial(all.edges().map(Edge::ends).map(count), graphs.len(), p);
        assert_binomial(graphs.iter().map(|graph| graph.edge_count().unwrap() as usize), 190, p);
    }
}

#[test]
fn hashed_gnp_shows_no_structure() {
    const N: usize = 400;
    // Consecutive vertices at both ends of the range, and vertices that differ only in high bits.
    for (seed, p, first, step) in [(0, 0.5, 0, 1), (1, 0.2, 99_000_000, 1), (2, 0.3, 0, 1 << 17)] {
        let matrix = |seed| -> Vec<Vec<bool>> {
            let (gnp, vertex) = (Gnp::new(100_000_000, p, seed), |i| first + step * i as Vertex);
            (0..N).map(|u| (0..N).map(|v| u != v && gnp.joins(vertex(u), vertex(v))).collect()).collect()
        };
        let (rows, next_seed) = (matrix(seed), matrix(seed + 1));
        let common = |a: &[bool], b: &[bool]| a.iter().zip(b).filter(|&(&x, &y)| x && y).count();
        assert_binomial(rows.iter().map(|row| common(row, row)), N - 1, p);
        assert_binomial(rows.chunks(2).map(|pair| common(&pair[0], &pair[1])), N - 2, p * p);
        assert_binomial(rows.iter().zip(&next_seed).map(|(a, b)| common(a, b)), N - 1, p * p);

        // Centred edges make triangles uncorrelated, so their sum shows any bias plainly.
        let centred = |u: usize, v: usize| f64::from(rows[u][v]) - p;
        let triples = (0..N).flat_map(|u| (0..u).flat_map(move |v| (0..v).map(move |w| (u, v, w))));
        let sum = triples.map(|(u, v, w)| centred(u, v) * centred(v, w) * centred(u, w)).sum();
        assert_typical(sum, 0.0, (N * (N - 1) * (N - 2) / 6) as f64 * (p * (1.0 - p)).powi(3));
    }
}
