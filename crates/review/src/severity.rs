//! How bad a move is.

use std::fmt;

use assay_engine::Score;
use serde::Serialize;
use ts_rs::TS;

use crate::scale::Scale;

/// A side with so many centipawns on the [`Scale`] is still winning easily, and next to surely.
const EASY_WIN: f64 = 700.0;
const SURE_WIN: f64 = 1000.0;

/// How much a move costs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "MistakeSeverity")]
#[non_exhaustive]
pub enum Severity {
    /// At least 5% of a point.
    Inaccuracy,
    /// At least 10%.
    Mistake,
    /// At least 15%, or a change in the result by the tables.
    Blunder,
}

impl Severity {
    /// From the mildest.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The severity of a move that scores `played`, where another scores `best`, both for the mover.
    pub(crate) fn of(best: Score, played: Score, scale: Scale) -> Option<Self> {
        // The expected score hardly moves when a won game stays won, yet a mate should be seen.
        let by_lead = |lead: f64| match lead {
            SURE_WIN.. => Self::Inaccuracy,
            EASY_WIN.. => Self::Mistake,
            _ => Self::Blunder,
        };
        match (best, played) {
            (Score::Mate(1..), Score::Centipawns(_)) => Some(by_lead(scale.lead(played))),
            (Score::Centipawns(_), Score::Mate(..=0)) => Some(by_lead(-scale.lead(best))),
            _ => Self::of_loss(scale.loss(best, played)),
        }
    }

    fn of_loss(loss: f64) -> Option<Self> {
        match loss {
            0.15.. => Some(Self::Blunder),
            0.10.. => Some(Self::Mistake),
            0.05.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }

    /// `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// The mark's number in PGN.
    pub(crate) fn nag(self) -> u8 {
        [6, 2, 4][self as usize]
    }

    /// Its name for several, such as `inaccuracies`.
    pub fn plural(self) -> &'static str {
        ["inaccuracies", "mistakes", "blunders"][self as usize]
    }
}

/// Its name with a capital.
impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Inaccuracy", "Mistake", "Blunder"][*self as usize])
    }
}
