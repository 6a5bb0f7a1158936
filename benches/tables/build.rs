//! Building one ending, with those that it leads to in place.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use chess_assay::Progress;
use chess_assay::shakmaty::Chess;
use chess_assay::tables::{Material, Options, Tables};

const FIVE_MEN: [&str; 6] = ["KQRvKR", "KBNvKN", "KRBvKR", "KQBvKQ", "KRPvKR", "KNNvKP"];
const SIX_MEN: [&str; 3] = ["KRRvKRN", "KBNNvKR", "KRNvKNN"];
const RUNS: usize = 3;

/// Seconds on one thread.
pub struct Timing {
    pub name: &'static str,
    pub ours: f64,
    pub peer: Option<f64>,
}

/// The most bytes that a running process has had in memory, on Linux.
pub fn peak_memory(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.split("VmHWM:").nth(1)?.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * 1024)
}

/// Runs a program. Returns its wall seconds and, on Linux, its peak memory in bytes.
fn measure(command: &mut Command) -> Result<(f64, u64)> {
    let start = Instant::now();
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let process = child.id();
    let watcher = std::thread::spawn(move || {
        let peak = || {
            std::thread::sleep(Duration::from_millis(20));
            peak_memory(process)
        };
        std::iter::from_fn(peak).max().unwrap_or(0)
    });
    ensure!(child.wait()?.success(), "{command:?} failed");
    Ok((start.elapsed().as_secs_f64(), watcher.join().unwrap_or(0)))
}

/// Clears some endings, and measures the program as it builds them again.
fn rebuild(
    folder: &Path,
    endings: &[Material],
    threads: &str,
    portable: &str,
) -> Result<(f64, u64)> {
    let tables = Tables::open(Options::new(folder))?;
    endings.iter().try_for_each(|ending| tables.clear::<Chess>(ending, &Progress::default()))?;
    let mut assay = Command::new(env!("CARGO_BIN_EXE_assay"));
    assay.args(["tables", "build", "--threads", threads]);
    assay.args(endings.iter().map(Material::to_string));
    measure(assay.env("ASSAY_TABLES", folder).env("ASSAY_PORTABLE", portable))
}

pub fn run(folder: &Path, peer: Option<(&Path, &Path)>) -> Result<Vec<Timing>> {
    let tables = || Tables::open(Options::new(folder));
    println!(
        "| Ending | Syzygy | Assay | Ratio | Portable | Ratio | Two threads | Gain | Memory | Files |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    let mut timings = Vec::new();
    for name in ["3-4 men"].into_iter().chain(FIVE_MEN) {
        let endings = name.parse().map_or_else(|_| Material::up_to(4), |ending| vec![ending]);
        tables()?.build::<Chess>(&endings, &Progress::default())?;
        let (mut seconds, mut memory) = ([const { Vec::new() }; 3], 0);
        for _ in 0..RUNS {
            for (seconds, (threads, portable)) in
                seconds.iter_mut().zip([("1", ""), ("1", "1"), ("2", "")])
            {
                let (time, peak) = rebuild(folder, &endings, threads, portable)?;
                seconds.push(time);
                memory = memory.max(peak);
            }
        }
        let [ours, portable, two] = seconds.map(|mut seconds| crate::median(&mut seconds));
        let peer = peer
            .map(|peer| endings.iter().map(|ending| solve_with_peer(ending, peer, "1")).sum())
            .transpose()?;
        let held =
            tables()?.list::<Chess>()?.into_iter().filter(|held| endings.contains(&held.material));
        let [files, memory] =
            [held.map(|held| held.bytes).sum(), memory].map(|bytes| bytes as f64 / 1e6);
        let theirs = peer.unwrap_or(f64::NAN);
        println!(
            "| {name} | {theirs:.1} s | {ours:.2} s | {:.1}× | {portable:.2} s | {:.1}× | {two:.2} s | {:.2}× | {memory:.0} MB | {files:.1} MB |",
            theirs / ours,
            theirs / portable,
            ours / two
        );
        timings.push(Timing { name, ours, peer });
    }
    Ok(timings)
}

/// The endings that one capture makes of `name`.
fn captures(name: &str) -> Result<Vec<Material>> {
    let men = name.match_indices(['Q', 'R', 'B', 'N']);
    let endings = men.map(|(at, _)| [&name[..at], &name[at + 1..]].concat().parse::<Material>());
    Ok(endings.collect::<Result<_, _>>()?)
}

/// Times six-man endings on two threads, beside the five-man ones without pawns, which have a
/// 64th of the positions. The first is also put to the peer.
pub fn six_men(folder: &Path, mut peer: Option<(&Path, &Path)>) -> Result<()> {
    let build = |endings: &[Material]| {
        Tables::open(Options::new(folder))?.build::<Chess>(endings, &Progress::default())
    };
    let mut five = 0.0;
    for name in &FIVE_MEN[..3] {
        build(&captures(name)?)?;
        let runs = (0..RUNS).map(|_| Ok(rebuild(folder, &[name.parse()?], "2", "")?.0));
        five += crate::median(&mut runs.collect::<Result<Vec<_>>>()?) / 3.0;
    }
    println!("Five men, on average: {five:.2} s\n");
    println!("| Ending | Assay | Per position, against five men | Memory | Files | Syzygy |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for name in SIX_MEN {
        build(&captures(name)?)?;
        let ending = name.parse()?;
        let (seconds, memory) = rebuild(folder, &[ending], "2", "")?;
        let held = Tables::open(Options::new(folder))?.list::<Chess>()?;
        let files = held.iter().filter(|held| held.material == ending && held.depths);
        let [memory, files] = [memory, files.map(|held| held.bytes).sum()].map(|n| n as f64 / 1e9);
        let theirs = peer.take().map(|peer| solve_with_peer(&ending, peer, "2")).transpose()?;
        println!(
            "| {name} | {seconds:.0} s | {:.2}× | {memory:.1} GB | {files:.1} GB | {} |",
            seconds / 64.0 / five,
            theirs.map(|s| format!("{s:.0} s, {:.0}×", s / seconds)).unwrap_or_default()
        );
    }
    Ok(())
}

/// The Syzygy generator's seconds to solve an ending, without compressing or writing it.
fn solve_with_peer(
    ending: &Material,
    (programs, files): (&Path, &Path),
    threads: &str,
) -> Result<f64> {
    let mut generator =
        Command::new(programs.join(if ending.pawns() > 0 { "rtbgenp" } else { "rtbgen" }));
    Ok(measure(generator.args(["-g", "-t", threads, &ending.to_string()]).env("RTBPATH", files))?.0)
}
