//! The depths of one block, in the form that both files and memory use.
//!
//! A word's 64 positions have few distinct depths. Each word keeps those as a palette, and one
//! bit plane for each bit of a palette number; number 0 means "never". Writing this is a few ORs
//! for each word that the solver produced, and a probe reads it in place.
//!
//! Here is a word's *record*, cut down to six positions:
//!
//! ```text
//!   depths     7   never   9   7   12   9
//!   numbers    1     0     2   1    3   2
//!
//!   plane 0    1     0     0   1    1   0      the numbers' low bits
//!   plane 1    0     0     1   0    1   1      their high bits
//!   palette    7, 9, 12
//! ```
//!
//! `docs/table-format.md` gives the bytes of a whole chunk.

mod encode;
mod word;

pub use self::encode::Encoder;
pub use self::word::Word;
use crate::index::layers::Event;
use crate::index::layout::word_at;
use crate::model::depth::Depth;
use crate::model::square::squares_of;

/// Lets a reader take four planes and their palette without asking how much of that there is.
const PADDING: usize = 64;
/// Set in a chunk's first byte if the second and third man are alike, and half the words are left out.
const LIKE_PAIR: u8 = 0x80;
/// A palette of this many depths needs a fifth plane. Few do, so the first four have a fast path.
const LONG_PALETTE: usize = 16;

/// The planes that it takes to write the numbers from 0 to `depths`.
#[inline(always)]
fn plane_count(depths: usize) -> usize {
    (usize::BITS - depths.leading_zeros()) as usize
}

/// The bytes of a record with this many depths, of `width` bytes each.
#[inline(always)]
fn record_length(depths: usize, width: usize) -> usize {
    8 * plane_count(depths) + width * depths
}

/// A word's entry in [`Chunk::index`].
#[inline(always)]
fn index_entry(offset: usize, depths: usize) -> u32 {
    debug_assert!(offset < 1 << 24 && depths <= 64);
    (offset << 8 | depths) as u32
}

/// An index without records, which reaches to the last of these rows.
#[inline(always)]
fn empty_index(rows: u64) -> Vec<u32> {
    vec![0; 64 * (64 - rows.leading_zeros() as usize)]
}

/// For each palette number and plane, a word of ones if the number has that bit.
static DIGITS: [[u64; 8]; 128] = {
    let mut digits = [[0; 8]; 128];
    let mut number = 0;
    while number < 128 {
        let mut plane = 0;
        while plane < 8 {
            if number & (1 << plane) != 0 {
                digits[number][plane] = !0;
            }
            plane += 1;
        }
        number += 1;
    }
    digits
};

/// The depths of one block.
#[derive(Default)]
pub struct Chunk {
    /// The stored form, then [`PADDING`].
    bytes: Vec<u8>,
    /// For each word, its record's offset times 256 plus the size of its palette; 0 for no record.
    index: Vec<u32>,
    /// Bytes in each palette entry.
    width: usize,
}

impl Chunk {
    /// Reads the stored form, unless its sizes disagree.
    pub fn parse(mut bytes: Vec<u8>) -> Option<Self> {
        let Some((&first, rest)) = bytes.split_first() else { return Some(Self::default()) };
        let width = usize::from(first & !LIKE_PAIR);
        if !matches!(width, 1 | 2) {
            return None;
        }

        // Which words have a record: the set of rows, and a set of columns for each of those.
        let (rows, rest) = rest.split_first_chunk()?;
        let rows = u64::from_le_bytes(*rows);
        let (columns, rest) = rest.split_at_checked(8 * rows.count_ones() as usize)?;
        let columns = columns.as_chunks().0.iter().map(|&set| u64::from_le_bytes(set));
        let words = columns.clone().map(|set| set.count_ones() as usize).sum();

        // Where each record lies follows from the sizes of the palettes before it.
        let (sizes, records) = rest.split_at_checked(words)?;
        let mut sizes = sizes.iter().map(|&size| usize::from(size));
        let mut offset = bytes.len() - records.len();
        let mut index = empty_index(rows);
        for (row, columns) in squares_of(rows).zip(columns) {
            for column in squares_of(columns) {
                let size = sizes.next().filter(|&size| size <= 64)?;
                index[word_at(row, column)] = index_entry(offset, size);
                offset += record_length(size, width);
            }
        }
        if offset != bytes.len() {
            return None;
        }

        bytes.extend([0; PADDING]);
        let chunk = Self { bytes, index, width };
        Some(if first & LIKE_PAIR == 0 { chunk } else { chunk.with_like_pair() })
    }

    /// Lets each word whose column is below its row stand for the word with the two exchanged.
    #[must_use]
    pub fn with_like_pair(mut self) -> Self {
        let Some(first) = self.bytes.first_mut() else { return self };
        *first |= LIKE_PAIR;
        for row in 0..self.index.len() / 64 {
            for column in 0..row {
                self.index[64 * column + row] = self.index[64 * row + column];
            }
        }
        self
    }

    /// A buffer for a stored form of this length that [`parse`](Self::parse) will not have to move.
    pub fn buffer(length: usize) -> Vec<u8> {
        Vec::with_capacity(length + PADDING)
    }

    /// The stored form, which is empty if no position has a depth.
    pub fn stored(&self) -> &[u8] {
        &self.bytes[..self.bytes.len().saturating_sub(PADDING)]
    }

    /// Whether no position has a depth.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Bytes of memory held.
    pub fn footprint(&self) -> usize {
        self.bytes.len() + 4 * self.index.len()
    }

    #[inline(always)]
    pub fn word(&self, word: usize) -> Word<'_> {
        match self.index.get(word) {
            Some(&entry) => Word {
                record: &self.bytes[entry as usize >> 8..],
                depths: entry as usize & 127,
                width: self.width,
            },
            None => Word { record: &[0; PADDING], depths: 0, width: 1 },
        }
    }

    /// Visits every depth of every word.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Depth, Event)) {
        for word in (0..self.index.len()).filter(|&word| self.index[word] != 0) {
            for (depth, bits) in self.word(word).layers() {
                visit(depth, Event::new(word, bits));
            }
        }
    }
}
