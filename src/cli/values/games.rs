//! The flags that `fit` and `extract` share: which games, which positions, which terms.

use std::io;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::cli::Context;
use crate::cli::input::{Blocking, refuse_to_replace};
use crate::values::{Bots, Date, Draws, Notice, Settings, Snapshot, Source, Term, TimeControl};

#[derive(Debug, clap::Args)]
pub struct Games {
    /// PGN (plain, .zst, .gz or .bz2), or - for standard input; `fit` also reads Parquet extracts
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A published set-up; other flags override its parts
    #[arg(long, value_enum, ignore_case = true)]
    preset: Option<Preset>,
    /// The positions to take from each game: end-K, ply-N or random [default: random]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    snapshot: Vec<Snapshot>,
    /// material, king, pocket, passed, bishop-pair, force, castling, all, or single terms
    /// [default: the variant's men for a fit, all for an extract]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = Term::named)]
    terms: Vec<::std::vec::Vec<Term>>,
    /// Keep only positions with no check, and no change of material just before or after
    #[arg(long)]
    quiet_only: bool,
    /// Draw other random plies and other held-out games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// What a draw counts as
    #[arg(long, value_enum, ignore_case = true, default_value = "half")]
    draws: DrawsFlag,
    /// Leave out the rating term, and keep games without ratings
    #[arg(long)]
    no_elo: bool,
    #[command(flatten)]
    filters: Filters,
}

#[derive(Debug, clap::Args)]
struct Filters {
    /// Both players are rated at least N
    #[arg(long, value_name = "N", help_heading = FILTERS)]
    min_elo: Option<u16>,
    /// Both players are rated at most N
    #[arg(long, value_name = "N", help_heading = FILTERS)]
    max_elo: Option<u16>,
    /// The game has at least N half-moves
    #[arg(long, value_name = "N", help_heading = FILTERS)]
    min_plies: Option<u32>,
    /// Both players have N earlier games in the input, in file order
    #[arg(long, value_name = "N", help_heading = FILTERS)]
    min_games: Option<u32>,
    /// The Termination tag is TEXT or ends with it, such as Normal
    #[arg(long, value_name = "TEXT", help_heading = FILTERS)]
    termination: Option<String>,
    /// ultrabullet, bullet, blitz, rapid, classical, correspondence, or seconds as in 300+3
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = FILTERS)]
    time_control: Vec<TimeControl>,
    /// Played in or after DATE: 2021, 2021-03 or 2021-03-14
    #[arg(long, value_name = "DATE", help_heading = FILTERS)]
    since: Option<Date>,
    /// Played in or before DATE
    #[arg(long, value_name = "DATE", help_heading = FILTERS)]
    until: Option<Date>,
    /// Games in which a program plays
    #[arg(long, value_enum, ignore_case = true, default_value = "include", help_heading = FILTERS)]
    bots: BotsFlag,
}

const FILTERS: &str = "Filters";

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Preset {
    /// Normal termination, both players with 50 earlier games and 1500 Elo, 10 plies or more,
    /// snapshots end-1,end-2,end-4,end-8, and draws as half
    #[value(name = "pav-2021")]
    Pav2021,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum DrawsFlag {
    /// Half a win, with sandwich errors
    Half,
    /// Leave drawn games out, with plain errors
    Drop,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum BotsFlag {
    Include,
    Exclude,
    Only,
}

impl Games {
    pub fn settings(&self, context: &Context) -> Settings {
        let mut settings = match self.preset {
            Some(Preset::Pav2021) => Settings::pav_2021(),
            None => Settings::default(),
        };
        settings.variant = context.variant();
        if !self.snapshot.is_empty() {
            settings.snapshots.clone_from(&self.snapshot);
        }
        settings.terms = self.terms.concat();
        settings.quiet_only = self.quiet_only;
        settings.seed = self.seed;
        settings.no_elo = self.no_elo;
        settings.draws = match self.draws {
            DrawsFlag::Half => Draws::Half,
            DrawsFlag::Drop => Draws::Drop,
        };

        let (flags, filter) = (&self.filters, &mut settings.filter);
        filter.min_elo = flags.min_elo.or(filter.min_elo);
        filter.max_elo = flags.max_elo;
        filter.min_plies = flags.min_plies.unwrap_or(filter.min_plies);
        filter.min_games = flags.min_games.unwrap_or(filter.min_games);
        filter.termination = flags.termination.clone().or(filter.termination.take());
        filter.time_controls.clone_from(&flags.time_control);
        (filter.since, filter.until) = (flags.since, flags.until);
        filter.bots = match flags.bots {
            BotsFlag::Include => Bots::Include,
            BotsFlag::Exclude => Bots::Exclude,
            BotsFlag::Only => Bots::Only,
        };
        settings
    }

    /// Checks every file before any is read, so that a mistyped name does not cost an hour.
    pub fn sources(&self, context: &Context, output: Option<&Path>) -> anyhow::Result<Vec<Source>> {
        let open = |path: &PathBuf| {
            if path == Path::new("-") {
                return Ok(Source::stream("standard input", Blocking(io::stdin()))?);
            }
            refuse_to_replace(path, output)?;
            Ok(context.uncancellable(|| Source::file(path))?)
        };
        self.files.iter().map(open).collect()
    }
}

pub fn report(context: &Context, notice: Notice) {
    match notice {
        Notice::Repaired(warning) => context.warn_all(&[warning]),
        Notice::Damaged(error) => context.bad_record(error),
        _ => {}
    }
}
