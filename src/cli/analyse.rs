//! `assay analyse`: every view that applies to a record, in one report.

use std::io::Write;

use anstyle::Style;
use assay_core::printable;
use assay_notation::Record;
use clap::Subcommand;

use super::args::At;
use super::engine::{SearchArgs, print_analysis};
use super::tables::print_probe;
use super::{Context, Input, Output, OutputArgs, TextOrJson, force, study, tables};
use crate::analyse::{Report, playable};
use crate::force::Replay;

const TITLE: Style = Style::new().bold();
const HEADING: Style = Style::new().bold().underline();

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Report on a position, game or study: force, evaluation, exact values and the audit
    #[command(visible_alias = "analyze")]
    Analyse(Box<Args>),
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  assay examples saavedra | assay analyse -
  assay analyse '8/8/1KP5/3r4/8/8/8/k7 w'
  assay analyse game.pgn --at 18 --format json")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    at: At,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(Command::Analyse(args): Command, context: &Context) -> anyhow::Result<()> {
    let (format, mut out) = args.output.open(context)?;
    let tables = tables::open(context)?;
    let mut searcher = args.search.searcher(&tables)?;
    let is_cramped = context.options.choices().is_cramped();
    let mut separator = "";
    args.input.for_each(context, |record| {
        if is_cramped {
            tables.release();
        }
        let replay = Replay::new(record)?;
        context.warn_all(replay.warnings());
        let ply = args.at.ply(record, replay.last_ply())?;
        let report = Report::new(record, &replay, ply, &tables, &mut searcher, &context.progress)
            .map_err(tables::unwrap)?;
        match format {
            TextOrJson::Json => out.json(&report)?,
            TextOrJson::Text => {
                write!(out, "{}", std::mem::replace(&mut separator, "\n"))?;
                print(&mut out, &report, &replay, record)?;
            }
        }
        Ok(out.flush()?)
    })?;
    out.finish()
}

fn print(
    out: &mut Output,
    report: &Report,
    replay: &Replay,
    record: &Record,
) -> std::io::Result<()> {
    let after = replay.numbered_move(report.ply).map(|played| format!("after {played}"));
    let title = [printable(replay.title()), after.unwrap_or_default()];
    let title: Vec<_> = title.into_iter().filter(|part| !part.is_empty()).collect();
    if !title.is_empty() {
        writeln!(out, "{TITLE}{}{TITLE:#}", title.join(", "))?;
    }
    writeln!(out, "{}\n", report.fen)?;
    force::print(out, replay.placement(report.ply).clone(), &report.force)?;
    if let (Some(analysis), Some(game)) = (&report.eval, playable(record, report.ply)) {
        writeln!(out, "\n{HEADING}Engine{HEADING:#}")?;
        print_analysis(analysis, game.position(), out)?;
    }
    if let Some(table) = &report.table {
        writeln!(out, "\n{HEADING}Tables{HEADING:#}")?;
        print_probe(out, replay.placement(report.ply).turn(), table, None)?;
    }
    if let Some(audit) = &report.study {
        writeln!(out, "\n{HEADING}Audit{HEADING:#}")?;
        study::print_audit(out, audit)?;
    }
    Ok(())
}
