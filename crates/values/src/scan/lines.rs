//! Geometry for the fast replay, in tables that stay in the first-level cache.
//!
//! Magic bitboards answer the same questions from 700 KB, which the decompressor keeps evicting.

use std::hint::select_unpredictable;

use shakmaty::{Bitboard, Color, Square, attacks};

use crate::diagram::Diagram;

/// The squares from which each kind of man would attack a square of the empty board.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sources {
    straight: Bitboard,
    diagonal: Bitboard,
    knights: Bitboard,
    kings: Bitboard,
    /// By the pawn's colour.
    pawns: [Bitboard; 2],
}

impl Sources {
    const fn of(square: Square) -> Self {
        Self {
            straight: attacks::rook_attacks(square, Bitboard::EMPTY),
            diagonal: attacks::bishop_attacks(square, Bitboard::EMPTY),
            knights: attacks::knight_attacks(square),
            kings: attacks::king_attacks(square),
            pawns: [
                attacks::pawn_attacks(Color::White, square),
                attacks::pawn_attacks(Color::Black, square),
            ],
        }
    }
}

static SOURCES: [Sources; 64] = {
    let mut table = [Sources::of(Square::A1); 64];
    let mut square = 0;
    while square < 64 {
        table[square as usize] = Sources::of(Square::new(square));
        square += 1;
    }
    table
};

/// On a board sixteen files wide, the difference of two squares tells the way between them.
const fn offset(from: u32, to: u32) -> usize {
    (to + (to & 56)).wrapping_sub(from + (from & 56)) as u8 as usize
}

/// The squares between two others by their [`offset`], rotated so that the first is bit 0.
static BETWEEN: [u64; 256] = {
    let mut table = [0; 256];
    let mut i = 0;
    while i < 64 * 64 {
        let from = i / 64;
        let to = i % 64;
        let between = attacks::between(Square::new(from), Square::new(to));
        table[offset(from, to)] = between.0.rotate_right(from);
        i += 1;
    }
    table
};

/// Whether nothing in `occupied` stands between the first square of `set` and `to`. Of the empty set
/// it may say either.
#[inline(always)]
pub(super) fn first_is_unblocked(set: Bitboard, to: Square, occupied: Bitboard) -> bool {
    let from = set.0.trailing_zeros();
    BETWEEN[offset(from, to.to_u32())] & occupied.0.rotate_right(from) == 0
}

/// Those of `men` that have nothing in `occupied` between them and `to`.
#[inline(always)]
pub(super) fn unblocked(men: Bitboard, to: Square, occupied: Bitboard) -> Bitboard {
    // There is seldom more than one. Whether there is any cannot be predicted, so it is not asked.
    let mut clear = Bitboard::EMPTY;
    let mut rest = men;
    loop {
        let first = rest.isolate_first();
        clear |=
            select_unpredictable(first_is_unblocked(rest, to, occupied), first, Bitboard::EMPTY);
        rest = rest.without_first();
        if rest.is_empty() {
            return clear;
        }
    }
}

/// Whether any of `attackers`, who have `color`, bears on `square`, with `occupied` in the way.
#[inline(always)]
pub(super) fn is_attacked(
    diagram: &Diagram,
    square: Square,
    (color, attackers): (Color, Bitboard),
    occupied: Bitboard,
) -> bool {
    let sources = &SOURCES[square.to_usize()];
    let [straight_or_king, diagonal, knight_or_king] = diagram.kinds;
    let straight = straight_or_king & !knight_or_king;
    let knights = knight_or_king & !straight_or_king;
    let kings = knight_or_king & straight_or_king;
    let pawns = !(straight_or_king | diagonal | knight_or_king);

    let sliders = sources.straight & straight | sources.diagonal & diagonal;
    let steppers =
        sources.knights & knights | sources.kings & kings | sources.pawns[color as usize] & pawns;
    (steppers & attackers | unblocked(sliders & attackers, square, occupied)).any()
}
