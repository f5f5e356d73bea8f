//! `solve`, `list`, `graph`, and what all commands share.

use std::process::Command;

use serde_json::json;

use crate::{Desk, assert_fields};

#[test]
fn solve_gives_the_value() {
    let desk = Desk::new();
    let triangle = "solve --board complete:5 --goal clique:3 --first maker";
    desk.run(triangle).says(0, "Maker wins in exactly 4 moves").says(0, "Maker first");
    assert_fields(&desk.json(triangle, 0), json!({"winner": "maker", "moves": 4, "to_move": "maker"}));
    assert_fields(
        &desk.json(&format!("{triangle} --within 3"), 0),
        json!({"winner": "not-within", "moves": null}),
    );
    assert_eq!(desk.json(&format!("{triangle} --winner-only --memory 10MB"), 0)["winner"], "maker");
    assert_eq!(desk.json("solve --board complete:4 --goal clique:3", 0)["winner"], "breaker");
    assert_eq!(desk.json("solve --board complete:4 --goal clique:3 --rules strong", 0)["winner"], "draw");
}

#[test]
fn solve_stops_at_its_limits() {
    let desk = Desk::new();
    let result = desk.json("solve --board complete:11 --goal clique:4 --time-limit 0", 3);
    assert_fields(&result, json!({"winner": "unknown", "moves": null, "interrupted": true}));
    desk.run("solve --board complete:1000 --goal hamilton-cycle").says(2, "limit");
    desk.run("solve --board complete:4 --goal connected --time-limit=-1").says(2, "negative");
}

#[test]
fn solve_goes_on_from_a_record() {
    let desk = Desk::new();
    let play = "play --board complete:4 --goal clique:3 --maker human --breaker human --record r.json";
    desk.feed(play, "2 3\n0 1\n1 3\n0 2\n0 3\n").says(3, "Maker quit");
    assert_eq!(desk.json("solve --from r.json:4", 0)["winner"], "breaker");
    assert_fields(
        &desk.json("solve --from r.json", 0),
        json!({"winner": "maker", "moves": 3, "best_move": [1, 2]}),
    );
}

#[test]
fn list_marks_each_strategy() {
    let desk = Desk::new();
    let list = desk.json("list", 0);
    let players = list["players"].as_array().unwrap();
    for name in ["auto", "random", "human", "exec:COMMAND"] {
        assert_eq!(players.iter().filter(|player| player["name"] == name).count(), 1, "{name}");
    }
    desk.run("list").says(0, "ours");
}

#[test]
fn graph_converts_between_formats() {
    let desk = Desk::new();
    assert_eq!(desk.feed("graph - --format graph6", "a b\nb c\nc a\n").out, "Bw\n");
    desk.run("graph path:3 --format dot").says(2, "sparse6");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for line in
        ["graph complete:500", "play --board complete:500 --goal hamilton-path --explain", "list --json"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(env!("CARGO_BIN_EXE_posgame"))
            .args(line.split(' '))
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]), "{line}");
    }
}
