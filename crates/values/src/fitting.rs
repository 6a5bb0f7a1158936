//! The fits that the settings call for, wherever the rows may lie.

use assay_core::Progress;
use assay_force::SAVED_FIT;
use assay_notation::VariantName;
use serde::{Deserialize, Serialize};

use crate::calibration::Predictions;
use crate::record::Tallies;
use crate::results::POOLED;
use crate::{Calibration, Fit, Model, Settings, Snapshot, Tally, Unfit, Unfitted, VariantFit};

/// Some of the rows of one variant and snapshot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Selection {
    pub variant: VariantName,
    pub snapshot: Snapshot,
    pub part: Part,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Part {
    /// The games that reach this many of the sweep's rating floors.
    Floors(usize),
    /// The games that calibration fits.
    Training,
    /// The games that it predicts.
    HeldOut,
}

/// Rows, in this process or in others.
pub(crate) trait Evidence {
    type Error;

    fn model(&self, rows: Selection) -> Result<Result<Model, Unfit>, Self::Error>;

    fn predict(&self, rows: Selection, coefficients: &[f64]) -> Result<Predictions, Self::Error>;
}

/// Fits each variant and snapshot, with the sweep and calibration if the settings ask.
pub(crate) fn fit<E: Evidence>(
    evidence: &E,
    settings: &Settings,
    tallies: &Tallies,
    progress: &Progress,
) -> Result<Vec<VariantFit>, E::Error> {
    let mut groups = Tallies::new();
    for (&variant, tally) in tallies {
        groups.entry(settings.group(variant)).or_default().add(tally);
    }
    let fit = |(variant, tally)| fit_group(evidence, settings, variant, tally, progress);
    groups.into_iter().map(fit).collect()
}

fn fit_group<E: Evidence>(
    evidence: &E,
    settings: &Settings,
    variant: VariantName,
    tally: Tally,
    progress: &Progress,
) -> Result<VariantFit, E::Error> {
    let mut result = VariantFit {
        version: SAVED_FIT.version,
        variant: if settings.pool { POOLED } else { variant.key() }.to_owned(),
        tally,
        standard_errors: settings.standard_errors(),
        fits: Vec::new(),
        sweep: Vec::new(),
        unfitted: Vec::new(),
        settings: settings.clone(),
    };
    let task = format!("Fitting {}", result.variant);
    let total = settings.snapshots.len() as u64;
    for (done, &snapshot) in (0..).zip(&settings.snapshots) {
        progress.step(&task, done, Some(total));
        let floors = [None].into_iter().chain(settings.sweep.iter().copied().map(Some));
        for (reached, min_elo) in floors.enumerate() {
            let rows = Selection { variant, snapshot, part: Part::Floors(reached) };
            match evidence.model(rows)? {
                Ok(model) if min_elo.is_some() => {
                    result.sweep.push(Fit { min_elo, ..Fit::new(snapshot, &model) });
                }
                Ok(model) => {
                    let calibration = settings.calibrate.then(|| calibrate(evidence, rows));
                    let calibration = calibration.transpose()?.flatten();
                    result.fits.push(Fit { calibration, ..Fit::new(snapshot, &model) });
                }
                Err(unfit) => {
                    let explanation = unfit.to_string();
                    result.unfitted.push(Unfitted { snapshot, min_elo, explanation });
                    if min_elo.is_none() {
                        break;
                    }
                }
            }
        }
    }
    progress.step(&task, total, Some(total));
    Ok(result)
}

fn calibrate<E: Evidence>(evidence: &E, rows: Selection) -> Result<Option<Calibration>, E::Error> {
    let Ok(model) = evidence.model(Selection { part: Part::Training, ..rows })? else {
        return Ok(None);
    };
    let held_out = Selection { part: Part::HeldOut, ..rows };
    Ok(evidence.predict(held_out, &model.coefficients)?.calibration())
}
