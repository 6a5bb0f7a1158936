//! What audits of real studies cost.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use chess_assay::notation::{Game, Reader, Source};
use chess_assay::shakmaty::{Chess, Color, Position};
use chess_assay::study::{AuditOptions, Auditor, Effort};
use chess_assay::tables::{ChessSp, Material, Options, Tables};
use chess_assay::{Progress, Rules};

use crate::build::Timing;
use crate::median;

/// The studies of every PGN file in a folder.
pub fn read(folder: &Path) -> Result<Vec<Game<Chess>>> {
    let mut paths =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "pgn"));
    paths.sort();
    let mut games = Vec::new();
    for path in paths {
        for record in Reader::new(Source::open(&path)?) {
            games.push(record?.resolve()?);
        }
    }
    Ok(games)
}

/// The position's ending, with White's men first.
pub fn material(position: &Chess) -> Option<Material> {
    let side = |color| position.board().material_side(color).zip_role().into_iter();
    let letters = |color| {
        side(color).map(|(role, n)| role.upper_char().to_string().repeat(n.into())).collect()
    };
    Color::ALL.map::<_, String>(letters).join("v").parse().ok()
}

/// A Chess(SP) set that times the questions put to it.
struct Timed {
    sp: ChessSp<Chess>,
    /// No question has been asked since the set last grew.
    is_new: bool,
}

/// The seconds of every question, and of those that were the first to be put to their set.
#[derive(Default)]
struct Times {
    all: Vec<f64>,
    first: Vec<f64>,
}

impl Timed {
    fn new(tables: &Tables) -> Self {
        Self { sp: ChessSp::new(tables, &Progress::default()), is_new: true }
    }

    fn draw(&mut self, position: &Chess) {
        self.sp.draw(position);
        self.is_new = true;
    }

    fn wins(&mut self, position: &Chess, times: &mut Times) -> Result<bool> {
        let start = Instant::now();
        let wins = self.sp.wins(position, Color::White)?;
        times.all.push(start.elapsed().as_secs_f64());
        times.first.extend(times.all.last().filter(|_| std::mem::take(&mut self.is_new)));
        Ok(wins)
    }
}

/// Asks what is needed to classify White's other winning moves while the line is in `ending`.
fn classify(tables: &Tables, line: &[&Chess], ending: Material, times: &mut Times) -> Result<()> {
    let (mut whole, mut growing) = (Timed::new(tables), Timed::new(tables));
    line.iter().for_each(|position| whole.draw(position));
    let mut undecided = Vec::new();
    for (ply, &position) in line.iter().enumerate() {
        growing.draw(position);
        for other in std::mem::take(&mut undecided) {
            growing.wins(&other, times)?;
        }
        if position.mover().is_black()
            || ply + 1 == line.len()
            || material(position) != Some(ending)
        {
            continue;
        }
        for other in position.moves().into_iter().map(|played| position.after(played)) {
            let is_new = !line[..=ply + 1].contains(&&other);
            if is_new
                && tables.mate_depth(&other, Color::White, &Progress::default())?.is_some()
                && !whole.wins(&other, times)?
                && growing.wins(&other, times)?
            {
                undecided.push(other);
            }
        }
    }
    Ok(())
}

pub fn questions(tables: &Tables, games: &[Game<Chess>], builds: &[Timing]) -> Result<()> {
    println!(
        "\n| Ending | Studies | Questions | Median | Median, first to a set | Mean | Slowest |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for name in ["KNNvKP", "KRPvKR"] {
        let (ending, mut times, mut studies) = (name.parse()?, Times::default(), 0);
        tables.build::<Chess>(&[ending], &Progress::default())?;
        for game in games {
            let line: Vec<&Chess> = game.main_line().map(|node| game[node].position()).collect();
            let before = times.all.len();
            classify(tables, &line, ending, &mut times)?;
            studies += usize::from(times.all.len() > before);
        }
        let count = times.all.len();
        let (mean, slowest) = (
            times.all.iter().sum::<f64>() / count as f64,
            times.all.iter().copied().fold(0.0, f64::max),
        );
        let figures = [median(&mut times.all), median(&mut times.first), mean, slowest];
        println!(
            "| {name} | {studies} | {count} | {} |",
            figures.map(|s| format!("{:.3} ms", s * 1e3)).join(" | ")
        );
        let Some(build) = builds.iter().find(|build| build.name == name) else { continue };
        for (whose, seconds) in [("our build", Some(build.ours)), ("Syzygy's solve", build.peer)] {
            let Some(seconds) = seconds else { continue };
            println!(
                "| as a share of {whose} | | | {} |",
                figures.map(|s| format!("1/{:.0}", seconds / s)).join(" | ")
            );
        }
    }
    Ok(())
}

/// Audits studies from an empty folder each, on all threads. They are put in order of forecast
/// work; one in `every` is timed, and so are the three dearest. They are timed as for a report in
/// words, which leaves dear depths to mate out, or else `with_depths`, as for JSON.
pub fn cold(games: &[Game<Chess>], every: usize, with_depths: bool) -> Result<()> {
    let is_judged = |game: &&Game<Chess>| {
        let is_due = |at: &Chess| at.men() <= 5 && at.mover().is_white();
        game.main_line().any(|node| node != game.end() && is_due(game[node].position()))
    };
    let (empty, progress) = (tempfile::tempdir()?, Progress::default());
    let tables = Tables::open(Options::new(empty.path()))?;
    let forecast = |game| Ok((Auditor::new(&tables, &progress).cost(game)?.disk, game));
    let ranked = games.iter().filter(is_judged).map(forecast);
    let mut ranked = ranked.collect::<Result<Vec<_>>>()?;
    ranked.sort_by_key(|&(bytes, _)| bytes);
    let (mut waits, mut worst) = (Vec::new(), 0f64);
    for (rank, &(_, game)) in ranked.iter().enumerate() {
        let is_sampled = rank % every == every / 2;
        if is_sampled || rank + 3 >= ranked.len() {
            let (folder, start) = (tempfile::tempdir()?, Instant::now());
            let tables = Tables::open(Options::new(folder.path()))?;
            let auditor = Auditor::new(&tables, &progress).options(tables_only());
            let auditor = if with_depths { auditor } else { auditor.without_dear_depths(game)? };
            auditor.audit(game)?;
            let wait = start.elapsed().as_secs_f64();
            eprintln!("{} of {}: {wait:.2} s for {}", rank + 1, ranked.len(), game.start().text());
            waits.extend(is_sampled.then_some(wait));
            worst = worst.max(wait);
        }
    }
    let (middle, count) = (median(&mut waits), waits.len());
    if let Some(most) = waits.get(count * 9 / 10) {
        println!(
            "\n{count} of {} cold audits: median {middle:.2} s, nine in ten within {most:.1} s, worst {worst:.1} s",
            ranked.len()
        );
    }
    Ok(())
}

/// The options of an audit without a search, which has a benchmark of its own.
pub fn tables_only() -> AuditOptions {
    let mut options = AuditOptions::default();
    options.effort = Effort::None;
    options
}
