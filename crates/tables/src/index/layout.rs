//! Where each position of a slice lies.
//!
//! The first mobile man's square is the bit within a word, the second's the word within a row and
//! the third's the row within a block. The remaining *outer* men choose the block, and only one
//! block of each symmetric family is kept. An axis without a man has the single index 0.
//!
//! Take KRBvKN, with the attacker's men in capitals:
//!
//! ```text
//!   man      n      B        R      k   K
//!   axis     0      1        2      3   4
//!   gives    bit    column   row    └key┘ ──> home: a block, and a symmetry
//!            └─── inner men ───┘    outer men
//! ```
//!
//! The kings have 3,612 legal placements, but only 462 that are not images of each other, so there
//! are 462 blocks. To find a position, look up the home of its key, apply the home's symmetry to
//! the inner men's squares, and read the bit, column and row off them.

use shakmaty::Role;

use crate::model::geometry::{Geometry, Group, TRIVIAL};
use crate::model::man::{Kind, Side, Squares};
use crate::model::slice::Slice;
use crate::model::square::{Square, bit, squares_of};

/// The number of men whose squares are indices within a block.
pub const INNER: usize = 3;
/// The most words in a block.
pub const BLOCK_WORDS: usize = 64 * 64;

/// One position's place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    /// The block's number in its layout.
    pub block: usize,
    /// The word within the block; see [`word_at`].
    pub word: usize,
    /// The bit within the word.
    pub bit: Square,
}

/// The index of a word within its block.
#[inline(always)]
pub fn word_at(row: Square, column: Square) -> usize {
    usize::from(row & 63) << 6 | usize::from(column & 63)
}

/// The row and column of a word.
#[inline(always)]
pub fn row_and_column(word: usize) -> (Square, Square) {
    ((word >> 6) as Square & 63, word as Square & 63)
}

/// A block, and the symmetry that maps a position into it.
#[derive(Clone, Copy)]
pub struct Home {
    pub block: u32,
    pub symmetry: u8,
}

/// The index of one slice.
pub struct Layout {
    pub geometry: &'static Geometry,
    pub slice: Slice,
    /// The number of mobile men.
    pub mobile: usize,
    /// The squares of the outer and the fixed men in each block.
    pub blocks: Vec<Squares>,
    /// For each block, the number of blocks that it stands for.
    pub orbits: Vec<u8>,
    /// By key. There is none where a man is off the board or the kings touch.
    homes: Vec<Option<Home>>,
}

impl Layout {
    /// The layout of stored tables, which keeps one block of each symmetric family.
    pub fn reduced(geometry: &'static Geometry, slice: Slice) -> Self {
        Self::new(geometry, slice, slice.stabiliser(geometry))
    }

    /// The layout in which every position has its own place.
    pub fn full(geometry: &'static Geometry, slice: Slice) -> Self {
        Self::new(geometry, slice, TRIVIAL)
    }

    /// The layout that keeps one block of those that the symmetries of `group` map onto each other.
    fn new(geometry: &'static Geometry, slice: Slice, group: Group) -> Self {
        let mobile = slice.mobile();
        let outer = INNER.min(mobile)..mobile;
        let kings: Vec<usize> =
            outer.clone().filter(|&axis| slice[axis].role() == Role::King).collect();
        let keys = 1 << (6 * outer.len());
        let mut layout = Self {
            geometry,
            slice,
            mobile,
            blocks: Vec::new(),
            orbits: Vec::new(),
            homes: vec![None; keys],
        };

        // Keys are taken in rising order, so the lowest of each family gets the block. Table files
        // depend on that order.
        for key in 0..keys {
            let mut squares = slice.squares();
            for axis in outer.clone() {
                squares[axis] = (key >> (6 * (axis - INNER))) as Square & 63;
            }

            let off_board = outer.clone().any(|axis| geometry.board & bit(squares[axis]) == 0);
            let kings_touch = match kings[..] {
                [one, other] => touch(geometry, squares[one], squares[other]),
                _ => false,
            };
            if !off_board && !kings_touch && layout.homes[key].is_none() {
                debug_assert_eq!(layout.key(&squares), key);
                layout.add_block(squares, group);
            }
        }
        layout
    }

    /// Adds a block, and makes it the home of all its images.
    fn add_block(&mut self, squares: Squares, group: Group) {
        let block = self.blocks.len() as u32;
        let mut orbit = 0;
        for number in squares_of(group.into()) {
            let symmetry = self.geometry.symmetry(number);
            let image = self.key(&squares.map(|square| symmetry.square(square)));
            if self.homes[image].is_none() {
                self.homes[image] = Some(Home { block, symmetry: symmetry.inverse });
                orbit += 1;
            }
        }
        self.blocks.push(squares);
        self.orbits.push(orbit);
    }

    /// The outer men's squares as one number: six bits each, with the last man highest.
    #[inline(always)]
    fn key(&self, squares: &Squares) -> usize {
        // Packing every place and masking off the fixed men keeps the loop's length constant.
        let key = squares[INNER..].iter().rev().fold(0, |key, &s| key << 6 | usize::from(s));
        key & (self.homes.len() - 1)
    }

    /// The block of the outer men's squares; none if the kings touch.
    #[inline(always)]
    pub fn home(&self, squares: &Squares) -> Option<Home> {
        self.homes[self.key(squares)]
    }

    /// The place of a position, with the mobile men's squares given in the slice's order.
    #[inline(always)]
    pub fn address(&self, squares: &Squares) -> Option<Address> {
        let home = self.home(squares)?;
        let symmetry = self.geometry.symmetry(home.symmetry);
        let index =
            |axis: usize| if axis < self.mobile { symmetry.square(squares[axis]) } else { 0 };
        Some(Address {
            block: home.block as usize,
            word: word_at(index(2), index(1)),
            bit: index(0),
        })
    }

    /// The squares of the position at an address.
    pub fn squares(&self, address: Address) -> Squares {
        let (row, column) = row_and_column(address.word);
        let mut squares = self.blocks[address.block];
        let inner = self.mobile.min(INNER);
        squares[..inner].copy_from_slice(&[address.bit, column, row][..inner]);
        squares
    }

    /// Whether the second and third man are like men of the attacker's.
    ///
    /// Exchanging them turns a word's row into its column. So with the defender to move, only the
    /// words whose column is below their row are solved and stored.
    #[inline(always)]
    pub fn has_like_pair(&self) -> bool {
        let men = &self.slice;
        self.mobile >= INNER && men[1].is_like(men[2]) && men[1].side() == Side::Attacker
    }

    /// The number of rows in a block.
    pub fn rows(&self) -> usize {
        if self.mobile >= INNER { 64 } else { 1 }
    }

    /// The number of words in a bitmap of the whole slice.
    pub fn bitmap_words(&self) -> u64 {
        (self.blocks.len() * self.rows() * 64) as u64
    }

    /// The number of words that hold positions, as a measure of work and size.
    pub fn words(&self) -> u64 {
        let extent = |axis| u64::from(self.free(axis, 0).count_ones());
        self.blocks.len() as u64 * extent(1) * extent(2)
    }

    /// The indices along an inner axis at which its man is clear of `occupied`.
    #[inline(always)]
    pub fn free(&self, axis: usize, occupied: u64) -> u64 {
        if axis < self.mobile { self.geometry.board & !occupied } else { 1 }
    }

    /// The square that an inner axis's man occupies at this index, as a set.
    #[inline(always)]
    pub fn occupies(&self, axis: usize, index: Square) -> u64 {
        if axis < self.mobile { bit(index) } else { 0 }
    }

    /// The places of the men that stand still within a block.
    pub fn still_men(&self) -> std::ops::Range<usize> {
        INNER.min(self.mobile)..self.slice.len()
    }

    /// The squares of a block's outer and fixed men, unless two of them share one.
    pub fn occupied(&self, block: usize) -> Option<u64> {
        let set = self.still_men().fold(0, |set, i| set | bit(self.blocks[block][i]));
        (set.count_ones() as usize == self.still_men().len()).then_some(set)
    }
}

/// Whether kings on these squares would be on the same square or next to each other.
fn touch(geometry: &Geometry, one: Square, other: Square) -> bool {
    one == other || geometry.attacks(Side::Attacker, Kind::King, one, 0) & bit(other) != 0
}
