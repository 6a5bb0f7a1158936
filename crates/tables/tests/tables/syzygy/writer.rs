//! Small files in the Syzygy format, so that the tests need no one else's tables.
//!
//! A real file is compressed. These use the same layout with a trivial code, one byte a position,
//! which the same reader takes.

use std::fs;
use std::path::Path;

use assay_tables::{Outcome, Tables};
use shakmaty::{CastlingMode, Chess, Color, FromSetup, Piece, PositionError, Role, Setup, Square};

use crate::common::probe;

const MAGIC: [u8; 4] = [0x71, 0xe8, 0x23, 0x5d];
/// The flags for an ending whose sides differ, and for one with pawns.
const TWO_SIDES: u8 = 1;
const PAWNS: u8 = 2;
/// The flag of a subtable that has one value throughout.
const SINGLE_VALUE: u8 = 0x80;

const LOSS: u8 = 0;
const DRAW: u8 = 2;
const WIN: u8 = 4;

/// The positions in each block, which are also its bytes.
const BLOCK: usize = 64;

/// Writes the true results of White's king and one more man against a bare king.
pub fn write_three_men(folder: &Path, role: Role, tables: &Tables) {
    let men = [role.of(Color::White), Color::White.king(), Color::Black.king()];
    let indexes = match role {
        Role::Pawn => (0..4).map(index_with_pawn).collect(),
        _ => vec![index_without_pawns()],
    };

    // A subtable for each index and each side to move.
    let mut subtables: Vec<Vec<u8>> = Vec::new();
    for index in &indexes {
        for turn in [Color::White, Color::Black] {
            subtables.push(index.iter().map(|&at| value(men, at, turn, tables)).collect());
        }
    }
    let blocks = subtables[0].len().div_ceil(BLOCK);

    let mut file = header(&men, indexes.len());
    for _ in &subtables {
        file.extend(code(blocks));
    }
    // Where the middle position of each span lies. A span is a block here.
    for block in subtables.iter().flat_map(|_| 0..blocks as u32) {
        file.extend(block.to_le_bytes());
        file.extend((BLOCK as u16 / 2).to_le_bytes());
    }
    // Each block's number of positions, less one.
    file.extend((BLOCK as u16 - 1).to_le_bytes().repeat(subtables.len() * blocks));
    for values in subtables {
        pad(&mut file, BLOCK);
        file.extend(values);
    }
    save(folder, &format!("K{}vK", role.upper_char()), file);
}

/// Writes a file that calls every position of an ending without pawns a draw.
pub fn write_all_drawn(folder: &Path, name: &str) {
    let (white, black) = name.split_once('v').unwrap();
    let mut men = Vec::new();
    for (letters, color) in [(white, Color::White), (black, Color::Black)] {
        men.extend(letters.chars().map(|letter| Role::from_char(letter).unwrap().of(color)));
    }

    let mut file = header(&men, 1);
    file.extend([SINGLE_VALUE, DRAW].repeat(2));
    save(folder, name, file);
}

/// All that comes before the subtables. With a pawn there is an index for each of the files a to d.
fn header(men: &[Piece], indexes: usize) -> Vec<u8> {
    let mut file = MAGIC.to_vec();
    file.push(if men[0].role == Role::Pawn { TWO_SIDES | PAWNS } else { TWO_SIDES });
    for _ in 0..indexes {
        // The first man varies fastest. Each man is given twice in a byte, once for each side to move.
        file.push(0);
        file.extend(men.iter().map(|man| (man.role as u8 + man.color.fold_wb(0, 8)) * 0x11));
    }
    pad(&mut file, 2);
    file
}

/// The description of a subtable in which each value from 0 to 5 is the byte of that number.
fn code(blocks: usize) -> Vec<u8> {
    const SYMBOLS: u8 = 6;
    let size = BLOCK.ilog2() as u8;

    let mut code = vec![0, size, size, 0]; // flags, block, span and padding
    code.extend((blocks as u32).to_le_bytes());
    code.extend([8, 8, 0, 0]); // every symbol has 8 bits, and the lowest is 0
    code.extend([SYMBOLS, 0]);
    code.extend((0..SYMBOLS).flat_map(|value| [value, 0xf0, 0xff])); // a leaf for each
    code
}

fn pad(file: &mut Vec<u8>, multiple: usize) {
    file.resize(file.len().next_multiple_of(multiple), 0);
}

fn save(folder: &Path, name: &str, mut file: Vec<u8>) {
    // A real file ends with a checksum, which readers skip.
    pad(&mut file, BLOCK);
    file.extend([0; 16]);
    fs::write(folder.join(format!("{name}.rtbw")), file).unwrap();
}

/// The result for the side to move. An illegal position may have any.
fn value(men: [Piece; 3], squares: [Square; 3], turn: Color, tables: &Tables) -> u8 {
    let mut setup = Setup { turn, ..Setup::empty() };
    for (man, square) in men.into_iter().zip(squares) {
        setup.board.set_piece_at(square, man);
    }
    let position = Chess::from_setup(setup, CastlingMode::Standard)
        .or_else(PositionError::ignore_impossible_check);
    match position.ok().map(|position| probe(tables, &position).result()) {
        Some(Outcome::Win) => WIN,
        Some(Outcome::Loss) => LOSS,
        Some(Outcome::Draw) | None => DRAW,
    }
}

/// The squares of a pawn on this file and of the kings, in the order of the index.
fn index_with_pawn(file: u32) -> Vec<[Square; 3]> {
    let mut index = Vec::new();
    for black in 0..62 {
        for white in 0..63 {
            for rank in 1..7 {
                // A king's number counts only the squares that are still free.
                let mut free = Square::ALL.to_vec();
                let pawn = free.remove((8 * rank + file) as usize);
                index.push([pawn, free.remove(white), free.remove(black)]);
            }
        }
    }
    index
}

/// The squares of three different men, in the order of the index.
///
/// Symmetry puts the first man in the triangle a1-d1-d4, and the first man who is off the long
/// diagonal below it.
fn index_without_pawns() -> Vec<[Square; 3]> {
    use Square::{B1, C1, C2, D1, D2, D3};
    let all = Square::ALL.to_vec();
    let diagonal: Vec<Square> = (0..8).map(|step| Square::new(9 * step)).collect();
    let mut below = all.clone();
    below.retain(|&square| (square.rank() as u8) < square.file() as u8);

    let cases: [[&[Square]; 3]; 4] = [
        [&[B1, C1, D1, C2, D2, D3], &all, &all],
        [&diagonal[..4], &below, &all],
        [&diagonal[..4], &diagonal, &below],
        [&diagonal[..4], &diagonal, &diagonal],
    ];
    let mut index = Vec::new();
    for [firsts, seconds, thirds] in cases {
        for &first in firsts {
            for &second in seconds.iter().filter(|&&second| second != first) {
                let free = thirds.iter().filter(|&&third| third != first && third != second);
                index.extend(free.map(|&third| [first, second, third]));
            }
        }
    }
    index
}
