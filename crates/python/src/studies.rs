//! Audits of studies.

use std::path::PathBuf;

use chess_assay::Progress;
use chess_assay::force::Placement;
use chess_assay::shakmaty::Color;
use chess_assay::study::{
    AuditOptions, Auditor, Exposition, Goal, StudyGame, StudyReport, annotate,
};
use chess_assay::tables::{MAX_AUDITED_MEN, Syzygy, Tables};
use pyo3::prelude::*;
use serde_json::json;

use crate::call::Call;
use crate::endgames::material;
use crate::failure::Failure;
use crate::findings::{Findings, Found};
use crate::records::{Entry, Inputs, in_its_game};
use crate::text;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct AuditArgs {
    mirrors: bool,
    goal: Option<String>,
    side: Option<String>,
    syzygy: Vec<PathBuf>,
    depths: Option<usize>,
}

impl AuditArgs {
    fn tables(&self, call: &Call<'_>) -> Result<Tables, Failure> {
        if call.choices().max_men == MAX_AUDITED_MEN && self.syzygy.is_empty() {
            let why = "men take Syzygy files; give their folder as syzygy=";
            return Err(Failure::Value(format!("{MAX_AUDITED_MEN} {why}")));
        }
        call.tables()
    }

    fn with_auditor<T>(
        &self,
        tables: &Tables,
        progress: &Progress,
        work: impl FnOnce(&Auditor<'_>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let syzygy = (!self.syzygy.is_empty()).then(|| Syzygy::open(&self.syzygy)).transpose()?;
        let mut options = AuditOptions::default();
        (options.mirrors, options.depth_men) = (self.mirrors, self.depths);
        options.side = self.side.as_ref().map(|side| Color::from_white(side == "white"));
        options.goal =
            self.goal.as_ref().map(|goal| if goal == "win" { Goal::Win } else { Goal::Draw });
        work(&Auditor::new(tables, progress).options(options).syzygy(syzygy.as_ref()))
    }
}

#[pyfunction]
pub fn audit(call: Call<'_>, inputs: Inputs, args: AuditArgs) -> PyResult<Findings> {
    fn one<G: StudyGame>(entry: &Entry, auditor: &Auditor<'_>) -> Result<Found, Failure> {
        let Entry { record, index, .. } = entry;
        let mut game = record.resolve::<G>()?;
        let pgn = game.to_string();
        let report =
            StudyReport::new(*index, &mut game, auditor).map_err(Failure::blame(record))?;
        let text = text::of_audit(&report.audit);
        let extra = json!({ "variant": record.variant().key(), "pgn": pgn, "text": text });
        Found::warned(&game.warnings).with(*index, report, extra)
    }
    let (tables, is_cramped) = (args.tables(&call)?, call.choices().is_cramped());
    let found = call.run(move |progress| {
        args.with_auditor(&tables, progress, |auditor| {
            inputs.each(progress, |entry| {
                if is_cramped {
                    tables.release();
                }
                in_its_game!(one(entry, auditor))
            })
        })
    });
    found.map(Found::findings)
}

#[pyfunction]
pub fn audit_cost(call: Call<'_>, inputs: Inputs, args: AuditArgs) -> PyResult<Findings> {
    fn one<G: StudyGame>(entry: &Entry, auditor: &Auditor<'_>) -> Result<Found, Failure> {
        let game = entry.record.resolve::<G>()?;
        let cost = auditor.cost(&game).map_err(Failure::blame(&entry.record))?;
        Found::warned(&game.warnings).with(entry.index, cost, json!({ "text": cost.to_string() }))
    }
    let tables = args.tables(&call)?;
    let found = call.run(move |progress| {
        args.with_auditor(&tables, progress, |auditor| {
            inputs.each(progress, |entry| in_its_game!(one(entry, auditor)))
        })
    });
    found.map(Found::findings)
}

/// The studies as one page, or else as annotated PGN.
#[pyfunction]
pub fn present_study(
    call: Call<'_>,
    inputs: Inputs,
    args: AuditArgs,
    as_page: bool,
) -> PyResult<String> {
    fn one<G: StudyGame>(
        Entry { record, index, .. }: &Entry,
        auditor: &Auditor<'_>,
        page: Option<&mut Exposition>,
        pgn: &mut String,
    ) -> Result<Found, Failure> {
        let mut game = record.resolve::<G>()?;
        let report =
            StudyReport::new(*index, &mut game, auditor).map_err(Failure::blame(record))?;
        if let Some(page) = page {
            page.add(&game, &report.audit, auditor)?;
        } else {
            annotate(&mut game, &report.audit, StudyReport::PGN_PLIES);
            *pgn += &game.to_string();
        }
        Ok(Found::default())
    }
    let tables = call.tables()?;
    call.run(move |progress| {
        let (mut page, mut pgn) = (as_page.then(Exposition::default), String::new());
        args.with_auditor(&tables, progress, |auditor| {
            inputs
                .each(progress, |entry| in_its_game!(one(entry, auditor, page.as_mut(), &mut pgn)))
        })?;
        Ok(page.map_or(pgn, |page| page.to_string()))
    })
}

/// Each study as PGN of its own, with its place and the ending in which its audit will start.
#[pyfunction]
pub fn split_studies(call: Call<'_>, inputs: Inputs) -> PyResult<Findings> {
    fn one<G: StudyGame>(entry: &Entry, tables: &Tables) -> Result<Found, Failure>
    where
        for<'a> &'a G: Into<Placement>,
    {
        let (game, place) = (entry.record.resolve::<G>()?, entry.record.place());
        let first =
            game.main_line().map(|node| game[node].position()).find(|&at| tables.covers(at));
        let study = json!({
            "pgn": game.to_string(),
            "variant": entry.record.variant().key(),
            "ending": first.map(material).transpose()?.map(|ending| ending.stronger_first()),
            "place": (&*place.source, place.line, place.index),
        });
        Found::warned(&game.warnings).with(entry.index, study, ())
    }
    let tables = call.tables()?;
    call.run(move |progress| inputs.par_each(progress, |entry| in_its_game!(one(entry, &tables))))
        .map(Found::findings)
}
