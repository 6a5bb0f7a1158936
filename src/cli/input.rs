//! The INPUT argument, and going through its records.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::bail;
use assay_core::printable;
use assay_notation::{Reader, Record, Source, looks_typed};
use rayon::prelude::*;

use super::context::Reported;
use super::{Context, interrupt};

/// The INPUT argument; flatten it into a command's arguments.
#[derive(Debug, Clone, clap::Args)]
pub struct Input {
    /// A position or moves in quotes, a file (PGN, EPD or FEN lines; plain, .zst, .gz or .bz2),
    /// or - for standard input
    #[arg(value_name = "INPUT")]
    pub input: OsString,
}

/// Opens a file, or standard input for `-`, as plain text.
pub fn open_source(path: &OsStr) -> Result<Source, assay_notation::Error> {
    if path == "-" {
        return Source::new("standard input", Blocking(io::stdin()));
    }
    // Opening a named pipe waits for its writer.
    let is_stream =
        Path::new(path).metadata().is_ok_and(|about| !about.is_file() && !about.is_dir());
    match is_stream.then(|| interrupt::waiting(|| std::fs::File::open(path))) {
        Some(Ok(file)) => Source::new(&path.to_string_lossy(), Blocking(file)),
        _ => Source::open(path),
    }
}

/// Refuses an input that is also the output, which would lose whatever has no result.
pub(super) fn refuse_to_replace(input: &Path, output: Option<&Path>) -> anyhow::Result<()> {
    let output = output.and_then(|path| path.canonicalize().ok());
    if output.is_some() && input.canonicalize().ok() == output {
        bail!("{} is both an input and the output", printable(&input.to_string_lossy()));
    }
    Ok(())
}

/// A stream that may keep a read waiting; meanwhile Ctrl-C exits at once.
pub(super) struct Blocking<R>(pub R);

impl<R: Read> Read for Blocking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        interrupt::waiting(|| self.0.read(buffer))
    }
}

impl Input {
    /// Starts reading, with `--variant` as the rules for records that name none.
    pub fn open(&self, context: &Context) -> anyhow::Result<Reader<'static>> {
        let text = self.input.to_string_lossy();
        let reader = if self.is_typed() {
            Reader::from_text("the argument", text)
        } else if self.input == "-" || Path::new(&self.input).try_exists().unwrap_or(true) {
            refuse_to_replace(Path::new(&self.input), context.replaced.get().map(|file| &**file))?;
            let typing = self.input == "-" && io::stdin().is_terminal();
            Reader::new(open_source(&self.input)?).interactive(typing)
        } else if text.trim().is_empty() {
            bail!("INPUT is empty; give a position, a file, or - for standard input");
        } else if Path::new(&self.input).extension().is_some() {
            bail!("{}: no such file", printable(&text));
        } else {
            bail!("{}: no such file, and it does not look like a position", printable(&text));
        };
        Ok(reader.variant(context.variant()))
    }

    /// Whether the argument is itself a position or moves.
    pub fn is_typed(&self) -> bool {
        self.input.to_str().is_some_and(looks_typed) && !Path::new(&self.input).exists()
    }

    /// Calls `work` on every record in turn, showing progress.
    ///
    /// An [`assay_notation::Error`], from the reader or from `work` (see [`Record::error`]), is
    /// reported as a bad record, and the rest go on. Any other error ends the command. So does an
    /// input without one good record.
    pub fn for_each(
        &self,
        context: &Context,
        mut work: impl FnMut(&Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut pass = Pass::start(self, context)?;
        while let Some(record) = pass.reader.next() {
            context.progress.check()?;
            pass.settle(record.map_err(Into::into).and_then(|record| work(&record)))?;
        }
        pass.finish()
    }

    /// Like [`for_each`](Self::for_each), with `work` on all threads and `emit` in input order.
    pub fn par_for_each<T: Send>(
        &self,
        context: &Context,
        work: impl Fn(&Record) -> anyhow::Result<T> + Sync,
        mut emit: impl FnMut(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut pass = Pass::start(self, context)?;
        let largest = if pass.typing { 1 } else { 64 * rayon::current_num_threads() };
        // Batches start small, so that the first results come at once.
        let mut size = 1;
        loop {
            let batch: Vec<_> = pass.reader.by_ref().take(size).collect();
            if batch.is_empty() {
                return pass.finish();
            }
            size = largest.min(2 * size);
            let attempt = |record: Result<Record, _>| {
                context.progress.check()?;
                work(&record?)
            };
            for outcome in batch.into_par_iter().map(attempt).collect::<Vec<_>>() {
                pass.settle(outcome.and_then(&mut emit))?;
            }
        }
    }
}

/// One pass over an input.
struct Pass<'a> {
    context: &'a Context,
    reader: Reader<'static>,
    task: String,
    typing: bool,
    done: u64,
    good: u64,
    bad: u64,
}

impl<'a> Pass<'a> {
    fn start(input: &Input, context: &'a Context) -> anyhow::Result<Self> {
        let reader = input.open(context)?;
        let name = Path::new(reader.name()).file_name().unwrap_or_default();
        let task = format!("Reading {}", name.display());
        let typing = input.input == "-" && io::stdin().is_terminal();
        Ok(Self { context, reader, task, typing, done: 0, good: 0, bad: 0 })
    }

    fn settle(&mut self, outcome: anyhow::Result<()>) -> anyhow::Result<()> {
        match outcome {
            Ok(()) => self.good += 1,
            Err(error) if error.is::<assay_notation::Error>() => {
                self.context.bad_record(format_args!("{error:#}"));
                self.bad += 1;
            }
            Err(error) => return Err(error),
        }
        match self.reader.progress() {
            _ if self.typing => {}
            (done, Some(size)) => {
                // In a compressed file this is an estimate, which must not move backwards.
                self.done = self.done.max(done);
                self.context.progress.step(&self.task, self.done, Some(size));
            }
            (_, None) => self.context.progress.step(&self.task, self.good + self.bad, None),
        }
        Ok(())
    }

    fn finish(self) -> anyhow::Result<()> {
        self.context.progress.step(&self.task, 1, Some(1));
        match (self.good, self.bad) {
            (0, 0) => {
                bail!("{}: there is no game or position in it", printable(self.reader.name()))
            }
            (0, _) => Err(Reported.into()),
            _ => Ok(()),
        }
    }
}
