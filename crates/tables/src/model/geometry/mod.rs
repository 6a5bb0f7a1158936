//! A game as the solver sees it: squares, moves and symmetries, all as data.
//!
//! Squares are numbered within 0..64 so that every step is one shift of a word.

mod spec;

use shakmaty::Role;

pub use self::spec::BoardSpec;
use super::man::{Kind, Side};
use super::square::{Square, squares_of};

/// A square's coordinates or a step between squares, with White playing towards positive `y`.
pub type Point = (i32, i32);
/// A set of symmetries, one bit for each entry of [`Geometry::symmetries`].
pub type Group = u16;
/// The group that holds the identity alone.
pub const TRIVIAL: Group = 1;

/// A step and its opposite as shifts of a word.
///
/// In chess, a step along a rank is a shift by 1. It would carry h1 on to a2, so the result is
/// masked with the squares on which that step can really land.
#[derive(Clone, Copy)]
pub struct Shift {
    /// The difference between the two squares' numbers.
    pub by: u32,
    /// Where the step to a higher number can land.
    pub up: u64,
    /// Where the step to a lower number can land.
    pub down: u64,
}

/// The moves from four consecutive squares that change the square's number by the same amount.
///
/// They arrive on four consecutive squares too, so the solver makes all four moves at once.
pub struct Stride {
    /// Where the first of the four arrives, plus 64.
    pub arrives: u8,
    /// For each, the squares passed over, or all squares if there is no such move.
    pub paths: [u64; 4],
}

/// A rank, file or diagonal of two to eight squares.
pub struct Line {
    pub set: u64,
    /// From the lowest to the highest, and then zeros.
    pub squares: [Square; 8],
}

/// How a piece moves.
pub struct Movement {
    /// Whether it repeats its step until something is in the way.
    pub slides: bool,
    pub shifts: Vec<Shift>,
    /// Its moves on an empty board.
    pub reach: [u64; 64],
    /// Those of them that pass over no square.
    pub steps: [u64; 64],
    /// For a slider, every line along which it moves.
    pub lines: Vec<Line>,
    /// Its moves from the squares 0 to 3, 4 to 7 and so on.
    pub strides: [Vec<Stride>; 16],
}

/// How one side's pawns move.
pub struct PawnMovement {
    /// The square ahead of each square.
    pub push: [Option<Square>; 64],
    /// The squares that a pawn attacks from each square.
    pub captures: [u64; 64],
    /// Where a pawn has its double step.
    pub starts: u64,
    pub promotions: u64,
    /// Every square on which a pawn can stand.
    pub squares: u64,
    /// The start squares that a capture can reach, where a pawn then has no double step.
    pub limping: u64,
}

/// A mapping of the board onto itself.
pub struct Symmetry {
    /// The image of each square.
    map: [Square; 64],
    /// For each byte of a set, the image of every value that it can have.
    by_byte: [[u64; 256]; 8],
    /// Its inverse's place in [`Geometry::symmetries`].
    pub inverse: u8,
    /// This symmetry followed by each of the others.
    then: Vec<u8>,
}

impl Symmetry {
    /// The image of a square.
    #[inline(always)]
    pub fn square(&self, square: Square) -> Square {
        self.map[usize::from(square & 63)] & 63
    }

    /// The image of a set of squares.
    #[inline(always)]
    pub fn set(&self, set: u64) -> u64 {
        let mut image = 0;
        for (table, byte) in self.by_byte.iter().zip(set.to_le_bytes()) {
            image |= table[usize::from(byte)];
        }
        image
    }

    /// The symmetry that is this one followed by `next`.
    pub fn then(&self, next: u8) -> u8 {
        self.then[usize::from(next)]
    }
}

/// Everything that the solver knows about a game.
pub struct Geometry {
    /// The game's name, which is also that of its folder of tables.
    pub(crate) name: &'static str,
    /// The squares that exist: all 64 in chess, and 37 in Starchess.
    pub(crate) board: u64,
    /// The coordinates of each square.
    pub(crate) points: [Point; 64],
    pub(crate) en_passant: bool,
    /// How far sideways a pawn's capture goes, in the units of `points`.
    pub(crate) capture_width: i32,
    /// The board's symmetries, the identity first.
    pub(crate) symmetries: Vec<Symmetry>,
    /// The symmetry that lets the players change places.
    pub(crate) colour_flip: u8,
    /// By mobile [`Kind`].
    movements: [Movement; 5],
    /// By [`Side`].
    pawns: [PawnMovement; 2],
    /// By mobile [`Kind`], and then for the pawn.
    groups: [Group; 6],
    between: Box<[[u64; 64]; 64]>,
    behind: Box<[[u64; 64]; 64]>,
}

impl Geometry {
    #[inline(always)]
    pub(crate) fn symmetry(&self, index: u8) -> &Symmetry {
        &self.symmetries[usize::from(index)]
    }

    /// How a man other than a pawn moves.
    #[inline(always)]
    pub(crate) fn movement(&self, kind: Kind) -> &Movement {
        &self.movements[kind.without_rights() as usize]
    }

    #[inline(always)]
    pub(crate) fn pawn(&self, side: Side) -> &PawnMovement {
        &self.pawns[side as usize]
    }

    /// The symmetries that leave this kind's moves as they are.
    pub(crate) fn group(&self, kind: Kind) -> Group {
        match kind {
            Kind::CastlingKing | Kind::CastlingRook => TRIVIAL,
            _ => self.groups[kind.without_rights() as usize],
        }
    }

    /// The squares strictly between two others; none unless they share a line.
    #[inline(always)]
    pub(crate) fn between(&self, a: Square, b: Square) -> u64 {
        self.between[usize::from(a & 63)][usize::from(b & 63)]
    }

    /// For each square, the squares that a man there hides from `from`.
    #[inline(always)]
    pub(crate) fn shadows(&self, from: Square) -> &[u64; 64] {
        &self.behind[usize::from(from & 63)]
    }

    /// The squares that a man attacks, up to and including the first occupied one on each line.
    #[inline(always)]
    pub(crate) fn attacks(&self, side: Side, kind: Kind, from: Square, occupied: u64) -> u64 {
        if kind.role() == Role::Pawn {
            return self.pawn(side).captures[usize::from(from & 63)];
        }

        let movement = self.movement(kind);
        let mut attacks = movement.reach[usize::from(from & 63)];
        if movement.slides {
            for blocker in squares_of(attacks & occupied) {
                attacks &= !self.shadows(from)[usize::from(blocker & 63)];
            }
        }
        attacks
    }
}
