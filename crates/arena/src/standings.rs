//! Ratings for players who have met in any pattern.
//!
//! The ratings are those under which the results are likeliest, if a lead in Elo gives the usual
//! expected score. Their errors come from the spread of the results, pair by pair.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use assay_core::cholesky::Cholesky;
use serde::Serialize;

use crate::statistics::{ELO_PER_LOG_ODDS, Z_95};
use crate::{MatchReport, Tally};

/// Ratings are presumed to scatter this widely, in Elo. That centres each pool on zero.
const PRESUMED_SPREAD: f64 = 3000.0;
/// A few games can fit the ratings exactly, so the spread of up to this many is added to each meeting's.
const DOUBTED_GAMES: u64 = 2;
const NEWTON_STEPS: usize = 50;
/// A step of less than this many log-odds ends the search.
const SETTLED: f64 = 1e-9;

/// Two players by their numbers, and their results for the first.
pub(crate) type Meeting<'a> = ([usize; 2], &'a Tally);

/// One player's line of the table.
#[derive(Debug, Clone, PartialEq, Default, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The player.
    pub name: String,
    /// Above the average of its pool. `None` if it is alone there.
    pub elo: Option<f64>,
    /// Half the width of that figure's 95% confidence interval.
    pub error95: Option<f64>,
    /// Two players share a pool if each has taken points from the other, perhaps by way of further
    /// players. Else the games set no bound to the gap between them. From 1.
    pub pool: usize,
    /// Games played.
    pub games: u64,
    /// Its share of the points, once it has played.
    pub score: Option<f64>,
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

/// Where a tournament stands.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// Games played.
    pub games: u64,
    /// The players by pool, and in each the strongest first.
    pub ratings: Vec<Rating>,
    /// Each two players who have met.
    pub matches: Vec<MatchReport>,
}

impl Standings {
    pub(crate) fn new(names: &[String], meetings: &[Meeting<'_>]) -> Self {
        let meetings: Vec<_> =
            meetings.iter().copied().filter(|(_, tally)| tally.games() > 0).collect();
        let mut ratings: Vec<_> =
            names.iter().map(|name| Rating { name: name.clone(), ..Rating::default() }).collect();
        for &([first, second], tally) in &meetings {
            ratings[first].add(tally.wins, tally.draws, tally.losses);
            ratings[second].add(tally.losses, tally.draws, tally.wins);
        }

        let pools = pools(names.len(), &meetings);
        let mut within_pools = meetings.clone();
        within_pools.retain(|&([a, b], _)| pools[a] == pools[b]);
        let (strengths, variances) = fit(names.len(), &within_pools);
        for (player, rating) in ratings.iter_mut().enumerate() {
            let has_company = within_pools.iter().any(|(players, _)| players.contains(&player));
            rating.elo = has_company.then_some(ELO_PER_LOG_ODDS * strengths[player]);
            rating.error95 =
                has_company.then(|| Z_95 * ELO_PER_LOG_ODDS * variances[player].sqrt());
            rating.pool = pools[player];
        }

        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by(|&a, &b| pools[a].cmp(&pools[b]).then(strengths[b].total_cmp(&strengths[a])));
        let report = |&(players, tally): &Meeting<'_>| {
            MatchReport::new(players.map(|it| names[it].clone()), tally, None)
        };
        Self {
            games: meetings.iter().map(|(_, tally)| tally.games()).sum(),
            ratings: order.into_iter().map(|player| ratings[player].clone()).collect(),
            matches: meetings.iter().map(report).collect(),
        }
    }
}

impl Rating {
    fn add(&mut self, wins: u64, draws: u64, losses: u64) {
        self.wins += wins;
        self.draws += draws;
        self.losses += losses;
        self.games = self.wins + self.draws + self.losses;
        self.score = Some((self.wins as f64 + self.draws as f64 / 2.0) / self.games as f64);
    }
}

/// What the results say at one guess of the strengths.
struct Sums {
    /// By player, its points beyond those that are expected.
    surplus: Vec<f64>,
    /// How fast each surplus falls as each strength grows.
    information: Vec<f64>,
    /// How much the surpluses vary by chance, with each other.
    scatter: Vec<f64>,
}

impl Sums {
    fn at(strengths: &[f64], meetings: &[Meeting<'_>]) -> Self {
        let size = strengths.len();
        let restraint = (ELO_PER_LOG_ODDS / PRESUMED_SPREAD).powi(2);
        let mut surplus: Vec<f64> =
            strengths.iter().map(|strength| -restraint * strength).collect();
        let mut information = vec![0.0; size * size];
        let mut scatter = vec![0.0; size * size];
        information.iter_mut().step_by(size + 1).for_each(|diagonal| *diagonal = restraint);

        for &([a, b], tally) in meetings {
            let link = |matrix: &mut [f64], amount: f64| {
                for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
                    matrix[row * size + column] += sign * amount;
                }
            };
            let expected = 1.0 / (1.0 + (strengths[b] - strengths[a]).exp());
            link(
                &mut scatter,
                tally.games().min(DOUBTED_GAMES) as f64 * expected * (1.0 - expected),
            );
            for outcomes in tally.outcomes() {
                let beyond = outcomes.points - outcomes.games * expected;
                surplus[a] += outcomes.count * beyond;
                surplus[b] -= outcomes.count * beyond;
                link(
                    &mut information,
                    outcomes.count * outcomes.games * expected * (1.0 - expected),
                );
                link(&mut scatter, outcomes.count * beyond * beyond);
            }
        }
        Self { surplus, information, scatter }
    }
}

/// Each player's strength in log-odds, and its variance.
fn fit(players: usize, meetings: &[Meeting<'_>]) -> (Vec<f64>, Vec<f64>) {
    let columns: Vec<usize> = (0..players).collect();
    let factor = |sums: &Sums| Cholesky::of(&sums.information, &columns).unwrap_or_default();

    let mut strengths = vec![0.0; players];
    for _ in 0..NEWTON_STEPS {
        let sums = Sums::at(&strengths, meetings);
        let step = factor(&sums).solve(&sums.surplus);

        // Far from the summit a whole step can overshoot.
        let length = step.iter().fold(0.0f64, |most, change| most.max(change.abs()));
        strengths
            .iter_mut()
            .zip(step)
            .for_each(|(strength, change)| *strength += change / length.max(1.0));
        if length < SETTLED {
            break;
        }
    }

    let sums = Sums::at(&strengths, meetings);
    (strengths, factor(&sums).sandwich(&sums.scatter))
}

/// Each player's pool. They are numbered from 1, and a pool comes before any that it has beaten.
fn pools(players: usize, meetings: &[Meeting<'_>]) -> Vec<usize> {
    let mut has_scored_against = vec![Vec::new(); players];
    for &([a, b], tally) in meetings {
        has_scored_against[a].extend((tally.wins + tally.draws > 0).then_some(b));
        has_scored_against[b].extend((tally.losses + tally.draws > 0).then_some(a));
    }

    let reached_from = |start: usize| {
        let mut reached = BTreeSet::from([start]);
        let mut waiting = vec![start];
        while let Some(player) = waiting.pop() {
            waiting.extend(has_scored_against[player].iter().filter(|&&next| reached.insert(next)));
        }
        (Reverse(reached.len()), reached)
    };

    // Two players reach each other exactly if they reach the same players.
    let reaches: Vec<_> = (0..players).map(reached_from).collect();
    let in_order: BTreeSet<_> = reaches.iter().collect();
    reaches.iter().map(|reach| in_order.iter().filter(|&&other| other <= reach).count()).collect()
}
