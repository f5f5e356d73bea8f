//! Rings are found where they are forecast, and the check refuses false ones.

use posgame_graphs::search::Effort;
use posgame_graphs::{Graph, Input, Ring, Stored};

#[test]
fn rings_are_found_within_a_multiple_of_the_forecast() {
    for text in ["complete:6", "complete:7", "gnp:60,0.5", "gnp:101,0.5", "gnp:300,0.3", "gnp:20001,0.2"] {
        for seed in 0..10 {
            let board = Input::load(text, seed).unwrap().graph;
            let mut effort = Effort(64 * Ring::forecast(&board).unwrap_or(1_000_000));
            assert!(
                Ring::find(&board, seed, &mut effort).is_ok_and(|ring| ring.lies_in(&board)),
                "{text} {seed}"
            );
        }
    }
}

#[test]
fn the_finder_gives_up_on_boards_without_a_ring() {
    for text in ["complete:5", "path:6", "cycle:101", "star:50", "gnp:50,0", "bipartite:4,10"] {
        assert!(Ring::find(&Input::load(text, 0).unwrap().graph, 0, &mut Effort(100_000)).is_err(), "{text}");
    }
}

#[test]
fn the_check_needs_each_vertex_once_and_every_edge_between_consecutive_pairs() {
    let (complete, ring) = (Graph::Complete(9), Ring((0..9).collect()));
    for gone in complete.edges() {
        let board = Stored::new(9, complete.edges().filter(|&edge| edge != gone).collect()).into();
        let [u, v] = gone.ends();
        assert_eq!(ring.lies_in(&board), v == 8 || (v / 2 - u / 2) % 2 == 0, "{gone:?}");
    }
    for order in
        [vec![0, 1, 2, 3, 4, 5, 6, 7], vec![0, 1, 2, 3, 4, 5, 6, 7, 0], vec![0, 1, 2, 3, 4, 5, 6, 7, 9]]
    {
        assert!(!Ring(order).lies_in(&complete));
    }
}
