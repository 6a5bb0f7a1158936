//! The options of the engine, which several jobs share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use assay_engine::{Castling, Engine, Limits, Settings, Weights};
use assay_notation::VariantName;
use shakmaty::variant::Variant;

use super::{Files, JobError, Result, Session};
use crate::engine::Searcher;

/// How the engine evaluates a position.
#[derive(Debug, Clone, Default)]
pub struct EvaluationRequest {
    /// The castling schemes.
    pub castling: Castling,
    /// A file of weights to use instead of the shipped ones.
    pub weights: Option<PathBuf>,
}

impl EvaluationRequest {
    /// The files that it reads.
    pub fn files(&self) -> Files {
        Files::default().settings(&self.weights)
    }

    /// The engine's settings, with the weights loaded.
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        settings.castling = self.castling.clone();
        settings.weights = self.weights.as_deref().map(load_weights).transpose()?;
        Ok(settings)
    }

    /// An engine with those settings, on one thread and without tables.
    pub fn engine(&self) -> Result<Engine> {
        Engine::new(self.settings()?).map_err(JobError::unsuitable)
    }
}

/// The rules of a variant, if the engine plays it.
pub(super) fn engine_rules(variant: VariantName) -> Result<Variant> {
    let rules = variant.rules().filter(|rules| [Variant::Chess, Variant::Atomic].contains(rules));
    rules.ok_or_else(|| {
        let title = variant.title();
        JobError::unsuitable(format!("the engine plays chess, Chess960 and Atomic, not {title}"))
    })
}

pub(super) fn load_weights(path: &Path) -> Result<Weights> {
    Weights::load(path)
        .map_err(|why| JobError::unsuitable(format!("cannot use the weights: {why}")))
}

/// How the engine looks for the best lines. [`Searcher`] has the defaults.
#[derive(Debug, Clone, Default)]
pub struct SearchRequest {
    /// How it evaluates.
    pub evaluation: EvaluationRequest,
    /// The number of best lines.
    pub lines: Option<usize>,
    /// A limit in plies.
    pub depth: Option<u32>,
    /// A limit in positions.
    pub nodes: Option<u64>,
    /// A limit in time.
    pub move_time: Option<Duration>,
}

impl SearchRequest {
    /// Whether any option asks for best lines.
    pub fn is_asked_for(&self) -> bool {
        self.lines.is_some() || self.limits() != Limits::default()
    }

    /// An engine to be used for every position of a job.
    pub fn searcher(&self, session: &Session) -> Result<Searcher> {
        let mut settings = self.evaluation.settings()?;
        settings.lines = self.lines.unwrap_or(Searcher::LINES);
        settings.tables = Some(session.tables().clone());
        Searcher::new(settings, self.limits()).map_err(JobError::unsuitable)
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.depth = self.depth;
        limits.nodes = self.nodes;
        limits.move_time = self.move_time;
        limits
    }
}

/// The session's tables, to settle games of `variant` with.
pub(super) fn tables_for(variant: VariantName, session: &Session) -> Result<assay_tables::Tables> {
    if engine_rules(variant)? != Variant::Chess {
        return Err(JobError::bad_option(
            "by-tables",
            "there are tables only for chess and Chess960",
        ));
    }
    Ok(session.tables().clone())
}
