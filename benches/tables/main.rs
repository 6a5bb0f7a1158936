//! The table solver, Chess(SP) and probing, beside the Syzygy generator and shakmaty-syzygy.
//!
//! `cargo bench --bench tables -- --help` lists the options; docs/speed.md has the figures.

mod build;
mod probe;
mod six_men;
mod studies;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use chess_assay::tables::{Options, Tables};
use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Args {
    /// The parts to run [default: all for which the paths are given]
    #[arg(value_enum)]
    parts: Vec<Part>,
    /// The folder with the Syzygy generator's programs rtbgen and rtbgenp
    #[arg(long, requires = "syzygy")]
    generator: Option<PathBuf>,
    /// Syzygy files of up to four men, and the .rtbw files that the five-man endings lead to
    #[arg(long)]
    syzygy: Option<PathBuf>,
    /// A folder of PGN files of studies
    #[arg(long)]
    studies: Option<PathBuf>,
    /// Keep our tables in this folder from run to run
    #[arg(long)]
    tables: Option<PathBuf>,
    /// Another build of the program, to audit the six-man sample too
    #[arg(long)]
    other_build: Option<PathBuf>,
    /// Keep the runs of the six-man sample in this folder, and do not repeat those that are there
    #[arg(long)]
    runs: Option<PathBuf>,
    /// Time only one cold audit in this many
    #[arg(long, default_value = "1")]
    every: NonZeroUsize,
    /// Work out all depths to mate in cold audits, as JSON has them
    #[arg(long)]
    depths: bool,
    /// Given by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    /// Building endings
    Build,
    /// The Chess(SP) questions of audits
    Questions,
    /// Warm probes
    Probe,
    /// Auditing each study from an empty folder
    Cold,
    /// Building endings of six men; only run when named
    Six,
    /// Auditing a sample of studies from six men; only run when named
    SixAudits,
}

/// The median of some measurements, which are left sorted.
fn median(seconds: &mut [f64]) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds.get(seconds.len() / 2).copied().unwrap_or(f64::NAN)
}

fn main() -> Result<()> {
    let args = Args::parse();
    let wanted = |part| args.parts.is_empty() || args.parts.contains(&part);
    let scratch = tempfile::tempdir()?;
    let mut options = Options::new(args.tables.as_deref().unwrap_or(scratch.path()));
    options.threads = Some(1);
    let tables = Tables::open(options)?;

    let peer = args.generator.as_deref().zip(args.syzygy.as_deref());
    let builds = if wanted(Part::Build) { build::run(tables.folder(), peer)? } else { Vec::new() };
    if args.parts.contains(&Part::Six) {
        build::six_men(tables.folder(), peer)?;
    }
    if let Some(syzygy) = args.syzygy.as_deref().filter(|_| wanted(Part::Probe)) {
        probe::run(&tables, syzygy)?;
    }
    if let Some(folder) = &args.studies {
        let games = studies::read(folder)?;
        if wanted(Part::Questions) {
            studies::questions(&tables, &games, &builds)?;
        }
        if wanted(Part::Cold) {
            studies::cold(&games, args.every.get(), args.depths)?;
        }
        if args.parts.contains(&Part::SixAudits) {
            let runs = args.runs.clone().unwrap_or_else(|| scratch.path().join("sample"));
            six_men::audits(tables.folder(), &games, args.other_build.as_deref(), &runs)?;
        }
    }
    Ok(())
}
