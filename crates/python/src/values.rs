//! Extracts and fits on one machine. Settings and fits cross as their JSON.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use assay_core::AtomicFile;
use assay_values::shards::{History, extract_after, named};
use assay_values::{
    Bots, Dataset, Draws, Error, ExtractFormat, Notice, Settings, Source, Term, VariantFit,
};
use chess_assay::Progress;
use pyo3::prelude::*;

use crate::arguments::{parse, parse_given};
use crate::call::Call;
use crate::failure::Failure;
use crate::findings::{Findings, Found};
use crate::records::{Input, Inputs};

/// Errors that are kept, and as many warnings. An archive may have millions.
const NOTICES_KEPT: usize = 1000;

/// The keywords of `assay._options.FitOptions`. None stands for one not given.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SettingsArgs {
    preset: Option<String>,
    variant: Option<String>,
    snapshot: Vec<String>,
    terms: Vec<String>,
    quiet_only: bool,
    seed: Option<u64>,
    draws: Option<String>,
    no_elo: bool,
    min_elo: Option<u16>,
    max_elo: Option<u16>,
    min_plies: Option<u32>,
    min_games: Option<u32>,
    termination: Option<String>,
    time_control: Vec<String>,
    since: Option<String>,
    until: Option<String>,
    bots: Option<String>,
    sweep: bool,
    floors: Vec<u16>,
    calibrate: bool,
    pool: bool,
}

#[pyfunction]
pub fn settings(args: SettingsArgs) -> Result<String, Failure> {
    fn all<T>(
        texts: &[String],
        read: impl Fn(&str) -> Result<T, Failure>,
    ) -> Result<Vec<T>, Failure> {
        texts.iter().map(|text| read(text)).collect()
    }
    let mut settings = args.preset.map_or_else(Settings::default, |_| Settings::pav_2021());
    settings.variant = parse_given("variant", args.variant.as_deref())?.unwrap_or_default();
    if !args.snapshot.is_empty() {
        settings.snapshots = all(&args.snapshot, |text| parse("snapshot", text))?;
    }
    settings.terms = all(&args.terms, |text| Term::named(text).map_err(Failure::value))?.concat();
    (settings.quiet_only, settings.no_elo) = (args.quiet_only, args.no_elo);
    settings.seed = args.seed.unwrap_or_default();
    settings.draws = if args.draws.as_deref() == Some("drop") { Draws::Drop } else { Draws::Half };
    (settings.calibrate, settings.pool) = (args.calibrate, args.pool);
    let is_usual = args.sweep && args.floors.is_empty();
    settings.sweep = if is_usual { Settings::SWEEP.into() } else { args.floors };

    let filter = &mut settings.filter;
    (filter.min_elo, filter.max_elo) = (args.min_elo.or(filter.min_elo), args.max_elo);
    filter.min_plies = args.min_plies.unwrap_or(filter.min_plies);
    filter.min_games = args.min_games.unwrap_or(filter.min_games);
    filter.termination = args.termination.or(filter.termination.take());
    filter.time_controls = all(&args.time_control, |text| parse("time_control", text))?;
    filter.since = parse_given("since", args.since.as_deref())?;
    filter.until = parse_given("until", args.until.as_deref())?;
    filter.bots = match args.bots.as_deref() {
        Some("exclude") => Bots::Exclude,
        Some("only") => Bots::Only,
        _ => Bots::Include,
    };
    Ok(serde_json::to_string(&settings)?)
}

pub fn read_settings(json: &str) -> Result<Settings, Failure> {
    Ok(serde_json::from_str(json)?)
}

pub fn read_history(path: &Path) -> Result<History, Failure> {
    File::open(path).and_then(History::read).map_err(Failure::file(path))
}

pub fn json_lines(fits: &[VariantFit]) -> Result<String, Failure> {
    fits.iter().map(|fit| Ok(serde_json::to_string(fit)? + "\n")).collect()
}

/// Gives `read` the sources, and gathers its notices. If the inputs are strict, damage stops it.
pub fn read_games<T>(
    inputs: Inputs,
    progress: &Progress,
    read: impl FnOnce(Vec<Source>, &mut (dyn FnMut(Notice) + Send)) -> Result<T, Failure>,
) -> Result<(T, Found), Failure> {
    let open = |Input { name, path, data, .. }| match path {
        Some(path) => Source::file(path).map(|source| named(source, name)),
        None => Ok(Source::bytes(name, data)),
    };
    let sources = inputs.items.into_iter().map(open).collect::<Result<_, _>>()?;
    let (mut found, mut fatal, mut counts) = (Found::default(), None, [0, 0]);
    let outcome = read(sources, &mut |notice| {
        let count = &mut counts[usize::from(matches!(notice, Notice::Damaged(_)))];
        *count += 1;
        match notice {
            Notice::Damaged(error) if inputs.strict => {
                fatal.get_or_insert(error);
                progress.cancel();
            }
            _ if *count > NOTICES_KEPT => {}
            Notice::Damaged(error) => found.fail(error.into()),
            Notice::Repaired(warning) => found.warn(warning),
            _ => {}
        }
    });
    for (count, what) in counts.into_iter().zip(["warnings", "errors"]) {
        if count > NOTICES_KEPT {
            found.warn(format_args!("only the first {NOTICES_KEPT} of {count} {what} were kept"));
        }
    }
    fatal.map_or(outcome, |error| Err(error.into())).map(|value| (value, found))
}

#[pyfunction]
pub fn fit(call: Call<'_>, inputs: Inputs, settings: &str) -> PyResult<(String, Findings)> {
    let settings = read_settings(settings)?;
    let (fits, found) = call.run(move |progress| {
        read_games(inputs, progress, |sources, on_notice| {
            json_lines(&Dataset::read(sources, &settings, progress, on_notice)?.fit(progress)?)
        })
    })?;
    Ok((fits, found.findings()))
}

/// Writes the rows to `path`, or else returns them. They follow the games of the `history` file.
#[pyfunction]
pub fn extract(
    call: Call<'_>,
    inputs: Inputs,
    settings: &str,
    path: Option<PathBuf>,
    history: Option<PathBuf>,
) -> PyResult<(String, Vec<u8>, Findings)> {
    let settings = read_settings(settings)?;
    let (format, is_shard) = (ExtractFormat::Parquet, history.is_some());
    let (counts, bytes, found) = call.run(move |progress| {
        let history = history.as_deref().map(read_history).transpose()?.unwrap_or_default();
        let failed = Failure::file(path.as_deref().unwrap_or(Path::new("")));
        let mut file = path.as_ref().map(AtomicFile::create).transpose().map_err(&failed)?;
        let mut bytes = Vec::new();
        let out: &mut (dyn Write + Send) = match &mut file {
            Some(file) => file,
            None => &mut bytes,
        };
        let (counts, found) =
            read_games(inputs, progress, |sources, on_notice| {
                match extract_after(history, sources, &settings, format, out, progress, on_notice) {
                    Err(Error::Write(cause)) => Err(failed(cause)),
                    outcome => Ok(outcome?),
                }
            })?;
        progress.check()?;
        // Nothing should replace an earlier extract, but a shard may well be empty.
        let file = file.filter(|_| is_shard || counts.rows > 0);
        file.map(AtomicFile::commit).transpose().map_err(&failed)?;
        Ok((serde_json::to_string(&counts)?, bytes, found))
    })?;
    Ok((counts, bytes, found.findings()))
}

fn read_fits(json: &str) -> Result<Vec<VariantFit>, Failure> {
    let fits = VariantFit::read_saved(json).map_err(|why| why.to_string());
    fits.and_then(|fits| if fits.is_empty() { Err("it holds no fit".into()) } else { Ok(fits) })
        .map_err(|why| Failure::Own("InputError", why))
}

/// Saved fits as `text`, `csv` or `html`, and otherwise as checked JSON Lines.
#[pyfunction]
pub fn present_fits(json: &str, format: &str, names: Vec<String>) -> Result<String, Failure> {
    let fits = read_fits(json)?;
    Ok(match format {
        "text" => assay_values::to_text(&fits),
        "csv" => assay_values::to_csv(&fits),
        "html" => assay_values::to_html(&fits, &names),
        _ => json_lines(&fits)?,
    })
}

/// One variant's plot by `snapshot` or `rating`, and otherwise that of its calibration.
#[pyfunction]
pub fn plot_fit(json: &str, kind: &str, terms: Vec<String>) -> Result<Option<String>, Failure> {
    let terms: Result<Vec<_>, _> = terms.iter().map(|name| Term::named(name)).collect();
    let terms = terms.map_err(Failure::value)?.concat();
    Ok(read_fits(json)?.first().and_then(|fit| match kind {
        "snapshot" => fit.plot_by_snapshot(&terms),
        "rating" => fit.plot_by_rating_floor(&terms),
        _ => fit.plot_calibration(),
    }))
}
