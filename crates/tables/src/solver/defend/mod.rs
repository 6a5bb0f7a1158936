//! The defender's step: a pending position is lost once its last escape has closed.
//!
//! An *escape* is a move of one of his mobile men to an index that is still `open`. No count of
//! escapes is kept. Instead, the words in which one may just have closed are searched again, a row
//! at a time: all their pending positions start as candidates, each kind of move strikes out those
//! that it saves, and the rest are lost.
//!
//! A capture is such a move too, to its slot. The moves of fixed men are never
//! tried here: a position is not pending while one of them holds out.

mod escapes;

use super::block::{AttackerState, BlockInfo, DefenderState};
use super::row::{Row, WordSet, word_mut};
use super::scratch::Scratch;
use crate::index::lanes::{Kernel, Lanes, spread};
use crate::index::layers::{Event, Layers};
use crate::index::layout::{BLOCK_WORDS, Layout, word_at};
use crate::model::depth::Depth;
use crate::model::man::{Kind, Side};
use crate::model::square::{Square, squares_of};

/// How far the prefetching runs ahead of the work.
const ROWS_AHEAD: usize = 4;

/// Finds the losses at `depth` in one block.
pub struct DefenderStep<'a, 'm> {
    pub layout: &'a Layout,
    pub info: &'a BlockInfo,
    /// Of all blocks, with every win of up to `depth` closed.
    pub attacking: &'a [AttackerState<'a>],
    pub depth: Depth,
    pub state: &'a mut DefenderState<'m>,
    /// Gets the new layer.
    pub losses: &'a mut Layers,
    pub scratch: &'a mut Scratch,
}

/// The positions of one row for which no escape has been found yet.
struct RowCandidates {
    row: Square,
    /// The squares of all men but the first two.
    occupied: u64,
    /// The columns that still have candidates.
    columns: u64,
    /// The candidates. Valid in `columns` only.
    words: Row,
    /// A copy of the row's `open` words from index 64 on, with zeros on both sides, so that four
    /// words can be read at any offset.
    padded_open: [u64; 132],
}

impl RowCandidates {
    /// Sets what is left of the quad that starts at this column.
    #[inline(always)]
    fn keep<L: Lanes>(&mut self, quad: Square, left: L) {
        self.words.set_quad(quad, left);
        self.columns |= left.nonzero() << quad;
    }
}

impl Kernel for DefenderStep<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        // A block of slots alone has no positions to lose.
        let Some(still) = self.info.occupied else { return };
        if self.is_undisturbed() {
            return;
        }

        // 1. Choose the words to search. At depth 0 that is all of them.
        let to_check = self.words_to_check();
        let rows = to_check.rows & self.state.pending_words.rows;

        let a_step_away = self.blocks_a_step_away();
        let moves_to_other_rows = self.info.has_slides || self.defender_on(2).is_some();
        let neighbour = self.coldest_neighbour();
        let mut coming = squares_of(rows);
        for row in coming.by_ref().take(ROWS_AHEAD) {
            self.prefetch::<L>(neighbour, row, &to_check);
        }

        let mut candidates = RowCandidates {
            row: 0,
            occupied: 0,
            columns: 0,
            words: Row::EMPTY,
            padded_open: [0; _],
        };
        let mut found = 0;
        for row in squares_of(rows) {
            if let Some(row) = coming.next() {
                self.prefetch::<L>(neighbour, row, &to_check);
            }
            candidates.columns = to_check.columns[row] & self.state.pending_words.columns[row];
            if candidates.columns == 0 {
                continue;
            }
            candidates.row = row;
            candidates.occupied = still | self.layout.occupies(2, row);

            // 2. Strike out the positions that have an escape, by the cheapest moves first.
            self.escape_to_neighbours::<L>(&mut candidates, &a_step_away);
            if candidates.columns == 0 {
                continue;
            }
            if moves_to_other_rows {
                self.escape_to_other_rows::<L>(&mut candidates, still);
            }
            self.escape_within_words::<L>(&mut candidates);
            self.escape_along_row::<L>(&mut candidates);
            self.escape_to_mirrored_blocks(&mut candidates);

            // 3. The rest are lost.
            found = self.record_losses(&candidates, found);
        }

        debug_assert!(found == 0 || self.losses.end() <= self.depth, "the layer is already set");
        self.losses.push(self.depth, &self.scratch.events[..found]);
    }
}

impl DefenderStep<'_, '_> {
    /// The kind of the man on an inner axis, if there is one and he is the defender's.
    #[inline(always)]
    fn defender_on(&self, axis: usize) -> Option<Kind> {
        let man = self.layout.slice[..self.layout.mobile].get(axis)?;
        (man.side() == Side::Defender).then(|| man.kind())
    }

    /// Whether nothing has changed within one move of this block, so that nothing can be lost.
    #[inline(always)]
    fn is_undisturbed(&self) -> bool {
        let neighbours = self.info.outer_moves(Side::Defender).iter().map(|outer| outer.block);
        self.depth > 0
            && self.state.held_back.at(self.depth).is_empty()
            && neighbours
                .chain([self.info.block])
                .all(|block| self.attacking[block].changed.rows == 0)
    }

    /// The neighbour that no earlier block is likely to have brought into the cache.
    #[inline(always)]
    fn coldest_neighbour(&self) -> usize {
        let last = self.info.outer_moves(Side::Defender).iter().rfind(|outer| outer.symmetry == 0);
        last.map_or(self.info.block, |outer| outer.block)
    }

    /// Asks memory for the words to check in one row, here and in a neighbour.
    #[inline(always)]
    fn prefetch<L: Lanes>(&self, neighbour: usize, row: Square, to_check: &WordSet) {
        let columns = to_check.columns[row] & self.state.pending_words.columns[row];
        self.state.pending[usize::from(row)].prefetch::<L>(columns);
        self.attacking[neighbour].open[usize::from(row)].prefetch::<L>(columns);
    }

    /// Lets the positions that are due join `pending`. Returns their words, and those in which an
    /// escape may just have closed: the words one move of the defender's away from a changed one.
    #[inline(always)]
    fn words_to_check(&mut self) -> WordSet {
        if self.depth == 0 {
            return self.state.pending_words;
        }
        let geometry = self.layout.geometry;
        let mut to_check = WordSet::EMPTY;

        // The last move of a fixed man has now been refuted in these.
        for event in self.state.held_back.at(self.depth) {
            let pending = word_mut(self.state.pending, event.word());
            debug_assert_eq!(*pending & event.bits(), 0, "these were not held back");
            *pending |= event.bits();
            self.state.pending_words.add_word(event.word());
            to_check.add_word(event.word());
        }
        self.state.held_back.release(self.depth);

        // The first man moves within a word, the second along its row, and the third to other
        // rows. Men in the way are ignored, since checking too many words does no harm.
        let changed = &self.attacking[self.info.block].changed;
        let [first_man, second_man, third_man] =
            [0, 1, 2].map(|axis| self.defender_on(axis).map(|kind| geometry.movement(kind)));
        for row in squares_of(changed.rows) {
            let columns = changed.columns[row];
            if first_man.is_some() {
                to_check.add(row, columns);
            }
            if let Some(movement) = second_man {
                to_check.add(row, spread(movement, columns, !0));
            }
            if let Some(movement) = third_man {
                let origins = movement.reach[usize::from(row & 63)];
                to_check.rows |= origins;
                squares_of(origins).for_each(|from| to_check.columns[from] |= columns);
            }
        }

        // An outer man moves to the same word of another block, or to its mirror image.
        for outer in self.info.outer_moves(Side::Defender) {
            let changed = &self.attacking[outer.block].changed;
            if outer.symmetry != 0 {
                let back = geometry.symmetry(geometry.symmetry(outer.symmetry).inverse);
                for row in squares_of(changed.rows) {
                    to_check.add(back.square(row), back.set(changed.columns[row]));
                }
            } else if changed.rows != 0 {
                to_check.rows |= changed.rows;
                for (to_check, changed) in to_check.columns.0.iter_mut().zip(&changed.columns.0) {
                    *to_check |= changed;
                }
            }
        }
        to_check
    }

    /// Moves the candidates that are left from `pending` to the scratch list of events, which has
    /// `found` entries so far. Returns its new length.
    #[inline(always)]
    fn record_losses(&mut self, candidates: &RowCandidates, mut found: usize) -> usize {
        let row = candidates.row;
        let pending = &mut self.state.pending[usize::from(row)];
        let open = &self.attacking[self.info.block].open[usize::from(row)];

        let mut emptied = 0;
        for column in squares_of(candidates.columns) {
            let mut lost = candidates.words[column];
            pending[column] &= !lost;
            emptied |= u64::from(pending[column] == 0) << column;

            // At depth 0 all legal positions are open, so these have no legal move at all. It is
            // mate if the same placement is illegal with the attacker to move, since he could then
            // take the king. Otherwise it is stalemate, which leaves `pending` but is no loss.
            if self.depth == 0 {
                lost &= !open[column];
            }

            // Written in any case and counted only if it holds something, which spares a branch.
            self.scratch.events[found % BLOCK_WORDS] = Event::new(word_at(row, column), lost);
            found += usize::from(lost != 0);
        }
        self.state.pending_words.columns[row] &= !emptied;
        found
    }
}
