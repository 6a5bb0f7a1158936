//! How much is worked out for each slice, and which slices Syzygy files stand in for.

use std::sync::Arc;

use super::syzygy::Syzygy;
use crate::model::depth::Detail;
use crate::model::horizon::Horizon;
use crate::model::limits::{MAX_MEN, MOST_PROBED};
use crate::model::slice::Slice;
use crate::storage::table_kind::TableKind;

/// What a piece of work wants of the tables.
#[derive(Debug, Clone)]
pub struct Scope {
    /// Slices with more men are solved without depths.
    pub depth_men: usize,
    /// Gives the results behind the exits of slices without depths.
    pub syzygy: Option<Syzygy>,
    /// Whether the files are used for that. Without it they still name the kind of table.
    pub looks_up: bool,
    /// Whether a missing slice is built. If not, asking for it is `Error::NotCovered`.
    pub builds: bool,
    /// Makes the largest endings bounds, which follow only some promotions. It needs `syzygy` unset.
    pub horizon: Option<Arc<Horizon>>,
}

impl Scope {
    /// Depths to mate throughout.
    pub const DEPTHS: &'static Self =
        &Self { depth_men: usize::MAX, syzygy: None, looks_up: false, builds: true, horizon: None };

    /// How much is worked out for slices of this many men.
    #[inline]
    pub fn detail(&self, men: usize) -> Detail {
        if men <= self.depth_men { Detail::Depths } else { Detail::Results }
    }

    /// The kind of table that holds a slice.
    #[inline]
    pub fn table_kind(&self, slice: &Slice) -> TableKind {
        if let Some(horizon) = self.horizon.as_ref().filter(|it| it.men == slice.len())
            && let Some(followed) = horizon.followed(&slice.material())
        {
            return TableKind::Bound(horizon.bound, followed);
        }
        match (self.detail(slice.len()), &self.syzygy) {
            (Detail::Depths, _) => TableKind::Depths,
            (Detail::Results, None) => TableKind::Results,
            (Detail::Results, Some(syzygy)) => TableKind::ResultsBy(syzygy.fingerprint()),
        }
    }

    /// The files, unless the slice has depths.
    pub fn files(&self, slice: &Slice) -> Option<&Syzygy> {
        self.syzygy.as_ref().filter(|_| self.detail(slice.len()) == Detail::Results)
    }

    /// The same, if they hold the slice.
    pub fn files_for(&self, slice: &Slice) -> Option<&Syzygy> {
        self.files(slice).filter(|files| files.holds(slice))
    }

    /// The files in which to look up the exits of `parent`, if that is how it is solved.
    pub fn files_behind(&self, parent: &Slice) -> Option<&Syzygy> {
        let files = self.files(parent)?;
        if !self.looks_up || parent.mobile() > MOST_PROBED {
            return None;
        }
        // An ending without a file of its own is solved from our tables, if it is small enough.
        (parent.len() > MAX_MEN || files.has_ending(parent)).then_some(files)
    }

    /// The scope in which to build these slices. An ending without a file leads to thousands of
    /// slices, and solving all that is behind them is quicker than looking it up for each.
    pub fn for_building(&self, wanted: &[Slice]) -> Self {
        let lacks_file = |slice: &Slice| {
            !slice.is_hopeless() && self.files(slice).is_some_and(|files| !files.has_ending(slice))
        };
        let is_solvable = wanted.iter().all(|slice| slice.len() <= MAX_MEN);
        let looks_up = self.looks_up && !(is_solvable && wanted.iter().any(lacks_file));
        Self { looks_up, ..self.clone() }
    }
}
