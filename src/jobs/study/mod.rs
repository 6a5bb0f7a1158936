//! Auditing studies, one or a whole tourney.

mod audited;
mod journal;
mod known;
mod pages;
mod split;
mod tourney;

use std::time::Duration;

use assay_force::Placement;
use assay_notation::{Game, Record};
use assay_study::{Audit, AuditOptions, Auditor, Goal, Heading, StudyGame, Summary, hide_authors};
use assay_tables::{Cost, Material};
use serde::Serialize;
use shakmaty::Color;

use super::game::with_table_game;
use super::judge::JudgeRequest;
use super::{Entry, JobError, Records, Result, Session};
use crate::study::StudyReport;
pub use audited::Audited;
pub use journal::Journal;
pub use known::{KnownStudies, Originality};
pub use pages::Pages;
pub use split::SplitStudy;
pub use tourney::Judged;

/// How to audit. The default follows each record.
///
/// Front ends name every field, so a new one does not compile until each of them spells it.
#[derive(Debug, Clone, Default)]
pub struct StudyRequest {
    /// Whether a return to a mirror image of a main-line position counts as a return to it.
    pub mirrors: bool,
    /// What must be achieved, whatever the record says.
    pub goal: Option<Goal>,
    /// Who must achieve it, whatever the record says.
    pub side: Option<Color>,
    /// The most men for which depths to mate are worked out.
    pub depths: Option<usize>,
    /// Whether five-man depths to mate are left out where they would take long, unless `depths` is set.
    pub quick_depths_only: bool,
    /// The number of White's last move in the solution. Later moves are analysis.
    pub ends_after: Option<u32>,
    /// The seconds in which six-man tables may prove what the search suspects, for each study.
    pub prove_for: Option<u32>,
    /// What to judge with beyond the tables.
    pub judge: JudgeRequest,
    /// Where anticipations come from.
    pub originality: Originality,
    /// Whether to hide who composed each study, the known ones included.
    pub anonymous: bool,
}

impl StudyRequest {
    /// Audits every record in turn on the caller's thread, and returns the totals. For a long run
    /// there is [`judge_all`](Self::judge_all).
    pub fn run(
        &self,
        session: &Session,
        records: Records,
        mut emit: impl FnMut(&Audited<'_>) -> Result,
    ) -> Result<Summary> {
        self.judge.check(session)?;
        let mut summary = Summary::default();
        records.for_each(session, |entry| {
            let entry = heard_once(entry)?;
            let audited = session.with_room(|| self.audit(session, entry))?;
            emit(&audited)?;
            summary.add(&audited.report.audit);
            Ok(())
        })?;
        Ok(summary)
    }

    /// Audits one record. If it has no solution, it is first given a key.
    pub fn audit<'a>(&'a self, session: &'a Session, entry: Entry<'a>) -> Result<Audited<'a>> {
        self.audit_watched(session, entry, None)
    }

    /// The same, and shows `watcher` the audit as it stands whenever the search has found more.
    pub fn audit_watched<'a>(
        &'a self,
        session: &'a Session,
        entry: Entry<'a>,
        watcher: Option<&'a (dyn Fn(&Audit) + Sync)>,
    ) -> Result<Audited<'a>> {
        with_table_game!(entry.record.variant(), G => {
            let (written, conventions) = self.read::<G>(entry)?;
            let (file, index) = self.place_of(entry);
            let auditor = self.auditor_for(session, entry, &written)?.watch(watcher);

            let mut game = written.clone();
            let report = StudyReport::new(index, &mut game, &auditor);
            let mut report = report.map_err(|error| entry.blame(error))?;
            report.audit.notes.extend(conventions);
            report.file = file;
            report.anticipations = self.anticipations(entry, &written);
            Ok(Audited::new(entry, report, written, game, auditor))
        })
    }

    /// Audits the moves of a record just as they are, for a report that has other views too. A
    /// helpmate or the like has no audit.
    pub(crate) fn audit_as_written<G: StudyGame>(
        &self,
        session: &Session,
        record: &Record,
    ) -> std::result::Result<Option<Audit>, crate::Error> {
        let auditor = self.auditor(session);
        let (game, conventions) = G::read_study(record)?;
        if auditor.refusal(&game).is_some() {
            return Ok(None);
        }
        let mut audit = auditor.audit(&game).map_err(crate::Error::Tables)?;
        audit.notes.extend(conventions);
        Ok(Some(audit))
    }

    /// Says for every record what its missing tables would take, and builds none.
    pub fn dry_run(
        &self,
        session: &Session,
        records: Records,
        mut emit: impl FnMut(Entry<'_>, &Forecast) -> Result,
    ) -> Result {
        records.for_each(session, |entry| emit(entry, &self.forecast(session, entry)?))
    }

    /// What the missing tables of one record would take.
    pub fn forecast(&self, session: &Session, entry: Entry<'_>) -> Result<Forecast> {
        with_table_game!(entry.record.variant(), G => {
            let (game, _) = self.read::<G>(entry)?;
            let (file, index) = self.place_of(entry);
            let auditor = self.auditor_for(session, entry, &game)?;
            let cost = auditor.cost(&game).map_err(|error| entry.blame(error))?;
            Ok(Forecast {
                index,
                file,
                heading: Heading::of(&game.tags),
                fen: assay_core::Rules::text(game.start()),
                cost,
            })
        })
    }

    /// The study as it is to be judged, and what the conventions supplied.
    fn read<G: StudyGame>(&self, entry: Entry<'_>) -> Result<(Game<G>, Vec<String>)> {
        let (mut game, conventions) = read_study(entry)?;
        if self.anonymous {
            hide_authors(&mut game);
        }
        Ok((game, conventions))
    }

    /// The entry's file, if there are several, and its number there. A file's name may give away the
    /// author, so anonymous entries are numbered through all of them.
    fn place_of(&self, entry: Entry<'_>) -> (Option<String>, u64) {
        match entry.origin.is_one_of_several {
            true if self.anonymous => (None, entry.index),
            true => (Some(entry.record.place().source.to_string()), entry.record.index()),
            false => (None, entry.record.index()),
        }
    }

    fn auditor_for<'a, G: StudyGame>(
        &'a self,
        session: &'a Session,
        entry: Entry<'_>,
        game: &Game<G>,
    ) -> Result<Auditor<'a>> {
        let auditor = self.auditor(session);
        if !self.quick_depths_only {
            return Ok(auditor);
        }
        auditor.without_dear_depths(game).map_err(|error| entry.blame(error))
    }

    fn auditor<'a>(&'a self, session: &'a Session) -> Auditor<'a> {
        let Self { mirrors, goal, side, depths, ends_after, prove_for, ref judge, .. } = *self;
        let mut options = AuditOptions::default();
        options.mirrors = mirrors;
        options.goal = goal;
        options.side = side;
        options.depth_men = depths;
        options.ends_after = ends_after;
        options.effort = judge.effort;
        options.prove_for = prove_for.map(|seconds| Duration::from_secs(seconds.into()));

        Auditor::new(session.tables(), session.progress())
            .options(options)
            .syzygy(session.syzygy())
            .online(judge.server(session))
            .engine(judge.engine.as_deref())
    }
}

/// Plays through the record by the conventions of studies, and passes on its warnings. The notes
/// say what the conventions supplied.
fn read_study<G: StudyGame>(entry: Entry<'_>) -> Result<(Game<G>, Vec<String>)> {
    let (game, conventions) = G::read_study(entry.record)?;
    entry.warn(&game.warnings);
    Ok((game, conventions))
}

/// Passes on the record's warnings, and returns an entry that may be read again without them.
fn heard_once(entry: Entry<'_>) -> Result<Entry<'_>> {
    with_table_game!(entry.record.variant(), G => read_study::<G>(entry).map(drop))?;
    Ok(entry.muted())
}

/// What a study's missing tables would take. It serialises as `assay study --dry-run` prints it.
#[derive(Debug, Clone, Serialize)]
pub struct Forecast {
    /// The record's number in the input, from 1.
    pub index: u64,
    /// Its file, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Who composed it and where it appeared.
    #[serde(flatten)]
    pub heading: Heading,
    /// The position at its start.
    pub fen: String,
    /// The time, memory and disk.
    #[serde(flatten)]
    pub cost: Cost,
}

/// The men on the board, White's first.
pub(super) fn material_of(position: impl Into<Placement>) -> Result<Material> {
    let placement = position.into();
    let sides = Color::ALL.map(|color| {
        let men = placement.men().filter(|man| man.piece.color == color);
        men.map(|man| man.piece.role.upper_char()).collect::<String>()
    });
    sides.join("v").parse().map_err(|why| JobError::bad_option("material", why))
}
