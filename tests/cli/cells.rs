//! Classics, files of games and domination.

use serde_json::json;

use crate::{Desk, assert_fields};

#[test]
fn plays_on_cells_are_recorded_checked_and_resumed() {
    let desk = Desk::new();
    desk.write("g.sets", "\u{feff}ann, bob\r\nann, cy\r\n\r\ncy, dee\r\n");
    for game in [
        "g.sets",
        "mnk:9,9,5 --rules maker-breaker --bias 2:1",
        "hex:7,6",
        "hex:40",
        "cube:4,3",
        "--board cycle:40 --goal domination",
        "--board gnp:40,0.2 --goal total-domination --rules strong",
    ] {
        let played = desk.json(&format!("play {game} --breaker random --record r.json"), 0);
        let verdict = json!({"valid": true, "winner": played["winner"], "moves": played["moves"]});
        assert_fields(&desk.json("check r.json", 0), verdict);
        desk.json("play --from r.json:1 --maker random", 0);
        let mut record = desk.record("r.json");
        record["claims"][1] = json!(record["claims"][0].as_u64().unwrap());
        desk.write("r.json", record);
        desk.run("check r.json").says(1, "claim 2 is illegal");
    }
    desk.run("play g.sets --first maker --explain")
        .says(0, "(4 cells, 3 winning sets)")
        .says(0, "Maker won in 2");
}

#[test]
fn flags_override_the_usual_rules_of_a_classic() {
    let desk = Desk::new();
    let play = |flags| desk.json(&format!("play tic-tac-toe {flags}"), 0);
    assert_fields(&play(""), json!({"winner": "draw", "rules": "strong", "first": "red", "sets": 8}));
    assert_fields(&play("--rules maker-breaker"), json!({"winner": "maker", "first": "maker"}));
    assert_fields(&play("--rules maker-breaker --first breaker"), json!({"winner": "breaker"}));
    desk.run("play hex:3 --goal connected").says(2, "cannot be used with");
    desk.run("play hex:3 --maker builder").says(2, "it claims edges");
    desk.run("play --board complete:5000 --goal domination").says(2, "at most 10,000,000 edges");
    desk.run("sweep play box:N,2 --n 1..2 --bias 2:1").says(0, "box:2,2");
    desk.run("list").says(0, "cube:N,D");
}

#[test]
fn the_heuristics_beat_random_play_from_either_side() {
    let desk = Desk::new();
    for game in
        ["hex:9", "hex:40", "mnk:9,9,5 --rules maker-breaker", "--board gnp:200,0.04 --goal domination"]
    {
        for (side, other) in [("maker", "breaker"), ("breaker", "maker")] {
            let wins = |seed: &u32| {
                desk.json(&format!("play {game} --{other} random --seed {seed}"), 0)["winner"] == side
            };
            assert!((0..5).filter(wins).count() >= 4, "{side} in {game}");
        }
    }
}

#[test]
fn no_straight_run_wins_at_hex() {
    let desk = Desk::new();
    for column in 'a'..='g' {
        for rows in ["1234567", "7654321"] {
            let run = String::from_iter(rows.chars().map(|row| format!("{column}{row}\n")));
            desk.feed("play hex:7 --maker human --breaker current", &run).says(3, "is already Breaker's");
        }
    }
}

#[test]
fn people_and_programs_claim_cells() {
    let desk = Desk::new();
    desk.feed("play tic-tac-toe --red human --blue human", "b2\nz9\nb2\nA1\nb1\na2\nb3\n")
        .says(0, "`z9` is not a cell of the board")
        .says(0, "b2 is already Red's")
        .says(0, "   1 O X .\n   2 O X .")
        .says(0, "Red won in 3 moves");
    let player = format!("\"exec:python3 '{}/examples/player.py'\"", env!("CARGO_MANIFEST_DIR"));
    let result = desk.json(&format!("play hex:2 --maker {player} --breaker {player} --explain"), 0);
    assert_fields(&result, json!({"winner": "maker", "moves": 2}));
    assert_fields(&result["explain"][2], json!({"claim": 2, "labels": ["a2"]}));
}

#[test]
fn domination_and_hex_are_solved_and_proved() {
    let desk = Desk::new();
    let staller = "solve --board path:7 --goal domination --proof staller.proof";
    desk.run(staller).says(0, "Breaker (Staller) wins in exactly 3 moves");
    for result in [desk.json(staller, 0), desk.json("check staller.proof", 0)] {
        assert!(result["winner"] == "breaker" && result["moves"].is_null() && result["breaker_moves"] == 3);
    }
    assert_eq!(desk.json("solve --board path:8 --goal domination", 0)["moves"], 4);
    assert_eq!(desk.json("solve hex:5 --proof hex.proof", 0)["moves"], 7);
    desk.run("check hex.proof").says(0, "Maker can force a win in 7 moves, and not in fewer");
}

#[test]
fn the_marks_of_a_typed_list_are_not_taken_for_cells() {
    let desk = Desk::new();
    for (text, message) in [
        ("- a b\n- c d\n", "line 1: `-` looks like punctuation"),
        ("a b\n{1, 2, ..., 9}\nb 1", "line 2: `...` looks like punctuation"),
        ("1. a b\n2. c d\n", "line 1: `1.` may hold the name"),
        ("A:1,2\nB:1,3\n", "line 1: `A:1` may hold the name"),
        ("S1,1,2\nS2,1,3\n", "line 1: `S1` looks like the name"),
        ("\"1,2\"\n\"1,3\"\n", "line 1: `1,2` looks like a whole set"),
        ("Oslo\tBoston\nNew York\tBoston\n", "line 2: its cells are separated in two ways"),
        ("My game\nann bob\nann eve\n", "line 1: this looks like a title"),
        ("Our game\nAnn Bob\nAnn Eve\n", "line 1: this looks like a title"),
        ("#positions\na\n#times\ns,t\n#blackturns\ns,t\n#blackwins\n", "line 4: `s,t` would be one ply"),
    ] {
        desk.feed("solve -", text).says(2, message);
    }
    for text in [
        "'-' a\n'-' b\n",
        "1:2 1:3\n1:2 2:3\n",
        "A: 1,2\nB: 1,3\n",
        "{x1 1}\n{x2 1}",
        "Ann\tbob\nbob \teve",
        "a\tb\nb c",
    ] {
        desk.feed("solve - --first maker", text).says(0, "(3 cells, 2 winning sets)");
    }
}
