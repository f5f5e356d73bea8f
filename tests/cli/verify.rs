use serde_json::json;

use crate::{Desk, assert_fields};

const EXAMPLE: &str = concat!("\"exec:python3 ", env!("CARGO_MANIFEST_DIR"), "/examples/player.py\"");

/// A pairing for Breaker on K_4: he answers an edge with the one opposite, so he needs the line.
const PAIRING: &str = r#"
import json, sys
input()
taken = []
for line in sys.stdin:
    message = json.loads(line)
    taken = message.get("reset", taken)
    if "claim" in message:
        taken += message["opponent"]
        opposite = sorted({0, 1, 2, 3} - set(message["opponent"][0]))
        taken.append(opposite)
        print(json.dumps([opposite]), flush=True)
"#;

#[test]
fn a_promise_holds_and_its_proof_is_checked() {
    let desk = Desk::new();
    for (game, winner, moves) in [
        ("--board complete:12 --goal perfect-matching", "maker", 7),
        ("--board complete:8 --goal perfect-matching --rules strong", "red", 6),
        ("--board complete:9 --goal perfect-matching --rules strong", "red", 4),
        ("--board complete:10 --goal perfect-matching --bias 2:1", "maker", 3),
        ("--board bipartite:7,7 --goal perfect-matching", "maker", 8),
        ("--board complete:10 --goal hamilton-path:3", "maker", 9),
        ("--board complete:9 --goal copy:star:4", "maker", 3),
        ("--board complete:6 --goal hamilton-path", "maker", 5),
    ] {
        let result = desk.json(&format!("verify {game} --proof p"), 0);
        assert_fields(
            &result,
            json!({"holds": true, "winner": winner, "moves": moves, "mode": "up-to-symmetry"}),
        );
        assert_fields(&desk.json("check p", 0), json!({"winner": winner, "within": moves}));
    }
}

#[test]
fn the_opponent_of_maker_is_verified_too() {
    let desk = Desk::new();
    for (game, winner, proved) in [
        ("--board complete:4 --goal clique:3", "breaker", "breaker"),
        ("--board complete:6 --goal clique:3 --bias 1:3", "breaker", "breaker"),
        ("--board complete:6 --goal perfect-matching --within 3", "not-within", "not-within"),
        ("--board complete:4 --goal clique:3 --rules strong", "draw", "not-within"),
    ] {
        let result = desk.json(&format!("verify {game} --breaker solver --proof p"), 0);
        assert_fields(&result, json!({"holds": true, "winner": winner}));
        assert_fields(&desk.json("check p", 0), json!({"winner": proved}));
    }
    let result = desk.json("verify --board complete:6 --goal clique:3 --breaker random --record r", 1);
    assert_fields(&result, json!({"holds": false, "winner": "maker", "mode": "every-move"}));
    assert_fields(&desk.json("check r", 0), json!({"winner": "maker", "moves": 3}));
}

#[test]
fn a_player_on_cells_has_a_proof_too() {
    let desk = Desk::new();
    // Cell x lies in no live set, so the proof does not number it.
    let file = "#times\nt1 t2 t3\n#blackturns\nt1 t3\n#positions\nx a b c d\n#whiteinitials\nd\n";
    desk.write("won.pg", format!("{file}#blackwins\na b\na c\nx d\n#whitewins\n"));
    desk.write("late.pg", format!("{file}#blackwins\na b\na c x\n#whitewins\n"));
    for (game, winner, proved) in [
        ("tic-tac-toe --blue auto", "draw", "not-within"),
        ("tic-tac-toe --rules maker-breaker --maker auto", "maker", "maker"),
        ("tic-tac-toe --rules maker-breaker --first breaker --breaker auto", "breaker", "breaker"),
        ("tic-tac-toe --bias 2:1 --red auto", "red", "red"),
        ("hex:3 --maker auto", "maker", "maker"),
        ("hex:3 --first breaker --breaker auto", "breaker", "breaker"),
        ("--board cycle:6 --goal domination --maker auto", "maker", "maker"),
        ("won.pg --maker auto", "maker", "maker"),
        ("late.pg --breaker auto", "not-within", "not-within"),
    ] {
        let result = desk.json(&format!("verify {game} --proof p"), 0);
        assert_fields(&result, json!({"holds": true, "winner": winner, "strategy": "solver"}));
        assert_fields(&desk.json("check p", 0), json!({"winner": proved}));
    }
}

#[test]
fn a_breaking_line_is_a_record_that_replays() {
    let desk = Desk::new();
    let result =
        desk.json("verify --board complete:8 --goal perfect-matching --within 4 --record r --proof p", 1);
    assert_fields(&result, json!({"holds": false, "winner": "not-within", "moves": null, "proof": null}));
    assert_fields(&desk.json("check r", 0), json!({"winner": "unfinished", "moves": 4}));

    let result = desk.json("verify --board complete:9 --goal hamilton-path --maker path --record r", 1);
    assert_fields(&result["fault"], json!({"kind": "forfeit", "detail": "PATH, merge", "shortest": true}));
    assert_fields(&desk.json("check r", 0), json!({"winner": "breaker"}));
    assert_eq!(desk.json("play --from r --maker path", 0)["forfeit"]["case"], "PATH, merge");
    assert_eq!(desk.json("verify --from r:12 --maker path", 1)["fault"]["kind"], "forfeit");
}

#[test]
fn a_program_is_rewound() {
    let desk = Desk::new();
    desk.write("pairing.py", PAIRING);
    let game = "--board complete:4 --goal hamilton-cycle --first maker";
    let result = desk.json(&format!("verify {game} --breaker 'exec:python3 pairing.py' --proof p"), 0);
    assert_fields(&result, json!({"holds": true, "winner": "breaker", "merged_by": "line"}));
    desk.json("check p", 0);

    let result = desk.json(&format!("verify --board complete:6 --goal min-degree:1 --maker {EXAMPLE}"), 0);
    assert_fields(&result, json!({"holds": true, "mode": "every-move", "merged_by": "position"}));
    desk.run(&format!("verify {game} --maker {EXAMPLE} --mode up-to-symmetry")).says(2, "unsound");
    desk.run(&format!("verify {game} --maker 'exec:python3 -c pass'")).says(2, "without a reply");

    desk.write("stuck.py", "input()\nwhile input(): print('[[2, 3]]', flush=True)");
    let result = desk.json("verify --board complete:5 --goal connected --maker 'exec:python3 stuck.py'", 1);
    assert_eq!(result["fault"]["kind"], "failed");
}

#[test]
fn only_a_whole_search_says_that_a_bound_holds() {
    let desk = Desk::new();
    for (flags, limit) in [
        ("complete:8 --goal perfect-matching --hunt --plays 20", "plays"),
        ("complete:500 --goal hamilton-cycle --plays 5", "plays"),
        ("complete:30 --goal hamilton-path --time-limit 0.2", "time"),
        ("complete:14 --goal hamilton-path --memory 10KB", "memory"),
    ] {
        let result = desk.json(&format!("verify --board {flags}"), 3);
        assert_fields(&result, json!({"holds": null, "winner": "unknown", "moves": null, "limit": limit}));
    }
}

#[test]
fn cases_that_no_line_reached_are_listed() {
    let result = Desk::new().json("verify --board complete:10 --goal hamilton-path", 0);
    assert_eq!(result["unreached"], json!(["PATH: open the fork", "PATH: close the fork", "PATH: finish"]));
}

#[test]
fn a_promised_draw_is_what_is_verified() {
    let desk = Desk::new();
    desk.write("one.sets", "a b c\n");
    let verify = "verify one.sets --rules strong --red pairing";
    assert_fields(&desk.json(verify, 0), json!({"holds": true, "demand": "no-loss", "winner": "draw"}));
    assert_fields(&desk.json(&format!("{verify} --within 2"), 1), json!({"holds": false, "demand": "win"}));
    desk.run(&format!("{verify} --proof p")).says(2, "`solve --proof` proves a draw");
    // Blue promises more than a draw here.
    assert_fields(&desk.json("verify sim --blue solver --hunt --plays 2", 3), json!({"demand": "win"}));
}
