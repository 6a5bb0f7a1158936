//! Every way in which a request fails, and its HTTP status.

use std::fmt::Display;

use assay_core::Cancelled;
use hyper::StatusCode;
use serde::Serialize;
use ts_rs::TS;

/// Why a request, or one record of its input, has no result.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Refusal {
    #[serde(skip)]
    pub status: StatusCode,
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
    pub fn new(status: StatusCode, why: impl Display) -> Self {
        Self { status, error: why.to_string(), option: None, index: None }
    }

    /// The request is well formed, but nothing can be made of its input.
    pub fn input(why: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, why)
    }

    pub fn option(name: &str, why: impl Display) -> Self {
        Self { option: Some(name.to_owned()), ..Self::new(StatusCode::BAD_REQUEST, why) }
    }

    pub fn internal(why: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, why)
    }

    /// Whether the fault lies in one record, so that the others can still be done.
    pub fn is_local(&self) -> bool {
        self.status == StatusCode::UNPROCESSABLE_ENTITY
    }
}

impl From<assay_notation::Error> for Refusal {
    fn from(error: assay_notation::Error) -> Self {
        let index = Some(error.place().index).filter(|&index| index > 0);
        Self { index, ..Self::input(error) }
    }
}

impl From<Cancelled> for Refusal {
    fn from(cancelled: Cancelled) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, cancelled)
    }
}

impl From<assay_tables::Error> for Refusal {
    fn from(error: assay_tables::Error) -> Self {
        use assay_tables::Error;
        match error {
            Error::Cancelled(cancelled) => cancelled.into(),
            Error::Io { .. } | Error::Damaged { .. } => Self::internal(error),
            _ => Self::input(error),
        }
    }
}

impl From<crate::Error> for Refusal {
    fn from(error: crate::Error) -> Self {
        match error {
            crate::Error::Record(error) | crate::Error::OutOfRange(error) => error.into(),
            crate::Error::Tables(error) => error.into(),
        }
    }
}

impl From<assay_compose::Error> for Refusal {
    fn from(error: assay_compose::Error) -> Self {
        match error {
            assay_compose::Error::Tables(error) => error.into(),
            _ => Self::internal(error),
        }
    }
}

impl From<assay_values::Error> for Refusal {
    fn from(error: assay_values::Error) -> Self {
        match error {
            assay_values::Error::Cancelled(cancelled) => cancelled.into(),
            assay_values::Error::Spill(_) => Self::internal(error),
            _ => Self::input(error),
        }
    }
}
