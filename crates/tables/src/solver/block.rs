//! The sets that the solver keeps for one block, and the block's neighbours.
//!
//! ```text
//!              the defender's step                        the attacker's step
//!   reads      open and changed, here and next door       Targets, here and next door
//!   writes     DefenderState and Targets::losses          AttackerState
//! ```
//!
//! "Next door" are the blocks that a move of an outer man leads to. A step writes only to its own
//! block, and never to a set that it reads next door. So all blocks can take the same step at once,
//! in any order.

use super::row::{Row, WordSet};
use crate::index::layers::{Event, Layers};
use crate::index::layout::{INNER, Layout};
use crate::model::depth::Depth;
use crate::model::man::Side;
use crate::model::square::squares_of;

/// A move of an outer man, which leads to another block.
///
/// Mobile men move both ways alike, so it also serves for taking such a move back.
#[derive(Clone, Copy)]
pub struct OuterMove {
    pub block: usize,
    /// Maps the position after the move into that block. 0 is the identity.
    pub symmetry: u8,
    /// The squares passed over, on which no inner man may stand.
    pub path: u64,
}

/// What never changes about a block.
pub struct BlockInfo {
    pub block: usize,
    /// The squares of the outer and fixed men. `None` if two of them share a square, so that the
    /// block holds only slots.
    pub occupied: Option<u64>,
    /// For each side. Those onto another man's square are included, since they lead to slots.
    outer_moves: [Vec<OuterMove>; 2],
    /// Whether one of the defender's outer moves passes over a square.
    pub has_slides: bool,
}

impl BlockInfo {
    pub fn new(layout: &Layout, block: usize) -> Self {
        let mut info = Self {
            block,
            occupied: layout.occupied(block),
            outer_moves: Default::default(),
            has_slides: false,
        };
        let Some(occupied) = info.occupied else { return info };

        for axis in INNER..layout.mobile {
            let man = layout.slice[axis];
            let mut squares = layout.blocks[block];
            let from = squares[axis];
            for to in squares_of(layout.geometry.attacks(man.side(), man.kind(), from, occupied)) {
                squares[axis] = to;
                // There is no block in which the kings touch.
                let Some(home) = layout.home(&squares) else { continue };
                info.outer_moves[man.side() as usize].push(OuterMove {
                    block: home.block as usize,
                    symmetry: home.symmetry,
                    path: layout.geometry.between(from, to),
                });
            }
        }
        info.has_slides = info.outer_moves(Side::Defender).iter().any(|outer| outer.path != 0);
        info
    }

    #[inline(always)]
    pub fn outer_moves(&self, side: Side) -> &[OuterMove] {
        &self.outer_moves[side as usize]
    }
}

/// A block's positions with the attacker to move.
pub struct AttackerState<'m> {
    /// Where the defender can still escape to: the legal positions that are not won yet, and the
    /// slots of his legal captures that are not refuted yet. It only shrinks.
    pub open: &'m mut [Row],
    /// The words of `open` that the attacker's last step changed.
    pub changed: WordSet,
    /// The slots of the defender's captures that lose, by the depth behind them. Each leaves `open`
    /// along with the wins of that depth.
    pub defender_captures: Layers,
    /// The positions in which the attacker wins by moving a fixed man, by the depth behind that
    /// move. The win itself is one deeper.
    pub fixed_moves: Layers,
    /// The positions that were declared drawn, as words and bits. They stay open.
    pub drawn: Vec<(usize, u64)>,
    /// The wins so far, by depth, if they are wanted.
    pub wins: Option<Layers>,
}

/// A block's positions with the defender to move.
pub struct DefenderState<'m> {
    /// The legal positions that are not lost yet, and in which no move of a fixed man holds out.
    /// Each is lost as soon as it has no move into `open`.
    pub pending: &'m mut [Row],
    /// A superset of the words of `pending` that are not zero.
    pub pending_words: WordSet,
    /// The positions in which the defender can move a fixed man, but loses by every such move.
    /// They are listed by the greatest depth behind those moves, and join `pending` in that pass.
    pub held_back: Layers,
}

/// Where the attacker wants to move to in one block, by depth.
///
/// Captures by inner men are taken back within this block, and those by outer men from the blocks
/// next door. They are kept apart so that neither has to go through the other's slots.
#[derive(Default)]
pub struct Targets {
    /// The losses so far. In the end they are the block's part of the table.
    pub losses: Layers,
    /// The slots of winning captures by inner men.
    pub inner_captures: Layers,
    /// The slots of winning captures by outer men.
    pub outer_captures: Layers,
}

/// A block's [`Targets`] at one depth.
#[derive(Clone, Copy, Default)]
pub struct Frontier<'a> {
    pub losses: &'a [Event],
    pub inner_captures: &'a [Event],
    pub outer_captures: &'a [Event],
}

impl Targets {
    #[inline(always)]
    pub fn at(&self, depth: Depth) -> Frontier<'_> {
        Frontier {
            losses: self.losses.at(depth),
            inner_captures: self.inner_captures.at(depth),
            outer_captures: self.outer_captures.at(depth),
        }
    }
}

/// One more than the greatest depth of any target, or of any other seed of the attacker's steps.
pub fn end_of_targets(attacking: &[AttackerState<'_>], targets: &[Targets]) -> Depth {
    let own = attacking.iter().flat_map(|state| [&state.defender_captures, &state.fixed_moves]);
    let shared = targets.iter().flat_map(|t| [&t.losses, &t.inner_captures, &t.outer_captures]);
    own.chain(shared).map(Layers::end).max().unwrap_or(0)
}
