//! The results of a [stand-in](crate::model::horizon) slice, in which a pawn has just promoted.
//!
//! The side that did not promote is to move. If that is the side for whom the bound proves, only a
//! capture of the pawn can help him. If it is the other, the doubt is in his favour anyway.
//!
//! ```text
//!                       the lower bound has a win           the upper bound has a win
//!   attacker to move    if taking the pawn wins             always
//!   defender to move    never                               unless taking the pawn holds
//! ```

use rayon::prelude::*;

use super::exit_buffer::{ExitValue, Sink};
use super::gather::{Gather, GatherBlock};
use super::legality::legal_positions;
use super::problem::{Members, Problem};
use super::row::{Row, word_mut};
use crate::index::chunk::Chunk;
use crate::index::lanes::dispatch;
use crate::index::layout::{Address, INNER};
use crate::index::part::Part;
use crate::model::depth::NEVER;
use crate::model::error::Fallible;
use crate::model::exit::Exit;
use crate::model::horizon::Bound;
use crate::model::man::Side;
use crate::model::square::{Square, bit, squares_of};
use crate::storage::spool::{Kept, Spool};

/// Marks the slots of the captures that give the capturer what he wants.
struct DecisiveSlots {
    capturer: Side,
    slots: Vec<Row>,
}

impl Sink for DecisiveSlots {
    fn put(&mut self, values: &[ExitValue]) {
        for &(event, depth) in values {
            if (depth == NEVER) == (self.capturer == Side::Defender) {
                *word_mut(&mut self.slots, event.word()) |= event.bits();
            }
        }
    }

    fn put_holding(&mut self, row: Square, holding: &Row) {
        self.slots[usize::from(row)].add(holding);
    }
}

/// One stand-in slice, whose layout is full.
struct StandIn<'a> {
    problem: &'a Problem<'a>,
    bound: Bound,
    /// The side to move.
    turn: Side,
    /// Where the pawn stands.
    square: Square,
    /// The captures of the pawn, if they count.
    captures: Vec<(&'a Exit, Gather<'a>)>,
    members: Vec<(Side, Address)>,
}

impl Problem<'_> {
    /// A chunk for each block of the stand-in whose pawn has this place.
    pub fn stand_in(&self, pawn: usize, bound: Bound) -> Fallible<Vec<Kept>> {
        let layout = &*self.layout;
        let turn = layout.slice[pawn].side().other();
        let exits = self.source.exits(&layout.slice);

        let mut captures = Vec::new();
        for exit in exits.regular.iter().filter(|_| turn == bound.prover()) {
            let view = self.source.view_behind(exit)?;
            captures
                .push((exit, Gather::new(layout, exit, view, self.detail.cap(turn), Part::WHOLE)));
        }
        let square = layout.slice[pawn].square();
        let members = self.member_addresses();
        let stand_in = StandIn { problem: self, bound, turn, square, captures, members };

        let spool = Spool::new(&self.memory.folder);
        let room_per_block = self.memory.room_to_keep() / layout.blocks.len() as u64;
        let blocks = (0..layout.blocks.len()).into_par_iter();
        blocks.map(|block| spool.keep(stand_in.block(block)?, room_per_block)).collect()
    }
}

impl StandIn<'_> {
    fn block(&self, block: usize) -> Fallible<Chunk> {
        let layout = &*self.problem.layout;
        if (self.bound, self.turn) == (Bound::Lower, Side::Defender) && self.members.is_empty() {
            return Ok(Chunk::default());
        }
        let legal = legal_positions(layout, block, self.turn);

        // A decisive capture takes a position out of doubt.
        let mut won = vec![Row::EMPTY; layout.rows()];
        for (exit, gather) in &self.captures {
            self.add_captures(block, exit.mover, gather, &mut won)?;
        }
        let in_doubt = if self.bound == Bound::Upper { !0 } else { 0 };
        for (won, legal) in won.iter_mut().zip(&legal) {
            won.0 = std::array::from_fn(|column| legal.0[column] & (won.0[column] ^ in_doubt));
        }

        for (_, at) in self.members.iter().filter(|(_, at)| at.block == block) {
            let word = word_mut(&mut won, at.word);
            *word &= !bit(at.bit);
            if matches!(self.problem.members, Members::Won { .. }) {
                *word |= bit(at.bit);
            }
        }
        self.problem.encode_results(self.turn, &legal, &won)
    }

    /// Adds to `found` the indices of a block, legal or not, from which the man on `axis` takes the
    /// pawn decisively.
    fn add_captures(
        &self,
        block: usize,
        axis: usize,
        gather: &Gather<'_>,
        found: &mut [Row],
    ) -> Fallible<()> {
        let layout = &*self.problem.layout;
        let geometry = layout.geometry;
        let to = self.square;
        let kind = layout.slice[axis].kind();
        let Some(still) = layout.occupied(block) else { return Ok(()) };
        let origins = |occupied| geometry.attacks(self.turn, kind, to, occupied);

        // An outer man's slots are in another block.
        let mut squares = layout.blocks[block];
        let outer_square = std::mem::replace(&mut squares[axis], to);
        if axis >= INNER && origins(still) & bit(outer_square) == 0 {
            return Ok(());
        }
        let Some(home) = layout.home(&squares) else { return Ok(()) };
        debug_assert_eq!(home.symmetry, 0);
        let slots = self.decisive_slots(home.block as usize, gather)?;

        // Take the capturer back from each slot, along a line that no other man blocks.
        for row in squares_of(layout.free(2, still)) {
            let origins = origins(still | layout.occupies(2, row));
            let found = &mut found[usize::from(row)];
            let slots = &slots[usize::from(if axis == 2 { to } else { row })];
            match axis {
                0 => {
                    for column in squares_of(layout.free(1, 0)).filter(|&it| slots[it] != 0) {
                        let hidden = geometry.shadows(to)[usize::from(column)];
                        found[column] |= origins & !if layout.mobile > 1 { hidden } else { 0 };
                    }
                }
                1 => {
                    for column in squares_of(origins) {
                        found[column] |= slots[to] & !geometry.between(to, column);
                    }
                }
                _ => {
                    let from = if axis == 2 { row } else { outer_square };
                    let path = geometry.between(to, from);
                    let columns = if origins & bit(from) == 0 { 0 } else { layout.free(1, path) };
                    squares_of(columns).for_each(|column| found[column] |= slots[column] & !path);
                }
            }
        }
        Ok(())
    }

    fn decisive_slots(&self, block: usize, gather: &Gather<'_>) -> Fallible<Vec<Row>> {
        let slots = vec![Row::EMPTY; self.problem.layout.rows()];
        let mut sink = DecisiveSlots { capturer: self.turn, slots };
        self.problem.in_block(|scratch| {
            let buffer = &mut scratch.buffer;
            dispatch(self.problem.portable, GatherBlock { gather, block, buffer, sink: &mut sink })
        })?;
        Ok(sink.slots)
    }
}
