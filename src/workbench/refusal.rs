//! A failure as the client hears of it.

use std::fmt::Display;

use serde::Serialize;
use ts_rs::TS;

use crate::jobs::{JobError, Kind};

/// Why a request, or one record of its input, has no result.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Refusal {
    /// The HTTP status that suits it.
    #[serde(skip)]
    pub status: u16,
    /// The cause, with its place in the input if it has one.
    pub error: String,
    /// The option at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub option: Option<String>,
    /// The record at fault, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub index: Option<u64>,
}

impl Refusal {
    /// One that concerns the request as a whole.
    pub fn new(status: impl Into<u16>, why: impl Display) -> Self {
        Self { status: status.into(), error: why.to_string(), option: None, index: None }
    }

    /// That of a body with more than `most` bytes.
    pub fn too_large(most: usize) -> Self {
        const CONTENT_TOO_LARGE: u16 = 413;
        let why = format!("the body is over the limit of {} MiB; use the command line", most >> 20);
        Self::new(CONTENT_TOO_LARGE, why)
    }
}

impl From<&JobError> for Refusal {
    fn from(error: &JobError) -> Self {
        let place = error.place();
        Self {
            status: error.kind().http_status(),
            error: match place.filter(|_| error.kind() == Kind::EmptyInput) {
                Some(place) => format!("{} holds no game or position", place.source),
                None => error.to_string(),
            },
            option: error.option().map(str::to_owned),
            index: place.map(|place| place.index).filter(|&index| index > 0),
        }
    }
}

impl From<JobError> for Refusal {
    fn from(error: JobError) -> Self {
        Self::from(&error)
    }
}
