//! `--values` and the other options of the metric.

use std::ffi::OsStr;
use std::io::Read;
use std::path::Path;

use anyhow::{Context as _, bail, ensure};
use assay_notation::{Record, decode};
use shakmaty::Role;

use super::args::Args;
use crate::cli::{Context, open_source};
use crate::force::{FittedValues, Metric, PieceValues};

const LARGEST_FIT: u64 = 16 << 20;

/// Gives each record its metric.
pub struct Weights<'a> {
    args: &'a Args,
    source: Source,
}

enum Source {
    Fixed(PieceValues),
    /// A file with fits of several variants, among which each record finds its own.
    ByVariant(FittedValues),
}

impl<'a> Weights<'a> {
    pub fn load(args: &'a Args, context: &Context) -> anyhow::Result<Self> {
        let source = match &args.values {
            None => Source::Fixed(PieceValues::default()),
            Some(given) => read(given, args.snapshot.as_deref(), context)
                .with_context(|| format!("--values {}", given.display()))?,
        };
        Ok(Self { args, source })
    }

    pub fn metric(&self, record: &Record) -> Result<Metric, assay_notation::Error> {
        let values = match &self.source {
            Source::Fixed(values) => *values,
            Source::ByVariant(fitted) => fitted
                .values(record.variant().key(), self.args.snapshot.as_deref())
                .map_err(|why| record.error(format_args!("--values: {why}")))?,
        };
        Ok(Metric::new(values).batteries(self.args.batteries).pins(self.args.pins))
    }
}

fn read(given: &OsStr, snapshot: Option<&str>, context: &Context) -> anyhow::Result<Source> {
    let path = Path::new(given);
    if !path.exists() {
        let is_word = |part: &OsStr| part.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic);
        if path.extension().is_some_and(|extension| !extension.is_empty() && is_word(extension)) {
            bail!("no such file");
        }
        ensure!(snapshot.is_none(), "--snapshot chooses within a file, but these values are typed");
        let text = given.to_string_lossy();
        let values: PieceValues = text.parse()?;
        if values.of(Role::King) == PieceValues::default().of(Role::King)
            && values.of(Role::King) <= values.of(Role::Pawn)
        {
            context
                .warn("the king's value is 10, so it outweighs a pawn; give it in the same unit");
        }
        return Ok(Source::Fixed(values));
    }
    let mut bytes = Vec::new();
    open_source(given)?.take(LARGEST_FIT + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_FIT, "it is over {} MiB, so no fit", LARGEST_FIT >> 20);
    let fitted = FittedValues::from_json(&decode(&bytes))?;
    if fitted.variants().len() > 1 {
        return Ok(Source::ByVariant(fitted));
    }
    let values = fitted.values("", snapshot)?;
    let list = Role::ALL.map(|role| format!("{}={:.2}", role.upper_char(), values.of(role)));
    context.progress.note(&format!("Piece values from {}: {}", given.display(), list.join(" ")));
    Ok(Source::Fixed(values))
}
