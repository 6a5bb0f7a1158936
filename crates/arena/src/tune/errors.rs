//! Error bars for fitted weights.
//!
//! The positions of one game share its result, so they are far from independent. The errors are
//! therefore those of the sandwich rule, whose middle sums the gradients game by game.

use assay_core::cholesky::Cholesky;
use assay_engine::model::{Parameters, Slot};
use serde::Serialize;

use super::descent::Objective;
use super::samples::Sample;
use crate::statistics::Z_95;

/// No more numbers than this get error bars, since the work grows with their square.
pub(super) const MOST_NUMBERS: usize = 600;

/// One fitted weight. Arrays hold the middlegame, then the endgame.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// Such as `outpost[2]` or `rights:both`.
    pub name: String,
    /// In centipawns. `None` for a number that has no effect.
    pub value: [Option<f64>; 2],
    /// Half the width of its 95% confidence interval, with all other weights taken as known.
    /// `None` where the games cannot tell it from the others.
    pub error95: [Option<f64>; 2],
}

/// The sums of the products of every two free numbers' slopes.
struct Products {
    size: usize,
    sums: Vec<f64>,
}

impl Products {
    fn new(size: usize) -> Self {
        Self { size, sums: vec![0.0; size * size] }
    }

    /// Adds the products of some slopes, each with its number. A number may come more than once.
    fn add(&mut self, slopes: &[(usize, f64)]) {
        for &(row, a) in slopes {
            for &(column, b) in slopes {
                self.sums[row * self.size + column] += a * b;
            }
        }
    }
}

impl Objective<'_> {
    /// The free weights with their errors, once they have been `fitted`.
    pub fn estimates(&self, fitted: &Parameters, slots: &[Slot]) -> Vec<Estimate> {
        let mut estimates: Vec<(usize, Estimate)> = Vec::new();
        for (&place, variance) in self.free.iter().zip(self.variances(fitted)) {
            let (slot, part) = (place / 2, place % 2);
            if estimates.last().is_none_or(|&(last, _)| last != slot) {
                let name = slots[slot].name.clone();
                estimates.push((slot, Estimate { name, value: [None; 2], error95: [None; 2] }));
            }
            let (_, estimate) = estimates.last_mut().expect("one has just been added");
            estimate.value[part] = Some(fitted[slot][part].into());
            estimate.error95[part] = (variance > 0.0).then(|| Z_95 * variance.sqrt());
        }
        estimates.into_iter().map(|(_, estimate)| estimate).collect()
    }

    fn variances(&self, fitted: &Parameters) -> Vec<f64> {
        let size = self.free.len();
        let mut numbers = vec![[None; 2]; fitted.len()];
        for (number, &place) in self.free.iter().enumerate() {
            numbers.as_flattened_mut()[place] = Some(number);
        }
        let mut by_game: Vec<&Sample> = self.samples.iter().collect();
        by_game.sort_by_key(|sample| sample.game);

        let [mut bread, mut middle] = [(); 2].map(|()| Products::new(size));
        let mut slopes = Vec::new();
        for game in by_game.chunk_by(|a, b| a.game == b.game) {
            let mut pulls = vec![0.0; size];
            for sample in game {
                let evaluated = sample.features.evaluate(fitted);
                let miss = self.link.miss(sample, evaluated.total);
                slopes.clear();
                evaluated.gradient(miss.growth, |slot, growths| {
                    let parts = numbers[slot].into_iter().zip(growths);
                    slopes.extend(
                        parts.filter_map(|(number, growth)| Some((number?, f64::from(growth)))),
                    );
                });
                bread.add(&slopes);
                slopes
                    .iter()
                    .for_each(|&(number, slope)| pulls[number] += f64::from(miss.size) * slope);
            }
            middle.add(
                &pulls.into_iter().enumerate().filter(|&(_, pull)| pull != 0.0).collect::<Vec<_>>(),
            );
        }

        // Restraint is left out, since it would narrow the intervals without any evidence. A number that
        // earlier ones can stand in for gets no error.
        let mut factor = Cholesky::default();
        for number in 0..size {
            factor.extend(&bread.sums, number);
        }
        factor.sandwich(&middle.sums)
    }
}
