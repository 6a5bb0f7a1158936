//! Audits of a fixed sample of six-man studies with pawns, beside another build of the program.
//!
//! Every run starts from the tables of up to five men. Each one's figures are kept in a folder, so a
//! benchmark that is cut short goes on from there. The times are CPU seconds, as Linux counts them.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use chess_assay::Rules;
use chess_assay::notation::{Game, GameResult};
use chess_assay::shakmaty::{Chess, Color, Position};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::studies::material;

const SEED: u32 = 1895;
const STUDIES: usize = 20;
const MOST_WINS: usize = 15;
const MOST_WITH_TWO_KNIGHTS: usize = 5;
/// The other build is stopped after this many seconds, and not started if it forecasts more.
const PATIENCE: f64 = 900.0;
/// Linux counts a process's time in these parts of a second.
const TICKS_PER_SECOND: f64 = 100.0;

/// One program's audit of one study.
#[derive(Serialize, Deserialize)]
struct Run {
    forecast_seconds: f64,
    forecast_disk: u64,
    seconds: f64,
    /// Bytes of six-man tables at the end.
    disk: u64,
    /// Bytes at the peak.
    memory: u64,
    /// `None` if it ran out of patience.
    audit: Option<Value>,
}

impl Run {
    /// The seconds and bytes that count. For an unfinished run they are at least its forecast.
    fn cost(&self) -> (f64, f64) {
        match self.audit {
            Some(_) => (self.seconds, self.disk as f64),
            None => {
                (self.seconds.max(self.forecast_seconds), self.disk.max(self.forecast_disk) as f64)
            }
        }
    }

    /// What both builds say of White's moves in the main line.
    fn classes(&self) -> Option<Value> {
        let audit = self.audit.as_ref()?;
        let mut moves = Vec::new();
        for turn in audit["moves"].as_array()? {
            let others = turn["alternatives"].as_array()?.iter();
            let mut others: Vec<_> =
                others.map(|it| [&it["uci"], &it["class"]].map(Value::to_string)).collect();
            others.sort();
            moves.push(json!([turn["ply"], turn["sound"], turn["result"], others]));
        }
        Some(json!([audit["verdict"], moves]))
    }
}

/// The first position in which White has a move with six men on the board.
fn first_with_six(game: &Game<Chess>) -> Option<&Chess> {
    let before_moves = game.main_line().filter(|&node| node != game.end());
    let mut positions = before_moves.map(|node| game[node].position());
    positions.find(|at| at.men() == 6 && at.mover().is_white())
}

/// The first studies in the order of a seeded hash of their diagrams, as far as the quotas allow.
fn sample(games: &[Game<Chess>]) -> Vec<&Game<Chess>> {
    let diagram = |game: &Game<Chess>| game.start().board().to_string();
    let has_two_knights = |game: &Game<Chess>| {
        first_with_six(game)
            .is_some_and(|at| at.board().by_piece(Color::White.knight()).count() >= 2)
    };
    let is_win = |game: &Game<Chess>| game.result == GameResult::WhiteWins;

    let mut seen = HashSet::new();
    let mut all: Vec<_> =
        games.iter().filter(|game| is_win(game) || game.result == GameResult::Draw).collect();
    all.retain(|game| first_with_six(game).is_some_and(|at| at.board().pawns().any()));
    all.retain(|game| seen.insert(diagram(game)));
    all.sort_by_cached_key(|game| crc32fast::hash(format!("{SEED} {}", diagram(game)).as_bytes()));

    let mut chosen: Vec<&Game<Chess>> = Vec::new();
    for game in all {
        let is_full = |has: &dyn Fn(&Game<Chess>) -> bool, most| {
            has(game) && chosen.iter().filter(|other| has(other)).count() == most
        };
        if !is_full(&is_win, MOST_WINS) && !is_full(&has_two_knights, MOST_WITH_TWO_KNIGHTS) {
            chosen.push(game);
        }
    }
    chosen.truncate(STUDIES);
    chosen
}

/// Deletes all tables without depths, and returns their bytes.
fn clear(tables: &Path) -> Result<u64> {
    let mut bytes = 0;
    for entry in tables.read_dir()? {
        let folder = entry?.path();
        if folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with("chess-")) {
            for file in walkdir::WalkDir::new(&folder) {
                bytes +=
                    Some(file?.metadata()?).filter(fs::Metadata::is_file).map_or(0, |it| it.len());
            }
            fs::remove_dir_all(folder)?;
        }
    }
    Ok(bytes)
}

/// The seconds of a process (`field` 0), or of its children that have ended (`field` 2).
fn cpu_seconds(process: &str, field: usize) -> Option<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let ticks = stat.rsplit(')').next()?.split_whitespace().skip(11 + field).take(2);
    Some(ticks.filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / TICKS_PER_SECOND)
}

/// One build of the program.
struct Program<'a> {
    path: &'a Path,
    options: &'a [&'a str],
    patience: f64,
}

impl Program<'_> {
    fn audit(&self, tables: &Path, study: &Path) -> Result<Run> {
        let command = || {
            let mut command = Command::new(self.path);
            command.arg("study").arg(study).args(["--max-men", "6", "--format", "json"]);
            command.args(self.options).env("ASSAY_TABLES", tables).stderr(Stdio::null());
            command
        };
        clear(tables)?;
        let forecast: Value = serde_json::from_slice(&command().arg("--dry-run").output()?.stdout)?;
        let mut run = Run {
            forecast_seconds: forecast["seconds"].as_f64().context("no forecast of the time")?,
            forecast_disk: forecast["disk"].as_u64().context("no forecast of the disk")?,
            seconds: 0.0,
            disk: 0,
            memory: 0,
            audit: None,
        };
        if run.forecast_seconds > self.patience {
            return Ok(run);
        }

        let children = || cpu_seconds("self", 2).context("this benchmark needs Linux");
        let before = children()?;
        let output = tempfile::NamedTempFile::new()?;
        let mut child = command().stdout(File::create(output.path())?).spawn()?;
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break status;
            }
            run.memory = run.memory.max(crate::build::peak_memory(child.id()).unwrap_or(0));
            if cpu_seconds(&child.id().to_string(), 0).is_some_and(|spent| spent > self.patience) {
                child.kill()?;
            }
            std::thread::sleep(Duration::from_millis(20));
        };

        run.seconds = children()? - before;
        run.disk = clear(tables)?;
        ensure!(status.success() || run.seconds > self.patience, "the audit of {study:?} failed");
        if status.success() {
            run.audit = Some(serde_json::from_slice(&fs::read(output.path())?)?);
        }
        Ok(run)
    }

    /// The run that is kept in the file `kept`, or else a new one.
    fn recall_or_audit(&self, kept: &Path, tables: &Path, study: &Path) -> Result<Run> {
        if kept.exists() {
            return Ok(serde_json::from_slice(&fs::read(kept)?)?);
        }
        let run = self.audit(tables, study)?;
        let draft = kept.with_extension("part");
        fs::write(&draft, serde_json::to_vec(&run)?)?;
        fs::rename(draft, kept)?;
        Ok(run)
    }
}

/// Prints a row for each study of the sample. The runs are kept in the folder `runs`.
pub fn audits(
    tables: &Path,
    games: &[Game<Chess>],
    other: Option<&Path>,
    runs: &Path,
) -> Result<()> {
    let path = Path::new(env!("CARGO_BIN_EXE_assay"));
    let ours =
        Program { path, options: &["--effort", "none", "--memory", "4G"], patience: f64::MAX };
    let other = other.map(|path| Program { path, options: &[], patience: PATIENCE });

    // The earlier build makes the five-man tables, so that both can read them.
    let mut build = Command::new(other.as_ref().unwrap_or(&ours).path);
    build.args(["tables", "build", "--men", "5"]).env("ASSAY_TABLES", tables);
    ensure!(build.stdout(Stdio::null()).status()?.success(), "{build:?} failed");
    fs::create_dir_all(runs)?;

    println!(
        "\n| Ending | Goal | Forecast | Time | Disk | Memory | Other build | Its disk | Classes |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    let mut totals = [(0.0, 0.0); 2];
    let mut well_forecast = 0;
    for (number, game) in sample(games).into_iter().enumerate() {
        let study = runs.join(format!("{number:02}.pgn"));
        fs::write(&study, game.to_string())?;
        let run = ours.recall_or_audit(&study.with_extension("ours.json"), tables, &study)?;
        let kept = study.with_extension("other.json");
        let theirs =
            other.as_ref().map(|it| it.recall_or_audit(&kept, tables, &study)).transpose()?;

        let ending = first_with_six(game).and_then(material).context("no ending")?;
        let goal = if game.result == GameResult::Draw { "=" } else { "+" };
        let [disk, memory] = [run.disk, run.memory].map(|bytes| bytes as f64 / 1e9);
        let Run { forecast_seconds, seconds, .. } = run;
        println!(
            "| {ending} | {goal} | {forecast_seconds:.1} s | {seconds:.1} s | {disk:.2} GB | {memory:.1} GB | {} |",
            theirs.as_ref().map_or("| |".to_owned(), |theirs| beside(&run, theirs))
        );

        well_forecast += usize::from((0.5..=2.0).contains(&(seconds / forecast_seconds)));
        for (total, (seconds, disk)) in
            totals.iter_mut().zip([&run].into_iter().chain(&theirs).map(Run::cost))
        {
            *total = (total.0 + seconds, total.1 + disk / 1e9);
        }
    }

    let [(seconds, disk), (their_seconds, their_disk)] = totals;
    println!(
        "\n{seconds:.0} s and {disk:.1} GB, beside {their_seconds:.0} s and {their_disk:.1} GB"
    );
    println!("{well_forecast} forecasts are within a factor of two");
    Ok(())
}

/// The other build's cells of a row.
fn beside(ours: &Run, theirs: &Run) -> String {
    let (seconds, disk) = theirs.cost();
    let classes = match theirs.classes() {
        None => "not finished",
        same if same == ours.classes() => "the same",
        Some(_) => "DIFFERENT",
    };
    format!("{seconds:.0} s | {:.1} GB | {classes}", disk / 1e9)
}
