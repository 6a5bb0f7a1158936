//! The engine's view of a position: finding it, and printing it for people.

use std::io::{self, Write};
use std::time::Duration;

use anstyle::Style;
use assay_engine::{Analysis, Explanation, Limits, Line, Score, Sides};
use clap::value_parser;
use shakmaty::{Color, Position};

use super::EvaluationArgs;
use crate::engine::Searcher;
use crate::tables::Tables;

pub(super) const HEADING: Style = Style::new().bold();
const PLIES_SHOWN: usize = 12;

/// The flags of a command that shows the best lines.
#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct SearchArgs {
    /// Best lines to find [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    lines: Option<u8>,
    /// Search to this many plies
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many positions [default: 150000, unless another limit is given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search for this many milliseconds, on all threads
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    #[command(flatten)]
    pub(super) evaluation: EvaluationArgs,
}

impl SearchArgs {
    /// Whether any flag asks for a search.
    pub(super) fn is_given(&self) -> bool {
        self.lines.is_some()
            || self.depth.is_some()
            || self.nodes.is_some()
            || self.movetime.is_some()
    }

    /// An engine as the flags ask for it, to be used for every position.
    pub fn searcher(&self, tables: &Tables) -> anyhow::Result<Searcher> {
        let mut settings = self.evaluation.settings()?;
        settings.lines = self.lines.map_or(Searcher::LINES, usize::from);
        settings.tables = Some(tables.clone());
        let mut limits = Limits::default();
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        limits.move_time = self.movetime.map(|ms| Duration::from_millis(ms.into()));
        Ok(Searcher::new(settings, limits)?)
    }
}

/// Prints the terms and the best lines of `position`.
pub fn print_analysis(
    analysis: &Analysis,
    position: &impl Position,
    output: &mut impl Write,
) -> io::Result<()> {
    print_terms(&analysis.explanation, output)?;
    if let Some(best) = analysis.lines.first() {
        writeln!(
            output,
            "\n{HEADING}Best lines{HEADING:#} at depth {}, in pawns for White",
            best.depth
        )?;
    }
    for line in &analysis.lines {
        let score = match line.score {
            Score::Mate(moves) => format!("#{moves}"),
            pawns => pawns.to_string(),
        };
        writeln!(output, "  {score:>6}  {}", numbered(line, position))?;
    }
    Ok(())
}

fn numbered(line: &Line, position: &impl Position) -> String {
    let first =
        2 * u64::from(position.fullmoves().get()) + u64::from(position.turn() == Color::Black);
    let word = |(ply, san): (u64, &String)| match ply % 2 {
        0 => format!("{}. {san}", ply / 2),
        _ if ply == first => format!("{}... {san}", ply / 2),
        _ => san.clone(),
    };
    (first..).zip(&line.san).take(PLIES_SHOWN).map(word).collect::<Vec<_>>().join(" ")
}

pub(super) fn signed(centipawns: i32) -> String {
    if centipawns == 0 { "0".into() } else { format!("{centipawns:+}") }
}

pub(super) fn print_header(title: &str, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "{HEADING}{title:<24}{:>7}{:>7}{:>7}{HEADING:#}", "White", "Black", "Net")
}

pub(super) fn print_row(name: &str, sides: Sides, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "  {name:<22}{:>7}{:>7}{:>7}", sides.white, sides.black, signed(sides.net()))
}

pub(super) fn print_terms(explanation: &Explanation, output: &mut impl Write) -> io::Result<()> {
    print_header("Evaluation, centipawns", output)?;
    for (term, &sides) in &explanation.sides {
        print_row(&term.name().replace('_', " "), sides, output)?;
    }
    writeln!(
        output,
        "  {HEADING}{:<36}{:>7}{HEADING:#}",
        "total, for White",
        signed(explanation.total)
    )
}
