//! Audits of studies.

use std::path::PathBuf;

use assay_core::AtomicFile;
use chess_assay::jobs::{
    self, Audited, JobError, JudgeRequest, Kind, KnownStudies, Originality, Pages, Result, Session,
    StudyRequest, SyzygyRequest,
};
use chess_assay::shakmaty::Color;
use chess_assay::study::{Goal, OverviewRow};
use chess_assay::views::plain;
use chess_assay::views::study::{Overview, OverviewForm};
use pyo3::prelude::*;
use serde_json::json;

use crate::arguments::{choice, parse_given};
use crate::call::Call;
use crate::failure::Answer;
use crate::findings::{Findings, encode};
use crate::records::Inputs;
use crate::text;

/// The keywords of `assay._options.JudgeOptions`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct JudgeArgs {
    effort: Option<String>,
    engine: Option<PathBuf>,
    online: bool,
    online_address: Option<String>,
}

impl JudgeArgs {
    pub fn request(&self) -> Result<JudgeRequest> {
        Ok(JudgeRequest {
            effort: parse_given("effort", self.effort.as_deref())?.unwrap_or_default(),
            engine: self.engine.clone(),
            online: self.online,
            online_address: self.online_address.clone(),
        })
    }
}

/// The keywords of `assay._options.AuditOptions`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct AuditArgs {
    mirrors: bool,
    goal: Option<String>,
    side: Option<String>,
    syzygy: Vec<PathBuf>,
    syzygy_mmap: bool,
    depths: Option<usize>,
    ends_after: Option<u32>,
    prove_for: Option<u32>,
    judge: JudgeArgs,
    anonymous: bool,
    against: Option<Inputs>,
    /// The JSON of each record's anticipations, if those have been found already.
    found: Option<String>,
}

impl AuditArgs {
    /// The session with its Syzygy files, and the request.
    fn prepare(self, session: Session) -> Result<(Session, StudyRequest)> {
        let syzygy = SyzygyRequest { folders: self.syzygy.clone(), mapped: self.syzygy_mmap };
        let session = session.with_syzygy(&syzygy)?;
        let request = self.compared(&session)?;
        Ok((session, request))
    }

    /// The request with its known studies.
    fn compared(self, session: &Session) -> Result<StudyRequest> {
        let mut request = self.request()?;
        if let Some(found) = &self.found {
            request.originality = Originality::Found(serde_json::from_str(found)?);
        } else if let Some(known) = self.against {
            // Unlike the entries, these are of no use as a mere list of errors.
            let known = KnownStudies::read(session, known.records()?);
            let known =
                known.map_err(
                    |error| if error.is_reported() { JobError::bad_input(error) } else { error },
                );
            request.originality = Originality::Against(known?);
        }
        Ok(request)
    }

    fn request(&self) -> Result<StudyRequest> {
        let goals = [("win", Goal::Win), ("draw", Goal::Draw)];
        let sides = [("white", Color::White), ("black", Color::Black)];
        Ok(StudyRequest {
            mirrors: self.mirrors,
            goal: choice("goal", self.goal.as_deref(), &goals)?,
            side: choice("side", self.side.as_deref(), &sides)?,
            depths: self.depths,
            quick_depths_only: false,
            ends_after: self.ends_after,
            prove_for: self.prove_for,
            judge: self.judge.request()?,
            originality: Originality::Unchecked,
            anonymous: self.anonymous,
        })
    }
}

/// One study as it crosses to Python.
fn encoded(audited: &Audited<'_>) -> Result<String> {
    let extra = json!({
        "variant": audited.entry.record.variant().key(),
        "pgn": audited.written_pgn(),
        "text": text::of_study(&audited.report),
        "row": audited.row(),
    });
    encode(audited.entry.index, &audited.report, extra)
}

/// Unless it `resumes`, the run neither keeps a journal nor takes one up.
#[pyfunction]
pub fn audit(call: Call<'_>, inputs: Inputs, args: AuditArgs, resumes: bool) -> PyResult<Findings> {
    call.job(move |session, found| {
        let (session, request) = args.prepare(session)?;
        let mut records = inputs.records()?;
        let journal = if resumes {
            request.journal(&session, &mut records, "python")
        } else {
            jobs::Journal::off()
        };
        request.judge_all(&session, records, &journal, encoded, |judged| {
            found.add_encoded(vec![judged.text]);
            Ok(())
        })?;
        journal.finish();
        Ok(())
    })
}

#[pyfunction]
pub fn audit_cost(call: Call<'_>, inputs: Inputs, args: AuditArgs) -> PyResult<Findings> {
    call.job(move |session, found| {
        let (session, request) = args.prepare(session)?;
        request.dry_run(&session, inputs.records()?, |entry, forecast| {
            found.add(entry.index, forecast.cost, json!({ "text": forecast.cost.to_string() }))
        })
    })
}

/// One study as a page, or else as annotated PGN.
#[pyfunction]
pub fn present_study(
    call: Call<'_>,
    inputs: Inputs,
    args: AuditArgs,
    as_page: bool,
) -> PyResult<String> {
    let (text, _) = call.make(move |session, _| {
        let (session, request) = args.prepare(session)?;
        let mut text = String::new();
        request.run(&session, inputs.records()?, |audited| {
            text += &if as_page { audited.page()? } else { audited.annotated_pgn(false) };
            Ok(())
        })?;
        Ok(text)
    })?;
    Ok(text)
}

/// Writes the studies as a page, or as an index with pages. The results are the overview's rows.
#[pyfunction]
pub fn write_pages(
    call: Call<'_>,
    inputs: Inputs,
    args: AuditArgs,
    path: PathBuf,
) -> PyResult<Findings> {
    call.job(move |session, found| {
        let unwritable = |cause| JobError::file(Kind::CannotWrite, &path, cause);
        let sources = [&inputs].into_iter().chain(&args.against).flat_map(|inputs| &inputs.items);
        let sources = sources.filter_map(|input| input.path.as_ref());
        jobs::Files::default().records(sources).results([&path]).check()?;
        let mut index = AtomicFile::create(&path).map_err(unwritable)?;

        let (session, request) = args.prepare(session)?;
        let mut records = inputs.records()?;
        let journal = request.journal(&session, &mut records, &path);
        let mut pages = Pages::new(Some(&path));
        let summary = request.judge_all(
            &session,
            records,
            &journal,
            |it| it.article(),
            |judged| {
                found.add(judged.row.index, &judged.row, json!({}))?;
                pages.add(&mut index, judged)
            },
        )?;

        pages.finish(&mut index, &summary)?;
        index.commit().map_err(unwritable)?;
        journal.finish();
        Ok(())
    })
}

/// The JSON of a list of rows as `text`, `csv` or `html`.
#[pyfunction]
pub fn present_overview(rows: &str, format: &str) -> Answer<String> {
    let forms =
        [("text", OverviewForm::Text), ("csv", OverviewForm::Csv), ("html", OverviewForm::Html)];
    let form = choice("format", Some(format), &forms)?.expect("a format was given");
    let rows: Vec<OverviewRow> = serde_json::from_str(rows).map_err(JobError::from)?;
    Ok(plain(|text| Overview::write_whole(text, form, &rows)) + "\n")
}

/// The finished studies of a run on a cluster.
#[pyclass(frozen)]
pub struct Journal(jobs::Journal);

#[pymethods]
impl Journal {
    fn find(&self, key: u64) -> Option<String> {
        self.0.find(key)
    }

    fn keep(&self, key: u64, result: &str) {
        self.0.keep(key, result);
    }

    fn finish(&self) {
        self.0.finish();
    }

    fn close(&self) {
        self.0.close();
    }
}

/// The run's journal, and each study as PGN of its own with what a worker needs to know of it.
#[pyfunction]
pub fn split_studies(
    call: Call<'_>,
    inputs: Inputs,
    args: AuditArgs,
) -> PyResult<(Journal, Findings)> {
    call.make(move |session, found| {
        // These are the workers' folders, which the client may not have.
        let syzygy = args.syzygy.clone();
        let request = args.compared(&session)?;
        let mut records = inputs.records()?;
        let journal = request.journal(&session, &mut records, ("cluster", syzygy));
        match request.split(&session, records, |index, study| found.add(index, study, ())) {
            Err(error) if !error.is_reported() => Err(error),
            _ => Ok(Journal(journal)),
        }
    })
}
