//! The statistics of games that were played elsewhere.

use std::collections::{BTreeMap, HashMap};

use assay_notation::{GameResult, Tags};

use crate::error::MOST_PLAYERS;
use crate::{ArenaError, MatchReport, Sprt, Standings, Tally};

/// What games show: a match if there are two players, and else a tournament.
#[derive(Debug, Clone, PartialEq)]
pub enum RecordedReport {
    /// For the player who had White first.
    Match(Box<MatchReport>),
    /// For all players.
    Tournament(Standings),
}

/// The results of games, gathered one by one.
///
/// Two games between the same players are a pair if the colours are swapped and they have the same
/// FEN tag. Without one, they must have the same round, up to any dot in it.
#[derive(Debug, Default)]
pub struct RecordedGames {
    names: Vec<String>,
    numbers: HashMap<String, usize>,
    /// By the two players' numbers, the lower first.
    tallies: BTreeMap<[usize; 2], Tally>,
    /// By White, Black and what tells the opening: the first player's half-points in the games that
    /// have no partner yet.
    waiting: HashMap<([usize; 2], String), Vec<usize>>,
}

impl RecordedGames {
    /// Takes in a game. The error says why it cannot count.
    pub fn add(&mut self, tags: &Tags, result: GameResult) -> Result<(), ArenaError> {
        let invalid = |cause: &str| ArenaError::Invalid(cause.into());
        let whites_half_points = match result {
            GameResult::WhiteWins => 2,
            GameResult::Draw => 1,
            GameResult::BlackWins => 0,
            _ => return Err(invalid("the game has no result")),
        };
        let names = tags.known("White").zip(tags.known("Black"));
        let (white, black) = names.ok_or_else(|| invalid("the game does not name both players"))?;
        if white == black {
            return Err(invalid("both players have the same name"));
        }
        let [white, black] = [self.number_of(white)?, self.number_of(black)?];

        let half_points = if white < black { whites_half_points } else { 2 - whites_half_points };
        let tally = self.tallies.entry([white.min(black), white.max(black)]).or_default();
        tally.add_result(half_points);
        let termination = tags.get("Termination").unwrap_or_default();
        tally.adjudicated += u64::from(termination.eq_ignore_ascii_case("adjudication"));

        let round = tags
            .known("Round")
            .filter(|&round| round != "-")
            .and_then(|round| round.split('.').next());
        let Some(opening) = tags.get("FEN").or(round).map(str::to_owned) else {
            tally.unpaired[half_points] += 1;
            return Ok(());
        };
        match self.waiting.get_mut(&([black, white], opening.clone())).and_then(Vec::pop) {
            Some(earlier) => {
                tally.unpaired[earlier] -= 1;
                tally.pentanomial.0[earlier + half_points] += 1;
            }
            None => {
                tally.unpaired[half_points] += 1;
                self.waiting.entry(([white, black], opening)).or_default().push(half_points);
            }
        }
        Ok(())
    }

    fn number_of(&mut self, name: &str) -> Result<usize, ArenaError> {
        if let Some(&number) = self.numbers.get(name) {
            return Ok(number);
        }
        if self.names.len() == MOST_PLAYERS {
            return Err(ArenaError::TooManyPlayers);
        }
        self.numbers.insert(name.to_owned(), self.names.len());
        self.names.push(name.to_owned());
        Ok(self.names.len() - 1)
    }

    /// What the games show. An `sprt` needs two players, and counts only their pairs.
    pub fn report(&self, sprt: Option<Sprt>) -> Result<RecordedReport, ArenaError> {
        sprt.as_ref().map_or(Ok(()), Sprt::check)?;
        let meetings: Vec<_> =
            self.tallies.iter().map(|(&players, tally)| (players, tally)).collect();
        match meetings[..] {
            [] => Err(ArenaError::Invalid("there is no game to count".into())),
            [(players, tally)] => {
                let names = players.map(|player| self.names[player].clone());
                Ok(RecordedReport::Match(Box::new(MatchReport::new(names, tally, sprt))))
            }
            _ if sprt.is_some() => Err(ArenaError::Invalid("an SPRT is for two players".into())),
            _ => Ok(RecordedReport::Tournament(Standings::new(&self.names, &meetings))),
        }
    }
}
