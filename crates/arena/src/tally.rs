//! A match's results so far.

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use crate::referee::PlayedGame;
use crate::statistics::Outcomes;
use crate::{FaultKind, Pentanomial};

/// A game ended by a crash, a hang, an illegal move or the clock.
///
/// It is lost, except on time against an opponent who cannot mate.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// The game, from 1.
    pub game: u64,
    /// The name of the player at fault.
    pub player: String,
    /// How.
    pub kind: FaultKind,
    /// The same in words.
    pub detail: String,
}

/// A match's results, for the first player. Arrays of two hold the first player, then the second.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// The results by pairs.
    pub pentanomial: Pentanomial,
    /// The games of a PGN file that belong to no pair: those lost, drawn and won.
    #[serde(default, skip_serializing_if = "are_none")]
    pub unpaired: [u32; 3],
    /// Games ended by adjudication.
    pub adjudicated: u64,
    /// Moves made.
    pub moves: [u64; 2],
    /// Wall-clock time spent on them.
    pub seconds: [f64; 2],
    /// Every game ended by a fault.
    pub faults: Vec<Fault>,
}

fn are_none(counts: &[u32; 3]) -> bool {
    *counts == [0; 3]
}

impl Tally {
    /// Games played.
    pub fn games(&self) -> u64 {
        2 * self.pentanomial.pairs() + self.unpaired.iter().copied().map(u64::from).sum::<u64>()
    }

    pub(crate) fn outcomes(&self) -> Vec<Outcomes> {
        let single = |(half_points, count): (u8, u32)| Outcomes {
            games: 1.0,
            points: f64::from(half_points) / 2.0,
            count: count.into(),
        };
        self.pentanomial
            .outcomes()
            .into_iter()
            .chain((0..).zip(self.unpaired).map(single))
            .collect()
    }

    /// Counts a game among the wins, the draws or the losses.
    pub(crate) fn add_result(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }

    /// Adds a pair of games.
    pub(crate) fn add(&mut self, pair: &PlayedPair) {
        for (game, first) in pair.games.iter().zip([Color::White, Color::Black]) {
            self.add_result(game.ending.half_points(first));
            self.adjudicated += u64::from(game.ending.adjudicated);
            for report in &game.reports {
                let player = usize::from(report.side != first);
                self.moves[player] += 1;
                self.seconds[player] += report.time.as_secs_f64();
            }
        }
        self.faults.extend(pair.faults().map(|(fault, _)| fault));
        self.pentanomial.0[pair.half_points()] += 1;
    }
}

/// Two games from one opening, in the first of which the first player had White.
pub(crate) struct PlayedPair {
    /// Its number among all pairs, from 0.
    pub round: u64,
    pub names: [String; 2],
    pub games: [PlayedGame; 2],
}

impl PlayedPair {
    /// The first player's, from 0 to 4.
    pub fn half_points(&self) -> usize {
        self.games[0].ending.half_points(Color::White)
            + self.games[1].ending.half_points(Color::Black)
    }

    /// Each fault, and whether it lost its game.
    pub fn faults(&self) -> impl Iterator<Item = (Fault, bool)> {
        self.games.iter().enumerate().filter_map(|(white, game)| {
            let (side, kind) = game.ending.fault?;
            let fault = Fault {
                game: 2 * self.round + 1 + white as u64,
                player: self.names[side.fold_wb(white, 1 - white)].clone(),
                kind,
                detail: game.ending.reason.clone(),
            };
            Some((fault, game.ending.winner.is_some()))
        })
    }
}
