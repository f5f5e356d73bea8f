//! `check`, mostly on records that have been tampered with.

use serde_json::{Value, json};

use crate::{Desk, Run, assert_fields};

/// Maker builds the path 0-1-2-3 in K_5, while Breaker claims edges at vertex 4.
fn path_record() -> Value {
    json!({
        "format": "posgame-record-1",
        "game": {
            "board": {"generator": "complete:5"},
            "goal": {"copy": {"vertices": 4, "edges": [[0, 1], [1, 2], [2, 3]]}},
            "rules": "maker-breaker", "bias": [1, 1], "first": "breaker",
        },
        "winner": "maker", "moves": 3, "reason": "completed",
        "claims": [[0, 4], [0, 1], [1, 4], [1, 2], [2, 4], [2, 3]],
        "witness": [[0, 1], [1, 2], [2, 3]],
        "embedding": [0, 1, 2, 3],
    })
}

/// Checks `record` with these `changes` to its fields.
fn check(mut record: Value, changes: Value) -> Run {
    record.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let desk = Desk::new();
    desk.write("r.json", record);
    desk.run("check r.json")
}

/// The changes that stop the play after two rounds.
fn stopped(winner: &str, reason: Value) -> Value {
    let claims = json!([[0, 4], [0, 1], [1, 4], [1, 2]]);
    json!({"claims": claims, "winner": winner, "moves": 2, "reason": reason, "witness": null, "embedding": null})
}

#[test]
fn true_records_pass() {
    for changes in [
        json!({}),
        json!({"embedding": null, "reason": null}),
        json!({"embedding": [3, 2, 1, 0], "witness": [[2, 1], [3, 2], [1, 0]]}),
    ] {
        check(path_record(), changes).says(0, "valid. Maker won in 3 moves, wasting no move");
    }
    check(path_record(), stopped("unfinished", json!("move-limit"))).says(0, "unfinished after 2 moves");
    check(path_record(), stopped("maker", json!({"forfeit": "breaker"}))).says(0, "Breaker forfeited");
}

#[test]
fn illegal_claims_are_named() {
    for (claim, fault) in [
        (json!([0, 1]), "claim 3 is illegal: [0, 1] is already claimed"),
        (json!([4, 0]), "claim 3 is illegal: [0, 4] is already claimed"),
        (json!([2, 2]), "claim 3 is illegal: 2 is not an edge"),
        (json!([1, 5]), "claim 3 is illegal: [1, 5] is not an edge"),
        (json!([1, u32::MAX]), "is not an edge"),
    ] {
        let mut record = path_record();
        record["claims"][2] = claim;
        check(record, json!({})).says(1, fault);
    }
    let mut record = path_record();
    record["claims"].as_array_mut().unwrap().extend([json!([3, 4]), json!([0, 2])]);
    check(record, json!({"moves": 4})).says(1, "claim 7 is illegal: [3, 4] is claimed after the end");
}

#[test]
fn false_results_are_named() {
    for (changes, fault) in [
        (json!({"winner": "breaker"}), r#"`winner` is "breaker", but the replay gives "maker""#),
        (json!({"winner": "red"}), "`winner`"),
        (json!({"winner": "unknown"}), "`winner`"),
        (json!({"winner": "breaker", "reason": {"forfeit": "maker"}}), "`winner`"),
        (json!({"moves": 2}), "`moves` is 2, but the replay gives 3"),
        (json!({"moves": 4}), "`moves`"),
        (json!({"reason": "board-full"}), "`reason`"),
        (stopped("maker", json!("completed")), r#"the replay gives "unfinished""#),
        (stopped("breaker", json!("blocked")), r#"the replay gives "unfinished""#),
        (stopped("breaker", json!("board-full")), r#"the replay gives "unfinished""#),
        (stopped("unknown", json!("completed")), r#"the replay gives "unfinished""#),
        (stopped("breaker", json!({"quit": "breaker"})), r#"the replay gives "unfinished""#),
        (stopped("breaker", json!({"forfeit": "maker"})), "was not to move"),
    ] {
        check(path_record(), changes).says(1, fault);
    }
}

#[test]
fn false_witnesses_are_named() {
    for (changes, fault) in [
        (json!({"witness": null}), "the witness is missing"),
        (json!({"witness": null, "embedding": null}), "the witness is missing"),
        (json!({"witness": []}), "not the image"),
        (json!({"witness": [[0, 1], [1, 2], [0, 3]]}), "not the image"),
        (json!({"witness": [[0, 1], [1, 2], [2, 3], [2, 3]]}), "not the image"),
        (json!({"witness": [[0, 1], [1, 2], [2, 4]], "embedding": null}), "does not own [2, 4]"),
        (json!({"witness": [[0, 1], [1, 2], [1, 2]], "embedding": null}), "the witness is wrong"),
        (json!({"witness": [[0, 1], [1, 2]], "embedding": null}), "the witness is wrong"),
        (json!({"embedding": [1, 0, 2, 3]}), "the embedding is wrong"),
        (json!({"embedding": [0, 1, 2, 1]}), "the embedding is wrong"),
        (json!({"embedding": [0, 1, 2]}), "the embedding is wrong"),
        (json!({"embedding": [0, 1, 2, 9]}), "the embedding is wrong"),
    ] {
        check(path_record(), changes).says(1, fault);
    }
    let mut unfinished = stopped("unfinished", json!("move-limit"));
    unfinished["witness"] = json!([[0, 1]]);
    check(path_record(), unfinished).says(1, "no winning set was completed");
}

#[test]
fn another_game_is_not_confirmed() {
    for (field, value, status) in [
        ("first", json!("maker"), 1),
        ("bias", json!([1, 2]), 1),
        ("rules", json!("strong"), 1),
        ("goal", json!("connected"), 1),
        ("goal", json!({"copy": {"generator": "star:4"}}), 1),
        ("board", json!({"generator": "cycle:5"}), 1),
        ("bias", json!([0, 1]), 2),
        ("bias", json!([1, 10_000_001]), 2),
        ("goal", json!({"hamilton-path": [0, 5]}), 2),
        ("goal", json!({"clique": 0}), 2),
        ("board", json!({"generator": "complete:99999999999"}), 2),
        ("board", json!({"generator": "r.json"}), 2),
    ] {
        let mut record = path_record();
        record["game"][field] = value;
        check(record, json!({})).says(status, if status == 1 { "is invalid" } else { "error:" });
    }
}

#[test]
fn unreadable_records_are_bad_input() {
    check(path_record(), json!({"format": "posgame-record-2"})).says(2, "expected `posgame-record-1`");
    check(path_record(), json!({"claims": [[0, 1, 2]]})).says(2, "line 1 column");
    let desk = Desk::new();
    desk.run("check r.json").says(2, "cannot read r.json");
    for text in ["", "[]", "{}", &path_record().to_string()[..90], &"[".repeat(100_000)] {
        desk.write("r.json", text);
        desk.run("check r.json").says(2, "cannot read r.json");
    }
}

/// Among Maker's many edges the referee's search gives up, so only the witness shows when she won.
#[test]
fn claims_after_a_win_that_the_referee_missed_are_caught() {
    let desk = Desk::new();
    desk.json("play --board complete:3000 --goal copy:random-tree:3000,3 --record r.json", 0);
    let mut record = desk.record("r.json");
    let moves = record["moves"].as_u64().unwrap();
    let claims = record["claims"].as_array_mut().unwrap();
    let free: Vec<_> =
        (1..3000).map(|v| json!([0, v])).filter(|edge| !claims.contains(edge)).take(2).collect();
    let first_extra = claims.len() + 1;
    claims.extend(free);
    check(record, json!({"moves": moves + 1})).says(1, &format!("claim {first_extra} "));
}

#[test]
fn every_play_checks_as_what_it_was() {
    let desk = Desk::new();
    let goals = "perfect-matching hamilton-cycle hamilton-path:1,2 copy:random-tree:7 clique:3 connected \
                 k-connected:2 min-degree:2";
    let games = [
        "complete:7 --rules strong",
        "complete:9 --bias 2:3 --first maker --maker random",
        "gnp:12,0.7 --breaker random",
        "complete:40 --max-moves 5",
        "complete:40 --maker random --breaker random",
        "complete:30 --maker random --breaker random --rules strong --first blue",
    ];
    for (seed, (goal, game)) in goals.split(' ').flat_map(|goal| games.map(|game| (goal, game))).enumerate() {
        let line = format!("play --goal {goal} --board {game} --seed {seed} --record r.json --json");
        let run = desk.run(&line);
        assert!(matches!(run.status, 0 | 3), "{line}: {run:?}");
        let played: Value = serde_json::from_str(&run.out).unwrap();
        let confirmed = desk.json("check r.json", 0);
        for field in ["winner", "moves", "wasted", "reason", "rules", "bias", "first", "goal"] {
            assert_eq!(confirmed[field], played[field], "{line}");
        }
        assert_fields(&confirmed, json!({"valid": true, "fault": null}));
    }
}

#[test]
fn several_files_give_the_worst_status() {
    let desk = Desk::new();
    desk.write("true.json", format!("\u{feff}{}", path_record()));
    desk.write("false.json", path_record().to_string().replace("\"moves\":3", "\"moves\":2"));
    desk.json("solve tic-tac-toe --proof p", 0);
    desk.run("check true.json p").says(0, "true.json\nGame:").says(0, "The proof is valid");
    desk.run("check none true.json").says(2, "cannot read none").says(2, "The record is valid");
    desk.run("check none false.json p --json")
        .says(1, r#"{"file":"false.json","kind":"record","valid":false"#);
    desk.feed("check -", &desk.read("true.json")).says(0, "The record is valid");
    desk.run("draw p").says(2, "it is a proof, not a record");
}

/// Backtracking alone would take years on some of these.
#[test]
fn proofs_for_boards_without_a_winning_set_are_checked() {
    let desk = Desk::new();
    let clique = |vertices: std::ops::Range<u32>| {
        String::from_iter(
            vertices.clone().flat_map(|v| (vertices.start..v).map(move |u| format!("{u} {v}\n"))),
        )
    };
    desk.write("apart", clique(0..15) + &clique(15..30));
    desk.write("hinged", clique(0..14) + &clique(13..27));
    desk.write("tufted", clique(0..19) + "18 19\n18 20\n18 21\n");
    desk.write("leafy", clique(0..19) + "18 19\n17 20\n16 21\n");
    for game in [
        "bipartite:9,10 --goal hamilton-cycle",
        "bipartite:12,14 --goal perfect-matching",
        "bipartite:12,12 --goal hamilton-path:0,1",
        "bipartite:12,12 --goal copy:cycle:15",
        "bipartite:5,30 --goal copy:path:13",
        "apart --goal hamilton-path",
        "hinged --goal hamilton-cycle",
        "tufted --goal perfect-matching",
        "leafy --goal hamilton-path",
    ] {
        desk.json(&format!("solve --board {game} --proof p"), 0);
        assert_fields(&desk.json("check p", 0), json!({"valid": true, "winner": "breaker"}));
    }
}
