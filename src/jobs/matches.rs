//! Matches and tournaments between engines, and the statistics of games that have been played.

use std::path::PathBuf;
use std::time::Duration;

use assay_arena::{
    Adjudication, ArenaError, Entrant, Factor, Factorial, FactorialReport, Match, MatchReport,
    Pace, RecordedGames, RecordedReport, Sprt, Standings, Tournament,
};
use serde::Serialize;

use super::search::tables_for;
use super::{BookRequest, Files, JobError, Records, Result, Session};

const USUAL_GAMES: u64 = 100;
/// More than any test takes to end by itself.
const GAMES_WITH_SPRT: u64 = 1_000_000;

/// Who plays, how fast, and for how long.
#[derive(Debug, Clone)]
pub struct MatchRequest {
    /// Two for a match, whose results are given for the first. More for a tournament, and one for a
    /// factorial match.
    pub players: Vec<Entrant>,
    /// Whether only the first player of a tournament meets the others.
    pub is_gauntlet: bool,
    /// The options that a factorial match deals out between the two sides.
    pub factors: Vec<Factor>,
    /// Whether it also measures what each two of them are worth together.
    pub with_interactions: bool,
    /// The games of each match, in pairs; else 100, or until the SPRT ends.
    pub games: Option<u64>,
    /// Pairs of games to play at once.
    pub concurrency: usize,
    /// What each move may take.
    pub pace: Pace,
    /// The time by which a clock may be overstepped.
    pub time_margin: Duration,
    /// The silence after which a program that is not on a clock has hung.
    pub patience: Duration,
    /// When a game ends early.
    pub adjudication: Adjudication,
    /// Whether the session's tables end a game as soon as they know its result.
    pub by_tables: bool,
    /// When the match ends early.
    pub sprt: Option<Sprt>,
    /// The file to which the games are added.
    pub pgn: Option<PathBuf>,
    /// The file that keeps the results, from which the match goes on if it exists.
    pub state: Option<PathBuf>,
}

/// The results of play. It serialises as the report that it holds.
#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
pub enum PlayReport {
    /// Of two players.
    Match(Box<MatchReport>),
    /// Of more.
    Tournament(Standings),
    /// Of one player with factors.
    Factorial(FactorialReport),
}

impl PlayReport {
    /// The statistics of games that have been played. An `sprt` needs two players.
    pub fn of_games(session: &Session, records: Records, sprt: Option<Sprt>) -> Result<Self> {
        let mut games = RecordedGames::default();
        records.for_each(session, |entry| {
            match games.add(entry.record.tags(), entry.record.result()) {
                Ok(()) => Ok(()),
                Err(error @ ArenaError::TooManyPlayers) => Err(error.into()),
                Err(error) => Err(entry.record.error(error).into()),
            }
        })?;
        Ok(match games.report(sprt)? {
            RecordedReport::Match(report) => Self::Match(report),
            RecordedReport::Tournament(standings) => Self::Tournament(standings),
        })
    }
}

impl MatchRequest {
    /// The files that it writes, and those that its players may read.
    pub fn files(&self) -> Files {
        let commands = self.players.iter().flat_map(|player| &player.command);
        let options = self.players.iter().flat_map(|player| &player.options);
        let options = options.chain(self.factors.iter().flat_map(Factor::options));
        Files::default()
            .settings(commands)
            .settings(options.map(|(_, value)| value))
            .side_outputs(&self.pgn)
            .side_outputs(&self.state)
    }

    /// Plays. `on_standing` hears the results so far, as they change.
    pub fn run(
        self,
        session: &Session,
        book: BookRequest,
        mut on_standing: impl FnMut(PlayReport),
    ) -> Result<PlayReport> {
        let mut players = named_apart(self.players.clone());
        let first_two = match (&players[..], self.factors.is_empty()) {
            ([first, second, ..], true) => [first.clone(), second.clone()],
            ([only], false) => [only.clone(), only.clone()],
            (_, true) => {
                return Err(JobError::bad_input("give two players or more, or one with factors"));
            }
            (_, false) => return Err(JobError::bad_option("factor", "it takes one player")),
        };
        let plan = self.plan(first_two, session, book)?;

        let progress = session.progress();
        if !self.factors.is_empty() {
            let mut factorial = Factorial::new(plan, self.factors);
            factorial.with_interactions = self.with_interactions;
            let listener =
                |report: &FactorialReport| on_standing(PlayReport::Factorial(report.clone()));
            Ok(PlayReport::Factorial(factorial.run(progress, listener)?))
        } else if players.len() > 2 {
            let mut tournament = Tournament::new(plan, players.split_off(2));
            tournament.is_gauntlet = self.is_gauntlet;
            let listener = |report: &Standings| on_standing(PlayReport::Tournament(report.clone()));
            Ok(PlayReport::Tournament(tournament.run(progress, listener)?))
        } else {
            let listener =
                |report: &MatchReport| on_standing(PlayReport::Match(report.clone().into()));
            Ok(PlayReport::Match(plan.run(progress, listener)?.into()))
        }
    }

    /// A match of two players under the conditions that were asked for.
    fn plan(&self, players: [Entrant; 2], session: &Session, book: BookRequest) -> Result<Match> {
        let usual_games = if self.sprt.is_some() { GAMES_WITH_SPRT } else { USUAL_GAMES };
        let games = self.games.unwrap_or(usual_games);
        let tables = self.by_tables.then(|| tables_for(book.variant, session)).transpose()?;

        let mut plan = Match::new(players, book.read(games.div_ceil(2), session)?, self.pace);
        plan.games = games;
        plan.concurrency = self.concurrency;
        plan.time_margin = self.time_margin;
        plan.patience = self.patience;
        plan.adjudication = self.adjudication;
        plan.tables = tables;
        plan.sprt = self.sprt;
        plan.pgn = self.pgn.clone();
        plan.state = self.state.clone();
        Ok(plan)
    }
}

/// The players, with a mark on each whose name an earlier one has.
fn named_apart(mut players: Vec<Entrant>) -> Vec<Entrant> {
    let names: Vec<_> = players.iter().map(|player| player.name.clone()).collect();
    for (place, player) in players.iter_mut().enumerate() {
        match names[..place].iter().filter(|&name| *name == player.name).count() {
            0 => {}
            1 => player.name += " (second)",
            earlier => player.name += &format!(" (number {})", earlier + 1),
        }
    }
    players
}
