//! Input past the limits, a cap on memory and a full disk.

use std::fs;
use std::io::Write;
use std::process::Command;

use flate2::write::GzEncoder;

use crate::{Desk, Run};

const TWO_GIB: &str = "-v 2097152";

impl Desk {
    /// Runs `posgame` with the words of `line` after `ulimit` has set `limit`.
    fn limited(&self, limit: &str, line: &str) -> Run {
        let script = format!("ulimit {limit} && exec \"$0\" {line}");
        let mut shell = Command::new("sh");
        let output =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_posgame")]).current_dir(&self.0).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().expect("it was not killed"), out, err }
    }

    /// Writes `copies` of `text`, gzipped.
    fn pack(&self, name: &str, text: &[u8], copies: usize) {
        let mut packed = GzEncoder::new(Vec::new(), Default::default());
        packed.write_all(text).unwrap();
        fs::write(self.0.path().join(name), packed.finish().unwrap().repeat(copies)).unwrap();
    }
}

#[test]
fn what_cannot_fit_is_refused() {
    let desk = Desk::new();
    for command in ["play", "solve", "verify", "draw"] {
        desk.limited(TWO_GIB, &format!("{command} --board complete:100000000 --goal hamilton-cycle"))
            .says(2, "needs about 11,634 MiB of memory, and the limit here is 2,048 MiB");
    }
    desk.run("solve --board complete:5 --goal connected --proof p");
    desk.run("play --board complete:5 --goal connected --record r");
    for file in ["p", "r"] {
        let text = String::from_utf8_lossy(&fs::read(desk.0.path().join(file)).unwrap()).into_owned();
        desk.write(file, text.replace("complete:5", "complete:100000000"));
        desk.limited(TWO_GIB, &format!("check {file}")).says(2, "the limit here is 2,048 MiB");
    }
    desk.limited(TWO_GIB, "graph random-tree:100000000").says(2, "the limit here is");
}

#[test]
fn endless_input_is_refused() {
    let desk = Desk::new();
    desk.pack("bomb.gz", &[b'A'; 1 << 20], 10_000);
    desk.write("wide.txt", "1 ".repeat(600_000));
    desk.write("deep.xml", format!("<graphml><key>{}", "<a>".repeat(300_000)));
    for (line, cause) in [
        ("graph bomb.gz", "reading so much text needs about"),
        ("check bomb.gz", "reading so much text needs about"),
        ("graph /dev/zero", "this is not UTF-8 text"),
        ("check /dev/zero", "line 1 column 1"),
        ("graph wide.txt", "line 1: too many bytes in a line"),
        ("graph deep.xml", "the file ends before `</graphml>`"),
    ] {
        desk.limited("-v 400000", line).says(2, cause);
    }
    desk.limited(TWO_GIB, "sweep solve --board bomb.gz --goal connected").says(2, "too many bytes in a line");
}

#[test]
fn what_fits_works_under_a_cap() {
    let desk = Desk::new();
    for line in [
        "play --board complete:1000000 --goal perfect-matching",
        "solve --board complete:9 --goal hamilton-cycle --memory 100GB --threads 1000",
        "sweep solve --board complete:N --n 3..7 --goal clique:3 --workers 1000",
    ] {
        desk.limited(TWO_GIB, line).says(0, "aker");
    }
}

#[test]
fn memory_that_runs_out_later_is_a_limit() {
    Desk::new().limited("-v 150000", "play mnk:1000,1000,5").says(3, "memory allocation");
}

#[test]
fn a_full_disk_keeps_the_old_file_and_leaves_no_other() {
    let desk = Desk::new();
    desk.write("old", "good");
    for line in [
        "play --board complete:500 --goal hamilton-path --record old",
        "solve --board complete:7 --goal hamilton-path --proof old",
        "verify --board complete:6 --goal connected --proof old",
        "draw hex:9 --output old",
    ] {
        desk.limited("-f 1", line).says(2, "cannot write old: File too large");
        assert_eq!((desk.read("old"), fs::read_dir(&desk.0).unwrap().count()), ("good".into(), 1), "{line}");
    }
    desk.limited("-f 1", "graph complete:100 > /dev/full").says(2, "No space left");
}

#[test]
fn a_full_disk_leaves_whole_rows_to_resume() {
    let desk = Desk::new();
    let sweep = "sweep play --board complete:9 --goal connected --seed 0..99";
    desk.limited("-f 4", &format!("{sweep} --output rows.csv")).says(2, "cannot write rows.csv");
    assert!(desk.read("rows.csv").ends_with('\n'));
    desk.run(&format!("{sweep} --output rows.csv --resume"));
    assert_eq!(desk.read("rows.csv"), desk.run(sweep).out);
}

#[test]
fn a_file_that_is_replaced_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    let path = desk.0.path().join("r");
    desk.write("r", "");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    desk.json("play tic-tac-toe --record r", 0);
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn gzipped_files_are_read() {
    let desk = Desk::new();
    desk.pack("g.txt.gz", b"1 2\n2 3\n", 1);
    desk.run("graph g.txt.gz").says(0, "Read the graph from g.txt.gz (edge list): 3 vertices, 2 edges.");
    desk.pack("g.sets.gz", b"a b\nb c\n", 1);
    desk.json("solve g.sets.gz --proof p", 0);
    desk.pack("p.gz", &fs::read(desk.0.path().join("p")).unwrap(), 1);
    desk.run("check p.gz").says(0, "The proof is valid");
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let desk = Desk::new();
    for name in ["=1+1", "@x", "-3+2", "+a", "1-2", "007", "1e5", "\t=1"] {
        desk.write(name, "0 1\n1 2\n");
        let sweep = format!("sweep solve '--board={name}' --goal connected --output rows.csv");
        desk.run(&format!("{sweep} --overwrite"));
        let rows = desk.read("rows.csv");
        assert!(rows.contains(&format!("\n1,'{},connected,", name.trim_start())), "{rows}");
        assert_eq!((desk.run(&format!("{sweep} --resume")).status, desk.read("rows.csv")), (0, rows));
    }
}

#[test]
fn no_output_takes_the_place_of_another_file_of_its_command() {
    let desk = Desk::new();
    desk.write("board", "0 1\n1 2\n");
    desk.write("g.sets", "a b\n");
    desk.json("play tic-tac-toe --record game.json", 0);
    for line in [
        "solve g.sets --proof g.sets",
        "play --board board --goal connected --record ./board",
        "verify --board complete:4 --goal copy:board --record board",
        "solve tic-tac-toe --proof same --record ./same",
        "solve --from game.json:2 --proof game.json",
    ] {
        desk.run(line).says(2, "also uses it");
    }
    assert_eq!(desk.read("board") + &desk.read("g.sets"), "0 1\n1 2\na b\n");
    desk.run("play tic-tac-toe --record -").says(2, "the name of a file");
    desk.run("draw game.json --output -").says(0, "<svg");
}

#[test]
fn what_a_limit_ends_says_so() {
    let desk = Desk::new();
    desk.json(
        "play --board complete:100000 --goal connected --maker random --time-limit 0.001 --record t.json",
        3,
    );
    desk.json("check t.json", 0);
    desk.run("solve --board complete:20 --goal clique:6 --rules avoidance --memory 1MB")
        .says(3, "fit in the memory");
    desk.write("cut.pg", "#times\nt1\n#blackturns\nt1\n#positions\na b\n");
    desk.run("solve cut.pg").says(2, "cut short");
}
