//! `assay match`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::{Duration, Instant};

use assay_arena::{EloModel, Entrant, Hypothesis, Match, MatchReport, Pace, Sprt, TimeControl};
use assay_core::printable;
use clap::value_parser;

use super::Context;
use super::book::BookArgs;
use crate::cli::{OutputArgs, TextOrJson};

const STANDING_INTERVAL: Duration = Duration::from_secs(30);

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  assay match self,Castling=rights self --nodes 5000 --book book.epd --games 1000
  assay match self glaurung,Threads=1,OwnBook=false --tc 10+0.1 --pgn games.pgn
  assay match self,Weights=new.json self --nodes 5000 --sprt 0,5 --state test.json")]
pub struct Args {
    /// The player whose results are given: `self` or a UCI program, then options, as in
    /// self,Castling=rights. The keys name, nodes, depth, movetime and tc are for the match
    first: Entrant,
    /// Its opponent
    second: Entrant,
    /// Games to play, in pairs [default: 100, or until the SPRT ends]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    games: Option<u64>,
    /// Pairs of games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Add the games to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Keep the results in this file, and go on from them if it exists
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    pace: PaceArgs,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    ending: EndingArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Pace")]
struct PaceArgs {
    /// A clock in seconds: 60, 10+0.1 or 40/60
    #[arg(long, value_name = "CLOCK", default_value = "10+0.1", group = "pace")]
    tc: TimeControl,
    /// Milliseconds a move
    #[arg(long, value_name = "MS", group = "pace", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Nodes a move
    #[arg(long, value_name = "N", group = "pace", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Plies a move
    #[arg(long, value_name = "N", group = "pace", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Milliseconds by which a clock may be overstepped
    #[arg(long, value_name = "MS", default_value_t = 50)]
    time_margin: u32,
    /// Seconds of silence after which a program that is not on a clock has hung
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    timeout: u32,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Ending early")]
struct EndingArgs {
    /// Give the game to a side once both players see CP centipawns for it, MOVES moves running
    #[arg(long, value_name = "CP,MOVES", value_parser = pair::<u16, u16>)]
    resign: Option<(u16, u16)>,
    /// Draw once both see at most CP, MOVES moves running with no capture or pawn move
    #[arg(long, value_name = "CP,MOVES", value_parser = pair::<u16, u16>)]
    draw: Option<(u16, u16)>,
    /// Moves before --draw applies
    #[arg(long, value_name = "N", default_value_t = 30, requires = "draw")]
    draw_after: u32,
    /// Draw after this many moves
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// End the match once the first player is shown to be ELO1 stronger rather than ELO0, or the reverse
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = pair::<f64, f64>)]
    sprt: Option<(f64, f64)>,
    /// The SPRT's bounds are logistic Elo, not normalized Elo
    #[arg(long, requires = "sprt")]
    logistic: bool,
    /// The SPRT's chances of a false pass and a false fail
    #[arg(long, value_name = "ALPHA,BETA", default_value = "0.05,0.05", requires = "sprt", value_parser = pair::<f64, f64>)]
    error_rates: (f64, f64),
}

fn pair<A: FromStr, B: FromStr>(text: &str) -> Result<(A, B), String> {
    let parse = |(a, b): (&str, &str)| a.trim().parse().ok().zip(b.trim().parse().ok());
    text.split_once(',')
        .and_then(parse)
        .ok_or_else(|| "give two numbers with a comma between".into())
}

impl Args {
    fn plan(&self, context: &Context) -> anyhow::Result<Match> {
        let Self { pace, ending, .. } = self;
        let fixed_time = pace.movetime.map(|ms| Pace::MoveTime(Duration::from_millis(ms.into())));
        let fixed = pace.nodes.map(Pace::Nodes).or(pace.depth.map(Pace::Depth)).or(fixed_time);
        let games = self.games.unwrap_or(if ending.sprt.is_some() { 1_000_000 } else { 100 });
        let book = self.book.read(games.div_ceil(2), context)?;
        let players = [self.first.clone(), self.second.clone()];
        let mut plan = Match::new(players, book, fixed.unwrap_or(Pace::Clock(pace.tc)));
        if plan.players[0].name == plan.players[1].name {
            plan.players[1].name += " (second)";
        }
        (plan.games, plan.concurrency) = (games, self.concurrency.into());
        (plan.pgn, plan.state) = (self.pgn.clone(), self.state.clone());
        plan.patience = Duration::from_secs(pace.timeout.into());
        plan.time_margin = Duration::from_millis(pace.time_margin.into());
        let widen = |(margin, moves): (u16, u16)| (margin.into(), moves.into());
        plan.adjudication.resign = ending.resign.map(widen);
        plan.adjudication.draw = ending.draw.map(widen);
        plan.adjudication.draw_after = ending.draw_after;
        plan.adjudication.max_moves = ending.max_moves;
        plan.sprt = ending.sprt.map(|(elo0, elo1)| {
            let model = if ending.logistic { EloModel::Logistic } else { EloModel::Normalized };
            let mut sprt = Sprt::new(elo0, elo1, model);
            (sprt.alpha, sprt.beta) = ending.error_rates;
            sprt
        });
        Ok(plan)
    }
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let (format, mut output) = args.output.open(context)?;
    let mut shown = Instant::now();
    let report = args.plan(context)?.run(&context.progress, |report| {
        if shown.elapsed() >= STANDING_INTERVAL {
            shown = Instant::now();
            let llr = report.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr)).unwrap_or_default();
            context.progress.note(&format!(
                "After {} games: Elo {}{llr}",
                report.games,
                elo(report)
            ));
        }
    })?;
    match format {
        TextOrJson::Text => print(&report, &mut output)?,
        TextOrJson::Json => output.json(&report)?,
    }
    output.finish()
}

fn elo(report: &MatchReport) -> String {
    match report.elo.map(|elo| (elo.elo, elo.error95)) {
        Some((elo, Some(error))) => format!("{elo:+.1} ± {error:.1}"),
        Some((elo, None)) => format!("{elo:+.1}, with no bound on its error yet"),
        None => "unknown".into(),
    }
}

fn print(report: &MatchReport, output: &mut impl Write) -> io::Result<()> {
    let (tally, [first, second]) =
        (&report.tally, report.players.each_ref().map(|name| printable(name)));
    writeln!(output, "{first} against {second}")?;
    let (wins, draws, losses) = (tally.wins, tally.draws, tally.losses);
    writeln!(
        output,
        "Games   {}: +{wins} ={draws} -{losses}, {} adjudicated",
        report.games, tally.adjudicated
    )?;
    let Some(score) = report.score else { return Ok(()) };
    writeln!(output, "Score   {:.1}%", 100.0 * score)?;
    writeln!(output, "Elo     {}", elo(report))?;
    writeln!(output, "Pairs   {:?} with 0, ½, 1, 1½ and 2 points", tally.pentanomial.0)?;
    let [ours, theirs] = [0, 1].map(|i| 1000.0 * tally.seconds[i] / tally.moves[i].max(1) as f64);
    writeln!(output, "Time    {ours:.1} and {theirs:.1} ms a move")?;
    if let Some(sprt) = report.sprt {
        let (lower, upper) = sprt.test.bounds();
        let verdict = match sprt.verdict {
            Some(Hypothesis::H1) => "passed",
            Some(Hypothesis::H0) => "failed",
            None => "undecided",
        };
        let (llr, Sprt { elo0, elo1, .. }) = (sprt.llr, sprt.test);
        writeln!(
            output,
            "SPRT    [{elo0}, {elo1}] {verdict}: LLR {llr:.2}, bounds {lower:.2} and {upper:.2}"
        )?;
    }
    for fault in &tally.faults {
        writeln!(
            output,
            "Fault   game {}, {}: {}",
            fault.game,
            printable(&fault.player),
            printable(&fault.detail)
        )?;
    }
    Ok(())
}
