//! The attacker's step: every open position with a move into a new loss is won.
//!
//! It works backwards. The *frontier* is what the attacker can newly aim at: the losses of this
//! depth, and the slots of captures that lead to this depth. Each of his mobile men is taken back
//! one move from there, and the positions so [reached](super::reached) leave `open`.
//!
//! The step also applies two kinds of seed: it wins the positions in which a fixed man has a move
//! to this depth, and it closes the slots of the defender's captures that are now refuted.
//!
//! How a man is taken back depends on what his square is in the index:
//!
//! ```text
//!   first man     the bit       shifts within a word
//!   second man    the column    a word goes to other columns   \  or, for a large frontier,
//!   third man     the row       a word goes to other rows      /  a sweep of the whole block
//!   outer men     the block     words come from other blocks
//! ```

use super::block::{AttackerState, BlockInfo, Frontier, OuterMove};
use super::row::{DIAGONAL, Row, WordSet, quads_of, word_mut};
use super::scratch::Scratch;
use super::sweep::Sweep;
use crate::index::lanes::{Kernel, Lanes, spread};
use crate::index::layers::Event;
use crate::index::layout::{BLOCK_WORDS, INNER, Layout, row_and_column, word_at};
use crate::model::depth::Depth;
use crate::model::man::Side;
use crate::model::square::{bit, squares_of};

/// From this many words of frontier on, sweeping the whole block beats following each word's moves.
const SWEEP_SLIDER: usize = 260;
/// The same for a king or knight, who has fewer moves to follow.
const SWEEP_STEPPER: usize = 700;

/// Turns the losses at `depth` into the wins at `depth + 1`, in one block.
pub struct AttackerStep<'a, 'm, F> {
    pub layout: &'a Layout,
    pub info: &'a BlockInfo,
    /// Gives any block's targets at `depth`.
    pub frontier: F,
    pub depth: Depth,
    pub state: &'a mut AttackerState<'m>,
    pub scratch: &'a mut Scratch,
}

impl<'t, F: Fn(usize) -> Frontier<'t>> Kernel for AttackerStep<'_, '_, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        debug_assert_eq!(self.scratch.reached.touched, 0, "an earlier step left positions behind");

        // The defender has seen the last step's changes. Most blocks have none to clear.
        if self.state.changed.rows != 0 {
            self.state.changed = WordSet::EMPTY;
        }

        // A block of slots alone has no positions to win.
        if let Some(still) = self.info.occupied {
            // 1. Collect the positions with a move into a loss at this depth, here or behind an
            // exit. Illegal ones are among them, but those are not open.
            self.scratch.reached.add_all(self.state.fixed_moves.at(self.depth));
            self.state.fixed_moves.release(self.depth);
            self.retract_outer_men::<L>();
            self.retract_inner_men::<L>(still);
            if self.layout.has_like_pair() {
                self.scratch.reached.add_exchanged::<L>();
            }

            // 2. A drawn member of SP is not won, whatever its moves.
            for &(word, bits) in &self.state.drawn {
                *word_mut(&mut self.scratch.reached.rows, word) &= !bits;
            }

            // 3. Those that were still open are the new wins.
            self.close_reached::<L>(still);
        }

        // 4. The wins at `depth + 1` have just closed, so the slots of the defender's captures that
        // lead to such a win close too.
        for event in self.state.defender_captures.at(self.depth + 1) {
            *word_mut(self.state.open, event.word()) &= !event.bits();
            self.state.changed.add_word(event.word());
        }
        self.state.defender_captures.release(self.depth + 1);
    }
}

impl<'t, F: Fn(usize) -> Frontier<'t>> AttackerStep<'_, '_, F> {
    /// Reads the frontier of each block to which an outer man can move.
    #[inline(always)]
    fn retract_outer_men<L: Lanes>(&mut self) {
        let moves = self.info.outer_moves(Side::Attacker);

        // With six men these lie outside the caches, so the start of each is asked for before any
        // is read. A cache line holds six events.
        for outer in moves {
            let events = (self.frontier)(outer.block).losses;
            events.iter().step_by(6).take(4).for_each(|event| L::prefetch(event));
        }

        for outer in moves {
            let Frontier { losses, outer_captures, .. } = (self.frontier)(outer.block);
            self.retract_outer_move(outer, losses);
            self.retract_outer_move(outer, outer_captures);
        }
    }

    /// Adds the positions from which one move of an outer man leads to `events`.
    #[inline(always)]
    fn retract_outer_move(&mut self, outer: &OuterMove, events: &[Event]) {
        // The inner men stay where they are, so as a rule the words and bits do too.
        let reached = &mut self.scratch.reached;
        if outer.symmetry == 0 && outer.path == 0 {
            return reached.add_all(events);
        }
        if outer.symmetry == 0 {
            return reached.add_passing(events, outer.path);
        }

        // The other block is kept as a mirror image, so all three inner men are mapped back.
        let geometry = self.layout.geometry;
        let back = geometry.symmetry(geometry.symmetry(outer.symmetry).inverse);
        let mut touched = 0;
        for event in events {
            let (row, column) = row_and_column(event.word());
            let row = back.square(row);
            let column = back.square(column);
            if (bit(row) | bit(column)) & outer.path == 0 {
                reached.add(word_at(row, column), back.set(event.bits()) & !outer.path);
                touched |= bit(row);
            }
        }
        reached.touched |= touched;
    }

    /// Takes the attacker's inner men back from this block's own frontier. `still` holds the
    /// squares of the outer and fixed men.
    #[inline(always)]
    fn retract_inner_men<L: Lanes>(&mut self, still: u64) {
        let Frontier { losses, inner_captures, .. } = (self.frontier)(self.info.block);
        let frontier = [losses, inner_captures];
        let size = losses.len() + inner_captures.len();
        if size == 0 {
            return;
        }

        for axis in 0..self.layout.mobile.min(INNER) {
            let man = self.layout.slice[axis];
            if man.side() != Side::Attacker {
                continue;
            }

            let movement = self.layout.geometry.movement(man.kind());
            let is_large = size >= if movement.slides { SWEEP_SLIDER } else { SWEEP_STEPPER };
            if axis > 0 && is_large && self.layout.mobile >= INNER {
                let Scratch { reached, strips, .. } = &mut *self.scratch;
                let sweep = Sweep { movement, still, along_rows: axis == 1 };
                sweep.run::<L>(frontier, strips, reached);
                continue;
            }

            for events in frontier {
                match axis {
                    0 => self.retract_within_words::<L>(events, still),
                    1 => self.retract_between_words::<1>(events, still),
                    _ => self.retract_between_words::<2>(events, still),
                }
            }
        }
    }

    /// Takes the first man back. A word is a set of his squares, so this is the usual generation
    /// of moves on bitboards, for four words at once.
    #[inline(always)]
    fn retract_within_words<L: Lanes>(&mut self, events: &[Event], still: u64) {
        let layout = self.layout;
        let reached = &mut self.scratch.reached;
        let movement = layout.geometry.movement(layout.slice[0].kind());
        for four in events.chunks(4) {
            let mut targets = [0; 4];
            let mut empty = [0; 4];
            for (lane, event) in four.iter().enumerate() {
                let (row, column) = row_and_column(event.word());
                targets[lane] = event.bits();
                empty[lane] = !(still | layout.occupies(2, row) | layout.occupies(1, column));
                reached.touched |= bit(row);
            }

            let origins = spread(movement, L::from_words(targets), L::from_words(empty)).words();
            for (event, origins) in four.iter().zip(origins) {
                reached.add(event.word(), origins);
            }
        }
    }

    /// Takes the second man back (`AXIS` 1) or the third (2). Each square that he may have come
    /// from is another word, which gets the same bits, less those with the first man in his way.
    #[inline(always)]
    fn retract_between_words<const AXIS: usize>(&mut self, events: &[Event], still: u64) {
        let layout = self.layout;
        let geometry = layout.geometry;
        let reached = &mut self.scratch.reached;
        let kind = layout.slice[AXIS].kind();
        let slides = geometry.movement(kind).slides;
        for event in events {
            let (row, column) = row_and_column(event.word());
            let to = if AXIS == 1 { column } else { row };
            let other_man = if AXIS == 1 { layout.occupies(2, row) } else { bit(column) };
            let origins = geometry.attacks(Side::Attacker, kind, to, still | other_man);

            reached.touched |= if AXIS == 1 { bit(row) } else { origins };
            for from in squares_of(origins) {
                let word = if AXIS == 1 { word_at(row, from) } else { word_at(from, column) };
                let path = if slides { geometry.between(to, from) } else { 0 };
                reached.add(word, event.bits() & !path);
            }
        }
    }

    /// Takes the positions that were reached out of `open`, and leaves `reached` all zero.
    ///
    /// Indices at which two men share a square were reached too. They are masked out here, since
    /// in `open` such an index is the slot of a capture by the defender.
    #[inline(always)]
    fn close_reached<L: Lanes>(&mut self, still: u64) {
        let layout = self.layout;
        let state = &mut *self.state;
        let Scratch { reached, events, .. } = &mut *self.scratch;
        let has_second_man = L::splat(if layout.mobile > 1 { !0 } else { 0 });

        // Find the columns of each row that have anything, and ask memory for them early.
        let mut nonzero = Row::EMPTY;
        for row in squares_of(reached.touched & layout.free(2, still)) {
            nonzero[row] = reached.rows[usize::from(row & 63)].nonzero::<L>();
            state.open[usize::from(row)].prefetch::<L>(nonzero[row]);
        }

        let mut found = 0;
        for row in squares_of(std::mem::take(&mut reached.touched)) {
            let reached = &mut reached.rows[usize::from(row & 63)];
            if nonzero[row] != 0 {
                let occupied = still | layout.occupies(2, row);
                let free_bits = L::splat(layout.free(0, occupied));
                let free_columns = layout.free(1, occupied);
                let open = &mut state.open[usize::from(row)];

                let mut changed = 0;
                for quad in quads_of(nonzero[row]) {
                    let on_second_man = DIAGONAL.quad::<L>(quad) & has_second_man;
                    let real = free_bits.without(on_second_man) & L::select(free_columns >> quad);
                    let before = open.quad::<L>(quad);
                    let won = reached.quad::<L>(quad) & before & real;
                    open.set_quad(quad, before.without(won));
                    reached.set_quad(quad, won);
                    changed |= won.nonzero() << quad;
                }
                state.changed.add(row, changed);

                if state.wins.is_some() {
                    for column in squares_of(changed) {
                        // The remainder changes nothing, but spares a check of the bounds.
                        events[found % BLOCK_WORDS] =
                            Event::new(word_at(row, column), reached[column]);
                        found += 1;
                    }
                }
            }
            *reached = Row::EMPTY;
        }

        if let Some(wins) = &mut state.wins {
            wins.push(self.depth + 1, &events[..found]);
        }
    }
}
