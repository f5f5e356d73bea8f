//! Players that are other programs.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::{Desk, NAMED_K4, Run, assert_fields};

const EXAMPLE: &str = "exec:python3 player.py";

fn desk_with_example() -> Desk {
    let desk = Desk::new();
    desk.write("player.py", include_str!("../../examples/player.py"));
    desk
}

/// Plays with the shell `script` as Maker.
fn play(desk: &Desk, game: &str, script: &str) -> Run {
    desk.write("my player.sh", script);
    desk.run(&format!(r#"play --maker "exec:sh 'my player.sh'" --record r.json --board {game}"#))
}

#[test]
fn the_example_plays_either_side_of_any_game() {
    let desk = desk_with_example();
    for game in
        ["complete:12 --bias 2:3", "bipartite:4,4", "gnp:12,0.6 --rules strong", "complete:4 --bias 1:9"]
    {
        let players = format!("--maker '{EXAMPLE}' --breaker '{EXAMPLE}'");
        let result =
            desk.json(&format!("play --board {game} --goal perfect-matching {players} --record r.json"), 0);
        assert_fields(&result, json!({"strategy": "exec", "bound": null, "fault": null}));
        desk.json("check r.json", 0);
    }
}

#[test]
fn a_resumed_play_is_sent_as_a_reset() {
    let desk = desk_with_example();
    let players = format!("--maker '{EXAMPLE}' --breaker '{EXAMPLE}'");
    desk.json(
        &format!("play --board complete:9 --goal connected --bias 2:2 {players} --record whole.json"),
        0,
    );
    for ply in [1, 2, 7] {
        desk.json(&format!("play --from whole.json:{ply} {players} --record resumed.json"), 0);
        assert_eq!(desk.record("resumed.json"), desk.record("whole.json"));
    }
}

#[test]
fn the_conversation_follows_the_protocol() {
    let desk = Desk::new();
    desk.write("board.txt", NAMED_K4.replace("cy dee\n", ""));
    let script = r#"echo '{"claims": [[1, 0], [1, 2]], "embedding": [0, 1, 2]}'; cat > heard"#;
    play(&desk, "board.txt --goal copy:path:3 --bias 2:1 --rules strong", script)
        .says(0, "Red won in 1 move,");
    let heard: Vec<Value> =
        desk.read("heard").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let greeting = json!({
        "protocol": 1, "you": "red", "elements": "edges", "vertices": 4, "board": "board.txt", "goal": "copy:path:3",
        "rules": "strong", "bias": [2, 1], "first": "red", "seed": "0",
        "edges": [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3]], "labels": ["ann", "bob", "cy", "dee"],
        "target": {"vertices": 3, "edges": [[0, 1], [1, 2]]},
    });
    assert_eq!(heard, [greeting, json!({"opponent": [], "claim": 2}), json!({"winner": "red"})]);
    assert_eq!(desk.record("r.json")["embedding"], json!([0, 1, 2]));
}

#[test]
fn a_bad_reply_is_quoted_and_the_record_is_kept() {
    let desk = Desk::new();
    for (reply, cause) in [
        ("hello", "a reply is one line such as"),
        ("[1, 2]", "a reply is one line such as"),
        ("[1]", "a reply is one line such as"),
        ("[]", "it makes 0 claims, and the turn has 1"),
        ("[[1, 2], [1, 3]]", "it makes 2 claims"),
        ("[[1, 0]]", "[0, 1] is already Maker's"),
        ("[[0, 9]]", "[0, 9] is not an edge of the board"),
        (r#"{"claim": [[1, 2]]}"#, "missing field `claims`"),
    ] {
        let script = format!("echo '[[0, 1]]'; echo '{reply}'");
        play(&desk, "complete:9 --goal connected --first maker", &script)
            .says(2, &format!("`{reply}`"))
            .says(2, cause);
        assert_fields(&desk.json("check r.json", 0), json!({"winner": "unfinished", "moves": 1}));
    }
    let game = "complete:9 --goal clique:3 --first maker --bias 3:1";
    play(&desk, game, "echo '[[0, 1], [1, 2], [1, 0]]'").says(2, "[0, 1] is claimed twice");
    let false_witness = r#"echo '{"claims": [[0, 1], [1, 2], [0, 2]], "witness": [[0, 1], [1, 2], [2, 3]]}'"#;
    play(&desk, game, false_witness).says(2, "false witness");
}

#[test]
fn a_child_cannot_block_the_play() {
    // The first line is larger than a pipe holds.
    let game = "bipartite:300,300 --goal connected";
    let desk = Desk::new();
    play(&desk, game, "exit 7").says(2, "ended without a reply (exit status: 7)");
    assert!(play(&desk, game, "exec yes").says(2, "replied `y`").err.len() < 1000);
    assert!(play(&desk, game, r"yes | tr -d '\n'").says(2, "yyy…`").err.len() < 1000);
    // The run lasts as long as any descendant holds its standard error open.
    play(&desk, &format!("{game} --reply-time-limit 0.2"), "sleep 1000; exit")
        .says(2, "did not reply within 200ms");
}

#[test]
fn a_command_that_cannot_start_is_bad_input() {
    let desk = Desk::new();
    for (game, cause) in [
        ("complete:5 --maker exec:./missing", "cannot run `./missing`"),
        ("complete:5 --maker exec:", "names no program"),
        ("complete:5 --maker \"exec:sh 'a\"", "not closed"),
        ("bipartite:5000,5000 --maker exec:cat", "at most 10,000,000 edges"),
    ] {
        desk.run(&format!("play --goal connected --board {game}")).says(2, cause);
    }
}
