//! Fitting the chances of a win and of a loss to the scores that searches have given.

use assay_engine::model::WinChances;

use super::samples::Sample;

/// With fewer scored positions the curve would be mostly chance.
const LEAST_SAMPLES: usize = 10_000;
const MOST_SAMPLES: usize = 200_000;
/// Where the search for the curve begins.
const FIRST_GUESS: WinChances = WinChances { midpoint: [200; 2], spread: [100; 2] };
/// No result counts as less likely than this.
const LEAST_CHANCE: f32 = 1e-6;

/// The curve under which the games' results are likeliest, if enough positions have a score.
pub(super) fn fit(samples: &[Sample]) -> Option<WinChances> {
    let scored =
        samples.iter().filter_map(|it| Some([it.score()?, it.features.phase(), it.result]));
    let scored: Vec<_> = scored.take(MOST_SAMPLES).collect();
    (scored.len() >= LEAST_SAMPLES).then(|| likeliest(&scored))
}

/// Each point has a score, a phase and a result. One number at a time takes ever smaller steps.
fn likeliest(points: &[[f32; 3]]) -> WinChances {
    let mut best = (surprise(FIRST_GUESS, points), FIRST_GUESS);
    for step in [32, 16, 8, 4, 2, 1] {
        loop {
            let before = best.1;
            for (place, change) in (0..4).flat_map(|place| [(place, step), (place, -step)]) {
                let mut tried = best.1;
                let numbers = if place < 2 { &mut tried.midpoint } else { &mut tried.spread };
                numbers[place % 2] += change;

                let surprise = tried.is_valid().then(|| surprise(tried, points));
                if let Some(less) = surprise.filter(|&surprise| surprise < best.0) {
                    best = (less, tried);
                }
            }
            if best.1 == before {
                break;
            }
        }
    }
    best.1
}

/// The negative logarithm of the likelihood.
fn surprise(curve: WinChances, points: &[[f32; 3]]) -> f64 {
    let chance = |&[score, phase, result]: &[f32; 3]| match curve.win_and_loss(score, phase) {
        [win, _] if result == 1.0 => win,
        [_, loss] if result == 0.0 => loss,
        [win, loss] => 1.0 - win - loss,
    };
    -points.iter().map(|point| f64::from(chance(point).max(LEAST_CHANCE).ln())).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_of_simulated_games_is_found_again() {
        let truth = WinChances { midpoint: [120, 260], spread: [140, 70] };
        let mut random = fastrand::Rng::with_seed(2);
        let game = |_| {
            let (score, phase, lot) = (1200.0 * random.f32() - 600.0, random.f32(), random.f32());
            let [win, loss] = truth.win_and_loss(score, phase);
            [
                score,
                phase,
                if lot < win {
                    1.0
                } else if lot < win + loss {
                    0.0
                } else {
                    0.5
                },
            ]
        };
        let found = likeliest(&(0..20_000).map(game).collect::<Vec<_>>());
        let [found, truth] = [found, truth].map(|it| [it.midpoint, it.spread].concat());
        assert!(found.iter().zip(&truth).all(|(a, b)| (a - b).abs() <= 12), "{found:?}");
    }
}
