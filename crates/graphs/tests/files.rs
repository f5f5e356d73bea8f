//! Files as people save them give the same graph, and broken or ambiguous ones give none.

use posgame_graphs::{Format, Graph, Input};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// The vertex count and the labelled edges, or the error.
fn read(bytes: impl AsRef<[u8]>) -> String {
    match Input::read("f", bytes.as_ref()) {
        Ok(Input { graph, labels, .. }) => {
            let edges: Vec<_> = graph.edges().map(|edge| labels.show_edge(edge).to_string()).collect();
            format!("{}: {}", graph.vertices(), edges.join(" "))
        }
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn assert_reads(texts: &[&str], expected: &str) {
    let wrong: Vec<_> =
        texts.iter().map(|text| (text, read(text))).filter(|(_, got)| got != expected).collect();
    assert!(wrong.is_empty(), "expected {expected}, but {wrong:#?}");
}

/// Each text must fail on its line, with these words in the message.
#[track_caller]
fn assert_refused(cases: &[(&str, usize, &str)]) {
    let fits = |&(text, line, words): &(&str, usize, &str)| {
        read(text).starts_with(&format!("f, line {line}: ")) && read(text).contains(words)
    };
    let wrong: Vec<_> = cases.iter().filter(|case| !fits(case)).map(|case| (case, read(case.0))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const PAW: &str = "4: 1-2 1-3 2-3 3-4";

const PAW_FILES: &[&str] = &[
    "1 2\n1 3\n2 3\n3 4",
    "3 4\n3 2\n2 1\n1 3\n",
    "\u{feff}1 2\r\n1 3\r\n2 3\r\n3 4\r\n\x1a",
    "1 2\r1 3\r2 3\r3 4\r",
    "# paw\n% four edges\n\n  1   2  # first\n1\t3\n// more\n2\u{a0}3\n3 4 \n\n",
    "1,2\n1, 3\n2 ,3 # note\n3,4,\n,\n",
    "sep=;\n1;2\n1;3\n2;3\n3;4\n",
    "1 2;\n1 3;\n2 3;\n3 4;\n",
    "source,target\n1,2\n1,3\n2,3\n3,4\n",
    "u v\n1 2\n1 3\n2 3\n3 4\n",
    "sep=,\nPaw\nnote,v,u\nred,1,2\n,1,3\n,2,3\n,3,4\n",
    "Von;Nach\n1;2\n1;3\n2;3\n3;4\n",
    "The paw,\n\nNode 1,Node 2\n1,2\n1,3\n2,3\n3,4\n",
    "\"from\"\t\"to\"\n\"1\"\t\"2\"\n\"1\"\t\"3\"\n\"2\"\t\"3\"\n\"3\"\t\"4\"\n",
    ",weight,Target,Source\n0,7,2,1\n1,8,3,1\n2,9,3,2\n3,5,4,3\n",
    "1 2\n2 1\n1 3\n3 1\n2 3\n3 2\n3 4\n4 3\n1 2\n",
    "1 2 {}\n1 3 {}\n2 3 {'weight': 2, 'colour': 'red'}\n3 4 {}\n",
    "1,2,{'a': 1, 'b': 2}\n1,3,{}\n2,3,{}\n3,4,{}\n",
    "1 2 0.5\n1 3 7\n2 3 1e3\n3 4 -2\n",
    "1 2 9\n1 3 8\n2 3 7\n3 4 6\n",
    "1;2;0,5\n1;3;1,5\n2;3;2\n3;4;3\n",
    "1.0,2.0\n1.000000000000000000e+00,3\n2,+3\n3,4.0\n",
    "1\n2\n3\n4\n1 2\n1 3\n2 3\n3 4\n",
    "c paw\np edge 4 4\ne 1 2\nc more\ne 1 3\nn 1 5\ne 2 3\ne 4 3\n",
    "p col 4 8\r\ne 1 2\r\ne 2 1\r\ne 1 3\r\ne 3 1\r\ne 2 3\r\ne 3 2\r\ne 3 4\r\ne 4 3\r\n",
    "p edge 4 4\ne 1 2\ne 2 1\ne 1 3\ne 3 1\ne 2 3\ne 3 2\ne 3 4\ne 4 3\n",
    "p tw 4 4\n1 2\n1 3\n2 3\n3 4\n",
    "<?xml version='1.0'?><!-- paw -->\n<g:graphml xmlns:g='urn:other'><g:key id='k'><g:default/></g:key>
     <g:graph edgedefault='directed'><g:edge source='3' target='4'/><g:node id='4'/><g:node id='&#51;'/>
     <g:node id='2'><g:data key='k'><y:ShapeNode><node id='9'/></y:ShapeNode></g:data></g:node><g:node id='1'/>
     <g:edge source='1' target='2'/><g:edge source='2' target='1'/><g:edge source='1' target='3'/>
     <g:edge source='2' target='3'></g:edge></g:graph></g:graphml>",
];

#[test]
fn every_spelling_gives_the_same_graph() {
    assert_reads(PAW_FILES, PAW);
    let utf16: Vec<u8> =
        "\u{feff}1 2\r\n1 3\r\n2 3\r\n3 4".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16), PAW);
    assert_eq!(read(b"# caf\xe9\n1 2\n1 3\n2 3\n3 4"), PAW);
}

#[test]
fn tokens_are_labels() {
    assert_reads(&["10 9\n2 10\n-5\n"], "4: 2-10 9-10");
    assert_reads(&["0 1\n2\n", "0,1\n2,\n", "source target\n0 1\n2\n"], "3: 0-1");
    assert_reads(&["a b\nb c\n", "from to\nb c\nb a\n", "a b 3\nb c 4\n"], "3: a-b b-c");
    assert_reads(&["c d\np e\n"], "4: c-d e-p");
    assert_reads(&["v10 v2\nv1 v3\n"], "4: v1-v3 v2-v10");
    assert_reads(&["node1 node2\nnode3 node4\n"], "4: node1-node2 node3-node4");
    assert_reads(&["u v\nv w\n"], "3: u-v v-w");
    assert_reads(&["hub 1\nhub 2\n"], "3: 1-hub 2-hub");
    assert_reads(&["00 01\n01 11\n"], "3: 00-01 01-11");
    assert_reads(
        &["New York,Oslo\nOslo,\"Rome, \"\"I\"\"\"\nSan Jose,\n"],
        "4: New York-Oslo Oslo-Rome, \"I\"",
    );
    assert_reads(&["(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n"], "3: (0, 0)-(0, 1) (0, 1)-(1, 1)");
    assert_reads(&["# format: edges\nsource target\n3 2\n"], "4: 2-3 source-target");
}

#[test]
fn labels_are_shown_and_found() {
    let labels = |text: &str| Input::read("f", text.as_bytes()).unwrap().labels;
    assert!(labels("1 2\n0 1").is_plain());
    for (text, found, absent) in
        [("0 1\n1 2", "2", "3"), ("5 7\n7 30", "30", "2"), ("p edge 3 0", "3", "0"), ("a b\nb c", "c", "2")]
    {
        let labels = labels(text);
        assert_eq!((labels.find(found, 3), labels.find(absent, 3)), (Some(2), None));
        assert_eq!(labels.show(2).to_string(), found);
    }
}

#[test]
fn only_a_complete_graph_becomes_implicit() {
    let graph = |text: &str| Input::read("f", text.as_bytes()).unwrap().graph;
    assert!(matches!(graph("a b\nb c\nc a"), Graph::Complete(3)));
    assert!(matches!(graph("0 2\n0 3\n1 2\n1 3"), Graph::Stored(_)));
}

#[test]
fn ambiguous_edge_lists_are_refused() {
    assert_refused(&[
        ("4 3\nv1 v2\nv2 v3\nv3 v4\n", 1, "stand above words"),
        ("4\na b\nb c\nc d\n", 1, "stand above words"),
        ("4 3\n0 1\n1 2\n2 3\n", 1, "4 vertices and 3 edges"),
        ("3 3\n1 2\n2 3\n1 3\n", 1, "3 vertices and 3 edges"),
        ("5 9\n1 2\n2 3\n4 5\n", 1, "5 vertices and 9 edges"),
        ("3 2\n2\n1 3\n2\n", 2, "an end may be missing"),
        ("4 5\n2 3 4\n1 3\n1 2 4\n1 3\n", 2, "3 fields, but line 1 has 2"),
        ("4\n0 1\n1 2\n2 3\n", 1, "a count"),
        ("Person,Friend\nAnn,Bob\nBob,Cyd\n", 1, "header or a title"),
        ("u v\na b\nb c\n", 1, "header or a title"),
        ("u,v\n", 1, "header or a title"),
        ("Alice Bob\n1 2\n", 1, "header or a title"),
        ("Graph 1\n1 2\n2 3\n", 1, "may be a title"),
        ("Petersen\n1 2\n2 3\n", 1, "a title"),
        ("Friends\nAnn Bob\nBob Cyd\n", 1, "a title"),
        ("My paw\nCx\n", 1, "header or a title"),
        ("1,2\n2,3\nTotal,2\n", 3, "a word among numbers"),
        ("1,2\n3,NA\n4,NA\n", 2, "`NA`"),
        ("a,b\nb,c\nc d\n", 3, "another separator"),
        ("0 1 2\n1 3 4\n2 5 6\n", 1, "weights or vertices"),
        ("a b c\nb d e\n", 1, "`c` may be a vertex"),
        ("0: 1\n1: 2\n", 1, "`0:`"),
        ("0 1 1\n1 0 1\n1 1 0\n", 3, "matrices"),
        ("0 1 0 1\n1 0 1 0\n0 1 0 1\n1 0 1 0\n", 1, "matrices"),
        (",a,b\na,0,1\nb,1,0\n", 1, "matrices"),
        ("id,left,right\n0,1,2\n1,2,3\n", 1, "header"),
        ("1 0\n0 -1\n2 0\n", 2, "-1 may be"),
        ("node1 node2\n1 2\nnode1 node2\n2 3\n", 3, "a second graph"),
        ("0.5 1\n0.5 2\n", 1, "`0.5`"),
        ("1 2\n02 3\n", 2, "spelling"),
        ("Ann Bob\nBob Cyd\nann Cyd\n", 3, "spelling"),
        ("Zo\u{eb} Bob\nBob Cyd\nZoe\u{308} Cyd\n", 3, "spelling"),
        ("1;2\u{a0}001\n1;3\u{a0}001\n", 1, "does not look like a vertex"),
        ("1,2\n#REF!,3\n", 2, "`#REF!`"),
        ("1,\n1,\n2,\n", 2, "an end may be missing"),
        ("0-1\n1-2\n", 1, "two labels"),
        ("(0, 1)\n(1, 2)\n", 1, "another separator"),
        ("from to\n1 2\nfrom to\n2 3\n", 3, "a second graph"),
    ]);
}

#[test]
fn broken_edge_lists_are_refused() {
    assert_refused(&[
        ("1 2\n2 2\n", 2, "no loops"),
        ("1 2\n2 3\n3", 3, "an end may be missing"),
        ("1,2\n,3\n", 2, "an end of the edge is missing"),
        ("from,to\n1,2\n2,3,4\n", 3, "the header has 2"),
        ("a,b\n\"b,c\n", 2, "not closed"),
        ("a b\nb c\x07\n", 2, "control"),
        ("graph G {\n0 -- 1\n}\n", 1, "DOT"),
        ("graph [\n node [\n id 0\n ]\n]\n", 1, "GML"),
        ("*Vertices 2\n*Edges\n1 2\n", 1, "Pajek"),
        ("[[0, 1], [1, 2]]\n", 1, "JSON"),
        ("%%MatrixMarket matrix\n3 3 1\n1 2\n", 2, "Matrix Market"),
    ]);
    assert!(read(b"a b\nb caf\xe9\n").contains("line 2: `caf\u{fffd}` is not valid UTF-8"));
    assert!(read(b"\x1f\x8b\x08\0").contains("unpack"));
    assert_reads(&["", "\n# nothing\n"], "f: there is no graph in it");
    assert_reads(&["source,target\n", "<graphml><graph/></graphml>"], "f: the graph has no vertices");
}

#[test]
fn dimacs_must_keep_its_word() {
    assert_reads(&["p edge 3 1\ne 1 2\n"], "3: 1-2");
    assert_refused(&[
        ("c cut\np edge 3 3\ne 1 2\ne 2 1\n", 2, "3 edges are declared, but the file lists 2 (1 distinct)"),
        ("p edge 3 1\ne 0 1\n", 2, "`0` is not one of the vertices 1 to 3"),
        ("p edge 3 1\ne 1 4\n", 2, "`4` is not one"),
        ("p edge 3 1\ne 1\n", 2, "two ends"),
        ("p edge 3 1\ne 2 2\n", 2, "no loops"),
        ("p edge 3\ne 1 2\n", 1, "p edge N M"),
        ("e 1 2\ne 2 3\n", 1, "p edge N M"),
        ("p edge 2 1\ne 1 2\np edge 2 0\n", 3, "a second graph"),
        ("p edge 100000001 0\n", 1, "the limit is 100,000,000"),
    ]);
}

#[test]
fn broken_graphml_is_refused() {
    assert_refused(&[
        ("<graphml><graph>\n<node id='a'/>", 2, "ends before"),
        ("<graphml><graph>\n<node id='a'></graph>", 2, "node"),
        (
            "<graphml><graph><node id='a'/>\n<edge source='a' target='b'/></graph></graphml>",
            2,
            "`b`, which is not a node",
        ),
        ("<graphml><graph><node id='a'/>\n<node id='a'/>", 2, "two nodes"),
        ("<graphml><graph>\n<node/>", 2, "no `id`"),
        ("<graphml><graph>\n<edge source='a' target='a'/>", 2, "no loops"),
        ("<graphml><graph>\n<Edge source='a' target='b'/>", 2, "`Edge`"),
        ("<graphml><graph>\n<hyperedge/>", 2, "hyperedges"),
        ("<graphml><graph><node id='a'>\n<graph/>", 2, "nested"),
        ("<graphml><graph/></graphml>\n<graphml><graph/></graphml>", 2, "a second graph"),
        ("<gexf/>", 1, "`gexf`"),
    ]);
}

#[test]
fn graph6_is_read_with_headers_and_any_line_ends() {
    let paws = [
        "Cx",
        ">>graph6<<Cx\n",
        ">>graph6<<\nCx\n",
        "\u{feff}# paw\r\n Cx \r\n\r\n",
        ":CcM\n",
        ">>sparse6<<:CcM\r\n",
    ];
    assert_reads(&paws, "4: 0-1 0-2 1-2 2-3");
    assert_reads(&[":An", "A_"], "2: 0-1");
    assert_reads(&["@", ":@"], "1: ");
}

#[test]
fn broken_graph6_is_refused() {
    assert_refused(&[
        ("D?", 1, "has 2 characters after the count, not 1"),
        ("B", 1, "backslash"),
        ("Cxx", 1, "not 2"),
        ("~", 1, "ends before"),
        ("~~???", 1, "ends before"),
        (":", 1, "ends before"),
        ("?", 1, "no vertices"),
        ("A`", 1, "bits set past"),
        ("\nD?!", 2, "`!` (byte 33) in column 3"),
        (">>graph6<<D\x7f?", 1, "(byte 127) in column 12"),
        (":~~~~~~~~", 1, "the limit is 100,000,000"),
        (":AN", 1, "no loops"),
        (":B~~", 1, "names vertex 3"),
        (":~?@?_", 1, "middle of an edge"),
        ("&BP_", 1, "digraph6"),
        (";Cc", 1, "incremental"),
        ("Cx\nC~\n", 2, "a second graph"),
    ]);
}

#[test]
fn a_path_is_opened_whatever_its_name() {
    let path = format!("{}/sparse.g6", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, ":CcM\n").unwrap();
    let input = Input::load(&path, 0).unwrap();
    assert_eq!((input.format, input.description.to_string()), (Some(Format::Sparse6), "sparse.g6".into()));
    assert!(Input::load("no/such.txt", 0).unwrap_err().to_string().starts_with("no/such.txt: "));
}

/// Damage never causes a panic, and whatever is still a graph survives an edge list and GraphML.
#[test]
fn damaged_files_give_an_error_or_a_sound_graph() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let samples = [PAW_FILES, &["Cx", ":~?@?_OWN", "\"a b\",é\né,(1, 2)\n"]].concat();
    let alphabet = b"0129 \t\n,;:\"'#(){}<>&~?-.ep\xc3";
    for _ in 0..40_000 {
        let mut bytes = samples[random.random_range(0..samples.len())].as_bytes().to_vec();
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..=bytes.len());
            let end = bytes.len().min(at + random.random_range(0..3));
            bytes.splice(at..end, alphabet.get(random.random_range(0..alphabet.len() + 5)).copied());
        }
        let Ok(input) = Input::read("f", &bytes[..]) else { continue };
        input.description.build().unwrap();
        for format in [Format::EdgeList, Format::GraphMl].into_iter().filter(|_| input.graph.vertices() < 100)
        {
            let mut written = Vec::new();
            format.write(&input.graph, &input.labels, &mut written).unwrap();
            assert_eq!(read(written), read(&bytes), "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}
