//! The strong matching game.

use serde_json::{Value, json};

use crate::{Desk, assert_fields};

const STRONG: &str = "--goal perfect-matching --rules strong";

#[test]
fn a_chain_gives_a_promise_and_is_checked_with_the_record() {
    let desk = Desk::new();
    let result = desk.json(&format!("play --board gnp:301,0.9 {STRONG} --record game.json"), 0);
    assert_fields(
        &result,
        json!({"winner": "red", "strategy": "chain", "cliques": 21, "bound": 150 + 4 * 21}),
    );
    desk.run("check game.json").says(0, "The record is valid");

    let mut record = desk.record("game.json");
    record["chain"][0][0] = record["chain"][1][0].clone();
    desk.write("game.json", record);
    desk.run("check game.json").says(1, "the chain is wrong");
}

#[test]
fn a_chain_is_found_or_refused_when_asked_for_by_name() {
    let desk = Desk::new();
    let full = desk.json(&format!("play --board gnp:140,0.97 {STRONG} --red full-chain"), 0);
    assert_fields(&full, json!({"winner": "red", "strategy": "full-chain", "bound": 70 + 4 * 10}));
    let weak = desk.json("play --board gnp:140,0.97 --goal perfect-matching", 0);
    assert_fields(&weak, json!({"winner": "maker", "strategy": "chain", "bound": 70 + 2 * 10}));
    desk.run(&format!("play --board gnp:140,0.3 {STRONG} --red chain")).says(2, "too sparse for a chain");
    let sparse = desk.json(&format!("play --board gnp:140,0.5 {STRONG}"), 0);
    assert_fields(&sparse, json!({"winner": "red", "strategy": "ring", "bound": null, "cliques": null}));
}

#[test]
fn the_ledger_is_kept_move_by_move() {
    let result = Desk::new().json(&format!("play --board complete:30 {STRONG} --blue isolate --explain"), 0);
    assert_fields(&result, json!({"winner": "red", "bound": 17}));
    let steps = result["explain"].as_array().unwrap();
    let last = |side: &str| steps.iter().rfind(|step| step["side"] == side).map(|step| step["waste"].clone());
    assert_eq!(result["ledger"], json!({"red": last("red"), "blue": last("blue")}));
    assert_eq!(result["ledger"]["red"], result["wasted"]);
    // Blue's second edge at her victim is her first waste.
    let blue: Vec<&Value> = steps.iter().skip(1).step_by(2).take(3).map(|step| &step["waste"]).collect();
    assert_eq!(blue, [0, 1, 2]);
}

#[test]
fn a_board_without_a_perfect_matching_is_answered_at_once() {
    for board in ["star:1000", "binary-tree:200000", "gnp:300,0.01", "bipartite:500000,500002"] {
        let result = Desk::new().json(&format!("play --board {board} {STRONG}"), 0);
        assert_fields(&result, json!({"winner": "draw", "moves": 0, "reason": "no-winning-set"}));
    }
}

#[test]
fn the_time_limit_ends_the_search_for_a_chain() {
    let result =
        Desk::new().json(&format!("play --board gnp:1000000,0.5 {STRONG} --red chain --time-limit 0.1"), 3);
    assert_fields(
        &result,
        json!({"winner": "unfinished", "reason": "interrupted", "moves": 0, "bound": null}),
    );
}
