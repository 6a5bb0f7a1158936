//! A match between two players.

use std::path::PathBuf;
use std::time::Duration;

use assay_core::{Format, Progress};
use assay_tables::Tables;
use serde::Serialize;

use crate::journal::{Conditions, Results};
use crate::series::{Pairing, Series};
use crate::statistics::score_of;
use crate::tally::PlayedPair;
use crate::{Adjudication, ArenaError, Book, Elo, Entrant, Hypothesis, Pace, Sprt, Tally};

/// A match: each opening is played twice, with colours swapped.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Match {
    /// The players. Results are for the first.
    pub players: [Entrant; 2],
    /// The openings.
    pub book: Book,
    /// How much a player may think, unless it has a pace of its own.
    pub pace: Pace,
    /// The most games to play, rounded up to whole pairs.
    pub games: u64,
    /// Pairs of games played at once.
    pub concurrency: usize,
    /// When to end a game early.
    pub adjudication: Adjudication,
    /// Tables that end a game of chess as soon as they know its result. They are built as needed.
    pub tables: Option<Tables>,
    /// A test that ends the match as soon as it is decided.
    pub sprt: Option<Sprt>,
    /// A player who is not on the clock has hung when it is this much later than due.
    pub patience: Duration,
    /// By how much a player may overstep its clock.
    pub time_margin: Duration,
    /// A file to which each pair of games is added as it ends.
    pub pgn: Option<PathBuf>,
    /// A file that keeps the results. If it exists, the match goes on from there.
    pub state: Option<PathBuf>,
}

/// Where an SPRT stands.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SprtReport {
    /// The test.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The hypothesis accepted, once one is.
    pub verdict: Option<Hypothesis>,
}

/// Where a match stands, for the first player.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MatchReport {
    /// The players' names.
    pub players: [String; 2],
    /// Games played.
    pub games: u64,
    /// The share of the points, once a pair has been played.
    pub score: Option<f64>,
    /// The difference in strength, unless one player has all the points.
    #[serde(flatten)]
    pub elo: Option<Elo>,
    /// The test, if there is one.
    pub sprt: Option<SprtReport>,
    /// The counts behind these figures.
    #[serde(flatten)]
    pub tally: Tally,
}

impl MatchReport {
    /// The figures that follow from a tally.
    pub(crate) fn new(players: [String; 2], tally: &Tally, sprt: Option<Sprt>) -> Self {
        let pairs = &tally.pentanomial;
        let outcomes = tally.outcomes();
        Self {
            players,
            games: tally.games(),
            score: score_of(&outcomes),
            elo: Elo::of(&outcomes),
            sprt: sprt.map(|test| SprtReport {
                test,
                llr: test.llr(pairs),
                verdict: test.verdict(pairs),
            }),
            tally: tally.clone(),
        }
    }
}

impl Match {
    /// A match of 100 games, one pair at a time, played to the end by the rules.
    pub fn new(players: [Entrant; 2], book: Book, pace: Pace) -> Self {
        Self {
            players,
            book,
            pace,
            games: 100,
            concurrency: 1,
            adjudication: Adjudication::default(),
            tables: None,
            sprt: None,
            patience: Duration::from_secs(60),
            time_margin: Duration::from_millis(50),
            pgn: None,
            state: None,
        }
    }

    /// Plays the match, passing the standing to `listener` after each pair of games.
    ///
    /// When `progress` is cancelled, the result is that of the pairs finished by then.
    pub fn run(
        &self,
        progress: &Progress,
        mut listener: impl FnMut(&MatchReport),
    ) -> Result<MatchReport, ArenaError> {
        self.sprt.as_ref().map_or(Ok(()), Sprt::check)?;
        let names = self.players.each_ref().map(|player| player.name.clone());
        let report = |tally: &Tally| MatchReport::new(names.clone(), tally, self.sprt);
        let tally =
            self.play(self, self.games.div_ceil(2), progress, |tally| listener(&report(tally)))?;
        Ok(report(&tally))
    }
}

impl Results for Tally {
    const FORMAT: Format = Format { name: "the state of a match", version: 1 };

    fn pairs(&self) -> u64 {
        self.pentanomial.pairs()
    }
}

impl Series for Match {
    type Results = Tally;

    fn entrants(&self) -> Vec<Entrant> {
        self.players.to_vec()
    }

    fn conditions(&self) -> Conditions {
        let names = ["the first player", "the second player"].map(String::from);
        names
            .into_iter()
            .zip(self.players.iter().map(|player| player.description(self.pace)))
            .collect()
    }

    fn pairing(&self, _: &Tally, round: u64) -> Pairing {
        Pairing { players: self.players.clone(), opening: round }
    }

    fn count(&self, tally: &mut Tally, pair: &PlayedPair) {
        tally.add(pair);
    }

    fn is_decided(&self, tally: &Tally) -> bool {
        self.sprt.is_some_and(|test| test.verdict(&tally.pentanomial).is_some())
    }
}
