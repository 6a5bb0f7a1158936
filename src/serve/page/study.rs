//! An audit in the words and lines that the page shows.

use assay_notation::{Game, Record, VariantName};
use assay_starchess::Starchess;
use assay_study::Words;
use serde::Serialize;
use shakmaty::Chess;
use ts_rs::TS;

use crate::serve::api;
use crate::serve::job::{Done, Job, Work};
use crate::serve::query::Query;
use crate::serve::refusal::Refusal;
use crate::study::{
    Alternative, Audit, Auditor, Class, Exposition, Flaw, Line, Proof, Severity, StudyGame,
    StudyReport, Turn, Verdict, annotate,
};

/// The plies of a line to mate that a sentence gives.
const PLIES_TOLD: usize = 6;

/// The audit of the game on the page.
#[derive(Serialize, TS)]
pub struct StudyView {
    verdict: Verdict,
    stipulation: String,
    /// What lies behind the verdict.
    reasons: String,
    /// Sentences on its scope, and other remarks.
    notes: Vec<String>,
    /// The main line, then each variation marked `<main>`.
    lines: Vec<LineView>,
    /// Where the tables contradict the author's other variations.
    flaws: Vec<Finding>,
    /// The plies of the main line's critical positions.
    critical: Vec<usize>,
}

#[derive(Serialize, TS)]
struct LineView {
    /// The ply of its first own move.
    from: usize,
    verdict: Verdict,
    /// The ply at which the tables' range begins.
    audited_from: Option<usize>,
    /// Both sides' moves from the start.
    solution: Vec<String>,
    /// The same with their numbers.
    labels: Vec<String>,
    turns: Vec<TurnView>,
}

#[derive(Serialize, TS)]
struct TurnView {
    ply: usize,
    sound: bool,
    /// Whether it comes after an `<eg>` mark, where nothing affects the verdict.
    epilogue: bool,
    findings: Vec<Finding>,
}

/// An alternative, a refutation or a flaw.
#[derive(Serialize, TS)]
struct Finding {
    /// What a composer calls it, such as `minor dual`.
    kind: &'static str,
    /// Null unless it is an alternative.
    class: Option<Class>,
    severity: Option<Severity>,
    /// The move that it is about, with its number.
    label: String,
    /// The opening of its proof, and what that comes to.
    words: String,
    /// The moves from the start to the end of the proof.
    path: Vec<String>,
    /// The index in `path` of the move that it is about.
    ply: usize,
    /// The ply of the solution that the proof runs into.
    meets: Option<usize>,
}

impl Finding {
    fn along(audit: &Audit, line: &Line, ply: usize, san: &str, proof: Option<&Proof>) -> Self {
        let own = proof.map_or_else(|| vec![san.to_owned()], |proof| proof.san.clone());
        Self {
            kind: "",
            class: None,
            severity: None,
            label: audit.numbering.label(ply, san),
            words: String::new(),
            path: [&line.solution[..ply], &own].concat(),
            ply,
            meets: proof.and_then(|proof| proof.meets),
        }
    }

    fn alternative(audit: &Audit, line: &Line, ply: usize, other: &Alternative) -> Self {
        Self {
            kind: other.kind(),
            class: Some(other.class),
            severity: Some(other.severity),
            words: Words(audit).alternative(line, ply, other, PLIES_TOLD),
            ..Self::along(audit, line, ply, &other.san, other.proof.as_ref())
        }
    }

    fn refutation(audit: &Audit, line: &Line, turn: &Turn) -> Self {
        let along = Self::along(audit, line, turn.ply, &turn.san, turn.refutation.as_ref());
        let words = format!("{} {}", along.label, Words(audit).refutation(turn, PLIES_TOLD));
        Self { kind: "mistake", words, ..along }
    }

    fn flaw(audit: &Audit, flaw: &Flaw) -> Self {
        let more = flaw.continuation.iter().flat_map(|proof| &proof.san);
        Self {
            kind: Words(audit).flaw_kind(flaw),
            class: None,
            severity: None,
            label: audit.numbering.label(flaw.ply, &flaw.san),
            words: Words(audit).flaw(flaw, PLIES_TOLD),
            path: flaw.path.iter().chain(more).cloned().collect(),
            ply: flaw.ply,
            meets: None,
        }
    }
}

impl LineView {
    fn new(audit: &Audit, line: &Line, from: usize) -> Self {
        let turn = |turn: &Turn| {
            let refutation = (!turn.sound).then(|| Finding::refutation(audit, line, turn));
            let others = turn.alternatives.iter();
            let others = others.map(|other| Finding::alternative(audit, line, turn.ply, other));
            let findings = refutation.into_iter().chain(others).collect();
            TurnView { ply: turn.ply, sound: turn.sound, epilogue: turn.epilogue, findings }
        };
        let labels = line.solution.iter().enumerate();
        Self {
            from,
            verdict: line.verdict(),
            audited_from: line.audited_from,
            solution: line.solution.clone(),
            labels: labels.map(|(ply, san)| audit.numbering.label(ply, san)).collect(),
            turns: line.moves.iter().map(turn).collect(),
        }
    }
}

impl StudyView {
    fn new(audit: &Audit) -> Self {
        let words = Words(audit);
        let variations = audit.variations.iter().map(|it| (&it.line, it.ply));
        let lines = std::iter::once((&audit.main, 0)).chain(variations);
        let notes = audit.notes.iter().map(|note| format!("Note: {note}."));
        Self {
            verdict: audit.verdict,
            stipulation: words.stipulation(),
            reasons: words.reasons(),
            notes: words.scope().into_iter().chain(notes).collect(),
            lines: lines.map(|(line, from)| LineView::new(audit, line, from)).collect(),
            flaws: audit.flaws.iter().map(|flaw| Finding::flaw(audit, flaw)).collect(),
            critical: Vec::new(),
        }
    }
}

/// What to make of an audit.
#[derive(Clone, Copy)]
enum Product {
    View,
    Html,
    Pgn,
}

pub fn study(query: &mut Query) -> Result<Work, Refusal> {
    work(query, Product::View)
}

/// The exposition, or with `pgn` the annotated game, as one string.
pub fn exposition(query: &mut Query) -> Result<Work, Refusal> {
    let product = if query.flag("pgn")? { Product::Pgn } else { Product::Html };
    work(query, product)
}

/// What the tables for an audit would take, in words, or null if they are all on disk.
pub fn forecast(query: &mut Query) -> Result<Work, Refusal> {
    let options = api::audit_options(query)?;
    Ok(Box::new(move |job| {
        let auditor = Auditor::new(&job.tables, &job.progress).options(options);
        let cost = match job.record()? {
            record if record.variant() == VariantName::Starchess => {
                auditor.cost(&resolve::<Starchess>(&record)?)?
            }
            record => auditor.cost(&resolve::<Chess>(&record)?)?,
        };
        job.result(&(cost.slices > 0).then(|| cost.to_string()))
    }))
}

/// An error's place is left out, since it is in PGN that the user never saw.
fn resolve<G: StudyGame>(record: &Record) -> Result<Game<G>, Refusal> {
    record.resolve().map_err(|error| Refusal::input(error.message()))
}

fn work(query: &mut Query, product: Product) -> Result<Work, Refusal> {
    let options = api::audit_options(query)?;
    Ok(Box::new(move |job| {
        let auditor = Auditor::new(&job.tables, &job.progress).options(options);
        let record = job.record()?;
        match record.variant() {
            VariantName::Starchess => audit::<Starchess>(job, &record, &auditor, product),
            _ => audit::<Chess>(job, &record, &auditor, product),
        }
    }))
}

fn audit<G: StudyGame>(
    job: &Job,
    record: &Record,
    auditor: &Auditor<'_>,
    product: Product,
) -> Done {
    let mut game = resolve::<G>(record)?;
    let audit = StudyReport::new(record.index(), &mut game, auditor)?.audit;
    match product {
        Product::View => {
            let mut view = StudyView::new(&audit);
            job.partial(&view);
            view.critical = auditor.critical(&game, &audit)?;
            job.result(&view)
        }
        Product::Html => {
            let mut page = Exposition::default();
            page.add(&game, &audit, auditor)?;
            job.result(&page.to_string())
        }
        Product::Pgn => {
            annotate(&mut game, &audit, StudyReport::PGN_PLIES);
            job.result(&game.to_string())
        }
    }
}
