//! Rows of words, of which a block's bitmap is made.
//!
//! ```text
//!                 column: the second man's square
//!                 0    1    2    3    4   ...   63
//!   row: the   0 [word word word word][word ...    ]     bit of a word: the first man's square
//!   third      1  └───── a quad ─────┘
//!   man's      :                                         A quad is what one vector
//!   square    63                                         instruction handles.
//! ```

use std::ops::{Index, IndexMut};

use crate::index::lanes::Lanes;
use crate::index::layout::row_and_column;
use crate::model::square::{Square, bit, squares_of};

/// 64 words, read singly or as 16 *quads* of four.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Row(pub [u64; 64]);

impl Row {
    pub const EMPTY: Self = Self([0; 64]);

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// Adds the positions of another row.
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    /// Takes the positions of another row away.
    #[inline(always)]
    pub fn remove(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= !other);
    }

    /// The quad that starts at column `first`, a multiple of four.
    #[inline(always)]
    pub fn quad<L: Lanes>(&self, first: Square) -> L {
        L::from_words(self.0.as_chunks().0[usize::from(first & 63) / 4])
    }

    #[inline(always)]
    pub fn set_quad<L: Lanes>(&mut self, first: Square, quad: L) {
        self.0.as_chunks_mut().0[usize::from(first & 63) / 4] = quad.words();
    }

    /// Says that the words in `columns` will soon be read.
    #[inline(always)]
    pub fn prefetch<L: Lanes>(&self, columns: u64) {
        // A choice of address is cheaper than a branch that cannot be foreseen.
        let first = &self[columns.trailing_zeros() as Square];

        // A cache line holds eight words.
        for line in (0..64).step_by(8) {
            L::prefetch(if columns >> line & 0xff == 0 { first } else { &self[line] });
        }
    }

    /// The columns whose words are not zero.
    #[inline(always)]
    pub fn nonzero<L: Lanes>(&self) -> u64 {
        let mut columns = 0;
        for quad in 0..16 {
            columns |= self.quad::<L>(4 * quad).nonzero() << (4 * quad);
        }
        columns
    }
}

impl Index<Square> for Row {
    type Output = u64;

    #[inline(always)]
    fn index(&self, column: Square) -> &u64 {
        &self.0[usize::from(column & 63)]
    }
}

impl IndexMut<Square> for Row {
    #[inline(always)]
    fn index_mut(&mut self, column: Square) -> &mut u64 {
        &mut self.0[usize::from(column & 63)]
    }
}

/// In each column, the bit of the same square: the indices at which the first two men coincide.
pub static DIAGONAL: Row = {
    let mut row = Row::EMPTY;
    let mut column = 0;
    while column < 64 {
        row.0[column] = bit(column as Square);
        column += 1;
    }
    row
};

/// The word with this index in a block's bitmap.
#[inline(always)]
pub fn word_mut(bitmap: &mut [Row], word: usize) -> &mut u64 {
    &mut bitmap[word >> 6].0[word & 63]
}

/// The same, to read.
#[inline(always)]
pub fn word_of(bitmap: &[Row], word: usize) -> u64 {
    bitmap[word >> 6].0[word & 63]
}

/// The first column of each quad that holds one of `columns`.
#[inline(always)]
pub fn quads_of(columns: u64) -> impl Iterator<Item = Square> {
    // Gathers each quad's four bits in its lowest one.
    let pairs = columns | columns >> 1;
    squares_of((pairs | pairs >> 2) & 0x1111_1111_1111_1111)
}

/// A set of a block's words.
#[derive(Clone, Copy)]
pub struct WordSet {
    /// A superset of the rows that have members.
    pub rows: u64,
    /// For each row, the columns of its members as the bits of a word.
    pub columns: Row,
}

impl WordSet {
    pub const EMPTY: Self = Self { rows: 0, columns: Row::EMPTY };

    #[inline(always)]
    pub fn add(&mut self, row: Square, columns: u64) {
        self.rows |= u64::from(columns != 0) << (row & 63);
        self.columns[row] |= columns;
    }

    #[inline(always)]
    pub fn add_word(&mut self, word: usize) {
        let (row, column) = row_and_column(word);
        self.add(row, bit(column));
    }
}
