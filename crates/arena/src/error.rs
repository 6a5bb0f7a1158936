//! Why a match or a fit could not be done.

use std::path::Path;

use assay_core::{Cancelled, printable};

/// More than any tournament has. Rating them takes time that grows with the cube of this.
pub(crate) const MOST_PLAYERS: usize = 500;

/// Why a match or a fit could not be done. A player that fails during a game only loses it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// The request cannot be met as it stands.
    #[error("{}", printable(.0))]
    Invalid(String),
    /// A player cannot be started, or cannot do what the match needs.
    #[error("{}: {}", printable(.name), printable(.cause))]
    Player {
        /// The player.
        name: String,
        /// What went wrong.
        cause: String,
    },
    /// There are more players than can be rated.
    #[error("at most {MOST_PLAYERS} players can be rated")]
    TooManyPlayers,
    /// A file cannot be read or written.
    #[error("{}: {}", printable(.path), printable(.cause))]
    File {
        /// The file.
        path: String,
        /// What went wrong.
        cause: String,
    },
    /// An endgame table cannot be built or read.
    #[error(transparent)]
    Tables(assay_tables::Error),
    /// The work was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl ArenaError {
    pub(crate) fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.display().to_string(), cause: cause.to_string() }
    }
}

impl From<assay_tables::Error> for ArenaError {
    fn from(error: assay_tables::Error) -> Self {
        match error {
            assay_tables::Error::Cancelled(cancelled) => Self::Cancelled(cancelled),
            other => Self::Tables(other),
        }
    }
}
