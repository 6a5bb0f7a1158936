//! Least squares between the expected result and the label, by Adam.

use assay_core::{Cancelled, Progress};
use assay_engine::model::Parameters;
use rayon::prelude::*;

use super::link::Link;
use super::samples::Sample;

/// The first steps move a weight by about this many centipawns; the last by none.
const FIRST_STEP: f32 = 1.5;
const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.999;
const LARGEST_BATCH: usize = 16_384;
/// A thread sums this many positions at a time. Being fixed, it makes the sums the same on any machine.
const SHARE: usize = 2048;

/// What is to be made least: the squared misses, and a price for each number's way from its start.
pub(super) struct Objective<'a> {
    pub samples: &'a [Sample],
    pub link: &'a Link,
    pub start: &'a Parameters,
    /// The places of the numbers that may change, counting two for each slot.
    pub free: &'a [usize],
    pub restraint: f32,
}

impl Objective<'_> {
    /// The price of the number at `place` for each squared centipawn from its start.
    fn stiffness(&self, place: usize) -> f32 {
        // A large weight, such as a queen's, may move further for the same price.
        let leeway = 100.0 + 2.0 * self.start.as_flattened()[place].abs();
        self.restraint / (leeway * leeway)
    }

    /// The numbers after so many passes over the positions.
    pub fn descend(&self, epochs: u32, progress: &Progress) -> Result<Vec<[f32; 2]>, Cancelled> {
        let Self { samples, start, free, .. } = *self;
        let batch_size = (samples.len() / 100).clamp(16, LARGEST_BATCH);
        let steps = samples.len().div_ceil(batch_size) as u64 * u64::from(epochs);

        let mut parameters = start.to_vec();
        let mut moments = vec![(0.0f32, 0.0f32); free.len()];
        for (step, batch) in (1..=steps).zip(samples.chunks(batch_size).cycle()) {
            progress.check()?;
            let gradients: Vec<_> =
                batch.par_chunks(SHARE).map(|share| self.gradient(share, &parameters)).collect();
            let batch_share = batch.len() as f32 / samples.len() as f32;
            let pace = FIRST_STEP * (1.0 - step as f32 / steps as f32);
            let warm_up =
                (1.0 - SMOOTHING.powf(step as f32)).sqrt() / (1.0 - MOMENTUM.powf(step as f32));

            for (&place, (mean, square)) in free.iter().zip(&mut moments) {
                let value = &mut parameters.as_flattened_mut()[place];
                let pull_back = 2.0
                    * batch_share
                    * self.stiffness(place)
                    * (*value - start.as_flattened()[place]);
                let slope =
                    pull_back + gradients.iter().map(|it| it.as_flattened()[place]).sum::<f32>();
                *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope;
                *square = SMOOTHING * *square + (1.0 - SMOOTHING) * slope * slope;
                *value -= pace * warm_up * *mean / (square.sqrt() + 1e-9);
            }
            progress.step("Fitting", step, Some(steps));
        }
        Ok(parameters)
    }

    /// The gradient of the squared misses of some positions.
    fn gradient(&self, samples: &[Sample], parameters: &Parameters) -> Vec<[f32; 2]> {
        let mut gradient = vec![[0.0; 2]; parameters.len()];
        for sample in samples {
            let evaluated = sample.features.evaluate(parameters);
            let miss = self.link.miss(sample, evaluated.total);
            evaluated.gradient(2.0 * miss.size * miss.growth, |slot, slopes| {
                gradient[slot] = [0, 1].map(|part| gradient[slot][part] + slopes[part]);
            });
        }
        gradient
    }
}
