//! The routes that audit the game or the collection on the page.
//!
//! The errors about the game have no place, since it would be in PGN that the user never saw.

use assay_notation::Record;
use assay_study::Audit;

use crate::jobs::{Audited, Entry, JobError, StudyRequest};
use crate::views::page::EntryRuling;
use crate::views::study::{Overview, OverviewForm, StudyView};
use crate::workbench::api::StudyOptions;
use crate::workbench::job::{Done, Job, Work};
use crate::workbench::query::Query;

/// The ruling, after a partial one for each step of the search.
pub fn study(query: &mut Query) -> Result<Work, JobError> {
    let options = StudyOptions::read(query)?;
    Ok(Box::new(move |job| {
        let record = job.record()?;
        stream_ruling(job, &options.request(job)?, &record).map_err(JobError::without_place)
    }))
}

fn stream_ruling(job: &Job, request: &StudyRequest, record: &Record) -> Done {
    let watcher = |interim: &Audit| job.partial(&StudyView::interim(interim));
    let audited = request.audit_watched(&job.session, Entry::unheard(record), Some(&watcher))?;

    let audit = &audited.report.audit;
    let mut view = StudyView::new(audit, request.judge.effort);
    view.compare(audited.report.anticipations.as_deref());
    if view.has_graph() {
        job.partial(&view);
        view.mark_critical(audit, &audited.critical_plies()?);
    }
    job.result(&view)
}

/// The ruling on each of the body's studies.
pub fn rulings(query: &mut Query) -> Result<Work, JobError> {
    let options = StudyOptions::read(query)?;
    Ok(Box::new(move |job| {
        let emit = |audited: &Audited<'_>| job.result(&EntryRuling::new(audited));
        options.request(job)?.run(&job.session, job.records()?, emit)?;
        Ok(())
    }))
}

/// The overview of the rows in the body, as one string: a page, or with `csv` a spreadsheet.
pub fn overview(query: &mut Query) -> Result<Work, JobError> {
    let form = if query.flag("csv")? { OverviewForm::Csv } else { OverviewForm::Html };
    Ok(Box::new(move |job| {
        let rows: Vec<_> = serde_json::from_slice(&job.body).map_err(JobError::bad_input)?;
        let mut text = Vec::new();
        Overview::write_whole(&mut text, form, &rows).map_err(JobError::internal)?;
        job.result(&String::from_utf8_lossy(&text))
    }))
}

/// The exposition, or with `pgn` the annotated game, as one string.
pub fn exposition(query: &mut Query) -> Result<Work, JobError> {
    if query.flag("pgn")? {
        return audit_and_then(query, |job, audited| job.result(&audited.annotated_pgn(false)));
    }
    audit_and_then(query, |job, audited| job.result(&audited.page()?))
}

/// What the tables for an audit would take, in words, or null if they are all on disk.
pub fn forecast(query: &mut Query) -> Result<Work, JobError> {
    let options = StudyOptions::read(query)?;
    Ok(Box::new(move |job| {
        let record = job.record()?;
        let forecast = options.request(job)?.forecast(&job.session, Entry::unheard(&record));
        let cost = forecast.map_err(JobError::without_place)?.cost;
        job.result(&(cost.slices > 0).then(|| cost.to_string()))
    }))
}

fn audit_and_then(
    query: &mut Query,
    answer: fn(&Job, &Audited<'_>) -> Done,
) -> Result<Work, JobError> {
    let options = StudyOptions::read(query)?;
    Ok(Box::new(move |job| {
        let record = job.record()?;
        let request = options.request(job)?;
        let audited = request.audit(&job.session, Entry::unheard(&record));
        audited.and_then(|audited| answer(job, &audited)).map_err(JobError::without_place)
    }))
}
