//! `assay bench`.

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use assay_core::printable;
use assay_engine::{BENCH_DEPTH, Engine, GameState, Limits, bench};
use assay_notation::{Letters, Notation, Record};
use clap::value_parser;
use serde::Serialize;
use shakmaty::Move;
use shakmaty::san::SanPlus;
use shakmaty::variant::VariantPosition;

use super::{Context, EvaluationArgs};
use crate::cli::{Input, OutputArgs, TextOrJson};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Plies to search each position to
    #[arg(long, value_name = "N", default_value_t = BENCH_DEPTH, value_parser = value_parser!(u32).range(1..=60))]
    depth: u32,
    /// Instead, try a test suite: EPD with best moves (bm) or moves to avoid (am)
    #[arg(long, value_name = "FILE", conflicts_with = "depth")]
    suite: Option<OsString>,
    /// Milliseconds for each position of the suite
    #[arg(long, value_name = "MS", default_value_t = 1000, requires = "suite")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    movetime: u32,
    #[command(flatten)]
    evaluation: EvaluationArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// The engine's answer to one position of a suite.
#[derive(Serialize)]
struct Attempt {
    index: u64,
    id: Option<String>,
    san: String,
    solved: bool,
    nodes: u64,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<()> {
    let (format, mut output) = args.output.open(context)?;
    let mut engine = Engine::new(args.evaluation.settings()?)?;
    let Some(input) = args.suite.clone() else {
        let result = bench(&mut engine, args.depth, &context.progress)?;
        match format {
            TextOrJson::Text => writeln!(output, "{} nodes {} nps", result.nodes, result.nps)?,
            TextOrJson::Json => output.json(&result)?,
        }
        return output.finish();
    };
    let limits = Limits::move_time(Duration::from_millis(args.movetime.into()));
    let (mut solved, mut tried) = (0, 0);
    Input { input }.for_each(context, |record| {
        let attempt = attempt(record, &mut engine, &limits, context)?;
        (solved, tried) = (solved + u32::from(attempt.solved), tried + 1);
        if format == TextOrJson::Json {
            output.json(&attempt)?;
        } else if !attempt.solved {
            let name =
                attempt.id.map_or_else(|| format!("record {}", attempt.index), |id| printable(&id));
            writeln!(output, "Missed {name}: played {}", attempt.san)?;
        }
        Ok(())
    })?;
    if format == TextOrJson::Text {
        writeln!(output, "Solved {solved} of {tried}")?;
    }
    output.finish()
}

fn attempt(
    record: &Record,
    engine: &mut Engine,
    limits: &Limits,
    context: &Context,
) -> anyhow::Result<Attempt> {
    let position = context.resolve::<VariantPosition>(record)?.start().clone();
    let (best, avoid) = (listed(record, "bm", &position)?, listed(record, "am", &position)?);
    let game = GameState::new(position.clone()).map_err(|error| record.error(error))?;
    if best.is_empty() && avoid.is_empty() {
        Err(record.error("it has no `bm` or `am` to judge a move by"))?;
    }
    engine.new_game();
    let report = engine.search(&game, limits, &context.progress);
    context.progress.check()?;
    let played = report.best_move().ok_or_else(|| record.error("there is no legal move"))?;
    Ok(Attempt {
        index: record.index(),
        id: record.tags().get("id").map(Into::into),
        san: SanPlus::from_move(position, played).to_string(),
        solved: (best.is_empty() || best.contains(&played)) && !avoid.contains(&played),
        nodes: report.nodes,
    })
}

/// The moves of an EPD operation.
fn listed(
    record: &Record,
    operation: &str,
    position: &VariantPosition,
) -> Result<Vec<Move>, assay_notation::Error> {
    let read = |word: &str| {
        let played = position.read_move(word.trim_end_matches(['!', '?']), Letters::ENGLISH);
        played.map_err(|_| record.error(format!("`{word}` after {operation} is not a legal move")))
    };
    let words = record.tags().get(operation).unwrap_or_default().split([' ', ',']);
    words.filter(|word| !word.is_empty()).map(read).collect()
}
