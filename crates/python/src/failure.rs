//! The library's errors, as the exceptions of `assay.errors` and of Python itself.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use assay_notation::ErrorKind;
use assay_values::FetchError;
use chess_assay::{Cancelled, compose, tables};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

/// An error that can be made without the GIL.
#[derive(Debug)]
pub enum Failure {
    /// A bad record. The others can still be done.
    Record(assay_notation::Error),
    /// The same, for a position that the tables do not cover.
    OutOfRange(assay_notation::Error),
    /// A bad argument.
    Value(String),
    File(PathBuf, io::Error),
    /// A class of `assay.errors`, and its message.
    Own(&'static str, String),
}

impl Failure {
    pub fn value(cause: impl Display) -> Self {
        Self::Value(cause.to_string())
    }

    pub fn file(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File(path.to_owned(), cause)
    }

    /// A failure of the tables that one record has met.
    pub fn blame(record: &assay_notation::Record) -> impl Fn(tables::Error) -> Self {
        move |error| chess_assay::Error::blame(record, error).into()
    }

    pub fn is_of_one_record(&self) -> bool {
        matches!(self, Self::Record(_) | Self::OutOfRange(_))
    }

    fn exception(self, py: Python<'_>) -> PyResult<PyErr> {
        let class = |name| py.import("assay.errors")?.getattr(name);
        let placed = |name, error: assay_notation::Error| {
            let place = error.place();
            let [line, index] = [place.line, place.index].map(|n| Some(n).filter(|&n| n > 0));
            class(name)?.call1((error.to_string(), &*place.source, line, index))
        };
        Ok(match self {
            Self::Record(error) => PyErr::from_value(match error.kind() {
                ErrorKind::IllegalMove => placed("IllegalMoveError", error),
                ErrorKind::AmbiguousMove => placed("AmbiguousMoveError", error),
                _ => placed("InputError", error),
            }?),
            Self::OutOfRange(error) => PyErr::from_value(placed("OutOfRangeError", error)?),
            Self::Value(message) => PyValueError::new_err(message),
            Self::File(path, cause) => match cause.raw_os_error().filter(|_| cfg!(unix)) {
                Some(code) => {
                    let text = py.import("os")?.call_method1("strerror", (code,))?.unbind();
                    PyOSError::new_err((code, text, path.into_os_string()))
                }
                None => io::Error::new(cause.kind(), format!("{}: {cause}", path.display())).into(),
            },
            Self::Own(name, message) => PyErr::from_value(class(name)?.call1((message,))?),
        })
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        Python::attach(|py| failure.exception(py).unwrap_or_else(|error| error))
    }
}

impl From<Cancelled> for Failure {
    fn from(cancelled: Cancelled) -> Self {
        Self::Own("AssayError", cancelled.to_string())
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::value(error)
    }
}

impl From<assay_notation::Error> for Failure {
    fn from(error: assay_notation::Error) -> Self {
        Self::Record(error)
    }
}

impl From<tables::Error> for Failure {
    fn from(error: tables::Error) -> Self {
        let is_range =
            matches!(error, tables::Error::TooManyMen { .. } | tables::Error::NotCovered(_));
        Self::Own(if is_range { "OutOfRangeError" } else { "TableError" }, error.to_string())
    }
}

impl From<chess_assay::Error> for Failure {
    fn from(error: chess_assay::Error) -> Self {
        match error {
            chess_assay::Error::Record(error) => error.into(),
            chess_assay::Error::OutOfRange(error) => Self::OutOfRange(error),
            other => Self::Own("TableError", other.to_string()),
        }
    }
}

impl From<compose::Error> for Failure {
    fn from(error: compose::Error) -> Self {
        match error {
            compose::Error::Tables(error) => error.into(),
            other => Self::Own("TableError", other.to_string()),
        }
    }
}

impl From<assay_values::Error> for Failure {
    fn from(error: assay_values::Error) -> Self {
        use assay_values::Error::{Extract, Read, Settings, Spill};
        match error {
            Read { name, cause } => Self::File(name.into(), cause),
            Spill(cause) => Self::File(std::env::temp_dir(), cause),
            Settings(message) => Self::Value(message),
            Extract { .. } => Self::Own("InputError", error.to_string()),
            _ => Self::Own("AssayError", error.to_string()),
        }
    }
}

impl From<FetchError> for Failure {
    fn from(error: FetchError) -> Self {
        match error {
            FetchError::Disk { path, cause } => Self::File(path, cause),
            other => Self::Own("DownloadError", other.to_string()),
        }
    }
}
