//! Arguments that commands of several areas share.

use assay_notation::{Error, Record};
use shakmaty::Color;

use crate::notation::Plies;

/// `--at`, for a command that looks at one position of each record.
#[derive(Debug, Clone, Copy, clap::Args)]
pub struct At {
    /// The main line's position to look at: start, end or a ply [default: the start if the record
    /// sets up a position, else the end]
    #[arg(long, value_name = "PLY", value_parser = Plies::parse_one)]
    at: Option<Plies>,
}

impl At {
    /// The choice for this record.
    pub fn plies(self, record: &Record) -> Plies {
        self.at.unwrap_or_else(|| Plies::usual(record))
    }

    /// The ply chosen, in a main line whose last one is `last`.
    pub fn ply(self, record: &Record, last: usize) -> Result<usize, Error> {
        Plies::one_or_usual(self.at, record, last)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Side {
    White,
    Black,
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::from_white(side == Side::White)
    }
}
