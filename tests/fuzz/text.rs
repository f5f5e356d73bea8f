//! Words and text files. What is read must survive being written and read again.

use std::io::{Cursor, Read, Write};

use posgame::game::{GameDescription, Goal, GoalDescription, NamedGame, Overrides, Referee, Side};
use posgame::graphs::{Code, Format, Input, Stream};

use crate::fuzz;
use crate::mutate::{self, Text, is_costly};

const EDGE_LISTS: [&str; 8] = [
    "1 2\n2 3\n3 4\n4 1\n1 3\n7\n",
    "source,target,weight\r\nOslo,New York,5.9\r\nNew York,\"Rome, \"\"Italy\"\"\",6.9\r\nLima\r\n",
    "My graph\nnode1;node2\nv1;v2\nv2;v10\nv10;v1\n",
    "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {'weight': 2} # a note\n",
    "# format: edges\n07 7\n\"a b\" é\n-1 3.0\n",
    "u\tv\n0.0\t1.0\n1.0\t2.0\n2.0\t0.0\n",
    "a b 1\nb c 2\nc a 0.5\n",
    "station_north_1 station_north_2\nstation_north_2 station_northeast_1\nstation_northeast_1 station_north_1\n",
];
const CODES: [&str; 6] =
    ["DQw\n", ">>graph6<<IheA@GUAo\n", ":An\n", ":Fa@x^\n", ":~?@?_OWM\n", ">>sparse6<<:Cci\n"];
const DIMACS: [&str; 2] = ["c a note\np edge 4 3\ne 1 2\ne 2 3\nn 1 5\ne 3 4\n", "p td 3 2\n1 2\n3 2\n"];
const GRAPHML: [&str; 2] = [
    "<?xml version=\"1.0\"?>\n<graphml>\n<key id=\"d\"/>\n<graph>\n<node id=\"a&amp;b\"/>\n<node id=\"2\">\n\
     <data><graph/></data></node>\n<node id='c'/>\n<edge source=\"a&amp;b\" target=\"2\"/>\n</graph>\n</graphml>\n",
    "<g:graphml><g:graph>\n<edge source='1' target='0'/>\n<node id='0'/>\n<node id='1'/>\n</g:graph></g:graphml>",
];
const SETS: [&str; 6] = [
    "1 2 3\n1 4 5\n2 4 6\n3 5 6\n",
    "# a game\nL1 = {a1, b1}\nL2: {a1, a2}\n",
    "[[1, 2, 10],\n [2, 3]]",
    "\"New York\"\tOslo\n'(0,1)'\tOslo % a note\n",
    "{1}, {2, 3}\n4|5;1\n",
    "“a b”, c\nc, ‘d’\n",
];
const PG: [&str; 3] = [
    "#version\n1.0\n#times\nt1 t2 t3\n#blackturns\nt1 t3\n#positions\na b c d\n#blackinitials\nd\n#blackwins\na b\na c\n\
     #whitewins\nb c\n",
    "#times\n1 2\n#blackturns\n2\n#positions\np q r\n#whiteinitials\n#neighbours\nq p r\n#startboarder\np\n#endboarder\nr\n",
    "#times\n1\n#blackturns\n1\n#positions\np q\n#edges\nS p\np q\nq T\n#source\nS\n#target\nT\n#distances\nq 1 0\n\
     #unreachablepairs\np q\n",
];

#[test]
fn edge_lists() {
    fuzz(20_000, |random| mutate::text(&EDGE_LISTS, random), graph_file);
}

#[test]
fn graph6_and_sparse6() {
    fuzz(10_000, |random| mutate::text(&CODES, random), graph_file);
}

#[test]
fn dimacs() {
    fuzz(10_000, |random| mutate::text(&DIMACS, random), graph_file);
}

#[test]
fn graphml() {
    fuzz(10_000, |random| mutate::text(&GRAPHML, random), graph_file);
}

fn graph_file(text: &Text) -> bool {
    Input::read("g", &text.0[..]).inspect(survives_every_format).is_ok()
}

fn survives_every_format(input @ Input { graph, labels, .. }: &Input) {
    if graph.vertices() > 200 {
        return;
    }
    let is_same =
        |again: &Input| again.graph.vertices() == graph.vertices() && again.graph.edges().eq(graph.edges());
    for format in Format::ALL {
        let mut written = Vec::new();
        format.write(graph, labels, &mut written).unwrap();
        let again = Input::read("g", &written[..]).unwrap_or_else(|error| panic!("{format}: {error}"));
        let keeps_labels = matches!(format, Format::EdgeList | Format::GraphMl);
        assert!(is_same(&again) && (!keeps_labels || again.labels == *labels), "{format}");
    }
    let again: Input = serde_json::from_value(serde_json::json!(input)).unwrap();
    assert!(is_same(&again) && again.labels == *labels);
}

#[test]
fn graph_words() {
    let words = "complete:5 bipartite:2,3 gnp:9,0.5 path:4 cycle:5 star:4 binary-tree:7 random-tree:8 random-tree:9,3 \
                 grid:3,4 hypercube:3 petersen:5,2 g6:DQw g6::Fa@x^";
    let words = Vec::from_iter(words.split(' '));
    fuzz(
        10_000,
        move |random| mutate::text(&words, random).lossy(),
        |word| !is_costly(word) && Input::generate(word, 1).inspect(survives_every_format).is_ok(),
    );
}

#[test]
fn goal_words() {
    let words = "perfect-matching hamilton-cycle hamilton-path:1 hamilton-path:0,3 copy:path:4 copy:g6:CF clique:3 \
                 connected k-connected:2 min-degree:2 domination total-domination";
    let words = Vec::from_iter(words.split(' '));
    let game = |word: &str| {
        let board = Input::generate("complete:5", 0).unwrap();
        let goal = GoalDescription::parse(word, &board, |target| Input::generate(target, 0)).ok()?;
        NamedGame::new(board, goal, Overrides::default().or_default()).ok()
    };
    fuzz(
        10_000,
        move |random| mutate::text(&words, random).lossy(),
        move |word| !is_costly(word) && game(word).inspect(survives_a_record).is_some(),
    );
}

#[test]
fn classic_words() {
    let words = "tic-tac-toe cube:2,2 mnk:4,3,3 polyomino:tippy,3,4,torus polyomino:xx/.x,3 hex:3,2 sim box:3,2 boxes:1,2";
    let words = Vec::from_iter(words.split(' '));
    let is_deep = |word: &str| {
        word.starts_with("cube") && word.rsplit(',').next().is_some_and(|d| d.trim() > "3" || d.len() > 1)
    };
    fuzz(
        10_000,
        move |random| mutate::text(&words, random).lossy(),
        move |word| {
            !is_costly(word) && !is_deep(word) && NamedGame::classic(word).inspect(survives_a_record).is_ok()
        },
    );
}

/// The game comes back from its JSON, and can be played to its end.
fn survives_a_record(named: &NamedGame) {
    let description: GameDescription =
        serde_json::from_value(serde_json::json!(named.description())).unwrap();
    assert_eq!(description.build().unwrap(), *named);
    let mut referee = Referee::new(named.game().clone());
    _ = named.game().elements().try_for_each(|element| referee.claim(element));
    referee.judge();
    assert!(referee.outcome().is_some());
    named.layout();
}

#[test]
fn sets_files() {
    fuzz(
        20_000,
        |random| mutate::text(&SETS, random).lossy(),
        |text| {
            let Ok(named) = NamedGame::read("g.sets", text, Overrides::default()) else { return false };
            survives_a_record(&named);
            let (Goal::Sets(hypergraph), labels) = (&named.game().goal, &named.board().labels) else {
                unreachable!()
            };
            let line = |set: &Vec<_>| {
                format!(
                    "{{{}}}\n",
                    Vec::from_iter(set.iter().map(|&v| format!("“{}”", labels.show(v)))).join(", ")
                )
            };
            let tidy = String::from_iter(hypergraph.sets(Side::Maker).iter().map(line));
            if tidy.matches('”').count() == hypergraph.sets(Side::Maker).concat().len() {
                assert_eq!(NamedGame::read("g.sets", &tidy, Overrides::default()).unwrap(), named);
            }
            true
        },
    );
}

#[test]
fn pg_files() {
    fuzz(
        10_000,
        |random| mutate::text(&PG, random).lossy(),
        |text| NamedGame::read("g.pg", text, Overrides::default()).inspect(survives_a_record).is_ok(),
    );
}

/// The codes do not depend on how the bytes arrive, and those without a fault are graphs.
#[test]
fn streams() {
    let lists = [CODES.concat(), "Bw\r\n\r\n# a note\r\ncycle:5\r\ng6:C~".into()];
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(lists[0].as_bytes()).unwrap();
    let utf16 = format!("\u{feff}{}", lists[1]).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let samples = [lists[0].clone().into(), lists[1].clone().into(), packed.finish().unwrap(), utf16];
    fn codes(reader: impl Read + Send + 'static) -> Option<Vec<Code>> {
        Some(Stream::new("list", reader).ok()?.collect::<Result<Vec<_>, _>>().ok()?.concat())
    }
    fuzz(
        3_000,
        move |random| mutate::text(&samples, random),
        |Text(bytes)| {
            let (whole, (head, tail)) = (codes(Cursor::new(bytes.clone())), bytes.split_at(bytes.len() / 2));
            assert_eq!(whole, codes(Cursor::new(head.to_vec()).chain(Cursor::new(tail.to_vec()))));
            let is_sound = |text: &&String| !is_costly(text) && Code::fault(text).is_none();
            for text in whole.iter().flatten().map(|code| &code.text).filter(is_sound) {
                let graph = Input::generate(&format!("{}{text}", Code::prefix(text)), 0).unwrap().graph;
                assert!(Code::vertices(text).is_none_or(|vertices| vertices == graph.vertices() as u64));
            }
            whole.is_some()
        },
    );
}
