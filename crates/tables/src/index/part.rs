//! The positions of a slice that have one man on certain squares.
//!
//! A promotion leads only to positions with the new piece on the promotion square. That is a 64th
//! of its ending, or an eighth of what is stored of one without pawns.

use super::layout::{INNER, Layout, word_at};
use crate::model::exit::{Exit, Exits};
use crate::model::geometry::Geometry;
use crate::model::man::Side;
use crate::model::slice::Slice;
use crate::model::square::{bit, squares_of};

/// A part of a slice in its stored orientation. It has all of the slice's symmetries.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Part {
    /// The man's place, which is that of a mobile one.
    pub place: usize,
    pub squares: u64,
}

impl Part {
    pub const WHOLE: Self = Self { place: 0, squares: !0 };

    /// The part of its child that has to be worked out for an exit.
    ///
    /// It is less than the whole only behind the defender's promotions. There the attacker is to
    /// move, so the depths must be derived, and the new piece stays where it is.
    pub fn behind(geometry: &Geometry, exit: &Exit) -> Self {
        let mut places = 0..exit.child.mobile();
        let place = places.find(|&place| exit.sources[place] == exit.mover);
        let Some((place, to)) = place.zip(exit.to) else { return Self::WHOLE };
        if exit.side == Side::Attacker || exit.promotion.is_none() {
            return Self::WHOLE;
        }

        // Leaving out squares of the first man spares no words, so one part serves every file.
        let squares = if place == 0 { geometry.pawn(exit.side).promotions } else { bit(to) };
        let (stored, symmetry) = exit.child.canonical(geometry);
        let squares = geometry.symmetry(symmetry).set(squares);
        let images = squares_of(stored.stabiliser(geometry).into());
        Self { place, squares: images.fold(0, |set, s| set | geometry.symmetry(s).set(squares)) }
    }

    /// The indices along an inner axis that belong to it.
    #[inline(always)]
    pub fn along(self, axis: usize) -> u64 {
        if axis == self.place { self.squares } else { !0 }
    }

    /// Whether a block has any of its positions.
    pub fn meets(self, layout: &Layout, block: usize) -> bool {
        self.place < INNER || self.squares & bit(layout.blocks[block][self.place]) != 0
    }

    /// The words that have any of its positions, in a block that it [meets](Self::meets).
    pub fn words(self, layout: &Layout) -> impl Iterator<Item = usize> + use<> {
        let rows = squares_of(self.along(2) & layout.free(2, 0));
        let columns = self.along(1) & layout.free(1, 0);
        rows.flat_map(move |row| squares_of(columns).map(move |column| word_at(row, column)))
    }
}

/// The slices that these exits lead to, each with who is then to move and the part that is needed.
pub fn parts_behind(
    geometry: &Geometry,
    exits: &Exits,
) -> impl Iterator<Item = (Slice, Side, Part)> {
    let regular = exits.regular.iter();
    let regular = regular.map(|exit| (exit.child, exit.side.other(), Part::behind(geometry, exit)));
    regular.chain(exits.irregular_children().map(|(child, turn)| (child, turn, Part::WHOLE)))
}
