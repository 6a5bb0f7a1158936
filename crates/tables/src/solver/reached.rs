//! Where the attacker's step collects the positions that it reaches.

use super::row::{Row, quads_of, word_mut};
use crate::index::lanes::Lanes;
use crate::index::layers::Event;
use crate::index::layout::{BLOCK_WORDS, row_and_column};
use crate::model::square::Square;

/// This many events are likely to lie in most rows.
const MANY_EVENTS: usize = 128;

/// The positions from which the attacker can reach the frontier. It is all zero between steps.
#[repr(align(64))]
pub struct Reached {
    pub rows: [Row; 64],
    /// A superset of the rows that are not zero.
    pub touched: u64,
}

impl Reached {
    pub const EMPTY: Self = Self { rows: [Row::EMPTY; 64], touched: 0 };

    /// The caller must mark the row as touched.
    #[inline(always)]
    pub fn add(&mut self, word: usize, bits: u64) {
        *word_mut(&mut self.rows, word % BLOCK_WORDS) |= bits;
    }

    #[inline(always)]
    pub fn add_all(&mut self, events: &[Event]) {
        for event in events {
            self.add(event.word(), event.bits());
        }
        self.touch(events);
    }

    /// Adds each position again with the second and third man exchanged.
    #[inline(always)]
    pub fn add_exchanged<L: Lanes>(&mut self) {
        for top in quads_of(self.touched) {
            for left in (0..16).map(|number: Square| 4 * number) {
                let rows = &self.rows.as_chunks::<4>().0[usize::from(top & 63) / 4];
                let tile = [0, 1, 2, 3].map(|row| rows[row].0.as_chunks().0[usize::from(left) / 4]);
                let tile = [
                    L::from_words(tile[0]),
                    L::from_words(tile[1]),
                    L::from_words(tile[2]),
                    L::from_words(tile[3]),
                ];
                let columns = (tile[0] | tile[1] | tile[2] | tile[3]).nonzero();
                if columns == 0 {
                    continue;
                }

                self.touched |= columns << left;
                let rows = &mut self.rows.as_chunks_mut::<4>().0[usize::from(left) / 4];
                for (row, words) in rows.iter_mut().zip(L::transpose(tile)) {
                    row.set_quad(top, row.quad::<L>(top) | words);
                }
            }
        }
    }

    /// Marks the rows of these events. Many are not worth going through.
    #[inline(always)]
    fn touch(&mut self, events: &[Event]) {
        if events.len() >= MANY_EVENTS {
            self.touched = !0;
        } else if self.touched != !0 {
            self.touched |= events.iter().fold(0, |rows, event| rows | 1 << (event.word() >> 6));
        }
    }

    /// Adds the positions in which no inner man stands on `path`.
    #[inline(always)]
    pub fn add_passing(&mut self, events: &[Event], path: u64) {
        // The bits that are left, by the square of the second or third man.
        if events.len() >= MANY_EVENTS {
            let clear: [u64; 64] =
                std::array::from_fn(|at| (path >> at & 1).wrapping_sub(1) & !path);
            for event in events {
                let word = event.word();
                self.add(word, event.bits() & clear[word >> 6] & clear[word & 63]);
            }
        } else {
            for event in events {
                let (row, column) = row_and_column(event.word());
                // All ones if neither the third man nor the second is in the way, and else zero.
                let is_clear = ((path >> row | path >> column) & 1).wrapping_sub(1);
                self.add(event.word(), event.bits() & !path & is_clear);
            }
        }
        self.touch(events);
    }
}
