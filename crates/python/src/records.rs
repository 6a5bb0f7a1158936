//! Going through the records of some inputs.

use std::io::Cursor;
use std::path::PathBuf;

use chess_assay::Progress;
use chess_assay::notation::{Plies, Reader, Record, Source, VariantName};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arguments::parse_given;
use crate::failure::Failure;
use crate::findings::Found;

/// Records that are read before any is worked on, where they are worked on in parallel.
const BATCH: usize = 512;

/// An `assay._inputs.Input`: a file, or else bytes.
#[derive(FromPyObject)]
pub struct Input {
    pub name: String,
    pub path: Option<PathBuf>,
    #[pyo3(from_py_with = bytes)]
    pub data: Vec<u8>,
    /// The line and the record with which it starts, if it was cut from a larger input.
    start: (u64, u64),
    /// Whether it stands for its last position, and its moves only tell how that came about.
    is_board: bool,
}

fn bytes(data: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    Ok(data.extract::<&[u8]>()?.to_vec())
}

/// An `assay._inputs.Inputs`.
#[derive(FromPyObject)]
pub struct Inputs {
    pub items: Vec<Input>,
    variant: Option<String>,
    /// Whether a bad record ends the work.
    pub strict: bool,
    /// Whether a second record is an error.
    single: bool,
}

/// A record, and its place among those of all the inputs.
pub struct Entry {
    pub record: Record,
    pub index: u64,
    pub is_board: bool,
}

impl Entry {
    /// The plies that `at` names, or else those that `analyse` would look at.
    pub fn plies(&self, at: Option<Plies>) -> Plies {
        at.unwrap_or_else(|| if self.is_board { Plies::End } else { Plies::usual(&self.record) })
    }
}

/// Calls a function that is generic over the game, for the game of an entry.
macro_rules! in_its_game {
    ($function:ident($entry:expr $(, $rest:expr)*)) => {{
        use chess_assay::{notation::VariantName, shakmaty::Chess, study::starchess::Starchess};
        match $entry.record.variant() {
            VariantName::Starchess => $function::<Starchess>($entry $(, $rest)*),
            _ => $function::<Chess>($entry $(, $rest)*),
        }
    }};
}
pub(crate) use in_its_game;

impl Inputs {
    /// Gives `work` every record in turn.
    pub fn each(
        self,
        progress: &Progress,
        mut work: impl FnMut(&Entry) -> Result<Found, Failure>,
    ) -> Result<Found, Failure> {
        self.batches(1, progress, |batch| batch.into_iter().map(|entry| work(&entry?)).collect())
    }

    /// The same on all threads.
    pub fn par_each(
        self,
        progress: &Progress,
        work: impl Fn(&Entry) -> Result<Found, Failure> + Sync,
    ) -> Result<Found, Failure> {
        let attempt = |entry: Result<Entry, Failure>| {
            progress.check()?;
            work(&entry?)
        };
        self.batches(BATCH, progress, |batch| batch.into_par_iter().map(attempt).collect())
    }

    fn batches(
        self,
        size: usize,
        progress: &Progress,
        mut work: impl FnMut(Vec<Result<Entry, Failure>>) -> Vec<Result<Found, Failure>>,
    ) -> Result<Found, Failure> {
        let variant: Option<VariantName> = parse_given("variant", self.variant.as_deref())?;
        let items = self.items.into_iter();
        let entries = items.flat_map(|input| input.entries(variant.unwrap_or_default()));
        let mut entries = (1..).zip(entries).map(|(index, entry)| {
            entry.map(|(record, is_board)| Entry { record, index, is_board })
        });
        let (mut found, mut done) = (Found::default(), 0);
        loop {
            progress.check()?;
            let batch: Vec<_> = entries.by_ref().take(if self.single { 2 } else { size }).collect();
            if batch.is_empty() {
                return Ok(found);
            }
            if self.single && batch.len() > 1 {
                let second = batch.into_iter().collect::<Result<Vec<_>, _>>()?.remove(1).record;
                let cause =
                    "this function takes one game or position, and those in `_all` take many";
                return Err(second.error(cause).into());
            }
            done += batch.len() as u64;
            for outcome in work(batch) {
                match outcome {
                    Ok(more) => found.append(more),
                    Err(bad) if bad.is_of_one_record() && !self.strict => found.fail(bad),
                    Err(failure) => return Err(failure),
                }
            }
            progress.step("Records done", done, None);
        }
    }
}

impl Input {
    /// Its records, or one error if it has none.
    fn entries(
        self,
        variant: VariantName,
    ) -> impl Iterator<Item = Result<(Record, bool), Failure>> {
        let Self { name, path, data, start: (line, index), is_board } = self;
        let source = path.map_or_else(|| Source::new(&name, Cursor::new(data)), Source::open);
        let (reader, failure) = match source {
            Ok(source) => {
                (Some(Reader::new(source).variant(variant).starting_at(line, index)), None)
            }
            Err(failure) => (None, Some(failure)),
        };
        let mut records = reader.into_iter().flatten();
        let first = records.next().or(failure.map(Err)).unwrap_or_else(|| {
            let (kind, place) =
                (assay_notation::ErrorKind::Input, assay_notation::Place::new(name, 0, 0));
            Err(assay_notation::Error::new(kind, place, "there is no game or position in it"))
        });
        [first].into_iter().chain(records).map(move |record| Ok((record?, is_board)))
    }
}
