//! Force, the engine's evaluation, and the report with every view.

use std::path::PathBuf;
use std::time::Duration;

use chess_assay::analyse::Report;
use chess_assay::engine::{EvalReport, Evaluation, GameState, Limits, Searcher, Settings, Weights};
use chess_assay::force::{FittedValues, ForceReport, Metric, PieceValues, Replay};
use chess_assay::notation::{Plies, Record};
use chess_assay::shakmaty::variant::VariantPosition;
use pyo3::prelude::*;
use serde_json::json;

use crate::arguments::{parse, parse_given};
use crate::call::Call;
use crate::failure::Failure;
use crate::findings::{Findings, Found};
use crate::records::{Entry, Inputs};
use crate::text;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct MetricArgs {
    /// Piece values as the command line takes them.
    values: Option<String>,
    /// Or a saved fit, and the snapshot to take from it.
    fit: Option<String>,
    snapshot: Option<String>,
    batteries: bool,
    pins: bool,
}

impl MetricArgs {
    /// Gives each record its metric, which in a fit of several variants depends on the record.
    pub fn metrics(
        self,
    ) -> Result<impl Fn(&Record) -> Result<Metric, Failure> + Send + Sync, Failure> {
        let typed: Option<PieceValues> = parse_given("values", self.values.as_deref())?;
        let fitted = self.fit.as_deref().map(FittedValues::from_json).transpose();
        let fitted = fitted.map_err(Failure::value)?;
        Ok(move |record: &Record| {
            let values = match &fitted {
                None => typed.unwrap_or_default(),
                Some(fitted) => fitted
                    .values(record.variant().key(), self.snapshot.as_deref())
                    .map_err(|why| record.error(format_args!("values: {why}")))?,
            };
            Ok(Metric::new(values).batteries(self.batteries).pins(self.pins))
        })
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SearchArgs {
    castling: Option<String>,
    weights: Option<PathBuf>,
    lines: Option<usize>,
    depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<u64>,
}

impl SearchArgs {
    fn settings(&self, call: &Call<'_>) -> Result<Settings, Failure> {
        let mut settings = Settings::default();
        settings.castling = parse_given("castling", self.castling.as_deref())?.unwrap_or_default();
        let weights = self.weights.as_deref().map(Weights::load).transpose();
        settings.weights = weights.map_err(|why| Failure::Value(format!("weights: {why}")))?;
        settings.lines = self.lines.unwrap_or(Searcher::LINES);
        settings.tables = Some(call.tables()?);
        Ok(settings)
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        limits.move_time = self.movetime.map(Duration::from_millis);
        limits
    }
}

#[pyfunction]
pub fn force(
    call: Call<'_>,
    inputs: Inputs,
    at: &str,
    metric: MetricArgs,
    squares: Vec<String>,
) -> PyResult<Findings> {
    let (at, metrics): (Plies, _) = (parse("at", at)?, metric.metrics()?);
    let work = move |Entry { record, index, .. }: &Entry| {
        let (replay, metric) = (Replay::new(record)?, metrics(record)?);
        let plies = at.range(record, replay.last_ply())?;
        let extra = json!({ "variant": record.variant().key() });
        let reports = ForceReport::over(record, &replay, plies, &metric, &squares)?;
        let found = Found::warned(replay.warnings());
        reports.iter().try_fold(found, |found, report| found.with(*index, report, &extra))
    };
    call.run(|progress| inputs.par_each(progress, work)).map(Found::findings)
}

#[pyfunction]
pub fn evaluate(
    call: Call<'_>,
    inputs: Inputs,
    at: &str,
    search: SearchArgs,
) -> PyResult<Findings> {
    let (at, settings): (Plies, _) = (parse("at", at)?, search.settings(&call)?);
    let found = call.run(move |progress| {
        if search.lines.is_none() && search.limits() == Limits::default() {
            let explain = |game: &GameState| Ok(Evaluation::Static(settings.explain(game)));
            return inputs.par_each(progress, |entry| evaluations(entry, at, &settings, explain));
        }
        let mut searcher =
            Searcher::new(settings.clone(), search.limits()).map_err(Failure::value)?;
        inputs.each(progress, |entry| {
            evaluations(entry, at, &settings, |game| {
                Ok(Evaluation::Searched(searcher.analyse(game, progress, |_| {})?))
            })
        })
    });
    found.map(Found::findings)
}

fn evaluations(
    Entry { record, index, .. }: &Entry,
    at: Plies,
    settings: &Settings,
    evaluate: impl FnMut(&GameState) -> Result<Evaluation, Failure>,
) -> Result<Found, Failure> {
    let game = record.resolve::<VariantPosition>()?;
    let extra = json!({ "variant": record.variant().key() });
    let reports = EvalReport::over(record, &game, at, settings, evaluate)?;
    let found = Found::warned(&game.warnings);
    reports.iter().try_fold(found, |found, report| found.with(*index, report, &extra))
}

#[pyfunction]
pub fn analyse(
    call: Call<'_>,
    inputs: Inputs,
    at: Option<&str>,
    search: SearchArgs,
) -> PyResult<Findings> {
    let (at, settings, tables) = (parse_given("at", at)?, search.settings(&call)?, call.tables()?);
    let found = call.run(move |progress| {
        let mut searcher = Searcher::new(settings, search.limits()).map_err(Failure::value)?;
        inputs.each(progress, |entry @ Entry { record, index, .. }| {
            let replay = Replay::new(record)?;
            let mut found = Found::warned(replay.warnings());
            for ply in entry.plies(at).range(record, replay.last_ply())? {
                let report = Report::new(record, &replay, ply, &tables, &mut searcher, progress)?;
                let mover = replay.placement(ply).turn();
                let table = report.table.iter().map(|probe| text::of_probe(mover, probe, None));
                let texts: Vec<_> = table.chain(report.study.iter().map(text::of_audit)).collect();
                let extra =
                    json!({ "variant": record.variant().key(), "text": texts.join("\n\n") });
                found = found.with(*index, report, extra)?;
            }
            Ok(found)
        })
    });
    found.map(Found::findings)
}
