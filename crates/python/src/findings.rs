//! What a call gives back: results, bad records and warnings.

use std::fmt::Display;

use chess_assay::notation::Warning;
use pyo3::prelude::*;
use serde::Serialize;

use crate::failure::Failure;

/// What some records gave.
#[derive(Default)]
pub struct Found {
    /// For each result, the JSON of `[index, report, extra]`.
    results: Vec<String>,
    errors: Vec<Failure>,
    warnings: Vec<String>,
}

/// The results, the exceptions of bad records, and the warnings.
pub type Findings = (Vec<String>, Vec<PyErr>, Vec<String>);

impl Found {
    pub fn warned(warnings: &[Warning]) -> Self {
        Self { warnings: warnings.iter().map(ToString::to_string).collect(), ..Self::default() }
    }

    /// Adds a result. `extra` is what its class needs beside it, such as the variant to draw it in.
    pub fn with(
        mut self,
        index: u64,
        report: impl Serialize,
        extra: impl Serialize,
    ) -> Result<Self, Failure> {
        self.results.push(serde_json::to_string(&(index, report, extra))?);
        Ok(self)
    }

    pub fn warn(&mut self, warning: impl Display) {
        self.warnings.push(warning.to_string());
    }

    pub fn fail(&mut self, failure: Failure) {
        self.errors.push(failure);
    }

    pub fn append(&mut self, other: Self) {
        self.results.extend(other.results);
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
    }

    pub fn findings(self) -> Findings {
        (self.results, self.errors.into_iter().map(Into::into).collect(), self.warnings)
    }
}
