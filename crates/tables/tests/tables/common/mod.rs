//! What the tests share.

use std::path::{Path, PathBuf};

use assay_tables::{ChessSp, Game, Options, Tables, Value};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Color, FromSetup, Piece, PositionError, Role, Setup, Square};

pub fn chess(fen: &str) -> Chess {
    let setup = fen.parse::<Fen>().unwrap().into_setup();
    let mode = CastlingMode::detect(&setup);
    Chess::from_setup(setup, mode).or_else(PositionError::ignore_impossible_check).unwrap()
}

pub fn open(folder: &Path) -> Tables {
    Tables::open(Options::new(folder)).unwrap()
}

/// Tables in a folder that lasts as long as its handle.
pub fn empty_tables() -> (Tables, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (open(folder.path()), folder)
}

pub fn probe<G: Game>(tables: &Tables, position: &G) -> Value {
    tables.probe(position, &Default::default()).unwrap()
}

/// A legal position of an ending such as `KRvKP`, with either side to move.
pub fn random_position(material: &str, random: &mut fastrand::Rng) -> Chess {
    let (white, black) = material.split_once('v').unwrap();
    let side = |letters: &str, color| {
        letters.chars().map(|c| Role::from_char(c).unwrap().of(color)).collect()
    };
    let men: [Vec<Piece>; 2] = [side(white, Color::White), side(black, Color::Black)];
    loop {
        let mut setup = Setup { turn: Color::from_white(random.bool()), ..Setup::empty() };
        men.iter()
            .flatten()
            .for_each(|&piece| setup.board.set_piece_at(Square::new(random.u32(..64)), piece));
        if setup.board.occupied().count() == material.len() - 1
            && let Ok(position) = Chess::from_setup(setup, CastlingMode::Standard)
                .or_else(PositionError::ignore_impossible_check)
        {
            return position;
        }
    }
}

/// The table files under a folder, in order.
pub fn packs(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut packs: Vec<PathBuf> =
        entries.flat_map(|path| if path.is_dir() { packs(&path) } else { vec![path] }).collect();
    packs.retain(|path| path.extension().is_some_and(|extension| extension == "atb"));
    packs.sort();
    packs
}

/// Thresholds that force each way of working out a slice in Chess(SP): the usual choice, position
/// by position, afresh with the differences listed, afresh without that, and a change midway.
pub const PATHS: [(Option<u64>, Option<usize>); 5] = [
    (None, None),
    (Some(u64::MAX), None),
    (Some(0), Some(usize::MAX)),
    (Some(0), Some(0)),
    (Some(100), Some(30)),
];

/// Checks the answer for a position that is no member against those one move on: a win must come
/// nearer by force, and in any other position the defender must be able to hold.
pub fn check_one_move_on<G: Game>(sp: &mut ChessSp<G>, position: &G, winner: Color) {
    let distance = sp.distance(position, winner).unwrap();
    let after: Vec<_> = (position.moves().into_iter())
        .map(|played| sp.distance(&position.after(played), winner).unwrap())
        .collect();
    // Where only Syzygy files know of a win, nothing says which of two is nearer.
    let is_nearer = |left: &Option<_>| {
        left.is_some() && (distance.is_none_or(|now| !now.leads_on()) || *left < distance)
    };
    let is_forced = if position.mover() == winner {
        after.iter().any(is_nearer)
    } else {
        after.iter().all(is_nearer) && (position.in_check() || !after.is_empty())
    };
    assert_eq!(distance.is_some(), is_forced, "{}", position.text());
}
