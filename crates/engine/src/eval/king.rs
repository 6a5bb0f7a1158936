//! King safety: the pawn shelter, and the danger from pieces.

use shakmaty::attacks::{
    bishop_attacks, king_attacks, knight_attacks, queen_attacks, rook_attacks,
};
use shakmaty::{Bitboard, Color, File, Role, Square};

use super::layout::*;
use super::pawns::{files_of, from_edge, front_span, neighbours};
use super::{Evaluation, Pair, Trace, count, rank_of, relative};
use crate::board::{Board, ahead};

/// Attackers multiply each other's effect, so a danger of d costs d² / 512 in the middlegame.
pub(super) const MIDDLE_DIVISOR: i32 = 512;
/// In the endgame it costs d / 4.
pub(super) const END_DIVISOR: i32 = 4;
const MAX_DANGER: i32 = 2000;
const RANKS_1_TO_5: u64 = 0x0000_00ff_ffff_ffff;

/// The nine squares around a king, moved inward from an edge.
#[inline(always)]
pub(super) fn zone(king: Square) -> Bitboard {
    let file = (king.file() as u32).clamp(1, 6);
    let rank = (king.rank() as u32).clamp(1, 6);
    Bitboard(0x07_0707 << (8 * (rank - 1) + file - 1))
}

/// The weights that describe the pawns before a king of `us` on `king`: two for each of three files.
#[inline(always)]
pub(super) fn shelter(board: &Board, us: Color, king: Square) -> [usize; 6] {
    let rank = Bitboard::from_rank(king.rank());
    let pawns = board.all(Role::Pawn) & (rank | front_span(us, rank));
    let nearest = |pawns: Bitboard| {
        us.fold_wb(pawns.first(), pawns.last()).map_or(0, |pawn| rank_of(us, pawn))
    };
    let first_file = (king.file() as usize).clamp(1, 6) - 1;
    let mut indices = [0; 6];
    for (file, pair) in (first_file..).zip(indices.chunks_exact_mut(2)) {
        let pawns = pawns & File::new(file as u32);
        let ours = nearest(pawns & board.side(us));
        let theirs = nearest(pawns & board.side(!us));
        pair[0] = SHELTER + from_edge(file) * 7 + ours;
        pair[1] = if ours != 0 && theirs == ours + 1 {
            BLOCKED_STORM + theirs
        } else {
            STORM + from_edge(file) * 7 + theirs
        };
    }
    indices
}

impl<T: Trace> Evaluation<'_, T> {
    /// The king's square and its relation to the pawns.
    #[inline(always)]
    pub(super) fn king_position(&mut self, us: Color) {
        let board = self.board;
        let king = self.board.king(us);
        let square = rank_of(us, king) * 4 + from_edge(king.file() as usize);
        self.add(us, KING_SQUARE + square, 1);
        if board.men(!us, Role::Queen).any() {
            for index in shelter(board, us, king) {
                self.add(us, index, 1);
            }
        } else {
            self.add(us, KING_SQUARE_QUEENLESS + square, 1);
        }
        let pawns = board.all(Role::Pawn);
        self.add_if(us, KING_FILE, (pawns & board.side(us) & king.file()).is_empty());
        self.add_if(us, KING_FILE + 1, (pawns & board.side(!us) & king.file()).is_empty());
        let mut reach = king_attacks(king);
        let mut steps = 0;
        while pawns.any() && reach.is_disjoint(pawns) {
            reach |= neighbours(reach);
            reach |= Bitboard(reach.0 << 8 | reach.0 >> 8);
            steps += 1;
        }
        self.add(us, KING_PAWN_DISTANCE, steps);
    }

    #[inline(always)]
    pub(super) fn king_safety(&mut self, us: Color) {
        let board = self.board;
        let king = self.board.king(us);
        let ours = &self.attacks[us as usize];
        let theirs = &self.attacks[!us as usize];
        let poorly_held = !ours.twice & (!ours.any | ours.by(Role::King) | ours.by(Role::Queen));
        let weak = theirs.any & poorly_held;
        let safe = !board.side(!us) & (!ours.any | weak & theirs.twice);
        let diagonals = bishop_attacks(king, board.occupied());
        let lines = rook_attacks(king, board.occupied());
        let checks = [
            knight_attacks(king) & theirs.by(Role::Knight),
            diagonals & theirs.by(Role::Bishop),
            lines & theirs.by(Role::Rook),
            (diagonals | lines) & theirs.by(Role::Queen),
        ];
        let unsafe_checks = (checks[0] | checks[1] | checks[2]) & !safe & !board.side(!us);
        let zone = self.king_zones[us as usize];
        let files =
            Bitboard(0x0f0f_0f0f_0f0f_0f0f << [0, 0, 0, 2, 2, 4, 4, 4][king.file() as usize]);
        let flank = files & relative(us, RANKS_1_TO_5);
        let open_lines = queen_attacks(king, board.side(us) | board.all(Role::Pawn));
        let flights = king_attacks(king) & !board.side(us) & !theirs.any;
        let shield = board.men(us, Role::Pawn) & (zone | ahead(us, zone));
        let minors = board.men(us, Role::Knight) | board.men(us, Role::Bishop);

        let dangers = [
            (DANGER_BASE, 1),
            (DANGER_WEAK_SQUARES, count(weak & zone)),
            (DANGER_UNSAFE_CHECK, count(unsafe_checks)),
            (DANGER_NO_QUEEN, i32::from(board.men(!us, Role::Queen).is_empty())),
            (DANGER_PINNED, count(self.pinned[us as usize])),
            (
                DANGER_OPEN_LINES,
                count(open_lines & !board.side(us) & !Bitboard::from(us.backrank())),
            ),
            (DANGER_FLANK_ATTACKS, count(flank & theirs.any) + count(flank & theirs.twice)),
            (DANGER_FLANK_DEFENCE, count(flank & ours.any) - 12),
            (DANGER_BARE_FILES, 3 - files_of(shield).count_ones() as i32),
            (DANGER_FLIGHTS, count(flights) - 3),
            (DANGER_CONTACT, count(checks[3] & safe & king_attacks(king))),
            (DANGER_PAWN_ATTACKS, count(zone & theirs.by(Role::Pawn))),
            (DANGER_TEMPO, i32::from(board.turn != us)),
            (DANGER_BODYGUARDS, count(minors & (zone | ahead(us, zone)))),
            (DANGER_ENEMY_PIECES, count(board.pieces(!us) & !board.all(Role::Queen)) - 4),
            (DANGER_KNIGHT_DEFENDS, i32::from(zone.intersects(ours.by(Role::Knight)))),
        ];
        for (index, number) in dangers {
            self.endanger(us, index, number);
        }
        for (piece, checks) in checks.into_iter().enumerate() {
            self.endanger(us, DANGER_SAFE_CHECK + piece, count(checks & safe).min(2));
            self.add_if(us, SAFE_CHECK + piece, checks.intersects(safe));
        }
        self.add(us, KING_FLIGHTS + flights.count(), 1);
        if board.atomic {
            self.blast_exposure(us);
        }

        let danger = self.danger[us as usize];
        let middle = danger.middle().clamp(0, MAX_DANGER);
        let end = danger.end().max(0);
        let value = Pair::new(-middle * middle / MIDDLE_DIVISOR, -end / END_DIVISOR);
        self.credit(us, value);
        self.trace.danger(us, value);
    }

    /// In Atomic a king dies with any of its neighbours, unless the other king would too.
    fn blast_exposure(&mut self, us: Color) {
        let board = self.board;
        let around = king_attacks(board.king(us));
        if around.contains(board.king(!us)) {
            self.add_if(us, KINGS_TOUCH, board.pieces(us).count() > board.pieces(!us).count());
            return;
        }
        let attacked = around & self.attacks[!us as usize].any;
        self.add_each(us, BLAST_EXPOSURE, around & board.side(us));
        self.add_each(us, BLAST_EXPOSURE + 1, attacked & board.side(us));
        self.add_each(us, BLAST_EXPOSURE + 2, attacked & !board.occupied());
    }
}
