//! `assay analyse`: every view that applies to a record, in one report.

use std::io::Write;

use clap::Subcommand;

use super::args::At;
use super::engine::SearchArgs;
use super::judge::JudgeArgs;
use super::{Context, Input, OutputArgs, TextOrJson};
use crate::force::Palette;
use crate::jobs::{AnalyseRequest, Analysed, Files, StudyRequest};
use crate::views;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Report on a position, game or study: force, evaluation, exact values and the audit
    #[command(visible_alias = "analyze")]
    Analyse(Box<Args>),
}

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  assay examples saavedra | assay analyse -
  assay analyse "8/8/1KP5/3r4/8/8/8/k7 w"
  assay analyse game.pgn --at 18 --format json"#)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    at: At,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    judge: JudgeArgs,
}

impl Command {
    pub fn files(&self) -> Files {
        let Self::Analyse(args) = self;
        let files = args.search.request().evaluation.files();
        files.settings(args.judge.engine()).records([&args.input]).results(&args.output.output)
    }
}

pub fn run(Command::Analyse(args): Command, context: &Context) -> anyhow::Result<()> {
    let study = StudyRequest { judge: args.judge.request(), ..StudyRequest::default() };
    let request = AnalyseRequest { at: args.at.at, search: args.search.request(), study };
    let (format, mut out) = args.output.open(context)?;
    let palette = Palette::detect(out.colour());
    let session = context.session()?;

    let mut separator = "";
    request.run(&session, args.input.records(context)?, |Analysed { entry, replay, report }| {
        match format {
            TextOrJson::Json => out.json(report)?,
            TextOrJson::Text => {
                write!(out, "{separator}")?;
                separator = "\n";
                views::analyse::write_report(&mut out, report, replay, entry.record, palette)?;
            }
        }
        Ok(out.flush()?)
    })?;
    out.finish()
}
