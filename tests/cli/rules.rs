//! Avoidance, Avoider-Enforcer and Waiter games, and the textbook strategies.

use serde_json::{Value, json};

use crate::{Desk, assert_fields};

const RULES: [&str; 5] =
    ["avoidance", "avoider-enforcer", "monotone-avoider-enforcer", "waiter-client", "client-waiter"];

/// Answers with the first free elements, and with as many as it may, up to three.
const FIRST_FREE: &str = r#"
import itertools, json, sys
game = json.loads(input())
board = [list(edge) for edge in itertools.combinations(range(game["vertices"]), 2)]
taken = []
for line in map(json.loads, sys.stdin):
    taken = line.get("reset", taken + line.get("opponent", []))
    if "opponent" in line:
        size = line.get("offer") or line.get("claim", 1) + 2 * line.get("or_more", False)
        reply = line.get("pick", [edge for edge in board if edge not in taken])[:size]
        taken = taken + reply
        print(json.dumps(reply), flush=True)
"#;

#[test]
fn sim_is_the_second_players() {
    let desk = Desk::new();
    assert_fields(&desk.json("solve sim", 0), json!({"winner": "blue", "moves": null, "rules": "avoidance"}));
    assert_fields(&desk.json("solve sim --first blue", 0), json!({"winner": "red", "moves": 7}));
    assert_fields(
        &desk.json("play sim --red random", 0),
        json!({"winner": "blue", "opponent_promise": "blue"}),
    );
    desk.run("solve sim --proof p").says(2, "not available under avoidance rules");
    desk.run("verify sim --proof p").says(2, "not available under avoidance rules");
    desk.run("solve sim --rules waiter-client --bias 2:1").says(2, "the bias is 1:Q");
}

#[test]
fn every_rule_is_played_recorded_and_resumed_on_every_kind_of_board() {
    let desk = Desk::new();
    let games = [
        "tic-tac-toe",
        "hex:9",
        "mnk:9,9,3",
        "--board cycle:40 --goal domination",
        "--board complete:30 --goal clique:3",
        "--board complete:30 --goal connected",
    ];
    for (rules, game) in RULES.iter().flat_map(|rules| games.map(|game| (rules, game))) {
        let played = desk.json(&format!("play {game} --rules {rules} --bias 1:2 --record a.json"), 0);
        let result = json!({"winner": played["winner"], "moves": played["moves"]});
        assert_fields(&desk.json("check a.json", 0), result.clone());
        assert_fields(&desk.json("play --from a.json --record b.json", 0), result);
        assert_eq!(desk.record("a.json")["claims"], desk.record("b.json")["claims"]);
        assert_eq!(desk.record("a.json")["owners"].is_array(), rules.starts_with(['m', 'c']));
    }
}

#[test]
fn a_record_with_other_owners_is_refused() {
    let desk = Desk::new();
    desk.json("play sim --rules client-waiter --client random --waiter random --record a.json", 0);
    let mut record = desk.record("a.json");
    record["owners"][2] = json!("waiter");
    desk.write("b.json", &record);
    desk.run("check b.json").says(1, "out of turn");
    record["owners"] = Value::Null;
    desk.write("b.json", &record);
    desk.run("check b.json").says(1, "needs `owners`");
    desk.json("play sim --rules waiter-client --record a.json", 0);
    desk.run("solve --from a.json:1").says(2, "the rest of her offer");
}

#[test]
fn programs_and_people_offer_pick_and_extend() {
    let desk = Desk::new();
    desk.write("first.py", FIRST_FREE);
    let player = "'exec:python3 first.py'";
    for rules in RULES {
        let game = format!("--board complete:7 --goal clique:3 --rules {rules}");
        desk.json(&format!("play {game} --maker {player} --breaker {player} --record a.json"), 0);
        desk.json("check a.json", 0);
    }
    desk.json(&format!("play sim --rules monotone-avoider-enforcer --avoider {player} --record a.json"), 0);
    assert_eq!(
        desk.record("a.json")["owners"].as_array().unwrap()[..4],
        ["avoider", "avoider", "avoider", "enforcer"]
    );
    let verified =
        desk.json(&format!("verify sim --rules client-waiter --waiter {player} --record b.json"), 1);
    assert_eq!(verified["fault"]["kind"], "lost");
    assert_eq!(desk.json("check b.json", 0)["winner"], "client");

    let both = "play tic-tac-toe --rules client-waiter --client human --waiter human";
    desk.feed(both, "a1\na1\ndone\nb1\na1\na2\nc3\na2\na3\ndone\na3\n")
        .says(0, "is in the offer already")
        .says(0, "b1 is not offered")
        .says(0, "Client won in 3 rounds");
}

#[test]
fn the_solver_survives_verify_on_the_side_that_wins_and_only_there() {
    let desk = Desk::new();
    for rules in RULES {
        let game = format!("--board complete:4 --goal copy:path:3 --rules {rules}");
        let solved = desk.json(&format!("solve {game}"), 0);
        let (winner, loser) = match solved["winner"].as_str().unwrap() {
            "red" | "avoider" | "client" => ("maker", "breaker"),
            _ => ("breaker", "maker"),
        };
        let verified = desk.json(&format!("verify {game} --{winner} auto"), 0);
        assert!(solved["moves"].is_null() || solved["moves"] == verified["moves"], "{solved} {verified}");
        desk.json(&format!("verify {game} --{loser} auto"), 1);
    }
}

#[test]
fn solve_names_a_theorem_on_boards_of_any_size() {
    let desk = Desk::new();
    desk.run("solve mnk:4,4,4 --rules maker-breaker --first breaker")
        .says(0, "is 0.625, which is less than 1");
    desk.run("solve mnk:40,40,30 --rules maker-breaker --bias 2:1").says(0, "Beck's criterion holds");
    desk.run("solve --board complete:100 --goal clique:10")
        .says(0, "Erdős-Selfridge")
        .says(0, "Breaker wins");
    desk.run("solve box:1000,2 --rules maker-breaker").says(0, "Pairs: {a1, a2} {b1, b2}");
    assert_fields(
        &desk.json("solve --board complete:300 --goal connected", 0),
        json!({"winner": "maker", "moves": 299}),
    );
    assert_eq!(
        desk.json("solve --board complete:300 --goal connected --within 298", 0)["winner"],
        "not-within"
    );
    assert_eq!(desk.json("solve --board cycle:1000 --goal connected", 0)["winner"], "breaker");
    assert_eq!(desk.json("solve --board cycle:1000 --goal domination", 0)["winner"], "maker");
}

#[test]
fn the_referee_finds_targets_with_many_twins() {
    for goal in ["copy:star:60", "copy:bipartite:2,20"] {
        let result =
            Desk::new().json(&format!("play --board complete:200 --goal {goal} --rules avoider-enforcer"), 0);
        assert_eq!(result["winner"], "enforcer", "{goal}");
    }
}

#[test]
fn a_move_limit_that_decides_is_the_reason() {
    Desk::new()
        .run("solve --board complete:100 --goal connected --rules avoider-enforcer --within 50")
        .says(0, "a winning set takes at least 99 moves");
}
