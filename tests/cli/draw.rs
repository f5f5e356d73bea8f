//! `posgame draw`.

use std::collections::BTreeMap;

use quick_xml::events::Event;
use serde_json::json;

use crate::Desk;

/// The number of shapes of each class in a well-formed SVG, and its texts with their classes.
fn read(svg: &str) -> (BTreeMap<String, usize>, Vec<(String, String)>) {
    let (mut reader, mut shapes, mut texts) = (quick_xml::Reader::from_str(svg), BTreeMap::new(), Vec::new());
    let mut class = String::new();
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) => {
                let source = &svg[..reader.buffer_position() as usize];
                let source = &source[source.rfind('<').unwrap()..];
                if let Some(rest) = source.strip_prefix("<g class=\"") {
                    class = rest.split('"').next().unwrap().into();
                } else if source.starts_with("<text ") {
                    let span = reader.read_to_end(tag.name()).unwrap();
                    let text = quick_xml::escape::unescape(&svg[span.start as usize..span.end as usize]);
                    texts.push((class.clone(), text.unwrap().into_owned()));
                } else {
                    assert!(source.starts_with("<svg "), "{source}");
                }
            }
            Event::Empty(_) => *shapes.entry(class.clone()).or_default() += 1,
            Event::Eof => return (shapes, texts),
            _ => {}
        }
    }
}

fn numbers(texts: &[(String, String)], class: &str) -> Vec<usize> {
    texts.iter().filter(|text| text.0 == class).map(|text| text.1.parse().unwrap()).collect()
}

#[test]
fn every_claim_is_numbered_for_its_owner_on_every_kind_of_board() {
    let desk = Desk::new();
    desk.write("fano.sets", "1 2 3\n1 4 5\n1 6 7\n2 4 6\n2 5 7\n3 4 7\n3 5 6\n");
    desk.write("line.pg", "#times\nt1 t2 t3\n#blackturns\nt1 t3\n#positions\np q r\n#edges\ns p\np q\nq t\np r\nr t\n#source\ns\n#target\nt\n");
    for game in [
        "--board complete:9 --goal hamilton-cycle --bias 2:1",
        "--board bipartite:4,5 --goal perfect-matching",
        "--board gnp:30,0.15 --goal clique:3",
        "--board random-tree:40 --goal domination",
        "--board complete:1 --goal connected",
        "--board complete:6 --goal clique:3 --rules waiter-client --bias 1:2",
        "--board complete:6 --goal clique:3 --rules client-waiter --bias 1:2",
        "--board complete:6 --goal clique:3 --rules monotone-avoider-enforcer",
        "sim",
        "hex:4,6",
        "cube:3,4",
        "boxes:2,9,3",
        "fano.sets",
        "line.pg",
    ] {
        let steps =
            desk.json(&format!("play {game} --maker random --breaker random --explain --record r.json"), 0);
        let plies = |sides: [&str; 4]| -> Vec<usize> {
            let own = steps["explain"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|step| sides.iter().any(|side| step["side"] == *side));
            own.map(|step| step["ply"].as_u64().unwrap() as usize).collect()
        };
        let (_, texts) = read(&desk.run("draw r.json").says(0, "</svg>").out);
        assert_eq!(numbers(&texts, "maker-number"), plies(["maker", "red", "avoider", "client"]), "{game}");
        assert_eq!(
            numbers(&texts, "breaker-number"),
            plies(["breaker", "blue", "enforcer", "waiter"]),
            "{game}"
        );
        let tikz = desk.run("draw r.json --format tikz").out;
        assert_eq!(tikz.matches("\\node[").count(), texts.len(), "{game}");
    }
}

#[test]
fn the_witness_is_marked_once_it_is_whole_and_the_target_fills_in() {
    let desk = Desk::new();
    desk.json("play --board complete:31 --goal copy:binary-tree:15 --record r.json", 0);
    let shapes = |line: &str| read(&desk.run(line).says(0, "</svg>").out).0;
    // The key has one more of each.
    assert_eq!(shapes("draw r.json")["witness"], 14 + 1);
    assert_eq!(shapes("draw r.json:27").get("witness"), None);
    let target = shapes("draw r.json:10 --show target");
    assert_eq!((target["maker"], target["pending"]), (5 + 1, 9 + 1));
}

#[test]
fn a_chain_is_drawn_clique_by_clique() {
    let desk = Desk::new();
    let result =
        desk.json("play --board gnp:56,0.95 --goal perfect-matching --rules strong --record r.json", 0);
    let cliques = result["cliques"].as_u64().unwrap() as usize;
    assert_eq!(read(&desk.run("draw r.json:0 --explain").out).0["inactive"], cliques);
    assert_eq!(read(&desk.run("draw r.json --explain").out).0["safe"], cliques);
}

#[test]
fn both_sides_waste_moves_in_games_for_trees_paths_and_cycles() {
    let desk = Desk::new();
    for (game, claims, expected) in [
        // He takes a chord of her path. She then has a third edge at 1.
        ("hamilton-path", "0-1 4-5 1-2 0-2 1-3 2-3", [&[5][..], &[4]]),
        ("copy:star:4", "0-1 4-5 1-2 0-2 2-3 1-3 3-4", [&[7], &[4, 6]]),
        ("connected --rules strong", "0-1 3-4 1-2 4-5 0-2 3-5", [&[5], &[6]]),
        // The edge that closes a Hamilton cycle is no waste, nor is its block.
        ("hamilton-cycle", "0-1 2-4 1-2 3-5 2-3 0-4 3-4 1-4 4-5 0-5", [&[], &[8]]),
        ("hamilton-cycle", "0-1 2-4 1-2 3-5 2-3 0-4 3-4 1-4 4-5 0-2 0-5", [&[], &[8, 10]]),
    ] {
        let line =
            format!("draw --board complete:6 --goal {game} --first maker --show curves --claims {claims}");
        let svg = desk.run(&line).says(0, ">Plainly wasted moves<").out.clone();
        let rises = ["maker", "breaker"].map(|side| {
            let curve = svg.split(&format!("<g class=\"{side}\"")).nth(1).unwrap();
            let points = curve.split("points=\"").nth(1).unwrap().split('"').next().unwrap();
            let heights = Vec::from_iter(points.split(' ').map(|point| point.split_once(',').unwrap().1));
            Vec::from_iter((1..heights.len()).filter(|&ply| heights[ply] != heights[ply - 1]))
        });
        assert_eq!(rises, expected, "{line}");
    }
}

#[test]
fn labels_stay_text() {
    let desk = Desk::new();
    let labels = ["<script>x</script>", r"\input{x}", "a&b_%#$^~\"'", "]]><!--"];
    let board =
        json!({"file": "\"><\\x\n", "vertices": 4, "edges": [[0, 1], [1, 2], [2, 3]], "labels": labels});
    let game = json!({"board": board, "goal": "connected", "rules": "maker-breaker", "bias": [1, 1], "first": "maker"});
    desk.write("r.json", json!({"format": "posgame-record-1", "game": game, "winner": "unfinished", "moves": 1, "claims": [[0, 1]]}));
    let (_, texts) = read(&desk.run("draw r.json").says(0, "</svg>").out);
    assert_eq!(Vec::from_iter(texts.iter().filter(|text| text.0 == "label").map(|text| &text.1)), labels);
    desk.run("draw r.json --output r.tex").says(0, "");
    let tikz = desk.read("r.tex");
    assert!(
        tikz.contains(r"\texttt{\symbol{92}}input\texttt{\symbol{123}}x") && tikz.contains(r"a\&b\_\%\#")
    );
    assert!(!tikz.contains(r"\input") && !tikz.contains(r"\x"), "{tikz}");
}

#[test]
fn a_position_is_typed_and_a_large_play_becomes_curves() {
    let desk = Desk::new();
    let (shapes, texts) = read(&desk.run("draw tic-tac-toe --claims a1 a2 b1 b2 c1").out);
    assert_eq!((numbers(&texts, "maker-number"), shapes["witness-cell"]), (vec![1, 3, 5], 3 + 1));
    desk.json("play --board complete:3000 --goal copy:binary-tree:3000 --record r.json", 0);
    desk.run("draw r.json").says(0, ">GROW<").says(0, ">MATCH<");
    desk.run("draw r.json --show board").says(2, "at most 2,000 vertices");
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let desk = Desk::new();
    desk.json("play tic-tac-toe --record r.json", 0);
    desk.write("false.json", desk.read("r.json").replace("\"draw\"", "\"red\""));
    for (line, complaint) in [
        ("false.json", "the record is invalid"),
        ("r.json:99", "the play ends after claim"),
        ("r.json --show target", "only a copy: goal"),
        ("r.json --output r.png", ".png is neither"),
        ("missing.json", "cannot read missing.json"),
        ("tic-tac-toe --claims a1 a1", "a1 is already Red's"),
        ("tic-tac-toe --claims a1 a2 b1 b2 c1 c2", "over after claim 5"),
    ] {
        desk.run(&format!("draw {line}")).says(2, complaint);
    }
}

#[test]
fn a_dense_board_shows_the_edges_that_it_lacks() {
    let desk = Desk::new();
    let pairs = (0..30).flat_map(|v| (0..v).map(move |u| (u, v)));
    let edges = pairs.filter(|&(u, v)| v > 7 || u + 1 < v).map(|(u, v)| format!("{u} {v}\n"));
    desk.write("dense.txt", edges.collect::<String>());
    desk.json("play --board dense.txt --goal perfect-matching --record r.json", 0);
    let (shapes, texts) = read(&desk.run("draw r.json").says(0, "</svg>").out);
    // Seven edges, and one stroke in the key.
    assert_eq!(shapes["missing"], 8);
    assert!(texts.iter().any(|(_, text)| text == "not an edge"));
}

#[test]
fn a_figure_is_fitted_into_a_paper() {
    let desk = Desk::new();
    let line = "draw --board complete:6 --goal clique:3 --claims 0-1 --no-legend --no-labels --width 160";
    let (_, texts) = read(&desk.run(line).says(0, r#"width="160pt""#).out);
    assert_eq!(texts, [("breaker-number".into(), "1".into())]);
    let (shapes, texts) = read(&desk.run("draw --board cycle:7").out);
    assert_eq!((shapes["edge"], shapes["vertex"], texts.len()), (7, 7, 7));
    desk.run("draw --board complete:500").says(2, "20,000 edges");
}
