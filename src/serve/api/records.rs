//! The routes that answer once for each game or position.

use std::time::Duration;

use assay_notation::{Reader, Record, VariantName};
use assay_starchess::Starchess;
use shakmaty::variant::VariantPosition;
use shakmaty::{Chess, Color};

use crate::Error;
use crate::analyse::Report;
use crate::engine::{EvalReport, Evaluation, Limits, Searcher, Settings};
use crate::force::{ForceReport, Metric, Replay};
use crate::notation::{Notation, Plies};
use crate::serve::job::{Done, Job, Work};
use crate::serve::query::Query;
use crate::serve::refusal::Refusal;
use crate::study::{AuditOptions, Auditor, Goal, StudyGame, StudyReport};
use crate::tables::Prober;

/// `values`, `batteries` and `pins`.
pub fn metric(query: &mut Query) -> Result<Metric, Refusal> {
    let metric = Metric::new(query.get("values")?.unwrap_or_default());
    Ok(metric.batteries(query.flag("batteries")?).pins(query.flag("pins")?))
}

/// `mirrors`, `goal` and `side`.
pub fn audit_options(query: &mut Query) -> Result<AuditOptions, Refusal> {
    let mut options = AuditOptions::default();
    options.mirrors = query.flag("mirrors")?;
    options.goal = query.choice("goal", &[("win", Goal::Win), ("draw", Goal::Draw)])?;
    options.side = query.choice("side", &[("white", Color::White), ("black", Color::Black)])?;
    Ok(options)
}

/// The engine's options.
struct Search {
    settings: Settings,
    limits: Limits,
    /// Whether any of them asks for best lines.
    is_asked: bool,
}

impl Search {
    fn new(query: &mut Query) -> Result<Self, Refusal> {
        let (mut settings, mut limits) = (Settings::default(), Limits::default());
        let lines = query.number("lines", 1..=255)?;
        settings.lines = lines.unwrap_or(Searcher::LINES);
        settings.castling = query.get("castling")?.unwrap_or_default();
        limits.depth = query.number("depth", 1..=u32::MAX)?;
        limits.nodes = query.number("nodes", 1..=u64::MAX)?;
        let milliseconds = query.number("movetime", 1..=u32::MAX.into())?;
        limits.move_time = milliseconds.map(Duration::from_millis);
        Ok(Self { is_asked: lines.is_some() || limits != Limits::default(), settings, limits })
    }

    fn searcher(mut self, job: &Job) -> Result<Searcher, Refusal> {
        self.settings.tables = Some(job.tables.clone());
        Searcher::new(self.settings, self.limits).map_err(Refusal::internal)
    }
}

pub fn analyse(query: &mut Query) -> Result<Work, Refusal> {
    let (at, search) = (query.read("at", Plies::parse_one)?, Search::new(query)?);
    Ok(Box::new(move |job| {
        let mut searcher = search.searcher(job)?;
        job.for_each(|record| {
            let replay = Replay::new(record)?;
            job.notes(replay.warnings());
            let ply = Plies::one_or_usual(at, record, replay.last_ply())?;
            let Job { tables, progress, .. } = job;
            job.result(&Report::new(record, &replay, ply, tables, &mut searcher, progress)?)
        })
    }))
}

pub fn force(query: &mut Query) -> Result<Work, Refusal> {
    let (at, metric): (Plies, _) = (query.get("at")?.unwrap_or_default(), metric(query)?);
    let squares = query.list("square", str::parse::<String>)?;
    Ok(Box::new(move |job| {
        job.for_each(|record| {
            let replay = Replay::new(record)?;
            job.notes(replay.warnings());
            let plies = at.range(record, replay.last_ply())?;
            let reports = ForceReport::over(record, &replay, plies, &metric, &squares)?;
            reports.iter().try_for_each(|report| job.result(report))
        })
    }))
}

pub fn eval(query: &mut Query) -> Result<Work, Refusal> {
    let (at, search) = (query.get("at")?.unwrap_or_default(), Search::new(query)?);
    Ok(Box::new(move |job| {
        let settings = search.settings.clone();
        let mut searcher = search.is_asked.then(|| search.searcher(job)).transpose()?;
        job.for_each(|record| {
            let game = job.resolve::<VariantPosition>(record)?;
            let mut ply = *Plies::range(at, record, game[game.end()].ply())?.start();
            let reports = EvalReport::over(record, &game, at, &settings, |state| {
                let Some(searcher) = &mut searcher else {
                    return Ok(Evaluation::Static(settings.explain(state)));
                };
                let analysis = searcher.analyse(state, &job.progress, |deeper| {
                    let (index, fen) = (record.index(), state.position().write_position());
                    let evaluation = Evaluation::Searched(deeper.clone());
                    job.partial(&EvalReport { index, ply, fen, evaluation });
                });
                ply += 1;
                Ok::<_, Refusal>(Evaluation::Searched(analysis?))
            })?;
            reports.iter().try_for_each(|report| job.result(report))
        })
    }))
}

/// `draw` and `mirrors`.
pub struct Drawn {
    texts: Vec<String>,
    mirrors: bool,
}

impl Drawn {
    pub fn new(query: &mut Query) -> Result<Self, Refusal> {
        Ok(Self { texts: query.each("draw"), mirrors: query.flag("mirrors")? })
    }

    /// Chess(SP), where SP has every main-line position of the texts.
    pub fn prober(&self, job: &Job) -> Result<Prober, Refusal> {
        let mut prober = Prober::new(&job.tables, self.mirrors, &job.progress);
        for text in &self.texts {
            let mut records =
                Reader::from_text("draw", text).variant(job.common.variant).peekable();
            records.peek().ok_or_else(|| Refusal::option("draw", "draw holds no position"))?;
            for record in records {
                let warnings = record.and_then(|record| prober.draw(&record, Plies::All));
                job.notes(warnings.map_err(|why| Refusal::option("draw", why))?);
            }
        }
        Ok(prober)
    }
}

pub fn probe(query: &mut Query) -> Result<Work, Refusal> {
    let (at, drawn) = (query.read("at", Plies::parse_one)?, Drawn::new(query)?);
    Ok(Box::new(move |job| {
        let mut prober = drawn.prober(job)?;
        job.for_each(|record| {
            let plies = at.unwrap_or_else(|| Plies::usual(record));
            let probed = prober.probe(record, plies, |warnings| job.notes(warnings))?;
            probed.iter().try_for_each(|probed| job.result(&probed.report))
        })
    }))
}

pub fn study(query: &mut Query) -> Result<Work, Refusal> {
    fn one<G: StudyGame>(job: &Job, record: &Record, auditor: &Auditor<'_>) -> Done {
        let report = StudyReport::new(record.index(), &mut job.resolve::<G>(record)?, auditor);
        job.result(&report.map_err(|error| Error::blame(record, error))?)
    }
    let options = audit_options(query)?;
    Ok(Box::new(move |job| {
        let auditor = Auditor::new(&job.tables, &job.progress).options(options);
        job.for_each(|record| match record.variant() {
            VariantName::Starchess => one::<Starchess>(job, record, &auditor),
            _ => one::<Chess>(job, record, &auditor),
        })
    }))
}
