//! A person at the terminal.

use serde_json::json;

use crate::{Desk, NAMED_K4};

const TRIANGLE: &str = "play --board complete:5 --goal clique:3 --first maker --maker human --breaker human";

#[test]
fn typos_are_asked_again() {
    let desk = Desk::new();
    let typed = "0 1\nfoo\n1 0\n2 2\n3 5\n\n3-4\r\n 0 , 2 \n2,4\n1\t2\n";
    let run = desk.feed(&format!("{TRIANGLE} --record r.json"), typed);
    run.says(0, "`foo` is not two vertices")
        .says(0, "0-1 is already Maker's.")
        .says(0, "2 is not an edge of the board.")
        .says(0, "`3 5` is not two vertices")
        .says(0, "Breaker claims 3-4.");
    assert!(run.out.contains("Maker won in 3 moves") && !run.out.contains('>'));
    assert_eq!(desk.record("r.json")["claims"], json!([[0, 1], [3, 4], [0, 2], [2, 4], [1, 2]]));
}

#[test]
fn quitting_leaves_an_unfinished_record() {
    let desk = Desk::new();
    for typed in ["0 1\nquit\n2 3\n", "0 1"] {
        desk.feed(&format!("{TRIANGLE} --record r.json"), typed).says(3, "Breaker quit");
        desk.run("check r.json").says(0, "unfinished after 1 move by Maker: Breaker quit");
    }
}

#[test]
fn labels_are_typed_and_shown() {
    let desk = Desk::new();
    desk.write("k4.txt", NAMED_K4.replace("ann", "ann-may"));
    let play = "play --board k4.txt --goal perfect-matching --maker human --first maker --bias 2:1";
    desk.feed(play, "ann-may-cy\ndee bob\n").says(0, "bob-dee").says(0, "(2 left)").says(0, "won in 1 move,");
}
