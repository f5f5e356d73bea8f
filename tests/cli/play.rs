//! `play` between strategies.

use std::fs;

use serde_json::json;

use crate::{Desk, NAMED_K4, assert_fields};

#[test]
fn a_result_states_the_win_the_promise_and_the_conventions() {
    let desk = Desk::new();
    let line = "play --board complete:2000 --goal hamilton-path";
    desk.run(line)
        .says(0, "Maker-Breaker rules, bias 1:1, Breaker first")
        .says(0, "Maker won in 1,999 moves, wasting no move; the witness was checked.")
        .says(0, "Promised: a win within 1,999 moves");
    let result = desk.json(line, 0);
    assert_fields(&result, json!({"winner": "maker", "moves": 1999, "bound": 1999, "wasted": 0}));
    assert_fields(
        &result,
        json!({"forfeit": null, "promise_broken": false, "first": "breaker", "bias": [1, 1]}),
    );
    assert!(result["strategy"].is_string() && result.to_string().len() < 2000);
}

#[test]
fn strong_games_speak_of_red_and_blue() {
    let line = "play --board complete:8 --goal clique:3 --rules strong --red random --blue auto --first blue";
    assert_fields(
        &Desk::new().json(line, 0),
        json!({"winner": "blue", "first": "blue", "strategy": "random"}),
    );
}

#[test]
fn seeds_fix_the_play_and_the_graphs() {
    let desk = Desk::new();
    let record = |flags: &str| {
        desk.run(&format!(
            "play --board gnp:30,0.6 --goal connected --breaker random --record r.json {flags}"
        ));
        desk.record("r.json")
    };
    assert_eq!(record(""), record(""));
    let (one, other) = (record("--seed 5"), record("--seed 6 --graph-seed 5"));
    assert_eq!(one["game"], other["game"]);
    assert_ne!(one["claims"], other["claims"]);
    assert_eq!(record("--seed 18446744073709551615")["seed"], "18446744073709551615");
}

#[test]
fn a_written_graph_is_the_one_that_was_played() {
    let desk = Desk::new();
    desk.write("tree.txt", desk.run("graph random-tree:60 --seed 9").out);
    desk.json("play --board complete:60 --goal copy:random-tree:60 --seed 9 --record generated.json", 0);
    desk.run("play --board complete:60 --goal copy:tree.txt --record read.json")
        .says(0, "Read the target from tree.txt (edge list): 60 vertices, 59 edges.");
    let mut record = desk.record("generated.json");
    record["game"] = desk.record("read.json")["game"].take();
    desk.write("mixed.json", record);
    fs::remove_file(desk.0.path().join("tree.txt")).unwrap();
    desk.json("check mixed.json", 0);
}

#[test]
fn people_see_the_labels_of_a_file() {
    let desk = Desk::new();
    desk.write("k4.txt", NAMED_K4);
    let line = "play --board k4.txt --goal hamilton-path:bob,dee --bias 3:1 --first maker --explain";
    desk.run(line).says(0, "hamilton-path:bob,dee on k4.txt").says(0, "ann-cy");
    let result = desk.json(&format!("{line} --record r.json"), 0);
    assert_fields(&result["files"][0], json!({"role": "board", "vertices": 4, "edges": 6}));
    assert_fields(&result["explain"][1], json!({"ply": 2, "turn": 1, "side": "maker"}));
    assert_eq!(desk.record("r.json")["game"]["goal"], json!({"hamilton-path": [1, 3]}));
    desk.feed("play --board - --goal hamilton-path:0", NAMED_K4).says(2, "the end `0`");
}

#[test]
fn a_row_that_was_taken_for_a_header_is_named() {
    Desk::new()
        .feed("play --board - --goal connected", "Alice,Bob\n1,2\n")
        .says(0, "2 vertices, 1 edge. `Alice` and `Bob` were taken for a header.");
}

#[test]
fn explain_gives_every_claim_and_makers_reasons() {
    let desk = Desk::new();
    let result = desk.json("play --board complete:40 --goal hamilton-cycle --explain --record r.json", 0);
    let steps = result["explain"].as_array().unwrap();
    assert_eq!(
        steps.iter().map(|step| step["claim"].clone()).collect::<serde_json::Value>(),
        desk.record("r.json")["claims"]
    );
    for step in steps.iter().filter(|step| step["side"] == "maker") {
        assert!(["stage", "case", "why"].iter().all(|field| step[field].is_string()), "{step}");
    }
    assert_eq!(steps.last().unwrap()["turn"], result["moves"]);
}

#[test]
fn a_play_goes_on_from_a_record_without_a_promise() {
    let desk = Desk::new();
    let whole = desk.json("play --board complete:50 --goal copy:random-tree:50,3 --record whole.json", 0);
    let resumed = desk.json("play --from whole.json:21 --breaker random --record resumed.json", 0);
    assert_fields(&resumed, json!({"winner": "maker", "bound": null, "forfeit": null, "from_ply": 21}));
    let claims = |name| desk.record(name)["claims"].as_array().unwrap()[..21].to_vec();
    assert_eq!(claims("whole.json"), claims("resumed.json"));
    desk.json("check resumed.json", 0);
    assert_eq!(desk.json("play --from whole.json", 0)["moves"], whole["moves"]);
    desk.run("play --from whole.json:999").says(2, "the record ends at ply");
    desk.run("play --from whole.json --bias 1:2").says(2, "cannot be used with");
}

#[test]
fn a_strategy_survives_an_opening_that_is_not_its_own() {
    let desk = Desk::new();
    for goal in ["perfect-matching", "hamilton-cycle", "hamilton-path:0,1", "copy:random-tree:40"] {
        let opening =
            format!("play --board complete:40 --goal {goal} --maker random --max-moves 9 --record r.json");
        assert_fields(&desk.json(&opening, 3), json!({"winner": "unfinished", "moves": 9}));
        desk.run("play --from r.json --breaker random --record r.json").says(0, "Maker won");
        desk.json("check r.json", 0);
    }
}

#[test]
fn an_unwritable_record_fails_before_the_play() {
    let desk = Desk::new();
    fs::create_dir(desk.0.path().join("folder")).unwrap();
    for path in ["missing/r.json", "folder", "missing/"] {
        let run =
            desk.run(&format!("play --board complete:5 --goal connected --breaker human --record {path}"));
        assert!(!run.says(2, "cannot write").err.contains("You are"));
    }
    desk.write("r.json", "old");
    desk.run("play --board complete:5 --goal nothing --record r.json").says(2, "not a goal");
    assert_eq!(desk.read("r.json"), "old");
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 2);
}

#[test]
fn bad_games_are_refused_with_the_cause() {
    let desk = Desk::new();
    for (flags, cause) in [
        ("--goal dominoes", "the goals are perfect-matching"),
        ("--goal clique:0", "at least 1"),
        ("--goal min-degree:two", "whole number"),
        ("--goal hamilton-path:2,2", "must differ"),
        ("--goal hamilton-path:0,6", "the end `6`"),
        ("--goal copy:path:7", "the target has 7 vertices, but the board has only 6"),
        ("--goal copy:missing.txt", "missing.txt"),
        ("--goal connected --rules misere", "maker-breaker, strong, avoidance"),
        ("--goal connected --bias 0:1", "bias of at least 1"),
        ("--goal connected --bias 2", "such as 1:2"),
        ("--goal connected --first me", "red, blue"),
        ("--goal connected --maker nobody", "nobody"),
    ] {
        assert_eq!(desk.run(&format!("play --board complete:6 {flags}")).says(2, cause).out, "");
    }
}

#[test]
fn degenerate_games_have_answers() {
    let desk = Desk::new();
    for (game, winner, moves) in [
        ("complete:1 --goal connected", "maker", 0),
        ("complete:1 --goal perfect-matching", "maker", 0),
        ("complete:2 --goal clique:1 --rules strong --first blue", "red", 0),
        ("complete:2 --goal hamilton-cycle", "breaker", 0),
        ("complete:2 --goal hamilton-path --first maker", "maker", 1),
        ("complete:4 --goal clique:18446744073709551615", "breaker", 0),
        ("complete:4 --goal connected --bias 10000000:10000000", "breaker", 0),
    ] {
        let expected = json!({"winner": winner, "moves": moves});
        assert_fields(&desk.json(&format!("play --board {game} --record r.json"), 0), expected.clone());
        assert_fields(&desk.json("check r.json", 0), expected);
        assert_eq!(desk.json(&format!("solve --board {game}"), 0)["winner"], winner);
    }
}
