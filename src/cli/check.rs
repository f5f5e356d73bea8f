//! `posgame check`.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::arguments::Style;
use super::{Status, complain, print};
use crate::{CheckResult, Error};

/// The result for one file among several.
#[derive(Serialize)]
struct Named {
    file: String,
    #[serde(flatten)]
    result: CheckResult,
}

/// Checks each file, and gives the worst status: a false file, then an unreadable one, then one left open.
pub fn run(files: &[PathBuf], style: Style) -> Result<Status, Error> {
    if let [file] = files {
        let result = crate::check(file)?;
        return Ok(print(&result, style, status(&result)));
    }
    let one = |path: &Path| match crate::check(path) {
        Ok(result) => {
            let status = status(&result);
            print(&Named { file: path.display().to_string(), result }, style, status)
        }
        Err(error @ Error::Read { .. }) => complain(error),
        Err(error) => complain(format_args!("{}: {error}", path.display())),
    };
    let faults = files.iter().map(|path| one(path)).filter(|status| !matches!(status, Status::Answer));
    Ok(faults.min_by_key(|&status| status as u8).unwrap_or(Status::Answer))
}

fn status(result: &CheckResult) -> Status {
    match result.valid {
        Some(true) => Status::Answer,
        Some(false) => Status::Refuted,
        None => Status::Limit,
    }
}

impl Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\n{}", self.file, self.result)
    }
}
