//! `assay tables probe`.

use std::ffi::OsString;
use std::io::Write;

use crate::cli::args::At;
use crate::cli::{Context, Input, OutputArgs, TextOrJson};
use crate::jobs::{Files, ProbeRequest, Probed};
use crate::views::tables::write_probe;

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  assay tables probe "8/8/1KP5/3r4/8/8/8/k7 w"
  assay tables probe "8/8/1KP5/3r4/8/8/8/k7 w" --draw "8/2P5/8/8/3r4/8/2K5/k7 w""#)]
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

impl Args {
    pub fn files(&self) -> Files {
        Files::default().records([&self.input]).settings(&self.draw).results(&self.output.output)
    }
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<()> {
    let session = context.session()?;
    let mut prober = ProbeRequest { at: args.at.at, mirrors: args.mirrors }.prober(&session);
    for drawn in &args.draw {
        let records = Input { input: drawn.clone() }.records(context);
        let declared = records.and_then(|records| prober.draw(records));
        declared.map_err(|error| error.about_option("draw"))?;
    }

    let (format, mut out) = args.output.open(context)?;
    let mut separator = "";
    prober.run(args.input.records(context)?, |_, Probed { report, ordinary, mover }| {
        match format {
            TextOrJson::Json => out.json(report)?,
            TextOrJson::Text => {
                writeln!(out, "{separator}{}", report.probe.position)?;
                separator = "\n";
                write_probe(&mut out, *mover, &report.probe, ordinary.as_ref())?;
            }
        }
        Ok(())
    })?;
    out.finish()
}
