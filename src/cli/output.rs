//! `--format` and `-o`: where results go, and in which form.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anstream::ColorChoice;
use anstream::adapter::StripBytes;
use anyhow::{Context as _, bail};
use assay_core::{AtomicFile, printable};
use clap::ValueEnum;

use super::Context;
use super::console::Console;
use super::interrupt;

/// The formats of a command that has no others.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    /// For people
    #[default]
    Text,
    /// JSON Lines: one object per result
    Json,
}

/// A command's formats: any `ValueEnum` with a default. Each one's name is also its extension.
pub trait Formats: ValueEnum + Default + Copy + Send + Sync + 'static {}

impl<F: ValueEnum + Default + Copy + Send + Sync + 'static> Formats for F {}

/// `--format` and `-o`; flatten them into a command's arguments.
#[derive(Debug, Clone, clap::Args)]
pub struct OutputArgs<F: Formats = TextOrJson> {
    /// The form of the results [default: by the extension of -o, else the first listed]
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<F>,
    /// Write to FILE instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

fn name_of(format: impl ValueEnum) -> String {
    format.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

impl<F: Formats> OutputArgs<F> {
    /// The format asked for, else the one that the file's extension stands for, else the default.
    pub fn format(&self) -> anyhow::Result<F> {
        let extension = self.output.as_deref().and_then(Path::extension);
        let (None, Some(extension)) = (self.format, extension) else {
            return Ok(self.format.unwrap_or_default());
        };
        let extension = extension.to_string_lossy().to_lowercase();
        let name = match extension.as_str() {
            "txt" | "log" | "out" => "text",
            "jsonl" | "ndjson" => "json",
            "htm" => "html",
            other => other,
        };
        F::from_str(name, true).or_else(|_| {
            let known: Vec<_> = F::value_variants().iter().copied().map(name_of).collect();
            let extension = printable(&extension);
            let known = known.join(", ");
            bail!(
                "this command writes no `.{extension}` files; choose one of {known} with --format"
            )
        })
    }

    /// Opens the output. Call [`Output::finish`] when all is written.
    pub fn open(&self, context: &Context) -> anyhow::Result<(F, Output)> {
        let format = self.format()?;
        let mut output = Output::open(context, self.output.as_deref())?;
        let name = name_of(format);
        if matches!(name.as_str(), "png" | "gif" | "parquet") && output.is_terminal() {
            bail!("{name} is not for a terminal; write it to a file with -o FILE.{name}");
        }
        if name == "text" {
            // Making the stream also has a console of Windows understand colours, if it can.
            output.colour = matches!(output.sink, Sink::Stdout(_))
                && anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi;
            output.strip = (!output.colour).then(StripBytes::new);
        }
        Ok((format, output))
    }
}

/// Where results go. A file appears, whole, only at [`finish`](Self::finish).
///
/// Text may carry `anstyle` colours freely: they are removed wherever they are not wanted.
#[derive(Debug)]
pub struct Output {
    sink: Sink,
    name: String,
    colour: bool,
    has_bytes: bool,
    strip: Option<StripBytes>,
}

#[derive(Debug)]
enum Sink {
    Stdout(Console),
    File(AtomicFile),
    /// A device or pipe, which must not be replaced by a file.
    Stream(BufWriter<File>),
}

impl Output {
    /// Opens `path`, or standard output, for bytes that are written just as they are.
    pub fn open(context: &Context, path: Option<&Path>) -> anyhow::Result<Self> {
        let is_stdout =
            |path: &&Path| ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|p| *path == Path::new(p));
        let (sink, name) = match path.filter(|path| !is_stdout(path)) {
            None => (Sink::Stdout(context.console.clone()), "standard output".to_owned()),
            Some(path) => {
                let name = printable(&path.display().to_string());
                (Sink::open(path).with_context(|| format!("cannot write {name}"))?, name)
            }
        };
        Ok(Self { sink, name, colour: false, has_bytes: false, strip: None })
    }

    /// Whether colours will be seen: text, on a terminal, without `NO_COLOR`.
    pub fn colour(&self) -> bool {
        self.colour
    }

    /// Whether anything has been written.
    pub fn has_bytes(&self) -> bool {
        self.has_bytes
    }

    /// Whether it will become a file, as opposed to a terminal, a pipe or a device.
    pub fn is_file(&self) -> bool {
        matches!(self.sink, Sink::File(_))
    }

    /// Writes `value` as one line of JSON.
    pub fn json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        let mut line = assay_core::to_json(value)?;
        line.push(b'\n');
        self.write_all(&line)
    }

    /// Completes the output. Without this, a file is not written at all.
    pub fn finish(mut self) -> anyhow::Result<()> {
        self.flush()?;
        if let Sink::File(file) = self.sink {
            file.commit().map_err(|error| named(&self.name, error))?;
        }
        Ok(())
    }

    fn is_terminal(&self) -> bool {
        matches!(self.sink, Sink::Stdout(_)) && io::IsTerminal::is_terminal(&io::stdout())
    }
}

fn named(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.strip {
            Some(strip) => strip.strip_next(bytes).try_for_each(|plain| self.sink.write(plain)),
            None => self.sink.write(bytes),
        }
        .map_err(|error| named(&self.name, error))?;
        self.has_bytes |= !bytes.is_empty();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.sink {
            Sink::Stdout(console) => console.flush(),
            Sink::File(_) => Ok(()),
            Sink::Stream(stream) => stream.flush(),
        }
        .map_err(|error| named(&self.name, error))
    }
}

impl Sink {
    fn open(path: &Path) -> anyhow::Result<Self> {
        if path.is_dir() {
            bail!("it is a folder");
        }
        let is_descriptor = ["/dev/stderr", "/dev/fd", "/proc"].iter().any(|p| path.starts_with(p));
        if is_descriptor || path.metadata().is_ok_and(|about| !about.is_file()) {
            let stream = interrupt::waiting(|| OpenOptions::new().append(true).open(path))?;
            return Ok(Self::Stream(BufWriter::new(stream)));
        }
        if let Some(folder) = path.parent().filter(|p| !p.as_os_str().is_empty() && !p.is_dir()) {
            bail!("there is no folder {}", printable(&folder.display().to_string()));
        }
        Ok(Self::File(AtomicFile::create(path)?))
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stdout(console) => console.print(bytes),
            Self::File(file) => file.write_all(bytes),
            Self::Stream(stream) => stream.write_all(bytes),
        }
    }
}
