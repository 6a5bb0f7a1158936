//! Every way in which a job fails, and what each front end makes of it.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use assay_core::{Cancelled, printable};
use assay_notation::{ErrorKind, Place, Record};

use super::message::{Message, Spelling};

/// The outcome of a job, or of one of its steps.
pub type Result<T = ()> = std::result::Result<T, JobError>;

/// What went wrong, as far as a front end needs to know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// An option is malformed, missing or out of range.
    BadOption,
    /// The options are well formed, but do not suit each other or the input.
    Unsuitable,
    /// Input that cannot be read, or is of no use for the job.
    BadInput,
    /// An input without any game or position.
    EmptyInput,
    /// A move that is not legal.
    IllegalMove,
    /// A move that fits more than one legal move.
    AmbiguousMove,
    /// A position or ending that the tables do not cover.
    OutOfRange,
    /// Tables that would not fit in memory or on disk.
    NoRoom,
    /// A table that is damaged, and could not be replaced.
    DamagedTable,
    /// The folder of tables, or one of Syzygy files, cannot be used.
    TableFolder,
    /// A file of input cannot be read.
    CannotRead,
    /// Results or temporary files cannot be written.
    CannotWrite,
    /// A server refused, or kept failing.
    Download,
    /// The user's engine is missing, has hung or crashed, or has broken the rules.
    Engine,
    /// The user stopped the work.
    Cancelled,
    /// A fault of ours or of the machine.
    Internal,
}

/// How the front ends report one [`Kind`].
struct Reporting {
    exit_status: u8,
    http_status: u16,
    python_exception: &'static str,
}

impl Kind {
    fn reporting(self) -> Reporting {
        let (exit_status, http_status, python_exception) = match self {
            Self::BadOption => (2, 400, "ValueError"),
            Self::Unsuitable => (2, 422, "ValueError"),
            Self::BadInput | Self::EmptyInput => (2, 422, "InputError"),
            Self::IllegalMove => (2, 422, "IllegalMoveError"),
            Self::AmbiguousMove => (2, 422, "AmbiguousMoveError"),
            Self::OutOfRange => (2, 422, "OutOfRangeError"),
            Self::NoRoom => (2, 422, "NoRoomError"),
            Self::DamagedTable => (2, 500, "DamagedTableError"),
            Self::TableFolder => (2, 500, "TableError"),
            Self::CannotRead => (2, 422, "OSError"),
            Self::CannotWrite => (2, 500, "OSError"),
            Self::Download => (2, 502, "DownloadError"),
            Self::Engine => (2, 502, "EngineError"),
            Self::Cancelled => (130, 503, "AssayError"),
            Self::Internal => (2, 500, "AssayError"),
        };
        Reporting { exit_status, http_status, python_exception }
    }

    /// The program's exit status if this ends the job. One that only skips a record makes it 1.
    pub fn exit_status(self) -> u8 {
        self.reporting().exit_status
    }

    /// The status of the server's answer.
    pub fn http_status(self) -> u16 {
        self.reporting().http_status
    }

    /// The name of a class in `assay.errors`, or of one of Python's own.
    pub fn python_exception(self) -> &'static str {
        self.reporting().python_exception
    }

    pub(crate) fn of_tables(error: &assay_tables::Error) -> Self {
        use assay_tables::Error;
        match error {
            Error::Cancelled(_) => Self::Cancelled,
            Error::TooManyMen { .. } | Error::NotCovered(_) => Self::OutOfRange,
            Error::NoRoom { .. } => Self::NoRoom,
            Error::Damaged { .. } => Self::DamagedTable,
            Error::Io { .. } => Self::TableFolder,
            Error::Engine(_) => Self::Engine,
            _ => Self::Internal,
        }
    }

    /// Whether the next record would fail in the same way, so that the job had better end.
    pub(crate) fn concerns_every_record(self) -> bool {
        matches!(self, Self::Cancelled | Self::TableFolder)
    }
}

/// Why a job, or one record of its input, has no result.
#[derive(Debug, Clone)]
pub struct JobError(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    kind: Kind,
    message: Message,
    place: Option<Place>,
    option: Option<String>,
    path: Option<PathBuf>,
    cause: Option<Arc<io::Error>>,
    is_reported: bool,
}

impl JobError {
    /// An error of any kind.
    pub fn new(kind: Kind, message: impl Into<Message>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            place: None,
            option: None,
            path: None,
            cause: None,
            is_reported: false,
        }))
    }

    /// Nothing can be made of the input.
    pub fn bad_input(why: impl Display) -> Self {
        Self::new(Kind::BadInput, why.to_string())
    }

    /// The value of the option `name` is of no use.
    pub fn bad_option(name: &str, why: impl Display) -> Self {
        Self::new(Kind::BadOption, why.to_string()).about_option(name)
    }

    /// The options do not suit each other, or the input.
    pub fn unsuitable(why: impl Display) -> Self {
        Self::new(Kind::Unsuitable, why.to_string())
    }

    /// A fault of ours or of the machine.
    pub fn internal(why: impl Display) -> Self {
        Self::new(Kind::Internal, why.to_string())
    }

    /// The input called `name` has no game or position.
    pub fn empty_input(name: &str) -> Self {
        let error = Self::new(Kind::EmptyInput, "there is no game or position in it");
        error.at(Place::new(name, 0, 0))
    }

    /// The system would not read or write the file at `path`.
    pub fn file(kind: Kind, path: &Path, cause: io::Error) -> Self {
        let message = format!("{}: {cause}", printable(&path.to_string_lossy()));
        Self::new(kind, message).caused_by(path, cause)
    }

    /// Names the option at fault.
    #[must_use]
    pub fn about_option(mut self, name: &str) -> Self {
        self.0.option = Some(name.to_owned());
        self
    }

    /// Makes a failure of the tables that of `record` alone, unless any other would meet it too.
    #[must_use]
    pub fn met_by(mut self, record: &Record) -> Self {
        if self.0.place.is_some() || self.kind().concerns_every_record() {
            return self;
        }
        self.0.message = printable(&self.0.message.to_string()).into();
        self.at(record.place().clone())
    }

    /// Names the file behind a failed read or write, unless the error names one already.
    #[must_use]
    pub fn in_file(mut self, path: &Path) -> Self {
        if self.0.cause.is_some() {
            self.0.path.get_or_insert_with(|| path.to_owned());
        }
        self
    }

    /// Leaves out the place, for input that the user never saw.
    #[must_use]
    pub fn without_place(mut self) -> Self {
        self.0.place = None;
        self
    }

    /// Marks the error as one that the [`Listener`](super::Listener) has heard already.
    #[must_use]
    pub fn reported(mut self) -> Self {
        self.0.is_reported = true;
        self
    }

    fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    fn caused_by(mut self, path: &Path, cause: io::Error) -> Self {
        self.0.path = Some(path.to_owned());
        self.0.cause = Some(Arc::new(cause));
        self
    }

    /// What went wrong.
    pub fn kind(&self) -> Kind {
        self.0.kind
    }

    /// Where in the input. An error with a place concerns one record, and the rest can be done.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The option at fault, which the message itself does not name.
    pub fn option(&self) -> Option<&str> {
        self.0.option.as_deref()
    }

    /// The file that could not be read or written.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The system's answer to a read or write.
    pub fn io_cause(&self) -> Option<&io::Error> {
        self.0.cause.as_deref()
    }

    /// Whether the job ended because all its records were bad. The listener has heard each of
    /// them, and this is the first.
    pub fn is_reported(&self) -> bool {
        self.0.is_reported
    }

    /// The place and the cause, with any options in a front end's spelling.
    pub fn spelt(&self, spelling: Spelling) -> String {
        self.after_place(self.0.message.spelt(spelling))
    }

    fn after_place(&self, cause: String) -> String {
        match &self.0.place {
            Some(place) => format!("{place}: {cause}"),
            None => cause,
        }
    }
}

impl Display for JobError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.after_place(self.0.message.to_string()))
    }
}

impl std::error::Error for JobError {}

impl From<Cancelled> for JobError {
    fn from(cancelled: Cancelled) -> Self {
        Self::new(Kind::Cancelled, cancelled.to_string())
    }
}

/// A failure to write results. One to read is named with [`JobError::file`].
impl From<io::Error> for JobError {
    fn from(cause: io::Error) -> Self {
        let mut error = Self::new(Kind::CannotWrite, cause.to_string());
        error.0.cause = Some(Arc::new(cause));
        error
    }
}

impl From<serde_json::Error> for JobError {
    fn from(error: serde_json::Error) -> Self {
        Self::unsuitable(error)
    }
}

impl From<assay_notation::Error> for JobError {
    fn from(error: assay_notation::Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::IllegalMove => Kind::IllegalMove,
            ErrorKind::AmbiguousMove => Kind::AmbiguousMove,
            _ => Kind::BadInput,
        };
        Self::new(kind, error.message()).at(error.place().clone())
    }
}

impl From<assay_tables::Error> for JobError {
    fn from(error: assay_tables::Error) -> Self {
        Self::new(Kind::of_tables(&error), error.to_string())
    }
}

impl From<crate::Error> for JobError {
    fn from(error: crate::Error) -> Self {
        match error {
            crate::Error::Record(error) => error.into(),
            crate::Error::OutOfRange(error) => {
                Self::new(Kind::OutOfRange, error.message()).at(error.place().clone())
            }
            crate::Error::Tables(error) => error.into(),
        }
    }
}

impl From<assay_compose::Error> for JobError {
    fn from(error: assay_compose::Error) -> Self {
        match error {
            assay_compose::Error::Tables(error) => error.into(),
            other => Self::new(Kind::TableFolder, other.to_string()),
        }
    }
}

impl From<assay_values::Error> for JobError {
    fn from(error: assay_values::Error) -> Self {
        use assay_values::Error;
        let message = error.to_string();
        match error {
            Error::Cancelled(cancelled) => cancelled.into(),
            Error::Read { name, cause } => {
                Self::new(Kind::CannotRead, message).caused_by(Path::new(&name), cause)
            }
            Error::Extract { .. } => Self::new(Kind::BadInput, message),
            Error::Settings(_) => Self::new(Kind::Unsuitable, message),
            Error::Spill(cause) => {
                Self::new(Kind::CannotWrite, message).caused_by(&std::env::temp_dir(), cause)
            }
            Error::Write(cause) => cause.into(),
            _ => Self::new(Kind::Internal, message),
        }
    }
}

#[cfg(feature = "download")]
impl From<assay_values::FetchError> for JobError {
    fn from(error: assay_values::FetchError) -> Self {
        use assay_values::FetchError;
        match error {
            FetchError::Cancelled(cancelled) => cancelled.into(),
            FetchError::Disk { path, cause } => Self::file(Kind::CannotWrite, &path, cause),
            other => Self::new(Kind::Download, other.to_string()),
        }
    }
}

impl From<assay_arena::ArenaError> for JobError {
    fn from(error: assay_arena::ArenaError) -> Self {
        match error {
            assay_arena::ArenaError::Cancelled(cancelled) => cancelled.into(),
            assay_arena::ArenaError::Tables(error) => error.into(),
            other => Self::unsuitable(other),
        }
    }
}

#[cfg(test)]
mod tests {
    use assay_notation::Reader;

    use super::*;

    fn record() -> Record {
        Reader::from_text("games", "1. e4").next().unwrap().unwrap()
    }

    #[test]
    fn a_damaged_table_is_reported_alike_with_and_without_a_record() {
        let damaged = assay_tables::Error::Damaged { path: "KRvK".into(), reason: "cut".into() };
        let alone = JobError::from(damaged);
        let of_record = alone.clone().met_by(&record());

        assert_eq!(of_record.place().map(|place| place.index), Some(1));
        for error in [alone, of_record] {
            assert_eq!(error.kind().http_status(), 500);
            assert_eq!(error.kind().python_exception(), "DamagedTableError");
        }
    }

    #[test]
    fn an_unusable_folder_is_not_the_fault_of_a_record() {
        let cause = io::ErrorKind::PermissionDenied.into();
        let unusable = assay_tables::Error::Io { action: "read", path: "tables".into(), cause };
        assert_eq!(JobError::from(unusable).met_by(&record()).place(), None);
    }
}
