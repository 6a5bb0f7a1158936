//! Round robins and gauntlets.

use assay_core::{Format, Progress};

use crate::error::MOST_PLAYERS;
use crate::journal::{Conditions, Results};
use crate::series::{Pairing, Series};
use crate::tally::PlayedPair;
use crate::{ArenaError, Entrant, Match, Standings, Tally};

/// Matches among several players, all from the same openings. They take turns a pair of games at a
/// time, so that the standings are fair whenever they are read.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Tournament {
    /// The first two players, and the conditions of every match.
    pub plan: Match,
    /// The further players.
    pub others: Vec<Entrant>,
    /// Whether only the first player meets the others. Else everyone meets everyone.
    pub is_gauntlet: bool,
}

impl Tournament {
    /// A round robin.
    pub fn new(plan: Match, others: Vec<Entrant>) -> Self {
        Self { plan, others, is_gauntlet: false }
    }

    /// Plays, and passes the standings to `listener` each time that every match has gained a pair.
    ///
    /// When `progress` is cancelled, the result is that of the pairs finished by then.
    pub fn run(
        &self,
        progress: &Progress,
        mut listener: impl FnMut(&Standings),
    ) -> Result<Standings, ArenaError> {
        let players: Vec<Entrant> = self.plan.players.iter().chain(&self.others).cloned().collect();
        if players.len() > MOST_PLAYERS {
            return Err(ArenaError::TooManyPlayers);
        }
        if self.plan.sprt.is_some() {
            return Err(ArenaError::Invalid("an SPRT is for two players".into()));
        }

        let hosts = if self.is_gauntlet { 1 } else { players.len() };
        let guests_of = |host| (host + 1..players.len()).map(move |guest| [host, guest]);
        let matches = (0..hosts).flat_map(guests_of).collect();
        let schedule = Schedule { tournament: self, players, matches };

        let cycle = schedule.matches.len() as u64;
        let pairs = self.plan.games.div_ceil(2).saturating_mul(cycle);
        let tallies = self.plan.play(&schedule, pairs, progress, |tallies| {
            if tallies.pairs().is_multiple_of(cycle) {
                listener(&schedule.standings(tallies));
            }
        })?;
        Ok(schedule.standings(&tallies))
    }
}

struct Schedule<'a> {
    tournament: &'a Tournament,
    players: Vec<Entrant>,
    /// The numbers of the two players of each.
    matches: Vec<[usize; 2]>,
}

impl Schedule<'_> {
    fn standings(&self, tallies: &[Tally]) -> Standings {
        let names: Vec<_> = self.players.iter().map(|player| player.name.clone()).collect();
        let meetings: Vec<_> = self.matches.iter().copied().zip(tallies).collect();
        Standings::new(&names, &meetings)
    }

    /// The match to which a round belongs, and how many pairs that has had before.
    fn place_of(&self, round: u64) -> (usize, u64) {
        let cycle = self.matches.len() as u64;
        ((round % cycle) as usize, round / cycle)
    }
}

/// One for each match.
impl Results for Vec<Tally> {
    const FORMAT: Format = Format { name: "the state of a tournament", version: 1 };

    fn pairs(&self) -> u64 {
        self.iter().map(Tally::pairs).sum()
    }
}

impl Series for Schedule<'_> {
    type Results = Vec<Tally>;

    fn entrants(&self) -> Vec<Entrant> {
        self.players.clone()
    }

    fn conditions(&self) -> Conditions {
        let Tournament { plan, is_gauntlet, .. } = self.tournament;
        let form = if *is_gauntlet { "a gauntlet" } else { "a round robin" };
        let player = |(number, player): (u32, &Entrant)| {
            (format!("player {number}"), player.description(plan.pace))
        };
        (1..).zip(&self.players).map(player).chain([("the form".into(), form.into())]).collect()
    }

    fn pairing(&self, _: &Vec<Tally>, round: u64) -> Pairing {
        let (place, opening) = self.place_of(round);
        Pairing { players: self.matches[place].map(|player| self.players[player].clone()), opening }
    }

    fn count(&self, tallies: &mut Vec<Tally>, pair: &PlayedPair) {
        tallies.resize_with(self.matches.len(), Tally::default);
        tallies[self.place_of(pair.round).0].add(pair);
    }
}
