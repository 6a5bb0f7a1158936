//! `assay study`.

use std::ffi::OsString;
use std::io::Write;

use assay_study::{Goal, Summary};
use clap::ValueEnum;
use shakmaty::Color;

use crate::cli::args::Side;
use crate::cli::judge::JudgeArgs;
use crate::cli::reporter::flag;
use crate::cli::syzygy::SyzygyArgs;
use crate::cli::{Context, Output, OutputArgs, files_of, known_studies, records_of};
use crate::jobs::{
    self, Audited, Files, Judged, Originality, Pages, Records, Session, StudyRequest,
};
use crate::views;
use crate::views::study::{Detail, Overview, OverviewForm};

#[derive(Debug, clap::Args)]
#[command(
    after_help = r#"A run that is cut short goes on from its last finished study when you repeat the command.

Examples:
  assay examples saavedra | assay study -
  assay study "7K/8/k1P5/7p/8/8/8/8 w 1. Kg7 h4 2. Kf6 Kb6 3. Ke5"
  assay study "White Kh8 Pc6, Black Ka6 Ph5, draw"
  assay study studies.pgn -o studies.html
  assay study entries --against known.pgn --anonymous -o overview.csv"#
)]
pub struct Args {
    /// Files (PGN, Olive, EPD, FEN lines, lists of men or GBR codes; plain, .zst, .gz or .bz2),
    /// folders of them, a position or study in quotes, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<OsString>,
    /// Look for anticipations among the studies of this file or folder; may be repeated
    #[arg(long, value_name = "FILE", conflicts_with = "dry_run")]
    against: Vec<OsString>,
    /// Give one row for each study: its ruling, first flaw and closest anticipation
    #[arg(long, conflicts_with_all = ["full", "dry_run"])]
    overview: bool,
    /// Hide who composed each study
    #[arg(long, alias = "hide-authors")]
    anonymous: bool,
    /// Count a return to a mirror image of a main-line position as a return to the position
    #[arg(long)]
    mirrors: bool,
    #[command(flatten)]
    syzygy: SyzygyArgs,
    /// Work out depths to mate for up to N men, and beyond that only who wins [with the flag
    /// alone: 6; default: 5, but outside JSON only where that is quick]
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "6")]
    depths: Option<usize>,
    /// What must be achieved [default: by the tags or the first comment, else guessed]
    #[arg(long, value_enum, ignore_case = true)]
    goal: Option<GoalName>,
    /// Who must achieve it [default: by the tags, else White unless the play is plainly Black's]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<Side>,
    /// The number of White's last move in the solution; later moves are analysis [default: by an
    /// <eg> mark, else where technique begins]
    #[arg(long, value_name = "MOVE")]
    ends_after: Option<u32>,
    /// Spend up to this many seconds a study on six-man tables, to prove only what the search
    /// suspects or cannot decide
    #[arg(long, value_name = "SECONDS", conflicts_with = "dry_run")]
    prove_for: Option<u32>,
    /// In text and PGN, give every alternative its line, and every line up to mate
    #[arg(long)]
    full: bool,
    /// Only say what each study's tables would take, given those on disk
    #[arg(long, conflicts_with = "full")]
    dry_run: bool,
    #[command(flatten)]
    output: OutputArgs<Format>,
    #[command(flatten)]
    judge: JudgeArgs,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum GoalName {
    Win,
    Draw,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// JSON Lines: one object per study
    Json,
    /// The same PGN, with the findings added
    Pgn,
    /// A page with diagrams and the solution as a graph; past 100 studies, an index with pages
    Html,
    /// The overview, for a spreadsheet
    Csv,
}

impl Args {
    pub fn files(&self) -> Files {
        Files::default()
            .records(files_of(&self.inputs))
            .records(files_of(&self.against))
            .settings(self.judge.engine())
            .results(&self.output.output)
    }

    fn request(&self, format: Format, originality: Originality) -> StudyRequest {
        StudyRequest {
            mirrors: self.mirrors,
            goal: self.goal.map(|goal| match goal {
                GoalName::Win => Goal::Win,
                GoalName::Draw => Goal::Draw,
            }),
            side: self.side.map(Color::from),
            depths: self.depths,
            // Programs count on the `dtm` of a whole report.
            quick_depths_only: format != Format::Json || self.overview,
            ends_after: self.ends_after,
            prove_for: self.prove_for,
            judge: self.judge.request(),
            originality,
            anonymous: self.anonymous,
        }
    }
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<()> {
    let (format, mut out) = args.output.open(context)?;
    let is_plain = matches!(format, Format::Text | Format::Json);
    anyhow::ensure!(is_plain || !args.dry_run, "--dry-run writes only text or JSON");
    anyhow::ensure!(format != Format::Pgn || !args.overview, "--overview writes no PGN");
    let reads_stdin = |arguments: &[OsString]| arguments.iter().any(|argument| argument == "-");
    anyhow::ensure!(
        !(reads_stdin(&args.inputs) && reads_stdin(&args.against)),
        "standard input cannot give both the entries and the known studies"
    );

    let session = context.session_with_syzygy(&args.syzygy.request())?;
    let mut records = records_of(&args.inputs, context)?;
    if args.dry_run {
        write_forecasts(args, &session, records, format, &mut out)?;
        return out.finish();
    }

    let known = known_studies(&args.against, &session, context)?;
    let request = args.request(format, known.map_or(Originality::Unchecked, Originality::Against));
    let journal =
        request.journal(&session, &mut records, (format, args.overview, args.full, &args.inputs));
    let mut writer = Writer::new(args, format, &out);
    let summary = request.judge_all(
        &session,
        records,
        &journal,
        |audited| render(args, format, audited),
        |judged| writer.add(&mut out, judged),
    )?;
    writer.finish(&mut out, &summary)?;

    if summary.studies > 1 {
        let totals = views::study::summary(&summary);
        if format == Format::Text {
            write!(out, "\n{totals}")?
        } else {
            session.progress().note(&totals)
        }
    }
    out.finish()?;
    journal.finish();
    Ok(())
}

fn write_forecasts(
    args: &Args,
    session: &Session,
    records: Records,
    format: Format,
    out: &mut Output,
) -> anyhow::Result<()> {
    args.request(format, Originality::Unchecked).dry_run(session, records, |_, forecast| {
        if format == Format::Json {
            out.json(forecast)?;
        } else {
            let place = (forecast.file.as_deref(), forecast.index);
            views::study::write_heading(out, place, &forecast.heading, &forecast.fen)?;
            writeln!(out, "{}", views::tables::forecast(&forecast.cost).spelt(flag))?;
        }
        Ok(out.flush()?)
    })?;
    Ok(())
}

/// One study's part of the output.
fn render(args: &Args, format: Format, audited: &Audited<'_>) -> jobs::Result<String> {
    let report = &audited.report;
    let mut text = Vec::new();
    match format {
        // The row says it all.
        Format::Csv => {}
        _ if args.overview => {}
        Format::Text => {
            let detail = if args.full { Detail::FULL } else { Detail::BRIEF };
            let place = (report.file.as_deref(), report.index);
            views::study::write_heading(&mut text, place, &report.heading, &report.audit.fen)?;
            views::study::write_findings(&mut text, report, detail)?;
        }
        Format::Json => text = [assay_core::to_json(report)?, b"\n".into()].concat(),
        Format::Pgn => return Ok(audited.annotated_pgn(args.full)),
        Format::Html => return audited.article(),
    }
    Ok(String::from_utf8(text).expect("the views write UTF-8"))
}

/// Puts the studies' parts together.
enum Writer {
    /// One after another, with `gap` between them.
    InTurn {
        gap: &'static str,
    },
    Rows,
    Overview(Overview),
    Pages(Pages),
}

impl Writer {
    fn new(args: &Args, format: Format, out: &Output) -> Self {
        match (format, args.overview) {
            (Format::Csv, _) => Self::Overview(Overview::new(OverviewForm::Csv)),
            (Format::Text, true) => Self::Overview(Overview::new(OverviewForm::Text)),
            (Format::Html, true) => Self::Overview(Overview::new(OverviewForm::Html)),
            (Format::Json, true) => Self::Rows,
            (Format::Text, false) => Self::InTurn { gap: "\n" },
            (Format::Json | Format::Pgn, _) => Self::InTurn { gap: "" },
            (Format::Html, false) => {
                Self::Pages(Pages::new(args.output.output.as_deref().filter(|_| out.is_file())))
            }
        }
    }

    fn add(&mut self, out: &mut Output, judged: Judged) -> jobs::Result {
        match self {
            Self::InTurn { gap } => {
                let gap = if out.has_bytes() { *gap } else { "" };
                write!(out, "{gap}{}", judged.text)?;
            }
            Self::Rows => out.json(&judged.row)?,
            Self::Overview(overview) => overview.add(out, &judged.row)?,
            Self::Pages(pages) => pages.add(out, judged)?,
        }
        Ok(out.flush()?)
    }

    fn finish(self, out: &mut Output, summary: &Summary) -> jobs::Result {
        match self {
            Self::InTurn { .. } | Self::Rows => Ok(()),
            Self::Overview(overview) => Ok(overview.finish(out)?),
            Self::Pages(pages) => pages.finish(out, summary),
        }
    }
}
