//! The commands that use the engine.

mod bench;
mod book;
mod eval;
mod matches;
mod search;
mod tune;
mod uci;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use assay_engine::Castling;
use clap::Subcommand;

pub use self::search::SearchArgs;
use super::Context;
use crate::jobs::{EvaluationRequest, Files};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Show the engine's evaluation, term by term
    Eval(Box<eval::Args>),
    /// Be a UCI engine for chess, Chess960 and Atomic
    Uci(uci::Args),
    /// Search fixed positions, and print the node count and the speed
    Bench(bench::Args),
    /// Play engines or settings against each other, or rate the games of a file
    Match(Box<matches::Args>),
    /// Fit the evaluation's weights to the results of games, or tune the search
    Tune(Box<tune::Args>),
}

impl Command {
    pub fn files(&self) -> Files {
        match self {
            Self::Eval(args) => args.files(),
            Self::Uci(args) => args.files(),
            Self::Bench(args) => args.files(),
            Self::Match(args) => args.files(),
            Self::Tune(args) => args.files(),
        }
    }
}

pub fn run(command: Command, context: &Context) -> anyhow::Result<()> {
    match command {
        Command::Eval(args) => eval::run(&args, context),
        Command::Uci(args) => uci::run(&args, context),
        Command::Bench(args) => bench::run(&args, context),
        Command::Match(args) => matches::run(&args, context),
        Command::Tune(args) => tune::run(&args, context),
    }
}

/// Tells when long play is due to say again where it stands.
fn now_and_then() -> impl FnMut() -> bool {
    const INTERVAL: Duration = Duration::from_secs(30);
    let mut last = Instant::now();
    move || {
        let is_due = last.elapsed() >= INTERVAL;
        if is_due {
            last = Instant::now();
        }
        is_due
    }
}

/// The flags that change the evaluation.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct EvaluationArgs {
    /// Castling schemes, joined by +: none, rights, stranded, states, root, shelter, trapped-rook,
    /// development. Set a weight as in root:king=-30; add no-fade to keep them at full strength
    #[arg(long, value_name = "SCHEME", default_value_t)]
    castling: Castling,
    /// Weights from `tune`, instead of the shipped ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl EvaluationArgs {
    pub fn request(&self) -> EvaluationRequest {
        EvaluationRequest { castling: self.castling.clone(), weights: self.weights.clone() }
    }
}
