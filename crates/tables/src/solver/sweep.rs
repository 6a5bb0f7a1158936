//! Taking the attacker's second or third man back in a whole block at once.
//!
//! For a slider, one walk along each line of the board carries a running OR of the frontier, so
//! the cost does not depend on the length of his moves:
//!
//! ```text
//!   the mover's square     a1    b1    c1       d1       e1 (occupied)   f1
//!   frontier words         A     B     -        -        -               -
//!   reached from there     -     A     A | B    A | B    A | B           -
//! ```
//!
//! The frontier is first copied out by the mover's square, in *strips* of 16 squares of the other
//! man, so that a strip and its result stay in the first-level cache for every direction.

use super::reached::Reached;
use crate::index::lanes::Lanes;
use crate::index::layers::Event;
use crate::index::layout::row_and_column;
use crate::model::geometry::Movement;
use crate::model::square::{Square, bit, squares_of};

/// For each square of the mover, four quads: the words for 16 squares of the other man.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Strip([[[u64; 4]; 4]; 64]);

/// Working memory for a sweep. It is all zero between sweeps.
#[repr(C)]
pub struct Strips {
    targets: [Strip; 4],
    /// A processor takes a load for a repeat of the last store if their addresses agree in the low
    /// twelve bits. This gap keeps a square's target and origin from doing so.
    gap: [u8; 1088],
    origins: Strip,
}

impl Strips {
    const STRIP: Strip = Strip([[[0; 4]; 4]; 64]);
    pub const EMPTY: Self = Self { targets: [Self::STRIP; 4], gap: [0; _], origins: Self::STRIP };

    pub fn is_empty(&self) -> bool {
        let strips = self.targets.iter().chain([&self.origins]);
        strips.flat_map(|strip| strip.0.as_flattened()).all(|quad| *quad == [0; 4])
    }
}

/// The words of a strip with one left out; the last entry leaves out none.
static ALL_BUT: [[[u64; 4]; 4]; 17] = {
    let mut masks = [[[!0; 4]; 4]; 17];
    let mut i = 0;
    while i < 16 {
        masks[i][i / 4][i % 4] = 0;
        i += 1;
    }
    masks
};

/// One man's moves.
pub struct Sweep<'a> {
    pub movement: &'a Movement,
    /// The squares of the outer and fixed men.
    pub still: u64,
    /// The mover is the second man, whose square is the column, and the other man is the third.
    /// Otherwise it is the other way round.
    pub along_rows: bool,
}

impl Sweep<'_> {
    #[inline(always)]
    pub fn run<L: Lanes>(
        &self,
        frontier: [&[Event]; 2],
        strips: &mut Strips,
        reached: &mut Reached,
    ) {
        // Copy the frontier into the strips, noting where the two men stand in it.
        let mut movers = 0;
        let mut others = 0;
        for events in frontier {
            for event in events {
                let (row, column) = row_and_column(event.word());
                let mover = if self.along_rows { column } else { row };
                let other = if self.along_rows { row } else { column };
                movers |= bit(mover);
                others |= bit(other);
                let strip = &mut strips.targets[usize::from(other / 16)];
                strip.0[usize::from(mover)].as_flattened_mut()[usize::from(other % 16)] |=
                    event.bits();
            }
        }

        let origins =
            squares_of(movers).fold(0, |set, to| set | self.movement.reach[usize::from(to & 63)]);
        reached.touched |= if self.along_rows { others } else { origins };

        // Take the mover back in each strip that holds anything.
        for (first, targets) in (0..64).step_by(16).zip(&mut strips.targets) {
            if others >> first & 0xffff == 0 {
                continue;
            }
            if self.movement.slides {
                self.slide::<L>(first, movers, targets, &mut strips.origins);
            } else {
                self.step::<L>(movers, targets, &mut strips.origins);
            }
            self.merge::<L>(first, &strips.origins, reached);
            *targets = Strips::STRIP;
            strips.origins = Strips::STRIP;
        }
    }

    /// A slider's moves in the strip that has the other man on the squares from `first` on.
    #[inline(always)]
    fn slide<L: Lanes>(&self, first: Square, movers: u64, targets: &Strip, origins: &mut Strip) {
        for line in self.movement.lines.iter().filter(|line| line.set & movers != 0) {
            // With its length known, a line's words stay in registers between the two directions.
            let squares = &line.squares;
            match line.set.count_ones() {
                2 => self.slide_along::<L, 2>(first, squares, targets, origins),
                3 => self.slide_along::<L, 3>(first, squares, targets, origins),
                4 => self.slide_along::<L, 4>(first, squares, targets, origins),
                5 => self.slide_along::<L, 5>(first, squares, targets, origins),
                6 => self.slide_along::<L, 6>(first, squares, targets, origins),
                7 => self.slide_along::<L, 7>(first, squares, targets, origins),
                _ => self.slide_along::<L, 8>(first, squares, targets, origins),
            }
        }
    }

    /// The same along one line of `N` squares, there and back.
    #[inline(always)]
    fn slide_along<L: Lanes, const N: usize>(
        &self,
        first: Square,
        line: &[Square; 8],
        targets: &Strip,
        origins: &mut Strip,
    ) {
        // A still man on a square stops everything. The first man stops one bit, and the other man
        // one word, if that is in this strip.
        let line: [Square; N] = std::array::from_fn(|i| line[i] & 63);
        let passable =
            line.map(|square| if self.still & bit(square) == 0 { !bit(square) } else { 0 });
        let other_man =
            line.map(|square| &ALL_BUT[usize::from(square.wrapping_sub(first).min(16))]);

        #[expect(clippy::needless_range_loop, reason = "it picks one quad of each square")]
        for quad in 0..4 {
            let mut from_before = [L::splat(0); N];
            let mut passes = [L::splat(0); N];
            for i in 1..N {
                passes[i - 1] = L::splat(passable[i - 1]) & L::from_words(other_man[i - 1][quad]);
                let target = L::from_words(targets.0[usize::from(line[i - 1])][quad]);
                from_before[i] = target | (from_before[i - 1] & passes[i - 1]);
            }

            let mut from_after = L::splat(0);
            for i in (0..N).rev() {
                let target = L::from_words(targets.0[usize::from(line[i])][quad]);
                let origin = &mut origins.0[usize::from(line[i])][quad];
                *origin = (L::from_words(*origin) | from_before[i] | from_after).words();
                from_after = target | (from_after & passes[i]);
            }
        }
    }

    /// A king's or knight's moves in a strip that has him only on the squares in `movers`.
    #[inline(always)]
    fn step<L: Lanes>(&self, movers: u64, targets: &Strip, origins: &mut Strip) {
        for (reach, origin) in self.movement.reach.iter().zip(&mut origins.0) {
            let mut any = [L::splat(0); 4];
            for to in squares_of(reach & movers) {
                for (any, &target) in any.iter_mut().zip(&targets.0[usize::from(to & 63)]) {
                    *any = *any | L::from_words(target);
                }
            }
            for (origin, any) in origin.iter_mut().zip(any) {
                *origin = any.words();
            }
        }
    }

    /// Adds a strip's result to `reached`, in tiles of four words by four.
    #[inline(always)]
    fn merge<L: Lanes>(&self, first: Square, origins: &Strip, reached: &mut Reached) {
        for (movers, four) in (0..64).step_by(4).zip(origins.0.as_chunks::<4>().0) {
            for quad in 0..4 {
                let others = first + 4 * quad as Square;
                let mut tile = [L::splat(0); 4];
                for (lanes, mover) in tile.iter_mut().zip(four) {
                    *lanes = L::from_words(mover[quad]);
                }

                // A tile has a row for each square of the mover. The block may have a column.
                let (tile, top, left) = if self.along_rows {
                    (L::transpose(tile), others, movers)
                } else {
                    (tile, movers, others)
                };
                let rows = &mut reached.rows.as_chunks_mut::<4>().0[usize::from(top & 63) / 4];
                for (row, lanes) in rows.iter_mut().zip(tile) {
                    row.set_quad(left, row.quad::<L>(left) | lanes);
                }
            }
        }
    }
}
