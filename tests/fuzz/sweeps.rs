//! The words of a sweep, and the file that it resumes.

use std::fmt::Display;
use std::fs;
use std::num::NonZeroUsize;
use std::str::FromStr;

use posgame::sweep::{Biases, Condition, Existing, Format, Shard, SweepJob, Values};
use posgame::{GameSpec, Job, SolveJob};

use crate::{fuzz, mutate};

/// What is read as a `T` is shown as text that is read as the same.
fn words<T: FromStr<Err = String> + Display>(samples: &'static [&str]) {
    fuzz(
        5_000,
        |random| mutate::text(samples, random).lossy(),
        |text| {
            let shown = text.parse::<T>().map(|value| value.to_string());
            shown.inspect(|shown| assert_eq!(shown.parse::<T>().unwrap().to_string(), *shown)).is_ok()
        },
    );
}

#[test]
fn grids_and_conditions() {
    words::<Values>(&["5,8", "10..100:10", "0.1..0.9:0.05"]);
    words::<Biases>(&["1:1,2:1", "1..2:1..5"]);
    words::<Shard>(&["3/16"]);
    words::<Condition>(&["winner!=maker,unknown", "moves>=9", "bound=", "board== =1"]);
}

/// A damaged file is either left as it is, or made one that needs no further row.
#[test]
fn files_to_resume() {
    for format in [Format::Csv, Format::Jsonl] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("rows");
        let sweep = SweepJob {
            grid: vec![('n', "3..5".parse().unwrap())],
            output: Some(path.clone()),
            existing: Existing::Resume,
            format: Some(format),
            workers: Some(NonZeroUsize::MIN),
            ..SweepJob::new(Job::Solve(SolveJob::new(GameSpec::new("complete:N", "clique:3"))))
        };
        sweep.run(|_| ()).unwrap();
        let whole = [fs::read(&path).unwrap()];
        fuzz(
            100,
            move |random| mutate::text(&whole, random),
            move |text| {
                fs::write(&path, &text.0).unwrap();
                let resumed = sweep.run(|_| ()).inspect(|summary| assert_eq!(summary.rows, 3)).is_ok();
                let left = fs::read(&path).unwrap();
                assert!(resumed || left == text.0);
                assert_eq!((sweep.run(|_| ()).is_ok(), fs::read(&path).unwrap()), (resumed, left));
                resumed
            },
        );
    }
}
