//! `assay eval`.

use std::io::Write;

use super::{Context, SearchArgs};
use crate::cli::{Input, OutputArgs, TextOrJson};
use crate::jobs::{EvalRequest, Files};
use crate::notation::Plies;
use crate::views::engine::write_evaluated;

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Any of --lines, --depth, --nodes and --movetime adds the best lines.

Examples:
  assay eval "r2r2k1/p1p2pp1/1pn4p/8/4pNnP/2P1B3/PPP2PP1/R3K2R w KQ -" --depth 16
  assay eval "1. f4 f5 2. Nf3 Nf6 3. g3 g6 4. Bg2 Bg7 5. Kf2 O-O 6. Rf1" --castling states"#)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Where in the main line: start, end, all, or a ply counted from 0
    #[arg(long, value_name = "PLY", default_value = "end")]
    at: Plies,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn files(&self) -> Files {
        self.search.request().evaluation.files().records([&self.input]).results(&self.output.output)
    }
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<()> {
    let (format, mut out) = args.output.open(context)?;
    let request = EvalRequest {
        at: args.at,
        search: args.search.request(),
        castling_story: format == TextOrJson::Text,
    };
    let session = match request.search.is_asked_for() {
        true => context.session()?,
        false => context.session_without_tables(),
    };

    let mut separator = "";
    request.run(
        &session,
        args.input.records(context)?,
        |_deeper| {},
        |evaluated| {
            match format {
                TextOrJson::Json => evaluated.reports.iter().try_for_each(|it| out.json(it))?,
                TextOrJson::Text => {
                    write!(out, "{separator}")?;
                    separator = "\n";
                    write_evaluated(&mut out, &evaluated)?;
                }
            }
            Ok(())
        },
    )?;
    out.finish()
}
