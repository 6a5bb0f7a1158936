//! Passed pawns.

use shakmaty::{Bitboard, Color, Role, Square};

use super::layout::*;
use super::pawns::{files_of, from_edge, front_span};
use super::{Evaluation, Trace, distance, rank_of};

impl<T: Trace> Evaluation<'_, T> {
    /// What the passed pawns of `us` are worth, whatever the pieces do.
    #[inline(always)]
    pub(super) fn passers_and_kings(&mut self, us: Color, passers: Bitboard, connected: Bitboard) {
        let files = files_of(passers);
        if files != 0 {
            self.add(us, PASSER_SPREAD, (files.ilog2() - files.trailing_zeros()) as i32);
        }

        for pawn in passers {
            let rank = rank_of(us, pawn);
            self.add(us, PASSER + rank - 1, 1);
            self.add(us, PASSER_FILE, from_edge(pawn.file() as usize) as i32);
            let Some(advance) = rank.checked_sub(3) else { continue };

            self.add_if(us, PASSER_CONNECTED + advance, connected.contains(pawn));
            for (side, slope, table) in [
                (us, PASSER_OWN_KING, PASSER_OWN_KING_STEPS),
                (!us, PASSER_ENEMY_KING, PASSER_ENEMY_KING_STEPS),
            ] {
                let steps = distance(self.board.king(side), stop_square(us, pawn));
                self.add(us, slope + advance, steps.min(5) - 3);
                self.add(us, table + advance * 7 + steps.min(6) as usize, 1);
            }
        }
    }

    /// What the pieces do for and against passed pawns.
    #[inline(always)]
    pub(super) fn passers(&mut self, us: Color, passers: Bitboard) {
        let board = self.board;
        let guarded = self.attacks[us as usize].any;
        let attacked = self.attacks[!us as usize].any;
        let mut unstoppable = false;
        for pawn in passers & board.side(us) {
            let rank = rank_of(us, pawn);
            let path = front_span(us, pawn.into());
            if board.pieces(!us).is_empty() && path.is_disjoint(board.occupied()) {
                let goal = Square::from_coords(pawn.file(), (!us).backrank());
                let head_start = i32::from(board.turn != us);
                unstoppable |=
                    (7 - rank as i32).min(5) + head_start < distance(board.king(!us), goal);
            }
            if rank < 3 {
                continue;
            }
            let stop = stop_square(us, pawn);
            if board.occupied().contains(stop) {
                self.add(us, PASSER_BLOCKED + rank - 3, 1);
            } else {
                let clear = path.is_disjoint(attacked | board.side(!us));
                let is_safe = !attacked.contains(stop);
                self.add_if(us, PASSER_SAFE_STEP + rank - 3, is_safe);
                self.add_if(us, PASSER_TO_MOVE + rank - 3, is_safe && board.turn == us);
                self.add_if(us, PASSER_STOPPED + rank - 3, !is_safe && !guarded.contains(stop));
                self.add_if(us, PASSER_SAFE_PATH + rank - 3, clear);
                self.add_if(us, PASSER_ESCORTED + rank - 3, guarded.contains(stop));
            }
            let behind = front_span(!us, pawn.into()) & board.occupied();
            let nearest = us.fold_wb(behind.isolate_last(), behind.isolate_first());
            self.add_if(us, PASSER_ROOK, nearest.intersects(board.men(us, Role::Rook)));
            self.add_if(us, PASSER_ROOK + 1, nearest.intersects(board.men(!us, Role::Rook)));
        }
        self.add_if(us, UNSTOPPABLE, unstoppable);
    }
}

#[inline(always)]
fn stop_square(side: Color, pawn: Square) -> Square {
    Square::new((pawn as u32 + side.fold_wb(8, 56)) & 63)
}
