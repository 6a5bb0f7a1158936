//! Blocks between which the attacker moves.
//!
//! His step reads only the targets of the block's own group. So a large slice can be taken a group
//! at a time, with the targets of just that group in memory.

use shakmaty::Role;

use crate::index::layout::Layout;
use crate::model::man::Side;
use crate::model::square::{Square, squares_of};

/// Slices with more blocks are taken a group at a time where that is possible.
pub const GROUPED_BLOCKS: usize = 1000;

/// For each block, a number that no move of the attacker's changes: where the defender's king is, up
/// to symmetry.
pub fn groups(layout: &Layout) -> Vec<Square> {
    let men = &layout.slice;
    let mut places = layout.still_men();
    let king = places.find(|&at| men[at].side() == Side::Defender && men[at].role() == Role::King);
    let Some(king) = king else { return vec![0; layout.blocks.len()] };

    let stabiliser = men.stabiliser(layout.geometry).into();
    let lowest_image = |square| {
        let images = squares_of(stabiliser).map(|s| layout.geometry.symmetry(s).square(square));
        images.min().unwrap_or(square)
    };
    layout.blocks.iter().map(|squares| lowest_image(squares[king])).collect()
}
