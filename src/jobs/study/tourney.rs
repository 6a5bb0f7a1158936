//! Judging many studies: several at once, and going on from where an earlier run stopped.

use assay_study::{OverviewRow, Summary};
use serde::{Deserialize, Serialize};

use super::{Audited, Journal, StudyRequest, heard_once};
use crate::jobs::{Entry, Kind, Records, Result, Session};

/// The bytes of memory that the tables must be allowed for each study that is judged at one time.
const MEMORY_PER_STUDY: u64 = 1_000_000_000;

/// All that is kept of a study once it has been judged.
#[derive(Serialize, Deserialize)]
pub struct Judged {
    /// As the front end has rendered it.
    pub text: String,
    /// What the overview says of it.
    pub row: OverviewRow,
    summary: Summary,
}

impl StudyRequest {
    /// Audits every record that `journal` does not hold, and returns the totals of all.
    ///
    /// Any thread may call `render`. `emit` hears the studies in the order of the input.
    pub fn judge_all(
        &self,
        session: &Session,
        records: Records,
        journal: &Journal,
        render: impl Fn(&Audited<'_>) -> Result<String> + Sync,
        mut emit: impl FnMut(Judged) -> Result + Send,
    ) -> Result<Summary> {
        self.judge.check(session)?;

        let judge = |entry: Entry<'_>| {
            let audited = self.audit(session, entry)?;
            Ok(Judged { text: render(&audited)?, row: audited.row(), summary: audited.summary() })
        };
        let judge_or_recall = |entry: Entry<'_>| {
            let entry = heard_once(entry)?;
            let key = Journal::key(entry);
            if let Some(judged) = journal.find(key).and_then(|it| serde_json::from_str(&it).ok()) {
                return Ok(judged);
            }

            let judged: Result<Judged> = session.with_room(|| judge(entry));
            match &judged {
                Ok(judged) => journal.keep(key, &serde_json::to_string(judged)?),
                Err(error) if may_pass(error.kind()) => journal.mark_incomplete(),
                Err(_) => {}
            }
            judged
        };

        let mut summary = Summary::default();
        records.concurrently(
            session,
            studies_at_once(self, session),
            judge_or_recall,
            |mut judged| {
                summary.merge(std::mem::take(&mut judged.summary));
                emit(judged)
            },
        )?;
        Ok(summary)
    }
}

/// Whether the same study may have a result another time.
fn may_pass(failure: Kind) -> bool {
    matches!(failure, Kind::NoRoom | Kind::Engine | Kind::DamagedTable)
}

/// One for each thread, as far as memory allows. A six-man audit needs all of both.
fn studies_at_once(request: &StudyRequest, session: &Session) -> usize {
    if session.has_large_tables() || request.prove_for.is_some() {
        return 1;
    }
    let by_memory = session.tables().memory_limit() / MEMORY_PER_STUDY;
    rayon::current_num_threads().min(by_memory as usize).max(1)
}
