//! Streams, grids, filters and summaries.

use std::collections::BTreeMap;
use std::io::Write;

use serde_json::{Value, json};

use crate::{Desk, NAMED_K4, Run, assert_fields};

pub const CONNECTED: &str = "sweep solve --board - --goal connected --first maker";

/// Every labelled graph on five vertices, in graph6.
pub fn graphs() -> Vec<String> {
    let code = |bits: u32| ['D', char::from(63 + (bits >> 4) as u8), char::from(63 + (bits % 16 * 4) as u8)];
    (0..1024).map(|bits| String::from_iter(code(bits))).collect()
}

pub fn rows(text: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn column(run: &Run, name: &str) -> Vec<String> {
    rows(&run.out).into_iter().map(|mut row| row.remove(name).unwrap()).collect()
}

#[test]
fn rows_come_in_order_and_agree_with_single_games_for_any_number_of_workers() {
    let (desk, graphs) = (Desk::new(), graphs());
    let [one, many] = [1, 7].map(|n| desk.feed(&format!("{CONNECTED} --workers {n}"), &graphs.join("\n")));
    assert_eq!((one.status, one.err.as_str(), &one.out), (0, "", &many.out));
    assert_eq!(column(&one, "board"), Vec::from_iter(graphs.iter().map(|code| format!("g6:{code}"))));
    for row in rows(&one.out).iter().rev().step_by(67) {
        let alone = desk.json(&format!("solve --board '{}' --goal connected --first maker", row["board"]), 0);
        assert_eq!(alone["winner"], row["winner"]);
        assert_eq!(alone["moves"].as_u64(), row["moves"].parse().ok());
    }
    let lines = desk.feed(&format!("{CONNECTED} --json"), &graphs.join("\n")).out;
    let last: Value = serde_json::from_str(lines.lines().nth(1023).unwrap()).unwrap();
    assert_fields(&last, json!({"number": 1024, "board": "g6:D~{", "moves": 4, "within": null}));
}

#[test]
fn a_stream_reads_the_same_however_it_was_saved() {
    let (desk, clean) = (Desk::new(), "@\nC~\n:Fa@x^\nD\\{\n");
    let expected = desk.feed(CONNECTED, clean);
    assert_eq!(column(&expected, "board"), ["g6:@", "g6:C~", "g6::Fa@x^", "g6:D\\{"]);
    let gzip = |text: &str| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        packer.write_all(text.as_bytes()).and_then(|()| packer.finish()).unwrap()
    };
    for bytes in [
        format!("\u{feff}>>graph6<<{}", clean.replace('\n', " \r\n\r\n")).into_bytes(),
        format!("# four graphs\r{}", clean.trim().replace('\n', "\r")).into_bytes(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [gzip(&clean[..4]), gzip(&clean[4..])].concat(),
    ] {
        std::fs::write(desk.0.path().join("list"), bytes).unwrap();
        assert_eq!(desk.run(&CONNECTED.replace(" - ", " list ")).out, expected.out);
    }
    let packed = gzip(&graphs().join("\n"));
    std::fs::write(desk.0.path().join("cut.gz"), &packed[..packed.len() - 9]).unwrap();
    desk.run(&CONNECTED.replace(" - ", " cut.gz ")).says(2, "cut.gz");
}

#[test]
fn a_bad_line_is_reported_once_and_the_rest_goes_on() {
    let desk = Desk::new();
    let run = desk.feed(&format!("{CONNECTED} --bias 1:1..2"), "C~\r\n\r\nD?\r\nC~\r\nC ~\r\n&C~\r\nD~{");
    run.says(2, "line 3: graph6 on 5 vertices").says(2, "line 5: ` `").says(2, "line 6: this is digraph6");
    assert_eq!(run.err.lines().count(), 3);
    assert_eq!(column(&run, "number"), ["1", "2", "5", "6", "11", "12"]);

    let run = desk.feed("sweep solve --board complete:4 --goal copy:-", "D~{\nBw\n");
    assert_eq!(column(run.says(2, "line 1, game 1: the target has 5"), "goal"), ["copy:g6:Bw"]);
}

#[test]
fn a_slip_in_the_command_is_one_error_and_no_rows() {
    let desk = Desk::new();
    for (flags, message) in [
        ("--board - --goal conected", "is not a goal"),
        ("--board - --goal copy:pth:3", "did you mean"),
        ("--board - --goal copy:-", "only one of"),
        ("--board lost.g6 --goal connected", "lost.g6"),
        ("--board - --goal connected --only winner=makre", "makre"),
        ("--board - --goal connected --stop-at victor=maker", "the columns are"),
        ("--board - --goal connected --rules strong --stop-at winner=breaker", "the sides are red and blue"),
        ("tic-tac-toe --only winner=maker", "the sides are red and blue"),
        ("--board - --goal connected --stop-at promise_broken=yes", "true or false"),
        ("--board - --goal connected --only bound=null", "is a number"),
        ("--board - --goal connected --rules waiter-client --first maker", "Waiter starts"),
        ("--board - --goal clique:K", "K needs values"),
        ("--board - --goal connected --p 0.5", "the game has no P"),
        ("--board complete:4 --goal connected --seed 0.5", "whole number"),
        ("--board complete:4 --goal connected --format graph6", "needs a stream"),
        ("--board - --goal connected --maker nobody", "no player"),
        ("--board - --goal connected --maker human", "single games"),
    ] {
        let run = desk.feed(&format!("sweep play {flags}"), "C~\nD~{\n");
        assert_eq!(
            (run.says(2, message).err.matches("error:").count(), run.out.as_str()),
            (1, ""),
            "{run:?}"
        );
    }
}

#[test]
fn a_grid_runs_the_games_that_its_rows_name() {
    let desk = Desk::new();
    let game = "--goal connected --maker random --breaker random";
    let line =
        format!("sweep play --board gnp:N,P {game} --n 8,12 --p 0.7..0.9:0.2 --bias 1..2:1 --seed 4..6");
    let rows = rows(&desk.run(&line).out);
    assert_eq!(rows.len(), 24);
    assert_eq!(
        ["n", "p", "board", "bias", "seed"].map(|name| &rows[10][name]),
        ["8", "0.9", "gnp:8,0.9", "2:1", "5"]
    );
    for row in &rows {
        let [board, bias, seed] = ["board", "bias", "seed"].map(|name| &row[name]);
        let alone = desk.json(&format!("play --board {board} {game} --bias {bias} --seed {seed}"), 0);
        assert_fields(
            &alone,
            json!({"winner": row["winner"], "moves": row["moves"].parse::<u64>().unwrap()}),
        );
    }

    let summary = desk.json(&format!("{line} --summary"), 0);
    for tally in summary["tallies"].as_array().unwrap() {
        let point =
            |row: &BTreeMap<String, String>| format!("n={} p={} bias={}", row["n"], row["p"], row["bias"]);
        let games = rows
            .iter()
            .filter(|row| tally["point"] == point(row) && tally["answer"] == row["winner"])
            .count();
        assert_eq!(tally["games"], games);
        assert!(
            (tally["interval"][0].as_f64().unwrap() - posgame::sweep::wilson(games as u64, 3)[0]).abs()
                < 1e-9
        );
    }
    assert_fields(&summary, json!({"games": 24, "errors": 0}));
}

#[test]
fn targets_stream_past_files_lists_and_boards_of_their_own_order() {
    let desk = Desk::new();
    let run = desk.feed("sweep solve --board complete:N --goal copy:- --first maker", "A_\nCF\n");
    assert_eq!(
        [column(&run, "board"), column(&run, "winner")],
        [["complete:2", "complete:4"], ["maker", "breaker"]]
    );
    let run = desk.feed("sweep solve --board complete:N --goal copy:-", "g6:A_\npath:3\ncycle:2\n");
    assert_eq!(column(run.says(2, "line 3: `cycle:2`"), "goal"), ["copy:g6:A_", "copy:path:3"]);
    assert_eq!(column(&desk.run("sweep solve mnk:N,3,3 --n 3,4"), "winner"), ["draw", "red"]);
    desk.write("boards.g6", "C~\nD~{\n");
    let run = desk.feed("sweep solve --board boards.g6 --goal copy:- --first maker", "A_\nBw\n");
    assert_eq!(column(&run, "winner"), ["maker", "maker", "breaker", "maker"]);
    desk.write("=k4.txt", NAMED_K4);
    let run = desk.run("sweep solve --board =k4.txt --goal hamilton-path:ann --bias 2..3:1 --first maker");
    assert_eq!([column(&run, "board"), column(&run, "goal")], [["'=k4.txt"; 2], ["hamilton-path:ann"; 2]]);
}

#[test]
fn filters_stops_and_shards_select_among_the_same_rows() {
    let (desk, input) = (Desk::new(), graphs().join("\n"));
    let run = |flags: &str| desk.feed(&format!("{CONNECTED} {flags}"), &input);
    let all = rows(&run("-o -").out);
    let wins =
        Vec::from_iter(all.iter().filter(|row| row["winner"] == "maker").map(|row| &row["board"][3..]));
    assert_eq!(Vec::from_iter(run("--only moves<=4 --format graph6").out.lines()), wins);
    run("--only winner=maker --json -o wins.G6");
    assert_eq!(Vec::from_iter(desk.read("wins.G6").lines()), wins);
    run("--winner-only --stop-at moves>9").says(2, "does not count the moves");
    assert_eq!(rows(&run("--only winner!=maker,draw --only number>1000").out).len(), {
        all[1000..].iter().filter(|row| row["winner"] == "breaker").count()
    });

    let stopped = run("--stop-at winner=maker --workers 4");
    let first = all.iter().position(|row| row["winner"] == "maker").unwrap();
    assert_eq!((stopped.status, &rows(&stopped.out)[..]), (1, &all[..=first]));

    for shards in [0..3, 1..4] {
        let mut joined = Vec::from_iter(shards.flat_map(|i| rows(&run(&format!("--shard {i}/3")).out)));
        joined.sort_by_key(|row| row["number"].parse::<u32>().unwrap());
        assert_eq!(joined, all);
    }
}

#[test]
fn a_time_limit_ends_one_game_and_not_the_sweep() {
    let desk = Desk::new();
    let run =
        desk.run("sweep solve --board complete:N --goal clique:5 --n 18,5 --time-limit 0.2 --memory 200M");
    assert_eq!((run.status, column(&run, "winner")), (3, vec!["unknown".into(), "breaker".into()]));
    let run = desk.run("sweep play --board complete:50 --goal connected --time-limit 0");
    assert_eq!((run.status, column(&run, "reason")), (3, vec!["interrupted".into()]));
}

#[test]
fn each_game_may_leave_a_proof() {
    let desk = Desk::new();
    for row in rows(&desk.feed(&format!("{CONNECTED} --proof proofs"), "C~\nCF\n").out) {
        let checked = desk.json(&format!("check proofs/{}-{}.proof", row["number"], row["sweep"]), 0);
        assert_fields(&checked, json!({"board": row["board"], "winner": row["winner"]}));
    }
    assert_eq!(std::fs::read_dir(desk.0.path().join("proofs")).unwrap().count(), 2);
}

#[test]
fn a_strategy_is_verified_on_each_board() {
    let desk = Desk::new();
    let run = desk.run("sweep verify --board complete:N --goal perfect-matching --n 4,8 --within 5");
    assert_eq!((run.status, column(&run, "holds")), (1, vec!["false".into(), "true".into()]), "{run:?}");
}

#[test]
fn the_file_of_a_game_is_read_once() {
    let (desk, sets) = (Desk::new(), "a b\nc d\n");
    let run = desk.feed("sweep solve - --bias 1..2:1 --first maker", sets);
    assert_eq!(column(&run, "winner"), ["breaker", "maker"]);
    desk.write("g.sets", sets);
    desk.run("sweep play g.sets --seed 1..3 -o rows.csv").says(0, "3 games");
    desk.write("g.sets", "a b\nb d\n");
    desk.run("sweep play g.sets --seed 1..3 -o rows.csv --resume").says(2, "other options");
    desk.write("g.pg", "#positions\na\n#times\nt\n#blackturns\nt\n#blackwins\na\n");
    assert_eq!(column(desk.run("sweep solve g.pg --bias 1..2:1").says(2, "game 2"), "winner"), ["maker"]);
}

#[test]
fn the_bound_on_the_moves_may_follow_the_order() {
    let desk = Desk::new();
    let run = desk.run("sweep solve --board complete:N --goal perfect-matching --n 5..7 --within N/2+1");
    assert_eq!(column(&run, "within"), ["3", "4", "4"]);
    let trees = "sweep solve --board complete:7 --goal copy:- --within N-1";
    let run = desk.feed(trees, "path:4\nstar:3\nstar:4\n");
    assert_eq!([column(&run, "n"), column(&run, "within")], [["4", "3", "4"], ["3", "2", "3"]]);
    desk.run("sweep verify hex:2 --within K").says(2, "K needs values");
    desk.run("sweep solve hex:2 --within N*2").says(2, "such as 9, N, N-1");
}

#[test]
fn the_summary_classifies_and_estimates() {
    let desk = Desk::new();
    let trees = "sweep solve --board complete:6 --goal copy:- --first maker --summary";
    desk.feed(trees, "path:2\npath:3\nstar:3\n").says(0, "1 in 1 game; 2 in 2 games");
    let by_order = desk.feed(&format!("{trees} --within N"), "path:2\npath:3\nstar:3\n");
    by_order.says(0, "n=2  maker       1").says(0, "n=3  maker       2");
    desk.run("sweep verify --board complete:8 --goal perfect-matching --summary").says(0, "holds");
    let single_edge = "sweep solve --board gnp:2,P --goal connected --first maker --seed 1..400 --summary";
    let crossing = &desk.json(&format!("{single_edge} --p 1e-1..0.9:0.2"), 0)["crossings"][0];
    assert!((crossing["p"].as_f64().unwrap() - 0.5).abs() < 0.06, "{crossing}");
    desk.run(&format!("{single_edge} --p 0.1..0.9")).says(2, "needs a step");
}

#[test]
fn the_order_of_two_lists_rests_on_their_graphs_alone() {
    let desk = Desk::new();
    let line = "sweep solve --board boards.g6 --goal copy:targets.g6";
    let (boards, targets, padding) = ("C~\nD~{\n", "A_\nBw\nBg\n", "# a comment\n".repeat(9));
    let runs = [[&*padding, ""], ["", &padding]].map(|[on_boards, on_targets]| {
        desk.write("boards.g6", [boards, on_boards].concat());
        desk.write("targets.g6", [targets, on_targets].concat());
        desk.run(line)
    });
    assert_eq!(runs[0].out, runs[1].out);
    assert_eq!(column(&runs[0], "vertices"), ["4", "5", "4", "5", "4", "5"]);
}

#[test]
fn an_empty_stream_does_not_pass_in_silence() {
    Desk::new().run(CONNECTED).says(0, "no game was run");
}

#[test]
fn an_edited_player_is_not_resumed() {
    let (desk, player) = (Desk::new(), include_str!("../../examples/player.py"));
    let line = "sweep play hex:2 --maker 'exec:python3 mine.py log.txt' --seed 1..2 -o rows.csv --resume";
    desk.write("mine.py", player);
    for log in ["", "it ran"] {
        desk.write("log.txt", log);
        desk.run(line).says(0, "2 games");
    }
    desk.write("mine.py", player.replace("min(", "max("));
    desk.run(line).says(2, "another version of a player");
}
