//! Errors as the exceptions of `posgame.errors`.

use posgame::game::InvalidGame;
use posgame::{Error, graphs};
use pyo3::exceptions::PyTypeError;
use pyo3::{PyErr, PyResult, import_exception};
use serde::de::DeserializeOwned;

import_exception!(posgame.errors, InputError);
import_exception!(posgame.errors, FileError);
import_exception!(posgame.errors, TooLargeError);
import_exception!(posgame.errors, PlayerError);

pub fn raise(error: Error) -> PyErr {
    let message = error.with_advice();
    match error {
        Error::Graph(error) | Error::Game(InvalidGame::Graph(error)) => match error {
            graphs::Error::File { .. } => FileError::new_err(message),
            graphs::Error::TooLarge { .. } | graphs::Error::Memory { .. } => TooLargeError::new_err(message),
            _ => InputError::new_err(message),
        },
        Error::Read { .. } | Error::Write { .. } => FileError::new_err(message),
        Error::TooLarge(_) => TooLargeError::new_err(message),
        Error::Exec { .. } => PlayerError::new_err(message),
        _ => InputError::new_err(message),
    }
}

/// Reads a job. Its JSON is ours, so messages speak of the caller's keywords.
pub fn parse<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| {
        let (path, cause) = (error.path().to_string(), error.inner().to_string());
        let keyword = path.rsplit('.').next().and_then(|last| last.split('[').next()).unwrap_or_default();
        match cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause) {
            cause if cause.starts_with("unknown field") => {
                PyTypeError::new_err(format!("unexpected keyword argument '{keyword}'"))
            }
            cause => InputError::new_err(format!("{keyword}: {cause}")),
        }
    })
}
