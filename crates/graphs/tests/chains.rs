//! Chains of cliques: the check against flawed chains, and the finders against the check.

use std::collections::BTreeSet;

use posgame_graphs::{BadChain, Chain, Edge, Gnp, Graph, Input, Links, Stored, Vertex};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

type Boards = Vec<Vec<Vertex>>;

const PLENTY: u64 = 10_000_000_000;

fn generated(text: &str, seed: u64) -> Graph {
    Input::generate(text, seed).unwrap().graph
}

fn find(graph: &Graph, links: Links, seed: u64) -> Option<Chain> {
    Chain::find(graph, links, seed, PLENTY, &mut |_| true)
}

fn consecutive(sizes: &[usize]) -> Boards {
    let mut vertices = 0..;
    sizes.iter().map(|&size| vertices.by_ref().take(size).collect()).collect()
}

/// The edges that these boards need, straight from the definition.
fn needed(boards: &Boards, links: Links) -> BTreeSet<Edge> {
    let mut edges = BTreeSet::new();
    for (i, board) in boards.iter().enumerate() {
        let linked = if links == Links::Full { usize::MAX } else { 3 };
        let next = boards.get(i + 1).into_iter().flatten().take(linked);
        for &v in board.iter().chain(next) {
            edges.extend(board.iter().filter(|&&u| u != v).map(|&u| Edge::new(u, v)));
        }
    }
    edges
}

fn stored(n: usize, edges: impl IntoIterator<Item = Edge>) -> Graph {
    Stored::new(n, edges.into_iter().collect()).into()
}

/// Shuffled boards of these sizes, with their edges and up to `strays` more.
fn planted(sizes: &[usize], links: Links, strays: usize, rng: &mut Pcg64Mcg) -> Graph {
    let n = sizes.iter().sum();
    let mut names: Vec<_> = (0..n as Vertex).collect();
    names.shuffle(rng);
    let rename = |board: Vec<Vertex>| board.into_iter().map(|v| names[v as usize]).collect();
    let mut edges = needed(&consecutive(sizes).into_iter().map(rename).collect(), links);
    let pairs = (0..strays).map(|_| [0; 2].map(|_| rng.random_range(0..n as Vertex)));
    edges.extend(pairs.filter(|[u, v]| u != v).map(Edge::from));
    stored(n, edges)
}

/// Finds a chain and confirms it without the library's check.
fn assert_found(graph: &Graph, links: Links, seed: u64, name: &str) {
    let chain =
        find(graph, links, seed).unwrap_or_else(|| panic!("no chain in {name}, {links:?}, seed {seed}"));
    let boards: Boards = chain.boards().map(<[Vertex]>::to_vec).collect();
    let mut vertices = boards.concat();
    vertices.sort_unstable();
    assert!(vertices.into_iter().eq(0..graph.vertices() as Vertex));
    assert!(boards.iter().all(|board| board.len() >= 14));
    assert!(boards.iter().rev().skip(1).all(|board| board.len() % 2 == 0));
    assert!(needed(&boards, links).iter().map(|edge| edge.ends()).all(|[u, v]| graph.has_edge(u, v)));
}

#[test]
fn the_check_needs_every_edge_of_the_definition_and_no_other() {
    let boards = consecutive(&[14, 16, 15]);
    let chain = Chain::from_boards(boards.clone());
    for links in [Links::Ports, Links::Full] {
        let edges = needed(&boards, links);
        assert_eq!(chain.check(&stored(45, edges.clone()), links), Ok(()));
        for &lost in &edges {
            let [u, v] = lost.ends();
            let board = boards.iter().position(|board| board.contains(&v)).unwrap();
            let fault = match boards[board].contains(&u) {
                true => BadChain::NoClique { board, u, v },
                false => BadChain::NoLink { board, u: v, v: u },
            };
            let graph = stored(45, edges.iter().copied().filter(|&edge| edge != lost));
            assert_eq!(chain.check(&graph, links), Err(fault));
        }
    }
}

#[test]
fn the_check_names_the_fault_in_a_partition() {
    let fault = |n, boards| Chain::from_boards(boards).check(&Graph::Complete(n), Links::Ports).unwrap_err();
    let with = |vertex| {
        let mut boards = consecutive(&[14, 14]);
        boards[1][5] = vertex;
        boards
    };
    assert_eq!(fault(28, vec![]), BadChain::Empty);
    assert_eq!(fault(28, consecutive(&[14, 0, 14])), BadChain::Small { board: 1, size: 0 });
    assert_eq!(fault(27, consecutive(&[14, 13])), BadChain::Small { board: 1, size: 13 });
    assert_eq!(fault(30, consecutive(&[15, 15])), BadChain::Odd { board: 0, size: 15 });
    assert_eq!(fault(29, consecutive(&[14, 14])), BadChain::Missing { vertex: 28 });
    assert_eq!(fault(28, with(2)), BadChain::Repeated { board: 1, vertex: 2 });
    for vertex in [28, Vertex::MAX] {
        assert_eq!(fault(28, with(vertex)), BadChain::Unknown { board: 1, vertex });
    }
}

#[test]
fn a_huge_board_is_judged_at_once() {
    let n = 1_000_000;
    let chain = Chain::from_boards(consecutive(&[n]));
    assert_eq!(chain.check(&Graph::Complete(n), Links::Full), Ok(()));
    let almost_complete = Graph::Gnp(Gnp::new(n, 1.0 - 1e-15, 0));
    assert!(matches!(chain.check(&almost_complete, Links::Ports), Err(BadChain::TooLarge { .. })));
}

#[test]
fn a_chain_is_a_list_of_lists_in_json() {
    let chain: Chain = serde_json::from_str("[[3,1],[],[2]]").unwrap();
    assert_eq!((chain.len(), chain.board(0), chain.board(2)), (3, &[3, 1][..], &[2][..]));
    assert_eq!(serde_json::to_string(&chain).unwrap(), "[[3,1],[],[2]]");
}

#[test]
fn every_size_has_a_layout() {
    for links in [Links::Ports, Links::Full] {
        for n in 14..130 {
            assert_found(&Graph::Complete(n), links, 0, "K_n");
            assert_found(&Graph::Gnp(Gnp::new(n, 1.0 - 1e-9, 0)), links, 0, "a hashed K_n");
        }
        for n in 56..130 {
            assert_found(&generated(&format!("gnp:{n},0.995"), 1), links, 0, &format!("{n} vertices"));
        }
    }
}

#[test]
fn dense_random_graphs_have_chains() {
    let ports =
        ["gnp:61,0.92", "gnp:101,0.85", "gnp:200,0.8", "gnp:1000,0.76", "gnp:1001,0.73", "gnp:10007,0.64"];
    let full = ["gnp:101,0.96", "gnp:200,0.92", "gnp:1000,0.89", "gnp:10007,0.85"];
    for (links, texts) in [(Links::Ports, &ports[..]), (Links::Full, &full)] {
        for (text, seed) in texts.iter().flat_map(|text| (0..3).map(move |seed| (text, seed))) {
            assert_found(&generated(text, seed), links, seed, text);
        }
    }
}

#[test]
fn planted_chains_are_found() {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    for seed in 0..300 {
        let (boards, largest) = (rng.random_range(2..12), [7, 8, 20][seed as usize % 3]);
        let mut sizes: Vec<usize> = (0..boards).map(|_| 2 * rng.random_range(7..=largest)).collect();
        sizes[boards - 1] += rng.random_range(0..2);
        let strays = rng.random_range(0..2) * rng.random_range(0..5 * boards);
        let name = format!("{sizes:?} with {strays} strays");
        assert_found(&planted(&sizes, Links::Ports, strays, rng), Links::Ports, seed, &name);
        let full = planted(&sizes, Links::Full, strays, rng);
        assert_found(&full, Links::Full, seed, &name);
        assert_found(&full, Links::Ports, seed, &name);
    }
    assert_found(&planted(&[14; 500], Links::Ports, 100_000, rng), Links::Ports, 0, "more strays than edges");
    assert_found(&planted(&[200; 3], Links::Full, 0, rng), Links::Full, 0, "three large boards");
}

#[test]
fn powers_of_cycles_have_chains() {
    for (n, links, power) in [(1400, Links::Ports, 16), (1001, Links::Ports, 25), (1001, Links::Full, 40)] {
        let edges = (0..n).flat_map(|u| (1..=power).map(move |step| Edge::new(u, (u + step) % n)));
        assert_found(&stored(n as usize, edges), links, 0, &format!("the power {power} of C_{n}"));
    }
}

#[test]
fn hopeless_graphs_are_refused_without_a_search() {
    let texts = ["complete:13", "bipartite:50,50", "path:100", "gnp:300,0.3", "gnp:1000000,0.3", "gnp:50,0"];
    for text in texts {
        let graph = generated(text, 0);
        assert_eq!(Chain::estimate(&graph, Links::Ports), None, "{text}");
        assert_eq!(Chain::find(&graph, Links::Ports, 0, u64::MAX, &mut |_| true), None, "{text}");
    }
}

#[test]
fn a_search_for_no_chain_ends() {
    // Dense, but with a vertex of too low a degree for any board that is linked to another.
    let dense = Graph::Complete(100).to_stored().unwrap();
    let edges = dense.edges().iter().copied().filter(|edge| !edge.touches(0) || edge.other(0) < 20);
    assert_eq!(Chain::find(&stored(100, edges), Links::Full, 0, 30_000_000, &mut |_| true), None);
    // Two chains that are not linked.
    let boards = consecutive(&[14; 6]);
    let halves = boards.chunks(3).flat_map(|half| needed(&half.to_vec(), Links::Ports));
    assert_eq!(find(&stored(84, halves), Links::Ports, 0), None);
}

#[test]
fn effort_decides_only_whether_the_chain_is_reached() {
    let graph = generated("gnp:20000,0.63", 1);
    let estimate = Chain::estimate(&graph, Links::Ports).unwrap();
    let mut shares = Vec::new();
    let chain = Chain::find(&graph, Links::Ports, 5, 4 * estimate, &mut |share| {
        shares.push(share);
        true
    });
    assert!(chain.is_some() && chain == find(&graph, Links::Ports, 5));
    assert!(shares.len() > 1 && shares.is_sorted() && shares.iter().all(|share| (0.0..=1.0).contains(share)));
    assert_eq!(Chain::find(&graph, Links::Ports, 5, u64::MAX, &mut |_| false), None);
    assert_eq!(Chain::find(&graph, Links::Ports, 5, estimate / 10, &mut |_| true), None);
}
