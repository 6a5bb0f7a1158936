//! How far off a win is, in tables with or without depths.

use crate::model::depth::{Depth, Detail, plies};
use crate::model::error::Fallible;
use crate::model::geometry::Geometry;
use crate::model::man::{Kind, Side};
use crate::model::placement::Placement;
use crate::model::slice::Slice;
use crate::provider::lookup::Lookup;
use crate::sp::wins::Win;

/// How far off a win is. The winner can always lower it, and the loser can never raise it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    source: Source,
    /// With depths it is all zero.
    stage: Stage,
    /// To mate, or without depths to the end of the stage. `None` if only Syzygy files know.
    plies: Option<u16>,
}

/// How a win is known, from the nearest kind to the furthest. The play of each leads only into its
/// own kind and those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Table,
    /// A search has proved it, down to wins in tables.
    Search,
    /// It is owed to positions that were declared won.
    Gain,
    /// A search has proved it in Chess(SP).
    SearchInSp,
}

/// What falls whenever play leaves a slice, the weightiest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stage {
    men: usize,
    pawns: usize,
    /// The way that the pawns have left to go, counted from the middle of the board.
    pawn_steps_left: i32,
    /// The kings and rooks that have one.
    castling_rights: usize,
}

impl Stage {
    const END: Self = Self { men: 0, pawns: 0, pawn_steps_left: 0, castling_rights: 0 };

    fn of(geometry: &Geometry, slice: &Slice) -> Self {
        let mut stage = Self { men: slice.len(), ..Self::END };
        for man in slice.fixed() {
            if matches!(man.kind(), Kind::CastlingKing | Kind::CastlingRook) {
                stage.castling_rights += 1;
            } else {
                let (_, height) = geometry.points[usize::from(man.square())];
                stage.pawns += 1;
                stage.pawn_steps_left +=
                    if man.side() == Side::Attacker { -height } else { height };
            }
        }
        stage
    }
}

impl Distance {
    /// Of checkmate, and of a position that is declared won.
    pub(crate) const OVER: Self = Self { source: Source::Table, stage: Stage::END, plies: Some(0) };

    /// Of a win whose proof by search goes on for at most this many plies.
    pub(crate) fn of_proof(source: Source, plies: u16) -> Self {
        Self { source, stage: Stage::END, plies: Some(plies) }
    }

    /// The plies that are left of a proof by search, or 0 if the win is not known from `source`.
    pub(crate) fn plies_from(self, source: Source) -> u16 {
        self.plies.filter(|_| self.source == source).unwrap_or(0)
    }

    /// Of a position in which the winner has a capture that leaves him this distance.
    pub(crate) fn before_capture(self, geometry: &Geometry, at: &Placement) -> Self {
        Self { stage: Stage::of(geometry, &at.slice()), plies: Some(1), ..self }
    }

    /// Of a position with this depth in its slice, unless it is not won.
    pub(crate) fn new(lookup: &Lookup<'_>, at: &Placement, depth: Depth) -> Fallible<Option<Self>> {
        let Some(plies) = plies(depth, at.turn) else { return Ok(None) };
        if plies == 0 || lookup.scope.detail(at.men.len()) == Detail::Depths {
            return Ok(Some(Self { source: Source::Table, stage: Stage::END, plies: Some(plies) }));
        }
        let slice = at.slice();
        let stage = Stage::of(lookup.cache.geometry, &slice);
        Ok(Some(Self {
            source: Source::Table,
            stage,
            plies: lookup.only_in_files(&slice)?.is_none().then_some(plies),
        }))
    }

    /// Of a position that is won in a game with declared wins.
    pub(crate) fn of_win(lookup: &Lookup<'_>, at: &Placement, win: Win) -> Fallible<Option<Self>> {
        match win {
            Win::Member => Ok(Some(Self::OVER)),
            Win::Stored(depth) => Self::new(lookup, at, depth),
            Win::Gained(depth) => {
                let stage = Stage::of(lookup.cache.geometry, &at.slice());
                Ok(Some(Self { source: Source::Gain, stage, plies: plies(depth, at.turn) }))
            }
        }
    }

    /// Plies to mate, where depths were worked out.
    pub fn dtm(self) -> Option<u16> {
        self.plies.filter(|_| self.source == Source::Table && self.stage == Stage::END)
    }

    /// False if only Syzygy files know of the win, so that nothing shows the way on.
    pub fn leads_on(self) -> bool {
        self.plies.is_some()
    }
}
