//! Proofs, lines, move values and thresholds.

use serde_json::json;

use crate::{Desk, assert_fields};

#[test]
fn every_verdict_has_a_proof() {
    let desk = Desk::new();
    for (game, statement) in [
        (
            "complete:8 --goal hamilton-cycle --threads 2",
            "Maker can force a win in 10 moves, and not in fewer",
        ),
        ("complete:8 --goal hamilton-cycle --within 9", "Maker cannot force a win within 9 moves"),
        ("complete:7 --goal hamilton-cycle --memory 100kB", "Breaker can force a win"),
        ("complete:4 --goal clique:3 --rules strong", "neither Red nor Blue can force a win"),
        ("complete:5 --goal clique:3 --rules strong --first blue", "Blue can force a win"),
        ("complete:20 --goal perfect-matching", "Maker can force a win in 11 moves"),
    ] {
        let result = desk.json(&format!("solve --board {game} --proof p"), 0);
        desk.run("check p").says(0, "The proof is valid. From the empty board").says(0, statement);
        assert_fields(
            &desk.json("check p", 0),
            json!({"winner": result["winner"], "moves": result["moves"]}),
        );
    }
}

#[test]
fn a_false_or_broken_proof_is_refused() {
    let desk = Desk::new();
    desk.json("solve --board complete:6 --goal perfect-matching --proof p", 0);
    let path = desk.0.path().join("p");
    let proof = std::fs::read(&path).unwrap();
    let (header, body) = proof.split_at(proof.iter().position(|&byte| byte == b'\n').unwrap());
    for (old, new, status, complaint) in [
        ("\"moves\":4", "\"moves\":3", 1, "in part 1 at lemma 0"),
        ("\"moves\":4", "\"moves\":5", 1, "in part 2 at lemma 0"),
        ("proof-1", "proof-9", 2, "posgame-proof-1"),
    ] {
        std::fs::write(&path, [str::from_utf8(header).unwrap().replace(old, new).as_bytes(), body].concat())
            .unwrap();
        desk.run("check p").says(status, complaint);
    }
    std::fs::write(&path, &proof[..proof.len() - 1]).unwrap();
    desk.run("check p").says(1, "the file ends here");
}

#[test]
fn a_limit_keeps_the_old_proof() {
    let desk = Desk::new();
    desk.write("p", "old");
    assert_eq!(
        desk.json("solve --board complete:12 --goal clique:5 --time-limit 0 --proof p", 3)["proof"],
        json!(null)
    );
    assert_eq!(desk.read("p"), "old");
    desk.run("solve --board complete:24 --goal clique:5").says(2, "256 edges").says(2, "posgame play");
}

#[test]
fn a_position_has_a_line_move_values_and_a_proof() {
    let desk = Desk::new();
    desk.json("play --board complete:6 --goal hamilton-path --record r.json", 0);
    let result = desk.json("solve --from r.json:3 --move-values --proof p", 0);
    let values = result["move_values"].as_array().unwrap();
    let best = values.iter().filter_map(|value| value["moves"].as_u64()).min();
    assert_eq!((values.len(), best, result["line"].as_array().unwrap().len()), (12, Some(5), 7));
    desk.run("check p").says(0, "After the claims").says(0, "win in 5 moves");
}

#[test]
fn the_threshold_bias() {
    let desk = Desk::new();
    let game = "solve --board complete:6 --goal hamilton-path --threshold";
    assert_eq!(desk.json(game, 0)["threshold"], 2);
    assert_fields(
        &desk.json(&format!("{game} --time-limit 0"), 3),
        json!({"threshold": null, "at_least": 1}),
    );
    desk.run(&format!("{game} --rules strong")).says(2, "Maker-Breaker");
}

#[test]
fn a_board_without_a_winning_set_needs_no_search() {
    for game in ["bipartite:6,8 --goal hamilton-cycle", "bipartite:10,12 --goal perfect-matching"] {
        assert_eq!(Desk::new().json(&format!("solve --board {game}"), 0)["winner"], "breaker");
    }
}

#[test]
fn a_proof_is_checked_however_long_its_header() {
    let desk = Desk::new();
    let digits = |k: usize| {
        (0..5).map(|place| format!(" {place}-{}", k / 10usize.pow(place) % 10)).collect::<String>()
    };
    let sets: String = (0..60_000).map(|k| format!("x y z{}\n", digits(k))).collect();
    desk.write("g.sets", format!("a b\na c\n{sets}"));
    desk.json("solve g.sets --first maker --proof p", 0);
    assert!(
        std::fs::read(desk.0.path().join("p")).unwrap().iter().position(|&byte| byte == b'\n')
            > Some(1 << 20)
    );
    assert_fields(&desk.json("check p", 0), json!({"winner": "maker", "moves": 2}));
}

#[test]
fn the_line_of_best_play_is_a_record() {
    let desk = Desk::new();
    for (game, winner) in [
        ("--board complete:8 --goal hamilton-cycle", "maker"),
        ("--board complete:7 --goal hamilton-cycle --winner-only", "breaker"),
        ("--board complete:6 --goal connected", "maker"),
        ("--board complete:6 --goal clique:3 --rules client-waiter", "client"),
        ("--board complete:5 --goal clique:3 --rules monotone-avoider-enforcer", "enforcer"),
        ("tic-tac-toe", "draw"),
    ] {
        let result = desk.json(&format!("solve {game} --record line.json"), 0);
        let checked = desk.json("check line.json", 0);
        assert_fields(&result, json!({"winner": winner, "record": "line.json"}));
        assert_fields(&checked, json!({"winner": winner}));
        assert!(result["moves"].is_null() || result["moves"] == checked["moves"], "{game}");
    }
}
