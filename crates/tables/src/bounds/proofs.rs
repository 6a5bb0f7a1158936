//! What searches have found in one game.

use rustc_hash::FxHashMap;

use crate::model::placement::Placement;
use crate::sp::distance::Distance;

/// Whether the attacker wins a position, and how far off that is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Won(Distance),
    Held,
}

impl Verdict {
    pub fn of(distance: Option<Distance>) -> Self {
        distance.map_or(Self::Held, Self::Won)
    }

    pub fn distance(self) -> Option<Distance> {
        match self {
            Self::Won(distance) => Some(distance),
            Self::Held => None,
        }
    }
}

/// A [`Verdict`] as a search needs it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Proved {
    /// The plies until play reaches a win that is known in another way.
    Won(u16),
    Held,
}

/// The most quiet moves that a proof may have in one line.
pub const MOST_QUIET: usize = 7;

/// What a search remembers of a position that it has met.
#[derive(Clone, Copy, Default)]
pub struct Visit {
    /// What was known of it without a search.
    pub known: Option<Proved>,
    /// For each side as the prover and each number of quiet moves, one more than the most forcing
    /// moves with which a proof has failed.
    pub failed: [[u8; MOST_QUIET + 1]; 2],
}

/// Proofs stay true however the bounds improve. Visits hold only until then.
#[derive(Default)]
pub struct Proofs {
    pub proved: FxHashMap<Placement, Proved>,
    pub visits: FxHashMap<Placement, Visit>,
    /// The number of works that had been carried out when the visits were made.
    pub works: usize,
}

impl Proofs {
    /// Frees the visits' memory. Searches then repeat some work.
    pub fn forget_visits(&mut self) {
        self.visits = FxHashMap::default();
    }
}
