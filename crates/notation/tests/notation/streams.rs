//! Compression, and input that breaks off.

use std::io::{Cursor, Write};

use assay_notation::{Error, ErrorKind, Reader, Source};

use crate::common::*;

fn zst(text: &[u8]) -> Vec<u8> {
    zstd::encode_all(text, 1).unwrap()
}

/// As Lichess's archives are: each frame follows a skippable one that gives its size.
fn pzstd(text: &[u8]) -> Vec<u8> {
    let frame = zst(text);
    [&[0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0][..], &(frame.len() as u32).to_le_bytes(), &frame]
        .concat()
}

fn gz(text: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn bz2(text: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

type Pack = fn(&[u8]) -> Vec<u8>;

const PACKERS: [Pack; 4] = [zst, pzstd, gz, bz2];

fn collection(games: usize) -> String {
    let game = |round| format!("[Round \"{round}\"]\n[Result \"1-0\"]\n\n1. e4 e5 2. Nf3 1-0\n\n");
    (0..games).map(game).collect()
}

fn stream(bytes: Vec<u8>) -> Vec<Result<AnyGame, Error>> {
    read_all(Reader::new(Source::new("test", Cursor::new(bytes)).unwrap()))
}

#[test]
fn games_straddle_frames() {
    let text = collection(3_000);
    for pack in PACKERS {
        let games = stream(text.as_bytes().chunks(40_001).flat_map(pack).collect());
        assert_eq!(
            games.into_iter().map(|g| g.unwrap().to_string()).collect::<String>(),
            pgn(&text)
        );
    }
}

#[test]
fn a_cut_gives_the_games_before_it_and_an_error() {
    let text = collection(3);
    let one = text.len() / 3;
    for pack in PACKERS {
        for (kept, whole) in [(2 * one - 7, 1), (2 * one, 2), (2 * one + 4, 2)] {
            let (before, after) = text.as_bytes().split_at(kept);
            let mut read = stream([pack(before), pack(after)[..9].to_vec()].concat());
            assert_eq!(read.pop().unwrap().unwrap_err().kind(), ErrorKind::CutOff);
            assert!(read.len() == whole && read.iter().all(Result::is_ok));
        }
    }
}

#[test]
fn a_cut_in_plain_text_is_noticed() {
    let text = collection(2);
    for len in text.len() / 2 + 1..text.len() - 2 {
        let read = read(&text[..len]);
        assert!(read.len() == 2 && read[0].is_ok());
        // After a whole line of tags, a cut cannot be told from a game without moves.
        assert!(read[1].is_err() || text[..len].ends_with('\n'), "{}", &text[..len]);
    }
    assert!(warnings(&game("[Result \"1-0\"]\n\n1. e4 e5\n")).contains("may be cut short"));
}

#[test]
fn other_kinds_of_file_are_named() {
    for (bytes, words) in [
        (b"PK\x03\x04....".to_vec(), "ZIP archive"),
        (b"\x7fELF\0\0\0\0".to_vec(), "binary file"),
        (gz(&zst(b"1. e4 *")), "compressed twice"),
    ] {
        let error = Source::new("test", Cursor::new(bytes)).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
    assert_eq!(Reader::open("missing.pgn").unwrap_err().to_string(), "missing.pgn: no such file");
}

#[test]
fn a_bracket_that_ends_a_line_does_not_depend_on_the_next_read() {
    for size in 1..8 {
        invariants::ignores_read_sizes(b"1. e4 1-0\n[\n1--. d4 d5 *\n", size);
    }
}

#[test]
fn a_wrapped_tag_does_not_depend_on_the_next_read() {
    let text = b"[Black \"a\"]\n[r/8/8/8/8/8/8/R3K2R b - - id \"b\"; c\nd\"]\n\n1. e4 *\n";
    invariants::ignores_read_sizes(text, 1);
}
