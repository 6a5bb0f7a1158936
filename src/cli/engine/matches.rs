//! `assay match`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use assay_arena::{Adjudication, EloModel, Entrant, Factor, Pace, Sprt, TimeControl};
use clap::value_parser;

use super::book::BookArgs;
use super::{Context, now_and_then};
use crate::cli::{OutputArgs, TextOrJson, files_of, records_of};
use crate::jobs::{Files, MatchRequest, PlayReport};
use crate::views;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  assay match self,Castling=rights self --nodes 5000 --book book.epd --games 1000
  assay match self glaurung,Threads=1,OwnBook=false --tc 10+0.1 --pgn games.pgn
  assay match self,Weights=new.json self --nodes 5000 --sprt 0,5 --state test.json
  assay match self ./one ./two --gauntlet --movetime 50 --by-tables
  assay match self --factor Castling=rights --factor Force=false --nodes 5000 --games 10000
  assay match --from games.pgn")]
pub struct Args {
    /// Each is `self` or a UCI program, then options, as in self,Castling=rights. The keys name,
    /// elo, nodes, depth, movetime and tc are for the match. With two, the results are given for
    /// the first; more play a round robin
    #[arg(value_name = "PLAYER", required_unless_present = "from")]
    players: Vec<Entrant>,
    /// Let only the first player meet the others
    #[arg(long, conflicts_with = "factor")]
    gauntlet: bool,
    /// Let one player play itself, and give these options by lot to one side or the other; repeat it
    /// to measure several factors with the same games
    #[arg(long, value_name = "NAME=VALUE")]
    factor: Vec<Factor>,
    /// Also measure whether each two factors add up; this takes twice the games
    #[arg(long, requires = "factor")]
    interactions: bool,
    /// Play nothing, and give the statistics of the games in this PGN file; may be repeated
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["players", "gauntlet", "factor", "games", "pgn", "state", "book", "pace"])]
    #[arg(conflicts_with_all = ["resign", "draw", "max_moves", "by_tables"])]
    from: Vec<OsString>,
    /// Games between each two players, in pairs [default: 100, or until the SPRT ends]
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
    /// End a game as soon as the endgame tables know its result; they are built as needed
    #[arg(long)]
    by_tables: bool,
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

impl PaceArgs {
    fn pace(&self) -> Pace {
        match (self.nodes, self.depth, self.movetime) {
            (Some(nodes), _, _) => Pace::Nodes(nodes),
            (_, Some(depth), _) => Pace::Depth(depth),
            (_, _, Some(ms)) => Pace::MoveTime(Duration::from_millis(ms.into())),
            (None, None, None) => Pace::Clock(self.tc),
        }
    }
}

impl EndingArgs {
    fn adjudication(&self) -> Adjudication {
        let mut adjudication = Adjudication::default();
        adjudication.resign = self.resign.map(|(margin, moves)| (margin.into(), moves.into()));
        adjudication.draw = self.draw.map(|(margin, moves)| (margin.into(), moves.into()));
        adjudication.draw_after = self.draw_after;
        adjudication.max_moves = self.max_moves;
        adjudication
    }

    fn sprt(&self) -> Option<Sprt> {
        let (elo0, elo1) = self.sprt?;
        let model = if self.logistic { EloModel::Logistic } else { EloModel::Normalized };
        let mut sprt = Sprt::new(elo0, elo1, model);
        (sprt.alpha, sprt.beta) = self.error_rates;
        Some(sprt)
    }
}

impl Args {
    pub fn files(&self) -> Files {
        self.request()
            .files()
            .records(&self.book.book)
            .records(files_of(&self.from))
            .results(&self.output.output)
    }

    fn request(&self) -> MatchRequest {
        MatchRequest {
            players: self.players.clone(),
            is_gauntlet: self.gauntlet,
            factors: self.factor.clone(),
            with_interactions: self.interactions,
            games: self.games,
            concurrency: self.concurrency.into(),
            pace: self.pace.pace(),
            time_margin: Duration::from_millis(self.pace.time_margin.into()),
            patience: Duration::from_secs(self.pace.timeout.into()),
            adjudication: self.ending.adjudication(),
            by_tables: self.ending.by_tables,
            sprt: self.ending.sprt(),
            pgn: self.pgn.clone(),
            state: self.state.clone(),
        }
    }
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<()> {
    let (format, mut out) = args.output.open(context)?;
    let session =
        if args.ending.by_tables { context.session()? } else { context.session_without_tables() };

    let report = if args.from.is_empty() {
        let mut is_due = now_and_then();
        args.request().run(&session, args.book.request(context)?, |so_far| {
            if is_due() {
                context.progress.note(&views::engine::standing(&so_far));
            }
        })?
    } else {
        PlayReport::of_games(&session, records_of(&args.from, context)?, args.ending.sprt())?
    };

    match format {
        TextOrJson::Text => views::engine::write_play(&mut out, &report)?,
        TextOrJson::Json => out.json(&report)?,
    }
    out.finish()
}
