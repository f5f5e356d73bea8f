//! What is written reads back as the same graph, and records rebuild it.

use posgame_graphs::{Description, Edge, Error, Format, Graph, Input};

fn load(text: &str) -> Input {
    Input::load(text, 3).unwrap()
}

fn read(text: &str) -> Input {
    Input::read("f", text.as_bytes()).unwrap()
}

fn write(input: &Input, format: Format) -> String {
    let mut bytes = Vec::new();
    format.write(&input.graph, &input.labels, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn contents(input: &Input) -> (usize, Vec<Edge>) {
    (input.graph.vertices(), input.graph.edges().collect())
}

fn samples() -> Vec<Input> {
    let generators = ["path:1", "gnp:5,0", "complete:7", "bipartite:2,3", "gnp:40,0.03", "random-tree:70,3"];
    let awkward =
        "# format: edges\nsource target\n\"a, b\" \"#<&>\"\n\"say \"\"x\"\"\" 1.0\n1 01\nc\n\"{}\" p\n";
    let files = [awkward, "-4 10\n7\n10 12", "p edge 3 1\ne 1 3", "# format: edges\nCx"];
    generators.map(load).into_iter().chain(files.map(read)).collect()
}

#[test]
fn every_format_reads_back() {
    for input in samples() {
        for format in Format::ALL {
            let back = read(&write(&input, format));
            assert_eq!((contents(&back), back.format), (contents(&input), Some(format)));
            assert!(back.labels == input.labels || ![Format::EdgeList, Format::GraphMl].contains(&format));
            assert_eq!(format.name().parse::<Format>().unwrap(), format);
        }
    }
}

#[test]
fn codes_agree_with_nauty_and_networkx() {
    for line in include_str!("data/nauty.txt").lines().skip(1) {
        let words: Vec<_> = line.split(' ').collect();
        for code in &words[..2] {
            let input = load(&format!("g6:{code}"));
            let edges: Vec<_> =
                input.graph.edges().map(|edge| input.labels.show_edge(edge).to_string()).collect();
            assert_eq!(edges, words[2..]);
            assert_eq!(
                [Format::Graph6, Format::Sparse6].map(|format| write(&input, format).trim().to_owned()),
                words[..2]
            );
        }
    }
}

#[test]
fn vertex_counts_take_one_four_or_eight_characters() {
    for (n, start) in
        [(62, ":}"), (63, ":~??~"), (258_047, ":~}~~"), (258_048, ":~~???~??"), (1_000_000, ":~~??BsH?")]
    {
        let path = load(&format!("path:{n}"));
        let code = write(&path, Format::Sparse6);
        assert!(code.starts_with(start));
        assert!(contents(&read(&code)) == contents(&path));
    }
}

#[test]
fn huge_output_is_refused_at_once() {
    let refused = |text, format: Format| {
        let Input { graph, labels, .. } = load(text);
        matches!(format.write(&graph, &labels, &mut [][..]), Err(Error::TooLarge { .. }))
    };
    assert!(refused("path:100000", Format::Graph6));
    for text in ["complete:100000000", "bipartite:20000,20000", "gnp:20000,0.9", "gnp:1000000,0.0001"] {
        assert!(Format::ALL.iter().all(|&format| refused(text, format)));
        assert!(matches!(load(text).graph.to_stored(), Err(Error::TooLarge { .. })));
    }
}

#[test]
fn storing_keeps_the_edges_and_copies_nothing() {
    for input in samples() {
        let stored = input.graph.to_stored().unwrap();
        match &input.graph {
            Graph::Stored(original) => assert!(std::sync::Arc::ptr_eq(original, &stored)),
            _ => assert_eq!(stored.edges(), contents(&input).1),
        }
    }
}

#[test]
fn descriptions_survive_json() {
    let json = |input: &Input| serde_json::to_string(&input.description).unwrap();
    for input in samples() {
        let back = serde_json::from_str::<Description>(&json(&input)).unwrap().build().unwrap();
        assert_eq!((contents(&back), &back.labels), (contents(&input), &input.labels));
        assert_eq!(back.description, input.description);
    }
    assert_eq!(json(&load("path:3")), r#"{"generator":"path:3"}"#);
    assert_eq!(json(&load("gnp:3,0.5")), r#"{"generator":"gnp:3,0.5","seed":"3"}"#);
    assert_eq!(json(&read("2 1\n3")), r#"{"file":"f","vertices":3,"edges":[[0,1]],"labels":["1","2","3"]}"#);
}

#[test]
fn descriptions_are_not_trusted() {
    for (json, words) in [
        (r#"{}"#, "either"),
        (r#"{"file": "Cargo.toml"}"#, "either"),
        (r#"{"generator": "path:2", "vertices": 2, "edges": []}"#, "either"),
        (r#"{"generator": "Cargo.toml"}"#, "no such generator"),
        (r#"{"generator": "-"}"#, "no such generator"),
        (r#"{"generator": "random-tree:5"}"#, "seed"),
        (r#"{"generator": "random-tree:5", "seed": "-1"}"#, "seed"),
        (r#"{"vertices": 0, "edges": []}"#, "no vertices"),
        (r#"{"vertices": 100000001, "edges": []}"#, "limit"),
        (r#"{"vertices": 2, "edges": [[1, 1]]}"#, "loop"),
        (r#"{"vertices": 2, "edges": [[2, 1]]}"#, "not a vertex"),
        (r#"{"vertices": 2, "edges": [[0, 1], [1, 0]]}"#, "twice"),
        (r#"{"vertices": 2, "edges": [], "labels": ["a"]}"#, "2 vertices but 1"),
        (r#"{"vertices": 2, "edges": [], "labels": ["a", "a"]}"#, "two vertices"),
        (r#"{"vertices": 1, "edges": [], "labels": ["a\nb"]}"#, "control"),
    ] {
        let message = serde_json::from_str::<Description>(json).unwrap().build().unwrap_err().to_string();
        assert!(message.contains(words), "{json}: {message}");
    }
}
