//! What went wrong, and where.

use std::fmt;
use std::sync::Arc;

use assay_core::printable;

use crate::Tags;

/// A place in the input.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The file's name, or what stands in for it.
    pub source: Arc<str>,
    /// The line, from 1; 0 when the whole input is meant.
    pub line: u64,
    /// The record, from 1; 0 when no record is meant.
    pub index: u64,
    /// Whether the record is a game rather than a position on a line.
    pub in_game: bool,
}

impl Place {
    /// The game numbered `index`, at `line` of `source`.
    #[doc(hidden)]
    pub fn new(source: impl Into<Arc<str>>, line: u64, index: u64) -> Self {
        Self { source: source.into(), line, index, in_game: true }
    }

    pub(crate) fn at_line(&self, line: u64) -> Self {
        Self { line, ..self.clone() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.source))?;
        if self.line > 0 {
            write!(f, ", line {}", self.line)?;
        }
        if self.index > 0 {
            write!(f, ", {} {}", if self.in_game { "game" } else { "position" }, self.index)?;
        }
        Ok(())
    }
}

/// The kinds of [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be opened, read or decompressed, or is not chess at all.
    Input,
    /// The input ends in the middle of a record or of its compressed data.
    CutOff,
    /// One of the stated limits was passed.
    Limit,
    /// A tag, comment, bracket or word is malformed.
    Syntax,
    /// The variant is unknown.
    Variant,
    /// The position is malformed or cannot be played from.
    Position,
    /// A move is not legal.
    IllegalMove,
    /// A move fits more than one legal move.
    AmbiguousMove,
    /// The record was read, but is of no use for what was asked.
    Unusable,
}

/// A bad record, or input that cannot be read any further. Its text is safe for a terminal.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}", .0.place, .0.message)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    place: Place,
    message: String,
    tags: Option<Tags>,
}

impl Error {
    /// An error at `place`. The `message` should quote the token at fault.
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, place: Place, message: impl fmt::Display) -> Self {
        Self(Box::new(Details {
            kind,
            place,
            message: printable(&message.to_string()),
            tags: None,
        }))
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where it is.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The tags read so far, when they are at fault themselves and so there is no record to ask.
    #[doc(hidden)]
    pub fn tags(&self) -> Option<&Tags> {
        self.0.tags.as_ref()
    }

    pub(crate) fn with_tags(mut self, tags: &Tags) -> Self {
        self.0.tags = Some(tags.clone());
        self
    }
}

/// Something that was repaired or assumed in a record that could be read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Where it is.
    pub place: Place,
    /// What was done, safe for a terminal.
    pub message: String,
}

impl Warning {
    /// A warning about `place`.
    #[doc(hidden)]
    pub fn new(place: Place, message: impl fmt::Display) -> Self {
        Self { place, message: printable(&message.to_string()) }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}
