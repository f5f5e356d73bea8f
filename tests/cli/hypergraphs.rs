//! Values and proofs of games on listed sets.

use serde_json::json;

use crate::{Desk, assert_fields};

#[test]
fn an_extra_set_turns_a_win_into_a_draw() {
    let desk = Desk::new();
    desk.write("before.sets", include_str!("../../examples/extra-set-before.sets"));
    desk.write("after.sets", include_str!("../../examples/extra-set-after.sets"));
    let uniform = "c d f\na f g\ne f g\na c f\nb c e\n";
    desk.write("uniform.sets", uniform);
    desk.write("more.sets", format!("{uniform}a d g\n"));
    for (game, value) in [
        ("before.sets --rules strong", json!({"winner": "red", "moves": 3})),
        ("after.sets --rules strong", json!({"winner": "draw", "moves": null})),
        ("after.sets --first maker", json!({"winner": "maker", "moves": 3})),
        ("uniform.sets --rules strong", json!({"winner": "red"})),
        ("more.sets --rules strong", json!({"winner": "draw"})),
    ] {
        assert_fields(&desk.json(&format!("solve {game} --proof p"), 0), value.clone());
        assert_fields(&desk.json("check p", 0), value);
    }
}

#[test]
fn a_file_may_stop_play_early() {
    let desk = Desk::new();
    let file = |times: &str| {
        format!("#times\n{times}\n#blackturns\nt1 t3\n#positions\na b c d e\n#blackwins\na b\nb c\n")
    };
    desk.write("long.pg", file("t1 t2 t3"));
    desk.write("late.pg", file("t0 t1 t2 t3"));
    desk.run("solve long.pg --proof p").says(0, "exactly 2 moves").says(0, "for Maker: b.");
    desk.run("check p").says(0, "The proof is valid");
    assert_fields(&desk.json("solve late.pg --proof p", 0), json!({"winner": "not-within"}));
    assert_fields(&desk.json("check p", 0), json!({"winner": "not-within"}));
}
