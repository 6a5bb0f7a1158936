//! The routes that audit studies, and that take the known ones.

use assay_study::Goal;
use assay_tables::MAX_MEN;
use serde::Serialize;
use shakmaty::Color;
use ts_rs::TS;

use crate::jobs::{JobError, JudgeRequest, KnownStudies, Metering, Originality, StudyRequest};
use crate::workbench::job::{Job, Work};
use crate::workbench::query::Query;

/// The options of an audit, for this route and for the page's.
pub struct StudyOptions {
    request: StudyRequest,
    /// The `id` of a collection.
    against: Option<String>,
    /// The number that each study has in that collection, if they come from it.
    itself: Vec<u64>,
}

impl StudyOptions {
    pub fn read(query: &mut Query) -> Result<Self, JobError> {
        let request = StudyRequest {
            mirrors: query.flag("mirrors")?,
            goal: query.choice("goal", &[("win", Goal::Win), ("draw", Goal::Draw)])?,
            side: query.choice("side", &[("white", Color::White), ("black", Color::Black)])?,
            depths: None,
            quick_depths_only: false,
            ends_after: query.get("ends-after")?,
            prove_for: query.get("prove-for")?,
            judge: judge_request(query)?,
            originality: Originality::Unchecked,
            anonymous: query.flag("anonymous")?,
        };
        Ok(Self {
            request,
            against: query.get("against")?,
            itself: query.list("itself", str::parse)?,
        })
    }

    /// The request, with what only the server can add.
    pub fn request(self, job: &Job) -> Result<StudyRequest, JobError> {
        let mut request = job.equip(self.request);
        if request.prove_for.is_some() && job.most_men < MAX_MEN {
            return Err(JobError::bad_option("prove-for", "six-man tables are not built here"));
        }
        if let Some(id) = self.against {
            let known = job.collections.find(&id)?.holding_entries(self.itself);
            request.originality = Originality::Against(known);
        }
        Ok(request)
    }
}

/// `effort` and `online`. The engine and the address are the server's, which `Job::equip` adds.
pub fn judge_request(query: &mut Query) -> Result<JudgeRequest, JobError> {
    Ok(JudgeRequest {
        effort: query.get("effort")?.unwrap_or_default(),
        online: query.flag("online")?,
        engine: None,
        online_address: None,
    })
}

pub fn study(query: &mut Query) -> Result<Work, JobError> {
    let options = StudyOptions::read(query)?;
    let is_overview = query.flag("overview")?;
    Ok(Box::new(move |job| {
        options.request(job)?.run(&job.session, job.studies()?, |audited| {
            if is_overview { job.result(&audited.row()) } else { job.result(&audited.report) }
        })?;
        Ok(())
    }))
}

/// A collection of known studies that the server now holds.
#[derive(Serialize, TS)]
pub struct HeldCollection {
    /// The value for the option `against`.
    id: String,
    /// How many studies it has.
    studies: usize,
}

/// Reads the known studies in the body, and keeps them.
pub fn collections(_: &mut Query) -> Result<Work, JobError> {
    Ok(Box::new(|job| {
        let known = KnownStudies::read(&job.session, job.studies()?.metering(Metering::ByInput))?;
        let held = HeldCollection { id: known.id(), studies: known.count() };
        job.collections.add(known);
        job.result(&held)
    }))
}
