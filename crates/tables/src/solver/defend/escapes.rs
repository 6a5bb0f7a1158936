//! The kinds of move that save a candidate, each tried in a whole row at once.

use arrayvec::ArrayVec;

use super::{DefenderStep, RowCandidates};
use crate::index::lanes::{Lanes, spread};
use crate::index::layout::INNER;
use crate::model::man::Side;
use crate::model::square::{Square, bit, squares_of};
use crate::solver::row::{DIAGONAL, Row, quads_of};

/// Slides are tried this many at a time.
const SLIDES_AT_ONCE: usize = 4;
/// Moves that pass over no square are tried this many at a time. No man in chess has more.
const STEPS_AT_ONCE: usize = 8;

/// The open positions of the blocks that the defender's outer men reach by such a move, in runs.
type Neighbours<'a> = ArrayVec<ArrayVec<&'a [Row], STEPS_AT_ONCE>, INNER>;

/// The rows that some steps lead to, padded with empty ones so that a loop over them is unrolled.
type StepRows<'a> = [&'a Row; STEPS_AT_ONCE];

/// What is left of a quad of candidates once those that one of the steps saves are struck out.
#[inline(always)]
fn without_steps<L: Lanes>(mut left: L, steps: &StepRows<'_>, quad: Square) -> L {
    for open in steps {
        left = left.without(open.quad(quad));
    }
    left
}

impl<'a> DefenderStep<'a, '_> {
    /// The blocks that an outer man reaches without passing over a square, less mirrored ones.
    #[inline(always)]
    pub(super) fn blocks_a_step_away(&self) -> Neighbours<'a> {
        let moves = self.info.outer_moves(Side::Defender).iter();
        let steps = moves.filter(|outer| outer.symmetry == 0 && outer.path == 0);
        let mut runs = Neighbours::new();
        runs.push(ArrayVec::new());
        for outer in steps {
            if runs[runs.len() - 1].is_full() {
                runs.push(ArrayVec::new());
            }
            let last = runs.len() - 1;
            runs[last].push(&*self.attacking[outer.block].open);
        }
        runs
    }

    /// Takes the row's pending positions as the candidates, less those that are saved by a step into
    /// one of these blocks.
    ///
    /// Such a move keeps the column and the bit, so a whole row of `open` is simply masked off.
    #[inline(always)]
    pub(super) fn escape_to_neighbours<L: Lanes>(
        &self,
        candidates: &mut RowCandidates,
        blocks: &Neighbours<'_>,
    ) {
        let row = usize::from(candidates.row);
        for (number, run) in blocks.iter().enumerate() {
            let mut steps = [&Row::EMPTY; STEPS_AT_ONCE];
            for (step, open) in steps.iter_mut().zip(run) {
                *step = &open[row];
            }
            for quad in quads_of(std::mem::take(&mut candidates.columns)) {
                let so_far = if number == 0 { &self.state.pending[row] } else { &candidates.words };
                candidates.keep(quad, without_steps(so_far.quad::<L>(quad), &steps, quad));
            }
        }
    }

    /// Strikes out the candidates that are saved by the other moves that keep the column and the bit:
    /// the third man's, and slides into a block that is not kept as a mirror image.
    #[inline(always)]
    pub(super) fn escape_to_other_rows<L: Lanes>(
        &self,
        candidates: &mut RowCandidates,
        still: u64,
    ) {
        let geometry = self.layout.geometry;
        let row = candidates.row;

        // The third man's steps save most candidates.
        let open = &*self.attacking[self.info.block].open;
        let mut slides = 0;
        if let Some(kind) = self.defender_on(2) {
            let targets = geometry.attacks(Side::Defender, kind, row, still);
            let near = targets & geometry.movement(kind).steps[usize::from(row & 63)];
            slides = targets;

            // Steps for which there is no room here are taken as slides with nothing to pass over.
            let mut steps = [&Row::EMPTY; STEPS_AT_ONCE];
            for (step, to) in steps.iter_mut().zip(squares_of(near)) {
                *step = &open[usize::from(to)];
                slides &= !bit(to);
            }
            for quad in quads_of(std::mem::take(&mut candidates.columns)) {
                candidates
                    .keep(quad, without_steps(candidates.words.quad::<L>(quad), &steps, quad));
            }
        }
        if candidates.columns == 0 {
            return;
        }

        // List the rows that slides lead to, with the squares that must be empty.
        let mut rows = ArrayVec::<(&Row, u64), 64>::new();
        for to in squares_of(slides) {
            rows.push((&open[usize::from(to)], geometry.between(row, to)));
        }
        if self.info.has_slides {
            for outer in self.info.outer_moves(Side::Defender) {
                if outer.symmetry == 0 && outer.path != 0 && outer.path & bit(row) == 0 {
                    rows.push((&self.attacking[outer.block].open[usize::from(row)], outer.path));
                }
            }
        }

        // Testing after every slide whether any candidate is left would cost more than it saves.
        for quad in quads_of(std::mem::take(&mut candidates.columns)) {
            let mut left = candidates.words.quad::<L>(quad);
            for run in rows.chunks(SLIDES_AT_ONCE) {
                for &(open, path) in run {
                    let first_man_clear = L::splat(!path);
                    let second_man_clear = L::select(!path >> quad);
                    left = left.without(open.quad::<L>(quad) & first_man_clear & second_man_clear);
                }
                if left.nonzero() == 0 {
                    break;
                }
            }
            candidates.keep(quad, left);
        }
    }

    /// Strikes out the candidates that a move of the first man saves. An open word is a set of his
    /// squares, so he is saved on every square one move from it.
    #[inline(always)]
    pub(super) fn escape_within_words<L: Lanes>(&self, candidates: &mut RowCandidates) {
        let Some(kind) = self.defender_on(0) else { return };
        let movement = self.layout.geometry.movement(kind);
        let open = &self.attacking[self.info.block].open[usize::from(candidates.row)];
        let has_second_man = L::splat(if self.layout.mobile > 1 { !0 } else { 0 });

        for quad in quads_of(std::mem::take(&mut candidates.columns)) {
            let on_second_man = DIAGONAL.quad::<L>(quad) & has_second_man;
            let empty = L::splat(!candidates.occupied).without(on_second_man);
            let saved = spread(movement, open.quad(quad), empty);
            candidates.keep(quad, candidates.words.quad::<L>(quad).without(saved));
        }
    }

    /// Strikes out the candidates that a move of the second man saves.
    ///
    /// The same move from four neighbouring squares ends on four neighbouring squares. So each such
    /// *stride* is one read of four open words.
    #[inline(always)]
    pub(super) fn escape_along_row<L: Lanes>(&self, candidates: &mut RowCandidates) {
        let Some(kind) = self.defender_on(1).filter(|_| candidates.columns != 0) else { return };
        let movement = self.layout.geometry.movement(kind);
        let open = &self.attacking[self.info.block].open[usize::from(candidates.row)];
        candidates.padded_open[64..128].copy_from_slice(&open.0);
        let occupied = L::splat(candidates.occupied);

        for quad in quads_of(std::mem::take(&mut candidates.columns)) {
            let mut left = candidates.words.quad::<L>(quad);
            for stride in &movement.strides[usize::from(quad & 63) / 4] {
                let at = usize::from(stride.arrives & 127);
                let open = L::from_words(std::array::from_fn(|i| candidates.padded_open[at + i]));

                // The first man blocks the move in single bits, and any other in the whole word.
                // A move that does not exist has every square in its path.
                let paths = L::from_words(stride.paths);
                let unblocked =
                    if movement.slides { (paths & occupied).where_zero() } else { L::splat(!0) };
                left = left.without(open.without(paths) & unblocked);
            }
            candidates.keep(quad, left);
        }
    }

    /// Strikes out the candidates that are saved by a move of an outer man into a block that is
    /// kept as a mirror image. Each word has to be mapped by itself, so these moves come last.
    #[inline(always)]
    pub(super) fn escape_to_mirrored_blocks(&self, candidates: &mut RowCandidates) {
        let geometry = self.layout.geometry;
        for outer in self.info.outer_moves(Side::Defender) {
            if outer.symmetry == 0 || outer.path & bit(candidates.row) != 0 {
                continue;
            }
            let there = geometry.symmetry(outer.symmetry);
            let back = geometry.symmetry(there.inverse);
            let open = &self.attacking[outer.block].open[usize::from(there.square(candidates.row))];

            for column in squares_of(candidates.columns & !outer.path) {
                let saved = back.set(open[there.square(column)]) & !outer.path;
                candidates.words[column] &= !saved;
                candidates.columns ^= u64::from(candidates.words[column] == 0) << column;
            }
        }
    }
}
