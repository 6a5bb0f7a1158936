//! Speed against peers: `cargo bench -p assay-values --bench values -- [PART...] [MONTH.pgn.zst]`.
//!
//! The parts are `replay`, `scale` and `fit`; all run by default. Without a file, the first two take
//! the Lichess month under `ASSAY_REFERENCE_DATA`. `fit` needs a Python with statsmodels: `PYTHON`,
//! else `python3`.

use std::fs::File;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use assay_core::Progress;
use assay_values::{Dataset, Players, Rows, Score, Settings, Source, StandardErrors, Store, Term};
use cpu_time::ProcessTime;
use pgn_reader::{SanPlus, Visitor};
use shakmaty::{Chess, Position};

const MONTH: &str = "games/lichess_db_standard_rated_2013-01.pgn.zst";

fn main() {
    let args: Vec<_> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let (parts, files): (Vec<_>, Vec<_>) =
        args.iter().partition(|arg| ["replay", "scale", "fit"].contains(&arg.as_str()));
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|wanted| *wanted == part);
    let reference = || env::var_os("ASSAY_REFERENCE_DATA").map(|data| Path::new(&data).join(MONTH));
    match files.first().map(PathBuf::from).or_else(reference) {
        Some(month) => {
            wanted("scale").then(|| scale(&month));
            wanted("replay").then(|| replay(&month));
        }
        None => println!("no month to read: name one, or set ASSAY_REFERENCE_DATA"),
    }
    wanted("fit").then(fit_alone);
}

/// Seconds of wall time and of processor time.
#[derive(Clone, Copy)]
struct Cost {
    wall: f64,
    cpu: f64,
}

/// The least costs of each job over some rounds. The jobs take turns, to share any drift.
fn least<const N: usize>(rounds: usize, jobs: [&dyn Fn(); N]) -> [Cost; N] {
    let mut costs = [Cost { wall: f64::MAX, cpu: f64::MAX }; N];
    for _ in 0..rounds {
        for (job, cost) in jobs.iter().zip(&mut costs) {
            let wall = Instant::now();
            let cpu = ProcessTime::now();
            job();
            cost.wall = cost.wall.min(wall.elapsed().as_secs_f64());
            cost.cpu = cost.cpu.min(cpu.elapsed().as_secs_f64());
        }
    }
    costs
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// From the compressed file to four fitted snapshots, with no filter. Returns the games read.
fn fit_file(path: &Path, threads: usize) -> u64 {
    fit_with(Settings::default(), path, threads)
}

fn fit_with(mut settings: Settings, path: &Path, threads: usize) -> u64 {
    settings.snapshots = Settings::pav_2021().snapshots;
    let sources = vec![Source::file(path).unwrap()];
    let progress = Progress::default();
    let fits =
        on_threads(threads, || Dataset::read(sources, &settings, &progress, drop)?.fit(&progress));
    let standard = fits.unwrap().remove(0);
    assert_eq!(standard.fits.len(), 4);
    standard.tally.games_read
}

/// Plays each main line and keeps nothing.
struct Replay;

impl Visitor for Replay {
    type Tags = ();
    type Movetext = Chess;
    type Output = bool;

    fn begin_tags(&mut self) -> ControlFlow<bool> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<bool, Chess> {
        ControlFlow::Continue(Chess::default())
    }

    fn san(&mut self, position: &mut Chess, played: SanPlus) -> ControlFlow<bool> {
        let Ok(played) = played.san.to_move(position) else { return ControlFlow::Break(false) };
        position.play_unchecked(played);
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, position: Chess) -> bool {
        std::hint::black_box(position);
        true
    }
}

fn replay(month: &Path) {
    let games = fit_file(month, 1);
    let text = || zstd::Decoder::new(File::open(month).unwrap()).unwrap();
    let mut by_game = Settings::default();
    by_game.no_player_errors = true;
    let [ours, ours_by_game, peer, unpacking] = least(
        5,
        [
            &|| _ = fit_file(month, 1),
            &|| _ = fit_with(by_game.clone(), month, 1),
            &|| {
                let legal =
                    pgn_reader::Reader::new(text()).read_games(&mut Replay).flatten().count();
                assert_eq!(legal as u64, games);
            },
            &|| _ = std::io::copy(&mut text(), &mut std::io::sink()).unwrap(),
        ],
    );
    println!("{games} games, in games per CPU second:");
    for (name, cost) in [
        ("assay, to four fitted snapshots", ours),
        ("the same without errors by player", ours_by_game),
        ("zstd + pgn-reader + shakmaty, replay only", peer),
        ("zstd alone", unpacking),
    ] {
        let rate = games as f64 / cost.cpu;
        println!("  {rate:>9.0}  {:>5.2} times the peers  {name}", peer.cpu / cost.cpu);
    }
}

fn scale(month: &Path) {
    let mut tenfold = tempfile::NamedTempFile::new().unwrap();
    (0..10).for_each(|_| _ = std::io::copy(&mut File::open(month).unwrap(), &mut tenfold).unwrap());
    let [once, one, two] = least(
        3,
        [&|| _ = fit_file(month, 1), &|| _ = fit_file(tenfold.path(), 1), &|| {
            _ = fit_file(tenfold.path(), 2)
        }],
    );
    println!("ten times the input, in wall time:");
    println!("  one thread  {:.2} s, {:.1} times the month's", one.wall, one.wall / once.wall);
    println!("  two threads {:.2} s, {:.2} times as fast", two.wall, one.wall / two.wall);
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("  peak memory {}", peak.trim());
    }
}

const STATSMODELS: &str = "
import sys, time, numpy, statsmodels.api as sm
rows = numpy.fromfile(sys.argv[1], '<i2').reshape(-1, 12).astype(float)
y, x = rows[:, 0].copy(), rows[:, 1:].copy()
start = time.process_time()
fit = sm.Logit(y, x).fit(disp=False)
errors = fit.bse
print(time.process_time() - start, *fit.params, *errors)
";

fn fit_alone() {
    let groups = ["material", "passed"].map(|group| Term::named(group).unwrap()).concat();
    let terms = [vec![Term::TEMPO, Term::ELO], groups].concat();
    let truth = [0.1, 0.004, 0.3, 0.6, 0.7, 1.0, 2.0, 0.1, 0.2, 0.3, 0.5];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut row = || {
        let spread = [0, 300, 3, 1, 1, 1, 1, 2, 1, 1, 1];
        let mut values = spread.map(|most: i16| rng.i16(0..=most) - rng.i16(0..=most));
        values[0] = 1;
        let odds: f64 = values.iter().zip(truth).map(|(&x, c)| f64::from(x) * c).sum();
        (rng.f64() < 1.0 / (1.0 + (-odds).exp()), values)
    };
    let table: Vec<_> = (0..5_000_000).map(|_| row()).collect();
    let fit = || {
        let mut rows = Rows::new(&terms, Store::new(usize::MAX));
        for (won, values) in &table {
            let score = if *won { Score::Win } else { Score::Loss };
            rows.push(score, Players::default(), values).unwrap();
        }
        rows.flush().unwrap();
        let fit = || Rows::fit(&[&rows], &terms, StandardErrors::Plain, &Progress::default());
        on_threads(1, fit).unwrap().unwrap()
    };
    let [ours] = least(3, [&|| _ = fit()]);
    println!("the fit alone, 5,000,000 × 11, one thread, packing the rows included:");
    println!("  assay       {:.3} CPU seconds", ours.cpu);

    let mut file = tempfile::NamedTempFile::new().unwrap();
    let numbers =
        table.iter().flat_map(|(won, values)| [i16::from(*won)].into_iter().chain(*values));
    file.write_all(&numbers.flat_map(i16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    let mut python = Command::new(env::var_os("PYTHON").unwrap_or("python3".into()));
    python.args(["-c", STATSMODELS]).arg(file.path()).env("OPENBLAS_NUM_THREADS", "1");
    let Some(output) = python.output().ok().filter(|output| output.status.success()) else {
        return println!("  no statsmodels: set PYTHON to a Python that has it");
    };
    let text = String::from_utf8(output.stdout).unwrap();
    let peer: Vec<f64> = text.split_whitespace().map(|number| number.parse().unwrap()).collect();
    let model = fit();
    let errors = (0..terms.len()).map(|i| model.covariance[i][i].sqrt());
    let figures = model.coefficients.iter().copied().chain(errors);
    let gap = figures.zip(&peer[1..]).map(|(a, b)| (a / b - 1.0).abs()).fold(0.0, f64::max);
    println!("  statsmodels {:.3} CPU seconds, with figures that differ by {gap:.0e}", peer[0]);
    println!("  assay is {:.1} times as fast", peer[0] / ours.cpu);
}
