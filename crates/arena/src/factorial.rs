//! A factorial match, in which every game tests several options at once.
//!
//! For each pair of games, each option is given by lot to one player or to the other. Its effect is
//! then the slope of the score on who had it, and is known as well as if the whole match had been
//! played for it alone.

use std::collections::BTreeMap;
use std::str::FromStr;

use assay_core::cholesky::{Cholesky, dot};
use assay_core::{Format, Progress};
use serde::{Deserialize, Serialize};

use crate::journal::{Conditions, Results};
use crate::series::{Pairing, Series};
use crate::statistics::{ELO_PER_LOG_ODDS, Z_95};
use crate::tally::PlayedPair;
use crate::{ArenaError, Entrant, Fault, Match, Pentanomial};

/// Each way of dealing out the factors is counted apart, so the state grows with two to this power.
const MOST_FACTORS: usize = 12;
/// The same with interactions, where it is four to this power.
const MOST_INTERACTING: usize = 8;
/// It takes this many more pairs than effects to judge the spread of the results.
const LEAST_SPARE_PAIRS: u64 = 25;

/// Options that a player has or lacks together, written as in a player: `Castling=rights,name=rights`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Factor {
    name: String,
    options: Vec<(String, String)>,
}

impl FromStr for Factor {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Self, ArenaError> {
        let Entrant { name, options, pace, .. } = format!("self,{text}").parse()?;
        if options.is_empty() || pace.is_some() {
            return Err(ArenaError::Invalid(
                "a factor is one or more UCI options, as in Force=false".into(),
            ));
        }
        Ok(Self { name: name.strip_prefix("Assay ").unwrap_or(&name).to_owned(), options })
    }
}

impl Factor {
    /// Its UCI options, by name and value.
    pub fn options(&self) -> &[(String, String)] {
        &self.options
    }
}

/// A match of one player against itself, with factors dealt out between the two sides.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Factorial {
    /// The conditions. Only its first player plays.
    pub plan: Match,
    /// What is tested.
    pub factors: Vec<Factor>,
    /// Whether each side draws its own lots, so that both or neither may have a factor. Only that
    /// shows whether two effects add up, but each effect then takes twice the games.
    pub with_interactions: bool,
}

/// What having some factors is worth.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// One factor, or two for what they are worth together beyond the sum of their own effects.
    pub factors: Vec<String>,
    /// With each other factor present in half of the games.
    pub elo: f64,
    /// Half the width of its 95% confidence interval.
    pub error95: f64,
}

/// Where a factorial match stands.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FactorialReport {
    /// The player without any factor.
    pub player: String,
    /// Games played.
    pub games: u64,
    /// Empty while the games are too few to tell the factors apart.
    pub effects: Vec<Effect>,
    /// Every game ended by a fault.
    pub faults: Vec<Fault>,
}

/// For each side, a bit for each factor that it has.
type Deal = [u16; 2];

/// The results of a factorial match.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Cells {
    pairs: u64,
    /// By the first side's bits, with the second's above them.
    by_deal: BTreeMap<u32, Pentanomial>,
    faults: Vec<Fault>,
}

impl Results for Cells {
    const FORMAT: Format = Format { name: "the state of a factorial match", version: 1 };

    fn pairs(&self) -> u64 {
        self.pairs
    }
}

impl Factorial {
    /// A match in which every factor goes to exactly one side.
    pub fn new(plan: Match, factors: Vec<Factor>) -> Self {
        Self { plan, factors, with_interactions: false }
    }

    /// Plays, and passes the report to `listener` now and then.
    ///
    /// When `progress` is cancelled, the result is that of the pairs finished by then.
    pub fn run(
        &self,
        progress: &Progress,
        mut listener: impl FnMut(&FactorialReport),
    ) -> Result<FactorialReport, ArenaError> {
        const PAIRS_PER_REPORT: u64 = 50;
        self.check()?;
        let cells = self.plan.play(self, self.plan.games.div_ceil(2), progress, |cells| {
            if cells.pairs.is_multiple_of(PAIRS_PER_REPORT) {
                listener(&self.report(cells));
            }
        })?;
        Ok(self.report(&cells))
    }

    fn check(&self) -> Result<(), ArenaError> {
        let most = if self.with_interactions { MOST_INTERACTING } else { MOST_FACTORS };
        if !(1..=most).contains(&self.factors.len()) {
            return Err(ArenaError::Invalid(format!("this match takes from 1 to {most} factors")));
        }
        if self.plan.sprt.is_some() {
            return Err(ArenaError::Invalid("an SPRT is for two players, not for factors".into()));
        }

        // The later value would silently replace the earlier.
        let mut set = Vec::new();
        for (name, _) in self.factors.iter().flat_map(Factor::options) {
            let key = assay_engine::option_key(name);
            if set.contains(&key) && !assay_engine::Settings::accumulates(name) {
                return Err(ArenaError::Invalid(format!(
                    "two factors set `{name}`, so no player can have both"
                )));
            }
            set.push(key);
        }
        Ok(())
    }

    fn deal(&self, round: u64) -> Deal {
        let all = (1 << self.factors.len()) - 1;
        let mut lots = self.plan.book.lots(round);
        let first = lots.u16(..) & all;
        [first, all & if self.with_interactions { lots.u16(..) } else { !first }]
    }

    fn player(&self, bits: u16) -> Entrant {
        let mut player = self.plan.players[0].clone();
        for (place, factor) in self.factors.iter().enumerate() {
            if bits >> place & 1 == 1 {
                player.name += &format!(" +{}", factor.name);
                player.options.extend_from_slice(&factor.options);
            }
        }
        player
    }

    /// The places of the factors of each effect.
    fn effects(&self) -> Vec<Vec<usize>> {
        let count = self.factors.len();
        let twos = (0..count).flat_map(|a| (a + 1..count).map(move |b| vec![a, b]));
        (0..count).map(|place| vec![place]).chain(twos.filter(|_| self.with_interactions)).collect()
    }

    fn report(&self, cells: &Cells) -> FactorialReport {
        let places = self.effects();
        let estimates = estimate(&places, cells).unwrap_or_default();
        let effect = |(places, (elo, error95)): (&Vec<usize>, (f64, f64))| Effect {
            factors: places.iter().map(|&place| self.factors[place].name.clone()).collect(),
            elo,
            error95,
        };
        FactorialReport {
            player: self.plan.players[0].name.clone(),
            games: 2 * cells.pairs,
            effects: places.iter().zip(estimates).map(effect).collect(),
            faults: cells.faults.clone(),
        }
    }
}

/// Each effect's Elo and 95% error by least squares, if the games tell them apart.
fn estimate(effects: &[Vec<usize>], cells: &Cells) -> Option<Vec<(f64, f64)>> {
    let size = effects.len();
    let spare_pairs =
        cells.pairs.checked_sub(size as u64).filter(|&spare| spare >= LEAST_SPARE_PAIRS)?;

    // A factor counts +½ or -½, so that its own effect is the average over the others.
    let presence = |bits: u32, places: &[usize]| -> f64 {
        places.iter().map(|place| f64::from(bits >> place & 1) - 0.5).product()
    };
    let leads = |deal: u32| {
        effects.iter().map(|it| presence(deal, it) - presence(deal >> 16, it)).collect::<Vec<_>>()
    };
    let rows: Vec<_> =
        cells.by_deal.iter().map(|(&deal, pairs)| (leads(deal), pairs.outcomes())).collect();
    let squares = |weight: &dyn Fn(&[f64], f64) -> f64| {
        let mut sums = vec![0.0; size * size];
        for (leads, outcomes) in &rows {
            let weight: f64 =
                outcomes.iter().map(|it| it.count * weight(leads, it.points / 2.0 - 0.5)).sum();
            for (cell, sum) in sums.iter_mut().enumerate() {
                *sum += weight * leads[cell / size] * leads[cell % size];
            }
        }
        sums
    };

    let mut products = vec![0.0; size];
    for (leads, outcomes) in &rows {
        let surplus: f64 = outcomes.iter().map(|it| it.count * (it.points / 2.0 - 0.5)).sum();
        products.iter_mut().zip(leads).for_each(|(product, lead)| *product += lead * surplus);
    }
    let factor = Cholesky::of(&squares(&|_, _| 1.0), &(0..size).collect::<Vec<_>>())?;
    let slopes = factor.solve(&products);
    let variances =
        factor.sandwich(&squares(&|leads, surplus| (surplus - dot(leads, &slopes)).powi(2)));

    // Near an even score, the log-odds grow four times as fast as the score.
    let elo = |score: f64| 4.0 * ELO_PER_LOG_ODDS * score;
    let error = |variance: f64| Z_95 * (variance * cells.pairs as f64 / spare_pairs as f64).sqrt();
    Some(
        slopes
            .into_iter()
            .zip(variances)
            .map(|(slope, variance)| (elo(slope), elo(error(variance))))
            .collect(),
    )
}

impl Series for Factorial {
    type Results = Cells;

    fn entrants(&self) -> Vec<Entrant> {
        vec![self.player(0), self.player(u16::MAX)]
    }

    fn conditions(&self) -> Conditions {
        let described = |bits| self.player(bits).description(self.plan.pace);
        let factors = (0..self.factors.len())
            .map(|place| (format!("factor {}", place + 1), described(1 << place)));
        let form = if self.with_interactions { "factorial with interactions" } else { "factorial" };
        factors.chain([("the form".into(), form.into())]).collect()
    }

    fn pairing(&self, _: &Cells, round: u64) -> Pairing {
        Pairing { players: self.deal(round).map(|bits| self.player(bits)), opening: round }
    }

    fn count(&self, cells: &mut Cells, pair: &PlayedPair) {
        cells.add(self.deal(pair.round), pair.half_points());
        cells.faults.extend(pair.faults().map(|(fault, _)| fault));
    }
}

impl Cells {
    fn add(&mut self, [first, second]: Deal, half_points: usize) {
        self.by_deal.entry(u32::from(second) << 16 | u32::from(first)).or_default().0
            [half_points] += 1;
        self.pairs += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two factors that are worth 20 and -10 Elo alone, and 16 more together.
    fn strength(bits: u16) -> f64 {
        [0.0, 20.0, -10.0, 26.0][usize::from(bits)]
    }

    #[test]
    fn intervals_cover_the_effects_of_simulated_games() {
        let truths = [28.0, -2.0, 16.0];
        let effects = [vec![0], vec![1], vec![0, 1]];
        let mut random = fastrand::Rng::with_seed(3);
        let mut covered = 0;
        for _ in 0..300 {
            let mut cells = Cells::default();
            for _ in 0..1500 {
                let deal = [random.u16(..4), random.u16(..4)];
                let expected =
                    1.0 / (1.0 + 10f64.powf((strength(deal[1]) - strength(deal[0])) / 400.0));
                cells.add(deal, (0..4).filter(|_| random.f64() < expected).count());
            }
            let estimates = estimate(&effects, &cells).unwrap().into_iter().zip(truths);
            covered +=
                estimates.filter(|((elo, error), truth)| (elo - truth).abs() <= *error).count();
        }
        assert!((837..=873).contains(&covered), "{covered} of 900");
    }
}
