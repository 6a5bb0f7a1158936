//! The kinds of table that are kept of a slice.

use crate::model::horizon::{Bound, Followed};

/// Tells apart the solutions of one slice, each kind of which has its own folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum TableKind {
    /// Exact depths to mate.
    Depths,
    /// Only who wins.
    Results,
    /// Results that are only as sound as the Syzygy files with this fingerprint.
    ResultsBy(u32),
    /// A bound on the results, which follows only these promotions.
    Bound(Bound, Followed),
}

impl TableKind {
    /// The name of the folder, which files repeat so that none is read as another kind.
    pub fn name(self, game: &str) -> String {
        match self {
            Self::Depths => game.to_owned(),
            Self::Results => format!("{game}-results"),
            Self::ResultsBy(fingerprint) => format!("{game}-results-{fingerprint:08x}"),
            Self::Bound(Bound::Lower, followed) => format!("{game}-lower-{followed}"),
            Self::Bound(Bound::Upper, followed) => format!("{game}-upper-{followed}"),
        }
    }

    /// The inverse of [`name`](Self::name).
    pub fn named(name: &str, game: &str) -> Option<Self> {
        let hex = name.rsplit('-').next()?;
        let by_files = u32::from_str_radix(hex, 16).ok().map(Self::ResultsBy);
        let bounds = Followed::from_hex(hex).map(|it| Bound::BOTH.map(|to| Self::Bound(to, it)));
        let plain = [Self::Depths, Self::Results].into_iter();
        let mut table_kinds = plain.chain(by_files).chain(bounds.into_iter().flatten());
        table_kinds.find(|table_kind| table_kind.name(game) == name)
    }
}
