//! `values fetch`.

use std::io::Write;
use std::path::PathBuf;

use assay_core::printable;
use assay_notation::VariantName;

use crate::cli::{Context, Output, Reported, TextOrJson};
use crate::values::{Archive, FetchError, Months};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Prints the path of each file. An interrupted download resumes when run again.

Examples:
  assay values fetch standard 2013-01
  assay values fetch atomic 2020-01..2021-03 --dir games
  assay values fetch horde all --list"
)]
pub struct Args {
    /// A variant (unless --variant gives it), then months: 2021-03, 2020, 2019-06..2021-03,
    /// ..2021-03 or all
    #[arg(required = true, value_name = "VARIANT MONTHS", value_delimiter = ',')]
    wanted: Vec<String>,
    /// The folder to put them in
    #[arg(short = 'o', long, value_name = "DIR", default_value = ".")]
    dir: PathBuf,
    /// Only print the addresses of the files
    #[arg(long)]
    list: bool,
    /// The address above the variants' folders
    #[arg(long, value_name = "URL", env = "ASSAY_LICHESS_URL", default_value = Archive::LICHESS)]
    base_url: String,
    /// Give up on a file after N repeats in a row that get no further
    #[arg(long, value_name = "N", default_value_t = 5)]
    retries: u32,
    /// The form of the results
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: TextOrJson,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let (variant, months) = match args.wanted.split_first() {
        Some((first, months)) if first.parse::<Months>().is_err() && !looks_dated(first) => {
            (first.parse::<VariantName>()?, months)
        }
        _ => (context.variant(), &args.wanted[..]),
    };
    anyhow::ensure!(!months.is_empty(), "name the months too, such as 2021-03, 2020 or all");
    anyhow::ensure!(!args.dir.is_file(), "{} is a file, not a folder", args.dir.display());
    let spans = months.iter().map(|text| text.parse()).collect::<Result<Vec<Months>, _>>()?;
    let mut archive = Archive::new(args.base_url);
    archive.retries = args.retries;
    let progress = &context.progress;

    // What has arrived is on disk and will be resumed, so Ctrl-C need not wait for a slow server.
    let files = context.uncancellable(|| archive.list(variant, &spans, progress))?;
    let mut out = Output::open(context, None)?;
    let mut any_done = false;
    for file in &files {
        let (line, json) = if args.list {
            (file.url.clone(), serde_json::to_value(file)?)
        } else {
            match context.uncancellable(|| archive.fetch(file, &args.dir, progress)) {
                Ok(fetched) => (fetched.path.display().to_string(), serde_json::to_value(fetched)?),
                Err(error @ (FetchError::Server { .. } | FetchError::Checksum(_))) => {
                    context.bad_record(error);
                    continue;
                }
                Err(error) => return Err(error.into()),
            }
        };
        if file.sha256.is_none() {
            context.warn(format_args!("{} has no published checksum to check it by", file.name));
        }
        match args.format {
            TextOrJson::Text => writeln!(out, "{}", printable(&line))?,
            TextOrJson::Json => out.json(&json)?,
        }
        out.flush()?;
        any_done = true;
    }
    out.finish()?;
    if any_done { Ok(()) } else { Err(Reported.into()) }
}

/// Whether a word that is no month was meant as one, rather than as a variant such as `3check`.
fn looks_dated(word: &str) -> bool {
    word.contains(['-', '.', '/']) && !word.contains(char::is_alphabetic)
}
