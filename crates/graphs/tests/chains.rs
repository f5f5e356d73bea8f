//! Chains of cliques: the check against flawed chains, and the finders against the check.

use posgame_graphs::{Chain, Input, Links};

#[test]
fn dense_boards_have_chains() {
    for text in ["complete:14", "complete:45", "gnp:101,0.95", "gnp:1000,0.9", "gnp:10000,0.9"] {
        let graph = Input::generate(text, 1).unwrap().graph;
        let chain = Chain::find(&graph, Links::Ports, 1, 10_000_000_000, &mut |_| ()).expect(text);
        assert_eq!(chain.check(&graph, Links::Ports), Ok(()));
    }
}
