//! Elo and the sequential probability ratio test, over pairs of games.
//!
//! The two games of one opening are correlated, so the pair is the unit of every figure here.

use std::f64::consts::{LN_10, SQRT_2};

use serde::{Deserialize, Serialize};
use statrs::function::erf::erfc;

use crate::ArenaError;

/// The 97.5th percentile of the normal distribution.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
/// Elo for each unit of log-odds.
pub(crate) const ELO_PER_LOG_ODDS: f64 = 400.0 / LN_10;
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs of games gave the first player 0, ½, 1, 1½ and 2 points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Pentanomial(pub [u32; 5]);

/// A difference in strength, for the first player.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Elo {
    /// Logistic Elo.
    pub elo: f64,
    /// Half the width of its 95% confidence interval. `None` while the results set no bound.
    pub error95: Option<f64>,
    /// The lead in score over the spread of one game's result, in Elo. It does not depend on the
    /// rate of draws. `None` while all results are alike, as are the next two.
    pub normalized_elo: Option<f64>,
    /// Half the width of its 95% confidence interval.
    pub normalized_error95: Option<f64>,
    /// The likelihood of superiority: the chance that the first player is the stronger, from 0 to 1.
    pub los: Option<f64>,
}

/// Results that are alike and independent of each other: pairs of games, or single ones.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Outcomes {
    /// The games in each: 1 or 2.
    pub games: f64,
    /// The first player's points in each.
    pub points: f64,
    /// How many there are.
    pub count: f64,
}

/// The first player's share of the points, once a game has been played.
pub(crate) fn score_of(outcomes: &[Outcomes]) -> Option<f64> {
    let games: f64 = outcomes.iter().map(|it| it.count * it.games).sum();
    let points: f64 = outcomes.iter().map(|it| it.count * it.points).sum();
    (games > 0.0).then(|| points / games)
}

impl Elo {
    /// The difference that these results show, unless one player has all the points.
    pub(crate) fn of(outcomes: &[Outcomes]) -> Option<Self> {
        let score = score_of(outcomes)?;
        let games: f64 = outcomes.iter().map(|it| it.count * it.games).sum();
        let squares = outcomes.iter().map(|it| it.count * (it.points - it.games * score).powi(2));
        let error = Some(squares.sum::<f64>().sqrt() / games).filter(|&error| error > 0.0);

        let width =
            |error: f64| Some(elo_of(score + Z_95 * error)? - elo_of(score - Z_95 * error)?);
        let z = error.map(|error| (score - 0.5) / error);
        let normalized = |z: f64| 2.0 * ELO_PER_LOG_ODDS * z / games.sqrt();
        Some(Self {
            elo: elo_of(score)?,
            error95: error.and_then(width).map(|width| width / 2.0),
            normalized_elo: z.map(normalized),
            normalized_error95: z.map(|_| normalized(Z_95)),
            los: z.map(|z| erfc(-z / SQRT_2) / 2.0),
        })
    }
}

fn elo_of(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

fn mean_and_variance(shares: &[f64; 5]) -> (f64, f64) {
    let mean: f64 = shares.iter().zip(SCORES).map(|(share, score)| share * score).sum();
    (mean, shares.iter().zip(SCORES).map(|(share, score)| share * (score - mean).powi(2)).sum())
}

impl Pentanomial {
    /// The number of pairs.
    pub fn pairs(&self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }

    /// The difference in strength, unless one player has all the points.
    pub fn elo(&self) -> Option<Elo> {
        Elo::of(&self.outcomes())
    }

    pub(crate) fn outcomes(&self) -> [Outcomes; 5] {
        std::array::from_fn(|i| Outcomes {
            games: 2.0,
            points: 2.0 * SCORES[i],
            count: self.0[i].into(),
        })
    }

    /// Each outcome's frequency, with none counted as rarer than `floor` pairs.
    fn shares(&self, floor: f64) -> [f64; 5] {
        let counts = self.0.map(|count| f64::from(count).max(floor));
        counts.map(|count| count / counts.iter().sum::<f64>())
    }
}

/// The unit of an SPRT's hypotheses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EloModel {
    /// Elo divided by the spread of results, so that a test's length does not depend on draws.
    Normalized,
    /// Ordinary Elo.
    Logistic,
}

/// Which hypothesis an SPRT has accepted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The first player is `elo0` stronger rather than `elo1`: the test fails.
    H0,
    /// The first player is `elo1` stronger rather than `elo0`: the test passes.
    H1,
}

/// A sequential probability ratio test of "`elo1` stronger" against "`elo0` stronger".
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sprt {
    /// The null hypothesis.
    pub elo0: f64,
    /// The alternative, which must be greater.
    pub elo1: f64,
    /// The unit of both.
    pub model: EloModel,
    /// The chance of passing when the truth is `elo0`.
    pub alpha: f64,
    /// The chance of failing when the truth is `elo1`.
    pub beta: f64,
}

impl Sprt {
    /// A test with both errors at 5%.
    pub fn new(elo0: f64, elo1: f64, model: EloModel) -> Self {
        Self { elo0, elo1, model, alpha: 0.05, beta: 0.05 }
    }

    pub(crate) fn check(&self) -> Result<(), ArenaError> {
        let is_rate = |rate: f64| rate > 0.0 && rate < 0.5;
        let is_valid = -200.0 <= self.elo0
            && self.elo0 < self.elo1
            && self.elo1 <= 200.0
            && is_rate(self.alpha)
            && is_rate(self.beta);
        let cause = "an SPRT needs elo0 below elo1, both within ±200, and error rates below 0.5";
        if is_valid { Ok(()) } else { Err(ArenaError::Invalid(cause.into())) }
    }

    /// The log-likelihood ratios at which the test fails and passes.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The generalised log-likelihood ratio: each hypothesis is represented by the distribution
    /// that obeys it and makes the results likeliest.
    pub fn llr(&self, results: &Pentanomial) -> f64 {
        // An outcome that has not occurred must stay possible, or a hypothesis may have no such distribution.
        let seen = results.shares(1e-3);
        let [null, alternative] = [self.elo0, self.elo1].map(|elo| self.likeliest(&seen, elo));
        (0..5).map(|i| f64::from(results.0[i]) * (alternative[i] / null[i]).ln()).sum()
    }

    /// The hypothesis that the results establish, if either.
    pub fn verdict(&self, results: &Pentanomial) -> Option<Hypothesis> {
        let llr = self.llr(results);
        let (lower, upper) = self.bounds();
        (llr >= upper).then_some(Hypothesis::H1).or((llr <= lower).then_some(Hypothesis::H0))
    }

    fn likeliest(&self, seen: &[f64; 5], elo: f64) -> [f64; 5] {
        if self.model == EloModel::Logistic {
            let expected = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
            return constrain(seen, SCORES.map(|score| score - expected));
        }
        // The constraint (mean - ½) / deviation = t is not linear, so linearise it and repeat.
        let t = elo * SQRT_2 * LN_10 / 800.0;
        (0..20).fold([0.2; 5], |guess, _| {
            let (mean, variance) = mean_and_variance(&guess);
            let deviation =
                |score: f64| variance.sqrt() * (1.0 + (score - mean).powi(2) / variance) / 2.0;
            constrain(seen, SCORES.map(|score| score - 0.5 - t * deviation(score)))
        })
    }
}

/// The distribution nearest to `seen`, by likelihood, under which `values` average zero.
fn constrain(seen: &[f64; 5], values: [f64; 5]) -> [f64; 5] {
    let tilted = |multiplier: f64| -> [f64; 5] {
        std::array::from_fn(|i| seen[i] / (1.0 + multiplier * values[i]))
    };
    let mut low = -1.0 / values.into_iter().fold(1e-9, f64::max);
    let mut high = -1.0 / values.into_iter().fold(-1e-9, f64::min);
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        let mean: f64 = tilted(middle).iter().zip(values).map(|(share, value)| share * value).sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = middle;
    }
    tilted((low + high) / 2.0)
}
