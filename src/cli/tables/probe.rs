//! `assay tables probe`.

use std::ffi::OsString;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use anyhow::Context as _;
use assay_core::side_name;
use assay_tables::{Outcome, Probe, Tables, Value};
use shakmaty::Color;

use crate::cli::args::At;
use crate::cli::{Context, Input, OutputArgs, TextOrJson};
use crate::notation::Plies;
use crate::tables::{Probed, Prober};

const BOLD: Style = Style::new().bold();
/// Moves of equal value share a line up to this many columns.
const WIDTH: usize = 80;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  assay tables probe '8/8/1KP5/3r4/8/8/8/k7 w'
  assay tables probe '8/8/1KP5/3r4/8/8/8/k7 w' --draw '8/2P5/8/8/3r4/8/2K5/k7 w'")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Declare a position drawn, or each position of a file; may be given more than once
    #[arg(long, value_name = "POSITION")]
    draw: Vec<OsString>,
    /// Declare the symmetric images of those positions drawn too
    #[arg(long)]
    mirrors: bool,
    #[command(flatten)]
    at: At,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args, tables: &Tables, context: &Context) -> anyhow::Result<()> {
    let mut prober = Prober::new(tables, args.mirrors, &context.progress);
    for drawn in &args.draw {
        draw(&mut prober, &Input { input: drawn.clone() }, context).context("--draw")?;
    }
    let (format, mut out) = args.output.open(context)?;
    let mut separator = "";
    args.input.for_each(context, |record| {
        let probed = prober.probe(record, args.at.plies(record), |all| context.warn_all(all));
        for Probed { report, ordinary, mover } in probed.map_err(super::unwrap)? {
            if format == TextOrJson::Json {
                out.json(&report)?;
            } else {
                let separator = std::mem::replace(&mut separator, "\n");
                writeln!(out, "{separator}{}", report.probe.position)?;
                print_probe(&mut out, mover, &report.probe, ordinary.as_ref())?;
            }
        }
        Ok(())
    })?;
    out.finish()
}

fn draw(prober: &mut Prober, input: &Input, context: &Context) -> anyhow::Result<()> {
    let mut records = input.open(context)?.peekable();
    anyhow::ensure!(records.peek().is_some(), "{} holds no position", input.input.display());
    for record in records {
        context.warn_all(&prober.draw(&record?, Plies::All)?);
    }
    Ok(())
}

fn style(value: Value) -> Style {
    match value.result() {
        Outcome::Win => AnsiColor::Green.on_default(),
        Outcome::Draw => Style::new(),
        Outcome::Loss => AnsiColor::Red.on_default(),
    }
}

/// Prints the values for people. Where `ordinary` has another, that is given too.
pub fn print_probe(
    out: &mut impl Write,
    mover: Color,
    probe: &Probe,
    ordinary: Option<&Probe>,
) -> io::Result<()> {
    let otherwise = |now: Value, was: Option<Value>| {
        was.filter(|&was| was != now).map_or_else(String::new, |was| format!("  (otherwise {was})"))
    };
    let stalemate = probe.moves.is_empty() && ordinary.unwrap_or(probe).value == Value::Draw;
    let verdict = if stalemate { "stalemate".to_owned() } else { probe.value.to_string() };
    let (side, was) = (side_name(mover), ordinary.map(|probe| probe.value));
    writeln!(out, "{BOLD}{side} to move: {verdict}{BOLD:#}{}", otherwise(probe.value, was))?;

    let was =
        |uci: &str| ordinary?.moves.iter().find(|other| other.uci == uci).map(|other| other.value);
    let mut moves: Vec<_> =
        probe.moves.iter().map(|m| (m.value, was(&m.uci), &m.san[..])).collect();
    moves.sort_by_key(|&(value, was, _)| std::cmp::Reverse((value, was)));
    for equal in moves.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (value, style) = (equal[0].0, style(equal[0].0));
        write!(out, "  {style}{value:<12}{style:#} ")?;
        let mut column = 15;
        for (_, _, san) in equal {
            if column + san.len() >= WIDTH {
                write!(out, "\n{:15}", "")?;
                column = 15;
            }
            write!(out, " {san}")?;
            column += san.len() + 1;
        }
        writeln!(out, "{}", otherwise(value, equal[0].1))?;
    }
    Ok(())
}
