//! What `assay zugs` and `assay compose` list.

use std::cmp::Reverse;

use assay_compose::{ComposeGame, Composition, Error, Study, Zug, ZugFinder};
use assay_notation::Notation;
use assay_tables::Material;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A kind of zugzwang.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ZugKind {
    /// Each side would get a better result by passing.
    Mutual,
    /// White wins, but sooner if Black has to move.
    B1,
    /// White wins only by handing over the move.
    Vital,
}

impl ZugKind {
    /// An ending's zugzwangs of this kind, one of each symmetry class.
    pub fn find<G: ComposeGame>(
        self,
        finder: &ZugFinder<'_>,
        material: &Material,
    ) -> Result<Vec<Zug>, Error> {
        match self {
            Self::Mutual => finder.mutual::<G>(material),
            Self::B1 => finder.b1::<G>(material),
            Self::Vital => finder.vital::<G>(material),
        }
    }
}

/// A zugzwang with its ending. It serialises as `assay zugs --kind` prints it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ListedZug {
    /// The ending. White has the men before the `v`.
    pub material: Material,
    /// The position and its twin.
    #[serde(flatten)]
    pub zug: Zug,
}

impl ListedZug {
    /// Keeps the `most` with the longest transits, then the longest mates, in that order.
    pub fn keep_longest(list: &mut Vec<Self>, most: usize) {
        list.sort_by_key(|Self { zug, .. }| {
            let transit = zug.tempo.as_ref().and_then(|tempo| tempo.transit.as_ref());
            Reverse((transit.map(Vec::len), zug.dtm.max(zug.twin_dtm)))
        });
        list.truncate(most);
    }
}

/// A composed study with its PGN. It serialises as `assay compose` prints it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ComposedStudy {
    /// Its rank, from 1.
    pub index: usize,
    /// The facts.
    #[serde(flatten)]
    pub study: Study,
    /// The solution with its tries.
    pub pgn: String,
}

impl ComposedStudy {
    /// The study of this rank.
    pub fn new<G: Notation>(index: usize, composition: &Composition<G>) -> Self {
        Self { index, study: composition.study.clone(), pgn: composition.game.to_string() }
    }
}
